//! `_model.py`: a msgspec Struct for each record and event, and an alias for each choice and union.

use std::collections::{BTreeMap, BTreeSet};

use codex_surface_generate::{Body, EventType, Field, Identity, NOTICE, Shape, Variant};
use heck::ToLowerCamelCase;

use crate::syntax::{Flow, Syntax, enclose, field_annotation, identifier, leaf, or_none};

/// Types that the hand-written modules use, beside those that events and methods reach.
const ROOTS: [&str; 17] = [
    "Origin",
    "ErrorCode",
    "Change",
    "Notification",
    "Position",
    "RunResult",
    "ToolCall",
    "ToolResult",
    "HookedTool",
    "HookedPrompt",
    "HookedStop",
    "HookAnswer",
    "ConfigureContext",
    "ConversationConfig",
    "UnknownNotification",
    "ServerNotification",
    "ServerExit",
];

const HEADER: &str = r#""""Every event, snapshot, option and result, as frozen msgspec Structs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeAlias, TypeVar

from msgspec import UNSET, UnsetType, field

from ._record import BinaryRecord, Record, SecretRecord, StrPath

_Output = TypeVar("_Output", covariant=True)
_NO_OUTPUT: Any = None
"#;

const MESSAGE_TEXT: &str = r#"
    @property
    def text(self) -> str:
        """The message's text parts, joined by blank lines."""
        return "\n\n".join(part.text for part in self.parts if part.type == "text" and part.text)
"#;

/// Released programs read `payload.request` of whatever is not a confirmation, and must still pass a type checker.
const NO_QUESTIONS: &str = r#"
    @property
    def request(self) -> NoReturn:
        """Always raises. It lets a program without `mcp_elicitation` handle only the other two kinds of request."""
        raise AttributeError("an elicitation has no questions; give the kind 'elicitation' a branch of its own")
"#;

const ENVELOPES: &str = r#"

class _Envelope(Record, frozen=True, kw_only=True):
    seq: int
    """Counts a surface's events from 1, across reconnects. One conversation's events skip numbers."""
    occurred_at: datetime
    """When it was emitted."""
    origin: Origin
    """What caused it."""


class _SurfaceEnvelope(_Envelope, frozen=True, kw_only=True):
    conversation_id: ClassVar[None] = None
    turn_id: ClassVar[None] = None
    prev_seq: ClassVar[None] = None


class _ChainedEnvelope(_Envelope, frozen=True, kw_only=True):
    conversation_id: str
    """The conversation that it belongs to."""
    prev_seq: int | None = None
    """The `seq` of that conversation's previous event, or 0. Only a recording may lack it."""


class _ConversationEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: ClassVar[None] = None


class _MaybeTurnEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: str | None = None
    """The turn that it belongs to, when that is known."""


class _TurnEnvelope(_ChainedEnvelope, frozen=True, kw_only=True):
    turn_id: str
    """The turn that it belongs to."""


class UnknownEvent(_Envelope, frozen=True, kw_only=True):
    """An event of a later release, read from a recording. It encodes to the JSON that it came from."""

    type: ClassVar[Literal["unknown"]] = "unknown"
    event_type: str = field(name="type")
    """The `type` in its JSON."""
    conversation_id: str | None = None
    turn_id: str | None = None
    prev_seq: int | None = None
    payload: Any = None
"#;

/// The key and value by which a union tells a record from its siblings.
type Tag = (&'static str, &'static str);

