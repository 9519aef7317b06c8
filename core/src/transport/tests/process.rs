use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use nix::sys::signal::{self, Signal};
use nix::unistd::Pid;

use super::*;
use crate::ServerExit;

/// A launcher, a server that ignores SIGTERM and the end of stdin, and a command in a session of its own that holds
/// the pipes. Prints their ids on one line.
const STUBBORN: &str = r#"
trap '' TERM
sh -c 'perl -MPOSIX -e "setsid; \$| = 1; print qq(@ARGV \$\$\n); sleep 600" $PPID $$ & sleep 600'
"#;

fn alive(pids: &str) -> usize {
    let states = Command::new("ps").args(["-o", "stat=", "-p", &pids.replace(' ', ",")]).output().unwrap().stdout;
    String::from_utf8(states).unwrap().lines().filter(|state| !state.trim().starts_with('Z')).count()
}

/// Nothing announces the end of a process that is not a child, so this polls.
#[track_caller]
fn eventually(done: impl Fn() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < DEADLINE, "still running");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn stubborn(home: &Home) -> (Client, String) {
    let client = Client::start(home.server(STUBBORN).shutdown_timeout_ms(50_u64));
    let pids = client.line();
    assert_eq!(alive(&pids), 3);
    (client, pids)
}

fn first(pids: &str) -> Pid {
    Pid::from_raw(pids.split(' ').next().unwrap().parse().unwrap())
}

/// Also gives the exit, and a count of the bytes that `on_stderr` got.
fn watched(options: StdioTransport) -> (Client, Receiver<ServerExit>, Arc<AtomicUsize>) {
    let ((exited, exit), heard) = (channel(), Arc::new(AtomicUsize::new(0)));
    let count = Arc::clone(&heard);
    let hooks = ProcessHooks {
        on_stderr: Some(Arc::new(move |text| _ = count.fetch_add(text.len(), Ordering::Relaxed))),
        on_exit: Some(Arc::new(move |exit| drop(exited.send(exit)))),
    };
    (Client::with(options.into_value(), None, hooks), exit, heard)
}

