//! A prompt that the server may have lost is never sent twice, and the host gets it back.

use codex_surface::*;

use crate::support::*;
use crate::watch::*;

fn marked(chat: &Conversation) -> Vec<String> {
    let messages = chat.snapshot().messages.into_iter();
    messages.filter(|message| json!(message.metadata)["unconfirmed"] == true).map(|message| message.text()).collect()
}

#[test]
fn a_queued_prompt_whose_start_got_no_answer() {
    let rig = puppet();
    let mut watch = Watch::chat(&rig.chat);
    wait(rig.chat.send_message("wait", None)).unwrap();
    wait(rig.chat.send_message("Queued", None)).unwrap();
    rig.server.hold("turn/start");
    wait(rig.surface.request("kit/go", None)).unwrap();
    while rig.server.expect("turn/start").params["input"][0]["text"] != "Queued" {}
    rig.server.exit(1);

    assert_eq!(watch.next("conversation.promptUnconfirmed")["text"], "Queued");
    assert_eq!(marked(&rig.chat), ["Queued"]);
    watch.assert_exact(&rig.chat);
}

#[test]
fn a_prompt_that_the_server_took_and_showed_but_did_not_store() {
    let rig = puppet();
    let chat = rig.surface.conversation("history-2").unwrap();
    wait(chat.load(None)).unwrap();
    let mut watch = Watch::chat(&chat);
    rig.server.hold("turn/start");
    let sending = begin(chat.send_message("quiet", None));
    let start = rig.server.expect("turn/start");
    rig.server.unhold("turn/start");
    rig.server.reply(&start, json!({"turn": frames::turn("lost", "inProgress")}));
    let echo = frames::user_message("item", "quiet", start.params["clientUserMessageId"].as_str());
    rig.server.send(frames::item_completed(chat.id(), "lost", echo));
    rig.server.send(frames::delta(chat.id(), "lost", "answer", "Working"));
    wait(sending).unwrap();
    watch.next("message.delta");
    rig.server.exit(1);

    assert_eq!(watch.next("conversation.promptUnconfirmed")["text"], "quiet");
    assert_eq!(wait(chat.run("Next", None)).unwrap().text, "OK.");
    wait(chat.read_history()).unwrap();
    assert_eq!(texts(&chat)[4..], ["quiet", "Next", "OK."]);
    assert_eq!((marked(&chat), rig.server.received("turn/start").len()), (vec!["quiet".to_owned()], 2));
    watch.assert_exact(&chat);
    assert_eq!(watch.seen.iter().filter(|event| is("conversation.promptUnconfirmed")(event)).count(), 1);
}

#[test]
fn on_the_real_codex_each_prompt_is_stored_once_or_handed_back_wherever_the_kill_falls() {
    let rig = on_lab(Lab::start());
    rig.run("First");
    let mut sent = Vec::new();
    for (round, moment) in ["message.appended", "turn.started", "message.delta", "turn.completed"].iter().enumerate() {
        let mut watch = Watch::chat(&rig.chat);
        for prompt in [format!("Prompt {round}"), format!("Queued {round}")] {
            wait(rig.chat.send_message(&prompt, None)).unwrap();
            sent.push(prompt);
        }
        watch.next(moment);
        rig.server.kill();
        while wait(rig.chat.run("Probe", None)).is_err() {}
    }
    wait(rig.chat.read_history()).unwrap();
    let (shown, handed_back, messages) = (texts(&rig.chat), marked(&rig.chat), rig.chat.snapshot().messages);
    for prompt in &sent {
        assert_eq!(shown.iter().filter(|text| *text == prompt).count(), 1, "{prompt} in {shown:?}");
        let is_stored = messages.iter().any(|message| message.text() == *prompt && message.turn_id.is_some());
        assert_ne!(is_stored, handed_back.contains(prompt), "{prompt}");
    }
}
