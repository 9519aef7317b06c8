//! Prompts: the input that the server gets, and the message that a transcript shows.

use std::collections::HashSet;

use once_cell::sync::Lazy;
use regex_lite::Regex;
use serde_json::json;

use super::questions::AsyncReply;
use super::read::{Loose, base_name, envelope, enveloped, file_url, without_nulls};
use crate::replica::shapes::new_message;
use crate::*;

const FILE_TAG: &str = "attached_file";

/// Metadata keys of a prompt's message, which hold what it takes to send it again.
const SKILLS: &str = "skills";
const OTHER_INPUTS: &str = "otherInputs";

/// A prompt needs words, unless something comes with it.
pub(crate) fn check_prompt(text: &str, options: &SendOptions) -> Result<()> {
    let has_more =
        options.attachments.iter().flatten().next().is_some() || options.skills.iter().flatten().next().is_some();
    if text.is_empty() && !has_more { Err(Error::invalid("the prompt is blank")) } else { Ok(()) }
}

/// The `input` of `turn/start` and `turn/steer`.
pub(crate) fn prompt_input(text: &str, options: &SendOptions) -> Vec<Json> {
    let text_input = |text: &str| json!({ "type": "text", "text": text, "text_elements": [] });
    let attachment_input = |attachment: &Attachment| {
        let path = attachment.path.to_string_lossy();
        match attachment.kind {
            AttachmentKind::Image => {
                without_nulls(json!({ "type": "localImage", "path": path, "detail": attachment.detail })).into()
            }
            AttachmentKind::File => {
                text_input(&envelope(FILE_TAG, &json!({ "name": shown(attachment).name, "path": path })))
            }
        }
    };
    let mut input = Vec::from_iter((!text.is_empty()).then(|| text_input(text)));
    input.extend(options.attachments.iter().flatten().map(attachment_input));
    input.extend(distinct_skills(options).map(|it| json!({ "type": "skill", "name": it.name, "path": it.path })));
    input
}

fn distinct_skills(options: &SendOptions) -> impl Iterator<Item = &SkillRef> {
    let mut seen = HashSet::new();
    options.skills.iter().flatten().filter(move |skill| seen.insert((&skill.name, &skill.path)))
}

/// The message that shows a prompt before the server has it.
pub(crate) fn prompt_message(conversation: &Id, id: Id, text: &str, options: &SendOptions, now: Timestamp) -> Message {
    let mut message = new_message(id, Role::User, MessageStatus::Complete, conversation, None, now);
    add_text(&mut message, text);
    if let Some(attachments) = options.attachments.as_ref().filter(|attachments| !attachments.is_empty()) {
        message.parts.extend(attachments.iter().map(shown).map(attachment_part));
        // A path that is not Unicode has no JSON.
        if let Ok(attachments) = serde_json::to_value(attachments) {
            message.metadata.get_or_insert_default().insert("attachments".into(), attachments);
        }
    }
    add_skills(&mut message, distinct_skills(options).cloned().collect());
    message
}

/// Notes a prompt's skills. One with no words shows their names.
fn add_skills(message: &mut Message, skills: Vec<SkillRef>) {
    if !message.parts.iter().any(|part| matches!(part, Part::Text(_))) {
        add_text(message, &skills.iter().map(|skill| format!("${}", skill.name)).collect::<Vec<_>>().join("\n"));
    }
    if !skills.is_empty() {
        message.metadata.get_or_insert_default().insert(SKILLS.into(), json!(skills));
    }
}

/// Adds to a prompt that is sent again the inputs that [`resent`] set apart.
pub(crate) fn add_other_inputs(message: &mut Message, inputs: &[Json]) {
    message.parts.extend(inputs.iter().filter_map(attached).map(attachment_part));
    note_unshown_inputs(message, inputs);
}

/// Keeps the inputs that no part stands for, such as audio and mentions of plugins.
fn note_unshown_inputs(message: &mut Message, inputs: &[Json]) {
    let is_shown = |input: &&Json| match input["type"].text() {
        "text" | "skill" => true,
        _ => attached(input).is_some_and(|attachment| attachment.path.or(attachment.url).is_some()),
    };
    let unshown: Vec<Json> = inputs.iter().filter(|input| !is_shown(input)).cloned().collect();
    if !unshown.is_empty() {
        message.metadata.get_or_insert_default().insert(OTHER_INPUTS.into(), unshown.into());
    }
}

/// The message for a `userMessage` item, unless it has nothing to show.
pub(crate) fn user_message(conversation: &Id, turn: &Id, item: &Json, created_at: Timestamp) -> Option<Message> {
    let id =
        item["clientId"].id().unwrap_or_else(|| format!("user-{conversation}-{turn}-{}", item["id"].text()).into());
    let mut message = new_message(id, Role::User, MessageStatus::Complete, conversation, Some(turn), created_at);
    let content = item["content"].list();
    let mut texts = Vec::new();
    for input in content {
        if let Some(attachment) = attached(input) {
            add_text(&mut message, &std::mem::take(&mut texts).join("\n"));
            message.parts.push(attachment_part(attachment));
        } else if input["type"] == "text" {
            texts.extend(input["text"].filled());
        }
    }
    add_text(&mut message, &texts.join("\n"));
    let skills = content.iter().filter(|input| input["type"] == "skill");
    add_skills(&mut message, skills.map(|skill| SkillRef::new(skill["name"].text(), skill["path"].text())).collect());
    note_unshown_inputs(&mut message, content);
    (!message.parts.is_empty()).then_some(message)
}

