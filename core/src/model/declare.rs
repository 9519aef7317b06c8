//! The macros that declare the model. One declaration gives the Rust type, its JSON and, under the `schema`
//! feature, the description from which the other languages are generated.
//!
//! A field written `name?: T` is left out of the JSON when empty; `name: Option<T>` is always there and may be null.
//! `name as "key"` overrides the camel-case key. `$([$optional])?` never matches: a repetition needs a variable.

/// Declares data that the surface gives to the host.
macro_rules! records {
    ($(
        $(#[doc = $doc:literal])* $(#[derive($($derive:ident),*)])? $(#[serde($($whole:tt)*)])?
        pub struct $name:ident {$(
            $(#[doc = $field_doc:literal])* $(#[serde($($serde:tt)*)])?
            $field:ident $(as $key:literal)? $(? $([$optional:tt])?)?: $type:ty,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize $($(, $derive)*)?)]
        #[serde(rename_all = "camelCase")]
        $(#[serde($($whole)*)])?
        #[non_exhaustive]
        pub struct $name {$(
            $(#[doc = $field_doc])*
            $(#[serde($($serde)*)])?
            $(#[serde(rename = $key)])?
            $(#[serde(default, skip_serializing_if = "Option::is_none")] $($optional)?)?
            pub $field: $(Option< $($optional)?)? $type $(> $($optional)?)?,
        )*}

        describe_record!($name, [$($doc)*], input: false, $(
            [$($field_doc)*] $field [$($key)?] $type,
            optional: false $(|| true $($optional)?)?,
            defaulted: stringify!($($($serde)*)?).starts_with("default");
        )*);
    )*};
}

/// Declares data that the host gives to the surface: required fields in parentheses, optional ones in braces.
/// An unknown key is an error, so a misspelt option is never ignored.
macro_rules! inputs {
    ($(
        $(#[doc = $doc:literal])*
        pub struct $name:ident $(($(
            $(#[doc = $required_doc:literal])* $(#[serde($($required_serde:tt)*)])?
            $required:ident $(as $key:literal)?: $required_type:ty,
        )*))? {$(
            $(#[doc = $field_doc:literal])* $(#[serde($($serde:tt)*)])? $field:ident: $type:ty,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
        #[non_exhaustive]
        pub struct $name {
            $($(
                $(#[doc = $required_doc])*
                $(#[serde($($required_serde)*)])?
                $(#[serde(rename = $key)])?
                pub $required: $required_type,
            )*)?
            $(
                $(#[doc = $field_doc])*
                $(#[serde($($serde)*)])?
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
        }

        impl $name {
            /// Starts with every optional field unset.
            pub fn new($($($required: impl $crate::IntoValue<$required_type>),*)?) -> Self {
                Self { $($($required: $required.into_value(),)*)? $($field: None,)* }
            }
            $(
                $(#[doc = $field_doc])*
                #[must_use]
                pub fn $field(mut self, value: impl $crate::IntoValue<$type>) -> Self {
                    self.$field = Some(value.into_value());
                    self
                }
            )*
        }

        default_unless_required!($name $($($required)*)?);
        describe_record!($name, [$($doc)*], input: true,
            $($([$($required_doc)*] $required [$($key)?] $required_type, optional: false, defaulted: false;)*)?
            $([$($field_doc)*] $field [] $type, optional: true, defaulted: false;)*
        );
    )*};
}

macro_rules! default_unless_required {
    ($name:ident) => {
        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    };
    ($name:ident $($required:ident)+) => {};
}

/// Declares a closed set of strings. The variant marked `#[serde(other)]` stands in for values not listed.
macro_rules! choices {
    ($(
        $(#[doc = $doc:literal])* $(#[derive($derive:ident)])?
        pub enum $name:ident {$(
            $(#[doc = $variant_doc:literal])* $(#[default $($never:literal)?])? $(#[serde($other:ident)])?
            $variant:ident = $value:literal,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize $(, $derive)?)]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[doc = $variant_doc])* $(#[default $($never)?])? #[serde(rename = $value $(, $other)?)]
            $variant,
        )*}

        impl $name {
            /// The value as JSON spells it.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $value,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::schema::Describe for $name {
            fn describe(types: &mut $crate::schema::Types) -> $crate::schema::Shape {
                use $crate::schema::{Body, Variant};
                types.define(stringify!($name), &[$($doc),*], |_| Body::Choice {
                    values: vec![$(Variant::new(stringify!($variant), $value, &[$($variant_doc),*], None)),*],
                })
            }
        }
    )*};
}

/// Declares alternatives that one key tells apart. `or "value"` is the alternative meant when the key is missing.
macro_rules! unions {
    ($(
        $(#[doc = $doc:literal])*
        pub enum $name:ident by $tag:literal $(or $default:literal)? {$(
            $(#[doc = $variant_doc:literal])* $variant:ident $(($record:ty))? = $value:literal,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(tag = $tag)]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[doc = $variant_doc])* #[serde(rename = $value)] $variant $(($record))?,
        )*}

        // Serde's own tagged enums lose the path to a bad field, which errors must name.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::Error as _;
                let mut fields = $crate::JsonObject::deserialize(deserializer)?;
                let tag = fields.swap_remove($tag)$(.or(Some($default.into())))?;
                let tag = tag.ok_or_else(|| D::Error::missing_field($tag))?;
                match tag.as_str() {
                    $(Some($value) => Ok(Self::$variant $((
                        $crate::model::json::decode::<$record>(fields.into()).map_err(D::Error::custom)?
                    ))?),)*
                    _ => Err(D::Error::custom(format!("`{}` is {tag}, expected one of {:?}", $tag, [$($value),*]))),
                }
            }
        }

        $(into_variant!($name $variant $($record)?);)*

        #[cfg(feature = "schema")]
        impl $crate::schema::Describe for $name {
            fn describe(types: &mut $crate::schema::Types) -> $crate::schema::Shape {
                use $crate::schema::{Body, Variant};
                types.define(stringify!($name), &[$($doc),*], |types| Body::Union {
                    tag: $tag,
                    default: None$(.or(Some($default)))?,
                    variants: vec![$(Variant::new(
                        stringify!($variant),
                        $value,
                        &[$($variant_doc),*],
                        None$(.or(Some(<$record>::describe(types))))?,
                    )),*],
                })
            }
        }
    )*};
}

macro_rules! into_variant {
    ($name:ident $variant:ident) => {};
    ($name:ident $variant:ident $record:ty) => {
        impl $crate::IntoValue<$name> for $record {
            fn into_value(self) -> $name {
                $name::$variant(self)
            }
        }
    };
}

macro_rules! describe_record {
    ($name:ident, [$($doc:literal)*], input: $input:literal, $(
        [$($field_doc:literal)*] $field:ident [$($key:literal)?] $type:ty,
        optional: $optional:expr, defaulted: $defaulted:expr;
    )*) => {
        #[cfg(feature = "schema")]
        impl $crate::schema::Describe for $name {
            fn describe(types: &mut $crate::schema::Types) -> $crate::schema::Shape {
                types.define(stringify!($name), &[$($doc),*], |types| $crate::schema::Body::Record {
                    input: $input,
                    fields: vec![$($crate::schema::Field {
                        optional: $optional,
                        defaulted: $defaulted,
                        ..$crate::schema::Field::new(
                            stringify!($field),
                            &[$($key)?],
                            &[$($field_doc),*],
                            <$type>::describe(types),
                        )
                    }),*],
                })
            }
        }
    };
}
