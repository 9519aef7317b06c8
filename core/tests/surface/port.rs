use std::cell::{Cell, RefCell};
use std::time::Duration;

use codex_surface::port::{Delivery, DeliveryKind as Kind, Port, call_static};
use codex_surface::*;

use crate::support::*;

/// A host that drains the port when its waker fires, as an event loop would.
pub struct Host {
    pub port: Port,
    woken: Inbox<()>,
    waiting: RefCell<Vec<Delivery>>,
    last_id: Cell<u64>,
}

impl Host {
    pub fn new(options: SurfaceOptions, host: Json) -> Self {
        let (port, (wake, woken)) = (Port::new(&json!(options).to_string(), &host.to_string()).unwrap(), inbox());
        port.set_waker(Some(Box::new(move || wake(()))));
        Self { port, woken, waiting: RefCell::default(), last_id: Cell::new(0) }
    }

    pub fn take(&self, wanted: impl Fn(&Delivery) -> bool) -> (u64, Kind, Json) {
        let mut waiting = self.waiting.borrow_mut();
        loop {
            if let Some(delivery) = waiting.iter().position(&wanted).map(|at| waiting.remove(at)) {
                return (delivery.id, delivery.kind, serde_json::from_str(&delivery.json).unwrap());
            }
            self.woken.next();
            waiting.extend(self.port.drain());
        }
    }

    pub fn reply(&self, id: u64) -> (Kind, Json) {
        let (_, kind, json) = self.take(|delivery| delivery.id == id && delivery.kind != Kind::Callback);
        (kind, json)
    }

