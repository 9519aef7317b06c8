//! `cargo xtask demo`: one turn, streamed by the core's demo example, or the web example.

use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::lab::Lab;
use crate::suites::node;
use crate::tools;

const LIVE_PROMPT: &str = "Say in two sentences what is in this directory.";
const SCRIPTED_PROMPT: &str = "Add a summary of my notes. (scenario:demo)";
const WEB_HINT: &str = "Prompts to try: scenario:demo, scenario:approval, scenario:question, scenario:sleep";

/// Runs the example. Progress goes to stderr, so stdout holds only what the example prints.
pub fn run(cx: &Context, prompt: &str, live: bool, json: bool) -> Result<()> {
    // One selection of packages, so that the kit and the example share their compiled dependencies.
    let mut targets = vec!["--package", "codex-surface", "--example", "demo"];
    if !live {
        targets.extend(["--package", "codex-surface-kit", "--bin", "codex-surface-kit"]);
    }
    let built = cx.step("build the demo", || cargo::build_with(cx, &targets))?;
    let mut example = Command::new(built.executable("demo")?);
    example.args(json.then_some("--json"));
    let default_prompt = if live { LIVE_PROMPT } else { SCRIPTED_PROMPT };
    example.arg(if prompt.trim().is_empty() { default_prompt } else { prompt });
    if live {
        return play(example);
    }
    play_in_lab(cx, &built.executable("codex-surface-kit")?, example)
}

/// Runs the web example's host until Ctrl-C. It prints the address to open.
pub fn serve_web(cx: &Context, live: bool) -> Result<()> {
    node::build(cx, Profile::Debug)?;
    let mut host = Command::new("node");
    host.arg(cx.root.join("bindings/node/examples/web/host.js"));
    if live {
        return play(host);
    }
    let kit = cx.kit(Profile::Debug)?;
    eprintln!("{WEB_HINT}");
    play_in_lab(cx, &kit, host)
}

/// Runs a program whose environment and directory are those of a fresh lab.
pub fn play_in_lab(cx: &Context, kit: &Path, mut example: Command) -> Result<()> {
    let codex = tools::codex(cx)?.native;
    eprintln!("==> start the real codex with a scripted model (--live uses your own Codex)");
    let lab = Lab::start(kit, &codex, &["--default-scenario", "offline"])?;
    lab.enter(&mut example)?;
    play(example)
}

fn play(mut example: Command) -> Result<()> {
    let status = example.status().context("could not start the demo")?;
    ensure!(status.success(), "the demo ended with {status}");
    Ok(())
}
