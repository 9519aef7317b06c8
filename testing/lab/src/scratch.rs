//! The directories of labs, which are in the user's cache. Codex refuses a home in the system's temporary directory,
//! and its sandbox always allows writes there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use tempfile::TempDir;

/// A running lab holds a lock on this file in its directory.
const LOCK: &str = "lock";
/// A lab makes that file just before it locks it, so a younger one may be about to be locked.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Makes a new directory among those of the labs.
pub fn new_dir() -> Result<TempDir, String> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir().filter(|dir| dir.is_absolute())?.join(".cache")));
    let labs = cache.ok_or("a lab needs a cache directory: set HOME or XDG_CACHE_HOME")?.join("codex-surface/labs");
    // Codex reports paths with their links resolved, and on Windows with no `\\?\` before the drive.
    let made = fs::create_dir_all(&labs).and_then(|()| TempDir::with_prefix_in("lab-", dunce::canonicalize(&labs)?));
    made.map_err(|error| {
        format!("could not make a directory in {}: {error}. XDG_CACHE_HOME names another place", labs.display())
    })
}

/// A lab's directory. If its process is killed, a later lab removes it.
pub(crate) struct Scratch {
    pub path: PathBuf,
    lock: Option<File>,
}

impl Scratch {
    pub fn new() -> Result<Self, String> {
        let mut scratch = Self { path: new_dir()?.keep(), lock: None };
        let path = scratch.path.join(LOCK);
        let lock = File::create(&path).map_err(|error| format!("could not write {}: {error}", path.display()))?;
        // Where a file system has no locks, no other lab can take one either, and none sweeps.
        if lock.try_lock().is_ok() {
            scratch.path.parent().inspect(|labs| sweep(labs));
        }
        scratch.lock = Some(lock);
        Ok(scratch)
    }

    /// It can be repeated.
    pub fn remove(&mut self) -> Result<(), String> {
        if self.lock.take().is_none() {
            return Ok(());
        }
        remove(&self.path).map_err(|error| {
            format!("could not remove {}: {error}. Close each surface before its lab", self.path.display())
        })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.remove();
    }
}

fn sweep(labs: &Path) {
    let is_abandoned = |dir: &PathBuf| {
        let Ok(lock) = File::options().write(true).open(dir.join(LOCK)) else { return false };
        let age = lock.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
        age > Some(ABANDONED_AFTER) && lock.try_lock().is_ok()
    };
    let dirs = fs::read_dir(labs).into_iter().flatten().flatten().map(|entry| entry.path());
    dirs.filter(is_abandoned).for_each(|dir| drop(fs::remove_dir_all(dir)));
}

/// Tries for two seconds, since a codex that is still ending may write a file, or on Windows hold one open.
fn remove(dir: &Path) -> io::Result<()> {
    for _ in 0..40 {
        match fs::remove_dir_all(dir) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && cfg!(unix) => make_writable(dir),
            Err(_) if dir.exists() => thread::sleep(Duration::from_millis(50)),
            _ => return Ok(()),
        }
    }
    fs::remove_dir_all(dir)
}

/// A command may have left read-only directories, as Go's module cache does. Links are not followed.
fn make_writable(dir: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(dir, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).for_each(|it| make_writable(&it.path()));
}
