//! One data class for each event type, and the tables that read an event by its type.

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
    let by_type = |head: &str, arm: fn(&EventType) -> String, other: &str| {
        let arms: String = api.events.iter().map(|it| format!("        {:?} -> {}\n", it.value, arm(it))).collect();
        format!("internal fun {head} =\n    when (type) {{\n{arms}        else -> {other}\n    }}\n")
    };
    let unknown = r#"error("the port gave a $type event")"#;
    let tables = [
        by_type(
            "eventSerializer(type: String): KSerializer<out CodexEvent>?",
            |event| format!("{}Event.serializer()", event.name),
            "null",
        ),
        by_type(
            "payloadSerializer(type: String): KSerializer<out Any>",
            |event| format!("{}.serializer()", event.payload),
            unknown,
        ),
        by_type("ListedEvent.toEvent(): CodexEvent", construction, unknown),
    ];
    classes + &tables.join("\n")
}

fn construction(EventType { name, identity, payload, .. }: &EventType) -> String {
    let ids = match identity {
        Identity::Surface => "",
        Identity::Conversation => "conversationId, prevSeq, ",
        Identity::MaybeTurn => "conversationId, turnId, prevSeq, ",
        Identity::Turn => "conversationId, checkNotNull(turnId), prevSeq, ",
    };
    format!("{name}Event(seq, occurredAt, origin, {ids}payload as {payload})")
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
