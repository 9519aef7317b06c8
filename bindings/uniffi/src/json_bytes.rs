//! JSON text that a host receives as bytes.

use uniffi::{FfiConverter, MetadataBuffer, TypeId};

/// From this size on the text's own memory becomes UniFFI's buffer, since moving it costs far less than new pages do.
const LARGE_BYTES: usize = 1 << 20;

/// UniFFI writes a `Vec<u8>` one byte at a time, which costs as much as encoding the JSON did. A string has the same
/// layout and is copied whole, so this is written as a string and declared to the host as bytes.
pub struct JsonBytes(pub String);

// SAFETY: the host reads what `TYPE_ID_META` declares, an `i32` length and that many bytes, which is what is written.
unsafe impl<Tag> FfiConverter<Tag> for JsonBytes {
    uniffi::ffi_converter_rust_buffer_lift_and_lower!(Tag);

    const TYPE_ID_META: MetadataBuffer = <Vec<u8> as TypeId<Tag>>::TYPE_ID_META;

    fn write(json: Self, buffer: &mut Vec<u8>) {
        if json.0.len() < LARGE_BYTES.max(buffer.len()) {
            return <String as FfiConverter<Tag>>::write(json.0, buffer);
        }
        let length = i32::try_from(json.0.len()).expect("UniFFI's lengths are 32 bits");
        let start = std::mem::replace(buffer, json.0.into_bytes());
        buffer.splice(0..0, start.into_iter().chain(length.to_be_bytes()));
    }

    fn try_read(buffer: &mut &[u8]) -> uniffi::Result<Self> {
        <String as FfiConverter<Tag>>::try_read(buffer).map(Self)
    }
}

uniffi::derive_ffi_traits!(blanket JsonBytes);
