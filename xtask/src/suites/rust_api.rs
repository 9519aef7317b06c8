//! The listing of the crate's public API, which the crate public-api reads from rustdoc's JSON.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context as _, Result};

/// Auto traits that depend on the compiler's version, or that no caller can name.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin", "TrivialClone"];

/// One line for each item. The methods that implement a trait are left out, since the trait fixes them.
pub fn listing(rustdoc_json: &Path) -> Result<String> {
    let api = public_api::Builder::from_rustdoc_json(rustdoc_json).omit_blanket_impls(true).build();
    let api = api.context("xtask's version of public-api cannot read the JSON of this toolchain's rustdoc")?;
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(|it| it.id()).collect();
    let mut listing = String::from("// Generated from the crate by `cargo xtask generate`. Do not edit.\n");
    for item in api.items() {
        let line = without_modules(&item.to_string());
        let is_of_trait = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        if (!is_of_trait || line.starts_with("pub type "))
            && !UNSTABLE_TRAITS.iter().any(|name| line.contains(&format!("{name} for ")))
        {
            listing += &format!("{line}\n");
        }
    }
    Ok(listing)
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
