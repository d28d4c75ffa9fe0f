//! Writing an error's text with `write_str` alone.
//!
//! Once these are inlined into `to_string`, a small guest needs no table of a writer's methods.

use core::fmt::{Formatter, Result};

#[inline(always)]
pub(super) fn write_ascii(byte: u8, f: &mut Formatter<'_>) -> Result {
    f.write_str(char::from(byte & 0x7f).encode_utf8(&mut [0]))
}

#[inline(always)]
pub(super) fn write_number(number: u64, f: &mut Formatter<'_>) -> Result {
    let mut place = 1;
    while number / 10 >= place {
        place *= 10;
    }
    while let Some(leading) = number.checked_div(place) {
        write_ascii(b'0' + (leading % 10) as u8, f)?;
        place /= 10;
    }
    Ok(())
}
