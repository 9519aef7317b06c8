use std::time::Duration;

use codex_surface::*;

use crate::support::*;

fn tool(name: &str) -> ToolDefinition {
    ToolDefinition::new(name, "A tool of the host's", json!({"type": "object"}))
}

fn tool_status(result: &RunResult) -> ToolStatus {
    let mut parts = result.messages.iter().flat_map(|message| &message.parts);
    parts.find_map(|part| if let Part::Tool(tool) = part { Some(tool.status) } else { None }).unwrap()
}

#[test]
fn the_model_sees_what_tools_return_and_how_they_fail() {
    let lab = Lab::start();
    let surface = Surface::builder(lab_options(&lab))
        .tool(tool("greet"), |call| call.arguments["name"].as_str().map(|name| format!("Hi {name}")).ok_or("no name"))
        .tool(tool("broken"), |_| -> Result<String> { panic!("boom") })
        .async_tool(tool("timer"), |_| async {
            tokio::time::sleep(Duration::from_millis(1)).await;
            tokio::spawn(async { "rang" }).await
        });
    let rig = Rig::new(surface.build(), lab);
    for (call, status, text) in [
        (r#"greet:{"name":"Zoë"}"#, ToolStatus::Completed, "Hi Zoë"),
        ("greet", ToolStatus::Failed, "no name"),
        ("broken", ToolStatus::Failed, "panicked: boom"),
        ("timer", ToolStatus::Completed, "rang"),
    ] {
        let result = rig.run(&format!("scenario:tool:{call}"));
        assert_eq!(tool_status(&result), status, "{call}");
        assert!(result.text.contains(text), "{call} gave {}", result.text);
    }
}

#[test]
fn a_blocked_tool_holds_up_only_its_own_turn() {
    let (lab, (block, guard), (enter, entered)) = (Lab::start(), gate(), inbox());
    let surface = Surface::builder(lab_options(&lab)).tool(tool("slow"), move |call| {
        enter(call);
        block();
        Ok::<_, Error>("late")
    });
    let rig = Rig::new(surface.build(), lab);
    let other = wait(rig.surface.start_conversation(CreateOptions::new().extension_context(json!(7)))).unwrap();
    let blocked = begin(other.run("scenario:tool:slow", None));
    let call = entered.next();
    assert_eq!((&call.conversation_id, call.extension_context), (other.id(), Some(json!(7))));
    assert_eq!(rig.run("hi").text, "OK.");
    drop(guard);
    assert!(wait(blocked).unwrap().text.contains("late"));
}

#[test]
fn configure_shapes_a_conversation_or_fails_its_start() {
    let lab = Lab::start();
    let surface = Surface::builder(lab_options(&lab)).configure(|context| async move {
        match context.extension_context {
            None => Ok(ConversationConfig::new().developer_instructions("Answer in Welsh.")),
            Some(_) => Err("unknown tenant"),
        }
    });
    let rig = Rig::new(surface.build(), lab);
    rig.run("hi");
    assert!(rig.server.requests()[0].to_string().contains("Answer in Welsh."));
    let error = wait(rig.surface.start_conversation(CreateOptions::new().extension_context(json!(1)))).unwrap_err();
    assert_eq!(error.code, ErrorCode::CallbackFailed);
    assert!(error.message.contains("unknown tenant"), "{error}");
}

#[test]
fn notices_come_in_order_and_a_blocked_one_stalls_no_turn() {
    let (server, (block, guard), (note, notes)) = (Fake::start(), gate(), inbox());
    let (note_stderr, note_exit) = (note.clone(), note.clone());
    let surface = Surface::builder(options(server.launch()).reconnect(false))
        .on_unknown_notification(move |unknown| {
            block();
            note(unknown.method);
        })
        .on_stderr(move |text| note_stderr(text.trim().to_owned()))
        .on_exit(move |exit| note_exit(format!("exit {:?}", exit.code)));
    let rig = Rig::new(surface.build(), server);
    rig.server.notify("novel/first", json!({}));
    rig.server.notify("novel/second", json!({}));
    assert_eq!(rig.run("hi").text, "OK.");
    assert_eq!(wait(rig.chat.run("crash", None)).unwrap_err().code, ErrorCode::ConnectionLost);
    drop(guard);
    let notes = notes.through(|note| note.starts_with("exit"));
    assert_eq!(notes, ["novel/first", "novel/second", "fake codex crashed", "exit Some(3)"]);
}
