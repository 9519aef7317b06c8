//! The conversions that arguments and setters accept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Id, Secret};

/// What an argument or setter of type `T` accepts: a `T`, text for a string, id or path, an array for a list or
/// map, a variant's struct for its enum, and a bare value for an `Option`.
///
/// Unlike `Into`, it lets an integer literal or `None` be written with no type annotation.
pub trait IntoValue<T> {
    /// Converts.
    fn into_value(self) -> T;
}

impl<T> IntoValue<T> for T {
    fn into_value(self) -> T {
        self
    }
}

impl<T> IntoValue<Option<T>> for T {
    fn into_value(self) -> Option<T> {
        Some(self)
    }
}

impl<T, U: IntoValue<T>, const N: usize> IntoValue<Vec<T>> for [U; N] {
    fn into_value(self) -> Vec<T> {
        self.into_iter().map(U::into_value).collect()
    }
}

impl<const N: usize> IntoValue<Vec<u8>> for &[u8; N] {
    fn into_value(self) -> Vec<u8> {
        self.to_vec()
    }
}

impl<T, K: Into<String>, V: IntoValue<T>, const N: usize> IntoValue<BTreeMap<String, T>> for [(K, V); N] {
    fn into_value(self) -> BTreeMap<String, T> {
        self.into_iter().map(|(key, value)| (key.into(), value.into_value())).collect()
    }
}

macro_rules! convert {
    ($($target:ty: $($source:ty),* => $convert:expr;)*) => {$($(
        impl IntoValue<$target> for $source {
            fn into_value(self) -> $target {
                $convert(self)
            }
        }
    )*)*};
}

convert! {
    String: &str, &String => String::from;
    Option<String>: &str, &String => |text| Some(String::from(text));
    Id: &str, String => Id::from;
    Id: &String => |text: &String| Id::from(text.as_str());
    Id: &Id => Id::clone;
    PathBuf: &str, String, &String, &Path, &PathBuf => PathBuf::from;
    Secret: &str, &String => |text| Secret(String::from(text));
    Secret: String => Secret;
    Vec<u8>: &[u8] => <[u8]>::to_vec;
}
