//! A checkpoint, which is a directory's files at one moment, and the changes between two. These types are stored, so
//! a change to any of them needs a new version of the store.

use std::collections::{BTreeMap, HashSet};
use std::fs::Metadata;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::system;

/// A path from the directory, with `/` between its parts. It need not be UTF-8.
pub(super) type Name = Vec<u8>;

const SECOND: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Entry {
    /// `blob` is git's id of the contents.
    File {
        mode: u32,
        blob: String,
    },
    Link(Vec<u8>),
    Directory {
        mode: u32,
    },
    /// It is left alone, with all that it holds.
    Ignored,
    /// It is too large or cannot be read, so we can only tell whether it has changed.
    Unrecorded {
        size: u64,
        modified: i64,
    },
}

/// What the system says of a file without its being read. Times are in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub size: u64,
    pub mode: u32,
    pub inode: u64,
    pub modified: i64,
    pub changed: i64,
    pub created: i64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Node {
    pub entry: Entry,
    pub stamp: Stamp,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    /// When the first file was looked at.
    pub began: i64,
    pub nodes: BTreeMap<Name, Node>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Change {
    pub name: Name,
    pub before: Option<Entry>,
    pub after: Option<Entry>,
    /// Taking it back might lose somebody's work, so that is a conflict.
    pub is_doubtful: bool,
}

impl Entry {
    pub fn blob(&self) -> Option<&str> {
        match self {
            Self::File { blob, .. } => Some(blob),
            _ => None,
        }
    }
}

pub(super) fn is_directory(entry: Option<&Entry>) -> bool {
    matches!(entry, Some(Entry::Directory { .. }))
}

/// Whether it is anything but a directory.
pub(super) fn is_leaf(entry: Option<&Entry>) -> bool {
    entry.is_some() && !is_directory(entry)
}

impl Change {
    pub fn blobs(&self) -> impl Iterator<Item = &str> {
        self.before.iter().chain(&self.after).filter_map(Entry::blob)
    }
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().map_or(0, nanoseconds);
        let (inode, changed) = system::identity_of(metadata).unwrap_or((0, modified));
        let created = metadata.created().ok().map(nanoseconds).filter(|time| *time > 0).unwrap_or(modified);
        Self { size: metadata.len(), mode: system::mode_of(metadata), inode, modified, changed, created }
    }
}

pub(super) fn nanoseconds(time: SystemTime) -> i64 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => i64::try_from(after.as_nanos()).unwrap_or(i64::MAX),
        Err(before) => -i64::try_from(before.duration().as_nanos()).unwrap_or(i64::MAX),
    }
}

/// The directories that lead to a name, outermost first.
pub(super) fn parents(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    memchr::memchr_iter(b'/', name).map(|slash| &name[..slash])
}

/// What a map holds under a directory, at any depth.
pub(super) fn under<'a, T>(
    map: &'a BTreeMap<Name, T>,
    name: &[u8],
) -> impl Iterator<Item = (&'a Name, &'a T)> + use<'a, T> {
    // `0` is the byte after `/`.
    map.range([name, b"/"].concat()..[name, b"0"].concat())
}

pub(super) fn text_of(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}

/// The paths to show for some changes. A directory is named only if nothing in it is.
pub(super) fn paths_of(changes: &[Change]) -> Vec<String> {
    let with_changes_inside: HashSet<&[u8]> = changes.iter().flat_map(|change| parents(&change.name)).collect();
    let is_shown = |change: &&Change| {
        is_leaf(change.before.as_ref())
            || is_leaf(change.after.as_ref())
            || !with_changes_inside.contains(&change.name[..])
    };
    changes.iter().filter(is_shown).map(|change| text_of(&change.name)).collect()
}

impl Checkpoint {
    pub fn entry(&self, name: &[u8]) -> Option<&Entry> {
        self.nodes.get(name).map(|node| &node.entry)
    }

    /// Whether a file's time is surely before this checkpoint. A file system's clock moves in steps, of up to two
    /// seconds where it keeps no fractions.
    pub fn is_after(&self, time: i64) -> bool {
        let step = if time % SECOND == 0 { 2 * SECOND } else { SECOND / 50 };
        time.saturating_add(step) < self.began
    }

    /// The ignored or unrecorded entry that keeps us from knowing whether a name exists or what it holds.
    pub fn cover(&self, name: &[u8]) -> Option<&Entry> {
        let mut around = parents(name).filter_map(|parent| self.entry(parent));
        let own = self.entry(name).filter(|entry| **entry == Entry::Ignored);
        own.or_else(|| around.find(|entry| matches!(entry, Entry::Ignored | Entry::Unrecorded { .. })))
    }

    /// The changes that lead from this checkpoint to a later one, by name.
    pub fn changes_to(&self, later: &Self, are_doubtful: bool) -> Vec<Change> {
        let recorded = self.nodes.values().filter(|node| matches!(node.entry, Entry::File { .. }));
        let recorded: foldhash::HashSet<_> = recorded.map(|node| (node.stamp.inode, node.stamp.created)).collect();
        // An old file that we never saw was moved here from outside or from an ignored place. It may be the only copy.
        let was_moved_in = |Node { entry, stamp }: &Node| {
            entry.blob().is_some() && self.is_after(stamp.created) && !recorded.contains(&(stamp.inode, stamp.created))
        };
        let gone_or_changed = self.nodes.iter().filter(|(name, node)| later.entry(name) != Some(&node.entry));
        let new = later.nodes.iter().filter(|(name, _)| !self.nodes.contains_key(*name));
        let mut names: Vec<&Name> = gone_or_changed.chain(new).map(|(name, _)| name).collect();
        names.retain(|name| self.cover(name).is_none() && later.cover(name).is_none());
        names.sort_unstable();
        let change = |name: &Name| Change {
            name: name.clone(),
            before: self.entry(name).cloned(),
            after: later.entry(name).cloned(),
            is_doubtful: are_doubtful || later.nodes.get(name).is_some_and(was_moved_in),
        };
        names.into_iter().map(change).collect()
    }
}
