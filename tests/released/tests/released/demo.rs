//! The released example, on the real codex.

use std::process::Command;

use codex_surface_kit::Lab;

fn play(lab: &Lab, prompt: &str) -> String {
    let mut demo = Command::new(env!("CARGO_BIN_EXE_released-demo"));
    demo.arg(prompt).envs(lab.env()).env("CODEX_BIN", lab.codex()).current_dir(lab.workspace());
    let output = demo.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    printed
}

#[test]
fn the_demo_streams_a_turn_and_answers_an_approval() {
    let lab = Lab::start();
    let printed = play(&lab, "scenario:text");
    assert!(printed.contains("Hello, wörld 🌍"), "{printed}");

    let printed = play(&lab, "scenario:approval");
    assert!(printed.contains("touch approved.txt") && printed.contains("Done."), "{printed}");
    assert!(!lab.workspace().join("approved.txt").exists(), "with no terminal it denies");
}
