//! Which turns are being recorded now, in any process. Each holds the lock of a file, which ends with its process.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::shelf::{children, replace_file};
use super::{AtPath, failed, system};
use crate::model::Result;

/// Beside a turn's lock, a file with this extension names its directory.
const DIRECTORY: &str = "directory";
/// A file with this extension says that another turn ran there at the same time.
const SHARED: &str = "shared";
/// The holder of a lock may be a process that is suspended, and so never lets go.
const LOCK_WAIT: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// A locked file.
pub(super) struct Lock(File);

impl Lock {
    /// Waits for the lock, and fails if that takes too long.
    pub fn take(path: &Path, is_exclusive: bool) -> Result<Self> {
        Self::take_within(path, is_exclusive, LOCK_WAIT)
    }

    fn take_within(path: &Path, is_exclusive: bool, limit: Duration) -> Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path).at(path)?;
        let began = Instant::now();
        loop {
            match if is_exclusive { file.try_lock() } else { file.try_lock_shared() } {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(error)) if error.kind() != std::io::ErrorKind::Interrupted => {
                    return Err(error).at(path);
                }
                Err(_) if began.elapsed() >= limit => {
                    let cause = "another process that uses the checkpoint store may be suspended";
                    return Err(failed(format!("{} stayed locked for {limit:?}; {cause}", path.display())));
                }
                Err(_) => std::thread::sleep(began.elapsed().clamp(Duration::from_millis(1), LONGEST_PAUSE)),
            }
        }
    }
}

impl Drop for Lock {
    // Closing is not enough while a process that the host has forked holds the same file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The folder in which turns say that they run.
pub(super) struct Running(pub PathBuf);

/// A turn counts as running until this is dropped.
pub(super) struct Claim {
    pub id: String,
    path: PathBuf,
    _lock: Lock,
}

impl Running {
    pub fn claim(&self, directory: &Path) -> Result<Claim> {
        let id = uuid::Uuid::new_v4().to_string();
        let path = self.0.join(&id);
        let claim = Claim { _lock: Lock::take(&path, true)?, id, path };
        let name = system::bytes_of(directory.as_os_str()).unwrap_or_default();
        replace_file(&claim.path.with_extension(DIRECTORY), name, false)?;
        // Of two turns that begin at once, at least one sees the other.
        let sharing = self.locks_in(directory)?;
        for path in sharing.iter().filter(|_| sharing.len() > 1).map(|lock| lock.with_extension(SHARED)) {
            fs::write(&path, "").at(&path)?;
        }
        Ok(claim)
    }

    pub fn has(&self, id: &str) -> bool {
        is_locked(&self.0.join(id))
    }

    /// Whether a turn runs in this directory, in one around it or in one inside it.
    pub fn has_any_in(&self, directory: &Path) -> Result<bool> {
        Ok(!self.locks_in(directory)?.is_empty())
    }

    /// It also clears away what ended processes have left.
    fn locks_in(&self, directory: &Path) -> Result<Vec<PathBuf>> {
        let mut locks = Vec::new();
        for path in children(&self.0)?.iter().filter(|path| path.extension().is_some_and(|it| it == DIRECTORY)) {
            let lock = path.with_extension("");
            if !is_locked(&lock) {
                remove(&lock);
            } else if fs::read(path).is_ok_and(|name| are_nested(&system::path_of(&name), directory)) {
                locks.push(lock);
            }
        }
        Ok(locks)
    }
}

impl Claim {
    pub fn was_shared(&self) -> bool {
        self.path.with_extension(SHARED).exists()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

pub(super) fn are_nested(one: &Path, other: &Path) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn remove(lock: &Path) {
    for extension in [DIRECTORY, SHARED, ""] {
        let _ = fs::remove_file(lock.with_extension(extension));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_for_a_lock_ends_with_its_release_or_at_the_limit() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("lock");
        let held = Lock::take(&path, true).unwrap();
        std::thread::scope(|scope| {
            let patient = scope.spawn(|| Lock::take(&path, true));
            for is_exclusive in [true, false] {
                let error = Lock::take_within(&path, is_exclusive, Duration::from_millis(20)).err().unwrap();
                assert!(error.message.contains("stayed locked"), "{error}");
            }
            drop(held);
            assert!(patient.join().unwrap().is_ok());
        });
    }
}
