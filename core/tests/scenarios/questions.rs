//! Blocking questions, async questions and MCP confirmations.

use crate::harness::*;

fn next_request(scene: &Scene) -> Json {
    scene.next("clientRequest.requested")["payload"]["request"].take()
}

fn respond(scene: &Scene, request: &Json, answer: ClientRequestAnswer) {
    scene.chat().respond_to_client_request(ClientRequestResponse::new(text(&request["id"])).payload(answer)).done();
}

fn question_id(request: &Json, index: usize) -> &str {
    text(&request["payload"]["request"]["questions"][index]["id"])
}

#[test]
fn a_tool_question_gets_its_answer_in_either_mode() {
    for (prompt, blocking) in [("/plan scenario:question", true), ("scenario:question", false)] {
        let scene = Scene::real();
        scene.send(prompt);
        let request = next_request(&scene);

        let options = json!([{"label": "Red", "description": "Use Red"}, {"label": "Blue"}]);
        let questions = json!([{"id": "colour", "header": "Colour", "question": "Which colour?", "options": options}]);
        assert_like!(request, {"kind": "ask_user", "payload": {"request": {"delivery": "tool", "blocking": blocking, "questions": questions}}});
        assert_eq!(scene.types(&["tool.", "clientRequest."]), ["tool.started", "clientRequest.requested"]);
        assert_like!(scene.state(), {"busy": true, "clientRequests": [request]});

        respond(&scene, &request, ClientRequestAnswer::new().answer("colour", "Red"));
        scene.next("turn.completed");

        let answers = json!({"answers": {"colour": {"answers": ["Red"]}}});
        assert_like!(scene.replies(), [answers]);
        assert_like!(scene.payloads("clientRequest.resolved"), [{"reason": "host", "response": {"payload": answers}}]);
        assert_like!(scene.parts("tool"), [{"id": request["itemId"], "title": "ask_user_question", "status": "completed", "output": answers}]);
        assert_like!(scene.state(), {"busy": false, "clientRequests": [], "answeredClientRequestIds": [request["id"]]});
    }
}

#[test]
fn the_server_lists_no_item_for_a_tool_question_so_history_has_no_part_for_it() {
    let scene = Scene::real();
    scene.send("scenario:question");
    respond(&scene, &next_request(&scene), ClientRequestAnswer::new().answer("colour", "Red"));
    scene.next("turn.completed");
    assert_like!(scene.parts("tool"), [{"title": "ask_user_question"}]);

    let listed =
        scene.surface.request("thread/turns/list", json!({"threadId": scene.id(), "itemsView": "full"})).done();
    assert_like!(listed, {"data": [{"items": [{"type": "userMessage"}, {"type": "agentMessage"}]}]});
    scene.chat().read_history().done();
    assert!(scene.parts("tool").is_empty());
}

