//! The sandbox of a server on Windows.

use crate::model::*;

incoming! {
    struct SandboxReadiness {
        status: Option<WindowsSandboxStatus>,
    }

    struct SandboxSetupStarted {
        started: bool,
    }

    struct SandboxSetupEnded {
        mode: Option<WindowsSandboxMode>,
        success: bool,
        error: String,
    }
}

outgoing! {
    struct SetUpSandbox {
        mode: WindowsSandboxMode,
        cwd?: String,
    }
}

read_as_in_model!(WindowsSandboxStatus, WindowsSandboxMode);
