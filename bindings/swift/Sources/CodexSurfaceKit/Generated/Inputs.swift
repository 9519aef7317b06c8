// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import Foundation

/// Changes to an agent's access. What is left out stays as it would be without this.
public struct AccessOptions: Hashable, Sendable {
    /// Whether the agent may ask for more. It then asks the host, not the automatic reviewer.
    public var approvalMode: ApprovalMode?
    /// The sandbox.
    public var permissionMode: PermissionMode?
    /// The id of a permission profile. It is the whole sandbox, so only `approvalMode` can go beside it.
    public var profile: String?
    /// The absolute paths of all the directories where a `workspace-write` agent may write besides its own.
    public var writableRoots: [String]?
    /// Whether commands may use the network.
    public var network: Bool?

    /// What is nil keeps its default.
    public init(
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        profile: String? = nil,
        writableRoots: [String]? = nil,
        network: Bool? = nil
    ) {
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.profile = profile
        self.writableRoots = writableRoots
        self.network = network
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        profile: String? = nil,
        writableRoots: [any PathConvertible]? = nil,
        network: Bool? = nil
    ) {
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.profile = profile
        self.writableRoots = writableRoots?.map { $0.pathText }
        self.network = network
    }
}

extension AccessOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.approvalMode = try fields.optional("approvalMode")
        self.permissionMode = try fields.optional("permissionMode")
        self.profile = try fields.optional("profile")
        self.writableRoots = try fields.optional("writableRoots")
        self.network = try fields.optional("network")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("approvalMode", self.approvalMode)
        try fields.setIfPresent("permissionMode", self.permissionMode)
        try fields.setIfPresent("profile", self.profile)
        try fields.setIfPresent("writableRoots", self.writableRoots)
        try fields.setIfPresent("network", self.network)
    }
}

/// What an answer to an approval does besides deciding.
public struct ApprovalOptions: Hashable, Sendable {
    /// With `deny`: also stop the turn that asks, as `interrupt` does.
    public var stopTurn: Bool?
    /// Save the one of the approval's `rules` that has this decision. Codex writes it to the user's rules file.
    public var saveRule: Bool?
    /// With `approve`, for an approval of kind `permissions`: grant only these of its `requestedPermissions`.
    public var permissions: [RequestedPermission]?

    /// What is nil keeps its default.
    public init(stopTurn: Bool? = nil, saveRule: Bool? = nil, permissions: [RequestedPermission]? = nil) {
        self.stopTurn = stopTurn
        self.saveRule = saveRule
        self.permissions = permissions
    }
}

extension ApprovalOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.stopTurn = try fields.optional("stopTurn")
        self.saveRule = try fields.optional("saveRule")
        self.permissions = try fields.optional("permissions")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("stopTurn", self.stopTurn)
        try fields.setIfPresent("saveRule", self.saveRule)
        try fields.setIfPresent("permissions", self.permissions)
    }
}

/// A file to send with a prompt.
public struct Attachment: Hashable, Sendable {
    /// Whether the model should see it as an image.
    public var kind: AttachmentKind
    /// Its absolute path on the server's machine.
    public var path: String
    /// The name to show. By default the file's.
    public var name: String?
    /// Its media type.
    public var mimeType: String?
    /// How closely the model looks at an image.
    public var detail: ImageDetail?
    /// The URL that the transcript shows an image by. By default a file URL.
    public var previewUrl: String?

    /// What is nil keeps its default.
    public init(
        kind: AttachmentKind,
        path: String,
        name: String? = nil,
        mimeType: String? = nil,
        detail: ImageDetail? = nil,
        previewUrl: String? = nil
    ) {
        self.kind = kind
        self.path = path
        self.name = name
        self.mimeType = mimeType
        self.detail = detail
        self.previewUrl = previewUrl
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        kind: AttachmentKind,
        path: any PathConvertible,
        name: String? = nil,
        mimeType: String? = nil,
        detail: ImageDetail? = nil,
        previewUrl: URL? = nil
    ) {
        self.kind = kind
        self.path = path.pathText
        self.name = name
        self.mimeType = mimeType
        self.detail = detail
        self.previewUrl = previewUrl?.absoluteString
    }
}

extension Attachment: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.kind = try fields.required("type")
        self.path = try fields.required("path")
        self.name = try fields.optional("name")
        self.mimeType = try fields.optional("mimeType")
        self.detail = try fields.optional("detail")
        self.previewUrl = try fields.optional("previewUrl")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", self.kind)
        try fields.set("path", self.path)
        try fields.setIfPresent("name", self.name)
        try fields.setIfPresent("mimeType", self.mimeType)
        try fields.setIfPresent("detail", self.detail)
        try fields.setIfPresent("previewUrl", self.previewUrl)
    }
}

/// Audio, for a model that hears: WAV, MP3, M4A, WebM or Ogg. Give one of `data`, `url`, `path` and `fileId`.
public struct AudioInput: Hashable, Sendable {
    /// The bytes of its file.
    public var data: Data?
    /// A `data:` or `file:` URL.
    public var url: String?
    /// Its absolute path on the server's machine.
    public var path: String?
    /// The id of a file that was uploaded to the model's provider.
    public var fileId: String?

    /// What is nil keeps its default.
    public init(data: Data? = nil, url: String? = nil, path: String? = nil, fileId: String? = nil) {
        self.data = data
        self.url = url
        self.path = path
        self.fileId = fileId
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(data: Data? = nil, url: URL? = nil, path: (any PathConvertible)? = nil, fileId: String? = nil) {
        self.data = data
        self.url = url?.absoluteString
        self.path = path?.pathText
        self.fileId = fileId
    }
}

extension AudioInput: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.data = try fields.optional("data")
        self.url = try fields.optional("url")
        self.path = try fields.optional("path")
        self.fileId = try fields.optional("fileId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "audio")
        try fields.setIfPresent("data", self.data)
        try fields.setIfPresent("url", self.url)
        try fields.setIfPresent("path", self.path)
        try fields.setIfPresent("fileId", self.fileId)
    }
}

/// The changes since a branch.
public struct BaseBranchReview: Hashable, Sendable {
    /// The branch to compare with.
    public var branch: String

    /// What is nil keeps its default.
    public init(branch: String) {
        self.branch = branch
    }
}

extension BaseBranchReview: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.branch = try fields.required("branch")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "baseBranch")
        try fields.set("branch", self.branch)
    }
}

/// Where checkpoints are kept, and how much of them.
public struct CheckpointStoreOptions: Hashable, Sendable {
    /// The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home.
    public var directory: String?
    /// The size past which the oldest checkpoints are dropped. Default 2 GiB.
    public var maxBytes: Int?

    /// What is nil keeps its default.
    public init(directory: String? = nil, maxBytes: Int? = nil) {
        self.directory = directory
        self.maxBytes = maxBytes
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(directory: (any PathConvertible)? = nil, maxBytes: Int? = nil) {
        self.directory = directory?.pathText
        self.maxBytes = maxBytes
    }
}

extension CheckpointStoreOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.directory = try fields.optional("directory")
        self.maxBytes = try fields.optional("maxBytes")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("directory", self.directory)
        try fields.setIfPresent("maxBytes", self.maxBytes)
    }
}

/// How the host introduces itself.
public struct ClientInfo: Hashable, Sendable {
    /// A name for programs.
    public var name: String
    /// The host's version.
    public var version: String
    /// A name for people.
    public var title: String?

    /// What is nil keeps its default.
    public init(name: String, version: String, title: String? = nil) {
        self.name = name
        self.version = version
        self.title = title
    }
}

extension ClientInfo: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.version = try fields.required("version")
        self.title = try fields.optional("title")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("version", self.version)
        try fields.setIfPresent("title", self.title)
    }
}

/// The content of a reply.
public struct ClientRequestAnswer: Hashable, Sendable {
    /// For questions: the answer to each, by question id.
    public var answers: [String: QuestionAnswer]?
    /// True dismisses the request.
    public var cancelled: Bool?
    /// For a confirmation: the user's choice.
    public var decision: ToolDecision?
    /// For an elicitation: the user's choice.
    public var action: ElicitationAction?
    /// For a form that is accepted: the value of each field.
    public var content: [String: JSONValue]?

    /// What is nil keeps its default.
    public init(
        answers: [String: QuestionAnswer]? = nil,
        cancelled: Bool? = nil,
        decision: ToolDecision? = nil,
        action: ElicitationAction? = nil,
        content: [String: JSONValue]? = nil
    ) {
        self.answers = answers
        self.cancelled = cancelled
        self.decision = decision
        self.action = action
        self.content = content
    }
}

extension ClientRequestAnswer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.answers = try fields.optional("answers")
        self.cancelled = try fields.optional("cancelled")
        self.decision = try fields.optional("decision")
        self.action = try fields.optional("action")
        self.content = try fields.optional("content")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("answers", self.answers)
        try fields.setIfPresent("cancelled", self.cancelled)
        try fields.setIfPresent("decision", self.decision)
        try fields.setIfPresent("action", self.action)
        try fields.setIfPresent("content", self.content)
    }
}

/// The host's reply to a client request.
public struct ClientRequestResponse: Hashable, Sendable {
    /// The request's id.
    public var id: String
    /// The reply. Without one a question gets no answers, and a confirmation or an elicitation is declined.
    public var payload: ClientRequestAnswer?

    /// What is nil keeps its default.
    public init(id: String, payload: ClientRequestAnswer? = nil) {
        self.id = id
        self.payload = payload
    }
}

extension ClientRequestResponse: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.required("id")
        self.payload = try fields.optional("payload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("id", self.id)
        try fields.setIfPresent("payload", self.payload)
    }
}

/// The changes of one commit.
public struct CommitReview: Hashable, Sendable {
    /// The commit.
    public var sha: String
    /// Its subject, for display.
    public var title: String?

    /// What is nil keeps its default.
    public init(sha: String, title: String? = nil) {
        self.sha = sha
        self.title = title
    }
}

extension CommitReview: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.sha = try fields.required("sha")
        self.title = try fields.optional("title")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "commit")
        try fields.set("sha", self.sha)
        try fields.setIfPresent("title", self.title)
    }
}

/// What `configureConversation` adds to a conversation.
public struct ConversationConfig: Hashable, Sendable {
    /// Replaces the server's system prompt; the last extension wins.
    public var baseInstructions: String?
    /// Adds to the system prompt; those of several extensions are joined.
    public var developerInstructions: String?
    /// Codex settings, by dotted key; those of several extensions are merged.
    public var config: [String: JSONValue]?

    /// What is nil keeps its default.
    public init(
        baseInstructions: String? = nil,
        developerInstructions: String? = nil,
        config: [String: JSONValue]? = nil
    ) {
        self.baseInstructions = baseInstructions
        self.developerInstructions = developerInstructions
        self.config = config
    }
}

extension ConversationConfig: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.baseInstructions = try fields.optional("baseInstructions")
        self.developerInstructions = try fields.optional("developerInstructions")
        self.config = try fields.optional("config")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("baseInstructions", self.baseInstructions)
        try fields.setIfPresent("developerInstructions", self.developerInstructions)
        try fields.setIfPresent("config", self.config)
    }
}

/// The model settings of new conversations.
public struct ConversationDefaults: Hashable, Sendable {
    /// A model's id or name.
    public var model: String?
    /// One of that model's efforts.
    public var reasoningEffort: String?
    /// One of that model's tiers.
    public var serviceTier: String?
    /// How much of its reasoning the model sums up. By default as the user's config says, or else `auto`.
    public var reasoningSummary: ReasoningSummary?

    /// What is nil keeps its default.
    public init(
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        reasoningSummary: ReasoningSummary? = nil
    ) {
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.reasoningSummary = reasoningSummary
    }
}

extension ConversationDefaults: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.reasoningSummary = try fields.optional("reasoningSummary")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("reasoningSummary", self.reasoningSummary)
    }
}

