//! What a remote client may do and hear by default. Whatever is not listed here is refused, and a test names it.

use self::Rule::*;

/// Names are separated by spaces.
pub(super) type Table = &'static [(&'static str, Rule)];

pub(super) enum Rule {
    /// Any value.
    Open,
    /// Only if the host's hook allows it.
    Restricted,
    /// Never.
    HostOnly,
    /// An object with these keys.
    Fields(Table),
    /// A list, or a map with any keys.
    Each(&'static Rule),
    /// One of these strings.
    Values(Table),
}

pub(super) fn find(table: Table, name: &str) -> Option<&'static Rule> {
    table.iter().find(|(names, _)| names.split_whitespace().any(|other| other == name)).map(|(_, rule)| rule)
}

/// The port's names of the calls. An action of the surface and one of a conversation that share a name share a row.
pub(super) const ACTIONS: Table = &[
    ("request", Restricted),
    ("login_with_api_key start_chat_gpt_login start_chat_gpt_device_code_login cancel_login logout", Restricted),
    ("read_config_requirements read_config write_config remove_config start_mcp_login", Restricted),
    ("set_up_windows_sandbox", Restricted),
    ("consume_rate_limit_reset_credit continue_after_safety_review", Restricted),
    (
        "read_remote_control_status enable_remote_control disable_remote_control start_remote_control_pairing
         read_remote_control_pairing_status list_remote_control_clients revoke_remote_control_client",
        Restricted,
    ),
    (
        "connect refresh_account refresh_conversations read_windows_sandbox list_mcp_servers select
         continue_interrupted_turn compact clear_goal read_history load_older_history read_prompt_history
         list_background_commands",
        Fields(&[]),
    ),
    ("read_rate_limits", Fields(&[("options", Fields(&[("excludeResetCreditDetails", Open)]))])),
    ("list_models", Fields(&[("options", Fields(&[("includeHidden forceReload", Open)]))])),
    ("list_skills", Fields(&[("options", Fields(&[("forceReload", Open), ("cwd", Restricted)]))])),
    ("list_conversations list_conversation_page", Fields(&[("options", LIST)])),
    (
        "read_conversation_summary archive_conversation unarchive_conversation delete_conversation select_conversation",
        Fields(&[("conversationId", Open)]),
    ),
    (
        "create_conversation start_conversation fork_conversation fork_conversation_at_turn fork fork_turn",
        Fields(&[("conversationId turnId", Open), ("options", CREATE)]),
    ),
    ("load", Fields(&[("options", LOAD)])),
    ("update_default_settings update_settings", Fields(&[("settings", SETTINGS)])),
    ("resolve_approval", APPROVAL),
    ("respond_to_client_request", Fields(&[("response", Fields(&[("id", Open), ("payload", ANSWER)]))])),
    ("generate_text", Fields(&[("prompt", Open), ("options", GENERATE)])),
    (
        "send_message steer_message update_queued_prompt steer_queued_prompt edit_turn run stream",
        Fields(&[("prompt queuedId turnId handlers outputType", Open), ("options", SEND)]),
    ),
    ("interrupt", Fields(&[("options", Fields(&[("keepCommands", Open)]))])),
    ("start_review", Fields(&[("options", Fields(&[("target", REVIEW)]))])),
    ("read_account_usage stop_realtime", Fields(&[])),
    ("start_realtime start_live_chat stop_live_chat", Fields(&[("conversationId", Open), ("options", REALTIME)])),
    (
        "append_realtime_audio append_realtime_text append_realtime_speech",
        Fields(&[
            ("audio", Fields(&[("data sampleRate numChannels samplesPerChannel itemId", Open)])),
            ("text", Open),
            ("role", Values(&[("user", Open), ("developer assistant", Restricted)])),
        ]),
    ),
    ("delete_queued_prompt", Fields(&[("queuedId", Open)])),
    ("end_background_commands", Fields(&[("itemIds", Open)])),
    ("rename", Fields(&[("title", Open)])),
    ("set_goal", Fields(&[("objective tokenBudget", Open)])),
    ("read_turn_diff load_turn_history", Fields(&[("turnId", Open)])),
    ("read_content resolve_content", Fields(&[("contentId offset reference", Open)])),
    ("delete_turn retry_turn", Fields(&[("turnId", Open), ("options", Fields(&[("restoreFiles", Restricted)]))])),
    // A restore also undoes what the host's user edited during the turn, so the policy opens only a dry run.
    (
        "restore_files undo_restore",
        Fields(&[("turnId", Open), ("options", Fields(&[("dryRun", Open), ("force", Restricted)]))]),
    ),
];

