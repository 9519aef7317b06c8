//! What the model's types are called and how they are written in TypeScript.

use codex_surface_generate::Shape;

/// Which way a value travels. What the host passes in may be readonly.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    In,
    Out,
}

pub fn type_name(name: &str) -> String {
    let renamed = match name {
        "Message" => "SurfaceMessage",
        "ConversationSummary" => "CodexConversationSummary",
        "HistoryState" => "CodexConversationHistoryState",
        "History" => "CodexConversationHistory",
        "HistoryPage" => "CodexConversationHistoryPage",
        "PromptHistory" => "CodexConversationPromptHistory",
        "CreateOptions" => "CreateCodexConversationOptions",
        "LoadOptions" => "LoadCodexConversationOptions",
        "SendOptions" => "SendCodexMessageOptions",
        "ConversationSettings" => "UpdateCodexConversationSettings",
        "RealtimeOptions" | "LiveChatOptions" => return format!("StartCodex{name}"),
        "PromptPart" | "PromptMention" | "PromptText" => return format!("Codex{name}"),
        "Origin" => "CodexSurfaceEventOrigin",
        _ if name.ends_with("Part") || name == "ToolPartUpdate" => return format!("SurfaceMessage{name}"),
        _ => return format!("CodexSurface{}", name.trim_start_matches("Surface")),
    };
    renamed.into()
}

pub fn spell(shape: &Shape, flow: Flow) -> String {
    match shape {
        Shape::Unit => "null".into(),
        Shape::Bool => "boolean".into(),
        Shape::Bytes if flow == Flow::Out => "Uint8Array".into(),
        Shape::Bytes => "Uint8Array | string".into(),
        Shape::Int | Shape::Float => "number".into(),
        Shape::Text | Shape::Secret | Shape::Path | Shape::Time | Shape::Conversation => "string".into(),
        Shape::Json => "unknown".into(),
        Shape::JsonObject => "Record<string, unknown>".into(),
        Shape::Event => "CodexSurfaceEvent".into(),
        Shape::Named(name) => type_name(name),
        Shape::List(item) => {
            let item = spell(item, flow);
            let readonly = if flow == Flow::In { "readonly " } else { "" };
            if item.contains(' ') { format!("{readonly}({item})[]") } else { format!("{readonly}{item}[]") }
        }
        // So that `process.env` fits.
        Shape::Map(value) if **value == Shape::Secret => "Record<string, string | undefined>".into(),
        Shape::Map(value) => format!("Record<string, {}>", spell(value, flow)),
        Shape::Nullable(inner) if **inner == Shape::Json => "unknown".into(),
        Shape::Nullable(inner) => format!("{} | null", spell(inner, flow)),
    }
}
