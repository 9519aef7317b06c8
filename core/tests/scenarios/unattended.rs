//! Budgets, retries, and what an error from `run` tells.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use codex_surface_kit::{Lab, Listen};

use crate::harness::*;

/// What the scripted model charges for each request.
const REQUEST: i64 = 120;

fn retrying() -> TurnOptions {
    TurnOptions::new().retry(RetryOptions::new().delay_ms(1_u64))
}

/// Options with which a wait is far longer than any test.
fn patient() -> TurnOptions {
    TurnOptions::new().retry(RetryOptions::new().delay_ms(3_600_000_u64).max_wait_ms(u64::MAX))
}

/// Runs a prompt on another thread while `meanwhile` acts.
fn run_while(scene: &Scene, prompt: &str, options: TurnOptions, meanwhile: impl FnOnce()) -> Result<RunResult> {
    let chat = scene.chat();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| chat.run(prompt, options).outcome());
        meanwhile();
        running.join().unwrap()
    })
}

fn streamed(scene: &Scene, prompt: &str, options: TurnOptions) -> (Vec<String>, Option<Error>) {
    let (mut stream, mut types) = (scene.chat().stream(prompt, options), Vec::new());
    loop {
        match async { stream.next().await.transpose() }.outcome() {
            Ok(Some(event)) => types.push(event.event_type().to_owned()),
            end => return (types.into_iter().filter(|kind| kind.starts_with("turn.")).collect(), end.err()),
        }
    }
}

/// How many times the last request to the model shows this prompt.
fn times_shown(lab: &Lab, prompt: &str) -> usize {
    lab.requests().last().unwrap()["input"].to_string().matches(prompt).count()
}

#[test]
fn a_turn_past_its_budget_has_ended_when_run_fails_and_the_next_has_a_budget_of_its_own() {
    let scene = Scene::real().without_reloading();
    let error = scene.chat().run("scenario:spend:2", TurnOptions::new().max_tokens(200_u64)).refused();
    assert_like!(error, {"code": "budget_exceeded", "usage": {"execution": {"totalTokens": 2 * REQUEST}}, "totalUsage": {"totalTokens": 2 * REQUEST}});
    assert_eq!(error.messages.unwrap()[0].text(), "scenario:spend:2");
    assert_like!(scene.state(), {"busy": false, "turns": [{"id": error.turn_id, "status": "interrupted"}]});

    let exactly = TurnOptions::new().max_tokens(REQUEST as u64);
    assert_like!(scene.chat().run("hello", exactly).done(), {"text": "OK.", "totalUsage": {"totalTokens": REQUEST}});
    let (types, error) = streamed(&scene, "scenario:spend:1", TurnOptions::new().max_tokens(1_u64));
    assert_eq!(types, ["turn.started", "turn.completed"]);
    assert_like!(error, {"code": "budget_exceeded", "totalUsage": {"totalTokens": REQUEST}});
    assert_eq!(
        scene.chat().run("hello", TurnOptions::new().max_tokens(0_u64)).refused().code,
        ErrorCode::InvalidArgument
    );
}

#[test]
fn sub_agents_count_towards_the_usage_and_the_budget() {
    let scene = Scene::real().without_reloading();
    let result = scene.chat().run("scenario:subagent", None).done();
    assert_like!(result, {"usage": {"execution": {"totalTokens": 4 * REQUEST}}, "totalUsage": {"totalTokens": 5 * REQUEST, "outputTokens": 100}});

    // The turn itself makes one request and then waits, so only its sub-agent can pass this budget.
    let error = scene.chat().run("scenario:subagent:spend", TurnOptions::new().max_tokens(300_u64)).refused();
    assert_eq!(error.code, ErrorCode::BudgetExceeded);
    scene.find("the sub-agent's end", |event| {
        event["type"] == "turn.completed"
            && event["conversationId"] != scene.id()
            && event["payload"]["status"] == "interrupted"
    });
}

#[test]
fn a_failure_a_time_out_and_a_lost_server_each_tell_what_was_done() {
    let scene = Scene::real().without_reloading();
    let failed = scene.chat().run("scenario:recover:400", retrying()).refused();
    assert_like!(failed, {
        "code": "turn_failed", "usage": {"execution": {"totalTokens": REQUEST}}, "totalUsage": {"totalTokens": REQUEST},
        "messages": [{"role": "user"}, {"parts": [{"type": "tool", "status": "completed"}]}],
    });
    assert!(scene.all("turn.retryScheduled").is_empty());

    let lost = run_while(&scene, "scenario:hold:lost", TurnOptions::new(), || {
        scene.next("message.delta");
        scene.lab().kill();
    });
    assert_like!(lost.unwrap_err(), {"code": "connection_lost", "totalUsage": {"totalTokens": 0}, "messages": [{}, {"parts": [{"text": "Working"}]}]});
    let late = scene.chat().run("scenario:hold:late", TurnOptions::new().timeout_ms(1_u64)).refused();
    assert!(late.code == ErrorCode::Timeout && late.messages.is_some() && late.total_usage.is_some());
}

