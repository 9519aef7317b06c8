//! The core's port and replica, exported through UniFFI. Only JSON crosses; docs/bindings.md has the protocol.

mod delivery_stream;
mod json_bytes;

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use codex_surface::json_replica::JsonReplica;
use codex_surface::port::{self, Delivery, DeliveryKind, KeptResult, Port};

use crate::delivery_stream::DeliveryStream;
pub use crate::json_bytes::JsonBytes;

uniffi::setup_scaffolding!();

// A long turn allocates much and keeps much, which costs less CPU with this allocator than with the C library's.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Why a call failed.
#[derive(Debug, uniffi::Error)]
pub enum NativeFailure {
    /// `json` is an `Error` record.
    Failed { json: String },
}

impl From<codex_surface::Error> for NativeFailure {
    fn from(error: codex_surface::Error) -> Self {
        Self::Failed { json: serde_json::json!(error).to_string() }
    }
}

impl fmt::Display for NativeFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Failed { json } = self;
        formatter.write_str(json)
    }
}

impl std::error::Error for NativeFailure {}

/// What a delivery holds.
#[derive(uniffi::Enum)]
pub enum NativeDeliveryKind {
    /// A call's result.
    Result,
    /// The failure of a call or a cursor.
    Error,
    /// A cursor's next batch.
    Batch,
    /// A cursor has no more.
    End,
    /// A callback or a notice.
    Callback,
}

/// One message for the host.
#[derive(uniffi::Record)]
pub struct NativeDelivery {
    /// The call, cursor or callback that it belongs to.
    pub id: u64,
    /// What it holds.
    pub kind: NativeDeliveryKind,
    /// UTF-8 JSON. Bytes spare the host a string that it would only parse.
    pub json: JsonBytes,
}

impl From<Delivery> for NativeDelivery {
    fn from(delivery: Delivery) -> Self {
        let kind = match delivery.kind {
            DeliveryKind::Result => NativeDeliveryKind::Result,
            DeliveryKind::Error => NativeDeliveryKind::Error,
            DeliveryKind::Batch => NativeDeliveryKind::Batch,
            DeliveryKind::End => NativeDeliveryKind::End,
            DeliveryKind::Callback => NativeDeliveryKind::Callback,
        };
        Self { id: delivery.id, kind, json: JsonBytes(delivery.json) }
    }
}

/// A surface. Releasing it closes the surface.
#[derive(uniffi::Object)]
pub struct NativePort(Port, Mutex<DeliveryStream>);

#[uniffi::export]
impl NativePort {
    /// Checks the options and starts nothing.
    #[uniffi::constructor]
    pub fn new(options_json: String, host_json: String) -> Result<Self, NativeFailure> {
        Ok(Self(Port::new(&options_json, &host_json)?, Mutex::default()))
    }

    /// Starts an action. One result or error is delivered under `id`.
    pub fn call(&self, id: u64, name: String, conversation: Option<String>, args_json: String) {
        self.0.call(id, &name, conversation.as_deref(), &args_json);
    }

    /// Runs a call that needs no server, and returns its JSON.
    pub fn call_sync(
        &self,
        name: String,
        conversation: Option<String>,
        args_json: String,
    ) -> Result<String, NativeFailure> {
        Ok(self.0.call_sync(&name, conversation.as_deref(), &args_json)?)
    }

    /// Registers a cursor, which misses no later event.
    pub fn open_cursor(&self, id: u64, request_json: String) -> Result<(), NativeFailure> {
        Ok(self.0.open(id, &request_json)?)
    }

    /// Asks a cursor for one delivery.
    pub fn pull(&self, id: u64) {
        self.0.pull(id);
    }

    /// In place of `pull`, blocks for a cursor's next delivery, for at most `limit_ms` unless that is 0.
    pub fn next_delivery_of(&self, id: u64, limit_ms: u32) -> Option<NativeDelivery> {
        self.0.wait_for(id, (limit_ms > 0).then(|| Duration::from_millis(limit_ms.into()))).map(NativeDelivery::from)
    }

    /// Where the call `stream_ended` will put the result of that cursor's stream.
    pub fn kept_result(&self, cursor: u64) -> NativeKeptResult {
        NativeKeptResult(self.0.kept_result(cursor))
    }

    /// Gives up on a call or drops a cursor.
    pub fn cancel(&self, id: u64) {
        self.0.cancel(id);
    }

    /// Replies to a callback.
    pub fn answer(&self, id: u64, json: String) {
        self.0.answer(id, &json);
    }

