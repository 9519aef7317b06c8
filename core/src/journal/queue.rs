//! The events that wait for one subscriber. It has a lock of its own, so reading never holds up the engine.

use std::collections::{HashMap, VecDeque};
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use tokio::sync::oneshot;

use super::is_detail;
use crate::engine::Published;
use crate::lock::lock;
use crate::{Event, Id, Payload};

/// A batch stops growing at either cap.
const BATCH_EVENTS: usize = 2048;
const BATCH_BYTES: usize = 1 << 20;
/// While events gather, this many are worth waking a subscriber for.
const GATHERED_EVENTS: usize = 256;

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    /// Nothing more is added. The journal drops such a queue when it next meets it.
    ended: AtomicBool,
}

#[derive(Default)]
struct State {
    entries: VecDeque<Published>,
    bytes: usize,
    /// The `seq` and the bytes of the last whole history that was added.
    history: (u64, usize),
    /// While there is one, `entries` is empty and new events only widen it.
    gap: Option<Gap>,
    waker: Option<Waker>,
    /// That of a reader which takes nothing for now, and must still learn of the end.
    end_waker: Option<Waker>,
    /// How many entries, and gaps, the reader has taken.
    taken: usize,
    /// Who waits for the reader to come back after taking that many. Dropping the sender tells them.
    marks: Vec<(usize, oneshot::Sender<()>)>,
    is_cancelled: bool,
}

/// The events that a subscriber missed.
pub(crate) struct Gap {
    pub range: Missed,
    pub conversations: HashMap<Id, Missed>,
}

#[derive(Clone, Copy)]
pub(crate) struct Missed {
    pub from: u64,
    pub to: u64,
    /// The `prevSeq` of the first.
    pub prev_seq: Option<u64>,
}

pub(crate) enum Taken {
    Events,
    Gap,
    End,
}

impl State {
    /// The bytes that wait, less those of the last whole history. The state has the same messages, and so do the pages
    /// that `readHistory` gave just before it.
    fn lag(&self) -> usize {
        let (seq, bytes) = self.history;
        let is_waiting = self.entries.front().is_some_and(|first| first.seq <= seq);
        self.bytes.saturating_sub(if is_waiting { bytes } else { 0 })
    }
}

impl Missed {
    fn of(event: &Event) -> Self {
        Self { from: event.seq, to: event.seq, prev_seq: event.prev_seq }
    }
}

impl Gap {
    fn widen(gap: &mut Option<Self>, event: &Event) {
        let gap = gap.get_or_insert_with(|| Self { range: Missed::of(event), conversations: HashMap::new() });
        gap.range.to = event.seq;
        if let Some(id) = &event.conversation_id {
            gap.conversations.entry(id.clone()).or_insert_with(|| Missed::of(event)).to = event.seq;
        }
    }
}

impl Queue {
    #[cfg(feature = "ffi")]
    pub fn with_gap(gap: Gap) -> Self {
        Self { state: Mutex::new(State { gap: Some(gap), ..State::default() }), ended: AtomicBool::new(false) }
    }

    pub fn is_ended(&self) -> bool {
        self.ended.load(Ordering::Acquire)
    }

    /// Drains `entries` into the queue. Only what was waiting before counts as lag, so one large batch or event
    /// never costs a prompt subscriber anything.
    ///
    /// With `may_gather`, a few entries wake nobody. The result is then true, and the caller owes a [`Self::wake`].
    pub fn push(&self, entries: &mut Vec<Published>, max_lag_bytes: usize, may_gather: bool) -> bool {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        if self.is_ended() {
            entries.clear();
        } else if state.gap.is_some() || state.lag() > max_lag_bytes {
            state.bytes = 0;
            // The gap now stands for all that was waiting.
            state.marks.iter_mut().for_each(|(mark, _)| *mark = (state.taken + 1).min(*mark));
            for event in std::mem::take(&mut state.entries).into_iter().chain(entries.drain(..)) {
                Gap::widen(&mut state.gap, &event);
            }
        } else {
            for event in entries.iter() {
                state.bytes += event.bytes;
                if matches!(event.payload, Payload::ConversationHistoryReplaced(_)) {
                    state.history = (event.seq, event.bytes);
                }
            }
            state.entries.extend(entries.drain(..));
            if may_gather && state.entries.len() < GATHERED_EVENTS && state.bytes < max_lag_bytes / 16 {
                return true;
            }
        }
        let waker = state.waker.take();
        drop(guard);
        waker.into_iter().for_each(Waker::wake);
        false
    }

