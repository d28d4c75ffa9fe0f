//! Adding `#[allow]` to the generated items that trip a clippy lint because of what the contract
//! says, such as a field named `foo`.

use std::collections::BTreeSet;

use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, LitFloat, Macro, Signature, Type, parse_quote};

use super::names::ident;
use super::table_macros;
use crate::backend::rust::meta::attributes_of;

/// Clippy's default threshold for `too_many_arguments`.
const MAX_ARGUMENTS: usize = 7;
const MAX_TYPE_COMPLEXITY: usize = 250;

/// Lints that must be allowed for a type's whole file, because derives repeat a field's name and
/// type outside the type's own item.
const TRIPPED_BY_DERIVES: [&str; 2] = ["disallowed_names", "type_complexity"];

pub fn allow_lints_caused_by_contract(file: &mut File) {
    let mut for_file = BTreeSet::new();
    for item in &mut file.items {
        let mut finder = LintFinder::default();
        finder.visit_item_mut(item);
        for_file.extend(finder.lints.extract_if(.., |lint| TRIPPED_BY_DERIVES.contains(lint)));
        let Some(attributes) = attributes_of(item) else { continue };
        for lint in finder.lints.into_iter().map(ident) {
            attributes.push(parse_quote!(#[allow(clippy::#lint)]));
        }
    }
    for lint in for_file.into_iter().map(ident) {
        file.attrs.push(parse_quote!(#![allow(clippy::#lint)]));
    }
}

#[derive(Default)]
struct LintFinder {
    lints: BTreeSet<&'static str>,
    nesting: usize,
    complexity: usize,
}

impl VisitMut for LintFinder {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        table_macros::visit_arguments(self, call);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        if signature.inputs.len() > MAX_ARGUMENTS {
            self.lints.insert("too_many_arguments");
        }
        visit_mut::visit_signature_mut(self, signature);
    }

    fn visit_ident_mut(&mut self, name: &mut Ident) {
        if ["foo", "baz", "quux"].iter().any(|placeholder| name == placeholder) {
            self.lints.insert("disallowed_names");
        }
    }

    fn visit_lit_float_mut(&mut self, float: &mut LitFloat) {
        // A default such as 3.14 is what the contract says, but clippy would take it for pi.
        if float.base10_digits().len() > 3 {
            self.lints.insert("approx_constant");
        }
    }

    fn visit_type_mut(&mut self, shape: &mut Type) {
        if self.nesting == 0 {
            self.complexity = 0;
        }
        self.nesting += 1;
        self.complexity += 10 * self.nesting;
        if self.complexity > MAX_TYPE_COMPLEXITY {
            self.lints.insert("type_complexity");
        }
        visit_mut::visit_type_mut(self, shape);
        self.nesting -= 1;
    }
}
