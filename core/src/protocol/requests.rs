//! Our requests: each method with its parameters and its result.

use serde::Serialize;

use super::account::{AccountRead, RateLimitsRead};
use super::account_usage::{AccountUsageRead, ConsumeResetCredit, ReadAccountUsage, ResetCreditConsumed};
use super::agent_hooks::{HooksListed, ListHooks};
use super::catalog::{InstalledPlugins, SkillList, WireModel};
use super::config::ConfigRead;
use super::config_edits::ConfigChanged;
use super::image_files::{FileFacts, FileRead, InspectFile, ReadFile};
use super::items::{ItemEntry, ListItems, ReadItems};
use super::mcp::{ListMcpServers, McpLoginStarted, StartMcpLogin, WireMcpServer};
use super::notifications::{AboutGoal, AboutThread, AboutTurn, Empty};
use super::opening::{ForkThread, ResumeThread, StartThread, ThreadOpened};
use super::presets::{RequirementsRead, SandboxPolicy, WireProfile};

use super::read::Read;
use super::realtime::{AppendAudio, AppendSpeech, AppendText, StartRealtime, StopRealtime};
use super::rpc::Request;
use super::threads::WireThread;
use super::turns::WireTurn;
use super::version::ServerInfo;
use super::windows_sandbox::{SandboxReadiness, SandboxSetupStarted, SetUpSandbox};
use crate::model::*;

/// Declares `"method": Parameters => Result`. A result of `Json => T` is passed on or decoded whole, as `T`.
macro_rules! requests {
    ($($method:literal: $params:ident => $response:ty $(=> $view:ty)?,)*) => {
        $(
            impl $params {
                pub const METHOD: &'static str = $method;
            }

            impl Request for $params {
                type Response = $response;

                fn method(&self) -> &str {
                    Self::METHOD
                }
            }
        )*

        #[cfg(test)]
        pub(super) fn shapes() -> Vec<(&'static str, super::tests::Shape, super::tests::Shape)> {
            use super::tests::Described;
            vec![$(($method, $params::shape(), first!($({ <$view>::shape() })? { <$response>::shape() }))),*]
        }
    };
}

requests! {
    "initialize": Initialize => ServerInfo,
    "experimentalFeature/list": ListFeatures => ListPage<Feature>,
    "experimentalFeature/enablement/set": EnableFeatures => Empty,

    "account/read": ReadAccount => AccountRead,
    "account/login/start": StartLogin => Json => super::account::LoginStarted,
    "account/login/cancel": CancelLogin => LoginCancelled,
    "account/logout": Logout => Empty,
    "account/rateLimits/read": ReadRateLimits => RateLimitsRead,
    "account/usage/read": ReadAccountUsage => AccountUsageRead,
    "account/rateLimitResetCredit/consume": ConsumeResetCredit => ResetCreditConsumed,

    "model/list": ListModels => ListPage<WireModel>,
    "skills/list": ListSkills => SkillList,
    "plugin/installed": ListPlugins => InstalledPlugins,
    "permissionProfile/list": ListProfiles => ListPage<WireProfile>,
    "configRequirements/read": ReadRequirements => RequirementsRead,
    "config/read": ReadConfig => ConfigRead,
    "config/value/write": WriteConfig => ConfigChanged,
    "hooks/list": ListHooks => HooksListed,
    "mcpServerStatus/list": ListMcpServers => ListPage<WireMcpServer>,
    "mcpServer/oauth/login": StartMcpLogin => McpLoginStarted,

    "thread/start": StartThread => ThreadOpened,
    "thread/resume": ResumeThread => ThreadOpened,
    "thread/fork": ForkThread => ThreadOpened,
    "thread/unsubscribe": Unsubscribe => Empty,
    "thread/list": ListThreads => ListPage<WireThread>,
    "thread/read": ReadThread => AboutThread,
    "thread/archive": ArchiveThread => Empty,
    "thread/unarchive": UnarchiveThread => AboutThread,
    "thread/delete": DeleteThread => Empty,
    "thread/name/set": NameThread => Empty,
    "thread/section/move": MoveThread => Empty,
    "thread/settings/update": UpdateSettings => Empty,
    "thread/goal/get": GetGoal => AboutGoal,
    "thread/goal/set": SetGoal => AboutGoal,
    "thread/goal/clear": ClearGoal => AboutGoal,
    "thread/turns/list": ListTurns => ListPage<WireTurn>,
    "thread/items/list": ListItems => ListPage<ItemEntry>,
    "thread/items/read": ReadItems => ListPage<ItemEntry>,
    "thread/revert": Revert => Reverted,
    "thread/compact/start": StartCompaction => AboutTurn,
    "thread/backgroundTerminals/list": ListTerminals => ListPage<Terminal>,
    "thread/backgroundTerminals/terminate": EndTerminal => Empty,
    "thread/backgroundTerminals/clean": EndAllTerminals => Empty,

    "turn/start": StartTurn => AboutTurn,
    "turn/steer": SteerTurn => Steered,
    "turn/interrupt": InterruptTurn => Empty,
    "review/start": StartReview => AboutTurn,

    "thread/realtime/start": StartRealtime => Empty,
    "thread/realtime/appendAudio": AppendAudio => Empty,
    "thread/realtime/appendText": AppendText => Empty,
    "thread/realtime/appendSpeech": AppendSpeech => Empty,
    "thread/realtime/stop": StopRealtime => Empty,

    "fs/getMetadata": InspectFile => FileFacts,
    "fs/readFile": ReadFile => FileRead,

    "windowsSandbox/readiness": ReadSandbox => SandboxReadiness,
    "windowsSandbox/setupStart": SetUpSandbox => SandboxSetupStarted,

    "remoteControl/status/read": ReadRemoteControl => Json => RemoteControlStatus,
    "remoteControl/enable": EnableRemoteControl => Json => RemoteControlStatus,
    "remoteControl/disable": DisableRemoteControl => Json => RemoteControlStatus,
    "remoteControl/pairing/start": StartPairing => Json => RemoteControlPairing,
    "remoteControl/pairing/status": ReadPairing => Json => RemoteControlPairingStatus,
    "remoteControl/client/list": ListRemoteClients => Json => RemoteControlClients,
    "remoteControl/client/revoke": RevokeRemoteClient => Empty,
}