/// `shapes` are the parameters and results of the clients' methods.
pub fn write(syntax: &Syntax, shapes: &[Shape]) -> String {
    let api = syntax.api;
    let mut used = BTreeSet::new();
    let roots = shapes.iter().filter_map(|shape| leaf(shape).name());
    for name in roots.chain(ROOTS).chain(api.events.iter().map(|event| event.payload)) {
        reach(syntax, name, &mut used);
    }
    let mut tags = BTreeMap::new();
    for definition in api.types.0.values() {
        if let Body::Union { tag, variants, .. } = &definition.body {
            tags.extend(variants.iter().filter_map(|variant| Some((variant.record?, (*tag, variant.value)))));
        }
    }

    // Annotations are lazy but aliases are not, so unions come after every class.
    let (mut choices, mut classes, mut unions) = (String::new(), String::new(), String::new());
    let mut public: Vec<String> = used.iter().map(|name| (*name).to_owned()).collect();
    for name in &used {
        let definition = &api.types.0[name];
        match &definition.body {
            Body::Choice { values } => {
                let literals: Vec<_> = values.iter().map(|value| format!("{:?}", value.value)).collect();
                let entries: Vec<_> = values.iter().map(|value| (value.value.into(), value.docs.clone())).collect();
                choices += &format!("\n{}", enclose("", &format!("{name}: TypeAlias = Literal["), &literals, "]"));
                choices += &syntax.docstring("", &definition.docs, "Values", &entries);
            }
            Body::Record { input, fields } => {
                let flow = if *input { Flow::In } else { Flow::Out };
                classes += &class(syntax, name, &definition.docs, fields, flow, tags.get(name).copied());
            }
            Body::Union { tag, variants, .. } => {
                for variant in variants.iter().filter(|variant| variant.record.is_none()) {
                    let unit = variant_class(name, variant);
                    classes += &class(syntax, &unit, &variant.docs, &[], Flow::Out, Some((tag, variant.value)));
                    public.push(unit);
                }
                unions += &union(syntax, name, &definition.docs, variants.iter().map(|one| variant_class(name, one)));
            }
        }
    }

    let events: String = api.events.iter().map(|event| event_class(syntax, event)).collect();
    let subset = |keep: fn(&EventType) -> bool| api.events.iter().filter(move |event| keep(event)).map(event_name);
    let conversation = subset(|event| event.identity != Identity::Surface);
    let subagent = subset(|event| event.value.starts_with("subagent."));
    let event_unions = [
        union(syntax, "KnownEvent", "The events of this release.", subset(|_| true)),
        union(syntax, "ConversationEvent", "The events that belong to a conversation.", conversation),
        union(syntax, "SubagentEvent", "What a conversation does with its sub-agents.", subagent),
        union(syntax, "Event", "Something that happened. Later releases add types.", ["KnownEvent", "UnknownEvent"]),
    ];
    public.extend(subset(|_| true));
    public.extend(["ConversationEvent", "SubagentEvent", "Event", "UnknownEvent"].map(String::from));
    public.sort();
    let all = enclose("", "__all__ = [", &public.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>(), "]");
    let (event_unions, names) = (event_unions.concat(), python_names(syntax));
    format!("# {NOTICE}\n{HEADER}\n{all}{choices}{classes}{ENVELOPES}{events}\n{unions}{event_unions}\n{names}")
}

fn reach(syntax: &Syntax, name: &'static str, used: &mut BTreeSet<&'static str>) {
    if !used.insert(name) {
        return;
    }
    let next: Vec<_> = match &syntax.api.types.0[name].body {
        Body::Record { fields, .. } => fields.iter().filter_map(|field| leaf(&field.shape).name()).collect(),
        Body::Union { variants, .. } => variants.iter().filter_map(|variant| variant.record).collect(),
        Body::Choice { .. } => Vec::new(),
    };
    next.into_iter().for_each(|name| reach(syntax, name, used));
}

fn variant_class(union: &str, variant: &Variant) -> String {
    variant.record.map_or_else(|| format!("{}{union}", variant.name), String::from)
}

fn event_name(event: &EventType) -> String {
    format!("{}Event", event.name)
}

fn union(syntax: &Syntax, name: &str, docs: &str, members: impl IntoIterator<Item = impl Into<String>>) -> String {
    let members: Vec<String> = members.into_iter().map(Into::into).collect();
    let mut value = members.join(" | ");
    if name.len() + value.len() > 106 {
        value = format!("(\n    {}\n)", members.join("\n    | "));
    }
    format!("\n{name}: TypeAlias = {value}\n{}", syntax.docstring("", docs, "", &[]))
}

/// The class line and docstring. msgspec keeps a tag out of the fields, so a class variable lets checkers narrow.
fn opening(syntax: &Syntax, name: &str, mut bases: Vec<String>, docs: &str, tag: Option<Tag>) -> String {
    bases.extend(tag.map(|(key, value)| format!("tag_field={key:?}, tag={value:?}")));
    let mut text = format!("\n\n{}", enclose("", &format!("class {name}("), &bases, "):"));
    text += &syntax.docstring("    ", docs, "", &[]);
    text += "\n";
    if let Some((key, value)) = tag {
        text += &format!("    {key}: ClassVar[Literal[{value:?}]] = {value:?}\n");
    }
    text
}

