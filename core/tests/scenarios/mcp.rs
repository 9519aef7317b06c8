//! MCP servers: their state and tools, and their forms and links.

use ElicitationAction::{Accept, Cancel, Decline};

use crate::harness::*;

fn eliciting(setup: Setup) -> Scene {
    setup.surface(|options| options.mcp_elicitation(true)).start()
}

fn next_request(scene: &Scene) -> Json {
    scene.next("clientRequest.requested")["payload"]["request"].take()
}

fn respond(scene: &Scene, request: &Json, answer: ClientRequestAnswer) -> Result<()> {
    scene.chat().respond_to_client_request(ClientRequestResponse::new(text(&request["id"])).payload(answer)).outcome()
}

fn answer(action: ElicitationAction) -> ClientRequestAnswer {
    ClientRequestAnswer::new().action(action)
}

#[test]
fn a_form_waits_for_an_answer_that_fits() {
    let scene = eliciting(Setup::with_mcp());
    scene.send("scenario:mcp:ask");
    let request = next_request(&scene);
    assert_like!(request, {"kind": "elicitation", "itemId": scene.parts("tool")[0]["id"], "payload": {
        "serverName": "demo", "mode": "form", "message": "Say more.", "requestedSchema": {"required": ["text"]},
    }});
    assert_like!(scene.state(), {"busy": true, "clientRequests": [request]});

    let content = || object(json!({"text": "möre"}));
    let fresh = ClientRequestAnswer::new;
    for wrong in [answer(Accept), fresh().content(content()), fresh().decision(ToolDecision::Allow)] {
        assert_eq!(respond(&scene, &request, wrong).unwrap_err().code, ErrorCode::InvalidArgument);
    }
    respond(&scene, &request, answer(Accept).content(content())).unwrap();
    scene.next("turn.completed");
    assert!(text(&scene.parts("tool")[0]["body"]).contains(r#""text":"möre""#));
    assert_like!(scene.payloads("clientRequest.resolved"), [{"reason": "host"}]);
}

#[test]
fn a_link_is_answered_and_no_content_goes_with_a_refusal() {
    let scene = eliciting(Setup::with_mcp());
    let private = || object(json!({"text": "private"}));
    for (tool, given) in
        [("visit", answer(Accept)), ("ask", answer(Decline).content(private())), ("ask", answer(Cancel))]
    {
        scene.send(&format!("scenario:mcp:{tool}"));
        respond(&scene, &next_request(&scene), given).unwrap();
        assert_like!(scene.next("turn.completed"), {"payload": {"status": "completed"}});
    }
    let link = &scene.payloads("clientRequest.requested")[0]["request"];
    assert_like!(link, {"payload": {"mode": "url", "url": "https://demo.invalid/", "message": "Go there."}});
    assert_like!(scene.replies(), [
        {"action": "accept", "content": null}, {"action": "decline", "content": null}, {"action": "cancel"},
    ]);
}

#[test]
fn run_declines_a_form_unless_a_handler_takes_it() {
    let scene = eliciting(Setup::with_mcp());
    scene.chat().run("scenario:mcp:ask", None).done();
    let fill = RunHandlers::new().on_client_request(async |_| answer(Accept).content(object(json!({"text": "x"}))));
    scene.chat().run_with("scenario:mcp:ask", None, fill).done();
    assert_like!(scene.replies(), [{"action": "decline"}, {"action": "accept", "content": {"text": "x"}}]);
}

#[test]
fn a_form_resolves_when_its_turn_ends_the_server_is_lost_or_the_surface_closes() {
    let scene = eliciting(Setup::with_mcp()).without_reloading();
    let resolved_by = |cause: &dyn Fn()| {
        scene.send("scenario:mcp:ask");
        next_request(&scene);
        cause();
        text(&scene.next("clientRequest.resolved")["payload"]["reason"]).to_owned()
    };
    assert_eq!(resolved_by(&|| scene.chat().interrupt().done()), "server");
    scene.next("turn.completed");
    // The MCP server still waits for the last form, so this one needs another process.
    scene.lab().kill();
    scene.find("the loss", |event| event["payload"]["status"] == "error");
    assert_eq!(resolved_by(&|| drop(scene.lab().kill())), "surface_disconnected");
    assert_eq!(resolved_by(&|| scene.surface.close().done()), "surface_disconnected");
}

#[test]
fn a_link_that_is_no_web_page_is_refused_unseen() {
    let scene = eliciting(Setup::fake());
    let id = scene.puppet().request(
        "mcpServer/elicitation/request",
        json!({
            "threadId": scene.id(), "serverName": "mail", "mode": "url", "message": "", "elicitationId": "1",
            "url": "javascript:alert(1)",
        }),
    );
    assert_like!(scene.puppet().response(&id), {"error": {"code": -32601}});
    assert!(scene.types(&["clientRequest."]).is_empty());
}

#[test]
fn each_server_reports_its_state_and_lists_its_tools() {
    let scene = Setup::with_mcp().connect();
    let broken = McpServer::new("broken", McpStdio::new("/no/such/program"));
    let chat = scene.surface.start_conversation(CreateOptions::new().mcp_servers([broken])).done();
    let reached = |name: &str, state: &str| {
        scene.find(state, |event| event["payload"]["name"] == name && event["payload"]["state"] == state)
    };
    assert_like!(reached("demo", "starting"), {"type": "mcpServer.stateChanged", "conversationId": chat.id()});
    reached("demo", "ready");
    assert!(text(&reached("broken", "failed")["payload"]["error"]).contains("`broken`"));

    let servers = json!(chat.list_mcp_servers().done());
    assert_like!(servers, [
        {"name": "broken", "state": "failed", "tools": []}, {"name": "demo", "state": "ready", "auth": "unsupported"},
    ]);
    assert_eq!(column(list(&servers[1]["tools"]), "/name"), ["ask", "change", "echo", "fail", "visit"]);
    assert_like!(servers[1]["tools"][1], {"inputSchema": {"required": ["text"]}, "annotations": {"readOnlyHint": false}});
    assert_like!(scene.surface.list_mcp_servers().done(), [{"name": "demo", "state": null}]);
    assert_eq!(chat.start_mcp_login("demo", None).refused().code, ErrorCode::Rejected);
}
