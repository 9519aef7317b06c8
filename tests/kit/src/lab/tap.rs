//! A stand-in for `codex` that runs the real one and records the lines that pass through it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::{Frame, Side};

/// The file to append to. Setting it makes the binary a tap.
pub const LOG: &str = "CODEX_SURFACE_KIT_TAP";
/// The real codex.
pub const CODEX: &str = "CODEX_SURFACE_KIT_TAP_CODEX";

/// Runs codex with this process's arguments and gives its exit code, or `None` if this process is not a tap.
pub fn run() -> Option<io::Result<i32>> {
    let (log, codex) = (env::var_os(LOG)?, env::var_os(CODEX)?);
    Some(proxy(Path::new(&log), Command::new(codex).args(env::args_os().skip(1))))
}

fn proxy(log: &Path, codex: &mut Command) -> io::Result<i32> {
    let log = File::options().create(true).append(true).open(log)?;
    let mut child = codex.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let client_log = log.try_clone()?;
    thread::spawn(move || copy(io::stdin(), stdin, client_log, b">"));
    // An error here means that the client has gone, and codex ends when its stdin closes.
    let _ = copy(stdout, io::stdout(), log, b"<");
    Ok(child.wait()?.code().unwrap_or(1))
}

/// Logs each line before passing it on, so that the log has a request before its response.
fn copy(from: impl Read, mut to: impl Write, mut log: File, mark: &[u8]) -> io::Result<()> {
    for line in BufReader::new(from).split(b'\n') {
        let entry = [mark, &line?, b"\n"].concat();
        log.write_all(&entry)?;
        to.write_all(&entry[mark.len()..])?;
    }
    Ok(())
}

pub fn read(log: &Path) -> Vec<Frame> {
    let log = fs::read(log).expect("nothing was recorded: start codex with the command from `Lab::tap`");
    // A last line with no end is still being written.
    let entries = log.split_inclusive(|byte| *byte == b'\n').filter_map(|line| line.strip_suffix(b"\n")?.split_first());
    entries.map(|(mark, line)| Frame::parse(if *mark == b'>' { Side::Client } else { Side::Server }, line)).collect()
}
