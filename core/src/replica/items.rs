//! Where the running turn's items are among its parts, so that finding one does not read the whole turn.

use foldhash::HashMap;

use super::shapes::item_of;
use crate::model::*;

/// For each item of one turn, a place that none of its parts comes before, in whichever message they are.
#[derive(Debug, Clone, Default)]
pub(super) struct ItemPlaces {
    turn: Option<Id>,
    first: HashMap<Id, usize>,
}

impl ItemPlaces {
    pub fn of_turn(turn: Id) -> Self {
        Self { turn: Some(turn), first: HashMap::default() }
    }

    pub fn covers(&self, message: &Message) -> bool {
        self.turn.is_some() && self.turn == message.turn_id
    }

    /// Where to start looking for an item's parts in a message.
    pub fn start(&self, message: &Message, item: &str) -> usize {
        let end = message.parts.len();
        if self.covers(message) { self.first.get(item).map_or(end, |first| end.min(*first)) } else { 0 }
    }

    /// Takes note of parts that are new or have moved.
    pub fn note(&mut self, message: &Message, places: impl IntoIterator<Item = usize>) {
        if self.covers(message) {
            for (item, place) in places.into_iter().filter_map(|place| Some((item_of(&message.parts[place])?, place))) {
                let first = self.first.entry(item.clone()).or_insert(place);
                *first = place.min(*first);
            }
        }
    }
}
