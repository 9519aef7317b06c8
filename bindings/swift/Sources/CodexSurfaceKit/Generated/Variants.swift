// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import Foundation

/// The kinds of account.
public enum Account: Hashable, Sendable {
    /// An OpenAI API key.
    case apiKey
    /// A ChatGPT account.
    indirect case chatgpt(ChatgptAccount)
    /// Amazon Bedrock.
    indirect case amazonBedrock(AmazonBedrockAccount)
    /// Google Cloud.
    case gcp
    /// A kind that this release does not know.
    case other
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension Account: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "apiKey": self = .apiKey
        case "chatgpt": self = .chatgpt(try ChatgptAccount(from: decoder))
        case "amazonBedrock": self = .amazonBedrock(try AmazonBedrockAccount(from: decoder))
        case "gcp": self = .gcp
        case "other": self = .other
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .apiKey: try ["type": "apiKey"].encode(to: encoder)
        case .chatgpt(let record): try record.encode(to: encoder)
        case .amazonBedrock(let record): try record.encode(to: encoder)
        case .gcp: try ["type": "gcp"].encode(to: encoder)
        case .other: try ["type": "other"].encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// What an active conversation waits for. A flag not listed here is left out.
public struct ActiveFlag: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.waitingOnApproval, .waitingOnUserInput] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// An approval.
    public static var waitingOnApproval: Self { Self(rawValue: "waitingOnApproval") }
    /// An answer.
    public static var waitingOnUserInput: Self { Self(rawValue: "waitingOnUserInput") }
}

/// What a conversation that is not idle is doing.
public struct ActivityStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.busy, .failed, .waitingForApproval, .waitingForAnswer] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A turn is starting or running.
    public static var busy: Self { Self(rawValue: "busy") }
    /// It is free, and has an error.
    public static var failed: Self { Self(rawValue: "failed") }
    /// It or a sub-agent waits for an approval.
    public static var waitingForApproval: Self { Self(rawValue: "waitingForApproval") }
    /// It or a sub-agent waits for the answer to a client request.
    public static var waitingForAnswer: Self { Self(rawValue: "waitingForAnswer") }
}

/// The host's answer to an approval.
public struct ApprovalDecision: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.approve, .deny] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Let it happen.
    public static var approve: Self { Self(rawValue: "approve") }
    /// Refuse; the turn goes on without it.
    public static var deny: Self { Self(rawValue: "deny") }
}

/// What an approval is for.
public struct ApprovalKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.command, .fileChange, .permissions] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Running a command.
    public static var command: Self { Self(rawValue: "command") }
    /// Changing files.
    public static var fileChange: Self { Self(rawValue: "file-change") }
    /// Wider access for the rest of the turn or session.
    public static var permissions: Self { Self(rawValue: "permissions") }
}

/// Whether the agent may ask for more access, in place of a preset.
public struct ApprovalMode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.ask, .never] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It may ask.
    public static var ask: Self { Self(rawValue: "ask") }
    /// It never asks; what the sandbox forbids fails.
    public static var never: Self { Self(rawValue: "never") }
}

/// How much the agent may do, and who decides on the rest.
public struct ApprovalPreset: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.askForApproval, .approveForMe, .fullAccess] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It may write in its directory, and asks the host for more.
    public static var askForApproval: Self { Self(rawValue: "ask-for-approval") }
    /// It may write in its directory, and an automatic reviewer decides on more.
    public static var approveForMe: Self { Self(rawValue: "approve-for-me") }
    /// It may do anything, unasked.
    public static var fullAccess: Self { Self(rawValue: "full-access") }
}

/// How long an approval holds.
public struct ApprovalScope: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.once, .session] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// This time only.
    public static var once: Self { Self(rawValue: "once") }
    /// For like requests while the conversation stays loaded on the server.
    public static var session: Self { Self(rawValue: "session") }
}

/// What an attachment is.
public struct AttachmentKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.file, .image] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A file that the agent is pointed to.
    public static var file: Self { Self(rawValue: "file") }
    /// An image that the model sees.
    public static var image: Self { Self(rawValue: "image") }
}

/// The automatic reviewer's verdict. Only `approved` lets the request through.
public struct AutoReviewStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.inProgress, .approved, .denied, .timedOut, .aborted, .unknown] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// There is none yet.
    public static var inProgress: Self { Self(rawValue: "inProgress") }
    /// It may happen.
    public static var approved: Self { Self(rawValue: "approved") }
    /// It may not.
    public static var denied: Self { Self(rawValue: "denied") }
    /// The reviewer ran out of time.
    public static var timedOut: Self { Self(rawValue: "timedOut") }
    /// The review was given up.
    public static var aborted: Self { Self(rawValue: "aborted") }
    /// A status from a newer server.
    public static var unknown: Self { Self(rawValue: "unknown") }
}

/// Whether something has been read from the server.
public struct CatalogStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.notLoaded, .loading, .loaded, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It has not been asked for.
    public static var notLoaded: Self { Self(rawValue: "notLoaded") }
    /// It is being read.
    public static var loading: Self { Self(rawValue: "loading") }
    /// It has been read.
    public static var loaded: Self { Self(rawValue: "loaded") }
    /// Reading it failed.
    public static var error: Self { Self(rawValue: "error") }
}

