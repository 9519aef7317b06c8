//! Committed files that a program writes: generated sources and API listings.

use std::path::Path;

use anyhow::{Result, bail};

use crate::context::Context;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    Check,
}

/// Makes `path` (relative to the checkout) hold `contents`, or in [`Mode::Check`] fails if it does not.
///
/// A current file is left untouched, so that nothing is rebuilt. Line endings are ignored, as git may convert them.
#[allow(dead_code)]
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
