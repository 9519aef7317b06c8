//! The test's end of a puppet server.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

use super::relay;
use super::server::{Server, Wire};
use crate::{DEADLINE, Frame, Launch, Side, frames};

/// A fake app-server that a test scripts.
///
/// Start the client with [`launch`](Self::launch). Requests get the standalone fake's answers unless their method
/// is [held](Self::hold). The client may start one process after another: threads carry over, as they would on
/// disk, and what the test sends goes to the newest process. Dropping the fake ends them all.
pub struct Fake {
    shared: Arc<Shared>,
    server: Arc<Mutex<Server>>,
    address: SocketAddr,
}

/// A request, or a notification, from the client.
#[derive(Clone, Debug)]
pub struct Request {
    /// Null for a notification.
    pub id: Value,
    pub method: String,
    pub params: Value,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    processes: Vec<Arc<Process>>,
    held: HashSet<String>,
    /// Lines are parsed only when a test asks for them, since a test may send a great many.
    log: Vec<(Side, Vec<u8>)>,
    /// Client frames that no `expect` or `response` has returned yet.
    unclaimed: Vec<Value>,
    next_request_id: u64,
    lingers: bool,
    closed: bool,
}

struct Process {
    socket: TcpStream,
    writing: Mutex<()>,
}

/// One process's stdio, recorded.
#[derive(Clone)]
struct PuppetWire {
    shared: Arc<Shared>,
    process: Option<Arc<Process>>,
}

impl Shared {
    /// A test that has failed must still be able to drop its fake.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PuppetWire {
    /// Orders to a process that has gone are dropped: a race with its end is often what is under test.
    fn order(&self, kind: u8, number: u64, bytes: &[u8]) {
        let Some(process) = &self.process else { return };
        let _writing = process.writing.lock().unwrap();
        if kind == relay::STDOUT {
            self.shared.state().log.push((Side::Server, bytes.to_vec()));
        }
        let _ = (&process.socket).write_all(&relay::order(kind, number, bytes));
    }
}

impl Wire for PuppetWire {
    fn stdout(&self, bytes: &[u8]) {
        self.order(relay::STDOUT, bytes.len() as u64, bytes);
    }

    fn stderr(&self, bytes: &[u8]) {
        self.order(relay::STDERR, bytes.len() as u64, bytes);
    }

    fn exit(&self, code: i32) {
        self.order(relay::EXIT, code as u64, &[]);
    }
}

