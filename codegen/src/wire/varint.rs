//! Varints: seven bits a byte, lowest first, with the top bit set on all but the last byte.

use super::error::ErrorKind;

/// The top bit of each byte of a word.
pub(crate) const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// Decodes a varint of a type `bits` wide, a byte at a time. Returns its value and length.
pub(crate) fn decode(bytes: &[u8], bits: u32) -> Result<(u128, usize), ErrorKind> {
    let mut value = 0;
    for (index, shift) in (0..bits).step_by(7).enumerate() {
        let byte = *bytes.get(index).ok_or(ErrorKind::UnexpectedEnd)?;
        let room = bits - shift;
        if room < 7 && byte >> room != 0 {
            break;
        }
        value |= u128::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok((value, index + 1));
        }
    }
    Err(ErrorKind::BadVarint)
}

/// Decodes a varint of up to 64 bits a word at a time, or gives up and leaves it to [`decode`].
#[inline]
pub(crate) fn decode_by_word(bytes: &[u8], bits: u32) -> Option<(u64, usize)> {
    let (word, rest) = bytes.split_first_chunk()?;
    let word = u64::from_le_bytes(*word);
    let last_bytes = !word & TOP_BITS;
    if last_bytes != 0 {
        let length = last_bytes.trailing_zeros() / 8 + 1;
        let value = gather(word & (last_bytes ^ (last_bytes - 1)));
        let fits = bits == 64 || (length <= bits.div_ceil(7) && value >> bits == 0);
        return fits.then_some((value, length as usize));
    }
    // Hashes take nine or ten bytes at random, so tell the two apart without a branch.
    let [ninth, tenth] = *rest.first_chunk()?;
    let more = ninth >> 7;
    let tenth = tenth * more;
    let value = gather(word) | (u64::from(ninth & 0x7f) << 56) | (u64::from(tenth) << 63);
    (bits == 64 && tenth <= 1).then_some((value, 9 + usize::from(more)))
}

/// Joins the low seven bits of each byte.
#[inline]
fn gather(word: u64) -> u64 {
    let word = (word & 0x007f_007f_007f_007f) | ((word & 0x7f00_7f00_7f00_7f00) >> 1);
    let word = (word & 0x0000_3fff_0000_3fff) | ((word & 0x3fff_0000_3fff_0000) >> 2);
    (word & 0x0000_0000_0fff_ffff) | ((word & 0x0fff_ffff_0000_0000) >> 4)
}

/// The inverse of [`gather`], for the low 56 bits.
#[inline]
fn scatter(value: u64) -> u64 {
    let word = (value & 0x0000_0000_0fff_ffff) | ((value << 4) & 0x0fff_ffff_0000_0000);
    let word = (word & 0x0000_3fff_0000_3fff) | ((word << 2) & 0x3fff_0000_3fff_0000);
    (word & 0x007f_007f_007f_007f) | ((word << 1) & 0x7f00_7f00_7f00_7f00)
}

/// The length of the varint of `value`.
#[inline]
pub(crate) fn length(value: u64) -> usize {
    ((value | 1).ilog2() as usize * 9 + 73) / 64 // Equals `ilog2 / 7 + 1` up to 63.
}

/// Encodes `value` into the front of a block. Returns the block and the length used.
#[inline]
pub(crate) fn encode(value: u64) -> ([u8; 10], usize) {
    let length = length(value);
    let continued = TOP_BITS.unbounded_shr(8 * 9u32.saturating_sub(length as u32));
    let mut block = [0; 10];
    block[..8].copy_from_slice(&(scatter(value) | continued).to_le_bytes());
    block[8] = (value >> 56) as u8; // Bit 63 doubles as this byte's top bit.
    block[9] = 1;
    (block, length)
}
