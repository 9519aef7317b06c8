// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import Foundation

extension CodexSurface {
    /// Starts or reaches the server, and loads the account, catalogs and conversation list. Every action that needs the
    /// server does this first; concurrent calls share one attempt. Only this action goes on to select the latest
    /// conversation.
    public func connect() async throws {
        _ = try await call("connect")
    }

    /// Sends any app-server request and returns its result, untouched.
    @discardableResult
    public func request(_ method: String, params: JSONValue? = nil) async throws -> JSONValue {
        try Coding.decode(await call("request", ["method": method, "params": params]))
    }

    /// Reads the account again, and then the catalogs and the conversation list.
    public func refreshAccount() async throws {
        _ = try await call("refresh_account")
    }

    /// Signs in with an OpenAI API key.
    public func loginWithApiKey(_ apiKey: String) async throws {
        _ = try await call("login_with_api_key", ["apiKey": apiKey])
    }

    /// Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome.
    @discardableResult
    public func startChatGptLogin() async throws -> ChatgptLogin {
        try Coding.decode(await call("start_chat_gpt_login"))
    }

    /// Starts a sign-in that the user finishes on any device, with a code.
    @discardableResult
    public func startChatGptDeviceCodeLogin() async throws -> DeviceCodeLogin {
        try Coding.decode(await call("start_chat_gpt_device_code_login"))
    }

    /// Cancels a sign-in, by default the current one.
    public func cancelLogin(loginId: String? = nil) async throws {
        _ = try await call("cancel_login", ["loginId": loginId])
    }

    /// Signs out, and clears what belongs to the account.
    public func logout() async throws {
        _ = try await call("logout")
    }

    /// Reads the account's usage limits.
    @discardableResult
    public func readRateLimits(options: ReadRateLimitsOptions? = nil) async throws -> RateLimits {
        try Coding.decode(await call("read_rate_limits", ["options": options]))
    }

    /// Reads the tokens that a ChatGPT account has used, in all and by day.
    @discardableResult
    public func readAccountUsage() async throws -> AccountUsage {
        try Coding.decode(await call("read_account_usage"))
    }

    /// Spends one of the account's credits to reset its usage limits. Read the limits again afterwards.
    @discardableResult
    public func consumeRateLimitResetCredit(_ request: ResetCreditRequest) async throws -> ResetCreditResult {
        try Coding.decode(await call("consume_rate_limit_reset_credit", ["request": request]))
    }

    /// Reads the limits that an administrator has put on this installation, or null.
    @discardableResult
    public func readConfigRequirements() async throws -> JSONValue {
        try Coding.decode(await call("read_config_requirements"))
    }

    /// Lists the models on offer.
    @discardableResult
    public func listModels(options: ListModelsOptions? = nil) async throws -> [Model] {
        try Coding.decode(await call("list_models", ["options": options]))
    }

    /// Lists the enabled skills of a directory.
    @discardableResult
    public func listSkills(options: ListSkillsOptions? = nil) async throws -> [Skill] {
        try Coding.decode(await call("list_skills", ["options": options]))
    }

    /// Reads whether the sandbox of a server on Windows is set up.
    @discardableResult
    public func readWindowsSandbox() async throws -> WindowsSandbox {
        try Coding.decode(await call("read_windows_sandbox"))
    }

    /// Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in the user's
    /// config, for conversations that it loads from then on.
    public func setUpWindowsSandbox(_ mode: WindowsSandboxMode, options: WindowsSandboxOptions? = nil) async throws {
        _ = try await call("set_up_windows_sandbox", ["mode": mode, "options": options])
    }

    /// Reads the Codex settings that hold in a directory, and where each comes from.
    @discardableResult
    public func readConfig(options: ReadConfigOptions? = nil) async throws -> EffectiveConfig {
        try Coding.decode(await call("read_config", ["options": options]))
    }

