//! The mapping to the model, for items and requests that the scenarios cannot produce.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::model::*;
use crate::protocol::read::view;
use crate::protocol::*;

fn tool(item: &Json) -> ToolItem {
    match view::<Item>(item).body {
        ItemBody::Known(ItemKind::Tool(tool)) => tool,
        _ => panic!("{item} is no tool"),
    }
}

fn tool_part(item: &Json) -> ToolPart {
    tool(item).into_part("i".into(), None)
}

fn media_parts(item: &Json) -> Vec<MediaPart> {
    tool(item).media_parts(&"i".into())
}

fn status_text(item: &Json) -> Json {
    serde_json::from_str(&tool_part(item).status_text.unwrap()).unwrap()
}

#[test]
fn plan_tags_are_found_wherever_the_deltas_cut_them() {
    let text = "é <b <proposed_plan> </proposed_plan>a<Proposed_Plan>\n# Plän <x\n</PROPOSED_PLAN>z <prop";
    let cuts: Vec<usize> = (0..=text.len()).filter(|&at| text.is_char_boundary(at)).collect();
    for (place, &first) in cuts.iter().enumerate() {
        for &second in &cuts[place..] {
            let mut splitter = PlanSplitter::default();
            let mut pieces =
                Vec::from([&text[..first], &text[first..second], &text[second..]].map(|d| splitter.push(d)));
            pieces.push(splitter.finish());
            assert_eq!(pieces.iter().map(|piece| &*piece.text).collect::<String>(), "é <b az <prop");
            assert_eq!(pieces.iter().map(|piece| &*piece.plan).collect::<String>(), "# Plän <x\n");
        }
    }
    assert_eq!(split_plan(text), Some(("é <b az <prop".into(), "# Plän <x".into())));
    assert_eq!(split_plan("Write <proposed_plan> to begin a plan."), None);
}

#[test]
fn diff_counts_tell_headers_from_lines_that_look_like_them() {
    let sql = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n same\n";
    assert_eq!(diff_counts(sql), (1, 1));
    assert_eq!(diff_counts(&format!("{sql}--- a/b\n+++ b/b\n@@ -0,0 +1 @@\n+x\n").replace('\n', "\r\n")), (2, 1));
}

#[test]
fn an_oversized_part_keeps_the_ends_of_its_body_and_drops_large_json() {
    let output = format!("start{}end", "é".repeat(MAX_BODY_BYTES));
    let part = tool_part(&json!({"type": "commandExecution", "aggregatedOutput": output}));
    let body = part.body.unwrap();
    assert!(body.len() <= MAX_BODY_BYTES && body.starts_with("starté") && body.ends_with("éend"));
    assert_eq!((part.input.is_some(), &part.metadata.unwrap()["truncated"]), (true, &json!(true)));

    let changes = json!([{"path": "/a", "kind": {"type": "add"}, "diff": output}]);
    let part = tool_part(&json!({"type": "fileChange", "changes": changes}));
    assert_eq!((part.input, Json::from(part.metadata.unwrap())), (None, json!({"truncated": true})));
}

#[test]
fn status_text_names_three_targets_and_counts_the_rest() {
    let command = |actions: Json| status_text(&json!({"type": "commandExecution", "commandActions": actions}));
    let reads = ["/a", "/b", "/x/a", "/c", "/d", "/e"].map(|path| json!({"type": "read", "path": path}));
    assert_eq!(command(json!(reads))["params"]["target"], "a, b, c and 2 more");
    let search = command(json!([{"type": "search", "query": "x", "path": "src"}, {"type": "unknown"}]));
    assert_eq!((&search["action"], &search["params"]["target"]), (&json!("search"), &json!("\"x\" in src")));
    assert_eq!(
        command(json!([{"type": "listFiles", "command": "ls"}]))["params"],
        json!({"targets": ["ls"], "target": "ls"})
    );
}

#[test]
fn structured_content_follows_the_text_or_replaces_its_marker() {
    let body = |text: &str| {
        let result = json!({"content": [{"type": "text", "text": text}], "structuredContent": {"a": 1}});
        tool_part(&json!({"type": "mcpToolCall", "result": result})).body.unwrap()
    };
    assert_eq!(body("One"), "One\n\n{\"a\":1}");
    assert_eq!(body("Result returned in structuredContent."), "{\"a\":1}");
}

