//! Reading Codex's settings, and changing the user's file.

use std::fs;

use crate::harness::*;

#[test]
fn a_key_is_written_read_back_and_removed_and_the_rest_of_the_file_stays() {
    let scene = Setup::real().connect();
    let (surface, file) = (&scene.surface, scene.lab().home().join("config.toml"));
    let before = fs::read_to_string(&file).unwrap();
    assert_like!(surface.read_config(None).done(), {
        "config": {"model": "scripted", "model_verbosity": null}, "origins": {"model": {"layer": "user", "path": file}},
    });
    assert_eq!(fs::read_to_string(&file).unwrap(), before);

    let written = surface.write_config("model_verbosity", json!("high"), None).done();
    assert_like!(written, {"path": file, "overriddenBy": null});
    surface.start_conversation(None).done().run("hello", None).done();
    assert_eq!(scene.lab().requests()[0]["text"]["verbosity"], "high");
    surface.remove_config("model_verbosity").done();
    // As it writes, codex moves dotted keys beside the others of their table.
    let sorted = |text: &str| {
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        lines.sort();
        lines
    };
    assert_eq!(sorted(&fs::read_to_string(&file).unwrap()), sorted(&before));

    let variables = |value: Json, merge: bool| {
        surface.write_config("shell_environment_policy.set", value, WriteConfigOptions::new().merge(merge)).done();
        surface.read_config(None).done().config["shell_environment_policy"]["set"].take()
    };
    variables(json!({"A": "é \"1\""}), false);
    assert_eq!(variables(json!({"B": "2"}), true), json!({"A": "é \"1\"", "B": "2"}));
    assert_eq!(variables(json!({"C": "3"}), false), json!({"C": "3"}));
}

#[test]
fn a_bad_write_changes_nothing_and_quotes_no_secret() {
    let scene = Setup::real().connect();
    let file = scene.lab().home().join("config.toml");
    let before = fs::read_to_string(&file).unwrap();
    for (key, value, code) in [
        (" ", json!(1), ErrorCode::InvalidArgument),
        ("model", Json::Null, ErrorCode::InvalidArgument),
        ("sandbox_mode", json!("sideways"), ErrorCode::Rejected),
        ("model_auto_compact_token_limit", json!("open sesame"), ErrorCode::Rejected),
    ] {
        let error = scene.surface.write_config(key, value, None).refused();
        assert!(error.code == code && !error.message.contains("sesame"), "{error}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), before);
}

#[test]
fn a_source_that_outranks_the_file_is_named() {
    let overriding = |options: SurfaceOptions| {
        let mut options = json!(options);
        options["transport"]["configOverrides"] = json!(["model_verbosity=\"low\""]);
        serde_json::from_value(options).unwrap()
    };
    let scene = Setup::real().surface(overriding).connect();
    let written = scene.surface.write_config("model_verbosity", json!("high"), None).done();
    assert_like!(written, {"overriddenBy": {"layer": "sessionFlags"}});

    let project = scene.lab().workspace().join("sub");
    fs::create_dir(project.join(".codex")).unwrap();
    fs::write(project.join(".codex/config.toml"), "model_reasoning_effort = \"low\"\r\n").unwrap();
    let read = || json!(scene.surface.read_config(ReadConfigOptions::new().cwd(&project)).done());
    assert_like!(read(), {"config": {"model_reasoning_effort": null}});
    let trusted = json!({project.to_str().unwrap(): {"trust_level": "trusted"}});
    scene.surface.write_config("projects", trusted, WriteConfigOptions::new().merge(true)).done();
    assert_like!(read(), {"origins": {"model_reasoning_effort": {"layer": "project", "path": project.join(".codex")}}});
}
