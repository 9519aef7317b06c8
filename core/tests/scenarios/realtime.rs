//! Realtime voice: on the real codex against a stand-in for the provider, and WebRTC on the fake one.

use std::net::{TcpListener, TcpStream};

use base64::prelude::{BASE64_STANDARD, Engine};
use tokio_tungstenite::tungstenite::{self, WebSocket};

use crate::harness::*;

/// The provider's end of one session.
struct Provider(WebSocket<TcpStream>);

impl Provider {
    fn send(&mut self, event: Json) {
        self.0.send(event.to_string().into()).unwrap();
    }

    fn next(&mut self, kind: &str) -> Json {
        let mut read = || serde_json::from_slice::<Json>(&self.0.read().unwrap().into_data()).unwrap_or_default();
        std::iter::repeat_with(&mut read).find(|event| event["type"] == kind).unwrap()
    }
}

fn with_provider() -> (Setup, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let config = vec![
        format!("experimental_realtime_ws_base_url = \"ws://{}\"", listener.local_addr().unwrap()),
        "model_providers.scripted.experimental_bearer_token = \"not-a-real-token\"".into(),
    ];
    (Setup::lab(LabOptions { config, ..LabOptions::default() }), listener)
}

fn start(scene: &Scene, listener: &TcpListener) -> Provider {
    let listener = listener.try_clone().unwrap();
    let accepting = std::thread::spawn(move || {
        let (socket, _) = listener.accept().unwrap();
        socket.set_read_timeout(Some(DEADLINE)).unwrap();
        Provider(tungstenite::accept(socket).unwrap())
    });
    let session = scene.chat().start_realtime(RealtimeOptions::new(RealtimeModality::Audio)).done();
    assert_like!(session, {"conversationId": scene.id(), "remoteSdp": null});
    assert_like!(scene.next("realtime.started"), {"origin": "notification", "payload": {"version": "v2"}});
    accepting.join().unwrap()
}

fn speech(data: Vec<u8>) -> RealtimeAudioInput {
    RealtimeAudioInput::new(data, 24_000_u32, 1_u32)
}

fn spoken(samples: &[u8]) -> Json {
    json!({"type": "response.output_audio.delta", "delta": BASE64_STANDARD.encode(samples)})
}

#[test]
fn a_session_carries_speech_and_text_both_ways_and_can_hand_work_to_the_agent() {
    let (setup, listener) = with_provider();
    let scene = setup.start().without_reloading();
    let (chat, mut provider) = (scene.chat(), start(&scene, &listener));
    assert_eq!(chat.start_realtime(RealtimeOptions::new(RealtimeModality::Text)).refused().code, ErrorCode::Busy);

    chat.append_realtime_audio(speech(vec![0, 1, 254, 255])).done();
    assert_eq!(provider.next("input_audio_buffer.append")["audio"], "AAH+/w==");
    assert_like!(scene.sent("thread/realtime/appendAudio"), [{"audio": {"samplesPerChannel": 2, "itemId": null}}]);
    chat.append_realtime_text(" Grüß dich ", None).done();
    assert!(provider.next("conversation.item.create").to_string().contains("Grüß dich"));
    chat.append_realtime_speech("Say this").done();
    assert!(provider.next("conversation.item.create").to_string().contains("Say this"));

    provider.send(spoken(&[1, 2, 3, 4]));
    provider.send(json!({"type": "response.output_audio_transcript.delta", "delta": "Hi"}));
    provider.send(json!({"type": "response.output_audio_transcript.done", "transcript": "Hi"}));
    assert_like!(scene.next("realtime.audioDelta")["payload"]["audio"], {"data": "AQIDBA==", "sampleRate": 24_000, "numChannels": 1});
    assert_like!(scene.next("realtime.transcriptDelta")["payload"], {"role": "assistant", "delta": "Hi"});
    assert_like!(scene.next("realtime.itemTranscriptDelta")["payload"], {"delta": "Hi"});
    assert_like!(scene.next("realtime.transcriptCompleted")["payload"], {"role": "assistant", "text": "Hi"});
    scene.find("the item", |event| {
        event["type"] == "realtime.itemCompleted" && event["payload"]["item"]["text"] == "Hi"
    });

    let arguments = json!({"prompt": "scenario:text"}).to_string();
    let call = json!({"id": "item", "type": "function_call", "name": "background_agent", "call_id": "call", "arguments": arguments});
    provider.send(json!({"type": "conversation.item.done", "item": call}));
    assert_eq!(scene.next("turn.completed")["payload"]["status"], "completed");

    chat.stop_realtime().done();
    assert_eq!(scene.next("realtime.closed")["payload"]["reason"], "requested");
    chat.stop_realtime().done();
    assert_eq!(chat.append_realtime_text("Late", None).refused().code, ErrorCode::InvalidState);
    assert_eq!(scene.sent("thread/realtime/stop").len(), 1);
}

#[test]
fn a_session_ends_with_its_provider_or_its_server_and_late_input_starts_no_turn() {
    let (setup, listener) = with_provider();
    let scene = setup.start().without_reloading();
    start(&scene, &listener).0.close(None).unwrap();
    scene.next("realtime.closed");
    assert_eq!(scene.chat().append_realtime_audio(speech(vec![0, 0])).refused().code, ErrorCode::InvalidState);

    // This is what input meets when it crosses the session's end on the way.
    let errors = scene.all("realtime.error").len();
    scene
        .surface
        .request("thread/realtime/appendText", json!({"threadId": scene.id(), "text": "Late", "role": "user"}))
        .done();
    (0..=errors).for_each(|_| drop(scene.next("realtime.error")));
    assert_like!(scene.state(), {"turns": [], "busy": false});

    let _provider = start(&scene, &listener);
    scene.lab().kill();
    scene.find("the end", |event| event["type"] == "realtime.closed" && event["payload"]["reason"] == "disconnected");
}

