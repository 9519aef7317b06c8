//! The files that tools touch, and the size of diffs.

use std::path::{Component, Path, PathBuf};

use super::read::Loose;
use crate::{FileAction, Json};

/// The absolute paths that a command reads, or that a file change creates or edits.
pub(crate) fn file_activities(item: &Json, conversation_cwd: &str) -> Vec<(String, FileAction)> {
    let activity = |path: &str, action| Some((resolve([conversation_cwd, item["cwd"].text(), path])?, action));
    let read = |action: &Json| match action["type"].text() {
        "read" => activity(action["path"].filled().or(action["name"].filled())?, FileAction::Read),
        _ => None,
    };
    let change = |change: &Json| {
        let own = match change["kind"]["type"].text() {
            "add" => change["path"].filled().and_then(|path| activity(path, FileAction::Create)),
            "update" => change["path"].filled().and_then(|path| activity(path, FileAction::Edit)),
            _ => None,
        };
        own.into_iter().chain(move_target(change).and_then(|path| activity(path, FileAction::Create)))
    };
    match item["type"].text() {
        "commandExecution" => item["commandActions"].list().iter().filter_map(read).collect(),
        "fileChange" => item["changes"].list().iter().flat_map(change).collect(),
        _ => Vec::new(),
    }
}

fn move_target(change: &Json) -> Option<&str> {
    change["kind"]["move_path"].filled()
}

/// Every path that the changes touch.
pub(super) fn changed_paths(changes: &[Json]) -> Vec<String> {
    let paths = changes.iter().flat_map(|change| change["path"].filled().into_iter().chain(move_target(change)));
    paths.map(str::to_owned).collect()
}

/// The changes under file headers. The server gives hunks for an edit, and the bare content of a file that comes or goes.
pub(super) fn unified_diff(changes: &[Json]) -> String {
    let file = |change: &Json| {
        let (path, text) = (change["path"].text(), change["diff"].text());
        let marked = |sign: char| text.split_inclusive('\n').map(|line| format!("{sign}{line}")).collect::<String>();
        let lines = text.split_inclusive('\n').count();
        let (from, to, hunks) = match (change["kind"]["type"].text(), move_target(change)) {
            ("add", _) => ("/dev/null", path, format!("@@ -0,0 +1,{lines} @@\n{}", marked('+'))),
            ("delete", _) => (path, "/dev/null", format!("@@ -1,{lines} +0,0 @@\n{}", marked('-'))),
            (_, Some(to)) => (path, to, text.strip_suffix(&format!("\n\nMoved to: {to}")).unwrap_or(text).to_owned()),
            (_, None) => (path, path, text.to_owned()),
        };
        format!("--- {from}\n+++ {to}\n{hunks}{}", if hunks.is_empty() || hunks.ends_with('\n') { "" } else { "\n" })
    };
    changes.iter().map(file).collect()
}

/// Resolves each path against the one before, without looking at a disk: the files are the server's.
fn resolve(paths: [&str; 3]) -> Option<String> {
    let [.., path] = paths;
    if Path::new(path).has_root() {
        return Some(path.to_owned());
    }
    let mut resolved = PathBuf::new();
    for component in paths.iter().collect::<PathBuf>().components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            component => resolved.push(component),
        }
    }
    resolved.has_root().then(|| resolved.to_string_lossy().into_owned())
}

/// The lines that a unified diff adds and removes.
pub(crate) fn diff_counts(diff: &str) -> (u64, u64) {
    let (mut added, mut removed, mut in_hunk) = (0, 0, false);
    let mut lines = diff.lines();
    while let Some(line) = lines.next() {
        // Inside a hunk, `--- x` is more likely the removal of `-- x` than a file header.
        let mut ahead = lines.clone();
        let mut next_is = |prefix| ahead.next().is_some_and(|line| line.starts_with(prefix));
        if line.starts_with("--- ") && next_is("+++ ") && (!in_hunk || next_is("@@")) {
            lines.next();
            continue;
        }
        match line.as_bytes().first() {
            Some(b'+') => added += 1,
            Some(b'-') => removed += 1,
            Some(b'@') => in_hunk = true,
            Some(b'd') => in_hunk = false,
            _ => {}
        }
    }
    (added, removed)
}
