use super::*;
use crate::ExecutableDiscovery;
use crate::transport::{codex_path_entries, find_codex};

/// A shell whose profile is noisy, adds `~/tools` and counts its runs as a login shell that is not interactive.
fn login_shell(home: &Home) -> String {
    let body = r#"[ "$1$2" = -l-c ] || exit; echo >> "$HOME/logins"; printf hi; PATH="$HOME/tools:$PATH"; eval "$3""#;
    home.script("shell", body).display().to_string()
}

fn codex(home: &Home, directory: &str, version: &str) -> PathBuf {
    home.script(&format!("{directory}/codex"), &format!(r#"[ "$1" = --version ] && echo codex-cli {version}"#))
}

/// Tests of the search cannot hide a Codex that the machine has outside the home directory.
fn machine_has_codex() -> bool {
    find_codex(&Home::new().options(&[])).inspect(|found| eprintln!("skipped because of {found:?}")).is_ok()
}

/// The entries in order, less the apps that a Mac may have.
fn entries(options: &StdioTransport) -> Vec<PathBuf> {
    codex_path_entries(options).into_iter().filter(|entry| !entry.starts_with("/Applications")).collect()
}

#[test]
fn the_command_then_the_variable_then_the_package_then_the_search() {
    let home = Home::new();
    let [command, variable, package, searched] = ["a", "b", "c", "path"].map(|name| codex(&home, name, "0.177.3"));
    let options = |bin: &Path, package: &Path| {
        home.options(&[("CODEX_BIN", bin.to_str().unwrap()), ("PATH", home.path("path").to_str().unwrap())])
            .executable_discovery(ExecutableDiscovery::new().package_binary(package))
    };
    let padded = format!(" {}\r\n", command.display());
    assert_eq!(find_codex(&options(&variable, &package).command(padded)).unwrap(), command);
    assert_eq!(find_codex(&options(&variable, &package).command(" ")).unwrap(), variable);
    assert_eq!(find_codex(&options(Path::new(""), &package)).unwrap(), package);
    if !Path::new("/Applications").exists() {
        assert_eq!(find_codex(&options(Path::new(""), &home.path("gone"))).unwrap(), searched);
    }
    let error = find_codex(&options(&home.path("gone"), &package)).unwrap_err();
    assert_eq!(error.code, ErrorCode::CodexNotFound);
    assert!(error.message.starts_with("CODEX_BIN is") && error.message.contains("npm install"), "{error}");
}

#[test]
fn a_bare_path_gains_the_login_shells_and_the_usual_directories() {
    let home = Home::new();
    home.file(".nvm/nvm.sh", r#"nvm() { echo "$NVM_DIR/current/node"; }"#);
    let options = home.options(&[("SHELL", &login_shell(&home)), ("PATH", "/usr/bin::/bin")]);
    let expected =
        ["/usr/bin", "/bin", "tools", ".local/bin", "bin", "/opt/homebrew/bin", "/usr/local/bin", ".nvm/current"];
    for _ in 0..2 {
        assert_eq!(entries(&options), expected.map(|name| home.path(name)));
    }
    assert_eq!(fs::read_to_string(home.path("logins")).unwrap(), "\n");

    let options = options.command("just-installed");
    find_codex(&options).unwrap_err();
    let installed = home.script("tools/just-installed", "");
    assert_eq!(find_codex(&options).unwrap(), installed);
    assert_eq!(fs::read_to_string(home.path("logins")).unwrap(), "\n\n");
}

#[test]
fn the_apps_in_the_users_own_folder_come_before_the_path() {
    let home = Home::new();
    let options = home.options(&[("PATH", home.path("path").to_str().unwrap())]);
    for directory in [
        "path",
        "Applications/Codex.app/Contents/Resources",
        "Applications/ChatGPT.app/Contents/Resources",
        "Applications/ChatGPT.app/Contents/Resources/codex-cli/bin",
    ] {
        codex(&home, directory, "0.177.3");
        assert_eq!(entries(&options)[0], home.path(directory));
    }
}

#[test]
fn one_that_is_too_old_or_cannot_run_gives_way_unless_it_is_named() {
    if machine_has_codex() {
        return;
    }
    let home = Home::new();
    let (package, old) = (codex(&home, "package", "0.150.0"), codex(&home, "a", "0.168.9-alpha.1"));
    home.file("b/codex", "#!/usr/bin/env no-such-node\n");
    let path = ["a", "b", "c"].map(|directory| home.path(directory).display().to_string()).join(":");
    let options = home.options(&[("PATH", &path)]);
    let options = options.executable_discovery(ExecutableDiscovery::new().package_binary(&package));
    assert_eq!(find_codex(&options).unwrap(), package);
    for version in ["0.169.0", "0.0.0", "nightly"] {
        let fit = codex(&home, "c", version);
        assert_eq!(find_codex(&options).unwrap(), fit, "{version}");
    }
    assert_eq!(find_codex(&options.command(&old)).unwrap(), old);
}

#[test]
fn the_real_codex_is_fit() {
    let lab = codex_surface_kit::Lab::start();
    let options = StdioTransport::new().codex_home(lab.home());
    assert!(crate::transport::version::is_fit(lab.codex(), "/usr/bin".as_ref(), &options));
}

#[test]
fn an_interactive_shell_is_asked_only_when_nothing_else_will_do() {
    if machine_has_codex() {
        return;
    }
    let home = Home::new();
    home.file(".bash_profile", "case $- in *i*) . ~/.bashrc;; esac");
    home.file(".bashrc", r#"echo >> ~/interactive; read -p "Update? "; PATH=~/"only rc":$PATH"#);
    let options = home.options(&[("SHELL", "/bin/bash")]);
    let hidden = codex(&home, "only rc", "0.177.3");

    let plain = codex(&home, "bin", "0.177.3");
    assert_eq!(find_codex(&options).unwrap(), plain);
    find_codex(&options.clone().command(home.path("gone"))).unwrap_err();
    assert!(!home.path("interactive").exists());

    codex(&home, "bin", "0.100.0");
    assert_eq!(find_codex(&options).unwrap(), hidden);
    let helper = home.script("only rc/helper", "");
    assert_eq!(find_codex(&options.command("helper")).unwrap(), helper);
    assert_eq!(fs::read_to_string(home.path("interactive")).unwrap(), "\n");
}

#[test]
fn the_tools_own_directories_are_searched_when_no_shell_answers() {
    for directory in [".volta/bin", ".bun/bin", "Library/Application Support/fnm/aliases/default/bin"] {
        let home = Home::new();
        let program = home.script(&format!("{directory}/helper"), "");
        assert_eq!(find_codex(&home.options(&[]).command("helper")).unwrap(), program);
    }
}

#[test]
fn a_shell_that_hangs_or_floods_is_left_out() {
    for body in ["sleep 600", "yes"] {
        let home = Home::new();
        let options = home.options(&[("SHELL", home.script("shell", body).to_str().unwrap())]);
        let options = options.executable_discovery(ExecutableDiscovery::new().shell_timeout_ms(200_u64));
        assert_eq!(entries(&options)[2], home.path(".local/bin"));
    }
}

#[test]
fn nvm_gives_the_newest_version_that_its_default_allows() {
    for (alias, expected) in [
        ("20\n", Some("v20.10.0")),
        ("\u{feff}v20.9\r\n", Some("v20.9.1")),
        ("node", Some("v22.1.0")),
        ("lts/iron", Some("v20.9.1")),
        ("2", None),
        ("default", None),
    ] {
        let home = Home::new();
        for version in ["v20.9.1", "v20.10.0", "v22.1.0"] {
            fs::create_dir_all(home.path(".nvm/versions/node").join(version)).unwrap();
        }
        home.file(".nvm/alias/default", alias);
        home.file(".nvm/alias/lts/iron", "v20.9.1\n");
        let found = entries(&home.options(&[])).into_iter().find(|entry| entry.starts_with(home.path(".nvm")));
        assert_eq!(found, expected.map(|version| home.path(&format!(".nvm/versions/node/{version}/bin"))), "{alias}");
    }
}

#[test]
fn a_launcher_finds_the_node_beside_it() {
    let home = Home::new();
    home.script("nvm/node", "");
    let launcher = home.script("nvm/codex", r#"echo "${PATH##*:}"; read -r _"#);
    assert_eq!(Path::new(&Client::start(home.options(&[]).command(launcher)).line()), home.path("nvm"));
}

#[test]
fn a_launcher_without_its_interpreter_says_so() {
    let home = Home::new();
    for (text, words) in [
        ("#!/bin/sh\nPATH=/nonexistent exec /usr/bin/env node\n", "needs `node`"),
        ("#!/nonexistent/node\n", "needs `/nonexistent/node`"),
        ("#!/bin/sh\r\n", r"needs `/bin/sh\r`"),
    ] {
        Client::start(home.options(&[]).command(home.file("codex", text))).fails(ErrorCode::CodexNotFound, words);
    }
}
