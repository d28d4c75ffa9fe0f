//! Recognizes `postcard::fixint` integers from their attributes, since they deserialize as plain
//! arrays of bytes.

use super::source_type::SourceType;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::contract::Scalar;
use crate::import::crate_source::{Attributes, FieldDef, ScopedDef, path_segments};

/// Returns a fixed-width integer such as `u32le` if `shape` is its array of bytes and `member` has
/// a `postcard::fixint` attribute. Otherwise returns `shape`.
///
/// The attribute may also be on the enclosing `variant`.
pub fn fixed_width(
    shape: ShapeExpr,
    found: ScopedDef<'_>,
    member: &FieldDef,
    variant: Option<&Attributes>,
) -> ShapeExpr {
    let integer = || {
        let mut with = [&member.attributes]
            .into_iter()
            .chain(variant)
            .flat_map(|it| it.serde_values("with").chain(it.serde_values("deserialize_with")));
        let path = syn::parse_str(with.next()?).ok()?;
        let module = found.scope.outside(&path_segments(&path))?;
        let order = module.strip_prefix("postcard::fixint::")?.split("::").next()?;
        let ident = SourceType::new(&member.ty, found).without_aliases().ident()?;
        let bytes = ident.strip_prefix(['u', 'i'])?.parse::<usize>().ok()? / 8;
        let array = ShapeExpr::of(Keyword::Array, [ShapeExpr::scalar(Scalar::U8)])
            .with_length(Some(bytes.into()));
        (shape == array).then(|| Head::of_bare_word(&(ident + order)).into())
    };
    integer().unwrap_or(shape)
}
