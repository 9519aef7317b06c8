//! What the engine knows of the selection, beyond which conversation is selected.

use crate::engine::context::Publisher;
use crate::model::*;

#[derive(Default)]
pub(crate) struct Selection {
    /// New conversations take their preset from the selected one only if the host chose to select it.
    lends_access: bool,
    /// The account's list has loaded, and nothing has been selected since.
    is_due: bool,
}

impl Selection {
    pub fn lends_access(&self) -> bool {
        self.lends_access
    }

    pub fn select(&mut self, events: &mut Publisher, id: Option<&Id>, lends_access: bool) {
        *self = Self { lends_access, is_due: false };
        events.emit_surface(Payload::ConversationSelected(Selected { conversation_id: id.cloned() }.into()));
    }

    pub fn make_due(&mut self) {
        self.is_due = true;
    }

    /// The latest conversation, if it is time to select one unasked. It is that time once for each list.
    pub fn take_due(&mut self, surface: &Snapshot) -> Option<Id> {
        let is_due = std::mem::take(&mut self.is_due) && surface.active_conversation_id.is_none();
        surface.conversations.first().filter(|_| is_due).map(|latest| latest.id.clone())
    }
}
