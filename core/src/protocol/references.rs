//! Swaps the large content of a message for references to it.

use std::fmt::Write as _;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::image_size::image_size;
use crate::model::*;

/// A diff, or a tool's body, input or output, is large past this.
const LARGE_BYTES: usize = 64 << 10;
/// How much of a large body stays in its part.
const PREVIEW_BYTES: usize = 4 << 10;

const IMAGE_SCHEME: &str = "conversation-image:";
const IMAGE_KEYS: [&str; 4] = ["url", "imageUrl", "image_url", "previewUrl"];
/// What `encodeURIComponent` escapes, for every id that a server gives.
const ESCAPED_IN_IDS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The content id of an image's reference, or `None` for any other text.
pub(crate) fn referenced_image(url: &str) -> Option<&str> {
    Some(url.strip_prefix(IMAGE_SCHEME)?.rsplit_once(':')?.1)
}

/// Whether the part holds a reference to that content.
pub(crate) fn refers_to(part: &Part, content_id: &str) -> bool {
    let is_image = |url: &str| referenced_image(url) == Some(content_id);
    match part {
        Part::Attachment(part) => part.attachment.url.as_deref().is_some_and(is_image),
        Part::Media(part) => is_image(&part.media.url),
        Part::Tool(tool) => {
            let texts = [&tool.body_content, &tool.input_content, &tool.output_content].map(Option::as_deref);
            let diffs = tool.file_changes.iter().flatten().map(|file| file.diff_content.as_ref());
            texts.into_iter().chain(diffs).flatten().any(|reference| reference.content_id == content_id)
                || tool.input.iter().chain(&tool.output).any(|value| value_refers_to(value, content_id))
        }
        _ => false,
    }
}

fn value_refers_to(value: &Json, content_id: &str) -> bool {
    match value {
        Json::String(text) => text == content_id || referenced_image(text) == Some(content_id),
        Json::Array(values) => values.iter().any(|value| value_refers_to(value, content_id)),
        Json::Object(members) => members.values().any(|value| value_refers_to(value, content_id)),
        _ => false,
    }
}

/// Makes the references of one conversation. `take` is given each content that leaves a part, after its id.
pub(crate) struct Referrer<'a, Take> {
    pub conversation: &'a str,
    pub take: Take,
}

impl<Take: FnMut(&str, String)> Referrer<'_, Take> {
    /// Replaces all that is large in a stored message.
    pub fn replace_all(&mut self, message: &mut Message) {
        for part in &mut message.parts {
            if let Part::Tool(tool) = part {
                self.replace_outputs(tool);
            }
            self.replace_images_and_diffs(part);
        }
    }

    pub fn replace_images_and_diffs(&mut self, part: &mut Part) {
        match part {
            Part::Attachment(AttachmentPart {
                attachment: MessageAttachment { url: Some(url), width, height, .. },
            })
            | Part::Media(MediaPart { media: Media { url, width, height, .. }, .. }) => {
                if let Some(size) = self.image(url) {
                    (*width, *height) = (Some(size.0), Some(size.1));
                }
            }
            Part::Tool(tool) => {
                let ToolPart { input, output, metadata, file_changes, .. } = &mut **tool;
                input.iter_mut().chain(output).for_each(|value| self.value(value));
                metadata.iter_mut().for_each(|metadata| self.object(metadata));
                for file in file_changes.iter_mut().flatten() {
                    if let Some(diff) = file.diff.take_if(|diff| diff.len() > LARGE_BYTES) {
                        file.diff_content = Some(self.reference(diff));
                    }
                }
            }
            _ => {}
        }
    }

    fn replace_outputs(&mut self, tool: &mut ToolPart) {
        if let Some(body) = tool.body.as_mut().filter(|body| body.len() > LARGE_BYTES) {
            let preview = body[..body.floor_char_boundary(PREVIEW_BYTES)].to_owned();
            tool.body_content = Some(self.reference(std::mem::replace(body, preview)).into());
        }
        // The input of a patch stays, with a reference for each of its large diffs.
        if tool.file_changes.is_none() {
            tool.input_content = self.large_json(&mut tool.input);
        }
        tool.output_content = self.large_json(&mut tool.output);
    }

    fn large_json(&mut self, value: &mut Option<Json>) -> Option<Box<ContentReference>> {
        let text = Some(value.as_ref()?.to_string()).filter(|text| text.len() > LARGE_BYTES)?;
        *value = None;
        Some(self.reference(text).into())
    }

    fn value(&mut self, value: &mut Json) {
        match value {
            Json::Array(values) => values.iter_mut().for_each(|value| self.value(value)),
            Json::Object(members) => self.object(members),
            _ => {}
        }
    }

    fn object(&mut self, members: &mut JsonObject) {
        members.values_mut().for_each(|value| self.value(value));
        for key in IMAGE_KEYS {
            if let Some(Json::String(url)) = members.get_mut(key)
                && let Some((width, height)) = self.image(url)
            {
                members.extend([("width".into(), width.into()), ("height".into(), height.into())]);
            }
        }
        let verb = members.get("kind").and_then(|kind| kind["type"].as_str());
        let verb = ["add", "update", "delete"].into_iter().find(|known| verb == Some(known));
        if let Some(verb) = verb.filter(|_| members.contains_key("path"))
            && let Some(Json::String(diff)) = members.get_mut("diff")
            && diff.len() > LARGE_BYTES
        {
            let ContentReference { content_id, byte_length } = self.reference(std::mem::take(diff));
            let reference = json!({
                "sessionId": self.conversation, "contentId": content_id, "byteLength": byte_length, "changeKind": verb,
            });
            members.insert("diffContent".into(), reference);
        }
    }

    /// Replaces the URL if it holds an image, and gives that image's size if it can tell.
    fn image(&mut self, url: &mut String) -> Option<(u32, u32)> {
        let (header, encoded) = url.strip_prefix("data:image/")?.split_once(',')?;
        let size = header.ends_with(";base64").then(|| image_size(encoded))?;
        let content_id = self.reference(std::mem::take(url)).content_id;
        *url = format!("{IMAGE_SCHEME}{}:{content_id}", utf8_percent_encode(self.conversation, ESCAPED_IN_IDS));
        size
    }

    fn reference(&mut self, content: String) -> ContentReference {
        let mut content_id = String::with_capacity(64);
        for byte in Sha256::digest(&content) {
            let _ = write!(content_id, "{byte:02x}");
        }
        let byte_length = content.len() as u64;
        (self.take)(&content_id, content);
        ContentReference { content_id, byte_length }
    }
}
