//! The host's own tools, instructions and MCP servers.

use std::convert::Infallible;
use std::sync::{Mutex, mpsc};

use crate::harness::*;

fn definition(name: &str) -> ToolDefinition {
    ToolDefinition::new(name, "Looks a key up", json!({"type": "object"}))
}

fn demo_server() -> McpServer {
    McpServer::new("demo", McpStdio::new(codex_surface_kit::binary().to_str().unwrap()).args(["mcp"]))
}

#[test]
fn a_host_tool_gets_its_call_and_the_model_gets_the_result() {
    let (sender, calls) = mpsc::channel();
    let lookup = move |call: ToolCall| sender.send(call).map(|()| "42").map_err(|error| error.to_string());
    let setup = Setup::real().host(|host| host.tool(definition("lookup"), lookup));
    let scene = setup.create(CreateOptions::new().extension_context(json!({"user": "only-for-the-host"}))).start();
    let turn = scene.play(r#"scenario:tool:lookup:{"key":"answer"}"#);

    let call = calls.try_recv().unwrap();
    assert_like!(call, {
        "name": "lookup", "conversationId": scene.id(), "turnId": turn, "arguments": {"key": "answer"},
        "extensionContext": {"user": "only-for-the-host"},
    });
    assert_like!(scene.parts("tool"), [{"id": call.call_id, "title": "lookup", "body": "42", "metadata": {"success": true}}]);
    assert_eq!(scene.outline()[1], "assistant: <dynamic completed> | 42");
    assert!(scene.types(&["approval.", "clientRequest."]).is_empty());
    assert!(!json!(scene.sent("thread/start")).to_string().contains("only-for-the-host"));
}

#[test]
fn a_host_tool_may_fail_or_return_an_image() {
    let pixel = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
    let draw = move |_| async move { Ok::<_, Infallible>(ToolResult::new([ToolImage::new(pixel)])) };
    let add = |host: SurfaceBuilder| {
        host.tool(definition("fail"), |_| Err::<String, _>("No such key")).async_tool(definition("draw"), draw)
    };
    let scene = Setup::real().host(add).start();
    scene.play("scenario:tool:fail");
    scene.play("scenario:tool:draw");

    assert_eq!(scene.outline()[1], "assistant: <dynamic failed> | No such key");
    assert_like!(scene.parts("media"), [{"media": {"url": pixel, "title": "Tool image", "mimeType": "image/png"}}]);
}

#[test]
fn a_turn_can_be_interrupted_while_a_host_tool_runs() {
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let wait = move |_| released.lock().unwrap().recv().map(|()| "late");
    let scene = Setup::real().host(|host| host.tool(definition("lookup"), wait)).start();
    scene.send("scenario:dynamic-tool");
    scene.next("tool.started");
    scene.chat().interrupt().done();
    assert_like!(scene.next("turn.completed"), {"payload": {"status": "interrupted"}});

    release.send(()).unwrap();
    scene.play("hello");
    assert_eq!(scene.outline()[1..], ["assistant: <dynamic failed>", "user: hello", "assistant: OK."]);
}

#[test]
fn extensions_configure_a_conversation_in_order_and_its_options_come_last() {
    let (sender, contexts) = mpsc::channel();
    let first = move |context| {
        let config = ConversationConfig::new().base_instructions("Lost").developer_instructions(" One ");
        std::future::ready(sender.send(context).map(|()| config.config(object(json!({"model_verbosity": "low"})))))
    };
    let second = |_| async {
        Ok::<_, Infallible>(ConversationConfig::new().base_instructions("Base").developer_instructions("Two"))
    };
    let setup = Setup::real().host(|host| host.configure(first).configure(second));
    let scene = setup.create(CreateOptions::new().developer_instructions("Three")).start();
    scene.play("hello");

    assert_like!(contexts.try_recv().unwrap(), {"operation": "start", "conversationId": null, "createOptions": {"developerInstructions": "Three"}});
    assert_like!(scene.sent("thread/start"), [
        {"baseInstructions": "Base", "developerInstructions": "One\n\nTwo\n\nThree", "config": {"model_verbosity": "low"}},
    ]);
    assert!(scene.lab().requests()[0].to_string().contains(r"One\n\nTwo\n\nThree"));
}

#[test]
fn a_conversation_gets_mcp_servers_of_its_own() {
    let server = demo_server().tool_approval_mode(McpApprovalMode::Approve).required(true).tool_timeout_ms(30_500);
    let scene = Setup::real().create(CreateOptions::new().mcp_servers([server])).start();
    scene.play("scenario:mcp:change");

    assert_like!(scene.sent("thread/start"), [{"config": {"mcp_servers.demo": {"tool_timeout_sec": 30.5}}}]);
    assert!(scene.types(&["clientRequest."]).is_empty());
    assert_like!(scene.parts("tool"), [{"title": "demo.change", "status": "completed", "body": "hi"}]);
}

#[test]
fn a_bad_mcp_server_is_refused_by_name() {
    let scene = Setup::real().connect();
    let clashing = CreateOptions::new().config(object(json!({"mcp_servers.demo.command": "other"})));
    let cases = [
        (CreateOptions::new().mcp_servers([demo_server(), demo_server()]), "twice"),
        (CreateOptions::new().mcp_servers([McpServer::new("demo.x", McpStdio::new("x"))]), "name"),
        (CreateOptions::new().mcp_servers([McpServer::new("demo", McpStdio::new("x").cwd("here"))]), "absolute"),
        (CreateOptions::new().mcp_servers([McpServer::new("demo", McpHttp::new("not a url"))]), "http"),
        (CreateOptions::new().mcp_servers([demo_server().startup_timeout_ms(0)]), "positive"),
        (clashing.mcp_servers([demo_server()]), "mcp_servers.demo.command"),
    ];
    for (options, cause) in cases {
        let error = scene.surface.create_conversation(options).refused();
        assert!(
            error.code == ErrorCode::InvalidArgument && error.message.contains("demo") && error.message.contains(cause),
            "{error}"
        );
    }
    assert!(scene.sent("thread/start").is_empty());
}
