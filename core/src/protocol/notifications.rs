//! The server's notifications. To take a new one, add a row to one of the three enums here and a struct for its
//! parameters. The compiler then asks for the engine's arm, and a test checks the names against the server's schema.

use std::borrow::Cow;

use serde::Deserializer;

use super::account::WireRateLimit;
use super::failures::SetupEnded;
use super::items::Item;
use super::mcp::{McpLoginEnded, McpStartup};
use super::oversight::{AboutHook, AboutReview};
use super::presets::ThreadSettings;
use super::read::{Read, Record, view};
use super::realtime::RealtimeNews;
use super::threads::{WireStatus, WireThread};
use super::turns::WireTurn;
use super::values::filled;
use super::windows_sandbox::SandboxSetupEnded;
use crate::model::*;

alternatives! {
    /// What a notification says. Those in this list need no thread that we follow.
    enum News<'de> {
        "thread/started" => ThreadStarted(Box<AboutThread>),
        "thread/archived" => ThreadArchived(Empty),
        "thread/deleted" => ThreadDeleted(Empty),
        "thread/unarchived" => ThreadUnarchived(Empty),
        "serverRequest/resolved" => RequestResolved(RequestResolved),
        "account/updated" => AccountUpdated(Empty),
        "account/login/completed" => LoginCompleted(LoginCompleted),
        "account/rateLimits/updated" => RateLimitsUpdated(Box<RateLimitsUpdated>),
        "skills/changed" => SkillsChanged(Empty),
        "remoteControl/status/changed" => RemoteControlChanged(RemoteControlChanged),
        "warning" | "guardianWarning" | "configWarning" | "deprecationNotice" => Warning(Warning),
        "hook/started" => HookStarted(Box<AboutHook>),
        "hook/completed" => HookCompleted(Box<AboutHook>),
        "mcpServer/startupStatus/updated" => McpStartup(Box<McpStartup>),
        "mcpServer/oauthLogin/completed" => McpLoginEnded(Box<McpLoginEnded>),
        "item/autoApprovalReview/started" => ReviewStarted(Box<AboutReview>),
        "item/autoApprovalReview/completed" => ReviewCompleted(Box<AboutReview>),
        "account/gatewayOAuth/changed" => SetupEnded(SetupEnded),
        "windowsSandbox/setupCompleted" => SandboxSetupEnded(SandboxSetupEnded),
        ..Turn(TurnNews<'de>),
        ..Thread(ThreadNews),
        ..Realtime(RealtimeNews<'de>),
    }

    /// What a notification says about the thread that its `threadId` names.
    enum ThreadNews {
        "thread/status/changed" => StatusChanged(NewStatus),
        "thread/name/updated" => NameUpdated(NameUpdated),
        "thread/settings/updated" => SettingsUpdated(Box<SettingsUpdated>),
        "thread/goal/updated" | "thread/goal/cleared" => GoalChanged(AboutGoal),
        "thread/reverted" => Reverted(Empty),
        "thread/closed" => Closed(Empty),
        "turn/started" => TurnStarted(Box<AboutTurn>),
        "turn/completed" => TurnCompleted(Box<AboutTurn>),
    }

    /// What a notification says about the turn that its `threadId` and `turnId` name.
    enum TurnNews<'de> {
        "item/agentMessage/delta" => TextDelta(Delta<'de>),
        "item/plan/delta" => PlanDelta(Delta<'de>),
        "item/commandExecution/outputDelta" => OutputDelta(Delta<'de>),
        "item/reasoning/summaryTextDelta" => SummaryDelta(SummaryDelta<'de>),
        "item/commandExecution/terminalInteraction" => TerminalInteraction(TerminalInteraction),
        "item/started" => ItemStarted(Box<AboutItem>),
        "item/completed" => ItemCompleted(Box<AboutItem>),
        "item/fileChange/patchUpdated" => PatchUpdated(Box<PatchUpdated>),
        "item/mcpToolCall/progress" => ToolProgress(ToolProgress),
        "turn/plan/updated" => StepsUpdated(StepsUpdated),
        "turn/diff/updated" => DiffUpdated(TurnDiff),
        "thread/tokenUsage/updated" => TokenUsageUpdated(Box<TokenUsageUpdated>),
        "thread/compacted" => Compacted(Empty),
        "model/rerouted" => Rerouted(Rerouted),
        "error" => Error(Box<TurnFault>),
    }
}

/// Methods, or beginnings of methods, that are known and say nothing that an event carries. Their parameters are
/// never read. A method that is listed above is taken even if it begins like one of these.
pub(super) const IGNORED: &[&str] = &[
    "account/gatewayOAuth/",
    "app/",
    "autoApprovalReview/",
    "command/exec/",
    "externalAgentConfig/",
    "fs/",
    "fuzzyFileSearch/",
    "item/fileChange/outputDelta",
    "item/reasoning/",
    "mcpServer/",
    "model/safetyBuffering/",
    "model/verification",
    "modelProvider/",
    "process/",
    "project/",
    "rawResponse",
    "thread/attachment/",
    "thread/environment/",
    "thread/prediction/",
    "thread/project/",
    "thread/queue/",
    "thread/readState/",
    "thread/realtime/",
    "thread/sample/",
    "thread/search/",
    "thread/section/",
    "turn/moderationMetadata",
    "windows/",
    "windowsSandbox/",
];

pub(super) fn is_ignored(method: &str) -> bool {
    IGNORED.iter().any(|known| method.starts_with(known))
}

/// A notification that we take. An id that it does not name is empty.
pub(crate) struct Notification<'de> {
    pub thread_id: Cow<'de, str>,
    pub turn_id: Cow<'de, str>,
    pub news: News<'de>,
}

impl Notification<'_> {
    /// The notification of this method, with no parameter read yet.
    pub(super) fn named(method: &str) -> Option<Self> {
        News::named(method).map(|news| Self { thread_id: Cow::default(), turn_id: Cow::default(), news })
    }
}

impl<'de> Record<'de> for Notification<'de> {
    fn read_member<D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
        match key {
            "threadId" => self.thread_id = Read::read(value)?.unwrap_or_default(),
            "turnId" => self.turn_id = Read::read(value)?.unwrap_or_default(),
            _ => self.news.read_member(key, value)?,
        }
        Ok(())
    }
}

