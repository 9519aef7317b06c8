//! Starting and closing a lab.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use serde_json::{Value, json};
use uuid::Uuid;

use crate::model::{Function, Model, Source};
use crate::recording::{Player, Recorder, Setup, Surroundings};
use crate::scratch::{self, Scratch, Straggler};
use crate::upstream::Upstream;
use crate::{LabError, ModelRequest, Step, home, http};

/// The model that a script stands in for, unless the app names another. Codex lists it, and unlike its later models
/// this one is sent each tool by itself, so a test can read the tools from a request.
const SCRIPTED_MODEL: &str = "gpt-5.5";

/// What a lab's model does. With nothing set, it answers `OK.` to every request.
#[derive(Default)]
#[must_use]
pub struct LabOptions {
    model: Option<Script>,
    record: Option<PathBuf>,
    recording: Option<PathBuf>,
}

enum Script {
    Steps(Vec<Step>),
    Function(Function),
}

impl LabOptions {
    /// Starts with every option unset.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scripts the model. Each step answers one request.
    pub fn model(self, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { model: Some(Script::Steps(steps.into_iter().collect())), ..self }
    }

    /// Scripts the model with a function, which may block. Each call has a thread of its own.
    pub fn model_fn(self, answer: impl Fn(&ModelRequest) -> Step + Send + Sync + 'static) -> Self {
        self.fallible_model_fn(move |request| Ok(answer(request)))
    }

    /// For the executable, whose function is in another process.
    #[doc(hidden)]
    pub fn fallible_model_fn(
        self,
        answer: impl Fn(&ModelRequest) -> Result<Step, String> + Send + Sync + 'static,
    ) -> Self {
        Self { model: Some(Script::Function(Box::new(answer))), ..self }
    }

    /// Writes the run to this file when the lab closes. With no script, the model is the one that your Codex uses.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { record: Some(file.into()), ..self }
    }

    /// Replays this file.
    pub fn recording(self, file: impl Into<PathBuf>) -> Self {
        Self { recording: Some(file.into()), ..self }
    }
}

impl fmt::Debug for LabOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("LabOptions");
        fields.field("record", &self.record).field("recording", &self.recording).finish_non_exhaustive()
    }
}

/// A running model, and the directories of a codex that uses it. The app under test starts that codex.
pub struct Lab {
    model: Arc<Model>,
    home: PathBuf,
    workspace: PathBuf,
    log: PathBuf,
    server: http::Server,
    scratch: Scratch,
}

impl Lab {
    pub fn start(options: LabOptions) -> Result<Self, LabError> {
        Self::try_start(options).map_err(LabError)
    }

    fn try_start(LabOptions { model, record, recording }: LabOptions) -> Result<Self, String> {
        let scratch = Scratch::new()?;
        let [home, workspace, log] = [scratch::HOME, "workspace", "requests.jsonl"].map(|name| scratch.path.join(name));
        let mut around = Surroundings::new(&scratch.path, &workspace);
        let scripted = Setup::of_config(&json!({"model": SCRIPTED_MODEL}), None);
        let (source, setup) = match (model, &record, recording) {
            (Some(Script::Steps(steps)), _, None) => {
                let read = |(step, number): (&Step, usize)| {
                    step.read().map_err(|problem| format!("step {number} of the script {problem}"))
                };
                (Source::Steps(steps.iter().zip(1..).map(read).collect::<Result<_, _>>()?), scripted)
            }
            (Some(Script::Function(function)), _, None) => (Source::Function(function), scripted),
            (None, None, None) => (Source::Function(Box::new(|_| Ok(Step::say("OK.")))), scripted),
            (None, Some(_), None) => {
                let (upstream, setup) = Upstream::of_user()?;
                around.hide(upstream.secrets());
                (Source::Upstream(upstream), setup)
            }
            (None, None, Some(file)) => {
                let (player, setup) = Player::open(file, around.clone())?;
                (Source::Replay(Arc::new(player)), setup)
            }
            (_, _, Some(_)) => return Err("a lab that replays a `recording` takes no `model` or `record`".into()),
        };
        let recorder = record.map(|file| Recorder::new(&file, setup.clone(), around)).transpose()?;
        let start = || -> io::Result<_> {
            let model = Arc::new(Model::new(source, recorder, File::create(&log)?));
            let (server, url) = serve(model.clone())?;
            write_home(&home, &url, setup)?;
            fs::create_dir(&workspace)?;
            Ok((model, server))
        };
        let (model, server) = start().map_err(|error| format!("the lab could not start: {error}"))?;
        Ok(Self { model, home, workspace, log, server, scratch })
    }

    /// The JSON of the options of a surface that uses this lab.
    pub fn options(&self) -> Value {
        let mut env = home::env(&self.home);
        // If the user has set it, codex would keep the lab's conversations in the user's database.
        env.insert("CODEX_SQLITE_HOME".into(), self.home.display().to_string());
        let (workspace, home) = (self.workspace.to_string_lossy(), self.home.to_string_lossy());
        json!({"cwd": workspace, "codexHome": home, "transport": {"type": "stdio", "cwd": workspace, "env": env}})
    }

    pub fn workspace(&self) -> &Path {
        &self.workspace
    }

    /// The file that has the body of each request on a line, from before that request is answered.
    pub fn log(&self) -> &Path {
        &self.log
    }

    /// The codex processes that will need cleaning up after, if the lab closes now.
    pub fn stragglers(&self) -> Vec<Straggler> {
        Straggler::all_in(&self.scratch.path, &self.home)
    }

    /// Writes the recording, unless something went wrong, and removes the directories. Dropping does only the latter.
    pub fn close(self) -> Result<(), LabError> {
        let Self { model, server, mut scratch, .. } = self;
        let outcome = model.failure().map_or_else(|| model.recorder.as_ref().map_or(Ok(()), Recorder::save), Err);
        drop((server, model));
        outcome.and(scratch.remove()).map_err(LabError)
    }
}

/// Gives the server and its address. A lab that records spends the user's credentials, so the address has a part that
/// another program on the machine cannot guess.
fn serve(model: Arc<Model>) -> io::Result<(http::Server, String)> {
    let prefix = format!("/{}", Uuid::new_v4().simple());
    let endpoint = format!("{prefix}/v1/responses");
    let server = http::Server::start(move |request| {
        let model = (request.method() == "POST" && request.uri().path() == endpoint).then(|| model.clone());
        async move {
            match model {
                Some(model) => model.respond(request).await,
                None => http::json(404, &json!({"error": {"message": "The lab serves only the model."}})),
            }
        }
    })?;
    let url = format!("{}{prefix}", server.url);
    Ok((server, url))
}

fn write_home(dir: &Path, url: &str, Setup { settings, catalog }: Setup) -> io::Result<()> {
    // With no retries, each step of a script answers a request that the test can foresee.
    let mut lines = format!("model_providers.{}.stream_max_retries = 0\n", home::PROVIDER);
    lines.extend(settings.iter().map(|(key, value)| format!("{key} = {value}\n")));
    home::write(dir, url, catalog.as_ref(), &lines)
}
