//! Running a target's programs on Linux x86-64: under Wine, under qemu, or with the loader of musl or an old glibc.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use xshell::cmd;

use super::target::{Cpu, OLDEST_GLIBC, System, Target};
use crate::context::Context;
use crate::lab::Lab;
use crate::tools;

pub const TARGETS: [Target; 5] = [
    Target { system: System::Glibc, cpu: Cpu::X64 },
    Target { system: System::Windows, cpu: Cpu::X64 },
    Target { system: System::Musl, cpu: Cpu::X64 },
    Target { system: System::Glibc, cpu: Cpu::Arm64 },
    Target { system: System::Musl, cpu: Cpu::Arm64 },
];

const PACKAGES: [&str; 6] = ["wine64", "qemu-user", "musl", "musl:arm64", "libc6:arm64", "libgcc-s1:arm64"];
/// Seconds after which a program that hangs is ended.
const DEADLINE: &str = "600";

/// One of [`TARGETS`], with a lab. The lab runs on Linux, from where it sees and kills Wine's processes too.
pub struct Emulator {
    target: Target,
    /// A Debian tree with [`PACKAGES`] or, for this machine's own target, the oldest glibc's directory.
    root: PathBuf,
    lab: Lab,
}

/// A target's Node and Python.
pub struct Interpreters {
    pub node: PathBuf,
    pub python: PathBuf,
    pub python_version: &'static str,
}

impl Emulator {
    /// Only Wine runs the target's own codex. Elsewhere the child is this machine's, which qemu does not slow down.
    pub fn start(cx: &Context, target: Target, kit: &Path) -> Result<Self> {
        let root = if target == Target::host()? { oldest_glibc(cx)? } else { emulators(cx)? };
        if target.system != System::Windows {
            return Ok(Self { target, root, lab: Lab::start(kit, &tools::codex(cx)?.native, &[])? });
        }
        let lab = Lab::start(kit, &tools::windows_codex(cx)?, &[])?;
        let (home, config) = (lab.get("codexHome")?, Path::new(lab.get("codexHome")?).join("config.toml"));
        cx.sh.write_file(&config, cx.sh.read_file(&config)?.replace(home, &format!("Z:{home}")))?;
        Ok(Self { target, root, lab })
    }

    /// Neither Debian nor conda-forge has them for musl.
    pub fn interpreters(&self, cx: &Context) -> Result<Option<Interpreters>> {
        let (dir, node, python, python_version) = match (self.target.system, self.target.cpu) {
            (System::Windows, _) => {
                let specs = ["--platform", "win-64", "nodejs=22", "python=3.12"];
                (tools::conda_env(cx, "node-python-win-64", &specs)?, "node.exe", "python.exe", "3.12")
            }
            (System::Glibc, Cpu::X64) => {
                let specs = ["nodejs=22", "python=3.12"];
                (tools::conda_env(cx, "node-python-linux-64", &specs)?, "bin/node", "bin/python", "3.12")
            }
            (System::Glibc, Cpu::Arm64) => (self.root.join("usr/bin"), "node", "python3.13", "3.13"),
            _ => return Ok(None),
        };
        Ok(Some(Interpreters { node: dir.join(node), python: dir.join(python), python_version }))
    }

    /// A path of this machine, as the target's programs spell it.
    pub fn path(&self, path: impl AsRef<Path>) -> String {
        let path = path.as_ref().display().to_string();
        if self.target.system == System::Windows { format!("Z:{}", path.replace('/', "\\")) } else { path }
    }

