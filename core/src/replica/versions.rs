//! Lets events refer to a message's large parts with no copy of each, for as long as the state has them unchanged.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, Weak};

use foldhash::HashMap;

use super::kept;
use crate::model::*;

/// A part as it was at one moment. The value is in the event that first had it, in the state, or else copied to here.
pub(crate) struct PartVersion {
    in_event: Weak<Part>,
    copy: OnceLock<Saved>,
}

#[cfg_attr(not(feature = "client"), expect(dead_code, reason = "only the engine makes and reads versions"))]
enum Saved {
    Part(Arc<Part>),
    /// Its place in a message that has left the state, and so changes no more.
    InMessage(Arc<Message>, usize),
}

#[cfg(feature = "client")]
impl PartVersion {
    pub fn with_copy(part: Arc<Part>) -> Self {
        Self { in_event: Weak::new(), copy: Saved::Part(part).into() }
    }

    /// An event must hold `part`, and the state that has the same value must then track the result.
    pub fn without_copy(part: &Arc<Part>) -> Self {
        Self { in_event: Arc::downgrade(part), copy: OnceLock::new() }
    }

    pub fn has_copy(&self) -> bool {
        self.copy.get().is_some()
    }

    /// `None` while only the state has the value.
    pub fn get(&self) -> Option<Arc<Part>> {
        match self.copy.get() {
            None => self.in_event.upgrade(),
            Some(Saved::Part(part)) => Some(part.clone()),
            Some(Saved::InMessage(message, place)) => Some(Arc::new(message.parts[*place].clone())),
        }
    }
}

/// For each message, the versions without a copy, by the place of the part that has their value.
#[derive(Debug, Default)]
pub(super) struct TrackedVersions(HashMap<Id, BTreeMap<usize, Weak<PartVersion>>>);

impl TrackedVersions {
    #[cfg(feature = "client")]
    pub fn add(&mut self, message: &Message, place: usize, version: &Arc<PartVersion>) {
        let part = &message.parts[place];
        debug_assert!(version.get().is_none_or(|own| *own == *part));
        let (places, version) = (self.0.entry(message.id.clone()).or_default(), Arc::downgrade(version));
        if let Some(earlier) = places.insert(place, version.clone()).filter(|earlier| !earlier.ptr_eq(&version)) {
            give_copy(&earlier, part);
        }
    }

    /// Must come before the part at `place` changes.
    pub fn release(&mut self, message: &Message, place: usize) {
        if let Some(version) = self.0.get_mut(&message.id).and_then(|places| places.remove(&place)) {
            give_copy(&version, &message.parts[place]);
        }
    }

    /// Must come before the message loses all of its parts but these runs.
    pub fn keep_only(&mut self, message: &Message, kept: &[KeptRun]) {
        let Some(places) = self.0.get_mut(&message.id) else { return };
        for (place, version) in places.split_off(&kept::unmoved(kept)) {
            match kept[kept.partition_point(|run| run.source + run.count <= place)..].first() {
                Some(run) if run.source <= place => drop(places.insert(run.index + place - run.source, version)),
                _ => give_copy(&version, &message.parts[place]),
            }
        }
    }

    /// Hands a message that leaves the state to its versions, which is far less work than copying its parts.
    pub fn hand_over(&mut self, message: &Arc<Message>) {
        for (place, version) in self.0.remove(&message.id).into_iter().flatten() {
            if let Some(version) = version.upgrade() {
                version.copy.get_or_init(|| Saved::InMessage(message.clone(), place));
            }
        }
    }

    #[cfg(feature = "client")]
    pub fn copy_all(&self, message: &Message) {
        for (place, version) in self.0.get(&message.id).into_iter().flatten() {
            give_copy(version, &message.parts[*place]);
        }
    }

    /// Forgets the messages that no event refers to any longer.
    pub fn prune(&mut self) {
        self.0.retain(|_, places| places.values().any(|version| version.strong_count() > 0));
    }
}

/// A copy of a state changes in its own time, so no version may depend on it.
impl Clone for TrackedVersions {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn give_copy(version: &Weak<PartVersion>, part: &Part) {
    if let Some(version) = version.upgrade() {
        version.copy.get_or_init(|| Saved::Part(version.in_event.upgrade().unwrap_or_else(|| Arc::new(part.clone()))));
    }
}
