// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import java.util.concurrent.CompletableFuture
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.encodeToJsonElement

/** The actions of a [CodexSurface]. Each fails with a [CodexException]. */
public sealed class SurfaceActions : EventSource<CodexEvent>() {
    /**
     * Starts or reaches the server, and loads the account, catalogs and conversation list. Every action that needs the
     * server does this first; concurrent calls share one attempt. Only this action goes on to select the latest
     * conversation.
     */
    public suspend fun connect() {
        call("connect")
    }

    /** Starts [connect] for Java. */
    public fun connectAsync(): CompletableFuture<Void?> =
        voidFuture { connect() }

    /** Sends any app-server request and returns its result, untouched. */
    public suspend fun request(method: String, params: JsonElement? = null): JsonElement =
        call(
            "request",
            "method" to CodexJson.encodeToJsonElement(method),
            "params" to CodexJson.encodeToJsonElement(params),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [request] for Java. */
    @JvmOverloads
    public fun requestAsync(method: String, params: JsonElement? = null): CompletableFuture<JsonElement> =
        future { request(method, params) }

    /** Reads the account again, and then the catalogs and the conversation list. */
    public suspend fun refreshAccount() {
        call("refresh_account")
    }

    /** Starts [refreshAccount] for Java. */
    public fun refreshAccountAsync(): CompletableFuture<Void?> =
        voidFuture { refreshAccount() }

    /** Signs in with an OpenAI API key. */
    public suspend fun loginWithApiKey(apiKey: String) {
        call(
            "login_with_api_key",
            "apiKey" to CodexJson.encodeToJsonElement(apiKey),
        )
    }

    /** Starts [loginWithApiKey] for Java. */
    public fun loginWithApiKeyAsync(apiKey: String): CompletableFuture<Void?> =
        voidFuture { loginWithApiKey(apiKey) }

    /** Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome. */
    public suspend fun startChatGptLogin(): ChatgptLogin =
        call("start_chat_gpt_login").let { CodexJson.decodeFromString(it) }

    /** Starts [startChatGptLogin] for Java. */
    public fun startChatGptLoginAsync(): CompletableFuture<ChatgptLogin> =
        future { startChatGptLogin() }

    /** Starts a sign-in that the user finishes on any device, with a code. */
    public suspend fun startChatGptDeviceCodeLogin(): DeviceCodeLogin =
        call("start_chat_gpt_device_code_login").let { CodexJson.decodeFromString(it) }

    /** Starts [startChatGptDeviceCodeLogin] for Java. */
    public fun startChatGptDeviceCodeLoginAsync(): CompletableFuture<DeviceCodeLogin> =
        future { startChatGptDeviceCodeLogin() }

    /** Cancels a sign-in, by default the current one. */
    public suspend fun cancelLogin(loginId: String? = null) {
        call(
            "cancel_login",
            "loginId" to CodexJson.encodeToJsonElement(loginId),
        )
    }

    /** Starts [cancelLogin] for Java. */
    @JvmOverloads
    public fun cancelLoginAsync(loginId: String? = null): CompletableFuture<Void?> =
        voidFuture { cancelLogin(loginId) }

    /** Signs out, and clears what belongs to the account. */
    public suspend fun logout() {
        call("logout")
    }

    /** Starts [logout] for Java. */
    public fun logoutAsync(): CompletableFuture<Void?> =
        voidFuture { logout() }

    /** Reads the account's usage limits. */
    public suspend fun readRateLimits(options: ReadRateLimitsOptions? = null): RateLimits =
        call(
            "read_rate_limits",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readRateLimits] for Java. */
    @JvmOverloads
    public fun readRateLimitsAsync(options: ReadRateLimitsOptions? = null): CompletableFuture<RateLimits> =
        future { readRateLimits(options) }

    /** Reads the tokens that a ChatGPT account has used, in all and by day. */
    public suspend fun readAccountUsage(): AccountUsage =
        call("read_account_usage").let { CodexJson.decodeFromString(it) }

    /** Starts [readAccountUsage] for Java. */
    public fun readAccountUsageAsync(): CompletableFuture<AccountUsage> =
        future { readAccountUsage() }

    /** Spends one of the account's credits to reset its usage limits. Read the limits again afterwards. */
    public suspend fun consumeRateLimitResetCredit(request: ResetCreditRequest): ResetCreditResult =
        call(
            "consume_rate_limit_reset_credit",
            "request" to CodexJson.encodeToJsonElement(request),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [consumeRateLimitResetCredit] for Java. */
    public fun consumeRateLimitResetCreditAsync(request: ResetCreditRequest): CompletableFuture<ResetCreditResult> =
        future { consumeRateLimitResetCredit(request) }

    /** Reads the limits that an administrator has put on this installation, or null. */
    public suspend fun readConfigRequirements(): JsonElement =
        call("read_config_requirements").let { CodexJson.decodeFromString(it) }

    /** Starts [readConfigRequirements] for Java. */
    public fun readConfigRequirementsAsync(): CompletableFuture<JsonElement> =
        future { readConfigRequirements() }

    /** Lists the models on offer. */
    public suspend fun listModels(options: ListModelsOptions? = null): List<Model> =
        call(
            "list_models",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [listModels] for Java. */
    @JvmOverloads
    public fun listModelsAsync(options: ListModelsOptions? = null): CompletableFuture<List<Model>> =
        future { listModels(options) }

    /** Lists the enabled skills of a directory. */
    public suspend fun listSkills(options: ListSkillsOptions? = null): List<Skill> =
        call(
            "list_skills",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [listSkills] for Java. */
    @JvmOverloads
    public fun listSkillsAsync(options: ListSkillsOptions? = null): CompletableFuture<List<Skill>> =
        future { listSkills(options) }

    /** Reads whether the sandbox of a server on Windows is set up. */
    public suspend fun readWindowsSandbox(): WindowsSandbox =
        call("read_windows_sandbox").let { CodexJson.decodeFromString(it) }

    /** Starts [readWindowsSandbox] for Java. */
    public fun readWindowsSandboxAsync(): CompletableFuture<WindowsSandbox> =
        future { readWindowsSandbox() }

    /**
     * Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in the user's
     * config, for conversations that it loads from then on.
     */
    public suspend fun setUpWindowsSandbox(mode: WindowsSandboxMode, options: WindowsSandboxOptions? = null) {
        call(
            "set_up_windows_sandbox",
            "mode" to CodexJson.encodeToJsonElement(mode),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [setUpWindowsSandbox] for Java. */
    @JvmOverloads
    public fun setUpWindowsSandboxAsync(mode: WindowsSandboxMode, options: WindowsSandboxOptions? = null): CompletableFuture<Void?> =
        voidFuture { setUpWindowsSandbox(mode, options) }

    /** Reads the Codex settings that hold in a directory, and where each comes from. */
    public suspend fun readConfig(options: ReadConfigOptions? = null): EffectiveConfig =
        call(
            "read_config",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readConfig] for Java. */
    @JvmOverloads
    public fun readConfigAsync(options: ReadConfigOptions? = null): CompletableFuture<EffectiveConfig> =
        future { readConfig(options) }

    /**
     * Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change when the
     * server next loads it.
     */
    public suspend fun writeConfig(key: String, value: JsonElement, options: WriteConfigOptions? = null): ConfigWritten =
        call(
            "write_config",
            "key" to CodexJson.encodeToJsonElement(key),
            "value" to CodexJson.encodeToJsonElement(value),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [writeConfig] for Java. */
    @JvmOverloads
    public fun writeConfigAsync(key: String, value: JsonElement, options: WriteConfigOptions? = null): CompletableFuture<ConfigWritten> =
        future { writeConfig(key, value, options) }

    /** Takes a dotted key out of the user's `config.toml`. */
    public suspend fun removeConfig(key: String): ConfigWritten =
        call(
            "remove_config",
            "key" to CodexJson.encodeToJsonElement(key),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [removeConfig] for Java. */
    public fun removeConfigAsync(key: String): CompletableFuture<ConfigWritten> =
        future { removeConfig(key) }

    /** Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it. */
    public suspend fun listMcpServers(): List<McpServerInfo> =
        call("list_mcp_servers").let { CodexJson.decodeFromString(it) }

    /** Starts [listMcpServers] for Java. */
    public fun listMcpServersAsync(): CompletableFuture<List<McpServerInfo>> =
        future { listMcpServers() }

    /** Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome. */
    public suspend fun startMcpLogin(name: String, options: McpLoginOptions? = null): McpLogin =
        call(
            "start_mcp_login",
            "name" to CodexJson.encodeToJsonElement(name),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [startMcpLogin] for Java. */
    @JvmOverloads
    public fun startMcpLoginAsync(name: String, options: McpLoginOptions? = null): CompletableFuture<McpLogin> =
        future { startMcpLogin(name, options) }

    /** Reads the state of the remote-control link. */
    public suspend fun readRemoteControlStatus(): RemoteControlStatus =
        call("read_remote_control_status").let { CodexJson.decodeFromString(it) }

    /** Starts [readRemoteControlStatus] for Java. */
    public fun readRemoteControlStatusAsync(): CompletableFuture<RemoteControlStatus> =
        future { readRemoteControlStatus() }

    /** Lets the user's other devices reach this server. */
    public suspend fun enableRemoteControl(options: RemoteControlOptions? = null): RemoteControlStatus =
        call(
            "enable_remote_control",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [enableRemoteControl] for Java. */
    @JvmOverloads
    public fun enableRemoteControlAsync(options: RemoteControlOptions? = null): CompletableFuture<RemoteControlStatus> =
        future { enableRemoteControl(options) }

    /** Cuts the remote-control link. */
    public suspend fun disableRemoteControl(options: RemoteControlOptions? = null): RemoteControlStatus =
        call(
            "disable_remote_control",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [disableRemoteControl] for Java. */
    @JvmOverloads
    public fun disableRemoteControlAsync(options: RemoteControlOptions? = null): CompletableFuture<RemoteControlStatus> =
        future { disableRemoteControl(options) }

    /** Invites another device. */
    public suspend fun startRemoteControlPairing(options: RemoteControlPairingOptions? = null): RemoteControlPairing =
        call(
            "start_remote_control_pairing",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [startRemoteControlPairing] for Java. */
    @JvmOverloads
    public fun startRemoteControlPairingAsync(options: RemoteControlPairingOptions? = null): CompletableFuture<RemoteControlPairing> =
        future { startRemoteControlPairing(options) }

    /** Reads whether an invitation was taken. */
    public suspend fun readRemoteControlPairingStatus(codes: RemoteControlPairingCodes? = null): RemoteControlPairingStatus =
        call(
            "read_remote_control_pairing_status",
            "codes" to CodexJson.encodeToJsonElement(codes),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readRemoteControlPairingStatus] for Java. */
    @JvmOverloads
    public fun readRemoteControlPairingStatusAsync(codes: RemoteControlPairingCodes? = null): CompletableFuture<RemoteControlPairingStatus> =
        future { readRemoteControlPairingStatus(codes) }

    /** Lists a page of paired devices. */
    public suspend fun listRemoteControlClients(query: RemoteControlClientsQuery): RemoteControlClients =
        call(
            "list_remote_control_clients",
            "query" to CodexJson.encodeToJsonElement(query),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [listRemoteControlClients] for Java. */
    public fun listRemoteControlClientsAsync(query: RemoteControlClientsQuery): CompletableFuture<RemoteControlClients> =
        future { listRemoteControlClients(query) }

    /** Unpairs a device. */
    public suspend fun revokeRemoteControlClient(client: RemoteControlClientRef) {
        call(
            "revoke_remote_control_client",
            "client" to CodexJson.encodeToJsonElement(client),
        )
    }

    /** Starts [revokeRemoteControlClient] for Java. */
    public fun revokeRemoteControlClientAsync(client: RemoteControlClientRef): CompletableFuture<Void?> =
        voidFuture { revokeRemoteControlClient(client) }

    /** Asks the server for conversations of every provider, latest first. The snapshot's list does not change. */
    public suspend fun listConversations(options: ListConversationsOptions? = null): List<ConversationSummary> =
        call(
            "list_conversations",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [listConversations] for Java. */
    @JvmOverloads
    public fun listConversationsAsync(options: ListConversationsOptions? = null): CompletableFuture<List<ConversationSummary>> =
        future { listConversations(options) }

    /** Asks the server for one page of conversations, and the cursor of the next. */
    public suspend fun listConversationPage(options: ListConversationsOptions? = null): ConversationPage =
        call(
            "list_conversation_page",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [listConversationPage] for Java. */
    @JvmOverloads
    public fun listConversationPageAsync(options: ListConversationsOptions? = null): CompletableFuture<ConversationPage> =
        future { listConversationPage(options) }

    /** Reads the snapshot's conversation list again. */
    public suspend fun refreshConversations() {
        call("refresh_conversations")
    }

    /** Starts [refreshConversations] for Java. */
    public fun refreshConversationsAsync(): CompletableFuture<Void?> =
        voidFuture { refreshConversations() }

    /** Reads one conversation's summary without loading it. */
    public suspend fun readConversationSummary(conversationId: String): ConversationSummary =
        call(
            "read_conversation_summary",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readConversationSummary] for Java. */
    public fun readConversationSummaryAsync(conversationId: String): CompletableFuture<ConversationSummary> =
        future { readConversationSummary(conversationId) }

    /** Archives a conversation. Its pending requests resolve, and it leaves the list. */
    public suspend fun archiveConversation(conversationId: String) {
        call(
            "archive_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Starts [archiveConversation] for Java. */
    public fun archiveConversationAsync(conversationId: String): CompletableFuture<Void?> =
        voidFuture { archiveConversation(conversationId) }

    /** Brings an archived conversation back to the list. */
    public suspend fun unarchiveConversation(conversationId: String) {
        call(
            "unarchive_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Starts [unarchiveConversation] for Java. */
    public fun unarchiveConversationAsync(conversationId: String): CompletableFuture<Void?> =
        voidFuture { unarchiveConversation(conversationId) }

    /** Deletes a conversation for good. */
    public suspend fun deleteConversation(conversationId: String) {
        call(
            "delete_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Starts [deleteConversation] for Java. */
    public fun deleteConversationAsync(conversationId: String): CompletableFuture<Void?> =
        voidFuture { deleteConversation(conversationId) }

    /** Creates and selects a conversation, and returns its id. */
    public suspend fun createConversation(options: CreateOptions? = null): String =
        call(
            "create_conversation",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [createConversation] for Java. */
    @JvmOverloads
    public fun createConversationAsync(options: CreateOptions? = null): CompletableFuture<String> =
        future { createConversation(options) }

    /** Creates and selects a conversation, and returns its handle. Later ones do not inherit its access. */
    public suspend fun startConversation(options: CreateOptions? = null): Conversation =
        call(
            "start_conversation",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Starts [startConversation] for Java. */
    @JvmOverloads
    public fun startConversationAsync(options: CreateOptions? = null): CompletableFuture<Conversation> =
        future { startConversation(options) }

    /** Selects a conversation and loads its latest turns. */
    public suspend fun selectConversation(conversationId: String) {
        call(
            "select_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Starts [selectConversation] for Java. */
    public fun selectConversationAsync(conversationId: String): CompletableFuture<Void?> =
        voidFuture { selectConversation(conversationId) }

    /** Copies an idle conversation. The copy is loaded but not selected. */
    public suspend fun forkConversation(conversationId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Starts [forkConversation] for Java. */
    @JvmOverloads
    public fun forkConversationAsync(conversationId: String, options: CreateOptions? = null): CompletableFuture<Conversation> =
        future { forkConversation(conversationId, options) }

    /** Copies a conversation up to and including a finished turn. */
    public suspend fun forkConversationAtTurn(conversationId: String, turnId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_conversation_at_turn",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Starts [forkConversationAtTurn] for Java. */
    @JvmOverloads
    public fun forkConversationAtTurnAsync(conversationId: String, turnId: String, options: CreateOptions? = null): CompletableFuture<Conversation> =
        future { forkConversationAtTurn(conversationId, turnId, options) }

    /** Changes the settings that the next conversation starts with while none is selected. */
    public suspend fun updateDefaultSettings(settings: ConversationSettings) {
        call(
            "update_default_settings",
            "settings" to CodexJson.encodeToJsonElement(settings),
        )
    }

    /** Starts [updateDefaultSettings] for Java. */
    public fun updateDefaultSettingsAsync(settings: ConversationSettings): CompletableFuture<Void?> =
        voidFuture { updateDefaultSettings(settings) }

    /** Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once. */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null, options: ApprovalOptions? = null) {
        call(
            "resolve_approval",
            "approvalId" to CodexJson.encodeToJsonElement(approvalId),
            "decision" to CodexJson.encodeToJsonElement(decision),
            "scope" to CodexJson.encodeToJsonElement(scope),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** The form of an earlier release, for programs that were written against it. */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null): Unit = resolveApproval(approvalId, decision, scope, null)

    /** Starts [resolveApproval] for Java. */
    @JvmOverloads
    public fun resolveApprovalAsync(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null, options: ApprovalOptions? = null): CompletableFuture<Void?> =
        voidFuture { resolveApproval(approvalId, decision, scope, options) }

    /** Answers a pending question or confirmation of any conversation, a sub-agent's included. */
    public suspend fun respondToClientRequest(response: ClientRequestResponse) {
        call(
            "respond_to_client_request",
            "response" to CodexJson.encodeToJsonElement(response),
        )
    }

    /** Starts [respondToClientRequest] for Java. */
    public fun respondToClientRequestAsync(response: ClientRequestResponse): CompletableFuture<Void?> =
        voidFuture { respondToClientRequest(response) }

    /** Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer. */
    public suspend fun startLiveChat(conversationId: String, options: LiveChatOptions): RealtimeSdp =
        call(
            "start_live_chat",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [startLiveChat] for Java. */
    public fun startLiveChatAsync(conversationId: String, options: LiveChatOptions): CompletableFuture<RealtimeSdp> =
        future { startLiveChat(conversationId, options) }

    /** Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing. */
    public suspend fun stopLiveChat(conversationId: String) {
        call(
            "stop_live_chat",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Starts [stopLiveChat] for Java. */
    public fun stopLiveChatAsync(conversationId: String): CompletableFuture<Void?> =
        voidFuture { stopLiveChat(conversationId) }

    /** Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it. */
    public suspend fun generateText(prompt: String, options: GenerateTextOptions? = null): GeneratedText =
        call(
            "generate_text",
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [generateText] for Java. */
    @JvmOverloads
    public fun generateTextAsync(prompt: String, options: GenerateTextOptions? = null): CompletableFuture<GeneratedText> =
        future { generateText(prompt, options) }
}

/** The actions of a [Conversation]. Each fails with a [CodexException]. */
public sealed class ConversationActions : EventSource<ConversationEvent>() {
    /** Loads the latest turns and follows the conversation live. Other actions do this when needed. */
    public suspend fun load(options: LoadOptions? = null) {
        call(
            "load",
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [load] for Java. */
    @JvmOverloads
    public fun loadAsync(options: LoadOptions? = null): CompletableFuture<Void?> =
        voidFuture { load(options) }

    /** Makes this the selected conversation, and loads it. */
    public suspend fun select() {
        call("select")
    }

    /** Starts [select] for Java. */
    public fun selectAsync(): CompletableFuture<Void?> =
        voidFuture { select() }

    /** Copies this conversation, which must be idle. The copy is loaded but not selected. */
    public suspend fun fork(options: CreateOptions? = null): Conversation =
        call(
            "fork",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Starts [fork] for Java. */
    @JvmOverloads
    public fun forkAsync(options: CreateOptions? = null): CompletableFuture<Conversation> =
        future { fork(options) }

    /** Copies this conversation up to and including a finished turn. */
    public suspend fun forkTurn(turnId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Starts [forkTurn] for Java. */
    @JvmOverloads
    public fun forkTurnAsync(turnId: String, options: CreateOptions? = null): CompletableFuture<Conversation> =
        future { forkTurn(turnId, options) }

    /**
     * Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the
     * prompt is queued, not when the turn ends.
     */
    public suspend fun sendMessage(prompt: String, options: SendOptions? = null) {
        call(
            "send_message",
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [sendMessage] for Java. */
    @JvmOverloads
    public fun sendMessageAsync(prompt: String, options: SendOptions? = null): CompletableFuture<Void?> =
        voidFuture { sendMessage(prompt, options) }

    /** Sends a prompt into the running turn. */
    public suspend fun steerMessage(prompt: String, options: SendOptions? = null) {
        call(
            "steer_message",
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [steerMessage] for Java. */
    @JvmOverloads
    public fun steerMessageAsync(prompt: String, options: SendOptions? = null): CompletableFuture<Void?> =
        voidFuture { steerMessage(prompt, options) }

    /**
     * Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
     * `turn.completed` follows from the server.
     */
    public suspend fun interrupt(options: InterruptOptions? = null) {
        call(
            "interrupt",
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** The form of an earlier release, for programs that were written against it. */
    public suspend fun interrupt(): Unit = interrupt(null)

    /** Starts [interrupt] for Java. */
    @JvmOverloads
    public fun interruptAsync(options: InterruptOptions? = null): CompletableFuture<Void?> =
        voidFuture { interrupt(options) }

    /** Lets the agent go on after its latest turn was interrupted, with no new prompt. */
    public suspend fun continueInterruptedTurn() {
        call("continue_interrupted_turn")
    }

    /** Starts [continueInterruptedTurn] for Java. */
    public fun continueInterruptedTurnAsync(): CompletableFuture<Void?> =
        voidFuture { continueInterruptedTurn() }

    /** Goes on with the correction that a safety review proposed, once a person has read its findings. */
    public suspend fun continueAfterSafetyReview(review: SafetyReview) {
        call(
            "continue_after_safety_review",
            "review" to CodexJson.encodeToJsonElement(review),
        )
    }

    /** Starts [continueAfterSafetyReview] for Java. */
    public fun continueAfterSafetyReviewAsync(review: SafetyReview): CompletableFuture<Void?> =
        voidFuture { continueAfterSafetyReview(review) }

    /** Starts a turn that compacts the context. */
    public suspend fun compact() {
        call("compact")
    }

    /** Starts [compact] for Java. */
    public fun compactAsync(): CompletableFuture<Void?> =
        voidFuture { compact() }

    /** Starts a turn that reviews code, by default the uncommitted changes. */
    public suspend fun startReview(options: ReviewOptions? = null) {
        call(
            "start_review",
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [startReview] for Java. */
    @JvmOverloads
    public fun startReviewAsync(options: ReviewOptions? = null): CompletableFuture<Void?> =
        voidFuture { startReview(options) }

    /** Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents. */
    public suspend fun listBackgroundCommands(): List<BackgroundCommand> =
        call("list_background_commands").let { CodexJson.decodeFromString(it) }

    /** Starts [listBackgroundCommands] for Java. */
    public fun listBackgroundCommandsAsync(): CompletableFuture<List<BackgroundCommand>> =
        future { listBackgroundCommands() }

    /** Kills the commands with these item ids, by default all. One that has ended already is passed over. */
    public suspend fun endBackgroundCommands(itemIds: List<String>? = null) {
        call(
            "end_background_commands",
            "itemIds" to CodexJson.encodeToJsonElement(itemIds),
        )
    }

    /** Starts [endBackgroundCommands] for Java. */
    @JvmOverloads
    public fun endBackgroundCommandsAsync(itemIds: List<String>? = null): CompletableFuture<Void?> =
        voidFuture { endBackgroundCommands(itemIds) }

    /** Rewrites a queued prompt in its place; the options are laid over its own. */
    public suspend fun updateQueuedPrompt(queuedId: String, prompt: String, options: SendOptions? = null) {
        call(
            "update_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [updateQueuedPrompt] for Java. */
    @JvmOverloads
    public fun updateQueuedPromptAsync(queuedId: String, prompt: String, options: SendOptions? = null): CompletableFuture<Void?> =
        voidFuture { updateQueuedPrompt(queuedId, prompt, options) }

    /** Takes a prompt off the queue. */
    public suspend fun deleteQueuedPrompt(queuedId: String) {
        call(
            "delete_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
        )
    }

    /** Starts [deleteQueuedPrompt] for Java. */
    public fun deleteQueuedPromptAsync(queuedId: String): CompletableFuture<Void?> =
        voidFuture { deleteQueuedPrompt(queuedId) }

    /** Sends a queued prompt now, into the running turn if there is one. A failure puts it back. */
    public suspend fun steerQueuedPrompt(queuedId: String, prompt: String? = null, options: SendOptions? = null) {
        call(
            "steer_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [steerQueuedPrompt] for Java. */
    @JvmOverloads
    public fun steerQueuedPromptAsync(queuedId: String, prompt: String? = null, options: SendOptions? = null): CompletableFuture<Void?> =
        voidFuture { steerQueuedPrompt(queuedId, prompt, options) }

    /**
     * Answers a pending approval of this conversation or, for a root, of a sub-agent under it. The scope defaults to
     * once.
     */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null, options: ApprovalOptions? = null) {
        call(
            "resolve_approval",
            "approvalId" to CodexJson.encodeToJsonElement(approvalId),
            "decision" to CodexJson.encodeToJsonElement(decision),
            "scope" to CodexJson.encodeToJsonElement(scope),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** The form of an earlier release, for programs that were written against it. */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null): Unit = resolveApproval(approvalId, decision, scope, null)

    /** Starts [resolveApproval] for Java. */
    @JvmOverloads
    public fun resolveApprovalAsync(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null, options: ApprovalOptions? = null): CompletableFuture<Void?> =
        voidFuture { resolveApproval(approvalId, decision, scope, options) }

    /** Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent. */
    public suspend fun respondToClientRequest(response: ClientRequestResponse) {
        call(
            "respond_to_client_request",
            "response" to CodexJson.encodeToJsonElement(response),
        )
    }

    /** Starts [respondToClientRequest] for Java. */
    public fun respondToClientRequestAsync(response: ClientRequestResponse): CompletableFuture<Void?> =
        voidFuture { respondToClientRequest(response) }

    /** Changes the model, effort, tier, access or plan mode. A running turn keeps its access. */
    public suspend fun updateSettings(settings: ConversationSettings) {
        call(
            "update_settings",
            "settings" to CodexJson.encodeToJsonElement(settings),
        )
    }

    /** Starts [updateSettings] for Java. */
    public fun updateSettingsAsync(settings: ConversationSettings): CompletableFuture<Void?> =
        voidFuture { updateSettings(settings) }

    /** Gives the conversation a title. */
    public suspend fun rename(title: String) {
        call(
            "rename",
            "title" to CodexJson.encodeToJsonElement(title),
        )
    }

    /** Starts [rename] for Java. */
    public fun renameAsync(title: String): CompletableFuture<Void?> =
        voidFuture { rename(title) }

    /** Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent. */
    public suspend fun setGoal(objective: String, tokenBudget: Long? = null) {
        call(
            "set_goal",
            "objective" to CodexJson.encodeToJsonElement(objective),
            "tokenBudget" to CodexJson.encodeToJsonElement(tokenBudget),
        )
    }

    /** Starts [setGoal] for Java. */
    @JvmOverloads
    public fun setGoalAsync(objective: String, tokenBudget: Long? = null): CompletableFuture<Void?> =
        voidFuture { setGoal(objective, tokenBudget) }

    /** Removes the goal. */
    public suspend fun clearGoal() {
        call("clear_goal")
    }

    /** Starts [clearGoal] for Java. */
    public fun clearGoalAsync(): CompletableFuture<Void?> =
        voidFuture { clearGoal() }

    /** Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows. */
    public suspend fun startRealtime(options: RealtimeOptions): RealtimeSession =
        call(
            "start_realtime",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [startRealtime] for Java. */
    public fun startRealtimeAsync(options: RealtimeOptions): CompletableFuture<RealtimeSession> =
        future { startRealtime(options) }

    /** Experimental. Sends a piece of the user's speech into the realtime session. */
    public suspend fun appendRealtimeAudio(audio: RealtimeAudioInput) {
        call(
            "append_realtime_audio",
            "audio" to CodexJson.encodeToJsonElement(audio),
        )
    }

    /** Starts [appendRealtimeAudio] for Java. */
    public fun appendRealtimeAudioAsync(audio: RealtimeAudioInput): CompletableFuture<Void?> =
        voidFuture { appendRealtimeAudio(audio) }

    /** Experimental. Adds a text to the realtime session, by default as the user's. */
    public suspend fun appendRealtimeText(text: String, role: RealtimeRole? = null) {
        call(
            "append_realtime_text",
            "text" to CodexJson.encodeToJsonElement(text),
            "role" to CodexJson.encodeToJsonElement(role),
        )
    }

    /** Starts [appendRealtimeText] for Java. */
    @JvmOverloads
    public fun appendRealtimeTextAsync(text: String, role: RealtimeRole? = null): CompletableFuture<Void?> =
        voidFuture { appendRealtimeText(text, role) }

    /** Experimental. Gives the realtime model a text to say. */
    public suspend fun appendRealtimeSpeech(text: String) {
        call(
            "append_realtime_speech",
            "text" to CodexJson.encodeToJsonElement(text),
        )
    }

    /** Starts [appendRealtimeSpeech] for Java. */
    public fun appendRealtimeSpeechAsync(text: String): CompletableFuture<Void?> =
        voidFuture { appendRealtimeSpeech(text) }

    /** Experimental. Ends the realtime session, if there is one. */
    public suspend fun stopRealtime() {
        call("stop_realtime")
    }

    /** Starts [stopRealtime] for Java. */
    public fun stopRealtimeAsync(): CompletableFuture<Void?> =
        voidFuture { stopRealtime() }

    /** Lists this conversation's MCP servers, the host's included, with their state and tools. */
    public suspend fun listMcpServers(): List<McpServerInfo> =
        call("list_mcp_servers").let { CodexJson.decodeFromString(it) }

    /** Starts [listMcpServers] for Java. */
    public fun listMcpServersAsync(): CompletableFuture<List<McpServerInfo>> =
        future { listMcpServers() }

    /** Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome. */
    public suspend fun startMcpLogin(name: String, options: McpLoginOptions? = null): McpLogin =
        call(
            "start_mcp_login",
            "name" to CodexJson.encodeToJsonElement(name),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [startMcpLogin] for Java. */
    @JvmOverloads
    public fun startMcpLoginAsync(name: String, options: McpLoginOptions? = null): CompletableFuture<McpLogin> =
        future { startMcpLogin(name, options) }

    /**
     * Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is
     * archived or that another process has open.
     */
    public suspend fun readHistory(): History =
        call("read_history").let { CodexJson.decodeFromString(it) }

    /** Starts [readHistory] for Java. */
    public fun readHistoryAsync(): CompletableFuture<History> =
        future { readHistory() }

    /** Loads one older page. Concurrent calls share it, and a failed page can be asked for again. */
    public suspend fun loadOlderHistory(): HistoryPage =
        call("load_older_history").let { CodexJson.decodeFromString(it) }

    /** Starts [loadOlderHistory] for Java. */
    public fun loadOlderHistoryAsync(): CompletableFuture<HistoryPage> =
        future { loadOlderHistory() }

    /** Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read. */
    public suspend fun loadTurnHistory(turnId: String) {
        call(
            "load_turn_history",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
        )
    }

    /** Starts [loadTurnHistory] for Java. */
    public fun loadTurnHistoryAsync(turnId: String): CompletableFuture<Void?> =
        voidFuture { loadTurnHistory(turnId) }

    /** Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to. */
    public suspend fun readContent(contentId: String, offset: Long): ContentChunk =
        call(
            "read_content",
            "contentId" to CodexJson.encodeToJsonElement(contentId),
            "offset" to CodexJson.encodeToJsonElement(offset),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readContent] for Java. */
    public fun readContentAsync(contentId: String, offset: Long): CompletableFuture<ContentChunk> =
        future { readContent(contentId, offset) }

    /** Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL. */
    public suspend fun resolveContent(reference: String): String =
        call(
            "resolve_content",
            "reference" to CodexJson.encodeToJsonElement(reference),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [resolveContent] for Java. */
    public fun resolveContentAsync(reference: String): CompletableFuture<String> =
        future { resolveContent(reference) }

    /** Reads the prompts of the last 100 turns without loading the conversation. */
    public suspend fun readPromptHistory(): PromptHistory =
        call("read_prompt_history").let { CodexJson.decodeFromString(it) }

    /** Starts [readPromptHistory] for Java. */
    public fun readPromptHistoryAsync(): CompletableFuture<PromptHistory> =
        future { readPromptHistory() }

    /** Deletes a turn and all later ones. Files on disk stay as they are, unless `restoreFiles` is given. */
    public suspend fun deleteTurn(turnId: String, options: RewindOptions? = null) {
        call(
            "delete_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** The form of an earlier release, for programs that were written against it. */
    public suspend fun deleteTurn(turnId: String): Unit = deleteTurn(turnId, null)

    /** Starts [deleteTurn] for Java. */
    @JvmOverloads
    public fun deleteTurnAsync(turnId: String, options: RewindOptions? = null): CompletableFuture<Void?> =
        voidFuture { deleteTurn(turnId, options) }

    /**
     * Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A
     * mention stays if its label is still in the text.
     */
    public suspend fun editTurn(turnId: String, prompt: String, options: SendOptions? = null) {
        call(
            "edit_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Starts [editTurn] for Java. */
    @JvmOverloads
    public fun editTurnAsync(turnId: String, prompt: String, options: SendOptions? = null): CompletableFuture<Void?> =
        voidFuture { editTurn(turnId, prompt, options) }

    /** Deletes a turn and all later ones, and sends its prompt again. */
    public suspend fun retryTurn(turnId: String, options: RewindOptions? = null) {
        call(
            "retry_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** The form of an earlier release, for programs that were written against it. */
    public suspend fun retryTurn(turnId: String): Unit = retryTurn(turnId, null)

    /** Starts [retryTurn] for Java. */
    @JvmOverloads
    public fun retryTurnAsync(turnId: String, options: RewindOptions? = null): CompletableFuture<Void?> =
        voidFuture { retryTurn(turnId, options) }

    /**
     * Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the conversation. If
     * there are conflicts, nothing is touched without `force`.
     */
    public suspend fun restoreFiles(turnId: String, options: RestoreOptions? = null): RestoreResult =
        call(
            "restore_files",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [restoreFiles] for Java. */
    @JvmOverloads
    public fun restoreFilesAsync(turnId: String, options: RestoreOptions? = null): CompletableFuture<RestoreResult> =
        future { restoreFiles(turnId, options) }

    /** Takes back the latest restore, and so brings back whatever a forced one overwrote. */
    public suspend fun undoRestore(options: RestoreOptions? = null): RestoreResult =
        call(
            "undo_restore",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [undoRestore] for Java. */
    @JvmOverloads
    public fun undoRestoreAsync(options: RestoreOptions? = null): CompletableFuture<RestoreResult> =
        future { undoRestore(options) }

    /** Reads all that changed in files during a finished turn that has checkpoints. */
    public suspend fun readTurnDiff(turnId: String): TurnDiff =
        call(
            "read_turn_diff",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
        ).let { CodexJson.decodeFromString(it) }

    /** Starts [readTurnDiff] for Java. */
    public fun readTurnDiffAsync(turnId: String): CompletableFuture<TurnDiff> =
        future { readTurnDiff(turnId) }
}
