// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import Foundation

/// What a ChatGPT account has used. Counts are decimal text, since they may be too large for a host's numbers.
public struct AccountUsage: Hashable, Sendable {
    /// Totals and records.
    public let summary: AccountUsageSummary
    /// The tokens of each day.
    public let dailyUsageBuckets: [DailyUsage]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(summary: AccountUsageSummary, dailyUsageBuckets: [DailyUsage]? = nil) {
        self.summary = summary
        self.dailyUsageBuckets = dailyUsageBuckets
    }
}

extension AccountUsage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.summary = try fields.required("summary")
        self.dailyUsageBuckets = try fields.optional("dailyUsageBuckets")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("summary", self.summary)
        try fields.set("dailyUsageBuckets", self.dailyUsageBuckets)
    }
}

/// An account's totals and records.
public struct AccountUsageSummary: Hashable, Sendable {
    /// All tokens ever used.
    public let lifetimeTokens: String?
    /// The most tokens in one day.
    public let peakDailyTokens: String?
    /// The longest turn, in seconds.
    public let longestRunningTurnSec: String?
    /// For how many days in a row it has been used.
    public let currentStreakDays: String?
    /// The most days in a row.
    public let longestStreakDays: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        lifetimeTokens: String? = nil,
        peakDailyTokens: String? = nil,
        longestRunningTurnSec: String? = nil,
        currentStreakDays: String? = nil,
        longestStreakDays: String? = nil
    ) {
        self.lifetimeTokens = lifetimeTokens
        self.peakDailyTokens = peakDailyTokens
        self.longestRunningTurnSec = longestRunningTurnSec
        self.currentStreakDays = currentStreakDays
        self.longestStreakDays = longestStreakDays
    }
}

extension AccountUsageSummary: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.lifetimeTokens = try fields.optional("lifetimeTokens")
        self.peakDailyTokens = try fields.optional("peakDailyTokens")
        self.longestRunningTurnSec = try fields.optional("longestRunningTurnSec")
        self.currentStreakDays = try fields.optional("currentStreakDays")
        self.longestStreakDays = try fields.optional("longestStreakDays")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("lifetimeTokens", self.lifetimeTokens)
        try fields.set("peakDailyTokens", self.peakDailyTokens)
        try fields.set("longestRunningTurnSec", self.longestRunningTurnSec)
        try fields.set("currentStreakDays", self.currentStreakDays)
        try fields.set("longestStreakDays", self.longestStreakDays)
    }
}

/// A conversation in which the server is working or waiting.
public struct ActiveThread: Hashable, Sendable {
    /// What it waits for.
    public let activeFlags: [ActiveFlag]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(activeFlags: [ActiveFlag] = []) {
        self.activeFlags = activeFlags
    }
}

extension ActiveThread: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.activeFlags = try fields.required("activeFlags")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "active")
        try fields.set("activeFlags", self.activeFlags)
    }
}

/// The conversation became busy or free. Free does not mean that its turn succeeded.
public struct ActivityChanged: Hashable, Sendable {
    /// The server's view of it.
    public let threadStatus: ThreadStatus?
    /// Whether a prompt would be queued.
    public let busy: Bool
    /// Its latest failure.
    public let error: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(threadStatus: ThreadStatus? = nil, busy: Bool = false, error: String? = nil) {
        self.threadStatus = threadStatus
        self.busy = busy
        self.error = error
    }
}

extension ActivityChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.threadStatus = try fields.optional("threadStatus")
        self.busy = try fields.required("busy")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("threadStatus", self.threadStatus)
        try fields.set("busy", self.busy)
        try fields.set("error", self.error)
    }
}

/// An Amazon Bedrock account.
public struct AmazonBedrockAccount: Hashable, Sendable {
    /// Who holds its credentials.
    public let credentialSource: CredentialSource

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(credentialSource: CredentialSource) {
        self.credentialSource = credentialSource
    }
}

extension AmazonBedrockAccount: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.credentialSource = try fields.required("credentialSource")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "amazonBedrock")
        try fields.set("credentialSource", self.credentialSource)
    }
}

/// Something that the agent may not do until the host agrees.
public struct Approval: Hashable, Identifiable, Sendable {
    /// Opaque and never reused.
    public let id: String
    /// What is asked for.
    public let kind: ApprovalKind
    /// The conversation that asks.
    public let conversationId: String
    /// The turn that asks.
    public let turnId: String?
    /// The tool part that it concerns, if there is one.
    public let itemId: String
    /// One line that names it.
    public let title: String
    /// The agent's reason.
    public let description: String?
    /// The command as the server would run it, inside its shell wrapper.
    public let command: String?
    /// Where it would run.
    public let cwd: String?
    /// The access that it would gain.
    public let requestedPermissions: [RequestedPermission]?
    /// The scopes on offer; any, when absent.
    public let allowedScopes: [ApprovalScope]?
    /// Whether denying is on offer; it is, when absent.
    public let canDeny: Bool?
    /// The command without that wrapper, as the agent wrote it. It may chain several, so compare it whole.
    public let bareCommand: String?
    /// The files that a change would write, delete or move, a move's target included.
    public let paths: [String]?
    /// That change as a unified diff.
    public let diff: String?
    /// True when it is for typing into a command that already runs. `itemId` is that command, and `command` shows the
    /// text.
    public let typesIntoTerminal: Bool?
    /// The lasting rules that `saveRule` can add to the user's own, at most one for each decision.
    public let rules: [ApprovalRule]?
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL? { cwd.flatMap { URL(fileURLWithPath: $0, isDirectory: true) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        kind: ApprovalKind,
        conversationId: String,
        turnId: String? = nil,
        itemId: String,
        title: String,
        description: String? = nil,
        command: String? = nil,
        cwd: String? = nil,
        requestedPermissions: [RequestedPermission]? = nil,
        allowedScopes: [ApprovalScope]? = nil,
        canDeny: Bool? = nil,
        bareCommand: String? = nil,
        paths: [String]? = nil,
        diff: String? = nil,
        typesIntoTerminal: Bool? = nil,
        rules: [ApprovalRule]? = nil
    ) {
        self.id = id
        self.kind = kind
        self.conversationId = conversationId
        self.turnId = turnId
        self.itemId = itemId
        self.title = title
        self.description = description
        self.command = command
        self.cwd = cwd
        self.requestedPermissions = requestedPermissions
        self.allowedScopes = allowedScopes
        self.canDeny = canDeny
        self.bareCommand = bareCommand
        self.paths = paths
        self.diff = diff
        self.typesIntoTerminal = typesIntoTerminal
        self.rules = rules
    }
}

extension Approval: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.kind = try fields.required("kind")
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.optional("turnId")
        self.itemId = try fields.required("itemId")
        self.title = try fields.required("title")
        self.description = try fields.optional("description")
        self.command = try fields.optional("command")
        self.cwd = try fields.optional("cwd")
        self.requestedPermissions = try fields.optional("requestedPermissions")
        self.allowedScopes = try fields.optional("allowedScopes")
        self.canDeny = try fields.optional("canDeny")
        self.bareCommand = try fields.optional("bareCommand")
        self.paths = try fields.optional("paths")
        self.diff = try fields.optional("diff")
        self.typesIntoTerminal = try fields.optional("typesIntoTerminal")
        self.rules = try fields.optional("rules")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("kind", self.kind)
        try fields.set("conversationId", self.conversationId)
        try fields.setIfPresent("turnId", self.turnId)
        try fields.set("itemId", self.itemId)
        try fields.set("title", self.title)
        try fields.setIfPresent("description", self.description)
        try fields.setIfPresent("command", self.command)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("requestedPermissions", self.requestedPermissions)
        try fields.setIfPresent("allowedScopes", self.allowedScopes)
        try fields.setIfPresent("canDeny", self.canDeny)
        try fields.setIfPresent("bareCommand", self.bareCommand)
        try fields.setIfPresent("paths", self.paths)
        try fields.setIfPresent("diff", self.diff)
        try fields.setIfPresent("typesIntoTerminal", self.typesIntoTerminal)
        try fields.setIfPresent("rules", self.rules)
    }
}

/// The agent waits for `resolveApproval`.
public struct ApprovalRequested: Hashable, Sendable {
    /// What it asks.
    public let approval: Approval

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(approval: Approval) {
        self.approval = approval
    }
}

extension ApprovalRequested: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approval = try fields.required("approval")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approval", self.approval)
    }
}

/// An approval is no longer pending. It is sent once for each.
public struct ApprovalResolved: Hashable, Sendable {
    /// What was asked.
    public let approval: Approval
    /// The answer; null when the server settled it.
    public let decision: ApprovalDecision?
    /// How long it holds; null when the server settled it.
    public let scope: ApprovalScope?
    /// Who or what settled it.
    public let reason: Resolution
    /// What the host's answer did besides.
    public let options: ApprovalOptions?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        approval: Approval,
        decision: ApprovalDecision? = nil,
        scope: ApprovalScope? = nil,
        reason: Resolution,
        options: ApprovalOptions? = nil
    ) {
        self.approval = approval
        self.decision = decision
        self.scope = scope
        self.reason = reason
        self.options = options
    }
}

extension ApprovalResolved: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approval = try fields.required("approval")
        self.decision = try fields.optional("decision")
        self.scope = try fields.optional("scope")
        self.reason = try fields.required("reason")
        self.options = try fields.optional("options")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approval", self.approval)
        try fields.set("decision", self.decision)
        try fields.set("scope", self.scope)
        try fields.set("reason", self.reason)
        try fields.setIfPresent("options", self.options)
    }
}

/// A rule by which Codex would decide like requests from now on, in every conversation and client.
public struct ApprovalRule: Hashable, Sendable {
    /// What it decides.
    public let decision: ApprovalDecision
    /// It covers every command that begins with these words.
    public let commandPrefix: [String]?
    /// It covers connections to this host.
    public let host: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(decision: ApprovalDecision, commandPrefix: [String]? = nil, host: String? = nil) {
        self.decision = decision
        self.commandPrefix = commandPrefix
        self.host = host
    }
}

extension ApprovalRule: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.decision = try fields.required("decision")
        self.commandPrefix = try fields.optional("commandPrefix")
        self.host = try fields.optional("host")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("decision", self.decision)
        try fields.setIfPresent("commandPrefix", self.commandPrefix)
        try fields.setIfPresent("host", self.host)
    }
}

/// Questions and how they were asked.
public struct AskUser: Hashable, Sendable {
    /// The server item that asks.
    public let itemId: String
    /// How they arrived.
    public let delivery: QuestionDelivery
    /// Whether the agent cannot go on without an answer.
    public let blocking: Bool
    /// The questions, in order.
    public let questions: [AskUserQuestion]
    /// How long the server suggests waiting. The surface does not act on it.
    public let autoResolutionMs: Int?
    /// ``autoResolutionMs`` as a `Duration`.
    public var autoResolution: Duration? { autoResolutionMs.flatMap { Duration.milliseconds($0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        itemId: String,
        delivery: QuestionDelivery,
        blocking: Bool = false,
        questions: [AskUserQuestion] = [],
        autoResolutionMs: Int? = nil
    ) {
        self.itemId = itemId
        self.delivery = delivery
        self.blocking = blocking
        self.questions = questions
        self.autoResolutionMs = autoResolutionMs
    }
}

extension AskUser: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.delivery = try fields.required("delivery")
        self.blocking = try fields.required("blocking")
        self.questions = try fields.required("questions")
        self.autoResolutionMs = try fields.optional("autoResolutionMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("delivery", self.delivery)
        try fields.set("blocking", self.blocking)
        try fields.set("questions", self.questions)
        try fields.setIfPresent("autoResolutionMs", self.autoResolutionMs)
    }
}

/// An answer on offer.
public struct AskUserOption: Hashable, Identifiable, Sendable {
    /// The text to show and to answer with.
    public let label: String
    /// What choosing it means.
    public let description: String
    /// Its `label`.
    public var id: String { label }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(label: String, description: String = "") {
        self.label = label
        self.description = description
    }
}

extension AskUserOption: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.label = try fields.required("label")
        self.description = try fields.optional("description") ?? .init()
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("label", self.label)
        try fields.set("description", self.description)
    }
}

/// The content of an `ask_user` request.
public struct AskUserPayload: Hashable, Sendable {
    /// The questions and how they were asked.
    public let request: AskUser

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(request: AskUser) {
        self.request = request
    }
}

extension AskUserPayload: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.request = try fields.required("request")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("request", self.request)
    }
}

/// One question.
public struct AskUserQuestion: Hashable, Identifiable, Sendable {
    /// The key of its answer.
    public let id: String
    /// A short label.
    public let header: String
    /// The question.
    public let question: String
    /// Whether an answer outside the options is welcome.
    public let isOther: Bool
    /// Whether to hide the answer as it is typed.
    public let isSecret: Bool
    /// Answers to choose from.
    public let options: [AskUserOption]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        header: String,
        question: String,
        isOther: Bool = false,
        isSecret: Bool = false,
        options: [AskUserOption]? = nil
    ) {
        self.id = id
        self.header = header
        self.question = question
        self.isOther = isOther
        self.isSecret = isSecret
        self.options = options
    }
}

extension AskUserQuestion: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.header = try fields.required("header")
        self.question = try fields.required("question")
        self.isOther = try fields.required("isOther")
        self.isSecret = try fields.required("isSecret")
        self.options = try fields.optional("options")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("header", self.header)
        try fields.set("question", self.question)
        try fields.set("isOther", self.isOther)
        try fields.set("isSecret", self.isSecret)
        try fields.set("options", self.options)
    }
}

/// Questions for the user.
public struct AskUserRequest: Hashable, Identifiable, Sendable {
    /// Opaque and never reused.
    public let id: String
    /// The conversation that asks.
    public let conversationId: String
    /// The turn that asks.
    public let turnId: String
    /// The server item that asks.
    public let itemId: String
    /// The questions.
    public let payload: AskUserPayload

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, conversationId: String, turnId: String, itemId: String, payload: AskUserPayload) {
        self.id = id
        self.conversationId = conversationId
        self.turnId = turnId
        self.itemId = itemId
        self.payload = payload
    }
}

extension AskUserRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.required("turnId")
        self.itemId = try fields.required("itemId")
        self.payload = try fields.required("payload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", "ask_user")
        try fields.set("id", self.id)
        try fields.set("conversationId", self.conversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("itemId", self.itemId)
        try fields.set("payload", self.payload)
    }
}

/// A file that the user attached.
public struct AttachmentPart: Hashable, Sendable {
    /// The file.
    public let attachment: MessageAttachment

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(attachment: MessageAttachment) {
        self.attachment = attachment
    }
}

extension AttachmentPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.attachment = try fields.required("attachment")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "attachment")
        try fields.set("attachment", self.attachment)
    }
}

/// Who is signed in. Signed out reads as `loaded`, with no account and `requiresOpenaiAuth` true.
public struct Authentication: Hashable, Sendable {
    /// Whether the account has been read.
    public let status: CatalogStatus
    /// The account, if any.
    public let account: Account?
    /// Whether the model provider needs an account.
    public let requiresOpenaiAuth: Bool?
    /// Why the account could not be read.
    public let error: String?
    /// The sign-in under way.
    public let login: LoginState

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        status: CatalogStatus = .notLoaded,
        account: Account? = nil,
        requiresOpenaiAuth: Bool? = nil,
        error: String? = nil,
        login: LoginState = .init()
    ) {
        self.status = status
        self.account = account
        self.requiresOpenaiAuth = requiresOpenaiAuth
        self.error = error
        self.login = login
    }
}

extension Authentication: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.account = try fields.optional("account")
        self.requiresOpenaiAuth = try fields.optional("requiresOpenaiAuth")
        self.error = try fields.optional("error")
        self.login = try fields.required("login")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("account", self.account)
        try fields.set("requiresOpenaiAuth", self.requiresOpenaiAuth)
        try fields.set("error", self.error)
        try fields.set("login", self.login)
    }
}

/// The account is being read or was read, or a sign-in moved a step.
public struct AuthenticationChanged: Hashable, Sendable {
    /// The new state.
    public let authentication: Authentication

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(authentication: Authentication = .init()) {
        self.authentication = authentication
    }
}

extension AuthenticationChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.authentication = try fields.required("authentication")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("authentication", self.authentication)
    }
}

/// The automatic reviewer's look at one request.
public struct AutoReview: Hashable, Identifiable, Sendable {
    /// The same at its start and its end.
    public let id: String
    /// The tool part that it concerns, if there is one.
    public let itemId: String?
    /// The verdict.
    public let status: AutoReviewStatus
    /// The reviewer's reason.
    public let rationale: String?
    /// `low`, `medium`, `high` or `critical`.
    public let riskLevel: String?
    /// What the agent asked for, as the server describes it: a `type` such as `command`, and that type's fields.
    public let action: JSONValue

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        itemId: String? = nil,
        status: AutoReviewStatus,
        rationale: String? = nil,
        riskLevel: String? = nil,
        action: JSONValue
    ) {
        self.id = id
        self.itemId = itemId
        self.status = status
        self.rationale = rationale
        self.riskLevel = riskLevel
        self.action = action
    }
}

extension AutoReview: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.itemId = try fields.optional("itemId")
        self.status = try fields.required("status")
        self.rationale = try fields.optional("rationale")
        self.riskLevel = try fields.optional("riskLevel")
        self.action = try fields.required("action")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.setIfPresent("itemId", self.itemId)
        try fields.set("status", self.status)
        try fields.setIfPresent("rationale", self.rationale)
        try fields.setIfPresent("riskLevel", self.riskLevel)
        try fields.set("action", self.action)
    }
}

/// The automatic reviewer took up a request in the host's place, or gave its verdict. Snapshots do not hold it.
public struct AutoReviewChanged: Hashable, Sendable {
    /// The review.
    public let review: AutoReview

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(review: AutoReview) {
        self.review = review
    }
}

extension AutoReviewChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.review = try fields.required("review")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("review", self.review)
    }
}

/// A command that the server still runs for a conversation.
public struct BackgroundCommand: Hashable, Identifiable, Sendable {
    /// The id of its tool part.
    public let itemId: String
    /// The command as the agent wrote it.
    public let command: String
    /// Where it runs.
    public let cwd: String
    /// Its `itemId`.
    public var id: String { itemId }
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL { URL(fileURLWithPath: cwd, isDirectory: true) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, command: String, cwd: String) {
        self.itemId = itemId
        self.command = command
        self.cwd = cwd
    }
}

extension BackgroundCommand: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.command = try fields.required("command")
        self.cwd = try fields.required("cwd")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("command", self.command)
        try fields.set("cwd", self.cwd)
    }
}

/// What a patch does to one file.
public struct ChangedFile: Hashable, Identifiable, Sendable {
    /// Whether the file comes, changes or goes.
    public let kind: FileChangeKind
    /// Its path, which is absolute once the model has finished writing the patch.
    public let path: String
    /// Its new path, if it moves.
    public let movedTo: String?
    /// Lines added.
    public let addedLines: Int
    /// Lines removed.
    public let removedLines: Int
    /// A unified diff with its file header. It is left out of a patch of more than 1 MiB.
    public let diff: String?
    /// With `contentByReference`, a diff past 64 KiB, in its place.
    public let diffContent: ContentReference?
    /// Its `path`.
    public var id: String { path }
    /// ``path`` as a `URL`.
    public var fileURL: URL { URL(fileURLWithPath: path, isDirectory: false) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        kind: FileChangeKind,
        path: String,
        movedTo: String? = nil,
        addedLines: Int,
        removedLines: Int,
        diff: String? = nil,
        diffContent: ContentReference? = nil
    ) {
        self.kind = kind
        self.path = path
        self.movedTo = movedTo
        self.addedLines = addedLines
        self.removedLines = removedLines
        self.diff = diff
        self.diffContent = diffContent
    }
}

extension ChangedFile: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.kind = try fields.required("kind")
        self.path = try fields.required("path")
        self.movedTo = try fields.optional("movedTo")
        self.addedLines = try fields.required("addedLines")
        self.removedLines = try fields.required("removedLines")
        self.diff = try fields.optional("diff")
        self.diffContent = try fields.optional("diffContent")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", self.kind)
        try fields.set("path", self.path)
        try fields.setIfPresent("movedTo", self.movedTo)
        try fields.set("addedLines", self.addedLines)
        try fields.set("removedLines", self.removedLines)
        try fields.setIfPresent("diff", self.diff)
        try fields.setIfPresent("diffContent", self.diffContent)
    }
}

/// A ChatGPT account.
public struct ChatgptAccount: Hashable, Sendable {
    /// Its address.
    public let email: String?
    /// Its plan, such as `plus`.
    public let planType: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(email: String? = nil, planType: String) {
        self.email = email
        self.planType = planType
    }
}

extension ChatgptAccount: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.email = try fields.optional("email")
        self.planType = try fields.required("planType")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "chatgpt")
        try fields.set("email", self.email)
        try fields.set("planType", self.planType)
    }
}

/// A sign-in that the user finishes in a browser.
public struct ChatgptLogin: Hashable, Sendable {
    /// The id to cancel it with.
    public let loginId: String
    /// The page to open.
    public let authUrl: String
    /// ``authUrl`` as a `URL`.
    public var authURL: URL? { URL(string: authUrl) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(loginId: String, authUrl: String) {
        self.loginId = loginId
        self.authUrl = authUrl
    }
}

extension ChatgptLogin: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.loginId = try fields.required("loginId")
        self.authUrl = try fields.required("authUrl")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("loginId", self.loginId)
        try fields.set("authUrl", self.authUrl)
    }
}

/// A question or confirmation waits for `respondToClientRequest`.
public struct ClientRequestRequested: Hashable, Sendable {
    /// What is asked.
    public let request: ClientRequest

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(request: ClientRequest) {
        self.request = request
    }
}

extension ClientRequestRequested: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.request = try fields.required("request")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("request", self.request)
    }
}

/// A question or confirmation is no longer pending. It is sent once for each.
public struct ClientRequestResolved: Hashable, Sendable {
    /// What was asked.
    public let request: ClientRequest
    /// The answer, when this host gave it.
    public let response: ClientRequestResponse?
    /// Who or what settled it.
    public let reason: Resolution

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(request: ClientRequest, response: ClientRequestResponse? = nil, reason: Resolution) {
        self.request = request
        self.response = response
        self.reason = reason
    }
}

extension ClientRequestResolved: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.request = try fields.required("request")
        self.response = try fields.optional("response")
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("request", self.request)
        try fields.set("response", self.response)
        try fields.set("reason", self.reason)
    }
}

