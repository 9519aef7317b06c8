//! Answers requests from a recording, for as long as they agree with it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{iter, thread};

use serde_json::{Value, json};

use super::file::{End, Exchange, Recording, Setup};
use super::masks::{Masks, Surroundings};
use super::summary::{self, RUNNING, Summarizer};
use super::{conversation_id, items};
use crate::model::Answer;
use crate::{lock, wire};

/// A response that was interrupted in the recording stays open this many times this long, for the app to do so again.
const INTERRUPT_WAIT: (usize, Duration) = (600, Duration::from_millis(50));

pub struct Player {
    file: PathBuf,
    recording: Recording,
    around: Surroundings,
    /// In the order of the recording's conversations; `None` for one that has not begun.
    progress: Mutex<Vec<Option<Progress>>>,
    not_interrupted: Mutex<Option<String>>,
}

struct Progress {
    id: String,
    summarizer: Summarizer,
    played: usize,
}

impl Player {
    pub fn open(file: PathBuf, around: Surroundings) -> Result<(Self, Setup), String> {
        let recording = Recording::read(&file)?;
        let masks = Masks::new(around.clone());
        let mut stored = recording.conversations.iter().flatten().flat_map(|exchange| &exchange.response);
        if let Some(unknown) = stored.find(|item| items::play(item, &masks).is_none()) {
            return Err(format!("{} has {unknown} in a response, which is of no known form", file.display()));
        }
        let progress = Mutex::new(recording.conversations.iter().map(|_| None).collect());
        let setup = recording.setup.clone();
        Ok((Self { file, recording, around, progress, not_interrupted: Mutex::default() }, setup))
    }

    pub fn answer(self: &Arc<Self>, body: &Value, codex: &str) -> Result<Answer, String> {
        let (id, conversations) = (conversation_id(body), &self.recording.conversations);
        let mut progress = lock(&self.progress);
        let begun = progress.iter().position(|it| it.as_ref().is_some_and(|it| it.id == id));
        let last = begun.and_then(|index| progress[index].as_ref());
        let played = last.map_or(0, |last| last.played);
        let mut summarizer = last.map_or_else(|| Summarizer::new(self.around.clone()), |it| it.summarizer.clone());
        let sent = summarizer.next(body);
        let differs = |exchange: &Exchange| difference(&exchange.request, &sent, codex == self.recording.codex);

        // Conversations may begin in another order than they did, so a new one is known by its first request.
        let mut waiting = (0..conversations.len()).filter(|index| progress[*index].is_none());
        let agreeing = waiting.clone().find(|at| conversations[*at].first().is_some_and(|it| differs(it).is_none()));
        let index = begun.or(agreeing).or_else(|| waiting.next()).unwrap_or(conversations.len());
        let Some(exchange) = conversations.get(index).and_then(|exchanges| exchanges.get(played)) else {
            return Err(self.departure(index, played, &show(None, sent.last())));
        };
        if let Some(difference) = differs(exchange) {
            return Err(self.departure(index, played, &difference));
        }
        let answer = self.play(exchange, &summarizer.masks, (index, played));
        progress[index] = Some(Progress { id: id.to_owned(), summarizer, played: played + 1 });
        Ok(answer)
    }

    /// Says where the app stopped short of the recording, if it did.
    pub fn unplayed(&self) -> Option<String> {
        let progress = lock(&self.progress);
        let mut conversations = self.recording.conversations.iter().zip(progress.iter()).enumerate();
        lock(&self.not_interrupted).clone().or_else(|| {
            conversations.find_map(|(index, (exchanges, progress))| {
                let played = progress.as_ref().map_or(0, |progress| progress.played);
                // An interrupt may come before the request that it met in the recording has been sent.
                let missed = exchanges[played..].iter().find(|exchange| !matches!(exchange.end, End::Interrupted))?;
                Some(self.departure(index, played, &show(missed.request.last(), None)))
            })
        })
    }

    fn departure(&self, conversation: usize, request: usize, detail: &str) -> String {
        let (file, conversation, request) = (self.file.display(), conversation + 1, request + 1);
        format!("request {request} of conversation {conversation} departs from the recording {file}\n{detail}")
    }