/// Settings to change; the rest stay.
public struct ConversationSettings: Hashable, Sendable {
    /// A model's id. An effort or tier that it lacks goes back to its default.
    public var modelId: String?
    /// One of the model's efforts.
    public var reasoningEffort: String?
    /// One of the model's tiers, or `default`.
    public var serviceTier: String?
    /// The access.
    public var approvalPreset: ApprovalPreset?
    /// Whether to plan instead of acting.
    public var planMode: Bool?
    /// Changes to a conversation's access, made after those of `approvalPreset`.
    public var access: AccessOptions?

    /// What is nil keeps its default.
    public init(
        modelId: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        approvalPreset: ApprovalPreset? = nil,
        planMode: Bool? = nil,
        access: AccessOptions? = nil
    ) {
        self.modelId = modelId
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.approvalPreset = approvalPreset
        self.planMode = planMode
        self.access = access
    }
}

extension ConversationSettings: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.modelId = try fields.optional("modelId")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.approvalPreset = try fields.optional("approvalPreset")
        self.planMode = try fields.optional("planMode")
        self.access = try fields.optional("access")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("modelId", self.modelId)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("approvalPreset", self.approvalPreset)
        try fields.setIfPresent("planMode", self.planMode)
        try fields.setIfPresent("access", self.access)
    }
}

/// How to create or fork a conversation. What is unset follows the selected conversation, or a fork's source.
public struct CreateOptions: Hashable, Sendable {
    /// A model's id or name.
    public var model: String?
    /// One of that model's efforts.
    public var reasoningEffort: String?
    /// One of that model's tiers, or `default`.
    public var serviceTier: String?
    /// Its access.
    public var approvalPreset: ApprovalPreset?
    /// In place of a preset.
    public var approvalMode: ApprovalMode?
    /// In place of a preset.
    public var permissionMode: PermissionMode?
    /// Its working directory.
    public var cwd: String?
    /// Replaces the server's system prompt.
    public var baseInstructions: String?
    /// Adds to the system prompt.
    public var developerInstructions: String?
    /// Codex settings for this conversation, by dotted key.
    public var config: [String: JSONValue]?
    /// A label that the server stores with it.
    public var threadSource: String?
    /// Replaces the surface's MCP servers.
    public var mcpServers: [McpServer]?
    /// Handed back to the host's tools and `configureConversation`; never sent to the server.
    public var extensionContext: JSONValue?
    /// Record the directory as trusted in the user's config, so that its own config loads.
    public var trustProject: Bool?
    /// Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode.
    public var useConfiguredAccess: Bool?
    /// How much of its reasoning the model sums up. By default as the user's config says, or else `auto`.
    public var reasoningSummary: ReasoningSummary?
    /// More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or have an option.
    public var extraParams: [String: JSONValue]?
    /// Changes to the access that it would otherwise get.
    public var access: AccessOptions?
    /// Store nothing. It ends with its connection to the server, and cannot be forked or have turns deleted.
    public var ephemeral: Bool?
    /// How much of each stored turn is loaded. By default as a fork's source or the surface says.
    public var historyItemsView: HistoryItemsView?
    /// Record its directory before and after every turn, for `restoreFiles`. By default as the surface says.
    public var checkpoints: Bool?

    /// What is nil keeps its default.
    public init(
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        approvalPreset: ApprovalPreset? = nil,
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        cwd: String? = nil,
        baseInstructions: String? = nil,
        developerInstructions: String? = nil,
        config: [String: JSONValue]? = nil,
        threadSource: String? = nil,
        mcpServers: [McpServer]? = nil,
        extensionContext: JSONValue? = nil,
        trustProject: Bool? = nil,
        useConfiguredAccess: Bool? = nil,
        reasoningSummary: ReasoningSummary? = nil,
        extraParams: [String: JSONValue]? = nil,
        access: AccessOptions? = nil,
        ephemeral: Bool? = nil,
        historyItemsView: HistoryItemsView? = nil,
        checkpoints: Bool? = nil
    ) {
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.approvalPreset = approvalPreset
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.cwd = cwd
        self.baseInstructions = baseInstructions
        self.developerInstructions = developerInstructions
        self.config = config
        self.threadSource = threadSource
        self.mcpServers = mcpServers
        self.extensionContext = extensionContext
        self.trustProject = trustProject
        self.useConfiguredAccess = useConfiguredAccess
        self.reasoningSummary = reasoningSummary
        self.extraParams = extraParams
        self.access = access
        self.ephemeral = ephemeral
        self.historyItemsView = historyItemsView
        self.checkpoints = checkpoints
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        approvalPreset: ApprovalPreset? = nil,
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        cwd: (any PathConvertible)? = nil,
        baseInstructions: String? = nil,
        developerInstructions: String? = nil,
        config: [String: JSONValue]? = nil,
        threadSource: String? = nil,
        mcpServers: [McpServer]? = nil,
        extensionContext: JSONValue? = nil,
        trustProject: Bool? = nil,
        useConfiguredAccess: Bool? = nil,
        reasoningSummary: ReasoningSummary? = nil,
        extraParams: [String: JSONValue]? = nil,
        access: AccessOptions? = nil,
        ephemeral: Bool? = nil,
        historyItemsView: HistoryItemsView? = nil,
        checkpoints: Bool? = nil
    ) {
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.approvalPreset = approvalPreset
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.cwd = cwd?.pathText
        self.baseInstructions = baseInstructions
        self.developerInstructions = developerInstructions
        self.config = config
        self.threadSource = threadSource
        self.mcpServers = mcpServers
        self.extensionContext = extensionContext
        self.trustProject = trustProject
        self.useConfiguredAccess = useConfiguredAccess
        self.reasoningSummary = reasoningSummary
        self.extraParams = extraParams
        self.access = access
        self.ephemeral = ephemeral
        self.historyItemsView = historyItemsView
        self.checkpoints = checkpoints
    }
}

extension CreateOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.approvalPreset = try fields.optional("approvalPreset")
        self.approvalMode = try fields.optional("approvalMode")
        self.permissionMode = try fields.optional("permissionMode")
        self.cwd = try fields.optional("cwd")
        self.baseInstructions = try fields.optional("baseInstructions")
        self.developerInstructions = try fields.optional("developerInstructions")
        self.config = try fields.optional("config")
        self.threadSource = try fields.optional("threadSource")
        self.mcpServers = try fields.optional("mcpServers")
        self.extensionContext = try fields.ifPresent("extensionContext")
        self.trustProject = try fields.optional("trustProject")
        self.useConfiguredAccess = try fields.optional("useConfiguredAccess")
        self.reasoningSummary = try fields.optional("reasoningSummary")
        self.extraParams = try fields.optional("extraParams")
        self.access = try fields.optional("access")
        self.ephemeral = try fields.optional("ephemeral")
        self.historyItemsView = try fields.optional("historyItemsView")
        self.checkpoints = try fields.optional("checkpoints")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("approvalPreset", self.approvalPreset)
        try fields.setIfPresent("approvalMode", self.approvalMode)
        try fields.setIfPresent("permissionMode", self.permissionMode)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("baseInstructions", self.baseInstructions)
        try fields.setIfPresent("developerInstructions", self.developerInstructions)
        try fields.setIfPresent("config", self.config)
        try fields.setIfPresent("threadSource", self.threadSource)
        try fields.setIfPresent("mcpServers", self.mcpServers)
        try fields.setIfPresent("extensionContext", self.extensionContext)
        try fields.setIfPresent("trustProject", self.trustProject)
        try fields.setIfPresent("useConfiguredAccess", self.useConfiguredAccess)
        try fields.setIfPresent("reasoningSummary", self.reasoningSummary)
        try fields.setIfPresent("extraParams", self.extraParams)
        try fields.setIfPresent("access", self.access)
        try fields.setIfPresent("ephemeral", self.ephemeral)
        try fields.setIfPresent("historyItemsView", self.historyItemsView)
        try fields.setIfPresent("checkpoints", self.checkpoints)
    }
}

/// A review in the host's own words.
public struct CustomReview: Hashable, Sendable {
    /// What to look at.
    public var instructions: String

    /// What is nil keeps its default.
    public init(instructions: String) {
        self.instructions = instructions
    }
}

extension CustomReview: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.instructions = try fields.required("instructions")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "custom")
        try fields.set("instructions", self.instructions)
    }
}

/// The search for `codex`.
public struct ExecutableDiscovery: Hashable, Sendable {
    /// The binary of an installed Codex package. The Node and Python packages fill it in.
    public var packageBinary: String?
    /// How long a login shell has to print its `PATH`. Default 5,000.
    public var shellTimeoutMs: Int?
    /// ``shellTimeoutMs`` as a `Duration`.
    public var shellTimeout: Duration? { get { shellTimeoutMs.flatMap { Duration.milliseconds($0) } } set { shellTimeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(packageBinary: String? = nil, shellTimeoutMs: Int? = nil) {
        self.packageBinary = packageBinary
        self.shellTimeoutMs = shellTimeoutMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(packageBinary: (any PathConvertible)? = nil, shellTimeout: Duration? = nil) {
        self.packageBinary = packageBinary?.pathText
        self.shellTimeoutMs = shellTimeout?.wholeMilliseconds
    }
}

extension ExecutableDiscovery: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.packageBinary = try fields.optional("packageBinary")
        self.shellTimeoutMs = try fields.optional("shellTimeoutMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("packageBinary", self.packageBinary)
        try fields.setIfPresent("shellTimeoutMs", self.shellTimeoutMs)
    }
}

/// Options of `generateText`.
public struct GenerateTextOptions: Hashable, Sendable {
    /// A model's id or name.
    public var model: String?
    /// One of that model's efforts.
    public var reasoningEffort: String?
    /// One of that model's tiers, or `default`.
    public var serviceTier: String?
    /// The working directory.
    public var cwd: String?
    /// Replaces the server's system prompt.
    public var baseInstructions: String?
    /// Adds to the system prompt.
    public var developerInstructions: String?
    /// A JSON Schema that the answer must fit.
    public var outputSchema: JSONValue?
    /// Images; other files are refused.
    public var attachments: [Attachment]?
    /// Lets the model read files. Either way it has the MCP servers and web search of the user's configuration.
    public var tools: GenerateTextTools?
    /// Interrupt and fail with `timeout` after this long. Default 120,000.
    public var timeoutMs: Int?
    /// Images and audio that are not attached files.
    public var inputs: [PromptInput]?
    /// ``timeoutMs`` as a `Duration`.
    public var timeout: Duration? { get { timeoutMs.flatMap { Duration.milliseconds($0) } } set { timeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        cwd: String? = nil,
        baseInstructions: String? = nil,
        developerInstructions: String? = nil,
        outputSchema: JSONValue? = nil,
        attachments: [Attachment]? = nil,
        tools: GenerateTextTools? = nil,
        timeoutMs: Int? = nil,
        inputs: [PromptInput]? = nil
    ) {
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.cwd = cwd
        self.baseInstructions = baseInstructions
        self.developerInstructions = developerInstructions
        self.outputSchema = outputSchema
        self.attachments = attachments
        self.tools = tools
        self.timeoutMs = timeoutMs
        self.inputs = inputs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        cwd: (any PathConvertible)? = nil,
        baseInstructions: String? = nil,
        developerInstructions: String? = nil,
        outputSchema: JSONValue? = nil,
        attachments: [Attachment]? = nil,
        tools: GenerateTextTools? = nil,
        timeout: Duration? = nil,
        inputs: [PromptInput]? = nil
    ) {
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.cwd = cwd?.pathText
        self.baseInstructions = baseInstructions
        self.developerInstructions = developerInstructions
        self.outputSchema = outputSchema
        self.attachments = attachments
        self.tools = tools
        self.timeoutMs = timeout?.wholeMilliseconds
        self.inputs = inputs
    }
}

extension GenerateTextOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.cwd = try fields.optional("cwd")
        self.baseInstructions = try fields.optional("baseInstructions")
        self.developerInstructions = try fields.optional("developerInstructions")
        self.outputSchema = try fields.ifPresent("outputSchema")
        self.attachments = try fields.optional("attachments")
        self.tools = try fields.optional("tools")
        self.timeoutMs = try fields.optional("timeoutMs")
        self.inputs = try fields.optional("inputs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("baseInstructions", self.baseInstructions)
        try fields.setIfPresent("developerInstructions", self.developerInstructions)
        try fields.setIfPresent("outputSchema", self.outputSchema)
        try fields.setIfPresent("attachments", self.attachments)
        try fields.setIfPresent("tools", self.tools)
        try fields.setIfPresent("timeoutMs", self.timeoutMs)
        try fields.setIfPresent("inputs", self.inputs)
    }
}

/// What a hook decides. With neither field, the agent goes on as it would have.
public struct HookAnswer: Hashable, Sendable {
    /// Why the call, the result, the prompt or the stop is refused.
    public var block: String?
    /// More for the model to know, as a developer message. Before a stop it is not used.
    public var context: String?

    /// What is nil keeps its default.
    public init(block: String? = nil, context: String? = nil) {
        self.block = block
        self.context = context
    }
}

extension HookAnswer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.block = try fields.optional("block")
        self.context = try fields.optional("context")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("block", self.block)
        try fields.setIfPresent("context", self.context)
    }
}

