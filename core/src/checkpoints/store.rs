//! The store's operations. Several processes may use one store at once.
//!
//! | File | Holds |
//! |---|---|
//! | `version` | The number of the format |
//! | `lock` | Is locked by each operation: alone by one that writes the user's files or removes a shelf, else shared |
//! | `machine-ID` | Nothing. A server that lacks this file is on another machine |
//! | `running/` | The claims of the turns that run |
//! | `directories/KEY/` | A shelf |

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Change, Checkpoint, Entry, parents, paths_of, text_of};
use super::git::Git;
use super::plan::Plan;
use super::running::{Claim, Lock, Running, are_nested};
use super::scan::Scan;
use super::shelf::{Log, Shelf, Step, children, key_of, replace_file};
use super::write::Writer;
use super::{AtPath, failed, if_present, system};
use crate::model::*;

const VERSION: &str = "1";
const FOLDER: &str = "codex-surface-checkpoints";
const DEFAULT_MAX_BYTES: u64 = 2 << 30;

#[derive(Clone)]
pub(crate) struct Store {
    pub(super) root: PathBuf,
    pub(super) max_bytes: u64,
    codex_home: PathBuf,
    /// Variables that git gets over this process's own.
    env: Vec<(String, String)>,
}

/// A turn that has its first checkpoint. If this is dropped, whatever has changed by the conversation's next checkpoint
/// counts as a conflict.
pub(crate) struct Recording {
    key: String,
    directory: PathBuf,
    claim: Claim,
    /// The files that are too large or cannot be read.
    pub unrecorded: Vec<String>,
}

/// What a restore takes back.
pub(crate) enum Target {
    /// This turn and all later ones.
    Turn(Id),
    LatestRestore,
}

/// The store, locked.
pub(super) struct Access<'a> {
    pub store: &'a Store,
    pub git: Git,
    pub running: Running,
    _lock: Lock,
}

/// Whether two paths lead to the same directory, or one to a directory inside the other.
pub(crate) fn overlap(one: &Path, other: &Path) -> bool {
    dunce::canonicalize(one).is_ok_and(|one| dunce::canonicalize(other).is_ok_and(|other| are_nested(&one, &other)))
}

impl Recording {
    pub fn directory(&self) -> &Path {
        &self.directory
    }
}

impl Store {
    /// It touches no file yet.
    pub fn new(codex_home: &Path, options: &CheckpointStoreOptions, env: Vec<(String, String)>) -> Self {
        let root = options.directory.as_deref().unwrap_or(codex_home).join(FOLDER);
        Self { root, max_bytes: options.max_bytes.unwrap_or(DEFAULT_MAX_BYTES), codex_home: codex_home.into(), env }
    }

    pub(super) fn shelves_path(&self) -> PathBuf {
        self.root.join("directories")
    }

