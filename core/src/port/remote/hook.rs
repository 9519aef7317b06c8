//! The questions for the host's `authorize` hook, and what its answers let the client see.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::model::*;
use crate::runtime::Actor;

/// A client can name any number of conversations. Past this many, the hook is asked about each again.
const MAX_SIGHTS: usize = 100_000;

/// Something that a client wants to do.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    pub operation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation_id: Option<Id>,
    pub args: JsonObject,
    /// What the default policy refuses of it.
    pub restricted: Vec<String>,
    /// On a `watch`: this client has just made the conversation.
    pub created: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Allow,
    Deny,
}

/// A request that has been put to the hook, or that needs no hook.
pub(super) struct Question {
    id: u64,
    operation: String,
    restricted: Vec<String>,
}

#[derive(Default)]
struct Sight {
    is_visible: Option<bool>,
    /// The latest question about it, while that is unanswered.
    question: Option<u64>,
}

enum Asked {
    Sight(Id),
    Unanswered,
    Answered(Option<Verdict>),
}

pub(super) struct Hook {
    actor: Arc<Actor>,
    is_present: bool,
    last_id: u64,
    unsent: Vec<Json>,
    asked: HashMap<u64, Asked>,
    sights: HashMap<Id, Sight>,
    has_sight_changed: bool,
}

impl Hook {
    pub fn new(actor: Arc<Actor>, is_present: bool) -> Self {
        let (asked, sights) = Default::default();
        Self { actor, is_present, last_id: 0, unsent: Vec::new(), asked, sights, has_sight_changed: false }
    }

    pub fn ask(&mut self, request: Request) -> Question {
        let (operation, restricted) = (request.operation.clone(), request.restricted.clone());
        let id = if self.is_present { self.send(request, Asked::Unanswered) } else { 0 };
        Question { id, operation, restricted }
    }

    pub fn has_answered(&self, question: &Question) -> bool {
        !matches!(self.asked.get(&question.id), Some(Asked::Unanswered))
    }

    /// The outcome of a question that has been answered.
    pub fn decide(&mut self, Question { id, operation, restricted }: Question) -> Result<()> {
        match self.asked.remove(&id) {
            Some(Asked::Answered(Some(Verdict::Allow))) => Ok(()),
            Some(Asked::Answered(None)) | None if restricted.is_empty() => Ok(()),
            Some(Asked::Answered(None)) | None => Err(forbidden(format!(
                "a remote client may not use `{}` unless the serving side's `authorize` allows it",
                restricted.join("`, `")
            ))),
            Some(_) => Err(forbidden(format!("the serving side does not allow this `{operation}`"))),
        }
    }

    /// Whether the client may see a conversation, or `None` until the hook has said. It asks the hook if it must.
    pub fn sees(&mut self, id: &Id) -> Option<bool> {
        match self.sights.get(id) {
            _ if !self.is_present => Some(true),
            Some(sight) => sight.is_visible.filter(|_| sight.question.is_none()),
            None => {
                self.ask_sight(id, false);
                None
            }
        }
    }

    /// Whether `sees` has an answer for each. It asks about all the others at once.
    pub fn knows<'a>(&mut self, ids: impl IntoIterator<Item = &'a Id>) -> bool {
        ids.into_iter().filter(|id| self.sees(id).is_none()).count() == 0
    }

    /// The hook's last word on a conversation, with no new question.
    pub fn is_visible(&self, id: &str) -> bool {
        !self.is_present || self.sights.get(id).is_some_and(|sight| sight.is_visible == Some(true))
    }

    /// Asks whether the client may see a conversation, whatever the hook said before.
    pub fn ask_sight(&mut self, id: &Id, created: bool) {
        if !self.is_present {
            return;
        }
        if self.sights.len() >= MAX_SIGHTS {
            self.sights.retain(|_, sight| sight.question.is_some());
        }
        let request =
            Request { operation: "watch".into(), conversation_id: Some(id.clone()), created, ..Request::default() };
        let question = self.send(request, Asked::Sight(id.clone()));
        self.sights.entry(id.clone()).or_default().question = Some(question);
    }

    /// Whether a conversation has been hidden or revealed since the last call.
    pub fn take_sight_change(&mut self) -> bool {
        std::mem::take(&mut self.has_sight_changed)
    }

    pub fn take_questions(&mut self) -> Option<String> {
        (!self.unsent.is_empty()).then(|| json!({"questions": std::mem::take(&mut self.unsent)}).to_string())
    }

    pub fn settle(&mut self, question: u64, verdict: Option<Verdict>) {
        match self.asked.remove(&question) {
            Some(Asked::Sight(id)) => {
                let Some(sight) = self.sights.get_mut(&id).filter(|sight| sight.question == Some(question)) else {
                    return;
                };
                let is_visible = verdict != Some(Verdict::Deny);
                self.has_sight_changed |= sight.is_visible == Some(!is_visible);
                *sight = Sight { is_visible: Some(is_visible), question: None };
            }
            Some(Asked::Unanswered) => drop(self.asked.insert(question, Asked::Answered(verdict))),
            Some(answered) => drop(self.asked.insert(question, answered)),
            None => {}
        }
    }

    fn send(&mut self, request: Request, asked: Asked) -> u64 {
        let conversation_id = request.conversation_id.as_ref().map(|id| self.root_of(id));
        self.last_id += 1;
        self.asked.insert(self.last_id, asked);
        self.unsent.push(json!({"id": self.last_id, "request": Request { conversation_id, ..request }}));
        self.last_id
    }

    /// A host knows its own conversations, and not the sub-agents that work for them.
    fn root_of(&self, id: &Id) -> Id {
        self.actor.read(|engine, _| {
            let parent = |id: &Id| engine.store().summary(id)?.parent_conversation_id.clone();
            // The bound guards against a loop of parents.
            std::iter::successors(Some(id.clone()), parent).take(16).last().unwrap_or_default()
        })
    }
}

pub(super) fn forbidden(message: String) -> Error {
    Error::new(ErrorCode::Forbidden, message)
}

pub(super) fn hidden(id: &Id) -> Error {
    forbidden(format!("the serving side does not let this client watch conversation {id}"))
}
