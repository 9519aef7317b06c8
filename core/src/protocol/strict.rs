//! The strict form of a JSON Schema, which the model's API demands of an output schema: every object is closed, every
//! field is required, and only some keywords are allowed.

use serde_json::json;

use super::declared::{Shape, admits, resolve, type_of};
use crate::model::*;

/// The constraints that strict mode has. Any other is left out, and the host's own type still checks it.
const KEPT: [&str; 14] = [
    "type",
    "title",
    "description",
    "enum",
    "const",
    "pattern",
    "format",
    "minItems",
    "maxItems",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
];
const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/// The API's own limits.
const MAX_OBJECT_DEPTH: usize = 10;
const MAX_FIELDS: usize = 5000;
const MAX_ENUM_VALUES: usize = 1000;
/// These bound the work for a schema whose unions lead back to themselves.
const MAX_DEPTH: usize = 64;
const MAX_SCHEMAS: usize = 50_000;

/// What becomes of a field that may be absent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Optional {
    /// The model may write null for it, which `drop_absent` then removes.
    Nullable,
    /// The model must give it a value. This is for an answer that reaches the host unread.
    #[cfg_attr(not(feature = "ffi"), allow(dead_code, reason = "only the other languages have such answers"))]
    Required,
}

/// The error names the path of what cannot be expressed, beginning with the schema's title or else with `output`.
pub(crate) fn strict_schema(root: &Json, optional: Optional) -> Result<Json> {
    let path = root.get("title").and_then(Json::as_str).unwrap_or("output");
    let mut writer = Writer { root, optional, referred: Vec::new(), schemas: 0, fields: 0, enum_values: 0 };
    let place = Place { path: path.into(), depth: 0, objects: 0 };
    let mut strict = writer.shape(Shape::of(root, &[root]), &place)?;
    if strict.get("type").is_none_or(|name| name != "object") {
        return Err(Error::invalid(format!("{path} is not an object, as an answer must be; make it a field of one")));
    }
    let mut definitions = JsonObject::new();
    while let Some(Referred { name, schema, path }) = writer.referred.get(definitions.len()).cloned() {
        definitions
            .insert(name, writer.shape(Shape::of(root, &[schema]), &Place { path, depth: 0, objects: 0 })?.into());
    }
    if !definitions.is_empty() {
        strict.insert("$defs".into(), definitions.into());
    }
    Ok(strict.into())
}

struct Writer<'a> {
    root: &'a Json,
    optional: Optional,
    referred: Vec<Referred<'a>>,
    schemas: usize,
    fields: usize,
    enum_values: usize,
}

/// The target of a reference, with its name under `$defs` and the path of its first use.
#[derive(Clone)]
struct Referred<'a> {
    name: String,
    schema: &'a Json,
    path: String,
}

struct Place {
    path: String,
    depth: usize,
    objects: usize,
}

impl Place {
    fn inner(&self, step: &str, objects: usize) -> Self {
        Self { path: format!("{}{step}", self.path), depth: self.depth + 1, objects: self.objects + objects }
    }

    fn refuse(&self, what: &str) -> Error {
        Error::invalid(format!("{} is {what}, which the model's strict output cannot express", self.path))
    }
}

