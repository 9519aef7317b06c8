//! Tolerant reading, in one pass over the text. A value of another type than we expect is skipped, and its field keeps
//! its default, so it never costs the rest of the frame.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Number;
use serde_json::value::RawValue;

use super::repair::without_lone_surrogates;
use crate::model::*;

/// A type that the server's values are read as. It overrides the method for each JSON type that it accepts.
///
/// `None` says that the value does not fit. An error says that the text is not JSON.
pub(crate) trait Read<'de>: Sized {
    fn read<D: Deserializer<'de>>(value: D) -> Result<Option<Self>, D::Error> {
        value.deserialize_any(Reader(PhantomData))
    }

    fn from_bool(_: bool) -> Option<Self> {
        None
    }

    fn from_number(_: Number) -> Option<Self> {
        None
    }

    fn from_text(_: Cow<'de, str>) -> Option<Self> {
        None
    }

    fn from_list<A: SeqAccess<'de>>(entries: A) -> Result<Option<Self>, A::Error> {
        IgnoredAny.visit_seq(entries).map(|_| None)
    }

    fn from_object<A: MapAccess<'de>>(members: A) -> Result<Option<Self>, A::Error> {
        IgnoredAny.visit_map(members).map(|_| None)
    }
}

/// A type that takes the members of an object one at a time, in any order.
pub(crate) trait Record<'de> {
    /// Reads the value if the key is known, and skips it otherwise.
    fn read_member<D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error>;
}

/// Reads JSON text. A value that does not fit gives the default.
pub(super) fn read_text<T: for<'de> Read<'de> + Default>(text: &str) -> serde_json::Result<T> {
    let read = |text: &str| T::read(&mut serde_json::Deserializer::from_str(text)).map(Option::unwrap_or_default);
    read(text).or_else(|error| read(&without_lone_surrogates(text).ok_or(error)?))
}

/// Reads the fields of a value that is also passed on as it is. The result can borrow its strings.
pub(super) fn view<'a, T: Read<'a> + Default>(value: &'a Json) -> T {
    T::read(value).ok().flatten().unwrap_or_default()
}

/// Reads a type of the model, which fits only if all its fields do.
pub(super) fn read_exactly<'de, T: DeserializeOwned, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    let text = Box::<RawValue>::deserialize(value)?;
    let read = |text: &str| serde_json::from_str::<Option<T>>(text).ok();
    Ok(read(text.get()).or_else(|| read(&without_lone_surrogates(text.get())?)).flatten())
}

pub(super) fn read_members<'de, A: MapAccess<'de>>(record: &mut impl Record<'de>, mut map: A) -> Result<(), A::Error> {
    while let Some(key) = map.next_key_seed(OrDefault::<Cow<str>>::new())? {
        map.next_value_seed(Member { record, key: &key })?;
    }
    Ok(())
}

pub(super) fn skip<'de, D: Deserializer<'de>>(value: D) -> Result<(), D::Error> {
    IgnoredAny::deserialize(value).map(drop)
}

struct Member<'a, R> {
    record: &'a mut R,
    key: &'a str,
}

impl<'de, R: Record<'de>> DeserializeSeed<'de> for Member<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.record.read_member(self.key, value)
    }
}

/// Reads an object's members into a record that exists already. Any other value leaves the record as it is.
pub(super) fn fill<'de, R: Record<'de>, D: Deserializer<'de>>(record: &mut R, value: D) -> Result<(), D::Error> {
    value.deserialize_any(Filler(record))
}

struct Filler<'a, R>(&'a mut R);

/// The methods of a visitor that give `()` for these types.
macro_rules! ignore {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de, R: Record<'de>> Visitor<'de> for Filler<'_, R> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    ignore!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        IgnoredAny.visit_seq(entries).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<(), A::Error> {
        read_members(self.0, members)
    }
}

