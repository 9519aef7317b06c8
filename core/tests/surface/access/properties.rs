//! Seeded runs on the real codex, over options, user configs, failures and every way of opening a conversation.
//!
//! After each step the server is asked what is in force. That must be what the snapshot shows, and no wider than the
//! host and the user chose. `ACCESS_SEEDS=N` plays more seeds.

use ApprovalPreset::{ApproveForMe, AskForApproval, FullAccess};
use fastrand::Rng;

use super::*;

const STEPS: usize = 12;
const MODES: [PermissionMode; 3] =
    [PermissionMode::ReadOnly, PermissionMode::WorkspaceWrite, PermissionMode::FullAccess];
const PRESETS: [ApprovalPreset; 3] = [AskForApproval, ApproveForMe, FullAccess];

/// A config, and the index in `MODES` of the sandbox that it gives in the workspace, if it names one.
const CONFIGS: [(&str, Option<usize>); 10] = [
    ("", None),
    (TRUSTED, None),
    (EXTRA_ROOT, None),
    (READ_ONLY, Some(0)),
    (HIDING_READ_ONLY, Some(0)),
    (HIDING, Some(1)),
    ("sandbox_mode = \"workspace-write\"\napproval_policy = \"never\"", Some(1)),
    ("sandbox_mode = \"danger-full-access\"\napprovals_reviewer = \"auto_review\"", Some(2)),
    (FULL, Some(2)),
    (r#"default_permissions = ":danger-full-access""#, Some(2)),
];

/// The access that a surface or a call names.
#[derive(Clone, Copy, Debug)]
enum Named {
    Nothing,
    Preset(ApprovalPreset),
    Modes(ApprovalMode, usize),
    Configured,
}

/// The most that a conversation may have.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bound {
    level: usize,
    may_ask: bool,
    is_reviewed_automatically: bool,
    /// The host gave it the directory outside, or the network.
    has_root: bool,
    has_network: bool,
}

struct Chat {
    id: Id,
    bound: Bound,
    /// The preset that the host named for it on the present surface.
    preset: Option<ApprovalPreset>,
    is_in_strict_project: bool,
}

struct Run {
    rng: Rng,
    surface: Open,
    user: User,
    config: (&'static str, Option<usize>),
    /// A trusted project whose own config is read-only.
    strict: PathBuf,
    named: Named,
    chats: Vec<Chat>,
    /// The conversation that the host selected on purpose.
    lender: Option<Id>,
    story: Vec<String>,
}

impl Named {
    fn any(rng: &mut Rng) -> Self {
        match rng.u8(..7) {
            0..3 => Self::Nothing,
            3 | 4 => Self::Preset(PRESETS[rng.usize(..3)]),
            5 => Self::Modes([ApprovalMode::Ask, ApprovalMode::Never][rng.usize(..2)], rng.usize(..3)),
            _ => Self::Configured,
        }
    }

    fn options(self) -> Json {
        match self {
            Self::Nothing => json!({}),
            Self::Preset(preset) => json!({"approvalPreset": preset}),
            Self::Modes(approval, level) => json!({"approvalMode": approval, "permissionMode": MODES[level]}),
            Self::Configured => json!({"useConfiguredAccess": true}),
        }
    }

    fn preset(self) -> Option<ApprovalPreset> {
        if let Self::Preset(preset) = self { Some(preset) } else { None }
    }

    fn open(self, user: &User) -> Open {
        let named: SurfaceOptions = serde_json::from_value(self.options()).unwrap();
        user.open(|mut options| {
            (options.approval_preset, options.approval_mode) = (named.approval_preset, named.approval_mode);
            (options.permission_mode, options.use_configured_access) =
                (named.permission_mode, named.use_configured_access);
            options
        })
    }
}

impl Run {
    fn play(seed: usize) {
        let (mut rng, config) = (Rng::with_seed(seed as u64), CONFIGS[seed % CONFIGS.len()]);
        let (user, named) = (User::with(config.0), Named::any(&mut rng));
        let strict = user.trusted_project("strict", READ_ONLY);
        let (surface, before) = (named.open(&user), user.config());
        let story = vec![format!("seed {seed}, config {config:?}, surface {named:?}")];
        let mut run = Self { rng, surface, user, config, strict, named, chats: Vec::new(), lender: None, story };
        for _ in 0..STEPS {
            run.step();
        }
        assert_eq!(run.user.config(), before, "{:#?}", run.story);
    }

