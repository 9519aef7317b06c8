//! A prompt's `content`: what the user sees of it, and what the model reads.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::model::*;

/// What `encodeURI` escapes, and the characters that would end a Markdown link's target or its path.
const ESCAPED_IN_LINKS: &AsciiSet = &{
    let (mut set, mut place, escaped) = (CONTROLS.add(b' '), 0, b"\"%<>[\\]^`{|}()#?");
    while place < escaped.len() {
        set = set.add(escaped[place]);
        place += 1;
    }
    set
};

pub(super) const PLUGIN_SCHEME: &str = "plugin://";

pub(crate) fn check_content(content: &[PromptPart]) -> Result<()> {
    for (place, part) in content.iter().enumerate() {
        let PromptPart::Mention(PromptMention { id, label, value, .. }) = part else { continue };
        if let Some((name, _)) = [("id", id), ("label", label), ("value", value)].iter().find(|it| it.1.is_empty()) {
            return Err(Error::invalid(format!("content[{place}]: a mention's {name} is empty")));
        }
    }
    Ok(())
}

/// The parts with adjacent texts joined, no empty text, and no white space at either end. `None` if none is left.
pub(crate) fn trimmed_content(options: &SendOptions) -> Option<Vec<PromptPart>> {
    let mut parts: Vec<PromptPart> = Vec::new();
    for part in options.content.as_ref()? {
        match (parts.last_mut(), part) {
            (Some(PromptPart::Text(last)), PromptPart::Text(next)) => last.text.push_str(&next.text),
            _ => parts.push(part.clone()),
        }
    }
    let is_space = |it: char| it.is_whitespace() || it == '\u{feff}';
    if let Some(PromptPart::Text(first)) = parts.first_mut() {
        first.text = first.text.trim_start_matches(is_space).to_owned();
    }
    if let Some(PromptPart::Text(last)) = parts.last_mut() {
        last.text = last.text.trim_end_matches(is_space).to_owned();
    }
    parts.retain(|part| !part.visible_text().is_empty());
    Some(parts).filter(|parts| !parts.is_empty())
}

fn joined(parts: &[PromptPart]) -> String {
    parts.iter().map(PromptPart::visible_text).collect()
}

/// What a transcript and the queue show of a prompt.
pub(crate) fn visible_text(prompt: &str, options: &SendOptions) -> String {
    trimmed_content(options).map_or_else(|| prompt.to_owned(), |parts| joined(&parts))
}

/// What the model reads. Only a prompt that begins with the visible text of its content has its mentions spelt out.
pub(crate) fn dispatch_text(prompt: &str, options: &SendOptions) -> String {
    let parts = trimmed_content(options).unwrap_or_default();
    let spelt: String = parts.iter().map(spelt_out).collect();
    match prompt.strip_prefix(&joined(&parts)) {
        Some(rest) if !prompt.starts_with(&spelt) => spelt + rest,
        _ => prompt.to_owned(),
    }
}

fn spelt_out(part: &PromptPart) -> Cow<'_, str> {
    let PromptPart::Mention(PromptMention { kind, id, value, .. }) = part else { return part.visible_text().into() };
    let name = || value.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    Cow::Owned(match kind {
        MentionKind::Skill => format!("[${}{}", name(), link_target(id)),
        MentionKind::Plugin => format!("[@{}{}", name(), link_target(&format!("{PLUGIN_SCHEME}{id}"))),
        MentionKind::File => format!("@{id}"),
        MentionKind::Custom => format!("@{value}"),
    })
}

/// The end of a Markdown link, from the bracket that closes its name.
pub(super) fn link_target(target: &str) -> String {
    format!("]({})", utf8_percent_encode(target, ESCAPED_IN_LINKS))
}

pub(super) fn mentions(options: &SendOptions) -> impl Iterator<Item = &PromptMention> {
    options.content.iter().flatten().filter_map(|part| match part {
        PromptPart::Mention(mention) => Some(mention),
        PromptPart::Text(_) => None,
    })
}

