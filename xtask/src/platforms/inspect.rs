//! Reads a built library, and checks that it will load where its package says that it does.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use goblin::elf::{Elf, header as elf};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{Mach, MachO, cputype};
use goblin::pe::{PE, header as pe};
use goblin::{Object, archive::Archive};

use super::target::{Cpu, OLDEST_GLIBC, OLDEST_MACOS, OLDEST_WINDOWS, System, Target, Version};

/// What a library says of itself.
#[derive(Clone, Debug)]
struct Library {
    /// As in [`Target::os`].
    os: &'static str,
    cpu: Option<Cpu>,
    exports: BTreeSet<String>,
    needs: BTreeSet<String>,
    /// The oldest glibc, macOS or Windows that loads it.
    minimum: Option<Version>,
}

/// Checks a dynamic library, which must export `symbols`, and prints what it needs.
pub fn check_dynamic(path: &Path, target: Target, symbols: &[&str]) -> Result<()> {
    let name = path.file_name().unwrap_or_default().display();
    let library = Library::read(&fs::read(path)?).with_context(|| format!("could not read {}", path.display()))?;
    library.check(target, symbols).with_context(|| format!("{name} is not fit for {target}"))?;
    let minimum = library.minimum.map(|(major, minor)| format!(" of version {major}.{minor}")).unwrap_or_default();
    eprintln!("{name} needs a system{minimum} with {}", Vec::from_iter(library.needs).join(" "));
    Ok(())
}

/// Checks that a static library defines `symbols`, in objects for the target.
pub fn check_static(path: &Path, target: Target, symbols: &[&str]) -> Result<()> {
    let bytes = fs::read(path)?;
    let archive = Archive::parse(&bytes).with_context(|| format!("could not read {}", path.display()))?;
    let prefix = if target.system == System::Mac { "_" } else { "" };
    let member = |symbol| archive.member_of_symbol(&format!("{prefix}{symbol}")).ok_or(symbol);
    let members = symbols.iter().map(member).collect::<Result<BTreeSet<_>, _>>();
    let members = members.or_else(|symbol| bail!("{} does not define {symbol}", path.display()))?;
    members.into_iter().try_for_each(|member| {
        let object = Library::read(archive.extract(member, &bytes)?)?;
        object.check_platform(target).with_context(|| format!("{} is not fit for {target}", path.display()))
    })
}

impl Library {
    fn read(bytes: &[u8]) -> Result<Self> {
        match Object::parse(bytes)? {
            Object::Elf(file) => Ok(Self::from_elf(&file)),
            Object::Mach(Mach::Binary(file)) => Self::from_mach(&file),
            Object::PE(file) => Ok(Self::from_pe(&file)),
            _ => bail!("it is not an ELF, Mach-O or PE file"),
        }
    }

    fn from_elf(file: &Elf<'_>) -> Self {
        let text = |offset| file.dynstrtab.get_at(offset);
        let defined = file.dynsyms.iter().filter(|symbol| symbol.st_shndx != 0);
        let mut versions = Vec::new();
        for library in file.verneed.iter().flat_map(|section| section.iter()) {
            versions.extend(library.iter().filter_map(|version| glibc_version(text(version.vna_name)?)));
        }
        Self {
            os: "linux",
            cpu: cpu(file.header.e_machine, elf::EM_X86_64, elf::EM_AARCH64),
            exports: defined.filter_map(|symbol| text(symbol.st_name)).map(String::from).collect(),
            needs: file.libraries.iter().copied().map(String::from).collect(),
            minimum: versions.into_iter().max(),
        }
    }

    fn from_mach(file: &MachO<'_>) -> Result<Self> {
        let minimum = file.load_commands.iter().find_map(|load| match &load.command {
            CommandVariant::BuildVersion(build) => Some(build.minos),
            CommandVariant::VersionMinMacosx(oldest) => Some(oldest.version),
            _ => None,
        });
        Ok(Self {
            os: "macos",
            cpu: cpu(file.header.cputype, cputype::CPU_TYPE_X86_64, cputype::CPU_TYPE_ARM64),
            exports: file.exports()?.iter().filter_map(|it| it.name.strip_prefix('_')).map(String::from).collect(),
            // The first is the library itself.
            needs: file.libs.iter().skip(1).copied().map(String::from).collect(),
            minimum: minimum.map(|packed| (packed >> 16, (packed >> 8) & 0xff)),
        })
    }

    fn from_pe(file: &PE<'_>) -> Self {
        let fields = file.header.optional_header.map(|header| header.windows_fields);
        Self {
            os: "windows",
            cpu: cpu(file.header.coff_header.machine, pe::COFF_MACHINE_X86_64, pe::COFF_MACHINE_ARM64),
            exports: file.exports.iter().filter_map(|export| export.name).map(String::from).collect(),
            needs: file.libraries.iter().map(|name| name.to_lowercase()).collect(),
            minimum: fields.map(|it| (it.major_subsystem_version.into(), it.minor_subsystem_version.into())),
        }
    }

