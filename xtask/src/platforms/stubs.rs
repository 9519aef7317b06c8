//! What Linux links against in place of Apple's and Microsoft's SDKs. The result is a check, never a release.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::Value;
use xshell::cmd;

use super::target::{System, Target};
use crate::context::Context;
use crate::generated::{Mode, write_or_check};
use crate::tools;

/// The frameworks that TLS needs, and the crate that declares the symbols of each.
const FRAMEWORKS: [(&str, &str); 2] =
    [("Security", "security-framework-sys"), ("CoreFoundation", "core-foundation-sys")];

/// The import libraries that Rust asks for and a C program does not get by default.
const WINDOWS_LIBRARIES: [&str; 4] = ["-lbcrypt", "-ldbghelp", "-luserenv", "-lws2_32"];

/// Makes the stubs, and gives the environment variable with which cargo uses them.
pub fn setting(cx: &Context, target: Target) -> Result<(String, PathBuf)> {
    if target.system == System::Mac {
        return Ok(("SDKROOT".into(), macos_sdk(cx, target)?));
    }
    let name = target.to_string().to_uppercase().replace('-', "_");
    Ok((format!("CARGO_TARGET_{name}_LINKER"), windows_linker(cx, target)?))
}

/// Zig has a stub of libSystem, but none of any framework.
fn macos_sdk(cx: &Context, target: Target) -> Result<PathBuf> {
    let (sdk, triple) = (cx.target().join("platforms/macos-stubs"), target.to_string());
    let metadata = cmd!(cx.sh, "cargo metadata --format-version 1 --filter-platform {triple}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for (framework, package) in FRAMEWORKS {
        let found = metadata["packages"].as_array().into_iter().flatten().find(|found| found["name"] == package);
        let manifest = found.and_then(|found| found["manifest_path"].as_str());
        let sources = Path::new(manifest.with_context(|| format!("{package} is not a dependency"))?);
        let mut symbols = BTreeSet::new();
        for file in cx.sh.read_dir(sources.with_file_name("src"))? {
            symbols.extend(declared_symbols(&cx.sh.read_file(file)?));
        }
        let symbols = Vec::from_iter(symbols).join(",");
        let stub = format!(
            "--- !tapi-tbd
tbd-version: 4
targets: [arm64-macos, x86_64-macos]
install-name: /System/Library/Frameworks/{framework}.framework/Versions/A/{framework}
exports:
  - targets: [arm64-macos, x86_64-macos]
    symbols: [{symbols}]
...
"
        );
        let path = sdk.join(format!("System/Library/Frameworks/{framework}.framework/{framework}.tbd"));
        write_or_check(cx, Mode::Write, path, &stub)?;
    }
    Ok(sdk)
}

/// The functions and statics of a `-sys` crate, including the constants that a macro declares from a table.
fn declared_symbols(source: &str) -> impl Iterator<Item = String> {
    [("pub fn ", ""), ("pub static ", ""), ("=> kSec", "kSec")]
        .into_iter()
        .flat_map(move |(before, start)| super::names_after(source, before).map(move |name| format!("_{start}{name}")))
}

/// Zig builds MinGW's start-up code and import libraries when it links a C program, and prints where they are.
fn windows_linker(cx: &Context, target: Target) -> Result<PathBuf> {
    let (zig, arch) = (tools::zig(cx)?.join("python-zig"), target.arch());
    let dir = tools::install(cx, &format!("mingw-{}-{arch}", tools::ZIG_VERSION), |dir| {
        let scratch = cx.sh.create_temp_dir()?;
        let _inside = cx.sh.push_dir(scratch.path());
        cx.sh.write_file("empty.c", "int main(void) { return 0; }\n")?;
        // Rust names these libraries of Microsoft's, whose symbols MinGW's have too.
        for name in ["libcmt.lib", "legacy_stdio_definitions.lib"] {
            cx.sh.write_file(dir.join(name), "!<arch>\n")?;
        }
        for kind in [None, Some("-shared")] {
            let link = cmd!(cx.sh, "{zig} cc {kind...} -fno-sanitize=undefined -target {arch}-windows-gnu empty.c");
            // Relative paths stay whole when the printed command is split at its spaces.
            let link = link.args(WINDOWS_LIBRARIES).env("ZIG_VERBOSE_LINK", "1").env("ZIG_GLOBAL_CACHE_DIR", "cache");
            let printed = link.read_stderr()?;
            let command = printed.lines().rfind(|line| line.starts_with("lld-link")).context("zig linked nothing")?;
            let is_input =
                |word: &&str| !word.starts_with('-') && (word.ends_with(".lib") || word.ends_with("crt2.obj"));
            command.split(' ').filter(is_input).try_for_each(|file| cx.sh.copy_file(file, dir))?;
        }
        Ok(())
    })?;
    let script = dir.join("link.sh");
    cx.sh.copy_file("xtask/src/platforms/link_windows.sh", &script)?;
    Ok(script)
}
