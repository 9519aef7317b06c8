//! Rust's runner of `tests/fixtures/lifetime.json`, the cases that every language passes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use codex_surface::*;
use futures_util::future::LocalBoxFuture;

use crate::support::*;

#[test]
fn every_case_of_the_shared_table_holds() {
    let cases: Vec<Json> = serde_json::from_str(include_str!("../../../tests/fixtures/lifetime.json")).unwrap();
    let failures: Vec<String> = thread::scope(|scope| {
        let running: Vec<_> = cases.iter().map(|case| (case, scope.spawn(|| observe(case)))).collect();
        let failure = |(case, running): (&Json, thread::ScopedJoinHandle<Json>)| {
            let observed = running.join().unwrap_or(json!("a panic"));
            (observed != case["expect"]).then(|| format!("{}: {observed}, not {}", case["name"], case["expect"]))
        };
        running.into_iter().filter_map(failure).collect()
    });
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn observe(case: &Json) -> Json {
    let run = match case["name"].as_str().unwrap() {
        "close_fails_calls_in_flight" => close_fails_calls_in_flight,
        "calls_after_close" => calls_after_close,
        "listening_after_close" => listening_after_close,
        "close_waits_for_listeners" => close_waits_for_listeners,
        "close_gives_up_on_a_stalled_listener" => close_gives_up_on_a_stalled_listener,
        "close_inside_a_listener" => close_inside_a_listener,
        "close_waits_for_the_exit_hook" => close_waits_for_the_exit_hook,
        "close_cancels_a_tool" => close_cancels_a_tool,
        "interrupt_cancels_a_tool" => interrupt_cancels_a_tool,
        "cancelling_a_run_cancels_its_handler" => cancelling_a_run_cancels_its_handler,
        "a_late_answer_is_ignored" => a_late_answer_is_ignored,
        "a_throwing_handler_denies" => a_throwing_handler_denies,
        "a_throwing_tool_fails_its_call" => a_throwing_tool_fails_its_call,
        "a_throwing_listener_goes_on" => a_throwing_listener_goes_on,
        "a_throwing_hook_goes_on" => a_throwing_hook_goes_on,
        "a_stalled_hook_misses_notices_but_not_the_exit" => a_stalled_hook_misses_notices_but_not_the_exit,
        unknown => panic!("this runner does not know the case {unknown}"),
    };
    let server = match case["server"].as_str().unwrap() {
        "fake" => Server::Fake(Fake::start()),
        "lab" => Server::Lab(Lab::start()),
        unknown => panic!("this runner does not know the server {unknown}"),
    };
    let (report, reports) = inbox();
    run(&Case { given: case["given"].clone(), server, report: Arc::new(report), reports })
}

enum Server {
    Fake(Fake),
    Lab(Lab),
}

struct Case {
    given: Json,
    server: Server,
    report: Arc<dyn Fn(Option<Error>) + Send + Sync>,
    reports: Inbox<Option<Error>>,
}

impl Case {
    fn text(&self, key: &str) -> String {
        self.given[key].as_str().unwrap().to_owned()
    }

    fn millis(&self, key: &str) -> Duration {
        Duration::from_millis(self.given[key].as_u64().unwrap())
    }

    fn tool(&self) -> ToolDefinition {
        ToolDefinition::new(self.text("tool"), "A tool of the host's", json!({"type": "object"}))
    }

    fn file_exists(&self) -> bool {
        let Server::Lab(lab) = &self.server else { panic!("only a lab has a workspace") };
        lab.workspace().join(self.text("file")).exists()
    }

    fn start(&self, add: impl FnOnce(SurfaceBuilder) -> SurfaceBuilder) -> Rig<()> {
        let options = match &self.server {
            Server::Fake(fake) => options(fake.launch()),
            Server::Lab(lab) => lab_options(lab),
        };
        let report = self.report.clone();
        let builder = Surface::builder(options.reconnect(false)).on_listener_error(move |error| report(Some(error)));
        Rig::new(add(builder).build(), ())
    }

    /// Waits for `at_least` reports, closes, and counts those that have the case's message, if it has one.
    fn reported(&self, rig: &Rig<()>, at_least: usize) -> usize {
        let mut reports: Vec<_> = (0..at_least).map(|_| self.reports.next()).collect();
        wait(rig.surface.close()).unwrap();
        (self.report)(None);
        reports.extend(self.reports.through(Option::is_none));
        let message = self.given["message"].as_str().unwrap_or_default();
        reports.iter().flatten().filter(|error| error.message.contains(message)).count()
    }
}

fn code<T>(outcome: Result<T>) -> Option<ErrorCode> {
    outcome.err().map(|error| error.code)
}

fn is_delta(event: &Event) -> bool {
    is("message.delta")(event)
}

#[derive(Debug, PartialEq)]
enum Step {
    Started,
    Cancelled,
}

/// Makes callbacks that wait until they are cancelled, which in Rust is to be dropped.
fn waiting<T: 'static>() -> (impl Fn() -> LocalBoxFuture<'static, T> + Send + Sync, Inbox<Step>) {
    struct OnDrop<F: Fn(Step)>(F);
    impl<F: Fn(Step)> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0(Step::Cancelled);
        }
    }
    let (note, steps) = inbox::<Step>();
    let callback = move || -> LocalBoxFuture<'static, T> {
        note(Step::Started);
        let guard = OnDrop(note.clone());
        Box::pin(async move {
            let _guard = guard;
            std::future::pending().await
        })
    };
    (callback, steps)
}