/// The skills that a prompt mentions, and then those of its option `skills`.
pub(crate) fn asked_skills(options: &SendOptions) -> impl Iterator<Item = SkillRef> {
    let mentioned = mentions(options).filter(|mention| mention.kind == MentionKind::Skill);
    let mentioned = mentioned.map(|mention| SkillRef::new(mention.value.as_str(), mention.id.as_str()));
    mentioned.chain(options.skills.iter().flatten().cloned())
}

/// Takes the name of a slash command off the front of the content, as it was taken off the prompt.
pub(crate) fn drop_command_from_content(prompt: &str, options: &mut SendOptions) {
    options.content = trimmed_content(options);
    if let Some(PromptPart::Text(first)) = options.content.as_mut().and_then(|parts| parts.first_mut())
        && let Some(rest) = prompt.split_whitespace().next().and_then(|name| first.text.strip_prefix(name))
    {
        first.text = rest.to_owned();
    }
}

/// The content of a prompt that was reworded as plain text. It keeps each mention whose label is still a word of its own.
pub(super) fn content_after_edit(text: &str, earlier: &SendOptions) -> Option<Vec<PromptPart>> {
    let is_letter = |letter: Option<char>| letter.is_some_and(|letter| letter.is_alphanumeric() || letter == '_');
    let mut found: Vec<(usize, usize, &PromptMention)> = Vec::new();
    // A longer label goes first, since it may hold a shorter one.
    let mut longest_first: Vec<&PromptMention> = mentions(earlier).collect();
    longest_first.sort_by_key(|mention| std::cmp::Reverse(mention.label.len()));
    for mention in longest_first {
        let mut places = text.match_indices(&mention.label).map(|(start, label)| (start, start + label.len()));
        let place = places.find(|&(start, end)| {
            !is_letter(text[..start].chars().next_back())
                && !is_letter(text[end..].chars().next())
                && found.iter().all(|other| end <= other.0 || other.1 <= start)
        });
        found.extend(place.map(|(start, end)| (start, end, mention)));
    }
    found.sort_by_key(|(start, ..)| *start);
    let (mut parts, mut done) = (Vec::new(), 0);
    for (start, end, mention) in &found {
        parts.extend([PromptPart::Text(PromptText::new(&text[done..*start])), PromptPart::Mention((*mention).clone())]);
        done = *end;
    }
    parts.push(PromptPart::Text(PromptText::new(&text[done..])));
    (!found.is_empty()).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The JavaScript helpers are tested against the same file.
    #[test]
    fn each_example_reads_as_the_fixture_says() {
        let examples: Vec<Json> =
            serde_json::from_str(include_str!("../../../tests/fixtures/prompt-content.json")).unwrap();
        for example in examples {
            let options =
                SendOptions::new().content(json::decode::<Vec<PromptPart>>(example["content"].clone()).unwrap());
            let visible = visible_text("", &options);
            assert_eq!(visible, example["visible"]);
            assert_eq!(dispatch_text(example["prompt"].as_str().unwrap_or(&visible), &options), example["dispatch"]);
        }
    }

    #[test]
    fn an_edit_keeps_the_mentions_whose_labels_are_still_whole_words() {
        let mention = |label: &str| PromptMention::new(MentionKind::Custom, label, label, label.to_uppercase());
        let earlier = SendOptions::new().content(["Al", "Al Ré", "Bo", "Cy"].map(mention));
        let text = "Ask Al Ré, Bob, Cy and Al.";
        let edited = SendOptions { content: content_after_edit(text, &earlier), ..SendOptions::new() };
        assert_eq!(dispatch_text(text, &edited), "Ask @AL RÉ, Bob, @CY and @AL.");
        assert_eq!(content_after_edit("Also nobody", &earlier), None);
    }
}
