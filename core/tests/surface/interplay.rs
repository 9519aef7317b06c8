//! Hooks, a conversation's own tools and typed answers, where each meets another feature.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use codex_surface::*;
use tokio::sync::Notify;

use crate::support::*;

fn refusing(options: SurfaceOptions) -> SurfaceBuilder {
    Surface::builder(options).before_tool(async |_| Ok::<_, Error>(HookAnswer::new().block("Refused")))
}

#[test]
fn hooks_reach_a_conversation_whose_server_is_replaced_while_it_is_selected_again() {
    let (lab, (tell, configuring)) = (Lab::start(), inbox());
    let (is_slow, go_on) = (Arc::new(AtomicBool::new(false)), Arc::new(Notify::new()));
    let (slow, waiting) = (is_slow.clone(), go_on.clone());
    let builder = refusing(lab_options(&lab)).configure(move |_| {
        let (is_slow, tell, waiting) = (slow.swap(false, Ordering::Relaxed), tell.clone(), waiting.clone());
        async move {
            if is_slow {
                tell(());
                waiting.notified().await;
            }
            Ok::<_, Error>(ConversationConfig::new())
        }
    });
    let rig = Rig::new(builder.build(), lab);
    rig.run("first");
    let heard = Heard::of_surface(&rig.surface);

    is_slow.store(true, Ordering::Relaxed);
    let selected = begin(rig.chat.select());
    configuring.next();
    rig.server.kill();
    heard.events.through(is("surface.statusChanged"));
    wait(rig.surface.list_conversations(None)).unwrap();
    go_on.notify_one();
    wait(selected).unwrap();
    let answer = rig.run("scenario:exec:echo unguarded").text;
    assert!(answer.contains("Refused"), "{answer}");
}

#[test]
fn a_hook_that_the_users_settings_disable_keeps_the_conversation_from_opening() {
    let lab = Lab::start();
    let rig = Rig::new(refusing(lab_options(&lab)).build(), lab);
    let listed = wait(rig.surface.request("hooks/list", json!({"threadId": rig.chat.id()}))).unwrap();
    let key = listed["data"][0]["hooks"][0]["key"].as_str().unwrap();
    wait(rig.surface.write_config("hooks.state", json!({key: {"enabled": false}}), None)).unwrap();
    let opened = wait(rig.surface.start_conversation(None));
    let answer = opened.and_then(|chat| wait(chat.run("scenario:exec:echo unguarded", None))).map(|it| it.text);
    assert_eq!(answer.map_err(|error| error.code), Err(ErrorCode::InvalidState));
}

#[test]
fn a_released_conversation_that_is_loaded_with_tools_keeps_its_other_options() {
    let lab = Lab::start();
    let rig = Rig::new(Surface::new(lab_options(&lab).release_idle_after_ms(1_u64).conversation_limit(1_usize)), lab);
    let whose = || {
        let definition = ToolDefinition::new("whose", "Names the user", json!({"type": "object"}));
        [Tool::new(definition, async |call: ToolCall| Ok::<_, Error>(json!(call.extension_context).to_string()))]
    };
    let (tell, events) = inbox();
    rig.surface.on_event(move |event| tell(event.clone()));
    let chat = wait(rig.surface.start_conversation_with(CreateOptions::new().extension_context(json!(7)), whose()));
    let chat = chat.unwrap();
    wait(chat.run("hello", None)).unwrap();
    wait(rig.surface.start_conversation(None)).unwrap();
    events.through(|it| is("conversation.summaryRemoved")(it) && it.conversation_id.as_ref() == Some(chat.id()));

    wait(chat.load_with(None, whose())).unwrap();
    assert_eq!(wait(chat.run("scenario:tool:whose", None)).unwrap().text, "7");
}

#[test]
fn a_retried_prompt_keeps_its_output_schema_and_an_edited_one_does_not() {
    let rig = real();
    let schema = json!({"type": "object", "properties": {}, "required": [], "additionalProperties": false});
    let events = listen(&rig.chat);
    let ended = || events.through(is("turn.completed")).pop().unwrap().turn_id.unwrap();
    let asked = || rig.server.requests().pop().unwrap()["text"]["format"]["schema"].take();
    wait(rig.chat.send_message("hello", SendOptions::new().output_schema(schema.clone()))).unwrap();
    let mut turn = ended();
    for _ in 0..2 {
        wait(rig.chat.read_history()).unwrap();
        wait(rig.chat.retry_turn(&turn)).unwrap();
        turn = ended();
        assert_eq!(asked(), schema);
    }
    wait(rig.chat.edit_turn(&turn, "again", None)).unwrap();
    ended();
    assert_eq!(asked(), Json::Null);
}
