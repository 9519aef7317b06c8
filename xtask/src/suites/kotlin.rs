//! The Kotlin suite: a Maven project whose jar carries the native library.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xshell::{Cmd, cmd};

use super::{Suite, skip};
use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::generated::{Mode, run_generator, write_or_check};
use crate::platforms::Target;
use crate::tools;

pub const SUITE: Suite =
    Suite { name: "kotlin", test: Some(test), lint: Some(lint), generate: Some(generate), package: Some(package) };

const PROJECT: &str = "bindings/kotlin";
/// Holds what a target adds to the jar of the test kit. It is beside the folder that holds what it adds to the main jar.
pub const TESTING_FOLDER: &str = "testing-jar";

fn test(cx: &Context) -> Result<()> {
    run_tests(cx, "-Dtest=*Test,!PackageTest")
}

/// Builds a new Maven project that has only the debug jar.
pub fn test_install(cx: &Context) -> Result<()> {
    run_tests(cx, "-Dtest=PackageTest")
}

fn run_tests(cx: &Context, selection: &str) -> Result<()> {
    let env = cx.test_env()?;
    build(cx, Profile::Debug, maven(cx)?.args(["integration-test", selection]).envs(env)).map(drop)
}

fn lint(cx: &Context) -> Result<()> {
    Ok(maven(cx)?.arg("ktlint:check").run()?)
}

/// The listing of the public API is read from compiled classes, so its own test writes it and checks it.
fn generate(cx: &Context, mode: Mode) -> Result<()> {
    run_generator(cx, mode, "kotlin")?;
    if mode == Mode::Write {
        let listing = maven(cx)?.args(["--quiet", "integration-test", "-Dtest=PublicApiTest", "-Dapi.write=true"]);
        build(cx, Profile::Debug, listing)?;
    }
    Ok(())
}

fn package(cx: &Context) -> Result<()> {
    write_jar(cx, Profile::Release, &[], &cx.root.join("dist"))
}

/// Writes the jar and the test kit's into `dir`, for this machine, and then adds or replaces what is in `folders`.
pub fn write_jar(cx: &Context, profile: Profile, folders: &[PathBuf], dir: &Path) -> Result<()> {
    let packaged = cx.sh.create_dir(dir)?.join(format!("codex-surface-{}.jar", env!("CARGO_PKG_VERSION")));
    let jar = build(cx, profile, maven(cx)?.args(["--quiet", "package", "-Dmaven.test.skip=true"]))?;
    let testing = dir.join(format!("codex-surface-{}-testing.jar", env!("CARGO_PKG_VERSION")));
    cx.sh.copy_file(jar.with_file_name("codex-surface-testing.jar"), &testing)?;
    cx.sh.copy_file(jar, &packaged)?;
    for folder in folders {
        cmd!(cx.sh, "jar --update --file {packaged} -C {folder} .").quiet().run()?;
        let folder = folder.with_file_name(TESTING_FOLDER);
        cmd!(cx.sh, "jar --update --file {testing} -C {folder} .").quiet().run()?;
    }
    eprintln!("wrote {}", packaged.display());
    Ok(())
}

/// Builds the benchmark program on a release jar, and gives the command line that runs it.
pub fn bench(cx: &Context) -> Result<Vec<OsString>> {
    let (target, copy) = (cx.root.join(PROJECT).join("target"), cx.target().join("bench-kotlin"));
    cx.sh.remove_path(&copy)?;
    let maven = maven(cx)?.args(["--quiet", "package", "dependency:copy-dependencies", "-DincludeScope=runtime"]);
    let jar = build(cx, Profile::Release, maven.arg(format!("-DoutputDirectory={}", copy.display())))?;
    cx.sh.copy_file(jar, &copy)?;
    let classpath = std::env::join_paths([copy.join("*"), target.join("test-classes")])?;
    Ok(vec!["java".into(), "-cp".into(), classpath, "bench.BenchKt".into()])
}

fn maven(cx: &Context) -> Result<Cmd<'_>> {
    let mvn = which::which("mvn").map_err(|_| skip("Kotlin needs Maven and a JDK of version 17 or later on PATH"))?;
    Ok(cmd!(cx.sh, "{mvn} --batch-mode --no-transfer-progress --file {PROJECT}/pom.xml"))
}

/// Puts the native library and its Kotlin side where the project expects them, and runs `maven` to make the jar.
fn build(cx: &Context, profile: Profile, maven: Cmd<'_>) -> Result<PathBuf> {
    let library = cargo::build(cx, &["codex-surface-uniffi"], profile)?.library("codex_surface_ffi", DLL_EXTENSION)?;
    let bindgen = cargo::build(cx, &["uniffi-bindgen"], Profile::Debug)?.executable("uniffi-bindgen")?;
    let _lock = tools::lock("kotlin")?;
    let target = cx.root.join(PROJECT).join("target");
    let raw = target.join("native/raw");
    let resources = target.join("native/resources").join(Target::host()?.jar_folder());
    cx.sh.create_dir(&resources)?;
    cx.sh.copy_file(&library, &resources)?;
    cx.sh.copy_file(cargo::lab_beside(&library), &resources)?;
    let options = ["--language", "kotlin", "--config", "uniffi.toml", "--no-format", "--metadata-no-deps"];
    cmd!(cx.sh, "{bindgen} generate {library} {options...} --out-dir {raw}").quiet().run()?;
    let source = cx.sh.read_file(raw.join("codexsurface/internal/ffi/codex_surface_ffi.kt"))?;
    write_or_check(cx, Mode::Write, format!("{PROJECT}/target/native/kotlin/Native.kt"), &make_internal(&source))?;
    cx.step("maven", || maven.run().context("Maven failed"))?;
    Ok(target.join("codex-surface.jar"))
}

/// UniFFI has no setting for visibility. A declaration that this misses shows up in the listing of the public API.
fn make_internal(source: &str) -> String {
    const DECLARATIONS: [&str; 9] =
        ["class ", "data ", "enum ", "fun ", "inline ", "interface ", "object ", "open ", "sealed "];
    let lines = source.lines().map(|line| {
        let rest = line.strip_prefix("public ").unwrap_or(line);
        if DECLARATIONS.iter().any(|keyword| rest.starts_with(keyword)) {
            format!("internal {rest}\n")
        } else {
            format!("{}\n", line.replace("fun `nativeCallStatic`", "internal fun `nativeCallStatic`"))
        }
    });
    lines.collect()
}
