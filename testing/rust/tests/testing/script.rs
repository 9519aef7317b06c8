use std::fs;

use codex_surface::{ApprovalDecision, ErrorCode, RunHandlers, TurnOptions};
use codex_surface_testing::{Lab, LabOptions, Step};
use serde_json::json;

use crate::open;

#[tokio::test]
async fn each_step_answers_one_request_and_nothing_is_left() {
    let lab = Lab::start(LabOptions::new().model([
        Step::fail(429),
        Step::fail(500),
        Step::fail("context_length_exceeded"),
        Step::together([Step::think("Planning"), Step::say("On it."), Step::patch("*** Add File: a é.txt\n+one")]),
        Step::shell("cat 'a é.txt' && mkdir -p locked/inner && chmod 500 locked"),
        Step::shell("touch ../outside").escalate(),
        Step::tool("lookup", json!({"key": "x"})),
        Step::say(json!({"done": true})),
    ]))
    .unwrap();
    let (surface, chat) = open(lab.options(), "42").await;
    for cause in ["429", "high demand", "context window"] {
        let error = chat.run("Try", None).await.unwrap_err();
        assert!(error.code == ErrorCode::TurnFailed && error.message.contains(cause), "{error:?}");
    }
    assert_eq!(lab.requests().len(), 3);
    surface.close().await.unwrap();

    // A conversation that overflowed would compact first, so the rest has a new one.
    let (surface, chat) = open(lab.options(), "42").await;
    let approve = RunHandlers::new().on_approval(async |_| ApprovalDecision::Approve);
    let result = chat.run_with("Go", TurnOptions::new().reasoning_effort("high"), approve).await.unwrap();
    assert_eq!(result.text, r#"{"done":true}"#);
    assert_eq!(fs::read_to_string(lab.workspace().join("a é.txt")).unwrap(), "one\n");
    let root = lab.workspace().parent().unwrap().to_owned();
    assert!(root.join("outside").exists());
    let last = lab.requests().pop().unwrap().to_string();
    assert!(["Planning", "commentary", r"Output:\none", "x is 42"].iter().all(|it| last.contains(it)), "{last}");
    surface.close().await.unwrap();
    lab.close().unwrap();
    assert!(!root.exists());
}

#[tokio::test]
async fn a_function_sees_the_prompt_and_the_results_whatever_model_the_app_names() {
    let lab = Lab::start(LabOptions::new().model_fn(|request| match &request.tool_results[..] {
        [] => Step::patch(format!("*** Add File: b.txt\n+$HOME {}", request.prompt)),
        [_] => Step::tool("lookup", json!({"key": request.body["model"]})),
        [.., last] => Step::say(last.as_str()),
    }))
    .unwrap();
    fs::write(lab.workspace().join("AGENTS.md"), "Be brief.").unwrap();
    let (surface, chat) = open(lab.options(), "known").await;
    // Codex offers its default model the tools only through a script, and a model it does not know fewer of them.
    let default = surface.snapshot().models.iter().find(|model| model.is_default == Some(true)).unwrap().id.clone();
    for model in [default.as_str(), "my-model"] {
        let prompt = format!("<task>{model}</task>");
        let result = chat.run(prompt.as_str(), TurnOptions::new().model(model)).await.unwrap();
        assert_eq!(result.text, format!("{model} is known"));
        assert_eq!(fs::read_to_string(lab.workspace().join("b.txt")).unwrap(), format!("$HOME {prompt}\n"));
    }
    surface.close().await.unwrap();
}

#[tokio::test]
#[should_panic = "the script ran out: it has 1 step, and request 2 came for the prompt \"Go\", after the tool result \"x is"]
async fn a_script_that_runs_out_fails_a_test_whose_app_hides_the_error() {
    let lab = Lab::start(LabOptions::new().model([Step::tool("lookup", json!({"key": "x"}))])).unwrap();
    let (surface, chat) = open(lab.options(), "42").await;
    let error = chat.run("Go", None).await.unwrap_err();
    assert!(error.message.contains("the script ran out"), "{error}");
    surface.close().await.unwrap();
}

#[tokio::test]
async fn a_schema_that_strict_mode_refuses_fails_the_turn_and_takes_no_step() {
    let lab = Lab::start(LabOptions::new().model([Step::say(json!({}))])).unwrap();
    let (surface, chat) = open(lab.options(), "").await;
    let mut schema = json!({"type": "object", "properties": {}});
    let error = chat.run("Go", TurnOptions::new().output_schema(schema.clone())).await.unwrap_err();
    assert!(error.message.contains("at #, `additionalProperties`"), "{error}");
    schema["additionalProperties"] = json!(false);
    assert_eq!(chat.run("Go", TurnOptions::new().output_schema(schema)).await.unwrap().output, Some(json!({})));
    surface.close().await.unwrap();
}

#[test]
fn a_wrong_step_is_refused_at_the_start() {
    let error = Lab::start(LabOptions::new().model([Step::say("Hi"), Step::say("Hi").escalate()])).unwrap_err();
    assert!(error.to_string().starts_with("step 2 of the script has `escalate` beside `say`"), "{error}");
}
