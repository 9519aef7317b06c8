// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import type { CodexConversation, CodexConversationFork } from '../conversation.js';
import type {
  CodexConversationHistory,
  CodexConversationHistoryPage,
  CodexConversationPromptHistory,
  CodexConversationSummary,
  CodexSurfaceAccountUsage,
  CodexSurfaceApprovalDecision,
  CodexSurfaceApprovalOptions,
  CodexSurfaceApprovalScope,
  CodexSurfaceBackgroundCommand,
  CodexSurfaceChatgptLogin,
  CodexSurfaceClientRequestResponse,
  CodexSurfaceConfigWritten,
  CodexSurfaceContentChunk,
  CodexSurfaceConversationPage,
  CodexSurfaceDeviceCodeLogin,
  CodexSurfaceEffectiveConfig,
  CodexSurfaceGenerateTextOptions,
  CodexSurfaceGeneratedText,
  CodexSurfaceInterruptOptions,
  CodexSurfaceListConversationsOptions,
  CodexSurfaceListModelsOptions,
  CodexSurfaceListSkillsOptions,
  CodexSurfaceMcpLogin,
  CodexSurfaceMcpLoginOptions,
  CodexSurfaceMcpServerInfo,
  CodexSurfaceModel,
  CodexSurfaceRateLimits,
  CodexSurfaceReadConfigOptions,
  CodexSurfaceReadRateLimitsOptions,
  CodexSurfaceRealtimeAudioInput,
  CodexSurfaceRealtimeRole,
  CodexSurfaceRealtimeSdp,
  CodexSurfaceRemoteControlClientRef,
  CodexSurfaceRemoteControlClients,
  CodexSurfaceRemoteControlClientsQuery,
  CodexSurfaceRemoteControlOptions,
  CodexSurfaceRemoteControlPairing,
  CodexSurfaceRemoteControlPairingCodes,
  CodexSurfaceRemoteControlPairingOptions,
  CodexSurfaceRemoteControlPairingStatus,
  CodexSurfaceRemoteControlStatus,
  CodexSurfaceResetCreditRequest,
  CodexSurfaceResetCreditResult,
  CodexSurfaceRestoreOptions,
  CodexSurfaceRestoreResult,
  CodexSurfaceReviewOptions,
  CodexSurfaceRewindOptions,
  CodexSurfaceSafetyReview,
  CodexSurfaceSkill,
  CodexSurfaceSnapshot,
  CodexSurfaceTurnDiff,
  CodexSurfaceWindowsSandbox,
  CodexSurfaceWindowsSandboxMode,
  CodexSurfaceWindowsSandboxOptions,
  CodexSurfaceWriteConfigOptions,
  CreateCodexConversationOptions,
  LoadCodexConversationOptions,
  SendCodexMessageOptions,
  StartCodexLiveChatOptions,
  UpdateCodexConversationSettings,
} from '../core/generated/types.js';
import type { CodexConversationHostOptions, CodexConversationSnapshot } from '../core/surface.js';
import { merge } from '../json.js';
import type { Session } from '../session.js';

