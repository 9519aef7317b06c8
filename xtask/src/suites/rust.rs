//! The Rust suites: every crate of the workspace, with the slow tests apart.

use std::path::PathBuf;
use std::process::Command;
use std::thread;

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::{Suite, rust_api, rust_imports};
use crate::cargo::{self, Profile, WORKSPACE};
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::{demo, tools};

pub const SUITE: Suite =
    Suite { name: "rust", test: Some(test), lint: Some(lint), generate: Some(generate), package: None };

/// The Rust tests that cost the most, nearly all because each starts the real codex several times.
pub const SCENARIOS: Suite =
    Suite { name: "scenarios", test: Some(test_scenarios), lint: None, generate: None, package: None };

/// The test program that belongs to [`SCENARIOS`] as a whole.
const SCENARIO_PROGRAM: &str = "scenarios";
/// Tests of the other programs belong to it if their names contain one of these.
const SLOW_TESTS: [&str; 5] = ["access::", "load::", "long_turn::", "paging::", "properties::"];

/// The crates that the listings of the APIs are read from.
const LISTED: [&str; 3] = ["codex_surface", "codex_surface_testing", "codex_surface_lab"];

const OTHER_PLATFORMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

fn test(cx: &Context) -> Result<()> {
    let skips = SLOW_TESTS.map(|name| ["--skip", name]);
    let mut programs = test_programs(cx)?;
    programs.retain(|(name, _)| name != SCENARIO_PROGRAM);
    // Side by side, so that no core idles while one program waits for its last test.
    let tests = cx.step("tests", || {
        thread::scope(|scope| {
            let start = |(name, program)| scope.spawn(|| run_captured(name, program, skips.as_flattened()));
            let running: Vec<_> = programs.into_iter().map(start).collect();
            running.into_iter().try_for_each(|program| program.join().expect("running a program does not panic"))
        })
    });
    let samples =
        cx.step("samples", || Ok(cmd!(cx.sh, "cargo test --quiet {WORKSPACE...} --doc").envs(cx.test_env()?).run()?));
    let own = cx.step("xtask", || Ok(cmd!(cx.sh, "cargo test --quiet --package xtask").run()?));
    tests.and(samples).and(own)
}

/// One program at a time, since these tests keep the cores busy and each of their waits has a deadline.
fn test_scenarios(cx: &Context) -> Result<()> {
    let run = |(name, program): (String, Command)| {
        let filters = if name == SCENARIO_PROGRAM { &[][..] } else { &SLOW_TESTS };
        run_captured(name, program, filters)
    };
    let outcomes: Vec<_> = test_programs(cx)?.into_iter().map(run).collect();
    outcomes.into_iter().collect()
}

/// Builds the workspace, and gives the name of each test program and the command that runs it as cargo would.
fn test_programs(cx: &Context) -> Result<Vec<(String, Command)>> {
    let everything = [&WORKSPACE[..], &["--lib", "--bins", "--tests", "--examples"]].concat();
    let built = cx.step("build the workspace", || cargo::build_with(cx, &everything))?;
    let env = cx.test_env()?;
    // Most tests wait for another process for part of their time, so there is one more thread than there are cores.
    let threads = cx.sh.var("RUST_TEST_THREADS").unwrap_or((thread::available_parallelism()?.get() + 1).to_string());
    let programs = built.test_programs().map(|(name, mut program)| {
        program.envs(env.clone()).env("RUST_TEST_THREADS", &threads);
        (name.to_owned(), program)
    });
    let programs: Vec<_> = programs.collect();
    ensure!(programs.iter().any(|(name, _)| name == SCENARIO_PROGRAM), "cargo built no tests of scenarios");
    Ok(programs)
}

/// Prints a program's output in one piece when it ends, unless it had no test to run.
fn run_captured(name: String, mut program: Command, filters: &[&str]) -> Result<()> {
    let output = program.args(filters).output()?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() || !stdout.starts_with("\nrunning 0 tests") {
        println!("{name}:{stdout}{stderr}");
    }
    ensure!(output.status.success(), "the tests of {name} failed");
    Ok(())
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

/// Rustdoc's JSON is an unstable format, which this variable allows for the crates that it names. Every check has it,
/// because a change of its value rebuilds the procedural macros and all that uses them.
fn run_check(cx: &Context, cargo: Cmd<'_>) -> Result<()> {
    Ok(cargo.env("CARGO_TARGET_DIR", checks_dir(cx)).env("RUSTC_BOOTSTRAP", LISTED.join(",")).run()?)
}

/// Runs every check, so that one run shows all that is wrong.
fn lint(cx: &Context) -> Result<()> {
    let sh = &cx.sh;
    let imports = cx.step("imports", || rust_imports::check(cx));
    let checks = [
        ("rustfmt", cmd!(sh, "cargo fmt --all --check")),
        ("clippy", cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings")),
        ("the core alone", cmd!(sh, "cargo clippy --package codex-surface --no-default-features -- -D warnings")),
    ];
    let here = checks.map(|(name, check)| cx.step(name, || run_check(cx, check)));
    let elsewhere = OTHER_PLATFORMS.map(|target| {
        cx.step(&format!("check for {target}"), || {
            Ok(tools::cross_cargo(cx, target)?
                .args(["check", "--package", "codex-surface", "--target", target])
                .env("RUSTFLAGS", "-D warnings")
                .run()?)
        })
    });
    [imports].into_iter().chain(here).chain(elsewhere).collect()
}

/// The reference pages, which every language shares, and the listings of the APIs. Rustdoc must have no warning.
fn generate(cx: &Context, mode: Mode) -> Result<()> {
    generated::run_generator(cx, mode, "docs")?;
    // One selection, so that the dependencies that these share are checked once.
    let packages = LISTED.map(|name| format!("--package={}", name.replace('_', "-")));
    let rustdoc = cmd!(cx.sh, "cargo doc --no-deps --lib").args(packages);
    let rustdoc = rustdoc.env("RUSTDOCFLAGS", "-D warnings -Z unstable-options --output-format json");
    cx.step("rustdoc", || run_check(cx, rustdoc))?;
    let [core, testing, lab] = LISTED.map(|name| checks_dir(cx).join(format!("doc/{name}.json")));
    generated::write_or_check(cx, mode, "core/api.txt", &rust_api::listing(&core, None)?)?;
    generated::write_or_check(cx, mode, "testing/rust/api.txt", &rust_api::listing(&testing, Some(&lab))?)
}
