//! The Python suite. Tests and linters use the workspace's debug library; only `package` runs maturin.

use std::env::consts::{DLL_EXTENSION, EXE_SUFFIX};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xshell::{Cmd, cmd};

use super::{Suite, skip};
use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::tools;

pub const SUITE: Suite =
    Suite { name: "python", test: Some(test), lint: Some(lint), generate: Some(generate), package: Some(package) };

const HOME: &str = "bindings/python";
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
            let system = which::which("python3").or_else(|_| which::which("python"));
            let system = system.map_err(|_| skip("Python 3.10 or later is not on PATH"))?;
            tools::run_installer(cmd!(cx.sh, "{system} -m venv {dir}"))?;
            let python = within(dir);
            tools::run_installer(python.run(cx, "pip").args(["install", "--quiet", UV]))?;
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

/// Writes the library and its UniFFI module into `dir`, as maturin does in a wheel.
fn write_native(cx: &Context, profile: Profile, dir: &Path) -> Result<()> {
    let library = cargo::build(cx, &["codex-surface-uniffi"], profile)?.library("codex_surface_ffi", DLL_EXTENSION)?;
    let copy = dir.join(library.file_name().context("the library has no name")?);
    if copy.exists() && cx.sh.read_binary_file(&copy)? == cx.sh.read_binary_file(&library)? {
        return Ok(());
    }
    let bindgen = cargo::build(cx, &["uniffi-bindgen"], Profile::Debug)?.executable("uniffi-bindgen")?;
    // Overwriting a library in place would crash any process that has it loaded.
    cx.sh.remove_path(dir)?;
    cmd!(cx.sh, "{bindgen} generate {library} --language python --no-format --out-dir {dir}").run()?;
    cx.sh.write_file(dir.join("__init__.py"), "")?;
    Ok(cx.sh.copy_file(&library, copy)?)
}

/// A wheel of the sources and the placed library. maturin would compile the core again, so another backend packs it.
fn debug_wheel(cx: &Context, python: &Python, dir: &Path) -> Result<PathBuf> {
    let home = cx.root.join(HOME);
    let project = cx.sh.read_file(home.join("pyproject.toml"))?;
    let (_, metadata) = project.split_once("[project]").context("pyproject.toml has no [project] table")?;
    let backend = "[build-system]\nrequires = ['uv_build>=0.13,<0.14']\nbuild-backend = 'uv_build'\n";
    cx.sh.write_file(dir.join("pyproject.toml"), format!("{backend}[project]{metadata}"))?;
    cx.sh.copy_file(home.join("README.md"), dir)?;
    for folder in ["src/codex_surface", "src/codex_surface/_native"] {
        copy_files(cx, &home.join(folder), &dir.join(folder))?;
    }
    python.run(cx, "uv").args(["build", "--quiet", "--wheel"]).arg(dir).run()?;
    only_wheel(cx, &dir.join("dist"))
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
    python.pytest(cx, &["--numprocesses=2", "--ignore", INSTALL_TESTS])
}

/// Packs a debug wheel and installs it.
pub fn test_install(cx: &Context) -> Result<()> {
    let python = Python::install(cx)?;
    place_native(cx)?;
    let scratch = cx.sh.create_temp_dir()?;
    let wheel = cx.step("pack a debug wheel", || debug_wheel(cx, &python, scratch.path()))?;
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
    copy_files(cx, &home.join("src/codex_surface"), &dir.join("codex_surface"))?;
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
    let python = Python::install(cx)?;
    place_native(cx)?;
    let list = python.run(cx, "python").arg(format!("{HOME}/list_api.py")).env("PYTHONPATH", format!("{HOME}/src"));
    generated::write_or_check(cx, mode, format!("{HOME}/api.txt"), &(list.read()? + "\n"))
}

fn package(cx: &Context) -> Result<()> {
    let python = Python::install(cx)?;
    let scratch = cx.sh.create_temp_dir()?;
    {
        let _home = cx.sh.push_dir(HOME);
        let maturin = python.run(cx, "maturin").args(["build", "--release", "--out"]).arg(scratch.path());
        cx.step("maturin", || Ok(maturin.run()?))?;
    }
    let wheel = only_wheel(cx, scratch.path())?;
    cx.sh.copy_file(&wheel, cx.sh.create_dir("dist")?)?;
    eprintln!("wrote dist/{}", wheel.file_name().unwrap_or_default().display());
    Ok(())
}
