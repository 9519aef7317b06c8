//! How Python spells the model's shapes and prose.

use std::collections::BTreeMap;

use codex_surface_generate::{Api, Body, Field, Shape, comment};
use heck::ToLowerCamelCase;

/// Whether a value goes to the surface or comes from it. What goes in is typed more loosely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    In,
    Out,
}

pub struct Syntax<'a> {
    pub api: &'a Api,
    /// The Python name of each camel-case field, argument and action.
    names: BTreeMap<String, &'static str>,
}

impl<'a> Syntax<'a> {
    pub fn new(api: &'a Api) -> Self {
        let actions = || api.surface_actions.iter().chain(&api.conversation_actions);
        let fields = api.types.0.values().flat_map(|definition| match &definition.body {
            Body::Record { fields, .. } => fields.as_slice(),
            _ => &[],
        });
        let names = fields.chain(actions().flat_map(|action| &action.arguments)).map(|field| field.name);
        let names = names.chain(actions().map(|action| action.name)).chain(["configure_conversation"]);
        let names = names.filter(|name| name.contains('_')).map(|name| (name.to_lower_camel_case(), name));
        Self { api, names: names.collect() }
    }

    /// The fields of a shape that is an input record.
    pub fn input_fields(&self, shape: &Shape) -> Option<&'a [Field]> {
        match &self.api.types.0[shape.name()?].body {
            Body::Record { input: true, fields } => Some(fields),
            _ => None,
        }
    }

    /// A doc comment with Python's names and constants, safe inside a docstring.
    pub fn prose(&self, text: &str) -> String {
        let mut prose = String::new();
        for (index, span) in text.split('`').enumerate() {
            if index % 2 == 1 {
                prose += &format!("`{}`", self.names.get(span).copied().unwrap_or(span));
                continue;
            }
            for piece in span.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
                let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
                prose += match word {
                    "null" => "None",
                    "true" => "True",
                    "false" => "False",
                    other => other,
                };
                prose += &piece[word.len()..];
            }
        }
        prose.replace('\\', r"\\").replace('"', "\\\"")
    }

    /// A docstring, with `entries` as a list under `heading`. Nothing, if there is nothing to say.
    pub fn docstring(&self, indent: &str, text: &str, heading: &str, entries: &[(String, String)]) -> String {
        let text = self.prose(text);
        let entries: Vec<_> = entries.iter().filter(|(_, docs)| !docs.is_empty()).collect();
        if entries.is_empty() && text.is_empty() {
            return String::new();
        }
        if entries.is_empty() && indent.len() + text.len() + 6 <= 120 {
            return format!("{indent}\"\"\"{text}\"\"\"\n");
        }
        let mut docstring = comment(indent, &format!("\"\"\"{text}"));
        if !entries.is_empty() {
            docstring += &format!("\n{indent}{heading}:\n");
        }
        for (name, docs) in entries {
            let entry = comment(&format!("{indent}        "), &format!("{name}: {}", self.prose(docs)));
            docstring += &entry[4..];
        }
        docstring + indent + "\"\"\"\n"
    }
}

/// The annotation of a shape. `module` goes before the model's own names.
pub fn annotation(shape: &Shape, flow: Flow, module: &str) -> String {
    let inner = |shape| annotation(shape, flow, module);
    let (list, map) = if flow == Flow::In { ("Sequence", "Mapping") } else { ("list", "dict") };
    match shape {
        Shape::Unit => "None".into(),
        Shape::Bool => "bool".into(),
        Shape::Int => "int".into(),
        Shape::Float => "float".into(),
        Shape::Path if flow == Flow::In => "StrPath".into(),
        Shape::Text | Shape::Secret | Shape::Path | Shape::Conversation => "str".into(),
        Shape::Time => "datetime".into(),
        Shape::Bytes => "bytes".into(),
        Shape::Json => "Any".into(),
        Shape::JsonObject => format!("{map}[str, Any]"),
        Shape::Event => format!("{module}Event"),
        Shape::Named(name) => format!("{module}{name}"),
        Shape::List(item) => format!("{list}[{}]", inner(item)),
        Shape::Map(value) => format!("{map}[str, {}]", inner(value)),
        Shape::Nullable(value) => or_none(inner(value)),
    }
}

/// The annotation of a field or argument. The core rounds a time-out up, so one may be given as a fraction.
pub fn field_annotation(field: &Field, flow: Flow, module: &str) -> String {
    if flow == Flow::In && field.shape == Shape::Int && field.name.ends_with("_ms") {
        return "int | float".into();
    }
    if field.shape == Shape::Named("RetryOptions") {
        return format!("{module}RetryOptions | bool");
    }
    annotation(&field.shape, flow, module)
}

pub fn or_none(annotation: String) -> String {
    if annotation == "Any" || annotation.ends_with("| None") { annotation } else { annotation + " | None" }
}

/// The shape inside any lists, maps and nullables.
pub fn leaf(shape: &Shape) -> &Shape {
    match shape {
        Shape::List(inner) | Shape::Map(inner) | Shape::Nullable(inner) => leaf(inner),
        leaf => leaf,
    }
}

/// A field's name, with an underscore after it if Python reserves the word.
pub fn identifier(name: &str) -> String {
    const RESERVED: &str = "and as assert async await break class continue def del elif else except finally for \
        from global if import in is lambda nonlocal not or pass raise return self try while with yield";
    let name = name.trim_start_matches("r#");
    if RESERVED.split(' ').any(|word| word == name) { format!("{name}_") } else { name.to_owned() }
}

/// `open`, the items and `close`: on one line if that fits, else one item a line.
pub fn enclose(indent: &str, open: &str, items: &[String], close: &str) -> String {
    let line = format!("{indent}{open}{}{close}\n", items.join(", "));
    if line.len() <= 121 && line.lines().count() == 1 {
        return line;
    }
    let items: String = items.iter().map(|item| format!("{indent}    {item},\n")).collect();
    format!("{indent}{open}\n{items}{indent}{close}\n")
}
