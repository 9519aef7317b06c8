//! Builds the programs that are measured, ours and the peers', and runs them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::Value;
use xshell::cmd;

use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::{suites, tools};

const BARE_LOOP: &str = "bindings/node/benchmarks/bare-loop.js";
const OFFICIAL_PROGRAM: &str = "bindings/python/benchmarks/official.py";
const OFFICIAL_PYTHON_SDK: &str = "0.167.0";
/// By default the JVM lets garbage fill a share of the machine's memory, which hides what a program keeps.
const SMALL_YOUNG: [&str; 2] = ["-XX:+UseSerialGC", "-Xmn16m"];
/// A case that takes longer has hung, or its cost has stopped being linear.
const TIME_LIMIT: &str = "90s";

pub struct Programs<'a> {
    cx: &'a Context,
    kit: PathBuf,
    commands: HashMap<&'a str, Vec<OsString>>,
    /// The outputs of each case. Rows that compare the same cases share them.
    outputs: HashMap<String, Vec<Value>>,
}

impl<'a> Programs<'a> {
    pub fn build(cx: &'a Context, languages: &[&'a str]) -> Result<Self> {
        cx.builds_workspace.set(true);
        cx.builds_benchmarks.set(true);
        let mut commands = HashMap::from([("bare", vec!["node".into(), BARE_LOOP.into()])]);
        for language in languages {
            let command = match *language {
                "node" => suites::node::bench(cx)?,
                "swift" => suites::swift::bench(cx)?,
                "kotlin" => {
                    let command = suites::kotlin::bench(cx)?;
                    commands.insert(
                        "kotlin-small-young",
                        [&command[..1], &SMALL_YOUNG.map(Into::into), &command[1..]].concat(),
                    );
                    command
                }
                "python" => {
                    commands.insert("official", vec![official_python(cx)?.into(), OFFICIAL_PROGRAM.into()]);
                    suites::python::bench(cx)?
                }
                _ => {
                    let built = cargo::build(cx, &["codex-surface-benchmarks"], Profile::Release)?;
                    commands.insert("codes", vec![built.executable("bench-peer")?.into()]);
                    vec![built.executable("bench-ours")?.into()]
                }
            };
            commands.insert(language, command);
        }
        Ok(Self { cx, kit: cx.kit(Profile::Release)?, commands, outputs: HashMap::new() })
    }

    /// Runs a case, written as the program's name and its arguments, in a fresh process.
    pub fn run(&self, case: &str) -> Result<Value> {
        let mut words = case.split(' ');
        let program = &self.commands[words.next().unwrap_or_default()];
        let command = cmd!(self.cx.sh, "timeout --foreground {TIME_LIMIT} {program...} {words...}");
        let output =
            command.env("CODEX_SURFACE_KIT", &self.kit).quiet().read().with_context(|| format!("`{case}` failed"))?;
        Ok(serde_json::from_str(output.lines().last().unwrap_or_default())?)
    }

    /// Makes later rows run their cases afresh, so that none is compared with a run of long ago.
    pub fn forget_outputs(&mut self) {
        self.outputs.clear();
    }

    /// The median of a figure for each case, over at least `runs` fresh processes. The cases take turns, so that a
    /// busy moment falls on all alike.
    pub fn medians<const N: usize>(&mut self, figures: [(&str, &str); N], runs: usize) -> Result<[f64; N]> {
        if figures.iter().any(|(case, _)| !self.outputs.contains_key(*case)) {
            figures.iter().for_each(|(case, _)| drop(self.outputs.remove(*case)));
        }
        for round in 0..runs {
            for (case, _) in figures {
                if self.outputs.get(case).map_or(0, Vec::len) == round {
                    if round == 0 {
                        eprintln!("==> {case}");
                    }
                    let output = self.run(case)?;
                    self.outputs.entry(case.into()).or_default().push(output);
                }
            }
        }
        let mut medians = [0.0; N];
        for ((case, key), median) in figures.into_iter().zip(&mut medians) {
            let values: Option<Vec<f64>> = self.outputs[case].iter().map(|output| output[key].as_f64()).collect();
            let mut values = values.with_context(|| format!("`{case}` printed no {key}"))?;
            values.sort_by(f64::total_cmp);
            *median = values[values.len() / 2];
        }
        Ok(medians)
    }
}

/// A Python with the official SDK, less its codex binary, which the fake server replaces.
fn official_python(cx: &Context) -> Result<PathBuf> {
    let venv = tools::install(cx, &format!("openai-codex-{OFFICIAL_PYTHON_SDK}"), |dir| {
        let pip = dir.join("bin/pip");
        tools::run_installer(cmd!(cx.sh, "python3 -m venv {dir}"))?;
        tools::run_installer(cmd!(cx.sh, "{pip} install --quiet --no-deps openai-codex=={OFFICIAL_PYTHON_SDK}"))?;
        tools::run_installer(cmd!(cx.sh, "{pip} install --quiet --no-warn-conflicts pydantic packaging"))
    })?;
    Ok(venv.join("bin/python"))
}
