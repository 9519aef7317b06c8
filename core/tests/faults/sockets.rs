//! The real codex's listeners on loopback.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use codex_surface::*;
use codex_surface_kit::{Listen, Listener};

use crate::support::*;
use crate::watch::*;

const ROOMY: usize = 64 << 20;
const TIGHT: usize = 100_000;

fn client(lab: &Lab, listener: &Listener, max_frame_bytes: usize) -> SurfaceOptions {
    let options = patient(SurfaceOptions::new()).cwd(lab.workspace());
    let Some(path) = &listener.socket_path else {
        let mut transport = WebSocketTransport::new(&*listener.url).max_frame_bytes(max_frame_bytes);
        transport.bearer_token = listener.token.clone().map(IntoValue::into_value);
        return options.transport(transport);
    };
    options.transport(UnixSocketTransport::new().socket_path(path.clone()).max_frame_bytes(max_frame_bytes))
}

fn start(surface: &Surface, prompt: &str) -> Conversation {
    let chat = wait(surface.start_conversation(None)).unwrap();
    wait(chat.run(prompt, None)).unwrap();
    chat
}

fn join(surface: &Surface, chat: &Conversation) -> (Conversation, Watch) {
    let joined = surface.conversation(chat.id()).unwrap();
    let watch = Watch::chat(&joined);
    wait(joined.load(None)).unwrap();
    (joined, watch)
}

#[test]
fn two_surfaces_share_a_conversation_and_one_joins_mid_message() {
    for kind in [Listen::Unix, Listen::WsWithToken] {
        let lab = Lab::start();
        let listener = lab.listen(kind);
        let [first, second] = [(); 2].map(|()| Surface::new(client(&lab, &listener, ROOMY)).unwrap());
        let own = start(&first, "First");
        let mut own_watch = Watch::chat(&own);
        let mut stream = own.stream("scenario:hold:key", None);
        stream_through(&mut stream, "message.delta");

        let (joined, mut joined_watch) = join(&second, &own);
        assert!(joined.snapshot().busy);
        assert_eq!(joined.snapshot().active_turn_id, own.snapshot().active_turn_id);
        lab.release("key");
        assert_eq!(drain(stream).1, None);
        joined_watch.next("turn.completed");
        assert_eq!(texts(&joined), ["First", "OK.", "scenario:hold:key", "Working finished."]);

        // Either may prompt, and the first answer to an approval settles it for both.
        let stream = joined.stream("scenario:approval", None);
        let approval = own_watch.next("approval.requested")["approval"]["id"].take();
        joined_watch.next("approval.requested");
        wait(own.resolve_approval(approval.as_str().unwrap(), ApprovalDecision::Deny, None)).unwrap();
        assert_eq!(joined_watch.next("approval.resolved")["reason"], "server");
        assert_eq!(drain(stream).1, None);
        own_watch.next("turn.completed");
        assert_eq!((texts(&own), statuses(&own)), (texts(&joined), statuses(&joined)));
        own_watch.assert_exact(&own);
        joined_watch.assert_exact(&joined);

        wait(first.close()).unwrap();
        assert_eq!(wait(joined.run("The server runs on", None)).unwrap().text, "OK.");
    }
}

#[test]
fn a_surface_that_lacks_a_tool_leaves_its_call_to_the_one_that_has_it() {
    let lab = Lab::start();
    let listener = lab.listen(Listen::Unix);
    let (pass, guard) = gate();
    let lookup = ToolDefinition::new("lookup", "Looks up a key", json!({"type": "object"}));
    let first = Surface::builder(client(&lab, &listener, ROOMY)).tool(lookup, move |_| {
        pass();
        Ok::<_, String>("the value")
    });
    let (first, second) = (first.build().unwrap(), Surface::new(client(&lab, &listener, ROOMY)).unwrap());
    let own = start(&first, "First");
    let mut watch = Watch::surface(&second);
    let (joined, _) = join(&second, &own);

    let run = begin(own.run("scenario:tool:lookup", None));
    watch.until(|event| (json!(event)["payload"]["code"] == "unserved_request").then_some(()));
    wait(second.request("thread/loaded/list", None)).unwrap();
    drop(guard);
    assert!(wait(run).unwrap().text.contains("the value"));

    // In a turn of its own, nobody else is sure to answer.
    wait(first.close()).unwrap();
    assert!(wait(joined.run("scenario:tool:lookup", None)).unwrap().text.contains("failed"));
}

