//! Tools for one conversation, and tools with a time limit.

use codex_surface::*;

use crate::support::*;

fn saying(name: &str, text: &'static str) -> Tool {
    Tool::new(
        ToolDefinition::new(name, "Answers", json!({"type": "object"})),
        move |_| async move { Ok::<_, Error>(text) },
    )
}

fn call(conversation: &Conversation, tool: &str) -> String {
    wait(conversation.run(format!("scenario:tool:{tool}"), None)).unwrap().text
}

/// Tells when it is dropped.
struct Witness<F: Fn(())>(F);

impl<F: Fn(())> Drop for Witness<F> {
    fn drop(&mut self) {
        (self.0)(());
    }
}

#[test]
fn a_conversations_tools_reach_its_forks_and_no_other_and_come_back_with_load() {
    let lab = Lab::start();
    let rig = Rig::new(Surface::builder(lab_options(&lab)).tools([saying("shared", "surface")]).build(), lab);
    let (tell, dropped) = inbox();
    let witness = Witness(tell);
    let own = Tool::new(ToolDefinition::new("own", "Answers", json!({"type": "object"})), move |_| {
        let _held = &witness;
        async { Ok::<_, Error>("first") }
    });
    let chat = wait(rig.surface.start_conversation_with(None, [own, saying("shared", "replaced")])).unwrap();
    assert_eq!([call(&chat, "own"), call(&chat, "shared")], ["first", "replaced"]);
    assert_eq!(call(&rig.chat, "shared"), "surface");
    assert!(!rig.server.requests().last().unwrap()["tools"].to_string().contains(r#""own""#));

    let fork = wait(chat.fork(None)).unwrap();
    rig.surface.forget_conversation(chat.id()).unwrap();
    assert_eq!(call(&fork, "own"), "first");
    rig.surface.forget_conversation(fork.id()).unwrap();
    dropped.next();

    wait(chat.load_with(None, [saying("own", "second")])).unwrap();
    assert_eq!(call(&chat, "own"), "second");

    for tools in [vec![saying("a", ""), saying("a", "")], vec![saying("a", "").timeout_ms(0)]] {
        assert_eq!(
            wait(rig.surface.start_conversation_with(None, tools)).unwrap_err().code,
            ErrorCode::InvalidArgument
        );
    }
}

#[test]
fn a_tool_past_its_time_limit_is_cancelled_and_the_model_is_told() {
    let (lab, (tell, dropped)) = (Lab::start(), inbox());
    let slow = Tool::new(ToolDefinition::new("slow", "Waits", json!({"type": "object"})), move |_| {
        let witness = Witness(tell.clone());
        async move {
            let _held = witness;
            std::future::pending::<Result<String>>().await
        }
    });
    let rig = Rig::new(Surface::builder(lab_options(&lab)).tools([slow.timeout_ms(1000)]).build(), lab);
    assert_eq!(call(&rig.chat, "slow"), "the tool did not answer within 1000 ms, and was cancelled");
    dropped.next();
}

#[test]
fn an_archived_conversation_comes_back_with_all_that_the_host_gave_it() {
    let (rig, (tell, dropped)) = (real(), inbox());
    let witness = Witness(tell);
    let own = Tool::new(ToolDefinition::new("own", "Answers", json!({"type": "object"})), move |call: ToolCall| {
        let _held = &witness;
        async move { Ok::<_, Error>(json!(call.extension_context).to_string()) }
    });
    let options = CreateOptions::new()
        .extension_context(json!(7))
        .approval_preset(ApprovalPreset::FullAccess)
        .config(JsonObject::from_iter([("model_verbosity".into(), "high".into())]));
    let chat = wait(rig.surface.start_conversation_with(options, [own])).unwrap();
    assert_eq!(call(&chat, "own"), "7");

    wait(rig.surface.archive_conversation(chat.id())).unwrap();
    wait(chat.read_history()).unwrap();
    wait(rig.surface.unarchive_conversation(chat.id())).unwrap();
    assert_eq!(call(&chat, "own"), "7");
    assert_eq!(chat.snapshot().approval_preset, Some(ApprovalPreset::FullAccess));
    assert_eq!(rig.server.requests().last().unwrap()["text"]["verbosity"], "high");

    wait(rig.surface.archive_conversation(chat.id())).unwrap();
    wait(rig.surface.delete_conversation(chat.id())).unwrap();
    dropped.next();
}
