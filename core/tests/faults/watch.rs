//! Following a surface as a host would, and the checks that every fault ends with.

use codex_surface::*;
use serde_json::Value;

use crate::support::*;

/// Options under which a slow machine causes no time-out, and a test waits for no back-off.
pub fn patient(options: SurfaceOptions) -> SurfaceOptions {
    options.request_timeout_ms(DEADLINE.as_millis() as u64).reconnect_delay_ms(1_u64)
}

pub fn puppet() -> Rig<Fake> {
    fake_with(patient)
}

pub fn on_lab(lab: Lab) -> Rig<Lab> {
    Rig::new(Surface::new(patient(lab_options(&lab))), lab)
}

/// The events of a surface or a conversation, and those read so far.
pub struct Watch {
    heard: Heard,
    start: Snapshot,
    pub seen: Vec<Event>,
}

impl Watch {
    pub fn surface(surface: &Surface) -> Self {
        Self { heard: Heard::of_surface(surface), start: surface.snapshot(), seen: Vec::new() }
    }

    pub fn chat(chat: &Conversation) -> Self {
        Self { heard: Heard::new(|listener| chat.on_event(listener)), start: chat.snapshot(), seen: Vec::new() }
    }

    #[track_caller]
    pub fn until<T>(&mut self, pick: impl Fn(&Event) -> Option<T>) -> T {
        loop {
            let event = self.heard.events.next();
            let found = pick(&event);
            self.seen.push(event);
            if let Some(found) = found {
                return found;
            }
        }
    }

    /// The payload of the next event of a type.
    #[track_caller]
    pub fn next(&mut self, event_type: &str) -> Value {
        self.until(|event| is(event_type)(event).then(|| json!(event)["payload"].take()))
    }

    /// Waits for a status, and gives its error.
    #[track_caller]
    pub fn status(&mut self, status: SurfaceStatus) -> String {
        self.until(|event| match &event.payload {
            Payload::SurfaceStatusChanged(new) if new.status == status => Some(new.error.clone().unwrap_or_default()),
            _ => None,
        })
    }

    /// The payloads of a type, up to now.
    pub fn all(&mut self, event_type: &str) -> Vec<Value> {
        self.seen.extend(self.heard.so_far());
        self.seen.iter().filter(|event| is(event_type)(event)).map(|event| json!(event)["payload"].take()).collect()
    }

    pub fn diagnostics(&mut self) -> Vec<String> {
        self.all("surface.diagnostic").iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Checks that a replica given only the events, as JSON text, equals the conversation.
    #[track_caller]
    pub fn assert_exact(&mut self, chat: &Conversation) {
        let end = chat.snapshot();
        self.all("");
        let mut replica = Replica::new(self.start.clone()).unwrap();
        for event in self.seen.iter().filter(|event| event.seq <= end.seq) {
            replica.apply(&serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap()).unwrap();
        }
        let own = |snapshot: &Snapshot| {
            let mut fields = json!(snapshot);
            for name in ["seq", "status", "conversations", "models", "modelCatalogStatus", "plugins", "rateLimits"] {
                fields[name].take();
            }
            (fields["pluginCatalogStatus"], fields["authentication"]) = Default::default();
            fields
        };
        assert_eq!(own(replica.snapshot()), own(&end));
    }
}

pub fn texts(chat: &Conversation) -> Vec<String> {
    chat.snapshot().messages.iter().map(|message| message.text()).collect()
}

pub fn statuses(chat: &Conversation) -> Vec<TurnStatus> {
    chat.snapshot().turns.iter().map(|turn| turn.status).collect()
}

/// A turn on the fake server that has said `Working` and waits for the test.
pub struct Running {
    pub stream: TurnStream,
    pub thread: String,
    pub turn: String,
    pub item: String,
}

impl Running {
    pub fn start(chat: &Conversation) -> Self {
        let mut stream = chat.stream("quiet", None);
        let event = json!(stream_through(&mut stream, "message.delta").last());
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let (turn, item) = (text(&event["turnId"]), text(&event["payload"]["itemId"]));
        Self { stream, thread: chat.id().to_string(), turn, item }
    }

    pub fn delta(&self, text: &str) -> Value {
        frames::delta(&self.thread, &self.turn, &self.item, text)
    }

    pub fn completed(&self, item: Value) -> Value {
        frames::item_completed(&self.thread, &self.turn, item)
    }

    pub fn end(&self) -> Value {
        frames::turn_completed(&self.thread, &self.turn, "completed")
    }

    /// The rest of the turn's text, once it has completed.
    #[track_caller]
    pub fn rest(self) -> String {
        let (events, error) = drain(self.stream);
        assert_eq!((error, end_status(events.last().unwrap())), (None, TurnStatus::Completed));
        text_of(&events)
    }
}

/// The error that a stream ends in.
#[track_caller]
pub fn failure(mut stream: TurnStream) -> Error {
    std::iter::from_fn(|| wait(stream.next())).find_map(Result::err).expect("the stream fails")
}

/// Checks that a new conversation on the fake server gets its answer.
#[track_caller]
pub fn assert_works(surface: &Surface) {
    assert_eq!(wait(wait(surface.start_conversation(None)).unwrap().run("Hi", None)).unwrap().text, "OK.");
}

#[track_caller]
pub fn assert_says(error: &Error, code: ErrorCode, phrases: &[&str]) {
    assert!(error.code == code && phrases.iter().all(|phrase| error.message.contains(phrase)), "{error:?}");
}
