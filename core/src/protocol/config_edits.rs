//! The user's settings as a host reads and writes them.

use super::config::{ConfigRead, LayerSource};
use super::redact::is_secret;
use super::values::filled;
use crate::model::*;

incoming! {
    struct WireOrigin {
        name: LayerSource,
    }

    struct ConfigChanged {
        file_path: String,
        overridden_metadata: Option<Overridden>,
    }

    struct Overridden {
        overriding_layer: WireOrigin,
    }
}

impl ConfigRead {
    /// `None` if the response holds no settings.
    pub fn into_model(self) -> Option<EffectiveConfig> {
        let Json::Object(config) = self.config else { return None };
        let origins = self.origins.0.into_iter().map(|(key, origin)| (key, origin.into_model())).collect();
        Some(EffectiveConfig { config, origins })
    }
}

impl WireOrigin {
    fn into_model(self) -> ConfigOrigin {
        let LayerSource { kind, file, dot_codex_folder } = self.name;
        ConfigOrigin { layer: kind, path: filled(file).or(filled(dot_codex_folder)) }
    }
}

impl ConfigChanged {
    pub fn into_model(self) -> ConfigWritten {
        let overridden_by = self.overridden_metadata.map(|overridden| overridden.overriding_layer.into_model());
        ConfigWritten { path: self.file_path, overridden_by }
    }
}

/// The secrets in a setting's value. The server quotes a value that it refuses.
pub(crate) fn secrets_in(key: &str, value: &Json) -> Vec<String> {
    match value {
        Json::String(text) if is_secret(key, text) => vec![text.clone()],
        Json::Array(values) => values.iter().flat_map(|value| secrets_in(key, value)).collect(),
        Json::Object(table) => {
            table.iter().flat_map(|(name, value)| secrets_in(&format!("{key}.{name}"), value)).collect()
        }
        _ => Vec::new(),
    }
}