    /// Blocks until there are deliveries. It returns none once the port is stopped.
    pub fn next_deliveries(&self) -> Vec<NativeDelivery> {
        self.0.next().into_iter().map(NativeDelivery::from).collect()
    }

    /// In place of `next_deliveries`, blocks for their bytes and gives how many it put into `buffer`, or 0 once the port
    /// is stopped. A delivery is its id, the place of its kind and its length, each as 8 big-endian bytes, and its JSON.
    pub fn read_deliveries(&self, buffer: &mut [u8]) -> u32 {
        lock(&self.1).read(&self.0, buffer) as u32
    }

    /// Ends deliveries for good, and starts closing the surface.
    pub fn stop(&self) {
        self.0.stop();
    }
}

/// A stream's result, which becomes JSON only if the host asks.
#[derive(uniffi::Object)]
pub struct NativeKeptResult(KeptResult);

#[uniffi::export]
impl NativeKeptResult {
    /// The `RunResult`, once the call `stream_ended` has succeeded.
    pub fn json(&self) -> Result<JsonBytes, NativeFailure> {
        Ok(JsonBytes(self.0.json()?))
    }
}

/// The state of one conversation or of a surface, advanced by events.
#[derive(uniffi::Object)]
pub struct NativeReplica {
    replica: Mutex<JsonReplica>,
    /// What `apply_in_place` had no room for.
    long_result: Mutex<String>,
}

#[uniffi::export]
impl NativeReplica {
    /// Starts from a snapshot.
    #[uniffi::constructor]
    pub fn new(snapshot_json: String) -> Result<Self, NativeFailure> {
        Ok(Self::of(JsonReplica::new(&snapshot_json)?))
    }

    /// Starts from a surface's snapshot.
    #[uniffi::constructor]
    pub fn of_surface(snapshot_json: String) -> Result<Self, NativeFailure> {
        Ok(Self::of(JsonReplica::of_surface(&snapshot_json)?))
    }

    /// Lets go of finished tools' output, for a host that reads `snapshot` only at the start and after `replace`.
    pub fn drop_output(&self) {
        self.replica().drop_output();
    }

    /// Has it leave out a change whose values the host has in its event, and give `fromEvent` in its place.
    pub fn refer_to_events(&self) {
        self.replica().refer_to_events();
    }

    /// An array of the event types that it reads.
    pub fn needed_types(&self) -> String {
        self.replica().needed_types()
    }

    /// The conversation that it follows.
    pub fn conversation_id(&self) -> String {
        self.replica().conversation_id()
    }

    /// The current snapshot.
    pub fn snapshot(&self) -> String {
        self.replica().snapshot()
    }

    /// Applies an array of events, all or none, and returns the changes.
    pub fn apply_all(&self, events_json: String) -> Result<String, NativeFailure> {
        Ok(self.replica().apply_all(&events_json)?)
    }

    /// As `apply_all`, for the first `length` bytes of `buffer`. It writes the result over them and gives its length.
    /// If that is more than the buffer's, `take_long_result` has the result.
    pub fn apply_in_place(&self, buffer: &mut [u8], length: u32) -> Result<u64, NativeFailure> {
        let events_json = buffer.get(..length as usize).and_then(|bytes| str::from_utf8(bytes).ok());
        let result = self.replica().apply_all(events_json.unwrap_or_default())?;
        let length = result.len();
        match buffer.get_mut(..length) {
            Some(room) => room.copy_from_slice(result.as_bytes()),
            None => *lock(&self.long_result) = result,
        }
        Ok(length as u64)
    }

    /// The result for which `apply_in_place` had no room.
    pub fn take_long_result(&self) -> String {
        std::mem::take(&mut lock(&self.long_result))
    }

    /// Joins UTF-8 `text` to a part for which the host has applied the events up to `seq` itself.
    pub fn append(&self, index: u32, part_index: u32, text: &[u8], seq: u64) -> Result<(), NativeFailure> {
        Ok(self.replica().append(index as usize, part_index as usize, text, seq)?)
    }

    /// Starts again from a snapshot.
    pub fn replace(&self, snapshot_json: String) -> Result<(), NativeFailure> {
        Ok(self.replica().replace(&snapshot_json)?)
    }
}

impl NativeReplica {
    fn of(replica: JsonReplica) -> Self {
        Self { replica: Mutex::new(replica), long_result: Mutex::default() }
    }

    fn replica(&self) -> MutexGuard<'_, JsonReplica> {
        lock(&self.replica)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a call that needs no surface, and returns its JSON.
#[uniffi::export]
pub fn native_call_static(name: String, args_json: String) -> Result<String, NativeFailure> {
    Ok(port::call_static(&name, &args_json)?)
}
