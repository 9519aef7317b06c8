//! Tests of what the real server cannot be made to send offline, and of our structs against its schema.

mod coverage;
mod frames;
mod mapping;
mod schema;
mod shape;
mod strict;

pub(crate) use shape::{Described, Shape};