incoming! {
    /// Parameters, an item or a result of which we need no member.
    struct Empty {}

    /// The parameters of `thread/started`, and the result of a request that gives one thread.
    struct AboutThread {
        thread: WireThread,
    }

    struct AboutTurn {
        turn: WireTurn,
    }

    struct AboutItem {
        item: Item,
    }

    struct AboutGoal {
        goal: Json => Goal,
    }

    struct GoalState {
        status: String,
    }

    struct RequestResolved {
        request_id: Json,
    }

    struct LoginCompleted {
        login_id: Option<String>,
        success: bool,
        error: Option<String>,
    }

    struct RateLimitsUpdated {
        /// When this member is missing, the parameters are the limit themselves.
        rate_limits: Option<Option<WireRateLimit>>,
        ..bare: WireRateLimit,
    }

    struct RemoteControlChanged {
        status: Option<RemoteControlConnection>,
        server_name: Option<String>,
        installation_id: Option<String>,
        environment_id: Option<String>,
    }

    struct Warning {
        message: Option<String>,
        summary: Option<String>,
        details: Option<String>,
    }

    struct NewStatus {
        status: WireStatus,
    }

    struct NameUpdated {
        thread_name: Option<String>,
    }

    struct SettingsUpdated {
        thread_settings: Option<ThreadSettings>,
    }

    /// More of an item's text.
    struct Delta<'de> {
        item_id: Cow<'de, str>,
        delta: Option<String>,
    }

    /// More of one of a reasoning item's summaries.
    struct SummaryDelta<'de> {
        item_id: Cow<'de, str>,
        summary_index: u64,
        delta: Cow<'de, str>,
    }

    struct TerminalInteraction {
        item_id: Option<Id>,
        /// Empty when the agent only waits for more output.
        stdin: String,
    }

    struct PatchUpdated {
        item_id: Option<Id>,
        changes: Json => Vec<super::files::FileChange<'_>>,
    }

    struct ToolProgress {
        item_id: Option<Id>,
        message: Option<String>,
    }

    struct StepsUpdated {
        explanation: Option<String>,
        plan: Option<Vec<Option<PlanStep>>>,
    }

    struct TurnDiff {
        diff: String,
    }

    struct TokenUsageUpdated {
        token_usage: ThreadUsage,
    }

    struct ThreadUsage {
        total: Option<TokenUsage>,
        last: Option<TokenUsage>,
        model_context_window: Option<i64>,
    }

    struct Rerouted {
        from_model: String,
        to_model: String,
        reason: String,
    }

    struct TurnFault {
        error: Json => super::turns::WireTurnError,
        will_retry: bool,
    }
}

read_as_in_model!(RemoteControlConnection, PlanStep, TokenUsage);
describe_model!(Goal);

impl AboutGoal {
    /// The error names the field that does not fit.
    pub fn goal(self) -> Result<Option<Goal>, String> {
        json::decode(self.goal)
    }

    pub fn is_active(&self) -> bool {
        view::<GoalState>(&self.goal).status == "active"
    }
}

impl Delta<'_> {
    /// The item's id and its new text, or `None` if either is missing.
    pub fn into_parts(self) -> Option<(Id, String)> {
        Some((filled(&*self.item_id)?.into(), self.delta?))
    }
}

impl RemoteControlChanged {
    pub fn status(self) -> Option<RemoteControlStatus> {
        Some(RemoteControlStatus {
            status: self.status?,
            server_name: self.server_name?,
            installation_id: self.installation_id?,
            environment_id: self.environment_id,
        })
    }
}

impl Warning {
    pub fn text(self) -> String {
        [self.message, self.summary, self.details].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl StepsUpdated {
    /// The explanation and the steps, or `None` unless every step can be read.
    pub fn into_parts(self) -> Option<(Option<String>, Vec<PlanStep>)> {
        Some((self.explanation, self.plan?.into_iter().collect::<Option<_>>()?))
    }
}