#[test]
fn an_async_question_that_another_surface_answers_is_resolved() {
    let lab = Lab::start();
    let listener = lab.listen(Listen::Unix);
    let [first, second] = [(); 2].map(|()| Surface::new(client(&lab, &listener, ROOMY)).unwrap());
    let own = start(&first, "First");
    let (mut own_watch, (joined, mut watch)) = (Watch::chat(&own), join(&second, &own));
    wait(own.send_message("scenario:async-question:never", None)).unwrap();
    let request = own_watch.next("clientRequest.requested")["request"].take();
    own_watch.next("message.delta");

    let answer =
        ClientRequestAnswer::new().answer(request["payload"]["request"]["questions"][0]["id"].as_str().unwrap(), "Red");
    wait(own.respond_to_client_request(ClientRequestResponse::new(request["id"].as_str().unwrap()).payload(answer)))
        .unwrap();
    assert_eq!(watch.next("clientRequest.resolved")["reason"], "server");
    assert_eq!(joined.snapshot().client_requests, []);
}

#[test]
fn a_wrong_or_missing_token_is_refused_and_not_shown() {
    let lab = Lab::start();
    let listener = lab.listen(Listen::WsWithToken);
    for token in [None, Some("not-the-token".to_owned())] {
        let surface = Surface::new(client(&lab, &Listener { token, ..listener.clone() }, ROOMY)).unwrap();
        let mut watch = Watch::surface(&surface);
        let error = wait(surface.connect()).unwrap_err();
        assert_says(&error, ErrorCode::AuthenticationRequired, &["bearerToken"]);
        assert!(!format!("{error:?}{:?}", watch.all("surface.statusChanged")).contains("not-the-token"));
    }
}

#[test]
fn a_listener_that_is_killed_and_comes_back_is_found_again() {
    for kind in [Listen::Unix, Listen::Ws] {
        let lab = Lab::start();
        let listener = lab.listen(kind);
        let options = client(&lab, &listener, ROOMY).reconnect_delay_ms(20_u64).reconnect_attempts(100_u32);
        let surface = Surface::new(options).unwrap();
        let chat = wait(surface.start_conversation(None)).unwrap();
        let (mut watch, stream) = (Watch::chat(&chat), chat.stream("scenario:hold:never", None));
        watch.next("message.delta");
        lab.kill();
        assert_says(&failure(stream), ErrorCode::ConnectionLost, &["outcome is unknown"]);
        lab.listen_again(&listener);
        assert_eq!(watch.next("turn.completed")["status"], "interrupted");
        assert_eq!(wait(chat.run("Next", None)).unwrap().text, "OK.");
        watch.assert_exact(&chat);
    }
}

/// Relays to a `ws://` listener. While the flag is set, it spoils the next `éé` that the server sends.
fn spoiler(listener: &Listener) -> (Listener, Arc<AtomicBool>) {
    let (relay, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), listener.url.replace("ws://", ""));
    let (url, flag) = (format!("ws://{}", relay.local_addr().unwrap()), Arc::new(AtomicBool::new(false)));
    let armed = flag.clone();
    let copy = |mut from: TcpStream, mut to: TcpStream, armed: Arc<AtomicBool>| {
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                if let Some(at) = buffer[..length].windows(4).position(|bytes| bytes == "éé".as_bytes())
                    && armed.swap(false, Ordering::SeqCst)
                {
                    buffer[at] = 0xff;
                }
                let _ = to.write_all(&buffer[..length]);
            }
            let _ = to.shutdown(std::net::Shutdown::Both);
        })
    };
    std::thread::spawn(move || {
        for client in relay.incoming().take(2).flatten() {
            let server = TcpStream::connect(&server).unwrap();
            copy(client.try_clone().unwrap(), server.try_clone().unwrap(), Arc::default());
            copy(server, client, armed.clone());
        }
    });
    (Listener { url, ..listener.clone() }, flag)
}

