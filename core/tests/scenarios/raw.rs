//! What passes untouched: notifications, the server's other requests, capabilities and extra parameters.

use std::sync::{Arc, Mutex, mpsc};

use codex_surface_kit::Side;
use futures_util::FutureExt;
use tokio::sync::oneshot;

use crate::harness::*;

#[derive(Clone, Default)]
struct Heard(Arc<Mutex<Vec<Json>>>);

impl Heard {
    fn listener(&self) -> impl FnMut(ServerNotification) + Send + use<> {
        let heard = self.0.clone();
        move |notification| heard.lock().unwrap().push(json!(notification))
    }

    fn after(&self, subscription: &Subscription) -> Vec<Json> {
        subscription.caught_up().map(Ok).done();
        self.0.lock().unwrap().clone()
    }
}

fn only(method: &str) -> NotificationOptions {
    NotificationOptions::new().methods([method])
}

#[test]
fn a_listener_hears_what_was_on_the_wire_and_a_handle_its_own_share() {
    let scene = Setup::real().unconnected();
    let [all, own, deltas] = [(); 3].map(|()| Heard::default());
    let of_all = scene.surface.on_notification(all.listener(), None);
    let of_deltas = scene.surface.on_notification(deltas.listener(), only("item/agentMessage/delta"));
    let [chat, other] = [(); 2].map(|()| scene.surface.start_conversation(None).done());
    let of_own = chat.on_notification(own.listener(), None);
    other.run("hello", None).done();
    chat.run("scenario:text", None).done();
    scene.settle();

    let all = all.after(&of_all);
    let frames = scene.lab().tapped().into_iter().filter(|frame| frame.from == Side::Server);
    let frames = frames.map(|frame| frame.message).filter(|frame| frame.get("id").is_none());
    let wire: Vec<Json> = frames.map(|frame| json!({"method": frame["method"], "params": frame["params"]})).collect();
    assert_eq!(all, wire[..all.len()]);
    assert_eq!(column(&all, "/method").iter().filter(|method| **method == "turn/completed").count(), 2);
    assert_eq!(column(&deltas.after(&of_deltas), "/params/delta").concat(), "OK.Let me look.Hello, wörld 🌍");
    let own = own.after(&of_own);
    assert!(column(&own, "/method").contains(&"turn/completed"));
    assert!(column(&own, "/params/threadId").iter().all(|id| *id == &**chat.id()));
}

#[test]
fn the_progress_of_a_raw_request_can_be_heard() {
    let (scene, heard) = (Setup::real().connect(), Heard::default());
    let subscription = scene.surface.on_notification(heard.listener(), only("command/exec/outputDelta"));
    let params = json!({"command": ["echo", "hi"], "processId": "p", "streamStdoutStderr": true});
    scene.surface.request("command/exec", params).done();
    assert_like!(heard.after(&subscription), [{"params": {"processId": "p", "deltaBase64": "aGkK"}}]);
}

#[test]
fn a_stalled_listener_is_told_how_many_it_missed_and_holds_up_nobody() {
    let scene = Setup::fake().surface(|options| options.max_lag_bytes(200_000)).start().beyond_the_schema();
    let (heard, (stalled, is_stalled), (release, released)) =
        (Heard::default(), mpsc::channel(), mpsc::channel::<()>());
    let mut record = heard.listener();
    let stall = move |notification| {
        record(notification);
        _ = stalled.send(());
        _ = released.recv();
    };
    let subscription = scene.surface.on_notification(stall, only("fs/changed"));
    let feed = |number: u32| scene.feed([frames::notification("fs/changed", json!([number, "x".repeat(60_000)]))]);
    feed(0);
    is_stalled.recv_timeout(DEADLINE).unwrap();
    (1..=8).for_each(feed);
    drop(release);
    heard.after(&subscription);
    feed(9);

    let heard = heard.after(&subscription);
    assert_eq!(column(&heard, "/method"), ["fs/changed", "surface/notificationsMissed", "fs/changed"]);
    assert_eq!([&heard[0]["params"][0], &heard[1]["params"]["count"], &heard[2]["params"][0]], [0, 8, 9]);
    subscription.unsubscribe();
}

