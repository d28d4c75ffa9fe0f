//! `Copy` and `defmt::Format` for a server's error type, which only no-alloc crates implement.

use super::services::dispatch::DispatchError;

impl Copy for DispatchError {}

#[cfg(feature = "defmt")]
impl defmt::Format for DispatchError {
    fn format(&self, f: defmt::Formatter<'_>) {
        match self {
            Self::BadFrame(error) => defmt::write!(f, "BadFrame({})", error),
            Self::BadRpcHeader => defmt::write!(f, "BadRpcHeader"),
            Self::UnknownKey => defmt::write!(f, "UnknownKey"),
            Self::KeyTooSmall => defmt::write!(f, "KeyTooSmall"),
            Self::ResponseTooLong => defmt::write!(f, "ResponseTooLong"),
        }
    }
}