    /// Makes the store if there is none, and waits for its lock.
    pub(super) fn enter(&self, is_alone: bool) -> Result<Access<'_>> {
        let (git, version, lock) = (Git::find(&self.env)?, self.root.join("version"), self.root.join("lock"));
        let running = Running(self.root.join("running"));
        if !version.exists() {
            self.root.parent().map_or(Ok(()), fs::create_dir_all).at(&self.root)?;
            // It holds copies of the user's files, so it is for the user alone.
            system::create_private_directory(&self.root)
                .or_else(|error| self.root.is_dir().then_some(()).ok_or(error))
                .at(&self.root)?;
            let _lock = Lock::take(&lock, true)?;
            if !version.exists() {
                fs::create_dir_all(&running.0).at(&running.0)?;
                fs::write(self.root.join(format!("machine-{}", uuid::Uuid::new_v4())), "").at(&self.root)?;
                replace_file(&version, format!("{VERSION}\n").as_bytes(), true)?;
            }
        }
        let lock = Lock::take(&lock, is_alone)?;
        match text_of(&fs::read(&version).at(&version)?).trim() {
            VERSION => Ok(Access { store: self, git, running, _lock: lock }),
            other => Err(failed(format!(
                "the checkpoint store {} has version {other:.20}, and this release reads only version {VERSION}",
                self.root.display()
            ))),
        }
    }

    /// A file that exists only on machines that share the store.
    pub fn machine_file(&self) -> Result<Option<PathBuf>> {
        let _access = self.enter(false)?;
        let is_it = |path: &PathBuf| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"machine-"));
        Ok(children(&self.root)?.into_iter().find(is_it))
    }

    /// The directories that hold conversations and checkpoints. Restoring them would lose both.
    fn excluded(&self) -> Result<[PathBuf; 2]> {
        let resolve = |path: &PathBuf| Ok(if_present(dunce::canonicalize(path)).at(path)?.unwrap_or(path.clone()));
        Ok([resolve(&self.root)?, resolve(&self.codex_home)?])
    }

    pub(super) fn resolve(&self, directory: &Path) -> Result<PathBuf> {
        let (directory, [root, codex_home]) = (dunce::canonicalize(directory).at(directory)?, self.excluded()?);
        if directory.starts_with(root) || directory == codex_home {
            return Err(failed(format!("{} holds Codex's own state, which is never recorded", directory.display())));
        }
        Ok(directory)
    }

    /// Takes the checkpoint before a turn.
    pub fn begin(&self, conversation: &str, directory: &Path) -> Result<Recording> {
        let (access, key) = (self.enter(false)?, key_of(conversation.as_bytes()));
        let directory = self.resolve(directory)?;
        let shelf = access.shelf(&directory)?;
        let mut log = access.settled_log(&shelf, &key, &directory)?;
        let claim = access.running.claim(&directory)?;
        let now = access.take(&shelf, &directory, &|_| false, &|_| false)?;
        shelf.keep_latest_as_before(&key)?;
        log.open = Some((Step { turn: None, began: now.began, changes: Vec::new() }, claim.id.clone()));
        shelf.save_log(&key, &log, false)?;
        let unrecorded = now.nodes.iter().filter(|(_, node)| matches!(node.entry, Entry::Unrecorded { .. }));
        Ok(Recording { unrecorded: unrecorded.map(|(name, _)| text_of(name)).collect(), key, directory, claim })
    }

    /// Notes which turn is being recorded, once the server has said so.
    pub fn name(&self, recording: &Recording, turn: &str) -> Result<()> {
        self.change_log(recording, |_, _, log| {
            log.open.iter_mut().for_each(|(step, _)| step.turn = Some(turn.into()));
            Ok(())
        })
    }

    /// Takes the checkpoint after a turn.
    pub fn end(&self, recording: Recording) -> Result<()> {
        self.change_log(&recording, |access, shelf, log| {
            access.close(shelf, &recording.key, &recording.directory, log, || recording.claim.was_shared())
        })
    }

    /// Drops a recording whose turn never started.
    pub fn cancel(&self, recording: Recording) -> Result<()> {
        self.change_log(&recording, |_, _, log| {
            log.open = None;
            Ok(())
        })
    }

    fn change_log(
        &self,
        recording: &Recording,
        change: impl FnOnce(&Access<'_>, &Shelf<'_>, &mut Log) -> Result<()>,
    ) -> Result<()> {
        let access = self.enter(false)?;
        let shelf = access.shelf(&recording.directory)?;
        let mut log = shelf.log(&recording.key)?;
        if log.open.as_ref().is_none_or(|(_, claim)| *claim != recording.claim.id) {
            return Err(failed("the checkpoint before the turn is no longer in the store"));
        }
        change(&access, &shelf, &mut log)?;
        shelf.save_log(&recording.key, &log, false)
    }

    /// What one turn changed.
    pub fn diff(&self, conversation: &str, directory: &Path, turn: &Id) -> Result<TurnDiff> {
        let (key, directory) = self.find_log(conversation, directory, || no_checkpoint(turn, directory))?;
        let access = self.enter(false)?;
        let shelf = access.shelf(&directory)?;
        let mut log = shelf.log(&key)?;
        if place_of(&log, turn, &directory).is_err() {
            log = access.settled_log(&shelf, &key, &directory)?;
        }
        let changes = &log.turns[place_of(&log, turn, &directory)?].changes;
        Ok(TurnDiff { paths: paths_of(changes), diff: shelf.objects.diff(changes)? })
    }

    /// Refuses with `missing`, before anything is made, if the conversation has no log for the directory.
    fn find_log(&self, conversation: &str, directory: &Path, missing: impl Fn() -> Error) -> Result<(String, PathBuf)> {
        let (key, directory) = (key_of(conversation.as_bytes()), self.resolve(directory)?);
        if Shelf::has_log(&self.shelf_path(&directory), &key) { Ok((key, directory)) } else { Err(missing()) }
    }

    fn shelf_path(&self, directory: &Path) -> PathBuf {
        self.shelves_path().join(key_of(directory.as_os_str().as_encoded_bytes()))
    }

    /// `before_write` is asked before each write, and its error stops the restore.
    pub fn restore(
        &self,
        conversation: &str,
        directory: &Path,
        target: &Target,
        options: &RestoreOptions,
        before_write: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<RestoreResult> {
        let (key, directory) = self.find_log(conversation, directory, || match target {
            Target::Turn(turn) => no_checkpoint(turn, directory),
            Target::LatestRestore => no_restore(),
        })?;
        let (is_dry_run, is_forced) = (options.dry_run == Some(true), options.force == Some(true));
        let access = self.enter(!is_dry_run)?;
        if access.running.has_any_in(&directory)? {
            return Err(running_in(&directory));
        }
        let shelf = access.shelf(&directory)?;
        let mut log = access.settled_log(&shelf, &key, &directory)?;
        let steps = match target {
            Target::Turn(turn) => &log.turns[place_of(&log, turn, &directory)?..],
            Target::LatestRestore => std::slice::from_ref(log.restores.last().ok_or_else(no_restore)?),
        };
        let history: Vec<&Change> = steps.iter().flat_map(|step| &step.changes).collect();
        let names: HashSet<&[u8]> = history.iter().flat_map(|it| parents(&it.name).chain([&it.name[..]])).collect();
        // If the turns changed what is ignored, the rules that hold now are theirs and not the user's.
        let changed_rules = names.iter().any(|name| name.rsplit(|byte| *byte == b'/').next() == Some(b".gitignore"));
        let follows = |name: &[u8]| changed_rules && names.contains(name);
        let now = access.take(&shelf, &directory, &follows, &|name| names.contains(name))?;
        let now = Writer::remove_leftovers(&directory, now, is_dry_run);

        let Plan { changes, conflicts } = Plan::new(&history, &now);
        let is_refused = !conflicts.is_empty() && !is_forced;
        let restored = if is_refused { Vec::new() } else { paths_of(&changes) };
        let result = RestoreResult { restored, conflicts: conflicts.iter().map(|name| text_of(name)).collect() };
        if is_refused || is_dry_run {
            return Ok(result);
        }
        // Nothing is touched unless both what is to be written and what it replaces can be read from the store.
        shelf.objects.read(&changes.iter().flat_map(Change::blobs).collect::<Vec<_>>(), |_, _| Ok(()))?;
        // An undo that overwrites nobody's work needs no undo of its own, so the next one goes further back.
        let steps_back = matches!(target, Target::LatestRestore) && (conflicts.is_empty() || changes.is_empty());
        if !steps_back && !changes.is_empty() {
            note_restore(&mut log, &changes, now.began);
            shelf.save_log(&key, &log, true)?;
        }
        Writer { directory: &directory, now: &now, before_write }.apply(&changes, &shelf.objects)?;
        if steps_back && conflicts.is_empty() {
            log.restores.pop();
        }
        log.is_restoring = false;
        shelf.save_log(&key, &log, true).map(|()| result)
    }
}

