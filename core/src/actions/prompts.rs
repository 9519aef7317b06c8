//! Prompts, slash commands and the queue.

use std::sync::Arc;

use super::checks::{check_files, checked_text, connect_and_check_attached};
use super::open::loaded;
use super::{checked_id, settings};
use crate::engine::{Conversation, OrderGuard, Pending, Prompt, PromptProgress, Retry, Run};
use crate::model::*;
use crate::protocol::{self, Command};
use crate::runtime::Actor;

pub(crate) async fn send(actor: Arc<Actor>, id: Id, prompt: String, options: Option<SendOptions>) -> Result<()> {
    dispatch(actor, id, prompt, options.unwrap_or_default(), None).await
}

/// Sends a prompt that `run` or `stream` follows.
pub(crate) async fn send_tracked(
    actor: Arc<Actor>,
    id: Id,
    prompt: String,
    options: Option<SendOptions>,
    progress: PromptProgress,
) -> Result<()> {
    let sent = dispatch(actor, id, prompt, options.unwrap_or_default(), Some(progress.clone())).await;
    sent.inspect_err(|error| progress.fail(error))
}

/// Goes on with a `run` or `stream` after a failure. It sends the prompt only if the server has never taken it.
pub(crate) async fn retry(actor: Arc<Actor>, run: Run, prompt: String, options: SendOptions) -> Result<()> {
    let id = run.conversation();
    let order = in_order(&actor, &id).await?;
    let retry = actor.act(|engine| engine.conversation(&id).retry(&run, &options));
    drop(order);
    match retry? {
        Retry::Send => dispatch(actor, id, prompt, options, Some(run.last_try())).await,
        Retry::UnderWay(started) => started.await,
    }
}

/// Loads the conversation, and waits for the actions made before this one that still have requests to send. Later
/// actions wait in turn until the guard is dropped.
pub(super) async fn in_order(actor: &Arc<Actor>, id: &Id) -> Result<OrderGuard> {
    loaded(actor, id).await?;
    Ok(actor.act(|engine| engine.conversation(id).join_order()).wait().await)
}

