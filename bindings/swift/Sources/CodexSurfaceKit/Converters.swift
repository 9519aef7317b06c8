internal import CodexSurfaceNative

// The server's threads, turns and items as messages and parts, for a host that has them from a raw request.

/// The messages of a thread that holds its `turns`, as loading it would show them.
public func codexThreadToSurfaceMessages(_ thread: JSONValue) throws -> [Message] {
    try convert("thread_to_messages", ["thread": thread])
}

/// The messages of one turn of a thread.
public func codexTurnToSurfaceMessages(threadId: String, turn: JSONValue) throws -> [Message] {
    try convert("turn_to_messages", ["threadId": threadId, "turn": turn])
}

/// One item as a message of its own, or nil if it shows nothing. Of `turn` it needs `id`, `status` and `startedAt`.
public func codexItemToSurfaceMessage(threadId: String, turn: JSONValue, item: JSONValue) throws -> Message? {
    try convert("item_to_message", ["threadId": threadId, "turn": turn, "item": item])
}

/// The tool part of an item, or nil if it is no tool call. `cwd` is noted in the metadata of a patch.
public func codexItemToToolPart(
    _ item: JSONValue, cwd: String? = nil, includeCommandOutput: Bool = true
) throws -> ToolPart? {
    try convert("item_to_tool_part", ["item": item, "cwd": cwd, "includeCommandOutput": includeCommandOutput])
}

/// The image of a completed `imageGeneration` item, or nil for any other item.
public func codexItemToMediaPart(_ item: JSONValue) throws -> MediaPart? {
    try convert("item_to_media_part", ["item": item])
}

private func convert<Value: Decodable>(_ name: String, _ members: Arguments) throws -> Value {
    let arguments = try Coding.object(members)
    return try Coding.decode(native { try nativeCallStatic(name: name, argsJson: arguments) })
}
