//! The public initializers of records.

use codex_surface::Snapshot;
use codex_surface_generate::{Api, Body, Field, Shape};
use serde_json::Value;

use crate::idiom::idiomatic;
use crate::names::{field_type, member, signature};

pub fn initializers(api: &Api, input: bool, fields: &[Field]) -> String {
    let default = |field: &Field| match input {
        true => field.optional.then(|| "nil".to_owned()),
        false => output_default(api, field),
    };
    let parameter = |field: &Field, name: &str, type_: &str| {
        format!("{name}: {type_}{}", default(field).map(|value| format!(" = {value}")).unwrap_or_default())
    };
    let plain = |field: &Field| {
        let name = member(field.name);
        (parameter(field, &name, &field_type(field, input)), name)
    };
    let write = |head: &str, each: &dyn Fn(&Field) -> (String, String)| {
        let (parameters, values): (Vec<_>, Vec<_>) = fields.iter().map(each).unzip();
        let lines =
            fields.iter().zip(values).map(|(field, value)| format!("        self.{} = {value}\n", member(field.name)));
        format!("\n{head}{}{}    }}\n", signature("public init", &parameters, ""), lines.collect::<String>())
    };
    if !input {
        return write(
            "    /// For previews and tests. A later release may add parameters that have defaults.\n",
            &plain,
        );
    }
    let mut text = write("    /// What is nil keeps its default.\n", &plain);
    if fields.iter().any(|field| idiomatic(field).is_some()) {
        // A call that gives no `URL` or `Duration` fits both.
        text += &write("    /// The same, with `URL`s and `Duration`s.\n    @_disfavoredOverload\n", &|field| {
            idiomatic(field).map_or_else(|| plain(field), |it| (parameter(field, &it.name, &it.type_), it.value))
        });
    }
    text
}

/// What a preview may leave out: whatever has an obvious empty value.
fn output_default(api: &Api, field: &Field) -> Option<String> {
    Some(match &field.shape {
        _ if field.optional => "nil".into(),
        Shape::Nullable(_) => "nil".into(),
        Shape::Bool => "false".into(),
        Shape::List(_) => "[]".into(),
        Shape::Map(_) | Shape::JsonObject => "[:]".into(),
        Shape::Int if field.defaulted => "0".into(),
        Shape::Text if field.defaulted => "\"\"".into(),
        Shape::Named(name) => {
            let blank = serde_json::to_value(Snapshot::default()).expect("a snapshot has a JSON form");
            return default_in(api, "Snapshot", &blank, name);
        }
        _ => return None,
    })
}

/// The value that a blank snapshot has of the type `wanted`, looking inside `value`, which is of the type `name`.
fn default_in(api: &Api, name: &str, value: &Value, wanted: &str) -> Option<String> {
    match &api.types.0[name].body {
        Body::Choice { values } if name == wanted => {
            values.iter().find(|choice| *value == choice.value).map(|choice| format!(".{}", member(choice.name)))
        }
        Body::Record { .. } if name == wanted => Some(".init()".into()),
        Body::Record { fields, .. } => fields
            .iter()
            .filter(|field| !field.optional)
            .find_map(|field| default_in(api, field.shape.name()?, &value[&field.key], wanted)),
        _ => None,
    }
}
