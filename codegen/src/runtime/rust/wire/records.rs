//! An iterator over a packed message: a series of fixed-size records with nothing between them.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::error::Error;
use super::packed::{Packed, whole_records};

/// The records of a packed message (a series of fixed-size records). They can be iterated over and
/// indexed without allocating.
#[derive(Clone)]
pub struct Records<'a, T> {
    /// The bytes of the remaining records. The length is a multiple of the record size.
    pub(super) bytes: &'a [u8],
    record: PhantomData<T>,
}

impl<'a, T: Packed> Records<'a, T> {
    #[doc(hidden)]
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        whole_records(bytes.len(), T::SIZE)?;
        let record = PhantomData;
        Ok(Self { bytes, record })
    }

    /// Returns the record at `index` among those not yet iterated over, or `None` if `index` is out
    /// of range.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        let bytes = self.bytes.get(index.checked_mul(T::SIZE)?..)?;
        Self { bytes, record: PhantomData }.next()
    }

    /// Returns an iterator over the remaining records, without advancing `self`.
    pub fn iter(&self) -> Self {
        self.clone()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

impl<T: Packed> Iterator for Records<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let mut record;
        (record, self.bytes) = self.bytes.split_at_checked(T::SIZE)?;
        Some(T::unpack(&mut record))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.bytes.len().checked_div(T::SIZE).unwrap_or(0);
        (count, Some(count))
    }
}

impl<T: Packed> DoubleEndedIterator for Records<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let start = self.bytes.len().checked_sub(T::SIZE)?;
        let mut record;
        (self.bytes, record) = self.bytes.split_at_checked(start)?;
        Some(T::unpack(&mut record))
    }
}

impl<T: Packed> ExactSizeIterator for Records<'_, T> {}

impl<T: Packed> FusedIterator for Records<'_, T> {}

impl<T: Packed + fmt::Debug> fmt::Debug for Records<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