impl Fake {
    pub fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("bind a loopback port");
        let shared = Arc::<Shared>::default();
        let server = Server::new(PuppetWire { shared: shared.clone(), process: None });
        let fake = Self { shared, server, address: listener.local_addr().expect("read the port") };
        let (shared, server) = (fake.shared.clone(), fake.server.clone());
        thread::spawn(move || accept(&listener, &shared, &server));
        fake
    }

    /// The command and environment that start a process of this fake.
    pub fn launch(&self) -> Launch {
        Launch { command: crate::binary(), env: [(relay::ADDRESS.to_owned(), self.address.to_string())].into() }
    }

    /// Leaves later requests for `method` to the test to answer, or not.
    pub fn hold(&self, method: &str) {
        self.shared.state().held.insert(method.to_owned());
    }

    /// Answers later requests for `method` by default again. Those already held stay unanswered.
    pub fn unhold(&self, method: &str) {
        self.shared.state().held.remove(method);
    }

    /// Makes processes keep running after their stdin closes, as a hung server would.
    pub fn linger(&self) {
        self.shared.state().lingers = true;
    }

    /// Waits for the oldest request or notification for `method` that this call has not returned yet.
    ///
    /// If the method is not held, its default answer has been sent by then.
    #[track_caller]
    pub fn expect(&self, method: &str) -> Request {
        Request::from(self.claim(method, |frame| frame["method"] == method))
    }

    pub fn reply(&self, request: &Request, result: Value) {
        self.send(json!({"id": request.id, "result": result}));
    }

    pub fn error(&self, request: &Request, code: i64, message: &str) {
        self.send(json!({"error": {"code": code, "message": message}, "id": request.id}));
    }

    /// Does for a held request what would have been done by default.
    pub fn answer(&self, request: &Request) {
        let Request { id, method, params } = request;
        self.server.lock().unwrap().handle(&json!({"id": id, "method": method, "params": params}));
    }

    /// Writes one frame, such as one from [`frames`].
    pub fn send(&self, frame: Value) {
        self.stdout(format!("{frame}\n"));
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(frames::notification(method, params));
    }

    /// Sends a server request and gives its id. As on the real server, ids count from 0 in each process.
    pub fn request(&self, method: &str, params: Value) -> Value {
        let id = self.wait("a process to start", |state| {
            state.processes.last()?;
            state.next_request_id += 1;
            Some(state.next_request_id - 1)
        });
        self.send(json!({"id": id, "method": method, "params": params}));
        id.into()
    }

    /// Waits for the client's response to the server request `id`: a frame with `result` or `error`.
    #[track_caller]
    pub fn response(&self, id: &Value) -> Value {
        self.claim(&format!("the response to {id}"), |frame| frame["id"] == *id && frame.get("method").is_none())
    }

    /// Writes these bytes, exactly.
    pub fn stdout(&self, bytes: impl AsRef<[u8]>) {
        self.newest().stdout(bytes.as_ref());
    }

    pub fn stderr(&self, bytes: impl AsRef<[u8]>) {
        self.newest().stderr(bytes.as_ref());
    }

    /// Makes the process exit, once it has written all that came before.
    pub fn exit(&self, code: i32) {
        self.newest().exit(code);
    }

    /// How many processes have started.
    pub fn processes(&self) -> usize {
        self.shared.state().processes.len()
    }

    /// Waits until `count` processes have started.
    #[track_caller]
    pub fn wait_for_process(&self, count: usize) {
        self.wait(&format!("process {count} to start"), |state| (state.processes.len() >= count).then_some(()));
    }

    /// Every line so far, in both directions, of all processes.
    pub fn frames(&self) -> Vec<Frame> {
        self.parse_log(|_| true)
    }

    /// Every request or notification for `method` so far.
    pub fn received(&self, method: &str) -> Vec<Request> {
        let frames = self.parse_log(|from| from == Side::Client).into_iter();
        frames.filter(|frame| frame.method() == Some(method)).map(|frame| frame.message.into()).collect()
    }

    fn parse_log(&self, wanted: impl Fn(Side) -> bool) -> Vec<Frame> {
        let state = self.shared.state();
        let writes = state.log.iter().filter(|(from, _)| wanted(*from));
        let lines = writes.flat_map(|(from, bytes)| bytes.split(|byte| *byte == b'\n').map(move |line| (*from, line)));
        lines.filter(|(_, line)| !line.is_empty()).map(|(from, line)| Frame::parse(from, line)).collect()
    }

    fn newest(&self) -> PuppetWire {
        let process = self.wait("a process to start", |state| state.processes.last().cloned());
        PuppetWire { shared: self.shared.clone(), process: Some(process) }
    }

    #[track_caller]
    fn claim(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        self.wait(what, |state| Some(state.unclaimed.remove(state.unclaimed.iter().position(&wanted)?)))
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, mut ready: impl FnMut(&mut State) -> Option<T>) -> T {
        let (start, mut state) = (Instant::now(), self.shared.state());
        loop {
            if let Some(value) = ready(&mut state) {
                return value;
            }
            let Some(left) = DEADLINE.checked_sub(start.elapsed()) else {
                let seen: Vec<_> = state.unclaimed.iter().filter_map(|frame| frame["method"].as_str()).collect();
                panic!("gave up waiting for {what}; the client has also sent {seen:?}");
            };
            state = self.shared.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        let mut state = self.shared.state();
        state.closed = true;
        for process in &state.processes {
            let _ = process.socket.shutdown(Shutdown::Both);
        }
        // Wakes the accepting thread.
        let _ = TcpStream::connect(self.address);
    }
}

impl From<Value> for Request {
    fn from(frame: Value) -> Self {
        let method = frame["method"].as_str().unwrap_or_default().to_owned();
        Self { id: frame["id"].clone(), method, params: frame["params"].clone() }
    }
}

fn accept(listener: &TcpListener, shared: &Arc<Shared>, server: &Arc<Mutex<Server>>) {
    for socket in listener.incoming().flatten() {
        let _ = socket.set_nodelay(true);
        let process = Arc::new(Process { socket, writing: Mutex::default() });
        let wire = PuppetWire { shared: shared.clone(), process: Some(process.clone()) };
        server.lock().unwrap().restart(wire.clone());
        let mut state = shared.state();
        if state.closed {
            let _ = process.socket.shutdown(Shutdown::Both);
            return;
        }
        state.processes.push(process.clone());
        state.next_request_id = 0;
        shared.changed.notify_all();
        let server = server.clone();
        thread::spawn(move || read_client(&process, &wire, &server));
    }
}

fn read_client(process: &Arc<Process>, wire: &PuppetWire, server: &Mutex<Server>) {
    let shared = &wire.shared;
    for line in BufReader::new(&process.socket).split(b'\n').map_while(Result::ok) {
        let frame = Frame::parse(Side::Client, &line);
        let mut state = shared.state();
        state.log.push((Side::Client, line));
        // The server writes to the newest process, which must not get answers meant for an older one.
        let current = state.processes.last().is_some_and(|newest| Arc::ptr_eq(newest, process));
        let held = frame.method().is_some_and(|method| state.held.contains(method));
        drop(state);
        if current && !held {
            server.lock().unwrap().handle(&frame.message);
        }
        shared.state().unclaimed.push(frame.message);
        shared.changed.notify_all();
    }
    if !shared.state().lingers {
        wire.exit(0);
    }
}
