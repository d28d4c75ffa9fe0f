//! The header of a postcard-rpc frame: one byte of lengths, a key and a sequence number.

#![allow(dead_code, reason = "which parts are used depends on the features")]
#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]

use core::fmt;

/// The length of a key or of a sequence number. Its discriminant is its two bits in a header's
/// first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Width {
    /// One byte.
    One,
    /// Two bytes.
    Two,
    /// Four bytes.
    Four,
    /// Eight bytes, which only a key may have.
    Eight,
}

impl Width {
    /// Every width, shortest first.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Four, Self::Eight];

    /// The length in bytes.
    #[inline]
    pub const fn bytes(self) -> usize {
        1 << self as u8
    }

    #[inline]
    const fn of_lowest_bits(bits: u8) -> Self {
        match bits & 0b11 {
            0 => Self::One,
            1 => Self::Two,
            2 => Self::Four,
            _ => Self::Eight,
        }
    }
}

/// A hash of a message's path and type, which identifies the message. It may be folded to fewer
/// than its 8 bytes. It is displayed as its bytes on the wire, in hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// The bytes past `width` are zero.
    bytes: [u8; 8],
    width: Width,
}

impl Key {
    /// The key of the frame with which a server reports an error.
    pub const ERROR: Self = Self::new(0x35b3_33d5_68af_659b);

    /// Returns the 8-byte key whose bytes on the wire are the hex digits of `digits`, in order.
    #[inline]
    pub const fn new(digits: u64) -> Self {
        Self { bytes: digits.to_be_bytes(), width: Width::Eight }
    }

    /// Returns the key that has `bytes` on the wire, if there are 1, 2, 4 or 8 of them.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let width = Width::ALL.into_iter().find(|width| width.bytes() == bytes.len())?;
        let mut key = Self { bytes: [0; 8], width };
        key.bytes.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte);
        Some(key)
    }

    /// The key's bytes on the wire.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.width.bytes()).unwrap_or_default()
    }

    /// The key's length on the wire.
    #[inline]
    pub const fn width(self) -> Width {
        self.width
    }

    /// Shortens the key to `width` by XOR of neighbouring bytes. A key is never made longer.
    #[inline]
    pub const fn folded(mut self, width: Width) -> Self {
        while self.width as u8 > width as u8 {
            let [a, b, c, d, e, f, g, h] = self.bytes;
            self.bytes = [a ^ b, c ^ d, e ^ f, g ^ h, 0, 0, 0, 0];
            self.width = Width::of_lowest_bits((self.width as u8).wrapping_sub(1));
        }
        self
    }

    /// Whether `received` is this key, whole or folded.
    #[inline]
    pub fn matches(self, received: Self) -> bool {
        self.folded(received.width) == received
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What comes before the body of a postcard-rpc frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RpcHeader {
    /// Identifies the message.
    pub key: Key,
    /// A number that the client chooses for a request, and that the reply repeats.
    pub sequence: u32,
    /// The length of `sequence` on the wire. [`Width::Eight`] is written as four bytes.
    pub sequence_width: Width,
}

impl RpcHeader {
    /// The length of a header with a whole key and a 4-byte sequence number.
    pub const MAX_LEN: usize = 13;

    /// Reads the header at the front of `content`, and returns it with the body. Returns `None` if
    /// it is cut off, or if its first byte has an unknown version or length.
    #[inline]
    pub fn read(content: &[u8]) -> Option<(Self, &[u8])> {
        let (first, rest) = content.split_first()?;
        let sequence_width = Width::of_lowest_bits(first >> 4);
        let version = first & 0x0f;
        if version != 0 || sequence_width == Width::Eight {
            return None;
        }
        let (key, rest) = rest.split_at_checked(Width::of_lowest_bits(first >> 6).bytes())?;
        let (sequence, body) = rest.split_at_checked(sequence_width.bytes())?;
        let sequence = sequence.iter().rfold(0, |number, byte| number << 8 | u32::from(*byte));
        Some((Self { key: Key::from_bytes(key)?, sequence, sequence_width }, body))
    }

    /// Returns the header's bytes on the wire.
    #[inline]
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let sequence_width = self.sequence_width.min(Width::Four);
        let first = (self.key.width as u8) << 6 | (sequence_width as u8) << 4;
        let key = self.key.bytes.into_iter().take(self.key.width.bytes());
        let sequence = self.sequence.to_le_bytes().into_iter().take(sequence_width.bytes());
        [first].into_iter().chain(key).chain(sequence)
    }
}
