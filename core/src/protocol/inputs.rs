//! A prompt's images, audio and mentions, in the server's form.
//!
//! The server takes a prompt whose image or audio it cannot read, and tells only the model. So that is checked here.

use base64::prelude::{BASE64_STANDARD, Engine};
use url::Url;

use super::media::image_type;
use super::mentions::PLUGIN_SCHEME;
use super::paths;
use super::prompts::NewInput;
use super::values::filled;
use crate::model::*;

/// The most that one prompt's inputs hold. The server repeats them in several frames, and in each page of history.
const MAX_BYTES: usize = 20 << 20;

/// What differs between an image and a recording.
struct Medium {
    kind: &'static str,
    local_kind: &'static str,
    media_type: fn(&[u8]) -> Option<&'static str>,
    formats: &'static str,
    sources: &'static str,
}

const IMAGE: Medium = Medium {
    kind: "image",
    local_kind: "localImage",
    media_type: |bytes| image_type(bytes).filter(|media_type| *media_type != "image/avif"),
    formats: "PNG, JPEG, GIF or WebP",
    sources: "data, url and fileId",
};

const AUDIO: Medium = Medium {
    kind: "audio",
    local_kind: "localAudio",
    media_type: audio_type,
    formats: "WAV, MP3, M4A, WebM or Ogg",
    sources: "data, url, path and fileId",
};

fn audio_type(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => "audio/wav",
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => "audio/mpeg",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "audio/mp4",
        [0x1a, 0x45, 0xdf, 0xa3, ..] => "audio/webm",
        [b'O', b'g', b'g', b'S', ..] => "audio/ogg",
        _ => return None,
    })
}

impl Medium {
    fn input(
        &self,
        data: Option<&[u8]>,
        url: Option<&str>,
        path: Option<&str>,
        file_id: Option<&str>,
    ) -> Result<NewInput, String> {
        let blank = NewInput { kind: self.kind, ..NewInput::default() };
        let media_type = |bytes: &[u8]| (self.media_type)(bytes).ok_or_else(|| format!("it is not {}", self.formats));
        let inline = |media_type, encoded: &str| Some(format!("data:{media_type};base64,{encoded}"));
        match (data, url, path, file_id) {
            (Some(bytes), None, None, None) => {
                Ok(NewInput { url: inline(media_type(bytes)?, &BASE64_STANDARD.encode(bytes)), ..blank })
            }
            (None, Some(url), None, None) if let Some(rest) = url.strip_prefix("data:") => {
                let fault = || "its data URL is not in base64".to_owned();
                let encoded = rest.split_once(";base64,").ok_or_else(fault)?.1.trim();
                let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| fault())?;
                Ok(NewInput { url: inline(media_type(&bytes)?, encoded), ..blank })
            }
            (None, Some(url), None, None) => match file_of(url) {
                Some(path) => self.input(None, None, Some(&path), None),
                None => {
                    Err("codex takes only a data: or file: URL; fetch any other, and give its bytes as data".into())
                }
            },
            (None, None, Some(path), None) if paths::is_absolute(path) => {
                Ok(NewInput { kind: self.local_kind, path: Some(path.into()), ..blank })
            }
            (None, None, Some(_), None) => Err("its path is not an absolute UTF-8 path".into()),
            (None, None, None, Some(id)) if filled(id).is_some() => Ok(NewInput { file_id: Some(id.into()), ..blank }),
            _ => Err(format!("give exactly one of {}", self.sources)),
        }
    }
}

fn file_of(url: &str) -> Option<String> {
    let url = Some(url).filter(|url| url.starts_with("file:"))?;
    Url::parse(url).ok()?.to_file_path().ok()?.into_os_string().into_string().ok()
}

impl NewInput {
    /// The error says what is wrong with the input, and never quotes its content.
    pub(super) fn of(input: &PromptInput) -> Result<Self, String> {
        match input {
            PromptInput::Image(ImageInput { data, url, file_id, detail }) => {
                Ok(Self { detail: *detail, ..IMAGE.input(data.as_deref(), url.as_deref(), None, file_id.as_deref())? })
            }
            PromptInput::Audio(AudioInput { data, url, path, file_id }) => {
                let path = path.as_ref().map(|path| path.to_str().unwrap_or_default());
                AUDIO.input(data.as_deref(), url.as_deref(), path, file_id.as_deref())
            }
            PromptInput::Mention(mention) if mention.path.starts_with(PLUGIN_SCHEME) => {
                Err("a plugin is mentioned in content".into())
            }
            PromptInput::Mention(MentionInput { name, path }) if is_address(path) => Ok(Self::mention(name, path)),
            // The server drops the mention of a file before the model sees it.
            PromptInput::Mention(_) => Err("a mention's path is like app://ID; give a file in attachments".into()),
        }
    }
}

/// Whether a mention's path names an app or the like, and not a file.
pub(super) fn is_address(path: &str) -> bool {
    !paths::is_absolute(path) && path.contains("://")
}

fn content(input: &PromptInput) -> (Option<&[u8]>, Option<&str>) {
    match input {
        PromptInput::Image(ImageInput { data, url, .. }) | PromptInput::Audio(AudioInput { data, url, .. }) => {
            (data.as_deref(), url.as_deref())
        }
        PromptInput::Mention(_) => (None, None),
    }
}

pub(crate) fn check_inputs(inputs: &[PromptInput]) -> Result<()> {
    let size = |(data, url): (Option<&[u8]>, Option<&str>)| data.map_or(0, <[u8]>::len) + url.map_or(0, base64_size);
    if inputs.iter().map(content).map(size).sum::<usize>() > MAX_BYTES {
        return Err(Error::invalid(format!("inputs: together they are past {} MiB", MAX_BYTES >> 20)));
    }
    let check =
        |(place, input)| NewInput::of(input).map_err(|fault| Error::invalid(format!("inputs[{place}]: {fault}")));
    inputs.iter().enumerate().try_for_each(|input| check(input).map(drop))
}

/// The bytes that a data URL holds.
fn base64_size(url: &str) -> usize {
    url.split_once(',').map_or(0, |(_, encoded)| encoded.trim_end_matches('=').len() * 3 / 4)
}

/// The file on the server's machine that an input names.
pub(crate) fn input_file(input: &PromptInput) -> Option<String> {
    match input {
        PromptInput::Audio(AudioInput { path: Some(path), .. }) => Some(path.to_string_lossy().into()),
        _ => file_of(content(input).1?),
    }
}

/// Turns an input's bytes into a data URL, which a snapshot can hold in every language and a page can show.
pub(crate) fn bytes_to_url(input: &mut PromptInput) {
    let Some(inline) = content(input).0.and_then(|_| NewInput::of(input).ok()) else { return };
    if let PromptInput::Image(ImageInput { data, url, .. }) | PromptInput::Audio(AudioInput { data, url, .. }) = input {
        (*data, *url) = (None, inline.url);
    }
}