/// One step from a snapshot to the next. Apply them in order; `seq` and `streamId` travel beside them.
public enum Change: Hashable, Sendable {
    /// A top-level field has a new value.
    indirect case fieldSet(FieldSet)
    /// Messages were added.
    indirect case messagesInserted(MessagesInserted)
    /// A message has a new value.
    indirect case messageReplaced(MessageReplaced)
    /// Messages were removed.
    indirect case messagesRemoved(MessagesRemoved)
    /// A part was added to a message, or has a new value.
    indirect case partSet(PartSet)
    /// A part's text grew.
    indirect case textAppended(TextAppended)
    /// A run of `turns`, and of `turnIds` with it, was replaced.
    indirect case turnsSpliced(TurnsSpliced)
    /// A run of `conversations` was replaced.
    indirect case conversationsSpliced(ConversationsSpliced)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension Change: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "fieldSet": self = .fieldSet(try FieldSet(from: decoder))
        case "messagesInserted": self = .messagesInserted(try MessagesInserted(from: decoder))
        case "messageReplaced": self = .messageReplaced(try MessageReplaced(from: decoder))
        case "messagesRemoved": self = .messagesRemoved(try MessagesRemoved(from: decoder))
        case "partSet": self = .partSet(try PartSet(from: decoder))
        case "textAppended": self = .textAppended(try TextAppended(from: decoder))
        case "turnsSpliced": self = .turnsSpliced(try TurnsSpliced(from: decoder))
        case "conversationsSpliced": self = .conversationsSpliced(try ConversationsSpliced(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .fieldSet(let record): try record.encode(to: encoder)
        case .messagesInserted(let record): try record.encode(to: encoder)
        case .messageReplaced(let record): try record.encode(to: encoder)
        case .messagesRemoved(let record): try record.encode(to: encoder)
        case .partSet(let record): try record.encode(to: encoder)
        case .textAppended(let record): try record.encode(to: encoder)
        case .turnsSpliced(let record): try record.encode(to: encoder)
        case .conversationsSpliced(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// A request that `respondToClientRequest` answers.
public enum ClientRequest: Hashable, Sendable {
    /// Questions for the user.
    indirect case askUser(AskUserRequest)
    /// Consent to an MCP tool call.
    indirect case confirmTool(ConfirmToolRequest)
    /// An MCP server's form or link.
    indirect case elicitation(ElicitationRequest)
    /// A `kind` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension ClientRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("kind")
        switch tag {
        case "ask_user": self = .askUser(try AskUserRequest(from: decoder))
        case "confirm_tool": self = .confirmTool(try ConfirmToolRequest(from: decoder))
        case "elicitation": self = .elicitation(try ElicitationRequest(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .askUser(let record): try record.encode(to: encoder)
        case .confirmTool(let record): try record.encode(to: encoder)
        case .elicitation(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// What `configureConversation` runs before.
public struct ConfigureOperation: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.start, .resume] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Creating or forking.
    public static var start: Self { Self(rawValue: "start") }
    /// Loading.
    public static var resume: Self { Self(rawValue: "resume") }
}

/// The time by which conversations are sorted.
public struct ConversationSortKey: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.createdAt, .updatedAt] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// When each was made.
    public static var createdAt: Self { Self(rawValue: "createdAt") }
    /// When each last changed.
    public static var updatedAt: Self { Self(rawValue: "updatedAt") }
}

/// How a conversation was started.
public struct ConversationSource: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.cli, .vscode, .exec, .appServer, .subAgent] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// In Codex's terminal interface.
    public static var cli: Self { Self(rawValue: "cli") }
    /// In an IDE or an app. Codex records this library's conversations so.
    public static var vscode: Self { Self(rawValue: "vscode") }
    /// By `codex exec`.
    public static var exec: Self { Self(rawValue: "exec") }
    /// Through Codex's MCP server, or an app-server that was told to record this source.
    public static var appServer: Self { Self(rawValue: "appServer") }
    /// By another agent.
    public static var subAgent: Self { Self(rawValue: "subAgent") }
}

/// Who holds Amazon Bedrock credentials.
public struct CredentialSource: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.codexManaged, .awsManaged] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Codex.
    public static var codexManaged: Self { Self(rawValue: "codexManaged") }
    /// The AWS tools.
    public static var awsManaged: Self { Self(rawValue: "awsManaged") }
}

/// How much a diagnostic matters.
public struct DiagnosticLevel: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.info, .warning, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Nothing was lost.
    public static var info: Self { Self(rawValue: "info") }
    /// Something was skipped or needs attention.
    public static var warning: Self { Self(rawValue: "warning") }
    /// Something failed with no caller to tell.
    public static var error: Self { Self(rawValue: "error") }
}

/// The user's answer to an MCP server. The turn goes on after each.
public struct ElicitationAction: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.accept, .decline, .cancel] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The form is filled in, or the user will open the link.
    public static var accept: Self { Self(rawValue: "accept") }
    /// The user said no.
    public static var decline: Self { Self(rawValue: "decline") }
    /// The user left without choosing.
    public static var cancel: Self { Self(rawValue: "cancel") }
}

/// What an MCP server puts to the user.
public struct ElicitationMode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.form, .url] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Fields to fill in.
    public static var form: Self { Self(rawValue: "form") }
    /// A page to visit.
    public static var url: Self { Self(rawValue: "url") }
}

