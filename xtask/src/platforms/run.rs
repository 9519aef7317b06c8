//! `cargo xtask test-platforms`: the main scenarios, and the installed packages, in each emulator.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use xshell::cmd;

use super::build::build;
use super::emulator::{Emulator, Interpreters, TARGETS};
use super::packages::Libraries;
use super::target::{Cpu, System, Target};
use crate::cargo::Profile;
use crate::context::Context;
use crate::suites::node;
use crate::suites::python::{self, Python};

/// The package in tests/platforms, and its program.
const SCENARIOS: &str = "codex-surface-platforms";

/// Tests the targets with these triples, or all that can be run.
pub fn test(cx: &Context, triples: &[String]) -> Result<()> {
    ensure!(Target::host()? == Target { system: System::Glibc, cpu: Cpu::X64 }, "this command needs Linux on x86-64");
    let asked = triples.iter().map(|triple| Target::parse(triple)).collect::<Result<Vec<_>>>()?;
    if let Some(other) = asked.iter().find(|target| !TARGETS.contains(target)) {
        bail!("there is no emulator for {other}; choose from: {}", TARGETS.map(|target| target.to_string()).join(" "));
    }
    let kit = cx.kit(Profile::Debug)?;
    super::for_each(cx, if asked.is_empty() { &TARGETS } else { &asked }, |target| test_target(cx, target, &kit))
}

fn test_target(cx: &Context, target: Target, kit: &Path) -> Result<()> {
    let emulator = Emulator::start(cx, target, kit)?;
    let built = build(cx, target, Profile::Debug, &[SCENARIOS])?;
    let (libraries, scenarios) = (Libraries::checked(cx, target, &built)?, built.executable(SCENARIOS)?);
    let play = |args: &[&str]| emulator.run(cx, &scenarios, args);
    let mut outcomes = Vec::new();
    let mut case = |name: &str, work: &dyn Fn() -> Result<String>| {
        let outcome = cx.step(name, || work().and_then(|_| play(&["no-survivor"])));
        outcomes.push(outcome.inspect_err(|error| eprintln!("{error:#}")).is_ok());
    };

    case("load the libraries", &|| play(&["load", &emulator.path(&libraries.uniffi), &emulator.path(&libraries.node)]));
    case("a turn through the UniFFI library", &|| play(&["library", &emulator.path(&libraries.uniffi)]));
    if let Some(Interpreters { node, python, python_version }) = emulator.interpreters(cx)? {
        let project = cx.sh.create_temp_dir()?;
        let project = cx.sh.create_dir(project.path().join("my projèct"))?;
        install_npm_packages(cx, target, &libraries.node, &project)?;
        install_wheel(cx, target, python_version, &libraries.uniffi, &project)?;
        case("the npm package", &|| emulator.run(cx, &node, &[&emulator.path(project.join("platform-turns.js"))]));
        case("the wheel", &|| emulator.run(cx, &python, &[&emulator.path(project.join("platform_turns.py"))]));
    }
    for name in play(&["list"])?.lines().filter_map(|line| line.strip_prefix("scenario ")) {
        case(name, &|| play(&[name]));
    }
    let failed = outcomes.iter().filter(|passed| !**passed).count();
    println!("{target}: {} passed, {failed} failed", outcomes.len() - failed);
    ensure!(failed == 0, "{failed} of its tests failed");
    Ok(())
}

fn install_npm_packages(cx: &Context, target: Target, addon: &Path, project: &Path) -> Result<()> {
    node::compile(cx)?;
    let platform = target.node_platform();
    let tarballs = [node::pack_platform(cx, &platform, addon, project)?, node::pack_main(cx, &[platform], project)?];
    cx.sh.copy_file("bindings/node/test/platform-turns.js", project)?;
    cx.sh.write_file(project.join("package.json"), r#"{"type": "module"}"#)?;
    // npm refuses another platform's package unless it is forced.
    let install = cmd!(cx.sh, "npm install --prefix {project} --force --offline --no-audit --no-fund --loglevel=error");
    Ok(install.args(tarballs).quiet().run()?)
}

/// Installs beside the program, where Python looks first. uv refuses a wheel whose tag does not fit the platform.
fn install_wheel(cx: &Context, target: Target, version: &str, library: &Path, project: &Path) -> Result<()> {
    let wheel = python::wheel(cx, library, Some(&target.wheel_platform()), project)?;
    cx.sh.copy_file("bindings/python/tests/platform_turns.py", project)?;
    let install = Python::install(cx)?.run(cx, "uv").args(["pip", "install", "--quiet", "--only-binary=:all:"]);
    let install = install.args(["--python-platform", &target.to_string(), "--python-version", version]);
    Ok(install.arg("--target").args([project, &wheel]).quiet().run()?)
}
