//! Records as data classes.

use codex_surface_generate::{Api, Body, Field, Shape};

use crate::java;
use crate::released::{EARLIER_FORM, Parameters};
use crate::subclasses::{SUBCLASSES, Subclass};
use crate::syntax::{body, class, default_value, field_type, innermost, is_nullable, kdoc, member, type_of};
use crate::types::{FREQUENT_CHOICES, shared_fields, union_of};

/// The fields that deltas extend. They are stored as `GrowingText` and read as strings.
const GROWING: [(&str, &str); 3] = [("PlanDelta", "markdown"), ("TextPart", "text"), ("ToolPart", "body")];

pub fn records(api: &Api) -> String {
    let classes = api.types.0.iter().filter_map(|(name, definition)| {
        let Body::Record { input, fields } = &definition.body else { return None };
        let record = Record { api, name, input: *input, fields: Parameters::of(name, fields) };
        Some(match SUBCLASSES.iter().find(|subclass| subclass.name == *name) {
            Some(subclass) => subclass.declaration(&definition.docs, &record.fields.all) + &record.held_fields(),
            None => kdoc("", &definition.docs) + &record.declaration(),
        })
    });
    classes.collect::<Vec<_>>().join("\n")
}

struct Record<'a> {
    api: &'a Api,
    name: &'a str,
    input: bool,
    fields: Parameters<'a>,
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
        let (name, fields) = (class(self.name), &self.fields.all);
        assert!(!fields.is_empty(), "{name} has no field, which a data class needs");
        let properties = fields.iter().map(|field| {
            let inherited = shared.iter().any(|other| other.name == field.name);
            let modifier = match self.subclass() {
                Some(_) if inherited => "final override",
                Some(subclass) if subclass.narrowed == Some(field.name) => "public open",
                _ if inherited => "override",
                _ => "public",
            };
            self.property(field, modifier)
        });
        let (mut members, mut kind) = (Vec::new(), format!("data class {name}"));
        if let Some(field) = fields.iter().find(|field| self.grows(field)) {
            kind = format!("class {name} internal constructor");
            members.extend(self.string_view(field));
            members.extend(self.data_members());
        }
        if self.subclass().is_some() {
            kind = format!("open class {name}");
            members.extend(self.data_members());
        }
        if fields.iter().any(|field| field.shape == Shape::Bytes) {
            members.extend(self.content_equality());
        }
        for given in self.fields.earlier() {
            let docs = kdoc("    ", EARLIER_FORM);
            members.push(docs.clone() + &self.constructor(given, &self.fields.arguments(given)));
            members.push(docs + &self.copy(given));
        }
        if self.subclass().is_some() || fields.iter().any(|field| self.grows(field) || is_secret(field)) {
            members.push(self.description());
        }
        if self.input {
            members.extend(java::builder(name, fields));
        }
        let (properties, members) = (properties.collect::<String>(), body(&members));
        format!("{head}{visibility} {kind}(\n{properties}){parent}{members}")
    }

    /// The record that extends this one, which therefore cannot be a data class.
    fn subclass(&self) -> Option<&'static Subclass> {
        SUBCLASSES.iter().find(|subclass| subclass.parent == self.name)
    }

    /// The data class that a [`Subclass`] holds.
    fn held_fields(&self) -> String {
        let tag = union_of(self.api, self.name).map(|(.., value)| format!("@SerialName({value:?})\n"));
        let (tag, properties) = (tag.unwrap_or_default(), self.each("", |field| self.property(field, "internal")));
        format!("\n@Serializable\n{tag}internal data class {}Fields(\n{properties})\n", self.name)
    }

    fn grows(&self, field: &Field) -> bool {
        GROWING.contains(&(self.name, field.name))
    }

    /// The name of the property that holds a field.
    fn stored_name(&self, field: &Field) -> String {
        if self.grows(field) { member(&format!("growing_{}", field.name)) } else { member(field.name) }
    }

    /// One text for each field, with `separator` between them.
    fn each(&self, separator: &str, text: impl Fn(&Field) -> String) -> String {
        self.fields.all.iter().map(|field| text(field)).collect::<Vec<_>>().join(separator)
    }

    fn property(&self, field: &Field, modifier: &str) -> String {
        let (mut docs, mut modifier, mut name) = (kdoc("    ", &field.docs), modifier, member(field.name));
        let default = default_value(field);
        let mut stored = self.shown_type(field);
        if self.grows(field) {
            (docs, modifier, name) = (String::new(), "internal", self.stored_name(field));
            stored = stored.replace("String", "GrowingText");
        }
        let mut marks = String::new();
        if name != field.key {
            marks += &format!("@SerialName({:?}) ", field.key);
        }
        if !default.is_empty() {
            marks += if field.optional { "@EncodeDefault(EncodeDefault.Mode.NEVER) " } else { "@EncodeDefault " };
        }
        let stored = match innermost(&field.shape) {
            Shape::Time => with_serializer(&stored, "Instant", "InstantSerializer"),
            Shape::Bytes => with_serializer(&stored, "ByteArray", "Base64Serializer"),
            Shape::Named(record) if union_of(self.api, record).is_some() => {
                with_serializer(&stored, record, &format!("Tagged{record}"))
            }
            Shape::Named(choice) if FREQUENT_CHOICES.contains(choice) => {
                with_serializer(&stored, choice, &format!("Frequent{choice}"))
            }
            _ => stored,
        };
        format!("{docs}    {marks}{modifier} val {name}: {stored}{default},\n")
    }

    /// The public constructor and property that show a growing field as a string, and the package's way to set it.
    fn string_view(&self, growing: &Field) -> [String; 3] {
        let (name, stored, class) = (member(growing.name), self.stored_name(growing), self.name);
        let (dot, shown) = (if is_nullable(growing) { "?." } else { "." }, field_type(growing));
        let wrapped = format!("{name}{dot}let(::GrowingText)");
        let arguments = self.each(", ", |field| if self.grows(field) { wrapped.clone() } else { member(field.name) });
        let docs = kdoc("    ", &format!("{} It is joined when first read.", growing.docs));
        [
            self.constructor(&self.fields.all, &arguments),
            format!("{docs}    public val {name}: {shown} get() = {stored}{dot}toString()\n"),
            format!(
                "    internal fun with({stored}: {}): {class} =\n        {class}({})\n",
                shown.replace("String", "GrowingText"),
                self.each(", ", |field| self.stored_name(field)),
            ),
        ]
    }

    /// What `data` gives the other classes. Its own `copy` and components would show `GrowingText` for a string.
    fn data_members(&self) -> Vec<String> {
        let components = self.fields.all.iter().zip(1..).map(|(field, place): (_, u32)| {
            format!("    public operator fun component{place}(): {} = {}\n", field_type(field), member(field.name))
        });
        let mut same = self.each(" &&\n            ", |field| format!("{0} == other.{0}", self.stored_name(field)));
        if self.subclass().is_some() {
            same += " &&\n            javaClass == other.javaClass";
        }
        let stored = self.each(", ", |field| self.stored_name(field));
        let others = [
            self.copy(&self.fields.all),
            format!(
                "    override fun equals(other: Any?): Boolean =\n        other is {} &&\n            {same}\n",
                self.name
            ),
            format!("    override fun hashCode(): Int = listOf({stored}).hashCode()\n"),
        ];
        components.chain(others).collect()
    }

    /// What `data` generates compares arrays by identity.
    fn content_equality(&self) -> [String; 2] {
        let content = |owner: &str| {
            self.each(", ", |field| {
                let list = if field.optional { "?.asList()" } else { ".asList()" };
                format!("{owner}.{}{}", member(field.name), if field.shape == Shape::Bytes { list } else { "" })
            })
        };
        let (name, own, other) = (self.name, content("this"), content("other"));
        [
            format!(
                "    override fun equals(other: Any?): Boolean =\n        other is {name} &&\n            \
                 listOf({own}) ==\n            listOf({other})\n"
            ),
            format!("    override fun hashCode(): Int = listOf({own}).hashCode()\n"),
        ]
    }

    /// A constructor that takes the `given` fields and passes `arguments` on.
    fn constructor(&self, given: &[&Field], arguments: &str) -> String {
        let parameters = given.iter().map(|field| {
            format!("        {}: {}{},\n", member(field.name), self.shown_type(field), default_value(field))
        });
        format!("    public constructor(\n{}    ) : this({arguments})\n", parameters.collect::<String>())
    }

    /// A `copy` that takes the `given` fields and keeps the others.
    fn copy(&self, given: &[&Field]) -> String {
        let parameters = given
            .iter()
            .map(|field| format!("        {0}: {1} = this.{0},\n", member(field.name), self.shown_type(field)));
        let (parameters, arguments) = (parameters.collect::<String>(), self.each(", ", |field| member(field.name)));
        format!("    public fun copy(\n{parameters}    ): {0} = {0}({arguments})\n", self.name)
    }

    /// The type that a host sees. In an update, null and absent differ.
    fn shown_type(&self, field: &Field) -> String {
        match &field.shape {
            Shape::Nullable(inner) if field.optional && !self.input => format!("Clearable<{}>?", type_of(inner)),
            _ => field_type(field),
        }
    }

    /// A `toString` that shows the public properties and no secret.
    fn description(&self) -> String {
        let shown = self.fields.all.iter().map(|field| {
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
