//! Flags: an unsigned integer whose bits have names.

use super::{Checked, Int, Item, Shape};

#[derive(Clone, Debug)]
pub struct Flags {
    pub int: Int,
    /// The named bits in the contract's order, which is also their order in JSON.
    pub list: Vec<Flag>,
}

#[derive(Clone, Debug)]
pub struct Flag {
    pub item: Item,
    pub bit: u32,
}

impl Flag {
    pub fn mask(&self) -> u128 {
        1 << self.bit
    }
}

impl Flags {
    /// Returns the flags that are set in `bits`, and the remaining bits, which have no name.
    pub fn split(&self, bits: u128) -> (impl Iterator<Item = &Flag>, u128) {
        let unnamed = self.list.iter().fold(bits, |rest, flag| rest & !flag.mask());
        (self.list.iter().filter(move |flag| bits & flag.mask() != 0), unnamed)
    }
}

impl Checked {
    /// The flags that `shape` is, directly or inside aliases and newtypes.
    pub fn flags_of<'c>(&'c self, shape: &'c Shape) -> Option<&'c Flags> {
        self.newtype_chain(shape).find_map(|shape| self[shape.type_id()?].flags.as_ref())
    }
}
