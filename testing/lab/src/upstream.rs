//! The model that the user's own Codex uses, for a lab that records.
//!
//! The lab reads the user's settings and credentials, and changes neither. It adds the credentials to each request
//! itself, so the codex under test has none, and is set up just as it will be for the replay.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};
use ureq::tls::{RootCerts, TlsConfig};

use crate::model::Answer;
use crate::recording::Setup;
use crate::{http, read_text, text};

const OPENAI_URL: &str = "https://api.openai.com/v1";
const CHATGPT_URL: &str = "https://chatgpt.com/backend-api/codex";
/// The headers of codex's request that belong to its connection with the lab.
const NOT_FORWARDED: [&str; 5] = ["accept-encoding", "authorization", "connection", "content-length", "host"];

pub struct Upstream {
    agent: ureq::Agent,
    provider: Provider,
}

struct Provider {
    url: String,
    query: BTreeMap<String, String>,
    headers: BTreeMap<String, String>,
}

impl Upstream {
    /// Reads the Codex home that this process's environment names.
    pub fn of_user() -> Result<(Self, Setup), String> {
        let home = variable("CODEX_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".codex")));
        let home = home.ok_or("recording needs your Codex settings: set CODEX_HOME")?;
        let config = read_config(&home.join("config.toml"))?;
        let provider = Provider::read(&home, &config, &variable)?;
        let catalog = config["model_catalog_json"].as_str().map(|file| {
            let catalog = read_text(&home.join(file)).and_then(|text| Ok(serde_json::from_str(&text)?));
            catalog.map_err(|error| format!("could not read the `model_catalog_json` {file}: {error}"))
        });
        let is_local = ["://127.0.0.1", "://localhost", "://[::1]"].iter().any(|host| provider.url.contains(host));
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local))
            .timeout_connect(Some(Duration::from_secs(30)))
            .tls_config(tls());
        Ok((Self { agent: agent.build().into(), provider }, Setup::of_config(&config, catalog.transpose()?)))
    }

    /// What a recording must not hold, should the provider repeat it.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let headers = self.provider.headers.values().map(|value| value.trim_start_matches("Bearer "));
        headers.chain(self.provider.query.values().map(String::as_str)).map(str::to_owned)
    }

    pub fn answer(&self, sent: &http::Request) -> Result<Answer, String> {
        let Provider { url, query, headers } = &self.provider;
        let mut request = self.agent.post(format!("{url}/responses"));
        for (name, value) in sent.headers() {
            if !NOT_FORWARDED.contains(&name.as_str()) && !headers.contains_key(name.as_str()) {
                request = request.header(name, value);
            }
        }
        request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        request = query.iter().fold(request, |request, (name, value)| request.query(name, value));
        let response = request.send(&sent.body()[..]);
        let response =
            response.map_err(|error| format!("could not reach your model's provider to record it: {error}"))?;
        let (status, mut body) = (response.status().as_u16(), response.into_body());
        if status == 401 {
            return Err("your model's provider refused the credentials. A lab does not renew a login, so run `codex` \
                        once, or `codex login`, and record again"
                .into());
        }
        if !(200..300).contains(&status) {
            let body = body.read_to_string().unwrap_or_default();
            let body = serde_json::from_str(&body).unwrap_or_else(|_| body.into());
            return Ok(Answer::Refusal { status, body });
        }
        // The Responses API writes each event's data on one line.
        let lines = BufReader::new(body.into_reader()).lines().map_while(Result::ok);
        Ok(Answer::Events(Box::new(lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok()))))
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn read_config(path: &Path) -> Result<Value, String> {
    match read_text(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(json!({})),
        Err(error) => Err(format!("could not read {}: {error}", path.display())),
        // The whole error would quote the line, which may hold a key.
        Ok(config) => toml::from_str(&config).map_err(|error| format!("{}: {}", path.display(), error.message())),
    }
}

