import Observation

/// A surface's live state, for a conversation list, a sign-in sheet or a model picker to bind to. It holds no
/// transcript; a ``ConversationModel`` follows one conversation.
///
/// Each property redraws only its own readers. The model follows its surface until it is released.
@MainActor @Observable
public final class SurfaceModel {
    /// The surface to call actions on.
    public let surface: CodexSurface
    /// Whether the surface is connected.
    public private(set) var status = SurfaceStatus.idle
    /// Who is signed in.
    public private(set) var authentication = Authentication()
    /// The known conversations, latest first. A row is the same object for as long as its conversation is listed.
    public private(set) var conversations: [SummaryModel] = []
    /// The selected conversation.
    public private(set) var activeConversationId: String?
    /// The models on offer.
    public private(set) var models: [Model] = []
    /// Whether `models` is loaded.
    public private(set) var modelCatalogStatus = Snapshot().modelCatalogStatus
    /// The installed plugins.
    public private(set) var plugins: [Plugin] = []
    /// Whether `plugins` is loaded.
    public private(set) var pluginCatalogStatus = Snapshot().pluginCatalogStatus
    /// The account's usage limits.
    public private(set) var rateLimits: RateLimits?

    @ObservationIgnored private var state = Snapshot()
    private let feed: Listener

    /// Starts to follow the surface, and does not connect it. With `maxFrameRate`, the model changes at most that many
    /// times a second.
    public init(_ surface: CodexSurface, maxFrameRate: Int? = nil) throws {
        let (pause, snapshot) = (try Duration.frame(at: maxFrameRate), try surface.getSnapshot())
        self.surface = surface
        feed = surface.follow()
        show(snapshot)
        feed.startModel(pause: pause) { [weak self] batch in
            guard let self else { return }
            if let snapshot = batch.snapshot { state = snapshot }
            if let changes = batch.changes { try state.apply(changes) }
            show(state)
        }
    }

    /// Shows a saved or made-up snapshot with no server, as in a preview. Its surface's actions throw `closed`.
    public init(snapshot: Snapshot) throws {
        surface = try CodexSurface.closed()
        feed = surface.follow()
        feed.stop()
        show(snapshot)
    }

    deinit {
        feed.stop()
    }

    /// Waits until the model shows every event published before this call. It throws only `cancelled`.
    public func caughtUp() async throws {
        try await feed.caughtUp()
    }

    private func show(_ snapshot: Snapshot) {
        update(\.status, of: self, to: snapshot.status)
        update(\.authentication, of: self, to: snapshot.authentication)
        update(\.activeConversationId, of: self, to: snapshot.activeConversationId)
        update(\.models, of: self, to: snapshot.models)
        update(\.modelCatalogStatus, of: self, to: snapshot.modelCatalogStatus)
        update(\.plugins, of: self, to: snapshot.plugins)
        update(\.pluginCatalogStatus, of: self, to: snapshot.pluginCatalogStatus)
        update(\.rateLimits, of: self, to: snapshot.rateLimits)

        let known = Dictionary(conversations.map { ($0.id, $0) }) { first, _ in first }
        let rows = snapshot.conversations.map { summary in
            let row = known[summary.id] ?? SummaryModel(summary)
            update(\.summary, of: row, to: summary)
            update(\.activity, of: row, to: snapshot.conversationActivity?[summary.id])
            return row
        }
        if !rows.elementsEqual(conversations, by: ===) { conversations = rows }
    }

    /// Observation would report a write even of an equal value.
    private func update<Owner: AnyObject, Value: Equatable>(
        _ property: ReferenceWritableKeyPath<Owner, Value>, of owner: Owner, to value: Value
    ) {
        if owner[keyPath: property] != value { owner[keyPath: property] = value }
    }
}

/// One row of a ``SurfaceModel``. Only the views that read this row are redrawn when it changes.
@MainActor @Observable
public final class SummaryModel: Identifiable {
    /// The conversation's id.
    public nonisolated let id: String
    /// Its title, directory and times.
    public fileprivate(set) var summary: ConversationSummary
    /// Whether it is busy, has failed or waits for the user; nil while it is idle.
    public fileprivate(set) var activity: ConversationActivity?

    /// For a preview of one row.
    public init(_ summary: ConversationSummary, activity: ConversationActivity? = nil) {
        id = summary.id
        self.summary = summary
        self.activity = activity
    }
}
