//! The readings of a conversation's latest turns that are under way, and what they have shown of its size.

use std::collections::HashSet;

use crate::model::Id;

#[derive(Default)]
pub(crate) struct Reads {
    under_way: u32,
    /// The turns that ended meanwhile. What was seen of them live outranks the copy that is being read.
    seen_live: HashSet<Id>,
    size: HistorySize,
}

/// What is known of the size of a conversation's latest turns. A socket cannot skip a message past its size limit, so
/// a page that is too large drops the link each time it is asked for.
#[derive(Default, Clone, Copy, PartialEq)]
pub(crate) enum HistorySize {
    #[default]
    Fits,
    /// The conversation was one of several being read when the link dropped, so it is next read alone.
    Suspect,
    /// Only an action on the conversation reads it again.
    TooLarge,
}

impl Reads {
    pub fn is_under_way(&self) -> bool {
        self.under_way > 0
    }

    pub fn begin(&mut self) {
        self.under_way += 1;
    }

    pub fn end(&mut self) {
        self.under_way = self.under_way.saturating_sub(1);
        if self.under_way == 0 {
            self.seen_live.clear();
        }
    }

    pub fn note_ended_turn(&mut self, turn: &Id) {
        if self.is_under_way() {
            self.seen_live.insert(turn.clone());
        }
    }

    pub fn seen_live(&self) -> &HashSet<Id> {
        &self.seen_live
    }

    pub fn size(&self) -> HistorySize {
        self.size
    }

    pub fn note_fit(&mut self) {
        self.size = HistorySize::Fits;
    }

    /// The link dropped on a message past the limit. `is_certain` says that no other conversation was being read.
    pub fn note_oversized(&mut self, is_certain: bool) {
        if is_certain {
            self.size = HistorySize::TooLarge;
        } else if self.size == HistorySize::Fits {
            self.size = HistorySize::Suspect;
        }
    }
}
