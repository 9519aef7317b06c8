//! The directories of labs, which are in the user's cache. Codex refuses a home in the system's temporary directory,
//! and its sandbox always allows writes there.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use tempfile::TempDir;

/// A running lab holds a lock on this file in its directory.
const LOCK: &str = "lock";
/// The name of the Codex home in it.
pub(crate) const HOME: &str = "home";
/// A lab makes that file just before it locks it, so a younger directory may be about to be locked.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

fn labs() -> Result<PathBuf, String> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir().filter(|dir| dir.is_absolute())?.join(".cache")));
    Ok(cache.ok_or("a lab needs a cache directory: set HOME or XDG_CACHE_HOME")?.join("codex-surface/labs"))
}

/// Makes a new directory among those of the labs.
pub fn new_dir() -> Result<TempDir, String> {
    let labs = labs()?;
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

/// A codex that still runs on a lab's home. As it ends it writes there, which makes a removed directory again.
pub struct Straggler {
    /// Codex holds a lock on this file for as long as it runs.
    pub lock: File,
    /// The name of the lab's directory.
    pub lab: OsString,
}

impl Straggler {
    pub(crate) fn all_in(lab: &Path, home: &Path) -> Vec<Self> {
        let dirs = entries(&home.join("tmp")).flat_map(|dir| entries(&dir));
        let locks = dirs.filter_map(|dir| File::open(dir.join(".lock")).ok());
        let held = locks.filter(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        held.map(|lock| Self { lock, lab: lab.file_name().unwrap_or_default().to_owned() }).collect()
    }

    /// Blocks until codex has ended, and removes what it wrote.
    pub fn clean_up(self) {
        let is_name = Path::new(&self.lab).file_name() == Some(&self.lab);
        if let Ok(labs) = labs()
            && is_name
            && self.lock.lock().is_ok()
        {
            let _ = remove(&labs.join(self.lab));
        }
    }
}

fn entries(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn sweep(labs: &Path) {
    let is_abandoned = |dir: &PathBuf| {
        let age = dir.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
        age > Some(ABANDONED_AFTER)
            && match File::options().write(true).open(dir.join(LOCK)) {
                Ok(lock) => lock.try_lock().is_ok(),
                // A codex that outlived its lab has made this one again.
                Err(_) => dir.join(HOME).exists(),
            }
    };
    entries(labs).filter(is_abandoned).for_each(|dir| drop(fs::remove_dir_all(dir)));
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
