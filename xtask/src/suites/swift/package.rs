//! Writes the self-contained SwiftPM package, which is the checkout's with the native library inside it, and ties the
//! checkout's own manifest to a release's library.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use xshell::cmd;

use super::files::Files;
use super::toolchain::Toolchain;
use super::{SOURCE, xcframework};
use crate::cargo::{self, Profile};
use crate::context::Context;
use crate::generated::{Mode, write_or_check};

const CRATE: &str = "codex-surface-uniffi";
const FFI: &str = "CodexSurfaceNativeFFI";
pub const MANIFEST: &str = "Package.swift";
pub const LINUX_LIBRARY: &str = "lib/libcodex_surface_ffi.a";
/// What a release attaches, for the manifest of its tag to name.
const ZIP: &str = "dist/CodexSurfaceLibrary.xcframework.zip";

/// UniFFI's Swift and C sides. They are committed, because SwiftPM builds a tag as it is.
pub fn generate_ffi(cx: &Context, mode: Mode) -> Result<()> {
    let library = cargo::build(cx, &[CRATE], Profile::Debug)?.library("codex_surface_ffi", "a")?;
    let bindgen = cargo::build(cx, &["uniffi-bindgen"], Profile::Debug)?.executable("uniffi-bindgen")?;
    let scratch = cx.sh.create_temp_dir()?;
    let scratch = scratch.path();
    cmd!(cx.sh, "{bindgen} generate {library} --config uniffi.toml --language swift --no-format --out-dir {scratch}")
        .quiet()
        .run()?;
    let header = (format!("{FFI}/include"), format!("{FFI}.h"));
    [("CodexSurfaceNative/Generated".into(), "CodexSurfaceNative.swift".into()), header].iter().try_for_each(
        |(folder, name)| {
            write_or_check(cx, mode, format!("{SOURCE}/Sources/{folder}/{name}"), &cx.sh.read_file(scratch.join(name))?)
        },
    )
}

/// Builds the static library for this machine or, for a release on macOS, one for each of Apple's platforms.
pub fn libraries(cx: &Context, profile: Profile) -> Result<Vec<(&'static str, PathBuf)>> {
    if !cfg!(target_os = "macos") || profile == Profile::Debug {
        let triple = match (cfg!(target_os = "macos"), ARCH) {
            (true, "aarch64") => "aarch64-apple-darwin",
            (true, _) => "x86_64-apple-darwin",
            (false, "aarch64") => "aarch64-unknown-linux-gnu",
            (false, _) => "x86_64-unknown-linux-gnu",
        };
        return Ok(vec![(triple, cargo::build(cx, &[CRATE], profile)?.library("codex_surface_ffi", "a")?)]);
    }
    let triples = xcframework::triples();
    cx.sh.cmd("rustup").args(["target", "add"]).args(&triples).run()?;
    let _oldest = [("MACOSX_DEPLOYMENT_TARGET", "14.0"), ("IPHONEOS_DEPLOYMENT_TARGET", "17.0")]
        .map(|(name, version)| cx.sh.push_env(name, version));
    let build = |triple: &str| {
        let lab: &[&str] = if triple.ends_with("-darwin") { &["--package", cargo::LAB] } else { &[] };
        cargo::build_with(cx, &[&["--release", "--package", CRATE, "--target", triple], lab].concat())
    };
    triples.into_iter().map(|triple| Ok((triple, build(triple)?.library("codex_surface_ffi", "a")?))).collect()
}

/// Writes the package to `dir`, with a static library for each Rust target: any of Apple's, or one of Linux.
pub fn write_package(cx: &Context, libraries: &[(&str, PathBuf)], dir: &Path) -> Result<()> {
    let mut files = Files::default();
    files.add_file(&cx.root.join("LICENSE"), "LICENSE")?;
    files.add_file(&cx.root.join("docs/swift.md"), "README.md")?;
    files.add_tree(&cx.root.join(SOURCE).join("Sources"), "Sources")?;
    let (platform, path) = match libraries {
        [(triple, library)] if triple.contains("-linux-") => {
            files.add_file(library, LINUX_LIBRARY)?;
            files.add_file(&cargo::lab_beside(library), cargo::lab_beside(Path::new(LINUX_LIBRARY)))?;
            // SwiftPM does not watch the library. Writing a source file afresh makes it link again.
            if fs::read(dir.join(LINUX_LIBRARY)).ok() != Some(fs::read(library)?) {
                cx.sh.remove_path(dir.join("Sources").join(FFI).join("observation.c"))?;
            }
            (format!("linux-{}", triple.split('-').next().unwrap_or_default()), LINUX_LIBRARY)
        }
        _ => {
            xcframework::add(cx, &mut files, libraries)?;
            ("apple".into(), xcframework::NAME)
        }
    };
    let manifest = assign(&cx.sh.read_file(cx.root.join(MANIFEST))?, "let sources", r#""Sources""#)?;
    files.add(MANIFEST, assign(&manifest, "let included:", &format!("[{platform:?}: {path:?}]"))?);
    files.sync(dir)
}

/// Writes the archive of the package's XCFramework, on a Mac.
pub fn write_zip(cx: &Context, dir: &Path) -> Result<()> {
    let framework = dir.join(xcframework::NAME);
    Ok(cmd!(cx.sh, "ditto -c -k --keepParent {framework} {ZIP}").run()?)
}

/// Makes the checkout's manifest name the archive in `dist`, as it will be served at `url`.
pub fn pin(cx: &Context, url: &str) -> Result<()> {
    ensure!(cx.root.join(ZIP).is_file(), "there is no {ZIP}; `cargo xtask package swift` writes it on a Mac");
    let manifest = pinned(cx, &Toolchain::find(cx)?, url, &cx.root.join(ZIP))?;
    write_or_check(cx, Mode::Write, MANIFEST, &manifest)
}

/// The checkout's manifest, with `zip` at `url` as its library.
pub fn pinned(cx: &Context, swift: &Toolchain, url: &str, zip: &Path) -> Result<String> {
    let is_plain = url.chars().all(|letter| letter.is_ascii_graphic() && !"\"\\".contains(letter));
    ensure!(url.starts_with("https://") && url.ends_with(".zip") && is_plain, "{url:?} is not an https URL of a zip");
    let checksum = swift.command(cx, "swift").args(["package", "compute-checksum"]).arg(zip).read()?;
    assign(&cx.sh.read_file(cx.root.join(MANIFEST))?, "let release:", &format!("({url:?}, {checksum:?})"))
}

/// Gives the declaration that begins with `name` another value.
fn assign(manifest: &str, name: &str, value: &str) -> Result<String> {
    let line = manifest.lines().find(|line| line.starts_with(name));
    let (line, (declaration, _)) =
        line.zip(line.and_then(|line| line.split_once(" = "))).with_context(|| format!("{MANIFEST} lacks `{name}`"))?;
    Ok(manifest.replacen(line, &format!("{declaration} = {value}"), 1))
}
