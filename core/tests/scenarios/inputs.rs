//! Images, audio and mentions that go with a prompt.

use std::fs;

use crate::harness::*;

/// A WAV file with two samples of silence.
const WAVE: &[u8] =
    b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";

fn pixel(scene: &Scene) -> Vec<u8> {
    fs::read(scene.path("pixel.png")).unwrap()
}

fn last_input(scene: &Scene) -> Vec<Json> {
    list(&scene.sent("turn/start").pop().unwrap()["input"]).to_vec()
}

fn ended(scene: &Scene) -> String {
    let completed = scene.next("turn.completed");
    assert_eq!(completed["payload"]["status"], "completed");
    text(&completed["turnId"]).to_owned()
}

#[test]
fn an_image_from_bytes_reaches_the_model_and_shows_in_the_transcript() {
    let scene = Scene::real();
    let image = ImageInput::new().data(pixel(&scene)).detail(ImageDetail::Original);
    scene.chat().run("", TurnOptions::new().inputs([image.clone()])).done();

    let url = last_input(&scene)[0]["url"].clone();
    assert!(text(&url).starts_with("data:image/png;base64,iVBOR"));
    assert_like!(scene.state()["messages"][0]["parts"], [{"attachment": {"kind": "image", "url": url, "detail": "original"}}]);
    let seen = || list(&scene.lab().requests().pop().unwrap()["input"]).last().unwrap()["content"].clone();
    assert_like!(seen(), [{"type": "input_image", "image_url": url, "detail": "original"}]);

    scene.surface.generate_text("", GenerateTextOptions::new().inputs([image])).done();
    assert_like!(seen(), [{"type": "input_image", "image_url": url}]);
}

#[test]
fn every_kind_of_input_survives_the_queue_a_retry_a_reload_and_an_edit() {
    let setup = Setup::real();
    let catalog = setup.lab_home().join("models.json");
    fs::write(&catalog, fs::read_to_string(&catalog).unwrap().replace(r#""image"]"#, r#""image","audio"]"#)).unwrap();
    let scene = setup.start();
    fs::write(scene.path("né 1.wav"), WAVE).unwrap();
    let inputs = vec![
        PromptInput::Image(ImageInput::new().url(format!("file://{}", scene.path("pixel.png")))),
        PromptInput::Image(ImageInput::new().data(pixel(&scene)).detail(ImageDetail::High)),
        PromptInput::Image(ImageInput::new().file_id("file-1")),
        PromptInput::Audio(AudioInput::new().data(WAVE)),
        PromptInput::Audio(AudioInput::new().path(scene.path("né 1.wav"))),
        PromptInput::Audio(AudioInput::new().file_id("file-2")),
        PromptInput::Mention(MentionInput::new("Notes", "app://notes")),
    ];
    scene.hold("first");
    let options = SendOptions::new().attachments([Attachment::file(scene.path("notes.txt"))]).inputs(inputs);
    scene.chat().send_message("look", options).done();
    let queued = scene.state()["queuedPrompts"][0].take();
    assert!(text(&queued["options"]["inputs"][3]["url"]).starts_with("data:audio/wav;base64,UklGR"));
    scene.chat().update_queued_prompt(text(&queued["id"]), "look and listen", None).done();
    scene.lab().release("first");
    ended(&scene);
    let turn = ended(&scene);

    let sent = last_input(&scene);
    let heard = scene.lab().requests().pop().unwrap().to_string();
    assert_eq!(["input_image", "input_audio"].map(|kind| heard.matches(kind).count()), [3, 3]);
    assert_eq!(
        column(&sent, "/type"),
        ["text", "text", "localImage", "image", "image", "audio", "localAudio", "audio", "mention"]
    );
    scene.chat().retry_turn(turn).done();
    assert_eq!(last_input(&scene), sent);

    let turn = ended(&scene);
    scene.surface.forget_conversation(scene.id()).unwrap();
    scene.chat().edit_turn(turn, "again", None).done();
    assert_eq!(last_input(&scene)[1..], sent[1..]);

    let only = SendOptions::new().attachments(vec![]).inputs([AudioInput::new().data(WAVE)]);
    scene.chat().edit_turn(ended(&scene), "", only).done();
    assert_eq!(last_input(&scene), sent[5..6]);
    ended(&scene);
}

#[test]
fn an_input_that_the_model_would_not_get_is_refused_and_costs_no_turn() {
    let scene = Scene::real();
    let turn = scene.play("hello");
    let mut large = pixel(&scene);
    large.resize((20 << 20) + 1, 0);
    let image = ImageInput::new;
    for (input, reason) in [
        (PromptInput::Image(image()), "inputs[0]: give exactly one of data, url and fileId"),
        (PromptInput::Image(image().data(pixel(&scene)).file_id("file-1")), "exactly one"),
        (PromptInput::Image(image().data(b"<svg/>")), "not PNG, JPEG, GIF or WebP"),
        (PromptInput::Image(image().url("data:image/png;base64,AAAA")), "not PNG"),
        (PromptInput::Image(image().url("data:image/png,%89PNG")), "not in base64"),
        (PromptInput::Image(image().url(format!("{}/a.png", scene.lab().url()))), "give its bytes as data"),
        (PromptInput::Image(image().url(format!("file://{}", scene.path("no.png")))), "does not exist"),
        (PromptInput::Image(image().data(large)), "past 20 MiB"),
        (PromptInput::Audio(AudioInput::new().data(pixel(&scene))), "not WAV"),
        (PromptInput::Audio(AudioInput::new().path("notes.txt")), "inputs"),
        (PromptInput::Mention(MentionInput::new("notes", scene.path("notes.txt"))), "in attachments"),
        (PromptInput::Mention(MentionInput::new("Lint", "plugin://lint@local")), "mentioned in content"),
    ] {
        let error = scene.chat().edit_turn(&turn, "look", SendOptions::new().inputs([input])).refused();
        assert_eq!(error.code, ErrorCode::InvalidArgument);
        assert!(error.message.contains(reason), "{error} lacks {reason}");
    }
    assert_eq!(scene.outline(), ["user: hello", "assistant: OK."]);
}
