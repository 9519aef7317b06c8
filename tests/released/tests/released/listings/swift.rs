//! A Swift declaration may gain conformances, a setter and defaulted parameters, and may ask less of a closure.

use super::syntax::{bracketed, cut, is_subset, split};

/// Words that make no difference to a caller.
const NEUTRAL: [&str; 3] = ["convenience ", "indirect ", "@isolated(any) "];

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|text| NEUTRAL.iter().fold(text.to_owned(), |text, word| text.replace(word, "")));
    let [was, now] = [&old, &new].map(|text| Vec::from_iter(text.lines().filter_map(|line| line.split_once(" | "))));
    let is_kept = |&(owner, old): &(&str, &str)| {
        let candidates = || now.iter().filter(|(other, _)| *other == owner).map(|(_, new)| *new);
        candidates().any(|candidate| candidate == old) || candidates().any(|candidate| fits(old, candidate, &new))
    };
    was.iter().filter(|it| !is_kept(it)).map(|(owner, line)| format!("gone or changed in {owner}: {line}")).collect()
}

fn fits(old: &str, new: &str, listing: &str) -> bool {
    let has = |words: &[&str]| cut(old, "(").0.split([' ', '?', '<']).any(|word| words.contains(&word));
    if has(&["struct", "enum", "class", "actor"]) {
        let ((old_head, old_protocols), (new_head, new_protocols)) = (cut(old, ":"), cut(new, ":"));
        return old_head == new_head && is_subset(&split(old_protocols, ","), &split(new_protocols, ","));
    }
    if !has(&["func", "init", "subscript"]) {
        let variable = old.replacen("let ", "var ", 1);
        return [old.replace("{ get }", "{ get set }"), format!("{variable} {{ get }}"), variable]
            .contains(&new.into());
    }
    let (Some(old), Some(new)) = (bracketed(old, "()"), bracketed(new, "()")) else { return false };
    let mut wanted = split(old.1, ",").into_iter().peekable();
    let takes_them = split(new.1, ",").into_iter().all(|parameter| {
        wanted.next_if(|old| parameter_fits(old, parameter, listing)).is_some() || !cut(parameter, " = ").1.is_empty()
    });
    (old.0, old.2) == (new.0, new.2) && takes_them && wanted.next().is_none()
}

fn parameter_fits(old: &str, new: &str, listing: &str) -> bool {
    let [(old, old_default), (new, new_default)] = [old, new].map(|parameter| cut(parameter, " = "));
    let [(old_names, old), (new_names, new)] = [old, new].map(|parameter| cut(parameter, ":"));
    // A closure may now be allowed to throw, or not to be sendable.
    let is_same = |old: &str| {
        let allowed = [old.to_owned(), old.replacen(") ->", ") throws ->", 1)];
        allowed.iter().any(|old| old == new || old.replacen("@Sendable ", "", 1) == new)
    };
    // `any P` may become the protocols that `P` refines.
    let widened = old.rsplit_once("any ").and_then(|(start, protocol)| {
        let declaration = listing.lines().find_map(|line| line.split_once(&format!("| protocol {protocol} :")))?.1;
        Some(format!("{start}any {}", split(cut(declaration, ":").0, ",").join(" & ")))
    });
    cut(old_names, " ").0 == cut(new_names, " ").0
        && (old_default.is_empty() || old_default == new_default)
        && (is_same(old) || widened.is_some_and(|old| is_same(&old)))
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "A | struct A: Equatable, Sendable\nA | init(model: String? = nil, limit: Int)\nA | let id: String\n\
                   A | var rows: [Row] { get set }\nA | case one(Int)\nOut | protocol Out : Encodable, Sendable\n\
                   A | func on(_ listener: @escaping @Sendable (Int) -> Void) -> Token\n\
                   A | func tool(run: @escaping () throws -> any Out)\n";
    let compatible = [
        ("Equatable,", "Equatable, Hashable,"),
        ("init(", "convenience init("),
        ("limit: Int", "extra: [String : Int] = [:], limit: Int = 1, last: Bool = false"),
        ("let id", "var id"),
        ("_ listener", "_ body"),
        ("@Sendable (Int) ->", "@isolated(any) @Sendable (Int) throws ->"),
        ("@Sendable ", ""),
        ("any Out", "any Encodable & Sendable"),
    ];
    let breaking = [
        (", Sendable\nA", "\nA"),
        ("struct A", "@MainActor struct A"),
        ("limit: Int", "limit: Int, last: Bool"),
        ("limit: Int", "count: Int"),
        ("model: String? = nil, ", ""),
        ("model: String? = nil, limit: Int", "limit: Int, model: String? = nil"),
        (" = nil", ""),
        ("id: String", "id: String?"),
        ("{ get set }", "{ get }"),
        ("one(Int)", "one(Int, Bool = true)"),
        (") -> Token", ") throws -> Token"),
        ("@escaping ()", "@escaping @Sendable ()"),
        ("() throws", "()"),
        ("any Out", "any Hashable"),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
