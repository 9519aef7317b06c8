//! How Kotlin spells names, types and documentation.

use codex_surface_generate::{Field, Shape, comment};
use heck::ToLowerCamelCase;

const KEYWORDS: &str = "as break class continue do else false for fun if in interface is null object package return \
    super this throw true try typealias typeof val var when while";

/// The name of a property, parameter or method.
pub fn member(snake: &str) -> String {
    let name = snake.to_lower_camel_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("`{name}`") } else { name }
}

/// The name of a class. `Error` would hide `kotlin.Error`; hosts see `CodexException` in its place.
pub fn class(name: &str) -> &str {
    if name == "Error" { "Failure" } else { name }
}

pub fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Unit => "Unit".into(),
        Shape::Bool => "Boolean".into(),
        Shape::Int => "Long".into(),
        Shape::Float => "Double".into(),
        Shape::Text | Shape::Secret | Shape::Path => "String".into(),
        Shape::Time => "Instant".into(),
        Shape::Bytes => "ByteArray".into(),
        Shape::Json => "JsonElement".into(),
        Shape::JsonObject => "JsonObject".into(),
        Shape::Event => "CodexEvent".into(),
        Shape::Conversation => "Conversation".into(),
        Shape::Named(name) => class(name).into(),
        Shape::List(item) => format!("List<{}>", type_of(item)),
        Shape::Map(value) => format!("Map<String, {}>", type_of(value)),
        Shape::Nullable(inner) => format!("{}?", type_of(inner)),
    }
}

pub fn is_nullable(field: &Field) -> bool {
    field.optional || matches!(field.shape, Shape::Nullable(_))
}

/// The type of a field or argument, in which null also stands for absent.
pub fn field_type(field: &Field) -> String {
    let plain = type_of(&field.shape);
    if is_nullable(field) && !plain.ends_with('?') { plain + "?" } else { plain }
}

/// What follows the type of a field or argument that may be left out.
pub fn default_value(field: &Field) -> &'static str {
    match &field.shape {
        _ if is_nullable(field) => " = null",
        _ if !field.defaulted => "",
        Shape::Bool => " = false",
        Shape::Int => " = 0",
        Shape::Float => " = 0.0",
        Shape::Text => " = \"\"",
        Shape::List(_) => " = emptyList()",
        Shape::Map(_) => " = emptyMap()",
        other => panic!("`{}` has a default, but Kotlin knows no empty {other:?}", field.name),
    }
}

/// A list of parameters, with their defaults.
pub fn signature(arguments: &[&Field]) -> String {
    let parameters = arguments
        .iter()
        .map(|argument| format!("{}: {}{}", member(argument.name), field_type(argument), default_value(argument)));
    parameters.collect::<Vec<_>>().join(", ")
}

/// The shape without the lists, maps and nulls around it.
pub fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::List(inner) | Shape::Map(inner) | Shape::Nullable(inner) => innermost(inner),
        other => other,
    }
}

pub fn kdoc(indent: &str, text: &str) -> String {
    // Kotlin's comments nest, so an opening mark does as much harm as a closing one.
    let text = text.replace("/*", "/&#42;").replace("*/", "&#42;/");
    match text.len() + indent.len() {
        _ if text.is_empty() => String::new(),
        ..=113 => format!("{indent}/** {text} */\n"),
        _ => format!("{indent}/**\n{}{indent} */\n", comment(&format!("{indent} * "), &text)),
    }
}

/// A class body in braces, or nothing when there are no members.
pub fn body(members: &[String]) -> String {
    if members.is_empty() { "\n".into() } else { format!(" {{\n{}}}\n", members.join("\n")) }
}