/// The kinds of failure, named for what the host does next.
public struct ErrorCode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.invalidArgument, .notFound, .busy, .invalidState, .queueFull, .timeout, .cancelled, .overloaded, .connectionLost, .codexNotFound, .authenticationRequired, .closed, .rejected, .protocolError, .tooLarge, .turnFailed, .noTurn, .invalidOutput, .sequenceGap, .callbackFailed, .`internal`, .conversationLocked, .unsupportedVersion, .interrupted, .forbidden, .budgetExceeded, .checkpointFailed, .fileConflict] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Correct the argument or option that the message names. Nothing changed.
    public static var invalidArgument: Self { Self(rawValue: "invalid_argument") }
    /// The conversation, turn, request or queued prompt is unknown or already settled. Refresh your view.
    public static var notFound: Self { Self(rawValue: "not_found") }
    /// A turn is running. Wait for it or interrupt it, then call again.
    public static var busy: Self { Self(rawValue: "busy") }
    /// The action does not apply now, such as a steer with no turn. Read the snapshot.
    public static var invalidState: Self { Self(rawValue: "invalid_state") }
    /// The conversation's queue is full. Wait, or delete a queued prompt.
    public static var queueFull: Self { Self(rawValue: "queue_full") }
    /// Time ran out, and the server may still act. Read the conversation before you try again.
    public static var timeout: Self { Self(rawValue: "timeout") }
    /// The host cancelled the call.
    public static var cancelled: Self { Self(rawValue: "cancelled") }
    /// The server did not take the request. Sending it again later is safe.
    public static var overloaded: Self { Self(rawValue: "overloaded") }
    /// The server is gone or out of reach, and may or may not have acted. Read the conversation before you retry.
    public static var connectionLost: Self { Self(rawValue: "connection_lost") }
    /// Install Codex, or say where it is.
    public static var codexNotFound: Self { Self(rawValue: "codex_not_found") }
    /// Sign in, or give the right bearer token.
    public static var authenticationRequired: Self { Self(rawValue: "authentication_required") }
    /// The surface is closed. Create another.
    public static var closed: Self { Self(rawValue: "closed") }
    /// The server refused the request. Show the message.
    public static var rejected: Self { Self(rawValue: "rejected") }
    /// The server's answer could not be read. Check that its version is supported.
    public static var protocolError: Self { Self(rawValue: "protocol_error") }
    /// The server's answer is past a size limit. Ask for less, or raise the limit.
    public static var tooLarge: Self { Self(rawValue: "too_large") }
    /// The turn failed; the error carries the turn's own. The conversation takes another prompt.
    public static var turnFailed: Self { Self(rawValue: "turn_failed") }
    /// The prompt started no turn: it was a command, or it left the queue by another way.
    public static var noTurn: Self { Self(rawValue: "no_turn") }
    /// The answer is missing, or is not the JSON that was asked for. Ask again.
    public static var invalidOutput: Self { Self(rawValue: "invalid_output") }
    /// The replica missed an event and is unchanged. Replace it with a fresh snapshot.
    public static var sequenceGap: Self { Self(rawValue: "sequence_gap") }
    /// The host's own callback failed. Mend it.
    public static var callbackFailed: Self { Self(rawValue: "callback_failed") }
    /// A fault in this library. Please report it.
    public static var `internal`: Self { Self(rawValue: "internal") }
    /// Another process has the conversation open. Close it there, or only read its history.
    public static var conversationLocked: Self { Self(rawValue: "conversation_locked") }
    /// The codex that was found is too old. Update it.
    public static var unsupportedVersion: Self { Self(rawValue: "unsupported_version") }
    /// The turn was interrupted before it gave the answer that was asked for.
    public static var interrupted: Self { Self(rawValue: "interrupted") }
    /// The side that serves a remote surface does not allow this. Nothing changed.
    public static var forbidden: Self { Self(rawValue: "forbidden") }
    /// The turn used more tokens than `maxTokens`, and was stopped. The conversation takes another prompt.
    public static var budgetExceeded: Self { Self(rawValue: "budget_exceeded") }
    /// No checkpoint could be taken, so the turn was not started, or the store or a file could not be read or written.
    public static var checkpointFailed: Self { Self(rawValue: "checkpoint_failed") }
    /// Restoring files would lose somebody's work. Ask `restoreFiles` which, and whether to force it.
    public static var fileConflict: Self { Self(rawValue: "file_conflict") }
}

/// What may be done with files.
public struct FileAccess: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.read, .write, .deny] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Read them.
    public static var read: Self { Self(rawValue: "read") }
    /// Read and change them.
    public static var write: Self { Self(rawValue: "write") }
    /// Nothing.
    public static var deny: Self { Self(rawValue: "deny") }
}

/// What a tool call does to a file.
public struct FileAction: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.read, .edit, .create] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It reads it.
    public static var read: Self { Self(rawValue: "read") }
    /// It changes it.
    public static var edit: Self { Self(rawValue: "edit") }
    /// It makes it.
    public static var create: Self { Self(rawValue: "create") }
}

/// What a patch does to a file. A kind not listed here reads as `update`.
public struct FileChangeKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.add, .update, .delete] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It writes the whole file.
    public static var add: Self { Self(rawValue: "add") }
    /// It edits or moves the file.
    public static var update: Self { Self(rawValue: "update") }
    /// It removes the file.
    public static var delete: Self { Self(rawValue: "delete") }
}

/// The tools that `generateText` can offer.
public struct GenerateTextTools: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.readOnly] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Commands that only read.
    public static var readOnly: Self { Self(rawValue: "read-only") }
}

/// Where a goal stands. A status not listed here reads as `blocked`.
public struct GoalStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.active, .paused, .usageLimited, .budgetLimited, .complete, .blocked] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The agent is working on it.
    public static var active: Self { Self(rawValue: "active") }
    /// It was put aside.
    public static var paused: Self { Self(rawValue: "paused") }
    /// The account's limit stopped it.
    public static var usageLimited: Self { Self(rawValue: "usageLimited") }
    /// Its token budget is spent.
    public static var budgetLimited: Self { Self(rawValue: "budgetLimited") }
    /// It is achieved.
    public static var complete: Self { Self(rawValue: "complete") }
    /// The agent cannot go on.
    public static var blocked: Self { Self(rawValue: "blocked") }
}

/// How much of a stored turn is loaded.
public struct HistoryItemsView: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.full, .summary] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// All of it.
    public static var full: Self { Self(rawValue: "full") }
    /// Its prompt and its last answer. `loadTurnHistory` loads the rest.
    public static var summary: Self { Self(rawValue: "summary") }
}