/// The facts of a command. Its output is the part's `body`.
public struct CommandDetails: Hashable, Sendable {
    /// The command as the server runs it, inside its shell wrapper.
    public let command: String
    /// The command without that wrapper, as the agent wrote it.
    public let bareCommand: String
    /// Where it runs.
    public let cwd: String?
    /// How it ended; -1 if it was killed.
    public let exitCode: Int?
    /// How long it ran.
    public let durationMs: Int?
    /// Each text that the agent typed into it, in order. The server does not store these.
    public let terminalInput: [String]?
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL? { cwd.flatMap { URL(fileURLWithPath: $0, isDirectory: true) } }
    /// ``durationMs`` as a `Duration`.
    public var duration: Duration? { durationMs.flatMap { Duration.milliseconds($0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        command: String,
        bareCommand: String,
        cwd: String? = nil,
        exitCode: Int? = nil,
        durationMs: Int? = nil,
        terminalInput: [String]? = nil
    ) {
        self.command = command
        self.bareCommand = bareCommand
        self.cwd = cwd
        self.exitCode = exitCode
        self.durationMs = durationMs
        self.terminalInput = terminalInput
    }
}

extension CommandDetails: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.command = try fields.required("command")
        self.bareCommand = try fields.required("bareCommand")
        self.cwd = try fields.optional("cwd")
        self.exitCode = try fields.optional("exitCode")
        self.durationMs = try fields.optional("durationMs")
        self.terminalInput = try fields.optional("terminalInput")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("command", self.command)
        try fields.set("bareCommand", self.bareCommand)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("exitCode", self.exitCode)
        try fields.setIfPresent("durationMs", self.durationMs)
        try fields.setIfPresent("terminalInput", self.terminalInput)
    }
}

/// The context is compacted.
public struct CompactionCompleted: Hashable, Sendable {
    /// The server item.
    public let itemId: String?
    /// The marker in the transcript.
    public let message: Message

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String? = nil, message: Message) {
        self.itemId = itemId
        self.message = message
    }
}

extension CompactionCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.optional("itemId")
        self.message = try fields.required("message")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("message", self.message)
    }
}

/// The server began to compact the context.
public struct CompactionStarted: Hashable, Sendable {
    /// The server item.
    public let itemId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String? = nil) {
        self.itemId = itemId
    }
}

extension CompactionStarted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.optional("itemId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
    }
}

/// A source of settings.
public struct ConfigOrigin: Hashable, Sendable {
    /// Its kind, such as `user`, `project`, `system` or `sessionFlags`.
    public let layer: String
    /// Its file, or a project's `.codex` folder.
    public let path: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(layer: String, path: String? = nil) {
        self.layer = layer
        self.path = path
    }
}

extension ConfigOrigin: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.layer = try fields.required("layer")
        self.path = try fields.optional("path")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("layer", self.layer)
        try fields.setIfPresent("path", self.path)
    }
}

/// A change to the user's config file.
public struct ConfigWritten: Hashable, Sendable {
    /// The file.
    public let path: String
    /// A source that outranks the file for this key, so that the change has no effect here.
    public let overriddenBy: ConfigOrigin?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(path: String, overriddenBy: ConfigOrigin? = nil) {
        self.path = path
        self.overriddenBy = overriddenBy
    }
}

extension ConfigWritten: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.path = try fields.required("path")
        self.overriddenBy = try fields.optional("overriddenBy")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("path", self.path)
        try fields.setIfPresent("overriddenBy", self.overriddenBy)
    }
}

/// The conversation that `configureConversation` is asked about.
public struct ConfigureContext: Hashable, Sendable {
    /// What is about to happen.
    public let operation: ConfigureOperation
    /// The conversation, when it exists already.
    public let conversationId: String?
    /// Its working directory.
    public let cwd: String?
    /// What it is being created with.
    public let createOptions: CreateOptions?
    /// What it was created or loaded with.
    public let extensionContext: JSONValue?
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL? { cwd.flatMap { URL(fileURLWithPath: $0, isDirectory: true) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        operation: ConfigureOperation,
        conversationId: String? = nil,
        cwd: String? = nil,
        createOptions: CreateOptions? = nil,
        extensionContext: JSONValue? = nil
    ) {
        self.operation = operation
        self.conversationId = conversationId
        self.cwd = cwd
        self.createOptions = createOptions
        self.extensionContext = extensionContext
    }
}

extension ConfigureContext: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.operation = try fields.required("operation")
        self.conversationId = try fields.optional("conversationId")
        self.cwd = try fields.optional("cwd")
        self.createOptions = try fields.optional("createOptions")
        self.extensionContext = try fields.ifPresent("extensionContext")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("operation", self.operation)
        try fields.set("conversationId", self.conversationId)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("createOptions", self.createOptions)
        try fields.setIfPresent("extensionContext", self.extensionContext)
    }
}

/// The content of a `confirm_tool` request.
public struct ConfirmToolPayload: Hashable, Sendable {
    /// The call.
    public let confirmation: ToolConfirmation

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(confirmation: ToolConfirmation) {
        self.confirmation = confirmation
    }
}

extension ConfirmToolPayload: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.confirmation = try fields.required("confirmation")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("confirmation", self.confirmation)
    }
}

/// An MCP tool call that waits for the user's consent.
public struct ConfirmToolRequest: Hashable, Identifiable, Sendable {
    /// Opaque and never reused.
    public let id: String
    /// The conversation that asks.
    public let conversationId: String
    /// The turn that asks.
    public let turnId: String?
    /// The tool part that it concerns.
    public let itemId: String
    /// The call.
    public let payload: ConfirmToolPayload

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        conversationId: String,
        turnId: String? = nil,
        itemId: String,
        payload: ConfirmToolPayload
    ) {
        self.id = id
        self.conversationId = conversationId
        self.turnId = turnId
        self.itemId = itemId
        self.payload = payload
    }
}

extension ConfirmToolRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.optional("turnId")
        self.itemId = try fields.required("itemId")
        self.payload = try fields.required("payload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", "confirm_tool")
        try fields.set("id", self.id)
        try fields.set("conversationId", self.conversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("itemId", self.itemId)
        try fields.set("payload", self.payload)
    }
}

/// A piece of the UTF-8 of an image's data URL, a diff or a tool's output.
public struct ContentChunk: Hashable, Sendable {
    /// Up to 64 KiB, in base64. A chunk may end inside a character.
    public let data: String
    /// The length of the whole content.
    public let totalBytes: Int
    /// Where the next chunk begins; null after the last.
    public let nextOffset: Int?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(data: String, totalBytes: Int, nextOffset: Int? = nil) {
        self.data = data
        self.totalBytes = totalBytes
        self.nextOffset = nextOffset
    }
}

extension ContentChunk: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.data = try fields.required("data")
        self.totalBytes = try fields.required("totalBytes")
        self.nextOffset = try fields.optional("nextOffset")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("data", self.data)
        try fields.set("totalBytes", self.totalBytes)
        try fields.set("nextOffset", self.nextOffset)
    }
}

/// Names a text that `readContent` and `resolveContent` give.
public struct ContentReference: Hashable, Sendable {
    /// The SHA-256 of the text's UTF-8, as 64 lower-case hexadecimal digits.
    public let contentId: String
    /// The length of that UTF-8.
    public let byteLength: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(contentId: String, byteLength: Int) {
        self.contentId = contentId
        self.byteLength = byteLength
    }
}

extension ContentReference: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.contentId = try fields.required("contentId")
        self.byteLength = try fields.required("byteLength")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("contentId", self.contentId)
        try fields.set("byteLength", self.byteLength)
    }
}

/// A conversation's token totals and how full its context is.
public struct ContextUsage: Hashable, Sendable {
    /// All tokens so far.
    public let totalTokens: Int
    /// Input tokens, cached ones included.
    public let inputTokens: Int
    /// Input tokens read from the cache.
    public let cachedInputTokens: Int
    /// Output tokens, reasoning included.
    public let outputTokens: Int
    /// Output tokens spent on reasoning.
    public let reasoningOutputTokens: Int
    /// Tokens of the latest model request.
    public let lastTotalTokens: Int
    /// The size of the model's context.
    public let modelContextWindow: Int?
    /// The latest request as a share of the context, from 0 to 100.
    public let usedPercent: Double?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        totalTokens: Int,
        inputTokens: Int,
        cachedInputTokens: Int,
        outputTokens: Int,
        reasoningOutputTokens: Int,
        lastTotalTokens: Int,
        modelContextWindow: Int? = nil,
        usedPercent: Double? = nil
    ) {
        self.totalTokens = totalTokens
        self.inputTokens = inputTokens
        self.cachedInputTokens = cachedInputTokens
        self.outputTokens = outputTokens
        self.reasoningOutputTokens = reasoningOutputTokens
        self.lastTotalTokens = lastTotalTokens
        self.modelContextWindow = modelContextWindow
        self.usedPercent = usedPercent
    }
}

extension ContextUsage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.totalTokens = try fields.required("totalTokens")
        self.inputTokens = try fields.required("inputTokens")
        self.cachedInputTokens = try fields.required("cachedInputTokens")
        self.outputTokens = try fields.required("outputTokens")
        self.reasoningOutputTokens = try fields.required("reasoningOutputTokens")
        self.lastTotalTokens = try fields.required("lastTotalTokens")
        self.modelContextWindow = try fields.optional("modelContextWindow")
        self.usedPercent = try fields.optional("usedPercent")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("totalTokens", self.totalTokens)
        try fields.set("inputTokens", self.inputTokens)
        try fields.set("cachedInputTokens", self.cachedInputTokens)
        try fields.set("outputTokens", self.outputTokens)
        try fields.set("reasoningOutputTokens", self.reasoningOutputTokens)
        try fields.set("lastTotalTokens", self.lastTotalTokens)
        try fields.set("modelContextWindow", self.modelContextWindow)
        try fields.set("usedPercent", self.usedPercent)
    }
}

/// A model request ended, and the totals grew.
public struct ContextUsageChanged: Hashable, Sendable {
    /// The conversation's totals.
    public let contextUsage: ContextUsage?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(contextUsage: ContextUsage? = nil) {
        self.contextUsage = contextUsage
    }
}

extension ContextUsageChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.contextUsage = try fields.optional("contextUsage")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("contextUsage", self.contextUsage)
    }
}

/// The access that is in force, as the server confirmed it.
public struct ConversationAccess: Hashable, Sendable {
    /// Whether the agent may ask for more.
    public let approvalMode: ApprovalMode
    /// The sandbox.
    public let permissionMode: PermissionMode
    /// The permission profile that defines the sandbox, if one does.
    public let profile: String?
    /// Where it may write besides its directory.
    public let writableRoots: [String]
    /// Whether its commands may use the network.
    public let network: Bool

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        approvalMode: ApprovalMode,
        permissionMode: PermissionMode,
        profile: String? = nil,
        writableRoots: [String] = [],
        network: Bool = false
    ) {
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.profile = profile
        self.writableRoots = writableRoots
        self.network = network
    }
}

extension ConversationAccess: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approvalMode = try fields.required("approvalMode")
        self.permissionMode = try fields.required("permissionMode")
        self.profile = try fields.optional("profile")
        self.writableRoots = try fields.required("writableRoots")
        self.network = try fields.required("network")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approvalMode", self.approvalMode)
        try fields.set("permissionMode", self.permissionMode)
        try fields.setIfPresent("profile", self.profile)
        try fields.set("writableRoots", self.writableRoots)
        try fields.set("network", self.network)
    }
}

/// Whether a conversation works, has failed or waits for the host.
public struct ConversationActivity: Hashable, Sendable {
    /// The one thing to show. Waiting outranks working, and working outranks an error.
    public let status: ActivityStatus
    /// The conversation's `busy`.
    public let busy: Bool
    /// Its `activeTurnId`.
    public let activeTurnId: String?
    /// Its `error`.
    public let error: String?
    /// What it and its sub-agents have asked the host.
    public let requests: [PendingRequest]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        status: ActivityStatus,
        busy: Bool = false,
        activeTurnId: String? = nil,
        error: String? = nil,
        requests: [PendingRequest] = []
    ) {
        self.status = status
        self.busy = busy
        self.activeTurnId = activeTurnId
        self.error = error
        self.requests = requests
    }
}

extension ConversationActivity: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.busy = try fields.required("busy")
        self.activeTurnId = try fields.optional("activeTurnId")
        self.error = try fields.optional("error")
        self.requests = try fields.required("requests")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("busy", self.busy)
        try fields.set("activeTurnId", self.activeTurnId)
        try fields.set("error", self.error)
        try fields.set("requests", self.requests)
    }
}

/// One page of a list of conversations.
public struct ConversationPage: Hashable, Sendable {
    /// The page's conversations.
    public let conversations: [ConversationSummary]
    /// The `cursor` of the next page; absent after the last.
    public let nextCursor: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversations: [ConversationSummary] = [], nextCursor: String? = nil) {
        self.conversations = conversations
        self.nextCursor = nextCursor
    }
}

extension ConversationPage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversations = try fields.required("conversations")
        self.nextCursor = try fields.optional("nextCursor")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversations", self.conversations)
        try fields.setIfPresent("nextCursor", self.nextCursor)
    }
}

/// A conversation as a list shows it.
public struct ConversationSummary: Hashable, Identifiable, Sendable {
    /// Its id.
    public let id: String
    /// Its name, else the first line of its preview, else `Untitled conversation`; at most 200 characters.
    public let title: String
    /// The first 1,000 characters of its first prompt.
    public let preview: String
    /// Its working directory.
    public let cwd: String
    /// Whether it is working.
    public let status: SummaryStatus
    /// How many of its turns are loaded.
    public let turnCount: Int
    /// When it was made.
    public let createdAt: Date
    /// When it was last used.
    public let updatedAt: Date
    /// The id shared by a tree of agents.
    public let sessionId: String?
    /// For a sub-agent, the conversation that started it.
    public let parentConversationId: String?
    /// A sub-agent's name.
    public let agentNickname: String?
    /// A sub-agent's role.
    public let agentRole: String?
    /// The provider of the model that it began with.
    public let modelProvider: String?
    /// Where its directory stood in git when it began. The server knows this once it has stored a turn.
    public let git: GitInfo?
    /// True when nothing of it is stored.
    public let ephemeral: Bool?
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL { URL(fileURLWithPath: cwd, isDirectory: true) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        title: String,
        preview: String,
        cwd: String,
        status: SummaryStatus,
        turnCount: Int,
        createdAt: Date,
        updatedAt: Date,
        sessionId: String? = nil,
        parentConversationId: String? = nil,
        agentNickname: String? = nil,
        agentRole: String? = nil,
        modelProvider: String? = nil,
        git: GitInfo? = nil,
        ephemeral: Bool? = nil
    ) {
        self.id = id
        self.title = title
        self.preview = preview
        self.cwd = cwd
        self.status = status
        self.turnCount = turnCount
        self.createdAt = createdAt
        self.updatedAt = updatedAt
        self.sessionId = sessionId
        self.parentConversationId = parentConversationId
        self.agentNickname = agentNickname
        self.agentRole = agentRole
        self.modelProvider = modelProvider
        self.git = git
        self.ephemeral = ephemeral
    }
}

extension ConversationSummary: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.title = try fields.required("title")
        self.preview = try fields.required("preview")
        self.cwd = try fields.required("cwd")
        self.status = try fields.required("status")
        self.turnCount = try fields.required("turnCount")
        self.createdAt = try fields.required("createdAt")
        self.updatedAt = try fields.required("updatedAt")
        self.sessionId = try fields.optional("sessionId")
        self.parentConversationId = try fields.optional("parentConversationId")
        self.agentNickname = try fields.optional("agentNickname")
        self.agentRole = try fields.optional("agentRole")
        self.modelProvider = try fields.optional("modelProvider")
        self.git = try fields.optional("git")
        self.ephemeral = try fields.optional("ephemeral")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("title", self.title)
        try fields.set("preview", self.preview)
        try fields.set("cwd", self.cwd)
        try fields.set("status", self.status)
        try fields.set("turnCount", self.turnCount)
        try fields.set("createdAt", self.createdAt)
        try fields.set("updatedAt", self.updatedAt)
        try fields.setIfPresent("sessionId", self.sessionId)
        try fields.setIfPresent("parentConversationId", self.parentConversationId)
        try fields.setIfPresent("agentNickname", self.agentNickname)
        try fields.setIfPresent("agentRole", self.agentRole)
        try fields.setIfPresent("modelProvider", self.modelProvider)
        try fields.setIfPresent("git", self.git)
        try fields.setIfPresent("ephemeral", self.ephemeral)
    }
}

/// Summaries that take the place of others.
public struct ConversationsSpliced: Hashable, Sendable {
    /// Where the run begins.
    public let index: Int
    /// How many go.
    public let removed: Int
    /// Those that come.
    public let conversations: [ConversationSummary]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, removed: Int, conversations: [ConversationSummary] = []) {
        self.index = index
        self.removed = removed
        self.conversations = conversations
    }
}

extension ConversationsSpliced: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.removed = try fields.required("removed")
        self.conversations = try fields.required("conversations")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "conversationsSpliced")
        try fields.set("index", self.index)
        try fields.set("removed", self.removed)
        try fields.set("conversations", self.conversations)
    }
}

/// A credit balance.
public struct Credits: Hashable, Sendable {
    /// Whether any are left.
    public let hasCredits: Bool
    /// Whether they never run out.
    public let unlimited: Bool
    /// The amount, as a decimal.
    public let balance: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(hasCredits: Bool = false, unlimited: Bool = false, balance: String? = nil) {
        self.hasCredits = hasCredits
        self.unlimited = unlimited
        self.balance = balance
    }
}

extension Credits: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.hasCredits = try fields.required("hasCredits")
        self.unlimited = try fields.required("unlimited")
        self.balance = try fields.optional("balance")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("hasCredits", self.hasCredits)
        try fields.set("unlimited", self.unlimited)
        try fields.set("balance", self.balance)
    }
}

/// The tokens of one day.
public struct DailyUsage: Hashable, Sendable {
    /// The day, such as `2026-01-31`.
    public let startDate: String
    /// Its tokens.
    public let tokens: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(startDate: String, tokens: String) {
        self.startDate = startDate
        self.tokens = tokens
    }
}

extension DailyUsage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.startDate = try fields.required("startDate")
        self.tokens = try fields.required("tokens")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("startDate", self.startDate)
        try fields.set("tokens", self.tokens)
    }
}

/// A sign-in that the user finishes on any device.
public struct DeviceCodeLogin: Hashable, Sendable {
    /// The id to cancel it with.
    public let loginId: String
    /// The page to open.
    public let verificationUrl: String
    /// The code to type there.
    public let userCode: String
    /// ``verificationUrl`` as a `URL`.
    public var verificationURL: URL? { URL(string: verificationUrl) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(loginId: String, verificationUrl: String, userCode: String) {
        self.loginId = loginId
        self.verificationUrl = verificationUrl
        self.userCode = userCode
    }
}

extension DeviceCodeLogin: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.loginId = try fields.required("loginId")
        self.verificationUrl = try fields.required("verificationUrl")
        self.userCode = try fields.required("userCode")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("loginId", self.loginId)
        try fields.set("verificationUrl", self.verificationUrl)
        try fields.set("userCode", self.userCode)
    }
}

/// The server warned of something, or sent something that was skipped. Rate-limited and free of secrets.
public struct Diagnostic: Hashable, Sendable {
    /// How much it matters.
    public let level: DiagnosticLevel
    /// What kind of thing it is, in snake case.
    public let code: String
    /// The details, for people.
    public let message: String
    /// The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`.
    public let conversationId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(level: DiagnosticLevel, code: String, message: String, conversationId: String? = nil) {
        self.level = level
        self.code = code
        self.message = message
        self.conversationId = conversationId
    }
}

extension Diagnostic: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.level = try fields.required("level")
        self.code = try fields.required("code")
        self.message = try fields.required("message")
        self.conversationId = try fields.optional("conversationId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("level", self.level)
        try fields.set("code", self.code)
        try fields.set("message", self.message)
        try fields.setIfPresent("conversationId", self.conversationId)
    }
}

/// The running turn patched files.
public struct DiffUpdated: Hashable, Sendable {
    /// The changes of all its patches so far.
    public let diff: TurnGitDiff?
    /// In a compact event, the runs of the earlier diff's lines that stay; `diff.diff` then holds only the others.
    public let kept: [KeptRun]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(diff: TurnGitDiff? = nil, kept: [KeptRun]? = nil) {
        self.diff = diff
        self.kept = kept
    }
}

extension DiffUpdated: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.diff = try fields.optional("diff")
        self.kept = try fields.optional("kept")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("diff", self.diff)
        try fields.setIfPresent("kept", self.kept)
    }
}

/// The settings that hold in a directory. They may include tokens.
public struct EffectiveConfig: Hashable, Sendable {
    /// Every layer merged, with the keys of `config.toml`. A setting that no layer gives is null or absent.
    public let config: [String: JSONValue]
    /// Where each value comes from, by dotted key.
    public let origins: [String: ConfigOrigin]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(config: [String: JSONValue] = [:], origins: [String: ConfigOrigin] = [:]) {
        self.config = config
        self.origins = origins
    }
}

extension EffectiveConfig: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.config = try fields.required("config")
        self.origins = try fields.required("origins")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("config", self.config)
        try fields.set("origins", self.origins)
    }
}

/// What an MCP server asks. Its words are that server's, so show them as text and name the server.
public struct Elicitation: Hashable, Sendable {
    /// The MCP server's name.
    public let serverName: String
    /// Whether it is a form or a link.
    public let mode: ElicitationMode
    /// What to tell the user.
    public let message: String
    /// For a form: a JSON Schema of the answer's `content`.
    public let requestedSchema: JSONValue?
    /// For a link: the http or https page to open, once the user agrees.
    public let url: String?
    /// The request's `_meta`.
    public let meta: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        serverName: String,
        mode: ElicitationMode,
        message: String,
        requestedSchema: JSONValue? = nil,
        url: String? = nil,
        meta: JSONValue? = nil
    ) {
        self.serverName = serverName
        self.mode = mode
        self.message = message
        self.requestedSchema = requestedSchema
        self.url = url
        self.meta = meta
    }
}

extension Elicitation: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.serverName = try fields.required("serverName")
        self.mode = try fields.required("mode")
        self.message = try fields.required("message")
        self.requestedSchema = try fields.ifPresent("requestedSchema")
        self.url = try fields.optional("url")
        self.meta = try fields.ifPresent("meta")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("serverName", self.serverName)
        try fields.set("mode", self.mode)
        try fields.set("message", self.message)
        try fields.setIfPresent("requestedSchema", self.requestedSchema)
        try fields.setIfPresent("url", self.url)
        try fields.setIfPresent("meta", self.meta)
    }
}

/// An MCP server's form or link for the user. It comes only with `mcpElicitation`.
public struct ElicitationRequest: Hashable, Identifiable, Sendable {
    /// Opaque and never reused.
    public let id: String
    /// The conversation that asks.
    public let conversationId: String
    /// The turn that asks.
    public let turnId: String?
    /// The tool part of that server's running call. With no such call, or several, it is the request's own id.
    public let itemId: String
    /// What is asked.
    public let payload: Elicitation

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, conversationId: String, turnId: String? = nil, itemId: String, payload: Elicitation) {
        self.id = id
        self.conversationId = conversationId
        self.turnId = turnId
        self.itemId = itemId
        self.payload = payload
    }
}

extension ElicitationRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.optional("turnId")
        self.itemId = try fields.required("itemId")
        self.payload = try fields.required("payload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", "elicitation")
        try fields.set("id", self.id)
        try fields.set("conversationId", self.conversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("itemId", self.itemId)
        try fields.set("payload", self.payload)
    }
}

