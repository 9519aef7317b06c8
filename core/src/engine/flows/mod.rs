//! The steps that involve several parts. A flow decides their order, and keeps no state of its own.

mod checkpoints;
mod creating;
mod details;
mod history;
mod images;
mod inbound;
mod items;
mod leaving;
mod link;
mod list;
mod opening;
mod prompts;
mod queue;
mod realtime;
mod release;
mod reports;
mod requests;
mod runs;
mod safety;
mod settings;
mod stop;
mod turns;

pub(crate) use creating::Choices;
pub(crate) use list::List;
pub(crate) use requests::Requests;
pub(crate) use runs::Retry;

use super::Engine;
use super::context::{Pending, Scope};
use super::parts::transcript::TurnWriter;
use super::parts::{ConversationState, OpenTurn, OrderGuard, Pager, Query};
use crate::model::*;
use crate::protocol::Request;
use crate::replica::State;

/// The flows of one conversation.
pub(crate) struct Conversation<'a> {
    engine: &'a mut Engine,
    id: &'a Id,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(engine: &'a mut Engine, id: &'a Id) -> Self {
        Self { engine, id }
    }

    /// Takes the next place among the conversation's actions.
    pub fn join_order(&mut self) -> OrderGuard {
        match self.engine.conversations.get_mut(self.id) {
            Some(own) => own.order.join(),
            None => ConversationState::default().order.join(),
        }
    }

    fn is_known(&self) -> bool {
        self.engine.conversations.contains(self.id)
    }

    fn query(&self) -> Query<'_> {
        self.engine.query(self.id)
    }

    fn state(&self) -> &State {
        self.engine.state(self.id)
    }

    fn view(&self) -> &Snapshot {
        self.engine.view(self.id)
    }

    fn scope(&mut self) -> Scope<'_> {
        self.engine.cx.scope(self.id)
    }

    /// The conversation's parts, which are blank if it is not known.
    fn own(&self) -> &ConversationState {
        self.engine.conversations.peek(self.id)
    }

    /// Makes the conversation known, as does [`split`](Self::split).
    fn own_mut(&mut self) -> &mut ConversationState {
        self.engine.conversations.entry(self.id)
    }

    /// The parts, and the scope that their methods take.
    fn split(&mut self) -> (&mut ConversationState, Scope<'_>) {
        (self.engine.conversations.entry(self.id), self.engine.cx.scope(self.id))
    }

    fn open_turn(&mut self, turn: &Id) -> Option<&mut OpenTurn> {
        self.engine.conversations.get_mut(self.id)?.turns.get_mut(turn)
    }

    fn writer<'b>(&'b mut self, turn: &'b Id) -> TurnWriter<'b> {
        let (ConversationState { turns, reported_files, settings, .. }, scope) = self.split();
        let draft = turns.get_mut(turn).map(|open| &mut open.draft);
        TurnWriter { scope, turn, draft, reported_files, cwd: settings.cwd() }
    }

    fn pager(&mut self) -> Pager<'_> {
        let (own, scope) = self.split();
        let reading = own.settings.host().reading(&scope.cx.options);
        Pager::new(&mut own.paging, scope, reading)
    }

    fn with_origin<T>(&mut self, origin: Origin, run: impl FnOnce(&mut Conversation<'_>) -> T) -> T {
        self.engine.with_origin(origin, |engine| run(&mut engine.conversation(self.id)))
    }

    /// Sends a request, and gives its caller what `then` makes of the outcome. By then the conversation may be gone.
    fn request<R: Request, T: Send + 'static>(
        &mut self,
        request: R,
        then: impl FnOnce(&mut Conversation<'_>, Result<R::Response>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let id = self.id.clone();
        self.engine.cx.request(request, move |engine, response| then(&mut engine.conversation(&id), response))
    }

    /// Sends a request for which no caller waits.
    fn submit<R: Request>(
        &mut self,
        request: R,
        then: impl FnOnce(&mut Conversation<'_>, Result<R::Response>) + Send + 'static,
    ) {
        let id = self.id.clone();
        self.engine.cx.submit(request, move |engine, response| then(&mut engine.conversation(&id), response));
    }

    fn malformed(&mut self, method: &str) {
        self.engine.malformed(method);
    }
}
