//! Programs that the suites need, installed on first use into a cache outside the checkout.

mod codex;
mod local_model;
mod npm;
mod packages;
mod rust;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use crate::context::Context;

pub use codex::{codex, windows_codex};
pub use local_model::local_model;
pub use npm::npm_packages;
pub use packages::{conda_env, conda_program, debian_program, debian_tree, virtual_env, within_debian_tree};
pub use rust::{ZIG_VERSION, cross_cargo, linking_cargo, zig};

/// `$XDG_CACHE_HOME/codex-surface`, or `~/.cache/codex-surface`.
pub fn cache_dir() -> Result<PathBuf> {
    let xdg = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let base = xdg.or_else(|| Some(std::env::home_dir()?.join(".cache"))).context("set HOME or XDG_CACHE_HOME")?;
    Ok(base.join("codex-surface"))
}

/// The cache directory `name`, which `fill` creates the first time. Put the version in the name.
///
/// Conda prefixes and virtual environments cannot be moved, so `fill` works in place and a stamp written
/// afterwards marks the directory as whole. One without a stamp is removed and made again.
pub fn install(cx: &Context, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let dir = cache_dir()?.join(name);
    let stamp = dir.join(".installed");
    if !stamp.exists() {
        let _lock = lock(name)?;
        if !stamp.exists() {
            cx.step(&format!("install {name} into {}", dir.display()), || {
                cx.sh.remove_path(&dir)?;
                fill(&dir)?;
                Ok(cx.sh.write_file(&stamp, "")?)
            })?;
        }
    }
    Ok(dir)
}

/// Keeps other xtask processes from taking the lock `name` until the file is dropped.
pub fn lock(name: &str) -> Result<File> {
    let dir = cache_dir()?.join("locks");
    fs::create_dir_all(&dir).with_context(|| format!("could not create {}", dir.display()))?;
    let file = File::create(dir.join(name))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            eprintln!("waiting for another process to finish with {name}");
            file.lock()?;
        }
        other => other?,
    }
    Ok(file)
}

/// Runs an installer with its output on stderr, since `env` and `demo --json` need a clean stdout.
pub fn run_installer(command: xshell::Cmd<'_>) -> Result<()> {
    let shown = command.to_string();
    let status = std::process::Command::from(command).stdout(std::io::stderr()).status();
    anyhow::ensure!(status.with_context(|| format!("could not run `{shown}`"))?.success(), "`{shown}` failed");
    Ok(())
}
