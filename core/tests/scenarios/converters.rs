//! The server's own threads, turns and items, converted with no surface.

use crate::harness::*;

#[test]
fn a_raw_thread_converts_to_what_loading_it_shows() {
    let scene = Scene::real();
    for prompt in ["scenario:long:3", "/review scenario:review", "/compact"] {
        scene.play(prompt);
    }
    scene.surface.forget_conversation(scene.id()).unwrap();
    let loaded = json!(scene.chat().read_history().done().messages);
    let mut thread = scene.surface.request("thread/read", json!({"threadId": scene.id()})).done()["thread"].take();
    let params = json!({"threadId": scene.id(), "itemsView": "full", "sortDirection": "asc"});
    thread["turns"] = scene.surface.request("thread/turns/list", params).done()["data"].take();
    assert_eq!(json!(codex_thread_to_surface_messages(&thread).unwrap()), loaded);
    let turn = &thread["turns"][0];
    assert_eq!(json!(codex_turn_to_surface_messages(scene.id(), turn).unwrap()), json!(list(&loaded)[..2]));

    let item = |kind: &str| list(&turn["items"]).iter().find(|item| item["type"] == kind).unwrap();
    let message = |turn: &Json, item: &Json| json!(codex_item_to_surface_message(scene.id(), turn, item).unwrap());
    let (command, id) = (item("commandExecution"), text(&item("commandExecution")["id"]));
    let part = list(&loaded[1]["parts"]).iter().find(|part| part["id"] == id).unwrap();
    assert_like!(message(turn, command), {"id": format!("assistant-{id}"), "parts": [part], "metadata": {"itemId": id}});
    let running = json!({"id": turn["id"], "status": "inProgress", "startedAt": null});
    assert_like!(message(&running, item("userMessage")), {"id": loaded[0]["id"], "status": "complete"});
    assert_like!(message(&running, item("agentMessage")), {"status": "streaming"});
    for kind in ["contextCompaction", "enteredReviewMode", "fromTheFuture"] {
        assert_eq!(message(&running, &json!({"type": kind, "id": "a", "review": "x"})), Json::Null);
    }

    let body = |with_output| codex_item_to_tool_part(command, None, with_output).unwrap().unwrap().body;
    assert_eq!([body(true), body(false)], [Some("step 0\n".into()), None]);
    let patch = codex_item_to_tool_part(item("fileChange"), Some("/project"), true).unwrap();
    assert_like!(json!(patch), {"metadata": {"cwd": "/project"}});
    assert_eq!(codex_item_to_tool_part(item("agentMessage"), None, true).unwrap(), None);
    assert_eq!(codex_item_to_media_part(item("imageView")).unwrap(), None);
}

#[test]
fn only_a_finished_image_has_a_media_part_and_what_is_no_item_is_refused() {
    let image = |status| json!({"type": "imageGeneration", "id": "a", "status": status, "result": "iVBORw0KGgo="});
    let part = codex_item_to_media_part(&image("completed")).unwrap().unwrap();
    assert_eq!(part.media.url, "data:image/png;base64,iVBORw0KGgo=");
    assert_eq!(codex_item_to_media_part(&image("in_progress")).unwrap(), None);
    for bad in [Json::Null, json!("text"), json!([]), json!({"id": 7, "type": "plan"})] {
        assert_eq!(codex_item_to_media_part(&bad).unwrap_err().message, "the item has no `id`");
        assert_eq!(codex_turn_to_surface_messages("c", &bad).unwrap_err().message, "the turn has no `id`");
        assert_eq!(codex_thread_to_surface_messages(&bad).unwrap_err().message, "the thread has no `id`");
    }
}
