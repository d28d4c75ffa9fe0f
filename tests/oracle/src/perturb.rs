//! Makes slightly corrupted copies of a valid message.

use fastrand::Rng;

const EDGE_BYTES: [u8; 8] = [0, 1, 2, 0x7f, 0x80, 0x81, 0xc3, 0xff];

/// Returns copies of `bytes` that are truncated, extended, or changed at one position.
pub fn perturbations(rng: &mut Rng, bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut all = vec![[bytes, &[0]].concat()];
    for _ in 0..bytes.len().min(3) {
        let (before, rest) = bytes.split_at(rng.usize(..bytes.len()));
        let byte = rest[0];
        let after = &rest[1..];
        let edge = EDGE_BYTES[rng.usize(..EDGE_BYTES.len())];
        let replacements: [&[u8]; 6] = [
            &[],
            &[edge],
            &[edge, byte],
            &[byte.wrapping_add(1)],
            &[byte ^ (1 << rng.u8(..8))],
            &[byte | 0x80, 0], // An overlong varint of equal value, if `byte` ends a varint.
        ];
        all.push(before.to_vec());
        all.extend(replacements.map(|middle| [before, middle, after].concat()));
    }
    all
}
