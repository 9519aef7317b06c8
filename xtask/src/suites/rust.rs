//! The Rust suite: every crate of the workspace.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use xshell::cmd;

use super::{Suite, rust_api};
use crate::cargo::{self, Profile, WORKSPACE};
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::{demo, tools};

pub const SUITE: Suite =
    Suite { name: "rust", test: Some(test), lint: Some(lint), generate: Some(generate), package: None };

const OTHER_PLATFORMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

fn test(cx: &Context) -> Result<()> {
    let everything = [&WORKSPACE[..], &["--lib", "--bins", "--tests", "--examples"]].concat();
    cx.step("build the workspace", || cargo::build_with(cx, &everything))?;
    let env = cx.test_env()?;
    cx.step("cargo test", || Ok(cmd!(cx.sh, "cargo test {WORKSPACE...} --no-fail-fast").envs(env).run()?))
}

/// Packages the crate, then builds the demo outside the checkout against the last commit's git URL, and runs it.
pub fn test_git_install(cx: &Context) -> Result<()> {
    cx.step("cargo package", || Ok(cmd!(cx.sh, "cargo package --package codex-surface --allow-dirty").run()?))?;
    let (kit, project) = (cx.kit(Profile::Debug)?, cx.sh.create_temp_dir()?);
    let url = format!("file://{}", cx.root.display());
    let _inside = cx.sh.push_dir(project.path());
    cmd!(cx.sh, "cargo init --name app --vcs none").run()?;
    cmd!(cx.sh, "cargo add codex-surface --git {url}").run()?;
    cmd!(cx.sh, "cargo add serde_json tokio --features tokio/macros,tokio/rt-multi-thread").run()?;
    cx.sh.copy_file(cx.root.join("core/examples/demo.rs"), "src/main.rs")?;
    let mut app = Command::new(cargo::build_with(cx, &[])?.executable("app")?);
    app.arg("scenario:text");
    demo::play_in_lab(cx, &kit, app)
}

/// Cargo locks a target directory while it works, so checks have their own, and can run beside the tests.
fn checks_dir(cx: &Context) -> PathBuf {
    cx.target().join("checks")
}

/// Runs every check, so that one run shows all that is wrong.
fn lint(cx: &Context) -> Result<()> {
    let sh = &cx.sh;
    let checks = [
        ("rustfmt", cmd!(sh, "cargo fmt --all --check")),
        ("clippy", cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings")),
        ("the core alone", cmd!(sh, "cargo clippy --package codex-surface --no-default-features -- -D warnings")),
    ];
    let here = checks.map(|(name, check)| cx.step(name, || Ok(check.env("CARGO_TARGET_DIR", checks_dir(cx)).run()?)));
    let elsewhere = OTHER_PLATFORMS.map(|target| {
        cx.step(&format!("check for {target}"), || {
            Ok(tools::cross_cargo(cx, target)?
                .args(["check", "--package", "codex-surface", "--target", target])
                .env("RUSTFLAGS", "-D warnings")
                .run()?)
        })
    });
    here.into_iter().chain(elsewhere).collect()
}

/// The reference pages, which every language shares, and the listing of the API. Rustdoc must have no warning.
fn generate(cx: &Context, mode: Mode) -> Result<()> {
    generated::run_generator(cx, mode, "docs")?;
    let rustdoc = cmd!(cx.sh, "cargo doc --package codex-surface --no-deps").env("RUSTDOCFLAGS", "-D warnings");
    cx.step("rustdoc", || Ok(rustdoc.env("CARGO_TARGET_DIR", checks_dir(cx)).run()?))?;
    let listing = rust_api::listing(cx, &checks_dir(cx).join("doc/codex_surface"))?;
    generated::write_or_check(cx, mode, "core/api.txt", &listing)
}
