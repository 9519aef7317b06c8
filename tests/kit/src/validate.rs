//! Checks frames against the JSON schema that the codex at `CODEX_BIN` generates.

use std::collections::HashMap;
use std::process::Command;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use boon::{Compiler, Schemas};
use serde_json::{Value, json};

use crate::{Frame, Side};

const URL: &str = "urn:codex:protocol";

/// The responses whose type is not named after their request's parameters.
const RESPONSES: [(&str, &str); 6] = [
    ("account/logout", "v2/LogoutAccountResponse"),
    ("config/batchWrite", "v2/ConfigWriteResponse"),
    ("config/value/write", "v2/ConfigWriteResponse"),
    ("configRequirements/read", "v2/ConfigRequirementsReadResponse"),
    ("remoteControl/status/read", "v2/RemoteControlStatusReadResponse"),
    ("windowsSandbox/readiness", "v2/WindowsSandboxReadinessResponse"),
];

type Job = (Vec<Frame>, &'static [Side], Sender<Result<(), String>>);

/// Loading the schema is slow and its compiler cannot change threads, so one thread does it for all tests.
static CHECKER: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (checker, jobs) = mpsc::channel::<Job>();
    thread::spawn(move || {
        let mut protocol = Protocol::generate();
        for (frames, sides, verdict) in jobs {
            let _ = verdict.send(check_frames(&mut protocol, &frames, sides));
        }
    });
    checker
});

/// Checks every frame. A response is checked against the request that it answers, which must come before it.
pub fn check(frames: &[Frame]) -> Result<(), String> {
    check_from(frames, &[Side::Client, Side::Server])
}

/// As [`check`], for the client's frames only.
pub fn check_client(frames: &[Frame]) -> Result<(), String> {
    check_from(frames, &[Side::Client])
}

fn check_from(frames: &[Frame], sides: &'static [Side]) -> Result<(), String> {
    let (verdict, outcome) = mpsc::channel();
    CHECKER.send((frames.to_vec(), sides, verdict)).expect("the schema did not load");
    outcome.recv().expect("the schema did not load")
}

fn check_frames(protocol: &mut Protocol, frames: &[Frame], sides: &[Side]) -> Result<(), String> {
    let mut asked = HashMap::new();
    let mut problems = Vec::new();
    for frame in frames {
        let message = &frame.message;
        let id = message.get("id").map(Value::to_string);
        let (own, other) = if frame.from == Side::Client { ("Client", "Server") } else { ("Server", "Client") };
        if let (Some(method), Some(id)) = (frame.method(), &id) {
            asked.insert((own, id.clone()), method);
        }
        if !sides.contains(&frame.from) {
            continue;
        }
        let outcome = match (frame.method(), id) {
            (Some(method), Some(_)) => protocol.check_call(&format!("{own}Request"), method, message),
            (Some(method), None) => protocol.check_call(&format!("{own}Notification"), method, message),
            (None, Some(_)) if message.get("error").is_some() => protocol.check("JSONRPCError", message),
            (None, Some(id)) => match asked.get(&(other, id)) {
                Some(method) => protocol.check_result(&format!("{other}Request"), method, &message["result"]),
                None => Err("it answers no request".to_owned()),
            },
            (None, None) => Err("it has neither a method nor an id".to_owned()),
        };
        problems.extend(outcome.err().map(|problem| format!("{own} frame {:.600}\n{problem}", message.to_string())));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n\n")) }
}

/// The types of the protocol, as the codex at `CODEX_BIN` describes them.
pub struct Schema {
    /// By name. Most are one level down, under `v2`.
    pub definitions: Value,
}

impl Schema {
    /// Runs codex to get the schema.
    pub fn generate() -> Self {
        let dir = crate::lab::scratch_dir();
        let mut codex = Command::new(crate::codex());
        codex.args(["app-server", "generate-json-schema", "--experimental", "--out"]).arg(dir.path());
        let output = codex.env("CODEX_HOME", dir.path()).output().expect("run codex");
        assert!(output.status.success(), "codex made no schema: {}", String::from_utf8_lossy(&output.stderr));
        let text = fs::read(dir.path().join("codex_app_server_protocol.schemas.json")).expect("read the schema");
        let mut schema: Value = serde_json::from_slice(&text).expect("the schema is JSON");
        Self { definitions: schema["definitions"].take() }
    }

    /// The position and schema of `method` in a union such as `ClientRequest`.
    pub fn variant(&self, union: &str, method: &str) -> Result<(usize, &Value), String> {
        let mut variants = self.definitions[union]["oneOf"].as_array().into_iter().flatten().enumerate();
        variants
            .find(|(_, variant)| variant["properties"]["method"]["enum"] == json!([method]))
            .ok_or_else(|| format!("`{method}` is not a {union}"))
    }

    /// The name of the definition for the result of `method`.
    pub fn result_name(&self, union: &str, method: &str) -> Result<String, String> {
        let params = &self.variant(union, method)?.1["properties"]["params"];
        let reference = params["$ref"].as_str().or(params["anyOf"][0]["$ref"].as_str());
        let by_params = reference.and_then(|name| name.strip_prefix("#/definitions/")?.strip_suffix("Params"));
        let listed = RESPONSES.iter().find(|(listed, _)| *listed == method).map(|(_, name)| (*name).to_owned());
        let name = listed.or(by_params.map(|stem| format!("{stem}Response")));
        name.ok_or_else(|| format!("the type of the response to `{method}` is not known"))
    }
}

struct Protocol {
    schema: Schema,
    compiler: Compiler,
    schemas: Schemas,
}

impl Protocol {
    fn generate() -> Self {
        let (schema, mut compiler) = (Schema::generate(), Compiler::new());
        let document =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "definitions": schema.definitions });
        compiler.add_resource(URL, document).expect("the schema loads");
        Self { schema, compiler, schemas: Schemas::new() }
    }

    fn check_call(&mut self, union: &str, method: &str, message: &Value) -> Result<(), String> {
        let (index, _) = self.schema.variant(union, method)?;
        self.check(&format!("{union}/oneOf/{index}"), message)
    }

    fn check_result(&mut self, union: &str, method: &str, result: &Value) -> Result<(), String> {
        self.check(&self.schema.result_name(union, method)?, result)
    }

    fn check(&mut self, definition: &str, value: &Value) -> Result<(), String> {
        let compiled = self.compiler.compile(&format!("{URL}#/definitions/{definition}"), &mut self.schemas);
        let schema = compiled.map_err(|error| format!("{error:#}"))?;
        self.schemas.validate(value, schema).map_err(|error| format!("{error:#}"))
    }
}