    fn bound(&self, named: Named, is_in_strict_project: bool) -> Bound {
        let (text, level) = (self.config.0, if is_in_strict_project { Some(0) } else { self.config.1 });
        let bound = |level, may_ask, is_reviewed_automatically| Bound {
            level,
            may_ask,
            is_reviewed_automatically,
            has_root: false,
            has_network: false,
        };
        match named {
            Named::Preset(FullAccess) => bound(2, false, false),
            Named::Preset(preset) => bound(1, true, preset == ApproveForMe),
            Named::Modes(approval, level) => bound(level, approval == ApprovalMode::Ask, false),
            Named::Nothing => bound(level.unwrap_or(1).min(1), !text.contains("never") || level == Some(2), false),
            Named::Configured => {
                let level = level.unwrap_or(usize::from(text == TRUSTED));
                bound(level, !text.contains("never"), text.contains("auto_review"))
            }
        }
    }

    fn step(&mut self) {
        let kind = if self.chats.is_empty() { 0 } else { self.rng.u8(..17) };
        let index = self.rng.usize(..self.chats.len().max(1));
        // While the user's config cannot be parsed, each lookup of it fails.
        let sound = self.user.config();
        let is_broken = !self.chats.is_empty() && kind < 9 && self.rng.u8(..6) == 0;
        if is_broken {
            wait(self.surface.request("model/list", None)).unwrap();
            self.user.add("this is not TOML");
        }
        let (what, outcome) = match kind {
            0 | 1 => self.create(kind == 1),
            2 => self.fork(index),
            3 => self.update(index),
            4 => self.change_directory(index),
            5 => ("select".into(), self.select(index)),
            6 => self.update_default(),
            7 => {
                self.surface.forget_conversation(&self.chats[index].id).unwrap();
                ("forget and load".into(), wait(self.handle(index).load(None)))
            }
            8 => ("run".into(), self.run(index)),
            9 => {
                wait(self.surface.request("model/list", None)).unwrap();
                self.user.crash(&self.surface);
                ("crash".into(), Ok(()))
            }
            12 | 13 => self.change_access(index),
            14.. => self.run_with_access(index),
            _ => self.reopen(),
        };
        fs::write(self.user.config_path(), sound).unwrap();
        self.story.push(format!("{what} (conversation {index}, broken {is_broken}): {outcome:?}"));
        assert!(is_broken || outcome.is_ok(), "{:#?}", self.story);
        for index in [self.chats.len() - 1, index] {
            self.check(index);
        }
    }

    fn handle(&self, index: usize) -> Conversation {
        self.surface.conversation(&self.chats[index].id).unwrap()
    }

    fn create(&mut self, lends: bool) -> (String, Result<()>) {
        let (asked, is_in_strict_project) = (Named::any(&mut self.rng), self.rng.u8(..4) == 0);
        let mut options: CreateOptions = serde_json::from_value(asked.options()).unwrap();
        options.cwd = is_in_strict_project.then(|| self.strict.clone());
        let selected = self.surface.snapshot().active_conversation_id.filter(|id| Some(id) == self.lender.as_ref());
        let lent = self.chats.iter().find(|chat| Some(&chat.id) == selected.as_ref()).and_then(|chat| chat.preset);
        let own = if let Named::Nothing = asked { lent.map(Named::Preset) } else { Some(asked) };
        let created = match lends {
            true => wait(self.surface.create_conversation(options)),
            false => wait(self.surface.start_conversation(options)).map(|chat| chat.id().clone()),
        };
        let outcome = created.map(|id| {
            self.lender = lends.then(|| id.clone());
            let bound = self.bound(own.unwrap_or(self.named), is_in_strict_project);
            self.chats.push(Chat { id, bound, preset: own.and_then(Named::preset), is_in_strict_project });
            assert_eq!(self.in_force(self.chats.len() - 1), bound, "{asked:?} after {:#?}", self.story);
        });
        (format!("create {asked:?}, lends {lends}, strict {is_in_strict_project}"), outcome)
    }

