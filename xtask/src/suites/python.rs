//! The Python suite. Tests and linters use the workspace's debug library.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xshell::{Cmd, cmd};

use super::Suite;
use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::tools;

pub const SUITE: Suite =
    Suite { name: "python", test: Some(test), lint: Some(lint), generate: Some(generate), package: Some(package) };

const HOME: &str = "bindings/python";
/// UniFFI's side of the native library. It is committed, so that building a wheel compiles no generator.
pub const NATIVE_MODULE: &str = "bindings/python/src/codex_surface/_native/codex_surface_ffi.py";
const INSTALL_TESTS: &str = "tests/test_install.py";
/// The variable that names what those tests install.
const INSTALLED_PACKAGE: &str = "CODEX_SURFACE_PACKAGE";
const UV: &str = "uv==0.13.15";

/// A virtual environment with uv and the `dev` group of pyproject.toml. The package itself is not installed in it.
pub struct Python {
    programs: PathBuf,
}

impl Python {
    pub fn install(cx: &Context) -> Result<Self> {
        let project = cx.root.join(HOME).join("pyproject.toml");
        let mut pins = DefaultHasher::new();
        cx.sh.read_file(&project)?.lines().filter(|line| line.contains("==")).for_each(|pin| pin.hash(&mut pins));
        let within = |dir: &Path| Self { programs: dir.join(if cfg!(windows) { "Scripts" } else { "bin" }) };
        let dir = tools::install(cx, &format!("python-{:x}", pins.finish()), |dir| {
            tools::virtual_env(cx, dir, &[UV])?;
            let python = within(dir);
            let _home = cx.sh.push_dir(HOME);
            let uv = python.run(cx, "uv").args(["pip", "install", "--compile-bytecode", "--group", "dev", "--python"]);
            tools::run_installer(uv.arg(dir))
        })?;
        Ok(within(&dir))
    }

    fn program(&self, name: &str) -> PathBuf {
        self.programs.join(format!("{name}{EXE_SUFFIX}"))
    }

    /// A command that runs one of its programs.
    pub fn run<'a>(&self, cx: &'a Context, program: &str) -> Cmd<'a> {
        cx.sh.cmd(self.program(program))
    }

    fn pytest(&self, cx: &Context, args: &[&str]) -> Result<()> {
        let env = cx.test_env()?;
        let _home = cx.sh.push_dir(HOME);
        let pytest = self.run(cx, "pytest").args(args).envs(env);
        cx.step("pytest", || Ok(pytest.run()?))
    }
}

/// Puts the debug library beside the sources, where tests and linters import it.
fn place_native(cx: &Context) -> Result<()> {
    write_native(cx, Profile::Debug, &cx.root.join(HOME).join("src/codex_surface/_native"))
}

fn library(cx: &Context, profile: Profile) -> Result<PathBuf> {
    cargo::build(cx, &["codex-surface-uniffi"], profile)?.library("codex_surface_ffi", DLL_EXTENSION)
}

fn write_native(cx: &Context, profile: Profile, dir: &Path) -> Result<()> {
    let library = library(cx, profile)?;
    [cargo::lab_beside(&library), library].iter().try_for_each(|file| replace(cx, file, dir))
}

fn replace(cx: &Context, file: &Path, dir: &Path) -> Result<()> {
    let copy = dir.join(file.file_name().context("the file has no name")?);
    if copy.exists() && cx.sh.read_binary_file(&copy)? == cx.sh.read_binary_file(file)? {
        return Ok(());
    }
    // Overwriting a library in place would crash any process that has it loaded.
    cx.sh.remove_path(&copy)?;
    Ok(cx.sh.copy_file(file, copy)?)
}

fn generate_native_module(cx: &Context, mode: Mode) -> Result<()> {
    let (library, scratch) = (library(cx, Profile::Debug)?, cx.sh.create_temp_dir()?);
    let bindgen = cargo::build(cx, &["uniffi-bindgen"], Profile::Debug)?.executable("uniffi-bindgen")?;
    cmd!(cx.sh, "{bindgen} generate {library} --language python --no-format --out-dir").arg(scratch.path()).run()?;
    generated::write_or_check(cx, mode, NATIVE_MODULE, &cx.sh.read_file(scratch.path().join("codex_surface_ffi.py"))?)
}

