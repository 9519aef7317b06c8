//! Prompts: the input that the server gets, and the message that a transcript shows.

use std::borrow::Cow;
use std::collections::HashSet;

use once_cell::sync::Lazy;
use regex_lite::Regex;
use serde::Deserialize;

use super::inputs::is_address;
use super::items::Review;
use super::mentions::{
    PLUGIN_SCHEME, asked_skills, content_after_edit, dispatch_text, link_target, mentions, trimmed_content,
    visible_text,
};
use super::paths::file_url;
use super::questions::AsyncReply;
use super::read::view;
use super::values::{base_name, entries_of, envelope, enveloped, filled, to_json, without_nulls};
use crate::model::*;
use crate::replica::shapes::new_message;

const FILE_TAG: &str = "attached_file";

/// Metadata keys of a prompt's message, which hold what it takes to send it again.
const ATTACHMENTS: &str = "attachments";
const SKILLS: &str = "skills";
const OTHER_INPUTS: &str = "otherInputs";
const CONTENT: &str = "promptContent";
/// The prompt as it was given, where that is not the visible text of its content.
const GIVEN_TEXT: &str = "promptText";

incoming! {
    struct UserMessage {
        /// The id that a client gave the message when it sent it.
        client_id: Option<String>,
        content: Vec<Json> => Vec<Input<'_>>,
    }

    /// One piece of a prompt that the server has.
    struct Input<'de> {
        kind as "type": Cow<'de, str>,
        text: Cow<'de, str>,
        name: Option<Cow<'de, str>>,
        path: Cow<'de, str>,
        url: Cow<'de, str>,
        file_id: Cow<'de, str>,
        detail: Option<ImageDetail>,
    }

    /// What the text that stands for an attached file holds.
    #[derive(serde::Serialize)]
    struct AttachedFile {
        name: Option<String>,
        path: String,
    }
}

outgoing! {
    /// One piece of a prompt that we send.
    #[derive(Default)]
    struct NewInput {
        kind as "type": &'static str,
        text?: String,
        text_elements as "text_elements"?: Vec<Json>,
        name?: String,
        path?: String,
        detail?: ImageDetail,
        url?: String,
        file_id?: String,
    }
}

read_as_in_model!(ImageDetail);

impl NewInput {
    fn text(text: String) -> Self {
        Self { kind: "text", text: Some(text), text_elements: Some(Vec::new()), ..Self::default() }
    }

    fn attachment(attachment: &Attachment) -> Self {
        let path = attachment.path.to_string_lossy().into_owned();
        match attachment.kind {
            AttachmentKind::Image => {
                Self { kind: "localImage", path: Some(path), detail: attachment.detail, ..Self::default() }
            }
            AttachmentKind::File => {
                Self::text(envelope(FILE_TAG, &to_json(AttachedFile { name: Some(shown(attachment).name), path })))
            }
        }
    }

    fn skill(skill: SkillRef) -> Self {
        Self { kind: "skill", name: Some(skill.name), path: Some(skill.path), ..Self::default() }
    }

    pub(super) fn mention(name: &str, path: &str) -> Self {
        Self { kind: "mention", name: Some(name.into()), path: Some(path.into()), ..Self::default() }
    }
}

/// A prompt needs words, unless something comes with it.
pub(crate) fn check_prompt(text: &str, options: &SendOptions) -> Result<()> {
    super::raw::check_extra_params(options.extra_params.as_ref())?;
    if text.is_empty() && trimmed_content(options).is_some() {
        return Err(Error::invalid("the prompt is blank; beside content it is the visible text of those parts"));
    }
    let has_more = options.attachments.iter().flatten().next().is_some()
        || options.skills.iter().flatten().next().is_some()
        || options.inputs.iter().flatten().next().is_some();
    if text.is_empty() && !has_more { Err(Error::invalid("the prompt is blank")) } else { Ok(()) }
}

