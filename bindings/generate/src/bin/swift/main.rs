//! Writes the types and action methods of `CodexSurfaceKit`.

mod actions;
mod events;
mod idiom;
mod initializers;
mod names;
mod records;
mod variants;

use codex_surface_generate::{Body, NOTICE, api, emit};

fn main() {
    let api = api();
    let (mut outputs, mut inputs, mut variants) = (String::new(), String::new(), String::new());
    for (name, definition) in &api.types.0 {
        let (file, text) = match &definition.body {
            Body::Record { input, fields } => {
                (if *input { &mut inputs } else { &mut outputs }, records::record(&api, name, *input, fields))
            }
            Body::Choice { values } => (&mut variants, variants::choice(name, values)),
            Body::Union { tag, default, variants: cases } => {
                (&mut variants, variants::union(name, tag, *default, cases))
            }
        };
        *file += &format!("\n{}{text}", names::docs(0, &definition.docs));
    }
    outputs += &records::snapshot_setter(&api);
    let files = [
        ("Records", outputs),
        ("Inputs", inputs),
        ("Variants", variants),
        ("EventPayload", events::payload(&api.events)),
        (
            "Actions",
            actions::extension("CodexSurface", &api.surface_actions)
                + &actions::extension("CodexConversation", &api.conversation_actions),
        ),
    ];
    emit(files.map(|(name, text)| {
        let path = format!("bindings/swift/Sources/CodexSurfaceKit/Generated/{name}.swift");
        (path, format!("// {NOTICE}\n\nimport Foundation\n{text}"))
    }));
}
