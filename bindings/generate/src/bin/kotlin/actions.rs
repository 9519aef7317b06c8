//! The suspending methods of a surface and of a conversation.

use codex_surface_generate::{Action, Api, Field, Shape};

use crate::java;
use crate::released::{EARLIER_FORM, Parameters};
use crate::syntax::{body, kdoc, member, signature, type_of};

pub fn actions(api: &Api) -> String {
    let methods = |owner, actions: &[Action]| {
        body(&actions.iter().flat_map(|action| overloads(owner, action)).collect::<Vec<_>>())
    };
    format!(
        "/** The actions of a [CodexSurface]. Each fails with a [CodexException]. */\n\
         public sealed class SurfaceActions : EventSource<CodexEvent>(){}\n\
         /** The actions of a [Conversation]. Each fails with a [CodexException]. */\n\
         public sealed class ConversationActions : EventSource<ConversationEvent>(){}",
        methods("CodexSurface", &api.surface_actions),
        methods("Conversation", &api.conversation_actions),
    )
}

/// An action's method, its shorter forms from earlier releases, and its form for Java.
fn overloads(owner: &str, action: &Action) -> Vec<String> {
    let (name, result) = (member(action.name), type_of(&action.result));
    let parameters = Parameters::of(&format!("{owner}.{name}"), &action.arguments);
    let earlier = parameters.earlier().map(|given| {
        let (docs, arguments) = (kdoc("    ", EARLIER_FORM), parameters.arguments(given));
        format!("{docs}    public suspend fun {name}({}): {result} = {name}({arguments})\n", signature(given))
    });
    std::iter::once(method(action, &parameters.all))
        .chain(earlier)
        .chain([java::future(action, &parameters.all)])
        .collect()
}

fn method(Action { name, docs, result, .. }: &Action, arguments: &[&Field]) -> String {
    let entries = arguments.iter().map(|argument| {
        format!("            {:?} to CodexJson.encodeToJsonElement({}),\n", argument.key, member(argument.name))
    });
    let mut call = match entries.collect::<String>() {
        entries if entries.is_empty() => format!("call({name:?})"),
        entries => format!("call(\n            {name:?},\n{entries}        )"),
    };
    let parameters = signature(arguments);
    let head = format!("{}    public suspend fun {}({parameters})", kdoc("    ", docs), member(name));
    match result {
        Shape::Unit => return format!("{head} {{\n        {call}\n    }}\n"),
        Shape::Conversation => call += ".let { Conversation(link, CodexJson.decodeFromString(it)) }",
        _ => call += ".let { CodexJson.decodeFromString(it) }",
    }
    format!("{head}: {} =\n        {call}\n", type_of(result))
}
