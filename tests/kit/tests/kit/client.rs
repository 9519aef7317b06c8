use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};

use codex_surface_kit::{DEADLINE, Frame, Launch, Side};
use serde_json::{Value, json};

pub struct Client {
    pub child: Child,
    pub log: Vec<Frame>,
    lines: Receiver<Vec<u8>>,
    unclaimed: Vec<Value>,
    ids: u64,
}

impl Client {
    pub fn connect(launch: Launch, cwd: &Path) -> Self {
        let mut command = Command::new(launch.command);
        command.args(["-c", "model=\"scripted\"", "app-server", "--listen", "stdio://"]).envs(launch.env);
        command.current_dir(cwd).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.split(b'\n').try_for_each(|line| sender.send(line.unwrap())));
        let mut client = Self { child, log: Vec::new(), lines, unclaimed: Vec::new(), ids: 0 };
        let info = json!({"name": "test", "version": "0"});
        client.call("initialize", json!({"clientInfo": info, "capabilities": {"experimentalApi": true}}));
        client.send(json!({"method": "initialized"}));
        client
    }

    pub fn send(&mut self, message: Value) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
        self.log.push(Frame { from: Side::Client, message });
    }

    pub fn line(&mut self) -> Vec<u8> {
        self.lines.recv_timeout(DEADLINE).expect("the server stopped speaking")
    }

    pub fn take(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unclaimed.iter().position(&wanted) {
            return self.unclaimed.remove(index);
        }
        loop {
            let message: Value = serde_json::from_slice(&self.line()).unwrap();
            self.log.push(Frame { from: Side::Server, message: message.clone() });
            if wanted(&message) {
                return message;
            }
            self.unclaimed.push(message);
        }
    }

    pub fn wait(&mut self, method: &str) -> Value {
        self.take(|message| message["method"] == method)
    }

    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.ids += 1;
        self.send(json!({"id": self.ids, "method": method, "params": params}));
        self.ids
    }

    pub fn response(&mut self, id: u64) -> Value {
        self.take(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let response = self.response(id);
        response.get("result").unwrap_or_else(|| panic!("{method}: {response}")).clone()
    }

    pub fn thread(&mut self) -> Value {
        self.call("thread/start", json!({"sandbox": "workspace-write"}))["thread"]["id"].clone()
    }

    /// Starts a turn and gives its id.
    pub fn begin(&mut self, thread: &Value, prompt: &str) -> Value {
        self.call("turn/start", json!({"threadId": thread, "input": text(prompt)}))["turn"]["id"].clone()
    }

    /// Waits for a turn to complete and gives its last message.
    pub fn answer(&mut self) -> String {
        let turn = &self.wait("turn/completed")["params"]["turn"];
        assert_eq!(turn["status"], "completed", "{turn}");
        turn["items"][0]["text"].as_str().unwrap().to_owned()
    }

    pub fn run(&mut self, thread: &Value, prompt: &str) -> String {
        self.begin(thread, prompt);
        self.answer()
    }

    /// The params of every `method` notification read so far.
    pub fn seen(&self, method: &str) -> Vec<&Value> {
        self.log.iter().filter(|frame| frame.method() == Some(method)).map(|frame| &frame.message["params"]).collect()
    }

    /// Closes the server's stdin, and gives how it ended and all that it wrote that was not yet read.
    pub fn close(self) -> Output {
        let mut output = self.child.wait_with_output().unwrap();
        output.stdout = self.lines.iter().flatten().collect();
        output
    }
}

pub fn text(prompt: &str) -> Value {
    json!([{"type": "text", "text": prompt}])
}
