//! The server's notifications as it sent them.

use super::*;

records! {
    /// A notification of the server's, untouched.
    pub struct ServerNotification {
        /// Its method. `surface/notificationsMissed`, with a `count`, stands in for those that a slow listener missed.
        method: String,
        /// Its parameters.
        params: Json,
    }
}

inputs! {
    /// Options of `onNotification`.
    pub struct NotificationOptions {
        /// The only methods to hear. By default all, deltas included.
        methods: Vec<String>,
    }
}
