//! Records, as structs. Their coding names keys by string: a `CodingKeys` enum each would double the compile time.

use codex_surface_generate::{Api, Body, Field, Shape};

use crate::idiom::{accessors, identity};
use crate::initializers::initializers;
use crate::names::{docs, field_type, member, type_name};

/// The outputs that `Snapshot.apply` or `LastTool` edits in place.
const EDITED: [&str; 5] = ["Snapshot", "Message", "TextPart", "ToolPart", "ToolPartUpdate"];

pub fn record(api: &Api, name: &str, input: bool, fields: &[Field]) -> String {
    let identity = identity(name);
    let identifiable = identity.is_some() || (!input && fields.iter().any(|field| field.name == "id"));
    let protocols = if identifiable { "Hashable, Identifiable, Sendable" } else { "Hashable, Sendable" };
    let binding = match (input, EDITED.contains(&name)) {
        (true, _) => "var",
        (false, true) => "internal(set) var",
        (false, false) => "let",
    };
    let mut text = format!("public struct {}: {protocols} {{\n", type_name(name));
    for field in fields {
        text += &docs(1, &field.docs);
        text += &format!("    public {binding} {}: {}\n", member(field.name), field_type(field, input));
    }
    text += &(identity.unwrap_or_default() + &accessors(name, input, fields) + &initializers(api, input, fields));
    text + "}\n\n" + &coding(name, input, fields, tag_of(api, name))
}

/// The key and value that a union's variant carries wherever it appears.
fn tag_of(api: &Api, name: &str) -> Option<(&'static str, &'static str)> {
    api.types.0.values().find_map(|definition| match &definition.body {
        Body::Union { tag, variants, .. } => {
            variants.iter().find(|variant| variant.record == Some(name)).map(|variant| (*tag, variant.value))
        }
        _ => None,
    })
}

fn coding(name: &str, input: bool, fields: &[Field], tag: Option<(&str, &str)>) -> String {
    let mut reads = String::new();
    let mut writes = tag.map_or(String::new(), |(key, value)| format!("        try fields.set({key:?}, {value:?})\n"));
    for field in fields {
        let (property, key) = (member(field.name), &field.key);
        reads += &format!("        self.{property} = try {}\n", read(field, input));
        let method = if field.optional { "setIfPresent" } else { "set" };
        writes += &format!("        try fields.{method}({key:?}, self.{property})\n");
    }
    format!(
        "extension {}: Codable {{
    public init(from decoder: any Decoder) throws {{
        let fields = try FieldReader(decoder)
{reads}    }}

    public func encode(to encoder: any Encoder) throws {{
        var fields = FieldWriter(encoder)
{writes}    }}
}}
",
        type_name(name)
    )
}

fn read(field: &Field, input: bool) -> String {
    let key = &field.key;
    match &field.shape {
        Shape::Json if field.optional => format!("fields.ifPresent({key:?})"),
        Shape::Nullable(_) if field.optional && !input => format!("fields.ifPresent({key:?})"),
        Shape::Nullable(_) => format!("fields.optional({key:?})"),
        _ if field.optional => format!("fields.optional({key:?})"),
        _ if field.defaulted => format!("fields.optional({key:?}) ?? .init()"),
        _ => format!("fields.required({key:?})"),
    }
}

/// The method behind a `fieldSet` change.
pub fn snapshot_setter(api: &Api) -> String {
    let Body::Record { fields, .. } = &api.types.0["Snapshot"].body else { panic!("a snapshot is a record") };
    let case = |field: &Field| {
        let (key, name) = (&field.key, member(field.name));
        match field.shape {
            Shape::List(_) if !field.optional => {
                format!("        case {key:?}: {name}.restore(try value.decode(), kept: change.kept ?? [])\n")
            }
            Shape::Map(_) => format!("        case {key:?}: {name} = try change.applied(to: {name})\n"),
            _ => format!("        case {key:?}: {name} = try value.decode()\n"),
        }
    };
    let cases: String = fields.iter().map(case).collect();
    format!(
        "
extension Snapshot {{
    mutating func set(_ change: FieldSet) throws {{
        let value = change.value
        switch change.field {{
{cases}        default: break
        }}
    }}
}}
"
    )
}
