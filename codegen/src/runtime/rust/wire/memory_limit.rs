//! Counting a decoded value's memory against the memory limit.

use super::depth::in_own_frame;
use super::error::Error;
use super::format::Format;
use super::read_error;
use super::reader::Reader;

/// The number of bytes that each zero-sized value counts as against the memory limit. Such values
/// use no memory, but counting them bounds the time spent building them.
pub(crate) const ZERO_SIZED_COST: usize = 8;

/// What building a field's default counts against the memory limit.
#[derive(Clone, Copy, Debug)]
pub struct MemoryCost {
    /// The bytes that the default allocates, plus a fixed number for each zero-sized value in it.
    pub bytes: usize,
}

/// Returns the maximum number of nodes in a `BTreeMap` with `count` entries of `size` bytes, and
/// the size of one node.
///
/// A node holds up to 11 entries and 14 words of overhead. Every node except the root holds at
/// least 5 entries.
pub(crate) const fn map_nodes(count: usize, size: usize) -> (usize, usize) {
    (count.div_ceil(5), 11 * size + 14 * size_of::<usize>())
}

impl<F: Format> Reader<'_, F> {
    /// Counts `count` values of `size` bytes each against the memory limit.
    #[inline]
    pub(crate) fn charge(&mut self, count: usize, size: usize) -> Result<(), Error> {
        match count.checked_mul(size).and_then(|total| self.memory_left.checked_sub(total)) {
            Some(left) => self.memory_left = left,
            None => return Err(self.out_of_memory()),
        }
        Ok(())
    }

    /// Adds `bytes` back to the memory that decoding may still use, after a temporary allocation is
    /// freed.
    pub(crate) fn refund(&mut self, bytes: usize) {
        self.memory_left += bytes;
    }

    /// Counts the nodes of a `BTreeMap` with `count` entries against the memory limit.
    #[inline]
    pub(crate) fn charge_map<K, V>(&mut self, count: usize) -> Result<(), Error> {
        let (nodes, size) = map_nodes(count, size_of::<(K, V)>());
        self.charge(nodes, size)
    }

    /// Counts the zero-sized values inside a `T` against the memory limit, to bound the time spent
    /// building them. `parts` is the number of values in a `T`, such as an array's length. Every
    /// value that is not zero-sized takes at least a byte, so at least `parts - size_of::<T>()` are
    /// zero-sized. For `[(); 1000]`, that is all 1000.
    #[inline]
    pub fn charge_zero_sized<T>(&mut self, parts: usize) -> Result<(), Error> {
        self.charge(parts.saturating_sub(size_of::<T>()), ZERO_SIZED_COST)
    }

    /// Returns `default()` as the value of the field `name`, which is absent from the version of
    /// the payload that is being read. First counts the default's `cost` against the memory limit.
    #[inline]
    pub fn fill<T>(
        &mut self,
        name: &str,
        cost: MemoryCost,
        default: impl FnOnce() -> T,
    ) -> Result<T, Error> {
        self.within(name, |r| r.charge(1, cost.bytes))?;
        Ok(in_own_frame(default))
    }

    #[inline]
    pub(crate) fn out_of_memory(&self) -> Error {
        read_error::too_much_memory(self.rest())
    }
}
