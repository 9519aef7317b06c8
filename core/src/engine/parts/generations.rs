//! `generateText`: one turn in a thread that is never stored and makes no events.

use std::collections::HashMap;

use crate::engine::context::{Context, Pending, Settle};
use crate::model::*;
use crate::protocol::{AboutTurn, EndAllTerminals, InterruptTurn, Item, ItemKind, StartThread, StartTurn, WireTurn};

/// By thread.
#[derive(Default)]
pub(crate) struct Generations(HashMap<Id, Generation>);

struct Generation {
    caller: Settle<GeneratedText>,
    turn: Option<Id>,
    text: Option<String>,
}

impl Generations {
    pub fn contains(&self, id: &Id) -> bool {
        self.0.contains_key(id)
    }
}

pub(crate) struct GenerationsMut<'a> {
    own: &'a mut HashMap<Id, Generation>,
    cx: &'a mut Context,
}

impl<'a> GenerationsMut<'a> {
    pub fn new(Generations(own): &'a mut Generations, cx: &'a mut Context) -> Self {
        Self { own, cx }
    }

    /// Dropping the result and calling `interrupt_abandoned` interrupts the turn.
    pub fn start(&mut self, thread: StartThread, turn: StartTurn) -> Pending<GeneratedText> {
        let (caller, pending) = Pending::channel();
        self.cx.submit(thread, move |engine, response| {
            match response.and_then(|response| response.id(StartThread::METHOD)) {
                Ok(id) => engine.generations().start_turn(id, turn, caller),
                Err(error) => caller.send(Err(error)),
            }
        });
        pending
    }

    fn start_turn(&mut self, id: Id, turn: StartTurn, caller: Settle<GeneratedText>) {
        let is_awaited = caller.is_awaited();
        self.own.insert(id.clone(), Generation { caller, turn: None, text: None });
        if !is_awaited {
            return self.end(&id, Ok(()));
        }
        let request = StartTurn { thread_id: id.clone(), ..turn };
        self.cx.submit(request, move |engine, response| engine.generations().on_started(&id, response));
    }

    fn on_started(&mut self, id: &Id, response: Result<AboutTurn>) {
        match (response, self.own.get_mut(id)) {
            (Ok(response), Some(generation)) => {
                generation.turn = response.turn.id;
                self.interrupt_abandoned();
            }
            (response, _) => self.end(id, response.map(drop)),
        }
    }

    pub fn on_item_completed(&mut self, id: &Id, item: Item) {
        if let (Some(generation), Some(message)) = (self.own.get_mut(id), item.into_agent_message()) {
            generation.text = message.text.or(generation.text.take());
        }
    }

    pub fn on_turn_completed(&mut self, id: &Id, wire: WireTurn) {
        let turn = wire.turn();
        if let Some(item) = wire.items.into_iter().rfind(|item| matches!(item.kind(), Some(ItemKind::AgentMessage(_))))
        {
            self.on_item_completed(id, item);
        }
        let outcome = match turn {
            Some(Turn { status: TurnStatus::Completed, .. }) => Ok(()),
            turn => {
                let turn_error = turn.and_then(|turn| turn.error).map(|error| Box::new(self.cx.with_reset(error)));
                let message = turn_error.as_ref().map_or("the turn did not complete", |error| &error.message);
                Err(Error { turn_error: turn_error.clone(), ..Error::new(ErrorCode::TurnFailed, message) })
            }
        };
        self.end(id, outcome);
    }

    /// Interrupts the generations that nobody waits for.
    pub fn interrupt_abandoned(&mut self) {
        let abandoned = self.own.iter_mut().filter(|(_, generation)| !generation.caller.is_awaited());
        for (id, turn) in abandoned.filter_map(|(id, generation)| Some((id.clone(), generation.turn.take()?))) {
            self.cx.submit(InterruptTurn { thread_id: id.clone(), turn_id: turn }, move |engine, _| {
                let mut generations = engine.generations();
                generations.cx.send(EndAllTerminals { thread_id: id.clone() });
                generations.end(&id, Ok(()));
            });
        }
    }

    pub fn fail_all(&mut self, error: &Error) {
        self.own.drain().for_each(|(_, generation)| generation.caller.send(Err(error.clone())));
    }

    fn end(&mut self, id: &Id, outcome: Result<()>) {
        let Some(Generation { caller, text, .. }) = self.own.remove(id) else { return };
        self.cx.events.silence(id);
        self.cx.unsubscribe(id);
        let text = text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| Error::new(ErrorCode::InvalidOutput, "the model gave no text"));
        caller.send(outcome.and(text).map(|text| GeneratedText { text }));
    }
}
