// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import type {
  CodexConversationTools,
  CodexSurfaceAbortable,
  CodexSurfaceHooks,
  CodexSurfaceProcessHooks,
} from '../hooks.js';

/** Changes to an agent's access. What is left out stays as it would be without this. */
export interface CodexSurfaceAccessOptions {
  /** Whether the agent may ask for more. It then asks the host, not the automatic reviewer. */
  approvalMode?: CodexSurfaceApprovalMode | undefined;
  /** The sandbox. */
  permissionMode?: CodexSurfacePermissionMode | undefined;
  /** The id of a permission profile. It is the whole sandbox, so only `approvalMode` can go beside it. */
  profile?: string | undefined;
  /** The absolute paths of all the directories where a `workspace-write` agent may write besides its own. */
  writableRoots?: readonly string[] | undefined;
  /** Whether commands may use the network. */
  network?: boolean | undefined;
}

/** The kinds of account. */
export type CodexSurfaceAccount =
  /** An OpenAI API key. */
  | { type: 'apiKey' }
  /** A ChatGPT account. */
  | CodexSurfaceChatgptAccount
  /** Amazon Bedrock. */
  | CodexSurfaceAmazonBedrockAccount
  /** Google Cloud. */
  | { type: 'gcp' }
  /** A kind that this release does not know. */
  | { type: 'other' };

/** What a ChatGPT account has used. Counts are decimal text, since they may be too large for a host's numbers. */
export interface CodexSurfaceAccountUsage {
  /** Totals and records. */
  summary: CodexSurfaceAccountUsageSummary;
  /** The tokens of each day. */
  dailyUsageBuckets: CodexSurfaceDailyUsage[] | null;
}

/** An account's totals and records. */
export interface CodexSurfaceAccountUsageSummary {
  /** All tokens ever used. */
  lifetimeTokens: string | null;
  /** The most tokens in one day. */
  peakDailyTokens: string | null;
  /** The longest turn, in seconds. */
  longestRunningTurnSec: string | null;
  /** For how many days in a row it has been used. */
  currentStreakDays: string | null;
  /** The most days in a row. */
  longestStreakDays: string | null;
}

/** What an active conversation waits for. A flag not listed here is left out. */
export type CodexSurfaceActiveFlag =
  /** An approval. */
  | 'waitingOnApproval'
  /** An answer. */
  | 'waitingOnUserInput';

/** A conversation in which the server is working or waiting. */
export interface CodexSurfaceActiveThread {
  /** A turn is running. */
  type: 'active';
  /** What it waits for. */
  activeFlags: CodexSurfaceActiveFlag[];
}

/** What a conversation that is not idle is doing. */
export type CodexSurfaceActivityStatus =
  /** A turn is starting or running. */
  | 'busy'
  /** It is free, and has an error. */
  | 'failed'
  /** It or a sub-agent waits for an approval. */
  | 'waitingForApproval'
  /** It or a sub-agent waits for the answer to a client request. */
  | 'waitingForAnswer';

/** An Amazon Bedrock account. */
export interface CodexSurfaceAmazonBedrockAccount {
  /** Amazon Bedrock. */
  type: 'amazonBedrock';
  /** Who holds its credentials. */
  credentialSource: CodexSurfaceCredentialSource;
}

/** Something that the agent may not do until the host agrees. */
export interface CodexSurfaceApproval {
  /** Opaque and never reused. */
  id: string;
  /** What is asked for. */
  kind: CodexSurfaceApprovalKind;
  /** The conversation that asks. */
  conversationId: string;
  /** The turn that asks. */
  turnId?: string;
  /** The tool part that it concerns, if there is one. */
  itemId: string;
  /** One line that names it. */
  title: string;
  /** The agent's reason. */
  description?: string;
  /** The command as the server would run it, inside its shell wrapper. */
  command?: string;
  /** Where it would run. */
  cwd?: string;
  /** The access that it would gain. */
  requestedPermissions?: CodexSurfaceRequestedPermission[];
  /** The scopes on offer; any, when absent. */
  allowedScopes?: CodexSurfaceApprovalScope[];
  /** Whether denying is on offer; it is, when absent. */
  canDeny?: boolean;
  /** The command without that wrapper, as the agent wrote it. It may chain several, so compare it whole. */
  bareCommand?: string;
  /** The files that a change would write, delete or move, a move's target included. */
  paths?: string[];
  /** That change as a unified diff. */
  diff?: string;
  /**
   * True when it is for typing into a command that already runs. `itemId` is that command, and `command` shows the
   * text.
   */
  typesIntoTerminal?: boolean;
  /** The lasting rules that `saveRule` can add to the user's own, at most one for each decision. */
  rules?: CodexSurfaceApprovalRule[];
}

/** The host's answer to an approval. */
export type CodexSurfaceApprovalDecision =
  /** Let it happen. */
  | 'approve'
  /** Refuse; the turn goes on without it. */
  | 'deny';

/** What an approval is for. */
export type CodexSurfaceApprovalKind =
  /** Running a command. */
  | 'command'
  /** Changing files. */
  | 'file-change'
  /** Wider access for the rest of the turn or session. */
  | 'permissions';

/** Whether the agent may ask for more access, in place of a preset. */
export type CodexSurfaceApprovalMode =
  /** It may ask. */
  | 'ask'
  /** It never asks; what the sandbox forbids fails. */
  | 'never';

/** What an answer to an approval does besides deciding. */
export interface CodexSurfaceApprovalOptions {
  /** With `deny`: also stop the turn that asks, as `interrupt` does. */
  stopTurn?: boolean | undefined;
  /** Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file. */
  saveRule?: boolean | undefined;
  /** With `approve`, for an approval of kind `permissions`: grant only these of its `requestedPermissions`. */
  permissions?: readonly CodexSurfaceRequestedPermission[] | undefined;
}

/** How much the agent may do, and who decides on the rest. */
export type CodexSurfaceApprovalPreset =
  /** It may write in its directory, and asks the host for more. */
  | 'ask-for-approval'
  /** It may write in its directory, and an automatic reviewer decides on more. */
  | 'approve-for-me'
  /** It may do anything, unasked. */
  | 'full-access';

/** A rule by which Codex would decide like requests from now on, in every conversation and client. */
export interface CodexSurfaceApprovalRule {
  /** What it decides. */
  decision: CodexSurfaceApprovalDecision;
  /** It covers every command that begins with these words. */
  commandPrefix?: string[];
  /** It covers connections to this host. */
  host?: string;
}

/** How long an approval holds. */
export type CodexSurfaceApprovalScope =
  /** This time only. */
  | 'once'
  /** For like requests while the conversation stays loaded on the server. */
  | 'session';

/** Questions and how they were asked. */
export interface CodexSurfaceAskUser {
  /** The server item that asks. */
  itemId: string;
  /** How they arrived. */
  delivery: CodexSurfaceQuestionDelivery;
  /** Whether the agent cannot go on without an answer. */
  blocking: boolean;
  /** The questions, in order. */
  questions: CodexSurfaceAskUserQuestion[];
  /** How long the server suggests waiting. The surface does not act on it. */
  autoResolutionMs?: number;
}

/** An answer on offer. */
export interface CodexSurfaceAskUserOption {
  /** The text to show and to answer with. */
  label: string;
  /** What choosing it means. */
  description: string;
}

/** The content of an `ask_user` request. */
export interface CodexSurfaceAskUserPayload {
  /** The questions and how they were asked. */
  request: CodexSurfaceAskUser;
}

/** One question. */
export interface CodexSurfaceAskUserQuestion {
  /** The key of its answer. */
  id: string;
  /** A short label. */
  header: string;
  /** The question. */
  question: string;
  /** Whether an answer outside the options is welcome. */
  isOther: boolean;
  /** Whether to hide the answer as it is typed. */
  isSecret: boolean;
  /** Answers to choose from. */
  options: CodexSurfaceAskUserOption[] | null;
}

/** Questions for the user. */
export interface CodexSurfaceAskUserRequest {
  /** Questions for the user. */
  kind: 'ask_user';
  /** Opaque and never reused. */
  id: string;
  /** The conversation that asks. */
  conversationId: string;
  /** The turn that asks. */
  turnId: string;
  /** The server item that asks. */
  itemId: string;
  /** The questions. */
  payload: CodexSurfaceAskUserPayload;
}

/** A file to send with a prompt. */
export interface CodexSurfaceAttachment {
  /** Whether the model should see it as an image. */
  type: CodexSurfaceAttachmentKind;
  /** Its absolute path on the server's machine. */
  path: string;
  /** The name to show. By default the file's. */
  name?: string | undefined;
  /** Its media type. */
  mimeType?: string | undefined;
  /** How closely the model looks at an image. */
  detail?: CodexSurfaceImageDetail | undefined;
  /** The URL that the transcript shows an image by. By default a file URL. */
  previewUrl?: string | undefined;
}

/** What an attachment is. */
export type CodexSurfaceAttachmentKind =
  /** A file that the agent is pointed to. */
  | 'file'
  /** An image that the model sees. */
  | 'image';

/** A file that the user attached. */
export interface SurfaceMessageAttachmentPart {
  /** An attached file. */
  type: 'attachment';
  /** The file. */
  attachment: CodexSurfaceMessageAttachment;
}

/** Audio, for a model that hears: WAV, MP3, M4A, WebM or Ogg. Give one of `data`, `url`, `path` and `fileId`. */
export interface CodexSurfaceAudioInput {
  /** A recording. */
  type: 'audio';
  /** The bytes of its file. */
  data?: Uint8Array | string | undefined;
  /** A `data:` or `file:` URL. */
  url?: string | undefined;
  /** Its absolute path on the server's machine. */
  path?: string | undefined;
  /** The id of a file that was uploaded to the model's provider. */
  fileId?: string | undefined;
}

/** Who is signed in. Signed out reads as `loaded`, with no account and `requiresOpenaiAuth` true. */
export interface CodexSurfaceAuthentication {
  /** Whether the account has been read. */
  status: CodexSurfaceCatalogStatus;
  /** The account, if any. */
  account: CodexSurfaceAccount | null;
  /** Whether the model provider needs an account. */
  requiresOpenaiAuth: boolean | null;
  /** Why the account could not be read. */
  error: string | null;
  /** The sign-in under way. */
  login: CodexSurfaceLoginState;
}

/** The automatic reviewer's look at one request. */
export interface CodexSurfaceAutoReview {
  /** The same at its start and its end. */
  id: string;
  /** The tool part that it concerns, if there is one. */
  itemId?: string;
  /** The verdict. */
  status: CodexSurfaceAutoReviewStatus;
  /** The reviewer's reason. */
  rationale?: string;
  /** `low`, `medium`, `high` or `critical`. */
  riskLevel?: string;
  /** What the agent asked for, as the server describes it: a `type` such as `command`, and that type's fields. */
  action: unknown;
}

/** The automatic reviewer's verdict. Only `approved` lets the request through. */
export type CodexSurfaceAutoReviewStatus =
  /** There is none yet. */
  | 'inProgress'
  /** It may happen. */
  | 'approved'
  /** It may not. */
  | 'denied'
  /** The reviewer ran out of time. */
  | 'timedOut'
  /** The review was given up. */
  | 'aborted'
  /** A status from a newer server. */
  | 'unknown';

/** A command that the server still runs for a conversation. */
export interface CodexSurfaceBackgroundCommand {
  /** The id of its tool part. */
  itemId: string;
  /** The command as the agent wrote it. */
  command: string;
  /** Where it runs. */
  cwd: string;
}

/** The changes since a branch. */
export interface CodexSurfaceBaseBranchReview {
  /** The changes since a branch. */
  type: 'baseBranch';
  /** The branch to compare with. */
  branch: string;
}

/** Whether something has been read from the server. */
export type CodexSurfaceCatalogStatus =
  /** It has not been asked for. */
  | 'notLoaded'
  /** It is being read. */
  | 'loading'
  /** It has been read. */
  | 'loaded'
  /** Reading it failed. */
  | 'error';

/** What a patch does to one file. */
export interface CodexSurfaceChangedFile {
  /** Whether the file comes, changes or goes. */
  kind: CodexSurfaceFileChangeKind;
  /** Its path, which is absolute once the model has finished writing the patch. */
  path: string;
  /** Its new path, if it moves. */
  movedTo?: string;
  /** Lines added. */
  addedLines: number;
  /** Lines removed. */
  removedLines: number;
  /** A unified diff with its file header. It is left out of a patch of more than 1 MiB. */
  diff?: string;
  /** With `contentByReference`, a diff past 64 KiB, in its place. */
  diffContent?: CodexSurfaceContentReference;
}

/** A ChatGPT account. */
export interface CodexSurfaceChatgptAccount {
  /** A ChatGPT account. */
  type: 'chatgpt';
  /** Its address. */
  email: string | null;
  /** Its plan, such as `plus`. */
  planType: string;
}

/** A sign-in that the user finishes in a browser. */
export interface CodexSurfaceChatgptLogin {
  /** The id to cancel it with. */
  loginId: string;
  /** The page to open. */
  authUrl: string;
}

/** Where checkpoints are kept, and how much of them. */
export interface CodexSurfaceCheckpointStoreOptions {
  /** The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home. */
  directory?: string | undefined;
  /** The size past which the oldest checkpoints are dropped. Default 2 GiB. */
  maxBytes?: number | undefined;
}

/** How the host introduces itself. */
export interface CodexSurfaceClientInfo {
  /** A name for programs. */
  name: string;
  /** The host's version. */
  version: string;
  /** A name for people. */
  title?: string | undefined;
}

/** A request that `respondToClientRequest` answers. */
export type CodexSurfaceClientRequest =
  /** Questions for the user. */
  | CodexSurfaceAskUserRequest
  /** Consent to an MCP tool call. */
  | CodexSurfaceConfirmToolRequest
  /** An MCP server's form or link. */
  | CodexSurfaceElicitationRequest;

