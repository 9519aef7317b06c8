//! The suspending methods of a surface and of a conversation.

use codex_surface_generate::{Action, Api, Shape};

use crate::syntax::{body, default_value, field_type, kdoc, member, type_of};

pub fn actions(api: &Api) -> String {
    let methods = |actions: &[Action]| body(&actions.iter().map(method).collect::<Vec<_>>());
    format!(
        "/** The actions of a [CodexSurface]. Each fails with a [CodexException]. */\n\
         public sealed class SurfaceActions : EventSource<CodexEvent>(){}\n\
         /** The actions of a [Conversation]. Each fails with a [CodexException]. */\n\
         public sealed class ConversationActions : EventSource<ConversationEvent>(){}",
        methods(&api.surface_actions),
        methods(&api.conversation_actions),
    )
}

fn method(Action { name, docs, arguments, result, .. }: &Action) -> String {
    let parameters = arguments
        .iter()
        .map(|argument| format!("{}: {}{}", member(argument.name), field_type(argument), default_value(argument)));
    let entries = arguments.iter().map(|argument| {
        format!("            {:?} to CodexJson.encodeToJsonElement({}),\n", argument.key, member(argument.name))
    });
    let mut call = match entries.collect::<String>() {
        entries if entries.is_empty() => format!("call({name:?})"),
        entries => format!("call(\n            {name:?},\n{entries}        )"),
    };
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let head = format!("{}    public suspend fun {}({parameters})", kdoc("    ", docs), member(name));
    match result {
        Shape::Unit => return format!("{head} {{\n        {call}\n    }}\n"),
        Shape::Conversation => call += ".let { Conversation(link, CodexJson.decodeFromString(it)) }",
        _ => call += ".let { CodexJson.decodeFromString(it) }",
    }
    format!("{head}: {} =\n        {call}\n", type_of(result))
}