/** The actions of a surface. One that needs the server connects first. */
export abstract class SurfaceActions {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /**
   * Starts or reaches the server, and loads the account, catalogs and conversation list. Every action that needs the
   * server does this first; concurrent calls share one attempt. Only this action goes on to select the latest
   * conversation. Resolves with the snapshot.
   */
  connect(): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('connect', undefined, {});
  }

  /** Sends any app-server request and returns its result, untouched. */
  request(method: string, params?: unknown): Promise<unknown> {
    return this.#session.call('request', undefined, { method, params });
  }

  /** Reads the account again, and then the catalogs and the conversation list. Resolves with the snapshot. */
  refreshAccount(): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('refresh_account', undefined, {});
  }

  /** Signs in with an OpenAI API key. Resolves with the snapshot. */
  loginWithApiKey(apiKey: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('login_with_api_key', undefined, { apiKey });
  }

  /** Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome. */
  startChatGptLogin(): Promise<CodexSurfaceChatgptLogin> {
    return this.#session.call('start_chat_gpt_login', undefined, {});
  }

  /** Starts a sign-in that the user finishes on any device, with a code. */
  startChatGptDeviceCodeLogin(): Promise<CodexSurfaceDeviceCodeLogin> {
    return this.#session.call('start_chat_gpt_device_code_login', undefined, {});
  }

  /** Cancels a sign-in, by default the current one. Resolves with the snapshot. */
  cancelLogin(loginId?: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('cancel_login', undefined, { loginId });
  }

  /** Signs out, and clears what belongs to the account. Resolves with the snapshot. */
  logout(): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('logout', undefined, {});
  }

  /** Reads the account's usage limits. */
  readRateLimits(options?: CodexSurfaceReadRateLimitsOptions): Promise<CodexSurfaceRateLimits> {
    return this.#session.call('read_rate_limits', undefined, { options });
  }

  /** Reads the tokens that a ChatGPT account has used, in all and by day. */
  readAccountUsage(): Promise<CodexSurfaceAccountUsage> {
    return this.#session.call('read_account_usage', undefined, {});
  }

  /** Spends one of the account's credits to reset its usage limits. Read the limits again afterwards. */
  consumeRateLimitResetCredit(request: CodexSurfaceResetCreditRequest): Promise<CodexSurfaceResetCreditResult> {
    return this.#session.call('consume_rate_limit_reset_credit', undefined, { request });
  }

  /** Reads the limits that an administrator has put on this installation, or null. */
  readConfigRequirements(): Promise<unknown> {
    return this.#session.call('read_config_requirements', undefined, {});
  }

  /** Lists the models on offer. */
  listModels(options?: CodexSurfaceListModelsOptions): Promise<CodexSurfaceModel[]> {
    return this.#session.call('list_models', undefined, { options });
  }

  /** Lists the enabled skills of a directory. */
  listSkills(options?: CodexSurfaceListSkillsOptions): Promise<CodexSurfaceSkill[]> {
    return this.#session.call('list_skills', undefined, { options });
  }

  /** Reads whether the sandbox of a server on Windows is set up. */
  readWindowsSandbox(): Promise<CodexSurfaceWindowsSandbox> {
    return this.#session.call('read_windows_sandbox', undefined, {});
  }

  /**
   * Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in the user's config,
   * for conversations that it loads from then on. Resolves with the snapshot.
   */
  setUpWindowsSandbox(mode: CodexSurfaceWindowsSandboxMode, options?: CodexSurfaceWindowsSandboxOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('set_up_windows_sandbox', undefined, { mode, options });
  }

  /** Reads the Codex settings that hold in a directory, and where each comes from. */
  readConfig(options?: CodexSurfaceReadConfigOptions): Promise<CodexSurfaceEffectiveConfig> {
    return this.#session.call('read_config', undefined, { options });
  }

  /**
   * Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change when the
   * server next loads it.
   */
  writeConfig(key: string, value: unknown, options?: CodexSurfaceWriteConfigOptions): Promise<CodexSurfaceConfigWritten> {
    return this.#session.call('write_config', undefined, { key, value, options });
  }

  /** Takes a dotted key out of the user's `config.toml`. */
  removeConfig(key: string): Promise<CodexSurfaceConfigWritten> {
    return this.#session.call('remove_config', undefined, { key });
  }

  /** Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it. */
  listMcpServers(): Promise<CodexSurfaceMcpServerInfo[]> {
    return this.#session.call('list_mcp_servers', undefined, {});
  }

  /** Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome. */
  startMcpLogin(name: string, options?: CodexSurfaceMcpLoginOptions): Promise<CodexSurfaceMcpLogin> {
    return this.#session.call('start_mcp_login', undefined, { name, options });
  }

  /** Reads the state of the remote-control link. */
  readRemoteControlStatus(): Promise<CodexSurfaceRemoteControlStatus> {
    return this.#session.call('read_remote_control_status', undefined, {});
  }

  /** Lets the user's other devices reach this server. */
  enableRemoteControl(options?: CodexSurfaceRemoteControlOptions): Promise<CodexSurfaceRemoteControlStatus> {
    return this.#session.call('enable_remote_control', undefined, { options });
  }

  /** Cuts the remote-control link. */
  disableRemoteControl(options?: CodexSurfaceRemoteControlOptions): Promise<CodexSurfaceRemoteControlStatus> {
    return this.#session.call('disable_remote_control', undefined, { options });
  }

  /** Invites another device. */
  startRemoteControlPairing(options?: CodexSurfaceRemoteControlPairingOptions): Promise<CodexSurfaceRemoteControlPairing> {
    return this.#session.call('start_remote_control_pairing', undefined, { options });
  }

  /** Reads whether an invitation was taken. */
  readRemoteControlPairingStatus(codes?: CodexSurfaceRemoteControlPairingCodes): Promise<CodexSurfaceRemoteControlPairingStatus> {
    return this.#session.call('read_remote_control_pairing_status', undefined, { codes });
  }

  /** Lists a page of paired devices. */
  listRemoteControlClients(query: CodexSurfaceRemoteControlClientsQuery): Promise<CodexSurfaceRemoteControlClients> {
    return this.#session.call('list_remote_control_clients', undefined, { query });
  }

  /** Unpairs a device. */
  revokeRemoteControlClient(client: CodexSurfaceRemoteControlClientRef): Promise<Record<string, never>> {
    return this.#session.acknowledge('revoke_remote_control_client', undefined, { client });
  }

  /** Asks the server for conversations of every provider, latest first. The snapshot's list does not change. */
  listConversations(options?: CodexSurfaceListConversationsOptions): Promise<CodexConversationSummary[]> {
    return this.#session.call('list_conversations', undefined, { options });
  }

  /** Asks the server for one page of conversations, and the cursor of the next. */
  listConversationPage(options?: CodexSurfaceListConversationsOptions): Promise<CodexSurfaceConversationPage> {
    return this.#session.call('list_conversation_page', undefined, { options });
  }

  /** Reads the snapshot's conversation list again. Resolves with the snapshot. */
  refreshConversations(): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('refresh_conversations', undefined, {});
  }

  /** Reads one conversation's summary without loading it. */
  readConversationSummary(conversationId: string): Promise<CodexConversationSummary> {
    return this.#session.call('read_conversation_summary', undefined, { conversationId });
  }

  /** Archives a conversation. Its pending requests resolve, and it leaves the list. Resolves with the snapshot. */
  archiveConversation(conversationId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('archive_conversation', undefined, { conversationId });
  }

  /** Brings an archived conversation back to the list. Resolves with the snapshot. */
  unarchiveConversation(conversationId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('unarchive_conversation', undefined, { conversationId });
  }

  /** Deletes a conversation for good. Resolves with the snapshot. */
  deleteConversation(conversationId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('delete_conversation', undefined, { conversationId });
  }

  /** Creates and selects a conversation. Resolves with the snapshot. */
  createConversation(options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('create_conversation', undefined, { options: merge(options, hostOptions) });
  }

  /** Creates and selects a conversation, and returns its handle. Later ones do not inherit its access. */
  startConversation(options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexConversation> {
    return this.#session.start('start_conversation', undefined, { options: merge(options, hostOptions) });
  }

  /** Selects a conversation and loads its latest turns. Resolves with the snapshot. */
  selectConversation(conversationId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('select_conversation', undefined, { conversationId });
  }

  /** Copies an idle conversation. The copy is loaded but not selected. */
  forkConversation(conversationId: string, options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexConversationFork> {
    return this.#session.fork('fork_conversation', undefined, { conversationId, options: merge(options, hostOptions) });
  }

  /** Copies a conversation up to and including a finished turn. */
  forkConversationAtTurn(conversationId: string, turnId: string, options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexConversationFork> {
    return this.#session.fork('fork_conversation_at_turn', undefined, { conversationId, turnId, options: merge(options, hostOptions) });
  }

  /** Changes the settings that the next conversation starts with while none is selected. Resolves with the snapshot. */
  updateDefaultSettings(settings: UpdateCodexConversationSettings): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('update_default_settings', undefined, { settings });
  }

  /**
   * Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once. Resolves with
   * the snapshot.
   */
  resolveApproval(approvalId: string, decision: CodexSurfaceApprovalDecision, scope?: CodexSurfaceApprovalScope, options?: CodexSurfaceApprovalOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('resolve_approval', undefined, { approvalId, decision, scope, options });
  }

  /**
   * Answers a pending question or confirmation of any conversation, a sub-agent's included. Resolves with the snapshot.
   */
  respondToClientRequest(response: CodexSurfaceClientRequestResponse): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('respond_to_client_request', undefined, { response });
  }

  /** Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer. */
  startLiveChat(conversationId: string, options: StartCodexLiveChatOptions): Promise<CodexSurfaceRealtimeSdp> {
    return this.#session.call('start_live_chat', undefined, { conversationId, options });
  }

  /**
   * Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing. Resolves with the
   * snapshot.
   */
  stopLiveChat(conversationId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.act('stop_live_chat', undefined, { conversationId });
  }

  /** Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it. */
  generateText(prompt: string, options?: CodexSurfaceGenerateTextOptions): Promise<CodexSurfaceGeneratedText> {
    return this.#session.callAbortable('generate_text', undefined, { prompt, options });
  }

  /**
   * Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the prompt
   * is queued, not when the turn ends. Acts on the selected conversation; with none it creates one.
   */
  sendMessage(prompt: string, options?: SendCodexMessageOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('send_message', 'create', { prompt, options });
  }

  /** Sends a prompt into the running turn. Acts on the selected conversation; with none it rejects. */
  steerMessage(prompt: string, options?: SendCodexMessageOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('steer_message', 'reject', { prompt, options });
  }

  /**
   * Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools. `turn.completed`
   * follows from the server. Acts on the selected conversation; with none it does nothing.
   */
  interrupt(options?: CodexSurfaceInterruptOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('interrupt', 'skip', { options });
  }

  /**
   * Lets the agent go on after its latest turn was interrupted, with no new prompt. Acts on the selected conversation;
   * with none it rejects.
   */
  continueInterruptedTurn(): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('continue_interrupted_turn', 'reject', {});
  }

  /** Starts a turn that compacts the context. Acts on the selected conversation; with none it does nothing. */
  compactConversation(): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('compact', 'skip', {});
  }

  /**
   * Starts a turn that reviews code, by default the uncommitted changes. Acts on the selected conversation; with none
   * it creates one.
   */
  startReview(options?: CodexSurfaceReviewOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('start_review', 'create', { options });
  }

  /**
   * Rewrites a queued prompt in its place; the options are laid over its own. Acts on the selected conversation; with
   * none it rejects.
   */
  updateQueuedPrompt(queuedId: string, prompt: string, options?: SendCodexMessageOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('update_queued_prompt', 'reject', { queuedId, prompt, options });
  }

  /** Takes a prompt off the queue. Acts on the selected conversation; with none it rejects. */
  deleteQueuedPrompt(queuedId: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('delete_queued_prompt', 'reject', { queuedId });
  }

  /**
   * Sends a queued prompt now, into the running turn if there is one. A failure puts it back. Acts on the selected
   * conversation; with none it rejects.
   */
  steerQueuedPrompt(queuedId: string, prompt?: string, options?: SendCodexMessageOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('steer_queued_prompt', 'reject', { queuedId, prompt, options });
  }

  /** Gives the conversation a title. Acts on the selected conversation; with none it rejects. */
  renameConversation(title: string): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('rename', 'reject', { title });
  }

  /**
   * Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent. Acts on the
   * selected conversation; with none it creates one.
   */
  setGoal(objective: string, tokenBudget?: number | null): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('set_goal', 'create', { objective, tokenBudget });
  }

  /** Removes the goal. Acts on the selected conversation; with none it does nothing. */
  clearGoal(): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('clear_goal', 'skip', {});
  }

  /**
   * Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is archived
   * or that another process has open. Acts on the conversation given, else the selected one; with none it rejects.
   */
  readConversationHistory(conversationId?: string): Promise<CodexConversationHistory> {
    return this.#session.callOnSelected('read_history', conversationId, {});
  }

  /**
   * Loads one older page. Concurrent calls share it, and a failed page can be asked for again. Acts on the conversation
   * given, else the selected one; with none it rejects.
   */
  loadOlderConversationHistory(conversationId?: string): Promise<CodexConversationHistoryPage> {
    return this.#session.callOnSelected('load_older_history', conversationId, {});
  }

  /**
   * Reads the prompts of the last 100 turns without loading the conversation. Acts on the conversation given, else the
   * selected one; with none it rejects.
   */
  readConversationPromptHistory(conversationId?: string): Promise<CodexConversationPromptHistory> {
    return this.#session.callOnSelected('read_prompt_history', conversationId, {});
  }

  /**
   * Deletes a turn and all later ones. Files on disk stay as they are, unless `restoreFiles` is given. Acts on the
   * selected conversation; with none it rejects.
   */
  deleteTurn(turnId: string, options?: CodexSurfaceRewindOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('delete_turn', 'reject', { turnId, options });
  }

  /**
   * Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A mention
   * stays if its label is still in the text. Acts on the selected conversation; with none it rejects.
   */
  editTurn(turnId: string, prompt: string, options?: SendCodexMessageOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('edit_turn', 'reject', { turnId, prompt, options });
  }

  /**
   * Deletes a turn and all later ones, and sends its prompt again. Acts on the selected conversation; with none it
   * rejects.
   */
  retryTurn(turnId: string, options?: CodexSurfaceRewindOptions): Promise<CodexSurfaceSnapshot> {
    return this.#session.actOnSelected('retry_turn', 'reject', { turnId, options });
  }
}