/** The content of a reply. */
export interface CodexSurfaceClientRequestAnswer {
  /** For questions: the answer to each, by question id. */
  answers?: Record<string, CodexSurfaceQuestionAnswer> | undefined;
  /** True dismisses the request. */
  cancelled?: boolean | undefined;
  /** For a confirmation: the user's choice. */
  decision?: CodexSurfaceToolDecision | null | undefined;
  /** For an elicitation: the user's choice. */
  action?: CodexSurfaceElicitationAction | undefined;
  /** For a form that is accepted: the value of each field. */
  content?: Record<string, unknown> | undefined;
}

/** The host's reply to a client request. */
export interface CodexSurfaceClientRequestResponse {
  /** The request's id. */
  id: string;
  /** The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined. */
  payload?: CodexSurfaceClientRequestAnswer | undefined;
}

/** The facts of a command. Its output is the part's `body`. */
export interface CodexSurfaceCommandDetails {
  /** The command as the server runs it, inside its shell wrapper. */
  command: string;
  /** The command without that wrapper, as the agent wrote it. */
  bareCommand: string;
  /** Where it runs. */
  cwd?: string;
  /** How it ended; -1 if it was killed. */
  exitCode?: number;
  /** How long it ran. */
  durationMs?: number;
  /** Each text that the agent typed into it, in order. The server does not store these. */
  terminalInput?: string[];
}

/** The changes of one commit. */
export interface CodexSurfaceCommitReview {
  /** One commit. */
  type: 'commit';
  /** The commit. */
  sha: string;
  /** Its subject, for display. */
  title?: string | undefined;
}

/** A source of settings. */
export interface CodexSurfaceConfigOrigin {
  /** Its kind, such as `user`, `project`, `system` or `sessionFlags`. */
  layer: string;
  /** Its file, or a project's `.codex` folder. */
  path?: string;
}

/** A change to the user's config file. */
export interface CodexSurfaceConfigWritten {
  /** The file. */
  path: string;
  /** A source that outranks the file for this key, so that the change has no effect here. */
  overriddenBy?: CodexSurfaceConfigOrigin;
}

/** The conversation that `configureConversation` is asked about. */
export interface CodexSurfaceConfigureContext {
  /** What is about to happen. */
  operation: CodexSurfaceConfigureOperation;
  /** The conversation, when it exists already. */
  conversationId: string | null;
  /** Its working directory. */
  cwd?: string;
  /** What it is being created with. */
  createOptions?: CreateCodexConversationOptions;
  /** What it was created or loaded with. */
  extensionContext?: unknown;
}

/** What `configureConversation` runs before. */
export type CodexSurfaceConfigureOperation =
  /** Creating or forking. */
  | 'start'
  /** Loading. */
  | 'resume';

/** The content of a `confirm_tool` request. */
export interface CodexSurfaceConfirmToolPayload {
  /** The call. */
  confirmation: CodexSurfaceToolConfirmation;
}

/** An MCP tool call that waits for the user's consent. */
export interface CodexSurfaceConfirmToolRequest {
  /** Consent to an MCP tool call. */
  kind: 'confirm_tool';
  /** Opaque and never reused. */
  id: string;
  /** The conversation that asks. */
  conversationId: string;
  /** The turn that asks. */
  turnId: string | null;
  /** The tool part that it concerns. */
  itemId: string;
  /** The call. */
  payload: CodexSurfaceConfirmToolPayload;
}

/** A piece of the UTF-8 of an image's data URL, a diff or a tool's output. */
export interface CodexSurfaceContentChunk {
  /** Up to 64 KiB, in base64. A chunk may end inside a character. */
  data: string;
  /** The length of the whole content. */
  totalBytes: number;
  /** Where the next chunk begins; null after the last. */
  nextOffset: number | null;
}

/** Names a text that `readContent` and `resolveContent` give. */
export interface CodexSurfaceContentReference {
  /** The SHA-256 of the text's UTF-8, as 64 lower-case hexadecimal digits. */
  contentId: string;
  /** The length of that UTF-8. */
  byteLength: number;
}

/** A conversation's token totals and how full its context is. */
export interface CodexSurfaceContextUsage {
  /** All tokens so far. */
  totalTokens: number;
  /** Input tokens, cached ones included. */
  inputTokens: number;
  /** Input tokens read from the cache. */
  cachedInputTokens: number;
  /** Output tokens, reasoning included. */
  outputTokens: number;
  /** Output tokens spent on reasoning. */
  reasoningOutputTokens: number;
  /** Tokens of the latest model request. */
  lastTotalTokens: number;
  /** The size of the model's context. */
  modelContextWindow: number | null;
  /** The latest request as a share of the context, from 0 to 100. */
  usedPercent: number | null;
}

/** The access that is in force, as the server confirmed it. */
export interface CodexSurfaceConversationAccess {
  /** Whether the agent may ask for more. */
  approvalMode: CodexSurfaceApprovalMode;
  /** The sandbox. */
  permissionMode: CodexSurfacePermissionMode;
  /** The permission profile that defines the sandbox, if one does. */
  profile?: string;
  /** Where it may write besides its directory. */
  writableRoots: string[];
  /** Whether its commands may use the network. */
  network: boolean;
}

/** Whether a conversation works, has failed or waits for the host. */
export interface CodexSurfaceConversationActivity {
  /** The one thing to show. Waiting outranks working, and working outranks an error. */
  status: CodexSurfaceActivityStatus;
  /** The conversation's `busy`. */
  busy: boolean;
  /** Its `activeTurnId`. */
  activeTurnId: string | null;
  /** Its `error`. */
  error: string | null;
  /** What it and its sub-agents have asked the host. */
  requests: CodexSurfacePendingRequest[];
}

/** What `configureConversation` adds to a conversation. */
export interface CodexSurfaceConversationConfig {
  /** Replaces the server's system prompt; the last extension wins. */
  baseInstructions?: string | undefined;
  /** Adds to the system prompt; those of several extensions are joined. */
  developerInstructions?: string | undefined;
  /** Codex settings, by dotted key; those of several extensions are merged. */
  config?: Record<string, unknown> | undefined;
}

/** The model settings of new conversations. */
export interface CodexSurfaceConversationDefaults {
  /** A model's id or name. */
  model?: string | undefined;
  /** One of that model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of that model's tiers. */
  serviceTier?: string | undefined;
  /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
  reasoningSummary?: CodexSurfaceReasoningSummary | undefined;
}

/** One page of a list of conversations. */
export interface CodexSurfaceConversationPage {
  /** The page's conversations. */
  conversations: CodexConversationSummary[];
  /** The `cursor` of the next page; absent after the last. */
  nextCursor?: string;
}

/** Settings to change; the rest stay. */
export interface UpdateCodexConversationSettings {
  /** A model's id. An effort or tier that it lacks goes back to its default. */
  modelId?: string | undefined;
  /** One of the model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of the model's tiers, or `default`. */
  serviceTier?: string | null | undefined;
  /** The access. */
  approvalPreset?: CodexSurfaceApprovalPreset | undefined;
  /** Whether to plan instead of acting. */
  planMode?: boolean | undefined;
  /** Changes to a conversation's access, made after those of `approvalPreset`. */
  access?: CodexSurfaceAccessOptions | undefined;
}

/** The time by which conversations are sorted. */
export type CodexSurfaceConversationSortKey =
  /** When each was made. */
  | 'createdAt'
  /** When each last changed. */
  | 'updatedAt';

/** How a conversation was started. */
export type CodexSurfaceConversationSource =
  /** In Codex's terminal interface. */
  | 'cli'
  /** In an IDE or an app. Codex records this library's conversations so. */
  | 'vscode'
  /** By `codex exec`. */
  | 'exec'
  /** Through Codex's MCP server, or an app-server that was told to record this source. */
  | 'appServer'
  /** By another agent. */
  | 'subAgent';

/** A conversation as a list shows it. */
export interface CodexConversationSummary {
  /** Its id. */
  id: string;
  /** Its name, else the first line of its preview, else `Untitled conversation`; at most 200 characters. */
  title: string;
  /** The first 1,000 characters of its first prompt. */
  preview: string;
  /** Its working directory. */
  cwd: string;
  /** Whether it is working. */
  status: CodexSurfaceSummaryStatus;
  /** How many of its turns are loaded. */
  turnCount: number;
  /** When it was made. */
  createdAt: string;
  /** When it was last used. */
  updatedAt: string;
  /** The id shared by a tree of agents. */
  sessionId?: string;
  /** For a sub-agent, the conversation that started it. */
  parentConversationId?: string;
  /** A sub-agent's name. */
  agentNickname?: string;
  /** A sub-agent's role. */
  agentRole?: string;
  /** The provider of the model that it began with. */
  modelProvider?: string;
  /** Where its directory stood in git when it began. The server knows this once it has stored a turn. */
  git?: CodexSurfaceGitInfo;
  /** True when nothing of it is stored. */
  ephemeral?: boolean;
}

/** How to create or fork a conversation. What is unset follows the selected conversation, or a fork's source. */
export interface CreateCodexConversationOptions extends CodexConversationTools {
  /** A model's id or name. */
  model?: string | undefined;
  /** One of that model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of that model's tiers, or `default`. */
  serviceTier?: string | null | undefined;
  /** Its access. */
  approvalPreset?: CodexSurfaceApprovalPreset | undefined;
  /** In place of a preset. */
  approvalMode?: CodexSurfaceApprovalMode | undefined;
  /** In place of a preset. */
  permissionMode?: CodexSurfacePermissionMode | undefined;
  /** Its working directory. */
  cwd?: string | undefined;
  /** Replaces the server's system prompt. */
  baseInstructions?: string | undefined;
  /** Adds to the system prompt. */
  developerInstructions?: string | undefined;
  /** Codex settings for this conversation, by dotted key. */
  config?: Record<string, unknown> | undefined;
  /** A label that the server stores with it. */
  threadSource?: string | undefined;
  /** Replaces the surface's MCP servers. */
  mcpServers?: readonly CodexSurfaceMcpServer[] | undefined;
  /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
  extensionContext?: unknown;
  /** Record the directory as trusted in the user's config, so that its own config loads. */
  trustProject?: boolean | undefined;
  /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
  useConfiguredAccess?: boolean | undefined;
  /** How much of its reasoning the model sums up. By default as the user's config says, or else `auto`. */
  reasoningSummary?: CodexSurfaceReasoningSummary | undefined;
  /** More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option. */
  extraParams?: Record<string, unknown> | undefined;
  /** Changes to the access that it would otherwise get. */
  access?: CodexSurfaceAccessOptions | undefined;
  /** Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted. */
  ephemeral?: boolean | undefined;
  /** How much of each stored turn is loaded. By default as a fork's source or the surface says. */
  historyItemsView?: CodexSurfaceHistoryItemsView | undefined;
  /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
  checkpoints?: boolean | undefined;
}

/** Who holds Amazon Bedrock credentials. */
export type CodexSurfaceCredentialSource =
  /** Codex. */
  | 'codexManaged'
  /** The AWS tools. */
  | 'awsManaged';

/** A credit balance. */
export interface CodexSurfaceCredits {
  /** Whether any are left. */
  hasCredits: boolean;
  /** Whether they never run out. */
  unlimited: boolean;
  /** The amount, as a decimal. */
  balance: string | null;
}

/** A review in the host's own words. */
export interface CodexSurfaceCustomReview {
  /** Whatever the instructions say. */
  type: 'custom';
  /** What to look at. */
  instructions: string;
}

/** The tokens of one day. */
export interface CodexSurfaceDailyUsage {
  /** The day, such as `2026-01-31`. */
  startDate: string;
  /** Its tokens. */
  tokens: string;
}

/** A sign-in that the user finishes on any device. */
export interface CodexSurfaceDeviceCodeLogin {
  /** The id to cancel it with. */
  loginId: string;
  /** The page to open. */
  verificationUrl: string;
  /** The code to type there. */
  userCode: string;
}

/** How much a diagnostic matters. */
export type CodexSurfaceDiagnosticLevel =
  /** Nothing was lost. */
  | 'info'
  /** Something was skipped or needs attention. */
  | 'warning'
  /** Something failed with no caller to tell. */
  | 'error';

/** The settings that hold in a directory. They may include tokens. */
export interface CodexSurfaceEffectiveConfig {
  /** Every layer merged, with the keys of `config.toml`. A setting that no layer gives is null or absent. */
  config: Record<string, unknown>;
  /** Where each value comes from, by dotted key. */
  origins: Record<string, CodexSurfaceConfigOrigin>;
}

/** What an MCP server asks. Its words are that server's, so show them as text and name the server. */
export interface CodexSurfaceElicitation {
  /** The MCP server's name. */
  serverName: string;
  /** Whether it is a form or a link. */
  mode: CodexSurfaceElicitationMode;
  /** What to tell the user. */
  message: string;
  /** For a form: a JSON Schema of the answer's `content`. */
  requestedSchema?: unknown;
  /** For a link: the http or https page to open, once the user agrees. */
  url?: string;
  /** The request's `_meta`. */
  meta?: unknown;
  /** It has no `request`. Saying so lets a program without `mcpElicitation` handle only the other two kinds. */
  [absent: `${string}request`]: never;
}

/** The user's answer to an MCP server. The turn goes on after each. */
export type CodexSurfaceElicitationAction =
  /** The form is filled in, or the user will open the link. */
  | 'accept'
  /** The user said no. */
  | 'decline'
  /** The user left without choosing. */
  | 'cancel';

/** What an MCP server puts to the user. */
export type CodexSurfaceElicitationMode =
  /** Fields to fill in. */
  | 'form'
  /** A page to visit. */
  | 'url';

