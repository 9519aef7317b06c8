//! Records that extend a released one. A new member of a released sealed interface would stop each `when` that has no
//! `else`, so it joins as a subclass of a member that those programs already handle.

use codex_surface_generate::Field;

use crate::syntax::{body, field_type, kdoc, member, signature};

pub struct Subclass {
    pub name: &'static str,
    pub parent: &'static str,
    /// What the parent's constructor gets.
    arguments: &'static str,
    /// The fields that the parent has too.
    inherited: &'static [&'static str],
    /// The field that the parent has with a wider type.
    pub narrowed: Option<&'static str>,
    /// What the class's documentation adds to the model's.
    advice: &'static str,
}

/// The plugin finds only the direct members of a sealed interface, so `CodexJson` must name each of these that is one.
pub static SUBCLASSES: [Subclass; 2] = [
    Subclass {
        name: "ElicitationRequest",
        parent: "ConfirmToolRequest",
        arguments: "fields.id, fields.conversationId, fields.turnId, fields.itemId, fields.payload",
        inherited: &["id", "conversation_id", "turn_id", "item_id"],
        narrowed: Some("payload"),
        advice: "In a `when`, put its branch before that of [ConfirmToolRequest], which would take it too.",
    },
    Subclass {
        name: "Elicitation",
        parent: "ConfirmToolPayload",
        arguments: r#"ToolConfirmation(fields.url.orEmpty(), fields.serverName, fields.serverName, fields.message, "")"#,
        inherited: &[],
        narrowed: None,
        advice: "Its [confirmation] repeats the server's name, the message and the link, and names no tool.",
    },
];

impl Subclass {
    /// The class and its serializer. The serialization plugin cannot narrow a parent's field, so the class holds a data
    /// class of its `fields`, which is what is read and written.
    pub fn declaration(&self, docs: &str, fields: &[&Field]) -> String {
        let Self { name, parent, arguments, advice, .. } = self;
        let names = fields.iter().map(|field| member(field.name)).collect::<Vec<_>>().join(", ");
        let mut members =
            vec![format!("    public constructor({}) : this({name}Fields({names}))\n", signature(fields))];
        members.extend(fields.iter().filter(|field| !self.inherited.contains(&field.name)).map(|field| {
            let modifier = if self.narrowed == Some(field.name) { "override" } else { "public" };
            let (docs, property, shown) = (kdoc("    ", &field.docs), member(field.name), field_type(field));
            format!("{docs}    {modifier} val {property}: {shown} get() = fields.{property}\n")
        }));
        members.extend([
            format!("    override fun equals(other: Any?): Boolean = other is {name} && fields == other.fields\n"),
            "    override fun hashCode(): Int = fields.hashCode()\n".into(),
            "    override fun toString(): String = fields.toString().replaceFirst(\"Fields(\", \"(\")\n".into(),
        ]);
        format!(
            "{}@Serializable({name}Serializer::class)\npublic class {name} internal constructor(\n    \
             internal val fields: {name}Fields,\n) : {parent}({arguments}){}\n\
             internal object {name}Serializer : KSerializer<{name}> by holding({name}Fields.serializer(), \
             {{ {name}(it) }}, {name}::fields)\n",
            kdoc("", &format!("{docs} {advice}")),
            body(&members),
        )
    }
}
