//! The Node suite: the npm package, and the release workflow that publishes it.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use super::{Suite, skip};
use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::generated::{Mode, run_generator, write_or_check};
use crate::tools;

pub const SUITE: Suite =
    Suite { name: "node", test: Some(test), lint: Some(lint), generate: Some(generate), package: Some(package) };

const HOME: &str = "bindings/node";
const INSTALL_TESTS: [&str; 2] = ["test/package.test.js", "test/shipping.test.js"];
/// These are not development dependencies, because an install from git would download them.
const SHIPPING_TOOLS: [&str; 3] = ["bun@1.5.0", "deno@2.9.6", "@vercel/nft@1.11.23"];

/// Builds the package into `bindings/node/dist`, where `import 'codex-surface'` finds it from inside the checkout.
pub fn build(cx: &Context, profile: Profile) -> Result<()> {
    let library = cargo::build(cx, &["codex-surface-node"], profile)?.library("codex_surface_node", DLL_EXTENSION)?;
    install_tools(cx)?;
    cx.step("tsc", || Ok(cmd!(cx.sh, "node {HOME}/scripts/build.js --library {library}").run()?))
}

/// Installs the committed checkout by its git URL, which makes a release build from nothing, and runs a turn there.
pub fn test_git_install(cx: &Context) -> Result<()> {
    let env = cx.test_env()?;
    Ok(cmd!(cx.sh, "node --test {HOME}/test/git-install.js").envs(env).run()?)
}

/// Makes a release build, and gives the command that runs the benchmark program on it.
pub fn bench(cx: &Context) -> Result<Vec<OsString>> {
    build(cx, Profile::Release)?;
    Ok(vec!["node".into(), format!("{HOME}/benchmarks/ours.js").into()])
}

fn test(cx: &Context) -> Result<()> {
    let mut files = cx.sh.read_dir(format!("{HOME}/test"))?;
    files.retain(|file| {
        file.to_string_lossy().ends_with(".test.js") && !INSTALL_TESTS.iter().any(|test| file.ends_with(test))
    });
    run_tests(cx, &files)
}

/// Packs a debug build and installs the tarball.
pub fn test_install(cx: &Context) -> Result<()> {
    let _tools = cx.sh.push_env("SHIPPING_TOOLS", tools::npm_packages(cx, &SHIPPING_TOOLS)?);
    run_tests(cx, &INSTALL_TESTS.map(|test| cx.root.join(HOME).join(test)))
}

fn run_tests(cx: &Context, files: &[PathBuf]) -> Result<()> {
    build(cx, Profile::Debug)?;
    let env = cx.test_env()?;
    let run = cmd!(cx.sh, "node --test --test-concurrency=2 --test-timeout=300000 --test-reporter=spec {files...}");
    cx.step("node --test", || Ok(run.envs(env).quiet().run()?))
}

fn lint(cx: &Context) -> Result<()> {
    compile(cx)?;
    let actionlint = tools::conda_program(cx, "actionlint", "actionlint=1.7")?;
    cx.step("actionlint", || Ok(cmd!(cx.sh, "{actionlint} .github/workflows/release.yml").run()?))?;
    let biome = cx.root.join("node_modules/@biomejs/biome/bin/biome");
    let _home = cx.sh.push_dir(HOME);
    cx.step("biome", || Ok(cmd!(cx.sh, "node {biome} ci --error-on-warnings").run()?))
}

fn generate(cx: &Context, mode: Mode) -> Result<()> {
    run_generator(cx, mode, "generate-node")?;
    compile(cx)?;
    write_or_check(cx, mode, format!("{HOME}/api.txt"), &(cmd!(cx.sh, "node {HOME}/scripts/api.js").read()? + "\n"))
}

fn package(cx: &Context) -> Result<()> {
    super::wasm::build_package(cx, Profile::Release)?;
    Ok(cmd!(cx.sh, "node {HOME}/scripts/pack.js dist").run()?)
}

/// Packs `addon` into `dir`, as the package for a platform such as `darwin-arm64`. Gives the tarball.
pub fn pack_platform(cx: &Context, platform: &str, addon: &Path, dir: &Path) -> Result<PathBuf> {
    cmd!(cx.sh, "node {HOME}/scripts/pack.js {dir} --platform {platform} --addon {addon}").quiet().run()?;
    Ok(dir.join(tarball_name(Some(platform))))
}

/// Packs what is compiled into `dir`, with no native module, to depend on the packages of `platforms`.
pub fn pack_main(cx: &Context, platforms: &[String], dir: &Path) -> Result<PathBuf> {
    let options = platforms.iter().flat_map(|platform| ["--platform", platform]);
    cmd!(cx.sh, "node {HOME}/scripts/pack.js {dir} {options...}").quiet().run()?;
    Ok(dir.join(tarball_name(None)))
}

/// The file of a platform's package, or of the main one.
pub fn tarball_name(platform: Option<&str>) -> String {
    let platform = platform.map(|platform| format!("-{platform}")).unwrap_or_default();
    format!("codex-surface{platform}-{}.tgz", env!("CARGO_PKG_VERSION"))
}

/// Compiles the TypeScript, which is also its strict type check.
pub fn compile(cx: &Context) -> Result<()> {
    install_tools(cx)?;
    cx.step("tsc", || Ok(cmd!(cx.sh, "node {HOME}/scripts/build.js --types-only").run()?))
}

/// Installs the development dependencies, unless they come from this very lock file.
pub fn install_tools(cx: &Context) -> Result<()> {
    let npm: PathBuf = which::which("npm").map_err(|_| skip("the Node suite needs Node.js and npm on PATH"))?;
    let (lock, stamp) = (cx.sh.read_file(cx.root.join("package-lock.json"))?, cx.root.join("node_modules/.installed"));
    if cx.sh.read_file(&stamp).ok().as_ref() != Some(&lock) {
        cx.step("npm ci", || tools::run_installer(cmd!(cx.sh, "{npm} ci --ignore-scripts --no-audit --no-fund")))?;
        cx.sh.write_file(stamp, lock)?;
    }
    Ok(())
}
