//! The replica's reducer as a WebAssembly module with no imports. `bindings/node/src/browser/reducer.ts` calls it.
//!
//! Text crosses through one buffer, as UTF-8. The caller writes its argument at [`text_reserve`], makes a call, and
//! reads the result from [`text_start`] and [`text_length`]. A call that returns zero has failed, and its text is the
//! JSON of the error. A replica crosses as its address.

use std::cell::RefCell;

use codex_surface::json_replica::JsonReplica;
use codex_surface::{Error, Result};

thread_local! {
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for an argument of `length` bytes, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn text_reserve(length: usize) -> *mut u8 {
    TEXT.set(vec![0; length]);
    TEXT.with_borrow_mut(Vec::as_mut_ptr)
}

/// The address of the last call's text.
#[unsafe(no_mangle)]
pub extern "C" fn text_start() -> *const u8 {
    TEXT.with_borrow(Vec::as_ptr)
}

/// The length of the last call's text.
#[unsafe(no_mangle)]
pub extern "C" fn text_length() -> usize {
    TEXT.with_borrow(Vec::len)
}

/// Starts a replica from a snapshot. The text is its conversation's id.
#[unsafe(no_mangle)]
pub extern "C" fn replica_new() -> Option<Box<JsonReplica>> {
    let mut created = None;
    exchange(|snapshot| Ok(created.insert(Box::new(JsonReplica::new(snapshot)?)).conversation_id()));
    created
}

/// Starts a replica from a surface's snapshot. The text is empty.
#[unsafe(no_mangle)]
pub extern "C" fn replica_of_surface() -> Option<Box<JsonReplica>> {
    let mut created = None;
    exchange(|snapshot| Ok(created.insert(Box::new(JsonReplica::of_surface(snapshot)?)).conversation_id()));
    created
}

/// The text is an array of the event types that it reads.
#[unsafe(no_mangle)]
pub extern "C" fn replica_needed_types(replica: &JsonReplica) -> bool {
    exchange(|_| Ok(replica.needed_types()))
}

/// The text is the whole snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn replica_snapshot(replica: &JsonReplica) -> bool {
    exchange(|_| Ok(replica.snapshot()))
}

/// Applies an array of events. The text is the new position and what changed.
#[unsafe(no_mangle)]
pub extern "C" fn replica_apply_all(replica: &mut JsonReplica) -> bool {
    exchange(|events| replica.apply_all(events))
}

/// Starts again from a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn replica_replace(replica: &mut JsonReplica) -> bool {
    exchange(|snapshot| replica.replace(snapshot).map(|()| String::new()))
}

/// Frees a replica.
#[unsafe(no_mangle)]
pub extern "C" fn replica_free(replica: Box<JsonReplica>) {
    drop(replica);
}

/// Gives the buffer's text to `call`, and leaves its result or its error there.
fn exchange(call: impl FnOnce(&str) -> Result<String>) -> bool {
    let result = call(&String::from_utf8_lossy(&TEXT.take()));
    let succeeded = result.is_ok();
    TEXT.set(result.unwrap_or_else(|error: Error| serde_json::json!(error).to_string()).into_bytes());
    succeeded
}