    pub fn callback(&self, name: &str) -> (u64, Json) {
        let start = format!(r#"{{"name":"{name}""#);
        let (id, _, json) = self.take(|delivery| delivery.kind == Kind::Callback && delivery.json.starts_with(&start));
        (id, json)
    }

    /// The notices that the port has now, or else the next ones.
    pub fn notices(&self) -> Vec<Json> {
        self.callback("notices");
        let next = || serde_json::from_str(&self.port.call_sync("next_notice", None, "{}").unwrap()).unwrap();
        std::iter::from_fn(next).collect()
    }

    pub fn notices_through(&self, last: impl Fn(&Json) -> bool) -> Vec<Json> {
        let mut all = Vec::new();
        while !all.iter().any(&last) {
            all.extend(self.notices());
        }
        all
    }

    /// What has been delivered and not taken.
    pub fn delivered(&self) -> Vec<Delivery> {
        let mut waiting = self.waiting.borrow_mut();
        waiting.extend(self.port.drain());
        waiting.clone()
    }

    fn id(&self) -> u64 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    pub fn start(&self, name: &str, conversation: Option<&str>, arguments: Json) -> u64 {
        let id = self.id();
        self.port.call(id, name, conversation, &arguments.to_string());
        id
    }

    #[track_caller]
    pub fn result(&self, id: u64) -> Json {
        let (kind, json) = self.reply(id);
        assert_eq!(kind, Kind::Result, "{json}");
        json
    }

    pub fn chat(&self) -> String {
        let chat = self.result(self.start("start_conversation", None, json!({}))).as_str().unwrap().to_owned();
        settle(|| {
            self.result(self.start("read_config_requirements", None, json!({})));
            self.snapshot(&chat).seq
        });
        chat
    }

    pub fn close(&self) {
        assert_eq!(self.result(self.start("close", None, json!({}))), Json::Null);
    }

    pub fn open(&self, request: Json) -> u64 {
        let id = self.id();
        self.port.open(id, &request.to_string()).unwrap();
        id
    }

    pub fn pull(&self, cursor: u64) -> (Kind, Json) {
        self.port.pull(cursor);
        self.reply(cursor)
    }

    /// A cursor's remaining batches.
    pub fn batches(&self, cursor: u64) -> Vec<Json> {
        let next = || match self.pull(cursor) {
            (Kind::Batch, batch) => Some(batch),
            (Kind::End, _) => None,
            other => panic!("{other:?}"),
        };
        std::iter::from_fn(next).collect()
    }

    fn events(&self, cursor: u64) -> Vec<Event> {
        self.batches(cursor).iter().flat_map(decode).collect()
    }

    fn snapshot(&self, chat: &str) -> Snapshot {
        serde_json::from_str(&self.port.call_sync("snapshot", Some(chat), "{}").unwrap()).unwrap()
    }
}

fn decode(batch: &Json) -> Vec<Event> {
    let list = |key: &str| batch[key].as_array().into_iter().flatten();
    let (mut whole, mut texts) = (list("events"), list("texts"));
    let rows: Vec<_> = list("rows").map(|number| number.as_i64().unwrap()).collect();
    let events = rows.chunks(4).map(|row| {
        let Ok(head) = usize::try_from(row[0]) else { return whole.next().unwrap().clone() };
        let head = &batch["heads"][head];
        json!({
            "seq": row[2], "prevSeq": row[3], "occurredAt": batch["times"][row[1] as usize], "origin": "notification",
            "type": "message.delta", "conversationId": head["conversationId"], "turnId": head["turnId"],
            "payload": {"messageId": head["messageId"], "itemId": head["itemId"], "phase": head["phase"], "delta": texts.next()},
        })
    });
    events.map(|event| serde_json::from_value(event).unwrap()).collect()
}

fn fake_host() -> (Host, Fake) {
    let fake = Fake::start();
    (Host::new(options(fake.launch()), json!({})), fake)
}

#[test]
fn interleaved_deltas_survive_batching() {
    let (host, _fake) = fake_host();
    let chats = [host.chat(), host.chat()];
    let before = chats.each_ref().map(|chat| host.snapshot(chat));
    let cursor = host.open(json!({"kind": "events"}));
    let runs = chats.each_ref().map(|chat| host.start("run", Some(chat), json!({"prompt": "burst:3000:2"})));
    runs.into_iter().for_each(|run| assert_eq!(host.result(run)["text"], "word ".repeat(3000)));
    host.close();

    let batches = host.batches(cursor);
    assert!(batches.len() > 2 && batches.iter().all(|batch| batch["heads"].as_array().map_or(0, Vec::len) <= 2));
    let events: Vec<_> = batches.iter().flat_map(decode).collect();
    assert!(events.iter().map(|event| event.seq).eq(before[0].seq + 1..=host.snapshot(&chats[0]).seq));
    assert_eq!(events.last().unwrap().event_type(), "surface.statusChanged");
    for (chat, before) in chats.iter().zip(before) {
        let own = Vec::from_iter(events.iter().filter(|event| event.conversation_id.as_deref() == Some(chat)).cloned());
        assert_eq!(text_of(&own), "word ".repeat(3000));
        let mut replica = Replica::new(before).unwrap();
        replica.apply_all(own).unwrap();
        assert_eq!(replica.snapshot().messages, host.snapshot(chat).messages);
    }
}

#[test]
fn each_kind_of_cursor_starts_as_it_says() {
    let fake = Fake::start();
    let host = Host::new(options(fake.launch()).replay_bytes(100_000), json!({}));
    let chat = host.chat();
    let before = host.snapshot(&chat);
    let open = |mut request: Json| {
        request["conversationId"] = json!(chat);
        host.open(request)
    };
    let [subscribed, changes, pin] = ["subscribe", "changes", "pin"].map(|kind| open(json!({"kind": kind})));
    host.result(host.start("run", Some(&chat), json!({"prompt": "hi"})));
    let since = json!({"streamId": before.stream_id, "seq": before.seq});
    let replayed = open(json!({"kind": "subscribe", "options": {"since": since}}));
    let after = open(json!({"kind": "events", "after": before.seq}));
    host.result(host.start("run", Some(&chat), json!({"prompt": "burst:2000"})));
    let too_late = open(json!({"kind": "events", "after": before.seq}));
    host.close();

    assert_eq!(host.pull(subscribed).1, json!({"snapshot": before}));
    let events = host.events(subscribed);
    assert_eq!(text_of(&events), "OK.".to_owned() + &"word ".repeat(2000));
    assert!(host.events(replayed) == events && host.events(after) == events);
    assert_eq!(host.events(too_late)[0].event_type(), "conversation.resynchronized");
    assert_eq!(host.batches(pin), [] as [Json; 0]);

    assert_eq!(host.pull(changes).1, json!({"snapshot": before}));
    let batches = host.batches(changes);
    let count: usize = batches.iter().map(|batch| batch["changes"].as_array().map_or(0, Vec::len)).sum();
    assert!(count < 100, "deltas are joined");
    assert!(batches.last().unwrap()["seq"].as_u64().unwrap() > before.seq + 2000);
}

#[test]
fn a_pin_resumes_its_conversation_after_a_reconnect() {
    let (host, fake) = fake_host();
    let [pinned, released, selected] = [(); 3].map(|()| host.chat());
    for chat in [&pinned, &released, &selected] {
        host.result(host.start("run", Some(chat), json!({"prompt": "hi"})));
    }
    host.open(json!({"kind": "pin", "conversationId": pinned}));
    host.port.cancel(host.open(json!({"kind": "pin", "conversationId": released})));
    fake.exit(3);
    let resumed = [(); 2].map(|()| fake.expect("thread/resume").params["threadId"].clone());
    assert!(resumed.contains(&json!(pinned)) && resumed.contains(&json!(selected)));
    host.close();
    assert_eq!(fake.received("thread/resume").len(), 2);
}

#[test]
fn cancelling_interrupts_a_run_or_a_stream() {
    let (host, fake) = fake_host();
    let chat = host.chat();
    let run = host.start("run", Some(&chat), json!({"prompt": "quiet"}));
    fake.expect("turn/start");
    host.port.cancel(run);
    assert_eq!(host.reply(run).1["code"], "cancelled");
    fake.expect("turn/interrupt");

    let stream = host.open(json!({"kind": "stream", "conversationId": chat, "prompt": "quiet"}));
    while text_of(&decode(&host.pull(stream).1)).is_empty() {}
    host.port.pull(stream);
    host.port.cancel(stream);
    fake.expect("turn/interrupt");

    let whole = host.open(json!({"kind": "stream", "conversationId": chat, "prompt": "hi"}));
    assert_eq!(text_of(&host.events(whole)), "OK.");
    assert!(host.waiting.borrow().iter().all(|left| left.id == stream && left.kind == Kind::Batch));
}

#[test]
fn a_streams_result_crosses_only_when_it_is_asked_for_which_may_be_after_the_end() {
    let (host, _fake) = fake_host();
    let stream = host.open(json!({"kind": "stream", "conversationId": host.chat(), "prompt": "long:2:0"}));
    let kept = host.port.kept_result(stream);
    assert_eq!(kept.json().unwrap_err().code, ErrorCode::InvalidState);
    assert_eq!(host.result(host.start("stream_ended", None, json!({"cursor": stream}))), Json::Null);
    host.close();
    drop(host);

    let result: RunResult = serde_json::from_str(&kept.json().unwrap()).unwrap();
    assert_eq!((result.text.as_str(), result.messages[1].parts.len()), ("OK.", 7));
}

#[test]
fn a_wait_that_reaches_its_limit_loses_nothing() {
    let (host, _fake) = fake_host();
    let chat = host.chat();
    let cursor = host.open(json!({"kind": "events", "conversationId": chat}));
    assert_eq!(host.port.wait_for(cursor, Some(Duration::from_millis(1))), None);
    let before = host.snapshot(&chat).seq;
    host.start("send_message", Some(&chat), json!({"prompt": "hi"}));
    assert_eq!(decode(&host.pull(cursor).1)[0].seq, before + 1);
}

#[test]
fn a_bad_call_names_its_fault_and_starts_nothing() {
    let (host, fake) = fake_host();
    for (name, conversation, arguments, cause) in [
        ("explode", None, json!({}), "no call named `explode`"),
        ("rename", None, json!({"title": "x"}), "no call named `rename`"),
        ("rename", Some("c"), json!({}), "`title` is required"),
        ("rename", Some(" "), json!({"title": "x"}), "conversationId"),
        ("set_goal", Some("c"), json!({"objective": "x", "tokenBudget": "many"}), "`tokenBudget`"),
        ("connect", None, json!({"soon": true}), "unknown argument `soon`"),
        ("create_conversation", None, json!({"options": {"modle": "x"}}), "modle"),
        ("run", Some("c"), json!({"prompt": "x", "handlers": ["all"]}), "`handlers`"),
        ("connect", None, json!([]), "arguments"),
    ] {
        let (kind, error) = host.reply(host.start(name, conversation, arguments));
        assert_eq!((kind, &error["code"]), (Kind::Error, &json!("invalid_argument")));
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    for request in [r#"{"kind":"all"}"#, r#"{"kind":"pin"}"#, r#"{"kind":"events","prompt":"x"}"#, "{"] {
        assert_eq!(host.port.open(99, request).unwrap_err().code, ErrorCode::InvalidArgument);
    }
    assert!(Port::new(r#"{"cwdd":"x"}"#, "{}").err().unwrap().message.contains("cwdd"));
    assert_eq!(host.port.call_sync("check_id", Some(" c\r\n"), "{}").unwrap(), r#""c""#);
    assert_eq!(fake.processes(), 0);
}

#[test]
fn the_host_answers_callbacks() {
    let lab = Lab::start();
    let lookup = json!({"name": "lookup", "description": "Looks up", "inputSchema": {"type": "object"}});
    let host = Host::new(lab_options(&lab), json!({"tools": [lookup], "configurers": 1}));
    let created = host.start("start_conversation", None, json!({"options": {"extensionContext": 5}}));
    let (id, configure) = host.callback("configure");
    assert_eq!((&configure["index"], &configure["context"]["extensionContext"]), (&json!(0), &json!(5)));
    host.port.answer(id, r#"{"value":null}"#);
    let chat = host.result(created);

    for (answer, seen) in [(r#"{"value":"found"}"#, "found"), (r#"{"error":"lost"}"#, "lost"), ("?", "not a JSON")] {
        let run = host.start("run", chat.as_str(), json!({"prompt": r#"scenario:tool:lookup:{"key":1}"#}));
        let (id, tool) = host.callback("tool");
        assert_eq!(tool["call"]["arguments"], json!({"key": 1}));
        host.port.answer(id, answer);
        assert!(host.result(run)["text"].as_str().unwrap().contains(seen));
    }
    for (answer, approved) in [(r#"{"error":"no"}"#, false), (r#"{"value":{"decision":"approve"}}"#, true)] {
        let run = host.start("run", chat.as_str(), json!({"prompt": "scenario:approval", "handlers": ["approval"]}));
        let (id, approval) = host.callback("approval");
        assert_eq!(approval["callId"], run);
        host.port.answer(id, answer);
        host.result(run);
        assert_eq!(lab.workspace().join("approved.txt").exists(), approved);
    }
    host.close();
}

#[test]
fn notices_and_logs_reach_the_host() {
    let fake = Fake::start();
    let wanted = json!({"notices": ["stderr", "exit", "unknownNotification"], "logLevel": "info"});
    let host = Host::new(options(fake.launch()).reconnect(false), wanted);
    let chat = host.chat();
    fake.notify("novel/thing", json!({"n": 1}));
    let mut notices = host.notices_through(|notice| notice["name"] == "unknownNotification");
    assert_eq!(host.reply(host.start("run", Some(&chat), json!({"prompt": "crash"}))).1["code"], "connection_lost");
    notices.extend(host.notices_through(|notice| notice["name"] == "exit"));
    let (logs, others): (Vec<_>, Vec<_>) = notices.into_iter().partition(|notice| notice["name"] == "log");
    assert!(!logs.is_empty() && logs.iter().all(|log| log["level"] == "info"), "{logs:?}");
    assert_eq!(others[0]["notification"], json!({"method": "novel/thing", "params": {"n": 1}}));
    assert_eq!(others[1], json!({"name": "stderr", "text": "fake codex crashed\n"}));
    assert_eq!(others[2]["exit"]["code"], 3);
}

#[test]
fn a_pump_blocks_until_the_port_is_stopped() {
    let fake = Fake::start();
    let port = Port::new(&json!(options(fake.launch())).to_string(), "{}").unwrap();
    let (send, deliveries) = inbox();
    std::thread::scope(|scope| {
        let port = &port;
        scope.spawn(move || {
            std::iter::repeat_with(|| port.next()).take_while(|all| !all.is_empty()).flatten().for_each(send)
        });
        let mut kinds = Vec::new();
        for (id, name) in (1..).zip(["connect", "close", "close", "connect"]) {
            port.call(id, name, None, "{}");
            let delivery = deliveries.next();
            kinds.push((delivery.id, delivery.kind, delivery.json.contains(r#""closed""#)));
        }
        port.stop();
        let settled = |id| (id, Kind::Result, false);
        assert_eq!(kinds, [settled(1), settled(2), settled(3), (4, Kind::Error, true)]);
    });
    port.call(5, "connect", None, "{}");
    assert_eq!((port.next(), deliveries.rest()), (vec![], vec![]));
}

#[test]
fn a_thread_waits_for_one_cursor_until_it_is_cancelled_or_the_port_is_stopped() {
    let (host, _fake) = fake_host();
    let (chat, port) = (host.chat(), &host.port);
    let [cancelled, stopped] = [(); 2].map(|()| host.open(json!({"kind": "events", "conversationId": chat})));
    std::thread::scope(|scope| {
        let readers = [cancelled, stopped].map(|cursor| {
            scope.spawn(move || {
                let batches = std::iter::repeat_with(|| port.wait(cursor)).take_while(|it| it.kind == Kind::Batch);
                batches.flat_map(|batch| decode(&serde_json::from_str(&batch.json).unwrap())).collect::<Vec<_>>()
            })
        });
        host.result(host.start("run", Some(&chat), json!({"prompt": "burst:100"})));
        for cursor in [cancelled, stopped] {
            host.result(host.start("caught_up", None, json!({"cursor": cursor})));
        }
        let endings: [&dyn Fn(); 2] = [&|| port.cancel(cancelled), &|| port.stop()];
        for (reader, end) in readers.into_iter().zip(endings) {
            end();
            let events = reader.join().unwrap();
            assert_eq!(events.iter().filter(|event| matches!(event.payload, Payload::MessageDelta(_))).count(), 100);
        }
    });
    assert_eq!(port.wait(stopped).kind, Kind::End);
}

#[test]
fn static_calls_need_no_surface() {
    let codex = codex_surface_kit::codex();
    let arguments = json!({"transport": {"command": codex}}).to_string();
    assert_eq!(call_static("find_codex", &arguments).unwrap(), json!(codex).to_string());
    assert_eq!(call_static("version", "").unwrap(), json!(env!("CARGO_PKG_VERSION")).to_string());
}
