//! A running lab of the test kit: a scripted model, with a home and a workspace for codex.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context as _, Result};
use serde_json::Value;

pub struct Lab {
    process: Child,
    info: Value,
}

impl Lab {
    /// `options` are those of `codex-surface-kit lab`.
    pub fn start(kit: &Path, codex: &Path, options: &[&str]) -> Result<Self> {
        let mut lab = Command::new(kit);
        // Out of reach of Ctrl-C, the lab lives to see its stdin close, and cleans up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut lab, 0);
        lab.arg("lab").args(options).env("CODEX_BIN", codex).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut lab = Self { process: lab.spawn()?, info: Value::Null };
        let mut line = String::new();
        BufReader::new(lab.process.stdout.take().context("the lab has no stdout")?).read_line(&mut line)?;
        lab.info = serde_json::from_str(&line).context("the lab did not start")?;
        Ok(lab)
    }

    /// What the lab printed as `codex`, `codexHome`, `workspace` or `url`.
    pub fn get(&self, name: &str) -> Result<&str> {
        self.info[name].as_str().with_context(|| format!("the lab gave no {name}"))
    }

    /// Gives `program` the environment and the directory in which a surface with no options uses this lab.
    pub fn enter(&self, program: &mut Command) -> Result<()> {
        for (name, value) in self.info["env"].as_object().context("the lab gave no environment")? {
            program.env(name, value.as_str().unwrap_or_default());
        }
        program.env("CODEX_BIN", self.get("codex")?).current_dir(self.get("workspace")?);
        Ok(())
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        // Waiting closes the lab's stdin, which tells it to clean up.
        let _ = self.process.wait();
    }
}
