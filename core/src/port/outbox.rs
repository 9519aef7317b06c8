//! What waits for the host's pump: finished deliveries, and the channels that have woken.

use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::task::{Wake, Waker};

use super::{Delivery, DeliveryKind};
use crate::lock::lock;

type Alarm = Arc<dyn Fn() + Send + Sync>;

#[derive(Default)]
pub(super) struct Outbox {
    state: Mutex<State>,
    filled: Condvar,
}

#[derive(Default)]
struct State {
    deliveries: Vec<Delivery>,
    woken: Vec<u64>,
    alarm: Option<Alarm>,
    /// The host has been told, and has not finished draining since.
    signalled: bool,
    stopped: bool,
}

pub(super) enum Taken {
    /// Serve these, then take again.
    Woken(Vec<u64>),
    Deliveries(Vec<Delivery>),
}

impl Outbox {
    pub fn push(&self, id: u64, kind: DeliveryKind, json: String) {
        self.fill(|state| state.deliveries.push(Delivery { id, kind, json }));
    }

    /// Takes a callback back, unless the host has drained it already.
    pub fn withdraw(&self, id: u64) -> bool {
        let deliveries = &mut lock(&self.state).deliveries;
        let place = deliveries.iter().position(|it| it.id == id && it.kind == DeliveryKind::Callback);
        place.map(|place| deliveries.remove(place)).is_some()
    }

    pub fn has_alarm(&self) -> bool {
        lock(&self.state).alarm.is_some()
    }

    /// A waker that marks the channel `id` as woken.
    pub fn waker(self: &Arc<Self>, id: u64) -> Waker {
        Arc::new(ChannelWaker { outbox: Arc::downgrade(self), id }).into()
    }

    /// Blocks until there is something to take; `false` once stopped.
    pub fn wait(&self) -> bool {
        let state = self.filled.wait_while(lock(&self.state), |state| !state.signalled && !state.stopped);
        !state.unwrap_or_else(PoisonError::into_inner).stopped
    }

    pub fn take(&self) -> Taken {
        let mut state = lock(&self.state);
        if state.woken.is_empty() {
            state.signalled = false;
            Taken::Deliveries(std::mem::take(&mut state.deliveries))
        } else {
            Taken::Woken(std::mem::take(&mut state.woken))
        }
    }

    pub fn set_alarm(&self, alarm: Option<Alarm>) {
        let mut state = lock(&self.state);
        let overdue = alarm.clone().filter(|_| state.signalled);
        let _dropped_after_unlocking = std::mem::replace(&mut state.alarm, alarm);
        drop(state);
        overdue.iter().for_each(|alarm| alarm());
    }

    pub fn stop(&self) {
        let stopped = State { stopped: true, ..State::default() };
        let _dropped_after_unlocking = std::mem::replace(&mut *lock(&self.state), stopped);
        self.filled.notify_all();
    }

    fn fill(&self, add: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        if state.stopped {
            return;
        }
        add(&mut state);
        if !std::mem::replace(&mut state.signalled, true) {
            let alarm = state.alarm.clone();
            drop(state);
            match alarm {
                Some(alarm) => alarm(),
                None => self.filled.notify_one(),
            }
        }
    }
}

struct ChannelWaker {
    outbox: Weak<Outbox>,
    id: u64,
}

impl Wake for ChannelWaker {
    fn wake(self: Arc<Self>) {
        if let Some(outbox) = self.outbox.upgrade() {
            outbox.fill(|state| state.woken.push(self.id));
        }
    }
}
