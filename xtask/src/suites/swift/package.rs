//! Writes the self-contained SwiftPM package: our sources, UniFFI's, and the native library.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xshell::cmd;

use super::SOURCE;
use crate::cargo::{self, Profile};
use crate::context::Context;

const CRATE: &str = "codex-surface-uniffi";
const LIBRARY: &str = "libcodex_surface_ffi.a";
const FFI: &str = "CodexSurfaceNativeFFI";
const MAC_TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

pub fn write(cx: &Context, profile: Profile, dir: &Path) -> Result<()> {
    let (scratch, source) = (cx.sh.create_temp_dir()?, cx.root.join(SOURCE));
    let (scratch, mut files) = (scratch.path(), Files::default());
    let libraries = libraries(cx, profile)?;
    let (library, bindgen) = (&libraries[0], cargo::build(cx, &["uniffi-bindgen"], Profile::Debug)?);
    let bindgen = bindgen.executable("uniffi-bindgen")?;
    cmd!(cx.sh, "{bindgen} generate {library} --config uniffi.toml --language swift --no-format --out-dir {scratch}")
        .quiet()
        .run()?;

    files.add_file(&source.join("Package.swift"), "Package.swift")?;
    files.add_file(&cx.root.join("LICENSE"), "LICENSE")?;
    files.add_file(&cx.root.join("docs/swift.md"), "README.md")?;
    files.add_tree(&source.join("Sources/CodexSurfaceKit"), "Sources/CodexSurfaceKit")?;
    files.add_file(&scratch.join("CodexSurfaceNative.swift"), "Sources/CodexSurfaceNative/CodexSurfaceNative.swift")?;
    let headers = cx.sh.create_dir(scratch.join("include"))?;
    cx.sh.copy_file(scratch.join(format!("{FFI}.h")), &headers)?;
    cx.sh.write_file(headers.join("module.modulemap"), format!("module {FFI} {{\n    header \"{FFI}.h\"\n}}\n"))?;

    if cfg!(target_os = "macos") {
        let (universal, framework) = (scratch.join(LIBRARY), scratch.join(format!("{FFI}.xcframework")));
        cmd!(cx.sh, "lipo -create {libraries...} -output {universal}").run()?;
        cmd!(cx.sh, "xcodebuild -create-xcframework -library {universal} -headers {headers} -output {framework}")
            .run()?;
        files.add_tree(&framework, format!("{FFI}.xcframework"))?;
        return files.sync(dir);
    }
    files.add_tree(&headers, format!("Sources/{FFI}/include"))?;
    files.add_tree(&source.join("Sources").join(FFI), format!("Sources/{FFI}"))?;
    files.add_file(library, format!("lib/{LIBRARY}"))?;
    // SwiftPM does not watch the library. Writing a source file afresh makes it link again.
    if fs::read(dir.join("lib").join(LIBRARY)).ok() != Some(fs::read(library)?) {
        cx.sh.remove_path(dir.join("Sources").join(FFI).join("observation.c"))?;
    }
    files.sync(dir)
}

/// The static library for this machine or, for a release on macOS, one for each kind of Mac.
fn libraries(cx: &Context, profile: Profile) -> Result<Vec<PathBuf>> {
    if !cfg!(target_os = "macos") || profile == Profile::Debug {
        return Ok(vec![cargo::build(cx, &[CRATE], profile)?.library("codex_surface_ffi", "a")?]);
    }
    cmd!(cx.sh, "rustup target add {MAC_TARGETS...}").run()?;
    let _oldest = cx.sh.push_env("MACOSX_DEPLOYMENT_TARGET", "14.0");
    let build = |target| cargo::build_with(cx, &["--release", "--package", CRATE, "--target", target]);
    MAC_TARGETS.into_iter().map(|target| build(target)?.library("codex_surface_ffi", "a")).collect()
}

/// What a directory should hold, by relative path.
#[derive(Default)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), contents.into());
    }

    pub fn add_file(&mut self, from: &Path, path: impl Into<PathBuf>) -> Result<()> {
        self.add(path, fs::read(from).with_context(|| format!("could not read {}", from.display()))?);
        Ok(())
    }

    pub fn add_tree(&mut self, from: &Path, under: impl AsRef<Path>) -> Result<()> {
        walk(from)?.iter().try_for_each(|file| self.add_file(file, under.as_ref().join(file.strip_prefix(from)?)))
    }

    /// Makes `dir` hold exactly these files. One that is current is left untouched, so that it is not compiled again.
    pub fn sync(&self, dir: &Path) -> Result<()> {
        for (path, contents) in &self.0 {
            let path = dir.join(path);
            if fs::read(&path).ok().as_ref() != Some(contents) {
                fs::create_dir_all(path.parent().unwrap_or(dir))?;
                fs::write(&path, contents)?;
            }
        }
        for file in walk(dir)? {
            if !self.0.contains_key(file.strip_prefix(dir)?) {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }
}

/// Every file under `dir`, apart from hidden ones such as `.build` and `.git`.
fn walk(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("could not read {}", dir.display()))? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(if entry.file_type()?.is_dir() { walk(&entry.path())? } else { vec![entry.path()] });
        }
    }
    Ok(files)
}
