//! Control of this server from the user's other devices.

use super::Secret;

records! {
    /// The server's link to the remote-control service.
    pub struct RemoteControlStatus {
        /// Where it stands.
        status: RemoteControlConnection,
        /// The name that other devices see.
        server_name: String,
        /// This installation's id.
        installation_id: String,
        /// The id that clients pair with, once there is one.
        environment_id: Option<String>,
    }

    /// An invitation for another device.
    pub struct RemoteControlPairing {
        /// The code to show as a QR code.
        pairing_code: Secret,
        /// The code to type, if one was asked for.
        manual_pairing_code: Option<Secret>,
        /// The id that the device pairs with.
        environment_id: String,
        /// When it lapses, in Unix seconds.
        expires_at: i64,
    }

    /// Whether an invitation was taken.
    pub struct RemoteControlPairingStatus {
        /// True once a device has used it.
        claimed: bool,
    }

    /// One page of paired devices.
    pub struct RemoteControlClients {
        /// The devices.
        data: Vec<RemoteControlClient>,
        /// The cursor of the next page.
        next_cursor: Option<String>,
    }

    /// A paired device.
    pub struct RemoteControlClient {
        /// Its id.
        client_id: String,
        /// Its name.
        display_name: Option<String>,
        /// Its kind.
        device_type: Option<String>,
        /// Its operating system.
        platform: Option<String>,
        /// That system's version.
        os_version: Option<String>,
        /// Its model.
        device_model: Option<String>,
        /// Its app's version.
        app_version: Option<String>,
        /// When it was last seen, in Unix seconds.
        last_seen_at: Option<i64>,
    }
}

inputs! {
    /// Options of `enableRemoteControl` and `disableRemoteControl`.
    pub struct RemoteControlOptions {
        /// Change the running server only, not its saved setting.
        ephemeral: bool,
    }

    /// Options of `startRemoteControlPairing`.
    pub struct RemoteControlPairingOptions {
        /// Also make a code that can be typed.
        manual_code: bool,
    }

    /// An invitation, by either of its codes.
    pub struct RemoteControlPairingCodes {
        /// The code shown as a QR code.
        pairing_code: Secret,
        /// The code to type.
        manual_pairing_code: Secret,
    }

    /// Which paired devices to list.
    pub struct RemoteControlClientsQuery(
        /// The id that they paired with.
        environment_id: String,
    ) {
        /// The `nextCursor` of the page before.
        cursor: String,
        /// The most to return.
        limit: u32,
        /// Their order.
        order: SortOrder,
    }

    /// Names a paired device.
    pub struct RemoteControlClientRef(
        /// The id that it paired with.
        environment_id: String,
        /// Its id.
        client_id: String,
    ) {}
}

choices! {
    /// Where the link stands. A status not listed here reads as `errored`.
    pub enum RemoteControlConnection {
        /// It is off.
        Disabled = "disabled",
        /// It is being made.
        Connecting = "connecting",
        /// Other devices can reach the server.
        Connected = "connected",
        /// It failed.
        #[serde(other)]
        Errored = "errored",
    }

    /// The order of a list.
    pub enum SortOrder {
        /// Oldest first.
        Asc = "asc",
        /// Newest first.
        Desc = "desc",
    }
}
