//! A remote client's calls, from its frame through the policy to a port of its own, and their deliveries back.

use std::collections::{HashMap, VecDeque};
use std::task::Waker;
use std::time::Instant;

use serde::Deserialize;
use serde_json::json;

use super::frames::{Call, malformed};
use super::hook::{Hook, Question, hidden};
use super::limits::{Limits, Rate};
use super::output::{Item, Output, summaries};
use super::{policy, rules};
use crate::model::*;
use crate::port::turns::STREAM_CALLS;
use crate::port::{Delivery, DeliveryKind, Port};

const MAX_CALLS: usize = 256;
/// How many frames of the largest size may wait for the hook.
const MAX_WAITING_FRAMES: usize = 4;

/// A call that has not had its last delivery.
struct Unfinished {
    name: String,
    conversation: Option<String>,
    is_started: bool,
    /// It is a stream, and the client waits for its next batch.
    is_pulled: bool,
}

/// What the client asked for, until the hook has answered.
struct Waiting {
    work: Work,
    verdicts: Result<Vec<Question>>,
    conversation: Option<Id>,
    bytes: usize,
}

enum Work {
    Call(u64, JsonObject),
    Answer(u64, JsonObject),
}

/// What the port asks of a `run`'s handlers, or takes back.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Callback {
    Approval { call_id: u64 },
    ClientRequest { call_id: u64 },
    Cancel { callback_id: u64 },
}

pub(super) struct Calls {
    port: Port,
    rate: Rate,
    max_waiting_bytes: usize,
    last_id: u64,
    unfinished: HashMap<u64, Unfinished>,
    /// In the order made, which is the order in which they start.
    waiting: VecDeque<Waiting>,
    /// For each handler that has yet to answer, whether it is an approval's, and its run's conversation.
    handlers: HashMap<u64, (bool, Option<String>)>,
}

impl Calls {
    pub fn new(port: Port, waker: Waker, limits: Limits) -> Self {
        port.set_waker(Some(Box::new(move || waker.wake_by_ref())));
        let (unfinished, waiting, handlers) = Default::default();
        let max_waiting_bytes = limits.max_frame_bytes.saturating_mul(MAX_WAITING_FRAMES);
        Self { port, rate: limits.call_rate(), max_waiting_bytes, last_id: 0, unfinished, waiting, handlers }
    }

    pub fn add(&mut self, hook: &mut Hook, output: &mut Output, call: Call, bytes: usize) -> Result<()> {
        let Call { id, name, conversation_id: conversation, mut args } = call;
        if id <= std::mem::replace(&mut self.last_id, id) {
            return Err(malformed("each call's id must be above the last"));
        }
        if name == "caught_up" {
            return deliver(output, Delivery { id, kind: DeliveryKind::Result, json: "null".into() });
        }
        let waiting_bytes: usize = self.waiting.iter().map(|waiting| waiting.bytes).sum();
        if self.unfinished.len().max(self.waiting.len()) >= MAX_CALLS || waiting_bytes + bytes > self.max_waiting_bytes
        {
            return fail(output, id, &Error::new(ErrorCode::Overloaded, "this client has too many calls in flight"));
        }
        // These reach only the client's own stream, which the hook was asked about and the rate has counted.
        let follows_stream = STREAM_CALLS.contains(&name.as_str());
        if !follows_stream && !self.rate.admits(Instant::now()) {
            return fail(output, id, &Error::new(ErrorCode::Overloaded, "this client makes calls too fast"));
        }
        let asked = if follows_stream {
            Ok((Vec::new(), None))
        } else {
            self.ask(hook, &name, conversation.as_deref(), &mut args)
        };
        match asked {
            Ok((questions, subject)) => {
                self.unfinished.insert(id, Unfinished { name, conversation, is_started: false, is_pulled: false });
                let work = Work::Call(id, args);
                self.waiting.push_back(Waiting { work, verdicts: Ok(questions), conversation: subject, bytes });
                Ok(())
            }
            Err(error) => fail(output, id, &error),
        }
    }

    /// False if no stream of that id has a batch due.
    pub fn pull(&mut self, id: u64) -> bool {
        let Some(stream) = self.unfinished.get_mut(&id).filter(|it| it.name == "stream" && !it.is_pulled) else {
            return false;
        };
        stream.is_pulled = true;
        if stream.is_started {
            self.port.pull(id);
        }
        true
    }

    pub fn cancel(&mut self, output: &mut Output, id: u64) -> Result<()> {
        let Some(call) = self.unfinished.get(&id) else { return Ok(()) };
        let (is_started, is_stream) = (call.is_started, call.name == "stream");
        self.port.cancel(id);
        if is_stream || !is_started {
            self.unfinished.remove(&id);
        }
        if is_started { Ok(()) } else { fail(output, id, &Error::new(ErrorCode::Cancelled, "the call was cancelled")) }
    }

