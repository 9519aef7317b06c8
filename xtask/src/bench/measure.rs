//! Takes the figures of the rows, and decides how often to run each case.

use anyhow::{Context, Result};

use super::Options;
use super::programs::Programs;
use super::rows::{self, PACED, Row, title};

/// One run settles a row whose ratio is no more than this share of its target.
const CLEARLY_HOLDS: f64 = 0.75;
const SOAK_TURNS: usize = 10_000;
const IDLE_SECONDS: usize = 2;

#[derive(Default)]
pub struct Results {
    pub comparisons: Vec<Comparison>,
    /// The cells of each row.
    pub delays: Vec<Vec<String>>,
    pub soaks: Vec<Vec<String>>,
    pub failures: Vec<String>,
}

pub struct Comparison {
    pub row: Row,
    pub ours: f64,
    pub theirs: f64,
}

impl Comparison {
    pub fn ratio(&self) -> f64 {
        self.ours / self.theirs
    }
}

/// The names of a language's lines in the tables of delay and of the soak, if it has them.
fn delay_and_soak(language: &str) -> Option<[String; 3]> {
    matches!(language, "rust" | "node" | "python")
        .then(|| ["delay and idle CPU", "soak", "soak, released when idle"].map(|it| format!("{language} {it}")))
}

/// The name of everything that is measured in a language.
pub fn names(language: &str) -> Vec<String> {
    rows::of(language).iter().map(Row::name).chain(delay_and_soak(language).into_iter().flatten()).collect()
}

/// A case that fails costs only its own rows, since the whole run is long.
pub fn all(programs: &mut Programs, languages: &[&str], options: &Options) -> Results {
    let mut results = Results::default();
    let mut attempt = |name: &str, work: &mut dyn FnMut() -> Result<()>| {
        if options.wants(name)
            && let Err(error) = work()
        {
            eprintln!("    {name}: {error:#}");
            results.failures.push(format!("{name}: {error:#}"));
        }
    };
    for language in languages {
        programs.forget_outputs();
        for row in rows::of(language) {
            attempt(&row.name(), &mut || {
                results.comparisons.push(compare(programs, row.clone(), options.runs)?);
                Ok(())
            });
        }
        if let Some([delay_name, soak_name, release_name]) = delay_and_soak(language) {
            attempt(&delay_name, &mut || delay(programs, language, options.runs).map(|line| results.delays.push(line)));
            for (name, ending) in [(soak_name, "forgotten"), (release_name, "released")] {
                attempt(&name, &mut || soak(programs, language, ending).map(|line| results.soaks.push(line)));
            }
        }
    }
    attempt("bare loop delay", &mut || delay(programs, "bare", options.runs).map(|line| results.delays.push(line)));
    results
}

fn compare(programs: &mut Programs, row: Row, most_runs: usize) -> Result<Comparison> {
    let mut take = |runs| -> Result<[f64; 2]> {
        let medians =
            programs.medians(row.figures.each_ref().map(|figure| (figure.case.as_str(), figure.key)), runs)?;
        Ok([0, 1].map(|side| medians[side] / row.figures[side].divisor as f64))
    };
    let [mut ours, mut theirs] = take(1)?;
    if row.is_charted || ours / theirs > row.at_most * CLEARLY_HOLDS {
        [ours, theirs] = take(most_runs)?;
    }
    eprintln!("    {}: {ours:.2} {unit}, beside {theirs:.2} {unit}", row.name(), unit = row.unit);
    Ok(Comparison { row, ours, theirs })
}

fn delay(programs: &mut Programs, program: &str, runs: usize) -> Result<Vec<String>> {
    let paced = format!("{program} {PACED}");
    let [median, tail] =
        programs.medians([(&paced, "p50Us"), (&paced, "p99Us")], runs)?.map(|it| format!("{it:.0} µs"));
    if program == "bare" {
        return Ok(vec!["Bare Node loop".into(), median, tail, String::new()]);
    }
    let [idle] = programs.medians([(&format!("{program} idle {IDLE_SECONDS}"), "cpuUs")], 1)?;
    Ok(vec![title(program), median, tail, format!("{:.3}%", idle / (IDLE_SECONDS * 10_000) as f64)])
}

/// `ending` says whether the program forgets each conversation, or leaves it to be released.
fn soak(programs: &Programs, language: &str, ending: &str) -> Result<Vec<String>> {
    eprintln!("==> {language} soak {SOAK_TURNS} {ending}");
    let output = programs.run(&format!("{language} soak {SOAK_TURNS} {ending}"))?;
    let series = |key: &str, divisor: f64| -> Result<String> {
        let at = |sample: usize| output["samples"][sample][key].as_f64().map(|value| format!("{:.0}", value / divisor));
        let values: Option<Vec<String>> = [1, 3, 5, 7, 9].into_iter().map(at).collect();
        Ok(values.context("the soak printed too few samples")?.join(", "))
    };
    let name = format!("{}, {ending}", title(language));
    Ok(vec![name, series("rssKib", 1024.0)?, series("threads", 1.0)?, series("fds", 1.0)?, series("loaded", 1.0)?])
}
