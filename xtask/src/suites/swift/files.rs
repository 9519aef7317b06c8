//! Directories that are kept in step with what they should hold.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

/// What a directory should hold, by relative path.
#[derive(Default)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into());
    }

    pub fn add_file(&mut self, from: &Path, path: impl Into<PathBuf>) -> Result<()> {
        self.add(path, fs::read(from).with_context(|| format!("could not read {}", from.display()))?);
        Ok(())
    }

    pub fn add_tree(&mut self, from: &Path, under: impl AsRef<Path>) -> Result<()> {
        walk(from)?.iter().try_for_each(|file| self.add_file(file, under.as_ref().join(file.strip_prefix(from)?)))
    }

    /// Makes `dir` hold exactly these files. One that is current is left untouched, so that it is not compiled again.
    pub fn sync(&self, dir: &Path) -> Result<()> {
        for (path, contents) in &self.0 {
            let path = dir.join(path);
            if fs::read(&path).ok().as_ref() != Some(contents) {
                fs::create_dir_all(path.parent().unwrap_or(dir))?;
                fs::write(&path, contents)?;
                #[cfg(unix)]
                if path.ends_with(crate::cargo::LAB) {
                    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
                }
            }
        }
        for file in walk(dir)? {
            if !self.0.contains_key(file.strip_prefix(dir)?) {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }
}

/// Every file under `dir`, apart from hidden ones such as `.build` and `.git`.
fn walk(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("could not read {}", dir.display()))? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(if entry.file_type()?.is_dir() { walk(&entry.path())? } else { vec![entry.path()] });
        }
    }
    Ok(files)
}
