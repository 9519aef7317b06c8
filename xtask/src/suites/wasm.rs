//! The wasm suite: the npm package's reducer for browsers, and the web example, in headless Chromium.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{Suite, node};
use crate::cargo::Profile;
use crate::context::Context;
use crate::tools;

pub const SUITE: Suite = Suite { name: "wasm", test: Some(test), lint: Some(lint), generate: None, package: None };

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the reducer's WebAssembly module, and gives its path.
fn build(cx: &Context, profile: Profile) -> Result<PathBuf> {
    let (profile, folder) = if profile == Profile::Release { ("wasm", "wasm") } else { ("dev", "debug") };
    let cargo = tools::cross_cargo(cx, TARGET)?;
    let build = cargo.args(["rustc", "--package", "codex-surface-wasm", "--target", TARGET, "--profile", profile]);
    // With its function names, a debug build is over the 8 MiB that Chromium compiles on a page's main thread.
    cx.step("build codex-surface-wasm", || Ok(build.args(["--", "-Cstrip=symbols"]).run()?))?;
    Ok(cx.target().join("cross").join(TARGET).join(folder).join("codex_surface_wasm.wasm"))
}

/// Builds the whole npm package, with the reducer for browsers.
pub fn build_package(cx: &Context, profile: Profile) -> Result<()> {
    node::build(cx, profile)?;
    embed(cx, profile)
}

/// Builds all of the npm package but its native module.
pub fn embed(cx: &Context, profile: Profile) -> Result<()> {
    let module = build(cx, profile)?;
    node::install_tools(cx)?;
    Ok(cmd!(cx.sh, "node bindings/node/scripts/build.js --types-only --wasm {module}").run()?)
}

fn test(cx: &Context) -> Result<()> {
    let chromium = match cx.sh.var_os("CHROMIUM_BIN") {
        Some(path) => path.into(),
        None => tools::debian_program(cx, "chromium", &["chromium"])?,
    };
    build_package(cx, Profile::Debug)?;
    let env = cx.test_env()?;
    let mut files = cx.sh.read_dir("bindings/node/test/browser")?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    let run = cmd!(cx.sh, "node --test --test-concurrency=2 --test-timeout=600000 --test-reporter=spec {files...}");
    cx.step("node --test", || Ok(run.envs(env).env("CHROMIUM_BIN", chromium).quiet().run()?))
}

/// Checks the example's types. Clippy and Biome reach this suite's files from the Rust and Node suites.
fn lint(cx: &Context) -> Result<()> {
    node::compile(cx)?;
    Ok(cmd!(cx.sh, "node node_modules/typescript/bin/tsc --project bindings/node/examples/web").run()?)
}
