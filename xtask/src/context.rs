//! What every command works with: a shell at the root of the checkout, and a record of its steps.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use xshell::Shell;

use crate::cargo::{self, Profile};
use crate::tools;

pub struct Context {
    /// Starts in `root`.
    pub sh: Shell,
    /// The root of the checkout.
    pub root: PathBuf,
    /// Whether debug builds select the whole workspace; see [`cargo::build`].
    pub builds_workspace: Cell<bool>,
    /// Whether release builds select all that the benchmarks run.
    pub builds_benchmarks: Cell<bool>,
    steps: RefCell<Vec<Step>>,
    depth: Cell<usize>,
}

struct Step {
    label: String,
    took: Duration,
    failed: bool,
}

impl Context {
    pub fn new() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent directory")?;
        let sh = Shell::new()?;
        sh.change_dir(root);
        Ok(Self {
            sh,
            root: root.to_owned(),
            builds_workspace: Cell::default(),
            builds_benchmarks: Cell::default(),
            steps: RefCell::default(),
            depth: Cell::default(),
        })
    }

    /// Cargo's target directory.
    pub fn target(&self) -> PathBuf {
        self.root.join(self.sh.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
    }

    /// Announces `work`, runs it, and records its time for [`Self::print_times`]. Steps nest.
    pub fn step<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        eprintln!("==> {name}");
        let (index, depth) = (self.steps.borrow().len(), self.depth.get());
        let start = Instant::now();
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        let failed = result.as_ref().is_err_and(|error| !crate::suites::is_allowed_skip(error));
        let label = format!("{}{name}", "  ".repeat(depth));
        self.steps.borrow_mut().insert(index, Step { label, took: start.elapsed(), failed });
        result
    }

    pub fn print_times(&self) {
        eprintln!();
        for Step { label, took, failed } in self.steps.borrow().iter() {
            eprintln!("{:>7.1} s  {label}{}", took.as_secs_f64(), if *failed { "  FAILED" } else { "" });
        }
    }

    /// Builds the test kit's binary.
    pub fn kit(&self, profile: Profile) -> Result<PathBuf> {
        cargo::build(self, &["codex-surface-kit"], profile)?.executable("codex-surface-kit")
    }

    /// Installs codex, builds the kit, and gives the variables by which tests find them.
    pub fn test_env(&self) -> Result<Vec<(&'static str, PathBuf)>> {
        let codex = tools::codex(self)?;
        let kit = self.kit(Profile::Debug)?;
        Ok(vec![("CODEX_BIN", codex.native), ("CODEX_LAUNCHER", codex.launcher), ("CODEX_SURFACE_KIT", kit)])
    }
}
