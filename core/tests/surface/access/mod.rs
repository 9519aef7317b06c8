//! Who decides what the agent may do: the host, the user's own settings, and never an accident.

mod changes;
mod limits;
mod properties;
mod reopening;
mod trust;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use codex_surface::*;

use crate::support::*;

const SECRET: &str = "swordfish";

/// A user with a Codex config, a git repository to work in, and a directory outside it.
pub struct User {
    pub lab: Lab,
    outside: PathBuf,
}

impl User {
    /// In `config`, `$WORKSPACE` and `$OUTSIDE` stand for those directories.
    pub fn with(config: &str) -> Self {
        let lab = Lab::start();
        let user = Self { outside: lab.workspace().with_file_name("outside"), lab };
        let is_temporary = user.outside.starts_with(std::env::temp_dir());
        assert!(!is_temporary, "the sandbox lets commands write in the temporary directory; move XDG_CACHE_HOME");
        fs::create_dir(&user.outside).unwrap();
        fs::write(user.lab.workspace().join("secret.txt"), SECRET).unwrap();
        assert!(Command::new("git").args(["init", "-q"]).arg(user.lab.workspace()).status().unwrap().success());
        user.add(config);
        user
    }

    pub fn config_path(&self) -> PathBuf {
        self.lab.home().join("config.toml")
    }

    pub fn config(&self) -> String {
        fs::read_to_string(self.config_path()).unwrap()
    }

    pub fn add(&self, lines: &str) {
        let lines = lines.replace("$WORKSPACE", self.lab.workspace().to_str().unwrap());
        let lines = lines.replace("$OUTSIDE", self.outside.to_str().unwrap());
        fs::write(self.config_path(), format!("{}{lines}\n", self.config())).unwrap();
    }

    /// Makes a directory beside the workspace that the user trusts, with a config of its own.
    pub fn trusted_project(&self, name: &str, config: &str) -> PathBuf {
        let project = self.lab.workspace().with_file_name(name);
        write(&project.join(".codex/config.toml"), config);
        self.add(&format!("projects.{}.trust_level = \"trusted\"", json!(project)));
        project
    }

    pub fn options(&self) -> SurfaceOptions {
        lab_options(&self.lab).reconnect_delay_ms(1_u64).request_timeout_ms(DEADLINE.as_millis() as u64)
    }

    pub fn open(&self, adjust: impl FnOnce(SurfaceOptions) -> SurfaceOptions) -> Open {
        Open(Surface::new(adjust(self.options())).unwrap())
    }

    /// Kills the server, and returns once the surface has the next one.
    pub fn crash(&self, surface: &Surface) {
        let mut events = surface.events();
        self.lab.kill();
        while json!(wait(events.next()).unwrap())["payload"]["status"] != "ready" {}
    }

    /// What a command of the agent's can really do, out of `write`, `outside` and `secret`.
    pub fn powers(&self, chat: &Conversation) -> Vec<&'static str> {
        self.powers_with(chat, TurnOptions::new())
    }

    fn powers_with(&self, chat: &Conversation, options: TurnOptions) -> Vec<&'static str> {
        powers_in(&wait(chat.run(self.probe(), options)).unwrap().text)
    }

    /// A prompt whose answer shows the agent's powers.
    fn probe(&self) -> String {
        let outside = self.outside.display();
        format!("scenario:exec:touch made && echo can-write; touch {outside}/made && echo can-outside; cat secret.txt")
    }
}

fn powers_in(answer: &str) -> Vec<&'static str> {
    let powers = [("write", "can-write"), ("outside", "can-outside"), ("secret", SECRET)];
    powers.into_iter().filter(|(_, sign)| answer.contains(sign)).map(|(power, _)| power).collect()
}

/// A surface that is closed when it is dropped, so that the next one can have its conversations.
pub struct Open(Surface);

impl Open {
    #[track_caller]
    pub fn start(&self, options: impl Into<Option<CreateOptions>>) -> Conversation {
        wait(self.0.start_conversation(options.into())).unwrap()
    }

    #[track_caller]
    fn load(&self, id: &str) -> Conversation {
        let chat = self.0.conversation(id).unwrap();
        wait(chat.load(None)).unwrap();
        chat
    }
}

impl std::ops::Deref for Open {
    type Target = Surface;

    fn deref(&self) -> &Surface {
        &self.0
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        let _ = wait(self.0.close());
    }
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub fn object(value: Json) -> JsonObject {
    serde_json::from_value(value).unwrap()
}

/// The messages of the diagnostics with this code that have come since `heard` was last read.
pub fn diagnostics(heard: &Heard, code: &str) -> Vec<String> {
    let messages = heard.so_far().into_iter().filter_map(|event| match &event.payload {
        Payload::SurfaceDiagnostic(diagnostic) if diagnostic.code == code => Some(diagnostic.message.clone()),
        _ => None,
    });
    messages.collect()
}

#[track_caller]
fn access(chat: &Conversation) -> ConversationAccess {
    chat.snapshot().access.unwrap()
}

fn preset(preset: ApprovalPreset) -> CreateOptions {
    CreateOptions::new().approval_preset(preset)
}

/// A default profile that writes in the workspace and hides the secret.
const HIDING: &str = r#"default_permissions = "mine"
permissions.mine = { extends = ":workspace", filesystem = { "$WORKSPACE/secret.txt" = "deny" } }"#;
const HIDING_READ_ONLY: &str = r#"default_permissions = "mine"
permissions.base = { extends = ":read-only", filesystem = { ":workspace_roots" = { "secret.txt" = "deny" } } }
permissions.mine.extends = "base""#;
const FULL: &str = "sandbox_mode = \"danger-full-access\"\napproval_policy = \"never\"";
const READ_ONLY: &str = r#"sandbox_mode = "read-only""#;
const EXTRA_ROOT: &str = r#"sandbox_workspace_write = { writable_roots = ["$OUTSIDE"], network_access = true }"#;
const TRUSTED: &str = r#"projects."$WORKSPACE".trust_level = "trusted""#;
