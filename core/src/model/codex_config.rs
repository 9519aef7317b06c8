//! Codex's own settings, as a host reads and writes them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::*;

records! {
    /// The settings that hold in a directory. They may include tokens.
    pub struct EffectiveConfig {
        /// Every layer merged, with the keys of `config.toml`. A setting that no layer gives is null or absent.
        config: JsonObject,
        /// Where each value comes from, by dotted key.
        origins: BTreeMap<String, ConfigOrigin>,
    }

    /// A source of settings.
    pub struct ConfigOrigin {
        /// Its kind, such as `user`, `project`, `system` or `sessionFlags`.
        layer: String,
        /// Its file, or a project's `.codex` folder.
        path?: String,
    }

    /// A change to the user's config file.
    pub struct ConfigWritten {
        /// The file.
        path: String,
        /// A source that outranks the file for this key, so that the change has no effect here.
        overridden_by?: ConfigOrigin,
    }
}

inputs! {
    /// Options of `readConfig`.
    pub struct ReadConfigOptions {
        /// The directory, whose own settings count if it is trusted. By default the surface's.
        cwd: PathBuf,
    }

    /// Options of `writeConfig`.
    pub struct WriteConfigOptions {
        /// Add a table's keys to the table that is there, instead of replacing it.
        merge: bool,
    }
}
