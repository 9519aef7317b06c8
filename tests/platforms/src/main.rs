//! Plays one scenario on the real codex, and panics if it goes wrong.
//!
//! The environment and the directory are a lab's, and `CODEX_SURFACE_LAB` is its address. Under Wine commands do not
//! run, so these scenarios write files with patches.

mod lab;
mod library;
mod scenarios;

use std::env;

use codex_surface::Result;

macro_rules! play_one_of {
    ($name:expr, [$($(#[$only:meta])? $scenario:ident),* $(,)?]) => {
        match $name {
            "list" => {
                $($(#[$only])? println!("scenario {}", stringify!($scenario));)*
            }
            $($(#[$only])? stringify!($scenario) => scenarios::$scenario().await?,)*
            other => panic!("there is no scenario `{other}`"),
        }
    };
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut args = env::args().skip(1);
    match args.next().unwrap_or_default().as_str() {
        "load" => args.for_each(|path| _ = library::load(&path)),
        "library" => args.for_each(|path| library::run_a_turn(&path)),
        "no-survivor" => lab::wait_for_no_server(),
        name => play_one_of!(
            name,
            [
                text,
                approval,
                interrupt,
                reconnect,
                paths,
                close_during_a_turn,
                exit_during_a_turn,
                // It changes the lab's config, so it comes last.
                #[cfg(windows)]
                windows_sandbox,
            ]
        ),
    }
    Ok(())
}
