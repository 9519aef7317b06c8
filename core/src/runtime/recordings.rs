//! The checkpoint store of a surface, and the recordings that are open in it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use tokio::sync::OwnedMutexGuard;

use crate::checkpoints::{Recording, Store};
use crate::lock::lock;
use crate::model::*;

#[derive(Default)]
pub(crate) struct Recordings {
    location: Mutex<Option<Arc<Location>>>,
    slots: Mutex<HashMap<Id, Arc<tokio::sync::Mutex<Slot>>>>,
}

/// The store for the server that was last reached.
pub(crate) struct Location {
    pub store: Store,
    /// Whether that server has shown that it sees the store, and so this machine's files.
    pub is_confirmed: AtomicBool,
}

/// What one conversation has in the store.
#[derive(Default)]
pub(crate) struct Slot {
    pub recording: Option<Recording>,
    /// The conversation is ephemeral, so its checkpoints go when the surface closes.
    pub is_ephemeral: bool,
}

impl Recordings {
    /// `codex_home` is absent for a server on another machine.
    pub fn locate(&self, options: &SurfaceOptions, codex_home: Option<&Path>) {
        let env = match &options.transport {
            Some(TransportOptions::Stdio(stdio)) => stdio.env.clone().unwrap_or_default(),
            _ => Default::default(),
        };
        let env = env.into_iter().map(|(name, value)| (name, value.expose().to_owned())).collect();
        let store = codex_home.map(|home| Store::new(home, &options.checkpoint_store.clone().unwrap_or_default(), env));
        *lock(&self.location) = store.map(|store| Arc::new(Location { store, is_confirmed: AtomicBool::new(false) }));
    }

    pub fn location(&self) -> Option<Arc<Location>> {
        lock(&self.location).clone()
    }

    /// Waits for the conversation's earlier work in the store. Callers get the slot in the order in which they ask.
    pub async fn slot(&self, id: &Id) -> OwnedMutexGuard<Slot> {
        let slot = {
            let mut slots = lock(&self.slots);
            let is_empty = |slot: &Slot| slot.recording.is_none() && !slot.is_ephemeral;
            slots.retain(|_, slot| Arc::strong_count(slot) > 1 || !slot.try_lock().is_ok_and(|slot| is_empty(&slot)));
            slots.entry(id.clone()).or_default().clone()
        };
        slot.lock_owned().await
    }

    /// Waits for all work in the store. If the server is gone, so are its turns, and they get their last checkpoints.
    pub(super) async fn close(&self, is_server_gone: bool) {
        let ids: Vec<Id> = lock(&self.slots).keys().cloned().collect();
        for id in ids {
            let Slot { recording, is_ephemeral } = std::mem::take(&mut *self.slot(&id).await);
            let Some(location) = self.location() else { continue };
            let finished = location.run(move |store| match recording {
                _ if is_ephemeral => store.forget(&id, recording),
                Some(recording) if is_server_gone => store.end(recording),
                _ => Ok(()),
            });
            if let Err(error) = finished.await {
                tracing::warn!("a checkpoint failed on close: {error}");
            }
        }
    }
}

impl Location {
    /// Runs work in the store off the surface's thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Result<T> {
        let store = self.store.clone();
        let done = tokio::task::spawn_blocking(move || work(&store)).await;
        done.unwrap_or_else(|error| Err(Error::new(ErrorCode::Internal, error.to_string())))
    }
}
