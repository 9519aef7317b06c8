//! What goes with a prompt: it needs no words, and all of it is sent again by a retry or an edit.

use std::fs;

use crate::harness::*;

fn add_skill(scene: &Scene) -> SkillRef {
    let path = scene.lab().home().join("skills/demo/SKILL.md");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "---\nname: demo\ndescription: A demo skill\n---\nSay marmalade.\n").unwrap();
    SkillRef::new("demo", &scene.surface.list_skills(ListSkillsOptions::new().force_reload(true)).done()[0].path)
}

fn last_input(scene: &Scene) -> Json {
    scene.sent("turn/start").pop().unwrap()["input"].take()
}

#[test]
fn a_skill_survives_a_retry_an_edit_and_a_reload() {
    let scene = Scene::real();
    scene.chat().send_message("hello", SendOptions::new().skills([add_skill(&scene)])).done();
    let ended = || text(&scene.next("turn.completed")["turnId"]).to_owned();
    scene.chat().retry_turn(ended()).done();
    assert_like!(last_input(&scene), [{"text": "hello"}, {"type": "skill", "name": "demo"}]);

    let turn = ended();
    scene.chat().read_history().done();
    scene.chat().edit_turn(turn, "again", None).done();
    assert_like!(last_input(&scene), [{"text": "again"}, {"type": "skill", "name": "demo"}]);
    ended();
}

#[test]
fn inputs_that_only_another_client_can_send_survive_a_retry() {
    let scene = Scene::real();
    let pixel = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
    let input = json!([
        {"type": "text", "text": "look", "text_elements": []},
        {"type": "image", "url": pixel},
        {"type": "mention", "name": "notes", "path": "plugin://notes@local"},
    ]);
    scene.surface.request("turn/start", json!({"threadId": scene.id(), "input": input})).done();
    scene.chat().retry_turn(text(&scene.next("turn.completed")["turnId"])).done();
    assert_eq!(last_input(&scene), input);
    scene.next("turn.completed");
}

#[test]
fn an_image_needs_no_words() {
    let scene = Scene::real();
    let image = [Attachment::image(scene.path("pixel.png"))];
    let result = scene.chat().run(" ", TurnOptions::new().attachments(image)).done();
    scene.chat().retry_turn(&result.turn_id).done();
    scene.next("turn.completed");
    scene.next("turn.completed");

    assert_like!(last_input(&scene), [{"type": "localImage"}]);
    assert_eq!(scene.outline(), ["user: <attachment>", "assistant: OK."]);
    assert_eq!(scene.chat().send_message(" ", None).refused().code, ErrorCode::InvalidArgument);
}

#[test]
fn the_prompt_history_leaves_out_what_an_ide_adds() {
    let scene = Scene::real();
    scene.play("# Context from my IDE setup:\r\n\r\n## Open tabs:\r\n- a.rs: a.rs\r\n\r\n## My request for Codex:\r\nFix it\r\n");
    scene.play("# Notes\n## My request:\nmy own heading");
    assert_eq!(
        scene.chat().read_prompt_history().done().prompts,
        ["Fix it", "# Notes\n## My request:\nmy own heading"]
    );
}

#[test]
fn a_long_first_prompt_is_cut_in_the_summary_alone() {
    let (scene, prompt) = (Scene::real(), "é".repeat(5000));
    scene.play(&prompt);
    let cut = json!({"title": "é".repeat(200), "preview": "é".repeat(1000)});
    assert_like!(scene.state()["conversations"], [cut]);
    assert_like!(scene.surface.list_conversations(None).done(), [cut]);
    assert_eq!(scene.outline()[0], format!("user: {prompt}"));
}
