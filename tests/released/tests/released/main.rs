//! Today's product against the copy of the last release in `files`.

mod demo;
mod listings;
mod stored;

use std::path::Path;

const HOME: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: impl AsRef<Path>) -> String {
    let path = Path::new(HOME).join(path);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

/// A file of the checkout as it was released.
fn released(path: &str) -> String {
    read(format!("files/{path}"))
}

/// A file of the checkout as it is now.
fn current(path: &str) -> String {
    read(format!("../../{path}"))
}
