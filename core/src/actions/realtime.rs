//! Realtime voice, and live chat, which is realtime voice over WebRTC.

use std::sync::Arc;
use std::time::Duration;

use super::checked_id;
use super::checks::checked_text;
use super::connection::ready;
use super::open::loaded;
use crate::model::*;
use crate::protocol::{AppendAudio, AppendSpeech, AppendText, Request, StartRealtime};
use crate::runtime::Actor;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) async fn start(actor: Arc<Actor>, id: Id, options: RealtimeOptions) -> Result<RealtimeSession> {
    let request = StartRealtime::new(&id, options)?;
    loaded(&actor, &id).await?;
    super::checkpoints::prepare(&actor, &id).await?;
    let (consent, answer) = actor.act(|engine| engine.conversation(&id).start_realtime(request))?;
    consent.await?;
    let Some(answer) = answer else { return Ok(RealtimeSession { conversation_id: id, remote_sdp: None }) };
    let Ok(answer) = tokio::time::timeout(ANSWER_TIMEOUT, answer).await else {
        drop(actor.act(|engine| engine.conversation(&id).stop_realtime()));
        return Err(Error::new(ErrorCode::Timeout, "the provider did not answer the WebRTC offer within 30 s"));
    };
    Ok(RealtimeSession { conversation_id: id, remote_sdp: Some(answer?) })
}

pub(crate) async fn start_live_chat(actor: Arc<Actor>, id: Id, options: LiveChatOptions) -> Result<RealtimeSdp> {
    let session = start(actor, checked_id("conversationId", &id)?, options.into()).await?;
    Ok(RealtimeSdp { sdp: session.remote_sdp.unwrap_or_default() })
}

pub(crate) async fn stop_live_chat(actor: Arc<Actor>, id: Id) -> Result<()> {
    let id = checked_id("conversationId", &id)?;
    ready(&actor).await?;
    actor.act(|engine| engine.conversation(&id).stop_any_realtime()).await
}

pub(crate) async fn stop(actor: Arc<Actor>, id: Id) -> Result<()> {
    actor.act(|engine| engine.conversation(&id).stop_realtime()).await
}

pub(crate) async fn append_audio(actor: Arc<Actor>, id: Id, audio: RealtimeAudioInput) -> Result<()> {
    let request = AppendAudio::new(&id, audio)?;
    append(&actor, &id, request.audio.data.len(), true, request).await
}

pub(crate) async fn append_text(actor: Arc<Actor>, id: Id, text: String, role: Option<RealtimeRole>) -> Result<()> {
    let (text, role) = (checked_text("text", &text)?, role.unwrap_or(RealtimeRole::User).as_str());
    append(&actor, &id, text.len(), false, AppendText { thread_id: id.clone(), text, role }).await
}

pub(crate) async fn append_speech(actor: Arc<Actor>, id: Id, text: String) -> Result<()> {
    let text = checked_text("text", &text)?;
    append(&actor, &id, text.len(), false, AppendSpeech { thread_id: id.clone(), text }).await
}

/// It waits for nothing before it sends, so that pieces which the host does not await still go in order.
async fn append(actor: &Actor, id: &Id, bytes: usize, is_audio: bool, request: impl Request) -> Result<()> {
    actor.act(|engine| engine.conversation(id).append_realtime(request, bytes, is_audio))?.await
}