/** An MCP server's form or link for the user. It comes only with `mcpElicitation`. */
export interface CodexSurfaceElicitationRequest {
  /** An MCP server's form or link. */
  kind: 'elicitation';
  /** Opaque and never reused. */
  id: string;
  /** The conversation that asks. */
  conversationId: string;
  /** The turn that asks. */
  turnId: string | null;
  /** The tool part of that server's running call. With no such call, or several, it is the request's own id. */
  itemId: string;
  /** What is asked. */
  payload: CodexSurfaceElicitation;
}

/** The kinds of failure, named for what the host does next. */
export type CodexSurfaceErrorCode =
  /** Correct the argument or option that the message names. Nothing changed. */
  | 'invalid_argument'
  /** The conversation, turn, request or queued prompt is unknown or already settled. Refresh your view. */
  | 'not_found'
  /** A turn is running. Wait for it or interrupt it, then call again. */
  | 'busy'
  /** The action does not apply now, such as a steer with no turn. Read the snapshot. */
  | 'invalid_state'
  /** The conversation's queue is full. Wait, or delete a queued prompt. */
  | 'queue_full'
  /** Time ran out, and the server may still act. Read the conversation before you try again. */
  | 'timeout'
  /** The host cancelled the call. */
  | 'cancelled'
  /** The server did not take the request. Sending it again later is safe. */
  | 'overloaded'
  /** The server is gone or out of reach, and may or may not have acted. Read the conversation before you retry. */
  | 'connection_lost'
  /** Install Codex, or say where it is. */
  | 'codex_not_found'
  /** Sign in, or give the right bearer token. */
  | 'authentication_required'
  /** The surface is closed. Create another. */
  | 'closed'
  /** The server refused the request. Show the message. */
  | 'rejected'
  /** The server's answer could not be read. Check that its version is supported. */
  | 'protocol_error'
  /** The server's answer is past a size limit. Ask for less, or raise the limit. */
  | 'too_large'
  /** The turn failed; the error carries the turn's own. The conversation takes another prompt. */
  | 'turn_failed'
  /** The prompt started no turn: it was a command, or it left the queue by another way. */
  | 'no_turn'
  /** The answer is missing, or is not the JSON that was asked for. Ask again. */
  | 'invalid_output'
  /** The replica missed an event and is unchanged. Replace it with a fresh snapshot. */
  | 'sequence_gap'
  /** The host's own callback failed. Mend it. */
  | 'callback_failed'
  /** A fault in this library. Please report it. */
  | 'internal'
  /** Another process has the conversation open. Close it there, or only read its history. */
  | 'conversation_locked'
  /** The codex that was found is too old. Update it. */
  | 'unsupported_version'
  /** The turn was interrupted before it gave the answer that was asked for. */
  | 'interrupted'
  /** The side that serves a remote surface does not allow this. Nothing changed. */
  | 'forbidden'
  /** The turn used more tokens than `maxTokens`, and was stopped. The conversation takes another prompt. */
  | 'budget_exceeded'
  /** No checkpoint could be taken, so the turn was not started, or the store or a file could not be read or written. */
  | 'checkpoint_failed'
  /** Restoring files would lose somebody's work. Ask `restoreFiles` which, and whether to force it. */
  | 'file_conflict';

/** The search for `codex`. */
export interface CodexSurfaceExecutableDiscovery {
  /** The binary of an installed Codex package. The Node and Python packages fill it in. */
  packageBinary?: string | undefined;
  /** How long a login shell has to print its `PATH`. Default 5,000. */
  shellTimeoutMs?: number | undefined;
}

/** The agent's current list of steps. */
export interface CodexSurfaceExecutionPlan {
  /** The turn that wrote it. */
  turnId: string;
  /** Why these steps. */
  explanation: string | null;
  /** The steps, in order. */
  steps: CodexSurfacePlanStep[];
  /** The same as a Markdown task list. */
  markdown: string;
  /** When it last changed. */
  updatedAt: string;
}

/** The tokens of one turn. */
export interface CodexSurfaceExecutionUsage {
  /** Whether this surface saw the turn begin. */
  observedStart: boolean;
  /** The latest model request. */
  last: CodexSurfaceTokenUsage;
  /** The whole conversation. */
  total: CodexSurfaceTokenUsage;
  /** This turn alone; null when its starting totals are not known. */
  execution: CodexSurfaceTokenUsage | null;
  /** The model that used them; the server does not report it. */
  model: string | null;
}

/** What may be done with files. */
export type CodexSurfaceFileAccess =
  /** Read them. */
  | 'read'
  /** Read and change them. */
  | 'write'
  /** Nothing. */
  | 'deny';

/** What a tool call does to a file. */
export type CodexSurfaceFileAction =
  /** It reads it. */
  | 'read'
  /** It changes it. */
  | 'edit'
  /** It makes it. */
  | 'create';

/** What a patch does to a file. A kind not listed here reads as `update`. */
export type CodexSurfaceFileChangeKind =
  /** It writes the whole file. */
  | 'add'
  /** It edits or moves the file. */
  | 'update'
  /** It removes the file. */
  | 'delete';

/** Access to files. */
export interface CodexSurfaceFilesystemPermission {
  /** To files. */
  kind: 'filesystem';
  /** What may be done. */
  access: CodexSurfaceFileAccess;
  /** A path, a glob or the name of a special place. */
  path: string;
}

/** Options of `generateText`. */
export interface CodexSurfaceGenerateTextOptions extends CodexSurfaceAbortable {
  /** A model's id or name. */
  model?: string | undefined;
  /** One of that model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of that model's tiers, or `default`. */
  serviceTier?: string | null | undefined;
  /** The working directory. */
  cwd?: string | undefined;
  /** Replaces the server's system prompt. */
  baseInstructions?: string | undefined;
  /** Adds to the system prompt. */
  developerInstructions?: string | undefined;
  /** A JSON Schema that the answer must fit. */
  outputSchema?: unknown;
  /** Images; other files are refused. */
  attachments?: readonly CodexSurfaceAttachment[] | undefined;
  /** Lets the model read files. Either way it has the MCP servers and web search of the user's configuration. */
  tools?: CodexSurfaceGenerateTextTools | undefined;
  /** Interrupt and fail with `timeout` after this long. Default 120,000. */
  timeoutMs?: number | undefined;
  /** Images and audio that are not attached files. */
  inputs?: readonly CodexSurfacePromptInput[] | undefined;
}

/** The tools that `generateText` can offer. */
export type CodexSurfaceGenerateTextTools =
  /** Commands that only read. */
  | 'read-only';

/** The answer to a prompt outside any conversation. */
export interface CodexSurfaceGeneratedText {
  /** The model's last message. */
  text: string;
}

/** A place in a git repository. */
export interface CodexSurfaceGitInfo {
  /** The branch. */
  branch?: string;
  /** The commit. */
  sha?: string;
  /** The URL of the remote `origin`. */
  originUrl?: string;
}

/** An objective that the agent keeps starting turns for. */
export interface CodexSurfaceGoal {
  /** The conversation. */
  threadId: string;
  /** What to achieve. */
  objective: string;
  /** Where it stands. */
  status: CodexSurfaceGoalStatus;
  /** The most tokens to spend on it. */
  tokenBudget: number | null;
  /** Tokens spent. */
  tokensUsed: number;
  /** Time spent. */
  timeUsedSeconds: number;
  /** When it was set, in Unix seconds. */
  createdAt: number;
  /** When it last changed, in Unix seconds. */
  updatedAt: number;
}

/** Where a goal stands. A status not listed here reads as `blocked`. */
export type CodexSurfaceGoalStatus =
  /** The agent is working on it. */
  | 'active'
  /** It was put aside. */
  | 'paused'
  /** The account's limit stopped it. */
  | 'usageLimited'
  /** Its token budget is spent. */
  | 'budgetLimited'
  /** It is achieved. */
  | 'complete'
  /** The agent cannot go on. */
  | 'blocked';

/** A conversation's whole transcript. */
export interface CodexConversationHistory {
  /** The conversation. */
  conversationId: string;
  /** Its messages, oldest first. */
  messages: SurfaceMessage[];
  /** The server's view of it. */
  threadStatus: CodexSurfaceThreadStatus | null;
}

/** How much of a stored turn is loaded. */
export type CodexSurfaceHistoryItemsView =
  /** All of it. */
  | 'full'
  /** Its prompt and its last answer. `loadTurnHistory` loads the rest. */
  | 'summary';

/** One older page. */
export interface CodexConversationHistoryPage {
  /** The conversation. */
  conversationId: string;
  /** The messages that the page added, oldest first. */
  messages: SurfaceMessage[];
  /** Whether there are more. */
  hasOlder: boolean;
}

/** Why a transcript was replaced. */
export type CodexSurfaceHistoryReason =
  /** A handle loaded it. */
  | 'load'
  /** It was selected, or the surface reconnected. */
  | 'resume'
  /** It is a new fork. */
  | 'fork'
  /** Turns were deleted. */
  | 'rollback'
  /** It was read in full, changed by another client or forgotten. */
  | 'resync'
  /** A turn that was a summary began or ended loading in full. */
  | 'details'
  /** It was idle for `releaseIdleAfterMs`, and is empty until its next action. */
  | 'released';

/** How much of a history is loaded. */
export interface CodexConversationHistoryState {
  /** Whether older pages load unasked. */
  loadingStrategy: CodexSurfaceLoadingStrategy;
  /** Whether the server has older turns. */
  hasOlder: boolean;
  /** Whether an older page is being read. */
  loadingOlder: boolean;
  /** Whether every turn is loaded. */
  fullyLoaded: boolean;
  /** `summary` while pages load as summaries. Absent means `full`. */
  itemsView?: CodexSurfaceHistoryItemsView;
}

/** What a hook decides. With neither field, the agent goes on as it would have. */
export interface CodexSurfaceHookAnswer {
  /** Why the call, the result, the prompt or the stop is refused. */
  block?: string | undefined;
  /** More for the model to know, as a developer message. Before a stop it is not used. */
  context?: string | undefined;
}

/** Something that a hook said. */
export interface CodexSurfaceHookEntry {
  /** `warning`, `stop`, `feedback` or `error`. */
  kind: string;
  /** The words. */
  text: string;
}

/** What one hook said to the model. */
export interface CodexSurfaceHookPromptFragment {
  /** The run of the hook. */
  hookRunId: string;
  /** The text. */
  text: string;
}

/** One run of a Codex hook. */
export interface CodexSurfaceHookRun {
  /** The same at its start and its end. */
  id: string;
  /** What it runs on, such as `preToolUse`, `userPromptSubmit` or `stop`. */
  eventName: string;
  /** Where it stands. */
  status: CodexSurfaceHookStatus;
  /** The file that defines it. */
  sourcePath: string;
  /** The label that its definition gives for while it runs. */
  statusMessage?: string;
  /** How long it took. */
  durationMs?: number;
  /** What it told the user. The context that it gave the model is left out. */
  entries: CodexSurfaceHookEntry[];
}

/** Where a hook's run stands. */
export type CodexSurfaceHookStatus =
  /** It runs. */
  | 'running'
  /** It ended with no objection. */
  | 'completed'
  /** It failed or ran out of time. */
  | 'failed'
  /** It objected to what it ran on. */
  | 'blocked'
  /** It asked Codex not to go on. */
  | 'stopped'
  /** A status from a newer server. */
  | 'unknown';

/** A prompt that the model has not seen yet. */
export interface CodexSurfaceHookedPrompt {
  /** The conversation that gets it, which may be a sub-agent's. */
  conversationId: string;
  /** For a sub-agent, the conversation that the host started. */
  rootConversationId?: string;
  /** The turn that it starts or steers. */
  turnId: string;
  /** Its text. */
  prompt: string;
  /** What the host's conversation was created or loaded with. */
  extensionContext?: unknown;
}

/** A turn that the agent wants to end. */
export interface CodexSurfaceHookedStop {
  /** Its conversation. */
  conversationId: string;
  /** The turn. */
  turnId: string;
  /** The agent's last message, which may be empty. */
  text: string;
  /** Whether a hook has sent the agent back to work in this turn already. */
  wasSentBack: boolean;
  /** What the conversation was created or loaded with. */
  extensionContext?: unknown;
}

/** A command, patch or tool call, before it runs or with its result. */
export interface CodexSurfaceHookedTool {
  /** The conversation that makes the call, which may be a sub-agent's. */
  conversationId: string;
  /** For a sub-agent, the conversation that the host started. */
  rootConversationId?: string;
  /** The turn that makes the call. */
  turnId: string;
  /** The call's id, which is the same before and after. */
  callId: string;
  /** What kind of call it is. */
  kind: CodexSurfaceHookedToolKind;
  /** The tool, as Codex names it to hooks: `Bash`, `apply_patch`, a host tool's name, and so on. */
  name: string;
  /** The command line, or the text of the patch. */
  command?: string;
  /** What the model passed. */
  input: unknown;
  /** After the call, what the model is about to be shown. */
  output?: unknown;
  /** What the host's conversation was created or loaded with. */
  extensionContext?: unknown;
}

/** The kinds of call that a hook sees. */
export type CodexSurfaceHookedToolKind =
  /** A shell command. */
  | 'command'
  /** A patch to files. */
  | 'patch'
  /** Any other tool: the host's, an MCP server's or Codex's own. */
  | 'tool';

/** How closely the model looks at an image. */
export type CodexSurfaceImageDetail =
  /** As the model sees fit. */
  | 'auto'
  /** At low resolution. */
  | 'low'
  /** At high resolution. */
  | 'high'
  /** At its own resolution. */
  | 'original';

