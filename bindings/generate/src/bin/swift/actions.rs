//! Actions, as async methods.

use codex_surface_generate::{Action, Field, Shape};

use crate::names::{docs, field_type, member, shape, signature};

/// Released with fewer arguments. That method is kept by hand, and must stay what a bare reference to the name means.
const GREW: [&str; 2] = ["interrupt", "resolve_approval"];

pub fn extension(class: &str, actions: &[Action]) -> String {
    format!("\nextension {class} {{\n{}}}\n", actions.iter().map(method).collect::<Vec<_>>().join("\n"))
}

fn method(action: &Action) -> String {
    let parameters: Vec<_> = action.arguments.iter().enumerate().map(parameter).collect();
    let arguments: Vec<_> =
        action.arguments.iter().map(|argument| format!("{:?}: {}", argument.key, member(argument.name))).collect();
    let arguments = if arguments.is_empty() { String::new() } else { format!(", [{}]", arguments.join(", ")) };
    let call = format!("call({:?}{arguments})", action.name);
    let (attribute, result, body) = match &action.result {
        Shape::Unit => ("", String::new(), format!("_ = try await {call}")),
        result => {
            let decoded = format!("Coding.decode(await {call})");
            let value = if *result == Shape::Conversation { format!("handle({decoded})") } else { decoded };
            ("    @discardableResult\n", format!(" -> {}", shape(result)), format!("try {value}"))
        }
    };
    let head =
        signature(&format!("public func {}", member(action.name)), &parameters, &format!(" async throws{result}"));
    let rank = if GREW.contains(&action.name) { "    @_disfavoredOverload\n" } else { "" };
    format!("{}{rank}{attribute}{head}        {body}\n    }}\n", docs(1, &action.docs))
}

/// The first required argument has no label, as the method's name says what it is.
fn parameter((index, argument): (usize, &Field)) -> String {
    let label = if index == 0 && !argument.optional { "_ " } else { "" };
    // An argument is never printed, so a secret needs no wrapper here.
    let plain = argument.shape == Shape::Secret && !argument.optional;
    let type_ = if plain { "String".into() } else { field_type(argument, true) };
    format!("{label}{}: {type_}{}", member(argument.name), if argument.optional { " = nil" } else { "" })
}
