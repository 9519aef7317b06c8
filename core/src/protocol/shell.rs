//! The command inside the shell wrapper that the server puts around it.

/// The agent may name any program as its shell, so only one installed here is taken to do nothing but run the command.
const SYSTEM_DIRECTORIES: &[&str] = &[
    "/bin",
    "/usr/bin",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/opt/local/bin",
    "/run/current-system/sw/bin",
    "c:/windows/system32",
    "c:/windows/system32/windowspowershell/v1.0",
    "c:/program files/powershell/7",
];

/// A command line without its wrapper, or as it is if it has none.
pub(super) fn bare(command: &str) -> String {
    script_in(&shlex::split(command).unwrap_or_default()).unwrap_or(command).to_owned()
}

/// The script that a system shell is told to run, if `argv` does that and nothing else.
pub(super) fn script_in(argv: &[String]) -> Option<&str> {
    let [program, options @ .., script] = argv else { return None };
    let is_windows = program.contains('\\') || program.to_lowercase().ends_with(".exe");
    let program = if is_windows { program.replace('\\', "/").to_lowercase() } else { program.clone() };
    let name = match program.rsplit_once('/') {
        Some((directory, name)) => SYSTEM_DIRECTORIES.contains(&directory).then_some(name)?,
        None => &program,
    };
    let options: Vec<&str> = options.iter().map(String::as_str).collect();
    let is_wrapper = match name.trim_end_matches(".exe") {
        "sh" | "bash" | "zsh" | "dash" => matches!(options[..], ["-c" | "-lc"]),
        "powershell" | "pwsh" => matches!(options[..], ["-Command"] | ["-NoProfile", "-Command"]),
        "cmd" => options == ["/c"],
        _ => false,
    };
    is_wrapper.then_some(script)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script(command: &str) -> Option<String> {
        script_in(&shlex::split(command).unwrap()).map(String::from)
    }

    #[test]
    fn a_system_shell_is_unwrapped_and_its_script_stays_whole() {
        assert_eq!(script("/bin/zsh -lc 'npm test'").unwrap(), "npm test");
        assert_eq!(script("/bin/bash -c 'npm test; rm x'").unwrap(), "npm test; rm x");
        assert_eq!(script(r#"/bin/bash -c "echo \"it's\" "'$HOME'"#).unwrap(), r#"echo "it's" $HOME"#);
        let powershell = r#""C:\\Program Files\\PowerShell\\7\\pwsh.exe" -NoProfile -Command 'npm test'"#;
        assert_eq!(script(powershell).unwrap(), "npm test");
    }

    #[test]
    fn anything_that_could_do_more_is_not() {
        for command in [
            "/tmp/bash -c 'npm test'",
            "./bash -c 'npm test'",
            "/bin/../tmp/bash -c 'npm test'",
            "/bin/bash --rcfile x -c 'npm test'",
            "/bin/bash -c 'rm x' 'npm test'",
            "/usr/bin/python3 -c 'npm test'",
        ] {
            assert_eq!(script(command), None, "{command}");
        }
    }
}
