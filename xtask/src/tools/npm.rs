//! Packages from npm.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use xshell::cmd;

use super::{install, run_installer};
use crate::context::Context;

/// A `node_modules` that holds `specs`, each a name with an exact version.
pub fn npm_packages(cx: &Context, specs: &[&str]) -> Result<PathBuf> {
    let dir = install(cx, &format!("npm-{}", specs.join("+").replace('/', "-")), |dir| {
        let npm = which::which("npm").context("installing it needs Node.js, which includes npm")?;
        cx.sh.create_dir(dir)?;
        run_installer(cmd!(cx.sh, "{npm} install --prefix {dir} --no-audit --no-fund {specs...}"))
    })?;
    Ok(dir.join("node_modules"))
}