/// The `input` of `turn/start` and `turn/steer`.
pub(crate) fn prompt_input(text: &str, options: &SendOptions) -> Vec<Json> {
    let text = (!text.is_empty()).then(|| NewInput::text(dispatch_text(text, options)));
    let attachments = options.attachments.iter().flatten().map(NewInput::attachment);
    let mentioned = mentions(options).filter_map(|PromptMention { kind, id, label, .. }| match kind {
        MentionKind::File => Some((label, id.clone())),
        MentionKind::Plugin => Some((label, format!("{PLUGIN_SCHEME}{id}"))),
        MentionKind::Skill | MentionKind::Custom => None,
    });
    let mut seen = HashSet::new();
    let mentioned = mentioned.filter(|(_, path)| seen.insert(path.clone()));
    let mentioned = mentioned.map(|(label, path)| NewInput::mention(label, &path));
    let skills = distinct(asked_skills(options)).map(NewInput::skill);
    let inputs = text.into_iter().chain(attachments).chain(mentioned).chain(skills);
    inputs.map(to_json).chain(further_inputs(options)).collect()
}

/// The option `inputs`, which has been checked.
fn further_inputs(options: &SendOptions) -> impl Iterator<Item = Json> {
    options.inputs.iter().flatten().filter_map(|input| NewInput::of(input).ok()).map(to_json)
}

fn distinct(skills: impl Iterator<Item = SkillRef>) -> impl Iterator<Item = SkillRef> {
    let mut seen = HashSet::new();
    skills.filter(move |skill| seen.insert((skill.name.clone(), skill.path.clone())))
}

/// The message that shows a prompt before the server has it.
pub(crate) fn prompt_message(conversation: &Id, id: Id, text: &str, options: &SendOptions, now: Timestamp) -> Message {
    let mut message = new_message(id, Role::User, MessageStatus::Complete, conversation, None, now);
    let visible = visible_text(text, options);
    add_text(&mut message, &visible);
    if let Some(content) = trimmed_content(options) {
        let metadata = message.metadata.get_or_insert_default();
        metadata.insert(CONTENT.into(), to_json(content));
        metadata.extend((visible != text).then(|| (GIVEN_TEXT.into(), text.into())));
    }
    if let Some(attachments) = options.attachments.as_ref().filter(|attachments| !attachments.is_empty()) {
        message.parts.extend(attachments.iter().map(shown).map(attachment_part));
        // A path that is not Unicode has no JSON.
        if let Ok(attachments) = serde_json::to_value(attachments) {
            message.metadata.get_or_insert_default().insert(ATTACHMENTS.into(), attachments);
        }
    }
    add_other_inputs(&mut message, &Vec::from_iter(further_inputs(options)));
    add_skills(&mut message, distinct(options.skills.iter().flatten().cloned()).collect());
    message
}

/// Notes a prompt's skills. One with no words shows their names.
fn add_skills(message: &mut Message, skills: Vec<SkillRef>) {
    if !message.parts.iter().any(|part| matches!(part, Part::Text(_))) {
        add_text(message, &skills.iter().map(|skill| format!("${}", skill.name)).collect::<Vec<_>>().join("\n"));
    }
    if !skills.is_empty() {
        message.metadata.get_or_insert_default().insert(SKILLS.into(), to_json(skills));
    }
}

/// Adds to a prompt inputs in the server's form, such as those that [`resent`] set apart.
pub(crate) fn add_other_inputs(message: &mut Message, inputs: &[Json]) {
    message.parts.extend(inputs.iter().filter_map(|input| view::<Input>(input).attachment()).map(attachment_part));
    note_unshown_inputs(message, inputs);
}

/// Keeps the inputs that no part stands for, such as audio and mentions of plugins.
fn note_unshown_inputs(message: &mut Message, inputs: &[Json]) {
    let is_shown = |input: Input| match &*input.kind {
        "text" | "skill" => true,
        "mention" => !is_address(&input.path) && input.attachment().is_some(),
        _ => input.attachment().is_some_and(|it| it.path.or(it.url).is_some()),
    };
    for input in inputs.iter().filter(|input| !is_shown(view(input))) {
        let noted = message.metadata.get_or_insert_default().entry(OTHER_INPUTS).or_insert(Json::Array(Vec::new()));
        noted.as_array_mut().into_iter().for_each(|noted| noted.push(without_nulls(input.clone()).into()));
    }
}

