//! llama.cpp from conda-forge, and a small real model for it from Hugging Face.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{conda_program, install, run_installer};
use crate::context::Context;

const MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
const CONVERTER: &str = "tests/live/to_gguf.py";
const CONVERTER_NEEDS: [&str; 5] = ["gguf", "huggingface_hub", "ml_dtypes", "numpy", "safetensors"];

pub struct LocalModel {
    /// The `llama-server` executable.
    pub server: PathBuf,
    /// The model as a GGUF file.
    pub weights: PathBuf,
}

pub fn local_model(cx: &Context) -> Result<LocalModel> {
    let server = conda_program(cx, "llama-server", "llama.cpp")?;
    let dir = install(cx, "smollm2-135m-instruct", |dir| {
        let (venv, weights) = (dir.join("venv"), dir.join("model.gguf"));
        run_installer(cmd!(cx.sh, "python3 -m venv {venv}"))?;
        run_installer(cmd!(cx.sh, "{venv}/bin/pip install --quiet {CONVERTER_NEEDS...}"))?;
        run_installer(cmd!(cx.sh, "{venv}/bin/python {CONVERTER} {MODEL} {weights}"))?;
        Ok(cx.sh.remove_path(venv)?)
    })?;
    Ok(LocalModel { server, weights: dir.join("model.gguf") })
}