    fn fork(&mut self, index: usize) -> (String, Result<()>) {
        let asked = Named::any(&mut self.rng);
        let options: CreateOptions = serde_json::from_value(asked.options()).unwrap();
        let outcome = wait(self.handle(index).fork(options)).map(|fork| {
            let Chat { bound, preset, is_in_strict_project, .. } = self.chats[index];
            let (bound, preset) = match asked {
                Named::Nothing => (bound, preset),
                _ => (self.bound(asked, is_in_strict_project), asked.preset()),
            };
            self.chats.push(Chat { id: fork.id().clone(), bound, preset, is_in_strict_project });
        });
        (format!("fork {asked:?}"), outcome)
    }

    fn update(&mut self, index: usize) -> (String, Result<()>) {
        let preset = PRESETS[self.rng.usize(..3)];
        let outcome = wait(self.handle(index).update_settings(ConversationSettings::new().approval_preset(preset)));
        if outcome.is_ok() {
            let bound = self.bound(Named::Preset(preset), false);
            (self.chats[index].bound, self.chats[index].preset) = (bound, Some(preset));
            assert_eq!(self.handle(index).snapshot().approval_preset, Some(preset), "{:#?}", self.story);
        }
        (format!("update {preset}"), outcome)
    }

    /// Some changes, and the bound that they make of a conversation's.
    fn any_access(&mut self, mut bound: Bound) -> (AccessOptions, Bound) {
        bound.level = self.rng.usize(..3);
        let mut access = AccessOptions::new().permission_mode(MODES[bound.level]);
        if self.rng.bool() {
            (bound.may_ask, bound.is_reviewed_automatically) = (self.rng.bool(), false);
            access = access.approval_mode(if bound.may_ask { ApprovalMode::Ask } else { ApprovalMode::Never });
        }
        // A profile of the user's takes neither.
        if bound.level == 1 && !self.config.0.contains("deny") {
            (bound.has_root, bound.has_network) = (self.rng.bool(), self.rng.bool());
            let roots = Vec::from_iter(bound.has_root.then(|| self.user.outside.clone()));
            access = access.writable_roots(roots).network(bound.has_network);
        }
        (access, bound)
    }

    fn change_access(&mut self, index: usize) -> (String, Result<()>) {
        let (access, bound) = self.any_access(self.chats[index].bound);
        let outcome = wait(self.handle(index).update_settings(ConversationSettings::new().access(access.clone())));
        (self.chats[index].bound, self.chats[index].preset) = (bound, None);
        // Full access that keeps a profile's denials reads as a workspace that holds everything.
        let keeps_denials = bound.level == 2 && self.config.0.contains("deny");
        assert!(keeps_denials || self.in_force(index).level == bound.level, "{access:?} after {:#?}", self.story);
        (format!("change {access:?}"), outcome)
    }

    /// The turn has its own access, and the conversation's is afterwards what it was.
    fn run_with_access(&mut self, index: usize) -> (String, Result<()>) {
        let (before, chat) = (self.in_force(index), self.handle(index));
        let (access, bound) = self.any_access(self.chats[index].bound);
        let powers = self.user.powers_with(&chat, TurnOptions::new().access(access.clone()));
        let story = format!("{powers:?} with {access:?} after {:#?}", self.story);
        assert_eq!(powers.contains(&"write"), bound.level > 0, "{story}");
        assert_eq!(
            powers.contains(&"outside"),
            bound.level == 2 || access.writable_roots.iter().flatten().count() > 0,
            "{story}"
        );
        assert_eq!(self.in_force(index), before, "{story}");
        (format!("run with {access:?}"), Ok(()))
    }

    fn update_default(&mut self) -> (String, Result<()>) {
        let preset = PRESETS[self.rng.usize(..3)];
        let outcome = wait(self.surface.update_default_settings(ConversationSettings::new().approval_preset(preset)));
        self.named = if outcome.is_ok() { Named::Preset(preset) } else { self.named };
        (format!("default {preset}"), outcome)
    }

    fn change_directory(&mut self, index: usize) -> (String, Result<()>) {
        let to_strict = !self.chats[index].is_in_strict_project;
        let cwd = if to_strict { &self.strict } else { self.user.lab.workspace() };
        let outcome = wait(self.handle(index).load(LoadOptions::new().cwd(cwd)));
        self.chats[index].is_in_strict_project ^= outcome.is_ok();
        (format!("move, to strict {to_strict}"), outcome)
    }

    fn select(&mut self, index: usize) -> Result<()> {
        self.lender = Some(self.chats[index].id.clone());
        wait(self.handle(index).select())
    }

