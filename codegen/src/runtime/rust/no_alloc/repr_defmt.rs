//! `defmt::Format` for `UnknownValue`. It is not in `repr.rs`, because the heap runtime shares that
//! file and has no `defmt` feature.

use super::repr::UnknownValue;

impl<T: defmt::Format> defmt::Format for UnknownValue<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "unknown value {} of {=str}", self.value, self.type_name);
    }
}
