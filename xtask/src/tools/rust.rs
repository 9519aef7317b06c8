//! A Rust toolchain that can compile for wasm32, macOS and Windows.

use std::env;
use std::path::Path;

use anyhow::Result;
use xshell::{Cmd, cmd};

use super::conda_env;
use crate::context::Context;

/// A standard library works only with its own compiler, and conda-forge has all three for this version.
const TOOLCHAIN: [&str; 4] = [
    "rust=1.96.0",
    "rust-std-wasm32-unknown-unknown",
    "rust-std-aarch64-apple-darwin",
    "rust-std-x86_64-pc-windows-msvc",
];

/// A `cargo` command, with no arguments yet, that has the standard library for `target`.
///
/// It is the usual cargo if that has the target installed, and a second toolchain if not. Either way it builds
/// into `cross` under the target directory, so that two compilers never share one.
pub fn cross_cargo<'a>(cx: &'a Context, target: &str) -> Result<Cmd<'a>> {
    let libraries = cmd!(cx.sh, "rustc --print target-libdir --target {target}").read()?;
    let cargo = if Path::new(&libraries).exists() {
        cx.sh.cmd("cargo")
    } else {
        let bin = conda_env(cx, "rust-1.96.0", &TOOLCHAIN)?.join("bin");
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?;
        // `cargo xtask` leaves the first toolchain's libraries on the search path.
        cx.sh.cmd(bin.join("cargo")).env("PATH", path).env("RUSTC", bin.join("rustc")).env_remove("LD_LIBRARY_PATH")
    };
    Ok(cargo.env("CARGO_TARGET_DIR", cx.target().join("cross")))
}
