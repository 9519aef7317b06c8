//! Turns and their errors, and the pages in which stored turns come.

use super::failures::error_kind;
use super::items::Item;
use super::read::view;
use super::requests::{ListPage, ListTurns};
use super::rpc::unreadable;
use super::values::{filled, from_seconds, text_of};
use crate::model::*;

incoming! {
    /// The times are seconds since the epoch.
    struct WireTurn {
        id: Option<Id>,
        /// The turn that this one works for: a review's, or a parent agent's.
        root_turn_id: Option<Id>,
        status: Json,
        error: Json => WireTurnError,
        started_at: Option<f64>,
        completed_at: Option<f64>,
        duration_ms: Option<u64>,
        items: Vec<Item>,
        /// Whether `items` is all of them. Absent means that it is.
        items_view: Option<String>,
    }

    struct WireTurnError {
        message: String,
        additional_details: Option<String>,
        codex_error_info: Option<Json>,
        misalignment: Option<Misalignment>,
    }

    struct Misalignment {
        error_type: Option<String>,
        detailed_explanation: Option<String>,
        steer: Option<MisalignmentSteer>,
        review_target: Option<String>,
    }
}

read_as_in_model!(MisalignmentSteer, TurnStatus);

impl WireTurn {
    /// A completed turn with no items.
    pub fn completed(id: Id) -> Self {
        Self { id: Some(id), status: TurnStatus::Completed.as_str().into(), ..Self::default() }
    }

    /// A turn that is held, with all of its items.
    pub fn with_items(turn: &Turn, items: Vec<Item>) -> Self {
        let seconds = |time: Timestamp| time.unix_millis() as f64 / 1000.0;
        let (started_at, completed_at) = (turn.started_at.map(seconds), turn.completed_at.map(seconds));
        Self {
            status: turn.status.as_str().into(),
            started_at,
            completed_at,
            items,
            ..Self::completed(turn.id.clone())
        }
    }

    pub fn is_summary(&self) -> bool {
        matches!(self.items_view.as_deref(), Some("summary" | "notLoaded"))
    }

    /// The turn without its items. One with no status is running, and one with an unknown status has failed.
    pub fn turn(&self) -> Option<Turn> {
        let status = match &self.status {
            Json::Null => TurnStatus::InProgress,
            status => view::<Option<TurnStatus>>(status).unwrap_or(TurnStatus::Failed),
        };
        Some(Turn {
            id: self.id.clone()?,
            status,
            error: turn_error(&self.error),
            will_retry: false,
            started_at: self.started_at.map(from_seconds),
            completed_at: self.completed_at.map(from_seconds),
            duration_ms: self.duration_ms,
            execution_usage: None,
            interruption: None,
            items_view: None,
            details_loading: None,
            details_error: None,
        })
    }
}

/// Any value but null is an error, and a bare string is its message.
pub(crate) fn turn_error(error: &Json) -> Option<TurnError> {
    if error.is_null() {
        return None;
    }
    let WireTurnError { message, additional_details, codex_error_info, misalignment } = view(error);
    Some(TurnError {
        message: filled(&*message).or(filled(text_of(error))).unwrap_or("The turn failed").to_owned(),
        additional_details,
        kind: Some(error_kind(codex_error_info.as_ref().unwrap_or(&Json::Null))),
        codex_error_info,
        misalignment: misalignment.map(|findings| MisalignmentErrorDetails {
            error_type: findings.error_type,
            detailed_explanation: findings.detailed_explanation,
            steer: findings.steer,
            review_target: findings.review_target,
        }),
        resets_at: None,
    })
}

/// Consecutive stored turns.
#[derive(Default)]
pub(crate) struct Page {
    /// Oldest first.
    pub turns: Vec<WireTurn>,
    /// Where the turns before these are.
    pub next_cursor: Option<String>,
}

impl Page {
    /// Takes a page that was asked for with its newest turn first.
    pub fn read(page: ListPage<WireTurn>) -> Result<Self> {
        Self::read_as(page, HistoryItemsView::Full)
    }

    /// As `read`. Only a page that was asked for as summaries has turns that are marked as such.
    pub fn read_as(page: ListPage<WireTurn>, view: HistoryItemsView) -> Result<Self> {
        let mut turns = page.data.ok_or_else(|| unreadable(ListTurns::METHOD, "it has no list of turns"))?;
        turns.reverse();
        if view == HistoryItemsView::Full {
            turns.iter_mut().for_each(|turn| turn.items_view = None);
        }
        Ok(Self { turns, next_cursor: page.next_cursor })
    }
}
