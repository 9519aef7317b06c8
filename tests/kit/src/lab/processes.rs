//! Finding and ending the processes of one lab.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind};

fn read(which: ProcessesToUpdate<'_>) -> System {
    let fields = ProcessRefreshKind::nothing().without_tasks();
    let mut system = System::new().expect("read the process table");
    system.refresh_processes_specifics(
        which,
        true,
        fields.with_cmd(UpdateKind::Always).with_environ(UpdateKind::Always),
    );
    system
}

fn running(process: &Process) -> bool {
    !matches!(process.status(), ProcessStatus::Zombie | ProcessStatus::Dead)
}

/// The app-servers that use `home`, their descendants, and commands that outlived them, oldest pid first.
///
/// A host that merely has the lab's environment is not among them.
pub fn find(home: &Path) -> Vec<u32> {
    let mut marker = OsString::from("CODEX_HOME=");
    marker.push(home);
    let system = read(ProcessesToUpdate::All);
    let processes = || system.processes().values().filter(|process| running(process));
    let is_server = |process: &Process| process.cmd().iter().any(|arg| arg == "app-server");
    let is_command = |process: &Process| {
        process.environ().iter().any(|entry| entry.as_encoded_bytes().starts_with(b"CODEX_THREAD_ID="))
    };
    let mut found: BTreeSet<Pid> = processes()
        .filter(|process| process.environ().contains(&marker) && (is_server(process) || is_command(process)))
        .map(Process::pid)
        .collect();
    while let Some(child) = processes()
        .find(|process| !found.contains(&process.pid()) && process.parent().is_some_and(|pid| found.contains(&pid)))
    {
        found.insert(child.pid());
    }
    found.into_iter().map(Pid::as_u32).collect()
}

fn read_pids(pids: &[u32]) -> System {
    read(ProcessesToUpdate::Some(&pids.iter().copied().map(Pid::from_u32).collect::<Vec<_>>()))
}

/// Stops `pids`, and waits for their threads, one of which may be starting a process.
fn stop(pids: &[u32]) {
    let mut system = read_pids(pids);
    let is_signalled = |process: &&Process| process.kill_with(Signal::Stop) == Some(true);
    let stopping: Vec<Pid> = system.processes().values().filter(is_signalled).map(Process::pid).collect();
    let fields = ProcessRefreshKind::nothing().with_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&stopping), true, fields);
    let threads = system.processes().values().filter_map(Process::tasks).flatten();
    let waited: Vec<u32> = stopping.iter().chain(threads).map(|pid| pid.as_u32()).collect();
    // A parent in `vfork` cannot stop before its child goes on, and has neither status.
    let is_active = |process: &Process| matches!(process.status(), ProcessStatus::Run | ProcessStatus::Sleep);
    crate::poll_until(&format!("processes {pids:?} to stop"), || {
        !read_pids(&waited).processes().values().any(is_active)
    });
}

/// Stops what [`find`] gives until it gives no more. The newest come first, since the system lets the stopped children
/// of a dead parent go on.
fn stop_all(home: &Path) -> Vec<u32> {
    let mut pids = Vec::new();
    loop {
        let new: Vec<u32> = find(home).into_iter().filter(|pid| !pids.contains(pid)).collect();
        if new.is_empty() {
            pids.reverse();
            return pids;
        }
        stop(&new);
        pids.extend(new);
    }
}

/// Sends SIGKILL to what [`find`] gives, and returns that once it is gone.
///
/// All are stopped first, so none starts a process unseen or sees another end. To look again after the kill would also
/// end a server that a host has started anew. Windows cannot stop a process, so there the server only goes first.
pub fn kill(home: &Path) -> Vec<u32> {
    let pids = if cfg!(unix) { stop_all(home) } else { find(home) };
    let system = read_pids(&pids);
    for process in pids.iter().filter_map(|pid| system.process(Pid::from_u32(*pid))) {
        process.kill();
    }
    wait_for_exit(&pids);
    pids
}

/// Blocks until none of `pids` is running. A zombie counts as gone.
#[track_caller]
pub fn wait_for_exit(pids: &[u32]) {
    crate::poll_until(&format!("processes {pids:?} to exit"), || !read_pids(pids).processes().values().any(running));
}
