//! A Swift 6 toolchain: the one on `PATH`, or else Debian 13's, set up in the cache.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::context::Context;
use crate::suites::skip;
use crate::tools;

const PACKAGES: [&str; 6] = ["swiftlang", "swiftlang-dev", "git", "gcc", "libc6-dev", "libstdc++-14-dev"];

pub enum Toolchain {
    OnPath,
    /// The root of a Debian 13 tree.
    Debian(PathBuf),
}

impl Toolchain {
    pub fn find(cx: &Context) -> Result<Self> {
        if cfg!(windows) {
            return Err(skip("the Swift package supports macOS and Linux"));
        }
        if which::which("swift").is_ok() {
            return Ok(Self::OnPath);
        }
        if cmd!(cx.sh, "unshare --mount true").quiet().ignore_stderr().run().is_err() {
            return Err(skip("swift is not on PATH, and setting one up needs root on Debian; install Swift 6"));
        }
        let root = tools::install(cx, "swift-6.0-trixie", |root| {
            let debootstrap = tools::debian_program(cx, "debootstrap", &["debootstrap"])?;
            tools::run_installer(cmd!(cx.sh, "{debootstrap} --variant=minbase trixie {root}"))?;
            let apt = || cmd!(cx.sh, "chroot {root} apt-get -qq").env("DEBIAN_FRONTEND", "noninteractive");
            tools::run_installer(apt().arg("update"))?;
            tools::run_installer(apt().args(["install", "--yes", "--no-install-recommends"]).args(PACKAGES))?;
            tools::run_installer(apt().arg("clean"))
        })?;
        Ok(Self::Debian(root))
    }

    /// The command line that runs `program`, a tool of the toolchain or a program that it built.
    ///
    /// Debian 13's programs need its C library, so they see its `/usr` in a mount namespace of their own. The rest
    /// stays as it is: the checkout, the cache, the kit and codex.
    pub fn command_line(&self, program: impl Into<OsString>) -> Vec<OsString> {
        let Self::Debian(root) = self else { return vec![program.into()] };
        let script = r#"mount --bind "$0/usr" /usr && PATH=/usr/bin exec "$@""#;
        let wrapper = ["unshare", "--mount", "sh", "-c", script].map(OsString::from);
        wrapper.into_iter().chain([root.into(), program.into()]).collect()
    }

    pub fn command<'a>(&self, cx: &'a Context, program: &str) -> Cmd<'a> {
        let line = self.command_line(program);
        cx.sh.cmd(&line[0]).args(&line[1..]).quiet()
    }
}
