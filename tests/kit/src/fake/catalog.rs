//! The fake server's answers that depend on no state.

use serde_json::{Value, json};

use crate::frames::MODEL;

pub fn answer(method: &str, params: &Value, cwd: &str) -> Option<Value> {
    let page = |data: Value| json!({"data": data, "nextCursor": null});
    Some(match method {
        "initialize" => json!({
            "userAgent": format!("{}/0.177.3 (fake)", params["clientInfo"]["name"].as_str().unwrap_or("client")),
            "codexHome": std::env::var("CODEX_HOME").unwrap_or_else(|_| cwd.to_owned()),
            "platformFamily": std::env::consts::FAMILY,
            "platformOs": std::env::consts::OS,
        }),
        "account/read" => json!({"account": null, "requiresOpenaiAuth": false}),
        "model/list" => page(json!([model()])),
        "skills/list" => {
            let cwds = params["cwds"].as_array().filter(|cwds| !cwds.is_empty()).cloned().unwrap_or(vec![cwd.into()]);
            json!({"data": cwds.iter().map(|cwd| json!({"cwd": cwd, "skills": [], "errors": []})).collect::<Vec<_>>()})
        }
        "permissionProfile/list" => {
            let ids = [":read-only", ":workspace", ":danger-full-access"];
            page(json!(ids.map(|id| json!({"id": id, "description": null, "allowed": true}))))
        }
        "collaborationMode/list" => json!({"data": [
            {"name": "Plan", "mode": "plan", "model": null, "reasoning_effort": "medium"},
            {"name": "Default", "mode": "default", "model": null, "reasoning_effort": null},
        ]}),
        "configRequirements/read" => json!({"requirements": null}),
        "config/read" => json!({"config": {"model": MODEL, "model_provider": MODEL}, "origins": {}}),
        "experimentalFeature/enablement/set" => json!({"enablement": params["enablement"]}),
        "plugin/installed" | "plugin/list" => json!({"marketplaces": [], "marketplaceLoadErrors": []}),
        "remoteControl/status/read" => {
            json!({"status": "disabled", "serverName": "fake", "installationId": "fake", "environmentId": null})
        }
        "experimentalFeature/list" | "app/list" | "thread/queue/list" | "thread/backgroundTerminals/list" => {
            page(json!([]))
        }
        "windowsSandbox/readiness" => json!({"status": "ready"}),
        "thread/goal/get" => json!({"goal": null}),
        "thread/backgroundTerminals/clean" | "thread/section/move" => json!({}),
        _ => return None,
    })
}

fn model() -> Value {
    let efforts = ["low", "medium"].map(|effort| json!({"reasoningEffort": effort, "description": effort}));
    json!({
        "id": MODEL, "model": MODEL, "upgrade": null, "upgradeInfo": null, "displayName": MODEL,
        "description": "Fake model", "hidden": false, "supportedReasoningEfforts": efforts,
        "defaultReasoningEffort": "medium", "inputModalities": ["text", "image"], "supportsPersonality": false,
        "additionalSpeedTiers": [], "serviceTiers": [], "defaultServiceTier": null, "isDefault": true,
    })
}
