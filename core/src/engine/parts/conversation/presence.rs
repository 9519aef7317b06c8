//! Whether the host has a conversation open, and whether the server has it loaded for us.

#[derive(Default)]
pub(crate) struct Presence {
    stage: Stage,
    /// A notification named this conversation before we had its summary, and no request for the summary is out.
    lacks_summary: bool,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Stage {
    /// The host has not opened it. It may leave the list.
    #[default]
    Listed,
    /// The host opened it, and it has not been started or resumed on the present link.
    Unloaded,
    Loaded,
    /// The host forgot it, so what the server had already sent about it is dropped.
    Forgotten,
}

impl Presence {
    /// Whether the host opened the conversation and has not forgotten it.
    pub fn is_held(&self) -> bool {
        matches!(self.stage, Stage::Unloaded | Stage::Loaded)
    }

    pub fn is_loaded(&self) -> bool {
        self.stage == Stage::Loaded
    }

    pub fn is_forgotten(&self) -> bool {
        self.stage == Stage::Forgotten
    }

    pub fn load(&mut self) {
        self.stage = Stage::Loaded;
    }

    pub fn hold(&mut self) {
        if !self.is_held() {
            self.stage = Stage::Unloaded;
        }
    }

    pub fn unload(&mut self) {
        if self.is_loaded() {
            self.stage = Stage::Unloaded;
        }
    }

    pub(super) fn forget(&mut self) {
        self.stage = Stage::Forgotten;
    }

    /// The host wants a conversation again that it may have forgotten.
    pub fn recall(&mut self) {
        if self.is_forgotten() {
            self.stage = Stage::Listed;
        }
    }

    /// Returns whether the summary was lacking before.
    pub fn set_lacks_summary(&mut self, lacks_summary: bool) -> bool {
        std::mem::replace(&mut self.lacks_summary, lacks_summary)
    }
}
