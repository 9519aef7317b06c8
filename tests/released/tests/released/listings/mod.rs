//! Every entry of the release's API listings is still there. Lint keeps today's listings true to the code.
//!
//! Each language's `breaks` takes the released listing and today's, and names what would stop a released program.

mod jvm;
mod kotlin;
mod node;
mod python;
mod rust;
mod swift;
mod syntax;
mod typescript;

use crate::{current, read, released};

type Breaks = fn(&str, &str) -> Vec<String>;

fn assert_kept(breaks: Breaks, path: &str, entry: &str) {
    assert_kept_from(&released(path), breaks, path, entry);
}

/// Also removes `entry` from the real listing, which shows that the comparison still understands its format.
fn assert_kept_from(old: &str, breaks: Breaks, path: &str, entry: &str) {
    let new = current(path);
    let found = breaks(old, &new);
    assert!(found.is_empty(), "{path} has lost or changed what was released:\n{}", found.join("\n"));
    assert_ne!(breaks(old, &new.replace(entry, "renamed")), [""; 0]);
    // The next release will be compared in the same way.
    assert_eq!(breaks(&new, &new), [""; 0]);
}

/// Each edit replaces a piece of `listing`. Those of `compatible` must pass, and each of `breaking` must fail.
fn assert_judges(breaks: Breaks, listing: &str, compatible: &[(&str, &str)], breaking: &[(&str, &str)]) {
    let judge = |(from, to): &(&str, &str)| {
        assert!(listing.contains(from), "the listing has no `{from}`");
        breaks(listing, &listing.replacen(from, to, 1))
    };
    compatible.iter().for_each(|edit| assert_eq!(judge(edit), [""; 0], "{edit:?}"));
    breaking.iter().for_each(|edit| assert_ne!(judge(edit), [""; 0], "{edit:?}"));
}

#[test]
fn rust_keeps_what_was_released() {
    assert_kept(rust::breaks, "core/api.txt", "clear_goal");
}

#[test]
fn node_keeps_what_was_released() {
    assert_kept(node::breaks, "bindings/node/api.txt", "continueInterruptedTurn(");
}

#[test]
fn python_keeps_what_was_released() {
    assert_kept(python::breaks, "bindings/python/api.txt", "clear_goal");
}

#[test]
fn swift_keeps_what_was_released() {
    assert_kept(swift::breaks, "bindings/swift/api.txt", "clearGoal");
}

#[test]
fn kotlin_keeps_what_was_released() {
    assert_kept(jvm::breaks, "bindings/kotlin/public-api.txt", "clearGoal");
    // The release did not have this listing, which was made later from its sources.
    assert_kept_from(&read("kotlin-api.txt"), kotlin::breaks, "bindings/kotlin/api.txt", "turnId:");
}
