//! Fixed-width integers, which the probe sees only as arrays of bytes.

use super::written::Written;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::contract::Scalar;
use crate::import::code::{Attributes, Found, Member, steps};

/// The integer that `postcard::fixint` writes as these bytes, if the source says that it does.
///
/// A variant of one member may have the attribute in its place.
pub fn fixed_width(
    term: ShapeExpr,
    found: Found<'_>,
    member: &Member,
    variant: Option<&Attributes>,
) -> ShapeExpr {
    let integer = || {
        let mut with = [&member.attributes]
            .into_iter()
            .chain(variant)
            .flat_map(|it| it.serde_values("with").chain(it.serde_values("deserialize_with")));
        let path = syn::parse_str(with.next()?).ok()?;
        let module = found.scope.outside(&steps(&path))?;
        let order = module.strip_prefix("postcard::fixint::")?.trim_end_matches("::deserialize");
        let mut written = Written::new(&member.written, found);
        // Aliases that lead in a circle do not compile, but we may see some that are not compiled.
        for _ in 0..16 {
            written = written.alias().map_or(written, |(_, meaning)| meaning);
        }
        let ident = written.ident()?;
        let bytes = ident.strip_prefix(['u', 'i'])?.parse::<usize>().ok()? / 8;
        let array = ShapeExpr::of(Keyword::Array, [ShapeExpr::scalar(Scalar::U8)])
            .with_length(Some(bytes.into()));
        (term == array).then(|| Head::of_bare_word(&(ident + order)).into())
    };
    integer().unwrap_or(term)
}
