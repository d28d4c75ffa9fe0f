//! The error from converting an integer to an enum that has a `repr`.

use core::fmt;

/// The error for an integer that is not the value of any variant of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownValue<T> {
    /// The enum's name in the contract.
    pub type_name: &'static str,
    /// The integer that could not be converted.
    pub value: T,
}

impl<T: fmt::Display> fmt::Display for UnknownValue<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown value {} of {}", self.value, self.type_name)
    }
}

impl<T: fmt::Debug + fmt::Display> core::error::Error for UnknownValue<T> {}
