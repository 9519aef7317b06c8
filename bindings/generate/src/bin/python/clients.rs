//! `_clients.py`: the surface and the conversation handle, blocking and for asyncio, with a method for each action.
//!
//! An argument that is an input record is spread into parameters: required fields by position, the rest by keyword.

use codex_surface_generate::{Action, Field, NOTICE, Shape};

use crate::syntax::{Flow, Syntax, annotation, enclose, field_annotation, identifier, or_none};

const HEADER: &str = r#""""The surface and the conversation handle, blocking and for asyncio."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

from . import _model
from ._asyncio import AsyncConversationBase, AsyncSurfaceBase, AsyncTurnStream
from ._blocking import ConversationBase, SurfaceBase, TurnStream
from ._codec import decode, given
from ._hooks import AgentHooks
from ._host import ApprovalHandler, ClientRequestHandler, Configurer, Host
from ._record import StrPath
from ._run import Run
from ._schema import as_output_schema
from ._tools import Tool

_Output = TypeVar("_Output")
"#;

/// Records that are spread even though they are a field of another.
const SPREAD_WHEN_NESTED: [&str; 1] = ["ClientRequestAnswer"];

/// A keyword that only Python has: its name, annotation and docs. Each defaults to `None`.
type Extra = (&'static str, &'static str, &'static str);

const HOST: [Extra; 8] = [
    ("hooks", "AgentHooks", "Functions that watch the agent's work, and may block it or add to it."),
    ("tools", "Sequence[Tool | Callable[..., object]]", "Typed functions, plain or async, that the model may call."),
    (
        "configure_conversation",
        "Configurer | Sequence[Configurer]",
        "Runs before a conversation is created, forked or loaded, and may add instructions and settings.",
    ),
    (
        "on_listener_error",
        "Callable[[BaseException], object]",
        "Gets whatever a listener or handler raises. By default it is logged.",
    ),
    ("on_stderr", "Callable[[str], object]", "Gets what the child process writes to stderr."),
    ("on_exit", "Callable[[_model.ServerExit], object]", "Is told how the child process ended."),
    (
        "on_unknown_notification",
        "Callable[[_model.UnknownNotification], object]",
        "Gets each notification that this release does not know.",
    ),
    (
        "server_requests",
        "Mapping[str, Callable[[Any], object]]",
        "Answers the server's requests that the surface does not serve, by method: from parameters to result.",
    ),
];

const HANDLERS: [Extra; 2] = [
    (
        "on_approval",
        "ApprovalHandler",
        "Returns `approve`, `deny`, or a decision with its scope and any `ApprovalOptions`. An exception denies.",
    ),
    (
        "on_client_request",
        "ClientRequestHandler",
        "Answers a question, confirmation or elicitation. An exception refuses it.",
    ),
];

/// The actions that take a conversation's own tools, and that keyword.
const OPENINGS: [&str; 3] = ["create_conversation", "start_conversation", "load"];
const OWN_TOOLS: Extra = (
    "tools",
    "Sequence[Tool | Callable[..., object]]",
    "Tools that only this conversation and its forks have. The model sees the definitions that it was started with.",
);

const RUN: &str = "Sends a prompt and waits for its turn to end. A failed turn raises `turn_failed`. Requests that no \
    handler takes are denied, unless `requests` is `host`. Ctrl-C or cancelling the task interrupts the turn.";
const STREAM: &str = "Sends a prompt and yields its turn's events, through `turn.completed`. Answer the requests \
    that no handler takes yourself. Leaving early interrupts the turn, or takes the prompt off the queue.";

/// One of the two ways to wait.
struct Flavour {
    prefix: &'static str,
    def: &'static str,
    wait: &'static str,
    surface: &'static str,
}

const FLAVOURS: [Flavour; 2] = [
    Flavour {
        prefix: "",
        def: "def",
        wait: "",
        surface: "Drives Codex with blocking calls, from any thread. Use it in a `with` block, or call `close`.",
    },
    Flavour {
        prefix: "Async",
        def: "async def",
        wait: "await ",
        surface: "Drives Codex from one asyncio loop. Use it in an `async with` block, or await `close`.",
    },
];

pub struct Clients {
    pub text: String,
    /// The shapes that the signatures mention.
    pub shapes: Vec<Shape>,
}

#[derive(Default, Clone)]
struct Signature {
    positional: Vec<String>,
    keywords: Vec<String>,
    docs: Vec<(String, String)>,
}

impl Signature {
    fn extend(&mut self, extras: &[Extra]) {
        for (name, hint, docs) in extras {
            self.keywords.push(format!("{name}: {hint} | None = None"));
            self.docs.push(((*name).into(), (*docs).into()));
        }
    }

    fn line(&self, def: &str, name: &str, result: &str, end: &str) -> String {
        let mut parameters = [&["self".to_owned()], &self.positional[..]].concat();
        parameters.extend((!self.keywords.is_empty()).then(|| "*".to_owned()));
        parameters.extend(self.keywords.iter().cloned());
        enclose("    ", &format!("{def} {name}("), &parameters, &format!(") -> {result}:{end}"))
    }
}

struct Writer<'a> {
    syntax: &'a Syntax<'a>,
    text: String,
    shapes: Vec<Shape>,
}

