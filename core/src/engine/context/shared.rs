//! Lists and texts whose successive values share what they have in common, so that an event can hold each cheaply.

use std::sync::{Arc, Mutex};

use crate::lock::lock;
use crate::model::KeptRun;
use crate::replica::kept;

/// A copy of a list shares whole chunks of this many items, and a change copies the references of one chunk.
const CHUNK: usize = 64;

pub(crate) struct SharedList<T>(Vec<Arc<Vec<Arc<T>>>>);

impl<T> SharedList<T> {
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * CHUNK + last.len())
    }

    pub fn get(&self, place: usize) -> &Arc<T> {
        &self.0[place / CHUNK][place % CHUNK]
    }

    /// Sets the item at `place`; one past the end adds it.
    pub fn set(&mut self, place: usize, item: Arc<T>) {
        if place == self.0.len() * CHUNK {
            self.0.push(Arc::default());
        }
        let chunk = Arc::make_mut(&mut self.0[place / CHUNK]);
        match chunk.get_mut(place % CHUNK) {
            Some(old) => *old = item,
            None => chunk.push(item),
        }
    }

    /// The list that keeps those runs of this one, with `given` in the other places.
    pub fn edited(&self, given: &[T], kept: &[KeptRun]) -> Self
    where
        T: Clone,
    {
        let unmoved = kept.first().filter(|run| (run.index, run.source) == (0, 0)).map_or(0, |run| run.count);
        let mut list = Self(self.0[..unmoved / CHUNK].to_vec());
        let mut given = given.iter().cloned().map(Arc::new);
        for run in kept {
            for (place, item) in (list.len()..run.index).zip(given.by_ref()) {
                list.set(place, item);
            }
            for offset in list.len() - run.index..run.count {
                list.set(run.index + offset, self.get(run.source + offset).clone());
            }
        }
        given.for_each(|item| list.set(list.len(), item));
        list
    }

    /// The runs that it shares with an earlier value, and copies of its other items.
    pub fn since(&self, earlier: &Self) -> (Vec<KeptRun>, Vec<T>)
    where
        T: Clone,
    {
        let kept = kept::shared(earlier.len(), self.len(), |source, index| {
            let chunk = &self.0[index / CHUNK];
            if source == index && Arc::ptr_eq(chunk, &earlier.0[index / CHUNK]) {
                return chunk.len() - index % CHUNK;
            }
            Arc::ptr_eq(earlier.get(source), self.get(index)).into()
        });
        let others = kept::other_places(&kept, self.len()).map(|place| T::clone(self.get(place))).collect();
        (kept, others)
    }

    /// The bytes of references that a changed copy holds of its own.
    pub fn overhead(&self) -> usize {
        (self.0.len() + self.len().min(CHUNK)) * size_of::<usize>()
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for SharedList<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A text that only grows. Each value is a prefix of one buffer.
#[derive(Clone, Default)]
pub(crate) struct SharedText {
    buffer: Arc<Mutex<String>>,
    length: usize,
}

impl SharedText {
    pub fn len(&self) -> usize {
        self.length
    }

    /// Only the latest value may grow.
    pub fn push(&mut self, text: &str) {
        lock(&self.buffer).push_str(text);
        self.length += text.len();
    }

    pub fn text(&self) -> String {
        lock(&self.buffer)[..self.length].into()
    }

    /// Whether it is `earlier` with `added` more bytes.
    pub fn follows(&self, earlier: &Self, added: usize) -> bool {
        Arc::ptr_eq(&self.buffer, &earlier.buffer) && earlier.length + added == self.length
    }
}
