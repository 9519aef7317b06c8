//! What the journal keeps of realtime audio: each event's place, and none of its samples.
//!
//! A replica refuses events with a gap between them, so a replay must have an event for each number. These entries
//! have an allowance of their own, and so take no room from other events.

use std::collections::VecDeque;

use crate::engine::Published;
use crate::model::*;

/// This is hours of speech, in about 6 MiB.
const MAX_PLACES: usize = 100_000;

#[derive(Default)]
pub(super) struct AudioPlaces(VecDeque<Place>);

struct Place {
    seq: u64,
    prev_seq: u64,
    occurred_at: Timestamp,
    conversation: Id,
    sample_rate: u32,
    num_channels: u32,
}

impl AudioPlaces {
    /// Notes the place of an audio event, and says whether this is one.
    #[inline]
    pub fn take(&mut self, event: &Event) -> bool {
        let (Payload::RealtimeAudioDelta(delta), Some(id)) = (&event.payload, &event.conversation_id) else {
            return false;
        };
        let RealtimeAudio { sample_rate, num_channels, .. } = delta.audio;
        let (seq, prev_seq, occurred_at) = (event.seq, event.prev_seq.unwrap_or(0), event.occurred_at);
        self.0.push_back(Place { seq, prev_seq, occurred_at, conversation: id.clone(), sample_rate, num_channels });
        true
    }

    /// Drops the places up to `evicted`, and any that are too many. Returns the `seq` up to which nothing can be replayed.
    pub fn evict(&mut self, mut evicted: u64) -> u64 {
        while let Some(place) = self.0.front().filter(|place| place.seq <= evicted || self.0.len() > MAX_PLACES) {
            evicted = evicted.max(place.seq);
            self.0.pop_front();
        }
        evicted
    }

    /// Adds an event with no samples for each place after `since`, of one conversation or of all.
    pub fn add_to(&self, events: &mut Vec<Published>, since: u64, conversation: Option<&Id>) {
        let (later, count) = (self.0.range(self.0.partition_point(|place| place.seq <= since)..), events.len());
        events.extend(later.filter(|place| conversation.is_none_or(|id| *id == place.conversation)).map(Place::event));
        if events.len() > count {
            events.sort_by_key(|event| event.seq);
        }
    }
}

impl Place {
    fn event(&self) -> Published {
        let Self { seq, prev_seq, occurred_at, sample_rate, num_channels, .. } = *self;
        let audio =
            RealtimeAudio { data: Vec::new(), sample_rate, num_channels, samples_per_channel: Some(0), item_id: None };
        Published::plain(Event {
            seq,
            occurred_at,
            origin: Origin::Notification,
            conversation_id: Some(self.conversation.clone()),
            turn_id: None,
            prev_seq: Some(prev_seq),
            payload: Payload::RealtimeAudioDelta(RealtimeAudioDelta { audio }.into()),
        })
    }
}
