//! Finds an item's place in a list by its id.

use std::ops::Range;

use foldhash::HashMap;

use crate::model::Id;

/// Places are stored relative to a movable origin, so a change at either end of the list costs only what it adds.
#[derive(Debug, Clone, Default)]
pub(super) struct Index {
    places: HashMap<Id, isize>,
    origin: isize,
}

impl Index {
    pub fn get(&self, id: &str) -> Option<usize> {
        self.places.get(id).map(|place| (place - self.origin) as usize)
    }

    /// Replaces a run of `list`, and returns what it held.
    pub fn splice<T>(&mut self, list: &mut Vec<T>, run: Range<usize>, new: Vec<T>, id: fn(&T) -> &Id) -> Vec<T> {
        let end = run.start + new.len();
        let growth = new.len() as isize - run.len() as isize;
        let old: Vec<T> = list.splice(run.clone(), new).collect();
        for item in &old {
            self.places.remove(id(item));
        }
        let moved = if growth == 0 {
            run.start..end
        } else if run.start < list.len() - end {
            self.origin -= growth;
            0..end
        } else {
            run.start..list.len()
        };
        for place in moved {
            self.places.insert(id(&list[place]).clone(), place as isize + self.origin);
        }
        old
    }
}
