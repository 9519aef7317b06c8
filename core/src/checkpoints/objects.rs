//! The contents of files, in a git repository of our own. It has no branches, since our logs say what is needed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use super::files::{Change, Entry};
use super::git::{Call, Git, read_all};
use super::{AtPath, failed, system};
use crate::model::Result;

pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

pub(super) struct Objects<'a> {
    pub git: &'a Git,
    pub repository: PathBuf,
}

impl Objects<'_> {
    fn call(&self, arguments: &[&'static str]) -> Call {
        self.git.storing(&self.repository, arguments)
    }

    pub fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.repository).at(&self.repository)?;
        self.call(&["init", "--quiet", "--bare", "--template="]).output(b"").map(drop)
    }

    /// Gives `write` the input of `git fast-import`, and returns the ids that it asked for.
    fn import<T: Send>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T> + Send) -> Result<(T, Vec<String>)> {
        let call = self.call(&["fast-import", "--quiet", "--done", "--depth=0"]);
        let write = |stream: &mut dyn Write| write(stream).and_then(|it| stream.write_all(b"done\n").map(|()| it));
        let (written, ids) = call.run(write, read_all)?;
        Ok((written, String::from_utf8_lossy(&ids).lines().map(String::from).collect()))
    }

    /// Stores files byte for byte. Gives for each its id, or why it could not be read.
    pub fn add(&self, paths: &[PathBuf]) -> Result<Vec<io::Result<String>>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let (outcomes, ids) = self.import(|stream| {
            let add = |path: &PathBuf| match read_file(path) {
                Ok(contents) => {
                    stream.write_all(b"blob\nmark :1\n")?;
                    write_data(stream, &contents)?;
                    stream.write_all(b"get-mark :1\n").map(Ok)
                }
                Err(error) => Ok(Err(error)),
            };
            paths.iter().map(add).collect::<io::Result<Vec<_>>>()
        })?;
        if ids.len() != outcomes.iter().flatten().count() {
            return Err(failed("git fast-import did not name every file that it was given"));
        }
        let mut ids = ids.into_iter();
        Ok(outcomes.into_iter().map(|outcome| outcome.map(|()| ids.next().unwrap_or_default())).collect())
    }

    /// Gives `take` the place and the whole contents of each blob, in order.
    pub fn read(&self, blobs: &[&str], mut take: impl FnMut(usize, &[u8]) -> Result<()> + Send) -> Result<()> {
        let read = |output: &mut dyn BufRead| {
            for (place, blob) in blobs.iter().enumerate() {
                let lost =
                    || failed(format!("the checkpoint store is damaged: {} lacks {blob}", self.repository.display()));
                take(place, &read_blob(output).ok_or_else(lost)?)?;
            }
            Ok(())
        };
        self.call(&["cat-file", "--batch"]).run(|input| write_lines(input, blobs), read).map(drop)
    }

    /// The changes as a unified diff.
    pub fn diff(&self, changes: &[Change]) -> Result<String> {
        let is_unrecorded = |entry: &Entry| matches!(entry, Entry::Unrecorded { .. });
        let changes = changes.iter().filter(|change| !change.before.iter().chain(&change.after).any(is_unrecorded));
        let ((), commits) = self.import(|stream| {
            write_commit(stream, changes.clone().map(|change| (&change.name[..], change.before.as_ref())))?;
            write_commit(stream, changes.clone().map(|change| (&change.name[..], change.after.as_ref())))
        })?;
        let call = self.call(&["diff-tree", "-p", "--find-renames", "--no-ext-diff", "--no-textconv"]);
        let diff = commits.iter().fold(call, |call, commit| call.argument(commit)).output(b"")?;
        Ok(String::from_utf8_lossy(&diff).into_owned())
    }

    /// The files that make up the packs. Each checkpoint with new contents adds a pack.
    pub fn pack_files(&self) -> Result<Vec<PathBuf>> {
        let packs = self.repository.join("objects/pack");
        fs::read_dir(&packs).and_then(|found| found.map(|file| Ok(file?.path())).collect()).at(&packs)
    }

    /// Puts these blobs in one pack, and drops all others.
    pub fn keep_only(&self, blobs: &BTreeSet<String>) -> Result<()> {
        let (old, blobs) = (self.pack_files()?, Vec::from_iter(blobs.iter().map(String::as_str)));
        let call = self.call(&["pack-objects", "--quiet", "--window=0", "objects/pack/pack"]);
        let ((), names) = call.run(|input| write_lines(input, &blobs), read_all)?;
        let names = String::from_utf8_lossy(&names);
        let is_new = |path: &&PathBuf| names.lines().any(|name| path.to_string_lossy().contains(name));
        old.iter().filter(|path| !is_new(path)).try_for_each(|path| fs::remove_file(path).at(path))
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut contents) = (system::open_regular(path)?, Vec::new());
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    contents.reserve(metadata.len().min(MAX_FILE_BYTES) as usize + 1);
    match file.take(MAX_FILE_BYTES + 1).read_to_end(&mut contents)? as u64 {
        0..=MAX_FILE_BYTES => Ok(contents),
        _ => Err(io::ErrorKind::FileTooLarge.into()),
    }
}

/// Reads one answer of `git cat-file --batch`.
fn read_blob(output: &mut dyn BufRead) -> Option<Vec<u8>> {
    let mut heading = String::new();
    output.read_line(&mut heading).ok()?;
    let size = heading.trim_end().split_once(" blob ")?.1.parse::<u64>().ok().filter(|size| *size <= MAX_FILE_BYTES)?;
    let mut contents = vec![0; size as usize + 1];
    output.read_exact(&mut contents).ok()?;
    contents.pop().map(|_newline| contents)
}

fn write_lines(input: &mut dyn Write, lines: &[&str]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(input, "{line}"))
}

fn write_data(stream: &mut dyn Write, data: &[u8]) -> io::Result<()> {
    writeln!(stream, "data {}", data.len())?;
    stream.write_all(data)?;
    stream.write_all(b"\n")
}

/// Writes a commit of these files alone, and asks for its id. Its branch is emptied again, so it is never stored.
fn write_commit<'a>(
    stream: &mut dyn Write,
    files: impl Iterator<Item = (&'a [u8], Option<&'a Entry>)>,
) -> io::Result<()> {
    stream.write_all(b"commit refs/heads/diff\nmark :1\ncommitter <> 0 +0000\ndata 0\n")?;
    for (name, entry) in files {
        let quoted: String = name.iter().map(|byte| format!("\\{byte:03o}")).collect();
        match entry {
            Some(Entry::File { mode, blob }) => {
                writeln!(stream, "M {} {blob} \"{quoted}\"", if mode & 0o100 == 0 { "100644" } else { "100755" })?;
            }
            Some(Entry::Link(target)) => {
                writeln!(stream, "M 120000 inline \"{quoted}\"")?;
                write_data(stream, target)?;
            }
            _ => {}
        }
    }
    stream.write_all(b"\nget-mark :1\nreset refs/heads/diff\n\n")
}
