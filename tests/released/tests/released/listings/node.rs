//! Each subpath keeps its exports, and each declaration that they reach keeps its members and their types.

use super::syntax::{bracketed, cut, names, reachable, split};
use super::typescript::{Declaration, Package};

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let (old, new) = (Package::parse(old), Package::parse(new));
    let mut found: Vec<_> = old.exports.difference(&new.exports).map(|gone| format!("gone from {gone}")).collect();
    let definition = |name: &str| old.named(name).iter().map(|it| it.text.as_str()).collect::<Vec<_>>();
    let public = reachable(old.exports.iter().filter_map(|export| names(export).last()), definition);

    // Programs write what our functions and methods take, and read what they give.
    let callables = old.declarations.values().flatten().flat_map(|it| match it.kind.as_str() {
        "function" => vec![it.text.as_str()],
        "class" => old.members(it),
        _ => Vec::new(),
    });
    let signatures: Vec<_> = callables.filter_map(|it| bracketed(it, "()")).collect();
    let data = |name: &str| if old.named(name).iter().any(|it| it.kind == "class") { vec![] } else { definition(name) };
    let written = reachable(signatures.iter().map(|it| it.1), data);
    let read = reachable(signatures.iter().map(|it| it.2), data);

    for name in public {
        let rules = Rules { old: &old, new: &new, is_read: read.contains(name), is_written: written.contains(name) };
        for was in old.named(name) {
            let candidates = new.named(name).iter().filter(|now| now.kind == was.kind);
            let problems = candidates.map(|now| rules.declaration(was, now)).min_by_key(Vec::len);
            let problems = problems.unwrap_or_else(|| vec!["gone".into()]);
            found.extend(problems.iter().map(|problem| format!("{name}: {problem}")));
        }
    }
    found
}

/// How a type may change.
#[derive(Clone, Copy, PartialEq)]
enum Leeway {
    /// Programs supply it, so it may allow more.
    Wider,
    /// Programs receive it, so it may promise more.
    Narrower,
}

impl Leeway {
    fn reversed(self) -> Self {
        if self == Self::Wider { Self::Narrower } else { Self::Wider }
    }
}

struct Rules<'a> {
    old: &'a Package,
    new: &'a Package,
    is_read: bool,
    is_written: bool,
}

impl Rules<'_> {
    fn declaration(&self, was: &Declaration, now: &Declaration) -> Vec<String> {
        let leeways = match (was.kind.as_str(), self.is_read, self.is_written) {
            ("class", ..) | (_, _, false) => &[Leeway::Narrower][..],
            (_, false, true) => &[Leeway::Wider],
            (_, true, true) => &[Leeway::Wider, Leeway::Narrower],
        };
        let is_kept = match was.kind.as_str() {
            _ if was.text == now.text && was.parents().is_empty() => true,
            "class" | "interface" => {
                let (old, new) = (self.old.members(was), self.new.members(now));
                let foreign = was.parents().into_iter().filter(|parent| self.old.named(parent).is_empty());
                let lost = foreign.filter(|parent| !now.parents().contains(parent));
                let members = leeways.iter().flat_map(|leeway| self.members(&old, &new, *leeway));
                return lost.map(|parent| format!("no longer extends {parent}")).chain(members).collect();
            }
            "function" => self.fits(&as_type(&was.text), &as_type(&now.text), Leeway::Narrower),
            "const" => self.fits(&was.text[1..], &now.text[1..], Leeway::Narrower),
            _ => {
                let ((old_generics, old), (new_generics, new)) = (cut(&was.text, "= "), cut(&now.text, "= "));
                // A named union may gain members, as the manual warns.
                let (old, new) = (split(old, "|"), split(new, "|"));
                let is_in_new = |old| new.iter().any(|new| leeways.iter().all(|leeway| self.fits(old, new, *leeway)));
                old_generics == new_generics && old.into_iter().all(is_in_new)
            }
        };
        if is_kept { Vec::new() } else { vec![format!("changed from {}", was.text)] }
    }

    fn members(&self, old: &[&str], new: &[&str], leeway: Leeway) -> Vec<String> {
        let [old, new] = [old, new].map(|members| Vec::from_iter(members.iter().map(|it| Member::parse(it))));
        let gone =
            old.iter().filter(|old| !new.iter().any(|new| old.name == new.name && self.member(old, new, leeway)));
        let added = new.iter().filter(|new| old.iter().all(|old| old.name != new.name));
        let required = added.filter(|new| leeway == Leeway::Wider && !new.is_optional);
        let gone = gone.map(|old| format!("gone or changed: {}", old.name));
        gone.chain(required.map(|new| format!("now required: {}", new.name))).collect()
    }

    fn member(&self, old: &Member, new: &Member, leeway: Leeway) -> bool {
        (old.is_optional == new.is_optional || new.is_optional == (leeway == Leeway::Wider))
            && (old.is_readonly || !new.is_readonly)
            && self.fits(&old.kind, &new.kind, leeway)
    }

    fn fits(&self, old: &str, new: &str, leeway: Leeway) -> bool {
        let (old, new) = (ungrouped(old), ungrouped(new));
        if old == new {
            return true;
        }
        if let (Some(old), Some(new)) = (signature(old), signature(new)) {
            let [was, now] = [old.1, new.1].map(|list| Vec::from_iter(split(list, ",").into_iter().map(Member::parse)));
            // A callback is free to ignore a new argument.
            let mut added = now.iter().skip(was.len());
            return old.0 == new.0
                && was.len() <= now.len()
                && was.iter().zip(&now).all(|(old, new)| self.member(old, new, leeway.reversed()))
                && added.all(|new| new.is_optional || leeway == Leeway::Wider)
                && self.fits(old.2, new.2, leeway);
        }
        for (separator, grows) in [("|", Leeway::Wider), ("&", Leeway::Narrower)] {
            let [was, now] = [old, new].map(|it| if signature(it).is_some() { vec![it] } else { split(it, separator) });
            if was.len() > 1 || now.len() > 1 {
                return match leeway == grows {
                    true => was.iter().all(|old| now.iter().any(|new| self.fits(old, new, leeway))),
                    false => now.iter().all(|new| was.iter().any(|old| self.fits(old, new, leeway))),
                };
            }
        }
        let inside = |brackets| match (bracketed(old, brackets), bracketed(new, brackets)) {
            (Some(old), Some(new)) if (old.0, old.2) == (new.0, new.2) => Some((old.1, new.1)),
            _ => None,
        };
        if let Some((old, new)) = inside("{}") {
            self.members(&split(old, ";"), &split(new, ";"), leeway).is_empty()
        } else if let Some((old, new)) = inside("<>") {
            let (old, new) = (split(old, ","), split(new, ","));
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| self.fits(old, new, leeway))
        } else if let Some((old, new)) = inside("[]").filter(|(old, _)| old.starts_with('\'')) {
            // A constant list of names defines a union.
            split(old, ",").iter().all(|name| split(new, ",").contains(name))
        } else if let Some(child) = self.new.named(cut(new, "<").0).iter().find(|it| it.parents().contains(&old)) {
            // An interface may stand in for its parent. Programs cannot supply what it adds.
            let inherited = self.new.named(old).iter().flat_map(|parent| self.new.members(parent));
            self.members(&Vec::from_iter(inherited), &self.new.members(child), leeway).is_empty()
        } else {
            // A recursive alias names itself only inside an array or an object, which `old` then has too.
            self.new.expand(new).is_some_and(|new| self.fits(old, &new, leeway))
        }
    }
}

