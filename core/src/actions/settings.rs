//! A conversation's settings, title and goal.

use std::sync::Arc;

use super::catalog;
use super::checks::checked_text;
use super::connection::ready;
use super::open::{known_cwd, loaded};
use crate::engine::Engine;
use crate::model::*;
use crate::protocol::{ClearGoal, NameThread, SetGoal};
use crate::runtime::Actor;

pub(crate) async fn update(actor: Arc<Actor>, id: Id, settings: ConversationSettings) -> Result<()> {
    let _order = super::prompts::in_order(&actor, &id).await?;
    // With no preset on offer the lookup may have failed, and the call must either succeed or give that cause.
    if settings.approval_preset.is_some() && actor.look(|engine| engine.view(&id).approval_presets.is_empty()) {
        let permissions = catalog::permissions(&actor, known_cwd(&actor, &id)).await?;
        actor.act(|engine| engine.catalogs().publish_permissions(&id, permissions));
    }
    actor.act(|engine| engine.conversation(&id).update_settings(settings))?.await
}

pub(crate) async fn update_defaults(actor: Arc<Actor>, settings: ConversationSettings) -> Result<()> {
    ready(&actor).await?;
    if settings.approval_preset.is_some() && actor.look(|engine| engine.store().surface().approval_presets.is_empty()) {
        let permissions = catalog::permissions(&actor, actor.look(|engine| engine.defaults().cwd())).await?;
        actor.act(|engine| engine.events().emit_surface(Payload::CatalogPermissionsChanged(permissions.into())));
    }
    actor.act(|engine| engine.catalogs().update_default_settings(&settings))
}

pub(crate) async fn rename(actor: Arc<Actor>, id: Id, title: String) -> Result<()> {
    let title = checked_text("title", &title)?;
    loaded(&actor, &id).await?;
    if actor.look(|engine| engine.query(&id).is_ephemeral()) {
        actor.act(|engine| engine.conversation(&id).rename(Some(&title)));
        return Ok(());
    }
    let request = NameThread { thread_id: id.clone(), name: title.clone() };
    let then =
        move |engine: &mut Engine, response: Result<_>| response.map(|_| engine.conversation(&id).rename(Some(&title)));
    actor.act(|engine| engine.request(request, then)).await
}

pub(crate) async fn set_goal(actor: Arc<Actor>, id: Id, objective: String, token_budget: Option<u64>) -> Result<()> {
    let objective = checked_text("objective", &objective)?;
    if token_budget == Some(0) {
        return Err(Error::invalid("tokenBudget must be positive"));
    }
    loaded(&actor, &id).await?;
    super::checkpoints::prepare(&actor, &id).await?;
    let request = SetGoal { thread_id: id.clone(), objective, status: "active", token_budget };
    actor.act(|engine| engine.conversation(&id).request_goal(request)).await
}

pub(crate) async fn clear_goal(actor: Arc<Actor>, id: Id) -> Result<()> {
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.conversation(&id).request_goal(ClearGoal { thread_id: id.clone() })).await
}
