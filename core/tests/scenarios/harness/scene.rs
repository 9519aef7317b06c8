//! Driving a conversation, and reading what it did.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use codex_surface_kit::{Fake, Frame, Lab, Side};

use super::setup::Server;
use super::*;

/// Dropping a scene runs [`checks`] on it.
pub struct Scene {
    pub surface: Surface,
    pub(super) server: Server,
    /// Whether the frames are meant to fit the server's schema.
    pub(super) fits_schema: bool,
    /// The outline after a reload, where the usual rules do not give it.
    pub(super) reloaded_outline: Option<&'static [&'static str]>,
    pub(super) checks_reload: bool,
    chat: Option<Conversation>,
    record: Arc<(Mutex<Record>, Condvar)>,
    /// Where the events that queries see begin.
    from: usize,
    /// How many events of each type `next` has returned.
    taken: Mutex<HashMap<String, usize>>,
    /// A diagnostic that the scenario is meant to cause.
    pub(super) expected_diagnostic: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Record {
    /// Every event of the surface, so that the one with `seq` n is at n - 1.
    pub events: Vec<Json>,
    /// For each event of a conversation, the snapshot that a listener read.
    pub snapshots: Vec<Snapshot>,
    /// The same events, from a compact subscription.
    pub compact: Vec<Json>,
}

impl Scene {
    pub(super) fn new(server: Server, surface: Surface) -> Self {
        let record = Arc::<(Mutex<Record>, Condvar)>::default();
        let (shared, source) = (record.clone(), surface.clone());
        surface.on_event(move |event| {
            let snapshot = event.conversation_id.as_ref().map(|id| source.conversation(id).unwrap().snapshot());
            let mut record = shared.0.lock().unwrap();
            record.events.push(json!(event));
            record.snapshots.extend(snapshot);
            shared.1.notify_all();
        });
        let shared = record.clone();
        let record_compact = move |notification| {
            if let Notification::Event(next) = notification {
                shared.0.lock().unwrap().compact.push(json!(next.event));
                shared.1.notify_all();
            }
        };
        surface.subscribe(record_compact, SubscribeOptions::new().compact(true));
        let taken = Mutex::default();
        Self {
            surface,
            server,
            fits_schema: true,
            reloaded_outline: None,
            checks_reload: true,
            chat: None,
            record,
            from: 0,
            taken,
            expected_diagnostic: None,
        }
    }

    pub(super) fn begin(&mut self, chat: Option<Conversation>) {
        (self.from, self.chat) = (self.log().len(), chat);
    }

    pub fn real() -> Self {
        Setup::real().start()
    }

    pub fn fake() -> Self {
        Setup::fake().start()
    }

    /// For a scenario that sends what the server's schema does not allow.
    pub fn beyond_the_schema(mut self) -> Self {
        self.fits_schema = false;
        self
    }

