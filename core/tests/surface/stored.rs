//! Conversations that a server already has, and what the history tests look at.

use std::sync::Arc;

use codex_surface::*;

use crate::support::*;

/// Plays `turns` turns on the real codex and stops it, so that whoever opens the conversation starts a new server.
pub fn store(lab: &Lab, turns: usize) -> Id {
    let surface = Surface::new(lab_options(lab)).unwrap();
    let chat = wait(surface.start_conversation(None)).unwrap();
    for number in 0..turns {
        wait(chat.run(format!("scenario:echo {number}"), None)).unwrap();
    }
    wait(surface.close()).unwrap();
    chat.id().clone()
}

/// A connected surface with a handle that has loaded nothing, and a replica that follows it from there.
pub struct Opened {
    pub surface: Surface,
    pub chat: Conversation,
    pub events: Inbox<Event>,
    replica: Replica,
}

impl Opened {
    pub fn new(options: SurfaceOptions, id: &str) -> Self {
        let surface = Surface::new(options.auto_select_first_conversation(false)).unwrap();
        wait(surface.connect()).unwrap();
        let chat = surface.conversation(id).unwrap();
        Self { events: listen(&chat), replica: Replica::new(chat.snapshot()).unwrap(), surface, chat }
    }

    /// The events through the first that `last` accepts, which the replica takes too.
    #[track_caller]
    pub fn through(&mut self, last: impl Fn(&Event) -> bool) -> Vec<Event> {
        let events = self.events.through(last);
        self.replica.apply_all(&events).unwrap();
        events
    }

    /// Closes the surface, checks that the replica has kept up, and returns the events not yet taken.
    #[track_caller]
    pub fn finish(mut self) -> Vec<Event> {
        wait(self.surface.close()).unwrap();
        let rest = self.events.rest();
        self.replica.apply_all(&rest).unwrap();
        let (copy, own) = (self.replica.snapshot(), self.chat.snapshot());
        assert_eq!((&copy.messages, &copy.turns, &copy.turn_ids), (&own.messages, &own.turns, &own.turn_ids));
        assert_eq!((copy.history_state, &copy.error, copy.busy), (own.history_state, &own.error, own.busy));
        rest
    }
}

pub fn prompts(messages: &[Arc<Message>]) -> Vec<String> {
    messages.iter().filter(|message| message.role == Role::User).map(|message| message.text()).collect()
}

pub fn echoes(numbers: impl IntoIterator<Item = usize>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("scenario:echo {number}")).collect()
}

pub fn replacements(events: &[Event]) -> Vec<HistoryReason> {
    let reasons = events.iter().filter_map(|event| match &event.payload {
        Payload::ConversationHistoryReplaced(replaced) => Some(replaced.reason),
        _ => None,
    });
    reasons.collect()
}

pub fn paging_state(event: &Event) -> Option<&HistoryStateChanged> {
    match &event.payload {
        Payload::ConversationHistoryStateChanged(changed) => Some(changed),
        _ => None,
    }
}
