//! Encoding and decoding varints. Each byte holds seven bits of the integer, lowest bits first, and
//! every byte but the last has its top bit set.

use core::hint::select_unpredictable;

/// A mask that selects the top bit (a varint's continuation bit) of each byte of a `u64`.
pub(crate) const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// The `(value, length)` pair that means an invalid varint. No input is this long, so it cannot be
/// a real result. A pair is used because, unlike an `Option` of it, it is returned in registers.
const INVALID: (u64, usize) = (0, usize::MAX);

/// Decodes a varint of one or two bytes. Returns its value and length, or `None` if it is longer or
/// truncated.
#[inline]
pub(crate) fn decode_short(bytes: &[u8]) -> Option<(u64, usize)> {
    // Handle one-byte and two-byte varints without a branch, because the CPU would often mispredict
    // it.
    let first = *bytes.first()?;
    let more = first >> 7;
    let last = *bytes.get(usize::from(more))?;
    let high = u32::from(last & more.wrapping_neg()) << 7;
    (last < 0x80).then_some(((u32::from(first & 0x7f) | high).into(), 1 + usize::from(more)))
}

/// Decodes a varint of any length, for an integer type of `BITS` bits (at most 64). Returns its
/// value and length, or `INVALID`.
#[inline(never)]
pub(crate) fn decode_long<const BITS: u32>(bytes: &[u8]) -> (u64, usize) {
    let Some((word, rest)) = bytes.split_first_chunk() else {
        return decode_near_end::<BITS>(bytes);
    };
    let word = u64::from_le_bytes(*word);
    let last_bytes = !word & TOP_BITS;
    if last_bytes != 0 {
        let length = last_bytes.trailing_zeros() as usize / 8 + 1;
        return checked::<BITS>(gather(word & (last_bytes ^ (last_bytes - 1))), length);
    }
    // Handle nine-byte and ten-byte varints without a branch. Large values such as hashes take
    // either length at random, so the CPU would often mispredict it.
    let (ninth, tenth) = match rest {
        [ninth, tenth, ..] => (*ninth, select_unpredictable(*ninth < 0x80, 0, *tenth)),
        [ninth @ ..0x80] => (*ninth, 0),
        _ => return INVALID,
    };
    if BITS < 64 || tenth > 1 {
        return INVALID;
    }
    let value = gather(word) | (u64::from(ninth & 0x7f) << 56) | (u64::from(tenth) << 63);
    (value, 9 + usize::from(ninth >> 7))
}

/// Decodes a varint from an input of fewer than eight bytes. Returns its value and length, or
/// `INVALID`.
#[inline]
fn decode_near_end<const BITS: u32>(bytes: &[u8]) -> (u64, usize) {
    let mut value = 0;
    for (index, byte) in bytes.iter().enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * index);
        if *byte < 0x80 {
            return checked::<BITS>(value, index + 1);
        }
    }
    INVALID
}

#[inline]
fn checked<const BITS: u32>(value: u64, length: usize) -> (u64, usize) {
    let fits = length <= BITS.div_ceil(7) as usize && value.unbounded_shr(BITS) == 0;
    if fits { (value, length) } else { INVALID }
}

/// Decodes a varint for a 128-bit integer. Returns its value and length, or `None` if it is too
/// large or truncated.
pub(crate) fn decode_128(bytes: &[u8]) -> Option<(u128, usize)> {
    let last = bytes.iter().take(19).position(|byte| *byte < 0x80)?;
    let value = bytes[..=last]
        .iter()
        .rev()
        .try_fold(0, |value: u128, byte| Some(value.checked_mul(0x80)? | u128::from(byte & 0x7f)));
    Some((value?, last + 1))
}

/// Concatenates the low seven bits of each byte of `word` into a 56-bit value.
#[inline]
fn gather(word: u64) -> u64 {
    let word = (word & 0x007f_007f_007f_007f) | ((word & 0x7f00_7f00_7f00_7f00) >> 1);
    let word = (word & 0x0000_3fff_0000_3fff) | ((word & 0x3fff_0000_3fff_0000) >> 2);
    (word & 0x0000_0000_0fff_ffff) | ((word & 0x0fff_ffff_0000_0000) >> 4)
}

/// Spreads the low 56 bits of `value` over eight bytes, seven bits to a byte. This is the inverse
/// of [`gather`].
#[inline]
fn scatter(value: u64) -> u64 {
    let word = (value & 0x0000_0000_0fff_ffff) | ((value << 4) & 0x0fff_ffff_0000_0000);
    let word = (word & 0x0000_3fff_0000_3fff) | ((word << 2) & 0x3fff_0000_3fff_0000);
    (word & 0x007f_007f_007f_007f) | ((word << 1) & 0x7f00_7f00_7f00_7f00)
}

/// Returns the number of bytes in the varint encoding of `value`.
#[inline]
pub(crate) fn length(value: u64) -> usize {
    ((value | 1).ilog2() as usize * 9 + 73) / 64 // Equals `ilog2 / 7 + 1` up to 63.
}

/// Encodes `value` as a varint at the front of an array. Returns the array and the number of bytes
/// used.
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
