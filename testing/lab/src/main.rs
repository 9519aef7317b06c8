//! The lab as a program, which the Node, Python, Swift and Kotlin packages start and talk to in lines of JSON.
//! docs/bindings.md has the messages.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use codex_surface_lab::{Lab, LabOptions, ModelRequest, Step};
use serde::Deserialize;
use serde_json::{Value, json};

/// Once its host has died, a codex has a second to end, and writes to its home as it does.
const LAST_WRITES: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct Start {
    #[serde(default)]
    model: Value,
    record: Option<PathBuf>,
    recording: Option<PathBuf>,
}

/// The calls of the host's function that wait for their step.
#[derive(Default)]
struct Questions {
    last: AtomicU64,
    open: Mutex<HashMap<u64, mpsc::Sender<Value>>>,
}

impl Questions {
    fn ask(&self, request: &ModelRequest) -> Result<Step, String> {
        let (id, (sender, answer)) = (self.last.fetch_add(1, Ordering::Relaxed), mpsc::channel());
        self.open.lock().unwrap_or_else(PoisonError::into_inner).insert(id, sender);
        let ModelRequest { prompt, tool_results, body, .. } = request;
        send(&json!({"id": id, "request": {"prompt": prompt, "toolResults": tool_results, "body": body}}));
        let answer = answer.recv().map_err(|error| error.to_string())?;
        match answer["error"].as_str() {
            Some(error) => Err(error.to_owned()),
            None => Ok(Step::from_json(&answer["step"])),
        }
    }

    fn settle(&self, answer: Value) {
        let id = answer["id"].as_u64().unwrap_or(u64::MAX);
        if let Some(sender) = self.open.lock().unwrap_or_else(PoisonError::into_inner).remove(&id) {
            let _ = sender.send(answer);
        }
    }
}

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(straggler) = successor::assigned() {
        straggler.clean_up();
        return ExitCode::SUCCESS;
    }
    if std::env::args_os().len() > 1 {
        eprintln!("codex-surface-lab takes no arguments. The test kit of a codex-surface package starts it.");
        return ExitCode::from(2);
    }
    // Out of reach of Ctrl-C, the lab lives to see its stdin close, and cleans up.
    #[cfg(unix)]
    // SAFETY: The call takes no pointer, and changes only this process's group.
    unsafe {
        libc::setpgid(0, 0)
    };
    let outcome = run();
    send(&json!({"ended": true, "error": outcome.as_ref().err()}));
    ExitCode::from(u8::from(outcome.is_err()))
}

fn run() -> Result<(), String> {
    let mut lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let questions = Arc::new(Questions::default());
    let lab = Lab::start(options(&lines.next().unwrap_or_default(), &questions)?).map_err(|error| error.to_string())?;
    let (workspace, log) = (lab.workspace().to_string_lossy(), lab.log().to_string_lossy());
    send(&json!({"options": lab.options(), "workspace": workspace, "log": log}));
    for line in lines {
        let message: Value =
            serde_json::from_slice(&line).map_err(|error| format!("a step of the script is not JSON: {error}"))?;
        if message["close"] == true {
            #[cfg(unix)]
            lab.stragglers().into_iter().for_each(successor::start);
            // A test that has already failed must not replace a good recording, nor have its own error hidden.
            return if message["abandon"] == true { Ok(()) } else { lab.close().map_err(|error| error.to_string()) };
        }
        questions.settle(message);
    }
    std::thread::sleep(LAST_WRITES);
    Ok(())
}

fn options(line: &[u8], questions: &Arc<Questions>) -> Result<LabOptions, String> {
    let start: Start = serde_json::from_slice(line).map_err(|error| format!("the lab's options are wrong: {error}"))?;
    let (mut options, questions) = (LabOptions::new(), questions.clone());
    options = match &start.model {
        Value::Null => options,
        Value::Bool(true) => options.fallible_model_fn(move |request| questions.ask(request)),
        Value::Array(steps) => options.model(steps.iter().map(Step::from_json)),
        _ => return Err("`model` must be a list of steps or a function".into()),
    };
    options = start.record.into_iter().fold(options, LabOptions::record);
    Ok(start.recording.into_iter().fold(options, LabOptions::recording))
}

/// A copy of this program that outlives it, to clean up after a codex whose surface is closed later than its lab.
#[cfg(unix)]
mod successor {
    use std::os::fd::AsFd;
    use std::process::{Command, Stdio};
    use std::{env, io};

    use codex_surface_lab::scratch::Straggler;

    const FLAG: &str = "--clean-up";

    pub fn start(Straggler { lock, lab }: Straggler) {
        let start = |program| Command::new(program).arg(FLAG).arg(lab).stdin(lock).stdout(Stdio::null()).spawn();
        // If it cannot start, a later lab removes what is left.
        let _ = env::current_exe().and_then(start);
    }

    /// The codex to wait for, if this process is such a copy.
    pub fn assigned() -> Option<Straggler> {
        let lab = env::args_os().skip_while(|argument| argument != FLAG).nth(1)?;
        Some(Straggler { lock: io::stdin().as_fd().try_clone_to_owned().ok()?.into(), lab })
    }
}

/// An error means that the host is gone, which the end of stdin says too.
fn send(message: &Value) {
    let _ = io::stdout().lock().write_all(format!("{message}\n").as_bytes());
}
