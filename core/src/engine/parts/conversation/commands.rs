//! The commands that are running. One can outlive its turn, and its tool part must say so for as long as it does.

use std::collections::BTreeMap;

use crate::engine::context::Scope;
use crate::model::*;
use crate::replica::shapes;

/// The commands that have started and not completed, by item.
#[derive(Default)]
pub(crate) struct Commands(BTreeMap<Id, Command>);

struct Command {
    turn: Id,
    /// For a sub-agent's command, the turn that the sub-agent works for.
    root: Option<Id>,
    /// False while the command waits for approval, and when it never got any.
    has_process: bool,
}

impl Commands {
    pub fn start(&mut self, item: &Id, turn: &Id, root: Option<Id>, has_process: bool) {
        self.0.insert(item.clone(), Command { turn: turn.clone(), root, has_process });
    }

    pub fn complete(&mut self, item: &Id) {
        self.0.remove(item);
    }

    pub fn any_running(&self) -> bool {
        self.0.values().any(|command| command.has_process)
    }

    pub fn turn_of(&self, item: &Id) -> Option<&Id> {
        self.0.get(item).map(|command| &command.turn)
    }

    /// A command whose start named no process gets one once it is approved, by us or by anyone else.
    pub fn note_process(&mut self, item: &Id) {
        if let Some(command) = self.0.get_mut(item) {
            command.has_process = true;
        }
    }

    /// The items of a turn's commands that have a process, or had one when we last heard.
    pub fn running(&self, turn: &Id) -> Vec<Id> {
        self.0.iter().filter(|(_, it)| it.turn == *turn && it.has_process).map(|(item, _)| item.clone()).collect()
    }

    /// The turns under a root turn that have a command running.
    pub fn turns_under<'a>(&'a self, root: &'a Id) -> impl Iterator<Item = &'a Id> {
        let under = self.0.values().filter(move |command| command.has_process && command.root.as_ref() == Some(root));
        under.map(|command| &command.turn)
    }

    /// Drops the commands of a turn that will now never run, and returns those that outlive the turn.
    pub fn end_turn(&mut self, turn: &Id) -> Vec<Id> {
        self.0.retain(|_, command| command.turn != *turn || command.has_process);
        self.running(turn)
    }

    /// The server no longer runs this command, and may never say so. `was_killed` tells that it did not finish.
    pub fn lose(&mut self, scope: &mut Scope<'_>, item: &Id, was_killed: bool) {
        let Some(Command { turn, .. }) = self.0.remove(item) else { return };
        let state = scope.state();
        let outcome = state.turn(&turn).map(|turn| turn.status).filter(|status| *status != TurnStatus::InProgress);
        // The end of a turn that is still open settles the part.
        let (Some(outcome), Some((index, _, part))) = (outcome, state.find_tool(&turn, item)) else { return };
        if part.status == ToolStatus::Running {
            let mut ended = shapes::without_body(part);
            let has_finished = outcome == TurnStatus::Completed && !was_killed;
            shapes::set_tool_status(&mut ended, if has_finished { ToolStatus::Completed } else { ToolStatus::Failed });
            let (status, status_text) = (Some(ended.status), Some(ended.status_text));
            let update = ToolPartUpdate { item_id: item.clone(), status, status_text, ..ToolPartUpdate::default() };
            let updated = ToolUpdated { message_id: state.snapshot.messages[index].id.clone(), update };
            scope.emit_in_turn(&turn, Payload::ToolUpdated(updated.into()));
        }
    }

    /// We no longer follow the conversation. Its commands have ended too, unless a server elsewhere still runs them.
    pub fn lose_all(&mut self, scope: &mut Scope<'_>, reason: Resolution) {
        let is_server_gone = reason == Resolution::SurfaceDisconnected && scope.cx.options.owns_server();
        if is_server_gone || reason == Resolution::ConversationClosed {
            for item in Vec::from_iter(self.0.keys().cloned()) {
                self.lose(scope, &item, true);
            }
        }
        self.0.clear();
    }
}
