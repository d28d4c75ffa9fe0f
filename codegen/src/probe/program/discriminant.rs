//! Reads the discriminant of a value of any type.

use std::hash::{Hash, Hasher};
use std::mem;

use super::protocol::{Discriminant, Int};

/// Returns the discriminant of `value`, which is zero if `T` is not an enum.
///
/// `mem::Discriminant` is opaque, but it hashes as its integer. Unlike reading the source, this
/// accounts for `cfg`s, macros and constant expressions.
pub fn of<T>(value: &T) -> Discriminant {
    let mut seen = Discriminant { value: 0, repr: None };
    mem::discriminant(value).hash(&mut seen);
    seen
}

macro_rules! integers {
    ($($write:ident: $int:ty),*) => {$(
        fn $write(&mut self, value: $int) {
            let repr = Some(Int { signed: <$int>::MIN != 0, bits: <$int>::BITS });
            *self = Self { value: value.into(), repr };
        }
    )*};
}

impl Hasher for Discriminant {
    integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
    integers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64);

    fn write_isize(&mut self, value: isize) {
        self.value = value as i128;
    }

    fn write_usize(&mut self, value: usize) {
        self.value = value as i128;
    }

    fn write_i128(&mut self, value: i128) {
        self.value = value;
    }

    fn write_u128(&mut self, value: u128) {
        self.value = value as i128;
    }

    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        0
    }
}
