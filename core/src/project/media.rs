//! The images that completed items show.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::read::{Loose, file_url};
use crate::{Json, Media, MediaPart, Phase};

const MAX_GENERATED_BYTES: usize = 16 << 20;
const MAX_TOOL_IMAGES: usize = 8;
const MAX_TOOL_IMAGE_BYTES: usize = 20 << 20;

/// The images of a completed item.
pub(crate) fn media_parts(item: &Json) -> Vec<MediaPart> {
    let (images, phase) = match item["type"].text() {
        "imageGeneration" => (Vec::from_iter(generated(item)), None),
        "imageView" => {
            let viewed = file_url(item["path"].text()).map(|url| media(url, "Viewed image", None));
            (Vec::from_iter(viewed), Some(Phase::Commentary))
        }
        "mcpToolCall" => (tool_images(item["result"]["content"].list()), Some(Phase::Commentary)),
        "dynamicToolCall" => (tool_images(item["contentItems"].list()), Some(Phase::Commentary)),
        _ => return Vec::new(),
    };
    let id = item["id"].text();
    let part = |(index, media)| {
        let item_id = if index == 0 { id.into() } else { format!("{id}:image:{index}").into() };
        MediaPart { media, item_id: Some(item_id), phase }
    };
    images.into_iter().enumerate().map(part).collect()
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

fn generated(item: &Json) -> Option<Media> {
    const TITLE: &str = "Generated image";
    let image = inline(item["result"].text(), TITLE, MAX_GENERATED_BYTES)
        .map(|(image, _)| image)
        .or_else(|| Some(media(file_url(item["savedPath"].text())?, TITLE, None)))?;
    Some(Media { prompt: item["revisedPrompt"].owned(), ..image })
}

fn tool_images(entries: &[Json]) -> Vec<Media> {
    let mut allowance = MAX_TOOL_IMAGE_BYTES;
    let image = |entry: &Json| {
        let data = match entry["type"].text() {
            "image" => &entry["data"],
            "inputImage" => &entry["imageUrl"],
            _ => return None,
        };
        let (image, size) = inline(data.text(), "Tool image", allowance)?;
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
    let mime_type = match BASE64_STANDARD.decode(encoded).ok()?.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        [b'G', b'I', b'F', b'8', ..] => "image/gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "image/webp",
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f' | b's', ..] => "image/avif",
        _ => return None,
    };
    Some((media(format!("data:{mime_type};base64,{encoded}"), title, Some(mime_type)), size))
}
