//! A socket cannot skip a message past its size limit: the link drops. If that message was a page of history, asking
//! for it again on the next link would drop that one too, so this works out whose page it was.

use super::Engine;
use crate::model::*;

/// What is known of the size of a conversation's latest turns.
#[derive(Default, Clone, Copy, PartialEq)]
pub(crate) enum HistorySize {
    #[default]
    Fits,
    /// It was one of several being read when the link dropped, so it is next read alone.
    Suspect,
    /// Only an action on the conversation reads it again.
    TooLarge,
}

impl Engine {
    /// Loses the link to a message past the limit, which `error` names.
    pub fn lose_link_to_size(&mut self, error: &Error) {
        let reads = self.history_reads();
        let is_certain = reads.iter().all(|read| read.conversation == reads[0].conversation);
        for read in &reads {
            let Some(thread) = self.threads.get_mut(&read.conversation) else { continue };
            if read.is_older_page {
                thread.host.loading_strategy = Some(LoadingStrategy::Lazy);
            } else if is_certain {
                thread.history_size = HistorySize::TooLarge;
            } else if thread.history_size == HistorySize::Fits {
                thread.history_size = HistorySize::Suspect;
            }
        }
        if is_certain {
            reads.iter().for_each(|read| self.fail_request(read.request, error));
        }
        self.lose_link(&Error::new(ErrorCode::ConnectionLost, &*error.message));
        if let Some(read) = reads.first().filter(|_| is_certain) {
            self.fail_queued_tickets(&read.conversation, error);
        }
    }

    pub fn history_size(&self, id: &Id) -> HistorySize {
        self.threads.get(id).map(|thread| thread.history_size).unwrap_or_default()
    }

    pub fn oversized_histories(&self) -> usize {
        self.threads.values().filter(|thread| thread.history_size == HistorySize::TooLarge).count()
    }
}
