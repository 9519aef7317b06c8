//! The stored format that every language must read and write: `tests/fixtures/events.json` and `snapshot.json`.

use std::collections::BTreeSet;

use codex_surface::{Event, Snapshot};
use codex_surface_generate::{Body, Shape, Types, api};
use serde_json::{Value, from_str, from_value, to_value};

fn events() -> Vec<Value> {
    from_str(include_str!("../../../tests/fixtures/events.json")).unwrap()
}

#[test]
fn every_example_decodes_and_encodes_to_equal_json() {
    for example in events() {
        let event: Event = from_value(example.clone()).unwrap();
        assert_eq!(to_value(&event).unwrap(), example);
    }
    let example: Value = from_str(include_str!("../../../tests/fixtures/snapshot.json")).unwrap();
    assert_eq!(to_value(from_value::<Snapshot>(example.clone()).unwrap()).unwrap(), example);
}

#[test]
fn every_event_type_has_an_example() {
    let shown: BTreeSet<String> = events().iter().map(|event| event["type"].as_str().unwrap().to_owned()).collect();
    assert_eq!(shown, api().events.iter().map(|event| event.value.to_owned()).collect());
}

#[test]
fn every_field_and_union_variant_has_an_example() {
    let api = api();
    let mut coverage = Coverage::default();
    for example in events() {
        let event = api.events.iter().find(|event| example["type"] == event.value).unwrap();
        coverage.visit(&api.types, &Shape::Named(event.payload), &example["payload"]);
    }
    assert_eq!(coverage.declared.difference(&coverage.shown).collect::<Vec<_>>(), Vec::<&String>::new());
}

/// The fields and variants of the types visited, and those of them that had a value.
#[derive(Default)]
struct Coverage {
    declared: BTreeSet<String>,
    shown: BTreeSet<String>,
}

impl Coverage {
    fn note(&mut self, owner: &str, member: &str, shown: bool) -> bool {
        self.declared.insert(format!("{owner}.{member}"));
        self.shown.extend(shown.then(|| format!("{owner}.{member}")));
        shown
    }

    fn visit(&mut self, types: &Types, shape: &Shape, value: &Value) {
        match shape {
            Shape::Nullable(inner) => self.visit(types, inner, value),
            Shape::List(inner) => value.as_array().unwrap().iter().for_each(|one| self.visit(types, inner, one)),
            Shape::Map(inner) => value.as_object().unwrap().values().for_each(|one| self.visit(types, inner, one)),
            Shape::Named(name) => match &types.0[name].body {
                Body::Record { fields, .. } => {
                    for field in fields {
                        let value = &value[&field.key];
                        if self.note(name, &field.key, !value.is_null() && value.as_array() != Some(&Vec::new())) {
                            self.visit(types, &field.shape, value);
                        }
                    }
                }
                Body::Union { tag, variants, .. } => {
                    for variant in variants {
                        if self.note(name, variant.value, value[tag] == variant.value)
                            && let Some(record) = variant.record
                        {
                            self.visit(types, &Shape::Named(record), value);
                        }
                    }
                }
                Body::Choice { .. } => {}
            },
            _ => {}
        }
    }
}
