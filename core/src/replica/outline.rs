//! The little that a surface replica needs of a surface's snapshot and events.

use super::surface::with_surface_fields;
use crate::model::*;

/// The types of event that can change a surface replica.
#[cfg(any(feature = "ffi", test))]
pub(crate) const TYPES: &[&str] = &[
    "surface.statusChanged",
    "surface.settingsChanged",
    "surface.resynchronized",
    "authentication.changed",
    "catalog.modelsChanged",
    "catalog.skillsChanged",
    "catalog.pluginsChanged",
    "catalog.permissionsChanged",
    "rateLimits.changed",
    "conversation.selected",
    "conversation.summaryUpserted",
    "conversation.summaryRemoved",
    "conversation.historyReplaced",
    "conversation.historyStateChanged",
    "conversation.activityChanged",
    "conversation.subagentRequestsChanged",
    "turn.started",
    "turn.completed",
    "turn.error",
    "approval.requested",
    "approval.resolved",
    "clientRequest.requested",
    "clientRequest.resolved",
];

/// A surface's snapshot without the selected conversation's fields.
pub(crate) fn of_snapshot(snapshot: &Snapshot) -> Snapshot {
    if snapshot.active_conversation_id.is_none() {
        return snapshot.clone();
    }
    let conversation_activity = snapshot.conversation_activity.clone();
    with_surface_fields(Snapshot { conversation_activity, ..Snapshot::default() }, snapshot)
}