/// Packs the sources and `library` into `dir`, tagged for `platform` or else for this machine. Gives the wheel.
pub fn wheel(cx: &Context, library: &Path, platform: Option<&str>, dir: &Path) -> Result<PathBuf> {
    let scratch = cx.sh.create_temp_dir()?;
    let build = Python::install(cx)?.run(cx, "uv").args(["build", "--quiet", "--wheel", HOME, "--out-dir"]);
    let build = build.arg(scratch.path()).env("CODEX_SURFACE_LIBRARY", library);
    build.env("CODEX_SURFACE_WHEEL_PLATFORM", platform.unwrap_or_default()).quiet().run()?;
    let built = only_wheel(cx, scratch.path())?;
    cx.sh.copy_file(&built, cx.sh.create_dir(dir)?)?;
    Ok(dir.join(built.file_name().unwrap_or_default()))
}

fn copy_files(cx: &Context, from: &Path, to: &Path) -> Result<()> {
    cx.sh.create_dir(to)?;
    let files = cx.sh.read_dir(from)?;
    Ok(files.iter().filter(|path| path.is_file()).try_for_each(|file| cx.sh.copy_file(file, to))?)
}

fn only_wheel(cx: &Context, dir: &Path) -> Result<PathBuf> {
    let mut files = cx.sh.read_dir(dir)?.into_iter();
    files.find(|file| file.extension().is_some_and(|extension| extension == "whl")).context("no wheel was built")
}

fn test(cx: &Context) -> Result<()> {
    let python = Python::install(cx)?;
    place_native(cx)?;
    // The tests of serving drive the JavaScript client.
    super::node::compile(cx)?;
    python.pytest(cx, &["--numprocesses=2", "--ignore", INSTALL_TESTS])
}

/// Packs a debug wheel and installs it.
pub fn test_install(cx: &Context) -> Result<()> {
    let python = Python::install(cx)?;
    place_native(cx)?;
    let scratch = cx.sh.create_temp_dir()?;
    let wheel = cx.step("pack a debug wheel", || wheel(cx, &library(cx, Profile::Debug)?, None, scratch.path()))?;
    let _package = cx.sh.push_env(INSTALLED_PACKAGE, wheel);
    python.pytest(cx, &[INSTALL_TESTS])
}

/// Installs the committed checkout by its git URL, which makes a release build from nothing, and runs a turn there.
pub fn test_git_install(cx: &Context) -> Result<()> {
    place_native(cx)?;
    let url = format!("git+file://{}#subdirectory={HOME}", cx.root.display());
    let _package = cx.sh.push_env(INSTALLED_PACKAGE, url);
    Python::install(cx)?.pytest(cx, &["--timeout=3600", INSTALL_TESTS])
}

/// Stages the package with the release library and compiled bytecode, as pip leaves it. Gives the command to run.
pub fn bench(cx: &Context) -> Result<Vec<OsString>> {
    let python = Python::install(cx)?;
    let (home, dir) = (cx.root.join(HOME), cx.target().join("bench-python"));
    for folder in ["codex_surface", "codex_surface/_native"] {
        copy_files(cx, &home.join("src").join(folder), &dir.join(folder))?;
    }
    write_native(cx, Profile::Release, &dir.join("codex_surface/_native"))?;
    cx.sh.copy_file(home.join("benchmarks/ours.py"), &dir)?;
    python.run(cx, "python").args(["-m", "compileall", "-q"]).arg(&dir).run()?;
    Ok(vec![python.program("python").into(), dir.join("ours.py").into()])
}

fn lint(cx: &Context) -> Result<()> {
    let python = Python::install(cx)?;
    place_native(cx)?;
    let _home = cx.sh.push_dir(HOME);
    cx.step("ruff", || {
        let paths = ["--config", "pyproject.toml", ".", "../../tests/live"];
        python.run(cx, "ruff").arg("check").args(paths).run()?;
        Ok(python.run(cx, "ruff").args(["format", "--check"]).args(paths).run()?)
    })?;
    cx.step("mypy", || Ok(python.run(cx, "mypy").run()?))
}

fn generate(cx: &Context, mode: Mode) -> Result<()> {
    generated::run_generator(cx, mode, "python")?;
    generate_native_module(cx, mode)?;
    let python = Python::install(cx)?;
    place_native(cx)?;
    let list = python.run(cx, "python").arg(format!("{HOME}/list_api.py")).env("PYTHONPATH", format!("{HOME}/src"));
    generated::write_or_check(cx, mode, format!("{HOME}/api.txt"), &(list.read()? + "\n"))
}

fn package(cx: &Context) -> Result<()> {
    eprintln!("wrote {}", wheel(cx, &library(cx, Profile::Release)?, None, &cx.root.join("dist"))?.display());
    Ok(())
}
