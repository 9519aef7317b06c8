//! Reading again what the server says has changed.

use std::sync::Arc;

use super::{account, catalog, list};
use crate::model::*;
use crate::runtime::{Actor, Subject};

pub(super) async fn run(actor: &Arc<Actor>, subject: Subject) {
    let Some(_running) = actor.refreshes.begin(subject).await else { return };
    let result = match subject {
        Subject::Account => account::reload_if_changed(actor).await,
        Subject::List => list::reload(actor).await,
        Subject::Directories => return catalog::reload_directories(actor).await,
    };
    if let Err(error) = result {
        actor.with(Origin::Lifecycle, |engine| {
            if engine.link().is_ready() {
                engine.events().diagnose(DiagnosticLevel::Error, "refresh_failed", error.message);
            }
        });
    }
}
