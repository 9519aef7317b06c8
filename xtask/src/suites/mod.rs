//! The table of suites, mostly one for each language, and the loop that runs them.

mod install;
pub mod kotlin;
pub mod node;
pub mod python;
pub mod rust;
mod rust_api;
mod rust_imports;
pub mod swift;
pub mod wasm;

use std::fmt;

use anyhow::{Error, Result, bail, ensure};

use crate::context::Context;
use crate::generated::Mode;

/// Every suite, in the order it runs. Rust is first because the others reuse its build.
const SUITES: &[Suite] = &[
    rust::SUITE,
    rust::SCENARIOS,
    node::SUITE,
    wasm::SUITE,
    python::SUITE,
    swift::SUITE,
    kotlin::SUITE,
    install::SUITE,
];

type Job = fn(&Context) -> Result<()>;

/// What the commands do for one suite.
pub struct Suite {
    pub name: &'static str,
    pub test: Option<Job>,
    pub lint: Option<Job>,
    pub generate: Option<fn(&Context, Mode) -> Result<()>>,
    pub package: Option<Job>,
}

#[derive(Clone, Copy)]
pub enum Task {
    Test,
    Lint,
    Generate,
    CheckGenerated,
    Package,
}

impl Suite {
    /// Runs `task` as a timed step, if this suite has such a task.
    fn run(&self, cx: &Context, task: Task) -> Option<Result<()>> {
        let name = self.name;
        Some(match task {
            Task::Test => self.test.map(|job| cx.step(&format!("test {name}"), || job(cx)))?,
            Task::Lint => self.lint.map(|job| cx.step(&format!("lint {name}"), || job(cx)))?,
            Task::Package => self.package.map(|job| cx.step(&format!("package {name}"), || job(cx)))?,
            Task::Generate => self.generate.map(|job| cx.step(&format!("generate {name}"), || job(cx, Mode::Write)))?,
            Task::CheckGenerated => {
                self.generate.map(|job| cx.step(&format!("check generated {name}"), || job(cx, Mode::Check)))?
            }
        })
    }
}

pub fn names() -> String {
    SUITES.iter().map(|suite| suite.name).collect::<Vec<_>>().join(" ")
}

/// Runs `tasks` for the suites named, or for all. A suite that fails does not stop the others.
pub fn run(cx: &Context, tasks: &[Task], wanted: &[String]) -> Result<()> {
    if let Some(unknown) = wanted.iter().find(|name| SUITES.iter().all(|suite| suite.name != **name)) {
        bail!("there is no suite `{unknown}`; choose from: {}", names());
    }
    cx.builds_workspace.set(!matches!(tasks, [Task::Package]));
    let mut outcomes = Vec::new();
    for suite in SUITES.iter().filter(|suite| wanted.is_empty() || wanted.iter().any(|name| name == suite.name)) {
        let before = outcomes.len();
        outcomes.extend(tasks.iter().filter_map(|task| suite.run(cx, *task)).map(|outcome| (suite.name, outcome)));
        ensure!(wanted.is_empty() || outcomes.len() > before, "this command does not apply to `{}`", suite.name);
    }
    cx.print_times();
    let mut failed = Vec::new();
    for (name, outcome) in outcomes {
        let Err(error) = outcome else { continue };
        eprintln!("{name}: {error:#}");
        if !is_allowed_skip(&error) {
            failed.push(name);
        }
    }
    failed.dedup();
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

#[derive(Debug)]
struct Skip(String);

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped: {}", self.0)
    }
}

impl std::error::Error for Skip {}

/// The error by which a suite says that this machine cannot run it. It counts as a failure only when `CI` is set.
pub fn skip(reason: impl Into<String>) -> Error {
    Skip(reason.into()).into()
}

pub fn is_allowed_skip(error: &Error) -> bool {
    error.is::<Skip>() && std::env::var_os("CI").is_none_or(|value| value.is_empty())
}
