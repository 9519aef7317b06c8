//! Keeps released programs compiling. Kotlin passes and destructures by position, and Java knows no default arguments.

use codex_surface_generate::Field;

use crate::syntax::{default_value, member};

const RELEASED: &str = include_str!("released.txt");

pub const EARLIER_FORM: &str = "The form of an earlier release, for programs that were written against it.";

/// A record's fields or an action's arguments.
pub struct Parameters<'a> {
    /// The released ones come first, in their released order.
    pub all: Vec<&'a Field>,
    /// How many each release had.
    counts: Vec<usize>,
}

impl<'a> Parameters<'a> {
    pub fn of(owner: &str, fields: &'a [Field]) -> Self {
        let lines = RELEASED.lines().map(str::split_whitespace);
        let releases: Vec<Vec<&str>> =
            lines.filter_map(|mut words| (words.next() == Some(owner)).then(|| words.collect())).collect();
        let latest = releases.last().map_or(&[][..], Vec::as_slice);
        let mut all: Vec<&Field> = fields.iter().collect();
        all.sort_by_key(|field| latest.iter().position(|name| *name == member(field.name)).unwrap_or(usize::MAX));
        let names: Vec<String> = all.iter().map(|field| member(field.name)).collect();
        for released in &releases {
            assert!(names.iter().take(released.len()).eq(released), "{owner} has lost one of {released:?}");
            for added in &all[released.len()..] {
                assert!(!default_value(added).is_empty(), "{owner} is released, so `{}` needs a default", added.name);
            }
        }
        Self { all, counts: releases.iter().map(Vec::len).collect() }
    }

    /// The shorter lists that earlier releases had.
    pub fn earlier(&self) -> impl Iterator<Item = &[&'a Field]> {
        self.counts.iter().filter(|count| **count < self.all.len()).map(|count| &self.all[..*count])
    }

    /// What an overload that takes `given` passes to the full form.
    pub fn arguments(&self, given: &[&Field]) -> String {
        let defaults = self.all[given.len()..].iter().map(|field| default_value(field).replace(" = ", ""));
        given.iter().map(|field| member(field.name)).chain(defaults).collect::<Vec<_>>().join(", ")
    }
}
