//! Carries out a restore. A file is written beside its place and then renamed, so it is whole at every moment, and
//! nothing is written through a symbolic or a hard link.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{Change, Checkpoint, Entry, Stamp, is_directory, is_leaf, parents, text_of};
use super::objects::Objects;
use super::{AtPath, if_present, system};
use crate::model::{Error, ErrorCode, Result};

pub(super) const TEMPORARY_PREFIX: &str = ".codex-surface-restore-";

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub directory: &'a Path,
    /// The checkpoint that the changes were planned from.
    pub now: &'a Checkpoint,
    /// Is called before each write. Tests cut a restore short with it.
    pub before_write: &'a (dyn Fn() -> Result<()> + Sync),
}

impl Writer<'_> {
    /// Removes the temporary files of a restore that was cut short, and returns the checkpoint without them.
    pub fn remove_leftovers(directory: &Path, mut now: Checkpoint, is_dry_run: bool) -> Checkpoint {
        now.nodes.retain(|name, _| {
            let own_name = name.rsplit(|byte| *byte == b'/').next().unwrap_or_default();
            let id = own_name.strip_prefix(TEMPORARY_PREFIX.as_bytes()).map(uuid::Uuid::try_parse_ascii);
            let remove = || system::remove_file_or_link(&directory.join(system::path_of(name))).is_ok();
            !(matches!(id, Some(Ok(_))) && (is_dry_run || remove()))
        });
        now
    }

    /// `changes` are sorted by name, so a directory comes before what it holds.
    pub fn apply(&self, changes: &[Change], objects: &Objects<'_>) -> Result<()> {
        let mut modes = BTreeMap::new();
        let written =
            self.open_directories(changes, &mut modes).and_then(|()| self.write(changes, objects, &mut modes));
        // This comes last, since a directory's own mode may keep us out of it.
        let closed = modes.iter().rev().try_for_each(|(name, mode)| self.set_directory_mode(name, *mode));
        written.and(closed)
    }

    /// Lets us write in read-only directories, and notes the modes to give back.
    fn open_directories<'c>(&self, changes: &'c [Change], modes: &mut BTreeMap<&'c [u8], u32>) -> Result<()> {
        for parent in changes.iter().flat_map(|change| parents(&change.name)) {
            if let Some(&Entry::Directory { mode }) = self.now.entry(parent)
                && mode & 0o700 != 0o700
                && modes.insert(parent, mode).is_none()
            {
                self.set_directory_mode(parent, mode | 0o700)?;
            }
        }
        Ok(())
    }

    fn write<'c>(
        &self,
        changes: &'c [Change],
        objects: &Objects<'_>,
        modes: &mut BTreeMap<&'c [u8], u32>,
    ) -> Result<()> {
        for change in changes.iter().rev().filter(|change| is_removed_first(change)) {
            self.remove(change)?;
            modes.remove(&change.name[..]);
        }
        let (mut files, mut blobs) = (Vec::new(), Vec::new());
        for change in changes {
            match &change.after {
                Some(Entry::Directory { mode }) => {
                    if !is_directory(change.before.as_ref()) {
                        self.create_directory(&change.name, *mode)?;
                    }
                    modes.insert(&change.name, *mode);
                }
                Some(Entry::Link(target)) => self.replace(change, |path| system::create_link(target, path))?,
                Some(Entry::File { mode, blob }) => {
                    files.push((change, *mode));
                    blobs.push(blob.as_str());
                }
                _ => {}
            }
        }
        objects.read(&blobs, |place, contents| {
            let (change, mode) = files[place];
            self.replace(change, |path| {
                let mut file = system::create_private_file(path)?;
                file.write_all(contents)?;
                system::set_mode(path, mode)?;
                file.sync_all()
            })
        })
    }

    fn remove(&self, change: &Change) -> Result<()> {
        let path = self.reach(&change.name)?;
        (self.before_write)()?;
        if is_directory(change.before.as_ref()) {
            return fs::remove_dir(&path).at(&path);
        }
        self.check_unchanged(&change.name, &path)?;
        system::remove_file_or_link(&path).at(&path)
    }

    fn create_directory(&self, name: &[u8], mode: u32) -> Result<()> {
        let path = self.reach(name)?;
        (self.before_write)()?;
        system::create_private_directory(&path).at(&path)?;
        system::keep_owner(&path, &parent_of(&path)?);
        system::set_mode(&path, mode | 0o700).at(&path)
    }

    fn set_directory_mode(&self, name: &[u8], mode: u32) -> Result<()> {
        let path = self.reach(name)?;
        if !path.symlink_metadata().at(&path)?.is_dir() {
            return Err(changed_meanwhile(name));
        }
        system::set_mode(&path, mode).at(&path)
    }

    /// Lets `create` make a file or a link under a temporary name, and moves that into place.
    fn replace(&self, change: &Change, create: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        let path = self.reach(&change.name)?;
        let temporary = path.with_file_name(format!("{TEMPORARY_PREFIX}{}", uuid::Uuid::new_v4()));
        let replaced = create(&temporary).at(&path).and_then(|()| {
            (self.before_write)()?;
            self.reach(&change.name)?;
            let owner = if is_leaf(change.before.as_ref()) {
                self.check_unchanged(&change.name, &path)?
            } else if if_present(path.symlink_metadata()).at(&path)?.is_none() {
                parent_of(&path)?
            } else {
                return Err(changed_meanwhile(&change.name));
            };
            system::keep_owner(&temporary, &owner);
            fs::rename(&temporary, &path).at(&path)
        });
        replaced.inspect_err(|_| drop(system::remove_file_or_link(&temporary)))
    }

    /// A name's path, once it is seen that only real directories lead there.
    fn reach(&self, name: &[u8]) -> Result<PathBuf> {
        let path = |name| self.directory.join(system::path_of(name));
        match parents(name).find(|parent| !path(parent).symlink_metadata().is_ok_and(|found| found.is_dir())) {
            Some(parent) => Err(changed_meanwhile(parent)),
            None => Ok(path(name)),
        }
    }

    /// Refuses a file that is no longer the one of which we have a copy.
    fn check_unchanged(&self, name: &[u8], path: &Path) -> Result<Metadata> {
        // Removing another link to the same file moves the time of its last change.
        let is_same = |old: Stamp, found: &Metadata| Stamp { changed: old.changed, ..Stamp::of(found) } == old;
        let (old, found) = (self.now.nodes.get(name), if_present(path.symlink_metadata()).at(path)?);
        found.filter(|found| old.is_some_and(|old| is_same(old.stamp, found))).ok_or_else(|| changed_meanwhile(name))
    }
}

/// A rename can replace a file or a link by another, but cannot remove one or trade one for a directory.
fn is_removed_first(Change { before, after, .. }: &Change) -> bool {
    before.is_some() && (after.is_none() || is_directory(before.as_ref()) != is_directory(after.as_ref()))
}

fn parent_of(path: &Path) -> Result<Metadata> {
    let parent = path.parent().unwrap_or(path);
    parent.metadata().at(parent)
}

fn changed_meanwhile(name: &[u8]) -> Error {
    let message = format!("{} changed while files were being restored, so the restore stopped there", text_of(name));
    Error::new(ErrorCode::FileConflict, message)
}
