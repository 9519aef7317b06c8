//! What can happen while a checkpoint is being taken. The test plays the store too.

use super::rig::*;
use crate::engine::{CheckpointStep, Job};

fn recording() -> Rig {
    let mut rig = Rig::new();
    rig.host(|it| it.take_load_options(LoadOptions::new().checkpoints(true))).unwrap();
    rig
}

/// Carries out the steps that wait, and names them.
fn take_steps(rig: &mut Rig) -> Vec<String> {
    let jobs = std::mem::take(rig.engine.output().jobs);
    let steps = jobs.into_iter().filter_map(|job| if let Job::Checkpoint(_, step) = job { Some(step) } else { None });
    let take = |step| match step {
        CheckpointStep::Begin(_, then) => {
            rig.step(Origin::Action, |engine| then(engine, Ok(())));
            "begin".into()
        }
        CheckpointStep::End(turn) => {
            turn.inspect(|turn| rig.host(|it| it.finish_recording(turn)));
            "end".into()
        }
        CheckpointStep::Name(turn) => format!("name {turn}"),
        CheckpointStep::Cancel => "cancel".into(),
        CheckpointStep::Abandon => "abandon".into(),
        CheckpointStep::Forget => "forget".into(),
    };
    steps.map(take).collect()
}

#[test]
fn the_start_waits_for_one_checkpoint_and_the_outcome_and_the_queue_for_another() {
    let mut rig = recording();
    rig.send("first");
    rig.send("second");
    assert_like!(rig.sent("turn/start"), []);
    assert_eq!(take_steps(&mut rig), ["begin"]);
    rig.accept_start(TURN);
    rig.feed([turn_started(), idle(), turn_completed("completed"), turn_completed("completed")]);
    assert_eq!((rig.types("turn."), rig.sent("turn/start").len()), (vec!["turn.started"], 1));
    assert!(rig.engine.view(THREAD).busy);

    assert_eq!(take_steps(&mut rig), ["name turn", "end"]);
    assert_eq!(rig.types("turn."), ["turn.started", "turn.completed"]);
    assert_eq!(take_steps(&mut rig), ["begin"]);
    assert_like!(rig.sent("turn/start"), [{}, {"input": [{"text": "second"}]}]);
}

#[test]
fn a_turn_that_the_server_starts_comes_after_the_end_of_the_one_before() {
    let mut rig = recording();
    rig.feed([turn_started(), idle(), turn_completed("completed"), frames::turn_started(THREAD, "next")]);
    assert_eq!(rig.types("turn."), ["turn.started", "turn.completed", "turn.started"]);
    assert_eq!(take_steps(&mut rig), ["begin", "name turn", "end", "begin", "name next"]);
    assert_like!(rig.state(), {"busy": true, "activeTurnId": "next"});
}

#[test]
fn a_refused_start_drops_its_checkpoint() {
    let mut rig = recording();
    let sent = rig.send("first");
    take_steps(&mut rig);
    rig.refuse("turn/start", -32600, "no");
    assert_eq!(outcome(sent).unwrap_err().code, ErrorCode::Rejected);
    assert_eq!(take_steps(&mut rig), ["cancel"]);
}

#[test]
fn a_prompt_is_not_sent_if_the_conversation_went_during_its_checkpoint() {
    let mut rig = recording();
    let sent = rig.send("first");
    rig.host(|it| it.forget());
    assert_eq!(take_steps(&mut rig), ["begin", "abandon"]);
    assert_eq!(outcome(sent).unwrap_err().code, ErrorCode::NotFound);
    assert_like!(rig.sent("turn/start"), []);
}

#[test]
fn a_run_that_is_cancelled_during_its_checkpoint_is_not_sent_and_the_queue_goes_on() {
    let mut rig = recording();
    let run = rig.run("first");
    rig.host(|it| it.abandon(&run));
    assert_eq!(take_steps(&mut rig), ["begin"]);
    assert_eq!(take_steps(&mut rig), ["cancel"]);
    assert_like!(rig.sent("turn/start"), []);
    assert_eq!(rig.types("conversation.promptUnconfirmed"), [""; 0]);
    let view = rig.engine.view(THREAD);
    assert_eq!((view.busy, &view.error), (false, &None));

    let run = rig.run("second");
    rig.send("third");
    rig.host(|it| it.abandon(&run));
    assert_eq!(take_steps(&mut rig), ["begin"]);
    assert_eq!(take_steps(&mut rig), ["cancel", "begin"]);
    assert_like!(rig.sent("turn/start"), [{"input": [{"text": "third"}]}]);
}
