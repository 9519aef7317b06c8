//! An XCFramework of static libraries. It is written here and not by `xcodebuild`, so that any machine can make one.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::cmd;

use super::files::Files;
use crate::cargo;
use crate::context::Context;

pub const NAME: &str = "CodexSurfaceLibrary.xcframework";
const LIBRARY: &str = "libcodex_surface_ffi.a";

/// One library of the XCFramework, which may hold several architectures.
struct Slice {
    platform: &'static str,
    is_simulator: bool,
    triples: &'static [&'static str],
}

const SLICES: [Slice; 3] = [
    Slice { platform: "macos", is_simulator: false, triples: &["aarch64-apple-darwin", "x86_64-apple-darwin"] },
    Slice { platform: "ios", is_simulator: false, triples: &["aarch64-apple-ios"] },
    Slice { platform: "ios", is_simulator: true, triples: &["aarch64-apple-ios-sim", "x86_64-apple-ios"] },
];

/// The Rust targets of a whole XCFramework.
pub fn triples() -> Vec<&'static str> {
    SLICES.iter().flat_map(|slice| slice.triples).copied().collect()
}

/// One file with the architectures of all of `files`.
fn universal(cx: &Context, files: &[impl AsRef<OsStr>], scratch: &Path) -> Result<PathBuf> {
    if let [only] = files {
        return Ok(only.into());
    }
    let joined = scratch.join("universal");
    cmd!(cx.sh, "lipo -create {files...} -output {joined}").run()?;
    Ok(joined)
}

/// Adds the XCFramework of these libraries. Only two architectures of one slice need a Mac's `lipo`.
pub fn add(cx: &Context, files: &mut Files, libraries: &[(&str, PathBuf)]) -> Result<()> {
    let (known, scratch, mut entries) = (triples(), cx.sh.create_temp_dir()?, String::new());
    for (triple, _) in libraries {
        ensure!(known.contains(triple), "the Swift package is for macOS, iOS and Linux, and not for {triple}");
    }
    for Slice { platform, is_simulator, triples } in SLICES {
        let own = libraries.iter().filter(|(triple, _)| triples.contains(triple));
        let architecture = |triple: &str| if triple.starts_with("aarch64") { "arm64" } else { "x86_64" };
        let (architectures, paths): (Vec<_>, Vec<_>) = own.map(|(triple, path)| (architecture(triple), path)).unzip();
        if paths.is_empty() {
            continue;
        }
        if platform == "macos" {
            // SwiftPM unpacks all of the folder, and the test kit looks for its executable there.
            let labs: Vec<_> = paths.iter().map(|library| cargo::lab_beside(library)).collect();
            files.add_file(&universal(cx, &labs, scratch.path())?, format!("{NAME}/{}", cargo::LAB))?;
        }
        let library = universal(cx, &paths, scratch.path())?;
        let (suffix, variant) = match is_simulator {
            true => ("-simulator", "<key>SupportedPlatformVariant</key><string>simulator</string>"),
            false => ("", ""),
        };
        let id = format!("{platform}-{}{suffix}", architectures.join("_"));
        files.add_file(&library, format!("{NAME}/{id}/{LIBRARY}"))?;
        let architectures = architectures.join("</string><string>");
        entries += &format!(
            "    <dict>
      <key>BinaryPath</key><string>{LIBRARY}</string>
      <key>LibraryIdentifier</key><string>{id}</string>
      <key>LibraryPath</key><string>{LIBRARY}</string>
      <key>SupportedArchitectures</key><array><string>{architectures}</string></array>
      <key>SupportedPlatform</key><string>{platform}</string>{variant}
    </dict>\n"
        );
    }
    let list = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>AvailableLibraries</key>
  <array>
{entries}  </array>
  <key>CFBundlePackageType</key><string>XFWK</string>
  <key>XCFrameworkFormatVersion</key><string>1.0</string>
</dict>
</plist>
"#
    );
    files.add(format!("{NAME}/Info.plist"), list);
    Ok(())
}