/** An image that the model sees: PNG, JPEG, GIF or WebP. Give one of `data`, `url` and `fileId`. */
export interface CodexSurfaceImageInput {
  /** An image. */
  type: 'image';
  /** The bytes of its file. */
  data?: Uint8Array | string | undefined;
  /** A `data:` or `file:` URL. Codex fetches nothing from the web. */
  url?: string | undefined;
  /** The id of a file that was uploaded to the model's provider. */
  fileId?: string | undefined;
  /** How closely the model looks at it. */
  detail?: CodexSurfaceImageDetail | undefined;
}

/** A user's own spending limit. */
export interface CodexSurfaceIndividualLimit {
  /** The amount allowed, as a decimal. */
  limit: string;
  /** The amount used, as a decimal. */
  used: string;
  /** The share left, from 0 to 100. */
  remainingPercent: number;
  /** When it resets, in Unix seconds. */
  resetsAt: number;
}

/** How a prompt was entered. */
export type CodexSurfaceInputMethod =
  /** By keyboard. */
  | 'typed'
  /** By voice. */
  | 'dictated';

/** Options of `interrupt`. */
export interface CodexSurfaceInterruptOptions {
  /** Leave the turn's commands and sub-agents running. */
  keepCommands?: boolean | undefined;
}

/** Why a turn was interrupted. A reason not listed here reads as `other`. */
export type CodexSurfaceInterruption =
  /** This surface stopped it: by `interrupt`, a time-out or a caller that left. */
  | 'stopped'
  /** The server exited, or the connection dropped, while it ran. */
  | 'connectionLost'
  /** A reason that this release does not know. */
  | 'other';

/** Items that a list takes over from its earlier value. The items given with it fill the other places, in order. */
export interface CodexSurfaceKeptRun {
  /** The place of the first in the new list. */
  index: number;
  /** Its place in the earlier list. */
  source: number;
  /** How many there are. */
  count: number;
}

/** Which end of a server item an event reports. */
export type CodexSurfaceLifecycle =
  /** Its start. */
  | 'started'
  /** Its end. */
  | 'completed';

/** Which conversations to list. */
export interface CodexSurfaceListConversationsOptions {
  /** List the archived ones instead. */
  archived?: boolean | undefined;
  /** Only those in one of these directories. */
  cwd?: string | readonly string[] | undefined;
  /** The most to return. By default all, or for one page 25; a page holds at most 100. */
  limit?: number | undefined;
  /** Only those whose title holds this text. */
  searchTerm?: string | undefined;
  /** Only those that began with one of these model providers. By default all. */
  modelProviders?: readonly string[] | undefined;
  /** Only those that were started in one of these ways. By default those that a person works in. */
  sources?: readonly CodexSurfaceConversationSource[] | undefined;
  /** Only the sub-agents that this conversation started. */
  parentConversationId?: string | undefined;
  /** The time to sort by. Default `updatedAt`. */
  sortBy?: CodexSurfaceConversationSortKey | undefined;
  /** Put the oldest first. */
  oldestFirst?: boolean | undefined;
  /** Go on from a page's `nextCursor`. Give the other options as for that page. */
  cursor?: string | undefined;
}

/** Options of `listModels`. */
export interface CodexSurfaceListModelsOptions {
  /** Also list hidden models. */
  includeHidden?: boolean | undefined;
  /** Ask the server even if the catalog is loaded. Default true. */
  forceReload?: boolean | undefined;
}

/** Options of `listSkills`. */
export interface CodexSurfaceListSkillsOptions {
  /** The directory whose skills to list. By default the surface's. */
  cwd?: string | undefined;
  /** Make the server scan its disk again. */
  forceReload?: boolean | undefined;
}

/** Options of `startLiveChat`. Experimental. */
export interface StartCodexLiveChatOptions {
  /** The WebRTC offer. It needs an audio track and a data channel named `oai-events`. */
  sdp: string;
  /** The realtime model, in place of the configured one. */
  model?: string | undefined;
  /** The version of the provider's protocol. Default `v3`. */
  version?: CodexSurfaceRealtimeVersion | undefined;
  /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
  voice?: string | undefined;
  /** Replaces the realtime model's instructions. Null gives it none. */
  prompt?: string | null | undefined;
  /** Whether the model is told of the conversation and its directory. Default true. */
  includeStartupContext?: boolean | undefined;
  /** Whether the agent is given what was said last when the session ends. Default false. */
  flushTranscriptTailOnSessionEnd?: boolean | undefined;
}

/** How to load a conversation. */
export interface LoadCodexConversationOptions extends CodexConversationTools {
  /** A new working directory. */
  cwd?: string | undefined;
  /** When older history loads. By default as the surface says. */
  loadingStrategy?: CodexSurfaceLoadingStrategy | undefined;
  /** Replaces the surface's MCP servers. A server that already runs the conversation keeps those that it has. */
  mcpServers?: readonly CodexSurfaceMcpServer[] | undefined;
  /** Handed back to the host's tools and `configureConversation`; never sent to the server. */
  extensionContext?: unknown;
  /** Record the directory as trusted in the user's config, so that its own config loads. */
  trustProject?: boolean | undefined;
  /** More parameters for this call's `thread/resume`, untouched. None may bear on access or have an option. */
  extraParams?: Record<string, unknown> | undefined;
  /** How much of each stored turn is loaded. By default as the surface says. `full` also fills the turns held. */
  historyItemsView?: CodexSurfaceHistoryItemsView | undefined;
  /** Keep only references to the large content of the turns that load from now on. By default as the surface says. */
  contentByReference?: boolean | undefined;
  /** Record its directory before and after every turn, for `restoreFiles`. By default as the surface says. */
  checkpoints?: boolean | undefined;
}

/** When older history loads. */
export type CodexSurfaceLoadingStrategy =
  /** In the background, right after the first page. */
  | 'eager'
  /** When the host calls `loadOlderHistory`. */
  | 'lazy';

/** The progress of a sign-in. */
export interface CodexSurfaceLoginState {
  /** Where it stands. */
  status: CodexSurfaceLoginStatus;
  /** The id to cancel it with. */
  loginId: string | null;
  /** The page that the user must open. */
  authUrl: string | null;
  /** Why it failed. */
  error: string | null;
}

/** Where a sign-in stands. */
export type CodexSurfaceLoginStatus =
  /** None is under way. */
  | 'idle'
  /** The server is preparing it. */
  | 'starting'
  /** It waits for the user. */
  | 'pending'
  /** It succeeded. */
  | 'completed'
  /** It was cancelled. */
  | 'cancelled'
  /** It failed. */
  | 'error';

/** When an MCP server's tools need the user's consent. */
export type CodexSurfaceMcpApprovalMode =
  /** As each tool's annotations suggest. */
  | 'auto'
  /** Always. */
  | 'prompt'
  /** Unless the tool only reads. */
  | 'writes'
  /** Never. */
  | 'approve';

/** How the user is signed in to an MCP server. */
export type CodexSurfaceMcpAuth =
  /** It has no sign-in. */
  | 'unsupported'
  /** It has one, and the user has not used it. */
  | 'notLoggedIn'
  /** By a token in its settings. */
  | 'bearerToken'
  /** By OAuth. */
  | 'oAuth'
  /** Codex cannot tell. */
  | 'unknown';

/** An MCP server at an address. */
export interface CodexSurfaceMcpHttp {
  /** Over HTTP. */
  type: 'http';
  /** An http or https URL. */
  url: string;
}

/** A sign-in to an MCP server that the user finishes in a browser. */
export interface CodexSurfaceMcpLogin {
  /** The page to open. */
  authorizationUrl: string;
  /** The id that `mcpServer.loginCompleted` repeats. */
  loginId?: string;
}

/** Options of `startMcpLogin`. */
export interface CodexSurfaceMcpLoginOptions {
  /** The OAuth scopes to ask for. By default the server's. */
  scopes?: readonly string[] | undefined;
  /** How long the user has to finish. */
  timeoutMs?: number | undefined;
}

/** An MCP server for the agent to use. */
export interface CodexSurfaceMcpServer {
  /** Unique; letters, digits, `_` and `-`, starting with a letter or digit. */
  name: string;
  /** How to reach it. */
  transport: CodexSurfaceMcpTransport;
  /** When its tools need the user's consent. */
  toolApprovalMode?: CodexSurfaceMcpApprovalMode | undefined;
  /** Whether the conversation fails to start without it. */
  required?: boolean | undefined;
  /** The only tools to offer. */
  enabledTools?: readonly string[] | undefined;
  /** How long it has to start. */
  startupTimeoutMs?: number | undefined;
  /** How long a call may take. */
  toolTimeoutMs?: number | undefined;
}

/** An MCP server that Codex knows. */
export interface CodexSurfaceMcpServerInfo {
  /** Its name. */
  name: string;
  /** Where it stands in the conversation. Absent in the surface's list, since each conversation starts its own. */
  state?: CodexSurfaceMcpServerState;
  /** How the user is signed in to it. */
  auth: CodexSurfaceMcpAuth;
  /** Its tools, by name. */
  tools: CodexSurfaceMcpToolInfo[];
  /** Why its tools could not be listed. */
  error?: string;
}

/** Where an MCP server stands in a conversation. */
export type CodexSurfaceMcpServerState =
  /** Nothing has needed it yet. */
  | 'notStarted'
  /** It is starting. A turn may begin without its tools. */
  | 'starting'
  /** Its tools can be called. */
  | 'ready'
  /** It waits for `startMcpLogin`. */
  | 'loginRequired'
  /** It did not start. */
  | 'failed'
  /** Its start was given up. */
  | 'cancelled'
  /** It is turned off. */
  | 'disabled'
  /** A state from a newer server. */
  | 'unknown';

/** An MCP server that Codex starts. */
export interface CodexSurfaceMcpStdio {
  /** By starting it. */
  type: 'stdio';
  /** The program. */
  command: string;
  /** Its arguments. */
  args?: readonly string[] | undefined;
  /** Its working directory, an absolute path. */
  cwd?: string | undefined;
  /** Variables to set. */
  env?: Record<string, string | undefined> | undefined;
  /** Variables to pass on from the server's environment. */
  envVars?: readonly string[] | undefined;
}

/** A tool of an MCP server. */
export interface CodexSurfaceMcpToolInfo {
  /** Its name. */
  name: string;
  /** A name for people. */
  title?: string;
  /** What it does. */
  description?: string;
  /** A JSON Schema of its arguments. */
  inputSchema: unknown;
  /** MCP's hints about it, such as `readOnlyHint`. */
  annotations?: unknown;
}

/** How Codex reaches an MCP server. */
export type CodexSurfaceMcpTransport =
  /** By starting it. */
  | CodexSurfaceMcpStdio
  /** Over HTTP. */
  | CodexSurfaceMcpHttp;

/** An image. */
export interface CodexSurfaceMedia {
  /** A data or file URL or, with `contentByReference`, a reference for `resolveContent`. */
  url: string;
  /** Text in its place. */
  alt?: string;
  /** A caption. */
  title?: string;
  /** Its media type. */
  mimeType?: string;
  /** The prompt that generated it. */
  prompt?: string;
  /** Its width in pixels. */
  width?: number;
  /** Its height in pixels. */
  height?: number;
}

/** An image that the agent made or looked at. */
export interface SurfaceMessageMediaPart {
  /** An image. */
  type: 'media';
  /** The image. */
  media: CodexSurfaceMedia;
  /** The server item that it comes from. */
  itemId?: string;
  /** `commentary` for an image that is not the answer. */
  phase?: CodexSurfacePhase;
}

/** Points the agent to an app. A plugin, a skill or a file is mentioned in `content`. */
export interface CodexSurfaceMentionInput {
  /** An app. */
  type: 'mention';
  /** The name to show. */
  name: string;
  /** Its address, such as `app://ID`. */
  path: string;
}

/** What a mention names. */
export type CodexSurfaceMentionKind =
  /** An enabled skill, which the agent is given. */
  | 'skill'
  /** An installed plugin. */
  | 'plugin'
  /** A file, whose path the model reads. */
  | 'file'
  /** Something that only the host knows, such as a person or a ticket. */
  | 'custom';

/** One row of a transcript. An assistant message holds all output between two breaks, in arrival order. */
export interface SurfaceMessage {
  /** Unique within its conversation, and the same after a reload. */
  id: string;
  /** Set for a steer or a compaction marker. */
  kind?: CodexSurfaceMessageKind;
  /** Who wrote it. */
  role: CodexSurfaceRole;
  /** Whether it may still grow. */
  status: CodexSurfaceMessageStatus;
  /** Its content. */
  parts: SurfaceMessagePart[];
  /** When it was made. */
  createdAt?: string;
  /** Its turn. A prompt has none until the server accepts it. */
  turnId?: string;
  /** `conversationId`, `turnId` and facts particular to the message. */
  metadata?: Record<string, unknown>;
}

/** An attached file as a transcript shows it. */
export interface CodexSurfaceMessageAttachment {
  /** Whether it is an image. */
  kind: CodexSurfaceAttachmentKind;
  /** The name to show. */
  name: string;
  /** Where it is on the server's machine. */
  path?: string;
  /** Where to load an image from or, with `contentByReference`, a reference for `resolveContent`. */
  url?: string;
  /** Its media type. */
  mimeType?: string;
  /** An image's width in pixels. */
  width?: number;
  /** An image's height in pixels. */
  height?: number;
  /** How closely the model was asked to look at an image. */
  detail?: CodexSurfaceImageDetail;
}

/** The messages that break a turn's output in two. */
export type CodexSurfaceMessageKind =
  /** Marks where the context was compacted. */
  | 'compaction'
  /** A prompt sent into a running turn. */
  | 'steer';

/** Whether a message may still grow. */
export type CodexSurfaceMessageStatus =
  /** It is finished. */
  | 'complete'
  /** It is being written. */
  | 'streaming'
  /** Its turn failed. */
  | 'error';