#[test]
fn odd_frames_reach_a_listener_as_far_as_they_can_be_read() {
    let (scene, heard) = (Scene::fake().beyond_the_schema(), Heard::default());
    let subscription = scene.surface.on_notification(heard.listener(), NotificationOptions::new().methods(["a", "é"]));
    let deep = format!(r#"{{"method":"a","params":{}{}}}"#, "[".repeat(110), "]".repeat(110));
    for line in ["\u{feff}{\"method\":\"a\"}\r", r#"{"params":"\ud83d","method":"\u00e9"}"#, &deep, r#"{"method":"a","#]
    {
        scene.puppet().stdout(format!("{line}\n"));
    }
    scene.puppet().request("a", json!({}));
    scene.settle();
    let expected = [json!({"method": "a", "params": null}), json!({"method": "é", "params": "\u{fffd}"})];
    assert_eq!(heard.after(&subscription), expected);
}

#[test]
fn a_handler_answers_a_request_that_the_surface_would_refuse() {
    let answer =
        async |params: Json| Ok::<_, Error>(json!({"action": "accept", "content": {"text": params["message"]}}));
    let scene = Setup::with_mcp().host(|host| host.server_request("mcpServer/elicitation/request", answer)).start();
    scene.chat().run("scenario:mcp:ask", None).done();
    assert!(text(&scene.parts("tool")[0]["body"]).contains(r#""text":"Say more.""#));

    // What the surface does serve never reaches the handler.
    scene.chat().run("scenario:mcp:change", None).done();
    assert_like!(scene.replies(), [{"action": "accept"}, {"action": "decline"}]);
}

#[test]
fn a_handler_that_fails_refuses_the_request() {
    let (errors, reported) = mpsc::channel();
    let handler = async |params: Json| if params == "panic" { panic!("a fault") } else { Err::<Json, _>("no token") };
    let scene = Setup::fake()
        .host(|host| host.server_request("new", handler).on_listener_error(move |error| _ = errors.send(error)))
        .connect()
        .beyond_the_schema();
    let ask = |method, params| scene.puppet().response(&scene.puppet().request(method, params))["error"].take();
    assert_like!(ask("new", Json::Null), {"code": -32603, "message": "no token"});
    assert_like!(ask("new", json!("panic")), {"code": -32603});
    assert_eq!(reported.recv_timeout(DEADLINE).unwrap().code, ErrorCode::CallbackFailed);
    assert_like!(ask("newer", Json::Null), {"code": -32601});
}

#[test]
fn a_handler_is_cancelled_when_nobody_waits_for_it() {
    let (begun, calls) = mpsc::channel();
    let wait = move |_: Json| {
        let (alive, cancelled) = oneshot::channel::<()>();
        _ = begun.send(cancelled);
        async move {
            let _alive = alive;
            std::future::pending::<Result<Json>>().await
        }
    };
    let scene = Setup::fake().host(|host| host.server_request("new", wait)).start().beyond_the_schema();
    let cancelled_by = |params: Json, cause: &dyn Fn(&Json)| {
        let id = scene.puppet().request("new", params);
        let mut cancelled = calls.recv_timeout(DEADLINE).unwrap();
        assert_eq!(cancelled.try_recv(), Err(oneshot::error::TryRecvError::Empty));
        cause(&id);
        async { Ok(cancelled.await.unwrap_err()) }.done();
    };
    let in_turn = json!({"threadId": scene.id(), "turnId": TURN});
    scene.feed([scene.turn_started()]);
    cancelled_by(in_turn.clone(), &|id| scene.feed([scene.note("serverRequest/resolved", json!({"requestId": id}))]));
    cancelled_by(in_turn, &|_| scene.feed([scene.turn_completed("completed")]));
    cancelled_by(json!({"threadId": scene.id()}), &|_| scene.surface.forget_conversation(scene.id()).unwrap());
    assert_like!(scene.replies(), [{"message": "the turn has ended"}, {"message": "the host has closed the conversation"}]);
    cancelled_by(json!({}), &|_| scene.puppet().exit(1));
    scene.find("the loss", |event| event["payload"]["status"] == "error");
    scene.surface.connect().done();
    cancelled_by(json!({}), &|_| scene.surface.close().done());
}

#[test]
fn capabilities_and_extra_parameters_reach_the_server() {
    let capabilities = object(json!({"optOutNotificationMethods": ["item/agentMessage/delta"]}));
    let extra = json!({"experimentalRawEvents": true, "serviceName": "mine", "modelProvider": "scripted"});
    let scene = Setup::real()
        .surface(|options| options.capabilities(capabilities).use_configured_model_provider(true))
        .create(CreateOptions::new().extra_params(object(extra.clone())))
        .start();
    let heard = Heard::default();
    let subscription = scene.chat().on_notification(heard.listener(), only("rawResponse/completed"));
    let metadata = object(json!({"responsesapiClientMetadata": {"ticket": "T-17"}}));
    let text = scene.chat().run("scenario:stream:5", TurnOptions::new().extra_params(metadata)).done().text;

    assert_like!(scene.sent("thread/start"), [extra]);
    // The server sent none of the five deltas, so the whole text came with the item's end.
    assert_like!(scene.all("message.delta"), [{"payload": {"delta": text}}]);
    assert_eq!(heard.after(&subscription).len(), 1);
    assert!(scene.lab().requests()[0]["client_metadata"].to_string().contains("T-17"));

    let extra = || object(json!({"useSearchMcp": false, "modelProvider": "scripted"}));
    scene.chat().fork(CreateOptions::new().extra_params(extra())).done();
    scene.surface.forget_conversation(scene.id()).unwrap();
    scene.chat().load(LoadOptions::new().extra_params(extra())).done();
    assert_like!([scene.sent("thread/fork"), scene.sent("thread/resume")], [[extra()], [extra()]]);
}

#[test]
fn a_steer_and_a_queued_prompt_keep_their_extra_parameters() {
    let scene = Scene::fake();
    let with = |ticket| SendOptions::new().extra_params(object(json!({"responsesapiClientMetadata": {"id": ticket}})));
    scene.feed([scene.turn_started()]);
    scene.replying("turn/steer", json!({"turnId": TURN}), || scene.chat().steer_message("now", with("1")).done());
    scene.chat().send_message("later", with("2")).done();
    scene.chat().update_queued_prompt(text(&scene.state()["queuedPrompts"][0]["id"]), "much later", None).done();
    scene.feed([scene.turn_completed("completed")]);

    assert_like!(scene.sent("turn/steer"), [{"responsesapiClientMetadata": {"id": "1"}}]);
    assert_like!(scene.sent("turn/start"), [{"responsesapiClientMetadata": {"id": "2"}}]);
}

#[test]
fn what_would_go_round_access_or_break_the_surface_is_refused() {
    let scene = Scene::fake();
    for key in ["sandbox", "sandboxPolicy", "permissions", "approvalPolicy", "config", "cwd", "threadId", "path"] {
        let extra = || object(json!({key: "x"}));
        for error in [
            scene.surface.start_conversation(CreateOptions::new().extra_params(extra())).refused(),
            scene.chat().fork(CreateOptions::new().extra_params(extra())).refused(),
            scene.chat().load(LoadOptions::new().extra_params(extra())).refused(),
            scene.chat().send_message("hello", SendOptions::new().extra_params(extra())).refused(),
            scene.chat().steer_message("hello", SendOptions::new().extra_params(extra())).refused(),
            scene.chat().run("hello", TurnOptions::new().extra_params(extra())).refused(),
        ] {
            assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(key), "{error}");
        }
    }
    assert!(scene.sent("turn/start").is_empty());

    let handling =
        |method| Surface::builder(SurfaceOptions::new()).server_request(method, async |it| Ok::<_, Error>(it));
    let declaring = |capabilities| Surface::builder(SurfaceOptions::new().capabilities(object(capabilities)));
    for builder in [
        handling("item/commandExecution/requestApproval"),
        handling(" "),
        handling("new").server_request("new", async |it| Ok::<_, Error>(it)),
        declaring(json!({"experimentalApi": false})),
        declaring(json!({"optOutNotificationMethods": ["turn/completed"]})),
    ] {
        assert_eq!(builder.build().unwrap_err().code, ErrorCode::InvalidArgument);
    }
}
