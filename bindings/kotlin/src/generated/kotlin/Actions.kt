// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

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

    /** Sends any app-server request and returns its result, untouched. */
    public suspend fun request(method: String, params: JsonElement? = null): JsonElement =
        call(
            "request",
            "method" to CodexJson.encodeToJsonElement(method),
            "params" to CodexJson.encodeToJsonElement(params),
        ).let { CodexJson.decodeFromString(it) }

    /** Reads the account again, and then the catalogs and the conversation list. */
    public suspend fun refreshAccount() {
        call("refresh_account")
    }

    /** Signs in with an OpenAI API key. */
    public suspend fun loginWithApiKey(apiKey: String) {
        call(
            "login_with_api_key",
            "apiKey" to CodexJson.encodeToJsonElement(apiKey),
        )
    }

    /** Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome. */
    public suspend fun startChatGptLogin(): ChatgptLogin =
        call("start_chat_gpt_login").let { CodexJson.decodeFromString(it) }

    /** Starts a sign-in that the user finishes on any device, with a code. */
    public suspend fun startChatGptDeviceCodeLogin(): DeviceCodeLogin =
        call("start_chat_gpt_device_code_login").let { CodexJson.decodeFromString(it) }

    /** Cancels a sign-in, by default the current one. */
    public suspend fun cancelLogin(loginId: String? = null) {
        call(
            "cancel_login",
            "loginId" to CodexJson.encodeToJsonElement(loginId),
        )
    }

    /** Signs out, and clears what belongs to the account. */
    public suspend fun logout() {
        call("logout")
    }

    /** Reads the account's usage limits. */
    public suspend fun readRateLimits(options: ReadRateLimitsOptions? = null): RateLimits =
        call(
            "read_rate_limits",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Reads the limits that an administrator has put on this installation, or null. */
    public suspend fun readConfigRequirements(): JsonElement =
        call("read_config_requirements").let { CodexJson.decodeFromString(it) }

    /** Lists the models on offer. */
    public suspend fun listModels(options: ListModelsOptions? = null): List<Model> =
        call(
            "list_models",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Lists the enabled skills of a directory. */
    public suspend fun listSkills(options: ListSkillsOptions? = null): List<Skill> =
        call(
            "list_skills",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Reads the state of the remote-control link. */
    public suspend fun readRemoteControlStatus(): RemoteControlStatus =
        call("read_remote_control_status").let { CodexJson.decodeFromString(it) }

    /** Lets the user's other devices reach this server. */
    public suspend fun enableRemoteControl(options: RemoteControlOptions? = null): RemoteControlStatus =
        call(
            "enable_remote_control",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Cuts the remote-control link. */
    public suspend fun disableRemoteControl(options: RemoteControlOptions? = null): RemoteControlStatus =
        call(
            "disable_remote_control",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Invites another device. */
    public suspend fun startRemoteControlPairing(options: RemoteControlPairingOptions? = null): RemoteControlPairing =
        call(
            "start_remote_control_pairing",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Reads whether an invitation was taken. */
    public suspend fun readRemoteControlPairingStatus(codes: RemoteControlPairingCodes? = null): RemoteControlPairingStatus =
        call(
            "read_remote_control_pairing_status",
            "codes" to CodexJson.encodeToJsonElement(codes),
        ).let { CodexJson.decodeFromString(it) }

    /** Lists a page of paired devices. */
    public suspend fun listRemoteControlClients(query: RemoteControlClientsQuery): RemoteControlClients =
        call(
            "list_remote_control_clients",
            "query" to CodexJson.encodeToJsonElement(query),
        ).let { CodexJson.decodeFromString(it) }

    /** Unpairs a device. */
    public suspend fun revokeRemoteControlClient(client: RemoteControlClientRef) {
        call(
            "revoke_remote_control_client",
            "client" to CodexJson.encodeToJsonElement(client),
        )
    }

    /** Asks the server for conversations of every provider, latest first. The snapshot's list does not change. */
    public suspend fun listConversations(options: ListConversationsOptions? = null): List<ConversationSummary> =
        call(
            "list_conversations",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Reads the snapshot's conversation list again. */
    public suspend fun refreshConversations() {
        call("refresh_conversations")
    }

    /** Reads one conversation's summary without loading it. */
    public suspend fun readConversationSummary(conversationId: String): ConversationSummary =
        call(
            "read_conversation_summary",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        ).let { CodexJson.decodeFromString(it) }

    /** Archives a conversation. Its pending requests resolve, and it leaves the list. */
    public suspend fun archiveConversation(conversationId: String) {
        call(
            "archive_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Brings an archived conversation back to the list. */
    public suspend fun unarchiveConversation(conversationId: String) {
        call(
            "unarchive_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Deletes a conversation for good. */
    public suspend fun deleteConversation(conversationId: String) {
        call(
            "delete_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Creates and selects a conversation, and returns its id. */
    public suspend fun createConversation(options: CreateOptions? = null): String =
        call(
            "create_conversation",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }

    /** Creates and selects a conversation, and returns its handle. Later ones do not inherit its access. */
    public suspend fun startConversation(options: CreateOptions? = null): Conversation =
        call(
            "start_conversation",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Selects a conversation and loads its latest turns. */
    public suspend fun selectConversation(conversationId: String) {
        call(
            "select_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
        )
    }

    /** Copies an idle conversation. The copy is loaded but not selected. */
    public suspend fun forkConversation(conversationId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_conversation",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Copies a conversation up to and including a finished turn. */
    public suspend fun forkConversationAtTurn(conversationId: String, turnId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_conversation_at_turn",
            "conversationId" to CodexJson.encodeToJsonElement(conversationId),
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Changes the settings that the next conversation starts with while none is selected. */
    public suspend fun updateDefaultSettings(settings: ConversationSettings) {
        call(
            "update_default_settings",
            "settings" to CodexJson.encodeToJsonElement(settings),
        )
    }

    /** Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once. */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null) {
        call(
            "resolve_approval",
            "approvalId" to CodexJson.encodeToJsonElement(approvalId),
            "decision" to CodexJson.encodeToJsonElement(decision),
            "scope" to CodexJson.encodeToJsonElement(scope),
        )
    }

    /** Answers a pending question or confirmation of any conversation, a sub-agent's included. */
    public suspend fun respondToClientRequest(response: ClientRequestResponse) {
        call(
            "respond_to_client_request",
            "response" to CodexJson.encodeToJsonElement(response),
        )
    }

    /** Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it. */
    public suspend fun generateText(prompt: String, options: GenerateTextOptions? = null): GeneratedText =
        call(
            "generate_text",
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { CodexJson.decodeFromString(it) }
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

    /** Makes this the selected conversation, and loads it. */
    public suspend fun select() {
        call("select")
    }

    /** Copies this conversation, which must be idle. The copy is loaded but not selected. */
    public suspend fun fork(options: CreateOptions? = null): Conversation =
        call(
            "fork",
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

    /** Copies this conversation up to and including a finished turn. */
    public suspend fun forkTurn(turnId: String, options: CreateOptions? = null): Conversation =
        call(
            "fork_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "options" to CodexJson.encodeToJsonElement(options),
        ).let { Conversation(link, CodexJson.decodeFromString(it)) }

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

    /** Sends a prompt into the running turn. */
    public suspend fun steerMessage(prompt: String, options: SendOptions? = null) {
        call(
            "steer_message",
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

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

    /** Lets the agent go on after its latest turn was interrupted, with no new prompt. */
    public suspend fun continueInterruptedTurn() {
        call("continue_interrupted_turn")
    }

    /** Starts a turn that compacts the context. */
    public suspend fun compact() {
        call("compact")
    }

    /** Starts a turn that reviews code, by default the uncommitted changes. */
    public suspend fun startReview(options: ReviewOptions? = null) {
        call(
            "start_review",
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Rewrites a queued prompt in its place; the options are laid over its own. */
    public suspend fun updateQueuedPrompt(queuedId: String, prompt: String, options: SendOptions? = null) {
        call(
            "update_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Takes a prompt off the queue. */
    public suspend fun deleteQueuedPrompt(queuedId: String) {
        call(
            "delete_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
        )
    }

    /** Sends a queued prompt now, into the running turn if there is one. A failure puts it back. */
    public suspend fun steerQueuedPrompt(queuedId: String, prompt: String? = null, options: SendOptions? = null) {
        call(
            "steer_queued_prompt",
            "queuedId" to CodexJson.encodeToJsonElement(queuedId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Answers a pending approval of this conversation. The scope defaults to once. */
    public suspend fun resolveApproval(approvalId: String, decision: ApprovalDecision, scope: ApprovalScope? = null) {
        call(
            "resolve_approval",
            "approvalId" to CodexJson.encodeToJsonElement(approvalId),
            "decision" to CodexJson.encodeToJsonElement(decision),
            "scope" to CodexJson.encodeToJsonElement(scope),
        )
    }

    /** Answers a pending question or confirmation of this conversation. */
    public suspend fun respondToClientRequest(response: ClientRequestResponse) {
        call(
            "respond_to_client_request",
            "response" to CodexJson.encodeToJsonElement(response),
        )
    }

    /** Changes the model, effort, tier, access or plan mode. A running turn keeps its access. */
    public suspend fun updateSettings(settings: ConversationSettings) {
        call(
            "update_settings",
            "settings" to CodexJson.encodeToJsonElement(settings),
        )
    }

    /** Gives the conversation a title. */
    public suspend fun rename(title: String) {
        call(
            "rename",
            "title" to CodexJson.encodeToJsonElement(title),
        )
    }

    /** Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent. */
    public suspend fun setGoal(objective: String, tokenBudget: Long? = null) {
        call(
            "set_goal",
            "objective" to CodexJson.encodeToJsonElement(objective),
            "tokenBudget" to CodexJson.encodeToJsonElement(tokenBudget),
        )
    }

    /** Removes the goal. */
    public suspend fun clearGoal() {
        call("clear_goal")
    }

    /**
     * Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is
     * archived or that another process has open.
     */
    public suspend fun readHistory(): History =
        call("read_history").let { CodexJson.decodeFromString(it) }

    /** Loads one older page. Concurrent calls share it, and a failed page can be asked for again. */
    public suspend fun loadOlderHistory(): HistoryPage =
        call("load_older_history").let { CodexJson.decodeFromString(it) }

    /** Reads the prompts of the last 100 turns without loading the conversation. */
    public suspend fun readPromptHistory(): PromptHistory =
        call("read_prompt_history").let { CodexJson.decodeFromString(it) }

    /** Deletes a turn and all later ones. Files on disk stay as they are. */
    public suspend fun deleteTurn(turnId: String) {
        call(
            "delete_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
        )
    }

    /** Deletes a turn and all later ones, and sends a new text with that turn's attachments and skills. */
    public suspend fun editTurn(turnId: String, prompt: String, options: SendOptions? = null) {
        call(
            "edit_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
            "prompt" to CodexJson.encodeToJsonElement(prompt),
            "options" to CodexJson.encodeToJsonElement(options),
        )
    }

    /** Deletes a turn and all later ones, and sends its prompt again. */
    public suspend fun retryTurn(turnId: String) {
        call(
            "retry_turn",
            "turnId" to CodexJson.encodeToJsonElement(turnId),
        )
    }
}