/** What a safety review found. */
export interface CodexSurfaceMisalignmentErrorDetails {
  /** The kind of finding. */
  errorType: string | null;
  /** The finding in full. */
  detailedExplanation: string | null;
  /** The correction that the review proposes. */
  steer: CodexSurfaceMisalignmentSteer | null;
  /** What was reviewed. */
  reviewTarget: string | null;
}

/** A correction proposed by a safety review. */
export interface CodexSurfaceMisalignmentSteer {
  /** Its text. */
  message: string;
}

/** A model that conversations can use. */
export interface CodexSurfaceModel {
  /** Its id in the catalog. */
  id: string;
  /** Its name at the provider. */
  model: string;
  /** The name to show. */
  displayName: string;
  /** What it is good for. */
  description?: string;
  /** Whether pickers should leave it out. */
  hidden?: boolean;
  /** Whether it is the server's default. */
  isDefault?: boolean;
  /** The efforts that it takes. */
  supportedReasoningEfforts?: CodexSurfaceReasoningEffortOption[];
  /** The effort used when none is given. */
  defaultReasoningEffort?: string;
  /** The service tiers that it takes. */
  serviceTiers?: CodexSurfaceServiceTier[];
  /** The tier used when none is given. */
  defaultServiceTier?: string;
  /** The server's `inputModalities`, `serviceTiers`, `supportsPersonality`, `upgrade` and `upgradeInfo`. */
  providerMetadata?: Record<string, unknown>;
}

/** Access to the network. */
export interface CodexSurfaceNetworkPermission {
  /** To the network. */
  kind: 'network';
  /** Whether it would be on. */
  enabled: boolean;
  /** The host to reach. */
  host?: string;
  /** The protocol to use. */
  protocol?: string;
}

/** Options of `onNotification`. */
export interface CodexSurfaceNotificationOptions {
  /** The only methods to hear. By default all, deltas included. */
  methods?: readonly string[] | undefined;
}

/** What caused an event. */
export type CodexSurfaceEventOrigin =
  /** A call by the host. */
  | 'action'
  /** The server. */
  | 'notification'
  /** The surface's own work: connecting, paging and cleaning up. */
  | 'lifecycle';

/** A piece of a message. */
export type SurfaceMessagePart =
  /** Text. */
  | SurfaceMessageTextPart
  /** A reasoning summary. */
  | SurfaceMessageReasoningPart
  /** A host's note. */
  | SurfaceMessageStatusPart
  /** An async question. */
  | SurfaceMessageQuestionPart
  /** An attached file. */
  | SurfaceMessageAttachmentPart
  /** An image. */
  | SurfaceMessageMediaPart
  /** A tool call. */
  | SurfaceMessageToolPart;

/** An approval or client request, without its content. */
export interface CodexSurfacePendingRequest {
  /** The id to answer with. */
  id: string;
  /** The conversation that asks. */
  conversationId: string;
  /** What it is. */
  kind: CodexSurfacePendingRequestKind;
}

/** The kinds of pending request. */
export type CodexSurfacePendingRequestKind =
  /** An approval. */
  | 'approval'
  /** A client request that holds up the agent. */
  | 'clientRequest'
  /** A question in a message, which does not hold it up. */
  | 'asyncQuestion';

/** The sandbox, in place of a preset. */
export type CodexSurfacePermissionMode =
  /** Reading only. */
  | 'read-only'
  /** Writing in the conversation's directory. */
  | 'workspace-write'
  /** No sandbox. */
  | 'full-access';

/** A named level of access. */
export interface CodexSurfacePermissionProfile {
  /** Its id, such as `:workspace`. */
  id: string;
  /** What it allows. */
  description: string | null;
  /** Whether this installation may use it. */
  allowed: boolean;
}

/** The role of assistant text. A phase not listed here is left out. */
export type CodexSurfacePhase =
  /** A remark made while working. */
  | 'commentary'
  /** A piece of the answer, with more work to come. */
  | 'partial_answer'
  /** The answer. */
  | 'final_answer';

/** One step of a plan. */
export interface CodexSurfacePlanStep {
  /** What is to be done. */
  step: string;
  /** How far it is. */
  status: CodexSurfacePlanStepStatus;
}

/** How far a step is. A status not listed here reads as `pending`. */
export type CodexSurfacePlanStepStatus =
  /** Under way. */
  | 'inProgress'
  /** Done. */
  | 'completed'
  /** Not begun. */
  | 'pending';

/** An installed plugin. */
export interface CodexSurfacePlugin {
  /** Its id. */
  id: string;
  /** Its name. */
  name: string;
  /** The name to show. */
  displayName: string;
  /** Whether it is on. */
  enabled: boolean;
  /** What it does, in a line. */
  shortDescription?: string;
  /** What it does. */
  longDescription?: string;
  /** Its colour. */
  brandColor?: string;
  /** An https or data URL of its icon. */
  iconUrl?: string;
  /** The same for dark backgrounds. */
  iconUrlDark?: string;
}

/** A place in a surface's events. Every snapshot carries one. */
export interface CodexSurfacePosition {
  /** The surface instance. */
  streamId: string;
  /** The last event seen. */
  seq: number;
}

/** The snapshot fields that older messages change. */
export interface CodexSurfacePrependedState {
  /** Whether the first page is being read. */
  historyLoading: boolean;
  /** How much of the history is loaded. */
  historyState: CodexConversationHistoryState;
  /** The ids of `turns`. */
  turnIds: string[];
  /** The turns of this batch alone, oldest first. */
  turns: CodexSurfaceTurn[];
}

/** What the user typed in a conversation's last 100 turns. */
export interface CodexConversationPromptHistory {
  /** The conversation. */
  conversationId: string;
  /** The prompts, oldest first. */
  prompts: string[];
}

/** One more piece of a prompt. */
export type CodexSurfacePromptInput =
  /** An image. */
  | CodexSurfaceImageInput
  /** A recording. */
  | CodexSurfaceAudioInput
  /** An app. */
  | CodexSurfaceMentionInput;

/** Something that the user picked while typing. */
export interface CodexPromptMention {
  /** A mention. */
  type: 'mention';
  /** What it names. */
  kind: CodexSurfaceMentionKind;
  /** The path of a skill or a file, the id of a plugin, or an id of the host's own. */
  id: string;
  /** What the user sees, exactly as it is to be shown. */
  label: string;
  /** The name that the model reads. For a skill it is the skill's name. */
  value: string;
  /** The host's group for it. It is not sent to the server. */
  groupId?: string | undefined;
}

/** One piece of a prompt's `content`. */
export type CodexPromptPart =
  /** Text. */
  | CodexPromptText
  /** A mention. */
  | CodexPromptMention;

/** Plain text between mentions. */
export interface CodexPromptText {
  /** Text. */
  type: 'text';
  /** The text. */
  text: string;
}

/** The answer to one question. */
export interface CodexSurfaceQuestionAnswer {
  /** The chosen labels, or free text. */
  answers: readonly string[];
}

/** How questions arrived. */
export type CodexSurfaceQuestionDelivery =
  /** As a tool call, which waits for the reply. */
  | 'tool'
  /** In a message; the answer is sent as a steer or a prompt. */
  | 'async';

/** A question that the agent asked without waiting for the answer. */
export interface SurfaceMessageQuestionPart {
  /** An async question. */
  type: 'question';
  /** The request, always of kind `ask_user`. */
  request: CodexSurfaceClientRequest;
  /** True when it was read from history and can no longer be answered. */
  historical?: boolean;
}

/** A prompt that waits its turn. */
export interface CodexSurfaceQueuedPrompt {
  /** Its id in the queue. */
  id: string;
  /** The prompt. */
  text: string;
  /** What it will be sent with. */
  options?: SendCodexMessageOptions;
}

/** One limit. */
export interface CodexSurfaceRateLimitSnapshot {
  /** Its id. */
  limitId: string | null;
  /** Its name. */
  limitName: string | null;
  /** The account's plan. */
  planType: string | null;
  /** Which limit was reached, if one was. */
  rateLimitReachedType: string | null;
  /** The shorter window. */
  primary: CodexSurfaceRateLimitWindow | null;
  /** The longer window. */
  secondary: CodexSurfaceRateLimitWindow | null;
  /** The credit balance. */
  credits: CodexSurfaceCredits | null;
  /** The user's own spending limit. */
  individualLimit: CodexSurfaceIndividualLimit | null;
}

/** Usage over a period. */
export interface CodexSurfaceRateLimitWindow {
  /** The share used, from 0 to 100. */
  usedPercent: number;
  /** The period's length. */
  windowDurationMins: number | null;
  /** When it ends, in Unix seconds. */
  resetsAt: number | null;
}

/** The account's usage limits. */
export interface CodexSurfaceRateLimits {
  /** The main limit. */
  rateLimits: CodexSurfaceRateLimitSnapshot;
  /** Every limit, by id. */
  rateLimitsByLimitId: Record<string, CodexSurfaceRateLimitSnapshot> | null;
  /** Credits that reset a limit. */
  rateLimitResetCredits: CodexSurfaceResetCredits | null;
}

/** Options of `readConfig`. */
export interface CodexSurfaceReadConfigOptions {
  /** The directory, whose own settings count if it is trusted. By default the surface's. */
  cwd?: string | undefined;
}

/** Options of `readRateLimits`. */
export interface CodexSurfaceReadRateLimitsOptions {
  /** Count reset credits without listing them. */
  excludeResetCreditDetails?: boolean | undefined;
}

/** A piece of the model's speech. */
export interface CodexSurfaceRealtimeAudio {
  /** The samples, as 16-bit little-endian PCM. At most 256 KiB. */
  data: Uint8Array;
  /** Samples in a second. */
  sampleRate: number;
  /** How many channels are interleaved. */
  numChannels: number;
  /** How many samples each channel has. */
  samplesPerChannel: number | null;
  /** The provider's item that it belongs to. */
  itemId: string | null;
}

/** A piece of the user's speech. The provider expects one channel at 24,000 Hz, and nothing is resampled. */
export interface CodexSurfaceRealtimeAudioInput {
  /** The samples, as 16-bit little-endian PCM. At most 1 MiB. */
  data: Uint8Array | string;
  /** Samples in a second. */
  sampleRate: number;
  /** How many channels are interleaved. */
  numChannels: number;
  /** How many samples each channel has. By default as many as the data holds. */
  samplesPerChannel?: number | undefined;
  /** The provider's item that it belongs to. */
  itemId?: string | undefined;
}

/** How a realtime model answers. */
export type CodexSurfaceRealtimeModality =
  /** In text alone. */
  | 'text'
  /** In speech, with a transcript. */
  | 'audio';

/** Options of `startRealtime`. Experimental. */
export interface StartCodexRealtimeOptions {
  /** Whether the model answers in speech or in text. */
  outputModality: CodexSurfaceRealtimeModality;
  /** How the audio travels. By default through the server's own WebSocket. */
  transport?: CodexSurfaceRealtimeTransport | undefined;
  /** The realtime model, in place of the configured one. */
  model?: string | undefined;
  /** The version of the provider's protocol, in place of the configured one. */
  version?: CodexSurfaceRealtimeVersion | undefined;
  /** The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice. */
  voice?: string | undefined;
  /** Replaces the realtime model's instructions. Null gives it none. */
  prompt?: string | null | undefined;
  /** Whether the model is told of the conversation and its directory. Default true. */
  includeStartupContext?: boolean | undefined;
  /** Whether the agent is given what was said last when the session ends. Default false. */
  flushTranscriptTailOnSessionEnd?: boolean | undefined;
}

/** Whose words a text in a realtime session is. */
export type CodexSurfaceRealtimeRole =
  /** The user's. */
  | 'user'
  /** The host's instructions. */
  | 'developer'
  /** The model's own. */
  | 'assistant';

/** The provider's answer to a WebRTC offer. Experimental. */
export interface CodexSurfaceRealtimeSdp {
  /** The answer, for the connection's remote description. */
  sdp: string;
}

/** A realtime session that the server has agreed to start. */
export interface CodexSurfaceRealtimeSession {
  /** Its conversation. */
  conversationId: string;
  /** The provider's answer to a WebRTC offer. */
  remoteSdp: string | null;
}

/** How a realtime session's audio travels. */
export type CodexSurfaceRealtimeTransport =
  /** Through this surface, and the server's WebSocket to the provider. It needs an API key. */
  | { type: 'websocket' }
  /** Straight between the host and the provider. It works with a ChatGPT sign-in. */
  | CodexSurfaceWebRtcTransport;

/** A version of the provider's realtime protocol. */
export type CodexSurfaceRealtimeVersion =
  /** The first. */
  | 'v1'
  /** The second. */
  | 'v2'
  /** The third, which answers only in speech. */
  | 'v3';

/** A reasoning effort on offer. */
export interface CodexSurfaceReasoningEffortOption {
  /** The value to pass, such as `medium`. */
  reasoningEffort: string;
  /** What it means. */
  description: string;
}

/** A summary of the model's reasoning. */
export interface SurfaceMessageReasoningPart {
  /** A reasoning summary. */
  type: 'reasoning';
  /** The summary; empty while the model is still thinking. */
  summary: string;
  /** The server item that it comes from. */
  itemId: string;
  /** Its place among that item's summaries. */
  summaryIndex: number;
}

/** How much of its reasoning a model sums up. */
export type CodexSurfaceReasoningSummary =
  /** As the model sees fit. */
  | 'auto'
  /** Briefly. */
  | 'concise'
  /** At length. */
  | 'detailed'
  /** Not at all. */
  | 'none';