/// The calls whose result lists conversations, and those whose result is a new one.
pub(super) const LISTING: &[&str] = &["list_conversations", "list_conversation_page"];
pub(super) const CREATING: &[&str] = &[
    "create_conversation",
    "start_conversation",
    "fork_conversation",
    "fork_conversation_at_turn",
    "fork",
    "fork_turn",
];

/// The calls that give a model words which the host's `beforePrompt` hook is not shown.
pub(super) const UNHOOKED: &[&str] = &[
    "set_goal",
    "generate_text",
    "start_realtime",
    "start_live_chat",
    "append_realtime_audio",
    "append_realtime_text",
    "append_realtime_speech",
];

/// The events that belong to no conversation. A client hears the open ones.
pub(super) const SURFACE_EVENTS: Table = &[
    (
        "surface.statusChanged surface.settingsChanged surface.diagnostic surface.resynchronized authentication.changed
         catalog.modelsChanged catalog.skillsChanged catalog.pluginsChanged catalog.permissionsChanged
         rateLimits.changed conversation.selected windowsSandbox.statusChanged mcpServer.loginCompleted",
        Open,
    ),
    ("remoteControl.statusChanged", HostOnly),
];

const LIST: Rule = Fields(&[(
    "archived cwd limit searchTerm modelProviders sources parentConversationId sortBy oldestFirst cursor",
    Open,
)]);

const CREATE: Rule = Fields(&[
    ("checkpoints", Restricted),
    ("model reasoningEffort serviceTier reasoningSummary ephemeral historyItemsView", Open),
    ("approvalPreset approvalMode permissionMode access useConfiguredAccess trustProject", Restricted),
    ("cwd baseInstructions developerInstructions config threadSource mcpServers extraParams", Restricted),
    // A host may stand in a token for its context, and a client must not name another's.
    ("extensionContext", HostOnly),
]);

const LOAD: Rule = Fields(&[
    ("checkpoints", Restricted),
    ("loadingStrategy historyItemsView contentByReference", Open),
    ("cwd mcpServers trustProject extraParams", Restricted),
    ("extensionContext", HostOnly),
]);

const SETTINGS: Rule =
    Fields(&[("modelId reasoningEffort serviceTier planMode", Open), ("approvalPreset access", Restricted)]);

const SEND: Rule = Fields(&[
    ("restoreFiles", Restricted),
    ("model reasoningEffort serviceTier reasoningSummary planMode outputSchema inputMethod literal", Open),
    ("timeoutMs maxTokens", Open),
    // The policy restricts limits that are above their defaults.
    ("retry", Fields(&[("maxRetries maxWaitMs delayMs", Open)])),
    ("requests", Values(&[("deny host", Open)])),
    ("attachments skills", Each(&Restricted)),
    ("content", Each(&PROMPT_PART)),
    ("inputs", Each(&INPUT)),
    ("access extraParams", Restricted),
]);

const GENERATE: Rule = Fields(&[
    ("model reasoningEffort serviceTier outputSchema timeoutMs", Open),
    ("attachments", Each(&Restricted)),
    ("inputs", Each(&INPUT)),
    ("cwd baseInstructions developerInstructions tools", Restricted),
]);

/// Only content that the client sends itself is open. An address would be fetched by the provider.
const INPUT: Rule = Fields(&[
    ("type", Values(&[("image audio", Open), ("mention", Restricted)])),
    ("data detail name", Open),
    ("url path fileId", Restricted),
]);

/// A mention of anything but the host's own is held to the rule of the option that would name the same thing.
const PROMPT_PART: Rule = Fields(&[
    ("type", Values(&[("text mention", Open)])),
    ("kind", Values(&[("custom", Open), ("skill plugin file", Restricted)])),
    ("text id label value groupId", Open),
]);

const REALTIME: Rule = Fields(&[
    ("outputModality sdp model version voice includeStartupContext flushTranscriptTailOnSessionEnd", Open),
    ("transport", Fields(&[("type", Values(&[("websocket webrtc", Open)])), ("sdp", Open)])),
    ("prompt", Restricted),
]);

const REVIEW: Rule = Fields(&[
    ("type", Values(&[("uncommittedChanges baseBranch commit custom", Open)])),
    ("branch sha title instructions", Open),
]);

/// A decision that outlasts the request would also hold for the host's own turns, and after the client has gone.
const APPROVAL: Rule = Fields(&[
    ("approvalId", Open),
    ("decision", Values(&[("approve deny", Open)])),
    ("scope", Values(&[("once", Open), ("session", Restricted)])),
    (
        "options",
        Fields(&[
            ("stopTurn", Open),
            ("saveRule", Restricted),
            // The action grants only those among them that were asked for.
            ("permissions", Each(&Fields(&[("kind access path enabled host protocol", Open)]))),
        ]),
    ),
]);