/// Why a transcript was replaced.
public struct HistoryReason: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.load, .resume, .fork, .rollback, .resync, .details, .released] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A handle loaded it.
    public static var load: Self { Self(rawValue: "load") }
    /// It was selected, or the surface reconnected.
    public static var resume: Self { Self(rawValue: "resume") }
    /// It is a new fork.
    public static var fork: Self { Self(rawValue: "fork") }
    /// Turns were deleted.
    public static var rollback: Self { Self(rawValue: "rollback") }
    /// It was read in full, changed by another client or forgotten.
    public static var resync: Self { Self(rawValue: "resync") }
    /// A turn that was a summary began or ended loading in full.
    public static var details: Self { Self(rawValue: "details") }
    /// It was idle for `releaseIdleAfterMs`, and is empty until its next action.
    public static var released: Self { Self(rawValue: "released") }
}

/// Where a hook's run stands.
public struct HookStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.running, .completed, .failed, .blocked, .stopped, .unknown] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It runs.
    public static var running: Self { Self(rawValue: "running") }
    /// It ended with no objection.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It failed or ran out of time.
    public static var failed: Self { Self(rawValue: "failed") }
    /// It objected to what it ran on.
    public static var blocked: Self { Self(rawValue: "blocked") }
    /// It asked Codex not to go on.
    public static var stopped: Self { Self(rawValue: "stopped") }
    /// A status from a newer server.
    public static var unknown: Self { Self(rawValue: "unknown") }
}

/// The kinds of call that a hook sees.
public struct HookedToolKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.command, .patch, .tool] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A shell command.
    public static var command: Self { Self(rawValue: "command") }
    /// A patch to files.
    public static var patch: Self { Self(rawValue: "patch") }
    /// Any other tool: the host's, an MCP server's or Codex's own.
    public static var tool: Self { Self(rawValue: "tool") }
}

/// How closely the model looks at an image.
public struct ImageDetail: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.auto, .low, .high, .original] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As the model sees fit.
    public static var auto: Self { Self(rawValue: "auto") }
    /// At low resolution.
    public static var low: Self { Self(rawValue: "low") }
    /// At high resolution.
    public static var high: Self { Self(rawValue: "high") }
    /// At its own resolution.
    public static var original: Self { Self(rawValue: "original") }
}

/// How a prompt was entered.
public struct InputMethod: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.typed, .dictated] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// By keyboard.
    public static var typed: Self { Self(rawValue: "typed") }
    /// By voice.
    public static var dictated: Self { Self(rawValue: "dictated") }
}

/// Why a turn was interrupted. A reason not listed here reads as `other`.
public struct Interruption: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.stopped, .connectionLost, .other] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// This surface stopped it: by `interrupt`, a time-out or a caller that left.
    public static var stopped: Self { Self(rawValue: "stopped") }
    /// The server exited, or the connection dropped, while it ran.
    public static var connectionLost: Self { Self(rawValue: "connectionLost") }
    /// A reason that this release does not know.
    public static var other: Self { Self(rawValue: "other") }
}

/// Which end of a server item an event reports.
public struct Lifecycle: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.started, .completed] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Its start.
    public static var started: Self { Self(rawValue: "started") }
    /// Its end.
    public static var completed: Self { Self(rawValue: "completed") }
}

/// When older history loads.
public struct LoadingStrategy: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.eager, .lazy] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// In the background, right after the first page.
    public static var eager: Self { Self(rawValue: "eager") }
    /// When the host calls `loadOlderHistory`.
    public static var lazy: Self { Self(rawValue: "lazy") }
}

/// Where a sign-in stands.
public struct LoginStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.idle, .starting, .pending, .completed, .cancelled, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// None is under way.
    public static var idle: Self { Self(rawValue: "idle") }
    /// The server is preparing it.
    public static var starting: Self { Self(rawValue: "starting") }
    /// It waits for the user.
    public static var pending: Self { Self(rawValue: "pending") }
    /// It succeeded.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It was cancelled.
    public static var cancelled: Self { Self(rawValue: "cancelled") }
    /// It failed.
    public static var error: Self { Self(rawValue: "error") }
}

/// When an MCP server's tools need the user's consent.
public struct McpApprovalMode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.auto, .prompt, .writes, .approve] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As each tool's annotations suggest.
    public static var auto: Self { Self(rawValue: "auto") }
    /// Always.
    public static var prompt: Self { Self(rawValue: "prompt") }
    /// Unless the tool only reads.
    public static var writes: Self { Self(rawValue: "writes") }
    /// Never.
    public static var approve: Self { Self(rawValue: "approve") }
}

/// How the user is signed in to an MCP server.
public struct McpAuth: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.unsupported, .notLoggedIn, .bearerToken, .oauth, .unknown] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It has no sign-in.
    public static var unsupported: Self { Self(rawValue: "unsupported") }
    /// It has one, and the user has not used it.
    public static var notLoggedIn: Self { Self(rawValue: "notLoggedIn") }
    /// By a token in its settings.
    public static var bearerToken: Self { Self(rawValue: "bearerToken") }
    /// By OAuth.
    public static var oauth: Self { Self(rawValue: "oAuth") }
    /// Codex cannot tell.
    public static var unknown: Self { Self(rawValue: "unknown") }
}

/// Where an MCP server stands in a conversation.
public struct McpServerState: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.notStarted, .starting, .ready, .loginRequired, .failed, .cancelled, .disabled, .unknown] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Nothing has needed it yet.
    public static var notStarted: Self { Self(rawValue: "notStarted") }
    /// It is starting. A turn may begin without its tools.
    public static var starting: Self { Self(rawValue: "starting") }
    /// Its tools can be called.
    public static var ready: Self { Self(rawValue: "ready") }
    /// It waits for `startMcpLogin`.
    public static var loginRequired: Self { Self(rawValue: "loginRequired") }
    /// It did not start.
    public static var failed: Self { Self(rawValue: "failed") }
    /// Its start was given up.
    public static var cancelled: Self { Self(rawValue: "cancelled") }
    /// It is turned off.
    public static var disabled: Self { Self(rawValue: "disabled") }
    /// A state from a newer server.
    public static var unknown: Self { Self(rawValue: "unknown") }
}