fn close_fails_calls_in_flight(case: &Case) -> Json {
    let rig = case.start(|builder| builder);
    let events = listen(&rig.chat);
    let run = begin(rig.chat.run(case.text("prompt"), None));
    events.through(is("turn.started"));
    let close_errors = [(); 2].map(|()| code(wait(rig.surface.close())));
    json!({"runError": code(wait(run)), "closeErrors": close_errors})
}

fn calls_after_close(case: &Case) -> Json {
    let (rig, prompt) = (case.start(|builder| builder), case.text("prompt"));
    rig.run(&prompt);
    wait(rig.surface.close()).unwrap();
    json!({
        "connectError": code(wait(rig.surface.connect())),
        "runError": code(wait(rig.chat.run(prompt.as_str(), None))),
        "streamError": drain(rig.chat.stream(prompt, None)).1,
        "snapshotMessages": rig.chat.snapshot().messages.len(),
    })
}

fn listening_after_close(case: &Case) -> Json {
    let (rig, (hear, heard)) = (case.start(|builder| builder), inbox());
    wait(rig.surface.close()).unwrap();
    let subscription = rig.surface.on_event(move |_| hear(()));
    wait(subscription.caught_up());
    subscription.unsubscribe();
    let mut events = rig.surface.events();
    let events = std::iter::from_fn(|| wait(events.next())).count();
    // None of these has an error to return, and a panic fails the case.
    json!({"error": null, "listenerCalls": heard.rest().len(), "events": events})
}

fn close_waits_for_listeners(case: &Case) -> Json {
    let (rig, pause) = (case.start(|builder| builder), case.millis("blockMs"));
    let seen = Arc::new((AtomicUsize::new(0), AtomicBool::new(false)));
    let noted = seen.clone();
    rig.chat.on_event(move |event| {
        noted.0.fetch_add(is_delta(event).into(), SeqCst);
        if is("turn.completed")(event) {
            thread::sleep(pause);
            noted.1.store(true, SeqCst);
        }
    });
    rig.run(&case.text("prompt"));
    wait(rig.surface.close()).unwrap();
    json!({"deltas": seen.0, "finished": seen.1})
}

fn close_gives_up_on_a_stalled_listener(case: &Case) -> Json {
    let (rig, (stall, _guard), finished) = (case.start(|builder| builder), gate(), Arc::new(AtomicBool::new(false)));
    let noted = finished.clone();
    rig.chat.on_event(move |_| {
        stall();
        noted.store(true, SeqCst);
    });
    let text = rig.run(&case.text("prompt")).text;
    let close_error = code(wait(rig.surface.close()));
    json!({"text": text, "closeError": close_error, "finished": finished})
}

fn close_inside_a_listener(case: &Case) -> Json {
    let (rig, (note, closes)) = (case.start(|builder| builder), inbox());
    let surface = rig.surface.clone();
    rig.chat.on_event(move |event| {
        if is("turn.completed")(event) {
            let began = Instant::now();
            note((code(wait(surface.close())), began.elapsed()));
        }
    });
    // The listener may close the surface before this call has been answered.
    let _ = wait(rig.chat.send_message(case.text("prompt"), None));
    let (close_error, took) = closes.next();
    let connect_error = code(wait(rig.surface.connect()));
    json!({"closeError": close_error, "wasPrompt": took < case.millis("promptMs"), "connectError": connect_error})
}

fn close_waits_for_the_exit_hook(case: &Case) -> Json {
    let (exits, pause) = (Arc::new(AtomicUsize::new(0)), case.millis("blockMs"));
    let counted = exits.clone();
    let rig = case.start(|builder| {
        builder.on_exit(move |_| {
            thread::sleep(pause);
            counted.fetch_add(1, SeqCst);
        })
    });
    wait(rig.surface.close()).unwrap();
    json!({"exits": exits})
}

/// Runs the prompt, and calls `stop` once the tool has started. Gives the run's outcome and whether it was cancelled.
fn stop_a_tool(case: &Case, stop: impl FnOnce(&Rig<()>) -> Result<()>) -> (Rig<()>, Result<RunResult>, bool) {
    let (tool, steps) = waiting::<Result<String>>();
    let rig = case.start(|builder| builder.async_tool(case.tool(), move |_| tool()));
    let run = begin(rig.chat.run(case.text("prompt"), None));
    assert_eq!(steps.next(), Step::Started);
    stop(&rig).unwrap();
    let outcome = wait(run);
    (rig, outcome, steps.next() == Step::Cancelled)
}

fn close_cancels_a_tool(case: &Case) -> Json {
    let (rig, outcome, cancelled) = stop_a_tool(case, |rig| wait(rig.surface.close()));
    json!({"runError": code(outcome), "cancelled": cancelled, "reported": case.reported(&rig, 0)})
}