/** A paired device. */
export interface CodexSurfaceRemoteControlClient {
  /** Its id. */
  clientId: string;
  /** Its name. */
  displayName: string | null;
  /** Its kind. */
  deviceType: string | null;
  /** Its operating system. */
  platform: string | null;
  /** That system's version. */
  osVersion: string | null;
  /** Its model. */
  deviceModel: string | null;
  /** Its app's version. */
  appVersion: string | null;
  /** When it was last seen, in Unix seconds. */
  lastSeenAt: number | null;
}

/** Names a paired device. */
export interface CodexSurfaceRemoteControlClientRef {
  /** The id that it paired with. */
  environmentId: string;
  /** Its id. */
  clientId: string;
}

/** One page of paired devices. */
export interface CodexSurfaceRemoteControlClients {
  /** The devices. */
  data: CodexSurfaceRemoteControlClient[];
  /** The cursor of the next page. */
  nextCursor: string | null;
}

/** Which paired devices to list. */
export interface CodexSurfaceRemoteControlClientsQuery {
  /** The id that they paired with. */
  environmentId: string;
  /** The `nextCursor` of the page before. */
  cursor?: string | undefined;
  /** The most to return. */
  limit?: number | undefined;
  /** Their order. */
  order?: CodexSurfaceSortOrder | undefined;
}

/** Where the link stands. A status not listed here reads as `errored`. */
export type CodexSurfaceRemoteControlConnection =
  /** It is off. */
  | 'disabled'
  /** It is being made. */
  | 'connecting'
  /** Other devices can reach the server. */
  | 'connected'
  /** It failed. */
  | 'errored';

/** Options of `enableRemoteControl` and `disableRemoteControl`. */
export interface CodexSurfaceRemoteControlOptions {
  /** Change the running server only, not its saved setting. */
  ephemeral?: boolean | undefined;
}

/** An invitation for another device. */
export interface CodexSurfaceRemoteControlPairing {
  /** The code to show as a QR code. */
  pairingCode: string;
  /** The code to type, if one was asked for. */
  manualPairingCode: string | null;
  /** The id that the device pairs with. */
  environmentId: string;
  /** When it lapses, in Unix seconds. */
  expiresAt: number;
}

/** An invitation, by either of its codes. */
export interface CodexSurfaceRemoteControlPairingCodes {
  /** The code shown as a QR code. */
  pairingCode?: string | undefined;
  /** The code to type. */
  manualPairingCode?: string | undefined;
}

/** Options of `startRemoteControlPairing`. */
export interface CodexSurfaceRemoteControlPairingOptions {
  /** Also make a code that can be typed. */
  manualCode?: boolean | undefined;
}

/** Whether an invitation was taken. */
export interface CodexSurfaceRemoteControlPairingStatus {
  /** True once a device has used it. */
  claimed: boolean;
}

/** The server's link to the remote-control service. */
export interface CodexSurfaceRemoteControlStatus {
  /** Where it stands. */
  status: CodexSurfaceRemoteControlConnection;
  /** The name that other devices see. */
  serverName: string;
  /** This installation's id. */
  installationId: string;
  /** The id that clients pair with, once there is one. */
  environmentId: string | null;
}

/** Why a conversation left the list. */
export type CodexSurfaceRemovalReason =
  /** It was archived. */
  | 'archived'
  /** It was deleted. */
  | 'deleted'
  /** The list is full, was refreshed or belongs to another account now. The server may still have it. */
  | 'unlisted';

/** The snapshot fields that a new transcript sets. */
export interface CodexSurfaceReplacedState {
  /** The turn that is running. */
  activeTurnId: string | null;
  /** The client requests that are settled. */
  answeredClientRequestIds: string[];
  /** Whether a prompt would be queued. */
  busy: boolean;
  /** Token totals. */
  contextUsage: CodexSurfaceContextUsage | null;
  /** The latest failure. */
  error: string | null;
  /** The latest list of steps. */
  executionPlan: CodexSurfaceExecutionPlan | null;
  /** Whether the first page is being read. */
  historyLoading: boolean;
  /** How much of the history is loaded. */
  historyState: CodexConversationHistoryState;
  /** What the latest turn's patches changed in files. */
  turnGitDiff: CodexSurfaceTurnGitDiff | null;
  /** The ids of `turns`. */
  turnIds: string[];
  /** The loaded turns, oldest first. */
  turns: CodexSurfaceTurn[];
}

/** Who answers the approvals, tool questions and confirmations of a turn and its sub-agents. */
export type CodexSurfaceRequestPolicy =
  /** Each is denied or cancelled at once. */
  | 'deny'
  /** Each waits for the host. */
  | 'host';

/** Access that an approval would grant. */
export type CodexSurfaceRequestedPermission =
  /** To files. */
  | CodexSurfaceFilesystemPermission
  /** To the network. */
  | CodexSurfaceNetworkPermission;

/** A credit that resets a limit. */
export interface CodexSurfaceResetCredit {
  /** Its id. */
  id: string;
  /** What it resets. */
  resetType: string;
  /** Whether it can be used. */
  status: string;
  /** When it was given, in Unix seconds. */
  grantedAt: number;
  /** When it lapses, in Unix seconds. */
  expiresAt: number | null;
  /** Its name. */
  title: string | null;
  /** More about it. */
  description: string | null;
}

/** What came of spending a reset credit. */
export type CodexSurfaceResetCreditOutcome =
  /** The limits were reset. */
  | 'reset'
  /** An earlier attempt with this key had worked. */
  | 'alreadyRedeemed'
  /** No limit needed it, so nothing was spent. */
  | 'nothingToReset'
  /** The account has no credit. */
  | 'noCredit';

/** One attempt to spend a credit that resets the account's usage limits. */
export interface CodexSurfaceResetCreditRequest {
  /** Names the attempt, for example by a UUID. Repeating it with the same key spends no second credit. */
  idempotencyKey: string;
  /** The credit. By default the server picks one. */
  creditId?: string | undefined;
}

/** What came of spending a reset credit. */
export interface CodexSurfaceResetCreditResult {
  /** Whether the limits were reset. */
  outcome: CodexSurfaceResetCreditOutcome;
}

/** The credits that reset a limit. */
export interface CodexSurfaceResetCredits {
  /** How many can be used, as a decimal. */
  availableCount: string;
  /** Each one, unless details were excluded. */
  credits: CodexSurfaceResetCredit[] | null;
}

/** Why a request is no longer pending. */
export type CodexSurfaceResolution =
  /** This host answered. */
  | 'host'
  /** The server withdrew it, or another client answered. */
  | 'server'
  /** Its conversation was closed. */
  | 'conversation_closed'
  /** Its conversation was archived, deleted or forgotten. */
  | 'conversation_removed'
  /** The surface closed or lost the server. */
  | 'surface_disconnected';

/** Options of `restoreFiles` and `undoRestore`. */
export interface CodexSurfaceRestoreOptions {
  /** Give the result that the call would give, and change no file. */
  dryRun?: boolean | undefined;
  /** Go on despite conflicts. `undoRestore` brings back what that overwrites. */
  force?: boolean | undefined;
}

/** What a restore did. Paths are sorted, start from the conversation's directory and have `/` between their parts. */
export interface CodexSurfaceRestoreResult {
  /** What was put back or removed. It is empty if there are conflicts and no `force`. */
  restored: string[];
  /** What somebody else may have changed, and what cannot be put back. */
  conflicts: string[];
}

/** When to go on after a usage limit, an overload or a lost server. Every option has a default. */
export interface CodexSurfaceRetryOptions {
  /** How many times to go on. Default 8. */
  maxRetries?: number | undefined;
  /** The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000. */
  maxWaitMs?: number | undefined;
  /** The first wait, doubled for each next one up to a minute. Default 2,000. */
  delayMs?: number | undefined;
}

/** Options of `startReview`. */
export interface CodexSurfaceReviewOptions {
  /** What to review. By default the uncommitted changes. */
  target?: CodexSurfaceReviewTarget | undefined;
}

/** What a review looks at. */
export type CodexSurfaceReviewTarget =
  /** Staged, unstaged and untracked files. */
  | { type: 'uncommittedChanges' }
  /** The changes since a branch. */
  | CodexSurfaceBaseBranchReview
  /** One commit. */
  | CodexSurfaceCommitReview
  /** Whatever the instructions say. */
  | CodexSurfaceCustomReview;

/** Options of `deleteTurn` and `retryTurn`. */
export interface CodexSurfaceRewindOptions {
  /** First undo what the deleted turns did to files. A conflict fails with `file_conflict` and changes nothing. */
  restoreFiles?: boolean | undefined;
}

/** Who wrote a message. */
export type CodexSurfaceRole =
  /** The person. */
  | 'user'
  /** The agent. */
  | 'assistant'
  /** The host. The surface never makes such a message. */
  | 'system';

/** A finished turn. */
export interface CodexSurfaceRunResult {
  /** The turn. */
  turnId: string;
  /** `completed` or `interrupted`; a failed turn is an error. */
  status: CodexSurfaceTurnStatus;
  /** The final answer. */
  text: string;
  /** The answer parsed as JSON, when an output schema was given. */
  output?: unknown;
  /** The turn's messages, its prompt first. */
  messages: SurfaceMessage[];
  /** The tokens that it used. */
  usage: CodexSurfaceExecutionUsage | null;
  /** All tokens, with those of sub-agents and of earlier tries. Always sent; a recording may lack it. */
  totalUsage?: CodexSurfaceTokenUsage;
}

/** The findings of a safety review, as a person has read them. */
export interface CodexSurfaceSafetyReview {
  /** The turn that the review stopped. */
  turnId: string;
  /** The `misalignment` of that turn's error. */
  findings: CodexSurfaceMisalignmentErrorDetails;
}

/** What to send with a prompt. Model settings given here hold for later turns too. */
export interface SendCodexMessageOptions {
  /** Files and images. */
  attachments?: readonly CodexSurfaceAttachment[] | undefined;
  /** Skills to use. */
  skills?: readonly CodexSurfaceSkillRef[] | undefined;
  /** A model's id or name. */
  model?: string | undefined;
  /** One of that model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of that model's tiers, or `default`. */
  serviceTier?: string | null | undefined;
  /** Whether to plan instead of acting. */
  planMode?: boolean | undefined;
  /** A JSON Schema that the answer must fit. */
  outputSchema?: unknown;
  /** How the user entered the prompt; not sent to the server. */
  inputMethod?: CodexSurfaceInputMethod | undefined;
  /** Send the prompt as it is, even if it reads as a slash command. */
  literal?: boolean | undefined;
  /** How much of its reasoning the model is asked to sum up. */
  reasoningSummary?: CodexSurfaceReasoningSummary | undefined;
  /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
  extraParams?: Record<string, unknown> | undefined;
  /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
  access?: CodexSurfaceAccessOptions | undefined;
  /** Images and audio that are not attached files, and mentions of apps. */
  inputs?: readonly CodexSurfacePromptInput[] | undefined;
  /** The prompt as text and mentions. The prompt itself is then their visible text. */
  content?: readonly CodexPromptPart[] | undefined;
  /** For `editTurn` alone: first undo what the deleted turns did to files, as the other rewinding actions can. */
  restoreFiles?: boolean | undefined;
}

/** How the child process ended. */
export interface CodexSurfaceServerExit {
  /** Its exit code, unless a signal ended it. */
  code: number | null;
  /** The name of that signal, such as `SIGKILL`. */
  signal: string | null;
  /** The end of what it wrote to stderr. */
  stderr: string;
}

/** A notification of the server's, untouched. */
export interface CodexSurfaceServerNotification {
  /** Its method. `surface/notificationsMissed`, with a `count`, stands in for those that a slow listener missed. */
  method: string;
  /** Its parameters. */
  params: unknown;
}

/** A service tier on offer. */
export interface CodexSurfaceServiceTier {
  /** The value to pass. */
  id: string;
  /** The name to show. */
  name: string;
  /** What it means. */
  description: string;
}

/** An enabled skill. */
export interface CodexSurfaceSkill {
  /** Its name. */
  name: string;
  /** Its file. */
  path: string;
  /** Always true: disabled skills are not listed. */
  enabled: boolean;
  /** What it does. */
  description?: string;
  /** The same in a line. */
  shortDescription?: string;
  /** The name to show. */
  displayName?: string;
  /** Its colour. */
  brandColor?: string;
  /** A prompt to suggest with it. */
  defaultPrompt?: string;
  /** Where it is installed, such as `user` or `repo`. */
  scope?: string;
  /** A data URL of its small icon, with `catalogIcons`. */
  iconSmall?: string;
  /** A data URL of its large icon, with `catalogIcons`. */
  iconLarge?: string;
}

/** Names an enabled skill. */
export interface CodexSurfaceSkillRef {
  /** Its name. */
  name: string;
  /** Its file. */
  path: string;
}

