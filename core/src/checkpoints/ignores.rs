//! Asks git which files it ignores, by the rules of the user's own repository where there is one.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::files::{Name, parents};
use super::git::{Call, Git};
use super::system;
use crate::model::Result;

/// The rules for one directory and what it holds, apart from nested repositories. Names start from that directory.
pub(super) struct Ignores<'a> {
    git: &'a Git,
    repository: PathBuf,
    work_tree: PathBuf,
    directory: PathBuf,
    /// What is tracked or not ignored, with the directories that lead to it.
    listed: HashSet<Name>,
}

impl<'a> Ignores<'a> {
    /// With no repository around the directory, the `empty` one lets `.gitignore` files hold all the same.
    pub fn around(git: &'a Git, directory: &Path, empty: &Path) -> Result<Self> {
        for work_tree in directory.ancestors().filter(|it| it.join(".git").symlink_metadata().is_ok()) {
            let Some(found) = Self::of_repository(git, work_tree, directory)? else { continue };
            // A repository that ignores the whole directory, as one of dotfiles does, has no say in it.
            if work_tree != directory && found.ignores_own_directory()? {
                break;
            }
            return Ok(found);
        }
        Self::new(git, empty.into(), directory, directory).with_list()
    }

    /// Gives `None` if the `.git` of `work_tree` is no repository.
    pub fn of_repository(git: &'a Git, work_tree: &Path, directory: &Path) -> Result<Option<Self>> {
        let new = || Self::new(git, work_tree.join(".git"), work_tree, directory);
        match new().with_list() {
            Err(_) if new().call(&["rev-parse", "--git-dir"]).output(b"").is_err() => Ok(None),
            listed => listed.map(Some),
        }
    }

    fn new(git: &'a Git, repository: PathBuf, work_tree: &Path, directory: &Path) -> Self {
        Self { git, repository, work_tree: work_tree.into(), directory: directory.into(), listed: HashSet::default() }
    }

    fn call(&self, arguments: &[&'static str]) -> Call {
        self.git.asking(&self.repository, &self.work_tree, &self.directory, arguments)
    }

    fn with_list(mut self) -> Result<Self> {
        let output = self.call(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).output(b"")?;
        self.listed.reserve(memchr::memchr_iter(0, &output).count() * 9 / 8);
        for name in output.split(|byte| *byte == 0) {
            // A nested repository is listed with a final slash, and so is among its own parents.
            for parent in parents(name).rev() {
                if self.listed.contains(parent) {
                    break;
                }
                self.listed.insert(parent.into());
            }
            self.listed.insert(name.into());
        }
        Ok(self)
    }

    /// True means that the name is not ignored. Most others are, but only [`Self::ignored`] can tell: git lists no
    /// empty directory, and may spell a name as its index does.
    pub fn lists(&self, name: &[u8]) -> bool {
        self.listed.contains(name)
    }

    /// Those of the names that a pattern ignores.
    pub fn ignored<'n>(&self, names: impl Iterator<Item = &'n [u8]>) -> Result<HashSet<Name>> {
        // The prefix keeps git from reading a leading colon as an instruction.
        let input: Vec<u8> = names.flat_map(|name| [b"./", name, b"\0"].concat()).collect();
        let output = self.call(&["check-ignore", "-z", "--stdin", "--no-index"]).output(&input)?;
        Ok(output.split(|byte| *byte == 0).filter_map(|name| name.strip_prefix(b"./")).map(Name::from).collect())
    }

    fn ignores_own_directory(&self) -> Result<bool> {
        let inside = self.directory.strip_prefix(&self.work_tree).unwrap_or(&self.directory);
        let top = Self::new(self.git, self.repository.clone(), &self.work_tree, &self.work_tree);
        Ok(!top.ignored(system::bytes_of(inside.as_os_str()).into_iter())?.is_empty())
    }
}
