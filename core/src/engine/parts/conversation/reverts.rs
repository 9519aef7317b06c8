//! Tells our own deletions of turns from those of other clients.

#[derive(Default)]
pub(crate) struct Reverts {
    /// The conversation is stored in a format whose turns can be deleted.
    is_supported: bool,
    is_under_way: bool,
    /// Reverts of ours whose notification has not come yet.
    unannounced: u32,
}

impl Reverts {
    pub fn is_supported(&self) -> bool {
        self.is_supported
    }

    pub fn set_supported(&mut self, is_supported: bool) {
        self.is_supported = is_supported;
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn begin(&mut self) {
        (self.is_under_way, self.unannounced) = (true, self.unannounced + 1);
    }

    pub fn end(&mut self, has_failed: bool) {
        (self.is_under_way, self.unannounced) = (false, self.unannounced.saturating_sub(has_failed.into()));
    }

    /// The server has announced a revert. Returns whether the revert was one of ours.
    pub fn claim_announcement(&mut self) -> bool {
        let is_ours = self.unannounced > 0;
        self.unannounced -= u32::from(is_ours);
        is_ours
    }

    pub fn lose_link(&mut self) {
        self.unannounced = 0;
    }
}
