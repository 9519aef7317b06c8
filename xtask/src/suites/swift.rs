//! The Swift suite. Its tests are a new SwiftPM project outside the checkout that depends on the packaged output.

mod declaration;
mod files;
mod install;
mod listing;
mod package;
mod samples;
mod toolchain;
mod xcframework;

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::Suite;
use crate::cargo::Profile;
use crate::context::Context;
use crate::generated::{self, Mode};
use crate::tools;
use files::Files;
pub use package::{pin, write_package};
use toolchain::Toolchain;

pub const SUITE: Suite =
    Suite { name: "swift", test: Some(test), lint: Some(lint), generate: Some(generate), package: Some(package) };

const SOURCE: &str = "bindings/swift";
const INSTALL_TEST: &str = "aProjectThatDependsOnAGitTagTakesTheTour";

/// The packaged output and the project that tests it, kept in the cache so that builds are incremental.
struct Project {
    swift: Toolchain,
    dir: PathBuf,
    _lock: File,
}

impl Project {
    fn stage(cx: &Context, profile: Profile) -> Result<Self> {
        let swift = Toolchain::find(cx)?;
        // The space and the accent keep the manifest's linker path honest.
        let name = if profile == Profile::Debug { "swift projèct" } else { "swift-release" };
        let (dir, _lock) = (tools::cache_dir()?.join(name), tools::lock(name)?);
        // Stale bindings would compile, and then abort at the first call.
        package::generate_ffi(cx, Mode::Check)?;
        write_package(cx, &package::libraries(cx, profile)?, &dir.join("CodexSurfaceKit"))?;
        let mut files = Files::default();
        files.add_tree(&cx.root.join(SOURCE).join("Tests"), "")?;
        files.add_tree(&cx.root.join(SOURCE).join("Examples"), "Examples")?;
        files.add("Samples/Samples.swift", samples::collect(cx, &cx.root)?);
        files.add("LabTests/Manual.swift", samples::tests(cx)?);
        let release = cx.root.join("tests/released/files");
        files.add_tree(&release.join(SOURCE).join("Examples"), "Released")?;
        files.add("Released/Samples/Samples.swift", samples::collect(cx, &release)?);
        files.sync(&dir.join("ByPath"))?;
        Ok(Self { swift, dir, _lock })
    }

    /// `swift ACTION` in the test project. The flags never vary, since a change of them rebuilds everything.
    fn swift<'a>(&self, cx: &'a Context, action: &str) -> Cmd<'a> {
        let command = self.swift.command(cx, "swift").args([action, "-debug-info-format", "none"]);
        // SwiftPM's cached plan misses a new file in a package that the project depends on by path.
        let command = command.arg("--disable-build-manifest-caching");
        command.args(["-Xswiftc", "-warnings-as-errors", "--package-path"]).arg(self.dir.join("ByPath"))
    }

    fn build(&self, cx: &Context) -> Result<()> {
        cx.step("swift build", || Ok(self.swift(cx, "build").args(["--build-tests", "--disable-xctest"]).run()?))
    }
}

fn test(cx: &Context) -> Result<()> {
    run_tests(cx, &Project::stage(cx, Profile::Debug)?, "--skip")
}

/// Builds and runs a project that depends on the package by a git tag.
pub fn test_install(cx: &Context) -> Result<()> {
    let project = Project::stage(cx, Profile::Debug)?;
    cx.step("read the manifest as a Mac would", || install::check_for_apple(cx, &project))?;
    let tour = cx.step("build a project that depends on it by git", || install::build_tour(cx, &project))?;
    let _tour = cx.sh.push_env("TOUR", tour);
    run_tests(cx, &project, "--filter")
}

/// `selection` is the option that leaves out the install test, or leaves out the others.
fn run_tests(cx: &Context, project: &Project, selection: &str) -> Result<()> {
    project.build(cx)?;
    let mut env = cx.test_env()?;
    env.extend([
        ("FIXTURES", cx.root.join("tests/fixtures")),
        ("CHAT", project.dir.join("ByPath/.build/debug/Chat")),
        ("RELEASED_CHAT", project.dir.join("ByPath/.build/debug/ReleasedChat")),
        ("RELEASED_TOUR", project.dir.join("ByPath/.build/debug/ReleasedTour")),
        ("LEAVER", project.dir.join("ByPath/.build/debug/Leaver")),
    ]);
    let options = ["--skip-build", "--disable-xctest", "--no-parallel", selection, INSTALL_TEST];
    cx.step("swift test", || Ok(project.swift(cx, "test").args(options).envs(env).run()?))
}

fn lint(cx: &Context) -> Result<()> {
    let project = Project::stage(cx, Profile::Debug)?;
    project.build(cx)?;
    let files = cmd!(cx.sh, "git ls-files --cached --others --exclude-standard {SOURCE}/*.swift").read()?;
    let written: Vec<&str> = files.lines().filter(|file| !file.contains("/Generated/")).collect();
    ensure!(!written.is_empty(), "there are no Swift files to lint");
    // This also parses the SwiftUI example, which only a Mac can compile.
    let format = project.swift.command(cx, "swift").args(["format", "lint", "--strict", "--parallel"]);
    let format = format.args(["--configuration", &format!("{SOURCE}/.swift-format"), package::MANIFEST]);
    cx.step("swift format", || Ok(format.args(written).quiet().run()?))
}

fn generate(cx: &Context, mode: Mode) -> Result<()> {
    generated::run_generator(cx, mode, "swift")?;
    package::generate_ffi(cx, mode)?;
    let project = Project::stage(cx, Profile::Debug)?;
    project.swift(cx, "build").args(["--target", "CodexSurfaceTesting"]).run()?;
    generated::write_or_check(cx, mode, format!("{SOURCE}/api.txt"), &listing::public_api(cx, &project)?)
}

fn package(cx: &Context) -> Result<()> {
    let dir = cx.root.join("dist/swift");
    write_package(cx, &package::libraries(cx, Profile::Release)?, &dir)?;
    if cfg!(target_os = "macos") {
        package::write_zip(cx, &dir)?;
    }
    eprintln!("wrote {}", dir.display());
    Ok(())
}

/// Builds the benchmark program in release, and gives the command line that runs it.
pub fn bench(cx: &Context) -> Result<Vec<OsString>> {
    let project = Project::stage(cx, Profile::Release)?;
    project.swift(cx, "build").args(["--configuration", "release", "--product", "Benchmark"]).run()?;
    Ok(project.swift.command_line(project.dir.join("ByPath/.build/release/Benchmark")))
}
