//! A turn through the UniFFI library, loaded as Python and the JVM load it.
//!
//! Neither of those is at hand for musl, whose loader treats the thread-local storage of a library that is loaded late
//! in its own way. The library's allocator depends on that storage, and is used here from threads older and younger
//! than the library.

use std::{ptr, slice, thread};

use libloading::Library;
use serde_json::{Value, json};

use crate::scenarios::HELLO;

/// The number of `NativeDeliveryKind::Result`.
const RESULT: u32 = 1;

/// UniFFI's `RustBuffer`.
#[repr(C)]
struct Buffer {
    capacity: u64,
    len: u64,
    data: *mut u8,
}

/// UniFFI's `RustCallStatus`.
#[repr(C)]
struct Status {
    code: i8,
    error: Buffer,
}

impl Buffer {
    fn bytes(&self) -> &[u8] {
        // SAFETY: the library filled `len` bytes at `data`, and this program never frees them.
        if self.len == 0 { &[] } else { unsafe { slice::from_raw_parts(self.data, self.len as usize) } }
    }
}

/// Calls a function of the library, with the status as its last argument, and panics if it fails.
macro_rules! call {
    ($library:expr, $name:literal($($argument:expr => $kind:ty),*) -> $result:ty) => {{
        let mut status = Status { code: 0, error: Buffer { capacity: 0, len: 0, data: ptr::null_mut() } };
        // SAFETY: each use gives the signature that the C header of the Swift package declares.
        let result = unsafe {
            let function = $library.get::<extern "C" fn($($kind,)* &mut Status) -> $result>($name.as_bytes());
            function.unwrap()($($argument,)* &mut status)
        };
        assert_eq!(status.code, 0, "{}: {}", $name, String::from_utf8_lossy(status.error.bytes()));
        result
    }};
}

/// The system's loader refuses a library that needs what the system lacks.
pub fn load(path: &str) -> &'static Library {
    // SAFETY: the libraries are our own, and they stay loaded.
    Box::leak(Box::new(unsafe { Library::new(path) }.unwrap_or_else(|error| panic!("{path}: {error:?}"))))
}

pub fn run_a_turn(path: &str) {
    let port = Port::new(thread::scope(|scope| scope.spawn(|| load(path)).join().unwrap()));
    let chat = port.ask(1, "start_conversation", None, json!({}));
    let run = || port.ask(2, "run", chat.as_str(), json!({"prompt": "scenario:text"}));
    assert_eq!(thread::scope(|scope| scope.spawn(run).join().unwrap())["text"], HELLO);
    port.ask(3, "close", None, json!({}));
}

struct Port {
    library: &'static Library,
    handle: u64,
}

impl Port {
    fn new(library: &'static Library) -> Self {
        let [options, host] = [b"{}"; 2].map(|json| buffer(library, json));
        let handle = call!(
            library,
            "uniffi_codex_surface_ffi_fn_constructor_nativeport_new"(options => Buffer, host => Buffer) -> u64
        );
        Self { library, handle }
    }

    /// Each method takes over one reference to the port.
    fn reference(&self) -> u64 {
        call!(self.library, "uniffi_codex_surface_ffi_fn_clone_nativeport"(self.handle => u64) -> u64)
    }

    /// Starts an action, and waits for its result.
    fn ask(&self, id: u64, name: &str, conversation: Option<&str>, args: Value) -> Value {
        let conversation = conversation
            .map_or(vec![0], |text| [&[1], &(text.len() as u32).to_be_bytes()[..], text.as_bytes()].concat());
        let [name, conversation, args] =
            [name.as_bytes(), &conversation, args.to_string().as_bytes()].map(|bytes| buffer(self.library, bytes));
        call!(self.library, "uniffi_codex_surface_ffi_fn_method_nativeport_call"(
            self.reference() => u64, id => u64, name => Buffer, conversation => Buffer, args => Buffer
        ) -> ());
        let deliveries = call!(
            self.library,
            "uniffi_codex_surface_ffi_fn_method_nativeport_next_deliveries"(self.reference() => u64) -> Buffer
        );
        // With no callback and no cursor, the list holds this call's delivery alone: its id, its kind and its JSON.
        let head = [&1_u32.to_be_bytes()[..], &id.to_be_bytes(), &RESULT.to_be_bytes()].concat();
        let Some([_, _, _, _, json @ ..]) = deliveries.bytes().strip_prefix(&head[..]) else {
            panic!("call {id} gave: {}", String::from_utf8_lossy(deliveries.bytes()));
        };
        serde_json::from_slice(json).unwrap()
    }
}

fn buffer(library: &Library, bytes: &[u8]) -> Buffer {
    let buffer = call!(library, "ffi_codex_surface_ffi_rustbuffer_alloc"(bytes.len() as u64 => u64) -> Buffer);
    // SAFETY: the library has just allocated that many bytes, and set the buffer's length to match.
    unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), buffer.data, bytes.len()) };
    buffer
}