/// Why a call failed.
public struct CodexError: Hashable, Sendable {
    /// What kind of failure it is; stable across releases.
    public let code: ErrorCode
    /// The cause, for people.
    public let message: String
    /// The turn's own error, when the code is `turn_failed`.
    public let turnError: TurnError?
    /// The JSON-RPC code, when the server refused the request.
    public let rpcCode: Int?
    /// The turn that it concerns, when `run` had started one.
    public let turnId: String?
    /// For a failure of `run` or `stream`, the tokens that its last turn has used.
    public let usage: ExecutionUsage?
    /// For a failure of `run` or `stream`, all tokens so far, with those of sub-agents and of earlier tries.
    public let totalUsage: TokenUsage?
    /// For a failure of `run` or `stream`, its messages so far, its prompt first.
    public let messages: [Message]?
    /// What the model answered, when that is not the answer that was asked for.
    public let text: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        code: ErrorCode,
        message: String,
        turnError: TurnError? = nil,
        rpcCode: Int? = nil,
        turnId: String? = nil,
        usage: ExecutionUsage? = nil,
        totalUsage: TokenUsage? = nil,
        messages: [Message]? = nil,
        text: String? = nil
    ) {
        self.code = code
        self.message = message
        self.turnError = turnError
        self.rpcCode = rpcCode
        self.turnId = turnId
        self.usage = usage
        self.totalUsage = totalUsage
        self.messages = messages
        self.text = text
    }
}

extension CodexError: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.code = try fields.required("code")
        self.message = try fields.required("message")
        self.turnError = try fields.optional("turnError")
        self.rpcCode = try fields.optional("rpcCode")
        self.turnId = try fields.optional("turnId")
        self.usage = try fields.optional("usage")
        self.totalUsage = try fields.optional("totalUsage")
        self.messages = try fields.optional("messages")
        self.text = try fields.optional("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("code", self.code)
        try fields.set("message", self.message)
        try fields.setIfPresent("turnError", self.turnError)
        try fields.setIfPresent("rpcCode", self.rpcCode)
        try fields.setIfPresent("turnId", self.turnId)
        try fields.setIfPresent("usage", self.usage)
        try fields.setIfPresent("totalUsage", self.totalUsage)
        try fields.setIfPresent("messages", self.messages)
        try fields.setIfPresent("text", self.text)
    }
}

/// A subscription's next event.
public struct EventNotification: Hashable, Sendable {
    /// The conversation subscribed to; absent for a surface.
    public let conversationId: String?
    /// The event.
    public let event: CodexSurfaceEvent

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String? = nil, event: CodexSurfaceEvent) {
        self.conversationId = conversationId
        self.event = event
    }
}

extension EventNotification: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.optional("conversationId")
        self.event = try fields.required("event")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "event")
        try fields.setIfPresent("conversationId", self.conversationId)
        try fields.set("event", self.event)
    }
}

/// The agent's current list of steps.
public struct ExecutionPlan: Hashable, Sendable {
    /// The turn that wrote it.
    public let turnId: String
    /// Why these steps.
    public let explanation: String?
    /// The steps, in order.
    public let steps: [PlanStep]
    /// The same as a Markdown task list.
    public let markdown: String
    /// When it last changed.
    public let updatedAt: Date

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        turnId: String,
        explanation: String? = nil,
        steps: [PlanStep] = [],
        markdown: String,
        updatedAt: Date
    ) {
        self.turnId = turnId
        self.explanation = explanation
        self.steps = steps
        self.markdown = markdown
        self.updatedAt = updatedAt
    }
}

extension ExecutionPlan: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.turnId = try fields.required("turnId")
        self.explanation = try fields.optional("explanation")
        self.steps = try fields.required("steps")
        self.markdown = try fields.required("markdown")
        self.updatedAt = try fields.required("updatedAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("turnId", self.turnId)
        try fields.set("explanation", self.explanation)
        try fields.set("steps", self.steps)
        try fields.set("markdown", self.markdown)
        try fields.set("updatedAt", self.updatedAt)
    }
}

/// The tokens of one turn.
public struct ExecutionUsage: Hashable, Sendable {
    /// Whether this surface saw the turn begin.
    public let observedStart: Bool
    /// The latest model request.
    public let last: TokenUsage
    /// The whole conversation.
    public let total: TokenUsage
    /// This turn alone; null when its starting totals are not known.
    public let execution: TokenUsage?
    /// The model that used them; the server does not report it.
    public let model: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        observedStart: Bool = false,
        last: TokenUsage,
        total: TokenUsage,
        execution: TokenUsage? = nil,
        model: String? = nil
    ) {
        self.observedStart = observedStart
        self.last = last
        self.total = total
        self.execution = execution
        self.model = model
    }
}

extension ExecutionUsage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.observedStart = try fields.required("observedStart")
        self.last = try fields.required("last")
        self.total = try fields.required("total")
        self.execution = try fields.optional("execution")
        self.model = try fields.optional("model")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("observedStart", self.observedStart)
        try fields.set("last", self.last)
        try fields.set("total", self.total)
        try fields.set("execution", self.execution)
        try fields.set("model", self.model)
    }
}

/// A model request ended, and the turn's usage grew.
public struct ExecutionUsageChanged: Hashable, Sendable {
    /// The turn's usage.
    public let usage: ExecutionUsage

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(usage: ExecutionUsage) {
        self.usage = usage
    }
}

extension ExecutionUsageChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.usage = try fields.required("usage")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("usage", self.usage)
    }
}

/// A new value for a top-level field other than `messages`, `turns`, `turnIds` and `conversations`.
public struct FieldSet: Hashable, Sendable {
    /// The field's JSON key.
    public let field: String
    /// Its value.
    public let value: JSONValue
    /// Only a Rust replica sets this, for a compact event: the runs of the earlier list that `value` leaves out.
    public let kept: [KeptRun]?
    /// For `conversationActivity`, the one entry that has this value. Null removes it, and the field with its last.
    public let key: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(field: String, value: JSONValue, kept: [KeptRun]? = nil, key: String? = nil) {
        self.field = field
        self.value = value
        self.kept = kept
        self.key = key
    }
}

extension FieldSet: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.field = try fields.required("field")
        self.value = try fields.required("value")
        self.kept = try fields.optional("kept")
        self.key = try fields.optional("key")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "fieldSet")
        try fields.set("field", self.field)
        try fields.set("value", self.value)
        try fields.setIfPresent("kept", self.kept)
        try fields.setIfPresent("key", self.key)
    }
}

/// A live tool call reads, edits or creates a file. It repeats as the status moves; a delete sends none.
public struct FileActivity: Hashable, Sendable {
    /// The message that holds the call.
    public let messageId: String
    /// The call.
    public let itemId: String
    /// The file's absolute path.
    public let path: String
    /// What is done to it.
    public let action: FileAction
    /// Where the call stands.
    public let status: ToolStatus
    /// ``path`` as a `URL`.
    public var fileURL: URL { URL(fileURLWithPath: path, isDirectory: false) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, itemId: String, path: String, action: FileAction, status: ToolStatus) {
        self.messageId = messageId
        self.itemId = itemId
        self.path = path
        self.action = action
        self.status = status
    }
}

extension FileActivity: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.itemId = try fields.required("itemId")
        self.path = try fields.required("path")
        self.action = try fields.required("action")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("itemId", self.itemId)
        try fields.set("path", self.path)
        try fields.set("action", self.action)
        try fields.set("status", self.status)
    }
}

/// Access to files.
public struct FilesystemPermission: Hashable, Sendable {
    /// What may be done.
    public let access: FileAccess
    /// A path, a glob or the name of a special place.
    public let path: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(access: FileAccess, path: String) {
        self.access = access
        self.path = path
    }
}

extension FilesystemPermission: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.access = try fields.required("access")
        self.path = try fields.required("path")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", "filesystem")
        try fields.set("access", self.access)
        try fields.set("path", self.path)
    }
}

/// The answer to a prompt outside any conversation.
public struct GeneratedText: Hashable, Sendable {
    /// The model's last message.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(text: String) {
        self.text = text
    }
}

extension GeneratedText: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("text", self.text)
    }
}

/// A place in a git repository.
public struct GitInfo: Hashable, Sendable {
    /// The branch.
    public let branch: String?
    /// The commit.
    public let sha: String?
    /// The URL of the remote `origin`.
    public let originUrl: String?
    /// ``originUrl`` as a `URL`.
    public var originURL: URL? { originUrl.flatMap { URL(string: $0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(branch: String? = nil, sha: String? = nil, originUrl: String? = nil) {
        self.branch = branch
        self.sha = sha
        self.originUrl = originUrl
    }
}

extension GitInfo: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.branch = try fields.optional("branch")
        self.sha = try fields.optional("sha")
        self.originUrl = try fields.optional("originUrl")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("branch", self.branch)
        try fields.setIfPresent("sha", self.sha)
        try fields.setIfPresent("originUrl", self.originUrl)
    }
}

/// An objective that the agent keeps starting turns for.
public struct Goal: Hashable, Sendable {
    /// The conversation.
    public let threadId: String
    /// What to achieve.
    public let objective: String
    /// Where it stands.
    public let status: GoalStatus
    /// The most tokens to spend on it.
    public let tokenBudget: Int?
    /// Tokens spent.
    public let tokensUsed: Int
    /// Time spent.
    public let timeUsedSeconds: Int
    /// When it was set, in Unix seconds.
    public let createdAt: Int
    /// When it last changed, in Unix seconds.
    public let updatedAt: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        threadId: String,
        objective: String,
        status: GoalStatus,
        tokenBudget: Int? = nil,
        tokensUsed: Int,
        timeUsedSeconds: Int,
        createdAt: Int,
        updatedAt: Int
    ) {
        self.threadId = threadId
        self.objective = objective
        self.status = status
        self.tokenBudget = tokenBudget
        self.tokensUsed = tokensUsed
        self.timeUsedSeconds = timeUsedSeconds
        self.createdAt = createdAt
        self.updatedAt = updatedAt
    }
}

extension Goal: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.threadId = try fields.required("threadId")
        self.objective = try fields.required("objective")
        self.status = try fields.required("status")
        self.tokenBudget = try fields.optional("tokenBudget")
        self.tokensUsed = try fields.required("tokensUsed")
        self.timeUsedSeconds = try fields.required("timeUsedSeconds")
        self.createdAt = try fields.required("createdAt")
        self.updatedAt = try fields.required("updatedAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("threadId", self.threadId)
        try fields.set("objective", self.objective)
        try fields.set("status", self.status)
        try fields.set("tokenBudget", self.tokenBudget)
        try fields.set("tokensUsed", self.tokensUsed)
        try fields.set("timeUsedSeconds", self.timeUsedSeconds)
        try fields.set("createdAt", self.createdAt)
        try fields.set("updatedAt", self.updatedAt)
    }
}

/// The goal was set, moved on or was cleared.
public struct GoalChanged: Hashable, Sendable {
    /// The goal, if any.
    public let goal: Goal?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(goal: Goal? = nil) {
        self.goal = goal
    }
}

extension GoalChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.goal = try fields.optional("goal")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("goal", self.goal)
    }
}

/// A conversation's whole transcript.
public struct History: Hashable, Sendable {
    /// The conversation.
    public let conversationId: String
    /// Its messages, oldest first.
    public let messages: [Message]
    /// The server's view of it.
    public let threadStatus: ThreadStatus?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String, messages: [Message] = [], threadStatus: ThreadStatus? = nil) {
        self.conversationId = conversationId
        self.messages = messages
        self.threadStatus = threadStatus
    }
}

extension History: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.messages = try fields.required("messages")
        self.threadStatus = try fields.optional("threadStatus")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.set("messages", self.messages)
        try fields.set("threadStatus", self.threadStatus)
    }
}

/// One older page.
public struct HistoryPage: Hashable, Sendable {
    /// The conversation.
    public let conversationId: String
    /// The messages that the page added, oldest first.
    public let messages: [Message]
    /// Whether there are more.
    public let hasOlder: Bool

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String, messages: [Message] = [], hasOlder: Bool = false) {
        self.conversationId = conversationId
        self.messages = messages
        self.hasOlder = hasOlder
    }
}

extension HistoryPage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.messages = try fields.required("messages")
        self.hasOlder = try fields.required("hasOlder")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.set("messages", self.messages)
        try fields.set("hasOlder", self.hasOlder)
    }
}

/// Older messages go in front of the transcript. It holds only new ones, never the whole.
public struct HistoryPrepended: Hashable, Sendable {
    /// Up to 25 messages, oldest first.
    public let messages: [Message]
    /// Their turns, and the paging state. Always sent; a recording may lack it.
    public let state: PrependedState?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messages: [Message] = [], state: PrependedState? = nil) {
        self.messages = messages
        self.state = state
    }
}

extension HistoryPrepended: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messages = try fields.required("messages")
        self.state = try fields.optional("state")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messages", self.messages)
        try fields.setIfPresent("state", self.state)
    }
}

/// The whole transcript was replaced.
public struct HistoryReplaced: Hashable, Sendable {
    /// Why.
    public let reason: HistoryReason
    /// The new transcript.
    public let messages: [Message]
    /// The server's view of the conversation.
    public let threadStatus: ThreadStatus?
    /// The fields that change with a transcript. Always sent; a recording may lack it.
    public let state: ReplacedState?
    /// In a compact event, the runs of the earlier messages that stay; `messages` then holds only the others.
    public let kept: [KeptRun]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        reason: HistoryReason,
        messages: [Message] = [],
        threadStatus: ThreadStatus? = nil,
        state: ReplacedState? = nil,
        kept: [KeptRun]? = nil
    ) {
        self.reason = reason
        self.messages = messages
        self.threadStatus = threadStatus
        self.state = state
        self.kept = kept
    }
}

extension HistoryReplaced: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.reason = try fields.required("reason")
        self.messages = try fields.required("messages")
        self.threadStatus = try fields.optional("threadStatus")
        self.state = try fields.optional("state")
        self.kept = try fields.optional("kept")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("reason", self.reason)
        try fields.set("messages", self.messages)
        try fields.set("threadStatus", self.threadStatus)
        try fields.setIfPresent("state", self.state)
        try fields.setIfPresent("kept", self.kept)
    }
}

/// How much of a history is loaded.
public struct HistoryState: Hashable, Sendable {
    /// Whether older pages load unasked.
    public let loadingStrategy: LoadingStrategy
    /// Whether the server has older turns.
    public let hasOlder: Bool
    /// Whether an older page is being read.
    public let loadingOlder: Bool
    /// Whether every turn is loaded.
    public let fullyLoaded: Bool
    /// `summary` while pages load as summaries. Absent means `full`.
    public let itemsView: HistoryItemsView?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        loadingStrategy: LoadingStrategy = .lazy,
        hasOlder: Bool = false,
        loadingOlder: Bool = false,
        fullyLoaded: Bool = false,
        itemsView: HistoryItemsView? = nil
    ) {
        self.loadingStrategy = loadingStrategy
        self.hasOlder = hasOlder
        self.loadingOlder = loadingOlder
        self.fullyLoaded = fullyLoaded
        self.itemsView = itemsView
    }
}

extension HistoryState: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.loadingStrategy = try fields.required("loadingStrategy")
        self.hasOlder = try fields.required("hasOlder")
        self.loadingOlder = try fields.required("loadingOlder")
        self.fullyLoaded = try fields.required("fullyLoaded")
        self.itemsView = try fields.optional("itemsView")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("loadingStrategy", self.loadingStrategy)
        try fields.set("hasOlder", self.hasOlder)
        try fields.set("loadingOlder", self.loadingOlder)
        try fields.set("fullyLoaded", self.fullyLoaded)
        try fields.setIfPresent("itemsView", self.itemsView)
    }
}

/// Loading or paging began, ended or failed, whether or not it found messages.
public struct HistoryStateChanged: Hashable, Sendable {
    /// Whether the first page is being read.
    public let historyLoading: Bool
    /// How much of the history is loaded.
    public let historyState: HistoryState
    /// The conversation's error; a failed page sets it.
    public let error: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(historyLoading: Bool = false, historyState: HistoryState = .init(), error: String? = nil) {
        self.historyLoading = historyLoading
        self.historyState = historyState
        self.error = error
    }
}

extension HistoryStateChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.historyLoading = try fields.required("historyLoading")
        self.historyState = try fields.required("historyState")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("historyLoading", self.historyLoading)
        try fields.set("historyState", self.historyState)
        try fields.set("error", self.error)
    }
}

/// Something that a hook said.
public struct HookEntry: Hashable, Sendable {
    /// `warning`, `stop`, `feedback` or `error`.
    public let kind: String
    /// The words.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(kind: String, text: String) {
        self.kind = kind
        self.text = text
    }
}

extension HookEntry: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.kind = try fields.required("kind")
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", self.kind)
        try fields.set("text", self.text)
    }
}

/// What one hook said to the model.
public struct HookPromptFragment: Hashable, Sendable {
    /// The run of the hook.
    public let hookRunId: String
    /// The text.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(hookRunId: String, text: String) {
        self.hookRunId = hookRunId
        self.text = text
    }
}

extension HookPromptFragment: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.hookRunId = try fields.required("hookRunId")
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("hookRunId", self.hookRunId)
        try fields.set("text", self.text)
    }
}

/// Hooks gave the model a prompt of their own, as one does that keeps a turn from ending. It makes no message.
public struct HookPrompted: Hashable, Sendable {
    /// The server item.
    public let itemId: String
    /// What each hook said.
    public let fragments: [HookPromptFragment]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, fragments: [HookPromptFragment] = []) {
        self.itemId = itemId
        self.fragments = fragments
    }
}

extension HookPrompted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.fragments = try fields.required("fragments")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("fragments", self.fragments)
    }
}

/// One run of a Codex hook.
public struct HookRun: Hashable, Identifiable, Sendable {
    /// The same at its start and its end.
    public let id: String
    /// What it runs on, such as `preToolUse`, `userPromptSubmit` or `stop`.
    public let eventName: String
    /// Where it stands.
    public let status: HookStatus
    /// The file that defines it.
    public let sourcePath: String
    /// The label that its definition gives for while it runs.
    public let statusMessage: String?
    /// How long it took.
    public let durationMs: Int?
    /// What it told the user. The context that it gave the model is left out.
    public let entries: [HookEntry]
    /// ``durationMs`` as a `Duration`.
    public var duration: Duration? { durationMs.flatMap { Duration.milliseconds($0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        eventName: String,
        status: HookStatus,
        sourcePath: String,
        statusMessage: String? = nil,
        durationMs: Int? = nil,
        entries: [HookEntry] = []
    ) {
        self.id = id
        self.eventName = eventName
        self.status = status
        self.sourcePath = sourcePath
        self.statusMessage = statusMessage
        self.durationMs = durationMs
        self.entries = entries
    }
}

extension HookRun: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.eventName = try fields.required("eventName")
        self.status = try fields.required("status")
        self.sourcePath = try fields.required("sourcePath")
        self.statusMessage = try fields.optional("statusMessage")
        self.durationMs = try fields.optional("durationMs")
        self.entries = try fields.required("entries")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("eventName", self.eventName)
        try fields.set("status", self.status)
        try fields.set("sourcePath", self.sourcePath)
        try fields.setIfPresent("statusMessage", self.statusMessage)
        try fields.setIfPresent("durationMs", self.durationMs)
        try fields.set("entries", self.entries)
    }
}

/// One of the user's Codex hooks, or of the host's, began or ended. Snapshots do not hold it.
public struct HookRunChanged: Hashable, Sendable {
    /// The run.
    public let run: HookRun

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(run: HookRun) {
        self.run = run
    }
}

extension HookRunChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.run = try fields.required("run")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("run", self.run)
    }
}

/// A prompt that the model has not seen yet.
public struct HookedPrompt: Hashable, Sendable {
    /// The conversation that gets it, which may be a sub-agent's.
    public let conversationId: String
    /// For a sub-agent, the conversation that the host started.
    public let rootConversationId: String?
    /// The turn that it starts or steers.
    public let turnId: String
    /// Its text.
    public let prompt: String
    /// What the host's conversation was created or loaded with.
    public let extensionContext: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        conversationId: String,
        rootConversationId: String? = nil,
        turnId: String,
        prompt: String,
        extensionContext: JSONValue? = nil
    ) {
        self.conversationId = conversationId
        self.rootConversationId = rootConversationId
        self.turnId = turnId
        self.prompt = prompt
        self.extensionContext = extensionContext
    }
}

extension HookedPrompt: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.rootConversationId = try fields.optional("rootConversationId")
        self.turnId = try fields.required("turnId")
        self.prompt = try fields.required("prompt")
        self.extensionContext = try fields.ifPresent("extensionContext")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.setIfPresent("rootConversationId", self.rootConversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("prompt", self.prompt)
        try fields.setIfPresent("extensionContext", self.extensionContext)
    }
}

/// A turn that the agent wants to end.
public struct HookedStop: Hashable, Sendable {
    /// Its conversation.
    public let conversationId: String
    /// The turn.
    public let turnId: String
    /// The agent's last message, which may be empty.
    public let text: String
    /// Whether a hook has sent the agent back to work in this turn already.
    public let wasSentBack: Bool
    /// What the conversation was created or loaded with.
    public let extensionContext: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        conversationId: String,
        turnId: String,
        text: String,
        wasSentBack: Bool = false,
        extensionContext: JSONValue? = nil
    ) {
        self.conversationId = conversationId
        self.turnId = turnId
        self.text = text
        self.wasSentBack = wasSentBack
        self.extensionContext = extensionContext
    }
}

extension HookedStop: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.required("turnId")
        self.text = try fields.required("text")
        self.wasSentBack = try fields.required("wasSentBack")
        self.extensionContext = try fields.ifPresent("extensionContext")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("text", self.text)
        try fields.set("wasSentBack", self.wasSentBack)
        try fields.setIfPresent("extensionContext", self.extensionContext)
    }
}

/// A command, patch or tool call, before it runs or with its result.
public struct HookedTool: Hashable, Sendable {
    /// The conversation that makes the call, which may be a sub-agent's.
    public let conversationId: String
    /// For a sub-agent, the conversation that the host started.
    public let rootConversationId: String?
    /// The turn that makes the call.
    public let turnId: String
    /// The call's id, which is the same before and after.
    public let callId: String
    /// What kind of call it is.
    public let kind: HookedToolKind
    /// The tool, as Codex names it to hooks: `Bash`, `apply_patch`, a host tool's name, and so on.
    public let name: String
    /// The command line, or the text of the patch.
    public let command: String?
    /// What the model passed.
    public let input: JSONValue
    /// After the call, what the model is about to be shown.
    public let output: JSONValue?
    /// What the host's conversation was created or loaded with.
    public let extensionContext: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        conversationId: String,
        rootConversationId: String? = nil,
        turnId: String,
        callId: String,
        kind: HookedToolKind,
        name: String,
        command: String? = nil,
        input: JSONValue,
        output: JSONValue? = nil,
        extensionContext: JSONValue? = nil
    ) {
        self.conversationId = conversationId
        self.rootConversationId = rootConversationId
        self.turnId = turnId
        self.callId = callId
        self.kind = kind
        self.name = name
        self.command = command
        self.input = input
        self.output = output
        self.extensionContext = extensionContext
    }
}

extension HookedTool: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.rootConversationId = try fields.optional("rootConversationId")
        self.turnId = try fields.required("turnId")
        self.callId = try fields.required("callId")
        self.kind = try fields.required("kind")
        self.name = try fields.required("name")
        self.command = try fields.optional("command")
        self.input = try fields.required("input")
        self.output = try fields.ifPresent("output")
        self.extensionContext = try fields.ifPresent("extensionContext")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.setIfPresent("rootConversationId", self.rootConversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("callId", self.callId)
        try fields.set("kind", self.kind)
        try fields.set("name", self.name)
        try fields.setIfPresent("command", self.command)
        try fields.set("input", self.input)
        try fields.setIfPresent("output", self.output)
        try fields.setIfPresent("extensionContext", self.extensionContext)
    }
}

