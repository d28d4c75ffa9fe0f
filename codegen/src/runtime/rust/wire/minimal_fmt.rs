//! Formatting characters and numbers for error messages, using only `write_str`.
//!
//! Once these functions are inlined into `to_string`, a small wasm module needs no vtable for
//! `fmt::Write`.

use core::fmt::{Formatter, Result};

#[inline(always)]
pub(super) fn write_ascii(byte: u8, f: &mut Formatter<'_>) -> Result {
    f.write_str(char::from(byte & 0x7f).encode_utf8(&mut [0]))
}

#[inline(always)]
pub(super) fn write_number(number: u64, f: &mut Formatter<'_>) -> Result {
    let mut divisor = 1;
    while number / 10 >= divisor {
        divisor *= 10;
    }
    while let Some(leading) = number.checked_div(divisor) {
        write_ascii(b'0' + (leading % 10) as u8, f)?;
        divisor /= 10;
    }
    Ok(())
}