/// An image that the model sees: PNG, JPEG, GIF or WebP. Give one of `data`, `url` and `fileId`.
public struct ImageInput: Hashable, Sendable {
    /// The bytes of its file.
    public var data: Data?
    /// A `data:` or `file:` URL. Codex fetches nothing from the web.
    public var url: String?
    /// The id of a file that was uploaded to the model's provider.
    public var fileId: String?
    /// How closely the model looks at it.
    public var detail: ImageDetail?

    /// What is nil keeps its default.
    public init(data: Data? = nil, url: String? = nil, fileId: String? = nil, detail: ImageDetail? = nil) {
        self.data = data
        self.url = url
        self.fileId = fileId
        self.detail = detail
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(data: Data? = nil, url: URL? = nil, fileId: String? = nil, detail: ImageDetail? = nil) {
        self.data = data
        self.url = url?.absoluteString
        self.fileId = fileId
        self.detail = detail
    }
}

extension ImageInput: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.data = try fields.optional("data")
        self.url = try fields.optional("url")
        self.fileId = try fields.optional("fileId")
        self.detail = try fields.optional("detail")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "image")
        try fields.setIfPresent("data", self.data)
        try fields.setIfPresent("url", self.url)
        try fields.setIfPresent("fileId", self.fileId)
        try fields.setIfPresent("detail", self.detail)
    }
}

/// Options of `interrupt`.
public struct InterruptOptions: Hashable, Sendable {
    /// Leave the turn's commands and sub-agents running.
    public var keepCommands: Bool?

    /// What is nil keeps its default.
    public init(keepCommands: Bool? = nil) {
        self.keepCommands = keepCommands
    }
}

extension InterruptOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.keepCommands = try fields.optional("keepCommands")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("keepCommands", self.keepCommands)
    }
}

/// Which conversations to list.
public struct ListConversationsOptions: Hashable, Sendable {
    /// List the archived ones instead.
    public var archived: Bool?
    /// Only those in one of these directories.
    public var cwd: [String]?
    /// The most to return. By default all, or for one page 25; a page holds at most 100.
    public var limit: Int?
    /// Only those whose title holds this text.
    public var searchTerm: String?
    /// Only those that began with one of these model providers. By default all.
    public var modelProviders: [String]?
    /// Only those that were started in one of these ways. By default those that a person works in.
    public var sources: [ConversationSource]?
    /// Only the sub-agents that this conversation started.
    public var parentConversationId: String?
    /// The time to sort by. Default `updatedAt`.
    public var sortBy: ConversationSortKey?
    /// Put the oldest first.
    public var oldestFirst: Bool?
    /// Go on from a page's `nextCursor`. Give the other options as for that page.
    public var cursor: String?

    /// What is nil keeps its default.
    public init(
        archived: Bool? = nil,
        cwd: [String]? = nil,
        limit: Int? = nil,
        searchTerm: String? = nil,
        modelProviders: [String]? = nil,
        sources: [ConversationSource]? = nil,
        parentConversationId: String? = nil,
        sortBy: ConversationSortKey? = nil,
        oldestFirst: Bool? = nil,
        cursor: String? = nil
    ) {
        self.archived = archived
        self.cwd = cwd
        self.limit = limit
        self.searchTerm = searchTerm
        self.modelProviders = modelProviders
        self.sources = sources
        self.parentConversationId = parentConversationId
        self.sortBy = sortBy
        self.oldestFirst = oldestFirst
        self.cursor = cursor
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        archived: Bool? = nil,
        cwd: [any PathConvertible]? = nil,
        limit: Int? = nil,
        searchTerm: String? = nil,
        modelProviders: [String]? = nil,
        sources: [ConversationSource]? = nil,
        parentConversationId: String? = nil,
        sortBy: ConversationSortKey? = nil,
        oldestFirst: Bool? = nil,
        cursor: String? = nil
    ) {
        self.archived = archived
        self.cwd = cwd?.map { $0.pathText }
        self.limit = limit
        self.searchTerm = searchTerm
        self.modelProviders = modelProviders
        self.sources = sources
        self.parentConversationId = parentConversationId
        self.sortBy = sortBy
        self.oldestFirst = oldestFirst
        self.cursor = cursor
    }
}

extension ListConversationsOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.archived = try fields.optional("archived")
        self.cwd = try fields.optional("cwd")
        self.limit = try fields.optional("limit")
        self.searchTerm = try fields.optional("searchTerm")
        self.modelProviders = try fields.optional("modelProviders")
        self.sources = try fields.optional("sources")
        self.parentConversationId = try fields.optional("parentConversationId")
        self.sortBy = try fields.optional("sortBy")
        self.oldestFirst = try fields.optional("oldestFirst")
        self.cursor = try fields.optional("cursor")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("archived", self.archived)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("limit", self.limit)
        try fields.setIfPresent("searchTerm", self.searchTerm)
        try fields.setIfPresent("modelProviders", self.modelProviders)
        try fields.setIfPresent("sources", self.sources)
        try fields.setIfPresent("parentConversationId", self.parentConversationId)
        try fields.setIfPresent("sortBy", self.sortBy)
        try fields.setIfPresent("oldestFirst", self.oldestFirst)
        try fields.setIfPresent("cursor", self.cursor)
    }
}

/// Options of `listModels`.
public struct ListModelsOptions: Hashable, Sendable {
    /// Also list hidden models.
    public var includeHidden: Bool?
    /// Ask the server even if the catalog is loaded. Default true.
    public var forceReload: Bool?

    /// What is nil keeps its default.
    public init(includeHidden: Bool? = nil, forceReload: Bool? = nil) {
        self.includeHidden = includeHidden
        self.forceReload = forceReload
    }
}

extension ListModelsOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.includeHidden = try fields.optional("includeHidden")
        self.forceReload = try fields.optional("forceReload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("includeHidden", self.includeHidden)
        try fields.setIfPresent("forceReload", self.forceReload)
    }
}

/// Options of `listSkills`.
public struct ListSkillsOptions: Hashable, Sendable {
    /// The directory whose skills to list. By default the surface's.
    public var cwd: String?
    /// Make the server scan its disk again.
    public var forceReload: Bool?

    /// What is nil keeps its default.
    public init(cwd: String? = nil, forceReload: Bool? = nil) {
        self.cwd = cwd
        self.forceReload = forceReload
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(cwd: (any PathConvertible)? = nil, forceReload: Bool? = nil) {
        self.cwd = cwd?.pathText
        self.forceReload = forceReload
    }
}

extension ListSkillsOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
        self.forceReload = try fields.optional("forceReload")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("forceReload", self.forceReload)
    }
}

/// Options of `startLiveChat`. Experimental.
public struct LiveChatOptions: Hashable, Sendable {
    /// The WebRTC offer. It needs an audio track and a data channel named `oai-events`.
    public var sdp: String
    /// The realtime model, in place of the configured one.
    public var model: String?
    /// The version of the provider's protocol. Default `v3`.
    public var version: RealtimeVersion?
    /// The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
    public var voice: String?
    /// Replaces the realtime model's instructions. Null gives it none.
    public var prompt: String?
    /// Whether the model is told of the conversation and its directory. Default true.
    public var includeStartupContext: Bool?
    /// Whether the agent is given what was said last when the session ends. Default false.
    public var flushTranscriptTailOnSessionEnd: Bool?

    /// What is nil keeps its default.
    public init(
        sdp: String,
        model: String? = nil,
        version: RealtimeVersion? = nil,
        voice: String? = nil,
        prompt: String? = nil,
        includeStartupContext: Bool? = nil,
        flushTranscriptTailOnSessionEnd: Bool? = nil
    ) {
        self.sdp = sdp
        self.model = model
        self.version = version
        self.voice = voice
        self.prompt = prompt
        self.includeStartupContext = includeStartupContext
        self.flushTranscriptTailOnSessionEnd = flushTranscriptTailOnSessionEnd
    }
}

extension LiveChatOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.sdp = try fields.required("sdp")
        self.model = try fields.optional("model")
        self.version = try fields.optional("version")
        self.voice = try fields.optional("voice")
        self.prompt = try fields.optional("prompt")
        self.includeStartupContext = try fields.optional("includeStartupContext")
        self.flushTranscriptTailOnSessionEnd = try fields.optional("flushTranscriptTailOnSessionEnd")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("sdp", self.sdp)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("version", self.version)
        try fields.setIfPresent("voice", self.voice)
        try fields.setIfPresent("prompt", self.prompt)
        try fields.setIfPresent("includeStartupContext", self.includeStartupContext)
        try fields.setIfPresent("flushTranscriptTailOnSessionEnd", self.flushTranscriptTailOnSessionEnd)
    }
}

/// How to load a conversation.
public struct LoadOptions: Hashable, Sendable {
    /// A new working directory.
    public var cwd: String?
    /// When older history loads. By default as the surface says.
    public var loadingStrategy: LoadingStrategy?
    /// Replaces the surface's MCP servers. A server that already runs the conversation keeps those that it has.
    public var mcpServers: [McpServer]?
    /// Handed back to the host's tools and `configureConversation`; never sent to the server.
    public var extensionContext: JSONValue?
    /// Record the directory as trusted in the user's config, so that its own config loads.
    public var trustProject: Bool?
    /// More parameters for this call's `thread/resume`, untouched. None may bear on access or have an option.
    public var extraParams: [String: JSONValue]?
    /// How much of each stored turn is loaded. By default as the surface says. `full` also fills the turns held.
    public var historyItemsView: HistoryItemsView?
    /// Keep only references to the large content of the turns that load from now on. By default as the surface says.
    public var contentByReference: Bool?
    /// Record its directory before and after every turn, for `restoreFiles`. By default as the surface says.
    public var checkpoints: Bool?

    /// What is nil keeps its default.
    public init(
        cwd: String? = nil,
        loadingStrategy: LoadingStrategy? = nil,
        mcpServers: [McpServer]? = nil,
        extensionContext: JSONValue? = nil,
        trustProject: Bool? = nil,
        extraParams: [String: JSONValue]? = nil,
        historyItemsView: HistoryItemsView? = nil,
        contentByReference: Bool? = nil,
        checkpoints: Bool? = nil
    ) {
        self.cwd = cwd
        self.loadingStrategy = loadingStrategy
        self.mcpServers = mcpServers
        self.extensionContext = extensionContext
        self.trustProject = trustProject
        self.extraParams = extraParams
        self.historyItemsView = historyItemsView
        self.contentByReference = contentByReference
        self.checkpoints = checkpoints
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        cwd: (any PathConvertible)? = nil,
        loadingStrategy: LoadingStrategy? = nil,
        mcpServers: [McpServer]? = nil,
        extensionContext: JSONValue? = nil,
        trustProject: Bool? = nil,
        extraParams: [String: JSONValue]? = nil,
        historyItemsView: HistoryItemsView? = nil,
        contentByReference: Bool? = nil,
        checkpoints: Bool? = nil
    ) {
        self.cwd = cwd?.pathText
        self.loadingStrategy = loadingStrategy
        self.mcpServers = mcpServers
        self.extensionContext = extensionContext
        self.trustProject = trustProject
        self.extraParams = extraParams
        self.historyItemsView = historyItemsView
        self.contentByReference = contentByReference
        self.checkpoints = checkpoints
    }
}

