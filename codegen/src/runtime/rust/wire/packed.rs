//! Encoding and decoding packed layouts: fixed-size little-endian records with nothing between
//! them.

use alloc::vec::Vec;

use super::error::{Error, ErrorKind};

/// A type with a fixed-size little-endian encoding: a packed record, or a field of a packed record.
pub trait Packed: Copy {
    /// The encoded size in bytes. A record's size is never zero.
    const SIZE: usize;

    /// Reads a value from the front of `bytes` and advances the slice, which must hold at least
    /// `SIZE` bytes.
    fn unpack(bytes: &mut &[u8]) -> Self;

    /// Appends the value to `buffer`.
    fn pack(&self, buffer: &mut Vec<u8>);
}

/// Reads the next field of a packed record, and advances `bytes` past it.
#[inline]
pub fn unpack<T: Packed>(bytes: &mut &[u8]) -> T {
    T::unpack(bytes)
}

/// Appends `records` to `buffer`.
pub fn pack_all<T: Packed>(records: &[T], buffer: &mut Vec<u8>) {
    buffer.reserve(records.len() * T::SIZE);
    records.iter().for_each(|record| record.pack(buffer));
}

macro_rules! packed_numbers {
    ($($type:ty),*) => {$(
        impl Packed for $type {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn unpack(bytes: &mut &[u8]) -> Self {
                let (field, rest) = bytes.split_first_chunk().expect("a record holds all its fields");
                *bytes = rest;
                Self::from_le_bytes(*field)
            }

            #[inline]
            fn pack(&self, buffer: &mut Vec<u8>) {
                buffer.extend_from_slice(&self.to_le_bytes());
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
    fn pack(&self, buffer: &mut Vec<u8>) {
        self.iter().for_each(|entry| entry.pack(buffer));
    }
}

/// Checks that `length` bytes are a whole number of records.
pub(crate) fn whole_records(length: usize, record_size: usize) -> Result<(), Error> {
    match length % record_size {
        0 => Ok(()),
        extra => Err(Error::new(ErrorKind::PartialRecord { length, record_size }, length - extra)),
    }
}