/** The surface's fields and one conversation's. From a surface, that is the selected conversation. */
export interface CodexSurfaceSnapshot {
  /** The last event that it includes. */
  seq: number;
  /** The surface instance that numbered `seq`. */
  streamId: string;
  /** Whether the surface is connected. */
  status: CodexSurfaceStatus;
  /** Who is signed in. */
  authentication: CodexSurfaceAuthentication;
  /** The known conversations, latest first. */
  conversations: CodexConversationSummary[];
  /** The conversation that the fields below describe. */
  activeConversationId: string | null;
  /** The models on offer. */
  models: CodexSurfaceModel[];
  /** Whether `models` is loaded. */
  modelCatalogStatus: CodexSurfaceCatalogStatus;
  /** The installed plugins. */
  plugins: CodexSurfacePlugin[];
  /** Whether `plugins` is loaded. */
  pluginCatalogStatus: CodexSurfaceCatalogStatus;
  /** The account's usage limits. */
  rateLimits: CodexSurfaceRateLimits | null;
  /** The loaded transcript, oldest first. */
  messages: SurfaceMessage[];
  /** The loaded turns, oldest first. */
  turns: CodexSurfaceTurn[];
  /** The ids of `turns`, in the same order. */
  turnIds: string[];
  /** The turn that is running. */
  activeTurnId: string | null;
  /** Prompts that wait for the conversation to be free. */
  queuedPrompts: CodexSurfaceQueuedPrompt[];
  /** Whether the first page of history is being read. */
  historyLoading: boolean;
  /** How much of the history is loaded. */
  historyState: CodexConversationHistoryState;
  /** Whether a turn is starting or running, or a request is pending. A prompt sent now is queued. */
  busy: boolean;
  /** The server's own view of the conversation. */
  threadStatus: CodexSurfaceThreadStatus | null;
  /** The latest failure, until the next turn. */
  error: string | null;
  /** Approvals that wait for the host. */
  approvals: CodexSurfaceApproval[];
  /** Questions and confirmations that wait for the host. */
  clientRequests: CodexSurfaceClientRequest[];
  /** The client requests that are settled. */
  answeredClientRequestIds: string[];
  /** The preset whose way of asking the conversation has, if any. Raw modes may give it another sandbox. */
  approvalPreset: CodexSurfaceApprovalPreset | null;
  /** Its model. */
  selectedModelId: string | null;
  /** Its reasoning effort. */
  selectedReasoningEffort: string | null;
  /** Its service tier. */
  selectedServiceTier: string | null;
  /** Whether it plans instead of acting. */
  planMode: boolean;
  /** The skills of its directory. */
  skills: CodexSurfaceSkill[];
  /** Whether `skills` is loaded. */
  skillCatalogStatus: CodexSurfaceCatalogStatus;
  /** The permission profiles of its directory. */
  permissionProfiles: CodexSurfacePermissionProfile[];
  /** The presets that it may use. */
  approvalPresets: CodexSurfaceApprovalPreset[];
  /** The agent's latest list of steps. */
  executionPlan: CodexSurfaceExecutionPlan | null;
  /** Token totals. */
  contextUsage: CodexSurfaceContextUsage | null;
  /** The standing objective. */
  goal: CodexSurfaceGoal | null;
  /** What the latest turn's patches changed in files. */
  turnGitDiff: CodexSurfaceTurnGitDiff | null;
  /** The access that is in force, once the conversation is loaded. */
  access?: CodexSurfaceConversationAccess;
  /** What its sub-agents wait for, while there is any. Its own handle can answer them. */
  subagentRequests?: CodexSurfaceSubagentRequests;
  /** Each conversation that is not idle, by id, while there is any. Only a surface's snapshot has this field. */
  conversationActivity?: Record<string, CodexSurfaceConversationActivity>;
}

/** The order of a list. */
export type CodexSurfaceSortOrder =
  /** Oldest first. */
  | 'asc'
  /** Newest first. */
  | 'desc';

/** A note of the host's own. The surface never makes one. */
export interface SurfaceMessageStatusPart {
  /** A host's note. */
  type: 'status';
  /** The note. */
  text: string;
}

/** A server that the surface starts and stops. */
export interface CodexSurfaceStdioTransport extends CodexSurfaceProcessHooks {
  /** Run `codex app-server` as a child process. */
  type?: 'stdio';
  /** The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found. */
  command?: string | undefined;
  /** Settings in the form `key=value`, each passed with `-c`. */
  configOverrides?: readonly string[] | undefined;
  /** The child's `CODEX_HOME`, an absolute path. */
  codexHome?: string | undefined;
  /** The child's working directory. */
  cwd?: string | undefined;
  /** Variables laid over the host's environment. */
  env?: Record<string, string | undefined> | undefined;
  /** Where to look for `codex`. */
  executableDiscovery?: CodexSurfaceExecutableDiscovery | undefined;
  /** How long the child has to exit by itself on close. Default 12,000. */
  shutdownTimeoutMs?: number | undefined;
  /** How much of the end of stderr is kept for errors. Default 64 KiB. */
  maxDiagnosticBufferChars?: number | undefined;
  /** The longest line read from the server; a longer one is skipped. Default 256 MiB. */
  maxOutputLineChars?: number | undefined;
}

/** Something that happened to a sub-agent. */
export interface CodexSurfaceSubagentActivity {
  /** The server item's id. */
  id: string;
  /** What happened. */
  kind: CodexSurfaceSubagentActivityKind;
  /** The sub-agent's conversation. */
  agentConversationId: string;
  /** Its place in the tree of agents, such as `/root/helper`. */
  agentPath: string;
}

/** What happened to a sub-agent. A kind not listed here reads as `interacted`. */
export type CodexSurfaceSubagentActivityKind =
  /** It was started. */
  | 'started'
  /** It was stopped. */
  | 'interrupted'
  /** It finished. */
  | 'completed'
  /** It was sent something. */
  | 'interacted';

/** The pending requests of all the sub-agents under a conversation, oldest first. Each names the one that asks. */
export interface CodexSurfaceSubagentRequests {
  /** Their approvals. */
  approvals: CodexSurfaceApproval[];
  /** Their questions and confirmations. */
  clientRequests: CodexSurfaceClientRequest[];
}

/** The last known state of a sub-agent. */
export interface CodexSurfaceSubagentState {
  /** Where it stands. */
  status: CodexSurfaceSubagentStatus;
  /** Its answer or error. */
  message: string | null;
}

/** Where a sub-agent stands. A status not listed here reads as `running`. */
export type CodexSurfaceSubagentStatus =
  /** It has not begun. */
  | 'pendingInit'
  /** Its turn was stopped. */
  | 'interrupted'
  /** It has answered. */
  | 'completed'
  /** It failed. */
  | 'errored'
  /** It is closed. */
  | 'shutdown'
  /** There is no such agent. */
  | 'notFound'
  /** It is working. */
  | 'running';

/** The operations on sub-agents. */
export type CodexSurfaceSubagentTool =
  /** Start one. */
  | 'spawnAgent'
  /** Give one a prompt. */
  | 'sendInput'
  /** Reopen a closed one. */
  | 'resumeAgent'
  /** Wait for some to finish. */
  | 'wait'
  /** Close one. */
  | 'closeAgent'
  /** Leave one a message. */
  | 'sendMessage'
  /** Give one a further task. */
  | 'followupTask'
  /** Stop one's turn. */
  | 'interruptAgent'
  /** List them. */
  | 'listAgents'
  /** An operation that this release does not know. */
  | 'other';

/** An operation on sub-agents. */
export interface CodexSurfaceSubagentToolCall {
  /** The server item's id. */
  id: string;
  /** The operation. */
  tool: CodexSurfaceSubagentTool;
  /** Where it stands. */
  status: CodexSurfaceSubagentToolCallStatus;
  /** The conversation that calls. */
  senderConversationId: string;
  /** The sub-agents that it concerns. */
  receiverConversationIds: string[];
  /** The text sent to them. */
  prompt: string | null;
  /** The model of a new sub-agent. */
  model: string | null;
  /** The reasoning effort of a new sub-agent. */
  reasoningEffort: string | null;
  /** The last known state of each, by conversation id. */
  agentStates: Record<string, CodexSurfaceSubagentState>;
}

/** Where an operation stands. A status not listed here reads as `inProgress`. */
export type CodexSurfaceSubagentToolCallStatus =
  /** It succeeded. */
  | 'completed'
  /** It failed. */
  | 'failed'
  /** It was stopped. */
  | 'interrupted'
  /** It has not finished. */
  | 'inProgress';

/** Where a subscription starts, and the form of its events. */
export interface CodexSurfaceSubscribeOptions {
  /** Replay from here instead of sending a snapshot, if those events are still kept. */
  since?: CodexSurfacePosition | undefined;
  /** Let events refer to what the receiver already has, so that each piece is sent once. A replica applies them. */
  compact?: boolean | undefined;
}

/** Why a summary is sent. */
export type CodexSurfaceSummaryReason =
  /** This surface created or forked the conversation. */
  | 'created'
  /** The list was read. */
  | 'listed'
  /** The conversation was loaded. */
  | 'resumed'
  /** Another client or an agent started it. */
  | 'started'
  /** It changed. */
  | 'updated';

/** Whether a conversation is working. */
export type CodexSurfaceSummaryStatus =
  /** It is free. */
  | 'idle'
  /** A turn is running. */
  | 'active'
  /** Its last turn failed. */
  | 'error';

/** How a surface runs. Every option has a default. */
export interface CodexSurfaceOptions extends CodexSurfaceHooks {
  /** The directory of new conversations and of the skill and permission catalogs. */
  cwd?: string | undefined;
  /** The server's `CODEX_HOME`, an absolute path. By default it is inherited. */
  codexHome?: string | undefined;
  /** How the host introduces itself to the server. */
  clientInfo?: CodexSurfaceClientInfo | undefined;
  /** The access of new conversations, and the most that a stored one gets. By default at most `ask-for-approval`. */
  approvalPreset?: CodexSurfaceApprovalPreset | undefined;
  /** In place of a preset. Default `never` once `permissionMode` is given. */
  approvalMode?: CodexSurfaceApprovalMode | undefined;
  /** In place of a preset. Default `read-only` once `approvalMode` is given. */
  permissionMode?: CodexSurfacePermissionMode | undefined;
  /** The model settings of new conversations. */
  conversationDefaults?: CodexSurfaceConversationDefaults | undefined;
  /** The most conversations in a snapshot's list. Default 1,000. */
  conversationLimit?: number | undefined;
  /** Whether a call of `connect` selects and loads the latest conversation, which resumes its goal. Default true. */
  autoSelectFirstConversation?: boolean | undefined;
  /** When older history loads. Default `lazy`. */
  loadingStrategy?: CodexSurfaceLoadingStrategy | undefined;
  /** Load and fork with the provider now configured, not the one that the conversation began with. */
  useConfiguredModelProvider?: boolean | undefined;
  /** MCP servers for every conversation. */
  mcpServers?: readonly CodexSurfaceMcpServer[] | undefined;
  /** The way to the server. By default a child process. */
  transport?: CodexSurfaceTransportOptions | undefined;
  /** How long the server has to answer a request. Default 15,000, and 120,000 to delete turns. */
  requestTimeoutMs?: number | undefined;
  /** Whether to reconnect unasked after losing the server. Default true. */
  reconnect?: boolean | undefined;
  /** The wait before the first attempt, doubled for each next one up to 10 s. Default 250. */
  reconnectDelayMs?: number | undefined;
  /** How many attempts may fail, or end within 30 s, before the surface gives up. Default 8. */
  reconnectAttempts?: number | undefined;
  /** How many bytes of recent events are kept for `since`. Default 8 MiB. */
  replayBytes?: number | undefined;
  /** How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB. */
  maxLagBytes?: number | undefined;
  /** Record each directory that the host names as trusted in the user's config, so that its own config loads. */
  trustProject?: boolean | undefined;
  /** Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode. */
  useConfiguredAccess?: boolean | undefined;
  /** Publish `reasoning.delta` as the model sums up its reasoning. By default a summary comes only when it is whole. */
  streamReasoning?: boolean | undefined;
  /** Put the forms and links of MCP servers to the host, as client requests. By default they are refused. */
  mcpElicitation?: boolean | undefined;
  /** Laid over the capabilities that `initialize` declares, in the server's own words. */
  capabilities?: Record<string, unknown> | undefined;
  /** How much of each stored turn is loaded. Default `full`. */
  historyItemsView?: CodexSurfaceHistoryItemsView | undefined;
  /** Keep only references to the images, large diffs and large tool outputs of stored turns. */
  contentByReference?: boolean | undefined;
  /** Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed. */
  releaseIdleAfterMs?: number | undefined;
  /** Read the icon files of skills and plugins, and give them as data URLs. */
  catalogIcons?: boolean | undefined;
  /** Turn each Markdown image that the agent takes from the conversation's directory into a data URL. */
  markdownImages?: boolean | undefined;
  /** Record each conversation's directory before and after every turn, for `restoreFiles`. It needs git. */
  checkpoints?: boolean | undefined;
  /** Where checkpoints are kept, and how much of them. */
  checkpointStore?: CodexSurfaceCheckpointStoreOptions | undefined;
  /** How long one of the host's hooks may take before it counts as having blocked. Default 60,000. */
  hookTimeoutMs?: number | undefined;
}

/** Whether a surface is connected. */
export type CodexSurfaceStatus =
  /** It has not connected, or is closed. */
  | 'idle'
  /** It is starting or reaching the server. */
  | 'connecting'
  /** It is connected. */
  | 'ready'
  /** It could not connect, or lost the server. */
  | 'error';

/** Text, in Markdown. */
export interface SurfaceMessageTextPart {
  /** Text. */
  type: 'text';
  /** The text so far. */
  text: string;
  /** The server item that it comes from. */
  itemId?: string;
  /** Whether it is commentary or the answer. */
  phase?: CodexSurfacePhase;
}

/** The server's own view of a conversation. */
export type CodexSurfaceThreadStatus =
  /** It is on disk only. */
  | { type: 'notLoaded' }
  /** It is loaded and free. */
  | { type: 'idle' }
  /** Its last turn failed. It takes another prompt. */
  | { type: 'systemError' }
  /** A turn is running. */
  | CodexSurfaceActiveThread;

/** Token counts. */
export interface CodexSurfaceTokenUsage {
  /** Input and output together. */
  totalTokens: number;
  /** Input tokens, cached ones included. */
  inputTokens: number;
  /** Input tokens read from the cache. */
  cachedInputTokens: number;
  /** Input tokens written to the cache. */
  cacheWriteInputTokens: number | null;
  /** Output tokens, reasoning included. */
  outputTokens: number;
  /** Output tokens spent on reasoning. */
  reasoningOutputTokens: number;
}

