//! Realtime voice: a spoken or typed session beside a conversation. The server calls it experimental, and so do we.

use super::*;

inputs! {
    /// Options of `startRealtime`. Experimental.
    pub struct RealtimeOptions(
        /// Whether the model answers in speech or in text.
        output_modality: RealtimeModality,
    ) {
        /// How the audio travels. By default through the server's own WebSocket.
        transport: RealtimeTransport,
        /// The realtime model, in place of the configured one.
        model: String,
        /// The version of the provider's protocol, in place of the configured one.
        version: RealtimeVersion,
        /// The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
        voice: String,
        /// Replaces the realtime model's instructions. Null gives it none.
        #[serde(deserialize_with = "super::json::present")]
        prompt: Option<String>,
        /// Whether the model is told of the conversation and its directory. Default true.
        include_startup_context: bool,
        /// Whether the agent is given what was said last when the session ends. Default false.
        flush_transcript_tail_on_session_end: bool,
    }

    /// Options of `startLiveChat`. Experimental.
    pub struct LiveChatOptions(
        /// The WebRTC offer. It needs an audio track and a data channel named `oai-events`.
        sdp: String,
    ) {
        /// The realtime model, in place of the configured one.
        model: String,
        /// The version of the provider's protocol. Default `v3`.
        version: RealtimeVersion,
        /// The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
        voice: String,
        /// Replaces the realtime model's instructions. Null gives it none.
        #[serde(deserialize_with = "super::json::present")]
        prompt: Option<String>,
        /// Whether the model is told of the conversation and its directory. Default true.
        include_startup_context: bool,
        /// Whether the agent is given what was said last when the session ends. Default false.
        flush_transcript_tail_on_session_end: bool,
    }

    /// Audio that travels between the host's own WebRTC connection and the provider.
    pub struct WebRtcTransport(
        /// The offer. It needs an audio track and a data channel named `oai-events`.
        sdp: String,
    ) {}

    /// A piece of the user's speech. The provider expects one channel at 24,000 Hz, and nothing is resampled.
    pub struct RealtimeAudioInput(
        /// The samples, as 16-bit little-endian PCM. At most 1 MiB.
        #[serde(with = "super::json::base64_bytes")]
        data: Vec<u8>,
        /// Samples in a second.
        sample_rate: u32,
        /// How many channels are interleaved.
        num_channels: u32,
    ) {
        /// How many samples each channel has. By default as many as the data holds.
        samples_per_channel: u32,
        /// The provider's item that it belongs to.
        item_id: String,
    }
}

unions! {
    /// How a realtime session's audio travels.
    pub enum RealtimeTransport by "type" {
        /// Through this surface, and the server's WebSocket to the provider. It needs an API key.
        Websocket = "websocket",
        /// Straight between the host and the provider. It works with a ChatGPT sign-in.
        Webrtc(WebRtcTransport) = "webrtc",
    }
}

records! {
    /// A realtime session that the server has agreed to start.
    pub struct RealtimeSession {
        /// Its conversation.
        conversation_id: Id,
        /// The provider's answer to a WebRTC offer.
        remote_sdp: Option<String>,
    }

    /// The provider's answer to a WebRTC offer. Experimental.
    pub struct RealtimeSdp {
        /// The answer, for the connection's remote description.
        sdp: String,
    }

    /// A realtime session has begun. Experimental.
    pub struct RealtimeStarted {
        /// The session's id.
        realtime_session_id: Option<String>,
        /// The version of the provider's protocol, such as `v2`.
        version: String,
    }

    /// An item of a realtime session. Experimental.
    pub struct RealtimeItemChanged {
        /// The item as the server gave it.
        item: Json,
    }

    /// More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental.
    pub struct RealtimeItemTranscriptDelta {
        /// The item.
        item_id: Id,
        /// The new text.
        delta: String,
    }

    /// More of what is being said. Experimental.
    pub struct RealtimeTranscriptDelta {
        /// Who speaks: `user` or `assistant`.
        role: String,
        /// The new text.
        delta: String,
    }

    /// All that was said in one go. Experimental.
    pub struct RealtimeTranscriptCompleted {
        /// Who spoke: `user` or `assistant`.
        role: String,
        /// The whole text.
        text: String,
    }

    /// More of the model's speech. In a replay it has no samples. Experimental.
    pub struct RealtimeAudioDelta {
        /// The audio.
        audio: RealtimeAudio,
    }

    /// A piece of the model's speech.
    pub struct RealtimeAudio {
        /// The samples, as 16-bit little-endian PCM. At most 256 KiB.
        #[serde(with = "super::json::base64_bytes")]
        data: Vec<u8>,
        /// Samples in a second.
        sample_rate: u32,
        /// How many channels are interleaved.
        num_channels: u32,
        /// How many samples each channel has.
        samples_per_channel: Option<u32>,
        /// The provider's item that it belongs to.
        item_id: Option<String>,
    }

    /// A realtime session has met an error, or could not start. Experimental.
    pub struct RealtimeErrored {
        /// What went wrong.
        message: String,
    }

    /// A realtime session has ended. Experimental.
    pub struct RealtimeClosed {
        /// Why: the server's word, such as `requested`, or `disconnected` if this surface no longer follows it.
        reason: Option<String>,
    }
}

choices! {
    /// How a realtime model answers.
    pub enum RealtimeModality {
        /// In text alone.
        Text = "text",
        /// In speech, with a transcript.
        Audio = "audio",
    }

    /// A version of the provider's realtime protocol.
    pub enum RealtimeVersion {
        /// The first.
        V1 = "v1",
        /// The second.
        V2 = "v2",
        /// The third, which answers only in speech.
        V3 = "v3",
    }

    /// Whose words a text in a realtime session is.
    pub enum RealtimeRole {
        /// The user's.
        User = "user",
        /// The host's instructions.
        Developer = "developer",
        /// The model's own.
        Assistant = "assistant",
    }
}

impl From<LiveChatOptions> for RealtimeOptions {
    fn from(options: LiveChatOptions) -> Self {
        Self {
            output_modality: RealtimeModality::Audio,
            transport: Some(RealtimeTransport::Webrtc(WebRtcTransport { sdp: options.sdp })),
            model: options.model,
            version: options.version.or(Some(RealtimeVersion::V3)),
            voice: options.voice,
            prompt: options.prompt,
            include_startup_context: options.include_startup_context,
            flush_transcript_tail_on_session_end: options.flush_transcript_tail_on_session_end,
        }
    }
}