    /// Adds one batch to `events`. On `Pending`, `waker` is woken once by the next push or the end.
    pub fn poll(&self, waker: &Waker, events: &mut Vec<Published>) -> Poll<Taken> {
        let mut state = lock(&self.state);
        let taken = state.taken;
        state.marks.retain(|(mark, _)| *mark > taken);
        if state.gap.is_some() {
            return Poll::Ready(Taken::Gap);
        }
        if state.entries.is_empty() {
            if self.is_ended() {
                return Poll::Ready(Taken::End);
            }
            // Gives back the room of a backlog.
            state.entries.shrink_to(BATCH_EVENTS);
            let _dropped_after_unlocking = state.waker.replace(waker.clone());
            drop(state);
            return Poll::Pending;
        }
        let (mut count, mut bytes) = (0, 0);
        for event in state.entries.iter().take(BATCH_EVENTS) {
            count += 1;
            bytes += event.bytes;
            if bytes >= BATCH_BYTES {
                break;
            }
        }
        state.bytes -= bytes;
        state.taken += count;
        events.extend(state.entries.drain(..count));
        drop(state);
        // With many conversations, a subscriber's events lie far apart. In one tight loop, their cache misses overlap.
        for event in &events[events.len() - count..] {
            black_box((Arc::strong_count(&event.compact), is_detail(event)));
        }
        Poll::Ready(Taken::Events)
    }

    /// Ready once nothing more will be added, whatever still waits. On `Pending`, only the end wakes `waker`.
    #[cfg(feature = "ffi")]
    pub fn poll_end(&self, waker: &Waker) -> Poll<()> {
        let _dropped_after_unlocking = lock(&self.state).end_waker.replace(waker.clone());
        if self.is_ended() { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Lets events queue again. Call it under the engine's lock, where a snapshot shows exactly the gap's end.
    pub fn take_gap(&self) -> Option<Gap> {
        let mut state = lock(&self.state);
        state.taken += 1;
        state.gap.take()
    }

    /// Ends once the reader has taken all that waits now and has come back for more, or is gone.
    pub fn mark(&self) -> oneshot::Receiver<()> {
        let (reached, waiting) = oneshot::channel();
        let mut state = lock(&self.state);
        if !state.is_cancelled {
            let mark = state.taken + state.entries.len() + usize::from(state.gap.is_some());
            state.marks.retain(|(_, reached)| !reached.is_closed());
            state.marks.push((mark, reached));
        }
        drop(state);
        self.wake();
        waiting
    }

    pub fn wake(&self) {
        let waker = lock(&self.state).waker.take();
        waker.into_iter().for_each(Waker::wake);
    }

    /// Ends the queue after what is waiting.
    pub fn end(&self) {
        self.ended.store(true, Ordering::Release);
        let end_waker = lock(&self.state).end_waker.take();
        end_waker.into_iter().for_each(Waker::wake);
        self.wake();
    }

    /// Ends the queue and drops what is waiting.
    pub fn cancel(&self) {
        self.ended.store(true, Ordering::Release);
        let state = std::mem::replace(&mut *lock(&self.state), State { is_cancelled: true, ..State::default() });
        state.waker.into_iter().chain(state.end_waker).for_each(Waker::wake);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const PAGE: &str = "conversation.historyPrepended";
    const HISTORY: &str = "conversation.historyReplaced";

    /// Whether a reader that takes only the first `taken` of these events, of 1 MiB each, falls 2 MiB behind.
    fn falls_behind(types: &[&str], taken: usize) -> bool {
        let queue = Queue::default();
        for (seq, kind) in (1..).zip(types) {
            let (at, payload) = ("2026-01-01T00:00:00.000Z", json!({"messages": [], "reason": "load"}));
            let event = json!({"seq": seq, "occurredAt": at, "origin": "action", "type": kind, "payload": payload});
            let event = Published { bytes: BATCH_BYTES, ..Published::plain(serde_json::from_value(event).unwrap()) };
            queue.push(&mut vec![event], 2 * BATCH_BYTES, false);
            if seq <= taken {
                assert!(queue.poll(Waker::noop(), &mut Vec::new()).is_ready());
            }
        }
        queue.take_gap().is_some()
    }

    #[test]
    fn the_last_whole_history_is_no_lag_while_it_waits() {
        assert!(!falls_behind(&[PAGE, PAGE, HISTORY, PAGE], 0));
        assert!(falls_behind(&[PAGE; 4], 0));
        assert!(falls_behind(&[PAGE, HISTORY, HISTORY, HISTORY, PAGE], 0));
        assert!(falls_behind(&[HISTORY, PAGE, PAGE, PAGE, PAGE], 1));
    }
}