/// A field, a method or a parameter.
struct Member<'a> {
    name: &'a str,
    is_optional: bool,
    is_readonly: bool,
    kind: String,
}

impl<'a> Member<'a> {
    fn parse(text: &'a str) -> Self {
        let writable = text.trim_start_matches("readonly ");
        let end = [":", "(", "<"].map(|mark| cut(writable, mark).0.len()).into_iter().min().unwrap_or_default();
        let (name, rest) = writable.split_at(end);
        Self {
            name: name.trim_end_matches('?'),
            is_optional: name.ends_with('?') || name.starts_with("..."),
            is_readonly: writable != text,
            kind: rest.strip_prefix(':').map_or_else(|| as_type(rest), str::to_owned),
        }
    }
}

/// Turns `<T>(a: A): R` into `<T>(a: A) => R`.
fn as_type(method: &str) -> String {
    let (head, result) = cut(method, ":");
    format!("{head} => {result}")
}

/// The type parameters, parameters and result of a function type.
fn signature(text: &str) -> Option<(&str, &str, &str)> {
    let (generics, parameters, rest) = bracketed(text, "()").filter(|it| it.0.is_empty() || it.0.starts_with('<'))?;
    Some((generics, parameters, rest.strip_prefix("=>")?))
}

fn ungrouped(text: &str) -> &str {
    if let Some(("", inner, "")) = bracketed(text, "()") { inner } else { text.trim() }
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "// pkg: index.d.ts\n\n// index.d.ts\nexport * from './core/all.js';\n\n// core/all.d.ts\n\
        export declare function open(options?: Options): Chat;\n\
        export declare class Chat extends Base {\n    run(prompt: string): Promise<Outcome>;\n}\n\
        declare class Base {\n    close(): void;\n}\n\
        export interface Options {\n    model?: string | undefined;\n    on?: ((text: string) => Mode) | undefined;\n}\n\
        export interface Outcome {\n    text: string;\n}\nexport type Mode = \n'ask'\n | 'never';\n\
        interface More extends Options {\n    tag?: string;\n}\ninterface Must extends Options {\n    tag: string;\n}\n\
        interface Rich extends Outcome {\n    usage: number;\n}\n\
        type Handler<A> = (text: A, signal: AbortSignal) => Mode | null;\n";
    let compatible = [
        ("prompt: string", "input: string | number, options?: Options"),
        (" extends Base {", " {\n    close(): void;"),
        ("model?: string", "effort?: number;\n    model?: number | string"),
        ("((text: string) => Mode)", "Handler<string>"),
        ("options?: Options", "options?: More"),
        ("Promise<Outcome>", "Promise<Rich>"),
        ("text: string;", "text: string;\n    usage: number;"),
        ("'never'", "'never'\n | 'always'"),
        ("Handler<A> = (text: A", "Unreached = (text: number"),
    ];
    let breaking = [
        ("// pkg:", "// pkg/other:"),
        ("export * ", "export type * "),
        ("export interface Outcome", "interface Outcome"),
        ("options?:", "options:"),
        ("options?: Options", "options?: Must"),
        ("Promise<Outcome>", "Promise<More>"),
        ("prompt: string", "prompt: string, options: Options"),
        ("prompt: string", ""),
        ("Promise<Outcome>", "Promise<Outcome | null>"),
        (" extends Base", ""),
        ("model?:", "model:"),
        ("model?:", "effort: number;\n    model?:"),
        ("string | undefined", "string"),
        ("(text: string) =>", "(text: string | null) =>"),
        ("text: string;", "text?: string;"),
        ("text: string;", "readonly text: string;"),
        ("\n | 'never'", ""),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
