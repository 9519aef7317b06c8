//! The `statusText` of tool parts: facts from which a host words its own label.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::json;

use super::files::{CommandAction, FileChange, diff_counts};
use super::values::{base_name, filled, without_nulls};
use crate::{Json, ToolStatus};

#[derive(Serialize)]
struct Facts<'a> {
    source: &'a str,
    action: &'a str,
    phase: ToolStatus,
    params: Json,
}

pub(super) fn status_text(source: &str, action: &str, status: ToolStatus, params: Json) -> String {
    serde_json::to_string(&Facts { source, action, phase: status, params }).expect("the facts are JSON")
}

pub(super) fn command(command: &str, actions: &[CommandAction], status: ToolStatus) -> String {
    let known = |action: &&CommandAction| matches!(&*action.kind, "read" | "listFiles" | "search");
    let actions: Vec<&CommandAction> = actions.iter().filter(known).collect();
    let types: Vec<&str> = actions.iter().map(|action| &*action.kind).collect();

    let (action, params) = match distinct(types.iter().copied())[..] {
        [] => ("run", json!({ "target": command })),
        ["read"] => {
            let names = Vec::from_iter(actions.iter().filter_map(|it| first([&it.name, &it.path])));
            ("read", json!({ "names": names, "target": target(names.iter().copied().map(base_name), command) }))
        }
        ["listFiles"] => {
            let targets = Vec::from_iter(actions.iter().filter_map(|it| first([&it.path, &it.command])));
            ("list", json!({ "targets": targets, "target": target(targets.iter().copied(), command) }))
        }
        ["search"] => {
            let targets: Vec<String> = actions.iter().filter_map(|action| search_target(action)).collect();
            ("search", json!({ "targets": targets, "target": target(targets.iter().map(String::as_str), command) }))
        }
        _ => {
            let targets = actions.iter().filter_map(|it| first([&it.path, &it.name, &it.query, &it.command]));
            ("explore", json!({ "actions": types, "target": target(targets, command) }))
        }
    };
    status_text("codex", action, status, params)
}

pub(super) fn file_change(changes: &[FileChange], status: ToolStatus) -> String {
    let action = match distinct(changes.iter().map(FileChange::verb))[..] {
        ["add"] => "create",
        ["delete"] => "delete",
        _ => "edit",
    };
    let (added, removed) = changes.iter().map(changed_lines).fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let paths = distinct(changes.iter().filter_map(|change| filled(&*change.path)));
    let params = json!({
        "addedLines": added,
        "removedLines": removed,
        "path": paths.first().filter(|_| paths.len() == 1),
        "target": target(paths.iter().copied().map(base_name), ""),
    });
    status_text("codex", action, status, without_nulls(params).into())
}

fn changed_lines(change: &FileChange) -> (u64, u64) {
    let diff = &*change.diff;
    let lines = || diff.trim_end_matches(['\r', '\n']).lines().count() as u64;
    match change.verb() {
        "add" => (lines(), 0),
        "delete" => (0, lines()),
        _ => diff_counts(diff),
    }
}

fn first<const N: usize>(texts: [&str; N]) -> Option<&str> {
    texts.into_iter().find_map(filled)
}

fn search_target(action: &CommandAction) -> Option<String> {
    match (filled(&action.query), filled(&action.path)) {
        (Some(query), Some(path)) => Some(format!("\"{query}\" in {path}")),
        _ => first([&action.query, &action.path, &action.command]).map(str::to_owned),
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