impl<'a> Writer<'a> {
    fn schemas(&mut self, schemas: &[&'a Json], place: &Place) -> Result<JsonObject> {
        if let [schema] = schemas
            && let Some(target) =
                reference_in(schema).and_then(|reference| Some((reference, resolve(self.root, reference)?)))
        {
            return Ok(JsonObject::from_iter([("$ref".into(), self.refer_to(target, place).into())]));
        }
        // A union with nothing beside it keeps the references among its choices, which may lead back to it.
        if let [schema] = schemas
            && let Some(choices) = union_in(schema)
        {
            self.count(place)?;
            let choices = choices.iter().map(|choice| self.schemas(&[choice], &place.inner("", 0)));
            let mut union = any_of(choices.collect::<Result<_>>()?, place)?;
            union.extend(schema.get("description").map(|text| ("description".into(), text.clone())));
            return Ok(union);
        }
        self.shape(Shape::of(self.root, schemas), place)
    }

    fn refer_to(&mut self, (reference, schema): (&str, &'a Json), place: &Place) -> String {
        if std::ptr::eq(schema, self.root) {
            return "#".into();
        }
        let known = self.referred.iter().position(|it| std::ptr::eq(it.schema, schema));
        let index = known.unwrap_or_else(|| {
            let last = reference.rsplit('/').next().unwrap_or_default();
            let mut name = last.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            if self.referred.iter().any(|it| it.name == name) {
                name = format!("{name}-{}", self.referred.len());
            }
            self.referred.push(Referred { name, schema, path: place.path.clone() });
            self.referred.len() - 1
        });
        format!("#/$defs/{}", self.referred[index].name)
    }

    fn count(&mut self, place: &Place) -> Result<()> {
        self.schemas += 1;
        if place.depth > MAX_DEPTH || self.schemas > MAX_SCHEMAS {
            return Err(place.refuse("too large or too deeply nested"));
        }
        Ok(())
    }

    fn shape(&mut self, shape: Result<Shape<'a>, &str>, place: &Place) -> Result<JsonObject> {
        self.count(place)?;
        let shape = shape.map_err(|to| place.refuse(&format!("a reference to `{to}`, outside the schema")))?;
        if let Some(choices) = shape.choices() {
            let choices = choices.map(|choice| self.shape(choice, &place.inner("", 0)));
            return any_of(choices.collect::<Result<_>>()?, place);
        }
        let mut strict: JsonObject =
            KEPT.iter().filter_map(|key| Some(((*key).into(), shape.get(key)?.clone()))).collect();
        if !strict.get("format").and_then(Json::as_str).is_some_and(|format| FORMATS.contains(&format)) {
            strict.shift_remove("format");
        }
        self.enum_values += shape.get("enum").and_then(Json::as_array).map_or(0, Vec::len);
        if self.enum_values > MAX_ENUM_VALUES {
            return Err(place.refuse(&format!("past {MAX_ENUM_VALUES} enum values in all")));
        }
        let types = types_of(&shape).ok_or_else(|| place.refuse("of any type"))?;
        if types.contains(&"array") {
            let items = Vec::from_iter(shape.all("items"));
            if shape.get("prefixItems").is_some() || items.iter().any(|items| items.is_array()) {
                return Err(place.refuse("a tuple"));
            }
            strict.insert("items".into(), self.schemas(&items, &place.inner("[]", 0))?.into());
        }
        if types.contains(&"object") {
            strict.extend(self.object(&shape, place)?);
        }
        strict.insert("type".into(), if let [only] = types[..] { only.into() } else { types.into() });
        Ok(strict)
    }

    fn object(&mut self, shape: &Shape<'a>, place: &Place) -> Result<[(String, Json); 3]> {
        let fields = shape.fields();
        let is_closed = shape.get("additionalProperties").map_or(shape.get("properties").is_some(), |it| it == false);
        self.fields += fields.len();
        if fields.is_empty() && !is_closed {
            return Err(place.refuse("a dictionary or map with open keys"));
        } else if place.objects >= MAX_OBJECT_DEPTH {
            return Err(place.refuse(&format!("an object inside {MAX_OBJECT_DEPTH} others")));
        } else if self.fields > MAX_FIELDS {
            return Err(place.refuse(&format!("past {MAX_FIELDS} fields in all")));
        }
        let mut properties = JsonObject::new();
        for (name, schemas) in fields {
            let mut field = self.schemas(&schemas, &place.inner(&format!(".{name}"), 1))?;
            if self.optional == Optional::Nullable && !shape.requires(name) && !admits(self.root, &schemas, &Json::Null)
            {
                field = or_null(field);
            }
            properties.insert(name.into(), field.into());
        }
        let required = Json::from_iter(properties.keys().cloned());
        let closed = ("additionalProperties".into(), false.into());
        Ok([("properties".into(), properties.into()), ("required".into(), required), closed])
    }
}

/// Whether a schema says how a value is built by no keyword but this one.
fn has_only(schema: &Json, keyword: &str) -> bool {
    let structural = ["$ref", "allOf", "anyOf", "oneOf", "type", "properties", "required", "items", "enum", "const"];
    structural.iter().all(|other| schema.get(other).is_some() == (*other == keyword))
}

/// Older drafts allow nothing beside a reference, so libraries wrap it in an `allOf` of one.
fn reference_in(schema: &Json) -> Option<&str> {
    match schema["allOf"].as_array().map(Vec::as_slice) {
        Some([only]) if has_only(schema, "allOf") => reference_in(only),
        _ => schema["$ref"].as_str().filter(|_| has_only(schema, "$ref")),
    }
}

fn union_in(schema: &Json) -> Option<&Vec<Json>> {
    ["anyOf", "oneOf"].into_iter().find(|keyword| has_only(schema, keyword)).and_then(|it| schema[it].as_array())
}

/// Strict mode wants a type even where the listed values or the fields imply it.
fn types_of<'a>(shape: &Shape<'a>) -> Option<Vec<&'a str>> {
    let mut types: Vec<&str> = match (shape.get("type"), shape.get("const"), shape.get("enum")) {
        (Some(Json::Array(names)), ..) => names.iter().filter_map(Json::as_str).collect(),
        (Some(name), ..) => vec![name.as_str()?],
        (_, Some(value), _) => vec![type_of(value)],
        (.., Some(Json::Array(values))) => values.iter().map(type_of).collect(),
        _ => vec![shape.get("properties").map(|_| "object")?],
    };
    let mut seen = std::collections::HashSet::new();
    types.retain(|name| seen.insert(*name));
    Some(types).filter(|types| !types.is_empty())
}

fn any_of(choices: Vec<JsonObject>, place: &Place) -> Result<JsonObject> {
    if choices.is_empty() {
        return Err(place.refuse("a union with no members"));
    }
    Ok(JsonObject::from_iter([("anyOf".into(), choices.into())]))
}

fn or_null(mut schema: JsonObject) -> JsonObject {
    let null_type = json!({"type": "null"});
    if let Some(Json::Array(choices)) = schema.get_mut("anyOf") {
        choices.push(null_type);
        return schema;
    }
    let description = schema.shift_remove_entry("description");
    description.into_iter().chain([("anyOf".into(), json!([schema, null_type]))]).collect()
}