    fn play(self: &Arc<Self>, exchange: &Exchange, masks: &Masks, (conversation, request): (usize, usize)) -> Answer {
        let usage = if let End::Completed { usage } = &exchange.end { usage.clone() } else { Value::Null };
        let (created, completed) = wire::frame(usage);
        let mut events = vec![created];
        for stored in &exchange.response {
            events.extend(items::play(stored, masks).into_iter().flatten());
            events.pop_if(|_| stored["unfinished"] == true);
        }
        match &exchange.end {
            End::Refused { status, body } => return Answer::Refusal { status: *status, body: body.clone() },
            End::Completed { .. } => events.push(completed),
            End::Failed { event } => events.push(event.clone()),
            End::Cut => {}
            End::Interrupted => {
                // Codex ignores this event, and writing it is how the lab learns that codex has hung up.
                let wait = iter::repeat_with(|| {
                    thread::sleep(INTERRUPT_WAIT.1);
                    json!({"type": "keepalive"})
                });
                let player = self.clone();
                let give_up = iter::once_with(move || {
                    let detail = "  recorded: the turn was interrupted here\n  sent:     no interrupt";
                    let message = player.departure(conversation, request, detail);
                    let message = lock(&player.not_interrupted).get_or_insert(message).clone();
                    wire::failed(json!({"code": "lab_error", "message": message}))
                });
                return Answer::Events(Box::new(events.into_iter().chain(wait.take(INTERRUPT_WAIT.0)).chain(give_up)));
            }
        }
        Answer::Events(Box::new(events.into_iter()))
    }
}

/// The first entry in which two requests differ.
fn difference(recorded: &[Value], sent: &[Value], is_same_codex: bool) -> Option<String> {
    let [recorded, sent] = [recorded, sent].map(|entries| {
        entries.iter().filter(|entry| is_same_codex || !summary::depends_on_codex(entry)).collect::<Vec<_>>()
    });
    // Whether a command has ended by the next request depends on the machine's speed.
    let is_running = |entry: &Value| entry["outcome"] == RUNNING;
    let agree = |a: &Value, b: &Value| a == b || (a["result"] == b["result"] && (is_running(a) || is_running(b)));
    let same = recorded.iter().zip(&sent).take_while(|(a, b)| agree(a, b)).count();
    (same < recorded.len().max(sent.len())).then(|| show(recorded.get(same).copied(), sent.get(same).copied()))
}

/// Two entries, one above the other. Of long ones, it shows the start and the place where they part.
fn show(recorded: Option<&Value>, sent: Option<&Value>) -> String {
    const SHOWN: usize = 80;
    let [recorded, sent] = [recorded, sent].map(|entry| entry.map_or("nothing more".into(), Value::to_string));
    let same = recorded.chars().zip(sent.chars()).take_while(|(a, b)| a == b).count();
    let [recorded, sent] = [recorded, sent].map(|entry| {
        let part = |from: usize, to: usize| entry.chars().take(to).skip(from).collect::<String>();
        let start =
            if same > 2 * SHOWN { part(0, SHOWN / 2) + "…" + &part(same - SHOWN, same) } else { part(0, same) };
        let end = same + 2 * SHOWN;
        start + &part(same, end) + if entry.chars().count() > end { "…" } else { "" }
    });
    format!("  recorded: {recorded}\n  sent:     {sent}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_deep_in_a_long_text_is_shown() {
        let entry = |word: &str| [json!({"user": format!("{0} {word} {0}", "é".repeat(5_000))})];
        let shown = difference(&entry("apples"), &entry("pears"), true).unwrap();
        assert!(shown.contains(" apples ") && shown.contains(" pears ") && shown.contains("{\"user\":"), "{shown}");
        assert!(shown.chars().count() < 700, "{shown}");
    }

    #[test]
    fn another_codex_may_differ_in_its_instructions_but_not_in_the_prompt() {
        let request = |system: &str, user: &str| [json!({"instructions": system}), json!({"user": user})];
        assert!(difference(&request("a", "x"), &request("b", "x"), true).is_some());
        assert!(difference(&request("a", "x"), &request("b", "x"), false).is_none());
        assert!(difference(&request("a", "x"), &request("b", "y"), false).is_some());
    }
}
