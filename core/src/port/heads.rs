//! What the deltas of one text share, which crosses once for all of them.

use foldhash::HashMap;
use serde::Serialize;

use crate::model::*;

/// A host's list of heads starts again once it is this long.
const MAX_KNOWN_HEADS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Head<'a> {
    pub conversation_id: &'a Id,
    turn_id: &'a Id,
    message_id: &'a Id,
    item_id: &'a Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
}

impl<'a> Head<'a> {
    /// The head, text and `prevSeq` of a delta that a row can stand for.
    pub fn split(event: &'a Event) -> Option<(Self, &'a str, u64)> {
        let (Payload::MessageDelta(delta), Origin::Notification) = (&event.payload, event.origin) else { return None };
        let head = Self {
            conversation_id: event.conversation_id.as_ref()?,
            turn_id: event.turn_id.as_ref()?,
            message_id: &delta.message_id,
            item_id: &delta.item_id,
            phase: delta.phase,
        };
        Some((head, &delta.delta, event.prev_seq?))
    }
}

/// The list of heads that a host keeps between batches. Without it, each batch repeats one for every conversation
/// that is writing.
#[derive(Default)]
pub(super) struct KnownHeads {
    length: usize,
    /// For each conversation, the rest of its last head and that head's place.
    latest: HashMap<Id, (Id, Id, Id, Option<Phase>, usize)>,
}

impl KnownHeads {
    /// Takes the known ones out of a batch's `heads`. Gives how many of its list the host keeps before it adds the
    /// others, and the place there of each of the batch's.
    pub fn leave_out(&mut self, heads: &mut Vec<Head<'_>>) -> (usize, Vec<usize>) {
        if self.length >= MAX_KNOWN_HEADS {
            *self = Self::default();
        }
        let (kept, mut places) = (self.length, Vec::with_capacity(heads.len()));
        heads.retain(|head| {
            let known = self.place_of(head);
            places.push(known.unwrap_or_else(|| self.add(head)));
            known.is_none()
        });
        (kept, places)
    }

    fn place_of(&self, head: &Head<'_>) -> Option<usize> {
        let (turn_id, message_id, item_id, phase, place) = self.latest.get(head.conversation_id)?;
        (*head == Head { turn_id, message_id, item_id, phase: *phase, ..*head }).then_some(*place)
    }

    fn add(&mut self, head: &Head<'_>) -> usize {
        let rest = (head.turn_id.clone(), head.message_id.clone(), head.item_id.clone(), head.phase, self.length);
        self.latest.insert(head.conversation_id.clone(), rest);
        self.length += 1;
        self.length - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_finds_every_head_in_its_list_which_stays_bounded() {
        let mut random = fastrand::Rng::with_seed(12);
        let ids: Vec<Id> = (0..3).map(|number| number.to_string().into()).collect();
        let (mut known, mut list, mut restarts) = (KnownHeads::default(), Vec::new(), 0);
        for _ in 0..3000 {
            let mut head = || {
                let [conversation_id, turn_id, message_id, item_id] = [3, 2, 2, 2].map(|n| &ids[random.usize(..n)]);
                Head {
                    conversation_id,
                    turn_id,
                    message_id,
                    item_id,
                    phase: random.bool().then_some(Phase::Commentary),
                }
            };
            let heads = vec![head(), head(), head(), head()];
            let mut sent = heads.clone();
            let (kept, places) = known.leave_out(&mut sent);
            restarts += usize::from(kept < list.len());
            list.truncate(kept);
            list.extend(sent);
            assert!(places.iter().map(|place| list[*place]).eq(heads));
            assert!(list.len() < MAX_KNOWN_HEADS + 4);
        }
        assert_eq!(restarts, 2);
    }

    #[test]
    fn a_conversation_that_goes_on_writing_sends_no_head() {
        let (one, two) = (Id::from("one"), Id::from("two"));
        let head = |id| Head { conversation_id: id, turn_id: id, message_id: id, item_id: id, phase: None };
        let mut known = KnownHeads::default();
        assert_eq!(known.leave_out(&mut vec![head(&one), head(&two)]), (0, vec![0, 1]));

        let mut heads = vec![head(&two), head(&one)];
        assert_eq!(known.leave_out(&mut heads), (2, vec![1, 0]));
        assert!(heads.is_empty());
    }
}
