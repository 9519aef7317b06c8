//! The files that tools touch, and the size of diffs.

use std::borrow::Cow;

use super::items::ToolItem;
use super::paths::resolve;
use super::read::view;
use super::values::{filled, text_of};
use crate::model::*;

incoming! {
    /// What the server takes one part of a command to do.
    struct CommandAction<'de> {
        kind as "type": Cow<'de, str>,
        command: Cow<'de, str>,
        name: Cow<'de, str>,
        path: Cow<'de, str>,
        query: Cow<'de, str>,
    }

    struct FileChange<'de> {
        path: Cow<'de, str>,
        kind: ChangeKind<'de>,
        /// Hunks for an edit, and the bare content of a file that comes or goes.
        diff: Cow<'de, str>,
    }

    struct ChangeKind<'de> {
        verb as "type": Cow<'de, str>,
        move_path as "move_path": Cow<'de, str>,
    }
}

impl FileChange<'_> {
    /// `add`, `delete` or `update`.
    pub(super) fn verb(&self) -> &str {
        &self.kind.verb
    }

    fn move_target(&self) -> Option<&str> {
        filled(&*self.kind.move_path)
    }

    pub(super) fn details(&self) -> ChangedFile {
        let (kind, (added_lines, removed_lines)) = match self.verb() {
            "add" => (FileChangeKind::Add, (self.diff.lines().count() as u64, 0)),
            "delete" => (FileChangeKind::Delete, (0, self.diff.lines().count() as u64)),
            _ => (FileChangeKind::Update, diff_counts(&self.diff)),
        };
        let (path, moved_to) = (self.path.to_string(), self.move_target().map(str::to_owned));
        let diff = Some(unified_diff(std::slice::from_ref(self)));
        ChangedFile { kind, path, moved_to, added_lines, removed_lines, diff, diff_content: None }
    }
}

impl ToolItem {
    /// The absolute paths that a command reads, or that a patch creates or edits.
    pub fn file_activities(&self, conversation_cwd: &str) -> Vec<(String, FileAction)> {
        match self {
            Self::Command(command) => {
                let read = |action: &CommandAction| {
                    let path = filled(&*action.path).or(filled(&*action.name)).filter(|_| action.kind == "read")?;
                    Some((resolve([conversation_cwd, text_of(&command.cwd), path])?, FileAction::Read))
                };
                view::<Vec<_>>(&command.command_actions).iter().filter_map(read).collect()
            }
            Self::Patch(patch) => patch_activities(&patch.changes, conversation_cwd),
            _ => Vec::new(),
        }
    }
}

/// The absolute paths that a patch's changes create or edit.
pub(crate) fn patch_activities(changes: &Json, conversation_cwd: &str) -> Vec<(String, FileAction)> {
    let activity = |path: &str, action| Some((resolve([conversation_cwd, "", filled(path)?])?, action));
    let activities = |change: &FileChange| {
        let own = match change.verb() {
            "add" => activity(&change.path, FileAction::Create),
            "update" => activity(&change.path, FileAction::Edit),
            _ => None,
        };
        own.into_iter().chain(activity(&change.kind.move_path, FileAction::Create))
    };
    view::<Vec<_>>(changes).iter().flat_map(activities).collect()
}

/// Every path that the changes touch.
pub(super) fn changed_paths(changes: &[FileChange]) -> Vec<String> {
    let paths = changes.iter().flat_map(|change| filled(&*change.path).into_iter().chain(change.move_target()));
    paths.map(str::to_owned).collect()
}

/// The changes under file headers.
pub(super) fn unified_diff(changes: &[FileChange]) -> String {
    let file = |change: &FileChange| {
        let (path, text) = (&*change.path, &*change.diff);
        let marked = |sign: char| text.split_inclusive('\n').map(|line| format!("{sign}{line}")).collect::<String>();
        let lines = text.split_inclusive('\n').count();
        let (from, to, hunks) = match (change.verb(), change.move_target()) {
            ("add", _) => ("/dev/null", path, format!("@@ -0,0 +1,{lines} @@\n{}", marked('+'))),
            ("delete", _) => (path, "/dev/null", format!("@@ -1,{lines} +0,0 @@\n{}", marked('-'))),
            (_, Some(to)) => (path, to, text.strip_suffix(&format!("\n\nMoved to: {to}")).unwrap_or(text).to_owned()),
            (_, None) => (path, path, text.to_owned()),
        };
        format!("--- {from}\n+++ {to}\n{hunks}{}", if hunks.is_empty() || hunks.ends_with('\n') { "" } else { "\n" })
    };
    changes.iter().map(file).collect()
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
