//! The kit's own tests, through a bare JSON-RPC client.

mod client;
mod fake;
mod lab;
mod puppet;