/// How Codex reaches an MCP server.
public enum McpTransport: Hashable, Sendable {
    /// By starting it.
    indirect case stdio(McpStdio)
    /// Over HTTP.
    indirect case http(McpHttp)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension McpTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "stdio": self = .stdio(try McpStdio(from: decoder))
        case "http": self = .http(try McpHttp(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .stdio(let record): try record.encode(to: encoder)
        case .http(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// What a mention names.
public struct MentionKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.skill, .plugin, .file, .custom] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// An enabled skill, which the agent is given.
    public static var skill: Self { Self(rawValue: "skill") }
    /// An installed plugin.
    public static var plugin: Self { Self(rawValue: "plugin") }
    /// A file, whose path the model reads.
    public static var file: Self { Self(rawValue: "file") }
    /// Something that only the host knows, such as a person or a ticket.
    public static var custom: Self { Self(rawValue: "custom") }
}

/// The messages that break a turn's output in two.
public struct MessageKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.compaction, .steer] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Marks where the context was compacted.
    public static var compaction: Self { Self(rawValue: "compaction") }
    /// A prompt sent into a running turn.
    public static var steer: Self { Self(rawValue: "steer") }
}

/// Whether a message may still grow.
public struct MessageStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.complete, .streaming, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It is finished.
    public static var complete: Self { Self(rawValue: "complete") }
    /// It is being written.
    public static var streaming: Self { Self(rawValue: "streaming") }
    /// Its turn failed.
    public static var error: Self { Self(rawValue: "error") }
}

/// What `subscribe` delivers: at most one snapshot, first, and then events.
public enum CodexNotification: Hashable, Sendable {
    /// The state to start from.
    indirect case snapshot(SnapshotNotification)
    /// The next event.
    indirect case event(EventNotification)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension CodexNotification: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "snapshot": self = .snapshot(try SnapshotNotification(from: decoder))
        case "event": self = .event(try EventNotification(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .snapshot(let record): try record.encode(to: encoder)
        case .event(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// What caused an event.
public struct Origin: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.action, .notification, .lifecycle] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A call by the host.
    public static var action: Self { Self(rawValue: "action") }
    /// The server.
    public static var notification: Self { Self(rawValue: "notification") }
    /// The surface's own work: connecting, paging and cleaning up.
    public static var lifecycle: Self { Self(rawValue: "lifecycle") }
}

/// A piece of a message.
public enum Part: Hashable, Sendable {
    /// Text.
    case text(TextPart)
    /// A reasoning summary.
    indirect case reasoning(ReasoningPart)
    /// A host's note.
    indirect case status(StatusPart)
    /// An async question.
    indirect case question(QuestionPart)
    /// An attached file.
    indirect case attachment(AttachmentPart)
    /// An image.
    indirect case media(MediaPart)
    /// A tool call.
    indirect case tool(ToolPart)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension Part: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "text": self = .text(try TextPart(from: decoder))
        case "reasoning": self = .reasoning(try ReasoningPart(from: decoder))
        case "status": self = .status(try StatusPart(from: decoder))
        case "question": self = .question(try QuestionPart(from: decoder))
        case "attachment": self = .attachment(try AttachmentPart(from: decoder))
        case "media": self = .media(try MediaPart(from: decoder))
        case "tool": self = .tool(try ToolPart(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let record): try record.encode(to: encoder)
        case .reasoning(let record): try record.encode(to: encoder)
        case .status(let record): try record.encode(to: encoder)
        case .question(let record): try record.encode(to: encoder)
        case .attachment(let record): try record.encode(to: encoder)
        case .media(let record): try record.encode(to: encoder)
        case .tool(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// The kinds of pending request.
public struct PendingRequestKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.approval, .clientRequest, .asyncQuestion] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// An approval.
    public static var approval: Self { Self(rawValue: "approval") }
    /// A client request that holds up the agent.
    public static var clientRequest: Self { Self(rawValue: "clientRequest") }
    /// A question in a message, which does not hold it up.
    public static var asyncQuestion: Self { Self(rawValue: "asyncQuestion") }
}

/// The sandbox, in place of a preset.
public struct PermissionMode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.readOnly, .workspaceWrite, .fullAccess] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Reading only.
    public static var readOnly: Self { Self(rawValue: "read-only") }
    /// Writing in the conversation's directory.
    public static var workspaceWrite: Self { Self(rawValue: "workspace-write") }
    /// No sandbox.
    public static var fullAccess: Self { Self(rawValue: "full-access") }
}

/// The role of assistant text. A phase not listed here is left out.
public struct Phase: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.commentary, .partialAnswer, .finalAnswer] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A remark made while working.
    public static var commentary: Self { Self(rawValue: "commentary") }
    /// A piece of the answer, with more work to come.
    public static var partialAnswer: Self { Self(rawValue: "partial_answer") }
    /// The answer.
    public static var finalAnswer: Self { Self(rawValue: "final_answer") }
}

/// How far a step is. A status not listed here reads as `pending`.
public struct PlanStepStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.inProgress, .completed, .pending] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Under way.
    public static var inProgress: Self { Self(rawValue: "inProgress") }
    /// Done.
    public static var completed: Self { Self(rawValue: "completed") }
    /// Not begun.
    public static var pending: Self { Self(rawValue: "pending") }
}

