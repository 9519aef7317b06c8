// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.decodeFromJsonElement

internal fun Snapshot.withField(key: String, value: JsonElement): Snapshot =
    when (key) {
        "seq" -> copy(seq = CodexJson.decodeFromJsonElement(value))
        "streamId" -> copy(streamId = CodexJson.decodeFromJsonElement(value))
        "status" -> copy(status = CodexJson.decodeFromJsonElement(value))
        "authentication" -> copy(authentication = CodexJson.decodeFromJsonElement(value))
        "conversations" -> copy(conversations = CodexJson.decodeFromJsonElement(value))
        "activeConversationId" -> copy(activeConversationId = CodexJson.decodeFromJsonElement(value))
        "models" -> copy(models = CodexJson.decodeFromJsonElement(value))
        "modelCatalogStatus" -> copy(modelCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "plugins" -> copy(plugins = CodexJson.decodeFromJsonElement(value))
        "pluginCatalogStatus" -> copy(pluginCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "rateLimits" -> copy(rateLimits = CodexJson.decodeFromJsonElement(value))
        "messages" -> copy(messages = CodexJson.decodeFromJsonElement(value))
        "turns" -> copy(turns = CodexJson.decodeFromJsonElement(value))
        "turnIds" -> copy(turnIds = CodexJson.decodeFromJsonElement(value))
        "activeTurnId" -> copy(activeTurnId = CodexJson.decodeFromJsonElement(value))
        "queuedPrompts" -> copy(queuedPrompts = CodexJson.decodeFromJsonElement(value))
        "historyLoading" -> copy(historyLoading = CodexJson.decodeFromJsonElement(value))
        "historyState" -> copy(historyState = CodexJson.decodeFromJsonElement(value))
        "busy" -> copy(busy = CodexJson.decodeFromJsonElement(value))
        "threadStatus" -> copy(threadStatus = CodexJson.decodeFromJsonElement(value))
        "error" -> copy(error = CodexJson.decodeFromJsonElement(value))
        "approvals" -> copy(approvals = CodexJson.decodeFromJsonElement(value))
        "clientRequests" -> copy(clientRequests = CodexJson.decodeFromJsonElement(value))
        "answeredClientRequestIds" -> copy(answeredClientRequestIds = CodexJson.decodeFromJsonElement(value))
        "approvalPreset" -> copy(approvalPreset = CodexJson.decodeFromJsonElement(value))
        "selectedModelId" -> copy(selectedModelId = CodexJson.decodeFromJsonElement(value))
        "selectedReasoningEffort" -> copy(selectedReasoningEffort = CodexJson.decodeFromJsonElement(value))
        "selectedServiceTier" -> copy(selectedServiceTier = CodexJson.decodeFromJsonElement(value))
        "planMode" -> copy(planMode = CodexJson.decodeFromJsonElement(value))
        "skills" -> copy(skills = CodexJson.decodeFromJsonElement(value))
        "skillCatalogStatus" -> copy(skillCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "permissionProfiles" -> copy(permissionProfiles = CodexJson.decodeFromJsonElement(value))
        "approvalPresets" -> copy(approvalPresets = CodexJson.decodeFromJsonElement(value))
        "executionPlan" -> copy(executionPlan = CodexJson.decodeFromJsonElement(value))
        "contextUsage" -> copy(contextUsage = CodexJson.decodeFromJsonElement(value))
        "goal" -> copy(goal = CodexJson.decodeFromJsonElement(value))
        "turnGitDiff" -> copy(turnGitDiff = CodexJson.decodeFromJsonElement(value))
        else -> error("a snapshot has no field $key")
    }
