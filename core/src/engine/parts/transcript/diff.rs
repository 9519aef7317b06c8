//! The diff of all that a turn has changed.

use crate::engine::context::{Scope, Whole};
use crate::model::*;
use crate::protocol;
use crate::replica::kept;

/// The compact event holds only the lines that the last diff lacks.
pub(crate) fn publish_diff(scope: &mut Scope<'_>, turn: &Id, text: String) {
    let (added_lines, removed_lines) = protocol::diff_counts(&text);
    let earlier = scope.view().turn_git_diff.as_ref().and_then(|diff| diff.diff.as_deref()).unwrap_or_default();
    let (earlier, lines) = (kept::lines(earlier), kept::lines(&text));
    let kept = kept::shared(earlier.len(), lines.len(), |source, index| (earlier[source] == lines[index]).into());
    let others: String = kept::other_places(&kept, lines.len()).map(|place| lines[place]).collect();
    let updated_at = scope.wall();
    let payload = |text: String, kept| {
        let diff = Some(text).filter(|text| !text.is_empty());
        let diff = Some(TurnGitDiff { turn_id: turn.clone(), added_lines, removed_lines, diff, updated_at });
        Payload::ConversationDiffUpdated(DiffUpdated { diff, kept }.into())
    };
    match kept::if_any(kept) {
        None => scope.emit(payload(text, None)),
        kept => scope.emit_compact(None, payload(others, kept), Whole::Payload(payload(text, None)), 0),
    }
}
