//! Records as data classes, choices as enums and unions as sealed interfaces.

use codex_surface_generate::{Api, Body, Field, Shape, Variant};
use heck::ToShoutySnakeCase;

use crate::syntax::{body, class, default_value, field_type, innermost, is_nullable, kdoc, member, type_of};

/// The fields that `textAppended` extends. They are stored as `GrowingText` and read as strings.
const GROWING: [(&str, &str); 2] = [("TextPart", "text"), ("ToolPart", "body")];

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
    enums.collect::<Vec<_>>().join("\n")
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

pub fn records(api: &Api) -> String {
    let classes = api.types.0.iter().filter_map(|(name, definition)| {
        let Body::Record { input, fields } = &definition.body else { return None };
        Some(kdoc("", &definition.docs) + &Record { api, name, input: *input, fields }.declaration())
    });
    classes.collect::<Vec<_>>().join("\n")
}

/// The function that applies a `fieldSet` change.
pub fn snapshot_fields(api: &Api) -> String {
    let arms = fields_of(api, "Snapshot").iter().map(|field| {
        format!("        {:?} -> copy({} = CodexJson.decodeFromJsonElement(value))\n", field.key, member(field.name))
    });
    let head = "internal fun Snapshot.withField(key: String, value: JsonElement): Snapshot =\n    when (key) {\n";
    format!("{head}{}        else -> error(\"a snapshot has no field $key\")\n    }}\n", arms.collect::<String>())
}

struct Record<'a> {
    api: &'a Api,
    name: &'a str,
    input: bool,
    fields: &'a [Field],
}

impl Record<'_> {
    fn declaration(&self) -> String {
        let mut head = "@Serializable\n".to_owned();
        let (mut parent, mut shared) = (String::new(), Vec::new());
        if let Some((union, variants, value)) = union_of(self.api, self.name) {
            head += &format!("@SerialName({value:?})\n");
            (parent, shared) = (format!(" : {union}"), shared_fields(self.api, variants));
        }
        let visibility = if self.name == "Error" { "internal" } else { "public" };
        let name = class(self.name);
        assert!(!self.fields.is_empty(), "{name} has no field, which a data class needs");
        let properties = self.fields.iter().map(|field| {
            let inherited = shared.iter().any(|other| other.name == field.name);
            self.property(field, if inherited { "override" } else { "public" })
        });
        let (mut members, mut constructor) = (Vec::new(), "");
        if let Some(field) = self.fields.iter().find(|field| self.grows(field)) {
            head += "@ConsistentCopyVisibility\n";
            constructor = " internal constructor";
            members.extend(self.string_view(field));
        }
        if self.fields.iter().any(|field| self.grows(field) || is_secret(field)) {
            members.push(self.description());
        }
        let (properties, members) = (properties.collect::<String>(), body(&members));
        format!("{head}{visibility} data class {name}{constructor}(\n{properties}){parent}{members}")
    }

    fn grows(&self, field: &Field) -> bool {
        GROWING.contains(&(self.name, field.name))
    }

    fn property(&self, field: &Field, modifier: &str) -> String {
        let (mut docs, mut modifier, mut name) = (kdoc("    ", &field.docs), modifier, member(field.name));
        let default = default_value(field);
        let stored = match &field.shape {
            _ if self.grows(field) => {
                (docs, modifier, name) = (String::new(), "internal", member(&format!("growing_{}", field.name)));
                field_type(field).replace("String", "GrowingText")
            }
            Shape::Nullable(inner) if field.optional && !self.input => format!("Clearable<{}>?", type_of(inner)),
            _ => field_type(field),
        };
        let mut marks = String::new();
        if name != field.key {
            marks += &format!("@SerialName({:?}) ", field.key);
        }
        if !default.is_empty() {
            marks += if field.optional { "@EncodeDefault(EncodeDefault.Mode.NEVER) " } else { "@EncodeDefault " };
        }
        let stored = match innermost(&field.shape) {
            Shape::Time => with_serializer(&stored, "Instant", "InstantSerializer"),
            Shape::Named(record) if union_of(self.api, record).is_some() => {
                with_serializer(&stored, record, &format!("Tagged{record}"))
            }
            _ => stored,
        };
        format!("{docs}    {marks}{modifier} val {name}: {stored}{default},\n")
    }

    /// The public constructor and property that show a growing field as a string.
    fn string_view(&self, growing: &Field) -> [String; 2] {
        let (name, stored) = (member(growing.name), member(&format!("growing_{}", growing.name)));
        let dot = if is_nullable(growing) { "?." } else { "." };
        let parameters = self
            .fields
            .iter()
            .map(|field| format!("        {}: {}{},\n", member(field.name), field_type(field), default_value(field)));
        let arguments = self
            .fields
            .iter()
            .map(|field| if self.grows(field) { format!("{name}{dot}let(::GrowingText)") } else { member(field.name) });
        let (parameters, arguments) = (parameters.collect::<String>(), arguments.collect::<Vec<_>>().join(", "));
        let docs = kdoc("    ", &format!("{} It is joined when first read.", growing.docs));
        [
            format!("    public constructor(\n{parameters}    ) : this({arguments})\n"),
            format!("{docs}    public val {name}: {} get() = {stored}{dot}toString()\n", field_type(growing)),
        ]
    }

    /// A `toString` that shows the public properties and no secret.
    fn description(&self) -> String {
        let shown = self.fields.iter().map(|field| {
            let name = member(field.name);
            let value = if is_secret(field) { format!("redact({name})") } else { name };
            format!("            \"{}=${{{value}}}\",\n", field.key)
        });
        format!(
            "    override fun toString(): String =\n        listOf(\n{}        ).joinToString(prefix = \"{}(\", postfix = \")\")\n",
            shown.collect::<String>(),
            self.name,
        )
    }
}

fn with_serializer(spelled: &str, inner: &str, serializer: &str) -> String {
    spelled.replace(inner, &format!("@Serializable({serializer}::class) {inner}"))
}

fn is_secret(field: &Field) -> bool {
    *innermost(&field.shape) == Shape::Secret
}

fn fields_of<'a>(api: &'a Api, name: &str) -> &'a [Field] {
    match &api.types.0[name].body {
        Body::Record { fields, .. } => fields,
        _ => &[],
    }
}

/// The union that `record` is a variant of, that union's variants, and the record's tag.
fn union_of<'a>(api: &'a Api, record: &str) -> Option<(&'a str, &'a [Variant], &'a str)> {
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
fn shared_fields<'a>(api: &'a Api, variants: &[Variant]) -> Vec<&'a Field> {
    let fields = |variant: &Variant| variant.record.map_or(&[][..], |record| fields_of(api, record));
    let same = |one: &Field, other: &Field| one.name == other.name && field_type(one) == field_type(other);
    let everywhere = |field: &&Field| variants.iter().all(|each| fields(each).iter().any(|other| same(field, other)));
    variants.first().map_or(&[][..], fields).iter().filter(everywhere).collect()
}
