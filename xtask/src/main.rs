//! The project's commands. Run `cargo xtask help` for the list.

mod bench;
mod cargo;
mod context;
mod demo;
mod environment;
mod fuzz;
mod generated;
mod lab;
mod live;
mod platforms;
mod suites;
mod tools;

use std::process::ExitCode;

use anyhow::{Result, bail};
use pico_args::Arguments;

use cargo::Profile;
use context::Context;
use suites::Task;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [PROMPT] [--live] [--json]   Stream a turn from the real codex and a scripted model
                                    --live: use your own Codex and login; --json: one event a line
  demo --web [--live]               Serve the web example on the same, and print its address
  test [SUITE...]                   Run the tests
  lint [SUITE...]                   Run the linters and type checkers, and check generated files
  generate [--check] [SUITE...]     Write the generated files, or only check that they are current
  package [LANGUAGE...]             Build the packages for this machine into dist/
    [--target TRIPLE]...            Build those for a platform instead, into dist/TRIPLE/
    [--combine]                     Build the main npm package and the jar for all the platforms in dist/
    [--debug]                       With either of those: do not optimise, and use dist/unreleasable/
  pin-swift URL                     Make Package.swift name the XCFramework in dist/, as served at URL
  bench [LANGUAGE...] [--write]     Measure each language beside its peers; --write: update docs/performance.md
    [--only WORDS] [--runs N]       --only: the rows whose names have these words; --runs: at most N a figure
  fuzz [TARGET...] [--seconds N]    Fuzz `frames` and `plan_tags`, for 600 seconds each by default
  test-live                         Run the real codex on a small real model, which it installs (slow)
  test-platforms [TRIPLE...]        Run the main scenarios under Wine and qemu, on musl and an old glibc (slow)
  test-cargo-git                    Package the crate, depend on it by its git URL and run a turn (slow)
  test-npm-git                      Install the npm package by its git URL and run a turn (slow)
  test-pip-git                      Install the Python package by its git URL and run a turn (slow)
  env                               Print the shell exports that a language's own test runner needs
";

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    match unsafe { environment::undo_cargo_run() }.and_then(|()| run(Arguments::from_env())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut args: Arguments) -> Result<()> {
    let command = if args.contains(["-h", "--help"]) { None } else { args.subcommand()? };
    let cx = Context::new()?;
    match command.as_deref().unwrap_or("help") {
        "demo" if args.contains("--web") => {
            let live = args.contains("--live");
            if !words(args)?.is_empty() {
                bail!("`demo --web` takes no prompt; type it in the page");
            }
            demo::serve_web(&cx, live)
        }
        "demo" => {
            let (live, json) = (args.contains("--live"), args.contains("--json"));
            demo::run(&cx, &words(args)?.join(" "), live, json)
        }
        "test" => suites::run(&cx, &[Task::Test], &words(args)?),
        "lint" => suites::run(&cx, &[Task::CheckGenerated, Task::Lint], &words(args)?),
        "generate" => {
            let task = if args.contains("--check") { Task::CheckGenerated } else { Task::Generate };
            suites::run(&cx, &[task], &words(args)?)
        }
        "package" => package(&cx, args),
        "bench" => {
            let write = args.contains("--write");
            let only = args.opt_value_from_str("--only")?.unwrap_or_default();
            let runs = args.opt_value_from_str("--runs")?.unwrap_or(bench::DEFAULT_RUNS);
            bench::run(&cx, &bench::Options { languages: words(args)?, only, runs, write })
        }
        "fuzz" => {
            let seconds = args.opt_value_from_str("--seconds")?.unwrap_or(600);
            fuzz::run(&cx, &words(args)?, seconds)
        }
        "pin-swift" => suites::swift::pin(&cx, &words(args)?.join(" ")),
        "test-live" => live::test(&cx),
        "test-platforms" => platforms::test(&cx, &words(args)?),
        "test-npm-git" => suites::node::test_git_install(&cx),
        "test-cargo-git" => suites::rust::test_git_install(&cx),
        "test-pip-git" => suites::python::test_git_install(&cx),
        "env" => {
            for (name, path) in cx.test_env()? {
                println!("export {name}='{}'", path.display().to_string().replace('\'', r"'\''"));
            }
            Ok(())
        }
        "help" => {
            println!("{USAGE}\nSuites: {} (all of them by default)", suites::names());
            Ok(())
        }
        other => bail!("there is no command `{other}`\n\n{USAGE}"),
    }
}

fn package(cx: &Context, mut args: Arguments) -> Result<()> {
    let triples: Vec<String> = args.values_from_str("--target")?;
    let targets = triples.iter().map(|triple| platforms::Target::parse(triple)).collect::<Result<Vec<_>>>()?;
    let profile = if args.contains("--debug") { Profile::Debug } else { Profile::Release };
    let (combine, languages) = (args.contains("--combine"), words(args)?);
    match (targets.is_empty(), combine) {
        (false, true) => bail!("give --target and --combine in two commands, one after the other"),
        (false, false) => platforms::package(cx, &languages, &targets, profile),
        (true, true) => platforms::combine(cx, &languages, profile),
        (true, false) if profile == Profile::Debug => bail!("--debug needs --target or --combine"),
        (true, false) => suites::run(cx, &[Task::Package], &languages),
    }
}

/// The arguments that remain once a command has taken its options.
fn words(args: Arguments) -> Result<Vec<String>> {
    let words: Vec<String> = args.finish().iter().map(|word| word.to_string_lossy().into_owned()).collect();
    if let Some(option) = words.iter().find(|word| word.starts_with("--") && !word.contains(' ')) {
        bail!("there is no option `{option}` here\n\n{USAGE}");
    }
    Ok(words)
}