/// A user's own spending limit.
public struct IndividualLimit: Hashable, Sendable {
    /// The amount allowed, as a decimal.
    public let limit: String
    /// The amount used, as a decimal.
    public let used: String
    /// The share left, from 0 to 100.
    public let remainingPercent: Double
    /// When it resets, in Unix seconds.
    public let resetsAt: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(limit: String, used: String, remainingPercent: Double, resetsAt: Int) {
        self.limit = limit
        self.used = used
        self.remainingPercent = remainingPercent
        self.resetsAt = resetsAt
    }
}

extension IndividualLimit: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.limit = try fields.required("limit")
        self.used = try fields.required("used")
        self.remainingPercent = try fields.required("remainingPercent")
        self.resetsAt = try fields.required("resetsAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("limit", self.limit)
        try fields.set("used", self.used)
        try fields.set("remainingPercent", self.remainingPercent)
        try fields.set("resetsAt", self.resetsAt)
    }
}

/// Items that a list takes over from its earlier value. The items given with it fill the other places, in order.
public struct KeptRun: Hashable, Sendable {
    /// The place of the first in the new list.
    public let index: Int
    /// Its place in the earlier list.
    public let source: Int
    /// How many there are.
    public let count: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, source: Int, count: Int) {
        self.index = index
        self.source = source
        self.count = count
    }
}

extension KeptRun: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.source = try fields.required("source")
        self.count = try fields.required("count")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("index", self.index)
        try fields.set("source", self.source)
        try fields.set("count", self.count)
    }
}

/// The progress of a sign-in.
public struct LoginState: Hashable, Sendable {
    /// Where it stands.
    public let status: LoginStatus
    /// The id to cancel it with.
    public let loginId: String?
    /// The page that the user must open.
    public let authUrl: String?
    /// Why it failed.
    public let error: String?
    /// ``authUrl`` as a `URL`.
    public var authURL: URL? { authUrl.flatMap { URL(string: $0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(status: LoginStatus = .idle, loginId: String? = nil, authUrl: String? = nil, error: String? = nil) {
        self.status = status
        self.loginId = loginId
        self.authUrl = authUrl
        self.error = error
    }
}

extension LoginState: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.loginId = try fields.optional("loginId")
        self.authUrl = try fields.optional("authUrl")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("loginId", self.loginId)
        try fields.set("authUrl", self.authUrl)
        try fields.set("error", self.error)
    }
}

/// A sign-in to an MCP server that the user finishes in a browser.
public struct McpLogin: Hashable, Sendable {
    /// The page to open.
    public let authorizationUrl: String
    /// The id that `mcpServer.loginCompleted` repeats.
    public let loginId: String?
    /// ``authorizationUrl`` as a `URL`.
    public var authorizationURL: URL? { URL(string: authorizationUrl) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(authorizationUrl: String, loginId: String? = nil) {
        self.authorizationUrl = authorizationUrl
        self.loginId = loginId
    }
}

extension McpLogin: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.authorizationUrl = try fields.required("authorizationUrl")
        self.loginId = try fields.optional("loginId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("authorizationUrl", self.authorizationUrl)
        try fields.setIfPresent("loginId", self.loginId)
    }
}

/// A sign-in to an MCP server ended.
public struct McpLoginCompleted: Hashable, Sendable {
    /// The server.
    public let name: String
    /// Whether the user is signed in.
    public let success: Bool
    /// Why not.
    public let error: String?
    /// The id that `startMcpLogin` gave.
    public let loginId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(name: String, success: Bool = false, error: String? = nil, loginId: String? = nil) {
        self.name = name
        self.success = success
        self.error = error
        self.loginId = loginId
    }
}

extension McpLoginCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.success = try fields.required("success")
        self.error = try fields.optional("error")
        self.loginId = try fields.optional("loginId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("success", self.success)
        try fields.setIfPresent("error", self.error)
        try fields.setIfPresent("loginId", self.loginId)
    }
}

/// An MCP server that Codex knows.
public struct McpServerInfo: Hashable, Sendable {
    /// Its name.
    public let name: String
    /// Where it stands in the conversation. Absent in the surface's list, since each conversation starts its own.
    public let state: McpServerState?
    /// How the user is signed in to it.
    public let auth: McpAuth
    /// Its tools, by name.
    public let tools: [McpToolInfo]
    /// Why its tools could not be listed.
    public let error: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        name: String,
        state: McpServerState? = nil,
        auth: McpAuth,
        tools: [McpToolInfo] = [],
        error: String? = nil
    ) {
        self.name = name
        self.state = state
        self.auth = auth
        self.tools = tools
        self.error = error
    }
}

extension McpServerInfo: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.state = try fields.optional("state")
        self.auth = try fields.required("auth")
        self.tools = try fields.required("tools")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.setIfPresent("state", self.state)
        try fields.set("auth", self.auth)
        try fields.set("tools", self.tools)
        try fields.setIfPresent("error", self.error)
    }
}

/// One of the conversation's MCP servers is starting, is ready or failed. Snapshots do not hold it.
public struct McpServerStateChanged: Hashable, Sendable {
    /// The server.
    public let name: String
    /// Where it stands.
    public let state: McpServerState
    /// Why it did not start.
    public let error: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(name: String, state: McpServerState, error: String? = nil) {
        self.name = name
        self.state = state
        self.error = error
    }
}

extension McpServerStateChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.state = try fields.required("state")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("state", self.state)
        try fields.setIfPresent("error", self.error)
    }
}

/// A tool of an MCP server.
public struct McpToolInfo: Hashable, Sendable {
    /// Its name.
    public let name: String
    /// A name for people.
    public let title: String?
    /// What it does.
    public let description: String?
    /// A JSON Schema of its arguments.
    public let inputSchema: JSONValue
    /// MCP's hints about it, such as `readOnlyHint`.
    public let annotations: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        name: String,
        title: String? = nil,
        description: String? = nil,
        inputSchema: JSONValue,
        annotations: JSONValue? = nil
    ) {
        self.name = name
        self.title = title
        self.description = description
        self.inputSchema = inputSchema
        self.annotations = annotations
    }
}

extension McpToolInfo: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.title = try fields.optional("title")
        self.description = try fields.optional("description")
        self.inputSchema = try fields.required("inputSchema")
        self.annotations = try fields.ifPresent("annotations")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.setIfPresent("title", self.title)
        try fields.setIfPresent("description", self.description)
        try fields.set("inputSchema", self.inputSchema)
        try fields.setIfPresent("annotations", self.annotations)
    }
}

/// An image.
public struct Media: Hashable, Sendable {
    /// A data or file URL or, with `contentByReference`, a reference for `resolveContent`.
    public let url: String
    /// Text in its place.
    public let alt: String?
    /// A caption.
    public let title: String?
    /// Its media type.
    public let mimeType: String?
    /// The prompt that generated it.
    public let prompt: String?
    /// Its width in pixels.
    public let width: Int?
    /// Its height in pixels.
    public let height: Int?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        url: String,
        alt: String? = nil,
        title: String? = nil,
        mimeType: String? = nil,
        prompt: String? = nil,
        width: Int? = nil,
        height: Int? = nil
    ) {
        self.url = url
        self.alt = alt
        self.title = title
        self.mimeType = mimeType
        self.prompt = prompt
        self.width = width
        self.height = height
    }
}

extension Media: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.url = try fields.required("url")
        self.alt = try fields.optional("alt")
        self.title = try fields.optional("title")
        self.mimeType = try fields.optional("mimeType")
        self.prompt = try fields.optional("prompt")
        self.width = try fields.optional("width")
        self.height = try fields.optional("height")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("url", self.url)
        try fields.setIfPresent("alt", self.alt)
        try fields.setIfPresent("title", self.title)
        try fields.setIfPresent("mimeType", self.mimeType)
        try fields.setIfPresent("prompt", self.prompt)
        try fields.setIfPresent("width", self.width)
        try fields.setIfPresent("height", self.height)
    }
}

/// An image that the agent made or looked at.
public struct MediaPart: Hashable, Sendable {
    /// The image.
    public let media: Media
    /// The server item that it comes from.
    public let itemId: String?
    /// `commentary` for an image that is not the answer.
    public let phase: Phase?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(media: Media, itemId: String? = nil, phase: Phase? = nil) {
        self.media = media
        self.itemId = itemId
        self.phase = phase
    }
}

extension MediaPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.media = try fields.required("media")
        self.itemId = try fields.optional("itemId")
        self.phase = try fields.optional("phase")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "media")
        try fields.set("media", self.media)
        try fields.setIfPresent("itemId", self.itemId)
        try fields.setIfPresent("phase", self.phase)
    }
}

/// One row of a transcript. An assistant message holds all output between two breaks, in arrival order.
public struct Message: Hashable, Identifiable, Sendable {
    /// Unique within its conversation, and the same after a reload.
    public internal(set) var id: String
    /// Set for a steer or a compaction marker.
    public internal(set) var kind: MessageKind?
    /// Who wrote it.
    public internal(set) var role: Role
    /// Whether it may still grow.
    public internal(set) var status: MessageStatus
    /// Its content.
    public internal(set) var parts: [Part]
    /// When it was made.
    public internal(set) var createdAt: Date?
    /// Its turn. A prompt has none until the server accepts it.
    public internal(set) var turnId: String?
    /// `conversationId`, `turnId` and facts particular to the message.
    public internal(set) var metadata: [String: JSONValue]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        kind: MessageKind? = nil,
        role: Role,
        status: MessageStatus,
        parts: [Part] = [],
        createdAt: Date? = nil,
        turnId: String? = nil,
        metadata: [String: JSONValue]? = nil
    ) {
        self.id = id
        self.kind = kind
        self.role = role
        self.status = status
        self.parts = parts
        self.createdAt = createdAt
        self.turnId = turnId
        self.metadata = metadata
    }
}

extension Message: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.kind = try fields.optional("kind")
        self.role = try fields.required("role")
        self.status = try fields.required("status")
        self.parts = try fields.required("parts")
        self.createdAt = try fields.optional("createdAt")
        self.turnId = try fields.optional("turnId")
        self.metadata = try fields.optional("metadata")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.setIfPresent("kind", self.kind)
        try fields.set("role", self.role)
        try fields.set("status", self.status)
        try fields.set("parts", self.parts)
        try fields.setIfPresent("createdAt", self.createdAt)
        try fields.setIfPresent("turnId", self.turnId)
        try fields.setIfPresent("metadata", self.metadata)
    }
}

/// A message joined the transcript. A local prompt appears at once, with no turn yet.
public struct MessageAppended: Hashable, Sendable {
    /// The message.
    public let message: Message

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(message: Message) {
        self.message = message
    }
}

extension MessageAppended: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.message = try fields.required("message")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("message", self.message)
    }
}

/// An attached file as a transcript shows it.
public struct MessageAttachment: Hashable, Sendable {
    /// Whether it is an image.
    public let kind: AttachmentKind
    /// The name to show.
    public let name: String
    /// Where it is on the server's machine.
    public let path: String?
    /// Where to load an image from or, with `contentByReference`, a reference for `resolveContent`.
    public let url: String?
    /// Its media type.
    public let mimeType: String?
    /// An image's width in pixels.
    public let width: Int?
    /// An image's height in pixels.
    public let height: Int?
    /// How closely the model was asked to look at an image.
    public let detail: ImageDetail?
    /// ``path`` as a `URL`.
    public var fileURL: URL? { path.flatMap { URL(fileURLWithPath: $0, isDirectory: false) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        kind: AttachmentKind,
        name: String,
        path: String? = nil,
        url: String? = nil,
        mimeType: String? = nil,
        width: Int? = nil,
        height: Int? = nil,
        detail: ImageDetail? = nil
    ) {
        self.kind = kind
        self.name = name
        self.path = path
        self.url = url
        self.mimeType = mimeType
        self.width = width
        self.height = height
        self.detail = detail
    }
}

extension MessageAttachment: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.kind = try fields.required("kind")
        self.name = try fields.required("name")
        self.path = try fields.optional("path")
        self.url = try fields.optional("url")
        self.mimeType = try fields.optional("mimeType")
        self.width = try fields.optional("width")
        self.height = try fields.optional("height")
        self.detail = try fields.optional("detail")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", self.kind)
        try fields.set("name", self.name)
        try fields.setIfPresent("path", self.path)
        try fields.setIfPresent("url", self.url)
        try fields.setIfPresent("mimeType", self.mimeType)
        try fields.setIfPresent("width", self.width)
        try fields.setIfPresent("height", self.height)
        try fields.setIfPresent("detail", self.detail)
    }
}

/// Assistant text grew.
public struct MessageDelta: Hashable, Sendable {
    /// The message.
    public let messageId: String
    /// The item whose text part grew.
    public let itemId: String
    /// The new text.
    public let delta: String
    /// Whether it is commentary or the answer.
    public let phase: Phase?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, itemId: String, delta: String, phase: Phase? = nil) {
        self.messageId = messageId
        self.itemId = itemId
        self.delta = delta
        self.phase = phase
    }
}

extension MessageDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.itemId = try fields.required("itemId")
        self.delta = try fields.required("delta")
        self.phase = try fields.optional("phase")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("itemId", self.itemId)
        try fields.set("delta", self.delta)
        try fields.setIfPresent("phase", self.phase)
    }
}

/// A new value for a message; its id is the same.
public struct MessageReplaced: Hashable, Sendable {
    /// Its place.
    public let index: Int
    /// Its value.
    public let message: Message
    /// Only a Rust replica sets this, for a compact event: the runs of the earlier parts that `message` leaves out.
    public let kept: [KeptRun]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, message: Message, kept: [KeptRun]? = nil) {
        self.index = index
        self.message = message
        self.kept = kept
    }
}

extension MessageReplaced: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.message = try fields.required("message")
        self.kept = try fields.optional("kept")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "messageReplaced")
        try fields.set("index", self.index)
        try fields.set("message", self.message)
        try fields.setIfPresent("kept", self.kept)
    }
}

/// A message has a new value: a prompt gained its turn, or reasoning, an image, a question or a phase arrived.
public struct MessageUpdated: Hashable, Sendable {
    /// The whole message.
    public let message: Message
    /// In a compact event, the runs of the earlier parts that stay; `message.parts` then holds only the others.
    public let kept: [KeptRun]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(message: Message, kept: [KeptRun]? = nil) {
        self.message = message
        self.kept = kept
    }
}

extension MessageUpdated: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.message = try fields.required("message")
        self.kept = try fields.optional("kept")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("message", self.message)
        try fields.setIfPresent("kept", self.kept)
    }
}

/// New messages.
public struct MessagesInserted: Hashable, Sendable {
    /// Where the first one goes.
    public let index: Int
    /// The messages.
    public let messages: [Message]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, messages: [Message] = []) {
        self.index = index
        self.messages = messages
    }
}

extension MessagesInserted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.messages = try fields.required("messages")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "messagesInserted")
        try fields.set("index", self.index)
        try fields.set("messages", self.messages)
    }
}

/// Messages that are gone.
public struct MessagesRemoved: Hashable, Sendable {
    /// The place of the first.
    public let index: Int
    /// How many.
    public let count: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, count: Int) {
        self.index = index
        self.count = count
    }
}

extension MessagesRemoved: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.count = try fields.required("count")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "messagesRemoved")
        try fields.set("index", self.index)
        try fields.set("count", self.count)
    }
}

/// What a safety review found.
public struct MisalignmentErrorDetails: Hashable, Sendable {
    /// The kind of finding.
    public let errorType: String?
    /// The finding in full.
    public let detailedExplanation: String?
    /// The correction that the review proposes.
    public let steer: MisalignmentSteer?
    /// What was reviewed.
    public let reviewTarget: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        errorType: String? = nil,
        detailedExplanation: String? = nil,
        steer: MisalignmentSteer? = nil,
        reviewTarget: String? = nil
    ) {
        self.errorType = errorType
        self.detailedExplanation = detailedExplanation
        self.steer = steer
        self.reviewTarget = reviewTarget
    }
}

extension MisalignmentErrorDetails: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.errorType = try fields.optional("errorType")
        self.detailedExplanation = try fields.optional("detailedExplanation")
        self.steer = try fields.optional("steer")
        self.reviewTarget = try fields.optional("reviewTarget")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("errorType", self.errorType)
        try fields.set("detailedExplanation", self.detailedExplanation)
        try fields.set("steer", self.steer)
        try fields.set("reviewTarget", self.reviewTarget)
    }
}

/// A correction proposed by a safety review.
public struct MisalignmentSteer: Hashable, Sendable {
    /// Its text.
    public let message: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(message: String) {
        self.message = message
    }
}

extension MisalignmentSteer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.message = try fields.required("message")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("message", self.message)
    }
}

/// A model that conversations can use.
public struct Model: Hashable, Identifiable, Sendable {
    /// Its id in the catalog.
    public let id: String
    /// Its name at the provider.
    public let model: String
    /// The name to show.
    public let displayName: String
    /// What it is good for.
    public let description: String?
    /// Whether pickers should leave it out.
    public let hidden: Bool?
    /// Whether it is the server's default.
    public let isDefault: Bool?
    /// The efforts that it takes.
    public let supportedReasoningEfforts: [ReasoningEffortOption]?
    /// The effort used when none is given.
    public let defaultReasoningEffort: String?
    /// The service tiers that it takes.
    public let serviceTiers: [ServiceTier]?
    /// The tier used when none is given.
    public let defaultServiceTier: String?
    /// The server's `inputModalities`, `serviceTiers`, `supportsPersonality`, `upgrade` and `upgradeInfo`.
    public let providerMetadata: [String: JSONValue]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        model: String,
        displayName: String,
        description: String? = nil,
        hidden: Bool? = nil,
        isDefault: Bool? = nil,
        supportedReasoningEfforts: [ReasoningEffortOption]? = nil,
        defaultReasoningEffort: String? = nil,
        serviceTiers: [ServiceTier]? = nil,
        defaultServiceTier: String? = nil,
        providerMetadata: [String: JSONValue]? = nil
    ) {
        self.id = id
        self.model = model
        self.displayName = displayName
        self.description = description
        self.hidden = hidden
        self.isDefault = isDefault
        self.supportedReasoningEfforts = supportedReasoningEfforts
        self.defaultReasoningEffort = defaultReasoningEffort
        self.serviceTiers = serviceTiers
        self.defaultServiceTier = defaultServiceTier
        self.providerMetadata = providerMetadata
    }
}

extension Model: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.model = try fields.required("model")
        self.displayName = try fields.required("displayName")
        self.description = try fields.optional("description")
        self.hidden = try fields.optional("hidden")
        self.isDefault = try fields.optional("isDefault")
        self.supportedReasoningEfforts = try fields.optional("supportedReasoningEfforts")
        self.defaultReasoningEffort = try fields.optional("defaultReasoningEffort")
        self.serviceTiers = try fields.optional("serviceTiers")
        self.defaultServiceTier = try fields.optional("defaultServiceTier")
        self.providerMetadata = try fields.optional("providerMetadata")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("model", self.model)
        try fields.set("displayName", self.displayName)
        try fields.setIfPresent("description", self.description)
        try fields.setIfPresent("hidden", self.hidden)
        try fields.setIfPresent("isDefault", self.isDefault)
        try fields.setIfPresent("supportedReasoningEfforts", self.supportedReasoningEfforts)
        try fields.setIfPresent("defaultReasoningEffort", self.defaultReasoningEffort)
        try fields.setIfPresent("serviceTiers", self.serviceTiers)
        try fields.setIfPresent("defaultServiceTier", self.defaultServiceTier)
        try fields.setIfPresent("providerMetadata", self.providerMetadata)
    }
}

/// The server gave the turn to another model.
public struct ModelRerouted: Hashable, Sendable {
    /// The model asked for.
    public let fromModel: String
    /// The model used.
    public let toModel: String
    /// Why.
    public let reason: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(fromModel: String, toModel: String, reason: String) {
        self.fromModel = fromModel
        self.toModel = toModel
        self.reason = reason
    }
}

extension ModelRerouted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.fromModel = try fields.required("fromModel")
        self.toModel = try fields.required("toModel")
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("fromModel", self.fromModel)
        try fields.set("toModel", self.toModel)
        try fields.set("reason", self.reason)
    }
}

/// The model catalog is loading, has loaded or failed to.
public struct ModelsChanged: Hashable, Sendable {
    /// The models that are not hidden.
    public let models: [Model]
    /// Whether they are loaded.
    public let status: CatalogStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(models: [Model] = [], status: CatalogStatus = .notLoaded) {
        self.models = models
        self.status = status
    }
}

extension ModelsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.models = try fields.required("models")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("models", self.models)
        try fields.set("status", self.status)
    }
}

/// Access to the network.
public struct NetworkPermission: Hashable, Sendable {
    /// Whether it would be on.
    public let enabled: Bool
    /// The host to reach.
    public let host: String?
    /// The protocol to use.
    public let `protocol`: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(enabled: Bool = false, host: String? = nil, `protocol`: String? = nil) {
        self.enabled = enabled
        self.host = host
        self.`protocol` = `protocol`
    }
}

extension NetworkPermission: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.enabled = try fields.required("enabled")
        self.host = try fields.optional("host")
        self.`protocol` = try fields.optional("protocol")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("kind", "network")
        try fields.set("enabled", self.enabled)
        try fields.setIfPresent("host", self.host)
        try fields.setIfPresent("protocol", self.`protocol`)
    }
}

/// A new or changed part.
public struct PartSet: Hashable, Sendable {
    /// Its message's place.
    public let index: Int
    /// Its place in that message; one past the end adds it.
    public let partIndex: Int
    /// Its value.
    public let part: Part
    /// Only a Rust replica sets this, for a compact event: true when `part` leaves out the body, which stays.
    public let keepsBody: Bool?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, partIndex: Int, part: Part, keepsBody: Bool? = nil) {
        self.index = index
        self.partIndex = partIndex
        self.part = part
        self.keepsBody = keepsBody
    }
}

extension PartSet: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.partIndex = try fields.required("partIndex")
        self.part = try fields.required("part")
        self.keepsBody = try fields.optional("keepsBody")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "partSet")
        try fields.set("index", self.index)
        try fields.set("partIndex", self.partIndex)
        try fields.set("part", self.part)
        try fields.setIfPresent("keepsBody", self.keepsBody)
    }
}

/// An approval or client request, without its content.
public struct PendingRequest: Hashable, Identifiable, Sendable {
    /// The id to answer with.
    public let id: String
    /// The conversation that asks.
    public let conversationId: String
    /// What it is.
    public let kind: PendingRequestKind

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, conversationId: String, kind: PendingRequestKind) {
        self.id = id
        self.conversationId = conversationId
        self.kind = kind
    }
}

extension PendingRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.conversationId = try fields.required("conversationId")
        self.kind = try fields.required("kind")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("conversationId", self.conversationId)
        try fields.set("kind", self.kind)
    }
}