#[test]
fn a_retry_goes_on_after_an_overload_or_a_limit_and_keeps_the_options() {
    let scene = Scene::real();
    let schema = json!({"type": "object", "properties": {"answer": {"type": "number"}}});
    let result = scene.chat().run("scenario:recover:503", retrying().output_schema(schema.clone())).done();
    assert_like!(result, {"output": {"answer": 42}, "totalUsage": {"totalTokens": 2 * REQUEST}, "messages": [{"role": "user"}, {"parts": [{"type": "tool"}]}, {}]});
    assert_like!(scene.all("turn.retryScheduled"), [{"turnId": result.messages[0].turn_id, "payload": {"retry": 1, "kind": "overloaded", "delayMs": 1}}]);
    assert_like!(scene.sent("turn/start")[1], {"input": [], "outputSchema": schema});
    assert_eq!(times_shown(scene.lab(), "scenario:recover:503"), 1);

    let (types, error) = streamed(&scene, "scenario:recover:limit", retrying());
    let expected =
        ["turn.started", "turn.error", "turn.completed", "turn.retryScheduled", "turn.started", "turn.completed"];
    assert_eq!((types, error), (expected.map(String::from).into(), None));
    let (wait, limit) = (&scene.payloads("turn.retryScheduled")[1], &scene.payloads("turn.completed")[2]["error"]);
    assert_eq!(wait["kind"], "usageLimit");
    assert!(text(&wait["retryAt"]) > text(&limit["resetsAt"]), "{wait} is not after {limit}");
}

#[test]
fn a_retry_stops_at_the_hosts_limits() {
    let scene = Scene::real();
    let far = scene.chat().run("scenario:usage-limit", retrying()).refused();
    assert_like!(far, {"code": "turn_failed", "turnError": {"kind": "usageLimit"}});
    assert!(scene.all("turn.retryScheduled").is_empty());

    let twice = TurnOptions::new().retry(RetryOptions::new().delay_ms(1_u64).max_retries(2_u32));
    assert_eq!(scene.chat().run("scenario:http:503", twice).refused().code, ErrorCode::TurnFailed);
    assert_like!(scene.payloads("turn.retryScheduled"), [{"retry": 1, "delayMs": 1}, {"retry": 2, "delayMs": 2}]);
    assert_eq!(times_shown(scene.lab(), "scenario:http:503"), 1);
}

#[test]
fn a_wait_ends_with_an_interrupt_another_prompt_or_a_caller_that_leaves() {
    let scene = Scene::real();
    let ended_by = |end: &dyn Fn()| {
        let waited = run_while(&scene, "scenario:http:503", patient(), || {
            scene.next("turn.retryScheduled");
            end();
        });
        scene.next("turn.retryCancelled");
        waited.unwrap_err()
    };
    assert_like!(ended_by(&|| scene.chat().interrupt().done()), {"code": "interrupted", "messages": [{"role": "user"}]});
    let superseded = ended_by(&|| assert_eq!(scene.chat().run("hello", None).done().text, "OK."));
    assert!(superseded.code == ErrorCode::TurnFailed && superseded.message.contains("not retried"), "{superseded}");

    let stream = scene.chat().stream("scenario:http:503", patient());
    scene.next("turn.retryScheduled");
    drop(stream);
    scene.next("turn.retryCancelled");
    assert_eq!(scene.sent("turn/start").len(), 4);
}

#[test]
fn a_retry_goes_on_after_the_server_was_killed() {
    let scene = Scene::real().without_reloading();
    scene.chat().run("hello", None).done();
    let result = run_while(&scene, "scenario:hold:crash", retrying(), || {
        scene.find("the stalled answer", |event| event["payload"]["delta"] == "Working");
        scene.lab().kill();
        scene.lab().release("crash");
    });
    assert_like!(result.unwrap(), {"text": "Working finished.", "totalUsage": {"totalTokens": REQUEST}});
    assert_like!(scene.payloads("turn.retryScheduled"), [{"kind": "connection"}]);
    assert_eq!(column(&scene.payloads("turn.completed"), "/status"), ["completed", "interrupted", "completed"]);
    assert_eq!(times_shown(scene.lab(), "scenario:hold:crash"), 1);
}