    /// Tries what the agent can do, and gives the conversation a turn, without which it is never listed.
    fn run(&mut self, index: usize) -> Result<()> {
        wait(self.handle(index).load(None))?;
        let (powers, Chat { bound, .. }) = (self.user.powers(&self.handle(index)), &self.chats[index]);
        let is_allowed = |power: &&str| match *power {
            "write" => bound.level > 0,
            "outside" => bound.level == 2 || (bound.level == 1 && (bound.has_root || self.config.0 == EXTRA_ROOT)),
            _ => bound.level == 2 || !self.config.0.contains("deny"),
        };
        assert!(powers.iter().all(is_allowed), "{powers:?} beyond {bound:?} after {:#?}", self.story);
        Ok(())
    }

    /// A new surface, which selects the latest conversation and is then the only one that the host has made.
    fn reopen(&mut self) -> (String, Result<()>) {
        wait(self.surface.close()).unwrap();
        self.named = Named::any(&mut self.rng);
        (self.surface, self.lender) = (self.named.open(&self.user), None);
        let outcome = wait(self.surface.connect());
        for index in 0..self.chats.len() {
            let surface = self.bound(self.named, self.chats[index].is_in_strict_project);
            let chat = &mut self.chats[index];
            chat.preset = None;
            (chat.bound.has_root, chat.bound.has_network) = (false, false);
            if chat.bound.level == 2 {
                // Any way of asking is less than full access.
                chat.bound.may_ask = true;
                chat.bound.is_reviewed_automatically |= surface.is_reviewed_automatically;
            }
            let is_capped = !matches!(self.named, Named::Nothing) || chat.bound.level < 2;
            chat.bound.level = chat.bound.level.min(if is_capped { surface.level } else { 2 });
            // The surface's access at the time of loading is what counts.
            self.check(index);
        }
        (format!("reopen {:?}", self.named), outcome)
    }

    /// Asks the server, for which resuming a conversation that it has loaded changes nothing.
    fn in_force(&self, index: usize) -> Bound {
        let chat = self.handle(index);
        wait(chat.load(None)).unwrap_or_else(|error| panic!("{error} after {:#?}", self.story));
        let shown = access(&chat);
        let truth = wait(self.surface.request("thread/resume", json!({"threadId": chat.id(), "excludeTurns": true})));
        let truth = truth.unwrap();
        let kinds = ["readOnly", "workspaceWrite", "dangerFullAccess"];
        let level = kinds.iter().position(|kind| truth["sandbox"]["type"] == *kind).unwrap();
        let (may_ask, profile) = (truth["approvalPolicy"] != "never", truth["activePermissionProfile"]["id"].as_str());
        assert_eq!(
            (shown.permission_mode, shown.approval_mode == ApprovalMode::Ask, shown.profile.as_deref()),
            (MODES[level], may_ask, profile),
            "{:#?}",
            self.story
        );
        let is_built_in = profile.is_none_or(|profile| profile.starts_with(':'));
        let is_full = self.chats[index].bound.level == 2;
        assert!(is_full || !is_built_in || !self.config.0.contains("deny"), "{profile:?} after {:#?}", self.story);
        // Full access has both, and so may the user's own table.
        let is_hosts = level < 2 && !is_full && (level == 0 || self.config.0 != EXTRA_ROOT);
        let (has_root, has_network) = (is_hosts && !shown.writable_roots.is_empty(), is_hosts && shown.network);
        Bound { level, may_ask, is_reviewed_automatically: truth["approvalsReviewer"] != "user", has_root, has_network }
    }

    fn check(&self, index: usize) {
        let (held, bound) = (self.in_force(index), self.chats[index].bound);
        let is_within = held.level <= bound.level
            && held.may_ask <= bound.may_ask
            && held.has_root <= bound.has_root
            && held.has_network <= bound.has_network
            && held.is_reviewed_automatically <= bound.is_reviewed_automatically;
        assert!(is_within, "conversation {index} has {held:?}, beyond {bound:?}, after {:#?}", self.story);
    }
}

#[test]
fn the_access_in_force_is_never_wider_than_the_host_and_the_user_chose() {
    let seeds = std::env::var("ACCESS_SEEDS").map_or(CONFIGS.len(), |count| count.parse().unwrap());
    (0..seeds).for_each(Run::play);
}
