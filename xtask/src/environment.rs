//! Keeps what `cargo run` sets for xtask itself from the programs that xtask starts.

use std::env;

use anyhow::{Context as _, Result};

/// # Safety
///
/// No other thread may be running.
pub unsafe fn undo_cargo_run() -> Result<()> {
    let program = env::current_exe()?;
    let debug = program.parent().context("xtask has no directory")?;
    for (name, value) in env::vars_os() {
        match name.to_str().unwrap_or_default() {
            // ring's build script watches these, so it would be rebuilt, and the core with it, each time a plain
            // `cargo` command had run in between.
            // SAFETY: the caller's promise.
            it if it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_") => unsafe { env::remove_var(name) },
            // JNA looks here before it looks in the jar, and would load the debug library.
            "LD_LIBRARY_PATH" | "DYLD_FALLBACK_LIBRARY_PATH" => {
                let rest = env::join_paths(env::split_paths(&value).filter(|dir| !dir.starts_with(debug)))?;
                // SAFETY: the caller's promise.
                unsafe { env::set_var(name, rest) };
            }
            _ => {}
        }
    }
    Ok(())
}
