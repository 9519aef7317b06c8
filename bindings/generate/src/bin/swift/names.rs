//! How the model's names, types and comments are spelt in Swift.

use codex_surface_generate::{Field, Shape, comment};
use heck::ToLowerCamelCase;

/// Types whose own name would clash with one of Swift or Foundation in every app.
const TAKEN: [&str; 3] = ["Error", "Notification", "SortOrder"];

const KEYWORDS: &str = "as associatedtype break case catch class continue default defer deinit do else enum extension \
    fallthrough false fileprivate for func guard if import in init inout internal is let nil operator private \
    protocol public repeat rethrows return self static struct subscript super switch throw throws true try \
    typealias var where while";

pub fn type_name(name: &str) -> String {
    if TAKEN.contains(&name) { format!("Codex{name}") } else { name.to_owned() }
}

/// A property, argument, method or case.
pub fn member(name: &str) -> String {
    let name = name.to_lower_camel_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("`{name}`") } else { name }
}

pub fn shape(shape_: &Shape) -> String {
    match shape_ {
        Shape::Unit => "Void".into(),
        Shape::Bool => "Bool".into(),
        Shape::Int => "Int".into(),
        Shape::Float => "Double".into(),
        Shape::Text | Shape::Path => "String".into(),
        Shape::Secret => "Secret".into(),
        Shape::Time => "Date".into(),
        Shape::Bytes => "Data".into(),
        Shape::Json => "JSONValue".into(),
        Shape::JsonObject => "[String: JSONValue]".into(),
        Shape::Event => "CodexSurfaceEvent".into(),
        Shape::Conversation => "CodexConversation".into(),
        Shape::Named(name) => type_name(name),
        Shape::List(item) => format!("[{}]", element(item)),
        Shape::Map(value) => format!("[String: {}]", element(value)),
        Shape::Nullable(inner) => format!("{}?", shape(inner)),
    }
}

fn element(element: &Shape) -> String {
    let name = shape(element);
    assert!(name.trim_end_matches('?') != "Date", "Fields.swift has no coding for a collection of times");
    name
}

/// A field's type. An output keeps null apart from absent; in an input, nil always means "not given".
pub fn field_type(field: &Field, input: bool) -> String {
    let null_is_absent = input && matches!(field.shape, Shape::Nullable(_));
    shape(&field.shape) + if field.optional && !null_is_absent { "?" } else { "" }
}

/// A doc comment, `depth` levels in.
pub fn docs(depth: usize, text: &str) -> String {
    comment(&format!("{}/// ", "    ".repeat(depth)), text)
}

/// A member's parameter list between `head` and `tail`, on one line if it fits.
pub fn signature(head: &str, parameters: &[String], tail: &str) -> String {
    let line = format!("    {head}({}){tail} {{\n", parameters.join(", "));
    if line.len() <= 120 {
        return line;
    }
    format!("    {head}(\n        {}\n    ){tail} {{\n", parameters.join(",\n        "))
}
