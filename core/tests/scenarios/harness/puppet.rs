//! Scripting the fake server.

use codex_surface_kit::{Fake, Request};

use super::*;

/// The turn that the frames below belong to.
pub const TURN: &str = "turn";

impl Scene {
    /// Sends frames, and returns once the surface has read them.
    pub fn feed(&self, frames: impl IntoIterator<Item = Json>) {
        frames.into_iter().for_each(|frame| self.puppet().send(frame));
        self.settle();
    }

    pub fn note(&self, method: &str, params: Json) -> Json {
        frames::notification(method, merged(&json!({"threadId": self.id(), "turnId": TURN}), params))
    }

    pub fn turn_started(&self) -> Json {
        frames::turn_started(self.id(), TURN)
    }

    pub fn turn_completed(&self, status: &str) -> Json {
        frames::turn_completed(self.id(), TURN, status)
    }

    pub fn started(&self, item: Json) -> Json {
        frames::item_started(self.id(), TURN, item)
    }

    pub fn completed(&self, item: Json) -> Json {
        frames::item_completed(self.id(), TURN, item)
    }

    pub fn delta(&self, item: &str, text: &str) -> Json {
        frames::delta(self.id(), TURN, item, text)
    }

    /// Asks to run a command, and returns the approval's id.
    pub fn ask_approval(&self, extra: Json) -> String {
        let params =
            json!({"threadId": self.id(), "turnId": TURN, "itemId": "call", "startedAtMs": 0, "command": "ls"});
        self.puppet().request("item/commandExecution/requestApproval", merged(&params, extra));
        let requested = self.find("an approval", |event| event["type"] == "approval.requested");
        text(&requested["payload"]["approval"]["id"]).to_owned()
    }

    /// Runs `action`, and lets `answer` deal with the one request for `method` that it causes.
    pub fn answering<T: Send>(
        &self,
        method: &str,
        action: impl FnOnce() -> T + Send,
        answer: impl FnOnce(&Fake, &Request),
    ) -> T {
        let puppet = self.puppet();
        let earlier = puppet.received(method);
        puppet.hold(method);
        std::thread::scope(|scope| {
            let acting = scope.spawn(action);
            let mut requests = std::iter::repeat_with(|| puppet.expect(method));
            let request = requests.find(|request| earlier.iter().all(|old| old.id != request.id)).unwrap();
            puppet.unhold(method);
            answer(puppet, &request);
            acting.join().unwrap()
        })
    }

    /// As [`answering`](Self::answering), with a result.
    pub fn replying<T: Send>(&self, method: &str, result: Json, action: impl FnOnce() -> T + Send) -> T {
        self.answering(method, action, |puppet, request| puppet.reply(request, result))
    }

    /// As [`answering`](Self::answering), with the error "Not now".
    pub fn refusing<T: Send>(&self, method: &str, action: impl FnOnce() -> T + Send) -> T {
        self.answering(method, action, |puppet, request| puppet.error(request, -32600, "Not now"))
    }
}
