//! Implements `Refers` for the `heapless` collections, to find the strings in them that must be
//! keys of a data registry (a keyed set of hand-written RON files).

use heapless::index_set::FnvIndexSet;
use heapless::{LinearMap, String, Vec};

use super::data::{Refers, Walk};

impl<const N: usize> Refers for String<N> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.text(self)
    }
}

impl<T: Refers, const N: usize> Refers for Vec<T, N> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        out.entries(self)
    }
}

impl<T: Refers, const N: usize> Refers for FnvIndexSet<T, N> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, Walk::unordered)
    }
}

impl<K: Refers + Eq, V: Refers, const N: usize> Refers for LinearMap<K, V, N> {
    fn walk<'v>(&'v self, out: Walk<'v>) -> Walk<'v> {
        self.iter().fold(out, |out, (key, value)| out.unordered(key).unordered(value))
    }
}
