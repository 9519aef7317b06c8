//! The ways to begin a scenario.

use codex_surface_kit::{Fake, Lab, Launch};

use super::*;

pub enum Server {
    Real(Lab),
    Fake(Fake),
}

impl Server {
    /// A surface's options for this server. Its traffic is recorded.
    pub fn options(&self) -> SurfaceOptions {
        let (Launch { command, env }, cwd) = match self {
            Self::Real(lab) => (lab.tap(), lab.workspace()),
            Self::Fake(fake) => (fake.launch(), "/".as_ref()),
        };
        let transport = json!({"command": command, "env": env, "cwd": cwd});
        serde_json::from_value(json!({"cwd": cwd, "transport": transport, "reconnect": false})).unwrap()
    }
}

pub struct Setup {
    server: Server,
    builder: SurfaceBuilder,
    create: CreateOptions,
}

impl Setup {
    fn new(server: Server) -> Self {
        Self { builder: Surface::builder(server.options()), server, create: CreateOptions::new() }
    }

    pub fn lab(options: LabOptions) -> Self {
        Self::new(Server::Real(Lab::with(options)))
    }

    pub fn real() -> Self {
        Self::lab(LabOptions::default())
    }

    pub fn with_mcp() -> Self {
        Self::lab(LabOptions { with_mcp: true, ..LabOptions::default() })
    }

    pub fn fake() -> Self {
        Self::new(Server::Fake(Fake::start()))
    }

    /// The real server's home, whose files it has not read yet.
    pub fn lab_home(&self) -> &std::path::Path {
        let Server::Real(lab) = &self.server else { panic!("the server is fake") };
        lab.home()
    }

    /// Changes the surface's options. It comes before [`host`](Self::host).
    pub fn surface(self, change: impl FnOnce(SurfaceOptions) -> SurfaceOptions) -> Self {
        Self { builder: Surface::builder(change(self.server.options())), ..self }
    }

    /// Adds the host's tools and hooks.
    pub fn host(self, add: impl FnOnce(SurfaceBuilder) -> SurfaceBuilder) -> Self {
        Self { builder: add(self.builder), ..self }
    }

    /// Sets the options of the conversation that [`start`](Self::start) creates.
    pub fn create(self, create: CreateOptions) -> Self {
        Self { create, ..self }
    }

    pub fn unconnected(self) -> Scene {
        Scene::new(self.server, self.builder.build().unwrap())
    }

    /// Connects, with no conversation. The scene's queries see only later events.
    pub fn connect(self) -> Scene {
        let mut scene = self.unconnected();
        scene.surface.connect().done();
        scene.find("the plugins, unless signed out", |event| {
            (event["type"] == "catalog.pluginsChanged" && event["payload"]["status"] != "loading")
                || event["payload"]["authentication"]["requiresOpenaiAuth"] == true
        });
        scene.begin(None);
        scene
    }

    /// Connects and creates the scene's conversation. The scene's queries see only later events.
    pub fn start(self) -> Scene {
        let create = self.create.clone();
        let mut scene = self.connect();
        let chat = scene.surface.start_conversation(create).done();
        scene.begin(Some(chat));
        scene
    }
}
