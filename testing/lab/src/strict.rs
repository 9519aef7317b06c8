//! The rules by which OpenAI's API refuses an output schema in strict mode, which Codex always asks for.
//!
//! They are stated here apart from the code that makes schemas strict, so that each checks the other.

use serde_json::Value;

use crate::list;

const REFUSED_KEYWORDS: [&str; 18] = [
    "allOf",
    "contains",
    "dependentRequired",
    "dependentSchemas",
    "else",
    "if",
    "maxContains",
    "maxProperties",
    "minContains",
    "minProperties",
    "not",
    "oneOf",
    "patternProperties",
    "propertyNames",
    "then",
    "unevaluatedItems",
    "unevaluatedProperties",
    "uniqueItems",
];
const FORMATS: [&str; 9] = ["date", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "time", "uuid"];
const MAX_DEPTH: usize = 10;
const MAX_PROPERTIES: usize = 5_000;
const MAX_ENUM_VALUES: usize = 1_000;

/// An error names the place in the schema and the rule.
pub fn check(schema: &Value) -> Result<(), String> {
    if schema["type"] != "object" || schema.get("anyOf").is_some() {
        return Err("at #, the root must have \"type\": \"object\" and no `anyOf`".into());
    }
    Walk { root: schema, properties: 0, enum_values: 0 }.check(schema, "#", 0)
}

struct Walk<'a> {
    root: &'a Value,
    properties: usize,
    enum_values: usize,
}

impl Walk<'_> {
    /// `depth` is the number of objects around `schema`.
    fn check(&mut self, schema: &Value, path: &str, depth: usize) -> Result<(), String> {
        let depth = depth + usize::from(has_type(schema, "object"));
        self.properties += members(&schema["properties"]).count();
        self.enum_values += list(&schema["enum"]).len();
        if let Some(problem) = self.problem(schema, depth) {
            return Err(format!("at {path}, {problem}"));
        }
        for (group, depth) in [("properties", depth), ("$defs", 0), ("definitions", 0)] {
            for (name, inner) in members(&schema[group]) {
                self.check(inner, &format!("{path}/{group}/{name}"), depth)?;
            }
        }
        for (index, inner) in list(&schema["anyOf"]).iter().enumerate() {
            self.check(inner, &format!("{path}/anyOf/{index}"), depth)?;
        }
        schema.get("items").map_or(Ok(()), |items| self.check(items, &format!("{path}/items"), depth))
    }

    fn problem(&self, schema: &Value, depth: usize) -> Option<String> {
        let has = |keyword: &str| schema.get(keyword).is_some();
        let (required, properties) = (list(&schema["required"]), &schema["properties"]);
        let is_object = has_type(schema, "object");
        Some(if let Some(keyword) = REFUSED_KEYWORDS.into_iter().find(|keyword| has(keyword)) {
            format!("`{keyword}` is not allowed")
        } else if let Some(target) = schema["$ref"].as_str() {
            if let Some((other, _)) = members(schema).find(|(keyword, _)| *keyword != "$ref") {
                return Some(format!("`$ref` cannot have `{other}` beside it"));
            }
            // A name that needs percent-encoding is taken on trust.
            let is_found = |pointer: &str| pointer.contains('%') || self.root.pointer(pointer).is_some();
            let is_missing = !target.strip_prefix('#').is_some_and(is_found);
            is_missing.then(|| format!("`$ref` names {target}, which is not in this schema"))?
        } else if !has("type") && !has("anyOf") && !has("enum") && !has("const") {
            "a schema must have a `type`".into()
        } else if is_object && schema["additionalProperties"] != false {
            "`additionalProperties` must be given, and be false".into()
        } else if let Some((name, _)) = members(properties).find(|(name, _)| !required.iter().any(|it| it == *name)) {
            format!("`required` must list every property, and lacks `{name}`")
        } else if let Some(name) = required.iter().find(|name| properties.get(crate::text(name)).is_none()) {
            format!("`required` lists {name}, which is not a property")
        } else if has_type(schema, "array") && !has("items") {
            "an array must have `items`".into()
        } else if has_type(schema, "string") && has("format") && !FORMATS.iter().any(|it| schema["format"] == *it) {
            format!("the format {} is not one of {}", schema["format"], FORMATS.join(", "))
        } else if depth > MAX_DEPTH {
            format!("objects are nested more than {MAX_DEPTH} deep")
        } else if self.properties > MAX_PROPERTIES {
            format!("the schema has more than {MAX_PROPERTIES} properties")
        } else {
            (self.enum_values > MAX_ENUM_VALUES)
                .then(|| format!("the schema has more than {MAX_ENUM_VALUES} `enum` values"))?
        })
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || list(&schema["type"]).iter().any(|it| it == name)
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn holding(inner: Value) -> Value {
        json!({"type": "object", "properties": {"a": inner}, "required": ["a"], "additionalProperties": false})
    }

    #[test]
    fn strict_schemas_pass() {
        for inner in [
            json!({"type": ["string", "null"], "format": "date"}),
            json!({"anyOf": [{"$ref": "#"}, {"type": "null"}]}),
            json!({"type": "array", "items": holding(json!({"enum": [1, 2]}))}),
            json!({"type": "object", "properties": {"not": {"type": "number"}}, "required": ["not"],
                "additionalProperties": false}),
            (1..MAX_DEPTH).fold(json!({"type": "string"}), |inner, _| holding(inner)),
        ] {
            assert_eq!(check(&holding(inner)), Ok(()));
        }
    }

    #[test]
    fn each_rule_is_named_with_its_place() {
        let closed = |extra| crate::wire::merged(json!({"type": "object", "additionalProperties": false}), extra);
        let many: serde_json::Map<_, _> = (0..MAX_PROPERTIES).map(|n| (n.to_string(), json!({"const": 1}))).collect();
        for (inner, fault) in [
            (json!({"type": "object"}), "a, `additionalProperties`"),
            (json!({"type": "array", "items": {"type": ["object", "null"]}}), "a/items, `additionalProperties`"),
            (closed(json!({"properties": {"b": {"type": "string"}}})), "lacks `b`"),
            (closed(json!({"required": ["b"]})), "not a property"),
            (json!({"anyOf": [{"type": "null"}, {"oneOf": []}]}), "a/anyOf/1, `oneOf`"),
            (json!({}), "must have a `type`"),
            (json!(true), "must have a `type`"),
            (json!({"type": "array"}), "must have `items`"),
            (json!({"type": "string", "format": "uri"}), "\"uri\""),
            (json!({"$ref": "#", "description": "x"}), "`description` beside"),
            (json!({"$ref": "#/$defs/gone"}), "not in this schema"),
            (json!({"enum": (0..=MAX_ENUM_VALUES).collect::<Vec<_>>()}), "`enum` values"),
            (closed(json!({"required": many.keys().collect::<Vec<_>>(), "properties": many})), "5000 properties"),
            ((0..MAX_DEPTH).fold(json!({"type": "string"}), |inner, _| holding(inner)), "nested"),
        ] {
            let problem = check(&holding(inner)).unwrap_err();
            assert!(problem.starts_with("at #/properties/a") && problem.contains(fault), "{problem}");
        }
        assert!(check(&json!({"type": "array", "items": {"type": "string"}})).unwrap_err().contains("the root"));
    }
}
