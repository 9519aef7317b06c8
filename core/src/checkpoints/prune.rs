//! Keeps the store within its size, and frees what a deleted conversation had in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::AtPath;
use super::shelf::{Log, Shelf, Step, children, key_of};
use super::store::{Access, Recording, Store};
use crate::model::Result;

/// Git looks for contents in each pack in turn, and a pack is two or three files.
const MAX_PACK_FILES: usize = 100;

impl Store {
    /// Does the upkeep that is due after a turn in this directory.
    pub fn prune(&self, directory: &Path) -> Result<()> {
        {
            let access = self.enter(false)?;
            let shelf = access.shelf(&self.resolve(directory)?)?;
            if shelf.objects.pack_files()?.len() > MAX_PACK_FILES {
                shelf.compact()?;
            }
        }
        if size_of(&self.root) <= self.max_bytes {
            return Ok(());
        }
        let access = self.enter(true)?;
        access.shelves()?.into_iter().try_for_each(|path| access.shrink(path, |_| false, true))?;
        // Going well below the limit keeps the next turns from paying for this again.
        while size_of(&self.root) > self.max_bytes / 4 * 3 {
            let mut times = access.times()?;
            // The latest turn or restore stays, whatever it takes.
            times.sort_unstable();
            times.dedup();
            times.pop();
            let Some(&last_dropped) = times.get(times.len() / 4) else { break };
            for path in access.shelves()? {
                access.shrink(path, |step| step.began <= last_dropped, false)?;
            }
        }
        Ok(())
    }

    /// Frees a conversation's share. Where there is no store, it makes none.
    pub fn forget(&self, conversation: &str, recording: Option<Recording>) -> Result<()> {
        drop(recording);
        let key = key_of(conversation.as_bytes());
        if !children(&self.shelves_path())?.iter().any(|path| Shelf::has_log(path, &key)) {
            return Ok(());
        }
        let access = self.enter(true)?;
        for path in access.shelves()?.into_iter().filter(|path| Shelf::has_log(path, &key)) {
            Shelf::lock(path.clone(), &access.git)?.save_log(&key, &Log::default(), false)?;
            access.shrink(path, |_| false, true)?;
        }
        Ok(())
    }
}

impl Access<'_> {
    fn shelves(&self) -> Result<Vec<PathBuf>> {
        Ok(children(&self.store.shelves_path())?.into_iter().filter(|path| path.is_dir()).collect())
    }

    /// When each step began that is not a running turn.
    fn times(&self) -> Result<Vec<i64>> {
        let mut times = Vec::new();
        for path in self.shelves()? {
            let shelf = Shelf::lock(path, &self.git)?;
            for key in shelf.keys()? {
                let mut log = shelf.log(&key)?;
                log.open.take_if(|(_, claim)| self.running.has(claim));
                times.extend(log.steps().map(|step| step.began));
            }
        }
        Ok(times)
    }

    /// Drops steps from a shelf, then the contents that only they needed, and the shelf itself once it has no log.
    fn shrink(&self, path: PathBuf, is_dropped: impl Fn(&Step) -> bool, mut has_waste: bool) -> Result<()> {
        let shelf = Shelf::lock(path.clone(), &self.git)?;
        for key in shelf.keys()? {
            let mut log = shelf.log(&key)?;
            let count = log.steps().count();
            if log.open.take_if(|(step, claim)| is_dropped(step) && !self.running.has(claim)).is_some() {
                log.turns.clear();
            }
            // A turn cannot be restored without the later ones, even if the clock was set back between them.
            for steps in [&mut log.turns, &mut log.restores] {
                let end = steps.iter().rposition(&is_dropped).map_or(0, |last| last + 1);
                steps.drain(..end);
            }
            if log.steps().count() < count {
                shelf.save_log(&key, &log, true)?;
                has_waste = true;
            }
        }
        if !shelf.keys()?.is_empty() {
            return if has_waste { shelf.compact() } else { Ok(()) };
        }
        drop(shelf);
        // If the removal is cut short, what is left must not speak of contents that are gone.
        let _ = ["latest", "directory"].map(|name| fs::remove_file(path.join(name)));
        fs::remove_dir_all(&path).at(&path)
    }
}

/// The bytes in the files under a directory.
pub(super) fn size_of(directory: &Path) -> u64 {
    let sizes = fs::read_dir(directory).into_iter().flatten().flatten().map(|child| match child.metadata() {
        Ok(found) if found.is_dir() => size_of(&child.path()),
        found => found.map_or(0, |found| found.len()),
    });
    sizes.sum()
}
