//! Prompts, slash commands and the queue.

use std::sync::Arc;

use super::checks::checked_text;
use super::open::loaded;
use super::{checked_id, settings};
use crate::actor::Actor;
use crate::engine::{Prompt, Ticket};
use crate::model::*;
use crate::project::{self, Command};

pub(crate) async fn send(actor: Arc<Actor>, id: Id, prompt: String, options: Option<SendOptions>) -> Result<()> {
    dispatch(actor, id, prompt, options.unwrap_or_default(), None).await
}

/// Sends a prompt whose way to its turn the ticket follows.
pub(crate) async fn send_tracked(
    actor: Arc<Actor>,
    id: Id,
    prompt: String,
    options: Option<SendOptions>,
    ticket: Ticket,
) -> Result<()> {
    let sent = dispatch(actor, id, prompt, options.unwrap_or_default(), Some(ticket.clone())).await;
    sent.inspect_err(|error| ticket.fail(error))
}

async fn dispatch(
    actor: Arc<Actor>,
    id: Id,
    prompt: String,
    options: SendOptions,
    ticket: Option<Ticket>,
) -> Result<()> {
    let text = checked_text("the prompt", &prompt)?;
    let command = project::command(&text)?;
    loaded(&actor, &id).await?;
    ticket.as_ref().map(Ticket::check).transpose()?;
    match command {
        None => return actor.act(|engine| engine.send(&id, Prompt::new(text, options, ticket)))?.await,
        Some(Command::Compact) => return actor.act(|engine| engine.compact(&id, ticket))?.await,
        Some(Command::Review(target)) => return actor.act(|engine| engine.start_review(&id, &target, ticket))?.await,
        Some(Command::Plan(text)) => {
            actor.look(|engine| engine.check_send(&id, &options))?;
            settings::update(actor.clone(), id.clone(), ConversationSettings::new().plan_mode(true)).await?;
            if let Some(text) = text {
                return actor.act(|engine| engine.send(&id, Prompt::new(text, options.plan_mode(true), ticket)))?.await;
            }
        }
        Some(Command::SetGoal(objective)) => settings::set_goal(actor, id, objective, None).await?,
        Some(Command::ClearGoal) => settings::clear_goal(actor, id).await?,
        Some(Command::Nothing) => {}
    }
    ticket.inspect(|ticket| {
        ticket.fail(&Error::new(ErrorCode::NoTurn, "the command ran, and starts no turn of its own"))
    });
    Ok(())
}

pub(crate) async fn steer(actor: Arc<Actor>, id: Id, prompt: String, options: Option<SendOptions>) -> Result<()> {
    let prompt = Prompt::new(checked_text("the prompt", &prompt)?, options.unwrap_or_default(), None);
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.steer(&id, prompt))?.await
}

pub(crate) async fn interrupt(actor: Arc<Actor>, id: Id, _options: Option<InterruptOptions>) -> Result<()> {
    // A sub-agent's turn is known without a load. Otherwise this waits its turn behind prompts sent before it.
    if actor.look(|engine| engine.view(&id).active_turn_id.is_none()) {
        loaded(&actor, &id).await?;
    }
    actor.act(|engine| engine.interrupt(&id)).await
}

pub(crate) async fn continue_interrupted(actor: Arc<Actor>, id: Id) -> Result<()> {
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.continue_interrupted(&id))?.await
}

pub(crate) async fn compact(actor: Arc<Actor>, id: Id) -> Result<()> {
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.compact(&id, None))?.await
}

pub(crate) async fn start_review(actor: Arc<Actor>, id: Id, options: Option<ReviewOptions>) -> Result<()> {
    let mut target = options.unwrap_or_default().target.unwrap_or(ReviewTarget::UncommittedChanges);
    let subject = match &mut target {
        ReviewTarget::UncommittedChanges => None,
        ReviewTarget::BaseBranch(review) => Some(("target.branch", &mut review.branch)),
        ReviewTarget::Commit(review) => Some(("target.sha", &mut review.sha)),
        ReviewTarget::Custom(review) => Some(("target.instructions", &mut review.instructions)),
    };
    if let Some((name, text)) = subject {
        *text = checked_text(name, text)?;
    }
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.start_review(&id, &target, None))?.await
}

// The queue is ours, so these two work while the server is away.

pub(crate) async fn update_queued(
    actor: Arc<Actor>,
    id: Id,
    queued_id: Id,
    prompt: String,
    options: Option<SendOptions>,
) -> Result<()> {
    let (queued_id, text) = (checked_id("queuedId", &queued_id)?, checked_text("the prompt", &prompt)?);
    actor.act(|engine| engine.update_queued(&id, &queued_id, Some(text), options.unwrap_or_default()))
}

pub(crate) async fn delete_queued(actor: Arc<Actor>, id: Id, queued_id: Id) -> Result<()> {
    let queued_id = checked_id("queuedId", &queued_id)?;
    actor.act(|engine| engine.delete_queued(&id, &queued_id))
}

pub(crate) async fn steer_queued(
    actor: Arc<Actor>,
    id: Id,
    queued_id: Id,
    prompt: Option<String>,
    options: Option<SendOptions>,
) -> Result<()> {
    let queued_id = checked_id("queuedId", &queued_id)?;
    let text = prompt.map(|prompt| checked_text("the prompt", &prompt)).transpose()?;
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.steer_queued(&id, &queued_id, text, options.unwrap_or_default()))?.await
}
