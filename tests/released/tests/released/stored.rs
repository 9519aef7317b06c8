//! The JSON that users of the release have stored, and the record that keeps the copy unchanged.

use std::process::Command;

use codex_surface::{Event, Replica, Snapshot};
use serde_json::{Value, from_str, from_value, to_value};

use crate::{HOME, current, read, released};

fn fixture(name: &str) -> Value {
    from_str(&released(&format!("tests/fixtures/{name}.json"))).unwrap()
}

fn open_events(stored: &Value) -> Vec<Event> {
    let open = |stored: &Value| {
        let event: Event = from_value(stored.clone()).unwrap();
        assert_eq!(&to_value(&event).unwrap(), stored);
        // An unknown event would survive the round trip too.
        assert!(!format!("{:?}", event.payload).starts_with("Unknown"), "{stored}");
        event
    };
    stored.as_array().unwrap().iter().map(open).collect()
}

fn open_snapshot(stored: &Value) -> Snapshot {
    let snapshot = from_value(stored.clone()).unwrap();
    assert_eq!(&to_value(&snapshot).unwrap(), stored);
    snapshot
}

#[test]
fn stored_json_opens_whole_and_replays() {
    assert!(!open_events(&fixture("events")).is_empty());
    open_snapshot(&fixture("snapshot"));

    let recording = fixture("recording");
    let mut replica = Replica::new(open_snapshot(&recording["snapshot"])).unwrap();
    replica.apply_all(open_events(&recording["events"])).unwrap();
    assert_eq!(replica.snapshot(), &open_snapshot(&recording["final"]));
}

#[test]
fn the_shared_fixtures_still_begin_with_what_was_released() {
    let now = |name| from_str::<Value>(&current(&format!("tests/fixtures/{name}.json"))).unwrap();
    let events = now("events");
    for (index, event) in fixture("events").as_array().unwrap().iter().enumerate() {
        assert_eq!(&events[index], event, "add an example instead of editing this one");
    }
    assert_eq!(now("snapshot"), fixture("snapshot"));
}

/// `git hash-object` needs no history, and undoes a checkout's conversion of line endings.
#[test]
fn nobody_has_edited_the_copy_of_the_release() {
    let record = read("hashes.txt");
    let (hashes, files): (Vec<_>, Vec<_>) = record.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    let output = Command::new("git").arg("hash-object").args(&files).current_dir(HOME).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let found = String::from_utf8(output.stdout).unwrap();
    assert!(files.contains(&"files/tests/fixtures/events.json") && found.lines().count() == files.len());
    for ((file, hash), found) in files.iter().zip(hashes).zip(found.lines()) {
        assert_eq!(found, hash, "{file} stands for what users have; restore it and mend the product");
    }
}
