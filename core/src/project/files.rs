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
    let change = |change: &Json| match change["kind"]["type"].text() {
        "add" => activity(change["path"].filled()?, FileAction::Create),
        "update" => activity(change["path"].filled()?, FileAction::Edit),
        _ => None,
    };
    match item["type"].text() {
        "commandExecution" => item["commandActions"].list().iter().filter_map(read).collect(),
        "fileChange" => item["changes"].list().iter().filter_map(change).collect(),
        _ => Vec::new(),
    }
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
