//! A second Rust toolchain, and a linker, for other targets than this machine's.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, cmd};

use super::{conda_env, install, virtual_env};
use crate::context::Context;

/// A standard library works only with its own compiler, and conda-forge has all three for this version.
const TOOLCHAIN: [&str; 5] = [
    "rust=1.96.0",
    "rust-src=1.96.0",
    "rust-std-wasm32-unknown-unknown",
    "rust-std-aarch64-apple-darwin",
    "rust-std-x86_64-pc-windows-msvc",
];

pub const ZIG_VERSION: &str = "0.15.2";

/// A `cargo` command, with no arguments yet, that has the standard library for `target`.
///
/// It is the usual cargo if that has the target installed, and a second toolchain if not. Either way it builds
/// into `cross` under the target directory, so that two compilers never share one.
pub fn cross_cargo<'a>(cx: &'a Context, target: &str) -> Result<Cmd<'a>> {
    let cargo = if has_library(cx, "rustc".as_ref(), target)? { cx.sh.cmd("cargo") } else { second_cargo(cx)?.0 };
    Ok(cargo.env("CARGO_TARGET_DIR", cx.target().join("cross")))
}

/// As [`cross_cargo`], for any target that has packages. It builds into `platforms` under the target directory.
pub fn linking_cargo<'a>(cx: &'a Context, target: &str) -> Result<Cmd<'a>> {
    let cargo = if has_library(cx, "rustc".as_ref(), target)? {
        cx.sh.cmd("cargo")
    } else if cfg!(target_os = "linux") {
        let (cargo, rustc) = second_cargo(cx)?;
        let from_source =
            (!has_library(cx, &rustc, target)?).then_some(("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind"));
        // Building the standard library is unstable. Build scripts watch this variable, so it is set for every target.
        cargo.env("RUSTC_BOOTSTRAP", "1").envs(from_source)
    } else {
        cmd!(cx.sh, "rustup target add {target}").run()?;
        cx.sh.cmd("cargo")
    };
    Ok(cargo.env("CARGO_TARGET_DIR", cx.target().join("platforms")))
}

/// The directory of `cargo-zigbuild`, `python-zig`, and the `python` that has zig.
pub fn zig(cx: &Context) -> Result<PathBuf> {
    let packages = [&format!("ziglang=={ZIG_VERSION}"), "cargo-zigbuild==0.24.1"];
    Ok(install(cx, &format!("zig-{ZIG_VERSION}"), |dir| virtual_env(cx, dir, &packages))?.join("bin"))
}

fn has_library(cx: &Context, rustc: &Path, target: &str) -> Result<bool> {
    Ok(Path::new(&cmd!(cx.sh, "{rustc} --print target-libdir --target {target}").read()?).exists())
}

/// The second toolchain's cargo, and the path of its compiler.
fn second_cargo(cx: &Context) -> Result<(Cmd<'_>, PathBuf)> {
    let bin = conda_env(cx, "rust-1.96.0-src", &TOOLCHAIN)?.join("bin");
    let (rustc, inherited) = (bin.join("rustc"), cx.sh.var_os("PATH").unwrap_or_default());
    let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?;
    // `cargo xtask` leaves the first toolchain's libraries on the search path.
    Ok((cx.sh.cmd(bin.join("cargo")).env("PATH", path).env("RUSTC", &rustc).env_remove("LD_LIBRARY_PATH"), rustc))
}
