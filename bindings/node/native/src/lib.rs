//! The core's port, mirror and replica as Node classes. Everything crosses as JSON text, and an error is thrown with
//! the JSON of the core's error as its message. `../src/native.cts` declares the same in TypeScript.

use codex_surface::json_replica::JsonReplica;
use codex_surface::port::mirror::Mirror;
use codex_surface::port::{self, DeliveryKind};
use codex_surface::{Error, ErrorCode};
use napi::bindgen_prelude::{Array, Function};
use napi::threadsafe_function::ThreadsafeFunctionCallMode;
use napi::{Env, Result};
use napi_derive::napi;

// A long turn allocates much and keeps much, which costs less CPU with this allocator than with the C library's.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The longest text that V8 makes a string of, on a 64-bit machine.
const MAX_STRING_BYTES: usize = (1 << 29) - 24;

/// One reply, batch or callback.
#[napi(object, object_from_js = false)]
pub struct Delivery {
    pub id: f64,
    pub kind: &'static str,
    pub json: String,
}

impl From<port::Delivery> for Delivery {
    fn from(port::Delivery { id, kind, json }: port::Delivery) -> Self {
        // Failing to convert one would lose every delivery that was drained with it.
        let json = match fitting(json) {
            Ok(json) => json,
            Err(error) => return Self { id: id as f64, kind: "error", json: serde_json::json!(error).to_string() },
        };
        let kind = match kind {
            DeliveryKind::Result => "result",
            DeliveryKind::Error => "error",
            DeliveryKind::Batch => "batch",
            DeliveryKind::End => "end",
            DeliveryKind::Callback => "callback",
        };
        Self { id: id as f64, kind, json }
    }
}

/// A surface. Collecting it, or ending its thread's environment, closes the surface.
#[napi]
pub struct Port {
    port: port::Port,
    mirror: Mirror,
}

#[napi]
impl Port {
    /// Checks the options and starts nothing.
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String, host: String) -> Result<Self> {
        let port = port::Port::new(&options, &host).map_err(thrown)?;
        Ok(Self { mirror: Mirror::new(&port), port })
    }

    /// Starts an action, whose result or error is delivered under `id`.
    #[napi(catch_unwind)]
    pub fn call(&self, id: f64, name: String, conversation: Option<String>, args: String) {
        self.port.call(id as u64, &name, conversation.as_deref(), &args);
    }

    /// Runs an action that does not wait.
    #[napi(catch_unwind)]
    pub fn call_sync(&self, name: String, conversation: Option<String>, args: String) -> Result<String> {
        self.port.call_sync(&name, conversation.as_deref(), &args).map_err(thrown)
    }

    /// Registers a cursor.
    #[napi(catch_unwind)]
    pub fn open(&self, id: f64, request: String) -> Result<()> {
        self.port.open(id as u64, &request).map_err(thrown)
    }

    /// Asks a cursor for one delivery.
    #[napi(catch_unwind)]
    pub fn pull(&self, id: f64) {
        self.port.pull(id as u64);
    }

    /// Where the call `stream_ended` will put the result of that cursor's stream.
    #[napi(catch_unwind)]
    pub fn kept_result(&self, cursor: f64) -> KeptResult {
        KeptResult(self.port.kept_result(cursor as u64))
    }

    /// Cancels a call or drops a cursor.
    #[napi(catch_unwind)]
    pub fn cancel(&self, id: f64) {
        self.port.cancel(id as u64);
    }

    /// Replies to a callback.
    #[napi(catch_unwind)]
    pub fn answer(&self, id: f64, json: String) {
        self.port.answer(id as u64, &json);
    }

    /// Sets what to call when there is something to drain. While one is set, the event loop stays alive.
    #[napi(catch_unwind)]
    pub fn set_waker(&self, wake: Option<Function<(), ()>>) -> Result<()> {
        let wake = wake.map(|wake| wake.build_threadsafe_function::<()>().build()).transpose()?;
        self.port.set_waker(wake.map(|wake| -> Box<dyn Fn() + Send + Sync> {
            // This fails only while the environment ends, which drops the port too.
            Box::new(move || _ = wake.call((), ThreadsafeFunctionCallMode::NonBlocking))
        }));
        Ok(())
    }

    /// Returns the deliveries that are ready, and readies for `take` the events that came before them.
    #[napi(catch_unwind)]
    pub fn drain(&mut self) -> Vec<Delivery> {
        let deliveries = self.port.drain();
        self.mirror.collect();
        deliveries.into_iter().map(Delivery::from).collect()
    }

    /// Waits for the events that the engine is publishing, so that the next `drain` includes them.
    #[napi(catch_unwind)]
    pub fn settle(&self) {
        Mirror::settle(&self.port);
    }

    /// The next batch of events as its JSON and then the tool output that it refers to, or null.
    #[napi(catch_unwind)]
    pub fn take<'env>(&mut self, env: &'env Env, everything: bool, compact: bool) -> Result<Option<Array<'env>>> {
        let list = |json: &str, output: &[&str]| Array::from_vec(env, [&[json], output].concat());
        self.mirror.take(everything, compact, list).transpose().map_err(thrown)?.transpose()
    }

    /// The `seq` of the last event taken.
    #[napi(catch_unwind)]
    pub fn taken(&self) -> f64 {
        self.mirror.taken() as f64
    }

    /// The events from the options' `since` up to `until`, or null if they are gone.
    #[napi(catch_unwind)]
    pub fn replay(&self, options: String, until: f64, conversation: Option<String>) -> Result<Option<String>> {
        Mirror::replay(&self.port, &options, until as u64, conversation.as_deref()).map_err(thrown)
    }

    /// What a view has become by the event `seq`, or null if it is the same.
    #[napi(catch_unwind)]
    pub fn view(&mut self, seq: f64, conversation: Option<String>) -> Result<Option<String>> {
        self.mirror.view(seq as u64, conversation.as_deref()).map_err(thrown)
    }

    /// Drops a conversation's view or, with none, the surface's.
    #[napi(catch_unwind)]
    pub fn release(&mut self, conversation: Option<String>) {
        self.mirror.release(conversation.as_deref());
    }

    /// Makes the next batch refer to nothing that came before it.
    #[napi(catch_unwind)]
    pub fn forget_held(&mut self) {
        self.mirror.forget_held();
    }
}

