//! Checks every method, item type and field that we name against the JSON schema that the real codex generates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use codex_surface_kit::validate::Schema;
use regex_lite::Regex;

use super::{Described, Shape};
use crate::model::Json;
use crate::protocol::decisions::{DecisionReply, LegacyDenial, PermissionsReply, RuleReply};
use crate::protocol::*;

/// The names that the schema lacks because they are another release's.
const OTHER_RELEASES: &[&str] = &[
    // Older servers say in this way who manages a Bedrock account's credentials.
    "WireAccount.credentialSource",
    // The server sends these only to a client that asks for its raw events.
    "rawResponse",
];

/// The structs and fields for JSON that the schema leaves open, and for JSON of our own.
const UNDESCRIBED: &[&str] = &[
    // The schema describes only some of the user's settings.
    "LayerSettings.default_permissions",
    "LayerSettings.features",
    "McpServerTable",
    "ProfileDefinition",
    "Project",
    "Settings.mcp_servers",
    "Settings.model_catalog_json",
    "Settings.permissions",
    "Settings.projects",
    // These belong to MCP, or travel in its `_meta`.
    "Persistence",
    "ResultEntry.data",
    "ShownArgument",
    "ToolApprovalMeta",
    // These are inside the text of a prompt.
    "AsyncAnswer",
    "AttachedFile",
];

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::generate);

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// One struct may read several types, so each of its fields must be in at least one of them.
    Read,
    /// Each field must be in every type that the struct is sent as.
    Sent,
}

#[derive(Default)]
struct Findings {
    structs: BTreeSet<&'static str>,
    /// Whether the schema has each method, item type and `Struct.field`.
    names: BTreeMap<String, bool>,
}

/// The schemas, with all that they refer to or are a choice between.
fn expanded<'a>(schemas: &[&'a Json]) -> Vec<&'a Json> {
    let expand = |schema: &&'a Json| {
        let target = schema["$ref"].as_str().and_then(|name| name.strip_prefix("#/definitions/")).map(definition);
        let parts = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
        [vec![*schema], expanded(&Vec::from_iter(parts.chain(target)))].concat()
    };
    schemas.iter().flat_map(expand).collect()
}

pub(super) fn definition(name: &str) -> &'static Json {
    SCHEMA.definitions.pointer(&format!("/{name}")).unwrap_or_else(|| panic!("the schema has no {name}"))
}

/// What the schemas have at a JSON pointer.
pub(super) fn at<'a>(schemas: &[&'a Json], pointer: &str) -> Vec<&'a Json> {
    expanded(schemas).into_iter().filter_map(|schema| schema.pointer(pointer)).collect()
}

impl Findings {
    fn note(&mut self, name: String, is_there: bool, usage: Use) {
        let known = self.names.entry(name).or_insert(is_there);
        *known = if usage == Use::Read { *known || is_there } else { *known && is_there };
    }

    fn compare(&mut self, shape: &Shape, schemas: &[&Json], usage: Use) {
        match shape {
            Shape::Plain => {}
            Shape::List(entry) => self.compare(entry, &at(schemas, "/items"), usage),
            Shape::Map(entry) => self.compare(entry, &at(schemas, "/additionalProperties"), usage),
            Shape::Struct { name, fields, rest } => {
                self.structs.insert(name);
                for (key, field) in fields {
                    let members = at(schemas, &format!("/properties/{key}"));
                    self.note(format!("{name}.{key}"), !members.is_empty(), usage);
                    self.compare(field, &members, usage);
                }
                rest.iter().for_each(|rest| self.compare(rest, schemas, usage));
            }
            Shape::ByType(alternatives) => {
                for (name, alternative) in alternatives {
                    let mut own = expanded(schemas);
                    own.retain(|schema| schema["properties"]["type"]["enum"][0] == *name);
                    self.note(name.to_string(), !own.is_empty(), usage);
                    self.compare(alternative, &own, usage);
                }
            }
        }
    }