#[test]
fn audio_comes_in_bounded_pieces_and_leaves_the_journal_to_other_events() {
    let (setup, listener) = with_provider();
    let scene = setup.surface(|options| options.replay_bytes(64_000_usize)).start().without_reloading();
    let before = scene.chat().snapshot();
    let mut provider = start(&scene, &listener);
    provider.send(spoken(&vec![7; 300_000]));
    (0..300).for_each(|_| provider.send(spoken(&[7; 960])));
    provider.send(json!({"type": "response.output_audio_transcript.done", "transcript": "Done"}));
    scene.next("realtime.transcriptCompleted");
    let pieces = scene.payloads("realtime.audioDelta");
    assert_eq!(pieces.len(), 302);
    assert_like!(pieces[..2], [{"audio": {"samplesPerChannel": 131_072}}, {"audio": {"samplesPerChannel": 18_928}}]);

    let (sender, replayed) = std::sync::mpsc::channel();
    let since = SubscribeOptions::new().since(Position::new(before.stream_id.clone().unwrap(), before.seq));
    scene.chat().subscribe(move |notification| drop(sender.send(notification)), since);
    let (mut replica, mut silent) = (Replica::new(before).unwrap(), 0);
    loop {
        let Notification::Event(next) = replayed.recv_timeout(DEADLINE).unwrap() else {
            panic!("nothing was replayed")
        };
        replica.apply(&next.event).unwrap();
        match &next.event.payload {
            Payload::RealtimeAudioDelta(delta) => silent += usize::from(delta.audio.data.is_empty()),
            Payload::RealtimeTranscriptCompleted(_) => break assert_eq!(silent, 302),
            _ => {}
        }
    }
}

#[test]
fn a_live_chat_gives_the_answer_even_if_that_comes_first_and_fails_with_the_session() {
    let scene = Scene::fake();
    let offer = || scene.surface.start_live_chat(scene.id(), LiveChatOptions::new("offer\r\n")).outcome();
    let offered = |method: &str, params: Json| {
        scene.answering("thread/realtime/start", offer, |server, request| {
            server.notify(method, merged(&json!({"threadId": scene.id()}), params));
            server.reply(request, json!({}));
        })
    };
    let refusal = offered("thread/realtime/error", json!({"message": "No voice on this plan"})).unwrap_err();
    assert!(refusal.code == ErrorCode::Rejected && refusal.message.contains("No voice"), "{refusal}");
    assert_eq!(offered("thread/realtime/sdp", json!({"sdp": "answer\r\n"})).unwrap().sdp, "answer\r\n");
    let transport = json!({"type": "webrtc", "sdp": "offer\r\n"});
    assert_like!(scene.sent("thread/realtime/start")[1], {"outputModality": "audio", "version": "v3", "transport": transport});
    assert_eq!(scene.chat().append_realtime_audio(speech(vec![0, 0])).refused().code, ErrorCode::InvalidState);

    // A stop that fails leaves the session open, for the host to stop again or, as here, to forget.
    scene.refusing("thread/realtime/stop", || scene.chat().stop_realtime().refused());
    scene.replying("thread/realtime/stop", json!({}), || scene.surface.stop_live_chat("unknown").done());
    scene.replying("thread/realtime/stop", json!({}), || scene.surface.forget_conversation(scene.id()).unwrap());
    assert_eq!(column(&scene.sent("thread/realtime/stop"), "/threadId"), [scene.id(), "unknown", scene.id()]);
}

#[test]
fn bad_input_is_refused_and_a_server_that_stalls_holds_only_so_much() {
    let scene = Scene::fake();
    let (chat, options) = (scene.chat(), || RealtimeOptions::new(RealtimeModality::Text));
    for bad in [options().model(" "), options().voice(""), options().transport(WebRtcTransport::new("\n"))] {
        assert_eq!(chat.start_realtime(bad).refused().code, ErrorCode::InvalidArgument);
    }
    scene.replying("thread/realtime/start", json!({}), || chat.start_realtime(options()).done());
    let no_channel = RealtimeAudioInput::new(vec![0_u8, 0], 24_000_u32, 0_u32);
    for bad in [speech(Vec::new()), speech(vec![0; (1 << 20) + 1]), speech(vec![0, 0]).item_id(" "), no_channel] {
        assert_eq!(chat.append_realtime_audio(bad).refused().code, ErrorCode::InvalidArgument);
    }
    assert_eq!(chat.append_realtime_speech(" ").refused().code, ErrorCode::InvalidArgument);

    let text = "x".repeat(5 << 20);
    let append = || chat.append_realtime_text(&text, None).outcome();
    let while_it_waits = |server: &codex_surface_kit::Fake, first: &_| {
        assert_eq!(append().unwrap_err().code, ErrorCode::Overloaded);
        server.reply(first, json!({}));
    };
    scene.answering("thread/realtime/appendText", append, while_it_waits).unwrap();
    scene.replying("thread/realtime/appendText", json!({}), append).unwrap();
}
