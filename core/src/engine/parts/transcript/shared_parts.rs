//! The parts of the message that a turn last updated, in the form that its events share.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::engine::context::{SharedList, Whole};
use crate::model::*;
use crate::replica::{PartVersion, kept, shapes};

/// A smaller part costs less to keep twice than to track.
const LARGE_PART_BYTES: usize = 2 << 10;

/// It catches up with the state at each update.
#[derive(Default)]
pub(super) struct SharedParts {
    message_id: Id,
    list: SharedList<PartVersion>,
    bytes: usize,
    /// The tool parts that events hold already, which need no second copy.
    completed: HashMap<Id, Arc<Part>>,
}

/// What goes with one `message.updated`.
pub(super) struct SharedUpdate {
    pub whole: Whole,
    /// How many bytes were copied for it that neither it nor another event counts.
    pub copied: usize,
    /// The versions that the state must track once it has taken the event, with their places.
    pub to_track: Vec<(usize, Arc<PartVersion>)>,
}

impl SharedParts {
    pub fn note_completed(&mut self, id: Id, part: Arc<Part>) {
        self.completed.insert(id, part);
    }

    /// Becomes the parts that keep those runs of `old`, with `given` in the other places. `changed` has the places
    /// of `old` that are no longer as the last update left them, or is `None` if that is not known.
    pub fn update(
        &mut self,
        old: &Message,
        changed: Option<BTreeSet<usize>>,
        given: &[Part],
        kept: &[KeptRun],
    ) -> SharedUpdate {
        if changed.is_none() || self.message_id != old.id {
            (self.message_id, self.list, self.bytes) = (old.id.clone(), SharedList::default(), 0);
        }
        let (earlier, mut large, mut copied) = (self.list.clone(), Vec::new(), 0);
        let mut version_of = |part: Arc<Part>, size: usize| {
            if size < LARGE_PART_BYTES {
                return PartVersion::with_copy(part);
            }
            let version = PartVersion::without_copy(&part);
            large.push(part);
            version
        };

        let known = earlier.len();
        for place in changed.into_iter().flatten().filter(|place| *place < known).chain(known..old.parts.len()) {
            let part = &old.parts[place];
            let completed = shapes::item_of(part).and_then(|id| self.completed.remove(id)).filter(|it| **it == *part);
            let size = size::of_part(part);
            self.bytes += if place < known { 0 } else { size };
            copied += if completed.is_some() { 0 } else { size };
            self.list.set(place, version_of(completed.unwrap_or_else(|| Arc::new(part.clone())), size).into());
        }
        let given = given.iter().map(|part| {
            let size = size::of_part(part);
            self.bytes += size;
            version_of(Arc::new(part.clone()), size)
        });
        self.list = self.list.edited(given, kept);

        let to_track = if large.is_empty() { Vec::new() } else { self.without_copy_since(&earlier) };
        let whole = Whole::Parts { list: self.list.clone(), bytes: self.bytes, _large: large };
        SharedUpdate { whole, copied, to_track }
    }

    fn without_copy_since(&self, earlier: &SharedList<PartVersion>) -> Vec<(usize, Arc<PartVersion>)> {
        let (kept, others) = self.list.since(earlier);
        let placed = kept::other_places(&kept, self.list.len()).zip(others);
        placed.filter(|(_, version)| !version.has_copy()).map(|(place, version)| (place, version.clone())).collect()
    }
}