extension LoadOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
        self.loadingStrategy = try fields.optional("loadingStrategy")
        self.mcpServers = try fields.optional("mcpServers")
        self.extensionContext = try fields.ifPresent("extensionContext")
        self.trustProject = try fields.optional("trustProject")
        self.extraParams = try fields.optional("extraParams")
        self.historyItemsView = try fields.optional("historyItemsView")
        self.contentByReference = try fields.optional("contentByReference")
        self.checkpoints = try fields.optional("checkpoints")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("loadingStrategy", self.loadingStrategy)
        try fields.setIfPresent("mcpServers", self.mcpServers)
        try fields.setIfPresent("extensionContext", self.extensionContext)
        try fields.setIfPresent("trustProject", self.trustProject)
        try fields.setIfPresent("extraParams", self.extraParams)
        try fields.setIfPresent("historyItemsView", self.historyItemsView)
        try fields.setIfPresent("contentByReference", self.contentByReference)
        try fields.setIfPresent("checkpoints", self.checkpoints)
    }
}

/// An MCP server at an address.
public struct McpHttp: Hashable, Sendable {
    /// An http or https URL.
    public var url: String

    /// What is nil keeps its default.
    public init(url: String) {
        self.url = url
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(url: URL) {
        self.url = url.absoluteString
    }
}

extension McpHttp: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.url = try fields.required("url")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "http")
        try fields.set("url", self.url)
    }
}

/// Options of `startMcpLogin`.
public struct McpLoginOptions: Hashable, Sendable {
    /// The OAuth scopes to ask for. By default the server's.
    public var scopes: [String]?
    /// How long the user has to finish.
    public var timeoutMs: Int?
    /// ``timeoutMs`` as a `Duration`.
    public var timeout: Duration? { get { timeoutMs.flatMap { Duration.milliseconds($0) } } set { timeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(scopes: [String]? = nil, timeoutMs: Int? = nil) {
        self.scopes = scopes
        self.timeoutMs = timeoutMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(scopes: [String]? = nil, timeout: Duration? = nil) {
        self.scopes = scopes
        self.timeoutMs = timeout?.wholeMilliseconds
    }
}

extension McpLoginOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.scopes = try fields.optional("scopes")
        self.timeoutMs = try fields.optional("timeoutMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("scopes", self.scopes)
        try fields.setIfPresent("timeoutMs", self.timeoutMs)
    }
}

/// An MCP server for the agent to use.
public struct McpServer: Hashable, Sendable {
    /// Unique; letters, digits, `_` and `-`, starting with a letter or digit.
    public var name: String
    /// How to reach it.
    public var transport: McpTransport
    /// When its tools need the user's consent.
    public var toolApprovalMode: McpApprovalMode?
    /// Whether the conversation fails to start without it.
    public var required: Bool?
    /// The only tools to offer.
    public var enabledTools: [String]?
    /// How long it has to start.
    public var startupTimeoutMs: Int?
    /// How long a call may take.
    public var toolTimeoutMs: Int?
    /// ``startupTimeoutMs`` as a `Duration`.
    public var startupTimeout: Duration? { get { startupTimeoutMs.flatMap { Duration.milliseconds($0) } } set { startupTimeoutMs = newValue?.wholeMilliseconds } }
    /// ``toolTimeoutMs`` as a `Duration`.
    public var toolTimeout: Duration? { get { toolTimeoutMs.flatMap { Duration.milliseconds($0) } } set { toolTimeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        name: String,
        transport: McpTransport,
        toolApprovalMode: McpApprovalMode? = nil,
        required: Bool? = nil,
        enabledTools: [String]? = nil,
        startupTimeoutMs: Int? = nil,
        toolTimeoutMs: Int? = nil
    ) {
        self.name = name
        self.transport = transport
        self.toolApprovalMode = toolApprovalMode
        self.required = required
        self.enabledTools = enabledTools
        self.startupTimeoutMs = startupTimeoutMs
        self.toolTimeoutMs = toolTimeoutMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        name: String,
        transport: McpTransport,
        toolApprovalMode: McpApprovalMode? = nil,
        required: Bool? = nil,
        enabledTools: [String]? = nil,
        startupTimeout: Duration? = nil,
        toolTimeout: Duration? = nil
    ) {
        self.name = name
        self.transport = transport
        self.toolApprovalMode = toolApprovalMode
        self.required = required
        self.enabledTools = enabledTools
        self.startupTimeoutMs = startupTimeout?.wholeMilliseconds
        self.toolTimeoutMs = toolTimeout?.wholeMilliseconds
    }
}

extension McpServer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.transport = try fields.required("transport")
        self.toolApprovalMode = try fields.optional("toolApprovalMode")
        self.required = try fields.optional("required")
        self.enabledTools = try fields.optional("enabledTools")
        self.startupTimeoutMs = try fields.optional("startupTimeoutMs")
        self.toolTimeoutMs = try fields.optional("toolTimeoutMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("transport", self.transport)
        try fields.setIfPresent("toolApprovalMode", self.toolApprovalMode)
        try fields.setIfPresent("required", self.required)
        try fields.setIfPresent("enabledTools", self.enabledTools)
        try fields.setIfPresent("startupTimeoutMs", self.startupTimeoutMs)
        try fields.setIfPresent("toolTimeoutMs", self.toolTimeoutMs)
    }
}

/// An MCP server that Codex starts.
public struct McpStdio: Hashable, Sendable {
    /// The program.
    public var command: String
    /// Its arguments.
    public var args: [String]?
    /// Its working directory, an absolute path.
    public var cwd: String?
    /// Variables to set.
    public var env: [String: Secret]?
    /// Variables to pass on from the server's environment.
    public var envVars: [String]?

    /// What is nil keeps its default.
    public init(
        command: String,
        args: [String]? = nil,
        cwd: String? = nil,
        env: [String: Secret]? = nil,
        envVars: [String]? = nil
    ) {
        self.command = command
        self.args = args
        self.cwd = cwd
        self.env = env
        self.envVars = envVars
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        command: String,
        args: [String]? = nil,
        cwd: (any PathConvertible)? = nil,
        env: [String: Secret]? = nil,
        envVars: [String]? = nil
    ) {
        self.command = command
        self.args = args
        self.cwd = cwd?.pathText
        self.env = env
        self.envVars = envVars
    }
}

extension McpStdio: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.command = try fields.required("command")
        self.args = try fields.optional("args")
        self.cwd = try fields.optional("cwd")
        self.env = try fields.optional("env")
        self.envVars = try fields.optional("envVars")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "stdio")
        try fields.set("command", self.command)
        try fields.setIfPresent("args", self.args)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("env", self.env)
        try fields.setIfPresent("envVars", self.envVars)
    }
}

/// Points the agent to an app. A plugin, a skill or a file is mentioned in `content`.
public struct MentionInput: Hashable, Sendable {
    /// The name to show.
    public var name: String
    /// Its address, such as `app://ID`.
    public var path: String

    /// What is nil keeps its default.
    public init(name: String, path: String) {
        self.name = name
        self.path = path
    }
}

extension MentionInput: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.path = try fields.required("path")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "mention")
        try fields.set("name", self.name)
        try fields.set("path", self.path)
    }
}

/// Options of `onNotification`.
public struct NotificationOptions: Hashable, Sendable {
    /// The only methods to hear. By default all, deltas included.
    public var methods: [String]?

    /// What is nil keeps its default.
    public init(methods: [String]? = nil) {
        self.methods = methods
    }
}

extension NotificationOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.methods = try fields.optional("methods")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("methods", self.methods)
    }
}

/// A place in a surface's events. Every snapshot carries one.
public struct Position: Hashable, Sendable {
    /// The surface instance.
    public var streamId: String
    /// The last event seen.
    public var seq: Int

    /// What is nil keeps its default.
    public init(streamId: String, seq: Int) {
        self.streamId = streamId
        self.seq = seq
    }
}

extension Position: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.streamId = try fields.required("streamId")
        self.seq = try fields.required("seq")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("streamId", self.streamId)
        try fields.set("seq", self.seq)
    }
}

/// Something that the user picked while typing.
public struct PromptMention: Hashable, Sendable {
    /// What it names.
    public var kind: MentionKind
    /// The path of a skill or a file, the id of a plugin, or an id of the host's own.
    public var id: String
    /// What the user sees, exactly as it is to be shown.
    public var label: String
    /// The name that the model reads. For a skill it is the skill's name.
    public var value: String
    /// The host's group for it. It is not sent to the server.
    public var groupId: String?

    /// What is nil keeps its default.
    public init(kind: MentionKind, id: String, label: String, value: String, groupId: String? = nil) {
        self.kind = kind
        self.id = id
        self.label = label
        self.value = value
        self.groupId = groupId
    }
}

extension PromptMention: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.kind = try fields.required("kind")
        self.id = try fields.required("id")
        self.label = try fields.required("label")
        self.value = try fields.required("value")
        self.groupId = try fields.optional("groupId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "mention")
        try fields.set("kind", self.kind)
        try fields.set("id", self.id)
        try fields.set("label", self.label)
        try fields.set("value", self.value)
        try fields.setIfPresent("groupId", self.groupId)
    }
}

/// Plain text between mentions.
public struct PromptText: Hashable, Sendable {
    /// The text.
    public var text: String

    /// What is nil keeps its default.
    public init(text: String) {
        self.text = text
    }
}

extension PromptText: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "text")
        try fields.set("text", self.text)
    }
}

/// The answer to one question.
public struct QuestionAnswer: Hashable, Sendable {
    /// The chosen labels, or free text.
    public var answers: [String]

    /// What is nil keeps its default.
    public init(answers: [String]) {
        self.answers = answers
    }
}

extension QuestionAnswer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.answers = try fields.required("answers")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("answers", self.answers)
    }
}

/// Options of `readConfig`.
public struct ReadConfigOptions: Hashable, Sendable {
    /// The directory, whose own settings count if it is trusted. By default the surface's.
    public var cwd: String?

    /// What is nil keeps its default.
    public init(cwd: String? = nil) {
        self.cwd = cwd
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(cwd: (any PathConvertible)? = nil) {
        self.cwd = cwd?.pathText
    }
}

extension ReadConfigOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("cwd", self.cwd)
    }
}

/// Options of `readRateLimits`.
public struct ReadRateLimitsOptions: Hashable, Sendable {
    /// Count reset credits without listing them.
    public var excludeResetCreditDetails: Bool?

    /// What is nil keeps its default.
    public init(excludeResetCreditDetails: Bool? = nil) {
        self.excludeResetCreditDetails = excludeResetCreditDetails
    }
}

extension ReadRateLimitsOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.excludeResetCreditDetails = try fields.optional("excludeResetCreditDetails")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("excludeResetCreditDetails", self.excludeResetCreditDetails)
    }
}

/// A piece of the user's speech. The provider expects one channel at 24,000 Hz, and nothing is resampled.
public struct RealtimeAudioInput: Hashable, Sendable {
    /// The samples, as 16-bit little-endian PCM. At most 1 MiB.
    public var data: Data
    /// Samples in a second.
    public var sampleRate: Int
    /// How many channels are interleaved.
    public var numChannels: Int
    /// How many samples each channel has. By default as many as the data holds.
    public var samplesPerChannel: Int?
    /// The provider's item that it belongs to.
    public var itemId: String?

