//! Keeps the tables of `docs/errors.md` complete.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::Regex;

fn read(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| read(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

fn found(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Checks that the first column under a heading holds just what `pattern` finds in the source at `path`.
fn assert_lists(heading: &str, path: &str, pattern: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = read(&root.join("../docs/errors.md"));
    let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    assert_eq!(found(r"(?m)^\| `(\w+)` \|", section), found(pattern, &read(&root.join(path))));
}

#[test]
fn every_error_code_is_listed() {
    assert_lists("Error codes", "src/model/error.rs", r#"\w = "(\w+)","#);
}

#[test]
fn every_diagnostic_code_is_listed() {
    assert_lists(
        "Diagnostics",
        "src",
        r#"(?:\.warn\(|\.(?:diagnose|warn_about|tell)\(\s*[&\w:.]+,|(?:=> \{?|[sS]ome\()\s*\()\s*"([a-z]+_\w+|internal)","#,
    );
}
