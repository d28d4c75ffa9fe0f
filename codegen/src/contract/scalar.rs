//! The shapes that have no parts: numbers, `bool`, `char` and `string`.

use std::fmt;

use super::{Int, IntKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int(Int),
    F32,
    F64,
    Char,
    String,
}

impl Scalar {
    pub const U8: Self = Self::int(false, 8);
    pub const U16: Self = Self::int(false, 16);

    pub const NAMED: [(&str, Self); 15] = [
        ("bool", Self::Bool),
        ("u8", Self::U8),
        ("u16", Self::U16),
        ("u32", Self::int(false, 32)),
        ("u64", Self::int(false, 64)),
        ("u128", Self::int(false, 128)),
        ("i8", Self::int(true, 8)),
        ("i16", Self::int(true, 16)),
        ("i32", Self::int(true, 32)),
        ("i64", Self::int(true, 64)),
        ("i128", Self::int(true, 128)),
        ("f32", Self::F32),
        ("f64", Self::F64),
        ("char", Self::Char),
        ("string", Self::String),
    ];

    const fn int(signed: bool, bits: u32) -> Self {
        Self::Int(Int::new(signed, bits))
    }

    pub fn as_int(self) -> Option<Int> {
        match self {
            Self::Int(int) => Some(int),
            Self::Bool | Self::F32 | Self::F64 | Self::Char | Self::String => None,
        }
    }

    pub fn is_float(self) -> bool {
        match self {
            Self::F32 | Self::F64 => true,
            Self::Bool | Self::Int(_) | Self::Char | Self::String => false,
        }
    }

    /// The length of this scalar's shortest encoding, and of its longest if there is a limit.
    pub fn wire_lengths(self) -> (usize, Option<usize>) {
        match self {
            Self::Int(int) if int.is_varint() => (1, Some(int.bits.div_ceil(7) as usize)),
            Self::Int(int) => (int.bits as usize / 8, Some(int.bits as usize / 8)),
            Self::Bool => (1, Some(1)),
            Self::F32 => (4, Some(4)),
            Self::F64 => (8, Some(8)),
            Self::Char => (2, Some(5)),
            Self::String => (1, None),
        }
    }

    /// Whether every value of this scalar is also a value of `wider`, with the same bytes.
    pub fn widens_to(self, wider: Self) -> bool {
        match self {
            Self::Int(int) => wider.as_int().is_some_and(|wider| int.widens_to(wider)),
            Self::Char => wider == Self::String,
            Self::Bool | Self::F32 | Self::F64 | Self::String => false,
        }
    }

    /// The size of this scalar in a packed (fixed-width, little-endian) record, or `None` if such a
    /// record cannot hold it.
    pub fn packed_size(self) -> Option<usize> {
        match self {
            Self::Int(int) => {
                let is_plain = matches!(int.kind, IntKind::Usual | IntKind::LittleEndian);
                (is_plain && !int.nonzero).then_some(int.bits as usize / 8)
            }
            Self::F32 => Some(4),
            Self::F64 => Some(8),
            Self::Bool | Self::Char | Self::String => None,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(int) = self.as_int() {
            return int.fmt(f);
        }
        let named = Self::NAMED.iter().find(|(_, scalar)| scalar == self);
        f.write_str(named.ok_or(fmt::Error)?.0)
    }
}
