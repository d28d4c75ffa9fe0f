//! The keywords of the shape syntax, such as `list` and `u8`, and the arguments that each takes in
//! angle brackets.

use std::fmt;
use std::sync::LazyLock;

use crate::check::limits;
use crate::contract::{Int, Scalar};

/// The reserved words that are not scalars.
///
/// Never add to this list, since an existing contract may have a type with the new name. Other
/// keywords, such as `unit`, `set` and `usize`, are not reserved: a type of the same name shadows
/// them.
pub const CONSTRUCTORS: [&str; 7] = ["bytes", "option", "list", "map", "array", "tuple", "pending"];

/// The reserved words, which cannot name a type or a constant.
pub fn built_in_words<'a>() -> impl Iterator<Item = &'a str> {
    let scalars = Scalar::NAMED.into_iter().map(|(name, _)| name);
    scalars.chain(CONSTRUCTORS)
}

/// A built-in word that starts a shape. A new variant must also be listed in `KEYWORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    /// A scalar that never takes angle brackets, such as `u8` or `bool`. `string` and `nonzero`
    /// have their own variants.
    Scalar(Scalar),
    String,
    Bytes,
    Unit,
    Option,
    Result,
    NonZero,
    List,
    Set,
    Map,
    Array,
    Tuple,
}

/// Every keyword with its spelling, in the order in which error messages suggest them.
static KEYWORDS: LazyLock<Vec<(String, Keyword)>> = LazyLock::new(|| {
    use Keyword::{Array, Bytes, List, Map, NonZero, Result, Set, String, Tuple, Unit};
    let scalars = Scalar::NAMED.into_iter().map(|(_, scalar)| scalar);
    let scalars = scalars.filter(|scalar| *scalar != Scalar::String);
    let scalars = scalars.chain(Int::with_weak_names().map(Scalar::Int)).map(Keyword::Scalar);
    let others =
        [String, Bytes, Keyword::Option, List, Map, Array, Tuple, Unit, Set, Result, NonZero];
    others.into_iter().chain(scalars).map(|keyword| (keyword.to_string(), keyword)).collect()
});

/// The arguments that a keyword takes between its angle brackets: from `min_parts` to `max_parts`
/// types, and then perhaps a length. For example, `map<K, V, 8>` has two types and a length.
pub struct Signature {
    pub min_parts: usize,
    pub max_parts: usize,
    pub length: LengthRule,
}

/// Whether a keyword takes a number as its last argument: never (`option<T>`), as an optional
/// maximum length (`list<T, 8>`), or always (`array<T, 8>`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LengthRule {
    Forbidden,
    OptionalBound,
    Required,
}

impl LengthRule {
    /// Returns what error messages call the number between a keyword's brackets, which is a bound
    /// or an array's length.
    pub fn noun(self) -> &'static str {
        if self == Self::Required { "an array's length" } else { "a bound" }
    }
}

impl Keyword {
    pub fn named(word: &str) -> Option<Self> {
        KEYWORDS.iter().find(|(known, _)| known == word).map(|(_, keyword)| *keyword)
    }

    /// The spellings of the keywords that a contract's own type may shadow.
    pub fn unreserved_words<'a>() -> impl Iterator<Item = &'a str> {
        let words = KEYWORDS.iter().map(|(word, _)| word.as_str());
        words.filter(|word| built_in_words().all(|reserved| reserved != *word))
    }

    pub fn signature(self) -> Signature {
        let (min_parts, max_parts, length) = match self {
            Self::Scalar(_) | Self::Unit => (0, 0, LengthRule::Forbidden),
            Self::String | Self::Bytes => (0, 0, LengthRule::OptionalBound),
            Self::Option | Self::NonZero => (1, 1, LengthRule::Forbidden),
            Self::Result => (2, 2, LengthRule::Forbidden),
            Self::List | Self::Set => (1, 1, LengthRule::OptionalBound),
            Self::Map => (2, 2, LengthRule::OptionalBound),
            Self::Array => (1, 1, LengthRule::Required),
            Self::Tuple => (1, limits::TUPLE_LENGTH, LengthRule::Forbidden),
        };
        Signature { min_parts, max_parts, length }
    }
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scalar(scalar) => return scalar.fmt(f),
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Unit => "unit",
            Self::Option => "option",
            Self::Result => "result",
            Self::NonZero => "nonzero",
            Self::List => "list",
            Self::Set => "set",
            Self::Map => "map",
            Self::Array => "array",
            Self::Tuple => "tuple",
        })
    }
}
