//! One data class for each event type, and the table that finds its serializer.

use codex_surface_generate::{Api, EventType, Identity};

use crate::syntax::kdoc;

const ENVELOPE: &str = "    override val seq: Long,
    override val occurredAt: @Serializable(InstantSerializer::class) Instant,
    override val origin: Origin,
";
const CONVERSATION: &str = "    override val conversationId: String,\n";
const TURN: &str = "    override val turnId: String,\n";
const MAYBE_TURN: &str = "    @EncodeDefault(EncodeDefault.Mode.NEVER) override val turnId: String? = null,\n";
const PREVIOUS: &str = "    @EncodeDefault(EncodeDefault.Mode.NEVER) override val prevSeq: Long? = null,\n";

pub fn events(api: &Api) -> String {
    let classes: String = api.events.iter().map(class).collect();
    let arms =
        api.events.iter().map(|event| format!("        {:?} -> {}Event.serializer()\n", event.value, event.name));
    let head = "internal fun eventSerializer(type: String): KSerializer<out CodexEvent>? =\n    when (type) {\n";
    format!("{classes}{head}{}        else -> null\n    }}\n", arms.collect::<String>())
}

fn class(EventType { value, name, docs, identity, payload }: &EventType) -> String {
    let (ids, parent) = match identity {
        Identity::Surface => (String::new(), "CodexEvent"),
        Identity::Conversation => ([CONVERSATION, PREVIOUS].concat(), "ConversationEvent"),
        Identity::MaybeTurn => ([CONVERSATION, MAYBE_TURN, PREVIOUS].concat(), "ConversationEvent"),
        Identity::Turn => ([CONVERSATION, TURN, PREVIOUS].concat(), "ConversationEvent"),
    };
    let parent = if value.starts_with("subagent.") { "SubagentEvent" } else { parent };
    format!(
        "{}@Serializable\npublic data class {name}Event(\n{ENVELOPE}{ids}    public val payload: {payload},\n) : {parent} {{\n    \
         @EncodeDefault override val type: String = {value:?}\n}}\n\n",
        kdoc("", &format!("`{value}`: {docs}")),
    )
}
