//! Compiling and linking for a target.
//!
//! Zig links for Linux, since it can aim at an old glibc and at musl. A Mac and Windows link for themselves.

use std::env;

use anyhow::{Result, ensure};

use super::stubs;
use super::target::{OLDEST_GLIBC, OLDEST_MACOS, System, Target};
use crate::cargo::{self, Artifacts, Profile};
use crate::context::Context;
use crate::tools;

/// Always built together, so that the core is compiled once for all four languages.
const LIBRARIES: [&str; 2] = ["--package=codex-surface-node", "--package=codex-surface-uniffi"];

/// Builds the native libraries, and the `other` packages.
pub fn build(cx: &Context, target: Target, profile: Profile, other: &[&str]) -> Result<Artifacts> {
    let (triple, linux) = (target.to_string(), cfg!(target_os = "linux"));
    ensure!(linux || target.os() == env::consts::OS, "only its own system and Linux can build for {target}");
    let zig = linux.then(|| tools::zig(cx)).transpose()?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let _path = cx.sh.push_env("PATH", env::join_paths(zig.iter().cloned().chain(env::split_paths(&inherited)))?);

    let mut cargo = tools::linking_cargo(cx, &triple)?;
    cargo = match target.system {
        System::Glibc => cargo.arg("zigbuild").arg(format!("--target={triple}.{}.{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1)),
        System::Musl | System::Mac if linux => cargo.args(["zigbuild", "--target", &triple]),
        _ => cargo.args(["build", "--target", &triple]),
    };
    if let Some(zig) = zig {
        cargo = cargo.env("CARGO_ZIGBUILD_PYTHON_PATH", zig.join("python"));
    }
    if target.system == System::Mac {
        cargo = cargo.env("MACOSX_DEPLOYMENT_TARGET", format!("{}.{}", OLDEST_MACOS.0, OLDEST_MACOS.1));
    }
    if target.needs_stubs() {
        cargo = cargo.envs([stubs::setting(cx, target)?]);
    }
    cargo = cargo.args(LIBRARIES).args(["--package", cargo::LAB]);
    cargo = cargo.args(other.iter().flat_map(|package| ["--package", package]));
    cx.step("build", || cargo::artifacts(cargo.args((profile == Profile::Release).then_some("--release"))))
}
