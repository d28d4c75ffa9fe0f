//! Integers: their ranges, and how each is written.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub signed: bool,
    pub bits: u32,
    pub kind: IntKind,
    pub nonzero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntKind {
    /// A varint, or one byte as it is.
    Usual,
    /// A 64-bit varint, of which a target may take fewer bits.
    Size,
    LittleEndian,
    BigEndian,
}

impl Int {
    pub const U32: Self = Self::new(false, 32);

    pub const fn new(signed: bool, bits: u32) -> Self {
        Self { signed, bits, kind: IntKind::Usual, nonzero: false }
    }

    /// The integers that a contract's own type may take the name of, as in `usize` and `u32le`.
    pub fn with_weak_names() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|signed| {
            let orders = [IntKind::LittleEndian, IntKind::BigEndian];
            let fixed =
                [16, 32, 64, 128].into_iter().flat_map(move |bits| orders.map(|kind| (bits, kind)));
            let all = fixed.chain([(64, IntKind::Size)]);
            all.map(move |(bits, kind)| Self { kind, ..Self::new(signed, bits) })
        })
    }

    /// The varint of the same range, with zero.
    pub fn usual(self) -> Self {
        Self::new(self.signed, self.bits)
    }

    /// Whether it has its full width in a schema payload, though it is wider than a byte.
    pub fn is_fixed(self) -> bool {
        matches!(self.kind, IntKind::LittleEndian | IntKind::BigEndian)
    }

    /// A one-byte integer is written as it is.
    pub fn is_varint(self) -> bool {
        self.bits > 8 && !self.is_fixed()
    }

    pub fn max(self) -> u128 {
        u128::MAX >> (128 - self.bits + u32::from(self.signed))
    }

    pub fn min(self) -> i128 {
        if self.signed { i128::MIN >> (128 - self.bits) } else { 0 }
    }

    pub fn holds(self, number: i128) -> bool {
        number >= self.min() && u128::try_from(number).ok().is_none_or(|it| it <= self.max())
    }

    /// The range that every target of 32 bits or more can hold.
    pub fn portable(self) -> Self {
        if self.kind == IntKind::Size { Self::new(self.signed, 32) } else { self }
    }

    /// Whether each of its values is also one of `wider`, with the same bytes.
    pub fn widens_to(self, wider: Self) -> bool {
        let has_room = if self.is_varint() && wider.is_varint() {
            self.bits <= wider.bits
        } else {
            (self.bits, self.kind) == (wider.bits, wider.kind)
        };
        has_room && self.signed == wider.signed && (self.nonzero || !wider.nonzero)
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.signed { 'i' } else { 'u' };
        let bits = self.bits;
        match self.kind {
            _ if self.nonzero => write!(f, "nonzero<{}>", Self { nonzero: false, ..*self }),
            IntKind::Usual => write!(f, "{sign}{bits}"),
            IntKind::Size => write!(f, "{sign}size"),
            IntKind::LittleEndian => write!(f, "{sign}{bits}le"),
            IntKind::BigEndian => write!(f, "{sign}{bits}be"),
        }
    }
}
