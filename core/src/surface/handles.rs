//! `Surface` and `Conversation`, apart from the methods that the action table gives them.

use std::fmt;
use std::sync::Arc;

use super::listener;
use super::requests::{Responder, RunHandlers};
use super::run::run;
use super::stream::{Events, TurnEvents, TurnStream};
use crate::actions::{checked_id, new_actor};
use crate::bus::Subscription;
use crate::host::builder::SurfaceBuilder;
use crate::host::hooks::{Hooks, Reporter};
use crate::host::listeners::{ListenerId, Listeners};
use crate::journal::{Journal, Scope};
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::{Cursor, Follower, NotificationCursor};

/// What the handles share. Cursors and tasks hold only the actor, so they do not keep the surface open.
pub(super) struct Owner {
    pub actor: Arc<Actor>,
    pub reporter: Reporter,
    pub listeners: Arc<Listeners>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.actor.begin_close();
    }
}

/// One Codex server and its conversations.
///
/// It does its work on a thread of its own, so its futures run on any executor. Once polled, an action finishes even
/// if its future is dropped. Clones share the surface, which closes when the last `Surface` or [`Conversation`] is
/// dropped; a listener that captures one keeps it open until [`close`](Self::close).
///
/// ```no_run
/// # async fn example() -> codex_surface::Result<()> {
/// use codex_surface::{Surface, SurfaceOptions};
///
/// let surface = Surface::new(SurfaceOptions::new())?;
/// let conversation = surface.start_conversation(None).await?;
/// println!("{}", conversation.run("What does this project do?", None).await?.text);
/// surface.close().await
/// # }
/// ```
#[derive(Clone)]
pub struct Surface {
    pub(super) owner: Arc<Owner>,
}

/// A handle on one conversation. Its actions load it when needed and leave the selection alone.
#[derive(Clone)]
pub struct Conversation {
    pub(super) owner: Arc<Owner>,
    pub(super) id: Id,
}

impl SurfaceBuilder {
    /// Checks the options and tools, and starts nothing.
    pub fn build(self) -> Result<Surface> {
        let (options, hooks, reporter, listeners) = self.into_parts();
        Surface::assemble(options, hooks, reporter, listeners)
    }
}

impl Surface {
    /// Checks the options and starts nothing.
    pub fn new(options: SurfaceOptions) -> Result<Self> {
        Self::builder(options).build()
    }

    /// As [`new`](Self::new), with the host's own tools and hooks.
    pub fn builder(options: SurfaceOptions) -> SurfaceBuilder {
        SurfaceBuilder::new(options)
    }

    pub(crate) fn assemble(
        options: SurfaceOptions,
        hooks: Hooks,
        reporter: Reporter,
        listeners: Arc<Listeners>,
    ) -> Result<Self> {
        let journal = Journal::new(options.replay_bytes.unwrap_or(8 << 20), options.max_lag_bytes.unwrap_or(64 << 20));
        let actor = new_actor(options, hooks.traced(), journal)?;
        Ok(Self { owner: Arc::new(Owner { actor, reporter, listeners }) })
    }

    pub(crate) fn actor(&self) -> &Arc<Actor> {
        &self.owner.actor
    }

    /// The handle of a conversation. It checks only that the id is not blank.
    pub fn conversation(&self, id: impl AsRef<str>) -> Result<Conversation> {
        Ok(Conversation { owner: self.owner.clone(), id: checked_id("conversationId", id.as_ref())? })
    }

    /// Frees a conversation's loaded state and stops following it. It stays in the list and on the server.
    pub fn forget_conversation(&self, id: impl AsRef<str>) -> Result<()> {
        let id = checked_id("conversationId", id.as_ref())?;
        self.actor().with(Origin::Action, |engine| engine.conversation(&id).forget());
        Ok(())
    }

    /// Stops the server and fails what is in flight with `closed`. Listeners and streams still get the events that
    /// wait for them, and then end. It waits up to 5 seconds for listeners and hooks, other than one that calls it.
    /// Repeating it does nothing.
    pub async fn close(&self) -> Result<()> {
        self.close_from(ListenerId::current()).await
    }

    /// Starts closing at once. `caller` is the listener that asks, if one does.
    pub(crate) fn close_from(&self, caller: Option<ListenerId>) -> impl Future<Output = Result<()>> + Send + use<> {
        let (actor, listeners) = (self.actor().clone(), self.owner.listeners.clone());
        actor.begin_close();
        async move {
            let outcome = actor.close().await;
            listeners.finished(caller).await;
            outcome
        }
    }

    fn scope(&self) -> Option<Id> {
        None
    }
}

impl Conversation {
    /// The conversation's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// [`interrupt_with`](Self::interrupt_with), with no options.
    pub async fn interrupt(&self) -> Result<()> {
        self.interrupt_with(None).await
    }

    /// Sends a prompt at once, and yields its turn's events through `turn.completed`.
    ///
    /// They include the prompt's own `message.appended` and the requests of the turn's sub-agents. The host answers
    /// requests, unless the options say otherwise. Dropping the stream early interrupts the turn, or takes the prompt
    /// off the queue.
    pub fn stream(&self, prompt: impl IntoValue<String>, options: impl IntoValue<Option<TurnOptions>>) -> TurnStream {
        self.stream_with(prompt, options, RunHandlers::new())
    }

    /// As [`stream`](Self::stream), with handlers that answer the requests.
    pub fn stream_with(
        &self,
        prompt: impl IntoValue<String>,
        options: impl IntoValue<Option<TurnOptions>>,
        handlers: RunHandlers,
    ) -> TurnStream {
        let (prompt, options) = (prompt.into_value(), options.into_value().unwrap_or_default());
        let responder = Responder::of_handlers(handlers, &self.owner.reporter);
        TurnStream::new(self.clone(), TurnEvents::start(&self.owner.actor, &self.id, prompt, options, responder))
    }

