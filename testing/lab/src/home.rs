//! A `CODEX_HOME` whose only network peer is the lab.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

/// The name of the provider that stands for the lab.
pub const PROVIDER: &str = "scripted";

/// Writes the home for the lab at `url`. `settings` are further lines of `config.toml`, and with no `catalog` codex
/// lists its own models.
pub fn write(home: &Path, url: &str, catalog: Option<&Value>, settings: &str) -> io::Result<()> {
    fs::create_dir_all(home)?;
    // A command that a test approves may be npm, which would ask its registry for a newer npm.
    fs::write(home.join(".npmrc"), "update-notifier=false\n")?;
    // Dotted keys, with no tables, let further lines add to any table.
    let mut config = format!(
        r#"model_provider = "{PROVIDER}"
chatgpt_base_url = "{url}/backend-api/"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
allow_login_shell = false
analytics.enabled = false
feedback.enabled = false
skills.bundled.enabled = false
tools.update_plan.enabled = true
# With plugins on, codex looks up github.com as it starts.
features.plugins = false
features.apps = false
features.shell_snapshot = false
model_providers.{PROVIDER}.name = "Scripted"
model_providers.{PROVIDER}.base_url = "{url}/v1"
model_providers.{PROVIDER}.wire_api = "responses"
model_providers.{PROVIDER}.request_max_retries = 0
"#
    );
    if let Some(catalog) = catalog {
        let path = home.join("models.json");
        fs::write(&path, catalog.to_string())?;
        // A JSON string is also a TOML string.
        config += &format!("model_catalog_json = {}\n", json!(path.to_string_lossy()));
    }
    fs::write(home.join("config.toml"), config + settings)
}

/// The variables that make codex, and the commands that it runs, use `home`.
pub fn env(home: &Path) -> BTreeMap<String, String> {
    let home = home.display().to_string();
    // A proxy in the user's environment must not get between codex and the model.
    let env = [("CODEX_HOME", home.as_str()), ("HOME", &home), ("NO_PROXY", "127.0.0.1")];
    env.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
}