    /// For a scenario whose conversation reloads as this outline, not as it was live.
    pub fn reloading_as(mut self, outline: &'static [&'static str]) -> Self {
        self.reloaded_outline = Some(outline);
        self
    }

    /// For a scenario whose turns the server does not store as they were seen, or not always.
    pub fn without_reloading(mut self) -> Self {
        self.checks_reload = false;
        self
    }

    /// For a scenario that makes the surface report a failure with this code.
    pub fn diagnosing(mut self, code: &'static str) -> Self {
        self.expected_diagnostic = Some(code);
        self
    }

    pub fn lab(&self) -> &Lab {
        let Server::Real(lab) = &self.server else { panic!("the server is fake") };
        lab
    }

    pub fn puppet(&self) -> &Fake {
        let Server::Fake(fake) = &self.server else { panic!("the server is real") };
        fake
    }

    pub fn chat(&self) -> &Conversation {
        self.chat.as_ref().expect("the scene has no conversation")
    }

    pub fn id(&self) -> &str {
        self.chat().id()
    }

    /// The absolute path of a file in the workspace.
    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.lab().workspace().display())
    }

    pub fn exists(&self, name: &str) -> bool {
        self.lab().workspace().join(name).exists()
    }

    #[track_caller]
    pub fn send(&self, prompt: &str) {
        self.chat().send_message(prompt, None).done();
    }

    /// Sends a prompt, waits for the next turn to end and returns its id.
    #[track_caller]
    pub fn play(&self, prompt: &str) -> String {
        self.send(prompt);
        text(&self.next("turn.completed")["turnId"]).to_owned()
    }

    /// Starts a turn that stalls after the word "Working" until the lab releases `key`, and returns its id.
    #[track_caller]
    pub fn hold(&self, key: &str) -> String {
        self.send(&format!("scenario:hold:{key}"));
        text(&self.next("message.delta")["turnId"]).to_owned()
    }

    /// The record, once it holds every event so far and `ready` accepts it.
    #[track_caller]
    pub(super) fn record(&self, what: &str, ready: impl Fn(&[Json]) -> bool) -> MutexGuard<'_, Record> {
        let (seq, (record, changed)) = (self.surface.snapshot().seq as usize, &*self.record);
        let waiting = |record: &mut Record| {
            record.events.len().min(record.compact.len()) < seq || !ready(&record.events[self.from..])
        };
        let (record, wait) = changed.wait_timeout_while(record.lock().unwrap(), DEADLINE, waiting).unwrap();
        if wait.timed_out() {
            let seen = column(&record.events[self.from..], "/type").join(" ");
            drop(record);
            panic!("gave up waiting for {what} after: {seen}");
        }
        record
    }

    /// Every event since the surface was made.
    pub fn log(&self) -> Vec<Json> {
        self.record("the listener", |_| true).events.clone()
    }

    /// Waits for the first event, of any conversation, that `wanted` accepts.
    #[track_caller]
    pub fn find(&self, what: &str, wanted: impl Fn(&Json) -> bool) -> Json {
        let record = self.record(what, |events| events.iter().any(&wanted));
        record.events[self.from..].iter().find(|event| wanted(event)).unwrap().clone()
    }

    fn is_own(&self, event: &Json) -> bool {
        self.chat.is_none() || event["conversationId"].is_null() || event["conversationId"] == self.id()
    }

    /// Waits for the next event of this type that is the surface's or the conversation's.
    #[track_caller]
    pub fn next(&self, kind: &str) -> Json {
        let count = *self.taken.lock().unwrap().entry(kind.into()).and_modify(|count| *count += 1).or_insert(1);
        let wanted = |event: &&Json| event["type"] == kind && self.is_own(event);
        drop(self.record(kind, |events| events.iter().filter(wanted).count() >= count));
        self.all(kind).swap_remove(count - 1)
    }

    fn own(&self) -> impl Iterator<Item = Json> {
        self.log().into_iter().skip(self.from).filter(|event| self.is_own(event))
    }

    /// The surface's and the conversation's events of this type so far.
    pub fn all(&self, kind: &str) -> Vec<Json> {
        self.own().filter(|event| event["type"] == kind).collect()
    }

    pub fn payloads(&self, kind: &str) -> Vec<Json> {
        self.all(kind).into_iter().map(|mut event| event["payload"].take()).collect()
    }

    /// The types, in order, of those events whose type begins with one of `prefixes`.
    pub fn types(&self, prefixes: &[&str]) -> Vec<String> {
        let types = self.own().map(|event| text(&event["type"]).to_owned());
        types.filter(|kind| prefixes.iter().any(|prefix| kind.starts_with(prefix))).collect()
    }

    pub fn diagnostics(&self) -> String {
        column(&self.payloads("surface.diagnostic"), "/message").join("\n")
    }

    pub fn state_of(&self, id: &str) -> Json {
        json!(self.surface.conversation(id).unwrap().snapshot())
    }

    pub fn state(&self) -> Json {
        self.state_of(self.id())
    }

    /// The assistant's parts of one type.
    pub fn parts(&self, kind: &str) -> Vec<Json> {
        let state = self.state();
        let messages = list(&state["messages"]).iter().filter(|message| message["role"] == "assistant");
        let parts = messages.flat_map(|message| list(&message["parts"]));
        parts.filter(|part| part["type"] == kind).cloned().collect()
    }

    pub fn outline_of(&self, id: &str) -> Vec<String> {
        outline(&self.state_of(id)["messages"])
    }

    pub fn outline(&self) -> Vec<String> {
        self.outline_of(self.id())
    }

    pub(super) fn frames(&self) -> Vec<Frame> {
        match &self.server {
            Server::Real(lab) => lab.tapped(),
            Server::Fake(fake) => fake.frames(),
        }
    }

    /// Makes a round trip, after which each side has read all that the other wrote before.
    pub fn settle(&self) {
        self.surface.request("collaborationMode/list", None).done();
    }

    fn written(&self) -> impl Iterator<Item = Json> {
        self.settle();
        self.frames().into_iter().filter(|frame| frame.from == Side::Client).map(|frame| frame.message)
    }

    /// The parameters of each request for `method` that the surface has sent.
    pub fn sent(&self, method: &str) -> Vec<Json> {
        self.written().filter(|frame| frame["method"] == method).map(|mut frame| frame["params"].take()).collect()
    }

    /// The result or error of each reply that the surface has given the server.
    pub fn replies(&self) -> Vec<Json> {
        self.written().filter_map(|frame| frame.get("result").or(frame.get("error")).cloned()).collect()
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The listener holds the surface open.
            _ = self.surface.close().outcome();
        } else {
            checks::close_and_check(self);
        }
    }
}