impl UserMessage {
    /// The message for the item, unless it has nothing to show.
    pub fn message(&self, conversation: &Id, turn: &Id, item_id: &Id, created_at: Timestamp) -> Option<Message> {
        let id =
            self.client_id.clone().and_then(filled).unwrap_or_else(|| format!("user-{conversation}-{turn}-{item_id}"));
        let mut message =
            new_message(id.into(), Role::User, MessageStatus::Complete, conversation, Some(turn), created_at);
        let inputs: Vec<Input> = self.content.iter().map(view).collect();
        let mut texts = Vec::new();
        for input in &inputs {
            if let Some(attachment) = input.attachment() {
                add_text(&mut message, &std::mem::take(&mut texts).join("\n"));
                message.parts.push(attachment_part(attachment));
            } else if input.kind == "text" {
                texts.extend(filled(&*input.text));
            }
        }
        add_text(&mut message, &texts.join("\n"));
        let skill = |input: &Input| SkillRef::new(input.name.as_deref().unwrap_or_default(), &*input.path);
        add_skills(&mut message, inputs.iter().filter(|input| input.kind == "skill").map(skill).collect());
        note_unshown_inputs(&mut message, &self.content);
        let has_other_inputs = message.metadata.as_ref().is_some_and(|metadata| metadata.contains_key(OTHER_INPUTS));
        (!message.parts.is_empty() || has_other_inputs).then_some(message)
    }

    /// What the user typed, without the context that clients add.
    pub fn typed_prompt(&self) -> Option<String> {
        static CONTEXT: Lazy<Regex> = Lazy::new(|| {
            let pattern = concat!(
                r"(?s)<context(\s[^>]*)?>.*?</context>|<in-app-browser-context(\s[^>]*)?>.*?</in-app-browser-context>",
                // The IDE extension and the desktop app put open files, selections and comments before this heading.
                r"|\A(.*\n)?## My request for Codex:",
                r"|\A\s*# (Context from my IDE setup|Files mentioned by the user).*\n## My request:",
            );
            Regex::new(pattern).expect("the pattern is valid")
        });
        let text = self.message(&Id::default(), &Id::default(), &Id::default(), Timestamp::default())?.text();
        let text = CONTEXT.replace_all(&text, "");
        Some(text.trim()).filter(|text| !matches!(*text, "" | "(no user instructions)")).map(str::to_owned)
    }
}

/// What it takes to send an earlier prompt again: its text, its options, and the inputs that options cannot express.
pub(crate) fn resent(message: &Message) -> (String, SendOptions, Vec<Json>) {
    let from_part = |part: &Part| {
        let Part::Attachment(AttachmentPart { attachment }) = part else { return None };
        Some(Attachment {
            name: Some(attachment.name.clone()),
            mime_type: attachment.mime_type.clone(),
            detail: attachment.detail,
            ..Attachment::new(attachment.kind, attachment.path.as_ref().filter(|path| !is_address(path))?)
        })
    };
    let by_url = |part: &Part| match part {
        Part::Attachment(AttachmentPart {
            attachment: MessageAttachment { path: None, url: Some(url), detail, .. },
        }) => Some(to_json(NewInput { kind: "image", url: Some(url.clone()), detail: *detail, ..NewInput::default() })),
        _ => None,
    };
    let noted = |key: &str| message.metadata.as_ref()?.get(key);
    let as_sent = noted(ATTACHMENTS).and_then(|noted| Deserialize::deserialize(noted).ok());
    let mut attachments: Vec<Attachment> = as_sent.unwrap_or_default();
    attachments.extend(message.parts.iter().filter_map(from_part).skip(attachments.len()));
    let attachments = Some(attachments).filter(|list| !list.is_empty());
    let skills = noted(SKILLS).and_then(|noted| Deserialize::deserialize(noted).ok());
    let (mut inputs, mut others) = (None::<Vec<PromptInput>>, Vec::new());
    let noted_inputs = noted(OTHER_INPUTS).into_iter().flat_map(entries_of).cloned();
    for input in message.parts.iter().filter_map(by_url).chain(noted_inputs) {
        match view::<Input>(&input).as_option().filter(|option| NewInput::of(option).is_ok()) {
            Some(option) => inputs.get_or_insert_default().push(option),
            None => others.push(input),
        }
    }
    let content = noted(CONTENT).and_then(|noted| Deserialize::deserialize(noted).ok());
    let text = noted(GIVEN_TEXT).and_then(Json::as_str).map_or_else(|| message.text(), str::to_owned);
    (text, SendOptions { attachments, skills, inputs, content, ..SendOptions::new() }, others)
}

