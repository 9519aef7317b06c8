//! Tools and answers whose schema comes from a Rust type.

use std::collections::HashMap;

use codex_surface::*;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::support::*;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Review {
    /// How sure you are.
    #[serde(default = "five")]
    score: u8,
    note: Option<String>,
    findings: Vec<Finding>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "kind")]
enum Finding {
    Bug { line: u32 },
    Nested(Review),
}

fn five() -> u8 {
    5
}

#[test]
fn an_answer_is_asked_for_in_strict_form_and_read_as_its_type() {
    let rig = real();
    let run =
        |answer: &str| wait(rig.chat.run_typed::<Review>(format!("scenario:json:{answer}"), None, RunHandlers::new()));
    let nested = json!({"kind": "Nested", "score": null, "note": "n", "findings": [{"kind": "Bug", "line": 3}]});
    let result = run(&json!({"score": 1, "note": null, "findings": [nested]}).to_string()).unwrap();
    let inner = Review { score: 5, note: Some("n".into()), findings: vec![Finding::Bug { line: 3 }] };
    assert_eq!(result.output, Review { score: 1, note: None, findings: vec![Finding::Nested(inner)] });

    let sent = &rig.server.requests()[0]["text"]["format"]["schema"];
    assert_eq!(sent["required"], json!(["score", "note", "findings"]));
    assert_eq!(sent["properties"]["score"]["description"], "How sure you are.");
    assert_eq!(sent["properties"]["score"]["anyOf"][1], json!({"type": "null"}));

    for (answer, cause) in [(r#"{"score":300,"findings":[]}"#, "score"), ("No.", "not JSON")] {
        let error = run(answer).unwrap_err();
        assert!(error.code == ErrorCode::InvalidOutput && error.message.contains(cause), "{error}");
        assert_eq!((error.text.unwrap().as_str(), error.turn_id.is_some()), (answer, true));
    }
}

#[test]
fn a_type_with_no_strict_form_is_refused_before_connecting() {
    #[derive(Debug, Deserialize, JsonSchema)]
    struct Counts {
        #[serde(rename = "byName")]
        _by_name: HashMap<String, u32>,
    }
    let surface = Surface::new(SurfaceOptions::new()).unwrap();
    let error =
        wait(surface.conversation("any").unwrap().run_typed::<Counts>("hi", None, RunHandlers::new())).unwrap_err();
    assert!(error.message.starts_with("Counts.byName is a dictionary"), "{error}");
    assert_eq!((error.code, surface.snapshot().status), (ErrorCode::InvalidArgument, SurfaceStatus::Idle));

    let tool = Tool::typed("count", "Counts", async |_: u32, _| Ok::<_, Error>(""));
    let error = Surface::builder(SurfaceOptions::new()).tools([tool]).build().unwrap_err();
    assert!(error.message.contains("`count` must be an object"), "{error}");
}

#[test]
fn a_tool_gets_checked_arguments_and_the_model_hears_of_bad_ones() {
    let lab = Lab::start();
    let tool = Tool::typed("rate", "Rates", async |review: Review, _| Ok::<_, Error>(format!("got {}", review.score)));
    let rig = Rig::new(Surface::builder(lab_options(&lab)).tools([tool]).build(), lab);
    assert_eq!(rig.run(r#"scenario:tool:rate:{"score":null,"findings":[]}"#).text, "got 5");
    let told = rig.run(r#"scenario:tool:rate:{"findings":7}"#).text;
    assert!(told.starts_with("invalid arguments: findings: "), "{told}");
}

#[test]
fn a_stream_has_a_typed_result() {
    let rig = real();
    let prompt = r#"scenario:json:{"score":null,"note":null,"findings":[]}"#;
    let stream = rig.chat.stream_typed::<Review>(prompt, None, RunHandlers::new()).unwrap();
    let result = wait(stream.result()).unwrap();
    assert_eq!((result.output.score, result.turn.turn_id), (5, wait(stream.started()).unwrap()));
}
