//! The ways to depend on the package: the checkout by its git URL, and the packaged output. What a Mac would do with
//! the manifest is checked as far as SwiftPM goes on any machine.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;
use xshell::{Cmd, cmd};

use super::files::Files;
use super::package::{self, LINUX_LIBRARY, MANIFEST};
use super::{Project, SOURCE, xcframework};
use crate::context::Context;

const OVERRIDE: &str = "CODEX_SURFACE_SWIFT_LIBRARY";

/// Builds the tour against a tag of the checkout's files, with the library named by the override, and runs its tests.
/// Gives the executable.
pub fn build_tour(cx: &Context, project: &Project) -> Result<PathBuf> {
    let (dir, packaged) = (project.dir.join("ByGit"), project.dir.join("CodexSurfaceKit"));
    tour(cx, project, &dir, &packaged, &["package", "resolve"])?.run()?;

    let checkout = project.dir.join("Checkout");
    checkout_files(cx)?.sync(&checkout)?;
    let library = packaged.join(if cfg!(target_os = "macos") { xcframework::NAME } else { LINUX_LIBRARY });
    let test = ["test", "-debug-info-format", "none", "--disable-xctest"];
    tour(cx, project, &dir, &checkout, &test)?.envs(cx.test_env()?).env(OVERRIDE, library).run()?;
    Ok(dir.join("App/.build/debug/Tour"))
}

/// Commits `tree` to a new repository in `dir`, and gives a command of SwiftPM for a tour that depends on its tag.
fn tour<'a>(cx: &'a Context, project: &Project, dir: &Path, tree: &Path, action: &[&str]) -> Result<Cmd<'a>> {
    cx.sh.remove_path(dir)?;
    let (repository, app) = (cx.sh.create_dir(dir.join("codex-surface.git"))?, dir.join("App"));
    let steps: [&[&str]; 3] = [&["add", "."], &["commit", "--quiet", "--message=Package"], &["tag", "v1.0.0"]];
    cmd!(cx.sh, "git init --quiet --bare {repository}").run()?;
    for step in steps {
        let settings = ["user.name=xtask", "user.email=xtask@localhost", "commit.gpgSign=false", "core.compression=0"];
        let settings = settings.into_iter().flat_map(|setting| ["-c", setting]);
        cmd!(cx.sh, "git {settings...} -C {tree} --git-dir {repository} --work-tree . {step...}").quiet().run()?;
    }
    let mut files = Files::default();
    files.add_tree(&cx.root.join(SOURCE).join("Examples/Tour"), "")?;
    files.sync(&app)?;
    // SwiftPM remembers which commit a tag named, and this one differs on each run.
    let swift = project.swift.command(cx, "swift").args(&action[..1]).env_remove(OVERRIDE);
    let swift = swift.args(["--disable-dependency-cache", "--security-path"]).arg(dir.join("security"));
    Ok(swift.arg("--package-path").arg(&app).args(&action[1..]))
}

fn checkout_files(cx: &Context) -> Result<Files> {
    let mut files = Files::default();
    files.add_file(&cx.root.join(MANIFEST), MANIFEST)?;
    files.add_tree(&cx.root.join(SOURCE).join("Sources"), format!("{SOURCE}/Sources"))?;
    Ok(files)
}

/// Has SwiftPM read the manifest as a Mac would: pinned to a release, with the override, and as packaged for Linux.
pub fn check_for_apple(cx: &Context, project: &Project) -> Result<()> {
    const URL: &str = "https://releases.invalid/CodexSurfaceLibrary.xcframework.zip";
    let scratch = cx.sh.create_temp_dir()?;
    let [checkout, apple, linux, library] =
        ["checkout", "apple", "linux", "library.zip"].map(|name| scratch.path().join(name));
    cx.sh.write_file(&library, "!<arch>\n")?;
    cx.sh.write_file(crate::cargo::lab_beside(&library), "")?;
    let slices = ["aarch64-apple-darwin", "aarch64-apple-ios", "aarch64-apple-ios-sim"];
    package::write_package(cx, &slices.map(|triple| (triple, library.clone())), &apple)?;
    package::write_package(cx, &[("x86_64-unknown-linux-gnu", library.clone())], &linux)?;
    let mut files = checkout_files(cx)?;
    files.add(MANIFEST, package::pinned(cx, &project.swift, URL, &library)?);
    files.sync(&checkout)?;

    let as_on_mac = |dir: &Path| -> Result<Cmd<'_>> {
        let manifest = cx.sh.read_file(dir.join(MANIFEST))?;
        cx.sh.write_file(dir.join(MANIFEST), manifest.replace("#if os(macOS)", "#if true"))?;
        Ok(project.swift.command(cx, "swift").args(["package", "--package-path"]).arg(dir).env_remove(OVERRIDE))
    };
    let binary = |swift: Cmd<'_>| -> Result<Value> {
        let package: Value = serde_json::from_str(&swift.read()?)?;
        let mut targets = package["targets"].as_array().into_iter().flatten();
        targets.find(|target| target["type"] == "binary").cloned().context("the package has no binary target")
    };
    let released = binary(as_on_mac(&checkout)?.arg("dump-package"))?;
    ensure!(released["url"] == URL && released["checksum"].as_str().map(str::len) == Some(64), "{released}");
    // Describing a package makes SwiftPM open its XCFramework.
    let describe = ["describe", "--type", "json"];
    binary(as_on_mac(&apple)?.args(describe))?;
    binary(as_on_mac(&checkout)?.args(describe).env(OVERRIDE, apple.join(xcframework::NAME)))?;
    let refusal = as_on_mac(&linux)?.arg("dump-package").ignore_status().read_stderr()?;
    ensure!(refusal.contains("no native library for apple: this package is for linux-x86_64. Run"), "{refusal}");
    Ok(())
}
