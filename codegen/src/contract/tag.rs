//! The tag on the wire that selects an enum's variant, or a case of an option or result.

use super::Int;
use crate::runtime::wire::Encode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub int: Int,
    pub number: i128,
}

impl Tag {
    pub fn index(index: usize) -> Self {
        Self { int: Int::U32, number: index as i128 }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        match self.int {
            int if !int.is_varint() => vec![self.number as u8],
            Int { signed: true, .. } => self.number.to_bytes(),
            Int { signed: false, .. } => self.number.cast_unsigned().to_bytes(),
        }
    }

    pub fn wire_length(self) -> usize {
        match self.int {
            int if !int.is_varint() => 1,
            Int { signed: true, .. } => self.number.encoded_len(),
            Int { signed: false, .. } => self.number.cast_unsigned().encoded_len(),
        }
    }
}