    /// Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change when the
    /// server next loads it.
    @discardableResult
    public func writeConfig(
        _ key: String,
        value: JSONValue,
        options: WriteConfigOptions? = nil
    ) async throws -> ConfigWritten {
        try Coding.decode(await call("write_config", ["key": key, "value": value, "options": options]))
    }

    /// Takes a dotted key out of the user's `config.toml`.
    @discardableResult
    public func removeConfig(_ key: String) async throws -> ConfigWritten {
        try Coding.decode(await call("remove_config", ["key": key]))
    }

    /// Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it.
    @discardableResult
    public func listMcpServers() async throws -> [McpServerInfo] {
        try Coding.decode(await call("list_mcp_servers"))
    }

    /// Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome.
    @discardableResult
    public func startMcpLogin(_ name: String, options: McpLoginOptions? = nil) async throws -> McpLogin {
        try Coding.decode(await call("start_mcp_login", ["name": name, "options": options]))
    }

    /// Reads the state of the remote-control link.
    @discardableResult
    public func readRemoteControlStatus() async throws -> RemoteControlStatus {
        try Coding.decode(await call("read_remote_control_status"))
    }

    /// Lets the user's other devices reach this server.
    @discardableResult
    public func enableRemoteControl(options: RemoteControlOptions? = nil) async throws -> RemoteControlStatus {
        try Coding.decode(await call("enable_remote_control", ["options": options]))
    }

    /// Cuts the remote-control link.
    @discardableResult
    public func disableRemoteControl(options: RemoteControlOptions? = nil) async throws -> RemoteControlStatus {
        try Coding.decode(await call("disable_remote_control", ["options": options]))
    }

    /// Invites another device.
    @discardableResult
    public func startRemoteControlPairing(
        options: RemoteControlPairingOptions? = nil
    ) async throws -> RemoteControlPairing {
        try Coding.decode(await call("start_remote_control_pairing", ["options": options]))
    }

    /// Reads whether an invitation was taken.
    @discardableResult
    public func readRemoteControlPairingStatus(
        codes: RemoteControlPairingCodes? = nil
    ) async throws -> RemoteControlPairingStatus {
        try Coding.decode(await call("read_remote_control_pairing_status", ["codes": codes]))
    }

    /// Lists a page of paired devices.
    @discardableResult
    public func listRemoteControlClients(_ query: RemoteControlClientsQuery) async throws -> RemoteControlClients {
        try Coding.decode(await call("list_remote_control_clients", ["query": query]))
    }

    /// Unpairs a device.
    public func revokeRemoteControlClient(_ client: RemoteControlClientRef) async throws {
        _ = try await call("revoke_remote_control_client", ["client": client])
    }

    /// Asks the server for conversations of every provider, latest first. The snapshot's list does not change.
    @discardableResult
    public func listConversations(options: ListConversationsOptions? = nil) async throws -> [ConversationSummary] {
        try Coding.decode(await call("list_conversations", ["options": options]))
    }

    /// Asks the server for one page of conversations, and the cursor of the next.
    @discardableResult
    public func listConversationPage(options: ListConversationsOptions? = nil) async throws -> ConversationPage {
        try Coding.decode(await call("list_conversation_page", ["options": options]))
    }

    /// Reads the snapshot's conversation list again.
    public func refreshConversations() async throws {
        _ = try await call("refresh_conversations")
    }

    /// Reads one conversation's summary without loading it.
    @discardableResult
    public func readConversationSummary(_ conversationId: String) async throws -> ConversationSummary {
        try Coding.decode(await call("read_conversation_summary", ["conversationId": conversationId]))
    }

    /// Archives a conversation. Its pending requests resolve, and it leaves the list.
    public func archiveConversation(_ conversationId: String) async throws {
        _ = try await call("archive_conversation", ["conversationId": conversationId])
    }

    /// Brings an archived conversation back to the list.
    public func unarchiveConversation(_ conversationId: String) async throws {
        _ = try await call("unarchive_conversation", ["conversationId": conversationId])
    }

    /// Deletes a conversation for good.
    public func deleteConversation(_ conversationId: String) async throws {
        _ = try await call("delete_conversation", ["conversationId": conversationId])
    }