/// What it takes to send an earlier prompt again: its text, its options, and the inputs that options cannot express.
pub(crate) fn resent(message: &Message) -> (String, SendOptions, Vec<Json>) {
    let from_part = |part: &Part| {
        let Part::Attachment(AttachmentPart { attachment }) = part else { return None };
        Some(Attachment {
            name: Some(attachment.name.clone()),
            mime_type: attachment.mime_type.clone(),
            ..Attachment::new(attachment.kind, attachment.path.as_ref()?)
        })
    };
    let by_url = |part: &Part| match part {
        Part::Attachment(AttachmentPart { attachment: MessageAttachment { path: None, url: Some(url), .. } }) => {
            Some(json!({ "type": "image", "url": url }))
        }
        _ => None,
    };
    let noted = |key: &str| message.metadata.as_ref()?.get(key);
    let as_sent = noted("attachments").and_then(Loose::typed);
    let attachments: Vec<Attachment> = as_sent.unwrap_or_else(|| message.parts.iter().filter_map(from_part).collect());
    let attachments = Some(attachments).filter(|list| !list.is_empty());
    let options = SendOptions { attachments, skills: noted(SKILLS).and_then(Loose::typed), ..SendOptions::new() };
    let others =
        message.parts.iter().filter_map(by_url).chain(noted(OTHER_INPUTS).into_iter().flat_map(Loose::list).cloned());
    (message.text(), options, others.collect())
}

/// What the user typed in an item, without the context that clients add.
pub(crate) fn typed_prompt(item: &Json) -> Option<String> {
    static CONTEXT: Lazy<Regex> = Lazy::new(|| {
        let pattern = concat!(
            r"(?s)<context(\s[^>]*)?>.*?</context>|<in-app-browser-context(\s[^>]*)?>.*?</in-app-browser-context>",
            // The IDE extension and the desktop app put open files, selections and comments before this heading.
            r"|\A(.*\n)?## My request for Codex:",
            r"|\A\s*# (Context from my IDE setup|Files mentioned by the user).*\n## My request:",
        );
        Regex::new(pattern).expect("the pattern is valid")
    });
    if item["type"] != "userMessage" {
        return None;
    }
    let text = user_message(&Id::default(), &Id::default(), item, Timestamp::default())?.text();
    let text = CONTEXT.replace_all(&text, "");
    Some(text.trim()).filter(|text| !matches!(*text, "" | "(no user instructions)")).map(str::to_owned)
}

/// The prompt of a review, from the `review` of the item that begins it, as the response to `review/start` gives it.
pub(crate) fn review_prompt(conversation: &Id, turn: &Id, text: &Json, created_at: Timestamp) -> Option<Message> {
    let item = json!({ "id": turn, "content": [{ "type": "text", "text": text }] });
    let mut message = user_message(conversation, turn, &item, created_at)?;
    as_review_prompt(&mut message);
    Some(message)
}

/// Marks the prompt of a review, and spells out the server's placeholder for the default target.
pub(crate) fn as_review_prompt(message: &mut Message) {
    message.metadata.get_or_insert_default().insert("reviewPrompt".into(), true.into());
    if let [Part::Text(part)] = message.parts.as_mut_slice()
        && part.text.trim() == "current changes"
    {
        part.text = "Review the uncommitted changes: staged, unstaged and untracked files.".to_owned();
    }
}

/// Adds a text part. The answer to an async question shows without its envelope.
fn add_text(message: &mut Message, text: &str) {
    let text = match AsyncReply::read(text) {
        Some(reply) => {
            message.metadata.get_or_insert_default().extend(reply.metadata);
            reply.text
        }
        None => text.to_owned(),
    };
    if !text.trim().is_empty() {
        message.parts.push(Part::Text(TextPart { text, item_id: None, phase: None }));
    }
}

fn attachment_part(attachment: MessageAttachment) -> Part {
    Part::Attachment(AttachmentPart { attachment })
}

fn local(kind: AttachmentKind, path: &str, name: Option<&str>) -> MessageAttachment {
    MessageAttachment {
        kind,
        name: name.filter(|name| !name.trim().is_empty()).unwrap_or(base_name(path)).to_owned(),
        path: Some(path.to_owned()),
        url: file_url(path).filter(|_| kind == AttachmentKind::Image),
        mime_type: None,
        width: None,
        height: None,
    }
}

fn shown(attachment: &Attachment) -> MessageAttachment {
    let local = local(attachment.kind, &attachment.path.to_string_lossy(), attachment.name.as_deref());
    let preview = attachment.preview_url.clone().filter(|_| attachment.kind == AttachmentKind::Image);
    MessageAttachment { url: preview.or(local.url), mime_type: attachment.mime_type.clone(), ..local }
}

/// The attachment that one input of a user item stands for.
fn attached(input: &Json) -> Option<MessageAttachment> {
    let file = |file: &Json| Some(local(AttachmentKind::File, file["path"].filled()?, file["name"].as_str()));
    match input["type"].text() {
        "localImage" => Some(local(AttachmentKind::Image, input["path"].filled()?, None)),
        "image" => Some(MessageAttachment {
            path: None,
            url: input["url"].owned(),
            ..local(AttachmentKind::Image, "", Some("Image"))
        }),
        "mention" if !input["path"].text().starts_with("plugin://") => file(input),
        "text" => file(&serde_json::from_str(enveloped(input["text"].text(), FILE_TAG)?).ok()?),
        _ => None,
    }
}
