//! Reading and writing the header of a service that has no `protocol`.

use core::num::NonZero;

use super::wire::Error;

/// The functions that generated code supplies for a service's own header.
#[derive(Clone, Copy, Debug)]
pub struct OwnHeader {
    /// Splits a frame's content into its header and its body.
    pub read: fn(&[u8]) -> Result<OwnFrame<'_>, Error>,
    /// Writes a header with this id and sequence number, as far as it fits. Returns its length.
    pub write: fn(u64, u64, &mut [u8]) -> usize,
    /// The greatest sequence number that a client uses. It is `None` if the header has no field for
    /// one.
    pub last_sequence: Option<u32>,
}

impl OwnHeader {
    /// For a service whose frames have no header.
    pub const NONE: Self = Self {
        read: |body| Ok(OwnFrame { id: 0, sequence: 0, body }),
        write: |_, _, _| 0,
        last_sequence: None,
    };
}

/// A frame whose header has been read. A field that the header lacks is zero.
#[derive(Clone, Copy, Debug)]
pub struct OwnFrame<'a> {
    /// The value of the `select` field.
    pub id: i128,
    /// The value of the `sequence` field.
    pub sequence: i128,
    /// The bytes after the header.
    pub body: &'a [u8],
}

/// The type of a header's `select` or `sequence` field.
pub trait HeaderField {
    /// Takes the low bits of `bits`. A nonzero type turns 0 into 1.
    fn from_bits(bits: u64) -> Self;

    /// Returns the field's value.
    fn widened(self) -> i128;
}

macro_rules! header_fields {
    ($($int:ty),*) => {$(
        impl HeaderField for $int {
            #[inline]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline]
            fn widened(self) -> i128 {
                self as i128
            }
        }

        impl HeaderField for NonZero<$int> {
            #[inline]
            fn from_bits(bits: u64) -> Self {
                Self::new(bits as $int).or(Self::new(1)).unwrap_or(Self::MAX)
            }

            #[inline]
            fn widened(self) -> i128 {
                self.get() as i128
            }
        }
    )*};
}

header_fields!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
