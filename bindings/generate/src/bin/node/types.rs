//! The model's records, choices and unions.

use codex_surface_generate::{Api, Body, Field, Shape, Variant};

use crate::names::{Flow, spell, type_name};
use crate::{doc, import};

/// Written by hand, as a class and as unions that tell a surface's notifications from a conversation's.
const BY_HAND: [&str; 2] = ["Error", "Notification"];

/// Records that take functions or signals in Node, and the interface in `hooks.ts` that declares those.
const HOOKS: [(&str, &str); 6] = [
    ("CreateOptions", "CodexConversationTools"),
    ("LoadOptions", "CodexConversationTools"),
    ("SurfaceOptions", "CodexSurfaceHooks"),
    ("StdioTransport", "CodexSurfaceProcessHooks"),
    ("GenerateTextOptions", "CodexSurfaceAbortable"),
    ("TurnOptions", "CodexSurfaceAbortable"),
];

/// Released programs read `payload.request` of whatever is not a confirmation. A required key of the type `never` would
/// let them too, but then nobody could write an elicitation as a literal.
const NO_QUESTIONS: &str = "  \
    /** It has no `request`. Saying so lets a program without `mcpElicitation` handle only the other two kinds. */\n  \
    [absent: `${string}request`]: never;\n";

pub fn public(api: &Api) -> String {
    let body: String = public_names(api).map(|name| definition(api, name)).collect();
    let hooks = std::collections::BTreeSet::from(HOOKS.map(|(_, hooks)| hooks.to_owned()));
    import(hooks, &body, "../hooks.js") + &body
}

/// What the reducer reports, which only the package itself reads.
pub fn changes(api: &Api) -> String {
    let body: String = family(api, "Change").into_iter().map(|name| definition(api, name)).collect();
    import(public_names(api).map(type_name), &body, "./types.js") + &body
}

/// The keys that a snapshot leaves out, where a change sets them to null.
pub fn optional_snapshot_fields(api: &Api) -> String {
    let Body::Record { fields, .. } = &api.types.0["Snapshot"].body else { panic!("a snapshot is a record") };
    let keys: Vec<_> = fields.iter().filter(|field| field.optional).map(|field| format!("'{}'", field.key)).collect();
    doc("", "The keys that a snapshot leaves out while they have no value.")
        + &format!("export const optionalSnapshotFields: readonly string[] = [{}];\n", keys.join(", "))
}

/// The types that hosts can import. A payload is written inside its events.
pub fn public_names(api: &Api) -> impl Iterator<Item = &'static str> {
    let mut hidden: Vec<_> = BY_HAND.into_iter().chain(["Change"]).flat_map(|name| family(api, name)).collect();
    let actions = || api.surface_actions.iter().chain(&api.conversation_actions);
    let is_result = |name: &&str| actions().any(|action| action.result.name() == Some(*name));
    hidden.extend(api.events.iter().map(|event| event.payload).filter(|name| !is_result(name)));
    api.types.0.keys().copied().filter(move |name| !hidden.contains(name))
}

/// The fields of a record, one to a line.
pub fn members(api: &Api, name: &str, indent: &str) -> String {
    let Body::Record { input, fields } = &api.types.0[name].body else { panic!("{name} is not a record") };
    let flow = if *input { Flow::In } else { Flow::Out };
    fields.iter().map(|field| doc(indent, &field.docs) + indent + &member(name, field, flow) + ";\n").collect()
}

fn member(record: &str, field: &Field, flow: Flow) -> String {
    let (key, mut spelt) = (&field.key, spell(&field.shape, flow));
    match (record, field.name) {
        // Only a recording lacks it, and `since` needs it.
        ("Snapshot", "stream_id") => return format!("{key}: {spelt}"),
        ("ListConversationsOptions", "cwd") => spelt.insert_str(0, "string | "),
        ("TurnOptions", "retry") => spelt.insert_str(0, "boolean | "),
        ("ClientRequestAnswer", "decision") => spelt.push_str(" | null"),
        _ => {}
    }
    match field.optional {
        true if flow == Flow::In && field.shape != Shape::Json => format!("{key}?: {spelt} | undefined"),
        true => format!("{key}?: {spelt}"),
        false => format!("{key}: {spelt}"),
    }
}

/// A type and, for a union, the records of its variants.
fn family(api: &Api, name: &'static str) -> Vec<&'static str> {
    let variants = match &api.types.0[name].body {
        Body::Union { variants, .. } => variants.as_slice(),
        _ => &[],
    };
    [name].into_iter().chain(variants.iter().filter_map(|variant| variant.record)).collect()
}

fn definition(api: &Api, name: &str) -> String {
    let (docs, spelt) = (&api.types.0[name].docs, type_name(name));
    match &api.types.0[name].body {
        Body::Record { .. } => {
            let hooks = HOOKS.iter().find(|(record, _)| *record == name);
            let base = hooks.map(|(_, hooks)| format!(" extends {hooks}")).unwrap_or_default();
            let (tag, members) = (tag_member(api, name).unwrap_or_default(), members(api, name, "  "));
            let absent = if name == "Elicitation" { NO_QUESTIONS } else { "" };
            format!("\n{}export interface {spelt}{base} {{\n{tag}{members}{absent}}}\n", doc("", docs))
        }
        Body::Choice { values } => alternatives(docs, &spelt, values, |value| format!("'{}'", value.value)),
        Body::Union { tag, variants, .. } => alternatives(docs, &spelt, variants, |variant| {
            variant.record.map_or_else(|| format!("{{ {tag}: '{}' }}", variant.value), type_name)
        }),
    }
}

fn alternatives(docs: &str, name: &str, variants: &[Variant], write: impl Fn(&Variant) -> String) -> String {
    let lines: Vec<_> = variants.iter().map(|variant| doc("  ", &variant.docs) + "  | " + &write(variant)).collect();
    format!("\n{}export type {name} =\n{};\n", doc("", docs), lines.join("\n"))
}

/// The tag that a record carries as a variant of some union.
fn tag_member(api: &Api, record: &str) -> Option<String> {
    api.types.0.values().find_map(|definition| {
        let Body::Union { tag, default, variants } = &definition.body else { return None };
        let variant = variants.iter().find(|variant| variant.record == Some(record))?;
        let optional = if *default == Some(variant.value) { "?" } else { "" };
        Some(format!("{}  {tag}{optional}: '{}';\n", doc("  ", &variant.docs), variant.value))
    })
}
