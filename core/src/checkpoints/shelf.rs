//! What the store keeps for one directory.
//!
//! | File | Holds |
//! |---|---|
//! | `contents/` | The git repository of file contents |
//! | `latest` | The latest checkpoint, by which the next one knows what it need not read |
//! | `logs/KEY` | A conversation's [`Log`] |
//! | `before/KEY` | The checkpoint before that conversation's open turn |
//! | `directory` | The directory's path, for people. It is written last when the shelf is made |

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::files::{Change, Checkpoint};
use super::git::Git;
use super::objects::Objects;
use super::running::Lock;
use super::{AtPath, failed, if_present};
use crate::model::Result;

/// What one conversation did in one directory.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    /// Oldest first, as are the restores.
    pub turns: Vec<Step>,
    pub restores: Vec<Step>,
    /// The latest restore may have been cut short.
    pub is_restoring: bool,
    /// The turn that has a checkpoint before it and none after it yet, with the id of its claim.
    pub open: Option<(Step, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    /// A restore has none, nor has a turn whose start the server never answered.
    pub turn: Option<String>,
    pub began: i64,
    pub changes: Vec<Change>,
}

impl Log {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.turns.iter().chain(&self.restores).chain(self.open.iter().map(|(step, _)| step))
    }
}

/// A shelf, locked against other threads and processes.
pub(super) struct Shelf<'a> {
    pub path: PathBuf,
    pub objects: Objects<'a>,
    _lock: Lock,
}

/// A file name that stands for any text.
pub(super) fn key_of(text: &[u8]) -> String {
    Sha1::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl<'a> Shelf<'a> {
    pub fn lock(path: PathBuf, git: &'a Git) -> Result<Self> {
        let objects = Objects { git, repository: path.join("contents") };
        Ok(Self { _lock: Lock::take(&path.join("lock"), true)?, objects, path })
    }

    /// Makes the shelf if there is none.
    pub fn lock_for(directory: &Path, path: PathBuf, git: &'a Git) -> Result<Self> {
        ["logs", "before"].iter().try_for_each(|name| fs::create_dir_all(path.join(name))).at(&path)?;
        let (label, shelf) = (path.join("directory"), Self::lock(path, git)?);
        if !label.exists() {
            shelf.objects.create()?;
            replace_file(&label, directory.as_os_str().as_encoded_bytes(), false)?;
        }
        Ok(shelf)
    }

    pub fn has_log(shelf: &Path, key: &str) -> bool {
        shelf.join("logs").join(key).exists()
    }

    /// The keys of the conversations that have a log here.
    pub fn keys(&self) -> Result<Vec<String>> {
        let logs = children(&self.path.join("logs"))?;
        let whole = logs.iter().filter(|path| path.extension().is_none());
        Ok(whole.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
    }

    pub fn log(&self, key: &str) -> Result<Log> {
        load(&self.path.join("logs").join(key)).map(Option::unwrap_or_default)
    }

    /// With `is_durable` the log is on the disk when this returns. A log with nothing in it is removed.
    pub fn save_log(&self, key: &str, log: &Log, is_durable: bool) -> Result<()> {
        let (path, before) = (self.path.join("logs").join(key), self.before_path(key));
        match log.steps().next() {
            Some(_) => save(&path, log, is_durable)?,
            None => drop(if_present(fs::remove_file(&path)).at(&path)?),
        }
        if log.open.is_none() {
            if_present(fs::remove_file(&before)).at(&before)?;
        }
        Ok(())
    }

    /// One that cannot be read only costs time, since every file is then read.
    pub fn latest(&self) -> Checkpoint {
        load(&self.path.join("latest")).ok().flatten().unwrap_or_default()
    }

    pub fn save_latest(&self, checkpoint: &Checkpoint) -> Result<()> {
        save(&self.path.join("latest"), checkpoint, false)
    }

    fn before_path(&self, key: &str) -> PathBuf {
        self.path.join("before").join(key)
    }

    pub fn before(&self, key: &str) -> Result<Option<Checkpoint>> {
        load(&self.before_path(key))
    }

    /// Makes the latest checkpoint the one before a conversation's turn.
    pub fn keep_latest_as_before(&self, key: &str) -> Result<()> {
        let (latest, before) = (self.path.join("latest"), self.before_path(key));
        if_present(fs::remove_file(&before)).at(&before)?;
        fs::hard_link(&latest, &before).or_else(|_| fs::copy(&latest, &before).map(drop)).at(&before)
    }

    /// Drops the contents that nothing here needs.
    pub fn compact(&self) -> Result<()> {
        let blobs_of = |it: Checkpoint| it.nodes.into_values().filter_map(|node| node.entry.blob().map(String::from));
        let mut needed: BTreeSet<String> = blobs_of(load(&self.path.join("latest"))?.unwrap_or_default()).collect();
        for key in self.keys()? {
            let log = self.log(&key)?;
            needed.extend(log.steps().flat_map(|step| &step.changes).flat_map(Change::blobs).map(String::from));
            needed.extend(self.before(&key)?.into_iter().flat_map(blobs_of));
        }
        self.objects.keep_only(&needed)
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let damaged = |_| failed(format!("the checkpoint store is damaged: remove {}", path.display()));
    if_present(fs::read(path)).at(path)?.map(|bytes| postcard::from_bytes(&bytes).map_err(damaged)).transpose()
}

fn save(path: &Path, value: &impl Serialize, is_durable: bool) -> Result<()> {
    let bytes = postcard::to_allocvec(value).map_err(|error| failed(format!("{}: {error}", path.display())))?;
    replace_file(path, &bytes, is_durable)
}

/// Nobody sees the file half written. The caller holds a lock that keeps other writers away.
pub(super) fn replace_file(path: &Path, bytes: &[u8], is_durable: bool) -> Result<()> {
    let temporary = path.with_extension("new");
    let write = || {
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        if is_durable {
            file.sync_all()?;
        }
        drop(file);
        fs::rename(&temporary, path)
    };
    write().at(path)?;
    if let Some(parent) = path.parent().filter(|_| is_durable) {
        // Not every system can do this for a directory.
        let _ = File::open(parent).and_then(|parent| parent.sync_all());
    }
    Ok(())
}

/// What a directory holds, which is nothing if it is not there.
pub(super) fn children(directory: &Path) -> Result<Vec<PathBuf>> {
    let found = if_present(fs::read_dir(directory)).at(directory)?;
    found.into_iter().flatten().map(|child| Ok(child?.path())).collect::<std::io::Result<_>>().at(directory)
}