#[test]
fn the_child_gets_its_arguments_home_and_directory() {
    let home = Home::new();
    let options = home.server(r#"printf '%s|' "$@" "$CODEX_HOME"; echo; pwd -P; read -r _"#).cwd(home.path(""));
    let options = options.config_overrides([r#"a="$x é; y""#]).into_value();
    let client = Client::with(options, Some(Path::new("/a home")), ProcessHooks::default());
    let expected = r#"-c|features.default_mode_request_user_input=true|-c|a="$x é; y"|app-server|--listen|stdio://|"#;
    assert_eq!(client.line(), format!("{expected}/a home|"));
    assert_eq!(Path::new(&client.line()), home.path("").canonicalize().unwrap());
    Client::start(home.server("").cwd(home.path("gone"))).fails(ErrorCode::InvalidArgument, "`transport.cwd`");
}

#[test]
fn closing_flushes_then_ends_stdin_and_reads_to_the_end() {
    let home = Home::new();
    let (mut client, exit, _) = watched(home.server("cat; printf last; echo bye >&2"));
    let sent: Vec<_> = (0..5000).map(|n| format!("message {n}")).chain(["x".repeat(3_000_000)]).collect();
    sent.iter().for_each(|message| client.send(message));
    client.close();
    assert!(client.lines.try_iter().eq(sent.into_iter().chain(["last".into()])));
    assert_eq!(exit.try_recv().unwrap(), ServerExit { code: Some(0), signal: None, stderr: "bye\n".into() });
}

#[test]
fn a_stuck_write_stops_neither_reading_nor_closing() {
    let home = Home::new();
    let server = home.server("read -r _; head -c 50000000 /dev/zero; echo; echo next; exec sleep 600");
    let (mut client, exit, _) = watched(server.max_output_line_chars(1000_usize).shutdown_timeout_ms(50_u64));
    ["go".into(), "x".repeat(8_000_000), "more".into()].into_iter().for_each(|message| client.send(message));
    assert_eq!([client.line(), client.line()], ["oversized 50000000", "next"]);
    client.close();
    assert_eq!(exit.try_recv().unwrap().signal.as_deref(), Some("SIGTERM"));
}

#[test]
fn a_crash_gives_the_last_lines_the_status_and_stderr_without_secrets() {
    let home = Home::new();
    let server = home.script("server", r#"echo last; echo "refused $MY_KEY and $4" >&2; exit 3"#);
    let options = home.options(&[("MY_KEY", "correct horse")]).config_overrides(["x.credential='battery staple'"]);
    let client = Client::start(options.command(server));
    let error = client.fails(ErrorCode::ConnectionLost, "");
    assert_eq!(
        error.message,
        "codex exited with code 3; its stderr ends: refused <secret> and x.credential='<secret>'"
    );
    assert_eq!(client.line(), "last");
}

#[test]
fn a_flood_of_stderr_stays_bounded() {
    let home = Home::new();
    let (client, exit, heard) =
        watched(home.server(r#"perl -e 'print "\xff\0" x 1e6, "x" x 6e6, "the end"' >&2; exit 1"#));
    let error = client.fails(ErrorCode::ConnectionLost, "xthe end");
    assert!(error.message.len() < 2100);
    assert_eq!(exit.try_recv().unwrap().stderr.len(), 64 << 10);
    assert_eq!(heard.load(Ordering::Relaxed), 10_000_007);
}

#[test]
fn a_server_that_closes_a_pipe_is_ended() {
    let home = Home::new();
    let words = "closed its stdin or stdout, then was ended by SIGTERM";
    Client::start(home.server("exec sleep 600 >&-")).fails(ErrorCode::ConnectionLost, words);
    let client = Client::start(home.server("exec <&-; echo deaf; exec sleep 600"));
    client.send(client.line());
    client.fails(ErrorCode::ConnectionLost, words);
}

#[test]
fn an_exit_is_noticed_while_a_process_that_escaped_holds_the_pipes() {
    let home = Home::new();
    let escape = r#"env -i perl -MPOSIX -e 'setsid; $| = 1; print "$$\n"; sleep 100' & read -r _; exit 4"#;
    let client = Client::start(home.server(escape));
    let pid = client.line();
    client.send("");
    client.fails(ErrorCode::ConnectionLost, "exited with code 4");
    signal::kill(first(&pid), Signal::SIGKILL).unwrap();
}

#[test]
fn closing_ends_a_stubborn_tree_and_no_other() {
    let homes = [Home::new(), Home::new()];
    let [(mut client, pids), (_other, others)] = homes.each_ref().map(stubborn);
    client.close();
    eventually(|| alive(&pids) == 0);
    assert_eq!(alive(&others), 3);
}

#[test]
fn dropping_ends_the_tree_and_leaves_no_zombie() {
    let (client, pids) = stubborn(&Home::new());
    client.drop_link();
    eventually(|| alive(&pids) == 0 && signal::kill(first(&pids), None).is_err());
}

#[test]
fn killing_the_launcher_ends_the_rest() {
    let (client, pids) = stubborn(&Home::new());
    signal::kill(first(&pids), Signal::SIGKILL).unwrap();
    client.fails(ErrorCode::ConnectionLost, "was ended by SIGKILL");
    eventually(|| alive(&pids) == 0);
}

/// Runs the calling test again as a host process, with this variable naming its server.
const HOST: &str = "TRANSPORT_TEST_HOST";

fn host(server: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]).env(HOST, server);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

#[test]
fn killing_the_host_ends_the_tree() {
    if let Some(server) = std::env::var_os(HOST) {
        let client = Client::start(Home::new().options(&[]).command(PathBuf::from(server)));
        println!("\npids {}", client.line());
        return drop(std::io::stdin().lines().next());
    }
    let home = Home::new();
    let mut host = host(&home.script("server", STUBBORN)).spawn().unwrap();
    let mut lines = BufReader::new(host.stdout.take().unwrap()).lines().map(Result::unwrap);
    let pids = lines.find_map(|line| line.strip_prefix("pids ").map(String::from)).unwrap();
    assert_eq!(alive(&pids), 3);
    host.kill().unwrap();
    host.wait().unwrap();
    eventually(|| alive(&pids) == 0);
}

#[test]
fn a_host_that_does_not_ignore_sigpipe_survives_a_deaf_server() {
    if let Some(server) = std::env::var_os(HOST) {
        // SAFETY: the default disposition runs no handler.
        unsafe { signal::signal(Signal::SIGPIPE, signal::SigHandler::SigDfl) }.unwrap();
        let client = Client::start(Home::new().options(&[]).command(PathBuf::from(server)));
        client.send(client.line());
        return println!("{}", client.fails(ErrorCode::ConnectionLost, "closed its stdin"));
    }
    let home = Home::new();
    let output = host(&home.script("server", "exec <&-; echo deaf; exec sleep 600")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("SIGTERM"), "{output:?}");
}

#[test]
fn the_server_does_not_inherit_the_signals_that_the_host_blocks() {
    let home = Home::new();
    let options = home.server("trap 'echo heard' TERM; kill -TERM $$; echo after; cat");
    nix::sys::signal::SigSet::all().thread_block().unwrap();
    let mut client = Client::start(options);
    assert_eq!(client.line(), "heard");
    client.close();
}
