//! Prompts sent while a conversation is busy.

use crate::harness::*;

fn queued_ids(scene: &Scene) -> Vec<Id> {
    scene.chat().snapshot().queued_prompts.iter().map(|prompt| prompt.id.clone()).collect()
}

fn queues(scene: &Scene) -> Vec<String> {
    let texts = |changed: &Json| column(changed["queuedPrompts"].as_array().unwrap(), "/text").join(" ");
    scene.payloads("conversation.queueChanged").iter().map(texts).collect()
}

#[test]
fn queued_prompts_can_be_edited_and_go_in_order() {
    let scene = Scene::real();
    scene.hold("a");
    ["one", "two", "three"].into_iter().for_each(|prompt| scene.send(prompt));
    let ids = queued_ids(&scene);
    scene.chat().update_queued_prompt(&ids[0], "first", SendOptions::new().reasoning_effort("low")).done();
    scene.chat().delete_queued_prompt(&ids[1]).done();
    assert_eq!(scene.outline().len(), 2);

    scene.lab().release("a");
    (0..3).for_each(|_| _ = scene.next("turn.completed"));

    assert_eq!(queues(&scene), ["one", "one two", "one two three", "first two three", "first three", "three", ""]);
    assert_eq!(scene.all("conversation.queueChanged")[5]["origin"], "notification");
    assert_eq!(scene.outline()[2..], ["user: first", "assistant: OK.", "user: three", "assistant: OK."]);
    assert_eq!(scene.types(&["turn."]), ["turn.started", "turn.completed"].repeat(3));
    assert_like!(scene.lab().requests()[1], {"reasoning": {"effort": "low"}});
    assert_like!(scene.state(), {"busy": false, "queuedPrompts": []});
}

#[test]
fn a_queued_prompt_can_be_steered_into_the_running_turn() {
    let scene = Scene::real();
    let turn = scene.hold("a");
    scene.send("later");
    scene.chat().steer_queued_prompt(&queued_ids(&scene)[0], "now", None).done();
    scene.next("turn.completed");

    assert_eq!(queues(&scene), ["later", "now", ""]);
    assert_eq!(scene.outline()[2..], ["user steer: now", "assistant: OK."]);
    assert_like!(scene.state(), {"turnIds": [turn]});
}

#[test]
fn the_queue_goes_on_after_a_failed_turn() {
    let scene = Scene::real();
    scene.hold("a");
    scene.send("scenario:http:400");
    scene.send("hello");
    scene.lab().release("a");
    (0..3).for_each(|_| _ = scene.next("turn.completed"));

    assert_eq!(column(&scene.payloads("turn.completed"), "/status"), ["completed", "failed", "completed"]);
    assert_like!(scene.state(), {"busy": false, "error": null, "queuedPrompts": []});
}

#[test]
fn a_turn_from_the_servers_own_queue_shows_with_its_prompt() {
    let scene = Scene::real();
    scene.hold("a");
    let entry =
        json!({"threadId": scene.id(), "input": [{"type": "text", "text": "theirs"}], "clientUserMessageId": "queued"});
    scene.surface.request("thread/queue/add", entry).done();
    scene.lab().release("a");
    (0..2).for_each(|_| _ = scene.next("turn.completed"));

    assert!(queues(&scene).is_empty());
    assert_like!(scene.all("message.appended")[1], {"origin": "notification", "payload": {"message": {"id": "queued"}}});
    assert_eq!(scene.outline()[2..], ["user: theirs", "assistant: OK."]);
}
