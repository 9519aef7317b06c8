//! Packages for other platforms than this machine's, and running them in emulators.

mod build;
mod emulator;
mod inspect;
mod packages;
mod run;
mod stubs;
mod target;

use anyhow::{Result, ensure};

use crate::context::Context;

pub use packages::{combine, package};
pub use run::test;
pub use target::Target;

/// Does `work` for each target as a timed step. One that fails does not stop the others.
fn for_each(cx: &Context, targets: &[Target], work: impl Fn(Target) -> Result<()>) -> Result<()> {
    let attempt = |target: &Target| Some((target.to_string(), cx.step(&target.to_string(), || work(*target)).err()?));
    let mut errors: Vec<_> = targets.iter().filter_map(attempt).collect();
    cx.print_times();
    errors.iter().for_each(|(target, error)| eprintln!("{target}: {error:#}"));
    errors.retain(|(_, error)| !crate::suites::is_allowed_skip(error));
    let failed: Vec<_> = errors.into_iter().map(|(target, _)| target).collect();
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// The identifier that follows each `before` in a source file.
fn names_after<'a>(source: &'a str, before: &'a str) -> impl Iterator<Item = &'a str> {
    source.split(before).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}
