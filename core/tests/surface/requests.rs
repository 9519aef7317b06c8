use codex_surface::*;

use crate::support::*;

fn approved(rig: &Rig<Lab>) -> bool {
    rig.server.workspace().join("approved.txt").exists()
}

fn decisions(events: &Inbox<Event>) -> Vec<Option<ApprovalDecision>> {
    let resolved = events.through(is("turn.completed")).into_iter().filter_map(|event| match event.payload {
        Payload::ApprovalResolved(resolved) => Some(resolved.decision),
        _ => None,
    });
    resolved.collect()
}

fn last_request(rig: &Rig<Lab>) -> String {
    rig.server.requests().pop().unwrap().to_string()
}

#[test]
fn run_refuses_approvals_and_questions() {
    let rig = real();
    let events = listen(&rig.chat);
    assert_eq!(rig.run("scenario:approval:2").status, TurnStatus::Completed);
    assert_eq!(decisions(&events), [Some(ApprovalDecision::Deny); 2]);
    assert!(!approved(&rig));

    assert_eq!(rig.run("scenario:question").text, "Done.");
    let Payload::ClientRequestResolved(resolved) = events.through(is("clientRequest.resolved")).pop().unwrap().payload
    else {
        unreachable!()
    };
    assert_eq!(resolved.response.unwrap().payload.unwrap().cancelled, Some(true));
}

#[test]
fn run_leaves_an_async_question_pending() {
    let rig = real();
    rig.run("scenario:async-question");
    assert!(matches!(&rig.chat.snapshot().client_requests[..], [request] if request.is_async()));
}

#[test]
fn handlers_answer() {
    let rig = real();
    let handlers = RunHandlers::new()
        .on_approval(|approval| async move {
            assert!(approval.command.unwrap().contains("touch approved.txt"));
            ApprovalDecision::Approve
        })
        .on_client_request(|_| async { ClientRequestAnswer::new().answer("colour", "Mauve") });
    wait(rig.chat.run_with("scenario:approval", None, handlers.clone())).unwrap();
    assert!(approved(&rig));
    wait(rig.chat.run_with("scenario:question", None, handlers)).unwrap();
    assert!(last_request(&rig).contains("Mauve"));
}

#[test]
fn a_handler_that_panics_denies_and_is_reported() {
    async fn broken(_: Approval) -> ApprovalDecision {
        panic!("boom")
    }
    let (lab, (report, errors)) = (Lab::start(), inbox());
    let rig = Rig::new(Surface::builder(lab_options(&lab)).on_listener_error(report).build(), lab);
    let events = listen(&rig.chat);
    wait(rig.chat.run_with("scenario:approval", None, RunHandlers::new().on_approval(broken))).unwrap();
    assert_eq!(decisions(&events), [Some(ApprovalDecision::Deny)]);
    assert_eq!(errors.next().message, "a handler panicked: boom");
}

#[test]
fn the_policy_overrides_each_default() {
    let rig = real();
    let events = listen(&rig.chat);
    let denying = rig.chat.stream("scenario:approval", TurnOptions::new().requests(RequestPolicy::Deny));
    assert_eq!(decisions(&events), [Some(ApprovalDecision::Deny)]);
    assert_eq!(drain(denying).1, None);

    let run = begin(rig.chat.run("scenario:approval", TurnOptions::new().requests(RequestPolicy::Host)));
    events.through(is("approval.requested"));
    wait(rig.chat.resolve_approval(&rig.chat.snapshot().approvals[0].id, ApprovalDecision::Approve, None)).unwrap();
    wait(run).unwrap();
    assert!(approved(&rig));
}

#[test]
fn run_denies_for_its_sub_agents_but_not_for_strangers() {
    let rig = real();
    let stranger = wait(rig.surface.start_conversation(None)).unwrap();
    let (send, events) = inbox();
    rig.surface.on_event(move |event| send(event.clone()));
    let holding = begin(rig.chat.run("scenario:hold:key", None));
    let mut asking = stranger.stream("scenario:approval", None);
    stream_through(&mut asking, "approval.requested");
    rig.server.release("key");
    wait(holding).unwrap();

    assert_eq!(rig.run("scenario:subagent:approval").text, "Done.");
    let denied = events.through(is("approval.resolved")).pop().unwrap().conversation_id.unwrap();
    assert!(denied != *rig.chat.id() && denied != *stranger.id());
    assert_eq!(stranger.snapshot().approvals.len(), 1);
    assert!(!approved(&rig));
}

#[test]
fn a_stream_shows_its_sub_agents_requests_and_nothing_else_of_them() {
    let rig = real();
    let mut stream = rig.chat.stream("scenario:subagent:approval", None);
    let mut events = stream_through(&mut stream, "approval.requested");
    let Payload::ApprovalRequested(requested) = &events.last().unwrap().payload else { unreachable!() };
    wait(rig.surface.resolve_approval(&requested.approval.id, ApprovalDecision::Approve, None)).unwrap();
    events.extend(drain(stream).0);
    let foreign = events.iter().filter(|event| event.conversation_id.as_ref() != Some(rig.chat.id()));
    assert_eq!(Vec::from_iter(foreign.map(|event| event.event_type())), ["approval.requested", "approval.resolved"]);
    assert!(approved(&rig));
}

#[test]
fn run_finds_requests_in_snapshots_when_it_keeps_falling_behind() {
    let lab = Lab::start();
    let rig = Rig::new(Surface::new(lab_options(&lab).max_lag_bytes(1)), lab);
    for prompt in ["scenario:approval:2", "scenario:question", "scenario:subagent:approval"] {
        assert_eq!(rig.run(prompt).text, "Done.");
    }
    assert!(!approved(&rig));
}
