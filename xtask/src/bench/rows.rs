//! What is measured, beside what, and against which target.

use anyhow::{Context, Result};

use super::programs::Programs;

const BURSTS: [usize; 2] = [20_000, 200_000];
const DELTAS: usize = BURSTS[1];
const GROW_DELTAS: usize = 100_000;
/// A host's replica takes one event a call, through JSON, so fewer deltas take as long.
const HOST_REPLICA_DELTAS: usize = 20_000;
const SOAK_TURNS: usize = 10_000;
const IDLE_SECONDS: usize = 2;

#[derive(Default)]
pub struct Results {
    pub beside_peers: Vec<Comparison>,
    pub scaling: Vec<Comparison>,
    /// The cells of each row.
    pub delays: Vec<Vec<String>>,
    pub soaks: Vec<Vec<String>>,
}

pub struct Comparison {
    pub path: String,
    pub beside: &'static str,
    pub unit: &'static str,
    pub ours: f64,
    pub theirs: f64,
    /// The target for `ours / theirs`.
    pub at_most: f64,
    pub is_charted: bool,
}

/// A figure that the programs print, what to divide it by, and the unit that gives.
type Figure = (&'static str, usize, &'static str);

fn per_delta(deltas: usize) -> Figure {
    ("cpuUs", deltas, "µs")
}

