//! `defmt` for the error of `TryFrom`, whose own file a crate with a heap has too.

use super::repr::UnknownValue;

impl<T: defmt::Format> defmt::Format for UnknownValue<T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "unknown value {} of {=str}", self.value, self.type_name);
    }
}
