//! Lists and texts whose successive values share what they have in common, so that an event can hold each cheaply.

use std::sync::{Arc, Mutex};

use crate::lock::lock;
use crate::model::KeptRun;
use crate::replica::kept;

/// A copy of a list shares whole chunks of this many items, and a change copies the references of one chunk.
const CHUNK: usize = 32;

type Chunk<T> = Arc<Vec<Arc<T>>>;

/// Nearly every change is near the end, so the last chunk stands apart and the others are shared as one.
pub(crate) struct SharedList<T> {
    full: Arc<Vec<Chunk<T>>>,
    last: Chunk<T>,
}

impl<T> SharedList<T> {
    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.last.len()
    }

    fn chunk_of(&self, place: usize) -> &Chunk<T> {
        self.full.get(place / CHUNK).unwrap_or(&self.last)
    }

    pub fn get(&self, place: usize) -> &Arc<T> {
        &self.chunk_of(place)[place % CHUNK]
    }

    /// Sets the item at `place`; one past the end adds it.
    pub fn set(&mut self, place: usize, item: Arc<T>) {
        if place == (self.full.len() + 1) * CHUNK {
            Arc::make_mut(&mut self.full).push(std::mem::take(&mut self.last));
        }
        let is_in_last = place / CHUNK == self.full.len();
        let chunk = if is_in_last { &mut self.last } else { &mut Arc::make_mut(&mut self.full)[place / CHUNK] };
        let chunk = Arc::make_mut(chunk);
        match chunk.get_mut(place % CHUNK) {
            Some(old) => *old = item,
            None => chunk.push(item),
        }
    }

    /// Its first `count` items.
    fn start(&self, count: usize) -> Self {
        let chunks = self.full.len().min(count / CHUNK);
        let full = if chunks == self.full.len() { self.full.clone() } else { Arc::new(self.full[..chunks].to_vec()) };
        let mut last = Vec::with_capacity(CHUNK);
        last.extend_from_slice(&self.chunk_of(chunks * CHUNK)[..count - chunks * CHUNK]);
        Self { full, last: Arc::new(last) }
    }

    /// The list that keeps those runs of this one, with `given` in the other places.
    pub fn edited(&self, given: impl IntoIterator<Item = T>, kept: &[KeptRun]) -> Self {
        let mut list = self.start(kept::unmoved(kept));
        let mut given = given.into_iter().map(Arc::new);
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

    /// The runs that it shares with an earlier value, and its other items.
    pub fn since(&self, earlier: &Self) -> (Vec<KeptRun>, Vec<&Arc<T>>) {
        let shared_start = if Arc::ptr_eq(&self.full, &earlier.full) { self.full.len() * CHUNK } else { 0 };
        let kept = kept::shared(earlier.len(), self.len(), |source, index| {
            let chunk = self.chunk_of(index);
            if source == index && index < shared_start {
                shared_start - index
            } else if source == index && Arc::ptr_eq(chunk, earlier.chunk_of(index)) {
                chunk.len() - index % CHUNK
            } else {
                Arc::ptr_eq(earlier.get(source), self.get(index)).into()
            }
        });
        let others = kept::other_places(&kept, self.len()).map(|place| self.get(place)).collect();
        (kept, others)
    }

    /// The most bytes of references that a changed copy holds of its own.
    pub fn overhead(&self) -> usize {
        (self.full.len() + CHUNK) * size_of::<usize>()
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self { full: Arc::default(), last: Arc::default() }
    }
}

impl<T> Clone for SharedList<T> {
    fn clone(&self) -> Self {
        Self { full: self.full.clone(), last: self.last.clone() }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_across_chunks_spare_earlier_values_and_a_reader_gets_only_what_changed() {
        let mut random = fastrand::Rng::with_seed(12);
        let items = |list: &SharedList<usize>| (0..list.len()).map(|place| **list.get(place)).collect::<Vec<_>>();
        let (mut list, mut expected) = (SharedList::default(), Vec::new());
        for step in 0..600 {
            let (earlier, mut read) = (list.clone(), expected.clone());
            let length = expected.len();
            let place = if random.u8(..4) == 0 { random.usize(..=length) } else { length };
            let given = if random.bool() {
                expected.splice(place..length.min(place + 1), [step]);
                list.set(place, Arc::new(step));
                vec![step]
            } else {
                let removed = Vec::from_iter((place < length && random.bool()).then_some(place));
                let given = vec![step; random.usize(..3)];
                expected.splice(place..place + removed.len(), given.clone());
                list = list.edited(given.clone(), &kept::around(length, &removed, place, given.len()));
                given
            };
            assert_eq!((items(&list), items(&earlier)), (expected.clone(), read.clone()));

            let (kept, others) = list.since(&earlier);
            let others = Vec::from_iter(others.into_iter().map(|item| **item));
            assert_eq!(others, given);
            kept::restore(&mut read, others, &kept);
            assert_eq!(read, expected);
        }
        assert!(list.len() > 4 * CHUNK);
    }
}