/// Takes one step in the engine, in its turn among the conversation's actions, and waits for the outcome.
async fn step(
    actor: &Arc<Actor>,
    id: &Id,
    work: impl FnOnce(&mut Conversation<'_>) -> Result<Pending<()>>,
) -> Result<()> {
    let order = in_order(actor, id).await?;
    let pending = actor.act(|engine| work(&mut engine.conversation(id)));
    drop(order);
    pending?.await
}

/// A prompt as it is sent, which may be empty.
pub(super) fn trimmed(prompt: &str) -> String {
    checked_text("the prompt", prompt).unwrap_or_default()
}

pub(super) fn checked_prompt(prompt: &str, options: &SendOptions) -> Result<String> {
    let text = trimmed(prompt);
    protocol::check_prompt(&text, options).map(|()| text)
}

async fn dispatch(
    actor: Arc<Actor>,
    id: Id,
    prompt: String,
    mut options: SendOptions,
    progress: Option<PromptProgress>,
) -> Result<()> {
    let text = checked_prompt(&prompt, &options)?;
    let command = if options.literal == Some(true) { None } else { protocol::command(&text)? };
    if options.access.is_some() && !matches!(command, None | Some(Command::Plan(Some(_)))) {
        return Err(Error::invalid("access: this slash command runs with the conversation's own access"));
    }
    if command.is_some() {
        protocol::drop_command_from_content(&text, &mut options);
    }
    connect_and_check_attached(&actor, &options).await?;
    let check = |progress: &Option<PromptProgress>| progress.as_ref().map_or(Ok(()), PromptProgress::check);
    match command {
        None => step(&actor, &id, |conversation| conversation.send(Prompt::new(text, options, progress))).await,
        Some(Command::Compact) => {
            step(&actor, &id, |conversation| check(&progress).and_then(|()| conversation.compact(progress))).await
        }
        Some(Command::Review(mut target)) => {
            if let ReviewTarget::Custom(review) = &mut target {
                review.instructions = protocol::dispatch_text(&review.instructions, &options);
            }
            step(&actor, &id, |conversation| {
                check(&progress).and_then(|()| conversation.start_review(&target, progress))
            })
            .await
        }
        Some(Command::Plan(Some(text))) => {
            send_in_plan_mode(actor, id, Prompt::new(text, options.plan_mode(true), progress)).await
        }
        Some(_) if progress.is_some() => Err(Error::new(
            ErrorCode::NoTurn,
            "the prompt is a command that starts no turn, so it was not run; use sendMessage, or `literal` to send it as text",
        )),
        Some(Command::Plan(None)) => {
            let _order = in_order(&actor, &id).await?;
            actor.look(|engine| engine.query(&id).check_send(&options))?;
            set_plan_mode(&actor, &id, true).await
        }
        Some(Command::SetGoal(objective)) => {
            settings::set_goal(actor, id, protocol::dispatch_text(&objective, &options), None).await
        }
        Some(Command::ClearGoal) => settings::clear_goal(actor, id).await,
        Some(Command::Nothing) => loaded(&actor, &id).await,
    }
}

/// If the prompt is refused, the mode stays as it was.
async fn send_in_plan_mode(actor: Arc<Actor>, id: Id, prompt: Prompt) -> Result<()> {
    let order = in_order(&actor, &id).await?;
    prompt.progress.as_ref().map(PromptProgress::check).transpose()?;
    let was_on = actor.look(|engine| {
        engine.query(&id).check_send(&prompt.options)?;
        engine.query(&id).check_queue_room().map(|()| engine.view(&id).plan_mode)
    })?;
    set_plan_mode(&actor, &id, true).await?;
    let sent = async { actor.act(|engine| engine.conversation(&id).send(prompt))?.await }.await;
    if !was_on
        && sent.as_ref().is_err_and(|error| !matches!(error.code, ErrorCode::Timeout | ErrorCode::ConnectionLost))
    {
        let _ = set_plan_mode(&actor, &id, false).await;
    }
    drop(order);
    sent
}

async fn set_plan_mode(actor: &Actor, id: &Id, is_on: bool) -> Result<()> {
    actor.act(|engine| engine.conversation(id).update_settings(ConversationSettings::new().plan_mode(is_on)))?.await
}

pub(crate) async fn steer(actor: Arc<Actor>, id: Id, prompt: String, options: Option<SendOptions>) -> Result<()> {
    let options = options.unwrap_or_default();
    let prompt = Prompt::new(checked_prompt(&prompt, &options)?, options, None);
    connect_and_check_attached(&actor, &prompt.options).await?;
    step(&actor, &id, |conversation| conversation.steer(prompt)).await
}

pub(crate) async fn interrupt(actor: Arc<Actor>, id: Id, options: Option<InterruptOptions>) -> Result<()> {
    let keeps_commands = options.is_some_and(|options| options.keep_commands == Some(true));
    let interrupted = Error::new(ErrorCode::Interrupted, "the conversation was interrupted before the retry");
    actor.act(|engine| engine.conversation(&id).cancel_retries(&interrupted));
    // A sub-agent's turn is known without a load. Otherwise this waits its turn behind prompts sent before it.
    if actor.look(|engine| engine.view(&id).active_turn_id.is_some()) {
        return actor.act(|engine| engine.conversation(&id).interrupt(keeps_commands)).await;
    }
    step(&actor, &id, |conversation| Ok(conversation.interrupt(keeps_commands))).await
}

pub(crate) async fn continue_interrupted(actor: Arc<Actor>, id: Id) -> Result<()> {
    step(&actor, &id, |conversation| conversation.continue_interrupted()).await
}

pub(crate) async fn continue_after_review(actor: Arc<Actor>, id: Id, review: SafetyReview) -> Result<()> {
    let review = SafetyReview { turn_id: checked_id("turnId", &review.turn_id)?, ..review };
    step(&actor, &id, |conversation| conversation.continue_after_safety_review(&review)).await
}

pub(crate) async fn compact(actor: Arc<Actor>, id: Id) -> Result<()> {
    step(&actor, &id, |conversation| conversation.compact(None)).await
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
    step(&actor, &id, |conversation| conversation.start_review(&target, None)).await
}

// The queue is ours, so these two work while the server is away.

pub(crate) async fn update_queued(
    actor: Arc<Actor>,
    id: Id,
    queued_id: Id,
    prompt: String,
    options: Option<SendOptions>,
) -> Result<()> {
    let (queued_id, text) = (checked_id("queuedId", &queued_id)?, trimmed(&prompt));
    options.iter().try_for_each(|options| check_files(&actor, options))?;
    actor.act(|engine| engine.conversation(&id).update_queued(&queued_id, Some(text), options.unwrap_or_default()))
}

pub(crate) async fn delete_queued(actor: Arc<Actor>, id: Id, queued_id: Id) -> Result<()> {
    let queued_id = checked_id("queuedId", &queued_id)?;
    actor.act(|engine| engine.conversation(&id).delete_queued(&queued_id))
}

pub(crate) async fn steer_queued(
    actor: Arc<Actor>,
    id: Id,
    queued_id: Id,
    prompt: Option<String>,
    options: Option<SendOptions>,
) -> Result<()> {
    let queued_id = checked_id("queuedId", &queued_id)?;
    let text = prompt.as_deref().map(trimmed);
    options.iter().try_for_each(|options| check_files(&actor, options))?;
    step(&actor, &id, |conversation| conversation.steer_queued(&queued_id, text, options.unwrap_or_default())).await
}
