//! Opens a cursor of the kind that the host asks for.

use std::task::{Poll, Waker, ready};

use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, to_json};
use super::batch::{Batch, Form};
use super::last_tool::{LastTool, take_long_texts};
use super::turns::OpenStream;
use super::{Port, Source, checked};
use crate::engine::Published;
use crate::journal::Scope;
use crate::journal::whole::LastValues;
use crate::model::*;
use crate::runtime::{Cursor, Follower, NotificationCursor, Progress};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Events,
    Subscribe,
    Changes,
    Stream,
    Pin,
    Notifications,
    Remote,
}

/// Writes one cursor's events in the form that its host asked for.
struct Encoder {
    values: LastValues,
    is_compact: bool,
    last_tool: Option<LastTool>,
    has_bare_events: bool,
    has_output_inside: bool,
}

impl Encoder {
    fn encode(&mut self, events: &[Published]) -> Result<String> {
        let batch = Batch::of_events(events, Form::of(self.is_compact, &mut self.values), self.last_tool.as_mut());
        let batch = if self.has_bare_events { batch.with_bare_events() } else { batch };
        if self.has_output_inside { batch.with_output_inside() } else { batch }.encode()
    }
}

pub(super) fn open(port: &Port, id: u64, mut request: Arguments) -> Result<(Source, Progress)> {
    let conversation = checked(request.optional::<String>("conversation_id")?.as_deref())?;
    let required = || conversation.clone().ok_or_else(|| Error::invalid("`conversationId` is required"));
    let actor = port.actor();
    let encoder = Encoder {
        values: LastValues::new(actor.clone()),
        is_compact: false,
        last_tool: (request.optional("keeps_last_tool")? == Some(true)).then(LastTool::default),
        has_bare_events: request.optional("bare_events")? == Some(true),
        has_output_inside: request.optional("output_inside")? == Some(true),
    };
    Ok(match request.required("kind")? {
        Kind::Events => {
            let after = request.optional("after")?;
            request.finish()?;
            match after {
                Some(seq) => events(Cursor::open_after(actor, conversation, seq), None, encoder),
                None => events(Cursor::open(actor, Scope::of(conversation)), None, encoder),
            }
        }
        Kind::Subscribe => {
            let options: SubscribeOptions = request.optional("options")?.unwrap_or_default();
            request.finish()?;
            let (cursor, snapshot) = Cursor::subscribe(actor, conversation, options.since);
            events(cursor, snapshot, Encoder { is_compact: options.compact == Some(true), ..encoder })
        }
        Kind::Changes => {
            let surface_fields = request.optional("surface_fields")? == Some(true);
            let has_texts_apart = request.optional("texts_apart")? == Some(true);
            request.finish()?;
            changes(Follower::open(actor, conversation, surface_fields), has_texts_apart)
        }
        Kind::Stream => turn(port.streams.open(port, id, &required()?, request)?, encoder),
        Kind::Notifications => {
            let options = request.optional("options")?.unwrap_or_default();
            request.finish()?;
            notifications(NotificationCursor::open(actor, conversation, options))
        }
        Kind::Remote => port.connections.open(port, id, request)?,
        Kind::Pin => {
            request.finish()?;
            events(Cursor::open(actor, Scope::pin(required()?)), None, encoder)
        }
    })
}

fn events(cursor: Cursor, mut snapshot: Option<Snapshot>, mut encoder: Encoder) -> (Source, Progress) {
    let progress = cursor.progress();
    let source = move |waker: &Waker| {
        if let Some(snapshot) = snapshot.take() {
            return Poll::Ready(Batch::of_snapshot(&snapshot).encode().map(Some));
        }
        let mut events = Vec::new();
        let more = ready!(cursor.poll_batch(waker, &mut events));
        Poll::Ready(more.then(|| encoder.encode(&events)).transpose())
    };
    (Box::new(source), progress)
}

fn changes(mut follower: Follower, has_texts_apart: bool) -> (Source, Progress) {
    let (progress, mut started) = (follower.cursor.progress(), false);
    follower.drop_output();
    let source = move |waker: &Waker| {
        if !std::mem::replace(&mut started, true) {
            return Poll::Ready(Batch::of_snapshot(follower.snapshot()).encode().map(Some));
        }
        let Some(mut changes) = ready!(follower.poll_changes(waker)) else { return Poll::Ready(Ok(None)) };
        let texts = if has_texts_apart { take_long_texts(&mut changes) } else { Vec::new() };
        Poll::Ready(Batch::of_changes(&changes, &texts, follower.snapshot().seq).encode().map(Some))
    };
    (Box::new(source), progress)
}

fn turn(mut turn: OpenStream, mut encoder: Encoder) -> (Source, Progress) {
    let progress = turn.events.cursor.progress();
    let source = move |waker: &Waker| {
        let mut events = Vec::new();
        let more = ready!(turn.poll_batch(waker, &mut events))?;
        Poll::Ready(more.then(|| encoder.encode(&events)).transpose())
    };
    (Box::new(source), progress)
}

fn notifications(cursor: NotificationCursor) -> (Source, Progress) {
    #[derive(Serialize)]
    struct Heard {
        notifications: Vec<ServerNotification>,
    }

    let progress = cursor.progress.clone();
    let source = move |waker: &Waker| {
        cursor.poll_batch(waker).map(|batch| batch.map(|notifications| to_json(&Heard { notifications })).transpose())
    };
    (Box::new(source), progress)
}
