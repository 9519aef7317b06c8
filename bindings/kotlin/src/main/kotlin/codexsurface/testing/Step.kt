package codexsurface.testing

import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive

/** What the model does in answer to one request. */
public class Step private constructor(internal val json: JsonElement) {
    private constructor(vararg fields: Pair<String, JsonElement>) : this(JsonObject(fields.toMap()))

    override fun toString(): String = json.toString()

    /** The kinds of step. */
    public companion object {
        /** Answers, which ends the turn. */
        @JvmStatic
        public fun say(text: String): Step = say(JsonPrimitive(text))

        /** Answers with JSON, which ends the turn. */
        @JvmStatic
        public fun say(json: JsonElement): Step = Step("say" to json)

        /** Sums up its reasoning. It goes [together] with another step. */
        @JvmStatic
        public fun think(summary: String): Step = Step("think" to JsonPrimitive(summary))

        /** Runs a command. With [escalate] it asks to leave the sandbox, which needs approval. */
        @JvmStatic
        @JvmOverloads
        public fun shell(command: String, escalate: Boolean = false): Step =
            Step("shell" to JsonPrimitive(command), "escalate" to JsonPrimitive(escalate))

        /** Applies a patch in Codex's format, such as `*** Add File: a.txt\n+one`. */
        @JvmStatic
        public fun patch(patch: String): Step = Step("patch" to JsonPrimitive(patch))

        /** Calls a tool, written `name` or `namespace.name`. */
        @JvmStatic
        public fun tool(name: String, arguments: JsonElement): Step =
            Step("tool" to JsonPrimitive(name), "arguments" to arguments)

        /** Calls a tool with the JSON text of its arguments. */
        @JvmStatic
        @JvmOverloads
        public fun tool(name: String, arguments: String = "{}"): Step = tool(name, JsonPrimitive(arguments))

        /** Fails with an HTTP status such as 429. */
        @JvmStatic
        public fun fail(status: Int): Step = Step("fail" to JsonPrimitive(status))

        /** Fails with an error code of the API, such as `context_length_exceeded`. */
        @JvmStatic
        public fun fail(code: String): Step = Step("fail" to JsonPrimitive(code))

        /** Does several things in one response. */
        @JvmStatic
        public fun together(vararg steps: Step): Step = Step(JsonArray(steps.map { it.json }))
    }
}

/** One request to the model, as a script that is a function gets it. */
public class ModelRequest internal constructor(
    /** The text of the last prompt. */
    public val prompt: String,
    /** What each command, patch and tool has given back since that prompt, oldest first. */
    public val toolResults: List<String>,
    /** The whole request, as the Responses API takes it. */
    public val body: JsonObject,
)

/** Why a lab did not start, or what went wrong while it ran. */
public class LabError internal constructor(message: String, cause: Throwable? = null) : AssertionError(message, cause)
