//! The lab as a user's Rust tests have it. The Python tests record another provider, since that takes variables.

mod recording;
mod script;

use codex_surface::{Conversation, Surface, SurfaceOptions, ToolDefinition};
use serde_json::json;

/// A surface with the tool `lookup`, which gives `found`, and a conversation on it.
async fn open(options: SurfaceOptions, found: &str) -> (Surface, Conversation) {
    let (tool, found) = (ToolDefinition::new("lookup", "Looks up a key", json!({"type": "object"})), found.to_owned());
    let builder = Surface::builder(options).tool(tool, move |call| {
        Ok::<_, String>(format!("{} is {found}", call.arguments["key"].as_str().unwrap_or_default()))
    });
    let surface = builder.build().unwrap();
    let conversation = surface.start_conversation(None).await.unwrap();
    (surface, conversation)
}
