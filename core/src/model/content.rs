//! Large content that a transcript names and does not hold.

records! {
    /// Names a text that `readContent` and `resolveContent` give.
    pub struct ContentReference {
        /// The SHA-256 of the text's UTF-8, as 64 lower-case hexadecimal digits.
        content_id: String,
        /// The length of that UTF-8.
        byte_length: u64,
    }

    /// A piece of the UTF-8 of an image's data URL, a diff or a tool's output.
    pub struct ContentChunk {
        /// Up to 64 KiB, in base64. A chunk may end inside a character.
        data: String,
        /// The length of the whole content.
        total_bytes: u64,
        /// Where the next chunk begins; null after the last.
        next_offset: Option<u64>,
    }
}