/// A stream's result, which becomes JSON only if the host asks.
#[napi]
pub struct KeptResult(port::KeptResult);

#[napi]
impl KeptResult {
    /// The `RunResult`, once the call `stream_ended` has succeeded.
    #[napi(catch_unwind)]
    pub fn json(&self) -> Result<String> {
        self.0.json().and_then(fitting).map_err(thrown)
    }
}

/// The reducer behind a replica.
#[napi]
pub struct Reducer(JsonReplica);

#[napi]
impl Reducer {
    /// Starts from a conversation's snapshot or, with `of_surface`, from a surface's.
    #[napi(constructor, catch_unwind)]
    pub fn new(snapshot: String, of_surface: Option<bool>) -> Result<Self> {
        let start = if of_surface == Some(true) { JsonReplica::of_surface } else { JsonReplica::new };
        start(&snapshot).map(Self).map_err(thrown)
    }

    /// An array of the event types that it reads.
    #[napi(catch_unwind)]
    pub fn needed_types(&self) -> String {
        self.0.needed_types()
    }

    /// The conversation that it copies.
    #[napi(catch_unwind)]
    pub fn conversation_id(&self) -> String {
        self.0.conversation_id()
    }

    /// The whole snapshot.
    #[napi(catch_unwind)]
    pub fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    /// Applies an array of events, and returns the new position and what changed.
    #[napi(catch_unwind)]
    pub fn apply_all(&mut self, events: String) -> Result<String> {
        self.0.apply_all(&events).map_err(thrown)
    }

    /// Starts again from a snapshot.
    #[napi(catch_unwind)]
    pub fn replace(&mut self, snapshot: String) -> Result<()> {
        self.0.replace(&snapshot).map_err(thrown)
    }
}

/// Runs a call that needs no surface.
#[napi(catch_unwind)]
pub fn call_static(name: String, args: String) -> Result<String> {
    port::call_static(&name, &args).map_err(thrown)
}

fn fitting(json: String) -> codex_surface::Result<String> {
    match json.len() {
        ..=MAX_STRING_BYTES => Ok(json),
        bytes => Err(Error::new(ErrorCode::Internal, format!("{bytes} bytes of JSON do not fit a string"))),
    }
}

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(serde_json::json!(error).to_string())
}
