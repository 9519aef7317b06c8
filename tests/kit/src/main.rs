//! The kit as a program, for tests in any language.

use std::error::Error;
use std::{env, io, process};

use codex_surface_kit::{Lab, LabOptions, programs};
use pico_args::Arguments;
use serde_json::json;

const USAGE: &str = "\
Usage: codex-surface-kit COMMAND

  lab [--require-auth] [--with-mcp] [--config LINE]... [--default-scenario NAME]
               Serve a scripted model for the codex at CODEX_BIN, print one line of JSON
               that says how to use it, and clean up when stdin closes
  app-server   Be a fake codex on stdio; other arguments are ignored
  mcp          Be the demo MCP server on stdio";

fn main() {
    // The library reports failures by panicking, as tests want. A person at a terminal needs only the message.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("codex-surface-kit: {}", panic.payload_as_str().unwrap_or("failed"))
    }));
    process::exit(std::panic::catch_unwind(run).unwrap_or(Ok(2)).unwrap_or_else(|error| {
        eprintln!("codex-surface-kit: {error}");
        2
    }));
}

fn run() -> Result<i32, Box<dyn Error>> {
    if env::args_os().any(|arg| arg == "app-server") {
        return Ok(programs::tap().unwrap_or_else(programs::fake)?);
    }
    let mut args = Arguments::from_env();
    match args.subcommand()?.as_deref() {
        Some("lab") => lab(args)?,
        Some("mcp") => programs::mcp(),
        _ => return Err(format!("expected a command\n\n{USAGE}").into()),
    }
    Ok(0)
}

fn lab(mut args: Arguments) -> Result<(), Box<dyn Error>> {
    let options = LabOptions {
        require_auth: args.contains("--require-auth"),
        with_mcp: args.contains("--with-mcp"),
        config: args.values_from_str("--config")?,
        default_scenario: args.opt_value_from_str("--default-scenario")?.unwrap_or_default(),
    };
    if let Some(unknown) = args.finish().first() {
        return Err(format!("unknown argument {}\n\n{USAGE}", unknown.display()).into());
    }
    if env::var_os("CODEX_BIN").is_none() {
        return Err(
            "set CODEX_BIN to the codex executable; `cargo xtask env` installs one and prints the setting".into()
        );
    }
    let lab = Lab::with(options);
    let info = json!({
        "codex": lab.codex(), "codexHome": lab.home(), "workspace": lab.workspace(), "env": lab.env(), "url": lab.url(),
    });
    println!("{info}");
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
