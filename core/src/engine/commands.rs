//! The commands that are running. One can outlive its turn, and its part must say so for as long as it does.

use std::collections::BTreeMap;

use super::Engine;
use crate::model::*;
use crate::replica::shapes;

/// The commands that have started and not completed, by item.
#[derive(Default)]
pub(super) struct Commands(BTreeMap<Id, Command>);

struct Command {
    turn: Id,
    /// For a sub-agent's, the turn that the sub-agent works for.
    root: Option<Id>,
    /// False while it waits for approval, and when it never got any.
    has_process: bool,
}

impl Commands {
    /// The turns under a root turn that have a command running.
    pub fn turns_under<'a>(&'a self, root: &'a Id) -> impl Iterator<Item = &'a Id> {
        let under = self.0.values().filter(move |command| command.has_process && command.root.as_ref() == Some(root));
        under.map(|command| &command.turn)
    }

    /// A command whose start named no process gets one once it is approved, by us or by anyone else.
    pub fn note_process(&mut self, item: &Id) {
        if let Some(command) = self.0.get_mut(item) {
            command.has_process = true;
        }
    }
}

impl Engine {
    pub(super) fn note_command(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json, lifecycle: Lifecycle) {
        if lifecycle == Lifecycle::Completed {
            self.thread(id).commands.0.remove(item_id);
            return;
        }
        let root = self.open_turn(id, turn).and_then(|open| open.root.clone());
        let command = Command { turn: turn.clone(), root, has_process: !item["processId"].is_null() };
        self.thread(id).commands.0.insert(item_id.clone(), command);
        self.end_command_if_stopped(id, turn);
    }

    /// The items of a turn's commands that have a process, or had one when we last heard.
    pub fn running_commands(&self, id: &Id, turn: &Id) -> Vec<Id> {
        let commands = self.threads.get(id).into_iter().flat_map(|thread| &thread.commands.0);
        commands.filter(|(_, it)| it.turn == *turn && it.has_process).map(|(item, _)| item.clone()).collect()
    }

    /// As `running_commands`, at the turn's end, when the rest will never run.
    pub(super) fn outliving_commands(&mut self, id: &Id, turn: &Id) -> Vec<Id> {
        self.thread(id).commands.0.retain(|_, command| command.turn != *turn || command.has_process);
        self.running_commands(id, turn)
    }

    /// The server no longer runs this command, and may never say so. `was_killed` tells that it did not finish.
    pub fn lose_command(&mut self, id: &Id, item_id: &Id, was_killed: bool) {
        let Some(Command { turn, .. }) = self.threads.get_mut(id).and_then(|it| it.commands.0.remove(item_id)) else {
            return;
        };
        let state = self.state(id);
        let outcome = state.turn(&turn).map(|turn| turn.status).filter(|status| *status != TurnStatus::InProgress);
        // The end of a turn that is still open settles the part.
        let (Some(outcome), Some((index, _, part))) = (outcome, state.find_tool(&turn, item_id)) else { return };
        if part.status == ToolStatus::Running {
            let mut ended = shapes::without_body(part);
            let has_finished = outcome == TurnStatus::Completed && !was_killed;
            shapes::set_tool_status(&mut ended, if has_finished { ToolStatus::Completed } else { ToolStatus::Failed });
            let (status, status_text) = (Some(ended.status), Some(ended.status_text));
            let update = ToolPartUpdate { item_id: item_id.clone(), status, status_text, ..ToolPartUpdate::default() };
            let updated = ToolUpdated { message_id: state.snapshot.messages[index].id.clone(), update };
            self.emit_in_turn(id, &turn, Payload::ToolUpdated(updated.into()));
        }
    }

    /// We no longer follow the conversation. Its commands have ended too, unless a server elsewhere still runs it.
    pub(super) fn lose_commands(&mut self, id: &Id, reason: Resolution) {
        let is_own_server = matches!(self.options.transport, None | Some(TransportOptions::Stdio(_)));
        if reason == Resolution::ConversationClosed || (reason == Resolution::SurfaceDisconnected && is_own_server) {
            for item_id in Vec::from_iter(self.thread(id).commands.0.keys().cloned()) {
                self.lose_command(id, &item_id, true);
            }
        }
        self.thread(id).commands = Commands::default();
    }
}
