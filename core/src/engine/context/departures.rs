//! The conversations that left the list lately.

use std::collections::VecDeque;

use crate::model::Id;

const KEPT: usize = 1024;

#[derive(Default)]
pub(crate) struct Departures(VecDeque<Departure>);

struct Departure {
    id: Id,
    /// Lets the conversation's `prevSeq` chain go on if the conversation comes back.
    last_seq: u64,
    /// Whether what the server still says of the conversation is dropped.
    is_silenced: bool,
}

impl Departures {
    pub(super) fn add(&mut self, id: &Id, last_seq: u64, is_silenced: bool) {
        self.0.retain(|departure| departure.id != *id);
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(Departure { id: id.clone(), last_seq, is_silenced });
    }

    pub(super) fn last_seq(&self, id: &Id) -> u64 {
        self.0.iter().find(|departure| departure.id == *id).map_or(0, |departure| departure.last_seq)
    }

    /// Those whose last event came after `seq`.
    pub fn since(&self, seq: u64) -> impl Iterator<Item = &Id> {
        self.0.iter().filter(move |departure| departure.last_seq > seq).map(|departure| &departure.id)
    }

    pub fn is_silenced(&self, id: &Id) -> bool {
        self.0.iter().any(|departure| departure.is_silenced && departure.id == *id)
    }

    pub fn unsilence(&mut self, id: &Id) {
        self.0.iter_mut().filter(|departure| departure.id == *id).for_each(|departure| departure.is_silenced = false);
    }
}
