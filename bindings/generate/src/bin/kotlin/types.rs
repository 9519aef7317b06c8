//! Choices as enums, unions as sealed interfaces, and a snapshot's fields by key.

use codex_surface_generate::{Api, Body, Field, Shape, Variant};
use heck::ToShoutySnakeCase;

use crate::syntax::{body, field_type, innermost, kdoc, member};

/// The choices that nearly every event of a turn has. Records read them with a serializer that leaves less garbage.
pub const FREQUENT_CHOICES: [&str; 4] = ["MessageStatus", "Phase", "Role", "ToolStatus"];

pub fn choices(api: &Api) -> String {
    let enums = api.types.0.iter().filter_map(|(name, definition)| {
        let Body::Choice { values } = &definition.body else { return None };
        let entries = values.iter().map(|Variant { name, value, docs, .. }| {
            format!(
                "{}    @SerialName({value:?})\n    {}({value:?}),\n",
                kdoc("    ", docs),
                name.to_shouty_snake_case()
            )
        });
        let value = "    /** The value as JSON spells it. */\n    public val value: String,\n";
        let (docs, entries) = (kdoc("", &definition.docs), body(&entries.collect::<Vec<_>>()));
        Some(format!("{docs}@Serializable\npublic enum class {name}(\n{value}){entries}"))
    });
    let serializers = FREQUENT_CHOICES.map(|name| {
        format!("internal object Frequent{name} : FrequentChoice<{name}>({name}.serializer(), {name}.entries)\n")
    });
    enums.chain(serializers).collect::<Vec<_>>().join("\n")
}

pub fn unions(api: &Api) -> String {
    let mut declarations = Vec::new();
    for (name, definition) in &api.types.0 {
        let Body::Union { tag, variants, .. } = &definition.body else { continue };
        let shared = shared_fields(api, variants).into_iter().map(|field| {
            format!("{}    public val {}: {}\n", kdoc("    ", &field.docs), member(field.name), field_type(field))
        });
        let objects = variants.iter().filter(|variant| variant.record.is_none()).map(|variant| {
            let (docs, value, object) = (kdoc("    ", &variant.docs), variant.value, variant.name);
            format!("{docs}    @Serializable\n    @SerialName({value:?})\n    public data object {object} : {name}\n")
        });
        let records = || variants.iter().filter_map(|variant| variant.record);
        let links = records().map(|record| format!("[{record}]")).collect::<Vec<_>>().join(", ");
        declarations.push(format!(
            "{}@Serializable\n@JsonClassDiscriminator({tag:?})\npublic sealed interface {name}{}",
            kdoc("", &format!("{} See {links}.", definition.docs)),
            body(&shared.chain(objects).collect::<Vec<_>>()),
        ));
        declarations.extend(records().filter(|record| stands_alone(api, record)).map(|record| {
            format!("internal object Tagged{record} : KSerializer<{record}> by narrow({name}.serializer())\n")
        }));
    }
    declarations.join("\n")
}

/// The functions that apply a `fieldSet` change, and that give the whole value of one which came with `kept`.
pub fn snapshot_fields(api: &Api) -> String {
    let (mut setters, mut getters) = (String::new(), String::new());
    for field in fields_of(api, "Snapshot") {
        let (key, name) = (&field.key, member(field.name));
        let mut value = "CodexJson.decodeFromJsonElement(value)".to_owned();
        if let Shape::List(_) = field.shape {
            value = format!("restore({name}, kept, {value})");
            getters += &format!("        {key:?} -> CodexJson.encodeToJsonElement({name})\n");
        }
        if let Shape::Map(_) = field.shape {
            value = format!("{name}.withEntry(entry, value)");
        }
        setters += &format!("        {key:?} -> copy({name} = {value})\n");
    }
    format!(
        "internal fun Snapshot.withField(key: String, value: JsonElement, kept: List<KeptRun>?, entry: String?): Snapshot =\n    \
         when (key) {{\n{setters}        else -> error(\"a snapshot has no field $key\")\n    }}\n\n\
         internal fun Snapshot.listField(key: String): JsonElement =\n    \
         when (key) {{\n{getters}        else -> error(\"a snapshot has no list $key\")\n    }}\n"
    )
}

fn fields_of<'a>(api: &'a Api, name: &str) -> &'a [Field] {
    match &api.types.0[name].body {
        Body::Record { fields, .. } => fields,
        _ => &[],
    }
}

/// The union that `record` is a variant of, that union's variants, and the record's tag.
pub fn union_of<'a>(api: &'a Api, record: &str) -> Option<(&'a str, &'a [Variant], &'a str)> {
    api.types.0.iter().find_map(|(name, definition)| {
        let Body::Union { variants, .. } = &definition.body else { return None };
        let variant = variants.iter().find(|variant| variant.record == Some(record))?;
        Some((*name, variants.as_slice(), variant.value))
    })
}

/// Whether a field holds this variant outside its union, where it must still carry the tag.
fn stands_alone(api: &Api, record: &str) -> bool {
    api.types.0.keys().flat_map(|name| fields_of(api, name)).any(|field| innermost(&field.shape).name() == Some(record))
}

/// The fields that every variant has, which the interface then offers.
pub fn shared_fields<'a>(api: &'a Api, variants: &[Variant]) -> Vec<&'a Field> {
    let fields = |variant: &Variant| variant.record.map_or(&[][..], |record| fields_of(api, record));
    let same = |one: &Field, other: &Field| one.name == other.name && field_type(one) == field_type(other);
    let everywhere = |field: &&Field| variants.iter().all(|each| fields(each).iter().any(|other| same(field, other)));
    variants.first().map_or(&[][..], fields).iter().filter(everywhere).collect()
}
