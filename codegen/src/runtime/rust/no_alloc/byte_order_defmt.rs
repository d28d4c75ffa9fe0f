//! `defmt::Format` for `LittleEndian` and `BigEndian` integers, which print as plain numbers.

use super::byte_order::{BigEndian, LittleEndian};

impl<T: defmt::Format> defmt::Format for LittleEndian<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.0.format(f);
    }
}

impl<T: defmt::Format> defmt::Format for BigEndian<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.0.format(f);
    }
}
