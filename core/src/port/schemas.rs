//! Restores the order of a schema's properties for a host whose dictionaries have none.
//!
//! A model writes an object's fields in the order of its schema, so that order changes its answers. The `required`
//! list is an array, and keeps the order that the author wrote. A schema that the host derived from a type lists its
//! optional fields too, under `propertyOrder`.

use crate::model::*;

/// The keywords whose value maps names to schemas, and those whose value is a schema or a list of them.
const MAPS: [&str; 4] = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMAS: [&str; 6] = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];

/// Puts the required properties first, in the order of `required`, here and in every schema inside.
pub(super) fn order_properties(schema: &mut Json) {
    match schema {
        Json::Array(schemas) => schemas.iter_mut().for_each(order_properties),
        Json::Object(keywords) => {
            let order = keywords.shift_remove("propertyOrder").or_else(|| keywords.get("required").cloned());
            let order = order.as_ref().and_then(Json::as_array).map_or(&[][..], Vec::as_slice);
            if let Some(Json::Object(properties)) = keywords.get_mut("properties") {
                let mut listed = Vec::from_iter(std::mem::take(properties));
                listed.sort_by_cached_key(|(name, _)| order.iter().position(|it| it == name).unwrap_or(usize::MAX));
                properties.extend(listed);
            }
            for (keyword, value) in keywords {
                match value {
                    Json::Object(named) if MAPS.contains(&keyword.as_str()) => {
                        named.values_mut().for_each(order_properties)
                    }
                    _ if SCHEMAS.contains(&keyword.as_str()) => order_properties(value),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
