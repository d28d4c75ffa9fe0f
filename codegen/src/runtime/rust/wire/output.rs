//! Places that bytes can be written to.

use super::format::{Current, Format};
use super::varint;

/// A place that bytes can be written to.
///
/// Methods take and return the output by value, which keeps its cursor in a register.
pub trait Output: Sized {
    /// Writes bytes as they are.
    fn raw(self, bytes: &[u8]) -> Self;

    /// Writes the first `length` bytes of a small block.
    #[inline]
    fn block<const N: usize>(self, block: [u8; N], length: usize) -> Self {
        self.raw(&block[..length])
    }

    /// The format being written.
    #[inline]
    fn format(&self) -> impl Format {
        Current
    }

    /// Notes that the value holds a variant that the format lacks.
    #[inline]
    fn lacks(self, _variant: &'static str) -> Self {
        self
    }

    /// Runs `write`, which writes a field in an earlier shape.
    #[inline]
    fn in_earlier_shape(self, write: impl FnOnce(Self) -> Self) -> Self {
        write(self)
    }

    /// Notes that the value of that field does not fit.
    #[inline]
    fn misfit(self) -> Self {
        self
    }

    /// Writes one byte.
    #[inline]
    fn byte(self, byte: u8) -> Self {
        self.block([byte], 1)
    }

    /// Writes a varint.
    #[inline]
    fn varint(self, value: u64) -> Self {
        if value >= 1 << 14 {
            return long_varint(self, value);
        }
        // Numbers take one byte or two at random, so tell the two apart without a branch.
        let more = u64::from(value >= 0x80);
        let pair = (value & 0x7f) | (more << 7) | ((value >> 7) << 8);
        self.block((pair as u16).to_le_bytes(), 1 + more as usize)
    }

    /// Writes a varint that is seldom more than one byte: a length or an index.
    #[inline]
    fn count(self, count: usize) -> Self {
        if count < 0x80 { self.byte(count as u8) } else { long_varint(self, count as u64) }
    }

    /// Writes a length and that many bytes.
    #[inline]
    fn bytes(self, bytes: &[u8]) -> Self {
        self.count(bytes.len()).raw(bytes)
    }
}

#[inline(never)]
fn long_varint<S: Output>(out: S, value: u64) -> S {
    let (block, length) = varint::encode(value);
    out.block(block, length)
}

/// Counts bytes and keeps none.
pub(crate) struct Counter(pub usize);

impl Output for Counter {
    #[inline]
    fn raw(self, bytes: &[u8]) -> Self {
        Self(self.0 + bytes.len())
    }

    #[inline]
    fn varint(self, value: u64) -> Self {
        Self(self.0 + varint::length(value))
    }
}

/// Fills a slice, and goes on counting once it is full.
pub(crate) struct Slice<'a> {
    slice: &'a mut [u8],
    length: usize,
}

impl<'a> Slice<'a> {
    pub(crate) fn new(slice: &'a mut [u8]) -> Self {
        Self { slice, length: 0 }
    }

    pub(crate) fn length(&self) -> usize {
        self.length
    }
}

impl Output for Slice<'_> {
    #[inline]
    fn raw(mut self, bytes: &[u8]) -> Self {
        let end = self.length.saturating_add(bytes.len());
        if let Some(room) = self.slice.get_mut(self.length..end) {
            room.copy_from_slice(bytes);
        }
        self.length = end;
        self
    }
}
