//! `cargo xtask package` with `--target` or `--combine`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::target::{System, Target};
use super::{build, inspect};
use crate::cargo::{self, Artifacts, Profile};
use crate::context::Context;
use crate::suites::{kotlin, node, python, swift};

const LANGUAGES: [&str; 4] = ["node", "python", "swift", "kotlin"];
/// The languages whose main package serves every platform.
const COMBINED: [&str; 2] = ["node", "kotlin"];

/// A target's dynamic libraries.
pub struct Libraries {
    pub node: PathBuf,
    pub uniffi: PathBuf,
}

impl Libraries {
    /// Finds them among what was built, and checks them.
    pub fn checked(cx: &Context, target: Target, built: &Artifacts) -> Result<Self> {
        let node = built.library("codex_surface_node", target.extension())?;
        let uniffi = built.library("codex_surface_ffi", target.extension())?;
        inspect::check_dynamic(&node, target, &["napi_register_module_v1"])?;
        inspect::check_dynamic(&uniffi, target, &uniffi_symbols(&cx.sh.read_file(python::NATIVE_MODULE)?))?;
        inspect::check_dynamic(&cargo::lab_beside(&uniffi), target, &[])?;
        Ok(Self { node, uniffi })
    }
}

/// Writes the packages of `languages`, or of all, into a directory for each target.
pub fn package(cx: &Context, languages: &[String], targets: &[Target], profile: Profile) -> Result<()> {
    let wanted = select(languages, &LANGUAGES)?;
    if let Some(target) = targets.iter().find(|target| !has_swift(**target)) {
        ensure!(languages.iter().all(|name| name != "swift"), "there is no Swift package for {target}");
    }
    super::for_each(cx, targets, |target| {
        let built = build::build(cx, target, profile, &[])?;
        let libraries = Libraries::checked(cx, target, &built)?;
        let dir = cx.sh.create_dir(output(cx, profile, target.needs_stubs()).join(target.to_string()))?;
        for language in wanted.iter().filter(|language| **language != "swift" || has_swift(target)) {
            cx.step(language, || match *language {
                "node" => node::pack_platform(cx, &target.node_platform(), &libraries.node, &dir).map(drop),
                "python" => python::wheel(cx, &libraries.uniffi, Some(&target.wheel_platform()), &dir).map(drop),
                "swift" => swift_package(cx, target, &built, &dir.join("swift")),
                _ => {
                    let folder = cx.sh.create_dir(dir.join(kotlin::TESTING_FOLDER).join(target.jar_folder()))?;
                    cx.sh.copy_file(cargo::lab_beside(&libraries.uniffi), folder)?;
                    let folder = cx.sh.create_dir(dir.join("jar").join(target.jar_folder()))?;
                    Ok(cx.sh.copy_file(&libraries.uniffi, folder)?)
                }
            })?;
        }
        eprintln!("wrote {}", dir.display());
        Ok(())
    })
}

/// Writes the main npm package and the jar, for all the targets that [`package`] has left in the same directory.
pub fn combine(cx: &Context, languages: &[String], profile: Profile) -> Result<()> {
    let dist = output(cx, profile, false);
    let having = |file: &dyn Fn(Target) -> PathBuf| -> Vec<Target> {
        Target::all().filter(|target| dist.join(target.to_string()).join(file(*target)).exists()).collect()
    };
    for language in select(languages, &COMBINED)? {
        let targets = match language {
            "node" => having(&|target| node::tarball_name(Some(&target.node_platform())).into()),
            _ => having(&|target| Path::new("jar").join(target.jar_folder())),
        };
        ensure!(!targets.is_empty(), "{} has no {language} package of any target; use --target first", dist.display());
        let triples: Vec<_> = targets.iter().map(Target::to_string).collect();
        cx.step(&format!("combine {language} for {}", triples.join(", ")), || {
            if language == "node" {
                crate::suites::wasm::embed(cx, profile)?;
                let platforms: Vec<_> = targets.iter().map(|target| target.node_platform()).collect();
                return node::pack_main(cx, &platforms, &dist).map(drop);
            }
            let host = Target::host()?;
            // The generator cannot read a stripped library, so the jar starts with a debug one, which is then replaced.
            ensure!(targets.contains(&host), "the jar needs this machine's library; package kotlin for {host} too");
            cx.builds_workspace.set(true);
            let folders: Vec<_> = triples.iter().map(|triple| dist.join(triple).join("jar")).collect();
            kotlin::write_jar(cx, Profile::Debug, &folders, &dist)
        })?;
    }
    Ok(())
}

fn select(asked: &[String], known: &[&'static str]) -> Result<Vec<&'static str>> {
    if let Some(unknown) = asked.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("this does not apply to `{unknown}`; choose from: {}", known.join(" "));
    }
    Ok(known.iter().copied().filter(|name| asked.is_empty() || asked.iter().any(|asked| asked == name)).collect())
}

/// What is unoptimised or linked against stubs is kept apart, so that it cannot be released by mistake.
fn output(cx: &Context, profile: Profile, has_stubs: bool) -> PathBuf {
    cx.root.join(if profile == Profile::Debug || has_stubs { "dist/unreleasable" } else { "dist" })
}

fn has_swift(target: Target) -> bool {
    matches!(target.system, System::Glibc | System::Mac)
}

fn swift_package(cx: &Context, target: Target, built: &Artifacts, dir: &Path) -> Result<()> {
    let library = built.library("codex_surface_ffi", "a")?;
    inspect::check_static(&library, target, &uniffi_symbols(&cx.sh.read_file(python::NATIVE_MODULE)?))?;
    swift::write_package(cx, &[(&target.to_string(), library)], dir)
}

/// The functions that UniFFI's Python module calls, which are those of Swift and Kotlin too.
fn uniffi_symbols(module: &str) -> Vec<&str> {
    super::names_after(module, "_UniffiLib.").collect()
}
