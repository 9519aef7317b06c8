//! `cargo xtask demo`: one turn, streamed by the core's demo example.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;

use crate::context::Context;
use crate::{cargo, tools};

const LIVE_PROMPT: &str = "Say in two sentences what is in this directory.";
const SCRIPTED_PROMPT: &str = "Add a summary of my notes. (scenario:demo)";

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

/// Runs a program whose environment and directory are those of a fresh lab.
pub fn play_in_lab(cx: &Context, kit: &Path, mut example: Command) -> Result<()> {
    let codex = tools::codex(cx)?.native;
    eprintln!("==> start the real codex with a scripted model (--live uses your own Codex)");
    let mut lab = Command::new(kit);
    // Out of reach of Ctrl-C, the lab lives to see its stdin close, and cleans up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut lab, 0);
    let mut lab = lab
        .args(["lab", "--default-scenario", "offline"])
        .env("CODEX_BIN", &codex)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut line = String::new();
    BufReader::new(lab.stdout.take().context("the lab has no stdout")?).read_line(&mut line)?;
    let info: Value = serde_json::from_str(&line).context("the lab did not start")?;
    for (name, value) in info["env"].as_object().context("the lab gave no environment")? {
        example.env(name, value.as_str().unwrap_or_default());
    }
    example.env("CODEX_BIN", codex).current_dir(info["workspace"].as_str().context("the lab gave no workspace")?);
    let played = play(example);
    // Waiting closes the lab's stdin, which tells it to clean up.
    lab.wait()?;
    played
}

fn play(mut example: Command) -> Result<()> {
    let status = example.status().context("could not start the demo")?;
    ensure!(status.success(), "the demo ended with {status}");
    Ok(())
}
