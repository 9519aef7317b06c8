//! The files of a lab: a `CODEX_HOME` whose only network peer is the scripted model, and a small workspace.

use std::path::Path;
use std::{fs, io};

use codex_surface_lab::home;
use serde_json::{Value, json};

use super::LabOptions;
use crate::merged;

pub fn write_workspace(workspace: &Path) -> io::Result<()> {
    fs::create_dir_all(workspace.join("sub"))?;
    fs::write(workspace.join("notes.txt"), "one\ntwo\n")?;
    fs::write(workspace.join("sub/inner.txt"), "inner\n")?;
    fs::write(workspace.join("pixel.png"), include_bytes!("pixel.png"))
}

pub fn write_home(home: &Path, url: &str, options: &LabOptions) -> io::Result<()> {
    let require_auth = options.require_auth;
    let mut config = format!(
        r#"model = "scripted"
# The scenario `permissions` needs this feature, and codex would warn of it in every conversation.
features.request_permissions_tool = true
suppress_unstable_features_warning = true
# By default a turn waits one second for an MCP server to start, and then goes on without its tools.
mcp_optional_startup_grace_ms = 60000
model_providers.scripted.requires_openai_auth = {require_auth}
model_providers.scripted.stream_max_retries = 1
"#
    );
    if options.with_mcp {
        config +=
            &format!("mcp_servers.demo.command = {}\nmcp_servers.demo.args = [\"mcp\"]\n", json!(crate::binary()));
    }
    home::write(home, url, Some(&catalog()), &(config + &options.config.join("\n") + "\n"))
}

/// Codex offers `apply_patch` and the async tools only to models that its catalog lists.
///
/// Wherever the models that codex lists all agree, these agree with them, so that the lab hides no default.
fn catalog() -> Value {
    let variants = [
        ("scripted", json!({})),
        ("scripted-agents-v2", json!({"multi_agent_version": "v2"})),
        ("scripted-code-mode", json!({"tool_mode": "code_mode_only"})),
    ];
    let efforts = ["low", "medium"].map(|effort| json!({"effort": effort, "description": effort}));
    let models = variants.into_iter().enumerate().map(|(priority, (slug, extra))| {
        let model = json!({
            "slug": slug,
            "display_name": slug,
            "priority": priority,
            "description": "Scripted loopback model",
            "base_instructions": "Follow the script.",
            "default_reasoning_level": "medium",
            "supported_reasoning_levels": efforts,
            "shell_type": "unified_exec",
            "apply_patch_tool_type": "freeform",
            "experimental_supported_tools": ["request_user_input_async", "send_message_to_user_async", "clock"],
            "input_modalities": ["text", "image"],
            "truncation_policy": {"mode": "tokens", "limit": 10_000},
            "context_window": 272_000,
            "default_reasoning_summary": "none",
            "additional_speed_tiers": ["fast"],
            "service_tiers": [{"id": "priority", "name": "Fast", "description": "Faster"}],
            "support_verbosity": true,
            "default_verbosity": "low",
            "supports_image_detail_original": true,
            "supports_search_tool": true,
            "web_search_tool_type": "text_and_image",
            "supported_in_api": true,
            "visibility": "list",
        });
        merged(model, extra)
    });
    json!({"models": models.collect::<Vec<_>>()})
}
