//! The Rust types that the contract's options put in place of a shape's own.
//!
//! In the backend's copy of the contract, each such shape is wrapped in an alias that is made for it.
//! So all that follows the wire sees through it, and only what asks here sees the difference.

use proc_macro2::TokenStream;
use quote::quote;

use super::names;
use crate::contract::{AliasId, Checked, Shape};
use crate::model::Trait;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Substitutes {
    /// The position among the aliases of that of the first.
    pub first: usize,
    pub list: Vec<Substitute>,
}

#[derive(Debug)]
pub enum Substitute {
    Boxed,
    Replaced(Replacement),
}

#[derive(Debug)]
pub struct Replacement {
    /// The user's type.
    pub own: String,
    pub span: Span,
    /// What it replaces, such as `Reading.at`.
    pub subject: String,
    /// The name of the generated type that has its conversions.
    pub bridge: String,
    pub conversion: Conversion,
    pub implements: Vec<Trait>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Conversion {
    /// By `From<&str>` and `AsRef<str>`.
    Text,
    /// By `From`, both ways.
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
        let code = functions.into_iter().chain([&self.own]);
        code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .any(|it| it == "std")
    }
}

impl Substitute {
    pub fn replacement(&self) -> Option<&Replacement> {
        match self {
            Self::Boxed => None,
            Self::Replaced(replacement) => Some(replacement),
        }
    }
}

impl Substitutes {
    pub fn of_alias(&self, id: AliasId) -> Option<&Substitute> {
        self.list.get(id.0.checked_sub(self.first)?)
    }

    /// What stands for the whole of `shape`, and the shape inside that.
    pub fn of<'s>(&self, shape: &'s Shape) -> Option<(&Substitute, &'s Shape)> {
        let (id, inner) = shape.aliased()?;
        self.of_alias(id).map(|substitute| (substitute, inner)).or_else(|| self.of(inner))
    }

    /// Those of `shape` and its parts, however deep. Named types are not entered.
    pub fn within(&self, shape: &Shape) -> Vec<&Substitute> {
        match self.of(shape) {
            _ if self.list.is_empty() => Vec::new(),
            Some((own, inner)) => [own].into_iter().chain(self.within(inner)).collect(),
            None => shape.children().into_iter().flat_map(|part| self.within(part)).collect(),
        }
    }

    pub fn replacements_in(&self, shape: &Shape) -> impl Iterator<Item = &Replacement> {
        self.within(shape).into_iter().filter_map(Substitute::replacement)
    }

    pub fn replace_in(&self, shape: &Shape) -> bool {
        self.replacements_in(shape).next().is_some()
    }

    /// Whether only a conversion can tell if the bytes of `shape` are a value.
    pub fn can_fail_in(&self, shape: &Shape) -> bool {
        self.replacements_in(shape).any(Replacement::can_fail)
    }

    pub fn replacements(&self) -> impl Iterator<Item = (AliasId, &Replacement)> {
        let all = (self.first..).map(AliasId).zip(&self.list);
        all.filter_map(|(id, substitute)| Some((id, substitute.replacement()?)))
    }

    /// `shape`, if Rust has its own type for its outermost level.
    pub fn untouched<'s>(&self, shape: &'s Shape) -> Option<&'s Shape> {
        self.of(shape).is_none().then(|| shape.resolved())
    }

    /// Whether `shape` is a `String`, or in a view or with no heap a `&str`.
    pub fn is_plain_string(&self, shape: &Shape) -> bool {
        self.untouched(shape) == Some(Shape::STRING)
    }
}

/// The string that `shape` is, or that is all of the tuple type which it names.
pub fn text_in<'c>(contract: &'c Checked, shape: &'c Shape) -> Option<&'c Shape> {
    let only = shape.type_id().and_then(|id| contract[id].body.newtype());
    Some(only.map_or(shape, |field| &field.shape)).filter(|shape| shape.is_string())
}
