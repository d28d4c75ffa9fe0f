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
    /// Postcard's own encoding: a varint, or a plain byte for `u8` and `i8`.
    Usual,
    /// `usize` or `isize`: a 64-bit varint, which a 32-bit target refuses if the number does not
    /// fit.
    Size,
    LittleEndian,
    BigEndian,
}

impl Int {
    pub const U32: Self = Self::new(false, 32);

    pub const fn new(signed: bool, bits: u32) -> Self {
        Self { signed, bits, kind: IntKind::Usual, nonzero: false }
    }

    /// The built-in integers whose names are not reserved: `usize`, `isize`, and fixed-width ones
    /// such as `u32le`. A contract may define its own type with one of these names.
    pub fn with_weak_names() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|signed| {
            let orders = [IntKind::LittleEndian, IntKind::BigEndian];
            let fixed =
                [16, 32, 64, 128].into_iter().flat_map(move |bits| orders.map(|kind| (bits, kind)));
            let all = fixed.chain([(64, IntKind::Size)]);
            all.map(move |(bits, kind)| Self { kind, ..Self::new(signed, bits) })
        })
    }

    /// The plain integer of the same width and sign, such as `u32` for `nonzero<u32le>`.
    pub fn usual(self) -> Self {
        Self::new(self.signed, self.bits)
    }

    /// Whether the integer has a fixed width and byte order, as `u32le` does.
    pub fn is_fixed(self) -> bool {
        matches!(self.kind, IntKind::LittleEndian | IntKind::BigEndian)
    }

    /// Whether the integer is written as a varint. `u8`, `i8` and fixed-width integers are not.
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

    /// Returns `u32` for `usize` and `i32` for `isize`, whose values fit on every target of 32 bits
    /// or more. Any other integer is returned unchanged.
    pub fn portable(self) -> Self {
        if self.kind == IntKind::Size { Self::new(self.signed, 32) } else { self }
    }

    /// Whether every value of this integer is also a value of `wider`, with the same bytes.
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
