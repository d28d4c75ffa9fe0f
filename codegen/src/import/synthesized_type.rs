//! Synthesizes a Rust type with the same encoding as a contract's shape, such as `Vec<app::Mode>`
//! for `list<Mode>`. An import needs one for each payload that does not name its Rust type in an
//! `origin` key.

use super::crate_types::CrateTypes;
use super::document::{self, Document};
use crate::check::limits;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::contract::Scalar;

/// The length of the longest array for which serde implements its traits.
const SERDE_ARRAY: usize = 32;

pub struct TypeSynthesizer<'a> {
    pub document: &'a Document<'a>,
    pub types: &'a CrateTypes<'a>,
    /// Each contract type that was met in the shape, with the path of the crate's type of that
    /// name.
    pub parts: Vec<(String, String)>,
}

/// The name of a contract type that matches none or several of the crate's types, with the paths of
/// those that match.
pub struct Unmatched(pub String, pub Vec<String>);

impl TypeSynthesizer<'_> {
    /// Returns the source text of a Rust type for `shape`. Bounds are dropped, since they would
    /// need a crate such as `heapless` that the user may not have.
    pub fn of(&mut self, shape: &ShapeExpr, depth: usize) -> Result<String, Unmatched> {
        let parts = shape.parts.iter().map(|part| self.of(part, depth + 1));
        let parts = parts.collect::<Result<Vec<_>, _>>()?.join(", ");
        let is_defined = shape.name().is_some_and(|name| self.document.types.contains_key(&*name));
        let keyword = match &shape.head {
            Head::Pending(_) => return Ok("()".into()),
            Head::Keyword(keyword) if !is_defined => *keyword,
            Head::Keyword(_) | Head::Name(_) => return self.named(&shape.head.word(), depth),
        };
        Ok(match keyword {
            Keyword::Scalar(scalar) => match fixed_width(scalar) {
                Some(length) => format!("[u8; {length}]"),
                None => scalar.to_string(),
            },
            Keyword::Unit => "()".into(),
            Keyword::String => "String".into(),
            Keyword::Bytes => "Vec<u8>".into(),
            Keyword::Option => format!("Option<{parts}>"),
            Keyword::Result => format!("Result<{parts}>"),
            Keyword::List => format!("Vec<{parts}>"),
            Keyword::Set | Keyword::Map if shape.length.is_some() => format!("Vec<({parts},)>"),
            Keyword::Set => format!("std::collections::BTreeSet<{parts}>"),
            Keyword::Map => format!("std::collections::BTreeMap<{parts}>"),
            Keyword::Tuple => format!("({parts},)"),
            Keyword::NonZero if parts.starts_with('[') => parts,
            Keyword::NonZero => format!("std::num::NonZero<{parts}>"),
            Keyword::Array => {
                let length = shape.length.as_ref().and_then(|length| self.document.length(length));
                array(&parts, length.unwrap_or(0))
            }
        })
    }

    /// Whether `shape` contains a fixed-width integer, directly or through aliases.
    fn has_fixed_width(&self, shape: &ShapeExpr, depth: usize) -> bool {
        shape.all().into_iter().any(|part| match self.document.types.get(&*part.head.word()) {
            Some(def) => document::underlying_shape(def).is_some_and(|meaning| {
                depth < limits::SHAPE_NESTING && self.has_fixed_width(&meaning, depth + 1)
            }),
            None => {
                matches!(part.head, Head::Keyword(Keyword::Scalar(it)) if fixed_width(it).is_some())
            }
        })
    }

    fn named(&mut self, name: &str, depth: usize) -> Result<String, Unmatched> {
        let alias = self.document.types.get(name).and_then(|def| document::underlying_shape(def));
        match (&self.types.meant_by(name)[..], alias) {
            // The contract's alias has a fixed-width integer such as `u32le`. A Rust type alias
            // cannot carry `#[serde(with)]`, so it would encode that integer as a varint. Expand
            // the contract's alias instead of using the crate's.
            (_, Some(meaning))
                if depth < limits::SHAPE_NESTING
                    && self.has_fixed_width(&meaning, depth)
                    && self.types.is_alias(name) =>
            {
                self.of(&meaning, depth + 1)
            }
            ([only], _) => {
                self.parts.push((name.into(), only.clone()));
                Ok(only.clone())
            }
            ([], Some(meaning)) if depth < limits::SHAPE_NESTING => self.of(&meaning, depth + 1),
            (others, _) => Err(Unmatched(name.into(), others.to_vec())),
        }
    }
}

/// Returns the size in bytes of a fixed-width integer such as `u32le`, and `None` for other scalars.
fn fixed_width(scalar: Scalar) -> Option<usize> {
    scalar.as_int().filter(|int| int.is_fixed()).map(|int| int.bits as usize / 8)
}

/// Returns a Rust type for an array. One that is too long for serde is built from shorter arrays.
fn array(entry: &str, length: usize) -> String {
    if length <= SERDE_ARRAY {
        return format!("[{entry}; {length}]");
    }
    let chunks = array(&array(entry, SERDE_ARRAY), length / SERDE_ARRAY);
    format!("({chunks}, {})", array(entry, length % SERDE_ARRAY))
}