/// A named level of access.
public struct PermissionProfile: Hashable, Identifiable, Sendable {
    /// Its id, such as `:workspace`.
    public let id: String
    /// What it allows.
    public let description: String?
    /// Whether this installation may use it.
    public let allowed: Bool

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, description: String? = nil, allowed: Bool = false) {
        self.id = id
        self.description = description
        self.allowed = allowed
    }
}

extension PermissionProfile: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.description = try fields.optional("description")
        self.allowed = try fields.required("allowed")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("description", self.description)
        try fields.set("allowed", self.allowed)
    }
}

/// The access on offer in a directory was read.
public struct PermissionsChanged: Hashable, Sendable {
    /// The directory.
    public let cwd: String?
    /// Its permission profiles.
    public let permissionProfiles: [PermissionProfile]
    /// The presets that those allow.
    public let approvalPresets: [ApprovalPreset]
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL? { cwd.flatMap { URL(fileURLWithPath: $0, isDirectory: true) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        cwd: String? = nil,
        permissionProfiles: [PermissionProfile] = [],
        approvalPresets: [ApprovalPreset] = []
    ) {
        self.cwd = cwd
        self.permissionProfiles = permissionProfiles
        self.approvalPresets = approvalPresets
    }
}

extension PermissionsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
        self.permissionProfiles = try fields.required("permissionProfiles")
        self.approvalPresets = try fields.required("approvalPresets")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("cwd", self.cwd)
        try fields.set("permissionProfiles", self.permissionProfiles)
        try fields.set("approvalPresets", self.approvalPresets)
    }
}

/// The plan document is final.
public struct PlanCompleted: Hashable, Sendable {
    /// The server item that wrote it.
    public let itemId: String
    /// Its text.
    public let markdown: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, markdown: String) {
        self.itemId = itemId
        self.markdown = markdown
    }
}

extension PlanCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.markdown = try fields.required("markdown")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("markdown", self.markdown)
    }
}

/// The plan document grew.
public struct PlanDelta: Hashable, Sendable {
    /// The server item that writes it.
    public let itemId: String
    /// The new text.
    public let delta: String
    /// All its text so far.
    public let markdown: String
    /// True in a compact event whose `markdown` is empty, and stands for the earlier text with `delta` joined to it.
    public let appended: Bool?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, delta: String, markdown: String, appended: Bool? = nil) {
        self.itemId = itemId
        self.delta = delta
        self.markdown = markdown
        self.appended = appended
    }
}

extension PlanDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.delta = try fields.required("delta")
        self.markdown = try fields.required("markdown")
        self.appended = try fields.optional("appended")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("delta", self.delta)
        try fields.set("markdown", self.markdown)
        try fields.setIfPresent("appended", self.appended)
    }
}

/// One step of a plan.
public struct PlanStep: Hashable, Sendable {
    /// What is to be done.
    public let step: String
    /// How far it is.
    public let status: PlanStepStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(step: String, status: PlanStepStatus) {
        self.step = step
        self.status = status
    }
}

extension PlanStep: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.step = try fields.required("step")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("step", self.step)
        try fields.set("status", self.status)
    }
}

/// The agent's list of steps changed.
public struct PlanUpdated: Hashable, Sendable {
    /// Why these steps.
    public let explanation: String?
    /// The steps.
    public let steps: [PlanStep]
    /// The same as a Markdown task list.
    public let markdown: String
    /// The status of the part that shows the list.
    public let status: ToolStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(explanation: String? = nil, steps: [PlanStep] = [], markdown: String, status: ToolStatus) {
        self.explanation = explanation
        self.steps = steps
        self.markdown = markdown
        self.status = status
    }
}

extension PlanUpdated: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.explanation = try fields.optional("explanation")
        self.steps = try fields.required("steps")
        self.markdown = try fields.required("markdown")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("explanation", self.explanation)
        try fields.set("steps", self.steps)
        try fields.set("markdown", self.markdown)
        try fields.set("status", self.status)
    }
}

/// An installed plugin.
public struct Plugin: Hashable, Identifiable, Sendable {
    /// Its id.
    public let id: String
    /// Its name.
    public let name: String
    /// The name to show.
    public let displayName: String
    /// Whether it is on.
    public let enabled: Bool
    /// What it does, in a line.
    public let shortDescription: String?
    /// What it does.
    public let longDescription: String?
    /// Its colour.
    public let brandColor: String?
    /// An https or data URL of its icon.
    public let iconUrl: String?
    /// The same for dark backgrounds.
    public let iconUrlDark: String?
    /// ``iconUrl`` as a `URL`.
    public var iconURL: URL? { iconUrl.flatMap { URL(string: $0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        name: String,
        displayName: String,
        enabled: Bool = false,
        shortDescription: String? = nil,
        longDescription: String? = nil,
        brandColor: String? = nil,
        iconUrl: String? = nil,
        iconUrlDark: String? = nil
    ) {
        self.id = id
        self.name = name
        self.displayName = displayName
        self.enabled = enabled
        self.shortDescription = shortDescription
        self.longDescription = longDescription
        self.brandColor = brandColor
        self.iconUrl = iconUrl
        self.iconUrlDark = iconUrlDark
    }
}

extension Plugin: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.name = try fields.required("name")
        self.displayName = try fields.required("displayName")
        self.enabled = try fields.required("enabled")
        self.shortDescription = try fields.optional("shortDescription")
        self.longDescription = try fields.optional("longDescription")
        self.brandColor = try fields.optional("brandColor")
        self.iconUrl = try fields.optional("iconUrl")
        self.iconUrlDark = try fields.optional("iconUrlDark")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("name", self.name)
        try fields.set("displayName", self.displayName)
        try fields.set("enabled", self.enabled)
        try fields.setIfPresent("shortDescription", self.shortDescription)
        try fields.setIfPresent("longDescription", self.longDescription)
        try fields.setIfPresent("brandColor", self.brandColor)
        try fields.setIfPresent("iconUrl", self.iconUrl)
        try fields.setIfPresent("iconUrlDark", self.iconUrlDark)
    }
}

/// The plugin catalog is loading, has loaded or failed to.
public struct PluginsChanged: Hashable, Sendable {
    /// The installed plugins.
    public let plugins: [Plugin]
    /// Whether they are loaded.
    public let status: CatalogStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(plugins: [Plugin] = [], status: CatalogStatus = .notLoaded) {
        self.plugins = plugins
        self.status = status
    }
}

extension PluginsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.plugins = try fields.required("plugins")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("plugins", self.plugins)
        try fields.set("status", self.status)
    }
}

/// The snapshot fields that older messages change.
public struct PrependedState: Hashable, Sendable {
    /// Whether the first page is being read.
    public let historyLoading: Bool
    /// How much of the history is loaded.
    public let historyState: HistoryState
    /// The ids of `turns`.
    public let turnIds: [String]
    /// The turns of this batch alone, oldest first.
    public let turns: [Turn]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        historyLoading: Bool = false,
        historyState: HistoryState = .init(),
        turnIds: [String] = [],
        turns: [Turn] = []
    ) {
        self.historyLoading = historyLoading
        self.historyState = historyState
        self.turnIds = turnIds
        self.turns = turns
    }
}

extension PrependedState: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.historyLoading = try fields.required("historyLoading")
        self.historyState = try fields.required("historyState")
        self.turnIds = try fields.required("turnIds")
        self.turns = try fields.required("turns")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("historyLoading", self.historyLoading)
        try fields.set("historyState", self.historyState)
        try fields.set("turnIds", self.turnIds)
        try fields.set("turns", self.turns)
    }
}

/// What the user typed in a conversation's last 100 turns.
public struct PromptHistory: Hashable, Sendable {
    /// The conversation.
    public let conversationId: String
    /// The prompts, oldest first.
    public let prompts: [String]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String, prompts: [String] = []) {
        self.conversationId = conversationId
        self.prompts = prompts
    }
}

extension PromptHistory: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.prompts = try fields.required("prompts")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.set("prompts", self.prompts)
    }
}

/// A prompt may not have reached the server, and is not sent again. Its message gains `metadata.unconfirmed`.
public struct PromptUnconfirmed: Hashable, Sendable {
    /// Its message.
    public let messageId: String
    /// The prompt.
    public let text: String
    /// Its attachments and skills, with which to send it again.
    public let options: SendOptions?
    /// Why it is in doubt.
    public let reason: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, text: String, options: SendOptions? = nil, reason: String) {
        self.messageId = messageId
        self.text = text
        self.options = options
        self.reason = reason
    }
}

extension PromptUnconfirmed: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.text = try fields.required("text")
        self.options = try fields.optional("options")
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("text", self.text)
        try fields.setIfPresent("options", self.options)
        try fields.set("reason", self.reason)
    }
}

/// A question that the agent asked without waiting for the answer.
public struct QuestionPart: Hashable, Sendable {
    /// The request, always of kind `ask_user`.
    public let request: ClientRequest
    /// True when it was read from history and can no longer be answered.
    public let historical: Bool?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(request: ClientRequest, historical: Bool? = nil) {
        self.request = request
        self.historical = historical
    }
}

extension QuestionPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.request = try fields.required("request")
        self.historical = try fields.optional("historical")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "question")
        try fields.set("request", self.request)
        try fields.setIfPresent("historical", self.historical)
    }
}

/// A prompt joined or left the queue, or was edited.
public struct QueueChanged: Hashable, Sendable {
    /// The whole queue, next first.
    public let queuedPrompts: [QueuedPrompt]
    /// In a compact event, the runs of the earlier prompts that stay; `queuedPrompts` then holds only the others.
    public let kept: [KeptRun]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(queuedPrompts: [QueuedPrompt] = [], kept: [KeptRun]? = nil) {
        self.queuedPrompts = queuedPrompts
        self.kept = kept
    }
}

extension QueueChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.queuedPrompts = try fields.required("queuedPrompts")
        self.kept = try fields.optional("kept")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("queuedPrompts", self.queuedPrompts)
        try fields.setIfPresent("kept", self.kept)
    }
}

/// A prompt that waits its turn.
public struct QueuedPrompt: Hashable, Identifiable, Sendable {
    /// Its id in the queue.
    public let id: String
    /// The prompt.
    public let text: String
    /// What it will be sent with.
    public let options: SendOptions?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, text: String, options: SendOptions? = nil) {
        self.id = id
        self.text = text
        self.options = options
    }
}

extension QueuedPrompt: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.text = try fields.required("text")
        self.options = try fields.optional("options")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("text", self.text)
        try fields.setIfPresent("options", self.options)
    }
}

/// One limit.
public struct RateLimitSnapshot: Hashable, Sendable {
    /// Its id.
    public let limitId: String?
    /// Its name.
    public let limitName: String?
    /// The account's plan.
    public let planType: String?
    /// Which limit was reached, if one was.
    public let rateLimitReachedType: String?
    /// The shorter window.
    public let primary: RateLimitWindow?
    /// The longer window.
    public let secondary: RateLimitWindow?
    /// The credit balance.
    public let credits: Credits?
    /// The user's own spending limit.
    public let individualLimit: IndividualLimit?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        limitId: String? = nil,
        limitName: String? = nil,
        planType: String? = nil,
        rateLimitReachedType: String? = nil,
        primary: RateLimitWindow? = nil,
        secondary: RateLimitWindow? = nil,
        credits: Credits? = nil,
        individualLimit: IndividualLimit? = nil
    ) {
        self.limitId = limitId
        self.limitName = limitName
        self.planType = planType
        self.rateLimitReachedType = rateLimitReachedType
        self.primary = primary
        self.secondary = secondary
        self.credits = credits
        self.individualLimit = individualLimit
    }
}

extension RateLimitSnapshot: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.limitId = try fields.optional("limitId")
        self.limitName = try fields.optional("limitName")
        self.planType = try fields.optional("planType")
        self.rateLimitReachedType = try fields.optional("rateLimitReachedType")
        self.primary = try fields.optional("primary")
        self.secondary = try fields.optional("secondary")
        self.credits = try fields.optional("credits")
        self.individualLimit = try fields.optional("individualLimit")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("limitId", self.limitId)
        try fields.set("limitName", self.limitName)
        try fields.set("planType", self.planType)
        try fields.set("rateLimitReachedType", self.rateLimitReachedType)
        try fields.set("primary", self.primary)
        try fields.set("secondary", self.secondary)
        try fields.set("credits", self.credits)
        try fields.set("individualLimit", self.individualLimit)
    }
}

/// Usage over a period.
public struct RateLimitWindow: Hashable, Sendable {
    /// The share used, from 0 to 100.
    public let usedPercent: Double
    /// The period's length.
    public let windowDurationMins: Int?
    /// When it ends, in Unix seconds.
    public let resetsAt: Int?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(usedPercent: Double, windowDurationMins: Int? = nil, resetsAt: Int? = nil) {
        self.usedPercent = usedPercent
        self.windowDurationMins = windowDurationMins
        self.resetsAt = resetsAt
    }
}

extension RateLimitWindow: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.usedPercent = try fields.required("usedPercent")
        self.windowDurationMins = try fields.optional("windowDurationMins")
        self.resetsAt = try fields.optional("resetsAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("usedPercent", self.usedPercent)
        try fields.set("windowDurationMins", self.windowDurationMins)
        try fields.set("resetsAt", self.resetsAt)
    }
}

/// The account's usage limits.
public struct RateLimits: Hashable, Sendable {
    /// The main limit.
    public let rateLimits: RateLimitSnapshot
    /// Every limit, by id.
    public let rateLimitsByLimitId: [String: RateLimitSnapshot]?
    /// Credits that reset a limit.
    public let rateLimitResetCredits: ResetCredits?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        rateLimits: RateLimitSnapshot,
        rateLimitsByLimitId: [String: RateLimitSnapshot]? = nil,
        rateLimitResetCredits: ResetCredits? = nil
    ) {
        self.rateLimits = rateLimits
        self.rateLimitsByLimitId = rateLimitsByLimitId
        self.rateLimitResetCredits = rateLimitResetCredits
    }
}

extension RateLimits: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.rateLimits = try fields.required("rateLimits")
        self.rateLimitsByLimitId = try fields.optional("rateLimitsByLimitId")
        self.rateLimitResetCredits = try fields.optional("rateLimitResetCredits")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("rateLimits", self.rateLimits)
        try fields.set("rateLimitsByLimitId", self.rateLimitsByLimitId)
        try fields.set("rateLimitResetCredits", self.rateLimitResetCredits)
    }
}

/// The usage limits were read, or the server updated them.
public struct RateLimitsChanged: Hashable, Sendable {
    /// The limits; null when they cannot be read.
    public let rateLimits: RateLimits?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(rateLimits: RateLimits? = nil) {
        self.rateLimits = rateLimits
    }
}

extension RateLimitsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.rateLimits = try fields.optional("rateLimits")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("rateLimits", self.rateLimits)
    }
}

/// A piece of the model's speech.
public struct RealtimeAudio: Hashable, Sendable {
    /// The samples, as 16-bit little-endian PCM. At most 256 KiB.
    public let data: Data
    /// Samples in a second.
    public let sampleRate: Int
    /// How many channels are interleaved.
    public let numChannels: Int
    /// How many samples each channel has.
    public let samplesPerChannel: Int?
    /// The provider's item that it belongs to.
    public let itemId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(data: Data, sampleRate: Int, numChannels: Int, samplesPerChannel: Int? = nil, itemId: String? = nil) {
        self.data = data
        self.sampleRate = sampleRate
        self.numChannels = numChannels
        self.samplesPerChannel = samplesPerChannel
        self.itemId = itemId
    }
}

extension RealtimeAudio: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.data = try fields.required("data")
        self.sampleRate = try fields.required("sampleRate")
        self.numChannels = try fields.required("numChannels")
        self.samplesPerChannel = try fields.optional("samplesPerChannel")
        self.itemId = try fields.optional("itemId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("data", self.data)
        try fields.set("sampleRate", self.sampleRate)
        try fields.set("numChannels", self.numChannels)
        try fields.set("samplesPerChannel", self.samplesPerChannel)
        try fields.set("itemId", self.itemId)
    }
}

/// More of the model's speech. In a replay it has no samples. Experimental.
public struct RealtimeAudioDelta: Hashable, Sendable {
    /// The audio.
    public let audio: RealtimeAudio

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(audio: RealtimeAudio) {
        self.audio = audio
    }
}

extension RealtimeAudioDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.audio = try fields.required("audio")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("audio", self.audio)
    }
}

/// A realtime session has ended. Experimental.
public struct RealtimeClosed: Hashable, Sendable {
    /// Why: the server's word, such as `requested`, or `disconnected` if this surface no longer follows it.
    public let reason: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(reason: String? = nil) {
        self.reason = reason
    }
}

extension RealtimeClosed: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.reason = try fields.optional("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("reason", self.reason)
    }
}

/// A realtime session has met an error, or could not start. Experimental.
public struct RealtimeErrored: Hashable, Sendable {
    /// What went wrong.
    public let message: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(message: String) {
        self.message = message
    }
}

extension RealtimeErrored: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.message = try fields.required("message")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("message", self.message)
    }
}

/// An item of a realtime session. Experimental.
public struct RealtimeItemChanged: Hashable, Sendable {
    /// The item as the server gave it.
    public let item: JSONValue

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(item: JSONValue) {
        self.item = item
    }
}

extension RealtimeItemChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.item = try fields.required("item")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("item", self.item)
    }
}

/// More of the text of a realtime item. It repeats what `realtime.transcriptDelta` says. Experimental.
public struct RealtimeItemTranscriptDelta: Hashable, Sendable {
    /// The item.
    public let itemId: String
    /// The new text.
    public let delta: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, delta: String) {
        self.itemId = itemId
        self.delta = delta
    }
}

extension RealtimeItemTranscriptDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.delta = try fields.required("delta")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("delta", self.delta)
    }
}

/// The provider's answer to a WebRTC offer. Experimental.
public struct RealtimeSdp: Hashable, Sendable {
    /// The answer, for the connection's remote description.
    public let sdp: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(sdp: String) {
        self.sdp = sdp
    }
}

extension RealtimeSdp: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.sdp = try fields.required("sdp")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("sdp", self.sdp)
    }
}

/// A realtime session that the server has agreed to start.
public struct RealtimeSession: Hashable, Sendable {
    /// Its conversation.
    public let conversationId: String
    /// The provider's answer to a WebRTC offer.
    public let remoteSdp: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String, remoteSdp: String? = nil) {
        self.conversationId = conversationId
        self.remoteSdp = remoteSdp
    }
}

extension RealtimeSession: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.required("conversationId")
        self.remoteSdp = try fields.optional("remoteSdp")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
        try fields.set("remoteSdp", self.remoteSdp)
    }
}

/// A realtime session has begun. Experimental.
public struct RealtimeStarted: Hashable, Sendable {
    /// The session's id.
    public let realtimeSessionId: String?
    /// The version of the provider's protocol, such as `v2`.
    public let version: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(realtimeSessionId: String? = nil, version: String) {
        self.realtimeSessionId = realtimeSessionId
        self.version = version
    }
}

extension RealtimeStarted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.realtimeSessionId = try fields.optional("realtimeSessionId")
        self.version = try fields.required("version")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("realtimeSessionId", self.realtimeSessionId)
        try fields.set("version", self.version)
    }
}

/// All that was said in one go. Experimental.
public struct RealtimeTranscriptCompleted: Hashable, Sendable {
    /// Who spoke: `user` or `assistant`.
    public let role: String
    /// The whole text.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(role: String, text: String) {
        self.role = role
        self.text = text
    }
}

extension RealtimeTranscriptCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.role = try fields.required("role")
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("role", self.role)
        try fields.set("text", self.text)
    }
}

/// More of what is being said. Experimental.
public struct RealtimeTranscriptDelta: Hashable, Sendable {
    /// Who speaks: `user` or `assistant`.
    public let role: String
    /// The new text.
    public let delta: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(role: String, delta: String) {
        self.role = role
        self.delta = delta
    }
}

extension RealtimeTranscriptDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.role = try fields.required("role")
        self.delta = try fields.required("delta")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("role", self.role)
        try fields.set("delta", self.delta)
    }
}

/// A reasoning summary grew. It is sent only with `streamReasoning`; `message.updated` still brings the whole.
public struct ReasoningDelta: Hashable, Sendable {
    /// The message.
    public let messageId: String
    /// The item whose reasoning part grew.
    public let itemId: String
    /// That part's place among the item's summaries.
    public let summaryIndex: Int
    /// The new text.
    public let delta: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, itemId: String, summaryIndex: Int, delta: String) {
        self.messageId = messageId
        self.itemId = itemId
        self.summaryIndex = summaryIndex
        self.delta = delta
    }
}

extension ReasoningDelta: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.itemId = try fields.required("itemId")
        self.summaryIndex = try fields.required("summaryIndex")
        self.delta = try fields.required("delta")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("itemId", self.itemId)
        try fields.set("summaryIndex", self.summaryIndex)
        try fields.set("delta", self.delta)
    }
}

/// A reasoning effort on offer.
public struct ReasoningEffortOption: Hashable, Identifiable, Sendable {
    /// The value to pass, such as `medium`.
    public let reasoningEffort: String
    /// What it means.
    public let description: String
    /// Its `reasoningEffort`.
    public var id: String { reasoningEffort }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(reasoningEffort: String, description: String = "") {
        self.reasoningEffort = reasoningEffort
        self.description = description
    }
}

extension ReasoningEffortOption: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.reasoningEffort = try fields.required("reasoningEffort")
        self.description = try fields.optional("description") ?? .init()
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("reasoningEffort", self.reasoningEffort)
        try fields.set("description", self.description)
    }
}

/// A summary of the model's reasoning.
public struct ReasoningPart: Hashable, Sendable {
    /// The summary; empty while the model is still thinking.
    public let summary: String
    /// The server item that it comes from.
    public let itemId: String
    /// Its place among that item's summaries.
    public let summaryIndex: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(summary: String, itemId: String, summaryIndex: Int) {
        self.summary = summary
        self.itemId = itemId
        self.summaryIndex = summaryIndex
    }
}

extension ReasoningPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.summary = try fields.required("summary")
        self.itemId = try fields.required("itemId")
        self.summaryIndex = try fields.required("summaryIndex")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "reasoning")
        try fields.set("summary", self.summary)
        try fields.set("itemId", self.itemId)
        try fields.set("summaryIndex", self.summaryIndex)
    }
}

/// A paired device.
public struct RemoteControlClient: Hashable, Sendable {
    /// Its id.
    public let clientId: String
    /// Its name.
    public let displayName: String?
    /// Its kind.
    public let deviceType: String?
    /// Its operating system.
    public let platform: String?
    /// That system's version.
    public let osVersion: String?
    /// Its model.
    public let deviceModel: String?
    /// Its app's version.
    public let appVersion: String?
    /// When it was last seen, in Unix seconds.
    public let lastSeenAt: Int?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        clientId: String,
        displayName: String? = nil,
        deviceType: String? = nil,
        platform: String? = nil,
        osVersion: String? = nil,
        deviceModel: String? = nil,
        appVersion: String? = nil,
        lastSeenAt: Int? = nil
    ) {
        self.clientId = clientId
        self.displayName = displayName
        self.deviceType = deviceType
        self.platform = platform
        self.osVersion = osVersion
        self.deviceModel = deviceModel
        self.appVersion = appVersion
        self.lastSeenAt = lastSeenAt
    }
}

