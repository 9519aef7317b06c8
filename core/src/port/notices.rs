//! Hands the host its notices one at a time, so that it needs no queue of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::DeliveryKind;
use super::outbox::Outbox;
use crate::Json;
use crate::host::listeners::{ListenerId, Listeners};
use crate::host::notices::Notices;

/// The host's reader of notices. Its cursors, which name its other listeners, are numbered from 1.
const READER: ListenerId = ListenerId(0);
/// An event loop reads no more than this many in a row, so that a server that never stops writing cannot starve it.
const MAX_IN_A_ROW: u32 = 256;

pub(super) struct JsonNotices {
    waiting: Notices<String>,
    outbox: Arc<Outbox>,
    read_in_a_row: AtomicU32,
}

impl JsonNotices {
    pub fn new(outbox: Arc<Outbox>, listeners: Arc<Listeners>) -> Arc<Self> {
        Arc::new(Self { waiting: Notices::new(listeners, READER), outbox, read_in_a_row: AtomicU32::new(0) })
    }

    pub fn push(&self, notice: &Json, may_drop: bool) {
        let json = notice.to_string();
        let size = may_drop.then_some(json.len());
        if self.waiting.push(json, size) {
            self.ask_for_reader();
        }
    }

    /// The next notice. After `None`, the host reads again only when it is asked to.
    pub fn next(&self) -> Option<String> {
        let must_pause = self.read_in_a_row.fetch_add(1, Ordering::Relaxed) == MAX_IN_A_ROW && self.outbox.has_alarm();
        let notice = if must_pause { None } else { self.waiting.next() };
        if notice.is_none() {
            self.read_in_a_row.store(0, Ordering::Relaxed);
        }
        if must_pause {
            self.ask_for_reader();
        }
        notice
    }

    fn ask_for_reader(&self) {
        self.outbox.push(0, DeliveryKind::Callback, r#"{"name":"notices"}"#.into());
    }
}
