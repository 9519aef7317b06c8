//! The real codex, from its npm package.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xshell::cmd;

use super::{install, run_installer};
use crate::context::Context;

const VERSION: &str = "0.177.3";

pub struct Codex {
    /// The executable itself.
    pub native: PathBuf,
    /// The Node script that npm puts on `PATH`, which starts the executable as its child.
    pub launcher: PathBuf,
}

pub fn codex(cx: &Context) -> Result<Codex> {
    let dir = install(cx, &format!("codex-{VERSION}"), |dir| {
        download(cx, dir, &[])?;
        native(cx, dir).map(drop)
    })?;
    Ok(Codex { native: native(cx, &dir)?, launcher: dir.join("node_modules/@openai/codex/bin/codex.js") })
}

/// The executable for Windows on x86-64, whatever this machine is.
pub fn windows_codex(cx: &Context) -> Result<PathBuf> {
    let dir =
        install(cx, &format!("codex-{VERSION}-win32-x64"), |dir| download(cx, dir, &["--os=win32", "--cpu=x64"]))?;
    Ok(dir.join("node_modules/@openai/codex-win32-x64/vendor/x86_64-pc-windows-msvc/bin/codex.exe"))
}

fn download(cx: &Context, dir: &Path, options: &[&str]) -> Result<()> {
    let npm = which::which("npm").context("codex is installed with npm: install Node.js, which includes it")?;
    cx.sh.create_dir(dir)?;
    run_installer(cmd!(cx.sh, "{npm} install --prefix {dir} --no-audit --no-fund {options...} @openai/codex@{VERSION}"))
}

/// npm installs one platform package, which holds one `vendor/TARGET/bin/codex`.
fn native(cx: &Context, dir: &Path) -> Result<PathBuf> {
    let packages = cx.sh.read_dir(dir.join("node_modules/@openai"))?;
    packages
        .iter()
        .flat_map(|package| cx.sh.read_dir(package.join("vendor")).unwrap_or_default())
        .map(|target| target.join(format!("bin/codex{EXE_SUFFIX}")))
        .find(|path| path.exists())
        .with_context(|| format!("npm installed no codex executable for this platform in {}", dir.display()))
}
