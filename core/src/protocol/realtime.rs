//! The requests and notifications of realtime voice.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::values::filled;
use crate::model::*;

const MAX_INPUT_BYTES: usize = 1 << 20;
/// Longer audio from the server becomes several events.
const MAX_EVENT_BYTES: usize = 256 << 10;
const MAX_CHANNELS: u32 = 64;
const SAMPLE_BYTES: usize = 2;

alternatives! {
    /// What a notification says about the realtime session of the thread that its `threadId` names.
    enum RealtimeNews<'de> {
        "thread/realtime/started" => Started(SessionStarted),
        "thread/realtime/itemAdded" => ItemAdded(SessionItem),
        "thread/realtime/item/started" => ItemStarted(SessionItem),
        "thread/realtime/item/completed" => ItemCompleted(SessionItem),
        "thread/realtime/item/transcript/delta" => ItemText(ItemTranscript),
        "thread/realtime/transcript/delta" => Text(Transcript),
        "thread/realtime/transcript/done" => TextDone(Transcript),
        "thread/realtime/outputAudio/delta" => Audio(Box<OutputAudio<'de>>),
        "thread/realtime/sdp" => Sdp(SessionAnswer),
        "thread/realtime/error" => Error(SessionError),
        "thread/realtime/closed" => Closed(SessionClosed),
    }
}

incoming! {
    struct SessionStarted {
        realtime_session_id: Option<String>,
        version: String,
    }

    struct SessionItem {
        item: Json,
    }

    struct ItemTranscript {
        item_id: Option<Id>,
        delta: Option<String>,
    }

    struct Transcript {
        role: String,
        delta: Option<String>,
        text: Option<String>,
    }

    struct OutputAudio<'de> {
        audio: OutputChunk<'de>,
    }

    struct OutputChunk<'de> {
        data: Cow<'de, str>,
        sample_rate: u64,
        num_channels: u64,
        samples_per_channel: Option<u64>,
        item_id: Option<String>,
    }

    struct SessionAnswer {
        sdp: String,
    }

    struct SessionError {
        message: String,
    }

    struct SessionClosed {
        reason: Option<String>,
    }
}

outgoing! {
    struct StartRealtime {
        thread_id: Id,
        output_modality: &'static str,
        transport: RealtimeTransport,
        model?: String,
        version?: &'static str,
        prompt?: Option<String>,
        include_startup_context?: bool,
        flush_transcript_tail_on_session_end?: bool,
        ..of_other_releases: JsonObject,
    }

    struct AppendAudio {
        thread_id: Id,
        audio: InputChunk,
    }

    struct InputChunk {
        data: String,
        sample_rate: u64,
        num_channels: u64,
        samples_per_channel: u64,
        item_id: Option<String>,
    }

    struct AppendText {
        thread_id: Id,
        text: String,
        role: &'static str,
    }

    struct AppendSpeech {
        thread_id: Id,
        text: String,
    }

    struct StopRealtime {
        thread_id: Id,
    }
}

describe_model!(RealtimeTransport);

impl RealtimeNews<'_> {
    /// Its events, or `None` if it lacks a field that they need.
    pub fn into_payloads(self) -> Option<Vec<Payload>> {
        let changed = |SessionItem { item }| Box::new(RealtimeItemChanged { item });
        Some(vec![match self {
            Self::Started(SessionStarted { realtime_session_id, version }) => {
                Payload::RealtimeStarted(RealtimeStarted { realtime_session_id, version }.into())
            }
            Self::ItemAdded(item) => Payload::RealtimeItemAdded(changed(item)),
            Self::ItemStarted(item) => Payload::RealtimeItemStarted(changed(item)),
            Self::ItemCompleted(item) => Payload::RealtimeItemCompleted(changed(item)),
            Self::ItemText(it) => Payload::RealtimeItemTranscriptDelta(
                RealtimeItemTranscriptDelta { item_id: it.item_id?, delta: it.delta? }.into(),
            ),
            Self::Text(it) => {
                Payload::RealtimeTranscriptDelta(RealtimeTranscriptDelta { role: it.role, delta: it.delta? }.into())
            }
            Self::TextDone(it) => Payload::RealtimeTranscriptCompleted(
                RealtimeTranscriptCompleted { role: it.role, text: it.text? }.into(),
            ),
            Self::Audio(output) => return output.audio.into_payloads(),
            Self::Sdp(answer) => Payload::RealtimeSdp(RealtimeSdp { sdp: filled(answer.sdp)? }.into()),
            Self::Error(error) => realtime_error(&error.message),
            Self::Closed(SessionClosed { reason }) => Payload::RealtimeClosed(RealtimeClosed { reason }.into()),
        }])
    }
}

