//! The transports against small scripts and loopback servers.
