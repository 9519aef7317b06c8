//! Rust has no optional parameters, so each line must stay as it is. An exhaustive type may not grow either.

use std::collections::BTreeSet;

use super::syntax::names;

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(entries);
    let gone = old.difference(&new).filter(|line| {
        let is_now_const = new.contains(line.replacen("pub fn ", "pub const fn ", 1).as_str());
        !is_now_const && !line.contains(" !")
    });
    // A struct with no public field cannot be written as a literal, so it may gain one.
    let is_exhaustive = |owner: &str| {
        let declares = |line: &&str, kind| line.strip_prefix(kind).and_then(|rest| names(rest).next()) == Some(owner);
        let has_field = || old.iter().any(|line| owner_of(line) == Some(owner));
        old.iter().any(|line| declares(line, "pub enum ") || declares(line, "pub struct ") && has_field())
    };
    let grown = new.difference(&old).filter(|line| owner_of(line).is_some_and(is_exhaustive));
    gone.map(|line| format!("gone: {line}"))
        .chain(grown.map(|line| format!("added to a closed type: {line}")))
        .collect()
}

/// No program can tell whether a struct's private field has a name.
fn entries(listing: &str) -> BTreeSet<&str> {
    let lines = listing.lines().filter(|line| !line.starts_with("//"));
    lines.map(|line| line.strip_suffix("(_)").filter(|_| line.contains("pub struct ")).unwrap_or(line)).collect()
}

/// The type of which `line` is a field or a variant.
fn owner_of(line: &str) -> Option<&str> {
    line.strip_prefix("pub ")?.split_once("::").map(|(owner, _)| owner).filter(|owner| !owner.contains(' '))
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "#[non_exhaustive] pub enum Open\npub Open::A\npub enum Closed\npub Closed::B\npub struct Point\n\
                   pub Point::x: u32\nimpl Send for Point\nimpl !Sync for Point\npub fn Point::up(&self, by: u32)\n";
    let compatible = [
        ("pub Open::A", "pub Open::A\npub Open::C"),
        ("pub Point::x: u32", "pub Point::x: u32\npub fn Point::down(&self)"),
        ("pub fn", "pub const fn"),
        ("!Sync", "Sync"),
    ];
    let breaking = [
        ("pub Open::A\n", ""),
        ("x: u32", "x: u64"),
        ("by: u32", "by: u32, far: Option<bool>"),
        ("impl Send", "impl !Send"),
        ("pub enum Closed", "#[non_exhaustive] pub enum Closed"),
        ("pub Closed::B", "pub Closed::B\npub Closed::C"),
        ("pub Point::x: u32", "pub Point::x: u32\npub Point::y: u32"),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
