//! The splitter of `<proposed_plan>` blocks.

use crate::protocol::{PlanPieces, PlanSplitter};

/// Streams a message that is cut into deltas at each `|`, and compares that with other cuts of it.
pub fn plan_tags(input: &[u8]) {
    let input = String::from_utf8_lossy(input);
    let message = input.replace('|', "");
    let whole = stream([&*message]);
    assert_eq!(stream(input.split('|')), whole);
    assert_eq!(stream(message.split_inclusive(|_| true)), whole);

    // Every character comes out once, apart from white space and the tags, of which nothing does.
    let message = message.to_ascii_lowercase();
    let between_tags = message.split("<proposed_plan>").flat_map(|stretch| stretch.split("</proposed_plan>"));
    assert_eq!(letters(&(whole.text + &whole.plan).to_ascii_lowercase()), letters(&between_tags.collect::<String>()));
}

fn stream<'a>(deltas: impl IntoIterator<Item = &'a str>) -> PlanPieces {
    let mut splitter = PlanSplitter::default();
    let mut all: Vec<PlanPieces> = deltas.into_iter().map(|delta| splitter.push(delta)).collect();
    all.push(splitter.finish());
    let (text, plan) = all.into_iter().map(|pieces| (pieces.text, pieces.plan)).unzip();
    PlanPieces { text, plan }
}

fn letters(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
    letters.sort_unstable();
    letters
}