/// Reads a key, a member or an entry of a list.
pub(super) struct OrDefault<T>(PhantomData<T>);

impl<T> OrDefault<T> {
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<'de, T: Read<'de> + Default> DeserializeSeed<'de> for OrDefault<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<T, D::Error> {
        T::read(value).map(Option::unwrap_or_default)
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Read<'de>> Visitor<'de> for Reader<T> {
    type Value = Option<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Option<T>, E> {
        Ok(T::from_bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Option<T>, E> {
        Ok(T::from_number(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Option<T>, E> {
        Ok(T::from_number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Option<T>, E> {
        Ok(Number::from_f64(value).and_then(T::from_number))
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Option<T>, E> {
        Ok(T::from_text(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Option<T>, E> {
        Ok(T::from_text(value.to_owned().into()))
    }

    fn visit_string<E>(self, value: String) -> Result<Option<T>, E> {
        Ok(T::from_text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Option<T>, A::Error> {
        T::from_list(entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Option<T>, A::Error> {
        T::from_object(members)
    }
}

macro_rules! scalars {
    ($($type:ty: $method:ident($value:ident: $from:ty) => $result:expr;)*) => {$(
        impl<'de> Read<'de> for $type {
            fn $method($value: $from) -> Option<Self> {
                $result
            }
        }
    )*};
}

scalars! {
    bool: from_bool(value: bool) => Some(value);
    i64: from_number(number: Number) => number.as_i64();
    u64: from_number(number: Number) => number.as_u64();
    f64: from_number(number: Number) => number.as_f64();
    Cow<'de, str>: from_text(text: Cow<'de, str>) => Some(text);
    String: from_text(text: Cow<'de, str>) => Some(text.into_owned());
    Id: from_text(text: Cow<'de, str>) => super::values::filled(&*text).map(Id::from);
}

/// Null does not fit, so that an `Option<Json>` is `None` for it.
impl<'de> Read<'de> for Json {
    fn read<D: Deserializer<'de>>(value: D) -> Result<Option<Self>, D::Error> {
        Option::deserialize(value)
    }
}

/// `None` stands for a value that is missing or does not fit. An `Option<Option<T>>` tells those two apart.
impl<'de, T: Read<'de>> Read<'de> for Option<T> {
    fn read<D: Deserializer<'de>>(value: D) -> Result<Option<Self>, D::Error> {
        T::read(value).map(Some)
    }
}

impl<'de, T: Read<'de>> Read<'de> for Box<T> {
    fn read<D: Deserializer<'de>>(value: D) -> Result<Option<Self>, D::Error> {
        Ok(T::read(value)?.map(Box::new))
    }
}

/// An entry that does not fit takes the default, so the others keep their places.
impl<'de, T: Read<'de> + Default> Read<'de> for Vec<T> {
    fn from_list<A: SeqAccess<'de>>(mut entries: A) -> Result<Option<Self>, A::Error> {
        let mut list = Vec::new();
        while let Some(entry) = entries.next_element_seed(OrDefault::new())? {
            list.push(entry);
        }
        Ok(Some(list))
    }
}

/// An object whose keys are data, such as ids or paths, in the order in which they came.
#[derive(Clone, Default)]
pub(crate) struct Members<T>(pub Vec<(String, T)>);

impl<'de, T: Read<'de> + Default> Read<'de> for Members<T> {
    fn from_object<A: MapAccess<'de>>(mut map: A) -> Result<Option<Self>, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry_seed(OrDefault::new(), OrDefault::new())? {
            members.push(member);
        }
        Ok(Some(Self(members)))
    }
}

impl<'de, R: Record<'de>> Record<'de> for Box<R> {
    fn read_member<D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
        R::read_member(self, key, value)
    }
}

impl<'de, R: Record<'de>> Record<'de> for Option<R> {
    fn read_member<D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
        match self {
            Some(record) => record.read_member(key, value),
            None => skip(value),
        }
    }
}
