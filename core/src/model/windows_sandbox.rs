//! The sandbox of a server on Windows, which has to be set up once.

use std::path::PathBuf;

records! {
    /// The state of the sandbox on Windows. Snapshots do not hold it.
    pub struct WindowsSandbox {
        /// Whether it can be used.
        status: WindowsSandboxStatus,
    }
}

inputs! {
    /// How the sandbox on Windows is set up.
    pub struct WindowsSandboxOptions {
        /// The directory that the agent will work in. By default that of a new conversation.
        cwd: PathBuf,
    }
}

choices! {
    /// Whether the sandbox on Windows can be used. Until it can, the agent needs approval to write anything.
    pub enum WindowsSandboxStatus {
        /// It is set up.
        Ready = "ready",
        /// It was never set up.
        NotConfigured = "notConfigured",
        /// It has to be set up again.
        UpdateRequired = "updateRequired",
        /// The server does not run on Windows.
        NotNeeded = "notNeeded",
    }

    /// A kind of sandbox on Windows.
    pub enum WindowsSandboxMode {
        /// The stronger one. Windows asks for an administrator's consent to set it up.
        Elevated = "elevated",
        /// The weaker one, which needs no administrator.
        Unelevated = "unelevated",
    }
}
