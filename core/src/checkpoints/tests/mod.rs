//! The store on real directories and the real git. A closure or a shell script stands in for each turn.

mod conflicts;
mod limits;
mod properties;
mod repositories;
mod restoring;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Store, Target};
use crate::model::*;

const CHAT: &str = "chat";

/// A directory to work in, beside a home for Codex and git, and a directory `outside`.
struct Desk {
    root: PathBuf,
    work: PathBuf,
    env: Vec<(String, String)>,
    options: CheckpointStoreOptions,
    turns: Cell<u32>,
    _temporary: tempfile::TempDir,
}

/// Each path under a directory, with its mode and its contents or target.
type Tree = BTreeMap<PathBuf, (u32, Vec<u8>)>;

fn tree_of(directory: &Path) -> Tree {
    let mut tree = Tree::new();
    for child in fs::read_dir(directory).unwrap() {
        let path = child.unwrap().path();
        let metadata = path.symlink_metadata().unwrap();
        let contents = match fs::read_link(&path) {
            Ok(target) => target.into_os_string().into_encoded_bytes(),
            Err(_) if metadata.is_file() => fs::read(&path).unwrap(),
            Err(_) => Vec::new(),
        };
        if metadata.is_dir() {
            tree.extend(tree_of(&path));
        }
        tree.insert(path, (metadata.permissions().mode(), contents));
    }
    tree
}

impl Desk {
    /// Runs `script` in the new directory.
    fn new(script: &str) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        ["wörk dir", "home", "outside"].iter().for_each(|name| fs::create_dir(root.join(name)).unwrap());
        let (home, settings) = (root.join("home"), root.join("home/.gitconfig"));
        fs::write(&settings, "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n").unwrap();
        let env = [("HOME", &home), ("XDG_CONFIG_HOME", &home), ("GIT_CONFIG_GLOBAL", &settings)];
        let mut env = Vec::from(env.map(|(name, path)| (name.to_owned(), path.to_str().unwrap().to_owned())));
        env.push(("GIT_CONFIG_NOSYSTEM".into(), "1".into()));
        let (work, options) = (root.join("wörk dir"), CheckpointStoreOptions::new());
        let desk = Self { root, work, env, options, turns: Cell::new(0), _temporary: temporary };
        desk.sh(script);
        desk
    }

    /// Each call makes the store anew, as a restarted host would.
    fn store(&self) -> Store {
        Store::new(&self.root.join("home"), &self.options, self.env.clone())
    }

    #[track_caller]
    fn sh(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).envs(self.env.iter().take(4).cloned());
        let output = shell.args(["-ec", script]).current_dir(&self.work).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
    }

    fn tree(&self) -> Tree {
        tree_of(&self.work)
    }

    #[track_caller]
    fn turn(&self, script: &str) -> Id {
        self.turn_of(CHAT, || drop(self.sh(script)))
    }

    #[track_caller]
    fn turn_of(&self, conversation: &str, work: impl FnOnce()) -> Id {
        let (store, turn) = (self.store(), format!("turn-{}", self.turns.replace(self.turns.get() + 1)));
        let recording = store.begin(conversation, &self.work).unwrap();
        store.name(&recording, &turn).unwrap();
        work();
        store.end(recording).unwrap();
        store.prune(&self.work).unwrap();
        turn.into()
    }

    fn try_restore(&self, target: Target, options: RestoreOptions) -> Result<RestoreResult> {
        self.store().restore(CHAT, &self.work, &target, &options, &|| Ok(()))
    }

    #[track_caller]
    fn restore(&self, turn: &Id) -> RestoreResult {
        self.try_restore(Target::Turn(turn.clone()), RestoreOptions::new()).unwrap()
    }

    #[track_caller]
    fn force(&self, turn: &Id) -> RestoreResult {
        self.try_restore(Target::Turn(turn.clone()), RestoreOptions::new().force(true)).unwrap()
    }

    #[track_caller]
    fn undo(&self) -> RestoreResult {
        self.try_restore(Target::LatestRestore, RestoreOptions::new()).unwrap()
    }

    /// Checks that a turn which runs `script` is undone exactly, and gives the paths that were restored.
    #[track_caller]
    fn round_trip(&self, script: &str) -> Vec<String> {
        let before = self.tree();
        let result = self.restore(&self.turn(script));
        assert_eq!(result.conflicts, [""; 0]);
        assert_eq!(self.tree(), before);
        result.restored
    }

    /// Checks that a restore finds these conflicts and touches nothing, and that a forced one can be undone.
    #[track_caller]
    fn assert_conflicts(&self, turn: &Id, conflicts: &[&str]) {
        let (before, outside) = (self.tree(), tree_of(&self.root.join("outside")));
        assert_eq!(self.restore(turn), outcome(&[], conflicts));
        assert_eq!(self.tree(), before);
        let forced = self.force(turn);
        assert_eq!(forced.conflicts, conflicts);
        assert_ne!(self.tree(), before);
        assert_eq!(self.undo(), RestoreResult { conflicts: Vec::new(), ..forced });
        assert_eq!((self.tree(), tree_of(&self.root.join("outside"))), (before, outside));
    }

    /// Returns once the store takes every file that exists now for an old one.
    fn let_files_age(&self) {
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
}

fn outcome(restored: &[&str], conflicts: &[&str]) -> RestoreResult {
    let owned = |paths: &[&str]| paths.iter().map(|path| path.to_string()).collect();
    RestoreResult { restored: owned(restored), conflicts: owned(conflicts) }
}
