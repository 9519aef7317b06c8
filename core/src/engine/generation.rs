//! `generateText`: one turn in a thread that is never stored and makes no events.

use serde_json::json;
use tokio::sync::oneshot;

use super::{Engine, Pending, id_at, list_at, text_at, unreadable};
use crate::model::*;
use crate::project;

pub(super) struct Generation {
    caller: oneshot::Sender<Result<GeneratedText>>,
    turn: Option<Id>,
    text: Option<String>,
}

impl Engine {
    /// Dropping the result and calling `sweep_generations` interrupts the turn.
    pub fn generate(&mut self, thread_params: Json, mut turn_params: Json) -> Pending<GeneratedText> {
        let (caller, pending) = Pending::channel();
        let then = move |engine: &mut Engine, response: Result<Json>| {
            let id = response.and_then(|response| {
                id_at(&response["thread"], "id").ok_or_else(|| unreadable("thread/start", "it names no thread"))
            });
            let id = match id {
                Ok(id) => id,
                Err(error) => return drop(caller.send(Err(error))),
            };
            let is_wanted = !caller.is_closed();
            engine.generations.insert(id.clone(), Generation { caller, turn: None, text: None });
            if is_wanted {
                turn_params["threadId"] = json!(id);
                engine.submit(
                    "turn/start",
                    turn_params,
                    Box::new(move |engine, it| engine.generation_started(&id, it)),
                );
            } else {
                engine.end_generation(&id, Ok(()));
            }
        };
        self.submit("thread/start", thread_params, Box::new(then));
        pending
    }

    fn generation_started(&mut self, id: &Id, response: Result<Json>) {
        match (response, self.generations.get_mut(id)) {
            (Ok(response), Some(generation)) => {
                generation.turn = id_at(&response["turn"], "id");
                self.sweep_generations();
            }
            (response, _) => self.end_generation(id, response.map(drop)),
        }
    }

    pub(super) fn on_generation(&mut self, id: &Id, method: &str, params: &Json) {
        let Some(generation) = self.generations.get_mut(id) else { return };
        let items = match method {
            "item/completed" => std::slice::from_ref(&params["item"]),
            "turn/completed" => list_at(&params["turn"], "items"),
            _ => return,
        };
        let last_message = items.iter().rfind(|item| item["type"] == "agentMessage");
        generation.text = last_message.and_then(|item| text_at(item, "text")).or(generation.text.take());
        if method == "turn/completed" {
            let outcome = match project::turn(&params["turn"]) {
                Some(Turn { status: TurnStatus::Completed, .. }) => Ok(()),
                turn => {
                    let turn_error = turn.and_then(|turn| turn.error).map(|error| Box::new(self.with_reset(error)));
                    let message = turn_error.as_ref().map_or("the turn did not complete", |error| &error.message);
                    Err(Error { turn_error: turn_error.clone(), ..Error::new(ErrorCode::TurnFailed, message) })
                }
            };
            self.end_generation(id, outcome);
        }
    }

    /// Interrupts the generations that nobody waits for.
    pub fn sweep_generations(&mut self) {
        let abandoned = self.generations.iter_mut().filter(|(_, generation)| generation.caller.is_closed());
        let abandoned = abandoned.filter_map(|(id, generation)| Some((id.clone(), generation.turn.take()?)));
        for (id, turn) in abandoned.collect::<Vec<_>>() {
            let params = json!({ "threadId": id, "turnId": turn });
            let then = move |engine: &mut Engine, _| {
                engine.submit("thread/backgroundTerminals/clean", json!({ "threadId": id }), Box::new(|_, _| {}));
                engine.end_generation(&id, Ok(()));
            };
            self.submit("turn/interrupt", params, Box::new(then));
        }
    }

    pub(super) fn fail_generations(&mut self, error: &Error) {
        self.generations.drain().for_each(|(_, generation)| drop(generation.caller.send(Err(error.clone()))));
    }

    fn end_generation(&mut self, id: &Id, outcome: Result<()>) {
        let Some(Generation { caller, text, .. }) = self.generations.remove(id) else { return };
        self.depart(id, true);
        self.submit("thread/unsubscribe", json!({ "threadId": id }), Box::new(|_, _| {}));
        let text = text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| Error::new(ErrorCode::InvalidOutput, "the model gave no text"));
        let _ = caller.send(outcome.and(text).map(|text| GeneratedText { text }));
    }
}
