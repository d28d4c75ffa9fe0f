//! The values that pass through ports, and which types reach which.

use std::fmt;

use manifold_contract::types::IoType;

/// Whether a value of type `from` may be given to a port of type `to`.
pub fn reaches(from: IoType, to: IoType) -> bool {
    from == to
        || matches!(
            (from, to),
            (IoType::Int, IoType::Fixed) | (IoType::Entity, IoType::Bool) | (_, IoType::None)
        )
}

/// Why a value could not be made or converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// The number is too large for thousandths in 64 bits, or is no number.
    #[error("the number does not fit a Fixed")]
    Overflow,
    /// The text has this many bytes, which is more than [`Text::MAX_BYTES`].
    #[error("a Text has at most {} bytes, and this has {}", Text::MAX_BYTES, .0)]
    TextTooLong(usize),
    /// The value's type does not reach the port's.
    #[error("{from:?} does not convert to {to:?}")]
    Unreachable {
        /// The value's type.
        from: IoType,
        /// The port's type.
        to: IoType,
    },
}

/// A decimal with exactly three places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed {
    /// The number times 1000.
    pub thousandths: i64,
}

impl TryFrom<i64> for Fixed {
    type Error = ValueError;

    fn try_from(whole: i64) -> Result<Self, ValueError> {
        let thousandths = whole.checked_mul(1000).ok_or(ValueError::Overflow)?;
        Ok(Self { thousandths })
    }
}

/// Rounds to the nearest thousandth.
impl TryFrom<f64> for Fixed {
    type Error = ValueError;

    fn try_from(number: f64) -> Result<Self, ValueError> {
        let thousandths = (number * 1000.0).round();
        // `i64::MAX` rounds up as a float, so the range must exclude it.
        let fits = (i64::MIN as f64..i64::MAX as f64).contains(&thousandths);
        fits.then_some(Self { thousandths: thousandths as i64 }).ok_or(ValueError::Overflow)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.thousandths < 0 { "-" } else { "" };
        let size = self.thousandths.unsigned_abs();
        write!(f, "{sign}{}.{:03}", size / 1000, size % 1000)
    }
}

/// A string that is short enough for a port.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(String);

impl Text {
    /// The most bytes of UTF-8 that one may have.
    pub const MAX_BYTES: usize = 64;

    /// Checks the length of `text`.
    ///
    /// # Errors
    ///
    /// [`ValueError::TextTooLong`].
    pub fn new(text: impl Into<String>) -> Result<Self, ValueError> {
        let text = text.into();
        if text.len() > Self::MAX_BYTES {
            return Err(ValueError::TextTooLong(text.len()));
        }
        Ok(Self(text))
    }

    /// The string.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A value of each [`IoType`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// No value.
    None,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A number in thousandths.
    Fixed(Fixed),
    /// The engine's id of an entity, or nobody. As a `Bool` it says whether there is one.
    Entity(Option<u64>),
    /// The key of a tag.
    Tag(String),
    /// A short string.
    Text(Text),
}

impl Value {
    /// The value's type.
    pub fn io_type(&self) -> IoType {
        match self {
            Self::None => IoType::None,
            Self::Bool(_) => IoType::Bool,
            Self::Int(_) => IoType::Int,
            Self::Fixed(_) => IoType::Fixed,
            Self::Entity(_) => IoType::Entity,
            Self::Tag(_) => IoType::Tag,
            Self::Text(_) => IoType::Text,
        }
    }

    /// The value as a port of type `to` takes it.
    ///
    /// # Errors
    ///
    /// When its type does not [reach](reaches) `to`, or an `Int` is too large for a `Fixed`.
    pub fn convert(self, to: IoType) -> Result<Self, ValueError> {
        let from = self.io_type();
        match (self, to) {
            _ if !reaches(from, to) => Err(ValueError::Unreachable { from, to }),
            (_, IoType::None) => Ok(Self::None),
            (Self::Int(whole), IoType::Fixed) => whole.try_into().map(Self::Fixed),
            (Self::Entity(entity), IoType::Bool) => Ok(Self::Bool(entity.is_some())),
            (same, _) => Ok(same),
        }
    }
}