fn compare(
    programs: &mut Programs,
    (path, ours): (String, &str),
    (beside, theirs): (&'static str, &str),
    (key, divisor, unit): Figure,
    at_most: f64,
) -> Result<Comparison> {
    let [ours, theirs] = programs.medians([(ours, key), (theirs, key)])?.map(|value| value / divisor as f64);
    eprintln!("    {path}: {ours:.2} {unit}, beside {theirs:.2} {unit}");
    Ok(Comparison { path, beside, unit, ours, theirs, at_most, is_charted: false })
}

fn title(language: &str) -> String {
    language[..1].to_uppercase() + &language[1..]
}

pub fn measure(programs: &mut Programs, languages: &[&str]) -> Result<Results> {
    let mut results = Results::default();
    for language in languages {
        results.beside_peers.extend(beside_peers(programs, language)?);
        results.scaling.extend(scaling(programs, language)?);
    }
    for language in languages.iter().filter(|it| matches!(**it, "rust" | "node" | "python")) {
        results.delays.push(delay(programs, language)?);
        results.soaks.push(soak(programs, language)?);
    }
    if !results.delays.is_empty() {
        results.delays.push(delay(programs, "bare")?);
    }
    Ok(results)
}

fn beside_peers(programs: &mut Programs, language: &str) -> Result<Vec<Comparison>> {
    const BARE: &str = "bare Node loop";
    let bursts: &[(&str, &str, &str, &str, f64)] = match language {
        "rust" => &[("Rust", "burst", "codex-codes", "codes", 1.0)],
        "node" => &[("Node", "burst", BARE, "bare", 1.5)],
        "swift" => &[("Swift", "burst", BARE, "bare", 3.0)],
        "kotlin" => &[("Kotlin, warm", "burst", BARE, "bare", 2.0)],
        _ => &[
            ("Python blocking", "burst", "openai-codex, sync", "official", 1.0 / 3.0),
            ("Python asyncio", "burst-async", "openai-codex, async", "official", 1.0 / 20.0),
        ],
    };
    let mut rows = Vec::new();
    for (path, case, beside, peer, at_most) in bursts {
        for deltas in BURSTS {
            let [ours, theirs] = [language, peer].map(|program| format!("{program} {case} {deltas} new 1"));
            let path = format!("{path}, {},000 deltas", deltas / 1000);
            let row = compare(programs, (path, &ours), (beside, &theirs), per_delta(deltas), *at_most)?;
            rows.push(Comparison { is_charted: deltas == DELTAS, ..row });
        }
    }
    if language == "python" {
        let ours = ("Python import, with a surface".into(), "python import");
        rows.push(compare(programs, ours, ("openai-codex", "official import"), ("wallUs", 1000, "ms"), 1.0 / 6.0)?);
        let [ours, theirs] = ["python", "official"].map(|program| format!("{program} burst {DELTAS} new 1"));
        let ours = ("Python peak memory, 200,000 deltas".into(), ours.as_str());
        rows.push(compare(programs, ours, ("openai-codex, sync", &theirs), ("peakRssKib", 1024, "MiB"), 1.0)?);
    }
    Ok(rows)
}

fn scaling(programs: &mut Programs, language: &str) -> Result<Vec<Comparison>> {
    let (name, mut rows) = (title(language), Vec::new());
    for (case, consumer) in [("burst", "listener"), ("burst-replica", "replica")] {
        if case == "burst" || language == "rust" {
            let [long, short] = [5000, 50].map(|turns| format!("{language} {case} {DELTAS} history-{turns} 1"));
            let path = format!("{name} {consumer}, at 10,000 messages");
            rows.push(compare(programs, (path, &long), ("at 100", &short), per_delta(DELTAS), 1.25)?);
        }
    }
    for consumer in ["listener", "replica", "view"] {
        if consumer != "view" || matches!(language, "swift" | "kotlin") {
            let deltas = if consumer == "replica" && language != "rust" { HOST_REPLICA_DELTAS } else { GROW_DELTAS };
            let [large, small] = [1_000_000, 1000].map(|bytes| format!("{language} grow {bytes} {deltas} {consumer}"));
            let path = format!("{name} {consumer}, into 1 MB");
            rows.push(compare(programs, (path, &large), ("into 1 KB", &small), per_delta(deltas), 1.25)?);
        }
    }
    let [many, one] = [100, 1].map(|count| format!("{language} burst {DELTAS} new {count}"));
    rows.push(compare(programs, (format!("{name}, 100 conversations"), &many), ("one", &one), per_delta(DELTAS), 1.5)?);

    if language == "rust" {
        for (what, figure) in [("time", ("wallUs", 1000, "ms")), ("memory", ("grownKib", 1024, "MiB"))] {
            let ours = (format!("Rust, {what} to load 5,000 turns"), "rust load 5000");
            rows.push(compare(programs, ours, ("500 turns", "rust load 500"), figure, 12.0)?);
        }
    }
    if language == "node" {
        let pairs = [
            ("`replica.apply`", "node replica-apply", ["oursUs", "baselineUs"], "find and copy the list", 0.2),
            (
                "`getSnapshot` after one change",
                "node snapshot",
                ["afterChangeUs", "firstUs"],
                "the first snapshot",
                0.02,
            ),
        ];
        for (what, case, keys, beside, at_most) in pairs {
            let [ours, theirs] = programs.medians(keys.map(|key| (case, key)))?;
            let path = format!("Node {what}, at 10,000 messages");
            rows.push(Comparison { path, beside, unit: "µs", ours, theirs, at_most, is_charted: false });
        }
    }
    Ok(rows)
}

fn delay(programs: &mut Programs, program: &str) -> Result<Vec<String>> {
    let paced = format!("{program} paced 200 100");
    let [median, tail] = programs.medians([(&paced, "p50Us"), (&paced, "p99Us")])?.map(|it| format!("{it:.0} µs"));
    if program == "bare" {
        return Ok(vec!["Bare Node loop".into(), median, tail, String::new()]);
    }
    let [idle] = programs.medians([(&format!("{program} idle {IDLE_SECONDS}"), "cpuUs")])?;
    Ok(vec![title(program), median, tail, format!("{:.3}%", idle / (IDLE_SECONDS * 10_000) as f64)])
}

fn soak(programs: &Programs, language: &str) -> Result<Vec<String>> {
    eprintln!("==> {language} soak {SOAK_TURNS}");
    let output = programs.run(&format!("{language} soak {SOAK_TURNS}"))?;
    let series = |key: &str, divisor: f64| -> Result<String> {
        let at = |sample: usize| output["samples"][sample][key].as_f64().map(|value| format!("{:.0}", value / divisor));
        let values: Option<Vec<String>> = [1, 3, 5, 7, 9].into_iter().map(at).collect();
        Ok(values.context("the soak printed too few samples")?.join(", "))
    };
    Ok(vec![title(language), series("rssKib", 1024.0)?, series("threads", 1.0)?, series("fds", 1.0)?])
}
