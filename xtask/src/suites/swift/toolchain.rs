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
        let root = tools::install(cx, "swift-6.0-trixie", |root| tools::debian_tree(cx, root, &PACKAGES))?;
        Ok(Self::Debian(root))
    }

    /// The command line that runs `program`, a tool of the toolchain or a program that it built.
    pub fn command_line(&self, program: impl Into<OsString>) -> Vec<OsString> {
        match self {
            Self::OnPath => vec![program.into()],
            Self::Debian(root) => tools::within_debian_tree(root, program),
        }
    }

    pub fn command<'a>(&self, cx: &'a Context, program: &str) -> Cmd<'a> {
        let line = self.command_line(program);
        cx.sh.cmd(&line[0]).args(&line[1..]).quiet()
    }
}
