//! Checks that `coverage.json` lists all that the real codex has, as typed or as raw. docs/coverage.md is made from it.

use std::collections::BTreeSet;

use super::schema::{at, definition};
use super::{Described, Shape};
use crate::model::{Json, JsonObject};
use crate::protocol::*;

type Names = BTreeSet<String>;

/// Each group's key in the list, its union in the schema and the key that tells that union's members apart.
const GROUPS: [(&str, &str, &str); 5] = [
    ("Requests", "ClientRequest", "method"),
    ("Notifications", "ServerNotification", "method"),
    ("Server requests", "ServerRequest", "method"),
    ("Items", "v2/ThreadItem", "type"),
    ("Inputs", "v2/UserInput", "type"),
];

fn names<'a>(values: impl IntoIterator<Item = &'a Json>) -> Names {
    values.into_iter().map(|name| name.as_str().unwrap().to_owned()).collect()
}

fn list() -> Json {
    serde_json::from_str(include_str!("coverage.json")).unwrap()
}

fn listed(list: &Json, group: &str, how: &str) -> Names {
    names(list[group][how].as_array().unwrap())
}

/// What is wrong with a list, for the codex at hand.
fn faults(list: &Json) -> Vec<String> {
    let mut faults = Vec::new();
    for (group, union, key) in GROUPS {
        let offered = names(at(&[definition(union)], &format!("/properties/{key}/enum/0")));
        let (typed, raw) = (listed(list, group, "typed"), listed(list, group, "raw"));
        let all = &typed | &raw;
        for (names, fault) in [
            (&offered - &all, "is in codex; list it as typed or as raw"),
            (&all - &offered, "is listed, but codex lacks it"),
            (&typed & &raw, "is listed twice"),
        ] {
            faults.extend(names.iter().map(|name| format!("{group}: {name} {fault}")));
        }
    }
    faults
}

#[test]
fn all_that_codex_has_is_listed_as_typed_or_as_raw() {
    assert_eq!(faults(&list()), [""; 0], "edit coverage.json, then run `cargo xtask generate`");
}

#[test]
fn a_method_that_is_new_or_gone_is_named() {
    let mut list = list();
    let raw = list["Requests"]["raw"].as_array_mut().unwrap();
    *raw.iter_mut().find(|name| *name == "fs/watch").unwrap() = "fs/stare".into();
    let expected = [
        "Requests: fs/watch is in codex; list it as typed or as raw",
        "Requests: fs/stare is listed, but codex lacks it",
    ];
    assert_eq!(faults(&list), expected);
}

#[test]
fn what_is_listed_as_typed_is_what_the_protocol_declares() {
    let declared = |shapes: Vec<(&str, Shape)>| shapes.into_iter().map(|(name, _)| name.to_owned()).collect::<Names>();
    let requests = requests::shapes().into_iter().map(|(method, params, _)| (method, params)).collect();
    let list = list();
    for (group, shapes) in [
        ("Requests", requests),
        ("Notifications", News::shapes()),
        ("Server requests", Ask::shapes()),
        ("Items", ItemKind::shapes()),
    ] {
        assert_eq!(&listed(&list, group, "typed") ^ &declared(shapes), Names::new(), "{group}");
    }
}

#[test]
fn each_input_that_is_listed_as_typed_can_be_sent() {
    let options = serde_json::from_value(serde_json::json!({
        "attachments": [{"type": "image", "path": "/a.png"}],
        "skills": [{"name": "a", "path": "/a"}],
        "inputs": [
            {"type": "image", "fileId": "1"},
            {"type": "audio", "fileId": "2"},
            {"type": "audio", "path": "/a.wav"},
            {"type": "mention", "name": "a", "path": "app://a"},
        ],
    }));
    let sent = prompt_input("hello", &options.unwrap());
    assert_eq!(names(sent.iter().map(|input| &input["type"])), listed(&list(), "Inputs", "typed"));
}

#[test]
fn the_notifications_that_a_host_cannot_turn_off_are_typed() {
    let typed = listed(&list(), "Notifications", "typed");
    assert_eq!(raw::NEEDED_NOTIFICATIONS.iter().find(|method| !typed.contains(**method)), None);
}

/// One of those would otherwise be written twice, and the server would take the host's.
#[test]
fn extra_parameters_cannot_repeat_one_of_ours() {
    fn keys(shape: Shape) -> Vec<&'static str> {
        let Shape::Struct { fields, rest, .. } = shape else { return Vec::new() };
        fields.into_iter().map(|(key, _)| key).chain(rest.into_iter().flat_map(keys)).collect()
    }
    let shapes =
        [StartThread::shape(), ForkThread::shape(), ResumeThread::shape(), StartTurn::shape(), SteerTurn::shape()];
    let is_allowed =
        |key: &&str| check_extra_params(Some(&JsonObject::from_iter([((*key).into(), Json::Null)]))).is_ok();
    let allowed: BTreeSet<&str> = shapes.into_iter().flat_map(keys).filter(is_allowed).collect();
    // We leave these two out when the host gives them.
    assert_eq!(allowed, BTreeSet::from(["modelProvider", "serviceName"]));
}
