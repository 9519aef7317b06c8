//! Opens a cursor of the kind that the host asks for.

use std::task::{Poll, ready};

use serde::Deserialize;

use super::arguments::Arguments;
use super::batch::Batch;
use super::{Port, Source, checked};
use crate::model::*;
use crate::surface::{Cursor, Follower, Scope, TurnEvents};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Events,
    Subscribe,
    Changes,
    Stream,
    Pin,
}

pub(super) fn open(port: &Port, mut request: Arguments) -> Result<Source> {
    let conversation = checked(request.optional::<String>("conversation_id")?.as_deref())?;
    let required = || conversation.clone().ok_or_else(|| Error::invalid("`conversationId` is required"));
    let actor = port.actor();
    Ok(match request.required("kind")? {
        Kind::Events => {
            let after = request.optional("after")?;
            request.finish()?;
            match after {
                Some(seq) => events(Cursor::open_after(actor, conversation, seq), None),
                None => events(Cursor::open(actor, Scope::of(conversation)), None),
            }
        }
        Kind::Subscribe => {
            let options: SubscribeOptions = request.optional("options")?.unwrap_or_default();
            request.finish()?;
            let (cursor, snapshot) = Cursor::subscribe(actor, conversation, options.since);
            events(cursor, snapshot)
        }
        Kind::Changes => {
            request.finish()?;
            changes(Follower::open(actor, conversation))
        }
        Kind::Stream => {
            let (prompt, options) = (request.required("prompt")?, request.optional("options")?.unwrap_or_default());
            request.finish()?;
            turn(TurnEvents::start(port.actor(), &required()?, prompt, options))
        }
        Kind::Pin => {
            request.finish()?;
            events(Cursor::open(actor, Scope::pin(required()?)), None)
        }
    })
}

fn events(cursor: Cursor, mut snapshot: Option<Snapshot>) -> Source {
    Box::new(move |waker| {
        if let Some(snapshot) = snapshot.take() {
            return Poll::Ready(Batch::of_snapshot(&snapshot).encode().map(Some));
        }
        let mut events = Vec::new();
        let more = ready!(cursor.poll_batch(waker, &mut events));
        Poll::Ready(more.then(|| Batch::of_events(&events).encode()).transpose())
    })
}

fn changes(mut follower: Follower) -> Source {
    let mut started = false;
    Box::new(move |waker| {
        if !std::mem::replace(&mut started, true) {
            return Poll::Ready(Batch::of_snapshot(follower.snapshot()).encode().map(Some));
        }
        let changes = ready!(follower.poll_changes(waker));
        Poll::Ready(changes.map(|changes| Batch::of_changes(&changes?, follower.snapshot().seq).encode()).transpose())
    })
}

fn turn(mut turn: TurnEvents) -> Source {
    Box::new(move |waker| {
        let mut events = Vec::new();
        let more = ready!(turn.poll_batch(waker, &mut events))?;
        Poll::Ready(more.then(|| Batch::of_events(&events).encode()).transpose())
    })
}