const ANSWER: Rule = Fields(&[
    ("cancelled content", Open),
    ("answers", Each(&Fields(&[("answers", Open)]))),
    ("action", Values(&[("accept decline cancel", Open)])),
    ("decision", Values(&[("allow deny", Open), ("allow_conversation always_allow", Restricted)])),
]);

#[cfg(all(test, feature = "schema"))]
mod tests {
    use super::*;
    use crate::schema::{self, Body, Field, Identity, Shape, Types};

    /// Collects whatever the rules do not class.
    struct Audit<'a> {
        types: &'a Types,
        unclassed: Vec<String>,
    }

    impl Audit<'_> {
        fn fields(&mut self, path: &str, table: Table, fields: &[Field]) {
            fields.iter().for_each(|it| self.value(format!("{path}.{}", it.key), find(table, &it.key), &it.shape));
        }

        fn names<'a>(&mut self, path: &str, table: Table, names: impl Iterator<Item = &'a str>) {
            self.unclassed.extend(names.filter(|it| find(table, it).is_none()).map(|it| format!("{path} = {it}")));
        }

        fn value(&mut self, path: String, rule: Option<&'static Rule>, shape: &Shape) {
            let types = self.types;
            match (rule, shape, shape.name().map(|name| &types.0[name].body)) {
                (Some(Restricted | HostOnly), ..) => {}
                (Some(Open), Shape::Path, _) if path.ends_with(".options.cwd") && path.starts_with("list_conv") => {}
                (Some(Open), Shape::Path | Shape::Secret, _) => self.unclassed.push(format!("{path} cannot be open")),
                (Some(_), Shape::Nullable(inner), _) | (Some(Open), Shape::List(inner) | Shape::Map(inner), _) => {
                    self.value(path, rule, inner);
                }
                (Some(Each(rule)), Shape::List(inner) | Shape::Map(inner), _) => self.value(path, Some(rule), inner),
                (Some(Open), _, None | Some(Body::Choice { .. })) => {}
                (Some(Values(table)), _, Some(Body::Choice { values })) => {
                    self.names(&path, table, values.iter().map(|it| it.value));
                }
                (Some(Fields(table)), _, Some(Body::Record { fields, .. })) => self.fields(&path, table, fields),
                (Some(Fields(table)), _, Some(Body::Union { tag, variants, .. })) => {
                    match find(table, tag) {
                        Some(Values(tags)) => self.names(&path, tags, variants.iter().map(|it| it.value)),
                        Some(_) => {}
                        None => self.unclassed.push(format!("{path}.{tag}")),
                    }
                    for record in variants.iter().filter_map(|variant| variant.record) {
                        self.value(path.clone(), rule, &Shape::Named(record));
                    }
                }
                _ => self.unclassed.push(path),
            }
        }

        fn lists_conversations(&self, shape: &Shape) -> bool {
            match (shape, shape.name().map(|name| &self.types.0[name].body)) {
                (Shape::List(inner), _) => inner.name() == Some("ConversationSummary"),
                (_, Some(Body::Record { fields, .. })) => fields.iter().any(|it| self.lists_conversations(&it.shape)),
                _ => false,
            }
        }
    }

    #[test]
    fn every_action_option_and_surface_event_is_classed() {
        let api = schema::api();
        let mut audit = Audit { types: &api.types, unclassed: Vec::new() };
        for action in api.surface_actions.iter().chain(&api.conversation_actions) {
            match find(ACTIONS, action.name) {
                Some(Fields(table)) => audit.fields(action.name, table, &action.arguments),
                Some(_) => {}
                None => audit.unclassed.push(action.name.into()),
            }
            if audit.lists_conversations(&action.result) && !LISTING.contains(&action.name) {
                audit.unclassed.push(format!("{} in LISTING", action.name));
            }
            if action.result == Shape::Conversation && !CREATING.contains(&action.name) {
                audit.unclassed.push(format!("{} in CREATING", action.name));
            }
        }
        audit.value("run.options".into(), Some(&SEND), &Shape::Named("TurnOptions"));
        let events = api.events.iter().filter(|event| event.identity == Identity::Surface);
        audit.names("event", SURFACE_EVENTS, events.map(|event| event.value));
        assert!(audit.unclassed.is_empty(), "class these in port/remote/rules.rs: {:#?}", audit.unclassed);
    }
}
