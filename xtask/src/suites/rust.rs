//! The Rust suite: every crate of the workspace.

use anyhow::Result;
use xshell::cmd;

use super::Suite;
use crate::cargo::{self, Profile, WORKSPACE};
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::tools;

pub const SUITE: Suite =
    Suite { name: "rust", test: Some(test), lint: Some(lint), generate: Some(generate), package: None };

const OTHER_PLATFORMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

fn test(cx: &Context) -> Result<()> {
    cx.workspace_built.set(true);
    // After a failed build, the other suites go back to building only what they need.
    cargo::build(cx, &["the workspace"], Profile::Debug).inspect_err(|_| cx.workspace_built.set(false))?;
    let env = cx.test_env()?;
    cx.step("cargo test", || Ok(cmd!(cx.sh, "cargo test {WORKSPACE...} --no-fail-fast").envs(env).run()?))
}

/// Runs every check, so that one run shows all that is wrong.
fn lint(cx: &Context) -> Result<()> {
    let sh = &cx.sh;
    let checks = [
        ("rustfmt", cmd!(sh, "cargo fmt --all --check")),
        ("clippy", cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings")),
        ("rustdoc", cmd!(sh, "cargo doc --package codex-surface --no-deps").env("RUSTDOCFLAGS", "-D warnings")),
        ("the core alone", cmd!(sh, "cargo clippy --package codex-surface --no-default-features -- -D warnings")),
    ];
    let here = checks.map(|(name, check)| cx.step(name, || Ok(check.run()?)));
    let elsewhere = OTHER_PLATFORMS.map(|target| {
        cx.step(&format!("check for {target}"), || {
            Ok(tools::cross_cargo(cx, target)?
                .args(["check", "--package", "codex-surface", "--target", target])
                .run()?)
        })
    });
    here.into_iter().chain(elsewhere).collect()
}

/// The reference pages, which every language shares.
fn generate(cx: &Context, mode: Mode) -> Result<()> {
    generated::run_generator(cx, mode, "docs")
}
