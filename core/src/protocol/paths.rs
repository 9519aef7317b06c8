//! Paths on the server's disk. The server may run on Windows and the host not, or the reverse, so a path's own
//! spelling decides how it is read, and no disk is looked at.

use std::borrow::Cow;

use typed_path::{Utf8TypedPath, Utf8UnixPath, Utf8WindowsComponent, Utf8WindowsPath, Utf8WindowsPrefix};
use url::Url;

/// Whether the path begins with a drive and its root, or with a share.
pub(crate) fn is_on_windows(path: &str) -> bool {
    !path.starts_with('/') && Utf8WindowsPath::new(path).is_absolute()
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || is_on_windows(path)
}

/// The one spelling of a directory, with no `.` and no trailing separator. A relative one stays as it is.
pub(crate) fn directory(path: &str) -> String {
    if is_on_windows(path) {
        Utf8WindowsPath::new(&without_verbatim_prefix(path)).normalize().into_string()
    } else if path.starts_with('/') {
        // A `..` stays, since it may follow a symbolic link.
        let names: Vec<&str> = path.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        format!("/{}", names.join("/"))
    } else {
        path.into()
    }
}

/// A path that starts from `base` unless it is absolute.
pub(super) fn join(base: &str, path: &str) -> String {
    let base = if is_on_windows(base) { Utf8TypedPath::windows(base) } else { Utf8TypedPath::unix(base) };
    if base.is_relative() && is_absolute(path) { path.into() } else { base.join(path).to_string() }
}

/// Resolves each path against the one before. `None` if the outcome is not absolute.
pub(super) fn resolve([outer, inner, path]: [&str; 3]) -> Option<String> {
    let joined = join(&join(outer, inner), path);
    if is_on_windows(&joined) {
        Some(directory(&joined))
    } else if path.starts_with('/') {
        Some(path.into())
    } else {
        joined.starts_with('/').then(|| Utf8UnixPath::new(&joined).normalize().into_string())
    }
}

pub(super) fn is_same(path: &str, other: &str) -> bool {
    comparable(path) == comparable(other)
}

/// Whether `path` is `folder` or below it.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    Utf8UnixPath::new(&comparable(path)).starts_with(&*comparable(folder))
}

pub(super) fn file_url(path: &str) -> Option<String> {
    let path = &*without_verbatim_prefix(path);
    // That call takes only paths of the host's own system.
    Url::from_file_path(path).ok().or_else(|| foreign_file_url(path)).map(String::from)
}

fn foreign_file_url(path: &str) -> Option<Url> {
    let slashed = if is_on_windows(path) { directory(path).replace('\\', "/") } else { path.into() };
    let (host, rest) = match slashed.strip_prefix("//").filter(|_| is_on_windows(path)) {
        Some(share) => share.split_once('/')?,
        None => ("", &*slashed),
    };
    let mut url = Url::parse("file:///").ok().filter(|_| is_absolute(path))?;
    if !host.is_empty() {
        url.set_host(Some(host)).ok()?;
    }
    url.path_segments_mut().ok()?.clear().extend(rest.split('/').filter(|name| !name.is_empty()));
    Some(url)
}

/// Windows ignores case and takes either separator.
fn comparable(path: &str) -> Cow<'_, str> {
    if is_on_windows(path) { directory(path).to_lowercase().replace('\\', "/").into() } else { path.into() }
}

