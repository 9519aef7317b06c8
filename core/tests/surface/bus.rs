use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use codex_surface::TypedEventBus;

struct Ping(u32);
struct Pong;

type Log = Arc<Mutex<Vec<String>>>;

fn note(log: &Log, name: &'static str) -> impl Fn(&Ping) + Send + Sync + use<> {
    let log = log.clone();
    move |ping| log.lock().unwrap().push(format!("{name}{}", ping.0))
}

#[test]
fn listeners_of_a_type_run_in_order_until_removed() {
    let (bus, log) = (TypedEventBus::new(), Log::default());
    let first = bus.on(note(&log, "a"));
    bus.once(note(&log, "b"));
    bus.on(note(&log, "c"));
    bus.on(|_: &Pong| panic!("another type"));
    bus.emit(&Ping(1));
    first.unsubscribe();
    first.unsubscribe();
    bus.emit(&Ping(2));
    assert_eq!(*log.lock().unwrap(), ["a1", "b1", "c1", "c2"]);

    bus.clear::<Ping>();
    assert_eq!((bus.listener_count::<Ping>(), bus.listener_count::<Pong>()), (0, 1));
    bus.clear_all();
    assert_eq!(bus.listener_count::<Pong>(), 0);
}

#[test]
fn changes_during_an_emit_count_from_the_next() {
    let (bus, log) = (TypedEventBus::new(), Log::default());
    let (same, added) = (bus.clone(), note(&log, "added"));
    bus.once(move |_: &Ping| {
        assert_eq!(same.listener_count::<Ping>(), 1, "it is removed before it runs");
        same.clear::<Ping>();
        same.on(added);
    });
    bus.on(note(&log, "removed"));
    bus.emit(&Ping(1));
    bus.emit(&Ping(2));
    assert_eq!(*log.lock().unwrap(), ["removed1", "added2"]);
}

#[test]
fn the_first_panic_goes_on_after_the_rest_have_run() {
    let (bus, log) = (TypedEventBus::new(), Log::default());
    bus.on(|_: &Ping| panic!("first"));
    bus.on(|_: &Ping| panic!("second"));
    bus.on(note(&log, "a"));
    let panic = catch_unwind(AssertUnwindSafe(|| bus.emit(&Ping(1)))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"first"));
    assert_eq!(*log.lock().unwrap(), ["a1"]);
}
