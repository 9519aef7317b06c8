//! Creating, listing, selecting, changing and removing conversations.

use crate::harness::*;

fn listed(scene: &Scene, options: ListConversationsOptions) -> Vec<String> {
    scene.surface.list_conversations(options).done().into_iter().map(|summary| summary.title).collect()
}

#[test]
fn a_new_conversation_is_announced_selected_and_configured() {
    let scene = Setup::real().connect();
    let id = scene.surface.create_conversation(CreateOptions::new().reasoning_effort("low")).done();

    let mut order = scene.types(&["conversation."]);
    order.retain(|kind| kind != "conversation.historyStateChanged");
    assert_eq!(
        order,
        [
            "conversation.summaryUpserted",
            "conversation.selected",
            "conversation.activityChanged",
            "conversation.settingsChanged",
            "conversation.skillsChanged",
            "conversation.permissionsChanged",
        ]
    );
    assert_like!(scene.payloads("conversation.summaryUpserted"), [{"reason": "created", "summary": {"id": id, "title": "Untitled conversation"}}]);
    assert_like!(scene.surface.snapshot(), {
        "activeConversationId": id, "selectedModelId": "scripted", "selectedReasoningEffort": "low", "messages": [],
    });
}

#[test]
fn a_conversation_is_renamed_archived_restored_and_deleted() {
    let scene = Scene::real();
    let (surface, id) = (&scene.surface, scene.id());
    scene.play("First line\nSecond line");
    assert_eq!(listed(&scene, ListConversationsOptions::new()), ["First line"]);
    assert_like!(scene.state(), {"conversations": [{"title": "First line"}]});
    scene.chat().rename(" Café ").done();
    assert_like!(scene.state(), {"conversations": [{"title": "Café"}]});
    assert_eq!(surface.read_conversation_summary(id).done().title, "Café");

    surface.archive_conversation(id).done();
    assert_like!(surface.snapshot(), {"conversations": [], "activeConversationId": null, "messages": []});
    assert_eq!(listed(&scene, ListConversationsOptions::new().archived(true)), ["Café"]);

    surface.unarchive_conversation(id).done();
    scene.chat().run("again", None).done();
    assert_eq!(scene.outline()[2..], ["user: again", "assistant: OK."]);
    assert!(scene.all("conversation.goalChanged").is_empty());

    surface.delete_conversation(id).done();
    assert!(listed(&scene, ListConversationsOptions::new()).is_empty());
    assert_like!(scene.payloads("conversation.summaryRemoved"), [{"reason": "archived"}, {"reason": "deleted"}]);
    assert_like!(scene.payloads("conversation.selected"), [{"conversationId": null}]);
}

#[test]
fn a_conversation_runs_on_while_another_is_selected() {
    let scene = Scene::real();
    scene.hold("a");
    let other = scene.surface.start_conversation(CreateOptions::new().cwd(scene.path("sub"))).done();
    other.run("elsewhere", None).done();
    scene.lab().release("a");
    scene.next("turn.completed");

    assert_eq!(scene.surface.snapshot().messages[0].text(), "elsewhere");
    assert_eq!(listed(&scene, ListConversationsOptions::new().cwd([scene.path("sub")])), ["elsewhere"]);
    assert_eq!(listed(&scene, ListConversationsOptions::new().search_term("hold")), ["scenario:hold:a"]);
    assert_eq!(listed(&scene, ListConversationsOptions::new().limit(1)).len(), 1);

    scene.chat().select().done();
    assert_like!(scene.payloads("conversation.selected"), [{"conversationId": other.id()}, {"conversationId": scene.id()}]);
    assert_eq!(scene.surface.snapshot().messages[1].text(), "Working finished.");
}

#[test]
fn settings_change_once_and_hold_for_the_next_turn() {
    let scene = Scene::real();
    let settings = ConversationSettings::new().model_id("scripted-agents-v2").reasoning_effort("low");
    scene.chat().update_settings(settings.clone()).done();
    scene.chat().update_settings(settings).done();
    scene.play("hello");

    let expected =
        json!({"selectedModelId": "scripted-agents-v2", "selectedReasoningEffort": "low", "planMode": false});
    assert_like!(scene.payloads("conversation.settingsChanged"), [expected]);
    assert_like!(scene.state(), expected);
    assert_like!(scene.lab().requests(), [{"model": "scripted-agents-v2", "reasoning": {"effort": "low"}}]);
}

#[test]
fn default_settings_apply_to_the_next_conversation() {
    let scene = Setup::real().connect();
    let settings =
        ConversationSettings::new().model_id("scripted-code-mode").approval_preset(ApprovalPreset::ApproveForMe);
    scene.surface.update_default_settings(settings).done();
    let chat = scene.surface.start_conversation(None).done();

    let expected = json!({"selectedModelId": "scripted-code-mode", "approvalPreset": "approve-for-me"});
    assert_like!(scene.payloads("surface.settingsChanged").last(), expected);
    assert_like!(chat.snapshot(), expected);
}

#[test]
fn changes_made_by_other_means_are_followed() {
    let scene = Scene::real();
    scene.play("hello");
    let call =
        |method: &str, params| scene.surface.request(method, merged(&json!({"threadId": scene.id()}), params)).done();

    call("thread/name/set", json!({"name": "Theirs"}));
    scene.find("the new title", |event| event["payload"]["summary"]["title"] == "Theirs");
    call("thread/settings/update", json!({"effort": "low"}));
    assert_like!(scene.next("conversation.settingsChanged"), {"origin": "notification", "payload": {"selectedReasoningEffort": "low"}});
    call("thread/archive", json!({}));
    assert_like!(scene.next("conversation.summaryRemoved"), {"origin": "notification", "payload": {"reason": "archived"}});
}

#[test]
fn a_raw_request_that_the_server_refuses_keeps_its_code() {
    let scene = Setup::real().connect().beyond_the_schema();
    let error = scene.surface.request("no/such/method", None).refused();

    assert_like!(error, {"code": "rejected", "rpcCode": -32600});
    assert_like!(scene.surface.request("model/list", None).done(), {"data": [{"id": "scripted"}, {}, {}]});
}
