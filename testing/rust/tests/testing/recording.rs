use std::fs;
use std::path::Path;

use codex_surface_testing::{Lab, LabOptions, Step};
use serde_json::{Value, json};

use crate::open;

const KEY: &str = "sk-proj-0123456789abcdefghijklmn";
const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/lab-recording.json");

/// Plays an app whose first try fails. Gives its answer or error, the file that it leaves and what closing said.
async fn play(options: LabOptions, task: &str, found: &str) -> (String, String, Result<(), String>) {
    let lab = Lab::start(options).unwrap();
    let (surface, chat) = open(lab.options(), found).await;
    chat.run("Hello", None).await.unwrap_err();
    let prompt = format!("{task} in {} with {KEY}", lab.workspace().display());
    let answer = chat.run(prompt, None).await.map_or_else(|error| error.message, |result| result.text);
    let answer = answer.replace(lab.workspace().to_str().unwrap(), "WORKSPACE");
    let copy = fs::read_to_string(lab.workspace().join("copy.txt")).unwrap_or_default();
    surface.close().await.unwrap();
    (answer, copy, lab.close().map_err(|error| error.to_string()))
}

fn script() -> LabOptions {
    LabOptions::new().model_fn(|request| {
        let Some((_, rest)) = request.prompt.split_once(" in ") else { return Step::fail(429) };
        let folder = rest.split(" with ").next().unwrap();
        match &request.tool_results[..] {
            [] => Step::together([Step::think("Planning"), Step::patch(format!("*** Add File: {folder}/a.txt\n+one"))]),
            [_] => Step::shell(format!("date +%N; cp '{folder}/a.txt' copy.txt")),
            [_, _] => Step::tool("lookup", json!({"key": "order"})),
            [.., last] => Step::say(format!("Wrote {folder}/a.txt; {last}")),
        }
    })
}

fn read(file: impl AsRef<Path>) -> Value {
    serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap()
}

#[tokio::test]
async fn a_recording_has_nothing_of_its_run_and_replays_with_another_runs_paths_and_ids() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new folder/a récording.json");
    let [first, second] = ["1", "2"].map(|digit| format!("{}-1111-4111-8111-111111111111", digit.repeat(8)));
    let outcome = |id: &str| (format!("Wrote WORKSPACE/a.txt; order is {id}"), "one\n".to_owned(), Ok(()));
    assert_eq!(play(script().record(&file), "Work", &first).await, outcome(&first));
    // The stored one was made by another run. Its first request has the system prompt of the codex of its day.
    let [mut new, mut stored] = [read(&file), read(STORED)].map(|mut whole| whole["conversations"].take());
    assert!(new[0][0]["request"][1].take()["instructions"].is_string());
    stored[0][0]["request"][1].take();
    assert_eq!(new, stored);
    assert!(!fs::read_to_string(&file).unwrap().contains(KEY));

    fs::write(&file, format!("\u{feff}{}", fs::read_to_string(STORED).unwrap().replace('\n', "\r\n"))).unwrap();
    assert_eq!(play(LabOptions::new().recording(&file), "Work", &second).await, outcome(&second));
}

#[tokio::test]
async fn a_departure_is_shown_by_the_turn_and_by_closing() {
    let replay = || LabOptions::new().recording(STORED);
    let (answer, copy, closed) = play(replay(), "Rest", "").await;
    let closed = closed.unwrap_err();
    assert!(closed.starts_with("request 2 of conversation 1 departs from the recording"), "{closed}");
    assert!(closed.contains("recorded: {\"user\":\"Work in") && closed.contains("sent:     {\"user\":\"Rest in"));
    assert!(answer.contains("departs from the recording") && copy.is_empty(), "{answer}");

    let closed = play(replay(), "Work", "missing").await.2.unwrap_err();
    assert!(closed.starts_with("request 5 ") && closed.ends_with("\"output\":\"order is missing\"}"), "{closed}");

    let closed = Lab::start(replay()).unwrap().close().unwrap_err().to_string();
    assert!(closed.ends_with("recorded: {\"user\":\"Hello\"}\n  sent:     nothing more"), "{closed}");
}

#[test]
fn a_file_that_cannot_be_used_is_refused_at_the_start_and_never_changed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("recording.json");
    let refusal = |options: LabOptions| Lab::start(options).unwrap_err().to_string();
    assert!(refusal(LabOptions::new().recording(&file)).starts_with("could not read the recording"));
    assert!(refusal(script().record(folder.path())).starts_with("cannot write the recording"));
    assert!(refusal(script().recording(STORED)).contains("takes no `model`"));
    let stored = fs::read_to_string(STORED).unwrap();
    for (text, fault) in [
        (stored[..100].to_owned(), "is not a recording"),
        ("[]".to_owned(), "is not a recording"),
        (stored.replace("\"version\": 1", "\"version\": 2"), "has version 2"),
        (stored.replace("\"status\": 429", "\"status\": 7"), "no HTTP error"),
        (stored.replace("\"say\"", "\"shout\""), "of no known form"),
        (stored.replacen("\"model\"", "\"notify\"", 1), "the setting `notify`"),
    ] {
        fs::write(&file, &text).unwrap();
        let message = refusal(LabOptions::new().recording(&file));
        assert!(message.contains(fault), "{message}");
        assert!(Lab::start(script().record(&file)).unwrap().close().unwrap_err().to_string().contains("asked nothing"));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
