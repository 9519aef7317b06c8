//! Deliveries as one stream of bytes, which a host reads into memory that it uses again.

use std::collections::VecDeque;
use std::io::Read;

use codex_surface::port::Port;

use crate::NativeDelivery;

/// What has been taken from the port and not read yet.
#[derive(Default)]
pub struct DeliveryStream(VecDeque<VecDeque<u8>>);

impl DeliveryStream {
    /// Blocks until there are bytes, and gives how many of them it put into `buffer`: none once the port is stopped.
    pub fn read(&mut self, port: &Port, buffer: &mut [u8]) -> usize {
        if self.0.is_empty() {
            for NativeDelivery { id, kind, json } in port.next().into_iter().map(NativeDelivery::from) {
                let head = [id, kind as u64, json.0.len() as u64].map(u64::to_be_bytes).concat();
                self.0.extend([head, json.0.into_bytes()].into_iter().filter(|it| !it.is_empty()).map(VecDeque::from));
            }
        }
        let mut filled = 0;
        while let Some(bytes) = self.0.front_mut().filter(|_| filled < buffer.len()) {
            filled += bytes.read(&mut buffer[filled..]).unwrap_or_default();
            self.0.pop_front_if(|bytes| bytes.is_empty());
        }
        filled
    }
}
