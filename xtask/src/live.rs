//! `cargo xtask test-live`: the real codex on a small real model, which needs no account.

use anyhow::Result;
use xshell::cmd;

use crate::cargo::WORKSPACE;
use crate::context::Context;
use crate::tools;

pub fn test(cx: &Context) -> Result<()> {
    cx.builds_workspace.set(true);
    let model = tools::local_model(cx)?;
    let env = cx.test_env()?.into_iter().chain([("LLAMA_SERVER", model.server), ("LLAMA_MODEL", model.weights)]);
    // The model takes every core, so the tests take turns.
    let tests = cmd!(cx.sh, "cargo test {WORKSPACE...} --test live -- --ignored --test-threads 1");
    cx.step("cargo test", || Ok(tests.envs(env).run()?))
}
