//! The platforms that there are packages for, and the name that each language gives them.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context as _, Result};

/// A major and a minor version.
pub type Version = (u32, u32);

pub const OLDEST_GLIBC: Version = (2, 17);
pub const OLDEST_MACOS: Version = (11, 0);
pub const OLDEST_WINDOWS: Version = (10, 0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Glibc,
    Musl,
    Mac,
    Windows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    X64,
    Arm64,
}

/// It is displayed as its Rust triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub system: System,
    pub cpu: Cpu,
}

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        let systems = [System::Glibc, System::Musl, System::Mac, System::Windows];
        systems.into_iter().flat_map(|system| [Cpu::X64, Cpu::Arm64].map(|cpu| Self { system, cpu }))
    }

    pub fn parse(triple: &str) -> Result<Self> {
        Self::all().find(|target| target.to_string() == triple).with_context(|| {
            let known: Vec<_> = Self::all().map(|target| target.to_string()).collect();
            format!("there is no target `{triple}`; choose from: {}", known.join(" "))
        })
    }

    pub fn host() -> Result<Self> {
        let is_host = |target: &Self| {
            target.os() == OS && target.arch() == ARCH && (target.system == System::Musl) == cfg!(target_env = "musl")
        };
        Self::all().find(is_host).with_context(|| format!("there are no packages for {OS} on {ARCH}"))
    }

    /// As in [`std::env::consts::OS`].
    pub fn os(self) -> &'static str {
        match self.system {
            System::Glibc | System::Musl => "linux",
            System::Mac => "macos",
            System::Windows => "windows",
        }
    }

    /// As in [`std::env::consts::ARCH`].
    pub fn arch(self) -> &'static str {
        self.by_cpu("x86_64", "aarch64")
    }

    /// Whether this machine lacks the target's SDK, and links against stubs in its place.
    pub fn needs_stubs(self) -> bool {
        self.os() != "linux" && self.os() != OS
    }

    /// The file extension of a dynamic library.
    pub fn extension(self) -> &'static str {
        match self.system {
            System::Glibc | System::Musl => "so",
            System::Mac => "dylib",
            System::Windows => "dll",
        }
    }

    pub fn node_platform(self) -> String {
        let cpu = self.by_cpu("x64", "arm64");
        match self.system {
            System::Glibc => format!("linux-{cpu}-gnu"),
            System::Musl => format!("linux-{cpu}-musl"),
            System::Mac => format!("darwin-{cpu}"),
            System::Windows => format!("win32-{cpu}-msvc"),
        }
    }

    pub fn wheel_platform(self) -> String {
        match self.system {
            System::Glibc => format!("manylinux_{}_{}_{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1, self.arch()),
            System::Musl => format!("musllinux_1_2_{}", self.arch()),
            System::Mac => format!("macosx_{}_{}_{}", OLDEST_MACOS.0, OLDEST_MACOS.1, self.by_cpu("x86_64", "arm64")),
            System::Windows => format!("win_{}", self.by_cpu("amd64", "arm64")),
        }
    }

    /// The directory of the jar in which the Kotlin package looks for its library.
    pub fn jar_folder(self) -> String {
        let cpu = self.by_cpu("x86-64", "aarch64");
        match self.system {
            System::Glibc => format!("linux-{cpu}"),
            System::Musl => format!("linux-{cpu}-musl"),
            System::Mac => format!("darwin-{cpu}"),
            System::Windows => format!("win32-{cpu}"),
        }
    }

    fn by_cpu(self, x64: &'static str, arm64: &'static str) -> &'static str {
        if self.cpu == Cpu::X64 { x64 } else { arm64 }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = match self.system {
            System::Glibc => "unknown-linux-gnu",
            System::Musl => "unknown-linux-musl",
            System::Mac => "apple-darwin",
            System::Windows => "pc-windows-msvc",
        };
        write!(f, "{}-{rest}", self.arch())
    }
}