    /// Compares the parameters of a method in a union such as `ClientRequest`, and returns their schema.
    fn compare_params(&mut self, union: &str, method: &str, shape: &Shape, usage: Use) -> Vec<&'static Json> {
        let call = SCHEMA.variant(union, method).ok().map(|(_, call)| call);
        self.note(method.into(), call.is_some(), usage);
        let params = at(call.as_slice(), "/properties/params");
        self.compare(shape, &params, usage);
        params
    }

    fn compare_result(&mut self, union: &str, method: &str, shape: &Shape, usage: Use) {
        let result = SCHEMA.result_name(union, method).ok().map(|name| definition(&name));
        self.compare(shape, result.as_slice(), usage);
    }

    fn compare_notifications(&mut self) {
        let is_in = |shapes: &[(&str, Shape)], method| shapes.iter().any(|(name, _)| *name == method);
        let (of_thread, of_turn) = (ThreadNews::shapes(), TurnNews::shapes());
        for (method, shape) in News::shapes() {
            let params = self.compare_params("ServerNotification", method, &shape, Use::Read);
            let ids = [
                ("threadId", is_in(&of_thread, method) || is_in(&of_turn, method)),
                ("turnId", is_in(&of_turn, method)),
            ];
            for (key, _) in ids.into_iter().filter(|(_, is_needed)| *is_needed) {
                self.note(format!("{method}.{key}"), !at(&params, &format!("/properties/{key}")).is_empty(), Use::Read);
            }
        }
        let methods = at(&[definition("ServerNotification")], "/properties/method/enum/0");
        for start in notifications::IGNORED {
            let is_there = methods.iter().any(|method| method.as_str().unwrap().starts_with(start));
            self.note(start.to_string(), is_there, Use::Read);
        }
    }

    fn compare_requests(&mut self) {
        for (method, params, result) in requests::shapes() {
            self.compare_params("ClientRequest", method, &params, Use::Sent);
            self.compare_result("ClientRequest", method, &result, Use::Read);
        }
        let sent = at(&[definition("ClientRequest")], "/properties/params");
        self.compare(&Subject::shape(), &sent, Use::Read);
        self.compare(&Secrets::shape(), &sent, Use::Read);
        self.compare(&Refusal::shape(), &[definition("JSONRPCErrorError")], Use::Read);
        self.compare(&OurRefusal::shape(), &[definition("JSONRPCErrorError")], Use::Sent);
    }

    fn compare_server_requests(&mut self) {
        for (method, shape) in Ask::shapes() {
            let params = self.compare_params("ServerRequest", method, &shape, Use::Read);
            self.compare(&RequestParams::shape(), &params, Use::Read);
            let replies = match Ask::named(method).unwrap() {
                Ask::ToolCall(_) => vec![ToolReply::shape()],
                Ask::CommandApproval(_) => vec![DecisionReply::shape(), RuleReply::shape()],
                Ask::FileChangeApproval(_) => vec![DecisionReply::shape()],
                Ask::PermissionsApproval(_) => vec![PermissionsReply::shape()],
                Ask::LegacyCommandApproval(_) | Ask::LegacyFileChangeApproval(_) => {
                    vec![DecisionReply::shape(), LegacyDenial::shape()]
                }
                Ask::Question(_) => vec![QuestionReply::shape()],
                Ask::Elicitation(_) => vec![ElicitationReply::shape()],
            };
            replies.iter().for_each(|reply| self.compare_result("ServerRequest", method, reply, Use::Sent));
        }
    }

    fn of_protocol() -> Self {
        let mut findings = Self::default();
        findings.compare_notifications();
        findings.compare_requests();
        findings.compare_server_requests();
        findings.compare(&GoalState::shape(), &[definition("v2/ThreadGoal")], Use::Read);
        let failures = at(&[definition("v2/CodexErrorInfo")], "/properties/httpConnectionFailed");
        findings.compare(&HttpFailure::shape(), &failures, Use::Read);
        findings
    }

    fn missing(&self) -> Vec<&str> {
        let is_excepted = |name: &str| OTHER_RELEASES.contains(&name) || UNDESCRIBED.contains(&name);
        let missing = self.names.iter().filter(|(_, is_there)| !**is_there).map(|(name, _)| name.as_str());
        missing.filter(|name| !is_excepted(name) && !is_excepted(name.split('.').next().unwrap())).collect()
    }
}

#[test]
fn every_name_is_in_the_servers_schema() {
    assert_eq!(Findings::of_protocol().missing(), [""; 0]);
}

#[test]
fn every_struct_is_compared_with_the_schema() {
    let (findings, declared) = (Findings::of_protocol(), Regex::new(r"(?m)^    struct (\w+)[ <]").unwrap());
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/protocol")).unwrap();
    let files = files.map(|file| file.unwrap().path()).filter(|path| path.is_file());
    let source: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let mut names: Vec<&str> = declared.captures_iter(&source).map(|found| found.get(1).unwrap().as_str()).collect();
    assert!(names.contains(&"WireTurn"));
    names.retain(|name| !findings.structs.contains(name) && !UNDESCRIBED.contains(name));
    assert_eq!(names, [""; 0]);
}

#[test]
fn a_name_that_is_misspelt_or_out_of_place_is_found() {
    let plain = |name, keys: &[&'static str]| Shape::Struct {
        name,
        fields: keys.iter().map(|key| (*key, Shape::Plain)).collect(),
        rest: vec![],
    };
    let item = Shape::ByType(vec![
        ("commandExecution", plain("Command", &["aggregatedOutput", "agregatedOutput", "changes"])),
        ("fileChanges", Shape::Plain),
    ]);
    let params = Shape::Struct { name: "Params", fields: vec![("item", item)], rest: vec![] };
    let mut findings = Findings::default();
    findings.compare_params("ServerNotification", "item/started", &params, Use::Read);
    findings.compare_params("ServerNotification", "item/begun", &Shape::Plain, Use::Read);
    for method in ["thread/resume", "thread/start"] {
        findings.compare_params("ClientRequest", method, &plain("Open", &["cwd", "threadId"]), Use::Sent);
    }
    let expected = ["Command.agregatedOutput", "Command.changes", "Open.threadId", "fileChanges", "item/begun"];
    assert_eq!(findings.missing(), expected);
}
