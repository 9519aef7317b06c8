//! What differs between operating systems: names, modes and symbolic links.

pub(super) use own::*;

#[cfg(unix)]
mod own {
    use std::ffi::OsStr;
    use std::fs::{self, File, Metadata, OpenOptions, Permissions};
    use std::io;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
    use std::path::{Path, PathBuf};

    use nix::fcntl::OFlag;

    pub fn bytes_of(name: &OsStr) -> Option<&[u8]> {
        Some(name.as_bytes())
    }

    pub fn path_of(bytes: &[u8]) -> PathBuf {
        OsStr::from_bytes(bytes).into()
    }

    /// A file's set-user-id and set-group-id bits are left out, since a restored file may have another owner.
    pub fn mode_of(metadata: &Metadata) -> u32 {
        metadata.mode() & if metadata.is_dir() { 0o7777 } else { 0o777 }
    }

    /// The inode, and the time of its last change in nanoseconds. No program can set that time back.
    pub fn identity_of(metadata: &Metadata) -> Option<(u64, i64)> {
        Some((metadata.ino(), metadata.ctime().saturating_mul(1_000_000_000).saturating_add(metadata.ctime_nsec())))
    }

    pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(mode))
    }

    /// Only a privileged process may give a file away, and only there would the owner otherwise change.
    pub fn keep_owner(path: &Path, like: &Metadata) {
        let _ = std::os::unix::fs::lchown(path, Some(like.uid()), Some(like.gid()));
    }

    /// Neither follows a link nor waits for a pipe that has taken the file's place.
    pub fn open_regular(path: &Path) -> io::Result<File> {
        OpenOptions::new().read(true).custom_flags((OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK).bits()).open(path)
    }

    pub fn create_private_file(path: &Path) -> io::Result<File> {
        OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)
    }

    pub fn create_private_directory(path: &Path) -> io::Result<()> {
        fs::DirBuilder::new().mode(0o700).create(path)
    }

    pub fn create_link(target: &[u8], path: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(path_of(target), path)
    }

    pub fn remove_file_or_link(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

#[cfg(windows)]
mod own {
    use std::ffi::OsStr;
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::os::windows::fs::{FileTypeExt, symlink_dir, symlink_file};
    use std::path::{Path, PathBuf};

    pub fn bytes_of(name: &OsStr) -> Option<&[u8]> {
        name.to_str().map(str::as_bytes)
    }

    pub fn path_of(bytes: &[u8]) -> PathBuf {
        String::from_utf8_lossy(bytes).into_owned().into()
    }

    pub fn mode_of(metadata: &Metadata) -> u32 {
        match (metadata.is_dir(), metadata.permissions().readonly()) {
            (true, _) => 0o755,
            (false, true) => 0o444,
            (false, false) => 0o644,
        }
    }

    pub fn identity_of(_: &Metadata) -> Option<(u64, i64)> {
        None
    }

    pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        fs::set_permissions(path, permissions)
    }

    pub fn keep_owner(_: &Path, _: &Metadata) {}

    pub fn open_regular(path: &Path) -> io::Result<File> {
        File::open(path)
    }

    pub fn create_private_file(path: &Path) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn create_private_directory(path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    pub fn create_link(target: &[u8], path: &Path) -> io::Result<()> {
        let target = path_of(target);
        let is_directory = path.parent().is_some_and(|parent| parent.join(&target).is_dir());
        if is_directory { symlink_dir(target, path) } else { symlink_file(target, path) }
    }

    pub fn remove_file_or_link(path: &Path) -> io::Result<()> {
        if path.symlink_metadata()?.file_type().is_symlink_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }
}
