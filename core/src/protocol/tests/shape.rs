//! The description of a type's JSON that the macros of the protocol produce.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Error as _, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use crate::model::{Id, Json, JsonObject, Secret};
use crate::protocol::read::Members;
use crate::protocol::{Ask, ItemBody, ItemKind, ItemsView};

#[derive(Clone)]
pub(crate) enum Shape {
    /// A value with no field that we name.
    Plain,
    List(Box<Shape>),
    /// An object whose keys are data.
    Map(Box<Shape>),
    /// `rest` holds the shape of the other members of the same object, if there is one.
    Struct {
        name: &'static str,
        fields: Vec<(&'static str, Shape)>,
        rest: Vec<Shape>,
    },
    /// Alternatives by the value of their `type`.
    ByType(Vec<(&'static str, Shape)>),
}

pub(crate) trait Described {
    fn shape() -> Shape;
}

impl Shape {
    /// The fields that serde asks for when it reads a type of the model.
    pub fn of_model<T: DeserializeOwned>() -> Self {
        let mut shape = Self::Plain;
        let _ = T::deserialize(FieldNames(&mut shape));
        shape
    }
}

struct FieldNames<'a>(&'a mut Shape);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = Shape::Struct { name, fields: fields.iter().map(|key| (*key, Shape::Plain)).collect(), rest: vec![] };
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

macro_rules! described {
    ($($(for<$entry:ident>)? [$($type:ty),*] => $shape:expr;)*) => {$(
        described!(@each [$($entry)?] [$($type),*] $shape);
    )*};
    (@each $entry:tt [$($type:ty),*] $shape:expr) => {$(described!(@one $entry $type, $shape);)*};
    (@one [$($entry:ident)?] $type:ty, $shape:expr) => {
        impl<$($entry: Described)?> Described for $type {
            fn shape() -> Shape {
                $shape
            }
        }
    };
}

described! {
    [(), bool, u32, u64, usize, i64, f64, &str, String, Cow<'_, str>] => Shape::Plain;
    [Id, Secret, Json, JsonObject, ItemsView] => Shape::Plain;
    // The alternatives of a server's request are checked by their methods.
    [Ask] => Shape::Plain;
    [ItemBody] => Shape::ByType(ItemKind::shapes());
    for<T> [Option<T>, Box<T>] => T::shape();
    for<T> [Vec<T>] => Shape::List(T::shape().into());
    for<T> [Members<T>, BTreeMap<String, T>] => Shape::Map(T::shape().into());
}
