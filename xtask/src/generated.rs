//! Committed files that a program writes: generated sources and API listings.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use crate::cargo::{self, Profile};
use crate::context::Context;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    Check,
}

/// Makes `path` (relative to the checkout) hold `contents`, or in [`Mode::Check`] fails if it does not.
///
/// A current file is left untouched, so that nothing is rebuilt. Line endings are ignored, as git may convert them.
pub fn write_or_check(cx: &Context, mode: Mode, path: impl AsRef<Path>, contents: &str) -> Result<()> {
    let (shown, path) = (path.as_ref().display(), cx.root.join(&path));
    let current = if path.exists() { Some(cx.sh.read_file(&path)?) } else { None };
    match (mode, current) {
        (_, Some(current)) if current.lines().eq(contents.lines()) => Ok(()),
        (Mode::Write, _) => {
            eprintln!("wrote {shown}");
            Ok(cx.sh.write_file(&path, contents)?)
        }
        (Mode::Check, None) => bail!("{shown} is missing; run `cargo xtask generate`"),
        (Mode::Check, Some(current)) => {
            let same = current.lines().zip(contents.lines()).take_while(|(old, new)| old == new).count();
            let [old, new] = [&current, contents].map(|text| text.lines().nth(same).unwrap_or("(end of file)"));
            bail!("{shown} is stale from line {}; run `cargo xtask generate`\n- {old}\n+ {new}", same + 1)
        }
    }
}

/// Runs the generator of `language` in bindings/generate, and writes or checks each file that it prints.
pub fn run_generator(cx: &Context, mode: Mode, language: &str) -> Result<()> {
    let generator = cargo::build(cx, &["codex-surface-generate"], Profile::Debug)?.executable(language)?;
    let files: BTreeMap<String, String> = serde_json::from_str(&cx.sh.cmd(generator).read()?)?;
    files.iter().try_for_each(|(path, contents)| write_or_check(cx, mode, path, contents))
}
