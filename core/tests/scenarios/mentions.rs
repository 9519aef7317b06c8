//! A prompt's `content`: what is shown, what is sent, and what survives the queue, an edit and a retry.

use std::fs;

use crate::harness::*;

fn words(text: &str) -> PromptPart {
    PromptPart::Text(PromptText::new(text))
}

fn mention(kind: MentionKind, id: &str, label: &str) -> PromptPart {
    PromptPart::Mention(PromptMention::new(kind, id, label, label.to_lowercase()))
}

fn ada() -> PromptPart {
    mention(MentionKind::Custom, "7", "Ada")
}

fn last_input(scene: &Scene) -> Json {
    scene.sent("turn/start").pop().unwrap()["input"].take()
}

fn ended(scene: &Scene) -> String {
    text(&scene.next("turn.completed")["turnId"]).to_owned()
}

/// Adds the skill `demo`, and gives its path.
fn add_skill(scene: &Scene) -> String {
    let path = scene.lab().home().join("skills/demo/SKILL.md");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "---\nname: demo\ndescription: A demo skill\n---\nSay marmalade.\n").unwrap();
    let skills = scene.surface.list_skills(ListSkillsOptions::new().force_reload(true)).done();
    skills.into_iter().find(|skill| skill.name == "demo").unwrap().path
}

#[test]
fn mentions_survive_the_queue_a_retry_a_reload_and_an_edit() {
    let scene = Scene::real().without_reloading();
    let (skill, file) = (add_skill(&scene), scene.path("notes.txt"));
    let content = vec![
        words("Use "),
        mention(MentionKind::Skill, &skill, "Demo"),
        words(" and "),
        mention(MentionKind::Plugin, "lint@local", "Lint"),
        words(" on "),
        mention(MentionKind::File, &file, "Notes"),
        words(" for "),
        ada(),
    ];
    let visible = "Use Demo and Lint on Notes for Ada";
    let shown = || list(&scene.state()["messages"]).iter().rfind(|it| it["role"] == "user").unwrap().clone();
    scene.hold("first");
    let options = SendOptions::new().content(content.clone()).skills([SkillRef::new("demo", &skill)]);
    scene.chat().send_message(format!("{visible}\n<context>More</context>\r\n"), options).done();
    assert_like!(scene.state()["queuedPrompts"], [{"text": visible, "options": {"content": content}}]);
    scene.lab().release("first");
    ended(&scene);
    let turn = ended(&scene);

    let spelt = format!("Use [$demo]({skill}) and [@lint](plugin://lint@local) on @{file} for @ada");
    let sent = json!([
        {"type": "text", "text": format!("{spelt}\n<context>More</context>"), "text_elements": []},
        {"type": "mention", "name": "Lint", "path": "plugin://lint@local"},
        {"type": "mention", "name": "Notes", "path": file},
        {"type": "skill", "name": "demo", "path": skill},
    ]);
    assert_eq!(last_input(&scene), sent);
    assert!(scene.lab().requests().pop().unwrap().to_string().contains("Say marmalade."));
    scene.chat().read_history().done();
    assert_like!(shown(), {"parts": [{"text": visible}], "metadata": {"promptContent": content}});
    scene.chat().retry_turn(turn).done();
    assert_eq!(last_input(&scene), sent);

    let no_skills = SendOptions::new().skills(vec![]);
    scene.chat().edit_turn(ended(&scene), "Ask Ada about Lint, not Demos", no_skills).done();
    assert_like!(last_input(&scene), [{"text": "Ask @ada about [@lint](plugin://lint@local), not Demos"}, {"name": "Lint"}]);
    assert_like!(shown()["parts"], [{"text": "Ask Ada about Lint, not Demos"}]);

    scene
        .chat()
        .edit_turn(
            ended(&scene),
            "Demo Lint",
            SendOptions::new().content([&content[1], &words(" "), &content[3]].map(Clone::clone)),
        )
        .done();
    let (turn, sent) = (ended(&scene), last_input(&scene));
    scene.surface.forget_conversation(scene.id()).unwrap();
    scene.chat().retry_turn(turn).done();
    assert_like!(last_input(&scene), [sent[0], sent[2], sent[1]]);
    scene.chat().edit_turn(ended(&scene), "Ada", SendOptions::new().content([ada()])).done();
    assert_like!(last_input(&scene), [{"text": "@ada"}]);
    ended(&scene);
}

#[test]
fn a_queued_prompt_loses_its_content_only_with_its_text_and_a_steer_takes_content() {
    let scene = Scene::real().without_reloading();
    scene.hold("first");
    let ask = || SendOptions::new().content([words(" Ask "), ada(), words("\n")]);
    scene.chat().send_message("Ask Ada", ask()).done();
    let queued = || scene.state()["queuedPrompts"][0].take();
    let id = text(&queued()["id"]).to_owned();
    scene.chat().update_queued_prompt(&id, "Ask Ada", SendOptions::new().plan_mode(false)).done();
    assert_eq!(list(&queued()["options"]["content"]).len(), 3);
    scene.chat().update_queued_prompt(&id, "Ask Ada again", None).done();
    assert_eq!(queued()["options"], json!({"planMode": false}));
    scene.chat().update_queued_prompt(&id, "Ask Ada", ask()).done();
    scene.chat().steer_queued_prompt(&id, None::<String>, None).done();
    assert_like!(scene.sent("turn/steer"), [{"input": [{"text": "Ask @ada"}]}]);
    let steer = scene.payloads("message.appended").pop().unwrap()["message"].take();
    assert_like!(steer, {"kind": "steer", "parts": [{"text": "Ask Ada"}], "metadata": {"promptContent": [words("Ask "), ada()]}});
    scene.lab().release("first");
    ended(&scene);
}

#[test]
fn a_slash_command_passes_its_mentions_on() {
    let scene = Scene::real().without_reloading();
    let command = |name: &str| {
        let options = SendOptions::new().content([words(&format!("{name}  ask ")), ada()]);
        scene.chat().send_message(format!("{name}  ask Ada"), options).done();
        ended(&scene);
    };
    command("/plan");
    assert_like!(last_input(&scene), [{"text": "ask @ada"}]);
    assert_eq!(scene.outline()[0], "user: ask Ada");
    command("/review");
    assert_like!(scene.sent("review/start"), [{"target": {"instructions": "ask @ada"}}]);
}

#[test]
fn content_that_cannot_be_sent_is_refused_before_any_request() {
    let scene = Scene::fake();
    for (prompt, part, reason) in [
        ("Demo", mention(MentionKind::Skill, "/nowhere/SKILL.md", "Demo"), "no enabled skill `demo`"),
        ("Ada", mention(MentionKind::Custom, "", "Ada"), "content[0]: a mention's id is empty"),
        (" ", ada(), "the prompt is blank"),
    ] {
        let error = scene.chat().send_message(prompt, SendOptions::new().content([part])).refused();
        assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(reason), "{error}");
    }
    assert!(scene.sent("turn/start").is_empty());
}
