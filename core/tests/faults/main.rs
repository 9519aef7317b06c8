//! What goes wrong with a server, through the public API: every call and turn ends, and the surface works afterwards.

#![cfg(all(feature = "client", unix))]

#[allow(dead_code)]
#[path = "../surface/support.rs"]
mod support;
mod unconfirmed;
mod watch;

mod bad_input;
mod crashes;
mod load;
mod manual;
mod opening;
mod processes;
mod reconnecting;
mod silence;
mod sockets;