/// Drops `\\?\`, which `canonicalize` adds and which many programs refuse. Windows trims a dot or a space from the
/// end of a name unless that prefix is there, so a path with such a name keeps it.
fn without_verbatim_prefix(path: &str) -> Cow<'_, str> {
    let components = Utf8WindowsPath::new(path).components();
    let is_trimmed = |name| matches!(name, Utf8WindowsComponent::Normal(name) if name.ends_with(['.', ' ']));
    match components.prefix_kind() {
        _ if !is_on_windows(path) || components.clone().any(is_trimmed) => path.into(),
        Some(Utf8WindowsPrefix::VerbatimDisk(_)) => path[r"\\?\".len()..].into(),
        Some(Utf8WindowsPrefix::VerbatimUNC(..)) => format!(r"\\{}", &path[r"\\?\UNC\".len()..]).into(),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directory_has_one_spelling() {
        for (given, expected) in [
            (r"C:\Users\Zoë\my app\", r"C:\Users\Zoë\my app"),
            ("C:/code/./old/../app", r"C:\code\app"),
            (r"C:\", r"C:\"),
            (r"\\?\C:\work\app", r"C:\work\app"),
            (r"\\?\UNC\nas\share\app\", r"\\nas\share\app"),
            (r"\\?\C:\work\dot.", r"\\?\C:\work\dot."),
            ("/srv//app/./link/../", "/srv/app/link/.."),
            ("/", "/"),
            (r"app\", r"app\"),
        ] {
            assert_eq!(directory(given), expected);
        }
    }

    #[test]
    fn a_path_is_read_as_its_directorys_system_would() {
        for (paths, expected) in [
            ([r"C:\app", "", "src/a.rs"], Some(r"C:\app\src\a.rs")),
            ([r"C:\app", "src", r"..\..\..\a.rs"], Some(r"C:\a.rs")),
            ([r"C:\app", r"D:\other", "a.rs"], Some(r"D:\other\a.rs")),
            ([r"C:\app", "", "/top/a.rs"], Some(r"C:\top\a.rs")),
            ([r"\\?\C:\app", "", "src/a.rs"], Some(r"C:\app\src\a.rs")),
            ([r"C:\app", "", r"\\?\D:\a.rs"], Some(r"D:\a.rs")),
            ([r"\\nas\share", "", "../a.rs"], Some(r"\\nas\share\a.rs")),
            (["", "", r"C:\a.rs"], Some(r"C:\a.rs")),
            ([r"C:\app", "", "D:a.rs"], None),
            (["/app", "", r"C:\a.rs"], Some(r"/app/C:\a.rs")),
            (["/app", "src", "../a.rs"], Some("/app/a.rs")),
            (["/app", "", "/link/../a.rs"], Some("/link/../a.rs")),
            (["", "src", "a.rs"], None),
        ] {
            assert_eq!(resolve(paths).as_deref(), expected, "{paths:?}");
        }
    }

    #[test]
    fn only_windows_ignores_case() {
        assert!(is_same(r"\\?\C:\Code\Ä\", "c:/code/ä") && !is_same("/Code", "/code"));
        assert!(is_within(r"C:\Work\app", r"c:\work") && is_within(r"C:\Work", r"C:\") && is_within("/a/b", "/a/"));
        assert!(!is_within(r"C:\Workshop", r"C:\Work") && !is_within(r"D:\Work", r"C:\Work"));
    }

    #[test]
    fn a_file_of_either_system_has_a_url() {
        for (path, expected) in [
            (r"C:\my app\50% #é.png", Some("file:///C:/my%20app/50%25%20%23%C3%A9.png")),
            (r"\\?\C:\a.png", Some("file:///C:/a.png")),
            (r"\\nas\share\a.png", Some("file://nas/share/a.png")),
            ("/my app/a.png", Some("file:///my%20app/a.png")),
            ("a.png", None),
        ] {
            assert_eq!(file_url(path).as_deref(), expected);
            assert_eq!(foreign_file_url(path).map(String::from).as_deref(), expected);
        }
    }

    #[test]
    fn no_spelling_panics() {
        let pieces = [r"\", r"\", "/", "?", ".", "..", "C:", "UNC", "é", " ", r"\\?\", r"\\.\"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut path = || (0..random.usize(..7)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        for _ in 0..5000 {
            let (base, path) = (path(), path());
            assert!(is_within(&path, &path), "{path}");
            assert!(file_url(&path).is_none_or(|url| url.starts_with("file://")), "{path}");
            assert!(resolve([&base, "", &path]).is_none_or(|found| !found.is_empty()), "{base} {path}");
        }
    }
}