extension RemoteControlClient: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.clientId = try fields.required("clientId")
        self.displayName = try fields.optional("displayName")
        self.deviceType = try fields.optional("deviceType")
        self.platform = try fields.optional("platform")
        self.osVersion = try fields.optional("osVersion")
        self.deviceModel = try fields.optional("deviceModel")
        self.appVersion = try fields.optional("appVersion")
        self.lastSeenAt = try fields.optional("lastSeenAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("clientId", self.clientId)
        try fields.set("displayName", self.displayName)
        try fields.set("deviceType", self.deviceType)
        try fields.set("platform", self.platform)
        try fields.set("osVersion", self.osVersion)
        try fields.set("deviceModel", self.deviceModel)
        try fields.set("appVersion", self.appVersion)
        try fields.set("lastSeenAt", self.lastSeenAt)
    }
}

/// One page of paired devices.
public struct RemoteControlClients: Hashable, Sendable {
    /// The devices.
    public let data: [RemoteControlClient]
    /// The cursor of the next page.
    public let nextCursor: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(data: [RemoteControlClient] = [], nextCursor: String? = nil) {
        self.data = data
        self.nextCursor = nextCursor
    }
}

extension RemoteControlClients: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.data = try fields.required("data")
        self.nextCursor = try fields.optional("nextCursor")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("data", self.data)
        try fields.set("nextCursor", self.nextCursor)
    }
}

/// An invitation for another device.
public struct RemoteControlPairing: Hashable, Sendable {
    /// The code to show as a QR code.
    public let pairingCode: Secret
    /// The code to type, if one was asked for.
    public let manualPairingCode: Secret?
    /// The id that the device pairs with.
    public let environmentId: String
    /// When it lapses, in Unix seconds.
    public let expiresAt: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(pairingCode: Secret, manualPairingCode: Secret? = nil, environmentId: String, expiresAt: Int) {
        self.pairingCode = pairingCode
        self.manualPairingCode = manualPairingCode
        self.environmentId = environmentId
        self.expiresAt = expiresAt
    }
}

extension RemoteControlPairing: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.pairingCode = try fields.required("pairingCode")
        self.manualPairingCode = try fields.optional("manualPairingCode")
        self.environmentId = try fields.required("environmentId")
        self.expiresAt = try fields.required("expiresAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("pairingCode", self.pairingCode)
        try fields.set("manualPairingCode", self.manualPairingCode)
        try fields.set("environmentId", self.environmentId)
        try fields.set("expiresAt", self.expiresAt)
    }
}

/// Whether an invitation was taken.
public struct RemoteControlPairingStatus: Hashable, Sendable {
    /// True once a device has used it.
    public let claimed: Bool

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(claimed: Bool = false) {
        self.claimed = claimed
    }
}

extension RemoteControlPairingStatus: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.claimed = try fields.required("claimed")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("claimed", self.claimed)
    }
}

/// The server's link to the remote-control service.
public struct RemoteControlStatus: Hashable, Sendable {
    /// Where it stands.
    public let status: RemoteControlConnection
    /// The name that other devices see.
    public let serverName: String
    /// This installation's id.
    public let installationId: String
    /// The id that clients pair with, once there is one.
    public let environmentId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        status: RemoteControlConnection,
        serverName: String,
        installationId: String,
        environmentId: String? = nil
    ) {
        self.status = status
        self.serverName = serverName
        self.installationId = installationId
        self.environmentId = environmentId
    }
}

extension RemoteControlStatus: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.serverName = try fields.required("serverName")
        self.installationId = try fields.required("installationId")
        self.environmentId = try fields.optional("environmentId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("serverName", self.serverName)
        try fields.set("installationId", self.installationId)
        try fields.set("environmentId", self.environmentId)
    }
}

/// The remote-control link changed. Snapshots do not hold it.
public struct RemoteControlStatusChanged: Hashable, Sendable {
    /// The new status.
    public let status: RemoteControlStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(status: RemoteControlStatus) {
        self.status = status
    }
}

extension RemoteControlStatusChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
    }
}

/// The snapshot fields that a new transcript sets.
public struct ReplacedState: Hashable, Sendable {
    /// The turn that is running.
    public let activeTurnId: String?
    /// The client requests that are settled.
    public let answeredClientRequestIds: [String]
    /// Whether a prompt would be queued.
    public let busy: Bool
    /// Token totals.
    public let contextUsage: ContextUsage?
    /// The latest failure.
    public let error: String?
    /// The latest list of steps.
    public let executionPlan: ExecutionPlan?
    /// Whether the first page is being read.
    public let historyLoading: Bool
    /// How much of the history is loaded.
    public let historyState: HistoryState
    /// What the latest turn's patches changed in files.
    public let turnGitDiff: TurnGitDiff?
    /// The ids of `turns`.
    public let turnIds: [String]
    /// The loaded turns, oldest first.
    public let turns: [Turn]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        activeTurnId: String? = nil,
        answeredClientRequestIds: [String] = [],
        busy: Bool = false,
        contextUsage: ContextUsage? = nil,
        error: String? = nil,
        executionPlan: ExecutionPlan? = nil,
        historyLoading: Bool = false,
        historyState: HistoryState = .init(),
        turnGitDiff: TurnGitDiff? = nil,
        turnIds: [String] = [],
        turns: [Turn] = []
    ) {
        self.activeTurnId = activeTurnId
        self.answeredClientRequestIds = answeredClientRequestIds
        self.busy = busy
        self.contextUsage = contextUsage
        self.error = error
        self.executionPlan = executionPlan
        self.historyLoading = historyLoading
        self.historyState = historyState
        self.turnGitDiff = turnGitDiff
        self.turnIds = turnIds
        self.turns = turns
    }
}

extension ReplacedState: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.activeTurnId = try fields.optional("activeTurnId")
        self.answeredClientRequestIds = try fields.required("answeredClientRequestIds")
        self.busy = try fields.required("busy")
        self.contextUsage = try fields.optional("contextUsage")
        self.error = try fields.optional("error")
        self.executionPlan = try fields.optional("executionPlan")
        self.historyLoading = try fields.required("historyLoading")
        self.historyState = try fields.required("historyState")
        self.turnGitDiff = try fields.optional("turnGitDiff")
        self.turnIds = try fields.required("turnIds")
        self.turns = try fields.required("turns")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("activeTurnId", self.activeTurnId)
        try fields.set("answeredClientRequestIds", self.answeredClientRequestIds)
        try fields.set("busy", self.busy)
        try fields.set("contextUsage", self.contextUsage)
        try fields.set("error", self.error)
        try fields.set("executionPlan", self.executionPlan)
        try fields.set("historyLoading", self.historyLoading)
        try fields.set("historyState", self.historyState)
        try fields.set("turnGitDiff", self.turnGitDiff)
        try fields.set("turnIds", self.turnIds)
        try fields.set("turns", self.turns)
    }
}

/// A credit that resets a limit.
public struct ResetCredit: Hashable, Identifiable, Sendable {
    /// Its id.
    public let id: String
    /// What it resets.
    public let resetType: String
    /// Whether it can be used.
    public let status: String
    /// When it was given, in Unix seconds.
    public let grantedAt: Int
    /// When it lapses, in Unix seconds.
    public let expiresAt: Int?
    /// Its name.
    public let title: String?
    /// More about it.
    public let description: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        resetType: String,
        status: String,
        grantedAt: Int,
        expiresAt: Int? = nil,
        title: String? = nil,
        description: String? = nil
    ) {
        self.id = id
        self.resetType = resetType
        self.status = status
        self.grantedAt = grantedAt
        self.expiresAt = expiresAt
        self.title = title
        self.description = description
    }
}

extension ResetCredit: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.resetType = try fields.required("resetType")
        self.status = try fields.required("status")
        self.grantedAt = try fields.required("grantedAt")
        self.expiresAt = try fields.optional("expiresAt")
        self.title = try fields.optional("title")
        self.description = try fields.optional("description")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("resetType", self.resetType)
        try fields.set("status", self.status)
        try fields.set("grantedAt", self.grantedAt)
        try fields.set("expiresAt", self.expiresAt)
        try fields.set("title", self.title)
        try fields.set("description", self.description)
    }
}

/// What came of spending a reset credit.
public struct ResetCreditResult: Hashable, Sendable {
    /// Whether the limits were reset.
    public let outcome: ResetCreditOutcome

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(outcome: ResetCreditOutcome) {
        self.outcome = outcome
    }
}

extension ResetCreditResult: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.outcome = try fields.required("outcome")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("outcome", self.outcome)
    }
}

/// The credits that reset a limit.
public struct ResetCredits: Hashable, Sendable {
    /// How many can be used, as a decimal.
    public let availableCount: String
    /// Each one, unless details were excluded.
    public let credits: [ResetCredit]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(availableCount: String, credits: [ResetCredit]? = nil) {
        self.availableCount = availableCount
        self.credits = credits
    }
}

extension ResetCredits: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.availableCount = try fields.required("availableCount")
        self.credits = try fields.optional("credits")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("availableCount", self.availableCount)
        try fields.set("credits", self.credits)
    }
}

/// What a restore did. Paths are sorted, start from the conversation's directory and have `/` between their parts.
public struct RestoreResult: Hashable, Sendable {
    /// What was put back or removed. It is empty if there are conflicts and no `force`.
    public let restored: [String]
    /// What somebody else may have changed, and what cannot be put back.
    public let conflicts: [String]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(restored: [String] = [], conflicts: [String] = []) {
        self.restored = restored
        self.conflicts = conflicts
    }
}

extension RestoreResult: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.restored = try fields.required("restored")
        self.conflicts = try fields.required("conflicts")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("restored", self.restored)
        try fields.set("conflicts", self.conflicts)
    }
}

/// This subscriber fell too far behind and missed events; the snapshot replaces what it knows.
public struct Resynchronized: Hashable, Sendable {
    /// The `seq` of the first event missed.
    public let missedFrom: Int
    /// The `seq` of the last event missed.
    public let missedTo: Int
    /// The state after them.
    public let snapshot: Snapshot

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(missedFrom: Int, missedTo: Int, snapshot: Snapshot = .init()) {
        self.missedFrom = missedFrom
        self.missedTo = missedTo
        self.snapshot = snapshot
    }
}

extension Resynchronized: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.missedFrom = try fields.required("missedFrom")
        self.missedTo = try fields.required("missedTo")
        self.snapshot = try fields.required("snapshot")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("missedFrom", self.missedFrom)
        try fields.set("missedTo", self.missedTo)
        try fields.set("snapshot", self.snapshot)
    }
}

/// The retry that was scheduled last will start no turn.
public struct RetryCancelled: Hashable, Sendable {
    /// Why not, for people.
    public let reason: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(reason: String) {
        self.reason = reason
    }
}

extension RetryCancelled: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("reason", self.reason)
    }
}

/// A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed.
public struct RetryScheduled: Hashable, Sendable {
    /// Which retry this is, from 1.
    public let retry: Int
    /// The kind of failure. A lost server is `connection`.
    public let kind: TurnErrorKind
    /// The failure, for people.
    public let message: String
    /// How long the wait is.
    public let delayMs: Int
    /// When the wait ends.
    public let retryAt: Date
    /// ``delayMs`` as a `Duration`.
    public var delay: Duration { Duration.milliseconds(delayMs) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(retry: Int, kind: TurnErrorKind, message: String, delayMs: Int, retryAt: Date) {
        self.retry = retry
        self.kind = kind
        self.message = message
        self.delayMs = delayMs
        self.retryAt = retryAt
    }
}

extension RetryScheduled: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.retry = try fields.required("retry")
        self.kind = try fields.required("kind")
        self.message = try fields.required("message")
        self.delayMs = try fields.required("delayMs")
        self.retryAt = try fields.required("retryAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("retry", self.retry)
        try fields.set("kind", self.kind)
        try fields.set("message", self.message)
        try fields.set("delayMs", self.delayMs)
        try fields.set("retryAt", self.retryAt)
    }
}

/// A finished turn.
public struct RunResult: Hashable, Sendable {
    /// The turn.
    public let turnId: String
    /// `completed` or `interrupted`; a failed turn is an error.
    public let status: TurnStatus
    /// The final answer.
    public let text: String
    /// The answer parsed as JSON, when an output schema was given.
    public let output: JSONValue?
    /// The turn's messages, its prompt first.
    public let messages: [Message]
    /// The tokens that it used.
    public let usage: ExecutionUsage?
    /// All tokens, with those of sub-agents and of earlier tries. Always sent; a recording may lack it.
    public let totalUsage: TokenUsage?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        turnId: String,
        status: TurnStatus,
        text: String,
        output: JSONValue? = nil,
        messages: [Message] = [],
        usage: ExecutionUsage? = nil,
        totalUsage: TokenUsage? = nil
    ) {
        self.turnId = turnId
        self.status = status
        self.text = text
        self.output = output
        self.messages = messages
        self.usage = usage
        self.totalUsage = totalUsage
    }
}

extension RunResult: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.turnId = try fields.required("turnId")
        self.status = try fields.required("status")
        self.text = try fields.required("text")
        self.output = try fields.ifPresent("output")
        self.messages = try fields.required("messages")
        self.usage = try fields.optional("usage")
        self.totalUsage = try fields.optional("totalUsage")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("turnId", self.turnId)
        try fields.set("status", self.status)
        try fields.set("text", self.text)
        try fields.setIfPresent("output", self.output)
        try fields.set("messages", self.messages)
        try fields.set("usage", self.usage)
        try fields.setIfPresent("totalUsage", self.totalUsage)
    }
}

/// Another conversation is selected. Handles do not receive this event.
public struct Selected: Hashable, Sendable {
    /// The conversation; null when the selected one is gone.
    public let conversationId: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String? = nil) {
        self.conversationId = conversationId
    }
}

extension Selected: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.optional("conversationId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("conversationId", self.conversationId)
    }
}

/// How the child process ended.
public struct ServerExit: Hashable, Sendable {
    /// Its exit code, unless a signal ended it.
    public let code: Int?
    /// The name of that signal, such as `SIGKILL`.
    public let signal: String?
    /// The end of what it wrote to stderr.
    public let stderr: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(code: Int? = nil, signal: String? = nil, stderr: String) {
        self.code = code
        self.signal = signal
        self.stderr = stderr
    }
}

extension ServerExit: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.code = try fields.optional("code")
        self.signal = try fields.optional("signal")
        self.stderr = try fields.required("stderr")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("code", self.code)
        try fields.set("signal", self.signal)
        try fields.set("stderr", self.stderr)
    }
}

/// A notification of the server's, untouched.
public struct ServerNotification: Hashable, Sendable {
    /// Its method. `surface/notificationsMissed`, with a `count`, stands in for those that a slow listener missed.
    public let method: String
    /// Its parameters.
    public let params: JSONValue

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(method: String, params: JSONValue) {
        self.method = method
        self.params = params
    }
}

extension ServerNotification: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.method = try fields.required("method")
        self.params = try fields.required("params")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("method", self.method)
        try fields.set("params", self.params)
    }
}

/// A service tier on offer.
public struct ServiceTier: Hashable, Identifiable, Sendable {
    /// The value to pass.
    public let id: String
    /// The name to show.
    public let name: String
    /// What it means.
    public let description: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, name: String = "", description: String = "") {
        self.id = id
        self.name = name
        self.description = description
    }
}

extension ServiceTier: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.name = try fields.optional("name") ?? .init()
        self.description = try fields.optional("description") ?? .init()
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("name", self.name)
        try fields.set("description", self.description)
    }
}

/// A conversation's settings changed or, for the surface, those of the next conversation.
public struct SettingsChanged: Hashable, Sendable {
    /// The preset whose way of asking it has, if any. Raw modes may give it another sandbox.
    public let approvalPreset: ApprovalPreset?
    /// The model.
    public let selectedModelId: String?
    /// The reasoning effort.
    public let selectedReasoningEffort: String?
    /// The service tier.
    public let selectedServiceTier: String?
    /// Whether it plans instead of acting.
    public let planMode: Bool
    /// The access that is in force, once the conversation is loaded.
    public let access: ConversationAccess?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        approvalPreset: ApprovalPreset? = nil,
        selectedModelId: String? = nil,
        selectedReasoningEffort: String? = nil,
        selectedServiceTier: String? = nil,
        planMode: Bool = false,
        access: ConversationAccess? = nil
    ) {
        self.approvalPreset = approvalPreset
        self.selectedModelId = selectedModelId
        self.selectedReasoningEffort = selectedReasoningEffort
        self.selectedServiceTier = selectedServiceTier
        self.planMode = planMode
        self.access = access
    }
}

extension SettingsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approvalPreset = try fields.optional("approvalPreset")
        self.selectedModelId = try fields.optional("selectedModelId")
        self.selectedReasoningEffort = try fields.optional("selectedReasoningEffort")
        self.selectedServiceTier = try fields.optional("selectedServiceTier")
        self.planMode = try fields.required("planMode")
        self.access = try fields.optional("access")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approvalPreset", self.approvalPreset)
        try fields.set("selectedModelId", self.selectedModelId)
        try fields.set("selectedReasoningEffort", self.selectedReasoningEffort)
        try fields.set("selectedServiceTier", self.selectedServiceTier)
        try fields.set("planMode", self.planMode)
        try fields.setIfPresent("access", self.access)
    }
}

/// An enabled skill.
public struct Skill: Hashable, Identifiable, Sendable {
    /// Its name.
    public let name: String
    /// Its file.
    public let path: String
    /// Always true: disabled skills are not listed.
    public let enabled: Bool
    /// What it does.
    public let description: String?
    /// The same in a line.
    public let shortDescription: String?
    /// The name to show.
    public let displayName: String?
    /// Its colour.
    public let brandColor: String?
    /// A prompt to suggest with it.
    public let defaultPrompt: String?
    /// Where it is installed, such as `user` or `repo`.
    public let scope: String?
    /// A data URL of its small icon, with `catalogIcons`.
    public let iconSmall: String?
    /// A data URL of its large icon, with `catalogIcons`.
    public let iconLarge: String?
    /// Its `path`.
    public var id: String { path }
    /// ``path`` as a `URL`.
    public var fileURL: URL { URL(fileURLWithPath: path, isDirectory: false) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        name: String,
        path: String,
        enabled: Bool = false,
        description: String? = nil,
        shortDescription: String? = nil,
        displayName: String? = nil,
        brandColor: String? = nil,
        defaultPrompt: String? = nil,
        scope: String? = nil,
        iconSmall: String? = nil,
        iconLarge: String? = nil
    ) {
        self.name = name
        self.path = path
        self.enabled = enabled
        self.description = description
        self.shortDescription = shortDescription
        self.displayName = displayName
        self.brandColor = brandColor
        self.defaultPrompt = defaultPrompt
        self.scope = scope
        self.iconSmall = iconSmall
        self.iconLarge = iconLarge
    }
}

extension Skill: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.path = try fields.required("path")
        self.enabled = try fields.required("enabled")
        self.description = try fields.optional("description")
        self.shortDescription = try fields.optional("shortDescription")
        self.displayName = try fields.optional("displayName")
        self.brandColor = try fields.optional("brandColor")
        self.defaultPrompt = try fields.optional("defaultPrompt")
        self.scope = try fields.optional("scope")
        self.iconSmall = try fields.optional("iconSmall")
        self.iconLarge = try fields.optional("iconLarge")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("path", self.path)
        try fields.set("enabled", self.enabled)
        try fields.setIfPresent("description", self.description)
        try fields.setIfPresent("shortDescription", self.shortDescription)
        try fields.setIfPresent("displayName", self.displayName)
        try fields.setIfPresent("brandColor", self.brandColor)
        try fields.setIfPresent("defaultPrompt", self.defaultPrompt)
        try fields.setIfPresent("scope", self.scope)
        try fields.setIfPresent("iconSmall", self.iconSmall)
        try fields.setIfPresent("iconLarge", self.iconLarge)
    }
}

/// The skills of a directory are loading, have loaded or failed to.
public struct SkillsChanged: Hashable, Sendable {
    /// The directory.
    public let cwd: String?
    /// Its enabled skills.
    public let skills: [Skill]
    /// Whether they are loaded.
    public let status: CatalogStatus
    /// ``cwd`` as a `URL`.
    public var cwdURL: URL? { cwd.flatMap { URL(fileURLWithPath: $0, isDirectory: true) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(cwd: String? = nil, skills: [Skill] = [], status: CatalogStatus = .notLoaded) {
        self.cwd = cwd
        self.skills = skills
        self.status = status
    }
}

extension SkillsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
        self.skills = try fields.required("skills")
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("cwd", self.cwd)
        try fields.set("skills", self.skills)
        try fields.set("status", self.status)
    }
}

/// The agent began or ended a pause. It makes no message.
public struct SleepChanged: Hashable, Sendable {
    /// Which.
    public let lifecycle: Lifecycle
    /// The server item.
    public let itemId: String
    /// How long the agent meant to pause.
    public let durationMs: Int
    /// ``durationMs`` as a `Duration`.
    public var duration: Duration { Duration.milliseconds(durationMs) }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(lifecycle: Lifecycle, itemId: String, durationMs: Int) {
        self.lifecycle = lifecycle
        self.itemId = itemId
        self.durationMs = durationMs
    }
}

extension SleepChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.lifecycle = try fields.required("lifecycle")
        self.itemId = try fields.required("itemId")
        self.durationMs = try fields.required("durationMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("lifecycle", self.lifecycle)
        try fields.set("itemId", self.itemId)
        try fields.set("durationMs", self.durationMs)
    }
}

