//! The size at which an image shows, from the start of its file.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};

/// The base64 of the first 64 KiB, in whole groups of four.
const HEAD_CHARS: usize = (64 << 10) / 3 * 4;

/// The width and height of an image that is given in base64, once it has been turned upright.
pub(crate) fn image_size(encoded: &str) -> Option<(u32, u32)> {
    let head = BASE64_STANDARD.decode(&encoded.as_bytes()[..encoded.len().min(HEAD_CHARS)]).ok()?;
    let size = imagesize::blob_size(&head).ok()?;
    let (width, height) = (size.width.try_into().ok()?, size.height.try_into().ok()?);
    Some(if matches!(orientation(&head), Some(5..=8)) { (height, width) } else { (width, height) })
}

fn orientation(head: &[u8]) -> Option<u32> {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(head)).ok()?;
    exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_photo_that_lies_on_its_side_has_its_sides_swapped() {
        let photo = |orientation: u8| {
            let exif = b"\xff\xd8\xff\xe1\x00\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
            let frame = b"\0\0\0\0\0\0\xff\xc0\x00\x0b\x08\x00\x1e\x00\x28\x01\x01\x11\x00";
            image_size(&BASE64_STANDARD.encode([&exif[..], &[orientation], frame, &[0; 100_000]].concat()))
        };
        assert_eq!([1, 3, 6, 8].map(photo), [(40, 30), (40, 30), (30, 40), (30, 40)].map(Some));
        assert_eq!(["", "AAAA", "not base64", "iVBORw0KGgo="].map(image_size), [None; 4]);
    }
}
