//! A description of the model and the actions, from which the other languages are generated. Not a stable API.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use heck::ToLowerCamelCase;

use crate::model::*;

/// Everything that a generator needs.
pub struct Api {
    /// Every named type, by name.
    pub types: Types,
    /// Every event type, in the order of the table.
    pub events: Vec<EventType>,
    /// The actions of a surface.
    pub surface_actions: Vec<Action>,
    /// The actions of a conversation handle.
    pub conversation_actions: Vec<Action>,
}

/// The named types.
#[derive(Default)]
pub struct Types(pub BTreeMap<&'static str, Definition>);

/// The type of a field, argument or result.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// No value; null in JSON.
    Unit,
    Bool,
    Int,
    Float,
    Text,
    /// Text that a host should keep out of logs and debug output.
    Secret,
    /// Text that names a file.
    Path,
    /// Bytes; base64 text in JSON.
    Bytes,
    /// ISO 8601 text in UTC with milliseconds.
    Time,
    Json,
    JsonObject,
    /// Any event, with its envelope.
    Event,
    /// A conversation handle; its id in JSON.
    Conversation,
    /// A key of [`Types`].
    Named(&'static str),
    List(Box<Shape>),
    /// An object with arbitrary keys.
    Map(Box<Shape>),
    /// May be null. On an optional field null has a meaning of its own, which a language may leave out.
    Nullable(Box<Shape>),
}

pub struct Definition {
    pub docs: String,
    pub body: Body,
}

pub enum Body {
    /// An object. An `input` comes from the host and refuses unknown keys. A record that is a union's variant
    /// carries that union's tag wherever it appears.
    Record { input: bool, fields: Vec<Field> },
    /// A set of strings.
    Choice { values: Vec<Variant> },
    /// Objects told apart by the key `tag`. `default` is the value meant when the key is missing.
    Union { tag: &'static str, default: Option<&'static str>, variants: Vec<Variant> },
}

/// A record's field or an action's argument.
pub struct Field {
    /// In snake case.
    pub name: &'static str,
    /// The JSON key.
    pub key: String,
    pub docs: String,
    pub shape: Shape,
    /// Left out of the JSON when empty.
    pub optional: bool,
    /// Always written, but a reader takes zero or empty when it is missing.
    pub defaulted: bool,
}

pub struct Variant {
    /// In Pascal case.
    pub name: &'static str,
    /// The string in JSON.
    pub value: &'static str,
    pub docs: String,
    /// A union variant's fields beside the tag.
    pub record: Option<&'static str>,
}

pub struct EventType {
    /// The `type`, such as `message.delta`.
    pub value: &'static str,
    /// In Pascal case, such as `MessageDelta`.
    pub name: &'static str,
    pub docs: String,
    pub identity: Identity,
    /// The record in `payload`. Several event types may share one.
    pub payload: &'static str,
}

/// Which ids an event carries. Those with a `conversationId` also carry `prevSeq`, which recordings may lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    Surface,
    Conversation,
    /// `conversationId`, and `turnId` when it is known.
    MaybeTurn,
    Turn,
}

pub struct Action {
    /// In snake case, as the port takes it.
    pub name: &'static str,
    pub docs: String,
    /// In order; optional ones come last.
    pub arguments: Vec<Field>,
    pub result: Shape,
    /// Whether cancelling the call stops the work, and not only the wait.
    pub cancellable: bool,
}

