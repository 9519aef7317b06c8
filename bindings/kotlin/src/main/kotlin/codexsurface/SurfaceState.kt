package codexsurface

/** A surface's own state, for a conversation list, a sign-in screen or a model picker. It has no conversation's fields. */
@ConsistentCopyVisibility
public data class SurfaceState private constructor(
    /** Whether the surface is connected. */
    public val status: SurfaceStatus,
    /** Who is signed in. */
    public val authentication: Authentication,
    /** The known conversations, latest first. */
    public val conversations: List<ConversationSummary>,
    /** Each conversation that is busy, has failed or waits for the user, by id. */
    public val conversationActivity: Map<String, ConversationActivity>,
    /** The selected conversation. */
    public val activeConversationId: String?,
    /** The models on offer. */
    public val models: List<Model>,
    /** Whether [models] is loaded. */
    public val modelCatalogStatus: CatalogStatus,
    /** The installed plugins. */
    public val plugins: List<Plugin>,
    /** Whether [plugins] is loaded. */
    public val pluginCatalogStatus: CatalogStatus,
    /** The account's usage limits. */
    public val rateLimits: RateLimits?,
) {
    /** Takes those fields of a surface's snapshot, which may be a saved one. */
    public constructor(snapshot: Snapshot) : this(
        snapshot.status,
        snapshot.authentication,
        snapshot.conversations,
        snapshot.conversationActivity.orEmpty(),
        snapshot.activeConversationId,
        snapshot.models,
        snapshot.modelCatalogStatus,
        snapshot.plugins,
        snapshot.pluginCatalogStatus,
        snapshot.rateLimits,
    )
}