    /// Creates and selects a conversation, and returns its id.
    @discardableResult
    public func createConversation(options: CreateOptions? = nil) async throws -> String {
        try Coding.decode(await call("create_conversation", ["options": options]))
    }

    /// Creates and selects a conversation, and returns its handle. Later ones do not inherit its access.
    @discardableResult
    public func startConversation(options: CreateOptions? = nil) async throws -> CodexConversation {
        try handle(Coding.decode(await call("start_conversation", ["options": options])))
    }

    /// Selects a conversation and loads its latest turns.
    public func selectConversation(_ conversationId: String) async throws {
        _ = try await call("select_conversation", ["conversationId": conversationId])
    }

    /// Copies an idle conversation. The copy is loaded but not selected.
    @discardableResult
    public func forkConversation(
        _ conversationId: String,
        options: CreateOptions? = nil
    ) async throws -> CodexConversation {
        try handle(Coding.decode(await call("fork_conversation", ["conversationId": conversationId, "options": options])))
    }

    /// Copies a conversation up to and including a finished turn.
    @discardableResult
    public func forkConversationAtTurn(
        _ conversationId: String,
        turnId: String,
        options: CreateOptions? = nil
    ) async throws -> CodexConversation {
        try handle(Coding.decode(await call("fork_conversation_at_turn", ["conversationId": conversationId, "turnId": turnId, "options": options])))
    }

    /// Changes the settings that the next conversation starts with while none is selected.
    public func updateDefaultSettings(_ settings: ConversationSettings) async throws {
        _ = try await call("update_default_settings", ["settings": settings])
    }

    /// Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once.
    @_disfavoredOverload
    public func resolveApproval(
        _ approvalId: String,
        decision: ApprovalDecision,
        scope: ApprovalScope? = nil,
        options: ApprovalOptions? = nil
    ) async throws {
        _ = try await call("resolve_approval", ["approvalId": approvalId, "decision": decision, "scope": scope, "options": options])
    }

    /// Answers a pending question or confirmation of any conversation, a sub-agent's included.
    public func respondToClientRequest(_ response: ClientRequestResponse) async throws {
        _ = try await call("respond_to_client_request", ["response": response])
    }

    /// Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer.
    @discardableResult
    public func startLiveChat(_ conversationId: String, options: LiveChatOptions) async throws -> RealtimeSdp {
        try Coding.decode(await call("start_live_chat", ["conversationId": conversationId, "options": options]))
    }

    /// Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing.
    public func stopLiveChat(_ conversationId: String) async throws {
        _ = try await call("stop_live_chat", ["conversationId": conversationId])
    }

    /// Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it.
    @discardableResult
    public func generateText(_ prompt: String, options: GenerateTextOptions? = nil) async throws -> GeneratedText {
        try Coding.decode(await call("generate_text", ["prompt": prompt, "options": options]))
    }
}

extension CodexConversation {
    /// Loads the latest turns and follows the conversation live. Other actions do this when needed.
    public func load(options: LoadOptions? = nil) async throws {
        _ = try await call("load", ["options": options])
    }

    /// Makes this the selected conversation, and loads it.
    public func select() async throws {
        _ = try await call("select")
    }

    /// Copies this conversation, which must be idle. The copy is loaded but not selected.
    @discardableResult
    public func fork(options: CreateOptions? = nil) async throws -> CodexConversation {
        try handle(Coding.decode(await call("fork", ["options": options])))
    }

    /// Copies this conversation up to and including a finished turn.
    @discardableResult
    public func forkTurn(_ turnId: String, options: CreateOptions? = nil) async throws -> CodexConversation {
        try handle(Coding.decode(await call("fork_turn", ["turnId": turnId, "options": options])))
    }

    /// Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the
    /// prompt is queued, not when the turn ends.
    public func sendMessage(_ prompt: String, options: SendOptions? = nil) async throws {
        _ = try await call("send_message", ["prompt": prompt, "options": options])
    }

