//! The listing of a crate's public API, which the crate public-api reads from rustdoc's JSON.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::path::Path;

use anyhow::{Context as _, Result};
use public_api::PublicItem;

/// Auto traits that depend on the compiler's version, or that no caller can name.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin", "TrivialClone"];

/// One line for each item. Rustdoc only names what a crate re-exports from another, so that is read from `origin`.
pub fn listing(rustdoc_json: &Path, origin: Option<&Path>) -> Result<String> {
    let mut lines = lines_of(rustdoc_json, |_| true)?;
    if let Some(origin) = origin {
        let exported: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("pub use ")).collect();
        let is_exported = |heading: &str| exported.iter().any(|name| declared_name(heading) == Some(name));
        lines.extend(lines_of(origin, is_exported)?);
    }
    Ok(format!("// Generated from the crate by `cargo xtask generate`. Do not edit.\n{}\n", lines.join("\n")))
}

/// The name that a line such as `pub struct Step(_)` declares.
fn declared_name(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("pub ")?.1.split_once(' ')?;
    rest.split(['(', '<', ':', ' ']).next()
}

/// The items whose line is `wanted`, and their members. A trait fixes the methods that implement it, so those are left out.
fn lines_of(rustdoc_json: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let api = public_api::Builder::from_rustdoc_json(rustdoc_json).omit_blanket_impls(true).build();
    let api = api.context("xtask's version of public-api cannot read the JSON of this toolchain's rustdoc")?;
    let line_of = |item: &PublicItem| without_modules(&item.to_string());
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|it| it.id()).collect();
    let by_id: HashMap<_, _> = api.items().map(|item| (item.id(), item)).collect();
    let mut lines = Vec::new();
    for item in api.items() {
        let line = line_of(item);
        let is_of_trait = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        if (!is_of_trait || line.starts_with("pub type "))
            && !UNSTABLE_TRAITS.iter().any(|name| line.contains(&format!("{name} for ")))
            && successors(Some(item), |it| by_id.get(&it.parent_id()?).copied()).any(|it| wanted(&line_of(it)))
        {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Drops the modules from each path. Rustdoc gives the private ones too, which differ between compilers.
fn without_modules(line: &str) -> String {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    let shorten = |piece: &'_ str| -> String {
        let before = piece.strip_suffix("::").map(|piece| piece.trim_end_matches(is_in_name));
        before.filter(|before| piece[before.len()..].starts_with(char::is_lowercase)).unwrap_or(piece).to_owned()
    };
    line.split_inclusive("::").map(shorten).collect()
}
