// Generated from the Rust model by `cargo xtask generate`. Do not edit.
package codexsurface

import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.decodeFromJsonElement
import kotlinx.serialization.json.encodeToJsonElement

internal fun Snapshot.withField(key: String, value: JsonElement, kept: List<KeptRun>?, entry: String?): Snapshot =
    when (key) {
        "seq" -> copy(seq = CodexJson.decodeFromJsonElement(value))
        "streamId" -> copy(streamId = CodexJson.decodeFromJsonElement(value))
        "status" -> copy(status = CodexJson.decodeFromJsonElement(value))
        "authentication" -> copy(authentication = CodexJson.decodeFromJsonElement(value))
        "conversations" -> copy(conversations = restore(conversations, kept, CodexJson.decodeFromJsonElement(value)))
        "activeConversationId" -> copy(activeConversationId = CodexJson.decodeFromJsonElement(value))
        "models" -> copy(models = restore(models, kept, CodexJson.decodeFromJsonElement(value)))
        "modelCatalogStatus" -> copy(modelCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "plugins" -> copy(plugins = restore(plugins, kept, CodexJson.decodeFromJsonElement(value)))
        "pluginCatalogStatus" -> copy(pluginCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "rateLimits" -> copy(rateLimits = CodexJson.decodeFromJsonElement(value))
        "messages" -> copy(messages = restore(messages, kept, CodexJson.decodeFromJsonElement(value)))
        "turns" -> copy(turns = restore(turns, kept, CodexJson.decodeFromJsonElement(value)))
        "turnIds" -> copy(turnIds = restore(turnIds, kept, CodexJson.decodeFromJsonElement(value)))
        "activeTurnId" -> copy(activeTurnId = CodexJson.decodeFromJsonElement(value))
        "queuedPrompts" -> copy(queuedPrompts = restore(queuedPrompts, kept, CodexJson.decodeFromJsonElement(value)))
        "historyLoading" -> copy(historyLoading = CodexJson.decodeFromJsonElement(value))
        "historyState" -> copy(historyState = CodexJson.decodeFromJsonElement(value))
        "busy" -> copy(busy = CodexJson.decodeFromJsonElement(value))
        "threadStatus" -> copy(threadStatus = CodexJson.decodeFromJsonElement(value))
        "error" -> copy(error = CodexJson.decodeFromJsonElement(value))
        "approvals" -> copy(approvals = restore(approvals, kept, CodexJson.decodeFromJsonElement(value)))
        "clientRequests" -> copy(clientRequests = restore(clientRequests, kept, CodexJson.decodeFromJsonElement(value)))
        "answeredClientRequestIds" -> copy(answeredClientRequestIds = restore(answeredClientRequestIds, kept, CodexJson.decodeFromJsonElement(value)))
        "approvalPreset" -> copy(approvalPreset = CodexJson.decodeFromJsonElement(value))
        "selectedModelId" -> copy(selectedModelId = CodexJson.decodeFromJsonElement(value))
        "selectedReasoningEffort" -> copy(selectedReasoningEffort = CodexJson.decodeFromJsonElement(value))
        "selectedServiceTier" -> copy(selectedServiceTier = CodexJson.decodeFromJsonElement(value))
        "planMode" -> copy(planMode = CodexJson.decodeFromJsonElement(value))
        "skills" -> copy(skills = restore(skills, kept, CodexJson.decodeFromJsonElement(value)))
        "skillCatalogStatus" -> copy(skillCatalogStatus = CodexJson.decodeFromJsonElement(value))
        "permissionProfiles" -> copy(permissionProfiles = restore(permissionProfiles, kept, CodexJson.decodeFromJsonElement(value)))
        "approvalPresets" -> copy(approvalPresets = restore(approvalPresets, kept, CodexJson.decodeFromJsonElement(value)))
        "executionPlan" -> copy(executionPlan = CodexJson.decodeFromJsonElement(value))
        "contextUsage" -> copy(contextUsage = CodexJson.decodeFromJsonElement(value))
        "goal" -> copy(goal = CodexJson.decodeFromJsonElement(value))
        "turnGitDiff" -> copy(turnGitDiff = CodexJson.decodeFromJsonElement(value))
        "access" -> copy(access = CodexJson.decodeFromJsonElement(value))
        "subagentRequests" -> copy(subagentRequests = CodexJson.decodeFromJsonElement(value))
        "conversationActivity" -> copy(conversationActivity = conversationActivity.withEntry(entry, value))
        else -> error("a snapshot has no field $key")
    }

internal fun Snapshot.listField(key: String): JsonElement =
    when (key) {
        "conversations" -> CodexJson.encodeToJsonElement(conversations)
        "models" -> CodexJson.encodeToJsonElement(models)
        "plugins" -> CodexJson.encodeToJsonElement(plugins)
        "messages" -> CodexJson.encodeToJsonElement(messages)
        "turns" -> CodexJson.encodeToJsonElement(turns)
        "turnIds" -> CodexJson.encodeToJsonElement(turnIds)
        "queuedPrompts" -> CodexJson.encodeToJsonElement(queuedPrompts)
        "approvals" -> CodexJson.encodeToJsonElement(approvals)
        "clientRequests" -> CodexJson.encodeToJsonElement(clientRequests)
        "answeredClientRequestIds" -> CodexJson.encodeToJsonElement(answeredClientRequestIds)
        "skills" -> CodexJson.encodeToJsonElement(skills)
        "permissionProfiles" -> CodexJson.encodeToJsonElement(permissionProfiles)
        "approvalPresets" -> CodexJson.encodeToJsonElement(approvalPresets)
        else -> error("a snapshot has no list $key")
    }