/// One more piece of a prompt.
public enum PromptInput: Hashable, Sendable {
    /// An image.
    indirect case image(ImageInput)
    /// A recording.
    indirect case audio(AudioInput)
    /// An app.
    indirect case mention(MentionInput)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension PromptInput: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "image": self = .image(try ImageInput(from: decoder))
        case "audio": self = .audio(try AudioInput(from: decoder))
        case "mention": self = .mention(try MentionInput(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .image(let record): try record.encode(to: encoder)
        case .audio(let record): try record.encode(to: encoder)
        case .mention(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// One piece of a prompt's `content`.
public enum PromptPart: Hashable, Sendable {
    /// Text.
    indirect case text(PromptText)
    /// A mention.
    indirect case mention(PromptMention)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension PromptPart: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "text": self = .text(try PromptText(from: decoder))
        case "mention": self = .mention(try PromptMention(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let record): try record.encode(to: encoder)
        case .mention(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// How questions arrived.
public struct QuestionDelivery: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.tool, .async] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As a tool call, which waits for the reply.
    public static var tool: Self { Self(rawValue: "tool") }
    /// In a message; the answer is sent as a steer or a prompt.
    public static var async: Self { Self(rawValue: "async") }
}

/// How a realtime model answers.
public struct RealtimeModality: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.text, .audio] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// In text alone.
    public static var text: Self { Self(rawValue: "text") }
    /// In speech, with a transcript.
    public static var audio: Self { Self(rawValue: "audio") }
}

/// Whose words a text in a realtime session is.
public struct RealtimeRole: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.user, .developer, .assistant] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The user's.
    public static var user: Self { Self(rawValue: "user") }
    /// The host's instructions.
    public static var developer: Self { Self(rawValue: "developer") }
    /// The model's own.
    public static var assistant: Self { Self(rawValue: "assistant") }
}

/// How a realtime session's audio travels.
public enum RealtimeTransport: Hashable, Sendable {
    /// Through this surface, and the server's WebSocket to the provider. It needs an API key.
    case websocket
    /// Straight between the host and the provider. It works with a ChatGPT sign-in.
    indirect case webrtc(WebRtcTransport)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension RealtimeTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "websocket": self = .websocket
        case "webrtc": self = .webrtc(try WebRtcTransport(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .websocket: try ["type": "websocket"].encode(to: encoder)
        case .webrtc(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// A version of the provider's realtime protocol.
public struct RealtimeVersion: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.v1, .v2, .v3] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The first.
    public static var v1: Self { Self(rawValue: "v1") }
    /// The second.
    public static var v2: Self { Self(rawValue: "v2") }
    /// The third, which answers only in speech.
    public static var v3: Self { Self(rawValue: "v3") }
}

/// How much of its reasoning a model sums up.
public struct ReasoningSummary: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.auto, .concise, .detailed, .none] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As the model sees fit.
    public static var auto: Self { Self(rawValue: "auto") }
    /// Briefly.
    public static var concise: Self { Self(rawValue: "concise") }
    /// At length.
    public static var detailed: Self { Self(rawValue: "detailed") }
    /// Not at all.
    public static var none: Self { Self(rawValue: "none") }
}

/// Where the link stands. A status not listed here reads as `errored`.
public struct RemoteControlConnection: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.disabled, .connecting, .connected, .errored] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It is off.
    public static var disabled: Self { Self(rawValue: "disabled") }
    /// It is being made.
    public static var connecting: Self { Self(rawValue: "connecting") }
    /// Other devices can reach the server.
    public static var connected: Self { Self(rawValue: "connected") }
    /// It failed.
    public static var errored: Self { Self(rawValue: "errored") }
}

/// Why a conversation left the list.
public struct RemovalReason: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.archived, .deleted, .unlisted] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It was archived.
    public static var archived: Self { Self(rawValue: "archived") }
    /// It was deleted.
    public static var deleted: Self { Self(rawValue: "deleted") }
    /// The list is full, was refreshed or belongs to another account now. The server may still have it.
    public static var unlisted: Self { Self(rawValue: "unlisted") }
}

/// Who answers the approvals, tool questions and confirmations of a turn and its sub-agents.
public struct RequestPolicy: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.deny, .host] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Each is denied or cancelled at once.
    public static var deny: Self { Self(rawValue: "deny") }
    /// Each waits for the host.
    public static var host: Self { Self(rawValue: "host") }
}

