//! The manual's recipe for carrying codex in an app.

use std::path::{Path, PathBuf};
use std::process::Command;

use codex_surface_kit::Lab;

use crate::harness::*;

/// Runs the recipe, and gives the copy's folder.
fn bundle(vendor: &Path, app: &Path) -> PathBuf {
    let manual = include_str!("../../../docs/bundling.md").replace('\r', "");
    let mut scripts = manual.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let recipe = scripts.find(|script| script.contains("$VENDOR")).unwrap();
    let copied = Command::new("/bin/sh").args(["-ec", recipe]).env("VENDOR", vendor).env("APP", app).status();
    assert!(copied.unwrap().success());
    app.join("Contents/Resources/codex-cli")
}

fn run(lab: &Lab, copy: &Path, prompts: &[&str]) -> String {
    let mut env = lab.env();
    env.extend([("PATH", "/usr/bin:/bin"), ("SHELL", "/bin/false")].map(|(name, value)| (name.into(), value.into())));
    let options = json!({"cwd": lab.workspace(), "transport": {"command": copy.join("bin/codex"), "env": env}});
    let surface = Surface::new(serde_json::from_value::<SurfaceOptions>(options).unwrap()).unwrap();
    let last = |_, prompt: &&str| {
        let model = if prompt.contains("code-mode") { "scripted-code-mode" } else { "scripted" };
        surface.start_conversation(CreateOptions::new().model(model)).done().run(*prompt, None).done().text
    };
    let text = prompts.iter().fold(String::new(), last);
    surface.close().done();
    text
}

#[test]
fn a_copy_made_by_the_recipe_runs_code_mode_and_searches() {
    let lab = Lab::start();
    let vendor = lab.codex().canonicalize().unwrap().ancestors().nth(2).unwrap().to_owned();
    let copy = bundle(&vendor, &lab.workspace().with_file_name("My Café.app"));
    let written = lab.workspace().join("js.txt");

    let found = run(&lab, &copy, &["scenario:code-mode", "scenario:exec:command -v rg && rg --files sub"]);
    assert!(written.exists());
    assert!(found.contains(&format!("{}/codex-path/rg\nsub/inner.txt", copy.display())), "{found}");

    // The copy used its own helper, and not the original's.
    std::fs::remove_file(&written).unwrap();
    std::fs::remove_file(copy.join("bin/codex-code-mode-host")).unwrap();
    run(&lab, &copy, &["scenario:code-mode"]);
    assert!(!written.exists());
}
