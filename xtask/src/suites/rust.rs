//! The Rust suite: every crate of the workspace.

use anyhow::Result;
use xshell::cmd;

use super::Suite;
use crate::cargo::{self, Profile, WORKSPACE};
use crate::context::Context;
use crate::tools;

pub const SUITE: Suite = Suite { name: "rust", test: Some(test), lint: Some(lint), generate: None, package: None };

const OTHER_PLATFORMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

fn test(cx: &Context) -> Result<()> {
    cx.workspace_built.set(true);
    // After a failed build, the other suites go back to building only what they need.
    cargo::build(cx, &["the workspace"], Profile::Debug).inspect_err(|_| cx.workspace_built.set(false))?;
    let env = cx.test_env()?;
    cx.step("cargo test", || Ok(cmd!(cx.sh, "cargo test {WORKSPACE...} --no-fail-fast").envs(env).run()?))
}

fn lint(cx: &Context) -> Result<()> {
    let sh = &cx.sh;
    cx.step("rustfmt", || Ok(cmd!(sh, "cargo fmt --all --check").run()?))?;
    cx.step("clippy", || Ok(cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?))?;
    cx.step("rustdoc", || {
        Ok(cmd!(sh, "cargo doc --package codex-surface --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?)
    })?;
    cx.step("check the core without the client", || {
        Ok(cmd!(sh, "cargo clippy --package codex-surface --no-default-features -- -D warnings").run()?)
    })?;
    for target in OTHER_PLATFORMS {
        let cargo = tools::cross_cargo(cx, target)?.args(["check", "--package", "codex-surface", "--target", target]);
        cx.step(&format!("check {target}"), || Ok(cargo.run()?))?;
    }
    Ok(())
}