/// The surface's fields and one conversation's. From a surface, that is the selected conversation.
public struct Snapshot: Hashable, Sendable {
    /// The last event that it includes.
    public internal(set) var seq: Int
    /// The surface instance that numbered `seq`.
    public internal(set) var streamId: String?
    /// Whether the surface is connected.
    public internal(set) var status: SurfaceStatus
    /// Who is signed in.
    public internal(set) var authentication: Authentication
    /// The known conversations, latest first.
    public internal(set) var conversations: [ConversationSummary]
    /// The conversation that the fields below describe.
    public internal(set) var activeConversationId: String?
    /// The models on offer.
    public internal(set) var models: [Model]
    /// Whether `models` is loaded.
    public internal(set) var modelCatalogStatus: CatalogStatus
    /// The installed plugins.
    public internal(set) var plugins: [Plugin]
    /// Whether `plugins` is loaded.
    public internal(set) var pluginCatalogStatus: CatalogStatus
    /// The account's usage limits.
    public internal(set) var rateLimits: RateLimits?
    /// The loaded transcript, oldest first.
    public internal(set) var messages: [Message]
    /// The loaded turns, oldest first.
    public internal(set) var turns: [Turn]
    /// The ids of `turns`, in the same order.
    public internal(set) var turnIds: [String]
    /// The turn that is running.
    public internal(set) var activeTurnId: String?
    /// Prompts that wait for the conversation to be free.
    public internal(set) var queuedPrompts: [QueuedPrompt]
    /// Whether the first page of history is being read.
    public internal(set) var historyLoading: Bool
    /// How much of the history is loaded.
    public internal(set) var historyState: HistoryState
    /// Whether a turn is starting or running, or a request is pending. A prompt sent now is queued.
    public internal(set) var busy: Bool
    /// The server's own view of the conversation.
    public internal(set) var threadStatus: ThreadStatus?
    /// The latest failure, until the next turn.
    public internal(set) var error: String?
    /// Approvals that wait for the host.
    public internal(set) var approvals: [Approval]
    /// Questions and confirmations that wait for the host.
    public internal(set) var clientRequests: [ClientRequest]
    /// The client requests that are settled.
    public internal(set) var answeredClientRequestIds: [String]
    /// The preset whose way of asking the conversation has, if any. Raw modes may give it another sandbox.
    public internal(set) var approvalPreset: ApprovalPreset?
    /// Its model.
    public internal(set) var selectedModelId: String?
    /// Its reasoning effort.
    public internal(set) var selectedReasoningEffort: String?
    /// Its service tier.
    public internal(set) var selectedServiceTier: String?
    /// Whether it plans instead of acting.
    public internal(set) var planMode: Bool
    /// The skills of its directory.
    public internal(set) var skills: [Skill]
    /// Whether `skills` is loaded.
    public internal(set) var skillCatalogStatus: CatalogStatus
    /// The permission profiles of its directory.
    public internal(set) var permissionProfiles: [PermissionProfile]
    /// The presets that it may use.
    public internal(set) var approvalPresets: [ApprovalPreset]
    /// The agent's latest list of steps.
    public internal(set) var executionPlan: ExecutionPlan?
    /// Token totals.
    public internal(set) var contextUsage: ContextUsage?
    /// The standing objective.
    public internal(set) var goal: Goal?
    /// What the latest turn's patches changed in files.
    public internal(set) var turnGitDiff: TurnGitDiff?
    /// The access that is in force, once the conversation is loaded.
    public internal(set) var access: ConversationAccess?
    /// What its sub-agents wait for, while there is any. Its own handle can answer them.
    public internal(set) var subagentRequests: SubagentRequests?
    /// Each conversation that is not idle, by id, while there is any. Only a surface's snapshot has this field.
    public internal(set) var conversationActivity: [String: ConversationActivity]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        seq: Int = 0,
        streamId: String? = nil,
        status: SurfaceStatus = .idle,
        authentication: Authentication = .init(),
        conversations: [ConversationSummary] = [],
        activeConversationId: String? = nil,
        models: [Model] = [],
        modelCatalogStatus: CatalogStatus = .notLoaded,
        plugins: [Plugin] = [],
        pluginCatalogStatus: CatalogStatus = .notLoaded,
        rateLimits: RateLimits? = nil,
        messages: [Message] = [],
        turns: [Turn] = [],
        turnIds: [String] = [],
        activeTurnId: String? = nil,
        queuedPrompts: [QueuedPrompt] = [],
        historyLoading: Bool = false,
        historyState: HistoryState = .init(),
        busy: Bool = false,
        threadStatus: ThreadStatus? = nil,
        error: String? = nil,
        approvals: [Approval] = [],
        clientRequests: [ClientRequest] = [],
        answeredClientRequestIds: [String] = [],
        approvalPreset: ApprovalPreset? = nil,
        selectedModelId: String? = nil,
        selectedReasoningEffort: String? = nil,
        selectedServiceTier: String? = nil,
        planMode: Bool = false,
        skills: [Skill] = [],
        skillCatalogStatus: CatalogStatus = .notLoaded,
        permissionProfiles: [PermissionProfile] = [],
        approvalPresets: [ApprovalPreset] = [],
        executionPlan: ExecutionPlan? = nil,
        contextUsage: ContextUsage? = nil,
        goal: Goal? = nil,
        turnGitDiff: TurnGitDiff? = nil,
        access: ConversationAccess? = nil,
        subagentRequests: SubagentRequests? = nil,
        conversationActivity: [String: ConversationActivity]? = nil
    ) {
        self.seq = seq
        self.streamId = streamId
        self.status = status
        self.authentication = authentication
        self.conversations = conversations
        self.activeConversationId = activeConversationId
        self.models = models
        self.modelCatalogStatus = modelCatalogStatus
        self.plugins = plugins
        self.pluginCatalogStatus = pluginCatalogStatus
        self.rateLimits = rateLimits
        self.messages = messages
        self.turns = turns
        self.turnIds = turnIds
        self.activeTurnId = activeTurnId
        self.queuedPrompts = queuedPrompts
        self.historyLoading = historyLoading
        self.historyState = historyState
        self.busy = busy
        self.threadStatus = threadStatus
        self.error = error
        self.approvals = approvals
        self.clientRequests = clientRequests
        self.answeredClientRequestIds = answeredClientRequestIds
        self.approvalPreset = approvalPreset
        self.selectedModelId = selectedModelId
        self.selectedReasoningEffort = selectedReasoningEffort
        self.selectedServiceTier = selectedServiceTier
        self.planMode = planMode
        self.skills = skills
        self.skillCatalogStatus = skillCatalogStatus
        self.permissionProfiles = permissionProfiles
        self.approvalPresets = approvalPresets
        self.executionPlan = executionPlan
        self.contextUsage = contextUsage
        self.goal = goal
        self.turnGitDiff = turnGitDiff
        self.access = access
        self.subagentRequests = subagentRequests
        self.conversationActivity = conversationActivity
    }
}

extension Snapshot: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.seq = try fields.optional("seq") ?? .init()
        self.streamId = try fields.optional("streamId")
        self.status = try fields.required("status")
        self.authentication = try fields.required("authentication")
        self.conversations = try fields.required("conversations")
        self.activeConversationId = try fields.optional("activeConversationId")
        self.models = try fields.required("models")
        self.modelCatalogStatus = try fields.required("modelCatalogStatus")
        self.plugins = try fields.required("plugins")
        self.pluginCatalogStatus = try fields.required("pluginCatalogStatus")
        self.rateLimits = try fields.optional("rateLimits")
        self.messages = try fields.required("messages")
        self.turns = try fields.required("turns")
        self.turnIds = try fields.required("turnIds")
        self.activeTurnId = try fields.optional("activeTurnId")
        self.queuedPrompts = try fields.required("queuedPrompts")
        self.historyLoading = try fields.required("historyLoading")
        self.historyState = try fields.required("historyState")
        self.busy = try fields.required("busy")
        self.threadStatus = try fields.optional("threadStatus")
        self.error = try fields.optional("error")
        self.approvals = try fields.required("approvals")
        self.clientRequests = try fields.required("clientRequests")
        self.answeredClientRequestIds = try fields.required("answeredClientRequestIds")
        self.approvalPreset = try fields.optional("approvalPreset")
        self.selectedModelId = try fields.optional("selectedModelId")
        self.selectedReasoningEffort = try fields.optional("selectedReasoningEffort")
        self.selectedServiceTier = try fields.optional("selectedServiceTier")
        self.planMode = try fields.required("planMode")
        self.skills = try fields.required("skills")
        self.skillCatalogStatus = try fields.required("skillCatalogStatus")
        self.permissionProfiles = try fields.required("permissionProfiles")
        self.approvalPresets = try fields.required("approvalPresets")
        self.executionPlan = try fields.optional("executionPlan")
        self.contextUsage = try fields.optional("contextUsage")
        self.goal = try fields.optional("goal")
        self.turnGitDiff = try fields.optional("turnGitDiff")
        self.access = try fields.optional("access")
        self.subagentRequests = try fields.optional("subagentRequests")
        self.conversationActivity = try fields.optional("conversationActivity")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("seq", self.seq)
        try fields.setIfPresent("streamId", self.streamId)
        try fields.set("status", self.status)
        try fields.set("authentication", self.authentication)
        try fields.set("conversations", self.conversations)
        try fields.set("activeConversationId", self.activeConversationId)
        try fields.set("models", self.models)
        try fields.set("modelCatalogStatus", self.modelCatalogStatus)
        try fields.set("plugins", self.plugins)
        try fields.set("pluginCatalogStatus", self.pluginCatalogStatus)
        try fields.set("rateLimits", self.rateLimits)
        try fields.set("messages", self.messages)
        try fields.set("turns", self.turns)
        try fields.set("turnIds", self.turnIds)
        try fields.set("activeTurnId", self.activeTurnId)
        try fields.set("queuedPrompts", self.queuedPrompts)
        try fields.set("historyLoading", self.historyLoading)
        try fields.set("historyState", self.historyState)
        try fields.set("busy", self.busy)
        try fields.set("threadStatus", self.threadStatus)
        try fields.set("error", self.error)
        try fields.set("approvals", self.approvals)
        try fields.set("clientRequests", self.clientRequests)
        try fields.set("answeredClientRequestIds", self.answeredClientRequestIds)
        try fields.set("approvalPreset", self.approvalPreset)
        try fields.set("selectedModelId", self.selectedModelId)
        try fields.set("selectedReasoningEffort", self.selectedReasoningEffort)
        try fields.set("selectedServiceTier", self.selectedServiceTier)
        try fields.set("planMode", self.planMode)
        try fields.set("skills", self.skills)
        try fields.set("skillCatalogStatus", self.skillCatalogStatus)
        try fields.set("permissionProfiles", self.permissionProfiles)
        try fields.set("approvalPresets", self.approvalPresets)
        try fields.set("executionPlan", self.executionPlan)
        try fields.set("contextUsage", self.contextUsage)
        try fields.set("goal", self.goal)
        try fields.set("turnGitDiff", self.turnGitDiff)
        try fields.setIfPresent("access", self.access)
        try fields.setIfPresent("subagentRequests", self.subagentRequests)
        try fields.setIfPresent("conversationActivity", self.conversationActivity)
    }
}

/// The state that a subscription starts from.
public struct SnapshotNotification: Hashable, Sendable {
    /// The conversation subscribed to; absent for a surface.
    public let conversationId: String?
    /// The state.
    public let snapshot: Snapshot

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(conversationId: String? = nil, snapshot: Snapshot = .init()) {
        self.conversationId = conversationId
        self.snapshot = snapshot
    }
}

extension SnapshotNotification: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.conversationId = try fields.optional("conversationId")
        self.snapshot = try fields.required("snapshot")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "snapshot")
        try fields.setIfPresent("conversationId", self.conversationId)
        try fields.set("snapshot", self.snapshot)
    }
}

/// Connecting began, succeeded or failed, the link dropped, or the surface closed.
public struct StatusChanged: Hashable, Sendable {
    /// The new status.
    public let status: SurfaceStatus
    /// The cause, when the status is `error`.
    public let error: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(status: SurfaceStatus = .idle, error: String? = nil) {
        self.status = status
        self.error = error
    }
}

extension StatusChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.error = try fields.optional("error")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("error", self.error)
    }
}

/// A note of the host's own. The surface never makes one.
public struct StatusPart: Hashable, Sendable {
    /// The note.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(text: String) {
        self.text = text
    }
}

extension StatusPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "status")
        try fields.set("text", self.text)
    }
}

/// Something that happened to a sub-agent.
public struct SubagentActivity: Hashable, Identifiable, Sendable {
    /// The server item's id.
    public let id: String
    /// What happened.
    public let kind: SubagentActivityKind
    /// The sub-agent's conversation.
    public let agentConversationId: String
    /// Its place in the tree of agents, such as `/root/helper`.
    public let agentPath: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(id: String, kind: SubagentActivityKind, agentConversationId: String, agentPath: String) {
        self.id = id
        self.kind = kind
        self.agentConversationId = agentConversationId
        self.agentPath = agentPath
    }
}

extension SubagentActivity: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.kind = try fields.required("kind")
        self.agentConversationId = try fields.required("agentConversationId")
        self.agentPath = try fields.required("agentPath")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("kind", self.kind)
        try fields.set("agentConversationId", self.agentConversationId)
        try fields.set("agentPath", self.agentPath)
    }
}

/// A sub-agent started, was spoken to, was stopped or finished.
public struct SubagentActivityChanged: Hashable, Sendable {
    /// Which end of the server's item this is.
    public let lifecycle: Lifecycle
    /// What happened.
    public let activity: SubagentActivity

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(lifecycle: Lifecycle, activity: SubagentActivity) {
        self.lifecycle = lifecycle
        self.activity = activity
    }
}

extension SubagentActivityChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.lifecycle = try fields.required("lifecycle")
        self.activity = try fields.required("activity")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("lifecycle", self.lifecycle)
        try fields.set("activity", self.activity)
    }
}

/// The pending requests of all the sub-agents under a conversation, oldest first. Each names the one that asks.
public struct SubagentRequests: Hashable, Sendable {
    /// Their approvals.
    public let approvals: [Approval]
    /// Their questions and confirmations.
    public let clientRequests: [ClientRequest]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(approvals: [Approval] = [], clientRequests: [ClientRequest] = []) {
        self.approvals = approvals
        self.clientRequests = clientRequests
    }
}

extension SubagentRequests: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approvals = try fields.required("approvals")
        self.clientRequests = try fields.required("clientRequests")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approvals", self.approvals)
        try fields.set("clientRequests", self.clientRequests)
    }
}

/// A sub-agent under this conversation, at any depth, has a new request or one fewer.
public struct SubagentRequestsChanged: Hashable, Sendable {
    /// The approvals that its sub-agents now wait for, oldest first.
    public let approvals: [Approval]
    /// Their questions and confirmations.
    public let clientRequests: [ClientRequest]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(approvals: [Approval] = [], clientRequests: [ClientRequest] = []) {
        self.approvals = approvals
        self.clientRequests = clientRequests
    }
}

extension SubagentRequestsChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approvals = try fields.required("approvals")
        self.clientRequests = try fields.required("clientRequests")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("approvals", self.approvals)
        try fields.set("clientRequests", self.clientRequests)
    }
}

/// The last known state of a sub-agent.
public struct SubagentState: Hashable, Sendable {
    /// Where it stands.
    public let status: SubagentStatus
    /// Its answer or error.
    public let message: String?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(status: SubagentStatus, message: String? = nil) {
        self.status = status
        self.message = message
    }
}

extension SubagentState: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.message = try fields.optional("message")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("message", self.message)
    }
}

/// An operation on sub-agents.
public struct SubagentToolCall: Hashable, Identifiable, Sendable {
    /// The server item's id.
    public let id: String
    /// The operation.
    public let tool: SubagentTool
    /// Where it stands.
    public let status: SubagentToolCallStatus
    /// The conversation that calls.
    public let senderConversationId: String
    /// The sub-agents that it concerns.
    public let receiverConversationIds: [String]
    /// The text sent to them.
    public let prompt: String?
    /// The model of a new sub-agent.
    public let model: String?
    /// The reasoning effort of a new sub-agent.
    public let reasoningEffort: String?
    /// The last known state of each, by conversation id.
    public let agentStates: [String: SubagentState]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        tool: SubagentTool,
        status: SubagentToolCallStatus,
        senderConversationId: String,
        receiverConversationIds: [String] = [],
        prompt: String? = nil,
        model: String? = nil,
        reasoningEffort: String? = nil,
        agentStates: [String: SubagentState] = [:]
    ) {
        self.id = id
        self.tool = tool
        self.status = status
        self.senderConversationId = senderConversationId
        self.receiverConversationIds = receiverConversationIds
        self.prompt = prompt
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.agentStates = agentStates
    }
}

extension SubagentToolCall: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.tool = try fields.required("tool")
        self.status = try fields.required("status")
        self.senderConversationId = try fields.required("senderConversationId")
        self.receiverConversationIds = try fields.required("receiverConversationIds")
        self.prompt = try fields.optional("prompt")
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.agentStates = try fields.required("agentStates")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("tool", self.tool)
        try fields.set("status", self.status)
        try fields.set("senderConversationId", self.senderConversationId)
        try fields.set("receiverConversationIds", self.receiverConversationIds)
        try fields.set("prompt", self.prompt)
        try fields.set("model", self.model)
        try fields.set("reasoningEffort", self.reasoningEffort)
        try fields.set("agentStates", self.agentStates)
    }
}

/// An operation on sub-agents began or ended.
public struct SubagentToolCallChanged: Hashable, Sendable {
    /// Which.
    public let lifecycle: Lifecycle
    /// The operation.
    public let toolCall: SubagentToolCall

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(lifecycle: Lifecycle, toolCall: SubagentToolCall) {
        self.lifecycle = lifecycle
        self.toolCall = toolCall
    }
}

extension SubagentToolCallChanged: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.lifecycle = try fields.required("lifecycle")
        self.toolCall = try fields.required("toolCall")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("lifecycle", self.lifecycle)
        try fields.set("toolCall", self.toolCall)
    }
}

/// A conversation left the list, and its loaded state is gone.
public struct SummaryRemoved: Hashable, Sendable {
    /// Why.
    public let reason: RemovalReason

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(reason: RemovalReason) {
        self.reason = reason
    }
}

extension SummaryRemoved: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("reason", self.reason)
    }
}

/// A conversation joined the list, or its summary changed.
public struct SummaryUpserted: Hashable, Sendable {
    /// The new summary.
    public let summary: ConversationSummary
    /// Why it is sent.
    public let reason: SummaryReason

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(summary: ConversationSummary, reason: SummaryReason) {
        self.summary = summary
        self.reason = reason
    }
}

extension SummaryUpserted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.summary = try fields.required("summary")
        self.reason = try fields.required("reason")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("summary", self.summary)
        try fields.set("reason", self.reason)
    }
}

/// The agent typed into a running command. The text joins the part's `command.terminalInput`.
public struct TerminalInput: Hashable, Sendable {
    /// The message that holds the command.
    public let messageId: String
    /// The command.
    public let itemId: String
    /// What was typed, control characters included.
    public let input: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, itemId: String, input: String) {
        self.messageId = messageId
        self.itemId = itemId
        self.input = input
    }
}

extension TerminalInput: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.itemId = try fields.required("itemId")
        self.input = try fields.required("input")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("itemId", self.itemId)
        try fields.set("input", self.input)
    }
}

/// Text to join to a text part's `text` or a tool part's `body`.
public struct TextAppended: Hashable, Sendable {
    /// Its message's place.
    public let index: Int
    /// The part's place in that message.
    public let partIndex: Int
    /// The new text.
    public let text: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, partIndex: Int, text: String) {
        self.index = index
        self.partIndex = partIndex
        self.text = text
    }
}

extension TextAppended: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.partIndex = try fields.required("partIndex")
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "textAppended")
        try fields.set("index", self.index)
        try fields.set("partIndex", self.partIndex)
        try fields.set("text", self.text)
    }
}

/// Text, in Markdown.
public struct TextPart: Hashable, Sendable {
    /// The text so far.
    public internal(set) var text: String
    /// The server item that it comes from.
    public internal(set) var itemId: String?
    /// Whether it is commentary or the answer.
    public internal(set) var phase: Phase?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(text: String, itemId: String? = nil, phase: Phase? = nil) {
        self.text = text
        self.itemId = itemId
        self.phase = phase
    }
}

extension TextPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.text = try fields.required("text")
        self.itemId = try fields.optional("itemId")
        self.phase = try fields.optional("phase")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "text")
        try fields.set("text", self.text)
        try fields.setIfPresent("itemId", self.itemId)
        try fields.setIfPresent("phase", self.phase)
    }
}

/// Token counts.
public struct TokenUsage: Hashable, Sendable {
    /// Input and output together.
    public let totalTokens: Int
    /// Input tokens, cached ones included.
    public let inputTokens: Int
    /// Input tokens read from the cache.
    public let cachedInputTokens: Int
    /// Input tokens written to the cache.
    public let cacheWriteInputTokens: Int?
    /// Output tokens, reasoning included.
    public let outputTokens: Int
    /// Output tokens spent on reasoning.
    public let reasoningOutputTokens: Int

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        totalTokens: Int,
        inputTokens: Int,
        cachedInputTokens: Int,
        cacheWriteInputTokens: Int? = nil,
        outputTokens: Int,
        reasoningOutputTokens: Int
    ) {
        self.totalTokens = totalTokens
        self.inputTokens = inputTokens
        self.cachedInputTokens = cachedInputTokens
        self.cacheWriteInputTokens = cacheWriteInputTokens
        self.outputTokens = outputTokens
        self.reasoningOutputTokens = reasoningOutputTokens
    }
}

extension TokenUsage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.totalTokens = try fields.required("totalTokens")
        self.inputTokens = try fields.required("inputTokens")
        self.cachedInputTokens = try fields.required("cachedInputTokens")
        self.cacheWriteInputTokens = try fields.optional("cacheWriteInputTokens")
        self.outputTokens = try fields.required("outputTokens")
        self.reasoningOutputTokens = try fields.required("reasoningOutputTokens")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("totalTokens", self.totalTokens)
        try fields.set("inputTokens", self.inputTokens)
        try fields.set("cachedInputTokens", self.cachedInputTokens)
        try fields.set("cacheWriteInputTokens", self.cacheWriteInputTokens)
        try fields.set("outputTokens", self.outputTokens)
        try fields.set("reasoningOutputTokens", self.reasoningOutputTokens)
    }
}

/// The model's call of a host tool.
public struct ToolCall: Hashable, Sendable {
    /// The id of its tool part.
    public let callId: String
    /// The conversation that calls.
    public let conversationId: String
    /// The turn that calls.
    public let turnId: String
    /// The tool.
    public let name: String
    /// What the model passed. It may not fit the schema.
    public let arguments: JSONValue
    /// What the conversation was created or loaded with.
    public let extensionContext: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        callId: String,
        conversationId: String,
        turnId: String,
        name: String,
        arguments: JSONValue,
        extensionContext: JSONValue? = nil
    ) {
        self.callId = callId
        self.conversationId = conversationId
        self.turnId = turnId
        self.name = name
        self.arguments = arguments
        self.extensionContext = extensionContext
    }
}

extension ToolCall: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.callId = try fields.required("callId")
        self.conversationId = try fields.required("conversationId")
        self.turnId = try fields.required("turnId")
        self.name = try fields.required("name")
        self.arguments = try fields.required("arguments")
        self.extensionContext = try fields.ifPresent("extensionContext")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("callId", self.callId)
        try fields.set("conversationId", self.conversationId)
        try fields.set("turnId", self.turnId)
        try fields.set("name", self.name)
        try fields.set("arguments", self.arguments)
        try fields.setIfPresent("extensionContext", self.extensionContext)
    }
}

/// A tool call ended, well or not.
public struct ToolCompleted: Hashable, Sendable {
    /// The message that holds it.
    public let messageId: String
    /// The call.
    public let toolPart: ToolPart

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, toolPart: ToolPart) {
        self.messageId = messageId
        self.toolPart = toolPart
    }
}

extension ToolCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.toolPart = try fields.required("toolPart")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("toolPart", self.toolPart)
    }
}

/// An MCP tool call as the user should see it.
public struct ToolConfirmation: Hashable, Sendable {
    /// Its arguments, as text.
    public let argumentsPreview: String
    /// The MCP server's name.
    public let integrationId: String
    /// The name to show for that server.
    public let integrationName: String
    /// The question to put.
    public let summary: String
    /// The tool.
    public let toolName: String
    /// True when `allow_conversation` is on offer.
    public let allowConversation: Bool?
    /// True when `always_allow` is on offer.
    public let allowAlways: Bool?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        argumentsPreview: String,
        integrationId: String,
        integrationName: String,
        summary: String,
        toolName: String,
        allowConversation: Bool? = nil,
        allowAlways: Bool? = nil
    ) {
        self.argumentsPreview = argumentsPreview
        self.integrationId = integrationId
        self.integrationName = integrationName
        self.summary = summary
        self.toolName = toolName
        self.allowConversation = allowConversation
        self.allowAlways = allowAlways
    }
}