/** The model's call of a host tool. */
export interface CodexSurfaceToolCall {
  /** The id of its tool part. */
  callId: string;
  /** The conversation that calls. */
  conversationId: string;
  /** The turn that calls. */
  turnId: string;
  /** The tool. */
  name: string;
  /** What the model passed. It may not fit the schema. */
  arguments: unknown;
  /** What the conversation was created or loaded with. */
  extensionContext?: unknown;
}

/** An MCP tool call as the user should see it. */
export interface CodexSurfaceToolConfirmation {
  /** Its arguments, as text. */
  argumentsPreview: string;
  /** The MCP server's name. */
  integrationId: string;
  /** The name to show for that server. */
  integrationName: string;
  /** The question to put. */
  summary: string;
  /** The tool. */
  toolName: string;
  /** True when `allow_conversation` is on offer. */
  allowConversation?: boolean;
  /** True when `always_allow` is on offer. */
  allowAlways?: boolean;
}

/** A piece of a tool's result. */
export type CodexSurfaceToolContent =
  /** Text. */
  | CodexSurfaceToolText
  /** An image. */
  | CodexSurfaceToolImage;

/** The user's answer to a confirmation. */
export type CodexSurfaceToolDecision =
  /** This call may run. */
  | 'allow'
  /** The tool may run for the rest of the conversation. */
  | 'allow_conversation'
  /** The tool may always run. */
  | 'always_allow'
  /** It may not run. */
  | 'deny';

/** A host tool as the model sees it. */
export interface CodexSurfaceToolDefinition {
  /** Unique among the surface's tools. */
  name: string;
  /** When and how to use it. */
  description: string;
  /** A JSON Schema of its arguments. */
  inputSchema: unknown;
  /** Keep it out of the prompt until the model searches for it. */
  deferLoading?: boolean | undefined;
  /** How long a call may take. After that it is cancelled, and the model is told so. By default no limit. */
  timeoutMs?: number | undefined;
}

/** An image in a tool's result. */
export interface CodexSurfaceToolImage {
  /** An image. */
  type: 'image';
  /** A data URL. */
  imageUrl: string;
}

/** A command, patch, tool call, search or plan. */
export interface SurfaceMessageToolPart {
  /** A tool call. */
  type: 'tool';
  /** The server item's id. */
  id: string;
  /** One line that names it. */
  title: string;
  /** `command`, `fileChange`, `mcp`, `dynamic`, `webSearch` or `generic`. */
  kind?: string;
  /** Where it stands. */
  status: CodexSurfaceToolStatus;
  /** JSON text with `source`, `action`, `phase` and `params`, from which to word a label. */
  statusText?: string;
  /** Its output as text. Past 1 MiB the middle is cut and `metadata.truncated` is true. */
  body?: string;
  /** Its arguments. */
  input?: unknown;
  /** Its result. */
  output?: unknown;
  /** Facts particular to the kind. */
  metadata?: Record<string, unknown>;
  /** For the kind `command`: what runs, where, and how it ended. */
  command?: CodexSurfaceCommandDetails;
  /** For the kind `fileChange`: each file, with its diff. */
  fileChanges?: CodexSurfaceChangedFile[];
  /** With `contentByReference`, the whole of a body past 64 KiB. `body` then holds its first 4 KiB. */
  bodyContent?: CodexSurfaceContentReference;
  /** With `contentByReference`, the JSON text of an `input` past 64 KiB, in its place. */
  inputContent?: CodexSurfaceContentReference;
  /** With `contentByReference`, the JSON text of an `output` past 64 KiB, in its place. */
  outputContent?: CodexSurfaceContentReference;
}

/** A change to a tool part. Fields that are given replace the part's. */
export interface SurfaceMessageToolPartUpdate {
  /** The part's id. */
  itemId: string;
  /** A new title. */
  title?: string;
  /** A new status. */
  status?: CodexSurfaceToolStatus;
  /** A new status text; null clears it. */
  statusText?: string | null;
  /** A new body. */
  body?: string;
  /** Text to join to the body. */
  bodyDelta?: string;
  /** A line to add to the body. */
  bodyAppend?: string;
  /** New arguments. */
  input?: unknown;
  /** A new result. */
  output?: unknown;
  /** Keys to merge into the metadata. */
  metadata?: Record<string, unknown>;
  /** The part to start from when the message lacks it. */
  fallbackToolPart?: SurfaceMessageToolPart;
  /** The files of a patch, as far as the model has written it. */
  fileChanges?: CodexSurfaceChangedFile[];
}

/** What a host tool returns. */
export interface CodexSurfaceToolResult {
  /** What the model is shown. */
  content: readonly CodexSurfaceToolContent[];
  /** False tells the model that the call failed. Default true. */
  success?: boolean | undefined;
}

/** Where a tool call stands. */
export type CodexSurfaceToolStatus =
  /** It has not finished. */
  | 'running'
  /** It succeeded. */
  | 'completed'
  /** It failed, or was declined or cancelled. */
  | 'failed';

/** Text in a tool's result. */
export interface CodexSurfaceToolText {
  /** Text. */
  type: 'text';
  /** The text. */
  text: string;
}

/** The way to the server. */
export type CodexSurfaceTransportOptions =
  /** Run `codex app-server` as a child process. */
  | CodexSurfaceStdioTransport
  /** Join a running server on this machine. */
  | CodexSurfaceUnixSocketTransport
  /** Join a running server at a `ws://` or `wss://` address. */
  | CodexSurfaceWebSocketTransport;

/** One prompt and all the work that it caused. */
export interface CodexSurfaceTurn {
  /** Unique within its conversation; a fork keeps its source's ids. */
  id: string;
  /** Where it stands. */
  status: CodexSurfaceTurnStatus;
  /** Why it failed, or the error that it is retrying after. */
  error: CodexSurfaceTurnError | null;
  /** Whether the server is trying again after `error`. */
  willRetry: boolean;
  /** When it began. */
  startedAt: string | null;
  /** When it ended. */
  completedAt: string | null;
  /** How long it took. */
  durationMs: number | null;
  /** The tokens it used, if it was seen live. */
  executionUsage: CodexSurfaceExecutionUsage | null;
  /** Why it was interrupted, if this surface saw why. The server does not store that. */
  interruption?: CodexSurfaceInterruption;
  /** `summary` while only its prompt and its last answer are loaded. Absent means `full`. */
  itemsView?: CodexSurfaceHistoryItemsView;
  /** Whether the rest of a summary is being read. */
  detailsLoading?: boolean;
  /** Why the rest of a summary could not be read. */
  detailsError?: string | null;
}

/** Everything that changed in the conversation's directory during one turn, by patches and by commands. */
export interface CodexSurfaceTurnDiff {
  /** What was made, changed or removed, as in a restore's result. */
  paths: string[];
  /** A unified diff in git's format. It names a binary file without showing it. */
  diff: string;
}

/** A turn's error as the server gave it. */
export interface CodexSurfaceTurnError {
  /** What went wrong. */
  message: string;
  /** More about it. */
  additionalDetails: string | null;
  /** The server's classification: a string or an object with one key. */
  codexErrorInfo: unknown;
  /** The findings, when a safety review stopped the turn. */
  misalignment?: CodexSurfaceMisalignmentErrorDetails;
  /** What kind of failure it is. Always sent; a recording may lack it. */
  kind?: CodexSurfaceTurnErrorKind;
  /** When the limit that was reached ends, if that is known. */
  resetsAt?: string;
}

/** Why a turn failed. A kind not listed here reads as `other`. */
export type CodexSurfaceTurnErrorKind =
  /** The account's usage limit or budget is spent. Wait for its reset. */
  | 'usageLimit'
  /** The provider takes no more requests for now. Try again shortly. */
  | 'rateLimit'
  /** The provider is overloaded or at fault. Try again later. */
  | 'overloaded'
  /** The conversation no longer fits the model's context. Compact it, or start another. */
  | 'contextWindow'
  /** The provider does not accept the credentials. Sign in. */
  | 'authentication'
  /** The provider could not be reached, or its answer broke off. */
  | 'connection'
  /** The provider refused the request as it stands. */
  | 'badRequest'
  /** A hook, a policy or a safety review stopped it. */
  | 'blocked'
  /** Any other failure. */
  | 'other';

/** What a turn's patches have changed in files. `readTurnDiff` has the changes of its commands too. */
export interface CodexSurfaceTurnGitDiff {
  /** The turn. */
  turnId: string;
  /** Lines added. */
  addedLines: number;
  /** Lines removed. */
  removedLines: number;
  /** The unified diff. */
  diff?: string;
  /** When it last changed. */
  updatedAt: string;
}

/** Options of `run` and `stream`: those of `sendMessage`, and how to wait. */
export interface CodexSurfaceTurnOptions extends CodexSurfaceAbortable {
  /** Files and images. */
  attachments?: readonly CodexSurfaceAttachment[] | undefined;
  /** Skills to use. */
  skills?: readonly CodexSurfaceSkillRef[] | undefined;
  /** A model's id or name. */
  model?: string | undefined;
  /** One of that model's efforts. */
  reasoningEffort?: string | undefined;
  /** One of that model's tiers, or `default`. */
  serviceTier?: string | null | undefined;
  /** Whether to plan instead of acting. */
  planMode?: boolean | undefined;
  /** A JSON Schema that the answer must fit. */
  outputSchema?: unknown;
  /** How the user entered the prompt; not sent to the server. */
  inputMethod?: CodexSurfaceInputMethod | undefined;
  /** Interrupt the turn and fail with `timeout` after this long. By default there is no limit. */
  timeoutMs?: number | undefined;
  /** Who answers the requests that no handler takes. Default `deny` for `run` and `host` for `stream`. */
  requests?: CodexSurfaceRequestPolicy | undefined;
  /** Send the prompt as it is, even if it reads as a slash command. */
  literal?: boolean | undefined;
  /** How much of its reasoning the model is asked to sum up. */
  reasoningSummary?: CodexSurfaceReasoningSummary | undefined;
  /** More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option. */
  extraParams?: Record<string, unknown> | undefined;
  /** Changes to the conversation's access, for this turn alone. A steer cannot have any. */
  access?: CodexSurfaceAccessOptions | undefined;
  /** Images and audio that are not attached files, and mentions of apps. */
  inputs?: readonly CodexSurfacePromptInput[] | undefined;
  /** Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with its sub-agents. */
  maxTokens?: number | undefined;
  /** Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated. */
  retry?: boolean | CodexSurfaceRetryOptions | undefined;
  /** The prompt as text and mentions. The prompt itself is then their visible text. */
  content?: readonly CodexPromptPart[] | undefined;
}

/** Where a turn stands. A turn that ends with a status not listed here reads as `failed`. */
export type CodexSurfaceTurnStatus =
  /** It is running. */
  | 'inProgress'
  /** It ran to its end. */
  | 'completed'
  /** It was stopped. */
  | 'interrupted'
  /** It ended in an error. */
  | 'failed';

/** A running server's unix socket. The surface never starts or stops that server. */
export interface CodexSurfaceUnixSocketTransport {
  /** Join a running server on this machine. */
  type: 'unixSocket';
  /** The socket. By default `app-server-control/app-server-control.sock` in the Codex home. */
  socketPath?: string | undefined;
  /** The Codex home that holds the default socket. */
  codexHome?: string | undefined;
  /** The largest message read from the server. Default 64 MiB. */
  maxFrameBytes?: number | undefined;
}

/** A notification that this release does not know. */
export interface CodexSurfaceUnknownNotification {
  /** Its method. */
  method: string;
  /** Its parameters. */
  params?: unknown;
}

/** Audio that travels between the host's own WebRTC connection and the provider. */
export interface CodexSurfaceWebRtcTransport {
  /** Straight between the host and the provider. It works with a ChatGPT sign-in. */
  type: 'webrtc';
  /** The offer. It needs an audio track and a data channel named `oai-events`. */
  sdp: string;
}

/** A running server's address. The surface never starts or stops that server. */
export interface CodexSurfaceWebSocketTransport {
  /** Join a running server at a `ws://` or `wss://` address. */
  type: 'webSocket';
  /** A `ws://` or `wss://` URL. */
  url: string;
  /** Sent in the `Authorization` header. */
  bearerToken?: string | undefined;
  /** Allows the token to travel unencrypted beyond loopback. */
  allowInsecureToken?: boolean | undefined;
  /** A PEM file with a certificate authority to trust besides the system's. */
  caCertificate?: string | undefined;
  /** The largest message read from the server. Default 64 MiB. */
  maxFrameBytes?: number | undefined;
}

/** The state of the sandbox on Windows. Snapshots do not hold it. */
export interface CodexSurfaceWindowsSandbox {
  /** Whether it can be used. */
  status: CodexSurfaceWindowsSandboxStatus;
}

/** A kind of sandbox on Windows. */
export type CodexSurfaceWindowsSandboxMode =
  /** The stronger one. Windows asks for an administrator's consent to set it up. */
  | 'elevated'
  /** The weaker one, which needs no administrator. */
  | 'unelevated';

/** How the sandbox on Windows is set up. */
export interface CodexSurfaceWindowsSandboxOptions {
  /** The directory that the agent will work in. By default that of a new conversation. */
  cwd?: string | undefined;
}

/** Whether the sandbox on Windows can be used. Until it can, the agent needs approval to write anything. */
export type CodexSurfaceWindowsSandboxStatus =
  /** It is set up. */
  | 'ready'
  /** It was never set up. */
  | 'notConfigured'
  /** It has to be set up again. */
  | 'updateRequired'
  /** The server does not run on Windows. */
  | 'notNeeded';

/** Options of `writeConfig`. */
export interface CodexSurfaceWriteConfigOptions {
  /** Add a table's keys to the table that is there, instead of replacing it. */
  merge?: boolean | undefined;
}
