//! Reads what is declared about a type apart from its definition: its `impl Default`, and its flags
//! in a `bitflags!` call.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, ImplItem, ItemImpl, Stmt, Token, Type, Visibility, braced};

use super::items::{Impl, ImplKind, path_segments};

/// The input of a `bitflags!` call, which may declare several types.
pub struct Bitflags(pub Vec<BitflagsType>);

pub struct BitflagsType {
    pub attrs: Vec<Attribute>,
    /// It is `None` for `impl Name: u8 { … }`, whose struct is defined elsewhere.
    pub vis: Option<Visibility>,
    pub ident: Ident,
    pub constants: Vec<(Vec<Attribute>, Ident, Expr)>,
}

impl Parse for Bitflags {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let types = std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()));
        types.collect::<Result<_, _>>().map(Self)
    }
}

impl Parse for BitflagsType {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let mut vis = None;
        if input.parse::<Option<Token![impl]>>()?.is_none() {
            vis = Some(input.parse()?);
            input.parse::<Token![struct]>()?;
        }
        let ident = input.parse()?;
        input.parse::<Token![:]>()?;
        input.parse::<Type>()?;
        let body;
        braced!(body in input);
        let mut constants = Vec::new();
        while !body.is_empty() {
            let attrs = body.call(Attribute::parse_outer)?;
            body.parse::<Token![const]>()?;
            let name = body.call(Ident::parse_any)?;
            body.parse::<Token![=]>()?;
            constants.push((attrs, name, body.parse()?));
            body.parse::<Token![;]>()?;
        }
        Ok(Self { attrs, vis, ident, constants })
    }
}

/// Returns `None` unless `item` implements `Default` for a type that is written as a path.
pub fn default_impl(item: ItemImpl) -> Option<Impl> {
    let (implemented, _) = item.trait_.as_ref()?;
    let Type::Path(target) = &*item.self_ty else { return None };
    let target = path_segments(&target.path);
    if implemented.segments.last()?.ident != "Default" {
        return None;
    }
    let arguments = || {
        let [ImplItem::Fn(function)] = &item.items[..] else { return None };
        let [Stmt::Expr(Expr::Call(call), None)] = &function.block.stmts[..] else { return None };
        let Expr::Path(callee) = &*call.func else { return None };
        let callee = path_segments(&callee.path);
        (callee == ["Self"] || callee == target).then(|| call.args.iter().cloned().collect())
    };
    let kind = ImplKind::Default(arguments());
    Some(Impl { target, kind })
}
