//! The install suite: each language's package, used from a new project outside the checkout.

use anyhow::Result;

use super::{Job, Suite, is_allowed_skip, kotlin, node, python, swift};
use crate::context::Context;

pub const SUITE: Suite = Suite { name: "install", test: Some(test), lint: None, generate: None, package: None };

const PACKAGES: [(&str, Job); 4] = [
    ("npm", node::test_install),
    ("wheel", python::test_install),
    ("SwiftPM", swift::test_install),
    ("Maven", kotlin::test_install),
];

/// Tries every package. A language that this machine lacks does not hide the failure of another.
fn test(cx: &Context) -> Result<()> {
    let errors = PACKAGES.into_iter().filter_map(|(name, test)| cx.step(name, || test(cx)).err());
    let errors = errors.inspect(|error| eprintln!("{error:#}"));
    errors.min_by_key(is_allowed_skip).map_or(Ok(()), Err)
}
