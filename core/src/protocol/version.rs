//! The server's version.

use crate::model::*;

/// Older servers ignore members that they do not know, and some of ours limit access.
const OLDEST_SUPPORTED: [u64; 3] = [0, 169, 0];

incoming! {
    struct ServerInfo {
        /// It begins `CLIENT/VERSION`.
        user_agent: String,
        codex_home: Option<String>,
        platform_family: Option<String>,
    }
}

impl ServerInfo {
    /// A server that does not say its version passes.
    pub fn check_version(&self, client_name: &str) -> Result<()> {
        let agent = &*self.user_agent;
        // A shared server goes on using the name of its first client.
        let after_name = agent.strip_prefix(client_name).filter(|rest| rest.starts_with('/')).unwrap_or(agent);
        let mut words = after_name.split('/').skip(1).filter_map(|rest| rest.split(' ').next());
        match words.find(|word| numbers(word).is_some()) {
            Some(found) if is_too_old(found) => {
                let oldest = OLDEST_SUPPORTED.map(|number| number.to_string()).join(".");
                let message = format!("codex {found} is older than {oldest}, the oldest that is supported; update it");
                Err(Error::new(ErrorCode::UnsupportedVersion, message))
            }
            _ => Ok(()),
        }
    }

    pub fn is_on_windows(&self) -> Option<bool> {
        self.platform_family.as_ref().map(|family| family == "windows")
    }
}

/// Whether the word is a version of codex that is not supported.
pub(crate) fn is_too_old(word: &str) -> bool {
    // A build from source calls itself 0.0.0.
    numbers(word).is_some_and(|numbers| numbers < OLDEST_SUPPORTED && numbers != [0; 3])
}

fn numbers(version: &str) -> Option<[u64; 3]> {
    let numbers = version.split(['-', '+']).next()?.split('.').map(|number| number.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