    /// What is nil keeps its default.
    public init(data: Data, sampleRate: Int, numChannels: Int, samplesPerChannel: Int? = nil, itemId: String? = nil) {
        self.data = data
        self.sampleRate = sampleRate
        self.numChannels = numChannels
        self.samplesPerChannel = samplesPerChannel
        self.itemId = itemId
    }
}

extension RealtimeAudioInput: Codable {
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
        try fields.setIfPresent("samplesPerChannel", self.samplesPerChannel)
        try fields.setIfPresent("itemId", self.itemId)
    }
}

/// Options of `startRealtime`. Experimental.
public struct RealtimeOptions: Hashable, Sendable {
    /// Whether the model answers in speech or in text.
    public var outputModality: RealtimeModality
    /// How the audio travels. By default through the server's own WebSocket.
    public var transport: RealtimeTransport?
    /// The realtime model, in place of the configured one.
    public var model: String?
    /// The version of the provider's protocol, in place of the configured one.
    public var version: RealtimeVersion?
    /// The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
    public var voice: String?
    /// Replaces the realtime model's instructions. Null gives it none.
    public var prompt: String?
    /// Whether the model is told of the conversation and its directory. Default true.
    public var includeStartupContext: Bool?
    /// Whether the agent is given what was said last when the session ends. Default false.
    public var flushTranscriptTailOnSessionEnd: Bool?

    /// What is nil keeps its default.
    public init(
        outputModality: RealtimeModality,
        transport: RealtimeTransport? = nil,
        model: String? = nil,
        version: RealtimeVersion? = nil,
        voice: String? = nil,
        prompt: String? = nil,
        includeStartupContext: Bool? = nil,
        flushTranscriptTailOnSessionEnd: Bool? = nil
    ) {
        self.outputModality = outputModality
        self.transport = transport
        self.model = model
        self.version = version
        self.voice = voice
        self.prompt = prompt
        self.includeStartupContext = includeStartupContext
        self.flushTranscriptTailOnSessionEnd = flushTranscriptTailOnSessionEnd
    }
}

extension RealtimeOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.outputModality = try fields.required("outputModality")
        self.transport = try fields.optional("transport")
        self.model = try fields.optional("model")
        self.version = try fields.optional("version")
        self.voice = try fields.optional("voice")
        self.prompt = try fields.optional("prompt")
        self.includeStartupContext = try fields.optional("includeStartupContext")
        self.flushTranscriptTailOnSessionEnd = try fields.optional("flushTranscriptTailOnSessionEnd")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("outputModality", self.outputModality)
        try fields.setIfPresent("transport", self.transport)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("version", self.version)
        try fields.setIfPresent("voice", self.voice)
        try fields.setIfPresent("prompt", self.prompt)
        try fields.setIfPresent("includeStartupContext", self.includeStartupContext)
        try fields.setIfPresent("flushTranscriptTailOnSessionEnd", self.flushTranscriptTailOnSessionEnd)
    }
}

/// Names a paired device.
public struct RemoteControlClientRef: Hashable, Sendable {
    /// The id that it paired with.
    public var environmentId: String
    /// Its id.
    public var clientId: String

    /// What is nil keeps its default.
    public init(environmentId: String, clientId: String) {
        self.environmentId = environmentId
        self.clientId = clientId
    }
}

extension RemoteControlClientRef: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.environmentId = try fields.required("environmentId")
        self.clientId = try fields.required("clientId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("environmentId", self.environmentId)
        try fields.set("clientId", self.clientId)
    }
}

/// Which paired devices to list.
public struct RemoteControlClientsQuery: Hashable, Sendable {
    /// The id that they paired with.
    public var environmentId: String
    /// The `nextCursor` of the page before.
    public var cursor: String?
    /// The most to return.
    public var limit: Int?
    /// Their order.
    public var order: CodexSortOrder?

    /// What is nil keeps its default.
    public init(environmentId: String, cursor: String? = nil, limit: Int? = nil, order: CodexSortOrder? = nil) {
        self.environmentId = environmentId
        self.cursor = cursor
        self.limit = limit
        self.order = order
    }
}

extension RemoteControlClientsQuery: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.environmentId = try fields.required("environmentId")
        self.cursor = try fields.optional("cursor")
        self.limit = try fields.optional("limit")
        self.order = try fields.optional("order")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("environmentId", self.environmentId)
        try fields.setIfPresent("cursor", self.cursor)
        try fields.setIfPresent("limit", self.limit)
        try fields.setIfPresent("order", self.order)
    }
}

/// Options of `enableRemoteControl` and `disableRemoteControl`.
public struct RemoteControlOptions: Hashable, Sendable {
    /// Change the running server only, not its saved setting.
    public var ephemeral: Bool?

    /// What is nil keeps its default.
    public init(ephemeral: Bool? = nil) {
        self.ephemeral = ephemeral
    }
}

extension RemoteControlOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.ephemeral = try fields.optional("ephemeral")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("ephemeral", self.ephemeral)
    }
}

/// An invitation, by either of its codes.
public struct RemoteControlPairingCodes: Hashable, Sendable {
    /// The code shown as a QR code.
    public var pairingCode: Secret?
    /// The code to type.
    public var manualPairingCode: Secret?

    /// What is nil keeps its default.
    public init(pairingCode: Secret? = nil, manualPairingCode: Secret? = nil) {
        self.pairingCode = pairingCode
        self.manualPairingCode = manualPairingCode
    }
}

extension RemoteControlPairingCodes: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.pairingCode = try fields.optional("pairingCode")
        self.manualPairingCode = try fields.optional("manualPairingCode")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("pairingCode", self.pairingCode)
        try fields.setIfPresent("manualPairingCode", self.manualPairingCode)
    }
}

/// Options of `startRemoteControlPairing`.
public struct RemoteControlPairingOptions: Hashable, Sendable {
    /// Also make a code that can be typed.
    public var manualCode: Bool?

    /// What is nil keeps its default.
    public init(manualCode: Bool? = nil) {
        self.manualCode = manualCode
    }
}

extension RemoteControlPairingOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.manualCode = try fields.optional("manualCode")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("manualCode", self.manualCode)
    }
}

/// One attempt to spend a credit that resets the account's usage limits.
public struct ResetCreditRequest: Hashable, Sendable {
    /// Names the attempt, for example by a UUID. Repeating it with the same key spends no second credit.
    public var idempotencyKey: String
    /// The credit. By default the server picks one.
    public var creditId: String?

    /// What is nil keeps its default.
    public init(idempotencyKey: String, creditId: String? = nil) {
        self.idempotencyKey = idempotencyKey
        self.creditId = creditId
    }
}

extension ResetCreditRequest: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.idempotencyKey = try fields.required("idempotencyKey")
        self.creditId = try fields.optional("creditId")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("idempotencyKey", self.idempotencyKey)
        try fields.setIfPresent("creditId", self.creditId)
    }
}

/// Options of `restoreFiles` and `undoRestore`.
public struct RestoreOptions: Hashable, Sendable {
    /// Give the result that the call would give, and change no file.
    public var dryRun: Bool?
    /// Go on despite conflicts. `undoRestore` brings back what that overwrites.
    public var force: Bool?

    /// What is nil keeps its default.
    public init(dryRun: Bool? = nil, force: Bool? = nil) {
        self.dryRun = dryRun
        self.force = force
    }
}

extension RestoreOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.dryRun = try fields.optional("dryRun")
        self.force = try fields.optional("force")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("dryRun", self.dryRun)
        try fields.setIfPresent("force", self.force)
    }
}

/// When to go on after a usage limit, an overload or a lost server. Every option has a default.
public struct RetryOptions: Hashable, Sendable {
    /// How many times to go on. Default 8.
    public var maxRetries: Int?
    /// The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000.
    public var maxWaitMs: Int?
    /// The first wait, doubled for each next one up to a minute. Default 2,000.
    public var delayMs: Int?
    /// ``maxWaitMs`` as a `Duration`.
    public var maxWait: Duration? { get { maxWaitMs.flatMap { Duration.milliseconds($0) } } set { maxWaitMs = newValue?.wholeMilliseconds } }
    /// ``delayMs`` as a `Duration`.
    public var delay: Duration? { get { delayMs.flatMap { Duration.milliseconds($0) } } set { delayMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(maxRetries: Int? = nil, maxWaitMs: Int? = nil, delayMs: Int? = nil) {
        self.maxRetries = maxRetries
        self.maxWaitMs = maxWaitMs
        self.delayMs = delayMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(maxRetries: Int? = nil, maxWait: Duration? = nil, delay: Duration? = nil) {
        self.maxRetries = maxRetries
        self.maxWaitMs = maxWait?.wholeMilliseconds
        self.delayMs = delay?.wholeMilliseconds
    }
}

extension RetryOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.maxRetries = try fields.optional("maxRetries")
        self.maxWaitMs = try fields.optional("maxWaitMs")
        self.delayMs = try fields.optional("delayMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("maxRetries", self.maxRetries)
        try fields.setIfPresent("maxWaitMs", self.maxWaitMs)
        try fields.setIfPresent("delayMs", self.delayMs)
    }
}

/// Options of `startReview`.
public struct ReviewOptions: Hashable, Sendable {
    /// What to review. By default the uncommitted changes.
    public var target: ReviewTarget?

    /// What is nil keeps its default.
    public init(target: ReviewTarget? = nil) {
        self.target = target
    }
}

extension ReviewOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.target = try fields.optional("target")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("target", self.target)
    }
}

/// Options of `deleteTurn` and `retryTurn`.
public struct RewindOptions: Hashable, Sendable {
    /// First undo what the deleted turns did to files. A conflict fails with `file_conflict` and changes nothing.
    public var restoreFiles: Bool?

    /// What is nil keeps its default.
    public init(restoreFiles: Bool? = nil) {
        self.restoreFiles = restoreFiles
    }
}

extension RewindOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.restoreFiles = try fields.optional("restoreFiles")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("restoreFiles", self.restoreFiles)
    }
}

/// The findings of a safety review, as a person has read them.
public struct SafetyReview: Hashable, Sendable {
    /// The turn that the review stopped.
    public var turnId: String
    /// The `misalignment` of that turn's error.
    public var findings: MisalignmentErrorDetails

    /// What is nil keeps its default.
    public init(turnId: String, findings: MisalignmentErrorDetails) {
        self.turnId = turnId
        self.findings = findings
    }
}

extension SafetyReview: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.turnId = try fields.required("turnId")
        self.findings = try fields.required("findings")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("turnId", self.turnId)
        try fields.set("findings", self.findings)
    }
}

/// What to send with a prompt. Model settings given here hold for later turns too.
public struct SendOptions: Hashable, Sendable {
    /// Files and images.
    public var attachments: [Attachment]?
    /// Skills to use.
    public var skills: [SkillRef]?
    /// A model's id or name.
    public var model: String?
    /// One of that model's efforts.
    public var reasoningEffort: String?
    /// One of that model's tiers, or `default`.
    public var serviceTier: String?
    /// Whether to plan instead of acting.
    public var planMode: Bool?
    /// A JSON Schema that the answer must fit.
    public var outputSchema: JSONValue?
    /// How the user entered the prompt; not sent to the server.
    public var inputMethod: InputMethod?
    /// Send the prompt as it is, even if it reads as a slash command.
    public var literal: Bool?
    /// How much of its reasoning the model is asked to sum up.
    public var reasoningSummary: ReasoningSummary?
    /// More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option.
    public var extraParams: [String: JSONValue]?
    /// Changes to the conversation's access, for this turn alone. A steer cannot have any.
    public var access: AccessOptions?
    /// Images and audio that are not attached files, and mentions of apps.
    public var inputs: [PromptInput]?
    /// The prompt as text and mentions. The prompt itself is then their visible text.
    public var content: [PromptPart]?
    /// For `editTurn` alone: first undo what the deleted turns did to files, as the other rewinding actions can.
    public var restoreFiles: Bool?