impl Access<'_> {
    pub fn shelf(&self, directory: &Path) -> Result<Shelf<'_>> {
        Shelf::lock_for(directory, self.store.shelf_path(directory), &self.git)
    }

    /// Takes a checkpoint. The arguments are as in [`Scan`].
    fn take(
        &self,
        shelf: &Shelf<'_>,
        directory: &Path,
        follows: &dyn Fn(&[u8]) -> bool,
        rereads: &dyn Fn(&[u8]) -> bool,
    ) -> Result<Checkpoint> {
        let (excluded, max_bytes) = (&self.store.excluded()?, self.store.max_bytes);
        let scan = Scan { directory, objects: &shelf.objects, excluded, max_bytes, follows, rereads };
        let now = scan.take(|| shelf.latest()).map_err(|error| failed(error.message))?;
        shelf.save_latest(&now).map(|()| now)
    }

    /// A conversation's log with no turn open. A turn whose end was missed is closed now.
    fn settled_log(&self, shelf: &Shelf<'_>, key: &str, directory: &Path) -> Result<Log> {
        let mut log = shelf.log(key)?;
        match &log.open {
            Some((_, claim)) if self.running.has(claim) => return Err(running_in(directory)),
            Some(_) => self.close(shelf, key, directory, &mut log, || true)?,
            None => return Ok(log),
        }
        shelf.save_log(key, &log, false).map(|()| log)
    }

    /// Takes the checkpoint after the open turn. `is_doubtful` says whether others may have made its changes.
    fn close(
        &self,
        shelf: &Shelf<'_>,
        key: &str,
        directory: &Path,
        log: &mut Log,
        is_doubtful: impl FnOnce() -> bool,
    ) -> Result<()> {
        let Some((step, _)) = log.open.take() else { return Ok(()) };
        let Some(before) = shelf.before(key)? else {
            // Without this turn, a restore to before an earlier one would be incomplete.
            log.turns.clear();
            return Ok(());
        };
        // A turn cannot hide what it did to a file by having the file ignored.
        let follows = |name: &[u8]| before.entry(name).is_some_and(|entry| *entry != Entry::Ignored);
        let after = self.take(shelf, directory, &follows, &|_| false)?;
        log.turns.push(Step { changes: before.changes_to(&after, is_doubtful()), ..step });
        Ok(())
    }
}

