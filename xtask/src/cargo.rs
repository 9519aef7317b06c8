//! Building workspace packages and finding what was built.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;
use xshell::Cmd;

use crate::context::Context;

/// Every package but xtask, whose binary cannot be replaced on Windows while it runs.
pub const WORKSPACE: [&str; 3] = ["--workspace", "--exclude", "xtask"];

/// Everything that the benchmarks run, as one selection, so that the core is optimised once for all languages.
const MEASURED: [&str; 6] = [
    "--package=codex-surface-benchmarks",
    "--package=codex-surface-kit",
    "--package=codex-surface-lab",
    "--package=codex-surface-node",
    "--package=codex-surface-uniffi",
    "--features=codex-surface-benchmarks/peer",
];

/// The package and the executable behind each language's test kit. It is built whenever a native library is.
pub const LAB: &str = "codex-surface-lab";

/// The lab's executable that was built with this native library, for whichever platform.
pub fn lab_beside(library: &Path) -> PathBuf {
    let is_for_windows = library.extension().is_some_and(|extension| extension == "dll");
    library.with_file_name(LAB).with_extension(if is_for_windows { "exe" } else { "" })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Debug,
    Release,
}

/// Cargo's `compiler-artifact` messages for one build.
pub struct Artifacts(Vec<Value>);

impl Artifacts {
    /// The binary or example with this target name.
    pub fn executable(&self, name: &str) -> Result<PathBuf> {
        self.0
            .iter()
            .filter(|artifact| artifact["target"]["name"] == name && artifact["profile"]["test"] == false)
            .find_map(|artifact| artifact["executable"].as_str().map(PathBuf::from))
            .with_context(|| format!("cargo built no executable named {name}"))
    }

    /// The name of each test program, and a command that runs it in its package's directory.
    pub fn test_programs(&self) -> impl Iterator<Item = (&str, Command)> {
        self.0.iter().filter(|artifact| artifact["profile"]["test"] == true).filter_map(|artifact| {
            let mut program = Command::new(artifact["executable"].as_str()?);
            program.current_dir(Path::new(artifact["manifest_path"].as_str()?).parent()?);
            Some((artifact["target"]["name"].as_str()?, program))
        })
    }

    /// The library with this target name (as in `my_crate`) and file extension: `a`, or
    /// [`std::env::consts::DLL_EXTENSION`] for a dynamic one.
    pub fn library(&self, name: &str, extension: &str) -> Result<PathBuf> {
        self.0
            .iter()
            .filter(|artifact| artifact["target"]["name"] == name)
            .filter_map(|artifact| artifact["filenames"].as_array())
            .flatten()
            .filter_map(|file| file.as_str().map(PathBuf::from))
            .find(|file| file.extension().is_some_and(|found| found == extension))
            .with_context(|| format!("cargo built no .{extension} library named {name}"))
    }
}

/// Builds the libraries and binaries of `packages`.
///
/// Cargo picks each dependency's features from the packages selected, so every new selection compiles shared
/// dependencies again. Tests, linters and generators therefore share the selection of `cargo test`.
pub fn build(cx: &Context, packages: &[&str], profile: Profile) -> Result<Artifacts> {
    let mut args = Vec::new();
    if profile == Profile::Debug && cx.builds_workspace.get() {
        args.extend(WORKSPACE);
        // An example brings in the features of dev-dependencies, as tests do.
        args.extend(["--lib", "--bins", "--examples"]);
    } else if profile == Profile::Release && cx.builds_benchmarks.get() {
        args.extend(MEASURED);
    } else {
        args.extend(packages.iter().flat_map(|package| ["--package", package]));
        if packages.iter().any(|package| ["codex-surface-node", "codex-surface-uniffi"].contains(package)) {
            args.extend(["--package", LAB]);
        }
    }
    if profile == Profile::Release {
        args.push("--release");
    }
    cx.step(&format!("build {}", packages.join(", ")), || build_with(cx, &args))
}

/// Runs `cargo build ARGS`, with progress and diagnostics on stderr.
pub fn build_with(cx: &Context, args: &[&str]) -> Result<Artifacts> {
    artifacts(cx.sh.cmd("cargo").arg("build").args(args))
}

/// Runs a cargo command that builds.
pub fn artifacts(cargo: Cmd<'_>) -> Result<Artifacts> {
    let shown = cargo.to_string();
    let mut cargo = Command::from(cargo.arg("--message-format=json-render-diagnostics"));
    let output = cargo.stderr(Stdio::inherit()).output().context("could not run cargo")?;
    ensure!(output.status.success(), "`{shown}` failed");
    let messages = output.stdout.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    Ok(Artifacts(messages.filter(|message: &Value| message["reason"] == "compiler-artifact").collect()))
}