    /// What is nil keeps its default.
    public init(
        attachments: [Attachment]? = nil,
        skills: [SkillRef]? = nil,
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        planMode: Bool? = nil,
        outputSchema: JSONValue? = nil,
        inputMethod: InputMethod? = nil,
        literal: Bool? = nil,
        reasoningSummary: ReasoningSummary? = nil,
        extraParams: [String: JSONValue]? = nil,
        access: AccessOptions? = nil,
        inputs: [PromptInput]? = nil,
        content: [PromptPart]? = nil,
        restoreFiles: Bool? = nil
    ) {
        self.attachments = attachments
        self.skills = skills
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.planMode = planMode
        self.outputSchema = outputSchema
        self.inputMethod = inputMethod
        self.literal = literal
        self.reasoningSummary = reasoningSummary
        self.extraParams = extraParams
        self.access = access
        self.inputs = inputs
        self.content = content
        self.restoreFiles = restoreFiles
    }
}

extension SendOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.attachments = try fields.optional("attachments")
        self.skills = try fields.optional("skills")
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.planMode = try fields.optional("planMode")
        self.outputSchema = try fields.ifPresent("outputSchema")
        self.inputMethod = try fields.optional("inputMethod")
        self.literal = try fields.optional("literal")
        self.reasoningSummary = try fields.optional("reasoningSummary")
        self.extraParams = try fields.optional("extraParams")
        self.access = try fields.optional("access")
        self.inputs = try fields.optional("inputs")
        self.content = try fields.optional("content")
        self.restoreFiles = try fields.optional("restoreFiles")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("attachments", self.attachments)
        try fields.setIfPresent("skills", self.skills)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("planMode", self.planMode)
        try fields.setIfPresent("outputSchema", self.outputSchema)
        try fields.setIfPresent("inputMethod", self.inputMethod)
        try fields.setIfPresent("literal", self.literal)
        try fields.setIfPresent("reasoningSummary", self.reasoningSummary)
        try fields.setIfPresent("extraParams", self.extraParams)
        try fields.setIfPresent("access", self.access)
        try fields.setIfPresent("inputs", self.inputs)
        try fields.setIfPresent("content", self.content)
        try fields.setIfPresent("restoreFiles", self.restoreFiles)
    }
}

/// Names an enabled skill.
public struct SkillRef: Hashable, Sendable {
    /// Its name.
    public var name: String
    /// Its file.
    public var path: String

    /// What is nil keeps its default.
    public init(name: String, path: String) {
        self.name = name
        self.path = path
    }
}

extension SkillRef: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.path = try fields.required("path")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("path", self.path)
    }
}

/// A server that the surface starts and stops.
public struct StdioTransport: Hashable, Sendable {
    /// The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found.
    public var command: String?
    /// Settings in the form `key=value`, each passed with `-c`.
    public var configOverrides: [String]?
    /// The child's `CODEX_HOME`, an absolute path.
    public var codexHome: String?
    /// The child's working directory.
    public var cwd: String?
    /// Variables laid over the host's environment.
    public var env: [String: Secret]?
    /// Where to look for `codex`.
    public var executableDiscovery: ExecutableDiscovery?
    /// How long the child has to exit by itself on close. Default 12,000.
    public var shutdownTimeoutMs: Int?
    /// How much of the end of stderr is kept for errors. Default 64 KiB.
    public var maxDiagnosticBufferChars: Int?
    /// The longest line read from the server; a longer one is skipped. Default 256 MiB.
    public var maxOutputLineChars: Int?
    /// ``shutdownTimeoutMs`` as a `Duration`.
    public var shutdownTimeout: Duration? { get { shutdownTimeoutMs.flatMap { Duration.milliseconds($0) } } set { shutdownTimeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        command: String? = nil,
        configOverrides: [String]? = nil,
        codexHome: String? = nil,
        cwd: String? = nil,
        env: [String: Secret]? = nil,
        executableDiscovery: ExecutableDiscovery? = nil,
        shutdownTimeoutMs: Int? = nil,
        maxDiagnosticBufferChars: Int? = nil,
        maxOutputLineChars: Int? = nil
    ) {
        self.command = command
        self.configOverrides = configOverrides
        self.codexHome = codexHome
        self.cwd = cwd
        self.env = env
        self.executableDiscovery = executableDiscovery
        self.shutdownTimeoutMs = shutdownTimeoutMs
        self.maxDiagnosticBufferChars = maxDiagnosticBufferChars
        self.maxOutputLineChars = maxOutputLineChars
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        command: (any PathConvertible)? = nil,
        configOverrides: [String]? = nil,
        codexHome: (any PathConvertible)? = nil,
        cwd: (any PathConvertible)? = nil,
        env: [String: Secret]? = nil,
        executableDiscovery: ExecutableDiscovery? = nil,
        shutdownTimeout: Duration? = nil,
        maxDiagnosticBufferChars: Int? = nil,
        maxOutputLineChars: Int? = nil
    ) {
        self.command = command?.pathText
        self.configOverrides = configOverrides
        self.codexHome = codexHome?.pathText
        self.cwd = cwd?.pathText
        self.env = env
        self.executableDiscovery = executableDiscovery
        self.shutdownTimeoutMs = shutdownTimeout?.wholeMilliseconds
        self.maxDiagnosticBufferChars = maxDiagnosticBufferChars
        self.maxOutputLineChars = maxOutputLineChars
    }
}

extension StdioTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.command = try fields.optional("command")
        self.configOverrides = try fields.optional("configOverrides")
        self.codexHome = try fields.optional("codexHome")
        self.cwd = try fields.optional("cwd")
        self.env = try fields.optional("env")
        self.executableDiscovery = try fields.optional("executableDiscovery")
        self.shutdownTimeoutMs = try fields.optional("shutdownTimeoutMs")
        self.maxDiagnosticBufferChars = try fields.optional("maxDiagnosticBufferChars")
        self.maxOutputLineChars = try fields.optional("maxOutputLineChars")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "stdio")
        try fields.setIfPresent("command", self.command)
        try fields.setIfPresent("configOverrides", self.configOverrides)
        try fields.setIfPresent("codexHome", self.codexHome)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("env", self.env)
        try fields.setIfPresent("executableDiscovery", self.executableDiscovery)
        try fields.setIfPresent("shutdownTimeoutMs", self.shutdownTimeoutMs)
        try fields.setIfPresent("maxDiagnosticBufferChars", self.maxDiagnosticBufferChars)
        try fields.setIfPresent("maxOutputLineChars", self.maxOutputLineChars)
    }
}

/// Where a subscription starts, and the form of its events.
public struct SubscribeOptions: Hashable, Sendable {
    /// Replay from here instead of sending a snapshot, if those events are still kept.
    public var since: Position?
    /// Let events refer to what the receiver already has, so that each piece is sent once. A replica applies them.
    public var compact: Bool?

    /// What is nil keeps its default.
    public init(since: Position? = nil, compact: Bool? = nil) {
        self.since = since
        self.compact = compact
    }
}

extension SubscribeOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.since = try fields.optional("since")
        self.compact = try fields.optional("compact")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("since", self.since)
        try fields.setIfPresent("compact", self.compact)
    }
}

