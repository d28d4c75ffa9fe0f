//! The values that pass from outputs to inputs, and the conversions between their types.

use std::fmt;

use manifold_contract::types::IoType;

/// Whether a value of type `from` converts to type `to`, and so may be sent to a port of that type.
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
    /// The number is NaN, or too large to store as thousandths in an `i64`.
    #[error("the number does not fit a Fixed")]
    Overflow,
    /// The text is longer than [`Text::MAX_BYTES`]. The field is its length in bytes.
    #[error("a Text has at most {} bytes, and this has {}", Text::MAX_BYTES, .0)]
    TextTooLong(usize),
    /// The value's type does not convert to the port's type.
    #[error("{from:?} does not convert to {to:?}")]
    Unreachable {
        /// The type of the value that was to be converted.
        from: IoType,
        /// The type of the port that the value was meant for.
        to: IoType,
    },
}

/// A fixed-point number with exactly three decimal places.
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

/// Converts a float to a `Fixed`, rounding to the nearest thousandth.
impl TryFrom<f64> for Fixed {
    type Error = ValueError;

    fn try_from(number: f64) -> Result<Self, ValueError> {
        let thousandths = (number * 1000.0).round();
        // The range excludes its end, because `i64::MAX as f64` rounds up to 2^63, which does not
        // fit in an `i64`.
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

/// A string that an output can send to an input. It has at most [`Text::MAX_BYTES`] bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(String);

impl Text {
    /// The maximum length of a `Text`, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 64;

    /// Creates a `Text` from a string.
    ///
    /// # Errors
    ///
    /// Returns [`ValueError::TextTooLong`] if `text` is longer than [`Text::MAX_BYTES`].
    pub fn new(text: impl Into<String>) -> Result<Self, ValueError> {
        let text = text.into();
        if text.len() > Self::MAX_BYTES {
            return Err(ValueError::TextTooLong(text.len()));
        }
        Ok(Self(text))
    }

    /// Returns the text as a string slice.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A value that passes through a port. There is one variant for each [`IoType`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A signal that carries no data.
    None,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A fixed-point number with three decimal places.
    Fixed(Fixed),
    /// An entity's id in the engine, or `None` for no entity. Converting it to a `Bool` gives
    /// whether there is an entity.
    Entity(Option<u64>),
    /// A key in the `manifold:tag` registry.
    Tag(String),
    /// A string of at most [`Text::MAX_BYTES`] bytes.
    Text(Text),
}

impl Value {
    /// Returns the [`IoType`] of this value.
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

    /// Converts the value for a port of type `to`.
    ///
    /// # Errors
    ///
    /// Fails if [`reaches`] is false for the two types, or if an `Int` is too large for a `Fixed`.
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
