//! The JVM's view of the jar. Java has no default arguments, so each member must keep its exact signature.

use std::collections::BTreeMap;

use super::syntax::is_subset;

struct Class<'a> {
    modifiers: &'a str,
    supertypes: Vec<&'a str>,
    members: Vec<&'a str>,
}

fn classes(listing: &str) -> BTreeMap<&str, Class<'_>> {
    let blocks = listing.split("\n\n").filter_map(|block| {
        let mut lines = block.lines().filter(|line| !line.starts_with("//"));
        let (modifiers, rest) = lines.next()?.trim_end_matches(" {").split_once("class ")?;
        let (name, supertypes) = rest.split_once(" : ").unwrap_or((rest, ""));
        let supertypes = supertypes.split_terminator(", ").collect();
        Some((name, Class { modifiers, supertypes, members: lines.filter_map(|it| it.strip_prefix('\t')).collect() }))
    });
    blocks.collect()
}

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let (old, new, mut found) = (classes(old), classes(new), Vec::new());
    for (name, was) in &old {
        let is_same = |now: &&Class| {
            [was.modifiers, &was.modifiers.replace("final ", "")].contains(&now.modifiers)
                && is_subset(&was.supertypes, &now.supertypes)
        };
        let Some(now) = new.get(name).filter(is_same) else {
            found.push(format!("gone or changed: class {name}"));
            continue;
        };
        // No program overrides a method of a final class, so whether the method says `final` does not matter.
        let is_final = was.modifiers.contains("final ");
        let plain = |member: &&str| if is_final { member.replace(" final fun ", " fun ") } else { (*member).into() };
        let members: Vec<String> = now.members.iter().map(plain).collect();
        let gone = was.members.iter().map(plain).filter(|old| !members.iter().any(|new| fits(old, new)));
        found.extend(gone.map(|member| format!("gone from {name}: {member}")));
        // The listing does not say `sealed`. An interface that none of our classes implements is for users.
        if !old.values().any(|class| class.supertypes.contains(name)) {
            let added = now.members.iter().filter(|it| it.contains(" abstract ") && !was.members.contains(it));
            found.extend(added.map(|member| format!("now required by {name}: {member}")));
        }
    }
    found
}

/// The synthetic member that fills in default arguments may take more of them, since the manual says to recompile.
fn fits(old: &str, new: &str) -> bool {
    let arguments = ["ILkotlin/jvm/internal/DefaultConstructorMarker;)", "ILjava/lang/Object;)"];
    let released = arguments.iter().find_map(|end| old.split_once(end)).filter(|_| old.contains(" synthetic "));
    old == new || old.replace(" abstract ", " ") == new || released.is_some_and(|(start, _)| new.starts_with(start))
}

#[test]
fn it_tells_a_break_from_an_addition() {
    let listing = "// A heading\npublic final class a/Options : a/Kind {\n\tpublic fun <init> (J)V\n\
                   \tpublic synthetic fun <init> (JILkotlin/jvm/internal/DefaultConstructorMarker;)V\n\
                   \tpublic fun getName ()J\n}\n\n\
                   public abstract interface class a/Kind {\n}\n\n\
                   public abstract interface class a/Listener {\n\tpublic abstract fun hear ()V\n}\n";
    let compatible = [
        (": a/Kind", ": a/Kind, a/Other"),
        ("final class", "class"),
        ("fun getName", "final fun getName"),
        ("(J)V", "(J)V\n\tpublic fun <init> (JZ)V"),
        ("(JIL", "(JZIL"),
        ("a/Kind {\n}", "a/Kind {\n\tpublic abstract fun getId ()J\n}"),
        ("hear ()V", "hear ()V\n\tpublic fun close ()V"),
    ];
    let breaking = [
        ("a/Options", "a/Settings"),
        (" : a/Kind", ""),
        ("final class", "abstract class"),
        ("abstract fun hear", "final fun hear"),
        ("(J)V", "(JZ)V"),
        ("(JIL", "(ZIL"),
        ("public fun <init>", "public synthetic fun <init>"),
        ("hear ()V", "hear ()V\n\tpublic abstract fun close ()V"),
    ];
    super::assert_judges(breaks, listing, &compatible, &breaking);
}