/// Access that an approval would grant.
public enum RequestedPermission: Hashable, Sendable {
    /// To files.
    indirect case filesystem(FilesystemPermission)
    /// To the network.
    indirect case network(NetworkPermission)
    /// A `kind` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension RequestedPermission: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("kind")
        switch tag {
        case "filesystem": self = .filesystem(try FilesystemPermission(from: decoder))
        case "network": self = .network(try NetworkPermission(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .filesystem(let record): try record.encode(to: encoder)
        case .network(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// What came of spending a reset credit.
public struct ResetCreditOutcome: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.reset, .alreadyRedeemed, .nothingToReset, .noCredit] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The limits were reset.
    public static var reset: Self { Self(rawValue: "reset") }
    /// An earlier attempt with this key had worked.
    public static var alreadyRedeemed: Self { Self(rawValue: "alreadyRedeemed") }
    /// No limit needed it, so nothing was spent.
    public static var nothingToReset: Self { Self(rawValue: "nothingToReset") }
    /// The account has no credit.
    public static var noCredit: Self { Self(rawValue: "noCredit") }
}

/// Why a request is no longer pending.
public struct Resolution: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.host, .server, .conversationClosed, .conversationRemoved, .surfaceDisconnected] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// This host answered.
    public static var host: Self { Self(rawValue: "host") }
    /// The server withdrew it, or another client answered.
    public static var server: Self { Self(rawValue: "server") }
    /// Its conversation was closed.
    public static var conversationClosed: Self { Self(rawValue: "conversation_closed") }
    /// Its conversation was archived, deleted or forgotten.
    public static var conversationRemoved: Self { Self(rawValue: "conversation_removed") }
    /// The surface closed or lost the server.
    public static var surfaceDisconnected: Self { Self(rawValue: "surface_disconnected") }
}

/// What a review looks at.
public enum ReviewTarget: Hashable, Sendable {
    /// Staged, unstaged and untracked files.
    case uncommittedChanges
    /// The changes since a branch.
    indirect case baseBranch(BaseBranchReview)
    /// One commit.
    indirect case commit(CommitReview)
    /// Whatever the instructions say.
    indirect case custom(CustomReview)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension ReviewTarget: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "uncommittedChanges": self = .uncommittedChanges
        case "baseBranch": self = .baseBranch(try BaseBranchReview(from: decoder))
        case "commit": self = .commit(try CommitReview(from: decoder))
        case "custom": self = .custom(try CustomReview(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .uncommittedChanges: try ["type": "uncommittedChanges"].encode(to: encoder)
        case .baseBranch(let record): try record.encode(to: encoder)
        case .commit(let record): try record.encode(to: encoder)
        case .custom(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// Who wrote a message.
public struct Role: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.user, .assistant, .system] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The person.
    public static var user: Self { Self(rawValue: "user") }
    /// The agent.
    public static var assistant: Self { Self(rawValue: "assistant") }
    /// The host. The surface never makes such a message.
    public static var system: Self { Self(rawValue: "system") }
}

/// The order of a list.
public struct CodexSortOrder: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.asc, .desc] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Oldest first.
    public static var asc: Self { Self(rawValue: "asc") }
    /// Newest first.
    public static var desc: Self { Self(rawValue: "desc") }
}

/// What happened to a sub-agent. A kind not listed here reads as `interacted`.
public struct SubagentActivityKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.started, .interrupted, .completed, .interacted] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It was started.
    public static var started: Self { Self(rawValue: "started") }
    /// It was stopped.
    public static var interrupted: Self { Self(rawValue: "interrupted") }
    /// It finished.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It was sent something.
    public static var interacted: Self { Self(rawValue: "interacted") }
}

/// Where a sub-agent stands. A status not listed here reads as `running`.
public struct SubagentStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.pendingInit, .interrupted, .completed, .errored, .shutdown, .notFound, .running] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It has not begun.
    public static var pendingInit: Self { Self(rawValue: "pendingInit") }
    /// Its turn was stopped.
    public static var interrupted: Self { Self(rawValue: "interrupted") }
    /// It has answered.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It failed.
    public static var errored: Self { Self(rawValue: "errored") }
    /// It is closed.
    public static var shutdown: Self { Self(rawValue: "shutdown") }
    /// There is no such agent.
    public static var notFound: Self { Self(rawValue: "notFound") }
    /// It is working.
    public static var running: Self { Self(rawValue: "running") }
}

/// The operations on sub-agents.
public struct SubagentTool: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.spawnAgent, .sendInput, .resumeAgent, .wait, .closeAgent, .sendMessage, .followupTask, .interruptAgent, .listAgents, .other] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Start one.
    public static var spawnAgent: Self { Self(rawValue: "spawnAgent") }
    /// Give one a prompt.
    public static var sendInput: Self { Self(rawValue: "sendInput") }
    /// Reopen a closed one.
    public static var resumeAgent: Self { Self(rawValue: "resumeAgent") }
    /// Wait for some to finish.
    public static var wait: Self { Self(rawValue: "wait") }
    /// Close one.
    public static var closeAgent: Self { Self(rawValue: "closeAgent") }
    /// Leave one a message.
    public static var sendMessage: Self { Self(rawValue: "sendMessage") }
    /// Give one a further task.
    public static var followupTask: Self { Self(rawValue: "followupTask") }
    /// Stop one's turn.
    public static var interruptAgent: Self { Self(rawValue: "interruptAgent") }
    /// List them.
    public static var listAgents: Self { Self(rawValue: "listAgents") }
    /// An operation that this release does not know.
    public static var other: Self { Self(rawValue: "other") }
}

/// Where an operation stands. A status not listed here reads as `inProgress`.
public struct SubagentToolCallStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.completed, .failed, .interrupted, .inProgress] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It succeeded.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It failed.
    public static var failed: Self { Self(rawValue: "failed") }
    /// It was stopped.
    public static var interrupted: Self { Self(rawValue: "interrupted") }
    /// It has not finished.
    public static var inProgress: Self { Self(rawValue: "inProgress") }
}

/// Why a summary is sent.
public struct SummaryReason: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.created, .listed, .resumed, .started, .updated] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// This surface created or forked the conversation.
    public static var created: Self { Self(rawValue: "created") }
    /// The list was read.
    public static var listed: Self { Self(rawValue: "listed") }
    /// The conversation was loaded.
    public static var resumed: Self { Self(rawValue: "resumed") }
    /// Another client or an agent started it.
    public static var started: Self { Self(rawValue: "started") }
    /// It changed.
    public static var updated: Self { Self(rawValue: "updated") }
}

/// Whether a conversation is working.
public struct SummaryStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.idle, .active, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It is free.
    public static var idle: Self { Self(rawValue: "idle") }
    /// A turn is running.
    public static var active: Self { Self(rawValue: "active") }
    /// Its last turn failed.
    public static var error: Self { Self(rawValue: "error") }
}

/// Whether a surface is connected.
public struct SurfaceStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.idle, .connecting, .ready, .error] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It has not connected, or is closed.
    public static var idle: Self { Self(rawValue: "idle") }
    /// It is starting or reaching the server.
    public static var connecting: Self { Self(rawValue: "connecting") }
    /// It is connected.
    public static var ready: Self { Self(rawValue: "ready") }
    /// It could not connect, or lost the server.
    public static var error: Self { Self(rawValue: "error") }
}