outgoing! {
    struct Initialize {
        client_info: ClientInfo,
        capabilities: JsonObject,
    }

    struct ListFeatures {
        cursor?: String,
    }

    struct EnableFeatures {
        enablement: JsonObject,
    }

    struct ReadAccount {
        refresh_token: bool,
    }

    struct StartLogin {
        kind as "type": &'static str,
        api_key?: String,
    }

    struct CancelLogin {
        login_id: String,
    }

    struct ListModels {
        include_hidden: bool,
        cursor?: String,
    }

    struct ListSkills {
        cwds: Vec<String>,
        force_reload: bool,
    }

    struct ListPlugins {
        cwds: Vec<String>,
    }

    struct ListProfiles {
        cwd?: String,
        cursor?: String,
    }

    struct ReadConfig {
        cwd: String,
        include_layers: bool,
    }

    struct WriteConfig {
        key_path: String,
        value: Json,
        merge_strategy: &'static str,
    }

    struct Unsubscribe {
        thread_id: Id,
    }

    struct ListThreads {
        archived: bool,
        cwd?: Vec<Option<String>>,
        model_providers: Vec<String>,
        source_kinds?: Vec<ConversationSource>,
        parent_thread_id?: Id,
        search_term?: String,
        limit: usize,
        sort_key: &'static str,
        sort_direction: &'static str,
        cursor?: String,
    }

    struct ReadThread {
        thread_id: Id,
        include_turns: bool,
    }

    struct ArchiveThread {
        thread_id: Id,
    }

    struct UnarchiveThread {
        thread_id: Id,
    }

    struct DeleteThread {
        thread_id: Id,
    }

    struct NameThread {
        thread_id: Id,
        name: String,
    }

    struct MoveThread {
        thread_id: Id,
        section_id: Option<String>,
    }

    #[derive(Default)]
    struct UpdateSettings {
        thread_id: Id,
        cwd?: String,
        approval_policy?: Json,
        approvals_reviewer?: Json,
        permissions?: String,
        sandbox_policy?: SandboxPolicy,
        ..model: ModelSettings,
    }

    /// The settings that both a turn and an update can change.
    #[derive(Default)]
    struct ModelSettings {
        model?: String,
        effort?: String,
        collaboration_mode?: CollaborationMode,
        /// `Some(None)` clears the tier.
        service_tier?: Option<String>,
    }

    struct CollaborationMode {
        mode: &'static str,
        settings: ModeSettings,
    }

    struct ModeSettings {
        model: String,
        reasoning_effort as "reasoning_effort": Option<String>,
        developer_instructions as "developer_instructions": Option<String>,
    }

    struct GetGoal {
        thread_id: Id,
    }

    struct SetGoal {
        thread_id: Id,
        objective: String,
        status: &'static str,
        token_budget?: u64,
    }

    struct ClearGoal {
        thread_id: Id,
    }

    struct ListTurns {
        thread_id: Id,
        cursor?: String,
        ..page: TurnsWanted,
    }

    struct TurnsWanted {
        limit: u32,
        sort_direction?: &'static str,
        items_view: ItemsView,
    }

    struct Revert {
        thread_id: Id,
        before_turn_id: Id,
    }

    struct StartCompaction {
        thread_id: Id,
    }

    struct ListTerminals {
        thread_id: Id,
        cursor?: String,
    }

    struct EndTerminal {
        thread_id: Id,
        process_id: Json,
    }

    struct EndAllTerminals {
        thread_id: Id,
    }

    #[derive(Default)]
    struct StartTurn {
        thread_id: Id,
        summary?: ReasoningSummary,
        input: Vec<Json> => Vec<super::prompts::NewInput>,
        client_user_message_id?: Id,
        output_schema?: Json,
        approval_policy?: Json,
        approvals_reviewer?: Json,
        permissions?: String,
        sandbox_policy?: SandboxPolicy,
        runtime_workspace_roots?: Vec<String>,
        ..model: ModelSettings,
        ..extra: JsonObject,
    }

    struct SteerTurn {
        thread_id: Id,
        input: Vec<Json> => Vec<super::prompts::NewInput>,
        client_user_message_id: Id,
        expected_turn_id: Id,
        ..extra: JsonObject,
    }

    struct InterruptTurn {
        thread_id: Id,
        turn_id: Id,
    }

    struct StartReview {
        thread_id: Id,
        target: ReviewTarget,
        delivery: &'static str,
    }
}

