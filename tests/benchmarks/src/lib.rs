//! Readings of this process. Those from /proc need Linux.

use anyhow::{Context, Result};

/// The CPU used so far by all threads, and by no child.
#[cfg(unix)]
pub fn cpu_micros() -> Result<i64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_SELF)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds())
}

/// The tests build the whole workspace, so it has to compile on Windows too.
#[cfg(not(unix))]
pub fn cpu_micros() -> Result<i64> {
    anyhow::bail!("the benchmarks need Linux")
}

/// A number from /proc/self/status, such as `VmRSS` (in KiB) or `Threads`.
pub fn status(name: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().nth(1));
    Ok(value.with_context(|| format!("the process status has no {name}"))?.parse()?)
}

pub fn open_files() -> Result<usize> {
    Ok(std::fs::read_dir("/proc/self/fd")?.count())
}

pub fn fake_server() -> Result<String> {
    std::env::var("CODEX_SURFACE_KIT").context("CODEX_SURFACE_KIT must name the fake server")
}
