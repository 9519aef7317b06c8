//! The puppet's process: it passes its stdin to the test, and does with its stdio what the test orders.
//!
//! An order is a byte that names it, a 64-bit number, and for a write that many bytes.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;

/// Where the test listens. Setting it makes the fake server a puppet.
pub const ADDRESS: &str = "CODEX_SURFACE_KIT_PUPPET";

pub const STDOUT: u8 = 1;
pub const STDERR: u8 = 2;
pub const EXIT: u8 = 3;

pub fn order(kind: u8, number: u64, bytes: &[u8]) -> Vec<u8> {
    [&[kind], &number.to_be_bytes()[..], bytes].concat()
}

/// Obeys the test until it orders an exit or goes away, and gives the exit code.
pub fn run(address: &str) -> io::Result<i32> {
    let mut test = TcpStream::connect(address)?;
    test.set_nodelay(true)?;
    let mut orders = BufReader::new(test.try_clone()?);
    thread::spawn(move || io::copy(&mut io::stdin(), &mut test).and_then(|_| test.shutdown(Shutdown::Write)));
    let mut head = [0; 9];
    while orders.read_exact(&mut head).is_ok() {
        let [kind, number @ ..] = head;
        let number = u64::from_be_bytes(number);
        let output: &mut dyn Write = match kind {
            STDOUT => &mut io::stdout(),
            STDERR => &mut io::stderr(),
            _ => return Ok(number as i32),
        };
        io::copy(&mut orders.by_ref().take(number), output)?;
        output.flush()?;
    }
    Ok(0)
}
