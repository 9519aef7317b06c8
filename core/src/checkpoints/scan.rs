//! Takes a checkpoint. It looks at every file that is not ignored, and reads only those that may have changed.

use std::fs::{self, FileType};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{io, thread};

use foldhash::HashMap;

use super::files::{Checkpoint, Entry, Name, Node, Stamp, nanoseconds};
use super::git::joined;
use super::ignores::Ignores;
use super::objects::{MAX_FILE_BYTES, Objects};
use super::write::TEMPORARY_PREFIX;
use super::{AtPath, failed, if_present, system};
use crate::model::Result;

const MAX_ENTRIES: usize = 200_000;

pub(super) struct Scan<'a> {
    pub directory: &'a Path,
    pub objects: &'a Objects<'a>,
    /// Directories that are left alone wherever they are.
    pub excluded: &'a [PathBuf],
    /// The most that the files may come to.
    pub max_bytes: u64,
    /// Whether to record a name even if a pattern ignores it by now.
    pub follows: &'a dyn Fn(&[u8]) -> bool,
    /// Whether to read a file even if it looks unchanged.
    pub rereads: &'a dyn Fn(&[u8]) -> bool,
}

struct Found {
    name: Name,
    kind: FileType,
    stamp: Stamp,
}

struct Walk<'a> {
    scan: &'a Scan<'a>,
    previous: &'a Checkpoint,
    /// The directories that were read while git made its list.
    read_ahead: HashMap<Name, io::Result<Vec<Found>>>,
    nodes: Vec<(Name, Node)>,
    /// Files whose contents are yet to be stored.
    unread: Vec<Found>,
    bytes: u64,
}

impl Scan<'_> {
    /// `previous` gives the latest checkpoint, whose contents are all stored.
    pub fn take(&self, previous: impl FnOnce() -> Checkpoint) -> Result<Checkpoint> {
        let (began, directory, objects) = (nanoseconds(SystemTime::now()), self.directory, self.objects);
        let (ignores, previous, read_ahead) = thread::scope(|scope| {
            let ignores = scope.spawn(|| Ignores::around(objects.git, directory, &objects.repository));
            let previous = previous();
            let known = previous.nodes.iter().filter(|(_, node)| matches!(node.entry, Entry::Directory { .. }));
            let read_ahead = known.map(|(name, _)| (name.clone(), self.read_directory(name))).collect();
            (joined(ignores), previous, read_ahead)
        });
        let top = self.read_directory(b"").at(directory)?;
        if is_repository(&top) {
            return Err(failed(format!("{} is a git repository's own directory", directory.display())));
        }
        let mut walk = Walk { scan: self, previous: &previous, read_ahead, nodes: vec![], unread: vec![], bytes: 0 };
        walk.visit(&ignores?, 0, top)?;
        let Walk { mut nodes, unread, .. } = walk;
        let paths: Vec<PathBuf> = unread.iter().map(|found| self.path(&found.name)).collect();
        for (Found { name, stamp, .. }, blob) in unread.into_iter().zip(objects.add(&paths)?) {
            let entry = match if_present(blob) {
                Ok(Some(blob)) => Entry::File { mode: stamp.mode, blob },
                Ok(None) => continue,
                Err(_) => unrecorded(&stamp),
            };
            nodes.push((name, Node { entry, stamp }));
        }
        Ok(Checkpoint { began, nodes: nodes.into_iter().collect() })
    }

    fn path(&self, name: &[u8]) -> PathBuf {
        self.directory.join(system::path_of(name))
    }

    fn read_directory(&self, parent: &[u8]) -> io::Result<Vec<Found>> {
        let (mut all, slash): (_, &[u8]) = (Vec::new(), if parent.is_empty() { b"" } else { b"/" });
        for child in fs::read_dir(self.path(parent))?.take(MAX_ENTRIES + 1) {
            let child = child?;
            // This does not follow a link.
            let (own_name, metadata) = (child.file_name(), if_present(child.metadata())?);
            if let Some((own_name, metadata)) = system::bytes_of(&own_name).zip(metadata) {
                let name = [parent, slash, own_name].concat();
                all.push(Found { name, kind: metadata.file_type(), stamp: Stamp::of(&metadata) });
            }
        }
        // The checkpoint sorts all names, which costs little when they come in sorted runs.
        all.sort_unstable_by(|one, other| one.name.cmp(&other.name));
        Ok(all)
    }
}