#[test]
fn only_raster_bytes_become_images() {
    let (png, svg) = (BASE64_STANDARD.encode(b"\x89PNG\r\n"), BASE64_STANDARD.encode("<svg onload=x>"));
    let mut content = vec![json!({"type": "image", "data": svg, "mimeType": "image/png"})];
    content.extend(vec![json!({"type": "image", "data": png}); 9]);
    let parts = media_parts(&json!({"type": "mcpToolCall", "id": "i", "result": {"content": content}}));
    assert_eq!(parts.len(), 8);
    assert_eq!((parts[0].item_id.as_deref(), parts[7].item_id.as_deref()), (Some("i"), Some("i:image:7")));
    assert_eq!(parts[0].media.url, format!("data:image/png;base64,{png}"));

    let generated = |result: &str| {
        let item =
            json!({"type": "imageGeneration", "result": result, "savedPath": "/a b.png", "revisedPrompt": "A cup"});
        media_parts(&item).remove(0).media
    };
    assert_eq!(
        (generated(&png).mime_type.as_deref(), generated(&png).prompt.as_deref()),
        (Some("image/png"), Some("A cup"))
    );
    #[cfg(unix)]
    assert_eq!(generated(&svg).url, "file:///a%20b.png");
}

#[test]
#[cfg(unix)]
fn relative_paths_resolve_against_the_command_and_then_the_conversation() {
    let read = |cwd: &str, conversation: &str| {
        let item =
            json!({"type": "commandExecution", "cwd": cwd, "commandActions": [{"type": "read", "name": "./../a"}]});
        tool(&item).file_activities(conversation).into_iter().map(|(path, _)| path).collect::<Vec<_>>()
    };
    assert_eq!(read("/x/y", "/p/q"), ["/x/a"]);
    assert_eq!(read("", "/p/q"), ["/p/a"]);
    assert_eq!(read("sub", ""), [""; 0]);
}

#[test]
fn an_approval_lists_the_network_first_and_names_special_places() {
    let entries = json!([
        {"path": {"type": "glob_pattern", "pattern": "**/*.env"}, "access": "deny"},
        {"path": {"type": "special", "value": {"kind": "project_roots", "subpath": "out"}}, "access": "write"},
    ]);
    let params = json!({
        "threadId": "c", "networkApprovalContext": {"host": "example.com", "protocol": "https"},
        "additionalPermissions": {"network": {"enabled": true}, "fileSystem": {"read": ["/r"], "entries": entries}},
        "availableDecisions": ["cancel"],
    });
    let approval = ServerRequest::new(1.into(), "item/commandExecution/requestApproval".into(), params)
        .unwrap()
        .approval("1".into(), None)
        .unwrap();
    let expected = json!([
        {"kind": "network", "enabled": true, "host": "example.com", "protocol": "https"},
        {"kind": "filesystem", "access": "read", "path": "/r"},
        {"kind": "filesystem", "access": "deny", "path": "**/*.env"},
        {"kind": "filesystem", "access": "write", "path": "out in the project roots"},
    ]);
    assert_eq!(json!(approval.requested_permissions), expected);
    assert_eq!((approval.allowed_scopes, approval.can_deny), (Some(vec![]), Some(true)));
}

#[test]
fn requirements_narrow_the_presets() {
    let profiles =
        [":workspace", ":danger-no-sandbox"].map(|id| view::<WireProfile>(&json!({"id": id})).into_model().unwrap());
    let offered = |requirements: Json| json!(RequirementsRead { requirements }.offered_presets(&profiles));
    assert_eq!(offered(Json::Null), json!(["ask-for-approval", "approve-for-me", "full-access"]));
    assert_eq!(offered(json!({"allowedApprovalPolicies": ["never"]})), json!(["full-access"]));
    assert_eq!(offered(json!({"allowedApprovalsReviewers": ["guardian_subagent"]})), json!(["approve-for-me"]));
}

#[test]
fn a_typed_prompt_loses_the_context_that_other_clients_add() {
    let typed = |text: &str| view::<UserMessage>(&json!({"content": [{"type": "text", "text": text}]})).typed_prompt();
    let text = "<context>\na\n</context>\n Fix it <in-app-browser-context source=\"x\">b</in-app-browser-context>";
    assert_eq!(typed(text).as_deref(), Some("Fix it"));
    assert_eq!(typed("<context>a</context>(no user instructions)"), None);
}

#[test]
fn history_reads_past_items_and_values_that_it_does_not_know() {
    let items = json!([
        {"type": "contextCompaction"},
        {"type": "userMessage", "id": "u", "content": [{"type": "skill", "name": "demo"}, 7]},
        {"type": "hologram"}, {"type": "hologram"}, {"type": "sleep"},
        {"type": "commandExecution", "id": "run", "status": "paused", "commandActions": {}},
        {"type": "agentMessage", "id": "m", "text": "Hi", "phase": "aside"},
    ]);
    let read = history(&"c".into(), view(&json!([null, {"id": "t", "status": "melted", "items": items}])), false, None);
    let ids: Vec<&str> = read.messages.iter().map(|message| &*message.id).collect();
    assert_eq!(ids, ["user-c-t-u", "compaction-t", "assistant-t"]);
    assert_eq!((read.messages[0].text(), read.messages[2].text()), ("$demo".into(), "Hi".into()));
    assert_eq!(json!(read.messages[2].parts[0])["status"], "failed");
    assert_eq!((read.turns.len(), read.turns[0].status), (1, TurnStatus::Failed));
    assert_eq!(read.unknown_item_types, ["hologram"]);
}
