//! Access that was given to one turn. The server keeps it for later turns, until an update takes it back.

use std::collections::VecDeque;

use crate::engine::parts::Access;
use crate::protocol::ReportedAccess;

/// Oldest first. There are several only when a turn ends before its access has been taken back.
#[derive(Default)]
pub(super) struct TurnAccesses(VecDeque<(Access, Stage)>);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The turn's start is unanswered. An update could overtake it, since a request may be sent again.
    Starting,
    Started,
    /// The update is on its way.
    Restoring,
}

impl TurnAccesses {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, access: Access) {
        self.0.push_back((access, Stage::Starting));
    }

    /// Whether the server reports one of these, and not the conversation's own access.
    pub fn explains(&self, reported: &ReportedAccess) -> bool {
        self.0.iter().any(|(access, _)| access.is_in_force(reported))
    }

    pub fn note_start_answered(&mut self) {
        self.advance(Stage::Starting, Stage::Started);
    }

    /// Returns how many an update that is sent now takes back.
    pub fn begin_restoring(&mut self) -> usize {
        self.advance(Stage::Started, Stage::Restoring)
    }

    pub fn end_restoring(&mut self, count: usize) {
        self.0.drain(..count.min(self.0.len()));
    }

    fn advance(&mut self, from: Stage, to: Stage) -> usize {
        let mut count = 0;
        for (_, stage) in self.0.iter_mut().filter(|(_, stage)| *stage == from) {
            (*stage, count) = (to, count + 1);
        }
        count
    }
}
