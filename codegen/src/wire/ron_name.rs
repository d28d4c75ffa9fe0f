//! How a contract's names are written in RON.

use alloc::format;
use alloc::string::String;

/// `name`, as a raw identifier if it is no plain one.
pub(crate) fn ron_name(name: &str) -> String {
    let is_plain = !name.contains('-') && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_plain { name.into() } else { format!("r#{name}") }
}