/// Notes what a restore is about to replace. One that finishes a restore which was cut short is undone with that one.
fn note_restore(log: &mut Log, changes: &[Change], began: i64) {
    if let Some(earlier) = log.restores.last_mut().filter(|_| log.is_restoring) {
        let noted: HashMap<&[u8], &Change> = earlier.changes.iter().map(|it| (&it.name[..], it)).collect();
        let is_noted = |change: &Change| {
            let has_copy =
                |old: &Change| change.before.as_ref().and_then(Entry::blob).is_none() || old.before == change.before;
            noted.get(&change.name[..]).is_some_and(|old| old.after == change.after && has_copy(old))
        };
        if changes.iter().all(is_noted) {
            earlier.began = began;
            return;
        }
    }
    log.restores.push(Step { turn: None, began, changes: changes.to_vec() });
    log.is_restoring = true;
}

fn place_of(log: &Log, turn: &Id, directory: &Path) -> Result<usize> {
    log.turns.iter().position(|step| step.turn.as_deref() == Some(turn)).ok_or_else(|| no_checkpoint(turn, directory))
}

fn no_checkpoint(turn: &Id, directory: &Path) -> Error {
    let message = format!(
        "turn {turn} has no checkpoint in {}: it ran without `checkpoints`, in another directory or conversation, or its \
         checkpoint was pruned",
        directory.display()
    );
    Error::new(ErrorCode::NotFound, message)
}

fn no_restore() -> Error {
    Error::new(ErrorCode::NotFound, "the conversation has no restore to undo in its directory")
}

pub(crate) fn running_in(directory: &Path) -> Error {
    Error::new(ErrorCode::Busy, format!("a turn is running in {}; wait for it or interrupt it", directory.display()))
}