fn event_class(syntax: &Syntax, event: &EventType) -> String {
    let bases = vec![format!("_{:?}Envelope", event.identity), "frozen=True, kw_only=True".into()];
    let opening = opening(syntax, &event_name(event), bases, &event.docs, Some(("type", event.value)));
    format!("{opening}    payload: {}\n", event.payload)
}

fn class(syntax: &Syntax, name: &str, docs: &str, fields: &[Field], flow: Flow, tag: Option<Tag>) -> String {
    let secrets = fields.iter().filter(|field| *leaf(&field.shape) == Shape::Secret);
    let secrets: Vec<_> = secrets.map(|field| format!("{:?}", identifier(field.name))).collect();
    let plain = if fields.iter().any(|field| field.shape == Shape::Bytes) { "BinaryRecord" } else { "Record" };
    let mut bases = vec![if secrets.is_empty() { plain } else { "SecretRecord" }.to_owned()];
    bases.extend((name == "RunResult").then(|| "Generic[_Output]".into()));
    bases.push("frozen=True".into());
    // What a host must give may go by position, as in `Attachment("image", path)`.
    if flow == Flow::Out || fields.iter().all(|field| field.optional) {
        bases.push("kw_only=True".into());
    }
    let mut text = opening(syntax, name, bases, docs, tag);
    if !secrets.is_empty() {
        text += &enclose("    ", "_secrets: ClassVar[set[str]] = {", &secrets, "}");
    }
    for field in fields {
        if (name, field.name) == ("RunResult", "output") {
            text += "    output: _Output = _NO_OUTPUT\n";
            text += "    \"\"\"An instance of `output_type`, or the parsed JSON if `output_schema` was given.\"\"\"\n";
        } else {
            text += &attribute(syntax, field, flow);
        }
    }
    text + match name {
        "Message" => MESSAGE_TEXT,
        "Elicitation" => NO_QUESTIONS,
        _ => "",
    }
}

fn attribute(syntax: &Syntax, field: &Field, flow: Flow) -> String {
    let (name, mut docs) = (identifier(field.name), field.docs.clone());
    let mut hint = field_annotation(field, flow, "");
    let mut settings = Vec::new();
    if field.optional && flow == Flow::Out && matches!(field.shape, Shape::Nullable(_)) {
        // Null and absent differ here, and a replica that is fed the typed event must see which it was.
        hint = hint.replace("| None", "| UnsetType | None");
        docs += " `msgspec.UNSET` when it is not given.";
        settings.push("default=UNSET".to_owned());
    } else if field.optional {
        hint = or_none(hint);
        settings.push("default=None".to_owned());
    } else if field.defaulted && ["int", "float", "bool", "str"].contains(&hint.as_str()) {
        // Unlike a plain default, a factory's value is written even though defaults are omitted.
        settings.push(format!("default_factory={hint}"));
    }
    if name.to_lower_camel_case() != field.key || name.ends_with('_') {
        settings.push(format!("name={:?}", field.key));
    }
    let value = match settings.as_slice() {
        [] => String::new(),
        [only] if only.starts_with("default=") => format!(" = {}", &only["default=".len()..]),
        _ => format!(" = field({})", settings.join(", ")),
    };
    format!("    {name}: {hint}{value}\n{}", syntax.docstring("    ", &docs, "", &[]))
}

/// The table by which errors name an option as the Python caller wrote it.
fn python_names(syntax: &Syntax) -> String {
    let api = syntax.api;
    let inputs = api.types.0.keys().filter_map(|name| syntax.input_fields(&Shape::Named(name))).flatten();
    let arguments = api.surface_actions.iter().chain(&api.conversation_actions).flat_map(|action| &action.arguments);
    let renamed = inputs.chain(arguments).filter(|field| field.name.contains('_'));
    let entries: BTreeSet<_> = renamed.map(|field| format!("{:?}: {:?}", field.key, field.name)).collect();
    enclose("", "PYTHON_NAMES = {", &Vec::from_iter(entries), "}")
}
