//! What the generators share. Each is a binary that prints its files, and `cargo xtask generate` writes them.

pub use codex_surface::schema::*;

/// The first line of every generated file, after the language's comment marker.
pub const NOTICE: &str = "Generated from the Rust model by `cargo xtask generate`. Do not edit.";

/// Prints the files as one JSON object, from each path under the repository's root to its contents.
pub fn emit<Path: Into<String>>(files: impl IntoIterator<Item = (Path, String)>) {
    let files: serde_json::Map<_, _> = files.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    println!("{}", serde_json::Value::Object(files));
}

/// Wraps a paragraph at 120 columns, with `prefix` before each line and a newline after it.
pub fn comment(prefix: &str, text: &str) -> String {
    let options = textwrap::Options::new(120).initial_indent(prefix).subsequent_indent(prefix);
    // The defaults depend on which of textwrap's features another crate in the build has turned on.
    let options = options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
