//! Writes the Kotlin package's types, events and action methods.

mod actions;
mod events;
mod java;
mod records;
mod released;
mod subclasses;
mod syntax;
mod types;

use codex_surface_generate::{NOTICE, api, emit};

/// Each is imported by the files that mention its last segment.
const IMPORTS: &[&str] = &[
    "java.time.Instant",
    "java.util.concurrent.CompletableFuture",
    "kotlinx.serialization.EncodeDefault",
    "kotlinx.serialization.KSerializer",
    "kotlinx.serialization.SerialName",
    "kotlinx.serialization.Serializable",
    "kotlinx.serialization.json.JsonClassDiscriminator",
    "kotlinx.serialization.json.JsonElement",
    "kotlinx.serialization.json.JsonObject",
    "kotlinx.serialization.json.decodeFromJsonElement",
    "kotlinx.serialization.json.encodeToJsonElement",
];

fn main() {
    let api = api();
    let files = [
        ("Actions", actions::actions(&api)),
        ("Choices", types::choices(&api)),
        ("Events", events::events(&api)),
        ("Records", records::records(&api)),
        ("SnapshotFields", types::snapshot_fields(&api)),
        ("Unions", types::unions(&api)),
    ];
    emit(files.map(|(name, body)| (format!("bindings/kotlin/src/generated/kotlin/{name}.kt"), file(&body))));
}

fn file(body: &str) -> String {
    let used = IMPORTS.iter().filter(|import| import.rsplit('.').next().is_some_and(|name| body.contains(name)));
    let imports: String = used.map(|import| format!("import {import}\n")).collect();
    format!("// {NOTICE}\npackage codexsurface\n\n{imports}\n{body}")
}