/// How a surface runs. Every option has a default.
public struct SurfaceOptions: Hashable, Sendable {
    /// The directory of new conversations and of the skill and permission catalogs.
    public var cwd: String?
    /// The server's `CODEX_HOME`, an absolute path. By default it is inherited.
    public var codexHome: String?
    /// How the host introduces itself to the server.
    public var clientInfo: ClientInfo?
    /// The access of new conversations, and the most that a stored one gets. By default at most `ask-for-approval`.
    public var approvalPreset: ApprovalPreset?
    /// In place of a preset. Default `never` once `permissionMode` is given.
    public var approvalMode: ApprovalMode?
    /// In place of a preset. Default `read-only` once `approvalMode` is given.
    public var permissionMode: PermissionMode?
    /// The model settings of new conversations.
    public var conversationDefaults: ConversationDefaults?
    /// The most conversations in a snapshot's list. Default 1,000.
    public var conversationLimit: Int?
    /// Whether a call of `connect` selects and loads the latest conversation, which resumes its goal. Default true.
    public var autoSelectFirstConversation: Bool?
    /// When older history loads. Default `lazy`.
    public var loadingStrategy: LoadingStrategy?
    /// Load and fork with the provider now configured, not the one that the conversation began with.
    public var useConfiguredModelProvider: Bool?
    /// MCP servers for every conversation.
    public var mcpServers: [McpServer]?
    /// The way to the server. By default a child process.
    public var transport: TransportOptions?
    /// How long the server has to answer a request. Default 15,000, and 120,000 to delete turns.
    public var requestTimeoutMs: Int?
    /// Whether to reconnect unasked after losing the server. Default true.
    public var reconnect: Bool?
    /// The wait before the first attempt, doubled for each next one up to 10 s. Default 250.
    public var reconnectDelayMs: Int?
    /// How many attempts may fail, or end within 30 s, before the surface gives up. Default 8.
    public var reconnectAttempts: Int?
    /// How many bytes of recent events are kept for `since`. Default 8 MiB.
    public var replayBytes: Int?
    /// How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB.
    public var maxLagBytes: Int?
    /// Record each directory that the host names as trusted in the user's config, so that its own config loads.
    public var trustProject: Bool?
    /// Take exactly the access that the user's own Codex settings give. Refused beside a preset or a mode.
    public var useConfiguredAccess: Bool?
    /// Publish `reasoning.delta` as the model sums up its reasoning. By default a summary comes only when it is whole.
    public var streamReasoning: Bool?
    /// Put the forms and links of MCP servers to the host, as client requests. By default they are refused.
    public var mcpElicitation: Bool?
    /// Laid over the capabilities that `initialize` declares, in the server's own words.
    public var capabilities: [String: JSONValue]?
    /// How much of each stored turn is loaded. Default `full`.
    public var historyItemsView: HistoryItemsView?
    /// Keep only references to the images, large diffs and large tool outputs of stored turns.
    public var contentByReference: Bool?
    /// Free a conversation, here and in the server, once nothing has used it for this long. By default none is freed.
    public var releaseIdleAfterMs: Int?
    /// Read the icon files of skills and plugins, and give them as data URLs.
    public var catalogIcons: Bool?
    /// Turn each Markdown image that the agent takes from the conversation's directory into a data URL.
    public var markdownImages: Bool?
    /// Record each conversation's directory before and after every turn, for `restoreFiles`. It needs git.
    public var checkpoints: Bool?
    /// Where checkpoints are kept, and how much of them.
    public var checkpointStore: CheckpointStoreOptions?
    /// How long one of the host's hooks may take before it counts as having blocked. Default 60,000.
    public var hookTimeoutMs: Int?
    /// ``requestTimeoutMs`` as a `Duration`.
    public var requestTimeout: Duration? { get { requestTimeoutMs.flatMap { Duration.milliseconds($0) } } set { requestTimeoutMs = newValue?.wholeMilliseconds } }
    /// ``reconnectDelayMs`` as a `Duration`.
    public var reconnectDelay: Duration? { get { reconnectDelayMs.flatMap { Duration.milliseconds($0) } } set { reconnectDelayMs = newValue?.wholeMilliseconds } }
    /// ``releaseIdleAfterMs`` as a `Duration`.
    public var releaseIdleAfter: Duration? { get { releaseIdleAfterMs.flatMap { Duration.milliseconds($0) } } set { releaseIdleAfterMs = newValue?.wholeMilliseconds } }
    /// ``hookTimeoutMs`` as a `Duration`.
    public var hookTimeout: Duration? { get { hookTimeoutMs.flatMap { Duration.milliseconds($0) } } set { hookTimeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        cwd: String? = nil,
        codexHome: String? = nil,
        clientInfo: ClientInfo? = nil,
        approvalPreset: ApprovalPreset? = nil,
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        conversationDefaults: ConversationDefaults? = nil,
        conversationLimit: Int? = nil,
        autoSelectFirstConversation: Bool? = nil,
        loadingStrategy: LoadingStrategy? = nil,
        useConfiguredModelProvider: Bool? = nil,
        mcpServers: [McpServer]? = nil,
        transport: TransportOptions? = nil,
        requestTimeoutMs: Int? = nil,
        reconnect: Bool? = nil,
        reconnectDelayMs: Int? = nil,
        reconnectAttempts: Int? = nil,
        replayBytes: Int? = nil,
        maxLagBytes: Int? = nil,
        trustProject: Bool? = nil,
        useConfiguredAccess: Bool? = nil,
        streamReasoning: Bool? = nil,
        mcpElicitation: Bool? = nil,
        capabilities: [String: JSONValue]? = nil,
        historyItemsView: HistoryItemsView? = nil,
        contentByReference: Bool? = nil,
        releaseIdleAfterMs: Int? = nil,
        catalogIcons: Bool? = nil,
        markdownImages: Bool? = nil,
        checkpoints: Bool? = nil,
        checkpointStore: CheckpointStoreOptions? = nil,
        hookTimeoutMs: Int? = nil
    ) {
        self.cwd = cwd
        self.codexHome = codexHome
        self.clientInfo = clientInfo
        self.approvalPreset = approvalPreset
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.conversationDefaults = conversationDefaults
        self.conversationLimit = conversationLimit
        self.autoSelectFirstConversation = autoSelectFirstConversation
        self.loadingStrategy = loadingStrategy
        self.useConfiguredModelProvider = useConfiguredModelProvider
        self.mcpServers = mcpServers
        self.transport = transport
        self.requestTimeoutMs = requestTimeoutMs
        self.reconnect = reconnect
        self.reconnectDelayMs = reconnectDelayMs
        self.reconnectAttempts = reconnectAttempts
        self.replayBytes = replayBytes
        self.maxLagBytes = maxLagBytes
        self.trustProject = trustProject
        self.useConfiguredAccess = useConfiguredAccess
        self.streamReasoning = streamReasoning
        self.mcpElicitation = mcpElicitation
        self.capabilities = capabilities
        self.historyItemsView = historyItemsView
        self.contentByReference = contentByReference
        self.releaseIdleAfterMs = releaseIdleAfterMs
        self.catalogIcons = catalogIcons
        self.markdownImages = markdownImages
        self.checkpoints = checkpoints
        self.checkpointStore = checkpointStore
        self.hookTimeoutMs = hookTimeoutMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        cwd: (any PathConvertible)? = nil,
        codexHome: (any PathConvertible)? = nil,
        clientInfo: ClientInfo? = nil,
        approvalPreset: ApprovalPreset? = nil,
        approvalMode: ApprovalMode? = nil,
        permissionMode: PermissionMode? = nil,
        conversationDefaults: ConversationDefaults? = nil,
        conversationLimit: Int? = nil,
        autoSelectFirstConversation: Bool? = nil,
        loadingStrategy: LoadingStrategy? = nil,
        useConfiguredModelProvider: Bool? = nil,
        mcpServers: [McpServer]? = nil,
        transport: TransportOptions? = nil,
        requestTimeout: Duration? = nil,
        reconnect: Bool? = nil,
        reconnectDelay: Duration? = nil,
        reconnectAttempts: Int? = nil,
        replayBytes: Int? = nil,
        maxLagBytes: Int? = nil,
        trustProject: Bool? = nil,
        useConfiguredAccess: Bool? = nil,
        streamReasoning: Bool? = nil,
        mcpElicitation: Bool? = nil,
        capabilities: [String: JSONValue]? = nil,
        historyItemsView: HistoryItemsView? = nil,
        contentByReference: Bool? = nil,
        releaseIdleAfter: Duration? = nil,
        catalogIcons: Bool? = nil,
        markdownImages: Bool? = nil,
        checkpoints: Bool? = nil,
        checkpointStore: CheckpointStoreOptions? = nil,
        hookTimeout: Duration? = nil
    ) {
        self.cwd = cwd?.pathText
        self.codexHome = codexHome?.pathText
        self.clientInfo = clientInfo
        self.approvalPreset = approvalPreset
        self.approvalMode = approvalMode
        self.permissionMode = permissionMode
        self.conversationDefaults = conversationDefaults
        self.conversationLimit = conversationLimit
        self.autoSelectFirstConversation = autoSelectFirstConversation
        self.loadingStrategy = loadingStrategy
        self.useConfiguredModelProvider = useConfiguredModelProvider
        self.mcpServers = mcpServers
        self.transport = transport
        self.requestTimeoutMs = requestTimeout?.wholeMilliseconds
        self.reconnect = reconnect
        self.reconnectDelayMs = reconnectDelay?.wholeMilliseconds
        self.reconnectAttempts = reconnectAttempts
        self.replayBytes = replayBytes
        self.maxLagBytes = maxLagBytes
        self.trustProject = trustProject
        self.useConfiguredAccess = useConfiguredAccess
        self.streamReasoning = streamReasoning
        self.mcpElicitation = mcpElicitation
        self.capabilities = capabilities
        self.historyItemsView = historyItemsView
        self.contentByReference = contentByReference
        self.releaseIdleAfterMs = releaseIdleAfter?.wholeMilliseconds
        self.catalogIcons = catalogIcons
        self.markdownImages = markdownImages
        self.checkpoints = checkpoints
        self.checkpointStore = checkpointStore
        self.hookTimeoutMs = hookTimeout?.wholeMilliseconds
    }
}

extension SurfaceOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
        self.codexHome = try fields.optional("codexHome")
        self.clientInfo = try fields.optional("clientInfo")
        self.approvalPreset = try fields.optional("approvalPreset")
        self.approvalMode = try fields.optional("approvalMode")
        self.permissionMode = try fields.optional("permissionMode")
        self.conversationDefaults = try fields.optional("conversationDefaults")
        self.conversationLimit = try fields.optional("conversationLimit")
        self.autoSelectFirstConversation = try fields.optional("autoSelectFirstConversation")
        self.loadingStrategy = try fields.optional("loadingStrategy")
        self.useConfiguredModelProvider = try fields.optional("useConfiguredModelProvider")
        self.mcpServers = try fields.optional("mcpServers")
        self.transport = try fields.optional("transport")
        self.requestTimeoutMs = try fields.optional("requestTimeoutMs")
        self.reconnect = try fields.optional("reconnect")
        self.reconnectDelayMs = try fields.optional("reconnectDelayMs")
        self.reconnectAttempts = try fields.optional("reconnectAttempts")
        self.replayBytes = try fields.optional("replayBytes")
        self.maxLagBytes = try fields.optional("maxLagBytes")
        self.trustProject = try fields.optional("trustProject")
        self.useConfiguredAccess = try fields.optional("useConfiguredAccess")
        self.streamReasoning = try fields.optional("streamReasoning")
        self.mcpElicitation = try fields.optional("mcpElicitation")
        self.capabilities = try fields.optional("capabilities")
        self.historyItemsView = try fields.optional("historyItemsView")
        self.contentByReference = try fields.optional("contentByReference")
        self.releaseIdleAfterMs = try fields.optional("releaseIdleAfterMs")
        self.catalogIcons = try fields.optional("catalogIcons")
        self.markdownImages = try fields.optional("markdownImages")
        self.checkpoints = try fields.optional("checkpoints")
        self.checkpointStore = try fields.optional("checkpointStore")
        self.hookTimeoutMs = try fields.optional("hookTimeoutMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("cwd", self.cwd)
        try fields.setIfPresent("codexHome", self.codexHome)
        try fields.setIfPresent("clientInfo", self.clientInfo)
        try fields.setIfPresent("approvalPreset", self.approvalPreset)
        try fields.setIfPresent("approvalMode", self.approvalMode)
        try fields.setIfPresent("permissionMode", self.permissionMode)
        try fields.setIfPresent("conversationDefaults", self.conversationDefaults)
        try fields.setIfPresent("conversationLimit", self.conversationLimit)
        try fields.setIfPresent("autoSelectFirstConversation", self.autoSelectFirstConversation)
        try fields.setIfPresent("loadingStrategy", self.loadingStrategy)
        try fields.setIfPresent("useConfiguredModelProvider", self.useConfiguredModelProvider)
        try fields.setIfPresent("mcpServers", self.mcpServers)
        try fields.setIfPresent("transport", self.transport)
        try fields.setIfPresent("requestTimeoutMs", self.requestTimeoutMs)
        try fields.setIfPresent("reconnect", self.reconnect)
        try fields.setIfPresent("reconnectDelayMs", self.reconnectDelayMs)
        try fields.setIfPresent("reconnectAttempts", self.reconnectAttempts)
        try fields.setIfPresent("replayBytes", self.replayBytes)
        try fields.setIfPresent("maxLagBytes", self.maxLagBytes)
        try fields.setIfPresent("trustProject", self.trustProject)
        try fields.setIfPresent("useConfiguredAccess", self.useConfiguredAccess)
        try fields.setIfPresent("streamReasoning", self.streamReasoning)
        try fields.setIfPresent("mcpElicitation", self.mcpElicitation)
        try fields.setIfPresent("capabilities", self.capabilities)
        try fields.setIfPresent("historyItemsView", self.historyItemsView)
        try fields.setIfPresent("contentByReference", self.contentByReference)
        try fields.setIfPresent("releaseIdleAfterMs", self.releaseIdleAfterMs)
        try fields.setIfPresent("catalogIcons", self.catalogIcons)
        try fields.setIfPresent("markdownImages", self.markdownImages)
        try fields.setIfPresent("checkpoints", self.checkpoints)
        try fields.setIfPresent("checkpointStore", self.checkpointStore)
        try fields.setIfPresent("hookTimeoutMs", self.hookTimeoutMs)
    }
}

/// A host tool as the model sees it.
public struct ToolDefinition: Hashable, Sendable {
    /// Unique among the surface's tools.
    public var name: String
    /// When and how to use it.
    public var description: String
    /// A JSON Schema of its arguments.
    public var inputSchema: JSONValue
    /// Keep it out of the prompt until the model searches for it.
    public var deferLoading: Bool?
    /// How long a call may take. After that it is cancelled, and the model is told so. By default no limit.
    public var timeoutMs: Int?
    /// ``timeoutMs`` as a `Duration`.
    public var timeout: Duration? { get { timeoutMs.flatMap { Duration.milliseconds($0) } } set { timeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        name: String,
        description: String,
        inputSchema: JSONValue,
        deferLoading: Bool? = nil,
        timeoutMs: Int? = nil
    ) {
        self.name = name
        self.description = description
        self.inputSchema = inputSchema
        self.deferLoading = deferLoading
        self.timeoutMs = timeoutMs
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        name: String,
        description: String,
        inputSchema: JSONValue,
        deferLoading: Bool? = nil,
        timeout: Duration? = nil
    ) {
        self.name = name
        self.description = description
        self.inputSchema = inputSchema
        self.deferLoading = deferLoading
        self.timeoutMs = timeout?.wholeMilliseconds
    }
}

extension ToolDefinition: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.required("name")
        self.description = try fields.required("description")
        self.inputSchema = try fields.required("inputSchema")
        self.deferLoading = try fields.optional("deferLoading")
        self.timeoutMs = try fields.optional("timeoutMs")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("name", self.name)
        try fields.set("description", self.description)
        try fields.set("inputSchema", self.inputSchema)
        try fields.setIfPresent("deferLoading", self.deferLoading)
        try fields.setIfPresent("timeoutMs", self.timeoutMs)
    }
}

/// An image in a tool's result.
public struct ToolImage: Hashable, Sendable {
    /// A data URL.
    public var imageUrl: String

    /// What is nil keeps its default.
    public init(imageUrl: String) {
        self.imageUrl = imageUrl
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(imageUrl: URL) {
        self.imageUrl = imageUrl.absoluteString
    }
}

extension ToolImage: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.imageUrl = try fields.required("imageUrl")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "image")
        try fields.set("imageUrl", self.imageUrl)
    }
}

