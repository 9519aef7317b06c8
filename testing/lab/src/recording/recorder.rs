//! Keeps each request and its response as they pass.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::{Value, json};

use super::file::{End, Exchange, Recording, Setup};
use super::masks::{Masks, Surroundings};
use super::summary::Summarizer;
use super::{conversation_id, items, map_strings};
use crate::{lock, model, text};

/// The parts of a response's usage that codex reads.
const USAGE: [&str; 5] =
    ["input_tokens", "input_tokens_details", "output_tokens", "output_tokens_details", "total_tokens"];

pub struct Recorder {
    file: PathBuf,
    around: Surroundings,
    state: Mutex<State>,
}

struct State {
    recording: Recording,
    /// In the order of the recording's conversations, each with its id.
    followed: Vec<(String, Summarizer)>,
    /// The messages that have begun and not ended, by the place of their exchange.
    unfinished: Vec<(Place, Value, String)>,
}

/// A conversation's index, and that of an exchange in it.
type Place = (usize, usize);

/// One response that is being recorded.
pub struct Take<'a> {
    recorder: &'a Recorder,
    place: Place,
    masks: Masks,
}

impl Recorder {
    /// Checks now that `file` can be written, since a run on a real model takes time and money.
    pub fn new(file: &Path, setup: Setup, around: Surroundings) -> Result<Self, String> {
        let checked = std::path::absolute(file).and_then(|file| {
            let folder = file.parent().filter(|_| !file.is_dir()).ok_or(std::io::ErrorKind::IsADirectory)?;
            fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder))?;
            Ok(file)
        });
        let file = checked.map_err(|error| format!("cannot write the recording {}: {error}", file.display()))?;
        let state = State { recording: Recording::new(setup), followed: Vec::new(), unfinished: Vec::new() };
        Ok(Self { file, around, state: Mutex::new(state) })
    }

    pub fn begin(&self, body: &Value, codex: &str) -> Take<'_> {
        let State { recording, followed, .. } = &mut *lock(&self.state);
        codex.clone_into(&mut recording.codex);
        // A later codex may have another default model.
        recording.setup.settings.entry("model").or_insert_with(|| text(&body["model"]).into());
        let id = conversation_id(body);
        let index = followed.iter().position(|(known, _)| known == id).unwrap_or_else(|| {
            followed.push((id.to_owned(), Summarizer::new(self.around.clone())));
            recording.conversations.push(Vec::new());
            followed.len() - 1
        });
        let (summarizer, exchanges) = (&mut followed[index].1, &mut recording.conversations[index]);
        exchanges.push(Exchange { request: summarizer.next(body), response: Vec::new(), end: End::Interrupted });
        Take { recorder: self, place: (index, exchanges.len() - 1), masks: summarizer.masks.clone() }
    }

    pub fn save(&self) -> Result<(), String> {
        let State { recording, followed, unfinished } = &mut *lock(&self.state);
        if recording.conversations.is_empty() {
            return Err(format!("the model was asked nothing, so {} was not written", self.file.display()));
        }
        for ((conversation, exchange), phase, said) in unfinished.drain(..) {
            let said = followed[conversation].1.masks.mask(&said);
            let stored = json!({"say": said, "phase": phase, "unfinished": true});
            recording.conversations[conversation][exchange].response.push(stored);
        }
        recording.write(&self.file)
    }
}

impl Take<'_> {
    pub fn saw(&self, event: &Value) {
        let State { recording, unfinished, .. } = &mut *lock(&self.recorder.state);
        let (exchange, item) = (&mut recording.conversations[self.place.0][self.place.1], &event["item"]);
        match text(&event["type"]) {
            "response.output_item.added" if item["type"] == "message" => {
                unfinished.push((self.place, item["phase"].clone(), String::new()));
            }
            "response.output_text.delta" => {
                if let Some((.., said)) = unfinished.iter_mut().rfind(|(place, ..)| *place == self.place) {
                    said.push_str(text(&event["delta"]));
                }
            }
            "response.output_item.done" => {
                unfinished.retain(|(place, ..)| *place != self.place || item["type"] != "message");
                exchange.response.push(items::store(item, &self.masks));
            }
            "response.completed" => {
                let mut usage = event["response"]["usage"].clone();
                usage.as_object_mut().into_iter().for_each(|it| it.retain(|key, _| USAGE.contains(&key.as_str())));
                exchange.end = End::Completed { usage };
            }
            _ if model::is_last(event) => {
                let (error, details) = (&event["response"]["error"], &event["response"]["incomplete_details"]);
                let event = json!({"type": event["type"], "response": {"error": error, "incomplete_details": details}});
                exchange.end = End::Failed { event: self.masked(event) };
            }
            _ => {}
        }
    }

    pub fn refused(&self, status: u16, body: &Value) {
        self.end(End::Refused { status, body: self.masked(body.clone()) });
    }

    pub fn cut(&self) {
        self.end(End::Cut);
    }

    fn end(&self, end: End) {
        lock(&self.recorder.state).recording.conversations[self.place.0][self.place.1].end = end;
    }

    fn masked(&self, mut value: Value) -> Value {
        map_strings(&mut value, &mut |text| self.masks.mask(text));
        value
    }
}
