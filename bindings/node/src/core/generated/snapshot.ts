// Generated from the Rust model by `cargo xtask generate`. Do not edit.

/** The keys that a snapshot leaves out while they have no value. */
export const optionalSnapshotFields: readonly string[] = ['streamId', 'access', 'subagentRequests', 'conversationActivity'];
