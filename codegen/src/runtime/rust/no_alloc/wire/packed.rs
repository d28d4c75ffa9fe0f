//! Encoding and decoding packed layouts: fixed-size little-endian records with nothing between
//! them.

use super::error::{Error, ErrorKind};
use super::writer::Writer;

/// A type with a fixed-size little-endian encoding: a packed record, or a field of a packed record.
pub trait Packed: Copy {
    /// The encoded size in bytes. A record's size is never zero.
    const SIZE: usize;

    /// Reads a value from the front of `bytes` and advances the slice, which must hold at least
    /// `SIZE` bytes.
    fn unpack(bytes: &mut &[u8]) -> Self;

    /// Writes the value.
    fn pack(&self, out: &mut Writer<'_>);
}

/// Reads the next field of a packed record, and advances `bytes` past it.
#[inline(always)]
pub fn unpack<T: Packed>(bytes: &mut &[u8]) -> T {
    T::unpack(bytes)
}

macro_rules! packed_numbers {
    ($($type:ty),*) => {$(
        impl Packed for $type {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn unpack(bytes: &mut &[u8]) -> Self {
                let Some((field, rest)) = bytes.split_first_chunk() else { return Self::default() };
                *bytes = rest;
                Self::from_le_bytes(*field)
            }

            #[inline(always)]
            fn pack(&self, out: &mut Writer<'_>) {
                out.fixed(self.to_le_bytes());
            }
        }
    )*};
}

packed_numbers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128, f32, f64);

impl<T: Packed, const N: usize> Packed for [T; N] {
    const SIZE: usize = T::SIZE * N;

    #[inline]
    fn unpack(bytes: &mut &[u8]) -> Self {
        core::array::from_fn(|_| T::unpack(bytes))
    }

    #[inline]
    fn pack(&self, out: &mut Writer<'_>) {
        for entry in self {
            entry.pack(out);
        }
    }
}

impl<T: Packed + PartialEq> PartialEq for super::Records<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

#[cfg(feature = "defmt")]
impl<T: Packed + defmt::Format> defmt::Format for super::Records<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "[");
        for (index, record) in self.iter().enumerate() {
            if index > 0 {
                defmt::write!(f, ", ");
            }
            defmt::write!(f, "{}", record);
        }
        defmt::write!(f, "]");
    }
}

/// Checks that `length` bytes are a whole number of records.
#[inline]
pub(super) fn whole_records(length: usize, record_size: usize) -> Result<(), Error> {
    match length.checked_rem(record_size) {
        Some(extra @ 1..) => Err(Error::new(ErrorKind::PartialRecord, length.wrapping_sub(extra))),
        _ => Ok(()),
    }
}