/** The actions of a conversation handle. They load the conversation if needed, and leave the selection alone. */
export abstract class ConversationActions {
  /** The conversation's id. */
  readonly id: string;
  readonly #session: Session;

  /** @internal */
  constructor(session: Session, id: string) {
    this.#session = session;
    this.id = id;
  }

  /**
   * Loads the latest turns and follows the conversation live. Other actions do this when needed. Resolves with the
   * snapshot.
   */
  load(options?: LoadCodexConversationOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('load', this.id, { options });
  }

  /** Makes this the selected conversation, and loads it. Resolves with the snapshot. */
  select(): Promise<CodexConversationSnapshot> {
    return this.#session.act('select', this.id, {});
  }

  /** Copies this conversation, which must be idle. The copy is loaded but not selected. */
  fork(options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexConversationFork> {
    return this.#session.fork('fork', this.id, { options: merge(options, hostOptions) });
  }

  /** Copies this conversation up to and including a finished turn. */
  forkTurn(turnId: string, options?: CreateCodexConversationOptions, hostOptions?: CodexConversationHostOptions): Promise<CodexConversationFork> {
    return this.#session.fork('fork_turn', this.id, { turnId, options: merge(options, hostOptions) });
  }

  /**
   * Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the prompt
   * is queued, not when the turn ends. Resolves with the snapshot.
   */
  sendMessage(prompt: string, options?: SendCodexMessageOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('send_message', this.id, { prompt, options });
  }

  /** Sends a prompt into the running turn. Resolves with the snapshot. */
  steerMessage(prompt: string, options?: SendCodexMessageOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('steer_message', this.id, { prompt, options });
  }

  /**
   * Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools. `turn.completed`
   * follows from the server. Resolves with the snapshot.
   */
  interrupt(options?: CodexSurfaceInterruptOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('interrupt', this.id, { options });
  }

  /** Lets the agent go on after its latest turn was interrupted, with no new prompt. Resolves with the snapshot. */
  continueInterruptedTurn(): Promise<CodexConversationSnapshot> {
    return this.#session.act('continue_interrupted_turn', this.id, {});
  }

  /**
   * Goes on with the correction that a safety review proposed, once a person has read its findings. Resolves with the
   * snapshot.
   */
  continueAfterSafetyReview(review: CodexSurfaceSafetyReview): Promise<CodexConversationSnapshot> {
    return this.#session.act('continue_after_safety_review', this.id, { review });
  }

  /** Starts a turn that compacts the context. Resolves with the snapshot. */
  compact(): Promise<CodexConversationSnapshot> {
    return this.#session.act('compact', this.id, {});
  }

  /** Starts a turn that reviews code, by default the uncommitted changes. Resolves with the snapshot. */
  startReview(options?: CodexSurfaceReviewOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('start_review', this.id, { options });
  }

  /** Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents. */
  listBackgroundCommands(): Promise<CodexSurfaceBackgroundCommand[]> {
    return this.#session.call('list_background_commands', this.id, {});
  }

  /**
   * Kills the commands with these item ids, by default all. One that has ended already is passed over. Resolves with
   * the snapshot.
   */
  endBackgroundCommands(itemIds?: readonly string[]): Promise<CodexConversationSnapshot> {
    return this.#session.act('end_background_commands', this.id, { itemIds });
  }

  /** Rewrites a queued prompt in its place; the options are laid over its own. Resolves with the snapshot. */
  updateQueuedPrompt(queuedId: string, prompt: string, options?: SendCodexMessageOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('update_queued_prompt', this.id, { queuedId, prompt, options });
  }

  /** Takes a prompt off the queue. Resolves with the snapshot. */
  deleteQueuedPrompt(queuedId: string): Promise<CodexConversationSnapshot> {
    return this.#session.act('delete_queued_prompt', this.id, { queuedId });
  }

  /**
   * Sends a queued prompt now, into the running turn if there is one. A failure puts it back. Resolves with the
   * snapshot.
   */
  steerQueuedPrompt(queuedId: string, prompt?: string, options?: SendCodexMessageOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('steer_queued_prompt', this.id, { queuedId, prompt, options });
  }

  /**
   * Answers a pending approval of this conversation or, for a root, of a sub-agent under it. The scope defaults to
   * once. Resolves with the snapshot.
   */
  resolveApproval(approvalId: string, decision: CodexSurfaceApprovalDecision, scope?: CodexSurfaceApprovalScope, options?: CodexSurfaceApprovalOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('resolve_approval', this.id, { approvalId, decision, scope, options });
  }

  /**
   * Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent. Resolves with the
   * snapshot.
   */
  respondToClientRequest(response: CodexSurfaceClientRequestResponse): Promise<CodexConversationSnapshot> {
    return this.#session.act('respond_to_client_request', this.id, { response });
  }

  /**
   * Changes the model, effort, tier, access or plan mode. A running turn keeps its access. Resolves with the snapshot.
   */
  updateSettings(settings: UpdateCodexConversationSettings): Promise<CodexConversationSnapshot> {
    return this.#session.act('update_settings', this.id, { settings });
  }

  /** Gives the conversation a title. Resolves with the snapshot. */
  rename(title: string): Promise<CodexConversationSnapshot> {
    return this.#session.act('rename', this.id, { title });
  }

  /**
   * Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent. Resolves with
   * the snapshot.
   */
  setGoal(objective: string, tokenBudget?: number | null): Promise<CodexConversationSnapshot> {
    return this.#session.act('set_goal', this.id, { objective, tokenBudget });
  }

  /** Removes the goal. Resolves with the snapshot. */
  clearGoal(): Promise<CodexConversationSnapshot> {
    return this.#session.act('clear_goal', this.id, {});
  }

  /** Experimental. Sends a piece of the user's speech into the realtime session. Resolves with the snapshot. */
  appendRealtimeAudio(audio: CodexSurfaceRealtimeAudioInput): Promise<CodexConversationSnapshot> {
    return this.#session.act('append_realtime_audio', this.id, { audio });
  }

  /** Experimental. Adds a text to the realtime session, by default as the user's. Resolves with the snapshot. */
  appendRealtimeText(text: string, role?: CodexSurfaceRealtimeRole): Promise<CodexConversationSnapshot> {
    return this.#session.act('append_realtime_text', this.id, { text, role });
  }

  /** Experimental. Gives the realtime model a text to say. Resolves with the snapshot. */
  appendRealtimeSpeech(text: string): Promise<CodexConversationSnapshot> {
    return this.#session.act('append_realtime_speech', this.id, { text });
  }

  /** Experimental. Ends the realtime session, if there is one. Resolves with the snapshot. */
  stopRealtime(): Promise<CodexConversationSnapshot> {
    return this.#session.act('stop_realtime', this.id, {});
  }

  /** Lists this conversation's MCP servers, the host's included, with their state and tools. */
  listMcpServers(): Promise<CodexSurfaceMcpServerInfo[]> {
    return this.#session.call('list_mcp_servers', this.id, {});
  }

  /** Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome. */
  startMcpLogin(name: string, options?: CodexSurfaceMcpLoginOptions): Promise<CodexSurfaceMcpLogin> {
    return this.#session.call('start_mcp_login', this.id, { name, options });
  }

  /**
   * Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is archived
   * or that another process has open.
   */
  readHistory(): Promise<CodexConversationHistory> {
    return this.#session.call('read_history', this.id, {});
  }

  /** Loads one older page. Concurrent calls share it, and a failed page can be asked for again. */
  loadOlderHistory(): Promise<CodexConversationHistoryPage> {
    return this.#session.call('load_older_history', this.id, {});
  }

  /**
   * Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read. Resolves with the
   * snapshot.
   */
  loadTurnHistory(turnId: string): Promise<CodexConversationSnapshot> {
    return this.#session.act('load_turn_history', this.id, { turnId });
  }

  /** Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to. */
  readContent(contentId: string, offset: number): Promise<CodexSurfaceContentChunk> {
    return this.#session.call('read_content', this.id, { contentId, offset });
  }

  /** Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL. */
  resolveContent(reference: string): Promise<string> {
    return this.#session.call('resolve_content', this.id, { reference });
  }

  /** Reads the prompts of the last 100 turns without loading the conversation. */
  readPromptHistory(): Promise<CodexConversationPromptHistory> {
    return this.#session.call('read_prompt_history', this.id, {});
  }

  /**
   * Deletes a turn and all later ones. Files on disk stay as they are, unless `restoreFiles` is given. Resolves with
   * the snapshot.
   */
  deleteTurn(turnId: string, options?: CodexSurfaceRewindOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('delete_turn', this.id, { turnId, options });
  }

  /**
   * Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A mention
   * stays if its label is still in the text. Resolves with the snapshot.
   */
  editTurn(turnId: string, prompt: string, options?: SendCodexMessageOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('edit_turn', this.id, { turnId, prompt, options });
  }

  /** Deletes a turn and all later ones, and sends its prompt again. Resolves with the snapshot. */
  retryTurn(turnId: string, options?: CodexSurfaceRewindOptions): Promise<CodexConversationSnapshot> {
    return this.#session.act('retry_turn', this.id, { turnId, options });
  }

  /**
   * Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the conversation. If
   * there are conflicts, nothing is touched without `force`.
   */
  restoreFiles(turnId: string, options?: CodexSurfaceRestoreOptions): Promise<CodexSurfaceRestoreResult> {
    return this.#session.call('restore_files', this.id, { turnId, options });
  }

  /** Takes back the latest restore, and so brings back whatever a forced one overwrote. */
  undoRestore(options?: CodexSurfaceRestoreOptions): Promise<CodexSurfaceRestoreResult> {
    return this.#session.call('undo_restore', this.id, { options });
  }

  /** Reads all that changed in files during a finished turn that has checkpoints. */
  readTurnDiff(turnId: string): Promise<CodexSurfaceTurnDiff> {
    return this.#session.call('read_turn_diff', this.id, { turnId });
  }
}
