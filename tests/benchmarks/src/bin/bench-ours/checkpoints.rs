//! What a checkpoint after the first adds to the start of a turn, beside `git status` on the same changes.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use codex_surface::*;
use codex_surface_benchmarks::fake_server;
use serde_json::json;

const FILES_IN_A_DIRECTORY: usize = 20;
const CHANGED: usize = 5;
const ROUNDS: usize = 15;

pub async fn measure(files: usize) -> Result<Json> {
    let (home, work) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let path = |file: usize| work.path().join(format!("src/module-{}/file-{file}.txt", file / FILES_IN_A_DIRECTORY));
    for file in 0..files {
        fs::create_dir_all(path(file).parent().context("a file has a directory")?)?;
        fs::write(path(file), format!("This is a line of file {file}.\n").repeat(40))?;
    }
    fs::create_dir(work.path().join("build"))?;
    fs::write(work.path().join("build/output"), "ignored")?;
    fs::write(work.path().join(".gitignore"), "build/\n")?;
    // Git reads a file again for as long as the file is as new as the index, which would slow it unfairly.
    std::thread::sleep(Duration::from_millis(1100));
    for arguments in ["init", "add .", "-c user.name=a -c user.email=a@example.com -c gc.auto=0 commit -m files"] {
        git(work.path(), arguments)?;
    }

    let transport = StdioTransport::new().command(fake_server()?).codex_home(home.path());
    let surface = Surface::new(SurfaceOptions::new().transport(transport).cwd(work.path()).checkpoints(true))?;
    let chat = surface.start_conversation(None).await?;
    chat.run("hi", None).await?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        for file in (0..CHANGED).map(|place| place * files / CHANGED) {
            fs::write(path(file), format!("Round {round} changed file {file}.\n"))?;
        }
        let start = Instant::now();
        let status = git(work.path(), "status --porcelain")?;
        theirs.push(start.elapsed().as_micros());
        ensure!(status.lines().count() == CHANGED, "git saw other changes");

        // The call returns once the checkpoint is taken and the fake server has taken the turn.
        let (mut events, start) = (chat.events(), Instant::now());
        chat.send_message("hi", None).await?;
        ours.push(start.elapsed().as_micros());
        let turn = loop {
            let event = events.next().await.context("the turn did not end")?;
            if let Payload::TurnCompleted(_) = event.payload {
                break event.turn_id.clone().context("the event names no turn")?;
            }
        };
        ensure!(chat.read_turn_diff(turn).await?.paths.is_empty(), "the checkpoint missed the changes before it");
    }
    surface.close().await?;
    Ok(json!({ "checkpointUs": median(ours), "statusUs": median(theirs) }))
}

fn git(directory: &Path, arguments: &str) -> Result<String> {
    let mut git = Command::new("git");
    git.envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")]).args(arguments.split(' '));
    // A hook that runs the benchmarks has these, and they would lead to its repository.
    let output = git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(directory).output()?;
    ensure!(output.status.success(), "git {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn median(mut values: Vec<u128>) -> u128 {
    values.sort_unstable();
    values[values.len() / 2]
}