/// The server's own view of a conversation.
public enum ThreadStatus: Hashable, Sendable {
    /// It is on disk only.
    case notLoaded
    /// It is loaded and free.
    case idle
    /// Its last turn failed. It takes another prompt.
    case systemError
    /// A turn is running.
    indirect case active(ActiveThread)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension ThreadStatus: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "notLoaded": self = .notLoaded
        case "idle": self = .idle
        case "systemError": self = .systemError
        case "active": self = .active(try ActiveThread(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .notLoaded: try ["type": "notLoaded"].encode(to: encoder)
        case .idle: try ["type": "idle"].encode(to: encoder)
        case .systemError: try ["type": "systemError"].encode(to: encoder)
        case .active(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// A piece of a tool's result.
public enum ToolContent: Hashable, Sendable {
    /// Text.
    indirect case text(ToolText)
    /// An image.
    indirect case image(ToolImage)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension ToolContent: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).required("type")
        switch tag {
        case "text": self = .text(try ToolText(from: decoder))
        case "image": self = .image(try ToolImage(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let record): try record.encode(to: encoder)
        case .image(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// The user's answer to a confirmation.
public struct ToolDecision: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.allow, .allowConversation, .alwaysAllow, .deny] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// This call may run.
    public static var allow: Self { Self(rawValue: "allow") }
    /// The tool may run for the rest of the conversation.
    public static var allowConversation: Self { Self(rawValue: "allow_conversation") }
    /// The tool may always run.
    public static var alwaysAllow: Self { Self(rawValue: "always_allow") }
    /// It may not run.
    public static var deny: Self { Self(rawValue: "deny") }
}

/// Where a tool call stands.
public struct ToolStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.running, .completed, .failed] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It has not finished.
    public static var running: Self { Self(rawValue: "running") }
    /// It succeeded.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It failed, or was declined or cancelled.
    public static var failed: Self { Self(rawValue: "failed") }
}

/// The way to the server.
public enum TransportOptions: Hashable, Sendable {
    /// Run `codex app-server` as a child process.
    indirect case stdio(StdioTransport)
    /// Join a running server on this machine.
    indirect case unixSocket(UnixSocketTransport)
    /// Join a running server at a `ws://` or `wss://` address.
    indirect case webSocket(WebSocketTransport)
    /// A `type` from a later release, as it was read.
    case unknown(JSONValue)
    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
}

extension TransportOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let tag: String = try FieldReader(decoder).optional("type") ?? "stdio"
        switch tag {
        case "stdio": self = .stdio(try StdioTransport(from: decoder))
        case "unixSocket": self = .unixSocket(try UnixSocketTransport(from: decoder))
        case "webSocket": self = .webSocket(try WebSocketTransport(from: decoder))
        default: self = .unknown(try JSONValue(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .stdio(let record): try record.encode(to: encoder)
        case .unixSocket(let record): try record.encode(to: encoder)
        case .webSocket(let record): try record.encode(to: encoder)
        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }
    }
}

/// Why a turn failed. A kind not listed here reads as `other`.
public struct TurnErrorKind: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.usageLimit, .rateLimit, .overloaded, .contextWindow, .authentication, .connection, .badRequest, .blocked, .other] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The account's usage limit or budget is spent. Wait for its reset.
    public static var usageLimit: Self { Self(rawValue: "usageLimit") }
    /// The provider takes no more requests for now. Try again shortly.
    public static var rateLimit: Self { Self(rawValue: "rateLimit") }
    /// The provider is overloaded or at fault. Try again later.
    public static var overloaded: Self { Self(rawValue: "overloaded") }
    /// The conversation no longer fits the model's context. Compact it, or start another.
    public static var contextWindow: Self { Self(rawValue: "contextWindow") }
    /// The provider does not accept the credentials. Sign in.
    public static var authentication: Self { Self(rawValue: "authentication") }
    /// The provider could not be reached, or its answer broke off.
    public static var connection: Self { Self(rawValue: "connection") }
    /// The provider refused the request as it stands.
    public static var badRequest: Self { Self(rawValue: "badRequest") }
    /// A hook, a policy or a safety review stopped it.
    public static var blocked: Self { Self(rawValue: "blocked") }
    /// Any other failure.
    public static var other: Self { Self(rawValue: "other") }
}

/// Where a turn stands. A turn that ends with a status not listed here reads as `failed`.
public struct TurnStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.inProgress, .completed, .interrupted, .failed] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It is running.
    public static var inProgress: Self { Self(rawValue: "inProgress") }
    /// It ran to its end.
    public static var completed: Self { Self(rawValue: "completed") }
    /// It was stopped.
    public static var interrupted: Self { Self(rawValue: "interrupted") }
    /// It ended in an error.
    public static var failed: Self { Self(rawValue: "failed") }
}

/// A kind of sandbox on Windows.
public struct WindowsSandboxMode: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.elevated, .unelevated] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The stronger one. Windows asks for an administrator's consent to set it up.
    public static var elevated: Self { Self(rawValue: "elevated") }
    /// The weaker one, which needs no administrator.
    public static var unelevated: Self { Self(rawValue: "unelevated") }
}

/// Whether the sandbox on Windows can be used. Until it can, the agent needs approval to write anything.
public struct WindowsSandboxStatus: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {
    public let rawValue: String
    public var id: Self { self }
    /// The values that this release knows.
    public static var allCases: [Self] { [.ready, .notConfigured, .updateRequired, .notNeeded] }
    public var description: String { rawValue }
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It is set up.
    public static var ready: Self { Self(rawValue: "ready") }
    /// It was never set up.
    public static var notConfigured: Self { Self(rawValue: "notConfigured") }
    /// It has to be set up again.
    public static var updateRequired: Self { Self(rawValue: "updateRequired") }
    /// The server does not run on Windows.
    public static var notNeeded: Self { Self(rawValue: "notNeeded") }
}
