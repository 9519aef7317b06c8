//! What the compiler's symbol graph leaves out of a declaration, read back from its source.

/// Gives `listed` with each `@Sendable` of the source, and with no setter that is not public.
///
/// `source` runs from the start of the line that names the declaration to the end of its file.
pub fn restore(listed: &str, source: &str) -> String {
    let mut line = listed.to_owned();
    if source.lines().next().is_some_and(|first| first.contains("(set) ")) {
        line = line.replace("{ get set }", "{ get }");
    }
    // Both spell the same function types in the same order.
    let mut places: Vec<usize> = (parameter_lists(&line).zip(parameter_lists(source)))
        .filter(|&(at, in_source)| is_sendable(&source[..in_source]) && !is_sendable(&line[..at]))
        .map(|(at, _)| at)
        .collect();
    places.sort_unstable();
    places.into_iter().rev().for_each(|at| line.insert_str(at, "@Sendable "));
    line
}

/// For each arrow, where the parameters before it open.
fn parameter_lists(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices("->").map(|(arrow, _)| {
        let mut depth = 0;
        let opens = |&(_, bracket): &(usize, &str)| {
            depth += if bracket == ")" { 1 } else { -1 };
            depth == 0
        };
        text[..arrow].rmatch_indices(['(', ')']).find(opens).map_or(0, |(at, _)| at)
    })
}

/// Whether the attributes with which `before` ends include `@Sendable`.
fn is_sendable(before: &str) -> bool {
    let attributes = before.split_whitespace().rev().map(|word| word.trim_start_matches('('));
    before.ends_with(' ') && attributes.take_while(|word| word.starts_with('@')).any(|word| word == "@Sendable")
}

#[cfg(test)]
mod tests {
    use super::restore;

    #[test]
    fn only_the_closures_that_are_sendable_are_marked() {
        let source = "public func on(\n  a: (Int) -> Void, b: (@Sendable (Int) async throws -> Void)? = nil,\n  \
                      c: @Sendable @escaping () -> Void\n) -> Int {\n let d: @Sendable () -> Void }";
        let listed =
            "func on(a: (Int) -> Void, b: ((Int) async throws -> Void)? = nil, c: @escaping () -> Void) -> Int";
        let whole = "func on(a: (Int) -> Void, b: (@Sendable (Int) async throws -> Void)? = nil, \
                     c: @escaping @Sendable () -> Void) -> Int";
        assert_eq!(restore(listed, source), whole);
        assert_eq!(restore(whole, source), whole);
    }

    #[test]
    fn a_private_setter_is_not_listed() {
        let listed = "var rows: [Row] { get set }";
        assert_eq!(restore(listed, "public private(set) var rows: [Row] = []"), "var rows: [Row] { get }");
        assert_eq!(restore(listed, "public var rows: [Row] = []\npublic private(set) var other = 0"), listed);
    }
}
