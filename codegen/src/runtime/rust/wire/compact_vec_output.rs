//! Appending encoded bytes to a `Vec<u8>` in builds that favour small code (see `COMPACT`).
//!
//! `Appender` is a single pointer, because every write returns it by value. Wasm returns anything
//! larger through memory, which would add code for every field.

use alloc::vec::Vec;

use super::output::Output;

/// An output that appends to a `Vec<u8>`, optimized for code size.
pub(crate) struct Appender<'v>(pub &'v mut Vec<u8>);

impl Output for Appender<'_> {
    #[inline(never)]
    fn raw(self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    #[inline(never)]
    fn byte(self, byte: u8) -> Self {
        self.0.push(byte);
        self
    }

    #[inline(never)]
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self = self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8)
    }

    #[inline]
    fn count(self, count: usize) -> Self {
        self.varint(count as u64)
    }

    #[inline(never)]
    fn bytes(self, bytes: &[u8]) -> Self {
        self.count(bytes.len()).raw(bytes)
    }
}