macro_rules! describe_actions {
    ($($owner:ident {$(
        $(#[doc = $doc:literal])* $(cancellable $([$cancellable:tt])?)?
        fn $name:ident $(as $rust_name:ident)?($($argument:ident $(? $([$optional:tt])?)?: $type:ty),*) -> $result:ty = $function:path;
    )*})*) => {
        fn describe_actions(types: &mut Types) -> [Vec<Action>; 2] {
            [$(vec![$(Action {
                name: stringify!($name),
                docs: join(&[$($doc),*]),
                arguments: vec![$(Field {
                    optional: false $(|| true $($optional)?)?,
                    ..Field::new(stringify!($argument), &[], &[], <$type>::describe(types))
                }),*],
                result: <$result>::describe(types),
                cancellable: false $(|| true $($cancellable)?)?,
            }),*]),*]
        }
    };
}

with_actions!(describe_actions);

/// Describes this release.
pub fn api() -> Api {
    let mut types = Types::default();
    let events = Payload::describe(&mut types);
    let [surface_actions, conversation_actions] = describe_actions(&mut types);
    // These cross the boundary outside the two tables.
    let others = [
        Origin::describe,
        Error::describe,
        SurfaceOptions::describe,
        SubscribeOptions::describe,
        Notification::describe,
        Change::describe,
        TurnOptions::describe,
        RunResult::describe,
        ToolDefinition::describe,
        ToolCall::describe,
        ToolResult::describe,
        HookedTool::describe,
        HookedPrompt::describe,
        HookedStop::describe,
        HookAnswer::describe,
        ConfigureContext::describe,
        ConversationConfig::describe,
        UnknownNotification::describe,
        ServerNotification::describe,
        NotificationOptions::describe,
        ServerExit::describe,
    ];
    for describe in others {
        describe(&mut types);
    }
    Api { types, events, surface_actions, conversation_actions }
}

pub(crate) trait Describe {
    fn describe(types: &mut Types) -> Shape;
}

/// Stands for the handle, so that the table can be described without the `client` feature.
struct Conversation;

macro_rules! scalars {
    ($($shape:ident: $($type:ty),*;)*) => {$($(
        impl Describe for $type {
            fn describe(_: &mut Types) -> Shape {
                Shape::$shape
            }
        }
    )*)*};
}

scalars! {
    Unit: ();
    Bool: bool;
    Int: i32, i64, u32, u64, usize;
    Float: f64;
    Text: String, Id;
    Secret: Secret;
    Path: PathBuf;
    Bytes: Vec<u8>;
    Time: Timestamp;
    Json: Json;
    JsonObject: JsonObject;
    Event: Event;
    Conversation: Conversation;
}

macro_rules! containers {
    ($($type:ty => $wrap:expr;)*) => {$(
        impl<T: Describe> Describe for $type {
            fn describe(types: &mut Types) -> Shape {
                $wrap(Box::new(T::describe(types)))
            }
        }
    )*};
}

containers! {
    Vec<T> => Shape::List;
    BTreeMap<String, T> => Shape::Map;
    Option<T> => Shape::Nullable;
    Box<T> => |shape: Box<Shape>| *shape;
    Arc<T> => |shape: Box<Shape>| *shape;
}

impl Types {
    pub(crate) fn define(&mut self, name: &'static str, docs: &[&str], body: impl FnOnce(&mut Self) -> Body) -> Shape {
        if !self.0.contains_key(name) {
            let body = body(self);
            self.0.insert(name, Definition { docs: join(docs), body });
        }
        Shape::Named(name)
    }
}

impl Shape {
    /// The name of a named type.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Named(name) => Some(name),
            _ => None,
        }
    }
}

impl Field {
    pub(crate) fn new(name: &'static str, key: &[&str], docs: &[&str], shape: Shape) -> Self {
        let key = key.first().map_or_else(|| name.to_lower_camel_case(), |key| (*key).to_owned());
        Self { name, key, docs: join(docs), shape, optional: false, defaulted: false }
    }
}

impl Variant {
    pub(crate) fn new(name: &'static str, value: &'static str, docs: &[&str], record: Option<Shape>) -> Self {
        Self { name, value, docs: join(docs), record: record.and_then(|shape| shape.name()) }
    }
}

impl EventType {
    pub(crate) fn new(
        value: &'static str,
        name: &'static str,
        identity: Identity,
        shape: Shape,
        types: &Types,
    ) -> Self {
        let payload = shape.name().expect("a payload is a record");
        Self { value, name, docs: types.0[payload].docs.clone(), identity, payload }
    }
}

/// Joins the lines of a doc comment into one paragraph.
fn join(lines: &[&str]) -> String {
    lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}
