//! The `Output` trait for destinations of encoded bytes, and two implementations: one counts the
//! bytes, and one fills a slice.

use super::format::{Current, Format};
use super::varint;

/// A destination for encoded bytes.
///
/// Methods take and return the output by value, which keeps its cursor in a register.
pub trait Output: Sized {
    /// Writes `bytes` with no length prefix.
    fn raw(self, bytes: &[u8]) -> Self;

    /// Writes the first `length` bytes of `block`. The array's fixed size lets an implementation
    /// copy all of it at once, and then advance by only `length`.
    #[inline]
    fn block<const N: usize>(self, block: [u8; N], length: usize) -> Self {
        self.raw(&block[..length])
    }

    /// Returns which version of an envelope (a versioned payload) is being written. The default is
    /// the newest.
    #[inline]
    fn format(&self) -> impl Format {
        Current
    }

    /// Records that the value holds a variant that does not exist in the payload version being
    /// written.
    #[inline]
    fn variant_not_in_format(self, _variant: &'static str) -> Self {
        self
    }

    /// Runs `write`, which writes a field as the narrower type that it has in an older format, such
    /// as a `u32` that used to be a `u8`. An implementation can note where the field starts, to
    /// report a value that does not fit.
    #[inline]
    fn in_earlier_shape(self, write: impl FnOnce(Self) -> Self) -> Self {
        write(self)
    }

    /// Records that the value of the field being written does not fit the narrower type that the
    /// field has in an older format, such as 300 in a former `u8`.
    #[inline]
    fn value_not_in_format(self) -> Self {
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
        // Handle one-byte and two-byte varints without a branch, because the CPU would often
        // mispredict it.
        let more = u64::from(value >= 0x80);
        let pair = (value & 0x7f) | (more << 7) | ((value >> 7) << 8);
        self.block((pair as u16).to_le_bytes(), 1 + more as usize)
    }

    /// Writes a length or a variant index as a varint, optimized for values that fit in one byte.
    #[inline]
    fn count(self, count: usize) -> Self {
        if count < 0x80 { self.byte(count as u8) } else { long_varint(self, count as u64) }
    }

    /// Writes `bytes` with a length prefix.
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

/// An output that only counts the bytes written to it.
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

/// An output that fills a slice. Once the slice is full it keeps counting, so that an error can
/// report the length needed.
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