#[test]
fn an_async_question_is_answered_by_a_steer_while_its_turn_runs() {
    let scene = Scene::real();
    scene.send("scenario:async-question:a");
    let request = next_request(&scene);
    scene.next("message.delta");

    let item = text(&request["itemId"]);
    assert_like!(request, {
        "id": format!("async-question:{item}"),
        "payload": {"request": {"delivery": "async", "blocking": false, "questions": [
            {"id": format!(r#"["request_user_input_async","{item}",0]"#), "question": "Which colour?", "options": [{"label": "Red"}, {}]},
            {"question": "Why?", "isOther": true, "options": null},
        ]}},
    });
    assert_like!(scene.parts("question"), [{"request": request, "historical": null}]);

    respond(&scene, &request, ClientRequestAnswer::new().answer(question_id(&request, 0), "Red"));
    scene.lab().release("a");
    scene.next("turn.completed");

    let reply = json!([{"questionItemId": question_id(&request, 0), "question": "Which colour?", "answer": "Red"}]);
    let tag = "send_user_message_question_reply";
    assert_like!(scene.sent("turn/steer"), [{"input": [{"text": format!("<{tag}>\n{reply}\n</{tag}>")}]}]);
    assert_like!(scene.payloads("clientRequest.resolved"), [{"reason": "host"}]);
    assert_eq!(scene.outline()[2], "user steer: Red");
    assert_like!(scene.state(), {"clientRequests": [], "answeredClientRequestIds": [request["id"]], "turns": [{}]});
}

#[test]
fn an_async_question_outlives_its_turn_and_is_answered_by_a_prompt() {
    let scene = Scene::real();
    scene.play("scenario:async-question");
    let request = next_request(&scene);
    assert_like!(scene.state(), {"busy": false, "clientRequests": [request]});

    let (colour, why) = (question_id(&request, 0), question_id(&request, 1));
    respond(
        &scene,
        &request,
        ClientRequestAnswer::new().answer(colour, "Red").answer(colour, "Blue").answer(why, "</b> é"),
    );
    scene.next("turn.completed");

    assert_like!(scene.payloads("clientRequest.resolved"), [{"reason": "host"}]);
    assert_eq!(
        scene.outline()[1..3],
        ["assistant: <question> | Done.", "user: Which colour?: Red, Blue\nWhy?: </b> é"]
    );
}

#[test]
fn an_async_question_can_be_dismissed_or_overtaken() {
    let scene = Scene::real();
    scene.play("scenario:async-question");
    respond(&scene, &next_request(&scene), ClientRequestAnswer::new().cancelled(true));
    scene.play("scenario:async-question");
    scene.play("never mind");

    assert_like!(scene.payloads("clientRequest.resolved"), [{"reason": "host"}, {"reason": "server", "response": null}]);
    assert_eq!(scene.sent("turn/start").len(), 3);
    assert_like!(scene.state(), {"clientRequests": []});
}

#[test]
fn an_async_note_stays_text() {
    let scene = Scene::real();
    scene.play("scenario:async-message");

    assert!(scene.types(&["clientRequest."]).is_empty());
    assert_eq!(scene.outline()[1], "assistant: Still working. | Done.");
}

#[test]
fn an_mcp_tool_runs_only_with_consent() {
    let scene = Setup::with_mcp().start();
    let mut items = Vec::new();
    for decision in [ToolDecision::Deny, ToolDecision::Allow, ToolDecision::AllowConversation] {
        scene.send("scenario:mcp:change");
        let request = next_request(&scene);
        assert_like!(request, {"kind": "confirm_tool", "payload": {"confirmation": {
            "toolName": "change", "integrationId": "demo", "argumentsPreview": "text: hi",
            "allowConversation": true, "allowAlways": true,
        }}});
        respond(&scene, &request, ClientRequestAnswer::new().decision(decision));
        scene.next("turn.completed");
        items.push(request["itemId"].clone());
    }
    scene.play("scenario:mcp:change");

    assert_like!(scene.replies(), [
        {"action": "decline"}, {"action": "accept", "_meta": null}, {"action": "accept", "_meta": {"persist": "session"}},
    ]);
    assert_like!(scene.parts("tool"), [
        {"id": items[0], "status": "failed"}, {"id": items[1], "status": "completed", "body": "hi"},
        {"id": items[2], "status": "completed"}, {"status": "completed"},
    ]);
    assert_eq!(scene.all("clientRequest.resolved").len(), 3);
}

#[test]
fn an_mcp_servers_own_form_is_refused_at_once() {
    let scene = Setup::with_mcp().start();
    scene.play("scenario:mcp:ask");

    assert_like!(scene.replies(), [{"code": -32601}]);
    assert!(scene.types(&["clientRequest."]).is_empty());
    assert!(scene.diagnostics().contains("mcpServer/elicitation/request"));
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "completed"}]});
}

#[test]
fn a_confirmation_outside_any_turn_gets_a_part_of_its_own() {
    let scene = Scene::fake();
    scene.puppet().request("mcpServer/elicitation/request", json!({
        "threadId": scene.id(), "turnId": null, "serverName": "mail", "mode": "form", "message": "",
        "requestedSchema": {"type": "object", "properties": {}},
        "_meta": {"codex_approval_kind": "mcp_tool_call", "tool_title": "Send", "connector_name": "Mail", "persist": "always", "tool_params": {"to": 1}},
    }));
    let request = next_request(&scene);

    assert_like!(request, {"turnId": null, "payload": {"confirmation": {
        "summary": "Allow Mail to run Send?", "argumentsPreview": "{\n  \"to\": 1\n}", "allowAlways": true, "allowConversation": null,
    }}});
    let unoffered = ClientRequestAnswer::new().decision(ToolDecision::AllowConversation);
    let response = ClientRequestResponse::new(text(&request["id"])).payload(unoffered);
    assert_eq!(scene.chat().respond_to_client_request(response).refused().code, ErrorCode::InvalidArgument);
    assert_like!(scene.state(), {"busy": true});
    respond(&scene, &request, ClientRequestAnswer::new().decision(ToolDecision::AlwaysAllow));

    assert_like!(scene.replies(), [{"action": "accept", "_meta": {"persist": "always"}}]);
    assert_like!(scene.parts("tool"), [{"id": request["itemId"], "title": "mail.Send", "output": {"decision": "always_allow"}}]);
    assert_like!(scene.state(), {"busy": false, "turns": []});
}

#[test]
fn an_answer_that_does_not_fit_the_questions_is_refused_and_can_be_given_again() {
    let scene = Scene::real();
    scene.send("scenario:question");
    let request = scene.next("clientRequest.requested")["payload"]["request"].take();
    let respond = |answer| {
        scene.chat().respond_to_client_request(ClientRequestResponse::new(text(&request["id"])).payload(answer))
    };
    let red = || ClientRequestAnswer::new().answer("colour", "Red");
    for wrong in [
        ClientRequestAnswer::new().answer("color", "Red"),
        red().answer("size", "L"),
        ClientRequestAnswer::new().decision(ToolDecision::Allow),
    ] {
        assert_eq!(respond(wrong).refused().code, ErrorCode::InvalidArgument);
    }
    respond(red()).done();
    scene.next("turn.completed");
    assert_like!(scene.replies(), [{"answers": {"colour": {"answers": ["Red"]}}}]);
}
