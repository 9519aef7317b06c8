//! Compiles the Rust samples of the last release's manual against today's crate.

#[cfg(doctest)]
#[doc = concat!(include_str!("../files/README.md"), include_str!("../files/docs/rust.md"))]
struct Manual;