    fn check(&self, target: Target, symbols: &[&str]) -> Result<()> {
        self.check_platform(target)?;
        if let Some(missing) = symbols.iter().find(|symbol| !self.exports.contains(**symbol)) {
            bail!("it does not export {missing}");
        }
        // Zig's linker for macOS ignores the list of exports, but what it links is never released.
        let is_rust = |name: &&String| name.starts_with("_ZN") || name.starts_with("_R");
        if let Some(leaked) = self.exports.iter().find(is_rust).filter(|_| !target.needs_stubs()) {
            bail!("it exports Rust's own symbols, such as {leaked}");
        }
        if let Some(extra) = self.needs.iter().find(|name| !comes_with(target.system, name)) {
            bail!("it needs {extra}, which the system does not come with");
        }
        Ok(())
    }

    fn check_platform(&self, target: Target) -> Result<()> {
        ensure!(self.os == target.os(), "it is for {}", self.os);
        ensure!(self.cpu == Some(target.cpu), "it is for another processor");
        let oldest = match target.system {
            System::Glibc => Some(OLDEST_GLIBC),
            System::Musl => None,
            System::Mac => Some(OLDEST_MACOS),
            System::Windows => Some(OLDEST_WINDOWS),
        };
        match self.minimum {
            Some((major, minor)) if self.minimum > oldest => bail!("it needs version {major}.{minor} of the system"),
            _ => Ok(()),
        }
    }
}

fn cpu<T: PartialEq>(found: T, x64: T, arm64: T) -> Option<Cpu> {
    [(x64, Cpu::X64), (arm64, Cpu::Arm64)].into_iter().find_map(|(code, cpu)| (code == found).then_some(cpu))
}

fn glibc_version(name: &str) -> Option<Version> {
    let mut numbers = name.strip_prefix("GLIBC_")?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// Whether every install of the system has this library. Windows has the universal C runtime, but not Visual C++'s.
fn comes_with(system: System, library: &str) -> bool {
    let beginnings = match system {
        System::Glibc => "ld-linux- libc.so.6 libdl.so.2 libm.so.6 libpthread.so.0 librt.so.1 libutil.so.1",
        System::Musl => "libc.so",
        System::Mac => "/usr/lib/ /System/Library/Frameworks/",
        System::Windows => {
            "api-ms-win- advapi32. bcrypt. bcryptprimitives. combase. crypt32. dbghelp. kernel32. ncrypt. ntdll. \
             ole32. oleaut32. secur32. shell32. user32. userenv. ws2_32."
        }
    };
    beginnings.split(' ').any(|beginning| library.starts_with(beginning))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_program_is_read_as_one_for_this_machine() {
        let program = Library::read(&fs::read(std::env::current_exe().unwrap()).unwrap()).unwrap();
        let host = Target::host().unwrap();
        assert_eq!((program.os, program.cpu), (host.os(), Some(host.cpu)));
        assert!(!program.needs.is_empty());
        assert_eq!(program.minimum.is_some(), host.system != System::Musl);
    }

    #[test]
    fn each_fault_is_named() {
        let target = Target { system: System::Glibc, cpu: Cpu::X64 };
        let set = |names: &[&str]| names.iter().copied().map(String::from).collect();
        let (exports, needs) = (set(&["entry"]), set(&["libc.so.6"]));
        let fit = Library { os: "linux", cpu: Some(Cpu::X64), exports, needs, minimum: Some((2, 9)) };
        fit.check(target, &["entry"]).unwrap();
        for (library, fault) in [
            (Library { os: "macos", ..fit.clone() }, "it is for macos"),
            (Library { cpu: Some(Cpu::Arm64), ..fit.clone() }, "another processor"),
            (Library { minimum: glibc_version("GLIBC_2.34"), ..fit.clone() }, "version 2.34"),
            (Library { exports: set(&[]), ..fit.clone() }, "does not export entry"),
            (Library { exports: set(&["entry", "_ZN4core"]), ..fit.clone() }, "_ZN4core"),
            (Library { needs: set(&["libssl.so.3"]), ..fit.clone() }, "needs libssl.so.3"),
        ] {
            let error = library.check(target, &["entry"]).unwrap_err().to_string();
            assert!(error.contains(fault), "{error}");
        }
        assert!(fit.check(Target { system: System::Musl, ..target }, &[]).is_err());
        assert!(comes_with(System::Windows, "kernel32.dll") && !comes_with(System::Windows, "vcruntime140.dll"));
    }
}
