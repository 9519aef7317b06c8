//! Programs from conda-forge and from Debian.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use xshell::cmd;

use super::{install, lock, run_installer};
use crate::context::Context;
use crate::suites::skip;

/// The prefix of a conda-forge environment called `name`. `specs` are packages, and options for `micromamba create`.
pub fn conda_env(cx: &Context, name: &str, specs: &[&str]) -> Result<PathBuf> {
    install(cx, name, |dir| {
        let micromamba = which::which("micromamba")
            .map_err(|_| skip(format!("installing {} needs micromamba on PATH", specs.join(" "))))?;
        run_installer(cmd!(cx.sh, "{micromamba} create --yes --quiet --prefix {dir} --channel conda-forge {specs...}"))
    })
}

/// `program` from `PATH`, or else from the conda-forge package `spec`, such as `ruff=0.14`.
pub fn conda_program(cx: &Context, program: &str, spec: &str) -> Result<PathBuf> {
    which::which(program).or_else(|_| Ok(conda_env(cx, &spec.replace('=', "-"), &[spec])?.join("bin").join(program)))
}

/// `program` from `PATH`, after installing Debian's `packages` if it is not there. Only root can install.
pub fn debian_program(cx: &Context, program: &str, packages: &[&str]) -> Result<PathBuf> {
    if let Ok(path) = which::which(program) {
        return Ok(path);
    }
    let list = packages.join(" ");
    if which::which("apt-get").is_err() || cmd!(cx.sh, "id -u").read()? != "0" {
        return Err(skip(format!("{program} is not on PATH; on Debian, run `sudo apt-get install {list}`")));
    }
    let _lock = lock("apt")?;
    cx.step(&format!("install {list} from Debian"), || {
        run_installer(cmd!(cx.sh, "apt-get update -qq"))?;
        let apt = cmd!(cx.sh, "apt-get install -qq --yes --no-install-recommends {packages...}");
        run_installer(apt.env("DEBIAN_FRONTEND", "noninteractive"))
    })?;
    which::which(program).with_context(|| format!("installing {list} did not put {program} on PATH"))
}
