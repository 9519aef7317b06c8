//! What events do to the surface's own fields.

use std::sync::Arc;

use super::edit::Edit;
use super::outline;
use crate::model::*;

impl Edit<'_> {
    pub fn reduce_surface(&mut self, event: &Event) {
        match &event.payload {
            Payload::MessageDelta(_) => {}
            Payload::SurfaceResynchronized(resync) => {
                self.become_like(&outline::of_snapshot(&resync.snapshot));
                self.copy_activity(&resync.snapshot);
            }
            Payload::ConversationSelected(selected) => self.active_conversation_id(selected.conversation_id.clone()),
            // These three show while no conversation is selected.
            Payload::CatalogSkillsChanged(changed) => self.take_skills(changed),
            Payload::CatalogPermissionsChanged(changed) => self.take_permissions(changed),
            Payload::SurfaceSettingsChanged(changed) => self.take_settings(changed),
            _ => {
                self.reduce_shared(event);
                self.reduce_activity(event);
            }
        }
    }

    /// Moves the surface's fields that a conversation's snapshot shows too.
    pub fn reduce_shared(&mut self, event: &Event) {
        match &event.payload {
            Payload::SurfaceStatusChanged(changed) => self.status(changed.status),
            Payload::AuthenticationChanged(changed) => self.authentication(changed.authentication.clone()),
            Payload::RateLimitsChanged(changed) => self.rate_limits(changed.rate_limits.clone()),
            Payload::CatalogModelsChanged(changed) => {
                self.models(changed.models.clone());
                self.model_catalog_status(changed.status);
            }
            Payload::CatalogPluginsChanged(changed) => {
                self.plugins(changed.plugins.clone());
                self.plugin_catalog_status(changed.status);
            }
            Payload::ConversationSummaryUpserted(upserted) => self.upsert_summary(&upserted.summary, upserted.reason),
            Payload::ConversationSummaryRemoved(_) => {
                if let Some(index) = event.conversation_id.as_ref().and_then(|id| self.summary_index(id)) {
                    self.splice_conversations(index..index + 1, Vec::new());
                }
            }
            _ => {}
        }
    }

    fn summary_index(&self, id: &Id) -> Option<usize> {
        self.snapshot().conversations.iter().position(|summary| summary.id == *id)
    }

    fn upsert_summary(&mut self, summary: &Arc<ConversationSummary>, reason: SummaryReason) {
        if let Some(index) = self.summary_index(&summary.id) {
            if self.snapshot().conversations[index].updated_at == summary.updated_at {
                return self.splice_conversations(index..index + 1, vec![summary.clone()]);
            }
            self.splice_conversations(index..index + 1, Vec::new());
        }
        // The server's times are whole seconds. Among equals a listing keeps its order, and anything else is newest.
        let listed = reason == SummaryReason::Listed;
        let index = self.snapshot().conversations.partition_point(|other| {
            other.updated_at > summary.updated_at || (listed && other.updated_at == summary.updated_at)
        });
        self.splice_conversations(index..index, vec![summary.clone()]);
    }
}

/// Lays the surface's own fields over a conversation's.
pub(crate) fn with_surface_fields(conversation: Snapshot, surface: &Snapshot) -> Snapshot {
    Snapshot {
        seq: surface.seq,
        stream_id: surface.stream_id.clone(),
        status: surface.status,
        authentication: surface.authentication.clone(),
        conversations: surface.conversations.clone(),
        active_conversation_id: surface.active_conversation_id.clone(),
        models: surface.models.clone(),
        model_catalog_status: surface.model_catalog_status,
        plugins: surface.plugins.clone(),
        plugin_catalog_status: surface.plugin_catalog_status,
        rate_limits: surface.rate_limits.clone(),
        ..conversation
    }
}

/// Whether [`Edit::reduce_shared`] reads the event.
#[cfg(feature = "client")]
pub(crate) fn is_shared(event: &Event) -> bool {
    use Payload::*;
    matches!(
        event.payload,
        SurfaceStatusChanged(_)
            | AuthenticationChanged(_)
            | RateLimitsChanged(_)
            | CatalogModelsChanged(_)
            | CatalogPluginsChanged(_)
            | ConversationSummaryUpserted(_)
            | ConversationSummaryRemoved(_)
    )
}
