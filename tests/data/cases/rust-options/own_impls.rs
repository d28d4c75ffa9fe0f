//! Impls that take the place of those that `boiler.json` omits. They differ from the generated
//! ones, so that a test can tell which were used.

use super::types::{Channel, Level};

/// The channel that a new value starts on.
pub const SPARE_CHANNEL: u8 = 9;

impl Default for Channel {
    fn default() -> Self {
        Self(SPARE_CHANNEL)
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(percent: u8) -> Result<Self, Self::Error> {
        match percent {
            0..50 => Ok(Self::Low),
            50..=100 => Ok(Self::High),
            _ => Err("not a percentage"),
        }
    }
}
