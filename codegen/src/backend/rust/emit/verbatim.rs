//! Protecting the user's own types and expressions from the visitors that rewrite paths in
//! generated code. The user's code is wrapped in `verbatim!(…)`, which is removed just before
//! printing.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Macro, Type};

use super::names::ident;
use crate::backend::rust::plan::VERBATIM;

/// Returns the tokens of `text`, which must be known to be valid Rust tokens.
pub fn parse(text: impl AsRef<str>) -> TokenStream {
    text.as_ref().parse().expect("lowering parsed it")
}

pub fn wrap(code: &str) -> TokenStream {
    let name = ident(VERBATIM);
    let code = parse(code);
    quote!(#name!(#code))
}

pub fn unwrap(file: &mut File) {
    Unwrapper.visit_file_mut(file);
}

struct Unwrapper;

fn content<T: syn::parse::Parse>(call: &Macro) -> Option<T> {
    call.path.is_ident(VERBATIM).then(|| call.parse_body().ok())?
}

impl VisitMut for Unwrapper {
    fn visit_type_mut(&mut self, shape: &mut Type) {
        match shape {
            Type::Macro(call) if let Some(code) = content(&call.mac) => *shape = code,
            _ => visit_mut::visit_type_mut(self, shape),
        }
    }

    fn visit_expr_mut(&mut self, value: &mut Expr) {
        match value {
            Expr::Macro(call) if let Some(code) = content(&call.mac) => *value = code,
            _ => visit_mut::visit_expr_mut(self, value),
        }
    }
}
