//! A second port on the same surface, through which one remote client acts.

use std::future::poll_fn;
use std::sync::{Arc, Mutex};

use super::Port;
use super::callbacks::Callbacks;
use super::outbox::Outbox;
use super::remote::Connections;
use crate::lock::lock;

impl Port {
    /// It has ids, deliveries and handlers of its own.
    pub(super) fn guest(&self) -> Self {
        let outbox = Arc::new(Outbox::default());
        Self {
            channels: Mutex::default(),
            reports: Mutex::default(),
            streams: super::turns::Streams::default(),
            callbacks: Callbacks::new(outbox.clone()),
            outbox,
            notices: self.notices.clone(),
            listeners: self.listeners.clone(),
            logs: self.logs.clone(),
            has_unordered_keys: false,
            surface: self.surface.clone(),
            connections: Connections::default(),
            is_guest: true,
        }
    }

    /// Lets a call or a cursor run to its end unseen, where dropping it would abandon its prompt.
    pub(super) fn detach(&self, id: u64) {
        let Some(channel) = lock(&self.channels).remove(&id) else { return };
        let Some(mut source) = lock(&channel.state).0.take() else { return };
        let is_cursor = channel.progress.is_some();
        self.actor().spawn(async move {
            while matches!(poll_fn(|context| source(context.waker())).await, Ok(Some(_))) && is_cursor {}
        });
    }
}
