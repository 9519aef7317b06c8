//! The lines that a port's host is given for its logger.

use codex_surface::*;
use codex_surface_kit::LabOptions;

use crate::port::Host;
use crate::support::*;

fn lines_through(host: &Host, last: impl Fn(&str) -> bool) -> Vec<String> {
    let line = |notice: &Json| notice["message"].as_str().unwrap().to_owned();
    host.notices_through(|notice| last(&line(notice))).iter().map(line).collect()
}

#[test]
fn debug_lines_name_their_spans_and_hold_no_prompt_argument_or_key() {
    let lab = Lab::with(LabOptions { require_auth: true, ..LabOptions::default() });
    let lookup = json!({"name": "lookup", "description": "Looks up", "inputSchema": {"type": "object"}});
    let host = Host::new(lab_options(&lab), json!({"tools": [lookup], "logLevel": "debug"}));
    host.result(host.start("login_with_api_key", None, json!({"apiKey": "private-key"})));
    let chat = host.chat();
    let call_tool = || {
        let prompt = r#"private-prompt scenario:tool:lookup:{"word":"private-argument"}"#;
        let run = host.start("run", Some(&chat), json!({"prompt": prompt}));
        let (id, tool) = host.callback("tool");
        assert_eq!(tool["call"]["arguments"]["word"], "private-argument");
        (run, id)
    };
    for answer in [r#"{"value":"private-result"}"#, r#"{"error":"private-error"}"#] {
        let (run, id) = call_tool();
        host.port.answer(id, answer);
        host.result(run);
    }
    call_tool();
    lab.kill();
    let mut lines = lines_through(&host, |line| line.contains("waiting to reconnect"));
    host.result(host.start("run", Some(&chat), json!({"prompt": "private-prompt"})));
    lines.extend(lines_through(&host, |line| line.contains("turn ended")));

    let (turn, tool) = (format!(r#"turn{{conversation="{chat}" turn=""#), r#"callback{kind="tool" name="lookup"}: "#);
    for (start, rest) in [
        ("connect: ", "connect ended millis="),
        ("", r#"request{method="account/login/start"}: request ended millis="#),
        ("", r#"request{method="turn/start"}: request ended millis="#),
        (&turn, "turn started"),
        (&turn, r#"turn ended status="completed""#),
        (&turn, r#"turn lost error="connection_lost""#),
        ("reconnect: ", "waiting to reconnect attempt=1"),
        (tool, "callback started"),
        (tool, "callback ended millis="),
        (tool, r#"outcome="answered""#),
        (tool, r#"outcome="failed""#),
        (tool, r#"outcome="cancelled""#),
    ] {
        let is_logged = lines.iter().any(|line| line.starts_with(start) && line.contains(rest));
        assert!(is_logged, "no line starts with `{start}` and has `{rest}`: {lines:#?}");
    }
    assert_eq!(lines.iter().find(|line| line.contains("private-")), None);
}

#[test]
fn what_closing_logs_on_the_hosts_thread_reaches_that_host_alone() {
    let fakes = [(); 2].map(|()| Fake::start());
    let hosts = fakes.each_ref().map(|fake| Host::new(options(fake.launch()), json!({"logLevel": "debug"})));
    let chats = hosts.each_ref().map(|host| {
        let chat = host.chat();
        host.start("run", Some(&chat), json!({"prompt": "wait"}));
        lines_through(host, |line| line.ends_with("turn started"));
        chat
    });
    for ((host, fake), chat) in hosts.iter().zip(&fakes).zip(&chats) {
        fake.hold("kit/written");
        host.start("request", None, json!({"method": "kit/written", "params": {}}));
        fake.expect("kit/written");
        host.start("close", None, json!({}));
        let is_its_end = |line: &str| line.starts_with(r#"request{method="kit/written"}: request ended"#);
        let lines = lines_through(host, is_its_end);
        assert!(lines.iter().any(|line| is_its_end(line) && line.contains(r#"error="closed""#)), "{lines:#?}");
        assert!(lines.iter().all(|line| !line.starts_with("turn{") || line.contains(chat)), "{lines:#?}");
    }
}

#[test]
fn a_delta_logs_nothing() {
    let fake = Fake::start();
    let host = Host::new(options(fake.launch()), json!({"logLevel": "debug"}));
    host.result(host.start("run", Some(&host.chat()), json!({"prompt": "burst:1000"})));
    let lines = lines_through(&host, |line| line.contains("turn ended"));
    assert!(lines.len() < 200, "{lines:#?}");
}
