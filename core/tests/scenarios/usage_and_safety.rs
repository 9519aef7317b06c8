//! An account's usage and reset credits, and going on after a safety review.

use crate::harness::*;

const USAGE: &str = "account/usage/read";
const CONSUME: &str = "account/rateLimitResetCredit/consume";

#[test]
fn counts_are_exact_or_the_read_fails() {
    let scene = Setup::fake().connect().beyond_the_schema();
    let read = |tokens: Json| {
        let days = json!([{"startDate": "2026-01-31", "tokens": 5}]);
        let result = json!({"summary": {"lifetimeTokens": tokens}, "dailyUsageBuckets": days, "threadUsage": {}});
        scene.replying(USAGE, result, || scene.surface.read_account_usage().outcome())
    };
    assert_like!(read(json!(9_007_199_254_740_993_u64)).unwrap(), {
        "summary": {"lifetimeTokens": "9007199254740993", "peakDailyTokens": null},
        "dailyUsageBuckets": [{"startDate": "2026-01-31", "tokens": "5"}],
    });
    for inexact in [json!(-1), json!(1.5), json!(1e30)] {
        assert_eq!(read(inexact).unwrap_err().code, ErrorCode::ProtocolError);
    }
}

#[test]
fn a_credit_is_spent_with_the_key_as_given_and_only_for_one_account() {
    let scene = Setup::fake().connect().beyond_the_schema();
    let consume = |key: &str| scene.surface.consume_rate_limit_reset_credit(ResetCreditRequest::new(key)).outcome();
    assert_eq!(consume(" ").unwrap_err().code, ErrorCode::InvalidArgument);
    let answered = |outcome: &str| scene.replying(CONSUME, json!({"outcome": outcome}), || consume(" key "));
    assert_eq!(answered("alreadyRedeemed").unwrap().outcome, ResetCreditOutcome::AlreadyRedeemed);
    assert_eq!(scene.sent(CONSUME), [json!({"idempotencyKey": " key "})]);
    assert_eq!(answered("somethingNew").unwrap_err().code, ErrorCode::ProtocolError);

    let changed = scene.answering(CONSUME, || consume("key"), |server, request| {
        let other = json!({"account": {"type": "chatgpt", "email": "b@example.com", "planType": "plus"}, "requiresOpenaiAuth": true});
        scene.replying("account/read", other, || scene.surface.refresh_account().done());
        server.reply(request, json!({"outcome": "reset"}));
    });
    assert_eq!(changed.unwrap_err().code, ErrorCode::InvalidState);
}

#[test]
fn a_turn_goes_on_only_with_the_findings_that_stopped_it() {
    let scene = Scene::real();
    assert_eq!(scene.surface.read_account_usage().refused().code, ErrorCode::AuthenticationRequired);
    let stopped = scene.chat().run("scenario:misaligned", TurnOptions::new().retry(RetryOptions::new())).refused();
    let (turn, findings) = (stopped.turn_id.unwrap(), stopped.turn_error.unwrap().misalignment.unwrap());
    let go_on = |turn: &str, findings: &MisalignmentErrorDetails| {
        scene.chat().continue_after_safety_review(SafetyReview::new(turn, findings.clone())).outcome()
    };
    let mut edited = findings.clone();
    edited.steer.as_mut().unwrap().message.push_str(" Or not.");
    for (turn, findings) in [(&*turn, &edited), ("another", &findings)] {
        assert_eq!(go_on(turn, findings).unwrap_err().code, ErrorCode::InvalidState);
    }

    go_on(&turn, &findings).unwrap();
    assert_like!([scene.next("turn.completed"), scene.next("turn.completed")][1], {"payload": {"status": "completed"}});
    let started = &scene.sent("turn/start")[1];
    assert_like!(started["input"], [{"type": "text", "text": "/plan Stay inside the folder. "}]);
    assert!(started.get("clientUserMessageId").is_none());
    assert_eq!(go_on(&turn, &findings).unwrap_err().code, ErrorCode::InvalidState);
}