    /// Sends a prompt into the running turn.
    public func steerMessage(_ prompt: String, options: SendOptions? = nil) async throws {
        _ = try await call("steer_message", ["prompt": prompt, "options": options])
    }

    /// Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
    /// `turn.completed` follows from the server.
    @_disfavoredOverload
    public func interrupt(options: InterruptOptions? = nil) async throws {
        _ = try await call("interrupt", ["options": options])
    }

    /// Lets the agent go on after its latest turn was interrupted, with no new prompt.
    public func continueInterruptedTurn() async throws {
        _ = try await call("continue_interrupted_turn")
    }

    /// Goes on with the correction that a safety review proposed, once a person has read its findings.
    public func continueAfterSafetyReview(_ review: SafetyReview) async throws {
        _ = try await call("continue_after_safety_review", ["review": review])
    }

    /// Starts a turn that compacts the context.
    public func compact() async throws {
        _ = try await call("compact")
    }

    /// Starts a turn that reviews code, by default the uncommitted changes.
    public func startReview(options: ReviewOptions? = nil) async throws {
        _ = try await call("start_review", ["options": options])
    }

    /// Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents.
    @discardableResult
    public func listBackgroundCommands() async throws -> [BackgroundCommand] {
        try Coding.decode(await call("list_background_commands"))
    }

    /// Kills the commands with these item ids, by default all. One that has ended already is passed over.
    public func endBackgroundCommands(itemIds: [String]? = nil) async throws {
        _ = try await call("end_background_commands", ["itemIds": itemIds])
    }

    /// Rewrites a queued prompt in its place; the options are laid over its own.
    public func updateQueuedPrompt(_ queuedId: String, prompt: String, options: SendOptions? = nil) async throws {
        _ = try await call("update_queued_prompt", ["queuedId": queuedId, "prompt": prompt, "options": options])
    }

    /// Takes a prompt off the queue.
    public func deleteQueuedPrompt(_ queuedId: String) async throws {
        _ = try await call("delete_queued_prompt", ["queuedId": queuedId])
    }

    /// Sends a queued prompt now, into the running turn if there is one. A failure puts it back.
    public func steerQueuedPrompt(
        _ queuedId: String,
        prompt: String? = nil,
        options: SendOptions? = nil
    ) async throws {
        _ = try await call("steer_queued_prompt", ["queuedId": queuedId, "prompt": prompt, "options": options])
    }

    /// Answers a pending approval of this conversation or, for a root, of a sub-agent under it. The scope defaults to
    /// once.
    @_disfavoredOverload
    public func resolveApproval(
        _ approvalId: String,
        decision: ApprovalDecision,
        scope: ApprovalScope? = nil,
        options: ApprovalOptions? = nil
    ) async throws {
        _ = try await call("resolve_approval", ["approvalId": approvalId, "decision": decision, "scope": scope, "options": options])
    }

    /// Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent.
    public func respondToClientRequest(_ response: ClientRequestResponse) async throws {
        _ = try await call("respond_to_client_request", ["response": response])
    }

    /// Changes the model, effort, tier, access or plan mode. A running turn keeps its access.
    public func updateSettings(_ settings: ConversationSettings) async throws {
        _ = try await call("update_settings", ["settings": settings])
    }

    /// Gives the conversation a title.
    public func rename(_ title: String) async throws {
        _ = try await call("rename", ["title": title])
    }

    /// Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent.
    public func setGoal(_ objective: String, tokenBudget: Int? = nil) async throws {
        _ = try await call("set_goal", ["objective": objective, "tokenBudget": tokenBudget])
    }

    /// Removes the goal.
    public func clearGoal() async throws {
        _ = try await call("clear_goal")
    }

    /// Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows.
    @discardableResult
    public func startRealtime(_ options: RealtimeOptions) async throws -> RealtimeSession {
        try Coding.decode(await call("start_realtime", ["options": options]))
    }

