//! Finds the items in the input of a macro that passes them on, such as `cfg_if!`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{File, Item, Macro};

/// Some items of a macro's input.
pub struct Branch {
    /// The `cfg` predicate of the branch. The first branch whose predicate holds is compiled.
    pub predicate: Option<TokenStream>,
    pub items: Vec<Item>,
}

/// Returns the branches of a call of `cfg_if!` or `cfg_select!`. For any other macro, returns its
/// input as one branch. Returns `None` if the input is not made of items.
pub fn branches(call: &Macro) -> Option<Vec<Branch>> {
    let items = |tokens| syn::parse2::<File>(tokens).ok().map(|file| file.items);
    let name = &call.path.segments.last()?.ident;
    if name != "cfg_if" && name != "cfg_select" {
        return Some(vec![Branch { predicate: None, items: items(call.tokens.clone())? }]);
    }
    let branch = |(predicate, body)| Some(Branch { predicate, items: items(body)? });
    arms(call.tokens.clone()).into_iter().map(branch).collect()
}

/// Splits the input of `cfg_if!` or `cfg_select!` into each body in braces and its predicate.
pub fn arms(input: TokenStream) -> Vec<(Option<TokenStream>, TokenStream)> {
    let is_body =
        |it: &TokenTree| matches!(it, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
    let input: Vec<_> = input.into_iter().collect();
    let arms = input.split_inclusive(is_body).filter_map(|arm| {
        let (TokenTree::Group(body), head) = arm.split_last()? else { return None };
        let head = head.iter().skip_while(|it| it.to_string() == ",").cloned().collect::<Vec<_>>();
        let predicate = match &head[..] {
            // `if #[cfg(unix)]`
            [.., TokenTree::Group(attribute)] => match attribute.stream().into_iter().last()? {
                TokenTree::Group(predicate) => Some(predicate.stream()),
                _ => None,
            },
            // `unix =>`
            [predicate @ .., TokenTree::Punct(_), TokenTree::Punct(_)] => {
                Some(TokenStream::from_iter(predicate.to_vec())).filter(|it| it.to_string() != "_")
            }
            _ => None,
        };
        Some((predicate, body.stream()))
    });
    arms.collect()
}