impl Provider {
    fn read(home: &Path, config: &Value, variable: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        let name = config["model_provider"].as_str().unwrap_or("openai");
        let built_in = json!({"base_url": config["openai_base_url"], "requires_openai_auth": true});
        let table = if name == "openai" { &built_in } else { &config["model_providers"][name] };
        if table.is_null() || table.get("auth").is_some() {
            return Err(format!(
                "a lab cannot record the provider `{name}`. It needs `openai`, or a table `model_providers.{name}` \
                 with a `base_url` and no `auth` command"
            ));
        }
        let strings = |key: &str| {
            let entries = table[key].as_object().into_iter().flatten();
            entries.map(|(name, value)| (name.clone(), text(value).to_owned())).collect::<BTreeMap<_, _>>()
        };
        let from_env = strings("env_http_headers").into_iter().filter_map(|(name, of)| Some((name, variable(&of)?)));
        let headers = strings("http_headers").into_iter().chain(from_env);
        let mut headers: BTreeMap<_, _> = headers.map(|(name, value)| (name.to_ascii_lowercase(), value)).collect();

        let mut default_url = OPENAI_URL;
        let token = if let Some(key) = table["env_key"].as_str() {
            Some(variable(key).ok_or_else(|| format!("recording needs {key}, the key of the provider `{name}`"))?)
        } else if let Some(token) = table["experimental_bearer_token"].as_str() {
            Some(token.to_owned())
        } else if table["requires_openai_auth"] == true {
            let (token, account) = variable("CODEX_API_KEY").map_or_else(|| login(home), |key| Ok((key, None)))?;
            if let Some(account) = account {
                headers.insert("chatgpt-account-id".into(), account);
                default_url = CHATGPT_URL;
            }
            Some(token)
        } else {
            None
        };
        headers.extend(token.map(|token| ("authorization".to_owned(), format!("Bearer {token}"))));
        let url = table["base_url"].as_str().unwrap_or(default_url).trim_end_matches('/').to_owned();
        Ok(Self { url, query: strings("query_params"), headers })
    }
}

/// The token that `codex login` stored and, if it is one of ChatGPT's, the account.
fn login(home: &Path) -> Result<(String, Option<String>), String> {
    let file = home.join("auth.json");
    let auth: Value = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let chatgpt = auth["tokens"]["access_token"].as_str().filter(|_| auth["auth_mode"] != "apikey");
    match (chatgpt, auth["OPENAI_API_KEY"].as_str()) {
        (Some(token), _) => Ok((token.to_owned(), Some(text(&auth["tokens"]["account_id"]).to_owned()))),
        (None, Some(key)) => Ok((key.to_owned(), None)),
        (None, None) => Err(format!(
            "recording needs a login in {}, which `codex login` writes, or an API key in CODEX_API_KEY",
            file.display()
        )),
    }
}

#[cfg(any(target_vendor = "apple", windows))]
fn tls() -> TlsConfig {
    TlsConfig::builder().provider(ureq::tls::TlsProvider::NativeTls).root_certs(RootCerts::PlatformVerifier).build()
}

#[cfg(not(any(target_vendor = "apple", windows)))]
fn tls() -> TlsConfig {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| ureq::tls::Certificate::from_der(root).to_owned()).collect();
    let config = TlsConfig::builder().root_certs(RootCerts::new_with_certs(&roots));
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but the core builds it anyway")]
    let provider = rustls::crypto::ring::default_provider();
    config.unversioned_rustls_crypto_provider(provider.into()).build()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads the settings and sends nothing.
    fn provider(config: &str, auth: Value, variables: &[(&str, &str)]) -> Result<Provider, String> {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("config.toml"), config).unwrap();
        fs::write(home.path().join("auth.json"), auth.to_string()).unwrap();
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        Provider::read(home.path(), &read_config(&home.path().join("config.toml"))?, &variable)
    }

    #[test]
    fn each_kind_of_login_goes_to_its_own_address() {
        let tokens = json!({"tokens": {"access_token": "t", "account_id": "a"}});
        let chatgpt = provider("", tokens.clone(), &[]).unwrap();
        assert_eq!(chatgpt.url, CHATGPT_URL);
        assert_eq!(json!(chatgpt.headers), json!({"authorization": "Bearer t", "chatgpt-account-id": "a"}));
        for (auth, variables) in [(json!({"OPENAI_API_KEY": "k"}), &[][..]), (tokens, &[("CODEX_API_KEY", "k")])] {
            let api = provider("", auth, variables).unwrap();
            assert_eq!((&*api.url, json!(api.headers)), (OPENAI_URL, json!({"authorization": "Bearer k"})));
        }
    }

    #[test]
    fn another_provider_gets_its_own_credentials_and_never_the_login() {
        let config = "\u{feff}model_provider = 'p'\r\n[model_providers.p]\r\nbase_url = 'https://p.invalid/v1/'\r\n\
                      http_headers = { X-A = '1' }\r\nenv_http_headers = { X-B = 'B', X-C = 'UNSET' }\r\n";
        let own = provider(config, json!({"OPENAI_API_KEY": "k"}), &[("B", "2")]).unwrap();
        assert_eq!((&*own.url, json!(own.headers)), ("https://p.invalid/v1", json!({"x-a": "1", "x-b": "2"})));
    }

    #[test]
    fn what_is_missing_is_named() {
        for (config, fault) in [
            ("", "`codex login`"),
            ("model_provider = 'ollama'", "`model_providers.ollama`"),
            ("model_provider = 'p'\nmodel_providers.p.env_key = 'P_KEY'", "needs P_KEY"),
            ("token = sk-unquoted", "config.toml: "),
        ] {
            let problem = provider(config, json!({}), &[]).err().unwrap();
            assert!(problem.contains(fault) && !problem.contains("sk-unquoted"), "{problem}");
        }
    }
}
