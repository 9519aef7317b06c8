//! Generates the TypeScript types, action methods and bridge argument tables of the npm package.

mod actions;
mod arguments;
mod events;
mod names;
mod types;

use codex_surface_generate::{NOTICE, api, comment, emit};

fn main() {
    let api = api();
    let files = [
        ("core/generated/types.ts", types::public(&api)),
        ("core/generated/changes.ts", types::changes(&api)),
        ("core/generated/snapshot.ts", types::optional_snapshot_fields(&api)),
        ("core/generated/events.ts", events::file(&api)),
        ("core/generated/arguments.ts", arguments::file(&api)),
        ("generated/actions.ts", actions::file(&api)),
    ];
    emit(files.map(|(path, text)| (format!("bindings/node/src/{path}"), format!("// {NOTICE}\n\n{text}"))));
}

/// A JSDoc comment, on one line if it fits.
fn doc(indent: &str, text: &str) -> String {
    let text = text.replace("*/", "*\\/");
    match text.len() + indent.len() {
        0..=113 => format!("{indent}/** {text} */\n"),
        _ => format!("{indent}/**\n{}{indent} */\n", comment(&format!("{indent} * "), &text)),
    }
}

/// Imports those of `names` that `body` mentions.
fn import(names: impl IntoIterator<Item = String>, body: &str, from: &str) -> String {
    let words: std::collections::HashSet<&str> = body.split(|letter: char| !letter.is_alphanumeric()).collect();
    let mut used: Vec<String> = names.into_iter().filter(|name| words.contains(name.as_str())).collect();
    used.sort();
    format!("import type {{\n{}}} from '{from}';\n", used.iter().map(|name| format!("  {name},\n")).collect::<String>())
}