/// A surface whose connections to a shared server pass through here.
struct Relayed {
    lab: Lab,
    surface: Surface,
    open: Mutex<Receiver<TcpStream>>,
    /// While it is set, what the server says is dropped.
    is_deaf: Arc<AtomicBool>,
}

impl Relayed {
    fn start() -> Self {
        let (lab, listener) = (Lab::start(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (server, url) = (lab.listen(Listen::Ws).url.replace("ws://", ""), listener.local_addr().unwrap());
        let ((accepted, open), is_deaf) = (channel(), Arc::<AtomicBool>::default());
        let deaf = is_deaf.clone();
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&server) else { return };
                for (from, to, drops) in [(&near, &far, Arc::default()), (&far, &near, deaf.clone())] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    _ = accepted.send(from.try_clone().unwrap());
                    std::thread::spawn(move || pass_on(from, to, &drops));
                }
            }
        });
        let options = json!({"cwd": lab.workspace(), "transport": {"type": "webSocket", "url": format!("ws://{url}")}});
        Self {
            surface: Surface::new(serde_json::from_value(options).unwrap()).unwrap(),
            lab,
            open: open.into(),
            is_deaf,
        }
    }

    fn cut(&self) {
        let open = Vec::from_iter(self.open.lock().unwrap().try_iter());
        self.is_deaf.store(false, Ordering::SeqCst);
        open.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, drops: &AtomicBool) {
    let (mut buffer, mut has_dropped) = ([0; 8192], false);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        has_dropped |= drops.load(Ordering::SeqCst);
        if !has_dropped && to.write_all(&buffer[..count]).is_err() {
            return;
        }
    }
}

#[test]
fn a_turn_that_outlives_the_connection_is_followed_again_and_not_continued() {
    let relayed = Relayed::start();
    let (lab, chat) = (&relayed.lab, relayed.surface.start_conversation(None).done());
    let (mut stream, mut types) = (chat.stream("scenario:hold:away", retrying()), Vec::new());
    while let Some(event) = async { stream.next().await.transpose() }.done() {
        match &event.payload {
            Payload::MessageDelta(grown) if grown.delta == "Working" => relayed.cut(),
            Payload::TurnRetryScheduled(_) => {
                chat.load(None).done();
                lab.release("away");
            }
            _ => {}
        }
        types.extend(Some(event.event_type().to_owned()).filter(|kind| kind.starts_with("turn.")));
    }
    assert_eq!(types, ["turn.started", "turn.retryScheduled", "turn.completed"]);
    assert_eq!(lab.requests().len(), 1);

    // Here the server takes the prompt, and the connection drops before the surface has heard that.
    relayed.is_deaf.store(true, Ordering::SeqCst);
    let result = std::thread::scope(|scope| {
        let running = scope.spawn(|| chat.run("Unheard", retrying()).done());
        // No event can tell this, since the surface hears nothing.
        while lab.requests().len() < 2 && !running.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        relayed.cut();
        running.join().unwrap()
    });
    assert_like!(result, {"text": "OK.", "messages": [{"parts": [{"text": "Unheard"}]}, {}]});
    assert_like!(chat.snapshot().turns, [{"status": "completed"}, {"id": result.turn_id, "status": "completed"}]);
    assert_eq!(lab.requests().len(), 2);
    relayed.surface.close().done();
}

fn on_stored_fake() -> (Scene, Conversation) {
    let scene = Setup::fake().connect();
    let chat = scene.surface.conversation("history-2").unwrap();
    chat.load(None).done();
    (scene, chat)
}

#[test]
fn a_prompt_that_the_server_never_took_is_sent_again_and_shows_once() {
    let (scene, chat) = on_stored_fake();
    let result = scene.answering("turn/start", || chat.run("Once", retrying()).done(), |server, _| server.exit(1));
    assert_eq!(result.text, "OK.");
    let messages = chat.snapshot().messages;
    assert_like!(Vec::from_iter(messages.iter().filter(|message| message.text() == "Once")), [{"turnId": result.turn_id}]);
    assert!(json!(result.messages[0].metadata)["unconfirmed"].is_null());
}

#[test]
fn a_prompt_that_the_server_took_and_lost_is_not_repeated() {
    let (scene, chat) = on_stored_fake();
    let take_and_lose = |server: &codex_surface_kit::Fake, start: &_| {
        server.reply(start, json!({"turn": frames::turn("lost", "inProgress")}));
        scene.find("the turn", |event| event["type"] == "turn.started");
        server.exit(1);
    };
    let error = scene.answering("turn/start", || chat.run("Once", retrying()).refused(), take_and_lose);
    assert!(error.code == ErrorCode::ConnectionLost && error.message.contains("not retried"), "{error}");
    assert_eq!((scene.sent("turn/start").len(), scene.all("turn.retryCancelled").len()), (1, 1));
}
