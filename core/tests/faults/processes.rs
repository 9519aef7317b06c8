//! However a surface ends, the real codex and its commands end too.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use codex_surface::*;
use codex_surface_kit::{launcher, wait_for_exit};

use crate::support::*;
use crate::watch::*;

/// Holds the options of a surface when this test binary runs again as its host.
const HOST: &str = "FAULTS_TEST_HOST";

/// Starts a turn whose command, and a child of it in the background, would run for an hour outside any sandbox.
fn start_command(options: SurfaceOptions) -> (Surface, Conversation) {
    let surface = Surface::new(options.approval_preset(ApprovalPreset::FullAccess)).unwrap();
    let chat = wait(surface.start_conversation(None)).unwrap();
    let mut watch = Watch::chat(&chat);
    let call = json!({"cmd": "sleep 3600 & while :; do echo tick; sleep 1; done", "yield_time_ms": 30_000});
    wait(chat.send_message(format!("scenario:tool:exec_command:{call}"), None)).unwrap();
    watch.until(|event| json!(event)["payload"].to_string().contains(r"tick\n").then_some(()));
    (surface, chat)
}

/// Runs `end` on codex itself and on npm's launcher, which is reached through a path with a space in it.
fn for_each_command(end: impl Fn(&Lab, SurfaceOptions) -> Vec<u32>) {
    for is_launcher in [false, true] {
        let lab = Lab::start();
        let mut launch = lab.launch();
        if is_launcher {
            launch.command = lab.workspace().join("my codex");
            std::os::unix::fs::symlink(launcher(), &launch.command).unwrap();
        }
        let pids = end(&lab, patient(options(launch)).cwd(lab.workspace()).reconnect(false));
        assert!(pids.len() >= 3 + usize::from(is_launcher), "{pids:?}");
        wait_for_exit(&pids);
        assert_eq!(lab.pids(), [0; 0]);
    }
}

#[test]
fn closing() {
    for_each_command(|lab, options| {
        let ((surface, _chat), pids) = (start_command(options), lab.pids());
        wait(surface.close()).unwrap();
        pids
    });
}

#[test]
fn dropping() {
    for_each_command(|lab, options| {
        let _handles = start_command(options);
        lab.pids()
    });
}

#[test]
fn killing_the_host() {
    if let Ok(options) = std::env::var(HOST) {
        let _handles = start_command(serde_json::from_str(&options).unwrap());
        println!("\nrunning");
        return drop(std::io::stdin().lines().next());
    }
    for_each_command(|lab, options| {
        let mut host = Command::new(std::env::current_exe().unwrap());
        host.args(["--exact", "processes::killing_the_host", "--nocapture"]).env(HOST, json!(options).to_string());
        let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(host.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "running"));
        let pids = lab.pids();
        host.kill().unwrap();
        host.wait().unwrap();
        pids
    });
}
