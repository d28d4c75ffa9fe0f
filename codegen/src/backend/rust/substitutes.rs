//! Substitutes: the boxes and user's types that the `box` and `replace` options put in place of a
//! shape's default Rust type, and the wrappers of the fixed-width integers in aliases.
//!
//! In the backend's copy of the contract, each such shape is wrapped in a new alias. Code that
//! follows the wire format looks through aliases, so only code that asks [`Substitutes`] sees a
//! difference.

use proc_macro2::TokenStream;
use quote::quote;

use super::names;
use crate::contract::{AliasId, Checked, Int, Shape};
use crate::model::Trait;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Substitutes {
    /// The index of the first alias that the backend added to the contract for a substitute. The
    /// alias at `first + n` stands for `list[n]`.
    pub first: usize,
    pub list: Vec<Substitute>,
}

#[derive(Debug)]
pub enum Substitute {
    Boxed,
    Replaced(Replacement),
    /// A fixed-width integer inside an alias, which is held in the runtime's `LittleEndian` or
    /// `BigEndian`. The alias's own `Encode`, `Decode` and serde impls then use the right bytes.
    ByteOrder(Int),
}

#[derive(Debug)]
pub struct Replacement {
    /// The text of the user's type, such as `glam::Vec3`.
    pub user_type: String,
    pub span: Span,
    /// The name of the type, alias or field that is replaced, such as `Reading.at`.
    pub subject: String,
    /// The name of the generated unit struct that holds the conversions.
    pub bridge: String,
    pub conversion: Conversion,
    pub implements: Vec<Trait>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The user's type replaces a string, and converts through `From<&str>` and `AsRef<str>`.
    Text,
    /// The user's type converts through `From` in both directions.
    From,
    Functions {
        from: String,
        can_fail: bool,
        into: String,
    },
}

impl Replacement {
    pub fn bridge_path(&self) -> TokenStream {
        let name = names::ident(&self.bridge);
        quote!(crate::replaced::#name)
    }

    pub fn can_fail(&self) -> bool {
        matches!(self.conversion, Conversion::Functions { can_fail: true, .. })
    }

    pub fn names_std(&self) -> bool {
        let functions = match &self.conversion {
            Conversion::Functions { from, into, .. } => vec![from, into],
            Conversion::Text | Conversion::From => Vec::new(),
        };
        let code = functions.into_iter().chain([&self.user_type]);
        code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .any(|it| it == "std")
    }
}

impl Substitute {
    pub fn replacement(&self) -> Option<&Replacement> {
        match self {
            Self::Boxed | Self::ByteOrder(_) => None,
            Self::Replaced(replacement) => Some(replacement),
        }
    }

    pub fn is_box(&self) -> bool {
        matches!(self, Self::Boxed)
    }

    /// Whether a `box` or `replace` option asked for this substitute.
    pub fn is_option(&self) -> bool {
        !matches!(self, Self::ByteOrder(_))
    }
}

impl Substitutes {
    pub fn of_alias(&self, id: AliasId) -> Option<&Substitute> {
        self.list.get(id.0.checked_sub(self.first)?)
    }

    /// If a substitute applies to the whole of `shape`, returns it and the shape that it wraps.
    pub fn of<'s>(&self, shape: &'s Shape) -> Option<(&Substitute, &'s Shape)> {
        let (id, inner) = shape.aliased()?;
        self.of_alias(id).map(|substitute| (substitute, inner)).or_else(|| self.of(inner))
    }

    /// Returns each substitute for `shape` or for a shape nested in it. It does not look into the
    /// fields of a struct or enum that `shape` names.
    pub fn within(&self, shape: &Shape) -> Vec<&Substitute> {
        match self.of(shape) {
            _ if self.list.is_empty() => Vec::new(),
            Some((substitute, inner)) => {
                [substitute].into_iter().chain(self.within(inner)).collect()
            }
            None => shape.children().into_iter().flat_map(|part| self.within(part)).collect(),
        }
    }

    pub fn replacements_in(&self, shape: &Shape) -> impl Iterator<Item = &Replacement> {
        self.within(shape).into_iter().filter_map(Substitute::replacement)
    }

    pub fn has_replacement(&self, shape: &Shape) -> bool {
        self.replacements_in(shape).next().is_some()
    }

    /// Whether a `replace` option in `shape` has a conversion to the user's type that can fail.
    /// Decoding may then refuse bytes that are valid for the shape.
    pub fn can_fail_in(&self, shape: &Shape) -> bool {
        self.replacements_in(shape).any(Replacement::can_fail)
    }

    pub fn replacements(&self) -> impl Iterator<Item = (AliasId, &Replacement)> {
        let all = (self.first..).map(AliasId).zip(&self.list);
        all.filter_map(|(id, substitute)| Some((id, substitute.replacement()?)))
    }

    /// Returns `shape` with its aliases resolved, or `None` if a substitute applies to the whole of
    /// `shape`.
    pub fn unsubstituted<'s>(&self, shape: &'s Shape) -> Option<&'s Shape> {
        self.of(shape).is_none().then(|| shape.resolved())
    }

    /// Whether `shape` is an unbounded string that is neither boxed nor replaced, so that its Rust
    /// type is `String` or `&str`.
    pub fn is_plain_string(&self, shape: &Shape) -> bool {
        self.unsubstituted(shape) == Some(Shape::STRING)
    }
}

/// Returns `shape` if it is a string. If it names a tuple type whose only field is a string,
/// returns that field's shape. Otherwise returns `None`.
pub fn string_in<'c>(contract: &'c Checked, shape: &'c Shape) -> Option<&'c Shape> {
    let only = shape.type_id().and_then(|id| contract[id].body.newtype());
    Some(only.map_or(shape, |field| &field.shape)).filter(|shape| shape.is_string())
}