/// Declares requests whose parameters are a type of the model, or null for `()`.
macro_rules! forwarded {
    ($($name:ident($params:ty),)*) => {$(
        #[derive(Serialize)]
        pub(crate) struct $name(pub $params);

        #[cfg(test)]
        impl super::tests::Described for $name {
            fn shape() -> super::tests::Shape {
                <$params>::shape()
            }
        }
    )*};
}

forwarded! {
    Logout(()),
    ReadRequirements(()),
    ReadRateLimits(Option<ReadRateLimitsOptions>),
    ReadSandbox(()),
    ReadRemoteControl(()),
    EnableRemoteControl(Option<RemoteControlOptions>),
    DisableRemoteControl(Option<RemoteControlOptions>),
    StartPairing(RemoteControlPairingOptions),
    ReadPairing(RemoteControlPairingCodes),
    ListRemoteClients(RemoteControlClientsQuery),
    RevokeRemoteClient(RemoteControlClientRef),
}

describe_model!(ConversationSource);
describe_model!(ClientInfo, ReviewTarget, ReadRateLimitsOptions, RemoteControlOptions, RemoteControlPairingOptions);
describe_model!(RemoteControlPairingCodes, RemoteControlClientsQuery, RemoteControlClientRef, RemoteControlStatus);
describe_model!(RemoteControlPairing, RemoteControlPairingStatus, RemoteControlClients);

/// How much of each turn's items a page holds.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ItemsView {
    NotLoaded,
    Summary,
    Full,
}

impl From<HistoryItemsView> for ItemsView {
    fn from(view: HistoryItemsView) -> Self {
        match view {
            HistoryItemsView::Full => Self::Full,
            HistoryItemsView::Summary => Self::Summary,
        }
    }
}

incoming! {
    struct ListPage<T> {
        data: Option<Vec<T>>,
        next_cursor: Option<String>,
    }

    struct Feature {
        name: String,
        enabled: Option<bool>,
    }

    struct LoginCancelled {
        status: String,
    }

    struct Reverted {
        turns_backwards_cursor: Option<String>,
    }

    struct Terminal {
        item_id: Id,
        process_id: Json,
        command: String,
        cwd: String,
    }

    struct Steered {
        turn_id: Option<Id>,
    }
}

/// A request for one page of a list.
pub(crate) trait PagedRequest: Request<Response = ListPage<Self::Entry>> {
    type Entry: for<'de> Read<'de> + Default + Send + 'static;

    fn set_cursor(&mut self, cursor: String);
}

macro_rules! paged {
    ($($request:ty => $entry:ty,)*) => {$(
        impl PagedRequest for $request {
            type Entry = $entry;

            fn set_cursor(&mut self, cursor: String) {
                self.cursor = Some(cursor);
            }
        }
    )*};
}

paged! {
    ListFeatures => Feature,
    ListModels => WireModel,
    ListMcpServers => WireMcpServer,
    ListProfiles => WireProfile,
    ListThreads => WireThread,
    ListTerminals => Terminal,
    ListItems => ItemEntry,
}

impl ReadThread {
    pub fn without_turns(id: &Id) -> Self {
        Self { thread_id: id.clone(), include_turns: false }
    }
}

impl TurnsWanted {
    pub fn newest_first(limit: u32, items_view: ItemsView) -> Self {
        Self { limit, sort_direction: Some("desc"), items_view }
    }
}

impl ListTurns {
    pub fn newest_first(id: &Id, cursor: Option<String>, limit: u32, items_view: ItemsView) -> Self {
        Self { thread_id: id.clone(), cursor, page: TurnsWanted::newest_first(limit, items_view) }
    }
}

impl UpdateSettings {
    /// An update that changes nothing yet.
    pub fn of(id: &Id) -> Self {
        Self { thread_id: id.clone(), ..Self::default() }
    }
}

impl ModelSettings {
    /// The server takes a mode only together with a model. The tier is left as it is.
    pub fn new(model: Option<String>, effort: Option<String>, plan_mode: bool) -> Self {
        let collaboration_mode = model.clone().map(|model| CollaborationMode {
            mode: if plan_mode { "plan" } else { "default" },
            settings: ModeSettings { model, reasoning_effort: effort.clone(), developer_instructions: None },
        });
        Self { model, effort, collaboration_mode, service_tier: None }
    }
}
