//! Works out what a restore has to do, and where that would lose somebody's work. It touches no file.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{Change, Checkpoint, Entry, Name, is_directory, is_leaf, parents, under};

/// The mode of a directory that a forced restore needs and that no change tells of. It opens nothing to others.
const NEW_DIRECTORY: Entry = Entry::Directory { mode: 0o700 };

pub(super) struct Plan {
    /// What a forced restore does, by name. Each starts from what is there now.
    pub changes: Vec<Change>,
    pub conflicts: BTreeSet<Name>,
}

struct Planner<'a> {
    now: &'a Checkpoint,
    wanted: BTreeMap<Name, Option<Entry>>,
    conflicts: BTreeSet<Name>,
}

impl Plan {
    /// Plans to take back `history`, which is oldest first.
    pub fn new(history: &[&Change], now: &Checkpoint) -> Self {
        let mut by_name: BTreeMap<&Name, Vec<&Change>> = BTreeMap::new();
        history.iter().for_each(|change| by_name.entry(&change.name).or_default().push(change));
        let mut planner = Planner { now, wanted: BTreeMap::new(), conflicts: BTreeSet::new() };
        by_name.iter().for_each(|(name, changes)| planner.take_back(name, changes));
        planner.provide_parents();
        planner.clear_directories();
        let change =
            |(name, after): (Name, _)| Change { before: now.entry(&name).cloned(), name, after, is_doubtful: false };
        let changes = planner.wanted.into_iter().map(change).filter(|change| change.before != change.after).collect();
        Self { changes, conflicts: planner.conflicts }
    }
}

impl Planner<'_> {
    fn take_back(&mut self, name: &Name, changes: &[&Change]) {
        let (current, target, cover) = (self.now.entry(name), changes[0].before.as_ref(), self.now.cover(name));
        if cover == Some(&Entry::Ignored) || (cover.is_none() && current == target) {
            return;
        }
        // We lack either what was there or a copy of what is there now, so not even force touches it.
        if [cover, current, target].iter().any(|entry| matches!(entry, Some(Entry::Unrecorded { .. }))) {
            self.conflicts.insert(name.clone());
            return;
        }
        let is_safe = match (current, target) {
            // A restore that was cut short leaves a directory open to its owner. Any other mode is somebody's choice.
            (Some(Entry::Directory { mode }), Some(Entry::Directory { mode: wanted })) => {
                if *mode != wanted | 0o700 && !leads_back(changes, current, |one, other| one == other) {
                    return;
                }
                true
            }
            // It goes only once it is empty.
            (Some(Entry::Directory { .. }), None) => true,
            // A restore that was cut short may have removed a file and not yet made the directory, or the reverse.
            (None, _)
                if changes.iter().any(|it| it.after.is_some() && is_leaf(it.after.as_ref()) != is_leaf(target)) =>
            {
                true
            }
            _ => leads_back(changes, current, |one, other| one == other || (is_directory(one) && is_directory(other))),
        };
        if !is_safe {
            self.conflicts.insert(name.clone());
        }
        self.wanted.insert(name.clone(), target.cloned());
    }

    /// Sees to it that only real directories lead to what is written, so that nothing is written through a link.
    fn provide_parents(&mut self) {
        let names: Vec<Name> =
            self.wanted.iter().filter(|(_, it)| it.is_some()).map(|(name, _)| name.clone()).collect();
        for name in names {
            if parents(&name).any(|parent| self.wanted.get(parent).is_some_and(|it| is_leaf(it.as_ref()))) {
                // Somebody made it between two turns, in a directory that becomes a file again.
                self.wanted.remove(&name);
                continue;
            }
            for parent in parents(&name) {
                let (current, wanted) = (self.now.entry(parent), self.wanted.get(parent));
                if is_directory(wanted.map_or(current, Option::as_ref)) {
                    continue;
                }
                if wanted.is_none() && current.is_some() {
                    self.conflicts.insert(parent.into());
                }
                let directory = current.filter(|_| is_directory(current)).cloned().unwrap_or(NEW_DIRECTORY);
                self.wanted.insert(parent.into(), Some(directory));
            }
        }
    }

    /// Decides about each directory that is to go and that holds something which would stay.
    fn clear_directories(&mut self) {
        let leaving =
            self.wanted.iter().filter(|(name, it)| is_directory(self.now.entry(name)) && !is_directory(it.as_ref()));
        let leaving: Vec<(Name, bool)> = leaving.map(|(name, wanted)| (name.clone(), wanted.is_some())).collect();
        for (name, is_replaced) in leaving.into_iter().rev() {
            let staying = under(&self.now.nodes, &name).filter(|(inner, _)| self.wanted.get(*inner) != Some(&None));
            let staying: Vec<_> = staying.collect();
            if staying.is_empty() {
                continue;
            }
            if is_replaced {
                self.conflicts.insert(name.clone());
            }
            let has_copy = |entry: &Entry| !matches!(entry, Entry::Ignored | Entry::Unrecorded { .. });
            if is_replaced && staying.iter().all(|(_, node)| has_copy(&node.entry)) {
                for (inner, node) in staying {
                    self.wanted.insert(inner.clone(), None);
                    self.conflicts.extend(is_leaf(Some(&node.entry)).then(|| inner.clone()));
                }
            } else {
                self.wanted.remove(&name);
            }
        }
    }
}

/// Whether the changes alone explain how a name came to be what it is. One that does not fit is passed over, because an
/// earlier restore may have taken it back.
fn leads_back<'a>(
    changes: &[&'a Change],
    mut state: Option<&'a Entry>,
    is_same: fn(Option<&Entry>, Option<&Entry>) -> bool,
) -> bool {
    let target = changes[0].before.as_ref();
    changes.iter().rev().any(|change| {
        if !change.is_doubtful && is_same(state, change.after.as_ref()) {
            state = change.before.as_ref();
        }
        is_same(state, target)
    })
}
