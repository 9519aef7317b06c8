//! `cargo xtask bench`: measures each language beside its peers, on the fake server.

mod measure;
mod programs;
mod report;
mod rows;

use anyhow::{Result, ensure};

use crate::context::Context;
use programs::Programs;

const LANGUAGES: [&str; 5] = ["python", "node", "rust", "swift", "kotlin"];
pub const DEFAULT_RUNS: usize = 5;

pub struct Options {
    /// All of them, if it is empty.
    pub languages: Vec<String>,
    /// Measure only the rows whose names have all of these words.
    pub only: String,
    /// The most fresh processes for one figure.
    pub runs: usize,
    /// Put the results in docs/performance.md.
    pub write: bool,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.only.to_lowercase().split_whitespace().all(|word| name.to_lowercase().contains(word))
    }
}

pub fn run(cx: &Context, options: &Options) -> Result<()> {
    let wanted = &options.languages;
    ensure!(wanted.iter().all(|name| LANGUAGES.contains(&name.as_str())), "choose from: {}", LANGUAGES.join(" "));
    ensure!(options.runs > 0, "--runs must be at least 1");
    let is_whole = wanted.is_empty() && options.only.is_empty();
    ensure!(is_whole || !options.write, "--write needs every row, so that the page holds one run");
    let is_wanted = |language: &&str| {
        (wanted.is_empty() || wanted.iter().any(|name| name == language))
            && measure::names(language).iter().any(|name| options.wants(name))
    };
    let languages: Vec<&str> = LANGUAGES.into_iter().filter(is_wanted).collect();
    ensure!(!languages.is_empty(), "no row has the words `{}`", options.only);
    let mut programs = Programs::build(cx, &languages)?;
    let results = measure::all(&mut programs, &languages, options);
    let tables = report::tables(&results);
    println!("{tables}");
    ensure!(results.failures.is_empty(), "these could not be measured:\n{}", results.failures.join("\n"));
    if options.write {
        report::write_page(cx, &tables, &results)?;
    }
    Ok(())
}
