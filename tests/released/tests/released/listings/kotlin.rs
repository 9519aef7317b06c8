//! Kotlin's view of the jar, with the names of parameters, their defaults and nullability: `Owner | declaration`.

use std::collections::BTreeSet;

/// The manual tells programs that these gain classes, as it does that enums gain values.
const GROWING: [&str; 3] = ["CodexEvent", "ConversationEvent", "SubagentEvent"];

/// Whether a program may extend or must implement something is left to the JVM's view.
fn entries(listing: &str) -> BTreeSet<(&str, &str)> {
    let lines = listing.lines().filter_map(|line| line.split_once(" | "));
    lines.map(|(owner, rest)| (owner, rest.trim_start_matches("open ").trim_start_matches("abstract "))).collect()
}

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(entries);
    let gone = old.difference(&new).filter(|(owner, was)| {
        let mut own = new.range((*owner, "")..).take_while(|(other, _)| other == owner);
        !own.any(|(_, now)| has_more_defaults(was, now))
    });
    let is_closed = |owner: &str| {
        !GROWING.contains(&owner)
            && old.iter().any(|(other, heading)| *other == owner && heading.starts_with("sealed "))
    };
    let grown = new.difference(&old).filter(|(owner, now)| now.starts_with("case ") && is_closed(owner));
    gone.map(|(owner, was)| format!("gone from {owner}: {was}"))
        .chain(grown.map(|(owner, now)| format!("a `when` over {owner} with no `else` lacks the {now}")))
        .collect()
}

fn has_more_defaults(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|line| line.split([',', ')']).collect::<Vec<_>>());
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| *old == new || *old == new.replace(" = ...", ""))
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "// A heading\nAsk | class\nAsk | constructor(id: String, note: String? = ...)\nAsk | val id: String\n\
                   CodexEvent | case Started\nCodexEvent | sealed interface\nKind | case Ask\nKind | sealed interface\n\
                   Mode | case ON\nMode | enum class\n";
    let compatible = [
        ("Ask | class", "Ask | open class\nForm | extends Ask"),
        ("id: String,", "id: String = ...,"),
        ("case Started", "case Started\nCodexEvent | case Ended"),
        ("case ON", "case ON\nMode | case OFF"),
    ];
    let breaking = [
        ("note:", "remark:"),
        ("String? =", "String ="),
        (" = ...", ""),
        ("val id: String", "val id: String?"),
        ("case Ask", "case Ask\nKind | case Form"),
        ("Mode | case ON\n", ""),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
