//! The macros that declare the protocol. One declaration gives the Rust type, the code that reads or writes it, and
//! the description that a test compares with the server's schema.
//!
//! | Field | Meaning |
//! |---|---|
//! | `name: T` | The member whose key is the name in camel case |
//! | `name as "key": T` | The member with that key |
//! | `name: Json => T` | A value that is passed on as it is, and whose fields are those of `T` |
//! | `name?: T` | In what we send, an `Option<T>` that is left out when it is `None` |
//! | `..name: T` | The other members of the same object. It comes last |

/// Declares what we read. Each field that is missing or does not fit has its default.
macro_rules! incoming {
    ($(
        $(#[$meta:meta])*
        struct $name:ident $(<$life:lifetime>)? $(<$entry:ident>)? {
            $($(#[doc = $doc:literal])* $field:ident $(as $key:literal)?: $type:ty $(=> $view:ty)?,)*
            $(..$rest:ident: $rest_type:ty,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Default)]
        pub(crate) struct $name $(<$life>)? $(<$entry>)? {
            $($(#[doc = $doc])* pub $field: $type,)*
            $(pub $rest: $rest_type,)?
        }

        impl<'de $(, $entry: $crate::protocol::read::Read<'de> + Default)?> $crate::protocol::read::Record<'de>
            for $name $(<$life>)? $(<$entry>)?
        {
            fn read_member<D: serde::Deserializer<'de>>(&mut self, _key: &str, value: D) -> Result<(), D::Error> {
                $(if _key == key!($field $($key)?) {
                    self.$field = $crate::protocol::read::Read::read(value)?.unwrap_or_default();
                    return Ok(());
                })*
                first!($({ self.$rest.read_member(_key, value) })? { $crate::protocol::read::skip(value) })
            }
        }

        impl<'de $(, $entry: $crate::protocol::read::Read<'de> + Default)?> $crate::protocol::read::Read<'de>
            for $name $(<$life>)? $(<$entry>)?
        {
            fn from_object<A: serde::de::MapAccess<'de>>(members: A) -> Result<Option<Self>, A::Error> {
                let mut record = Self::default();
                $crate::protocol::read::read_members(&mut record, members).map(|()| Some(record))
            }
        }

        describe_struct!($name [$($life)?] [$($entry)?] [$($rest_type)?] $($field [$($key)?] [$($view,)? $type])*);
    )*};
}

/// Declares what we send.
macro_rules! outgoing {
    ($(
        $(#[$meta:meta])*
        struct $name:ident {
            $(
                $(#[$field_meta:meta])*
                $field:ident $(as $key:literal)? $(? $([$optional:tt])?)?: $type:ty $(=> $view:ty)?,
            )*
            $(..$rest:ident: $rest_type:ty,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name {
            $(
                $(#[$field_meta])*
                $(#[serde(rename = $key)])?
                $(#[serde(skip_serializing_if = "Option::is_none")] $($optional)?)?
                pub $field: $(Option< $($optional)?)? $type $(> $($optional)?)?,
            )*
            $(#[serde(flatten)] pub $rest: $rest_type,)*
        }

        describe_struct!($name [] [] [$($rest_type),*] $($field [$($key)?] [$($view,)? $type])*);
    )*};
}

/// Declares alternatives that a name tells apart: a method, or the `type` of an item. `..Group(T)` takes in all the
/// alternatives of another such enum.
macro_rules! alternatives {
    ($(
        $(#[$meta:meta])*
        enum $name:ident $(<$life:lifetime>)? {
            $($(#[doc = $doc:literal])* $($tag:literal)|+ => $variant:ident($type:ty),)*
            $(..$group:ident($group_type:ty),)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone)]
        pub(crate) enum $name $(<$life>)? {
            $($(#[doc = $doc])* $variant($type),)*
            $($group($group_type),)*
        }

        impl<$($life)?> $name $(<$life>)? {
            /// The alternative of this name, with no member read yet.
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($($tag)|+ => Some(Self::$variant(Default::default())),)*
                    _ => None $(.or_else(|| <$group_type>::named(name).map(Self::$group)))*,
                }
            }

            #[cfg(test)]
            pub(super) fn shapes() -> Vec<(&'static str, $crate::protocol::tests::Shape)> {
                use $crate::protocol::tests::Described;
                [vec![$($(($tag, <$type>::shape()),)+)*], $(<$group_type>::shapes(),)*].concat()
            }
        }

        impl<'de> $crate::protocol::read::Record<'de> for $name $(<$life>)? {
            fn read_member<D: serde::Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
                match self {
                    $(Self::$variant(record) => record.read_member(key, value),)*
                    $(Self::$group(record) => record.read_member(key, value),)*
                }
            }
        }
    )*};
}

/// Lets types of the model be read directly, where the server's JSON is already theirs.
macro_rules! read_as_in_model {
    ($($type:ty),* $(,)?) => {$(
        impl<'de> $crate::protocol::read::Read<'de> for $type {
            fn read<D: serde::Deserializer<'de>>(value: D) -> Result<Option<Self>, D::Error> {
                $crate::protocol::read::read_exactly(value)
            }
        }

        describe_model!($type);
    )*};
}

/// Has the schema test check the fields of model types that are sent or decoded as they are.
macro_rules! describe_model {
    ($($type:ty),* $(,)?) => {$(
        #[cfg(test)]
        impl $crate::protocol::tests::Described for $type {
            fn shape() -> $crate::protocol::tests::Shape {
                $crate::protocol::tests::Shape::of_model::<Self>()
            }
        }
    )*};
}

macro_rules! describe_struct {
    (
        $name:ident [$($life:lifetime)?] [$($entry:ident)?] [$($rest:ty),*]
        $($field:ident [$($key:literal)?] [$type:ty $(, $_raw:ty)?])*
    ) => {
        #[cfg(test)]
        impl<$($life)? $($entry: $crate::protocol::tests::Described)?> $crate::protocol::tests::Described
            for $name $(<$life>)? $(<$entry>)?
        {
            fn shape() -> $crate::protocol::tests::Shape {
                $crate::protocol::tests::Shape::Struct {
                    name: stringify!($name),
                    fields: vec![$((key!($field $($key)?), <$type>::shape())),*],
                    rest: vec![$(<$rest>::shape()),*],
                }
            }
        }
    };
}

macro_rules! key {
    ($field:ident $key:literal) => {
        $key
    };
    ($field:ident) => {{
        const SPELLING: &$crate::protocol::declare::CamelCase =
            &$crate::protocol::declare::CamelCase::of(stringify!($field));
        const KEY: &str = SPELLING.as_str();
        KEY
    }};
}

macro_rules! first {
    ($first:block $($_other:block)?) => {
        $first
    };
}

/// A field's name in camel case, worked out at compile time.
pub(super) struct CamelCase {
    bytes: [u8; 48],
    length: usize,
}

impl CamelCase {
    pub const fn of(name: &str) -> Self {
        let (name, mut key, mut place) = (name.as_bytes(), Self { bytes: [0; 48], length: 0 }, 0);
        while place < name.len() {
            if name[place] != b'_' {
                let begins_word = place > 0 && name[place - 1] == b'_';
                key.bytes[key.length] = if begins_word { name[place].to_ascii_uppercase() } else { name[place] };
                key.length += 1;
            }
            place += 1;
        }
        key
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(key) => key,
            Err(_) => panic!("a field's name is ASCII"),
        }
    }
}
