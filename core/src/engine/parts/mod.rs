//! The engine's state, by topic. A part may publish events and send requests, but it changes no other part.

mod access;
mod account;
mod catalogs;
mod conversation;
mod conversations;
mod defaults;
mod generations;
mod models;
mod progress;
mod query;
mod released;
mod runs;
mod selection;
mod server_requests;
pub(super) mod transcript;
mod windows_sandbox;

pub(crate) use access::{Access, Choice, Wanted, check_offered};
pub(crate) use account::{AccountMut, AccountState};
pub(crate) use catalogs::{Catalogs, CatalogsMut, DirectoryCatalog};
pub(crate) use conversation::*;
pub(crate) use conversations::Conversations;
pub(crate) use defaults::Defaults;
pub(crate) use generations::{Generations, GenerationsMut};
pub(crate) use models::{ModelChoice, Models, NamedModel, settings_in};
pub(crate) use progress::{EndedTurn, PromptProgress, PromptStage};
pub(crate) use query::{Query, check_attachments};
pub(crate) use released::{Kept, Released};
pub(crate) use runs::{Run, RunSoFar, Runs};
pub(crate) use selection::Selection;
pub(crate) use server_requests::{ServerRequests, WaitingRequest};
pub(crate) use windows_sandbox::{WindowsSandboxMut, WindowsSandboxState};