/// As [`resent`], with a new text if there is one, and with whatever `options` name in place of the prompt's own.
pub(crate) fn reworded(
    message: &Message,
    text: Option<String>,
    mut options: SendOptions,
) -> (String, SendOptions, Vec<Json>) {
    let (earlier_text, mut earlier, mut others) = resent(message);
    // The server keeps no parts, so the mentions of a stored prompt have become skills and other inputs.
    let is_plugin = |input: &Json| view::<Input>(input).path.starts_with(PLUGIN_SCHEME);
    others.retain(|input| if is_plugin(input) { options.content.is_none() } else { options.inputs.is_none() });
    if let Some(skills) = earlier.skills.as_mut().filter(|_| options.content.is_some()) {
        skills.retain(|skill| !earlier_text.contains(&link_target(&skill.path)));
    }
    options.content = options.content.or_else(|| match &text {
        Some(text) => content_after_edit(text, &earlier),
        None => earlier.content.take(),
    });
    options.attachments = options.attachments.or(earlier.attachments);
    options.skills = options.skills.or(earlier.skills);
    options.inputs = options.inputs.or(earlier.inputs);
    (text.unwrap_or(earlier_text), options, others)
}

/// Whether a prompt's message holds something of the host's that the server does not store.
pub(crate) fn has_unstored_details(message: &Message) -> bool {
    message.metadata.as_ref().is_some_and(|noted| noted.contains_key(ATTACHMENTS) || noted.contains_key(CONTENT))
}

/// The prompt of a review, made from the item that begins it as the response to `review/start` would give it.
pub(crate) fn review_prompt(conversation: &Id, turn: &Id, entered: &Review, created_at: Timestamp) -> Option<Message> {
    let item = UserMessage { client_id: None, content: vec![to_json(NewInput::text(entered.review.clone()?))] };
    let mut message = item.message(conversation, turn, turn, created_at)?;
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
        detail: None,
    }
}

fn shown(attachment: &Attachment) -> MessageAttachment {
    let local = local(attachment.kind, &attachment.path.to_string_lossy(), attachment.name.as_deref());
    let preview = attachment.preview_url.clone().filter(|_| attachment.kind == AttachmentKind::Image);
    let detail = attachment.detail.filter(|_| attachment.kind == AttachmentKind::Image);
    MessageAttachment { url: preview.or(local.url), mime_type: attachment.mime_type.clone(), detail, ..local }
}

impl Input<'_> {
    /// The entry of the option `inputs` that sends this.
    fn as_option(&self) -> Option<PromptInput> {
        let [url, file_id] = [&self.url, &self.file_id].map(|text| filled(&**text).map(String::from));
        Some(match &*self.kind {
            "image" => PromptInput::Image(ImageInput { url, file_id, detail: self.detail, data: None }),
            "audio" => PromptInput::Audio(AudioInput { url, file_id, ..AudioInput::new() }),
            "localAudio" => PromptInput::Audio(AudioInput::new().path(&*self.path)),
            "mention" => PromptInput::Mention(MentionInput::new(self.name.as_deref()?, &*self.path)),
            _ => return None,
        })
    }

    /// The attachment that the input stands for.
    fn attachment(&self) -> Option<MessageAttachment> {
        match &*self.kind {
            "localImage" => Some(MessageAttachment {
                detail: self.detail,
                ..local(AttachmentKind::Image, filled(&self.path)?, None)
            }),
            "image" => Some(MessageAttachment {
                path: None,
                url: filled(&*self.url).map(String::from),
                detail: self.detail,
                ..local(AttachmentKind::Image, "", Some("Image"))
            }),
            "mention" if !self.path.starts_with(PLUGIN_SCHEME) => {
                Some(local(AttachmentKind::File, filled(&self.path)?, self.name.as_deref()))
            }
            "text" => {
                let attached: AttachedFile = view(&serde_json::from_str(enveloped(&self.text, FILE_TAG)?).ok()?);
                Some(local(AttachmentKind::File, filled(&attached.path)?, attached.name.as_deref()))
            }
            _ => None,
        }
    }
}
