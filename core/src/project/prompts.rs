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
    let mut seen = HashSet::new();
    let skills = options.skills.iter().flatten().filter(|skill| seen.insert((&skill.name, &skill.path)));

    let mut input = vec![text_input(text)];
    input.extend(options.attachments.iter().flatten().map(attachment_input));
    input.extend(skills.map(|skill| json!({ "type": "skill", "name": skill.name, "path": skill.path })));
    input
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
    message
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
    if !message.parts.iter().any(|part| matches!(part, Part::Text(_))) {
        let skills = content.iter().filter(|input| input["type"] == "skill");
        add_text(
            &mut message,
            &skills.map(|skill| format!("${}", skill["name"].text())).collect::<Vec<_>>().join("\n"),
        );
    }
    (!message.parts.is_empty()).then_some(message)
}

/// The text and attachments with which to send an earlier prompt again.
pub(crate) fn resend_options(message: &Message) -> (String, SendOptions) {
    let from_part = |part: &Part| {
        let Part::Attachment(AttachmentPart { attachment }) = part else { return None };
        Some(Attachment {
            name: Some(attachment.name.clone()),
            mime_type: attachment.mime_type.clone(),
            ..Attachment::new(attachment.kind, attachment.path.as_ref()?)
        })
    };
    let as_sent = message.metadata.as_ref().and_then(|metadata| metadata.get("attachments")?.typed());
    let attachments: Vec<Attachment> = as_sent.unwrap_or_else(|| message.parts.iter().filter_map(from_part).collect());
    (
        message.text(),
        SendOptions { attachments: Some(attachments).filter(|list| !list.is_empty()), ..SendOptions::new() },
    )
}

/// What the user typed in an item, without the context that clients add.
pub(crate) fn typed_prompt(item: &Json) -> Option<String> {
    static CONTEXT: Lazy<Regex> = Lazy::new(|| {
        let pattern =
            r"(?s)<context(\s[^>]*)?>.*?</context>|<in-app-browser-context(\s[^>]*)?>.*?</in-app-browser-context>";
        Regex::new(pattern).expect("the pattern is valid")
    });
    if item["type"] != "userMessage" {
        return None;
    }
    let text = user_message(&Id::default(), &Id::default(), item, Timestamp::default())?.text();
    let text = CONTEXT.replace_all(&text, "");
    Some(text.trim()).filter(|text| !matches!(*text, "" | "(no user instructions)")).map(str::to_owned)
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
