//! The `statusText` of tool parts: facts from which a host words its own label.

use std::collections::HashSet;

use serde_json::json;

use super::diff_counts;
use super::read::{Loose, base_name, without_nulls};
use crate::{Json, ToolStatus};

pub(super) fn status_text(source: &str, action: &str, status: ToolStatus, params: Json) -> String {
    json!({ "source": source, "action": action, "phase": status, "params": params }).to_string()
}

pub(super) fn command(item: &Json, status: ToolStatus) -> String {
    let command = item["command"].text();
    let known = |action: &&Json| matches!(action["type"].text(), "read" | "listFiles" | "search");
    let actions: Vec<&Json> = item["commandActions"].list().iter().filter(known).collect();
    let types: Vec<&str> = actions.iter().map(|action| action["type"].text()).collect();
    let first_of = |keys: &[&str]| -> Vec<&str> { actions.iter().filter_map(|action| first(action, keys)).collect() };

    let (action, params) = match distinct(types.iter().copied())[..] {
        [] => ("run", json!({ "target": command })),
        ["read"] => {
            let names = first_of(&["name", "path"]);
            ("read", json!({ "names": names, "target": target(names.iter().copied().map(base_name), command) }))
        }
        ["listFiles"] => {
            let targets = first_of(&["path", "command"]);
            ("list", json!({ "targets": targets, "target": target(targets.iter().copied(), command) }))
        }
        ["search"] => {
            let targets: Vec<String> = actions.iter().filter_map(|action| search_target(action)).collect();
            ("search", json!({ "targets": targets, "target": target(targets.iter().map(String::as_str), command) }))
        }
        _ => {
            let targets = first_of(&["path", "name", "query", "command"]);
            ("explore", json!({ "actions": types, "target": target(targets, command) }))
        }
    };
    status_text("codex", action, status, params)
}

pub(super) fn file_change(changes: &[Json], status: ToolStatus) -> String {
    let action = match distinct(changes.iter().map(|change| change["kind"]["type"].text()))[..] {
        ["add"] => "create",
        ["delete"] => "delete",
        _ => "edit",
    };
    let (added, removed) = changes.iter().map(changed_lines).fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let paths = distinct(changes.iter().filter_map(|change| change["path"].filled()));
    let params = json!({
        "addedLines": added,
        "removedLines": removed,
        "path": paths.first().filter(|_| paths.len() == 1),
        "target": target(paths.iter().copied().map(base_name), ""),
    });
    status_text("codex", action, status, without_nulls(params).into())
}

/// The `diff` of an added or deleted file is its content, not hunks.
fn changed_lines(change: &Json) -> (u64, u64) {
    let diff = change["diff"].text();
    let lines = || diff.trim_end_matches(['\r', '\n']).lines().count() as u64;
    match change["kind"]["type"].text() {
        "add" => (lines(), 0),
        "delete" => (0, lines()),
        _ => diff_counts(diff),
    }
}

fn first<'a>(action: &'a Json, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|&key| action[key].filled())
}

fn search_target(action: &Json) -> Option<String> {
    match (action["query"].filled(), action["path"].filled()) {
        (Some(query), Some(path)) => Some(format!("\"{query}\" in {path}")),
        _ => first(action, &["query", "path", "command"]).map(str::to_owned),
    }
}

fn distinct<'a>(values: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    values.into_iter().filter(|value| seen.insert(*value)).collect()
}

fn target<'a>(values: impl IntoIterator<Item = &'a str>, fallback: &str) -> String {
    let values = distinct(values);
    match values.len() {
        0 => fallback.to_owned(),
        1..=3 => values.join(", "),
        count => format!("{} and {} more", values[..3].join(", "), count - 3),
    }
}
