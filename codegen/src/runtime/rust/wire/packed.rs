//! Packed layouts: little-endian records laid end to end.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::error::{Error, ErrorKind};

/// A record, or a field of one.
pub trait Packed: Copy {
    /// Its length in a message, which for a record is never zero.
    const SIZE: usize;

    /// Takes a value from the front of `bytes`, which has at least `SIZE` of them.
    fn unpack(bytes: &mut &[u8]) -> Self;

    /// Appends the value to `buffer`.
    fn pack(&self, buffer: &mut Vec<u8>);
}

/// Takes a field from the front of a record.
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

/// The records of a packed message. It iterates and indexes them without allocating.
#[derive(Clone)]
pub struct Records<'a, T> {
    /// A whole number of records.
    bytes: &'a [u8],
    record: PhantomData<T>,
}

impl<'a, T: Packed> Records<'a, T> {
    #[doc(hidden)]
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        whole_records(bytes.len(), T::SIZE)?;
        let record = PhantomData;
        Ok(Self { bytes, record })
    }

    /// The record at `index`, counting from the first that has not been iterated over.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        let mut record = self.bytes.chunks_exact(T::SIZE).nth(index)?;
        Some(T::unpack(&mut record))
    }

    /// An iterator over the records that leaves this one as it is.
    pub fn iter(&self) -> Self {
        self.clone()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

/// Checks that `length` bytes are a whole number of records.
pub(crate) fn whole_records(length: usize, record_size: usize) -> Result<(), Error> {
    match length % record_size {
        0 => Ok(()),
        extra => Err(Error::new(ErrorKind::PartialRecord { length, record_size }, length - extra)),
    }
}

impl<T: Packed> Iterator for Records<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.bytes.split_off(..T::SIZE).map(|mut record| T::unpack(&mut record))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.bytes.len() / T::SIZE;
        (count, Some(count))
    }
}

impl<T: Packed> DoubleEndedIterator for Records<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let start = self.bytes.len().checked_sub(T::SIZE)?;
        self.bytes.split_off(start..).map(|mut record| T::unpack(&mut record))
    }
}

impl<T: Packed> ExactSizeIterator for Records<'_, T> {}

impl<T: Packed> FusedIterator for Records<'_, T> {}

impl<T: Packed + fmt::Debug> fmt::Debug for Records<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
