//! llama.cpp on loopback, and a home from which the real codex uses it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use codex_surface::*;
use codex_surface_kit::{DEADLINE, Lab};

const MANUAL_PORT: &str = "8080";
/// What the manual advises for a very small model, and then what keeps codex on loopback and reports errors at once.
const EXTRA_CONFIG: &str = r#"
model_instructions_file = "instructions.md"
agents.enabled = false
features.goals = false

chatgpt_base_url = "http://127.0.0.1:8080/backend-api/"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
analytics.enabled = false
feedback.enabled = false
skills.bundled.enabled = false
features.plugins = false
features.apps = false
"#;
const NO_RETRIES: &str = "request_max_retries = 0\nstream_max_retries = 0\n";

pub struct LocalModel {
    server: Child,
    /// Gives the directories, and ends any codex that is left. Its scripted model is not used.
    lab: Lab,
}

impl LocalModel {
    /// Starts the server with the command line, and writes the configuration, that the manual gives.
    pub fn start() -> Self {
        let installed = |name| env::var_os(name).expect("run these tests with `cargo xtask test-live`");
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
        let lab = Lab::start();
        let config = [EXTRA_CONFIG, &manual_sample("toml"), NO_RETRIES].concat();
        fs::write(lab.home().join("config.toml"), config.replace(MANUAL_PORT, &port.to_string())).unwrap();
        fs::write(lab.home().join("instructions.md"), "Answer the user.").unwrap();

        let mut command = Command::new(installed("LLAMA_SERVER"));
        command.args(manual_sample("sh").split_whitespace().skip(1).map(|word| match word {
            "model.gguf" => installed("LLAMA_MODEL"),
            MANUAL_PORT => port.to_string().into(),
            _ => word.into(),
        }));
        // A small model may never stop by itself.
        command.args(["--host", "127.0.0.1", "--parallel", "1", "--predict", "100", "--temp", "0"]);
        let log_path = lab.home().join("llama.log");
        let log = File::create(&log_path).unwrap();
        let server = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();

        let (mut model, start) = (Self { server, lab }, Instant::now());
        while !is_healthy(port).unwrap_or(false) {
            let is_loading = model.server.try_wait().unwrap().is_none() && start.elapsed() < DEADLINE;
            assert!(is_loading, "llama.cpp did not start:\n{}", fs::read_to_string(log_path).unwrap());
            thread::sleep(Duration::from_millis(50));
        }
        model
    }

    pub fn surface(&self) -> Surface {
        let env = self.lab.env().into_iter().map(|(name, value)| (name, value.into_value()));
        let env: std::collections::BTreeMap<String, Secret> = env.collect();
        let transport = StdioTransport::new().command(self.lab.codex()).env(env);
        Surface::new(SurfaceOptions::new().transport(transport).cwd(self.lab.workspace())).unwrap()
    }
}

impl Drop for LocalModel {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

/// The first block of code in that language.
fn manual_sample(language: &str) -> String {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/local-models.md")).unwrap();
    let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

/// The server listens before it has loaded the model, and announces nothing when it has.
fn is_healthy(port: u16) -> io::Result<bool> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    Ok(status.ends_with(b"200"))
}