pub fn write(syntax: &Syntax) -> Clients {
    let mut writer = Writer { syntax, text: format!("# {NOTICE}\n{HEADER}"), shapes: Vec::new() };
    for flavour in &FLAVOURS {
        writer.surface(flavour);
        writer.conversation(flavour);
    }
    Clients { text: writer.text, shapes: writer.shapes }
}

impl Writer<'_> {
    fn surface(&mut self, flavour: &Flavour) {
        let Flavour { prefix, surface, .. } = flavour;
        self.text += &format!("\n\nclass {prefix}CodexSurface({prefix}SurfaceBase):\n    \"\"\"{surface}\"\"\"\n\n");
        let mut signature = Signature::default();
        let options = self.options("SurfaceOptions", &mut signature);
        signature.extend(&HOST);
        self.text += &signature.line("def", "__init__", "None", "");
        self.docstring("Checks the options and starts nothing; the first action connects.", &signature);
        self.text += &options;
        self.text += &enclose("        ", "host = Host(", &HOST.map(|(name, ..)| format!("{name}={name}")), ")");
        self.text += &format!(
            "        super().__init__(options, host)

    def conversation(self, conversation_id: str) -> {prefix}Conversation:
        \"\"\"The handle of a conversation. Nothing is loaded until one of its actions needs it.\"\"\"
        return {prefix}Conversation(self, self._check_id(conversation_id))
"
        );
        for action in &self.syntax.api.surface_actions {
            self.action(flavour, action, "self");
        }
    }

    fn conversation(&mut self, flavour: &Flavour) {
        let Flavour { prefix, def, wait, .. } = flavour;
        self.text += &format!("\n\nclass {prefix}Conversation({prefix}ConversationBase):\n");
        self.text +=
            "    \"\"\"One conversation. Its actions load it if needed, and leave the selection alone.\"\"\"\n";
        let mut turn = Signature { positional: vec!["prompt: str".into()], ..Signature::default() };
        let options = self.options("TurnOptions", &mut turn);

        let run = |output_type: &str| {
            let mut signature = turn.clone();
            signature.keywords.insert(0, format!("output_type: {output_type}"));
            let docs = "A dataclass, msgspec Struct or pydantic model; `output` is then an instance of it.";
            signature.docs.insert(0, ("output_type".into(), docs.into()));
            signature.extend(&HANDLERS);
            signature
        };
        let ran = format!("run.result({wait}self._call(\"run\", run.arguments, run.handlers))");
        for (def, name, docs, result, value) in [
            (*def, "run", RUN, "_model.RunResult".to_owned(), ran.as_str()),
            ("def", "stream", STREAM, format!("{prefix}TurnStream"), "self._stream(run)"),
        ] {
            for (output_type, output) in [("type[_Output]", "_Output"), ("None = None", "Any")] {
                self.text += "\n    @overload\n";
                self.text += &run(output_type).line(def, name, &format!("{result}[{output}]"), " ...");
            }
            let run = run("type[Any] | None = None");
            self.text += &format!("\n{}", run.line(def, name, &format!("{result}[Any]"), ""));
            self.docstring(docs, &run);
            self.text += &format!(
                "{options}        run = Run(prompt, options, output_type, on_approval, on_client_request)
        return {value}\n"
            );
        }
        for action in &self.syntax.api.conversation_actions {
            self.action(flavour, action, "self._surface");
        }
    }

    fn action(&mut self, Flavour { prefix, def, wait, .. }: &Flavour, action: &Action, surface: &str) {
        let mut signature = Signature::default();
        let (mut body, mut entries) = (String::new(), Vec::new());
        for argument in &action.arguments {
            // Only a record knows which of its bytes may cross, so one that has any is not spread.
            let has_no_bytes = |fields: &&[Field]| fields.iter().all(|field| field.shape != Shape::Bytes);
            let value = match self.syntax.input_fields(&argument.shape).filter(has_no_bytes) {
                Some(fields) => self.spread(argument.name, fields, &mut signature, &mut body),
                None => self.parameter(argument, &mut signature.positional),
            };
            entries.push(format!("{:?}: {value}", argument.key));
        }
        if OPENINGS.contains(&action.name) {
            signature.extend(&[OWN_TOOLS]);
            entries.push("**self._link.host.add_toolset(tools)".into());
        }
        let mut call = format!("{wait}self._call({:?}, {{}})", action.name);
        if !entries.is_empty() {
            body += &enclose("        ", "arguments = {", &entries, "}");
            call = call.replace("{}", "arguments");
        }
        self.shapes.push(action.result.clone());
        let mut result = annotation(&action.result, Flow::Out, "_model.");
        body += &match action.result {
            Shape::Unit => format!("        {call}\n"),
            Shape::Conversation => {
                result = format!("{prefix}Conversation");
                format!("        return {result}({surface}, decode({call}, str))\n")
            }
            _ => format!(
                "        json = {call}\n        result: {result} = decode(json, {result})\n        return result\n"
            ),
        };
        self.text += &format!("\n{}", signature.line(def, &identifier(action.name), &result, ""));
        self.docstring(&action.docs, &signature);
        self.text += &body;
    }

    /// Spreads a record into `signature`, and gives the statement that gathers it again as `options`.
    fn options(&mut self, record: &'static str, signature: &mut Signature) -> String {
        let fields = self.syntax.input_fields(&Shape::Named(record)).expect("options are an input record");
        let mut body = String::new();
        self.spread("options", fields, signature, &mut body);
        body
    }

    /// Adds a parameter for each field, and to `body` the statement that gathers them. Gives that variable's name.
    fn spread(&mut self, variable: &str, fields: &[Field], signature: &mut Signature, body: &mut String) -> String {
        let mut entries = Vec::new();
        for field in fields {
            let nested = field.shape.name().is_some_and(|name| SPREAD_WHEN_NESTED.contains(&name));
            let value = if let Some(inner) = self.syntax.input_fields(&field.shape).filter(|_| nested) {
                self.spread(field.name, inner, signature, body)
            } else {
                signature.docs.push((identifier(field.name), field.docs.clone()));
                self.parameter(field, if field.optional { &mut signature.keywords } else { &mut signature.positional })
            };
            entries.push(format!("{}={value}", identifier(&field.key)));
        }
        *body += &enclose("        ", &format!("{variable} = given("), &entries, ")");
        variable.to_owned()
    }

    /// Adds a parameter, and gives the expression for its value.
    fn parameter(&mut self, field: &Field, parameters: &mut Vec<String>) -> String {
        let (name, hint) = (identifier(field.name), field_annotation(field, Flow::In, "_model."));
        self.shapes.push(field.shape.clone());
        parameters.push(if field.optional {
            format!("{name}: {} = None", or_none(hint))
        } else {
            format!("{name}: {hint}")
        });
        if name == "output_schema" { format!("as_output_schema({name})") } else { name }
    }

    fn docstring(&mut self, text: &str, signature: &Signature) {
        self.text += &self.syntax.docstring("        ", text, "Args", &signature.docs);
    }
}
