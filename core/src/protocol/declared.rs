//! Reads the JSON Schema that a host's library derived from a type, and takes out of a value the nulls that stand for
//! absent fields.

use crate::model::*;

/// Bounds the search through nested unions, whose combinations multiply.
const MAX_STEPS: usize = 4096;

/// Everything that one place in a value has to satisfy: a schema, with what its `$ref` and `allOf` lead to.
#[derive(Clone)]
pub(super) struct Shape<'a> {
    root: &'a Json,
    parts: Vec<&'a JsonObject>,
    /// The lists of `anyOf` and `oneOf` from which no choice has been made.
    unions: Vec<&'a [Json]>,
}

impl<'a> Shape<'a> {
    /// The error is a reference that leads nowhere.
    pub fn of(root: &'a Json, schemas: &[&'a Json]) -> Result<Self, &'a str> {
        schemas.iter().try_fold(Self { root, parts: Vec::new(), unions: Vec::new() }, |shape, it| shape.with(it))
    }

    fn with(mut self, schema: &'a Json) -> Result<Self, &'a str> {
        let mut waiting = vec![schema];
        while let Some(schema) = waiting.pop() {
            let Some(part) = schema.as_object().filter(|it| !self.parts.iter().any(|had| std::ptr::eq(*had, *it)))
            else {
                continue;
            };
            self.parts.push(part);
            let list = |keyword: &str| part.get(keyword).and_then(Json::as_array).map(Vec::as_slice);
            self.unions.extend(list("anyOf").into_iter().chain(list("oneOf")));
            waiting.extend(list("allOf").unwrap_or_default().iter().rev());
            if let Some(reference) = part.get("$ref").and_then(Json::as_str) {
                waiting.push(resolve(self.root, reference).ok_or(reference)?);
            }
        }
        Ok(self)
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Json> {
        self.all(keyword).next()
    }

    pub fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Json> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    /// Each field in its declared order, with the schemas that describe it.
    #[cfg(any(test, feature = "ffi", feature = "schemars"))]
    pub fn fields(&self) -> Vec<(&'a str, Vec<&'a Json>)> {
        let mut seen = std::collections::HashSet::new();
        let names = self.all("properties").filter_map(Json::as_object).flat_map(JsonObject::keys);
        names.filter(|name| seen.insert(*name)).map(|name| (name.as_str(), self.field(name))).collect()
    }

    fn field(&self, name: &str) -> Vec<&'a Json> {
        self.all("properties").filter_map(|fields| fields.get(name)).collect()
    }

    pub fn requires(&self, field: &str) -> bool {
        self.all("required").filter_map(Json::as_array).flatten().any(|name| name == field)
    }

    /// One shape for each choice of its first union, or `None` if it has none.
    pub fn choices(&self) -> Option<impl Iterator<Item = Result<Self, &'a str>> + use<'a>> {
        let mut rest = self.clone();
        let union = rest.unions.pop()?;
        Some(union.iter().map(move |choice| rest.clone().with(choice)))
    }

    /// The shapes with no union left, one of which a value has to fit.
    fn alternatives(root: &'a Json, schemas: &[&'a Json]) -> Vec<Self> {
        let (mut waiting, mut found) = (Vec::from_iter(Self::of(root, schemas)), Vec::new());
        let mut steps = 0;
        while let Some(shape) = waiting.pop() {
            match shape.choices() {
                Some(choices) => waiting.extend(choices.take(MAX_STEPS - steps).inspect(|_| steps += 1).flatten()),
                None => found.push(shape),
            }
        }
        found.reverse();
        found
    }

    /// Whether the value has the right type and, where its values are listed, is one of them.
    fn admits(&self, value: &Json) -> bool {
        let is_named = |name: &Json| name == type_of(value) || (name == "number" && value.is_number());
        self.all("type").all(|types| types.as_array().map_or_else(|| is_named(types), |it| it.iter().any(is_named)))
            // Fields imply an object, as they do in the strict form.
            && (value.is_object() || self.get("type").is_some() || self.get("properties").is_none())
            && self.all("const").all(|constant| constant == value)
            && self.all("enum").filter_map(Json::as_array).all(|values| values.contains(value))
    }

    /// Looks only as far as it takes to tell the members of a union apart: at the keys, the tags and the first item.
    fn describes(&self, value: &Json) -> bool {
        self.admits(value)
            && match value {
                Json::Object(fields) => {
                    let is_known = |(name, value): (&String, &Json)| {
                        let schemas = self.field(name);
                        !schemas.is_empty() && (value.is_null() || admits(self.root, &schemas, value))
                    };
                    let required = self.all("required").filter_map(Json::as_array).flatten().filter_map(Json::as_str);
                    fields.iter().all(is_known) && { required }.all(|name| fields.contains_key(name))
                }
                Json::Array(items) => items.first().filter(|first| first.is_object()).is_none_or(|first| {
                    Self::alternatives(self.root, &self.item(0)).iter().any(|shape| shape.describes(first))
                }),
                _ => true,
            }
    }

    fn item(&self, index: usize) -> Vec<&'a Json> {
        let in_tuple = self.all("prefixItems").chain(self.all("items")).find_map(|items| items.get(index));
        in_tuple.map_or_else(|| self.all("items").collect(), |item| vec![item])
    }
}

pub(super) fn admits(root: &Json, schemas: &[&Json], value: &Json) -> bool {
    Shape::alternatives(root, schemas).iter().any(|shape| shape.admits(value))
}

pub(super) fn resolve<'a>(root: &'a Json, reference: &str) -> Option<&'a Json> {
    let pointer = reference.strip_prefix('#')?;
    // A name with a space or an accent may be percent-encoded, as in any URL.
    let decoded = || url::form_urlencoded::parse(pointer.as_bytes()).next();
    root.pointer(pointer).or_else(|| root.pointer(&decoded()?.0))
}

pub(super) fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.is_f64() => "number",
        Json::Number(_) => "integer",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}

/// Whether every value of the schema is an object, as a tool's arguments must be.
pub(crate) fn describes_objects(schema: &Json) -> bool {
    let shapes = Shape::alternatives(schema, &[schema]);
    !shapes.is_empty() && shapes.iter().all(|shape| shape.get("type").is_some_and(|name| name == "object"))
}

/// Removes each null that a model wrote for a field that may be absent and may not be null.
pub(crate) fn drop_absent(schema: &Json, value: &mut Json) {
    drop_within(schema, &[schema], value);
}

fn drop_within(root: &Json, schemas: &[&Json], value: &mut Json) {
    if schemas.is_empty() || !holds_null_field(value) {
        return;
    }
    let mut shapes = Shape::alternatives(root, schemas);
    shapes.retain(|shape| shape.admits(value));
    let Some(shape) = shapes.iter().find(|shape| shapes.len() == 1 || shape.describes(value)).or(shapes.first()) else {
        return;
    };
    match value {
        Json::Object(fields) => fields.retain(|name, value| {
            let mut schemas = shape.field(name);
            if value.is_null() {
                return shape.requires(name) || admits(root, &schemas, value);
            }
            if schemas.is_empty() {
                schemas.extend(shape.all("additionalProperties"));
            }
            drop_within(root, &schemas, value);
            true
        }),
        Json::Array(items) => items.iter_mut().enumerate().for_each(|(at, it)| drop_within(root, &shape.item(at), it)),
        _ => {}
    }
}

fn holds_null_field(value: &Json) -> bool {
    match value {
        Json::Object(fields) => fields.values().any(|value| value.is_null() || holds_null_field(value)),
        Json::Array(items) => items.iter().any(holds_null_field),
        _ => false,
    }
}
