//! A bus for the host's own events, and the handle that every listener is removed by.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::lock::lock;

/// Removes a listener. Dropping it leaves the listener in place.
#[derive(Clone)]
pub struct Subscription {
    remove: Arc<dyn Fn() + Send + Sync>,
    /// Absent for a listener that is called at once, and so is never behind.
    caught_up: Option<Arc<dyn Fn() -> Wait + Send + Sync>>,
}

type Wait = Pin<Box<dyn Future<Output = ()> + Send>>;

impl Subscription {
    pub(crate) fn new(remove: impl Fn() + Send + Sync + 'static) -> Self {
        Self { remove: Arc::new(remove), caught_up: None }
    }

    #[cfg(feature = "client")]
    pub(crate) fn catching_up(self, caught_up: impl Fn() -> Wait + Send + Sync + 'static) -> Self {
        Self { caught_up: Some(Arc::new(caught_up)), ..self }
    }

    /// Removes the listener, without waiting for a call that is under way. Repeating it does nothing.
    pub fn unsubscribe(&self) {
        (self.remove)();
    }

    /// Waits until the listener has returned from every event published before this call, or has been removed. Inside
    /// the listener itself it does not wait.
    pub fn caught_up(&self) -> impl Future<Output = ()> + Send + use<> {
        self.caught_up.as_ref().map_or_else(|| Box::pin(async {}) as Wait, |caught_up| caught_up())
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Subscription").finish_non_exhaustive()
    }
}

/// Carries the host's own events, each named by its type. Clones share their listeners.
///
/// ```
/// struct Refreshed {
///     source: &'static str,
/// }
///
/// let bus = codex_surface::TypedEventBus::new();
/// let subscription = bus.on(|event: &Refreshed| println!("{}", event.source));
/// bus.emit(&Refreshed { source: "codex" });
/// subscription.unsubscribe();
/// assert_eq!(bus.listener_count::<Refreshed>(), 0);
/// ```
#[derive(Clone, Default)]
pub struct TypedEventBus(Arc<Listeners>);

#[derive(Default)]
struct Listeners {
    by_type: Mutex<HashMap<TypeId, Vec<Arc<Listener>>>>,
    next_id: AtomicU64,
}

type Call = dyn Fn(&dyn Any) + Send + Sync;

struct Listener {
    id: u64,
    once: bool,
    call: Box<Call>,
}

impl TypedEventBus {
    /// A bus with no listeners.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `listener` with every later event of type `E`.
    pub fn on<E: 'static>(&self, listener: impl Fn(&E) + Send + Sync + 'static) -> Subscription {
        self.add(false, listener)
    }

    /// Calls `listener` with the next event of type `E`. It is removed before it runs.
    pub fn once<E: 'static>(&self, listener: impl FnOnce(&E) + Send + 'static) -> Subscription {
        let listener = Mutex::new(Some(listener));
        self.add(true, move |event| {
            let listener = lock(&listener).take();
            if let Some(listener) = listener {
                listener(event);
            }
        })
    }

    /// Calls the present listeners of `E` on this thread, in the order they were added. Additions and removals that
    /// they make count from the next emit.
    ///
    /// # Panics
    ///
    /// If a listener panics, the rest still run, and then the first panic goes on.
    pub fn emit<E: 'static>(&self, event: &E) {
        let listeners = lock(&self.0.by_type).get(&TypeId::of::<E>()).cloned().unwrap_or_default();
        let mut first_panic = None;
        for listener in listeners {
            if listener.once {
                self.0.remove(TypeId::of::<E>(), listener.id);
            }
            let panic = catch_unwind(AssertUnwindSafe(|| (listener.call)(event))).err();
            first_panic = first_panic.or(panic);
        }
        if let Some(panic) = first_panic {
            resume_unwind(panic);
        }
    }

    /// How many listeners `E` has.
    pub fn listener_count<E: 'static>(&self) -> usize {
        lock(&self.0.by_type).get(&TypeId::of::<E>()).map_or(0, Vec::len)
    }

    /// Removes the listeners of `E`.
    pub fn clear<E: 'static>(&self) {
        let _dropped_after_unlocking = lock(&self.0.by_type).remove(&TypeId::of::<E>());
    }

    /// Removes every listener.
    pub fn clear_all(&self) {
        let _dropped_after_unlocking = std::mem::take(&mut *lock(&self.0.by_type));
    }

    fn add<E: 'static>(&self, once: bool, listener: impl Fn(&E) + Send + Sync + 'static) -> Subscription {
        let id = self.0.next_id.fetch_add(1, Ordering::Relaxed);
        let call = Box::new(move |event: &dyn Any| event.downcast_ref().map_or((), &listener));
        lock(&self.0.by_type).entry(TypeId::of::<E>()).or_default().push(Arc::new(Listener { id, once, call }));
        let listeners = Arc::downgrade(&self.0);
        Subscription::new(move || drop(listeners.upgrade().and_then(|all| all.remove(TypeId::of::<E>(), id))))
    }
}

impl Listeners {
    /// Returns the listener, so that what it captured is dropped outside the lock.
    fn remove(&self, event_type: TypeId, id: u64) -> Option<Arc<Listener>> {
        let mut by_type = lock(&self.by_type);
        let listeners = by_type.get_mut(&event_type)?;
        let index = listeners.iter().position(|listener| listener.id == id)?;
        Some(listeners.remove(index))
    }
}

impl fmt::Debug for TypedEventBus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TypedEventBus").finish_non_exhaustive()
    }
}
