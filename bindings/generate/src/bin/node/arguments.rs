//! The shape of every action's arguments as data, for the bridge to check what another process sends.

use codex_surface_generate::{Action, Api, Body, Field, Shape};
use heck::ToLowerCamelCase;

pub fn file(api: &Api) -> String {
    let table = |name: &str, actions: &[Action]| {
        let row =
            |action: &Action| format!("  {}: {},\n", action.name.to_lower_camel_case(), fields(api, &action.arguments));
        let rows: String = actions.iter().map(row).collect();
        format!("\nexport const {name} = {{\n{rows}}} satisfies Record<string, Fields>;\n")
    };
    "import type { Fields } from '../validation.js';\n".to_owned()
        + &table("surfaceArguments", &api.surface_actions)
        + &table("conversationArguments", &api.conversation_actions)
}

fn fields(api: &Api, fields: &[Field]) -> String {
    let entry = |field: &Field| {
        format!("'{}{}': {}", field.key, if field.optional { "?" } else { "" }, rule(api, &field.shape))
    };
    format!("{{{}}}", fields.iter().map(entry).collect::<Vec<_>>().join(", "))
}

fn rule(api: &Api, shape: &Shape) -> String {
    match shape {
        Shape::Bool => "'boolean'".into(),
        Shape::Int => "'count'".into(),
        Shape::Bytes => "'text'".into(),
        Shape::Text | Shape::Secret | Shape::Path | Shape::Time | Shape::Conversation => "'text'".into(),
        Shape::Unit | Shape::Float | Shape::Json | Shape::JsonObject | Shape::Event => "'json'".into(),
        Shape::Nullable(inner) => rule(api, inner),
        Shape::List(item) => format!("{{list: {}}}", rule(api, item)),
        Shape::Map(value) => format!("{{map: {}}}", rule(api, value)),
        // The bridge takes a reference in place of a path.
        Shape::Named("Attachment") => "'attachment'".into(),
        Shape::Named(name) => match &api.types.0[name].body {
            Body::Record { fields: own, .. } => format!("{{fields: {}}}", fields(api, own)),
            Body::Choice { values } => {
                let values: Vec<_> = values.iter().map(|value| format!("'{}'", value.value)).collect();
                format!("{{oneOf: [{}]}}", values.join(", "))
            }
            Body::Union { tag, variants, .. } => {
                let own = |record: Option<&str>| match record.map(|record| &api.types.0[record].body) {
                    Some(Body::Record { fields: own, .. }) => fields(api, own),
                    _ => "{}".into(),
                };
                let rows: Vec<_> = variants.iter().map(|row| format!("{}: {}", row.value, own(row.record))).collect();
                format!("{{tag: '{tag}', variants: {{{}}}}}", rows.join(", "))
            }
        },
    }
}
