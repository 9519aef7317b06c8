//! Python's listing has a heading for each name, and under it the parameters, fields or members of a union.

use std::collections::BTreeMap;

use super::syntax::{cut, is_subset, names, reachable, split};

#[derive(Default)]
struct Entry<'a> {
    /// What a function or property gives, or a class's bases.
    result: &'a str,
    items: Vec<&'a str>,
}

/// By the start of the heading, such as `async def Conversation.run` or `struct Turn`.
type Listing<'a> = BTreeMap<&'a str, Entry<'a>>;

fn parse(text: &str) -> Listing<'_> {
    let (mut listing, mut heading) = (Listing::new(), "");
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if let Some(item) = line.strip_prefix("    ") {
            listing.entry(heading).or_default().items.push(item);
        } else {
            let (start, result) = cut(line, if line.contains("def ") { " -> " } else { ": " });
            heading = start;
            listing.insert(heading, Entry { result, items: Vec::new() });
        }
    }
    listing
}

/// The name that a `struct` or `type` heading defines.
fn defined(heading: &str) -> Option<&str> {
    heading.strip_prefix("struct ").or(heading.strip_prefix("type "))?.split(' ').next()
}

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let (old, new, mut found) = (parse(old), parse(new), Vec::new());
    let definition = |name: &str| {
        let entries = old.iter().filter(|(heading, _)| defined(heading) == Some(name));
        entries.flat_map(|(_, entry)| entry.items.clone()).collect()
    };
    let functions = old.iter().filter(|(heading, _)| heading.contains("def "));
    let written = reachable(functions.flat_map(|(_, entry)| entry.items.clone()), definition);
    let read = reachable(old.values().map(|entry| entry.result), definition);
    for (heading, was) in &old {
        let Some(now) = new.get(heading).filter(|now| result_fits(heading, was.result, now.result, &new)) else {
            found.push(format!("gone or changed: {heading} {}", was.result));
            continue;
        };
        if heading.starts_with("type ") {
            // A callback's parameters are listed as one member, in which a union may grow too.
            let fits = |old: &str, new: &str| {
                old == new || old.starts_with("| [") && names(old).all(|name| names(new).any(|other| other == name))
            };
            let gone = was.items.iter().filter(|old| !now.items.iter().any(|new| fits(old, new)));
            found.extend(gone.map(|member| format!("gone from {heading}: {member}")));
            continue;
        }
        // A type may widen only where programs never read it, and be required only where they never write it.
        let may_widen = defined(heading).is_none_or(|name| !read.contains(name));
        let may_require = defined(heading).is_some_and(|name| !written.contains(name));
        let [was, now] = [was, now].map(|entry| Vec::from_iter(entry.items.iter().enumerate().map(Parameter::parse)));
        let gone = was.iter().filter(|old| !now.iter().any(|new| old.fits(new, may_widen)));
        found.extend(gone.map(|old| format!("gone or changed in {heading}: {}", old.name)));
        let added = now.iter().filter(|new| was.iter().all(|old| old.name != new.name));
        let required = added.filter(|new| new.default.is_empty() && !may_require);
        found.extend(required.map(|new| format!("now required by {heading}: {}", new.name)));
    }
    found
}

/// A result may narrow, to fewer members or to a subclass.
fn result_fits(heading: &str, old: &str, new: &str, listing: &Listing) -> bool {
    let old = split(old, "|");
    if heading.starts_with("class ") {
        return is_subset(&old.concat().split_terminator(", ").collect::<Vec<_>>(), &split(new, ","));
    }
    split(new, "|").into_iter().all(|new| {
        let class = if new == "Self" { heading.rsplit([' ', '.']).nth(1).unwrap_or(new) } else { new };
        let is_old = |base: &&str| old.iter().any(|old| cut(old, "[").0 == *base);
        let bases = listing.get(format!("class {}", cut(class, "[").0).as_str()).map_or("", |class| class.result);
        old.contains(&new) || old.contains(&class) || split(bases, ",").iter().any(is_old)
    })
}

/// A parameter, or a field.
struct Parameter<'a> {
    name: &'a str,
    /// Absent if it can only be passed by name.
    position: Option<usize>,
    types: Vec<&'a str>,
    default: &'a str,
}

impl<'a> Parameter<'a> {
    fn parse((index, line): (usize, &&'a str)) -> Self {
        let keyword = line.strip_prefix("keyword ");
        let (name, rest) = cut(keyword.unwrap_or(line), ":");
        let (types, default) = cut(rest, " = ");
        Self { name, position: keyword.is_none().then_some(index), types: split(types, "|"), default }
    }

    fn fits(&self, new: &Self, may_widen: bool) -> bool {
        self.name == new.name
            && (self.position.is_none() || self.position == new.position)
            && (self.default.is_empty() || self.default == new.default)
            && is_subset(&self.types, &new.types)
            && (may_widen || is_subset(&new.types, &self.types))
    }
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "class Child: Token\nclass Token\ndef Token.again -> Token\nproperty Token.id: str\n\
                   def run -> Result\n    prompt: str\n    keyword options: Options | None = None\n\
                   struct Options\n    limit: int = ...\nstruct Result [type=done]\n    keyword text: str\n\
                   type Mode\n    | 'ask'\n";
    let compatible = [
        ("-> Token", "-> Child"),
        ("-> Token", "-> Child[int]"),
        ("-> Token", "-> Self"),
        ("prompt: str", "prompt: str | bytes\n    extra: int = 1"),
        ("keyword options", "options"),
        ("limit: int", "limit: int | float"),
        ("text: str", "text: str\n    keyword usage: int"),
        ("| 'ask'", "| 'ask'\n    | 'never'"),
    ];
    let breaking = [
        ("Child: Token", "Child"),
        ("-> Token", "-> Token | None"),
        ("id: str", "id: int"),
        ("def run", "async def run"),
        ("prompt: str", "keyword prompt: str"),
        ("prompt: str", "first: int = 1\n    prompt: str"),
        ("prompt: str", "prompt: str\n    keyword model: str"),
        ("Options | None", "Options"),
        (" = None", ""),
        ("int = ...", "int = ...\n    keyword model: str"),
        ("text: str", "text: str | None"),
        ("[type=done]", "[type=ended]"),
        ("'ask'", "'never'"),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
