//! What Java needs in place of named arguments and suspension: a builder for each input, and a future for each action.

use codex_surface_generate::{Action, Field, Shape};

use crate::syntax::{body, field_type, kdoc, member, signature, type_of};

/// The members that give an input a builder. One with only required fields has its constructor.
pub fn builder(record: &str, fields: &[&Field]) -> Vec<String> {
    let (optional, required): (Vec<&Field>, Vec<&Field>) = fields.iter().partition(|field| field.optional);
    if optional.is_empty() {
        return Vec::new();
    }
    let list = |fields: &[&Field], text: fn(&Field) -> String| {
        fields.iter().map(|field| text(field)).collect::<Vec<_>>().join(", ")
    };
    let stored =
        optional.iter().map(|field| format!("    private var {}: {} = null\n", member(field.name), field_type(field)));
    let build = format!(
        "    /** The value so far. The builder can go on being used. */\n    public fun build(): {record} = {record}({})\n",
        list(fields, |field| member(field.name)),
    );
    let members: Vec<_> =
        [stored.collect()].into_iter().chain(optional.iter().flat_map(|field| setters(field))).chain([build]).collect();
    let class = format!(
        "/** Makes a [{record}] from Java, which has no named arguments. */\npublic class Builder internal constructor({}){}",
        list(&required, |field| format!("private val {}: {}", member(field.name), field_type(field))),
        body(&members),
    );
    let start = format!(
        "public companion object {{\n    /** Starts a builder, with every optional field unset. */\n    @JvmStatic\n    \
         public fun builder({}): Builder = Builder({})\n}}\n",
        signature(&required),
        list(&required, |field| member(field.name)),
    );
    [class, start].map(|text| textwrap::indent(&text, "    ")).into()
}

/// A field's setter, and another if Java has a type of its own for the value.
fn setters(field: &Field) -> Vec<String> {
    let own = member(field.name);
    let setter = |name: &str, type_: &str, value: &str| {
        let docs = kdoc("    ", &field.docs);
        format!("{docs}    public fun {name}(value: {type_}): Builder = also {{ it.{own} = {value} }}\n")
    };
    // Java would not widen an `int` to a boxed `Long`.
    let plain = if field.shape == Shape::Int { type_of(&field.shape) } else { field_type(field) };
    let other = match (&field.shape, field.name.strip_suffix("_ms")) {
        (Shape::Path, _) => Some(setter(&own, "java.nio.file.Path", "value.toString()")),
        (Shape::Int, Some(name)) => Some(setter(&member(name), "java.time.Duration", "value.wholeMillis()")),
        _ => None,
    };
    [setter(&own, &plain, "value")].into_iter().chain(other).collect()
}

/// The method that starts an action and returns its future.
pub fn future(action: &Action, arguments: &[&Field]) -> String {
    let name = member(action.name);
    let call = format!("{name}({})", arguments.iter().map(|it| member(it.name)).collect::<Vec<_>>().join(", "));
    let (result, start) = match &action.result {
        Shape::Unit => ("Void?".into(), "voidFuture"),
        result => (type_of(result), "future"),
    };
    let overloads = if arguments.iter().any(|argument| argument.optional) { "    @JvmOverloads\n" } else { "" };
    format!(
        "    /** Starts [{name}] for Java. */\n{overloads}    public fun {name}Async({}): CompletableFuture<{result}> =\n        \
         {start} {{ {call} }}\n",
        signature(arguments),
    )
}
