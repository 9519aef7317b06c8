//! `cargo xtask fuzz`: runs the targets in `fuzz/` under libFuzzer.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::context::Context;
use crate::tools;

const CARGO_FUZZ: &str = "0.13.2";
const TARGETS: [&str; 2] = ["frames", "plan_tags"];
const PLAN_TAG_WORDS: [&str; 4] = ["<proposed_plan>", "</proposed_plan>", "<Proposed_Plan", "|"];

pub fn run(cx: &Context, wanted: &[String], seconds: u32) -> Result<()> {
    ensure!(wanted.iter().all(|name| TARGETS.contains(&name.as_str())), "choose from: {}", TARGETS.join(" "));
    let installed = tools::install(cx, &format!("cargo-fuzz-{CARGO_FUZZ}"), |dir| {
        tools::run_installer(cmd!(
            cx.sh,
            "cargo install cargo-fuzz --version {CARGO_FUZZ} --locked --debug --root {dir}"
        ))
    })?;
    let cargo_fuzz = installed.join("bin/cargo-fuzz");
    for target in TARGETS.into_iter().filter(|it| wanted.is_empty() || wanted.iter().any(|name| name == it)) {
        let words = if target == "frames" { engine_words(cx)? } else { PLAN_TAG_WORDS.map(String::from).into() };
        let dictionary = cx.root.join(format!("fuzz/target/{target}.dict"));
        cx.sh.write_file(&dictionary, words.iter().map(|word| format!("{word:?}\n")).collect::<String>())?;
        let corpus = cx.sh.create_dir(format!("fuzz/corpus/{target}"))?;
        // The paths under test have no unsafe code, and without a sanitizer the stable compiler will do.
        cmd!(cx.sh, "{cargo_fuzz} run --sanitizer none --codegen-units 16 {target} {corpus} fuzz/seeds/{target} --")
            .args([format!("-dict={}", dictionary.display()), format!("-max_total_time={seconds}")])
            .args(["-timeout=10", "-print_final_stats=1"])
            .run()?;
    }
    Ok(())
}

/// Each word in quotes and each field's name in the code that reads frames, as a JSON string and as a member's name.
fn engine_words(cx: &Context) -> Result<BTreeSet<String>> {
    let is_word =
        |text: &&str| !text.is_empty() && text.chars().all(|it| it.is_ascii_alphabetic() || "_/".contains(it));
    let mut words = BTreeSet::new();
    for file in [cx.sh.read_dir("core/src/engine/flows")?, cx.sh.read_dir("core/src/protocol")?].concat() {
        if file.is_file() {
            let source = cx.sh.read_file(file)?;
            let fields = source.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0)).filter(is_word);
            let found = source.split('"').filter(is_word).map(String::from).chain(fields.map(camel_case));
            words.extend(found.flat_map(|it| [format!("{it:?}"), format!("{it:?}:")]));
        }
    }
    Ok(words)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}
