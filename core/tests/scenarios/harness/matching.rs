//! Reading JSON in assertions.

use codex_surface::Json;

#[track_caller]
pub fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn list(value: &Json) -> &[Json] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// The string at a JSON pointer in each value.
pub fn column<'a>(values: &'a [Json], pointer: &str) -> Vec<&'a str> {
    values
        .iter()
        .map(|value| text(value.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {value}"))))
        .collect()
}

/// The object `base` with the fields of `extra` laid over it.
pub fn merged(base: &Json, extra: Json) -> Json {
    let mut fields = base.as_object().unwrap().clone();
    fields.extend(object(extra));
    fields.into()
}

pub fn object(value: Json) -> codex_surface::JsonObject {
    serde_json::from_value(value).unwrap()
}
