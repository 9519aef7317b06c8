//! Events, snapshots, options and errors: the one source of every language's types.

#[macro_use]
mod declare;

mod error;
mod into_value;
pub(crate) mod json;
mod scalar;
mod transport;
mod turn;

pub use error::*;
pub use into_value::IntoValue;
pub use json::{Json, JsonObject};
pub use scalar::*;
pub use transport::*;
pub use turn::*;
