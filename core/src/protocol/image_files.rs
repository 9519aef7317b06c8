//! Image files on the server's disk: the requests that read one, and the data URL that its bytes become.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::media::image_type;

outgoing! {
    struct InspectFile {
        path: String,
    }

    struct ReadFile {
        path: String,
    }
}

incoming! {
    struct FileFacts {
        is_file: bool,
        is_symlink: Option<bool>,
        size_bytes: Option<u64>,
    }

    struct FileRead {
        data_base64: String,
    }
}

/// What an image is for, which decides how large it may be and of which types.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ImageUse {
    Icon,
    Markdown,
}

impl ImageUse {
    pub fn max_bytes(self) -> usize {
        match self {
            Self::Icon => 256 << 10,
            Self::Markdown => 16 << 20,
        }
    }

    pub fn takes_name(self, path: &str) -> bool {
        let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default();
        match &*extension {
            "avif" | "gif" | "jpg" | "jpeg" | "png" | "webp" => true,
            "bmp" | "ico" | "svg" => self == Self::Icon,
            _ => false,
        }
    }
}

impl FileRead {
    /// The type comes from the bytes, so that a file which only has an image's name is never shown to anybody.
    pub fn into_data_url(self, purpose: ImageUse) -> Option<String> {
        let bytes =
            BASE64_STANDARD.decode(&self.data_base64).ok().filter(|bytes| bytes.len() <= purpose.max_bytes())?;
        let mime_type = image_type(&bytes).or_else(|| icon_type(&bytes).filter(|_| purpose == ImageUse::Icon))?;
        Some(format!("data:{mime_type};base64,{}", self.data_base64))
    }
}

fn icon_type(bytes: &[u8]) -> Option<&'static str> {
    let is_svg =
        |text: &str| text.trim_start_matches('\u{feff}').trim_start().starts_with('<') && text.contains("<svg");
    match bytes {
        [b'B', b'M', ..] => Some("image/bmp"),
        [0, 0, 1, 0, ..] => Some("image/x-icon"),
        _ => is_svg(&String::from_utf8_lossy(bytes)).then_some("image/svg+xml"),
    }
}
