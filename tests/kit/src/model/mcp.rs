//! A tiny MCP server on stdio.
//!
//! Its tools: `echo`; `fail`, which reports an error; `ask`, which elicits a form; `visit`, which elicits a link;
//! `change`, which is not read-only.

use serde_json::{Value, json};

use crate::merged;

pub fn serve() {
    let mut messages = serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter().map_while(Result::ok);
    while let Some(message) = messages.next() {
        let message: Value = message;
        let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) else { continue };
        let params = &message["params"];
        let result = match method {
            "initialize" => json!({
                "serverInfo": {"name": "demo", "version": "1"},
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}},
            }),
            "tools/list" => json!({"tools": (["echo", "fail", "ask", "visit", "change"].map(describe))}),
            "tools/call" => run_tool(params, &mut messages),
            _ => {
                send(json!({"id": id, "error": {"code": -32601, "message": "Method not found"}}));
                continue;
            }
        };
        send(json!({"id": id, "result": result}));
    }
}

fn send(message: Value) {
    println!("{}", merged(json!({"jsonrpc": "2.0"}), message));
}

fn schema() -> Value {
    json!({"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]})
}

fn describe(name: &str) -> Value {
    json!({"name": name, "inputSchema": schema(), "annotations": {"readOnlyHint": name != "change"}})
}

fn run_tool(params: &Value, messages: &mut impl Iterator<Item = Value>) -> Value {
    let mut text = params["arguments"]["text"].clone();
    if let Some(token) = params["_meta"].get("progressToken") {
        let progress = json!({"progressToken": token, "progress": 1, "total": 2, "message": "Half way"});
        send(json!({"method": "notifications/progress", "params": progress}));
    }
    let elicited = match params["name"].as_str() {
        Some("ask") => Some(json!({"message": "Say more.", "requestedSchema": schema()})),
        Some("visit") => {
            Some(json!({"mode": "url", "message": "Go there.", "url": "https://demo.invalid/", "elicitationId": "1"}))
        }
        _ => None,
    };
    if let Some(elicited) = elicited {
        send(json!({"id": "form", "method": "elicitation/create", "params": elicited}));
        text = messages.find(|message| message["id"] == "form").unwrap_or_default()["result"].to_string().into();
    }
    json!({"content": [{"type": "text", "text": text}], "isError": params["name"] == "fail"})
}
