//! Swift's own types for what JSON holds as text or milliseconds, and the identity of records that have no `id`.

use codex_surface_generate::{Field, Shape};

use crate::names::{docs, member};

/// The field that tells apart the rows of a list of these records.
const IDENTITIES: [(&str, &str); 5] = [
    ("AskUserOption", "label"),
    ("BackgroundCommand", "item_id"),
    ("ChangedFile", "path"),
    ("ReasoningEffortOption", "reasoning_effort"),
    ("Skill", "path"),
];

/// The outputs whose `path` names a file, and not a glob or a key.
const FILES: [&str; 4] = ["ChangedFile", "FileActivity", "MessageAttachment", "Skill"];

/// An initializer's parameter that stands for a field.
pub struct Parameter {
    pub name: String,
    pub type_: String,
    /// The field's value.
    pub value: String,
}

pub fn identity(record: &str) -> Option<String> {
    let field = member(IDENTITIES.iter().find(|(name, _)| *name == record)?.1);
    Some(format!("    /// Its `{field}`.\n    public var id: String {{ {field} }}\n"))
}

/// `None` for an input's field whose own type is idiomatic.
pub fn idiomatic(field: &Field) -> Option<Parameter> {
    let (own, mark) = (member(field.name), if field.optional { "?" } else { "" });
    let (name, type_, read) = match &field.shape {
        Shape::Path if field.optional => (own, "(any PathConvertible)", "pathText"),
        Shape::Path => (own, "any PathConvertible", "pathText"),
        Shape::List(item) if **item == Shape::Path => (own, "[any PathConvertible]", "map { $0.pathText }"),
        Shape::Text if field.name == "url" || field.name.ends_with("_url") => (own, "URL", "absoluteString"),
        Shape::Int => (member(field.name.strip_suffix("_ms")?), "Duration", "wholeMilliseconds"),
        _ => return None,
    };
    Some(Parameter { value: format!("{name}{mark}.{read}"), name, type_: format!("{type_}{mark}") })
}

/// Properties that show a field as a `Duration` or a `URL`.
pub fn accessors(record: &str, input: bool, fields: &[Field]) -> String {
    fields.iter().filter_map(|field| accessor(record, input, field)).collect()
}

fn accessor(record: &str, input: bool, field: &Field) -> Option<String> {
    let own = member(field.name);
    let (shape, is_optional) = match &field.shape {
        Shape::Nullable(inner) => (&**inner, true),
        shape => (shape, field.optional),
    };
    let (name, type_, make) = match (shape, field.name) {
        (Shape::Int, name) => (member(name.strip_suffix("_ms")?), "Duration", "Duration.milliseconds(%)"),
        _ if input => return None,
        (Shape::Text, "cwd") => ("cwdURL".into(), "URL", "URL(fileURLWithPath: %, isDirectory: true)"),
        (Shape::Text, "path") if FILES.contains(&record) => {
            ("fileURL".into(), "URL", "URL(fileURLWithPath: %, isDirectory: false)")
        }
        (Shape::Text, name) => (member(name.strip_suffix("_url")?) + "URL", "URL?", "URL(string: %)"),
        _ => return None,
    };
    let mut body = match is_optional {
        true => format!("{own}.flatMap {{ {} }}", make.replace('%', "$0")),
        false => make.replace('%', &own),
    };
    let (mark, type_) = (if is_optional { "?" } else { "" }, type_.to_owned());
    if input {
        body = format!("get {{ {body} }} set {{ {own} = newValue{mark}.wholeMilliseconds }}");
    }
    let comment = docs(1, &format!("``{own}`` as a `{}`.", type_.trim_end_matches('?')));
    let type_ = if type_.ends_with('?') { type_ } else { type_ + mark };
    Some(format!("{comment}    public var {name}: {type_} {{ {body} }}\n"))
}
