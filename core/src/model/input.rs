//! What a prompt can hold beside its text, its attached files and its skills.

use std::path::PathBuf;

use super::ImageDetail;

inputs! {
    /// An image that the model sees: PNG, JPEG, GIF or WebP. Give one of `data`, `url` and `fileId`.
    pub struct ImageInput {
        /// The bytes of its file.
        #[serde(with = "super::json::base64_text")]
        data: Vec<u8>,
        /// A `data:` or `file:` URL. Codex fetches nothing from the web.
        url: String,
        /// The id of a file that was uploaded to the model's provider.
        file_id: String,
        /// How closely the model looks at it.
        detail: ImageDetail,
    }

    /// Audio, for a model that hears: WAV, MP3, M4A, WebM or Ogg. Give one of `data`, `url`, `path` and `fileId`.
    pub struct AudioInput {
        /// The bytes of its file.
        #[serde(with = "super::json::base64_text")]
        data: Vec<u8>,
        /// A `data:` or `file:` URL.
        url: String,
        /// Its absolute path on the server's machine.
        path: PathBuf,
        /// The id of a file that was uploaded to the model's provider.
        file_id: String,
    }

    /// Points the agent to an app. A plugin, a skill or a file is mentioned in `content`.
    pub struct MentionInput(
        /// The name to show.
        name: String,
        /// Its address, such as `app://ID`.
        path: String,
    ) {}
}

unions! {
    /// One more piece of a prompt.
    pub enum PromptInput by "type" {
        /// An image.
        Image(ImageInput) = "image",
        /// A recording.
        Audio(AudioInput) = "audio",
        /// An app.
        Mention(MentionInput) = "mention",
    }
}