    /// Runs a program of the target in the lab, and gives what it printed.
    pub fn run(&self, cx: &Context, program: &Path, args: &[&str]) -> Result<String> {
        let (root, arch) = (&self.root, self.target.arch());
        let launcher = cmd!(cx.sh, "timeout --foreground {DEADLINE}");
        let launcher = match (self.target.system, self.target.cpu) {
            (System::Windows, _) => launcher
                .args(tools::within_debian_tree(root, "/usr/lib/wine/wine64"))
                .env("WINEPREFIX", tools::cache_dir()?.join("wine-prefix"))
                // Wine would offer to download Mono and Gecko.
                .envs([("WINEDLLOVERRIDES", "mscoree,mshtml="), ("WINEDEBUG", "-all"), ("LC_ALL", "C.UTF-8")]),
            (_, Cpu::Arm64) => launcher.arg(root.join("usr/bin/qemu-aarch64")).arg("-L").arg(root),
            (System::Glibc, Cpu::X64) if program.starts_with(cx.target()) => {
                launcher.arg(root.join("ld-linux-x86-64.so.2")).arg("--library-path").arg(root)
            }
            // Node needs a later glibc than our libraries do, so the interpreters run on this machine's.
            (System::Glibc, Cpu::X64) => launcher,
            (_, Cpu::X64) => launcher.arg(root.join(format!("usr/lib/{arch}-linux-musl/libc.so"))),
        };
        let mut command = Command::from(launcher.arg(program).args(args));
        self.lab.enter(&mut command)?;
        command.env("CODEX_BIN", self.path(self.lab.get("codex")?)).env("CODEX_SURFACE_LAB", self.lab.get("url")?);
        // Node cannot write to a Linux pipe under Wine, whose own processes would also keep one open.
        let scratch = cx.sh.create_temp_dir()?;
        let log = scratch.path().join("output");
        let file = std::fs::File::create(&log)?;
        let status = command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).status()?;
        let printed = String::from_utf8_lossy(&cx.sh.read_binary_file(log)?).into_owned();
        ensure!(status.success(), "{} ended with {status}\n{printed}", program.display());
        Ok(printed)
    }
}

fn emulators(cx: &Context) -> Result<PathBuf> {
    tools::install(cx, "emulators-trixie", |root| {
        tools::debian_tree(cx, root, &PACKAGES)?;
        unpack(cx, root, &["nodejs:arm64", "python3.13:arm64"])?;
        correct_unlocking(cx, &root.join("usr/lib/wine/wineserver64"))
    })
}

fn oldest_glibc(cx: &Context) -> Result<PathBuf> {
    let version = format!("{}.{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1);
    let prefix = tools::conda_env(cx, &format!("glibc-{version}"), &[&format!("sysroot_linux-64={version}")])?;
    Ok(prefix.join("x86_64-conda-linux-gnu/sysroot/lib64"))
}

/// Adds the files of packages whose install scripts cannot run on this processor.
fn unpack(cx: &Context, root: &Path, packages: &[&str]) -> Result<()> {
    let download = cmd!(cx.sh, "chroot {root} apt-get -qq install --yes --no-install-recommends --download-only");
    tools::run_installer(download.args(packages))?;
    let mut files = cx.sh.read_dir(root.join("var/cache/apt/archives"))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "deb"));
    files.iter().try_for_each(|file| tools::run_installer(cmd!(cx.sh, "dpkg-deb --extract {file} {root}")))
}

/// Wine 10.0 answers the unlocking of a range that is not locked with `STATUS_FILE_LOCK_CONFLICT`, on which Rust's
/// `File::unlock` fails and codex exits. This changes the code, in its two places, to `STATUS_RANGE_NOT_LOCKED`.
fn correct_unlocking(cx: &Context, wineserver: &Path) -> Result<()> {
    const CODE: &[u8] = b"\x54\0\0\xc0\x48\x85\xc0\x74\x0a\xc7\x80\x50\x01\0\0\x54\0\0\xc0\xc3";
    let mut program = cx.sh.read_binary_file(wineserver)?;
    let start = program.windows(CODE.len()).position(|bytes| bytes == CODE);
    let start = start.context("this build of Wine is not the one whose file locks xtask can correct")?;
    (program[start], program[start + 15]) = (0x7e, 0x7e);
    Ok(cx.sh.write_file(wineserver, program)?)
}