extension ToolConfirmation: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.argumentsPreview = try fields.required("argumentsPreview")
        self.integrationId = try fields.required("integrationId")
        self.integrationName = try fields.required("integrationName")
        self.summary = try fields.required("summary")
        self.toolName = try fields.required("toolName")
        self.allowConversation = try fields.optional("allowConversation")
        self.allowAlways = try fields.optional("allowAlways")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("argumentsPreview", self.argumentsPreview)
        try fields.set("integrationId", self.integrationId)
        try fields.set("integrationName", self.integrationName)
        try fields.set("summary", self.summary)
        try fields.set("toolName", self.toolName)
        try fields.setIfPresent("allowConversation", self.allowConversation)
        try fields.setIfPresent("allowAlways", self.allowAlways)
    }
}

/// The turn was given a tool's output that answers no call of the model's. It makes no message.
public struct ToolOutputReceived: Hashable, Sendable {
    /// The server item.
    public let itemId: String
    /// The tool.
    public let name: String
    /// The group of tools that it belongs to.
    public let namespace: String?
    /// The output's text.
    public let text: String
    /// The output's entries as the server gave them, if it is not plain text. They may hold images and audio.
    public let content: [JSONValue]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(itemId: String, name: String, namespace: String? = nil, text: String, content: [JSONValue]? = nil) {
        self.itemId = itemId
        self.name = name
        self.namespace = namespace
        self.text = text
        self.content = content
    }
}

extension ToolOutputReceived: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.name = try fields.required("name")
        self.namespace = try fields.optional("namespace")
        self.text = try fields.required("text")
        self.content = try fields.optional("content")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.set("name", self.name)
        try fields.setIfPresent("namespace", self.namespace)
        try fields.set("text", self.text)
        try fields.setIfPresent("content", self.content)
    }
}

/// A command, patch, tool call, search or plan.
public struct ToolPart: Hashable, Identifiable, Sendable {
    /// The server item's id.
    public internal(set) var id: String
    /// One line that names it.
    public internal(set) var title: String
    /// `command`, `fileChange`, `mcp`, `dynamic`, `webSearch` or `generic`.
    public internal(set) var kind: String?
    /// Where it stands.
    public internal(set) var status: ToolStatus
    /// JSON text with `source`, `action`, `phase` and `params`, from which to word a label.
    public internal(set) var statusText: String?
    /// Its output as text. Past 1 MiB the middle is cut and `metadata.truncated` is true.
    public internal(set) var body: String?
    /// Its arguments.
    public internal(set) var input: JSONValue?
    /// Its result.
    public internal(set) var output: JSONValue?
    /// Facts particular to the kind.
    public internal(set) var metadata: [String: JSONValue]?
    /// For the kind `command`: what runs, where, and how it ended.
    public internal(set) var command: CommandDetails?
    /// For the kind `fileChange`: each file, with its diff.
    public internal(set) var fileChanges: [ChangedFile]?
    /// With `contentByReference`, the whole of a body past 64 KiB. `body` then holds its first 4 KiB.
    public internal(set) var bodyContent: ContentReference?
    /// With `contentByReference`, the JSON text of an `input` past 64 KiB, in its place.
    public internal(set) var inputContent: ContentReference?
    /// With `contentByReference`, the JSON text of an `output` past 64 KiB, in its place.
    public internal(set) var outputContent: ContentReference?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        title: String,
        kind: String? = nil,
        status: ToolStatus,
        statusText: String? = nil,
        body: String? = nil,
        input: JSONValue? = nil,
        output: JSONValue? = nil,
        metadata: [String: JSONValue]? = nil,
        command: CommandDetails? = nil,
        fileChanges: [ChangedFile]? = nil,
        bodyContent: ContentReference? = nil,
        inputContent: ContentReference? = nil,
        outputContent: ContentReference? = nil
    ) {
        self.id = id
        self.title = title
        self.kind = kind
        self.status = status
        self.statusText = statusText
        self.body = body
        self.input = input
        self.output = output
        self.metadata = metadata
        self.command = command
        self.fileChanges = fileChanges
        self.bodyContent = bodyContent
        self.inputContent = inputContent
        self.outputContent = outputContent
    }
}

extension ToolPart: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.title = try fields.required("title")
        self.kind = try fields.optional("kind")
        self.status = try fields.required("status")
        self.statusText = try fields.optional("statusText")
        self.body = try fields.optional("body")
        self.input = try fields.ifPresent("input")
        self.output = try fields.ifPresent("output")
        self.metadata = try fields.optional("metadata")
        self.command = try fields.optional("command")
        self.fileChanges = try fields.optional("fileChanges")
        self.bodyContent = try fields.optional("bodyContent")
        self.inputContent = try fields.optional("inputContent")
        self.outputContent = try fields.optional("outputContent")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "tool")
        try fields.set("id", self.id)
        try fields.set("title", self.title)
        try fields.setIfPresent("kind", self.kind)
        try fields.set("status", self.status)
        try fields.setIfPresent("statusText", self.statusText)
        try fields.setIfPresent("body", self.body)
        try fields.setIfPresent("input", self.input)
        try fields.setIfPresent("output", self.output)
        try fields.setIfPresent("metadata", self.metadata)
        try fields.setIfPresent("command", self.command)
        try fields.setIfPresent("fileChanges", self.fileChanges)
        try fields.setIfPresent("bodyContent", self.bodyContent)
        try fields.setIfPresent("inputContent", self.inputContent)
        try fields.setIfPresent("outputContent", self.outputContent)
    }
}

/// A change to a tool part. Fields that are given replace the part's.
public struct ToolPartUpdate: Hashable, Sendable {
    /// The part's id.
    public internal(set) var itemId: String
    /// A new title.
    public internal(set) var title: String?
    /// A new status.
    public internal(set) var status: ToolStatus?
    /// A new status text; null clears it.
    public internal(set) var statusText: String??
    /// A new body.
    public internal(set) var body: String?
    /// Text to join to the body.
    public internal(set) var bodyDelta: String?
    /// A line to add to the body.
    public internal(set) var bodyAppend: String?
    /// New arguments.
    public internal(set) var input: JSONValue?
    /// A new result.
    public internal(set) var output: JSONValue?
    /// Keys to merge into the metadata.
    public internal(set) var metadata: [String: JSONValue]?
    /// The part to start from when the message lacks it.
    public internal(set) var fallbackToolPart: ToolPart?
    /// The files of a patch, as far as the model has written it.
    public internal(set) var fileChanges: [ChangedFile]?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        itemId: String,
        title: String? = nil,
        status: ToolStatus? = nil,
        statusText: String?? = nil,
        body: String? = nil,
        bodyDelta: String? = nil,
        bodyAppend: String? = nil,
        input: JSONValue? = nil,
        output: JSONValue? = nil,
        metadata: [String: JSONValue]? = nil,
        fallbackToolPart: ToolPart? = nil,
        fileChanges: [ChangedFile]? = nil
    ) {
        self.itemId = itemId
        self.title = title
        self.status = status
        self.statusText = statusText
        self.body = body
        self.bodyDelta = bodyDelta
        self.bodyAppend = bodyAppend
        self.input = input
        self.output = output
        self.metadata = metadata
        self.fallbackToolPart = fallbackToolPart
        self.fileChanges = fileChanges
    }
}

extension ToolPartUpdate: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.itemId = try fields.required("itemId")
        self.title = try fields.optional("title")
        self.status = try fields.optional("status")
        self.statusText = try fields.ifPresent("statusText")
        self.body = try fields.optional("body")
        self.bodyDelta = try fields.optional("bodyDelta")
        self.bodyAppend = try fields.optional("bodyAppend")
        self.input = try fields.ifPresent("input")
        self.output = try fields.ifPresent("output")
        self.metadata = try fields.optional("metadata")
        self.fallbackToolPart = try fields.optional("fallbackToolPart")
        self.fileChanges = try fields.optional("fileChanges")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("itemId", self.itemId)
        try fields.setIfPresent("title", self.title)
        try fields.setIfPresent("status", self.status)
        try fields.setIfPresent("statusText", self.statusText)
        try fields.setIfPresent("body", self.body)
        try fields.setIfPresent("bodyDelta", self.bodyDelta)
        try fields.setIfPresent("bodyAppend", self.bodyAppend)
        try fields.setIfPresent("input", self.input)
        try fields.setIfPresent("output", self.output)
        try fields.setIfPresent("metadata", self.metadata)
        try fields.setIfPresent("fallbackToolPart", self.fallbackToolPart)
        try fields.setIfPresent("fileChanges", self.fileChanges)
    }
}

/// A tool call began, or waits for an answer or consent.
public struct ToolStarted: Hashable, Sendable {
    /// The message that holds it.
    public let messageId: String
    /// The call.
    public let toolPart: ToolPart

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, toolPart: ToolPart) {
        self.messageId = messageId
        self.toolPart = toolPart
    }
}

extension ToolStarted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.toolPart = try fields.required("toolPart")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("toolPart", self.toolPart)
    }
}

/// A tool call wrote output or made progress.
public struct ToolUpdated: Hashable, Sendable {
    /// The message that holds it.
    public let messageId: String
    /// What changed.
    public let update: ToolPartUpdate

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(messageId: String, update: ToolPartUpdate) {
        self.messageId = messageId
        self.update = update
    }
}

extension ToolUpdated: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.messageId = try fields.required("messageId")
        self.update = try fields.required("update")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("messageId", self.messageId)
        try fields.set("update", self.update)
    }
}

/// One prompt and all the work that it caused.
public struct Turn: Hashable, Identifiable, Sendable {
    /// Unique within its conversation; a fork keeps its source's ids.
    public let id: String
    /// Where it stands.
    public let status: TurnStatus
    /// Why it failed, or the error that it is retrying after.
    public let error: TurnError?
    /// Whether the server is trying again after `error`.
    public let willRetry: Bool
    /// When it began.
    public let startedAt: Date?
    /// When it ended.
    public let completedAt: Date?
    /// How long it took.
    public let durationMs: Int?
    /// The tokens it used, if it was seen live.
    public let executionUsage: ExecutionUsage?
    /// Why it was interrupted, if this surface saw why. The server does not store that.
    public let interruption: Interruption?
    /// `summary` while only its prompt and its last answer are loaded. Absent means `full`.
    public let itemsView: HistoryItemsView?
    /// Whether the rest of a summary is being read.
    public let detailsLoading: Bool?
    /// Why the rest of a summary could not be read.
    public let detailsError: String??
    /// ``durationMs`` as a `Duration`.
    public var duration: Duration? { durationMs.flatMap { Duration.milliseconds($0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        id: String,
        status: TurnStatus,
        error: TurnError? = nil,
        willRetry: Bool = false,
        startedAt: Date? = nil,
        completedAt: Date? = nil,
        durationMs: Int? = nil,
        executionUsage: ExecutionUsage? = nil,
        interruption: Interruption? = nil,
        itemsView: HistoryItemsView? = nil,
        detailsLoading: Bool? = nil,
        detailsError: String?? = nil
    ) {
        self.id = id
        self.status = status
        self.error = error
        self.willRetry = willRetry
        self.startedAt = startedAt
        self.completedAt = completedAt
        self.durationMs = durationMs
        self.executionUsage = executionUsage
        self.interruption = interruption
        self.itemsView = itemsView
        self.detailsLoading = detailsLoading
        self.detailsError = detailsError
    }
}

extension Turn: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.status = try fields.required("status")
        self.error = try fields.optional("error")
        self.willRetry = try fields.required("willRetry")
        self.startedAt = try fields.optional("startedAt")
        self.completedAt = try fields.optional("completedAt")
        self.durationMs = try fields.optional("durationMs")
        self.executionUsage = try fields.optional("executionUsage")
        self.interruption = try fields.optional("interruption")
        self.itemsView = try fields.optional("itemsView")
        self.detailsLoading = try fields.optional("detailsLoading")
        self.detailsError = try fields.ifPresent("detailsError")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.set("status", self.status)
        try fields.set("error", self.error)
        try fields.set("willRetry", self.willRetry)
        try fields.set("startedAt", self.startedAt)
        try fields.set("completedAt", self.completedAt)
        try fields.set("durationMs", self.durationMs)
        try fields.set("executionUsage", self.executionUsage)
        try fields.setIfPresent("interruption", self.interruption)
        try fields.setIfPresent("itemsView", self.itemsView)
        try fields.setIfPresent("detailsLoading", self.detailsLoading)
        try fields.setIfPresent("detailsError", self.detailsError)
    }
}

/// A turn ended. It is sent once, and only when the server confirms the outcome.
public struct TurnCompleted: Hashable, Sendable {
    /// How it ended.
    public let status: TurnStatus
    /// Why it failed.
    public let error: TurnError?
    /// Always false.
    public let willRetry: Bool
    /// When it began.
    public let startedAt: Date?
    /// When it ended.
    public let completedAt: Date?
    /// How long it took.
    public let durationMs: Int?
    /// The tokens that it used.
    public let executionUsage: ExecutionUsage?
    /// The commands that outlive the turn. Their parts stay `running` until their own `tool.completed`.
    public let runningItemIds: [String]?
    /// Why it was interrupted, if this surface saw why.
    public let interruption: Interruption?
    /// ``durationMs`` as a `Duration`.
    public var duration: Duration? { durationMs.flatMap { Duration.milliseconds($0) } }

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        status: TurnStatus,
        error: TurnError? = nil,
        willRetry: Bool = false,
        startedAt: Date? = nil,
        completedAt: Date? = nil,
        durationMs: Int? = nil,
        executionUsage: ExecutionUsage? = nil,
        runningItemIds: [String]? = nil,
        interruption: Interruption? = nil
    ) {
        self.status = status
        self.error = error
        self.willRetry = willRetry
        self.startedAt = startedAt
        self.completedAt = completedAt
        self.durationMs = durationMs
        self.executionUsage = executionUsage
        self.runningItemIds = runningItemIds
        self.interruption = interruption
    }
}

extension TurnCompleted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
        self.error = try fields.optional("error")
        self.willRetry = try fields.required("willRetry")
        self.startedAt = try fields.optional("startedAt")
        self.completedAt = try fields.optional("completedAt")
        self.durationMs = try fields.optional("durationMs")
        self.executionUsage = try fields.optional("executionUsage")
        self.runningItemIds = try fields.optional("runningItemIds")
        self.interruption = try fields.optional("interruption")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
        try fields.set("error", self.error)
        try fields.set("willRetry", self.willRetry)
        try fields.set("startedAt", self.startedAt)
        try fields.set("completedAt", self.completedAt)
        try fields.set("durationMs", self.durationMs)
        try fields.set("executionUsage", self.executionUsage)
        try fields.setIfPresent("runningItemIds", self.runningItemIds)
        try fields.setIfPresent("interruption", self.interruption)
    }
}

/// Everything that changed in the conversation's directory during one turn, by patches and by commands.
public struct TurnDiff: Hashable, Sendable {
    /// What was made, changed or removed, as in a restore's result.
    public let paths: [String]
    /// A unified diff in git's format. It names a binary file without showing it.
    public let diff: String

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(paths: [String] = [], diff: String) {
        self.paths = paths
        self.diff = diff
    }
}

extension TurnDiff: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.paths = try fields.required("paths")
        self.diff = try fields.required("diff")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("paths", self.paths)
        try fields.set("diff", self.diff)
    }
}

/// A turn's error as the server gave it.
public struct TurnError: Hashable, Sendable {
    /// What went wrong.
    public let message: String
    /// More about it.
    public let additionalDetails: String?
    /// The server's classification: a string or an object with one key.
    public let codexErrorInfo: JSONValue?
    /// The findings, when a safety review stopped the turn.
    public let misalignment: MisalignmentErrorDetails?
    /// What kind of failure it is. Always sent; a recording may lack it.
    public let kind: TurnErrorKind?
    /// When the limit that was reached ends, if that is known.
    public let resetsAt: Date?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(
        message: String,
        additionalDetails: String? = nil,
        codexErrorInfo: JSONValue? = nil,
        misalignment: MisalignmentErrorDetails? = nil,
        kind: TurnErrorKind? = nil,
        resetsAt: Date? = nil
    ) {
        self.message = message
        self.additionalDetails = additionalDetails
        self.codexErrorInfo = codexErrorInfo
        self.misalignment = misalignment
        self.kind = kind
        self.resetsAt = resetsAt
    }
}

extension TurnError: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.message = try fields.required("message")
        self.additionalDetails = try fields.optional("additionalDetails")
        self.codexErrorInfo = try fields.optional("codexErrorInfo")
        self.misalignment = try fields.optional("misalignment")
        self.kind = try fields.optional("kind")
        self.resetsAt = try fields.optional("resetsAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("message", self.message)
        try fields.set("additionalDetails", self.additionalDetails)
        try fields.set("codexErrorInfo", self.codexErrorInfo)
        try fields.setIfPresent("misalignment", self.misalignment)
        try fields.setIfPresent("kind", self.kind)
        try fields.setIfPresent("resetsAt", self.resetsAt)
    }
}

/// A turn met an error. `turn.completed` still follows.
public struct TurnErrored: Hashable, Sendable {
    /// The error.
    public let error: TurnError
    /// True when the server is trying again, so the turn may yet succeed.
    public let willRetry: Bool

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(error: TurnError, willRetry: Bool = false) {
        self.error = error
        self.willRetry = willRetry
    }
}

extension TurnErrored: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.error = try fields.required("error")
        self.willRetry = try fields.required("willRetry")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("error", self.error)
        try fields.set("willRetry", self.willRetry)
    }
}

/// What a turn's patches have changed in files. `readTurnDiff` has the changes of its commands too.
public struct TurnGitDiff: Hashable, Sendable {
    /// The turn.
    public let turnId: String
    /// Lines added.
    public let addedLines: Int
    /// Lines removed.
    public let removedLines: Int
    /// The unified diff.
    public let diff: String?
    /// When it last changed.
    public let updatedAt: Date

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(turnId: String, addedLines: Int, removedLines: Int, diff: String? = nil, updatedAt: Date) {
        self.turnId = turnId
        self.addedLines = addedLines
        self.removedLines = removedLines
        self.diff = diff
        self.updatedAt = updatedAt
    }
}

extension TurnGitDiff: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.turnId = try fields.required("turnId")
        self.addedLines = try fields.required("addedLines")
        self.removedLines = try fields.required("removedLines")
        self.diff = try fields.optional("diff")
        self.updatedAt = try fields.required("updatedAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("turnId", self.turnId)
        try fields.set("addedLines", self.addedLines)
        try fields.set("removedLines", self.removedLines)
        try fields.setIfPresent("diff", self.diff)
        try fields.set("updatedAt", self.updatedAt)
    }
}

/// A turn began. It opens an empty assistant message with no `message.appended`.
public struct TurnStarted: Hashable, Sendable {
    /// When.
    public let startedAt: Date

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(startedAt: Date) {
        self.startedAt = startedAt
    }
}

extension TurnStarted: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.startedAt = try fields.required("startedAt")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("startedAt", self.startedAt)
    }
}

/// Turns that take the place of others.
public struct TurnsSpliced: Hashable, Sendable {
    /// Where the run begins.
    public let index: Int
    /// How many go.
    public let removed: Int
    /// Those that come.
    public let turns: [Turn]

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(index: Int, removed: Int, turns: [Turn] = []) {
        self.index = index
        self.removed = removed
        self.turns = turns
    }
}

extension TurnsSpliced: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.index = try fields.required("index")
        self.removed = try fields.required("removed")
        self.turns = try fields.required("turns")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "turnsSpliced")
        try fields.set("index", self.index)
        try fields.set("removed", self.removed)
        try fields.set("turns", self.turns)
    }
}

/// A notification that this release does not know.
public struct UnknownNotification: Hashable, Sendable {
    /// Its method.
    public let method: String
    /// Its parameters.
    public let params: JSONValue?

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(method: String, params: JSONValue? = nil) {
        self.method = method
        self.params = params
    }
}

extension UnknownNotification: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.method = try fields.required("method")
        self.params = try fields.ifPresent("params")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("method", self.method)
        try fields.setIfPresent("params", self.params)
    }
}

/// The state of the sandbox on Windows. Snapshots do not hold it.
public struct WindowsSandbox: Hashable, Sendable {
    /// Whether it can be used.
    public let status: WindowsSandboxStatus

    /// For previews and tests. A later release may add parameters that have defaults.
    public init(status: WindowsSandboxStatus) {
        self.status = status
    }
}

extension WindowsSandbox: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.status = try fields.required("status")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("status", self.status)
    }
}

extension Snapshot {
    mutating func set(_ change: FieldSet) throws {
        let value = change.value
        switch change.field {
        case "seq": seq = try value.decode()
        case "streamId": streamId = try value.decode()
        case "status": status = try value.decode()
        case "authentication": authentication = try value.decode()
        case "conversations": conversations.restore(try value.decode(), kept: change.kept ?? [])
        case "activeConversationId": activeConversationId = try value.decode()
        case "models": models.restore(try value.decode(), kept: change.kept ?? [])
        case "modelCatalogStatus": modelCatalogStatus = try value.decode()
        case "plugins": plugins.restore(try value.decode(), kept: change.kept ?? [])
        case "pluginCatalogStatus": pluginCatalogStatus = try value.decode()
        case "rateLimits": rateLimits = try value.decode()
        case "messages": messages.restore(try value.decode(), kept: change.kept ?? [])
        case "turns": turns.restore(try value.decode(), kept: change.kept ?? [])
        case "turnIds": turnIds.restore(try value.decode(), kept: change.kept ?? [])
        case "activeTurnId": activeTurnId = try value.decode()
        case "queuedPrompts": queuedPrompts.restore(try value.decode(), kept: change.kept ?? [])
        case "historyLoading": historyLoading = try value.decode()
        case "historyState": historyState = try value.decode()
        case "busy": busy = try value.decode()
        case "threadStatus": threadStatus = try value.decode()
        case "error": error = try value.decode()
        case "approvals": approvals.restore(try value.decode(), kept: change.kept ?? [])
        case "clientRequests": clientRequests.restore(try value.decode(), kept: change.kept ?? [])
        case "answeredClientRequestIds": answeredClientRequestIds.restore(try value.decode(), kept: change.kept ?? [])
        case "approvalPreset": approvalPreset = try value.decode()
        case "selectedModelId": selectedModelId = try value.decode()
        case "selectedReasoningEffort": selectedReasoningEffort = try value.decode()
        case "selectedServiceTier": selectedServiceTier = try value.decode()
        case "planMode": planMode = try value.decode()
        case "skills": skills.restore(try value.decode(), kept: change.kept ?? [])
        case "skillCatalogStatus": skillCatalogStatus = try value.decode()
        case "permissionProfiles": permissionProfiles.restore(try value.decode(), kept: change.kept ?? [])
        case "approvalPresets": approvalPresets.restore(try value.decode(), kept: change.kept ?? [])
        case "executionPlan": executionPlan = try value.decode()
        case "contextUsage": contextUsage = try value.decode()
        case "goal": goal = try value.decode()
        case "turnGitDiff": turnGitDiff = try value.decode()
        case "access": access = try value.decode()
        case "subagentRequests": subagentRequests = try value.decode()
        case "conversationActivity": conversationActivity = try change.applied(to: conversationActivity)
        default: break
        }
    }
}