    /// [`delete_turn_with`](Self::delete_turn_with), with no options.
    pub async fn delete_turn(&self, turn_id: impl IntoValue<Id>) -> Result<()> {
        self.delete_turn_with(turn_id, None).await
    }

    /// [`retry_turn_with`](Self::retry_turn_with), with no options.
    pub async fn retry_turn(&self, turn_id: impl IntoValue<Id>) -> Result<()> {
        self.retry_turn_with(turn_id, None).await
    }

    /// Sends a prompt and waits for its turn to end. A failed turn is an error with code `turn_failed`.
    ///
    /// The approvals, tool questions and confirmations of the turn and its sub-agents are denied or cancelled, unless
    /// the options leave them to the host. Dropping the future interrupts the turn, or takes the prompt off the queue.
    pub async fn run(
        &self,
        prompt: impl IntoValue<String>,
        options: impl IntoValue<Option<TurnOptions>>,
    ) -> Result<RunResult> {
        self.run_with(prompt, options, RunHandlers::new()).await
    }

    /// As [`run`](Self::run), with handlers that answer the requests.
    pub async fn run_with(
        &self,
        prompt: impl IntoValue<String>,
        options: impl IntoValue<Option<TurnOptions>>,
        handlers: RunHandlers,
    ) -> Result<RunResult> {
        let responder = Responder::of_handlers(handlers, &self.owner.reporter);
        run(&self.owner.actor, &self.id, prompt.into_value(), options.into_value().unwrap_or_default(), responder).await
    }

    fn scope(&self) -> Option<Id> {
        Some(self.id.clone())
    }
}

macro_rules! shared_methods {
    ($handle:ident, $events:literal, $snapshot:literal, $state:literal) => {
        impl $handle {
            #[doc = $snapshot]
            pub fn snapshot(&self) -> Snapshot {
                self.owner.actor.read(|engine, _| engine.store().snapshot(self.scope().as_ref()))
            }

            #[doc = concat!("Calls `listener` with every later event of ", $events, ", in order.")]
            ///
            /// It runs on a thread of the library's, inside a tokio runtime. It may block, panic, call an action or
            /// unsubscribe without harm to others, and stays until it is unsubscribed or the surface closes. If it
            /// falls more than `max_lag_bytes` behind, `resynchronized` events stand in for what it missed.
            pub fn on_event(&self, listener: impl FnMut(&Event) + Send + 'static) -> Subscription {
                let cursor = Cursor::open(&self.owner.actor, Scope::of(self.scope()));
                listener::on_event(cursor, &self.owner, listener)
            }

            /// The events of [`on_event`](Self::on_event) as a stream, from this call until the surface closes.
            pub fn events(&self) -> Events {
                Events::new(Cursor::open(&self.owner.actor, Scope::of(self.scope())))
            }

            /// Gives `listener` one snapshot and then every later event, with no gap or overlap. With a `since` whose
            /// later events are still kept, it gets those instead of the snapshot. With `compact`, the events refer to
            /// what came before them, and a [`Replica`](crate::Replica) applies each at the cost of what it changes.
            pub fn subscribe(
                &self,
                listener: impl FnMut(Notification) + Send + 'static,
                options: impl IntoValue<Option<SubscribeOptions>>,
            ) -> Subscription {
                let SubscribeOptions { since, compact } = options.into_value().unwrap_or_default();
                let start = Cursor::subscribe(&self.owner.actor, self.scope(), since);
                listener::subscribe(start, self.scope(), compact == Some(true), &self.owner, listener)
            }

            #[doc = concat!("Calls `listener` with what the server says of ", $events, ", untouched and in order.")]
            ///
            /// It runs as the listener of [`on_event`](Self::on_event) does, in no set order with that one. If it falls
            /// more than `max_lag_bytes` behind, `surface/notificationsMissed` stands in for what it missed.
            pub fn on_notification(
                &self,
                listener: impl FnMut(ServerNotification) + Send + 'static,
                options: impl IntoValue<Option<NotificationOptions>>,
            ) -> Subscription {
                let options = options.into_value().unwrap_or_default();
                let cursor = NotificationCursor::open(&self.owner.actor, self.scope(), options);
                listener::on_notification(cursor, &self.owner, listener)
            }

            /// [`resolve_approval_with`](Self::resolve_approval_with), with no options.
            pub async fn resolve_approval(
                &self,
                approval_id: impl IntoValue<Id>,
                decision: impl IntoValue<ApprovalDecision>,
                scope: impl IntoValue<Option<ApprovalScope>>,
            ) -> Result<()> {
                self.resolve_approval_with(approval_id, decision, scope, None).await
            }

            #[doc = $state]
            /// Changes that come together give one call.
            pub fn on_state_change(&self, listener: impl FnMut(&Snapshot) + Send + 'static) -> Subscription {
                let follower = Follower::open(&self.owner.actor, self.scope(), false);
                listener::on_state_change(follower, &self.owner, listener)
            }
        }
    };
}

shared_methods!(
    Surface,
    "the surface and all its conversations",
    "The surface's state now, with that of the selected conversation.",
    "Calls `listener` when the surface's own fields change. The conversation fields are empty; a handle follows those."
);
shared_methods!(
    Conversation,
    "this conversation",
    "This conversation's state now, with the surface's own fields.",
    "Calls `listener` when this conversation changes. Of the surface's own fields, only its summary is kept current."
);

impl fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Surface").finish_non_exhaustive()
    }
}

impl fmt::Debug for Conversation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Conversation").field("id", &self.id).finish_non_exhaustive()
    }
}
