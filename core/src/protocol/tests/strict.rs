//! The strict form of a schema, and reading an answer back.

use serde_json::json;

use crate::model::*;
use crate::protocol::{Optional, describes_objects, drop_absent, strict_schema};

fn holding(field: Json) -> Json {
    json!({"type": "object", "properties": {"a": field}, "required": ["a"]})
}

fn strict_field(field: Json) -> Json {
    strict_schema(&holding(field), Optional::Nullable).unwrap()["properties"]["a"].take()
}

fn read(schema: &Json, mut value: Json) -> Json {
    drop_absent(schema, &mut value);
    value
}

#[test]
fn an_optional_field_is_required_and_nullable_and_its_null_is_read_as_absent() {
    let schema = json!({"$schema": "any", "type": "object", "required": ["id", "owner"], "properties": {
        "id": {"type": "integer", "format": "uint32", "minimum": 0},
        "owner": {"type": ["string", "null"]},
        "note": {"type": "string", "description": "Why", "default": "", "minLength": 1},
        "due": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
    }});
    let expected = json!({"type": "object", "additionalProperties": false, "required": ["id", "owner", "note", "due"],
    "properties": {
        "id": {"type": "integer", "minimum": 0},
        "owner": {"type": ["string", "null"]},
        "note": {"description": "Why", "anyOf": [{"type": "string"}, {"type": "null"}]},
        "due": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
    }});
    assert_eq!(strict_schema(&schema, Optional::Nullable).unwrap(), expected);
    assert_eq!(strict_schema(&expected, Optional::Nullable).unwrap(), expected);
    assert_eq!(strict_schema(&schema, Optional::Required).unwrap()["properties"]["note"]["type"], "string");
    let nulls = json!({"id": null, "owner": null, "note": null, "due": null, "other": null});
    assert_eq!(read(&schema, nulls), json!({"id": null, "owner": null, "due": null, "other": null}));
}

#[test]
fn references_of_every_spelling_end_up_under_defs() {
    let schema = json!({"type": "object", "required": ["a", "b", "c", "d"], "properties": {
        "a": {"allOf": [{"$ref": "#/definitions/Caf%C3%A9"}], "description": "Beside a reference"},
        "b": {"$ref": "#/definitions/Café"},
        "c": {"type": "array", "items": {"$ref": "#"}},
        "d": {"$ref": "#/properties/c"},
    }, "definitions": {"Unused": {}, "Café": {"properties": {"next": {"$ref": "#/definitions/Café"}}}}});
    let strict = strict_schema(&schema, Optional::Nullable).unwrap();
    let target = |field: &str| strict.pointer(&strict["properties"][field]["$ref"].as_str().unwrap()[1..]).unwrap();
    assert_eq!(strict["properties"]["a"], strict["properties"]["b"]);
    assert_eq!(target("a")["properties"]["next"], json!({"anyOf": [strict["properties"]["a"], {"type": "null"}]}));
    assert_eq!(*target("d"), json!({"type": "array", "items": {"$ref": "#"}}));
    assert_eq!(strict["$defs"].as_object().unwrap().len(), 2);
    let nested = json!({"c": [{"a": {"next": {"next": null}}}]});
    assert_eq!(read(&schema, nested), json!({"c": [{"a": {"next": {}}}]}));
}

#[test]
fn intersections_are_merged_and_unions_take_the_fields_beside_them() {
    let with = |name: &str| json!({"type": "object", "properties": {name: {"const": 1}}, "required": [name]});
    assert_eq!(strict_field(json!({"allOf": [with("x"), with("y")]}))["required"], json!(["x", "y"]));
    let mut flattened = with("id");
    flattened["oneOf"] = json!([with("x"), with("y")]);
    let union = strict_field(flattened)["anyOf"].take();
    assert_eq!([&union[0]["required"], &union[1]["required"]], [&json!(["id", "x"]), &json!(["id", "y"])]);
    assert_eq!(strict_field(json!({"enum": ["a", 1, "b"]}))["type"], json!(["string", "integer"]));
}

#[test]
fn a_null_is_read_by_the_member_of_the_union_that_the_value_is() {
    let member =
        |kind: &str, note: Json| json!({"type": "object", "properties": {"kind": {"const": kind}, "note": note}});
    let members =
        json!({"oneOf": [member("keeps", json!({"type": "null"})), member("drops", json!({"type": "string"}))]});
    let schema = holding(json!({"type": "array", "items": members}));
    let value = json!({"a": [{"kind": "drops", "note": null}, {"kind": "keeps", "note": null}]});
    assert_eq!(read(&schema, value), json!({"a": [{"kind": "drops"}, {"kind": "keeps", "note": null}]}));
}

#[test]
fn what_strict_mode_lacks_is_refused_with_its_path() {
    let deep = (0..10).fold(json!({"type": "string"}), |inner, _| holding(inner));
    let wide: JsonObject = (0..5000).map(|n| (n.to_string(), json!({"type": "string"}))).collect();
    for (field, cause) in [
        (json!({"type": "object", "additionalProperties": {"type": "string"}}), "output.a is a dictionary"),
        (json!({"type": "object"}), "output.a is a dictionary"),
        (json!({"type": "array", "prefixItems": [{"type": "string"}]}), "output.a is a tuple"),
        (json!({"type": "array", "items": [{"type": "string"}]}), "output.a is a tuple"),
        (json!({"type": "array"}), "output.a[] is of any type"),
        (json!({"type": "array", "items": holding(json!(true))}), "output.a[].a is of any type"),
        (json!({"anyOf": []}), "output.a is a union with no members"),
        (json!({"$ref": "other.json"}), "output.a is a reference to `other.json`"),
        (json!({"$ref": "#/properties/a"}), "output.a is of any type"),
        (json!({"enum": Vec::from_iter(0..1001)}), "output.a is past 1000 enum values"),
        (json!({"properties": wide}), "output.a is past 5000 fields"),
        (deep, "output.a.a.a.a.a.a.a.a.a.a is an object inside 10 others"),
    ] {
        let error = strict_schema(&holding(field), Optional::Nullable).unwrap_err();
        assert!(error.code == ErrorCode::InvalidArgument && error.message.starts_with(cause), "{error}");
    }
    let list = json!({"title": "Names", "type": "array", "items": {"type": "string"}});
    assert!(strict_schema(&list, Optional::Nullable).unwrap_err().message.starts_with("Names is not an object"));
    assert!(!describes_objects(&list) && describes_objects(&holding(list)));
}

#[test]
fn unions_that_multiply_are_refused_and_read_in_bounded_time() {
    let union = json!({"anyOf": [{"type": "object", "properties": {}}, {"type": "object", "properties": {}}]});
    let schema = holding(json!({"allOf": vec![union; 40]}));
    assert!(strict_schema(&schema, Optional::Nullable).unwrap_err().message.contains("too large"));
    assert_eq!(read(&schema, json!({"a": {"b": null}})), json!({"a": {"b": null}}));
}
