//! The little that the listings' languages have in common: brackets, lists and names.

use std::collections::BTreeSet;

/// The places of `pattern` that are outside all brackets and quotes. A closing bracket counts as outside.
fn places<'a>(text: &'a str, pattern: &'a str) -> impl Iterator<Item = usize> {
    let (mut depth, mut quote) = (0, None);
    text.char_indices().filter_map(move |(at, letter)| {
        let was_outside = depth == 0 && quote.is_none();
        match (letter, quote) {
            (_, Some(open)) => quote = (letter != open).then_some(open),
            ('\'' | '"', _) => quote = Some(letter),
            ('(' | '[' | '{' | '<', _) => depth += 1,
            ('>', _) if text[..at].ends_with(['-', '=']) => {}
            (')' | ']' | '}' | '>', _) => depth -= 1,
            _ => {}
        }
        ((was_outside || depth == 0 && quote.is_none()) && text[at..].starts_with(pattern)).then_some(at)
    })
}

/// The trimmed pieces between the outermost separators, less the empty ones.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for at in places(text, separator).chain([text.len()]) {
        pieces.push(text[start.min(at)..at].trim());
        start = at + separator.len();
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What comes before and after the first outermost separator. With none, the second is empty.
pub fn cut<'a>(text: &'a str, separator: &str) -> (&'a str, &'a str) {
    let at = places(text, separator).next();
    at.map_or((text.trim(), ""), |at| (text[..at].trim(), text[at + separator.len()..].trim()))
}

/// What comes before, inside and after the first outermost pair of `brackets`, such as `"()"`.
pub fn bracketed<'a>(text: &'a str, brackets: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let open = places(text, &brackets[..1]).next()?;
    let close = open + places(&text[open..], &brackets[1..]).next()?;
    Some((text[..open].trim(), text[open + 1..close].trim(), text[close + 1..].trim()))
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|name| !name.is_empty())
}

/// The names in `roots`, those in their definitions, and so on.
pub fn reachable<'a>(
    roots: impl IntoIterator<Item = &'a str>,
    definition: impl Fn(&str) -> Vec<&'a str>,
) -> BTreeSet<&'a str> {
    let (mut seen, mut texts) = (BTreeSet::new(), Vec::from_iter(roots));
    while let Some(text) = texts.pop() {
        texts.extend(names(text).filter(|name| seen.insert(*name)).flat_map(&definition));
    }
    seen
}

pub fn is_subset(old: &[&str], new: &[&str]) -> bool {
    old.iter().all(|item| new.contains(item))
}
