//! Programs from conda-forge, PyPI and Debian.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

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

/// Makes a Python virtual environment in `dir`, with `packages` from PyPI.
pub fn virtual_env(cx: &Context, dir: &Path, packages: &[&str]) -> Result<()> {
    let system = which::which("python3").or_else(|_| which::which("python"));
    let system = system.map_err(|_| skip("Python 3.10 or later is not on PATH"))?;
    run_installer(cmd!(cx.sh, "{system} -m venv {dir}"))?;
    let pip = dir.join(if cfg!(windows) { "Scripts/pip.exe" } else { "bin/pip" });
    run_installer(cmd!(cx.sh, "{pip} install --quiet {packages...}"))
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

/// Makes `root` a Debian 13 tree with `packages`, any of which may be `NAME:ARCHITECTURE`. Only root can.
pub fn debian_tree(cx: &Context, root: &Path, packages: &[&str]) -> Result<()> {
    if cmd!(cx.sh, "unshare --mount true").quiet().ignore_stderr().run().is_err() {
        return Err(skip(format!("installing {} needs root on Debian", packages.join(" "))));
    }
    let debootstrap = debian_program(cx, "debootstrap", &["debootstrap"])?;
    run_installer(cmd!(cx.sh, "{debootstrap} --variant=minbase trixie {root}"))?;
    for (_, architecture) in packages.iter().filter_map(|package| package.split_once(':')) {
        run_installer(cmd!(cx.sh, "chroot {root} dpkg --add-architecture {architecture}"))?;
    }
    let apt = || cmd!(cx.sh, "chroot {root} apt-get -qq").env("DEBIAN_FRONTEND", "noninteractive");
    run_installer(apt().arg("update"))?;
    run_installer(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages))?;
    run_installer(apt().arg("clean"))
}

/// The command line that runs `program`, which belongs to a [`debian_tree`] or was built there.
///
/// Debian 13's programs need its C library, so they see its `/usr` in a mount namespace of their own. The rest
/// stays as it is: the checkout, the cache, the kit and codex.
pub fn within_debian_tree(root: &Path, program: impl Into<OsString>) -> Vec<OsString> {
    let script = r#"mount --bind "$0/usr" /usr && PATH=/usr/bin exec "$@""#;
    let wrapper = ["unshare", "--mount", "sh", "-c", script].map(OsString::from);
    wrapper.into_iter().chain([root.into(), program.into()]).collect()
}
