//! `cargo xtask bench`: measures each language beside its peers, on the fake server.

mod programs;
mod report;
mod rows;

use anyhow::{Result, ensure};

use crate::context::Context;
use programs::Programs;

const LANGUAGES: [&str; 5] = ["python", "node", "rust", "swift", "kotlin"];

/// With `write`, also puts the results in docs/performance.md.
pub fn run(cx: &Context, wanted: &[String], write: bool) -> Result<()> {
    ensure!(wanted.iter().all(|name| LANGUAGES.contains(&name.as_str())), "choose from: {}", LANGUAGES.join(" "));
    ensure!(wanted.is_empty() || !write, "--write needs every language, so that the page holds one run");
    let languages: Vec<&str> =
        LANGUAGES.into_iter().filter(|it| wanted.is_empty() || wanted.iter().any(|name| name == it)).collect();
    let mut programs = Programs::build(cx, &languages)?;
    let results = rows::measure(&mut programs, &languages)?;
    let tables = report::tables(&results);
    println!("{tables}");
    if write {
        report::write_page(cx, &tables, &results)?;
    }
    Ok(())
}