    /// A handler's answer is held to the rules of the action that would give the same answer.
    pub fn answer(&mut self, hook: &mut Hook, id: u64, mut answer: JsonObject, bytes: usize) {
        let Some((is_approval, conversation)) = self.handlers.remove(&id) else { return };
        let Some(value) = answer.swap_remove("value") else { return self.port.answer(id, r#"{"error":"failed"}"#) };
        let mut args = match value {
            Json::Object(fields) if is_approval => fields,
            _ if is_approval => return self.port.answer(id, r#"{"error":"gave no decision"}"#),
            value => JsonObject::from_iter([("response".into(), json!({"payload": value}))]),
        };
        let name = if is_approval { "resolve_approval" } else { "respond_to_client_request" };
        let asked = self.ask(hook, name, conversation.as_deref(), &mut args);
        let value = if is_approval { Some(args.into()) } else { args["response"].get_mut("payload").map(Json::take) };
        let work = Work::Answer(id, JsonObject::from_iter([("value".into(), value.unwrap_or_default())]));
        let conversation = asked.as_ref().ok().and_then(|(_, conversation)| conversation.clone());
        self.waiting.push_back(Waiting { work, verdicts: asked.map(|(questions, _)| questions), conversation, bytes });
    }

    /// Starts or refuses, in order, what the hook has answered.
    pub fn start_admitted(&mut self, hook: &mut Hook, output: &mut Output) -> Result<()> {
        while let Some(Waiting { work, verdicts, conversation, .. }) = self.waiting.pop_front_if(|next| {
            next.verdicts.iter().flatten().all(|question| hook.has_answered(question)) && hook.knows(&next.conversation)
        }) {
            let decided = verdicts.map(|questions| Vec::from_iter(questions.into_iter().map(|it| hook.decide(it))));
            let verdict = match conversation.filter(|id| !hook.is_visible(id)) {
                Some(id) => Err(hidden(&id)),
                None => decided.and_then(|each| each.into_iter().collect()),
            };
            match (work, verdict) {
                (Work::Call(id, args), verdict) => {
                    if let Err(error) = verdict.and_then(|()| self.start(id, args))
                        && self.unfinished.remove(&id).is_some()
                    {
                        fail(output, id, &error)?;
                    }
                }
                (Work::Answer(id, answer), Ok(())) => self.port.answer(id, &Json::from(answer).to_string()),
                (Work::Answer(id, _), Err(error)) => {
                    self.port.answer(id, &json!({"error": error.message}).to_string());
                    output.add(Item::Refused(error), Vec::new(), 0)?;
                }
            }
        }
        Ok(())
    }

    /// Passes on what the port has for the client.
    pub fn collect(&mut self, hook: &mut Hook, output: &mut Output) -> Result<()> {
        for delivery in self.port.drain() {
            let Delivery { id, kind, ref json } = delivery;
            let finished = match kind {
                DeliveryKind::Callback => {
                    self.note_callback(id, json);
                    None
                }
                DeliveryKind::Batch => {
                    self.unfinished.entry(id).and_modify(|stream| stream.is_pulled = false);
                    None
                }
                DeliveryKind::Result | DeliveryKind::Error | DeliveryKind::End => self.unfinished.remove(&id),
            };
            match finished.filter(|_| kind == DeliveryKind::Result).as_ref().map(|call| call.name.as_str()) {
                Some(name) if rules::LISTING.contains(&name) => {
                    let mut result = serde_json::from_str(json).unwrap_or_default();
                    let listed = summaries(&mut result).into_iter().flatten();
                    let subjects = listed.filter_map(|summary| summary["id"].as_str().map(Id::from)).collect();
                    output.add(Item::List(id, result), subjects, json.len())?;
                }
                Some(name) if rules::CREATING.contains(&name) => {
                    let created = Vec::from_iter(serde_json::from_str::<Id>(json));
                    created.iter().for_each(|id| hook.ask_sight(id, true));
                    output.add(Item::Delivery(delivery), created, 0)?;
                }
                _ => deliver(output, delivery)?,
            }
        }
        Ok(())
    }

    /// Puts a call to the hook, and gives the conversation that it concerns.
    fn ask(
        &self,
        hook: &mut Hook,
        name: &str,
        conversation: Option<&str>,
        args: &mut JsonObject,
    ) -> Result<(Vec<Question>, Option<Id>)> {
        let requests = policy::requests(self.port.actor(), name, conversation, args)?;
        let subject = requests.first().and_then(|request| request.conversation_id.clone());
        // The hook may have changed its mind about a conversation that it hid.
        if let Some(id) = subject.as_ref().filter(|id| hook.sees(id) == Some(false)) {
            hook.ask_sight(id, false);
        }
        Ok((requests.into_iter().map(|request| hook.ask(request)).collect(), subject))
    }

    fn start(&mut self, id: u64, mut args: JsonObject) -> Result<()> {
        let Some(call) = self.unfinished.get_mut(&id) else { return Ok(()) };
        call.is_started = true;
        if call.name != "stream" {
            self.port.call(id, &call.name, call.conversation.as_deref(), &Json::from(args).to_string());
            return Ok(());
        }
        args.extend([("kind".into(), "stream".into()), ("conversationId".into(), json!(call.conversation))]);
        self.port.open(id, &Json::from(args).to_string())?;
        if call.is_pulled {
            self.port.pull(id);
        }
        Ok(())
    }

    fn note_callback(&mut self, id: u64, json: &str) {
        let (is_approval, run) = match serde_json::from_str(json) {
            Ok(Callback::Approval { call_id }) => (true, call_id),
            Ok(Callback::ClientRequest { call_id }) => (false, call_id),
            Ok(Callback::Cancel { callback_id }) => return drop(self.handlers.remove(&callback_id)),
            Err(_) => return,
        };
        let conversation = self.unfinished.get(&run).and_then(|run| run.conversation.clone());
        self.handlers.insert(id, (is_approval, conversation));
    }
}

impl Drop for Calls {
    /// A lost channel must not cost the user a turn. Its requests stay pending, for any client to answer.
    fn drop(&mut self) {
        let turns = self.unfinished.iter().filter(|(_, call)| call.name == "run" || call.name == "stream");
        turns.for_each(|(id, _)| self.port.detach(*id));
    }
}

fn deliver(output: &mut Output, delivery: Delivery) -> Result<()> {
    let bytes = delivery.json.len();
    output.add(Item::Delivery(delivery), Vec::new(), bytes)
}

fn fail(output: &mut Output, id: u64, error: &Error) -> Result<()> {
    deliver(output, Delivery { id, kind: DeliveryKind::Error, json: json!(error).to_string() })
}