    /// Experimental. Sends a piece of the user's speech into the realtime session.
    public func appendRealtimeAudio(_ audio: RealtimeAudioInput) async throws {
        _ = try await call("append_realtime_audio", ["audio": audio])
    }

    /// Experimental. Adds a text to the realtime session, by default as the user's.
    public func appendRealtimeText(_ text: String, role: RealtimeRole? = nil) async throws {
        _ = try await call("append_realtime_text", ["text": text, "role": role])
    }

    /// Experimental. Gives the realtime model a text to say.
    public func appendRealtimeSpeech(_ text: String) async throws {
        _ = try await call("append_realtime_speech", ["text": text])
    }

    /// Experimental. Ends the realtime session, if there is one.
    public func stopRealtime() async throws {
        _ = try await call("stop_realtime")
    }

    /// Lists this conversation's MCP servers, the host's included, with their state and tools.
    @discardableResult
    public func listMcpServers() async throws -> [McpServerInfo] {
        try Coding.decode(await call("list_mcp_servers"))
    }

    /// Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome.
    @discardableResult
    public func startMcpLogin(_ name: String, options: McpLoginOptions? = nil) async throws -> McpLogin {
        try Coding.decode(await call("start_mcp_login", ["name": name, "options": options]))
    }

    /// Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is
    /// archived or that another process has open.
    @discardableResult
    public func readHistory() async throws -> History {
        try Coding.decode(await call("read_history"))
    }

    /// Loads one older page. Concurrent calls share it, and a failed page can be asked for again.
    @discardableResult
    public func loadOlderHistory() async throws -> HistoryPage {
        try Coding.decode(await call("load_older_history"))
    }

    /// Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read.
    public func loadTurnHistory(_ turnId: String) async throws {
        _ = try await call("load_turn_history", ["turnId": turnId])
    }

    /// Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to.
    @discardableResult
    public func readContent(_ contentId: String, offset: Int) async throws -> ContentChunk {
        try Coding.decode(await call("read_content", ["contentId": contentId, "offset": offset]))
    }

    /// Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL.
    @discardableResult
    public func resolveContent(_ reference: String) async throws -> String {
        try Coding.decode(await call("resolve_content", ["reference": reference]))
    }

    /// Reads the prompts of the last 100 turns without loading the conversation.
    @discardableResult
    public func readPromptHistory() async throws -> PromptHistory {
        try Coding.decode(await call("read_prompt_history"))
    }

    /// Deletes a turn and all later ones. Files on disk stay as they are, unless `restoreFiles` is given.
    public func deleteTurn(_ turnId: String, options: RewindOptions? = nil) async throws {
        _ = try await call("delete_turn", ["turnId": turnId, "options": options])
    }

    /// Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A
    /// mention stays if its label is still in the text.
    public func editTurn(_ turnId: String, prompt: String, options: SendOptions? = nil) async throws {
        _ = try await call("edit_turn", ["turnId": turnId, "prompt": prompt, "options": options])
    }

    /// Deletes a turn and all later ones, and sends its prompt again.
    public func retryTurn(_ turnId: String, options: RewindOptions? = nil) async throws {
        _ = try await call("retry_turn", ["turnId": turnId, "options": options])
    }

    /// Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the conversation. If
    /// there are conflicts, nothing is touched without `force`.
    @discardableResult
    public func restoreFiles(_ turnId: String, options: RestoreOptions? = nil) async throws -> RestoreResult {
        try Coding.decode(await call("restore_files", ["turnId": turnId, "options": options]))
    }

    /// Takes back the latest restore, and so brings back whatever a forced one overwrote.
    @discardableResult
    public func undoRestore(options: RestoreOptions? = nil) async throws -> RestoreResult {
        try Coding.decode(await call("undo_restore", ["options": options]))
    }

    /// Reads all that changed in files during a finished turn that has checkpoints.
    @discardableResult
    public func readTurnDiff(_ turnId: String) async throws -> TurnDiff {
        try Coding.decode(await call("read_turn_diff", ["turnId": turnId]))
    }
}
