//! The host's own code: tools, hooks and handlers. This decides where each runs and how it is cancelled.

pub(crate) mod agent_hooks;
mod async_pool;
pub(crate) mod builder;
pub(crate) mod configuring;
pub(crate) mod hooks;
pub(crate) mod listeners;
pub(crate) mod notices;
pub(crate) mod pool;
pub(crate) mod spans;
pub(crate) mod tool;