impl Walk<'_> {
    /// Records what one repository's rules hold for. Its names start at the byte `start` of ours.
    fn visit(&mut self, ignores: &Ignores<'_>, start: usize, mut waiting: Vec<Found>) -> Result<()> {
        let mut unlisted = Vec::new();
        loop {
            while let Some(found) = waiting.pop() {
                if self.is_never_recorded(&found) {
                    self.push(found, Entry::Ignored)?;
                } else if ignores.lists(&found.name[start..]) || (self.scan.follows)(&found.name) {
                    self.record(found, &mut waiting)?;
                } else {
                    unlisted.push(found);
                }
            }
            if unlisted.is_empty() {
                return Ok(());
            }
            let ignored = ignores.ignored(unlisted.iter().map(|found| &found.name[start..]))?;
            for found in unlisted.drain(..) {
                match ignored.contains(&found.name[start..]) {
                    true => self.push(found, Entry::Ignored)?,
                    false => self.record(found, &mut waiting)?,
                }
            }
        }
    }

    fn is_never_recorded(&self, found: &Found) -> bool {
        let Found { name, kind, .. } = found;
        found.own_name().eq_ignore_ascii_case(b".git")
            || found.own_name().starts_with(TEMPORARY_PREFIX.as_bytes())
            || !(kind.is_file() || kind.is_dir() || kind.is_symlink())
            || (kind.is_dir() && self.scan.excluded.contains(&self.scan.path(name)))
    }

    /// Records an entry that no pattern ignores, and adds what it holds to `waiting`.
    fn record(&mut self, found: Found, waiting: &mut Vec<Found>) -> Result<()> {
        let entry = if found.kind.is_dir() {
            self.enter(&found, waiting)?
        } else if found.kind.is_symlink() {
            let target = fs::read_link(self.scan.path(&found.name));
            target.map(|it| system::bytes_of(it.as_os_str()).map_or(Entry::Ignored, |bytes| Entry::Link(bytes.into())))
        } else {
            return self.record_file(found);
        };
        match if_present(entry).unwrap_or_else(|_| Some(unrecorded(&found.stamp))) {
            Some(entry) => self.push(found, entry),
            None => Ok(()),
        }
    }

    /// The inner error says why the directory cannot be read, which does not fail the checkpoint.
    fn enter(&mut self, found: &Found, waiting: &mut Vec<Found>) -> Result<io::Result<Entry>> {
        let children =
            match self.read_ahead.remove(&found.name).unwrap_or_else(|| self.scan.read_directory(&found.name)) {
                Ok(children) if is_repository(&children) => return Ok(Ok(Entry::Ignored)),
                Ok(children) => children,
                Err(error) => return Ok(Err(error)),
            };
        let path = self.scan.path(&found.name);
        let own_rules = match children.iter().any(|child| child.own_name() == b".git") {
            true => Ignores::of_repository(self.scan.objects.git, &path, &path)?,
            false => None,
        };
        match own_rules {
            Some(ignores) => self.visit(&ignores, found.name.len() + 1, children)?,
            None => waiting.extend(children),
        }
        Ok(Ok(Entry::Directory { mode: found.stamp.mode }))
    }

    fn record_file(&mut self, found: Found) -> Result<()> {
        let stamp = found.stamp;
        if stamp.size > MAX_FILE_BYTES {
            return self.push(found, unrecorded(&stamp));
        }
        self.bytes += stamp.size;
        // A file that was written just as it was read could be written again with no change to its stamp.
        let is_settled = self.previous.is_after(stamp.changed) && !(self.scan.rereads)(&found.name);
        match self.previous.nodes.get(&found.name) {
            Some(old) if is_settled && old.stamp == stamp && old.entry.blob().is_some() => {
                self.push(found, old.entry.clone())
            }
            _ => {
                self.unread.push(found);
                self.check_limits()
            }
        }
    }

    fn push(&mut self, found: Found, entry: Entry) -> Result<()> {
        self.nodes.push((found.name, Node { entry, stamp: found.stamp }));
        self.check_limits()
    }

    fn check_limits(&self) -> Result<()> {
        let excess = if self.nodes.len() + self.unread.len() > MAX_ENTRIES {
            format!("more than {MAX_ENTRIES} files and directories")
        } else if self.bytes > self.scan.max_bytes {
            format!("more than {} bytes, which is the store's limit", self.scan.max_bytes)
        } else {
            return Ok(());
        };
        Err(failed(format!("{} holds {excess}; list what needs no undo in .gitignore", self.scan.directory.display())))
    }
}

impl Found {
    fn own_name(&self) -> &[u8] {
        memchr::memrchr(b'/', &self.name).map_or(&self.name, |slash| &self.name[slash + 1..])
    }
}

fn unrecorded(stamp: &Stamp) -> Entry {
    Entry::Unrecorded { size: stamp.size, modified: stamp.modified }
}

/// Whether these make up a repository's own directory, which need not be called `.git`.
fn is_repository(children: &[Found]) -> bool {
    ["HEAD", "objects", "refs"].iter().all(|name| children.iter().any(|child| child.own_name() == name.as_bytes()))
}
