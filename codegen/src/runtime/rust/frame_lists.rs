//! Frames in a `Vec`.

use alloc::vec::Vec;

use super::frames::channel::{Buffer, Frame, encode_to_slice, room_for};
use super::frames::error::FrameError;

impl Buffer for Vec<u8> {
    const NEW: Self = Self::new();

    #[inline(always)]
    fn room(&mut self, length: impl FnOnce() -> usize) -> &mut [u8] {
        if self.is_empty() {
            // Zeroed memory costs a system nothing until it is written to.
            *self = alloc::vec![0; length()];
        }
        self
    }
}

/// The bytes of `frame`.
pub fn encode(frame: &impl Frame) -> Result<Vec<u8>, FrameError> {
    let mut bytes = Vec::new();
    encode_into(frame, &mut bytes).map(|()| bytes)
}

/// Appends `frame` to `buffer`, which an error leaves as it was.
pub fn encode_into(frame: &impl Frame, buffer: &mut Vec<u8>) -> Result<(), FrameError> {
    let start = buffer.len();
    buffer.resize(start + room_for(frame)?, 0);
    let written = encode_to_slice(frame, buffer.get_mut(start..).unwrap_or_default());
    let length = written.map(|bytes| bytes.len());
    buffer.truncate(start + length.as_ref().unwrap_or(&0));
    length.map(drop)
}
