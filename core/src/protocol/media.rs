//! The images that completed items show.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::items::ToolItem;
use super::paths::file_url;
use super::read::view;
use super::tools::{ImageGeneration, McpResult, ResultEntry};
use super::values::text_of;
use crate::model::*;

const MAX_GENERATED_BYTES: usize = 16 << 20;
const MAX_TOOL_IMAGES: usize = 8;
const MAX_TOOL_IMAGE_BYTES: usize = 20 << 20;

impl ToolItem {
    /// The images of a completed item.
    pub fn media_parts(&self, id: &Id) -> Vec<MediaPart> {
        let commentary = Some(Phase::Commentary);
        let (images, phase) = match self {
            Self::ImageGeneration(image) => (Vec::from_iter(generated(image)), None),
            Self::ImageView(image) => {
                let viewed = file_url(text_of(&image.path)).map(|url| media(url, "Viewed image", None));
                (Vec::from_iter(viewed), commentary)
            }
            Self::Mcp(call) => {
                (tool_images(call.result.as_ref().map(view::<McpResult>).unwrap_or_default().content), commentary)
            }
            Self::Dynamic(call) => (tool_images(call.content_items.as_ref().map(view).unwrap_or_default()), commentary),
            _ => return Vec::new(),
        };
        let part = |(index, media)| {
            let item_id = if index == 0 { id.clone() } else { format!("{id}:image:{index}").into() };
            MediaPart { media, item_id: Some(item_id), phase }
        };
        images.into_iter().enumerate().map(part).collect()
    }
}

fn media(url: String, title: &str, mime_type: Option<&str>) -> Media {
    Media {
        url,
        alt: Some(title.to_owned()),
        title: Some(title.to_owned()),
        mime_type: mime_type.map(str::to_owned),
        prompt: None,
        width: None,
        height: None,
    }
}

fn generated(item: &ImageGeneration) -> Option<Media> {
    const TITLE: &str = "Generated image";
    let image = inline(&item.result, TITLE, MAX_GENERATED_BYTES)
        .map(|(image, _)| image)
        .or_else(|| Some(media(file_url(text_of(&item.saved_path))?, TITLE, None)))?;
    Some(Media { prompt: item.prompt(), ..image })
}

fn tool_images(entries: Vec<ResultEntry>) -> Vec<Media> {
    let mut allowance = MAX_TOOL_IMAGE_BYTES;
    let image = |entry: &ResultEntry| {
        let data = match &*entry.kind {
            "image" => &entry.data,
            "inputImage" => &entry.image_url,
            _ => return None,
        };
        let (image, size) = inline(data, "Tool image", allowance)?;
        allowance -= size;
        Some(image)
    };
    entries.iter().filter_map(image).take(MAX_TOOL_IMAGES).collect()
}

/// An image and its size, from base64 or a data URL. The type comes from the bytes, so a tool cannot pass off a
/// script as a picture, nor make a host fetch an address.
fn inline(data: &str, title: &str, max_bytes: usize) -> Option<(Media, usize)> {
    let encoded = match data.strip_prefix("data:") {
        Some(url) => url.split_once(";base64,")?.1,
        None => data,
    }
    .trim();
    let size = encoded.trim_end_matches('=').len() * 3 / 4;
    if size > max_bytes {
        return None;
    }
    let mime_type = image_type(&BASE64_STANDARD.decode(encoded).ok()?)?;
    Some((media(format!("data:{mime_type};base64,{encoded}"), title, Some(mime_type)), size))
}

/// The media type of an image file, by its first bytes.
pub(super) fn image_type(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        [b'G', b'I', b'F', b'8', ..] => "image/gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "image/webp",
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f' | b's', ..] => "image/avif",
        _ => return None,
    })
}