#[test]
fn a_frame_that_is_not_utf8_drops_the_link_and_running_turns_are_picked_up_again() {
    let lab = Lab::start();
    let (listener, spoil) = spoiler(&lab.listen(Listen::Ws));
    let surface = Surface::new(client(&lab, &listener, ROOMY)).unwrap();
    let [held, asking] = [(); 2].map(|()| wait(surface.start_conversation(None)).unwrap());
    let (mut status, mut held_watch, mut asking_watch) =
        (Watch::surface(&surface), Watch::chat(&held), Watch::chat(&asking));
    let stream = held.stream("scenario:hold:key", None);
    held_watch.next("message.delta");
    wait(held.send_message("Queued", None)).unwrap();
    wait(asking.send_message("scenario:approval", None)).unwrap();
    asking_watch.next("approval.requested");
    spoil.store(true, Ordering::SeqCst);
    let _ = wait(held.rename("éé"));

    assert_says(&failure(stream), ErrorCode::ConnectionLost, &["UTF-8"]);
    status.status(SurfaceStatus::Ready);
    assert!(held.snapshot().busy);
    lab.release("key");
    assert_eq!([(); 2].map(|()| held_watch.next("turn.completed")["status"].take()), ["completed"; 2]);
    assert_eq!(texts(&held), ["scenario:hold:key", "Working finished.", "Queued", "OK."]);
    let approval = asking_watch.next("approval.requested")["approval"]["id"].take();
    wait(asking.resolve_approval(approval.as_str().unwrap(), ApprovalDecision::Approve, None)).unwrap();
    assert_eq!(asking_watch.next("turn.completed")["status"], "completed");
    assert_eq!((held_watch.all("turn.started").len(), asking_watch.all("turn.started").len()), (2, 1));
    held_watch.assert_exact(&held);
    asking_watch.assert_exact(&asking);
}

#[test]
fn a_conversation_that_outgrows_the_frame_limit_fails_alone() {
    let lab = Lab::start();
    let listener = lab.listen(Listen::Unix);
    let surface = Surface::new(client(&lab, &listener, TIGHT)).unwrap();
    let [small, large] = [(); 2].map(|()| start(&surface, "First"));
    let (mut status, mut small_watch, mut large_watch) =
        (Watch::surface(&surface), Watch::chat(&small), Watch::chat(&large));

    let error = wait(large.run("x".repeat(2 * TIGHT), None)).unwrap_err();
    assert_says(&error, ErrorCode::ConnectionLost, &["maxFrameBytes"]);
    status.status(SurfaceStatus::Ready);
    // The first resume can precede the storing of the prompt; a read of everything cannot.
    let error = (0..10).find_map(|_| wait(large.read_history()).err().filter(|it| it.code == ErrorCode::TooLarge));
    assert_says(&error.unwrap(), ErrorCode::TooLarge, &["maxFrameBytes"]);
    assert_eq!(wait(small.run("Next", None)).unwrap().text, "OK.");
    assert!(large.snapshot().error.unwrap().contains("maxFrameBytes"));
    assert!(!json!(status.all("surface.statusChanged")).to_string().contains("gave up"));
    small_watch.assert_exact(&small);
    large_watch.assert_exact(&large);
}

#[test]
fn an_older_page_past_the_frame_limit_stops_eager_loading() {
    let lab = Lab::start();
    let listener = lab.listen(Listen::Unix);
    let writer = Surface::new(client(&lab, &listener, ROOMY)).unwrap();
    let chat = start(&writer, "First");
    let connects = || {
        let surface = Surface::new(client(&lab, &listener, TIGHT).loading_strategy(LoadingStrategy::Eager)).unwrap();
        (Watch::surface(&surface), wait(surface.connect()).map(|()| surface).unwrap())
    };
    wait(chat.run("x".repeat(2 * TIGHT), None)).unwrap();
    // While its first page is too large, a new surface connects without selecting it.
    assert_eq!(connects().1.snapshot().active_conversation_id, None);

    (0..5).for_each(|_| drop(wait(chat.run("Later", None)).unwrap()));
    let (mut status, surface) = connects();
    status.status(SurfaceStatus::Error);
    status.status(SurfaceStatus::Ready);
    let reader = surface.conversation(chat.id()).unwrap();
    assert_eq!(wait(reader.run("Next", None)).unwrap().text, "OK.");
    let history = reader.snapshot().history_state;
    assert_eq!((history.loading_strategy, history.has_older), (LoadingStrategy::Lazy, true));
}