/// What a host tool returns.
public struct ToolResult: Hashable, Sendable {
    /// What the model is shown.
    public var content: [ToolContent]
    /// False tells the model that the call failed. Default true.
    public var success: Bool?

    /// What is nil keeps its default.
    public init(content: [ToolContent], success: Bool? = nil) {
        self.content = content
        self.success = success
    }
}

extension ToolResult: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.content = try fields.required("content")
        self.success = try fields.optional("success")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("content", self.content)
        try fields.setIfPresent("success", self.success)
    }
}

/// Text in a tool's result.
public struct ToolText: Hashable, Sendable {
    /// The text.
    public var text: String

    /// What is nil keeps its default.
    public init(text: String) {
        self.text = text
    }
}

extension ToolText: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.text = try fields.required("text")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "text")
        try fields.set("text", self.text)
    }
}

/// Options of `run` and `stream`: those of `sendMessage`, and how to wait.
public struct TurnOptions: Hashable, Sendable {
    /// Files and images.
    public var attachments: [Attachment]?
    /// Skills to use.
    public var skills: [SkillRef]?
    /// A model's id or name.
    public var model: String?
    /// One of that model's efforts.
    public var reasoningEffort: String?
    /// One of that model's tiers, or `default`.
    public var serviceTier: String?
    /// Whether to plan instead of acting.
    public var planMode: Bool?
    /// A JSON Schema that the answer must fit.
    public var outputSchema: JSONValue?
    /// How the user entered the prompt; not sent to the server.
    public var inputMethod: InputMethod?
    /// Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
    public var timeoutMs: Int?
    /// Who answers the requests that no handler takes. Default `deny` for `run` and `host` for `stream`.
    public var requests: RequestPolicy?
    /// Send the prompt as it is, even if it reads as a slash command.
    public var literal: Bool?
    /// How much of its reasoning the model is asked to sum up.
    public var reasoningSummary: ReasoningSummary?
    /// More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option.
    public var extraParams: [String: JSONValue]?
    /// Changes to the conversation's access, for this turn alone. A steer cannot have any.
    public var access: AccessOptions?
    /// Images and audio that are not attached files, and mentions of apps.
    public var inputs: [PromptInput]?
    /// Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with its sub-agents.
    public var maxTokens: Int?
    /// Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
    public var retry: RetryOptions?
    /// The prompt as text and mentions. The prompt itself is then their visible text.
    public var content: [PromptPart]?
    /// ``timeoutMs`` as a `Duration`.
    public var timeout: Duration? { get { timeoutMs.flatMap { Duration.milliseconds($0) } } set { timeoutMs = newValue?.wholeMilliseconds } }

    /// What is nil keeps its default.
    public init(
        attachments: [Attachment]? = nil,
        skills: [SkillRef]? = nil,
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        planMode: Bool? = nil,
        outputSchema: JSONValue? = nil,
        inputMethod: InputMethod? = nil,
        timeoutMs: Int? = nil,
        requests: RequestPolicy? = nil,
        literal: Bool? = nil,
        reasoningSummary: ReasoningSummary? = nil,
        extraParams: [String: JSONValue]? = nil,
        access: AccessOptions? = nil,
        inputs: [PromptInput]? = nil,
        maxTokens: Int? = nil,
        retry: RetryOptions? = nil,
        content: [PromptPart]? = nil
    ) {
        self.attachments = attachments
        self.skills = skills
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.planMode = planMode
        self.outputSchema = outputSchema
        self.inputMethod = inputMethod
        self.timeoutMs = timeoutMs
        self.requests = requests
        self.literal = literal
        self.reasoningSummary = reasoningSummary
        self.extraParams = extraParams
        self.access = access
        self.inputs = inputs
        self.maxTokens = maxTokens
        self.retry = retry
        self.content = content
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        attachments: [Attachment]? = nil,
        skills: [SkillRef]? = nil,
        model: String? = nil,
        reasoningEffort: String? = nil,
        serviceTier: String? = nil,
        planMode: Bool? = nil,
        outputSchema: JSONValue? = nil,
        inputMethod: InputMethod? = nil,
        timeout: Duration? = nil,
        requests: RequestPolicy? = nil,
        literal: Bool? = nil,
        reasoningSummary: ReasoningSummary? = nil,
        extraParams: [String: JSONValue]? = nil,
        access: AccessOptions? = nil,
        inputs: [PromptInput]? = nil,
        maxTokens: Int? = nil,
        retry: RetryOptions? = nil,
        content: [PromptPart]? = nil
    ) {
        self.attachments = attachments
        self.skills = skills
        self.model = model
        self.reasoningEffort = reasoningEffort
        self.serviceTier = serviceTier
        self.planMode = planMode
        self.outputSchema = outputSchema
        self.inputMethod = inputMethod
        self.timeoutMs = timeout?.wholeMilliseconds
        self.requests = requests
        self.literal = literal
        self.reasoningSummary = reasoningSummary
        self.extraParams = extraParams
        self.access = access
        self.inputs = inputs
        self.maxTokens = maxTokens
        self.retry = retry
        self.content = content
    }
}

extension TurnOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.attachments = try fields.optional("attachments")
        self.skills = try fields.optional("skills")
        self.model = try fields.optional("model")
        self.reasoningEffort = try fields.optional("reasoningEffort")
        self.serviceTier = try fields.optional("serviceTier")
        self.planMode = try fields.optional("planMode")
        self.outputSchema = try fields.ifPresent("outputSchema")
        self.inputMethod = try fields.optional("inputMethod")
        self.timeoutMs = try fields.optional("timeoutMs")
        self.requests = try fields.optional("requests")
        self.literal = try fields.optional("literal")
        self.reasoningSummary = try fields.optional("reasoningSummary")
        self.extraParams = try fields.optional("extraParams")
        self.access = try fields.optional("access")
        self.inputs = try fields.optional("inputs")
        self.maxTokens = try fields.optional("maxTokens")
        self.retry = try fields.optional("retry")
        self.content = try fields.optional("content")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("attachments", self.attachments)
        try fields.setIfPresent("skills", self.skills)
        try fields.setIfPresent("model", self.model)
        try fields.setIfPresent("reasoningEffort", self.reasoningEffort)
        try fields.setIfPresent("serviceTier", self.serviceTier)
        try fields.setIfPresent("planMode", self.planMode)
        try fields.setIfPresent("outputSchema", self.outputSchema)
        try fields.setIfPresent("inputMethod", self.inputMethod)
        try fields.setIfPresent("timeoutMs", self.timeoutMs)
        try fields.setIfPresent("requests", self.requests)
        try fields.setIfPresent("literal", self.literal)
        try fields.setIfPresent("reasoningSummary", self.reasoningSummary)
        try fields.setIfPresent("extraParams", self.extraParams)
        try fields.setIfPresent("access", self.access)
        try fields.setIfPresent("inputs", self.inputs)
        try fields.setIfPresent("maxTokens", self.maxTokens)
        try fields.setIfPresent("retry", self.retry)
        try fields.setIfPresent("content", self.content)
    }
}

/// A running server's unix socket. The surface never starts or stops that server.
public struct UnixSocketTransport: Hashable, Sendable {
    /// The socket. By default `app-server-control/app-server-control.sock` in the Codex home.
    public var socketPath: String?
    /// The Codex home that holds the default socket.
    public var codexHome: String?
    /// The largest message read from the server. Default 64 MiB.
    public var maxFrameBytes: Int?

    /// What is nil keeps its default.
    public init(socketPath: String? = nil, codexHome: String? = nil, maxFrameBytes: Int? = nil) {
        self.socketPath = socketPath
        self.codexHome = codexHome
        self.maxFrameBytes = maxFrameBytes
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        socketPath: (any PathConvertible)? = nil,
        codexHome: (any PathConvertible)? = nil,
        maxFrameBytes: Int? = nil
    ) {
        self.socketPath = socketPath?.pathText
        self.codexHome = codexHome?.pathText
        self.maxFrameBytes = maxFrameBytes
    }
}

extension UnixSocketTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.socketPath = try fields.optional("socketPath")
        self.codexHome = try fields.optional("codexHome")
        self.maxFrameBytes = try fields.optional("maxFrameBytes")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "unixSocket")
        try fields.setIfPresent("socketPath", self.socketPath)
        try fields.setIfPresent("codexHome", self.codexHome)
        try fields.setIfPresent("maxFrameBytes", self.maxFrameBytes)
    }
}

/// Audio that travels between the host's own WebRTC connection and the provider.
public struct WebRtcTransport: Hashable, Sendable {
    /// The offer. It needs an audio track and a data channel named `oai-events`.
    public var sdp: String

    /// What is nil keeps its default.
    public init(sdp: String) {
        self.sdp = sdp
    }
}

extension WebRtcTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.sdp = try fields.required("sdp")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "webrtc")
        try fields.set("sdp", self.sdp)
    }
}

/// A running server's address. The surface never starts or stops that server.
public struct WebSocketTransport: Hashable, Sendable {
    /// A `ws://` or `wss://` URL.
    public var url: String
    /// Sent in the `Authorization` header.
    public var bearerToken: Secret?
    /// Allows the token to travel unencrypted beyond loopback.
    public var allowInsecureToken: Bool?
    /// A PEM file with a certificate authority to trust besides the system's.
    public var caCertificate: String?
    /// The largest message read from the server. Default 64 MiB.
    public var maxFrameBytes: Int?

    /// What is nil keeps its default.
    public init(
        url: String,
        bearerToken: Secret? = nil,
        allowInsecureToken: Bool? = nil,
        caCertificate: String? = nil,
        maxFrameBytes: Int? = nil
    ) {
        self.url = url
        self.bearerToken = bearerToken
        self.allowInsecureToken = allowInsecureToken
        self.caCertificate = caCertificate
        self.maxFrameBytes = maxFrameBytes
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(
        url: URL,
        bearerToken: Secret? = nil,
        allowInsecureToken: Bool? = nil,
        caCertificate: (any PathConvertible)? = nil,
        maxFrameBytes: Int? = nil
    ) {
        self.url = url.absoluteString
        self.bearerToken = bearerToken
        self.allowInsecureToken = allowInsecureToken
        self.caCertificate = caCertificate?.pathText
        self.maxFrameBytes = maxFrameBytes
    }
}

extension WebSocketTransport: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.url = try fields.required("url")
        self.bearerToken = try fields.optional("bearerToken")
        self.allowInsecureToken = try fields.optional("allowInsecureToken")
        self.caCertificate = try fields.optional("caCertificate")
        self.maxFrameBytes = try fields.optional("maxFrameBytes")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.set("type", "webSocket")
        try fields.set("url", self.url)
        try fields.setIfPresent("bearerToken", self.bearerToken)
        try fields.setIfPresent("allowInsecureToken", self.allowInsecureToken)
        try fields.setIfPresent("caCertificate", self.caCertificate)
        try fields.setIfPresent("maxFrameBytes", self.maxFrameBytes)
    }
}

/// How the sandbox on Windows is set up.
public struct WindowsSandboxOptions: Hashable, Sendable {
    /// The directory that the agent will work in. By default that of a new conversation.
    public var cwd: String?

    /// What is nil keeps its default.
    public init(cwd: String? = nil) {
        self.cwd = cwd
    }

    /// The same, with `URL`s and `Duration`s.
    @_disfavoredOverload
    public init(cwd: (any PathConvertible)? = nil) {
        self.cwd = cwd?.pathText
    }
}

extension WindowsSandboxOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.cwd = try fields.optional("cwd")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("cwd", self.cwd)
    }
}

/// Options of `writeConfig`.
public struct WriteConfigOptions: Hashable, Sendable {
    /// Add a table's keys to the table that is there, instead of replacing it.
    public var merge: Bool?

    /// What is nil keeps its default.
    public init(merge: Bool? = nil) {
        self.merge = merge
    }
}

extension WriteConfigOptions: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.merge = try fields.optional("merge")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.setIfPresent("merge", self.merge)
    }
}