pub(crate) fn realtime_error(message: &str) -> Payload {
    Payload::RealtimeError(RealtimeErrored { message: super::redact(message, &[]) }.into())
}

impl OutputChunk<'_> {
    fn into_payloads(self) -> Option<Vec<Payload>> {
        let bytes = BASE64_STANDARD.decode(&*self.data).ok()?;
        let sample_rate = u32::try_from(self.sample_rate).ok().filter(|rate| *rate > 0)?;
        let num_channels = u32::try_from(self.num_channels).ok().filter(|count| (1..=MAX_CHANNELS).contains(count))?;
        let frame = SAMPLE_BYTES * num_channels as usize;
        let piece = |data: &[u8]| {
            let samples =
                if data.len() == bytes.len() { self.samples_per_channel } else { Some((data.len() / frame) as u64) };
            let samples_per_channel = samples.and_then(|samples| samples.try_into().ok());
            let (data, item_id) = (data.to_vec(), self.item_id.clone());
            let audio = RealtimeAudio { data, sample_rate, num_channels, samples_per_channel, item_id };
            Payload::RealtimeAudioDelta(RealtimeAudioDelta { audio }.into())
        };
        Some(bytes.chunks(MAX_EVENT_BYTES / frame * frame).map(piece).collect())
    }
}

/// A text without the space around it, which must leave something.
fn trimmed(name: &str, text: Option<String>) -> Result<Option<String>> {
    let blank = || Error::invalid(format!("`{name}` must not be blank"));
    text.map(|text| filled(text.trim()).map(String::from).ok_or_else(blank)).transpose()
}

impl StartRealtime {
    pub fn new(id: &Id, options: RealtimeOptions) -> Result<Self> {
        let transport = options.transport.unwrap_or(RealtimeTransport::Websocket);
        // An offer goes untrimmed, because its last line must end as the others do.
        if let RealtimeTransport::Webrtc(offer) = &transport {
            trimmed("sdp", Some(offer.sdp.clone()))?;
        }
        let voice = trimmed("voice", options.voice)?.map(|voice| ("voice".to_owned(), voice.into()));
        Ok(Self {
            thread_id: id.clone(),
            output_modality: options.output_modality.as_str(),
            transport,
            model: trimmed("model", options.model)?,
            version: options.version.map(RealtimeVersion::as_str),
            prompt: options.prompt,
            include_startup_context: options.include_startup_context,
            flush_transcript_tail_on_session_end: options.flush_transcript_tail_on_session_end,
            of_other_releases: voice.into_iter().collect(),
        })
    }

    pub fn is_webrtc(&self) -> bool {
        matches!(self.transport, RealtimeTransport::Webrtc(_))
    }
}

impl AppendAudio {
    pub fn new(id: &Id, audio: RealtimeAudioInput) -> Result<Self> {
        let RealtimeAudioInput { data, sample_rate, num_channels, samples_per_channel, item_id } = audio;
        if sample_rate == 0 || !(1..=MAX_CHANNELS).contains(&num_channels) {
            return Err(Error::invalid(format!("`sampleRate` must be above 0, and `numChannels` 1 to {MAX_CHANNELS}")));
        }
        if !(1..=MAX_INPUT_BYTES).contains(&data.len()) {
            return Err(Error::invalid(format!(
                "`data` holds {} bytes; send from 1 byte to 1 MiB at a time",
                data.len()
            )));
        }
        let held = (data.len() / SAMPLE_BYTES) as u64 / u64::from(num_channels);
        let audio = InputChunk {
            data: BASE64_STANDARD.encode(data),
            sample_rate: sample_rate.into(),
            num_channels: num_channels.into(),
            samples_per_channel: samples_per_channel.map_or(held, u64::from),
            item_id: trimmed("itemId", item_id)?,
        };
        Ok(Self { thread_id: id.clone(), audio })
    }
}
