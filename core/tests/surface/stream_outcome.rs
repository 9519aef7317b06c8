//! What `stream` offers besides its events: handlers, its start and its result.

use codex_surface::*;

use crate::support::*;

#[test]
fn a_stream_starts_is_answered_and_ends_with_no_event_read() {
    let rig = real();
    let handlers = RunHandlers::new().on_approval(async |_| ApprovalDecision::Approve);
    let mut stream = rig.chat.stream_with("scenario:approval", None, handlers);
    let turn = wait(stream.started()).unwrap();
    assert_eq!(wait(stream.result()).unwrap().turn_id, turn);
    assert!(rig.server.workspace().join("approved.txt").exists());

    let events = Vec::from_iter(std::iter::from_fn(|| wait(stream.next())).map(Result::unwrap));
    assert!(matches!(events[0].payload, Payload::MessageAppended(_)));
    assert!(matches!(events.last().unwrap().payload, Payload::TurnCompleted(_)));
    assert_eq!((wait(stream.started()).unwrap(), wait(stream.result()).unwrap().text.as_str()), (turn, "Done."));
}

#[test]
fn its_start_and_its_result_say_what_went_wrong() {
    let rig = real();
    let refused = rig.chat.stream("hi", TurnOptions::new().timeout_ms(0_u64));
    assert_eq!(wait(refused.started()).unwrap_err().code, ErrorCode::InvalidArgument);

    let failing = rig.chat.stream("scenario:failed:invalid_prompt", None);
    wait(failing.started()).unwrap();
    assert_eq!(wait(failing.result()).unwrap_err().code, ErrorCode::TurnFailed);

    let left = rig.chat.stream("scenario:hold:never", None);
    let (turn, result) = (wait(left.started()).unwrap(), left.result());
    drop(left);
    let error = wait(result).unwrap_err();
    assert_eq!((error.code, error.turn_id), (ErrorCode::Cancelled, Some(turn)));
}

#[test]
fn leaving_at_the_turns_last_event_keeps_the_result() {
    let rig = fake();
    for _ in 0..50 {
        let mut stream = rig.chat.stream("hi", None);
        let result = stream.result();
        while !matches!(wait(stream.next()).unwrap().unwrap().payload, Payload::TurnCompleted(_)) {}
        drop(stream);
        assert_eq!(wait(result).unwrap().status, TurnStatus::Completed);
    }
}