fn interrupt_cancels_a_tool(case: &Case) -> Json {
    let (rig, outcome, cancelled) = stop_a_tool(case, |rig| wait(rig.chat.interrupt()));
    json!({"status": outcome.unwrap().status, "cancelled": cancelled, "reported": case.reported(&rig, 0)})
}

fn cancelling_a_run_cancels_its_handler(case: &Case) -> Json {
    let (rig, (handler, steps)) = (case.start(|builder| builder), waiting::<ApprovalDecision>());
    let (events, handlers) = (listen(&rig.chat), RunHandlers::new().on_approval(move |_| handler()));
    let run = begin(rig.chat.run_with(case.text("prompt"), None, handlers));
    let mut seen = vec![steps.next()];
    drop(run);
    seen.push(steps.next());
    let status = end_status(events.through(is("turn.completed")).last().unwrap());
    let reported = case.reported(&rig, 0);
    seen.extend(steps.rest());
    json!({
        "status": status,
        "handlerCalls": seen.iter().filter(|step| **step == Step::Started).count(),
        "cancelled": seen.contains(&Step::Cancelled),
        "fileExists": case.file_exists(),
        "reported": reported,
    })
}

fn a_late_answer_is_ignored(case: &Case) -> Json {
    let (rig, (stall, guard), (note, notes)) = (case.start(|builder| builder), gate(), inbox());
    let handlers = RunHandlers::new().on_approval(move |_| {
        note(());
        stall();
        note(());
        async { ApprovalDecision::Approve }
    });
    let run = begin(rig.chat.run_with(case.text("prompt"), None, handlers));
    notes.next();
    wait(rig.chat.interrupt()).unwrap();
    let status = wait(run).unwrap().status;
    drop(guard);
    notes.next();
    let next_text = rig.run(&case.text("nextPrompt")).text;
    json!({"status": status, "nextText": next_text, "fileExists": case.file_exists(), "reported": case.reported(&rig, 0)})
}

fn a_throwing_handler_denies(case: &Case) -> Json {
    let (rig, message) = (case.start(|builder| builder), case.text("message"));
    let handlers =
        RunHandlers::new().on_approval(move |_| -> std::future::Ready<ApprovalDecision> { panic!("{message}") });
    let status = wait(rig.chat.run_with(case.text("prompt"), None, handlers)).unwrap().status;
    json!({"status": status, "fileExists": case.file_exists(), "reported": case.reported(&rig, 1)})
}

fn a_throwing_tool_fails_its_call(case: &Case) -> Json {
    let message = case.text("message");
    let rig = case.start(|builder| builder.tool(case.tool(), move |_| -> Result<String> { panic!("{message}") }));
    let result = rig.run(&case.text("prompt"));
    let mut parts = result.messages.iter().flat_map(|message| &message.parts);
    let tool_status = parts.find_map(|part| if let Part::Tool(tool) = part { Some(tool.status) } else { None });
    json!({"status": result.status, "toolStatus": tool_status, "reported": case.reported(&rig, 1)})
}

fn a_throwing_listener_goes_on(case: &Case) -> Json {
    let (rig, message, (count, deltas)) = (case.start(|builder| builder), case.text("message"), inbox());
    rig.chat.on_event(move |event| {
        if is_delta(event) {
            count(());
            panic!("{message}");
        }
    });
    let status = rig.run(&case.text("prompt")).status;
    let reported = case.reported(&rig, 0);
    json!({"status": status, "deltas": deltas.rest().len(), "reported": reported})
}

fn a_throwing_hook_goes_on(case: &Case) -> Json {
    let (message, (note, exits)) = (case.text("message"), inbox());
    let rig = case.start(|builder| builder.on_stderr(move |_| panic!("{message}")).on_exit(note));
    wait(rig.chat.run(case.text("prompt"), None)).unwrap_err();
    json!({"exitCode": exits.next().code, "reported": case.reported(&rig, 1)})
}

fn a_stalled_hook_misses_notices_but_not_the_exit(case: &Case) -> Json {
    let ((stall, guard), (note, exits), sizes) = (gate(), inbox(), Arc::new(Mutex::new(Vec::new())));
    let (noted, before_exit) = (sizes.clone(), sizes.clone());
    let rig = case.start(|builder| {
        let builder = builder.on_exit(move |exit| note((exit.code, before_exit.lock().unwrap().len())));
        builder.on_stderr(move |text| {
            stall();
            noted.lock().unwrap().push(text.len() as u64);
        })
    });
    wait(rig.chat.run(case.text("prompt"), None)).unwrap_err();
    drop(guard);
    let (exit_code, calls) = exits.next();
    wait(rig.surface.close()).unwrap();
    let sizes = sizes.lock().unwrap();
    let heard: u64 = sizes.iter().sum();
    json!({
        "exitCode": exit_code,
        "heardSome": heard > 0,
        "heardAll": heard >= case.given["writtenBytes"].as_u64().unwrap(),
        "stderrCallsAfterExit": sizes.len() - calls,
    })
}
