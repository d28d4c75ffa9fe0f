//! Finds the items that a macro call stands for, where the source shows them: those that the macro
//! passes on, as `cfg_if!` does, and the modules that it declares.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{File, Item, ItemMacro, Macro};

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

/// The `macro_rules!` macros of a crate that declare modules, as `$(mod $app;)*` does.
#[derive(Default)]
pub struct ModuleMacros(BTreeSet<String>);

impl ModuleMacros {
    /// Takes note of `item` if it defines such a macro. If it calls one, returns the words of its
    /// input. Each of them that names a file is taken to be a module.
    pub fn visit(&mut self, item: &ItemMacro) -> BTreeSet<String> {
        let input = || item.mac.tokens.to_string();
        if let Some(name) = &item.ident {
            self.0.extend(input().contains("mod $").then(|| name.to_string()));
            return BTreeSet::new();
        }
        let called = item.mac.path.segments.last().map(|it| it.ident.to_string());
        if !called.is_some_and(|name| self.0.contains(&name)) {
            return BTreeSet::new();
        }
        input()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    }
}
