//! Counting what a value takes against the memory limit.

use super::depth::apart;
use super::error::Error;
use super::fault;
use super::format::Format;
use super::reader::Reader;

/// What a value that takes no memory counts as, so that the limit also bounds the time to build it.
pub(crate) const SIZELESS_VALUE: usize = 8;

/// The most nodes of a `BTreeMap` with `count` entries of `size` bytes, and the size of each.
///
/// A node has room for 11 entries and 14 words, and all but the root hold at least 5 entries.
pub(crate) const fn map_nodes(count: usize, size: usize) -> (usize, usize) {
    (count.div_ceil(5), 11 * size + 14 * size_of::<usize>())
}

impl<F: Format> Reader<'_, F> {
    /// Counts `count` values of `size` bytes.
    #[inline]
    pub(crate) fn charge(&mut self, count: usize, size: usize) -> Result<(), Error> {
        match count.checked_mul(size).and_then(|total| self.memory_left.checked_sub(total)) {
            Some(left) => self.memory_left = left,
            None => return Err(self.out_of_memory()),
        }
        Ok(())
    }

    /// Takes back the charge for memory that is freed.
    pub(crate) fn refund(&mut self, bytes: usize) {
        self.memory_left += bytes;
    }

    /// Counts the nodes of a `BTreeMap`.
    #[inline]
    pub(crate) fn charge_map<K, V>(&mut self, count: usize) -> Result<(), Error> {
        let (nodes, size) = map_nodes(count, size_of::<(K, V)>());
        self.charge(nodes, size)
    }

    /// Counts those of a `T`'s `parts` that take no memory: at least the ones that it has no byte for.
    #[inline]
    pub fn charge_sizeless<T>(&mut self, parts: usize) -> Result<(), Error> {
        self.charge(parts.saturating_sub(size_of::<T>()), SIZELESS_VALUE)
    }

    /// Builds the default of the member `name`, which the format lacks and which takes `bytes`.
    #[inline]
    pub fn fill<T>(
        &mut self,
        name: &str,
        bytes: usize,
        default: impl FnOnce() -> T,
    ) -> Result<T, Error> {
        self.within(name, |r| r.charge(1, bytes))?;
        Ok(apart(default))
    }

    #[inline]
    pub(crate) fn out_of_memory(&self) -> Error {
        fault::too_much_memory(self.rest())
    }
}
