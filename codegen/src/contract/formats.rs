//! Ranges of format versions. An envelope (a payload that starts with its format's version number)
//! supports one range, and each of its fields and variants exists in a range of its own.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Envelope {
    pub oldest: u16,
    pub current: u16,
}

impl std::fmt::Display for Envelope {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} to {}", self.oldest, self.current)
    }
}

impl Envelope {
    /// The range of every possible format version, for use where no payload restricts the versions.
    pub const ALL: Self = Self { oldest: 0, current: Formats::NEWEST };

    pub fn has(self, format: u16) -> bool {
        (self.oldest..=self.current).contains(&format)
    }

    /// The format numbers that are in both ranges, or `None` if the ranges do not overlap.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let oldest = self.oldest.max(other.oldest);
        let current = self.current.min(other.current);
        (oldest <= current).then_some(Self { oldest, current })
    }

    /// Narrows this range of formats to those in which a field or variant exists. `member` holds
    /// the `added_in` and `removed_in` of that field or variant. Returns `None` if no format is
    /// left.
    pub fn having(self, member: Formats) -> Option<Self> {
        let current = member.removed_in.map_or(Some(Formats::NEWEST), |at| at.checked_sub(1))?;
        self.shared_with(Self { oldest: member.added_in.unwrap_or(0), current })
    }
}

/// The envelope formats in which a field or variant exists: from `added_in` up to, but not
/// including, `removed_in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Formats {
    pub added_in: Option<u16>,
    pub removed_in: Option<u16>,
}

impl Formats {
    /// A stand-in for "the latest format version", at least as high as any real one. It selects the
    /// current format of a versioned payload, and the only format of an unversioned one.
    pub const NEWEST: u16 = u16::MAX;

    pub fn is_marked(self) -> bool {
        self != Self::default()
    }

    /// Yields `added_in` and then `removed_in`, skipping either if it is not set. These are the
    /// format numbers at which the field or variant appears or disappears.
    pub fn marks(self) -> impl Iterator<Item = u16> {
        self.added_in.into_iter().chain(self.removed_in)
    }

    pub fn overlaps(self, other: Self) -> bool {
        Envelope::ALL.having(self).and_then(|formats| formats.having(other)).is_some()
    }

    pub fn has(self, format: u16) -> bool {
        self.added_in.is_none_or(|added| added <= format)
            && self.removed_in.is_none_or(|removed| format < removed)
    }
}
