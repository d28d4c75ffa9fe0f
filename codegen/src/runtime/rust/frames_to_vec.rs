//! Encoding frames into a `Vec<u8>`, and using a `Vec<u8>` as a frame buffer.

use alloc::vec::Vec;

use super::frames::channel::{Buffer, Frame, encode_to_slice, room_for};
use super::frames::error::FrameError;

impl Buffer for Vec<u8> {
    const NEW: Self = Self::new();

    #[inline(always)]
    fn room(&mut self, length: impl FnOnce() -> usize) -> &mut [u8] {
        if self.is_empty() {
            // Allocate all `length()` bytes at once. This is cheap even for a large buffer, because
            // the operating system usually does not commit zeroed pages until they are written.
            *self = alloc::vec![0; length()];
        }
        self
    }
}

/// Encodes `frame` into a new `Vec`.
pub fn encode(frame: &impl Frame) -> Result<Vec<u8>, FrameError> {
    let mut bytes = Vec::new();
    encode_into(frame, &mut bytes).map(|()| bytes)
}

/// Appends the encoded `frame` to `buffer`. On an error, the contents of `buffer` are unchanged.
pub fn encode_into(frame: &impl Frame, buffer: &mut Vec<u8>) -> Result<(), FrameError> {
    let start = buffer.len();
    buffer.resize(start + room_for(frame)?, 0);
    let written = encode_to_slice(frame, buffer.get_mut(start..).unwrap_or_default());
    let length = written.map(|bytes| bytes.len());
    buffer.truncate(start + length.as_ref().unwrap_or(&0));
    length.map(drop)
}
