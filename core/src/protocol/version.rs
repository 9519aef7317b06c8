//! The server's version.

use crate::model::*;

/// Older servers ignore members that they do not know, and some of ours limit access.
const OLDEST_SUPPORTED: [u64; 3] = [0, 169, 0];

incoming! {
    struct ServerInfo {
        /// It begins `CLIENT/VERSION`.
        user_agent: String,
        codex_home: Option<String>,
    }
}

impl ServerInfo {
    /// A server that does not say its version passes.
    pub fn check_version(&self, client_name: &str) -> Result<()> {
        let agent = &*self.user_agent;
        // A shared server goes on using the name of its first client.
        let after_name = agent.strip_prefix(client_name).filter(|rest| rest.starts_with('/')).unwrap_or(agent);
        let version = after_name.split('/').skip(1).filter_map(|rest| rest.split(' ').next()).find_map(|version| {
            let numbers = version.split(['-', '+']).next()?.split('.').map(|number| number.parse().ok());
            Some((version, <[u64; 3]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok()?))
        });
        match version {
            // A build from source calls itself 0.0.0.
            Some((found, numbers)) if numbers < OLDEST_SUPPORTED && numbers != [0; 3] => {
                let oldest = OLDEST_SUPPORTED.map(|number| number.to_string()).join(".");
                let message = format!("codex {found} is older than {oldest}, the oldest that is supported; update it");
                Err(Error::new(ErrorCode::UnsupportedVersion, message))
            }
            _ => Ok(()),
        }
    }
}
