use std::pin::{Pin, pin};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Instant;

use codex_surface::*;
pub use codex_surface_kit::{DEADLINE, Fake, Lab, Launch, frames};
pub use serde_json::json;

/// Blocks on a future with no runtime at all, which shows that any executor will do.
#[track_caller]
pub fn wait<T>(future: impl Future<Output = T>) -> T {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (mut future, start) = (pin!(future), Instant::now());
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return value;
        }
        thread::park_timeout(DEADLINE.saturating_sub(start.elapsed()));
        assert!(start.elapsed() < DEADLINE, "the future was not woken");
    }
}

/// Polls a future once, so that its work is under way.
pub fn begin<F: Future>(future: F) -> Pin<Box<F>> {
    let mut future = Box::pin(future);
    assert!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    future
}

pub fn options(launch: Launch) -> SurfaceOptions {
    let env = launch.env.into_iter().map(|(name, value)| (name, value.into_value()));
    let env: std::collections::BTreeMap<String, Secret> = env.collect();
    SurfaceOptions::new().transport(StdioTransport::new().command(launch.command).env(env))
}

pub fn lab_options(lab: &Lab) -> SurfaceOptions {
    options(lab.launch()).cwd(lab.workspace())
}

/// A surface with one conversation. It closes before its server's files go.
pub struct Rig<Server> {
    pub surface: Surface,
    pub chat: Conversation,
    pub server: Server,
}

impl<Server> Rig<Server> {
    pub fn new(surface: Result<Surface>, server: Server) -> Self {
        let surface = surface.unwrap();
        Self { chat: wait(surface.start_conversation(None)).unwrap(), surface, server }
    }

    pub fn run(&self, prompt: &str) -> RunResult {
        wait(self.chat.run(prompt, None)).unwrap()
    }
}

impl<Server> Drop for Rig<Server> {
    fn drop(&mut self) {
        let _ = wait(self.surface.close());
    }
}

pub fn real() -> Rig<Lab> {
    let lab = Lab::start();
    Rig::new(Surface::new(lab_options(&lab)), lab)
}

pub fn fake() -> Rig<Fake> {
    fake_with(|options| options)
}

pub fn fake_with(adjust: impl FnOnce(SurfaceOptions) -> SurfaceOptions) -> Rig<Fake> {
    let fake = Fake::start();
    Rig::new(Surface::new(adjust(options(fake.launch()))), fake)
}

/// Waits out the catalogs that load after a conversation starts, so that a snapshot and a cursor taken one after the
/// other begin at the same event. The fake answers in order, so a round trip overtakes nothing.
pub fn settle(seq_after_round_trip: impl Fn() -> u64) {
    while [(); 3].map(|()| seq_after_round_trip()).windows(2).any(|pair| pair[0] != pair[1]) {}
}

/// What a callback was given.
pub struct Inbox<T>(Receiver<T>);

pub fn inbox<T: Send>() -> (impl Fn(T) + Clone + Send + Sync, Inbox<T>) {
    let (sender, receiver) = channel();
    (move |value| drop(sender.send(value)), Inbox(receiver))
}

impl<T> Inbox<T> {
    #[track_caller]
    pub fn next(&self) -> T {
        self.0.recv_timeout(DEADLINE).expect("the callback is called")
    }

    #[track_caller]
    pub fn through(&self, last: impl Fn(&T) -> bool) -> Vec<T> {
        let mut all = vec![self.next()];
        while !all.last().is_some_and(&last) {
            all.push(self.next());
        }
        all
    }

    /// Everything until the callback is dropped.
    #[track_caller]
    pub fn rest(&self) -> Vec<T> {
        let mut all = Vec::new();
        loop {
            match self.0.recv_timeout(DEADLINE) {
                Ok(value) => all.push(value),
                Err(RecvTimeoutError::Disconnected) => return all,
                Err(RecvTimeoutError::Timeout) => panic!("the callback was never dropped"),
            }
        }
    }
}

/// A callback that blocks until the returned guard is dropped.
pub fn gate() -> (impl Fn() + Send + Sync, impl Sized) {
    let (guard, receiver) = channel::<()>();
    let receiver = Mutex::new(receiver);
    (move || _ = receiver.lock().unwrap().recv(), guard)
}

pub fn listen(chat: &Conversation) -> Inbox<Event> {
    let (send, inbox) = inbox();
    chat.on_event(move |event| send(event.clone()));
    inbox
}

/// A listener's events, for a test that asks what has happened so far.
pub struct Heard {
    pub events: Inbox<Event>,
    subscription: Subscription,
}

impl Heard {
    pub fn new(add: impl FnOnce(Box<dyn Fn(&Event) + Send + Sync>) -> Subscription) -> Self {
        let (send, events) = inbox();
        Self { events, subscription: add(Box::new(move |event| send(event.clone()))) }
    }

    pub fn of_surface(surface: &Surface) -> Self {
        Self::new(|listener| surface.on_event(listener))
    }

    /// Every event published before this call that has not been taken yet.
    #[track_caller]
    pub fn so_far(&self) -> Vec<Event> {
        wait(self.subscription.caught_up());
        self.events.0.try_iter().collect()
    }
}

impl Drop for Heard {
    fn drop(&mut self) {
        self.subscription.unsubscribe();
    }
}

pub fn is(event_type: &str) -> impl Fn(&Event) -> bool {
    move |event| event.event_type() == event_type
}

/// The events of a stream through the first of a type.
#[track_caller]
pub fn stream_through(stream: &mut TurnStream, event_type: &str) -> Vec<Arc<Event>> {
    let mut all: Vec<Arc<Event>> = Vec::new();
    while all.last().is_none_or(|event| event.event_type() != event_type) {
        all.push(wait(stream.next()).expect("the stream goes on").unwrap());
    }
    all
}

/// The rest of a stream, and the code of its error.
pub fn drain(mut stream: TurnStream) -> (Vec<Arc<Event>>, Option<ErrorCode>) {
    let (mut events, mut code) = (Vec::new(), None);
    while let Some(next) = wait(stream.next()) {
        assert_eq!(code, None, "nothing follows an error");
        match next {
            Ok(event) => events.push(event),
            Err(error) => code = Some(error.code),
        }
    }
    (events, code)
}

pub fn text_of<E: std::borrow::Borrow<Event>>(events: &[E]) -> String {
    let deltas = events.iter().filter_map(|event| match &event.borrow().payload {
        Payload::MessageDelta(delta) => Some(delta.delta.as_str()),
        _ => None,
    });
    deltas.collect()
}

pub fn end_status(event: &Event) -> TurnStatus {
    let Payload::TurnCompleted(end) = &event.payload else { panic!("not an end: {event:?}") };
    end.status
}
