//! Allowing a clippy lint on just the items where the contract, not the generator, trips it.

use std::collections::BTreeSet;

use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, LitFloat, Signature, Type, parse_quote};

use super::names::ident;

/// Clippy's default thresholds.
const MOST_ARGUMENTS: usize = 7;
const MOST_COMPLEXITY: usize = 250;

pub fn allow_where_the_contract_decides(file: &mut File) {
    let mut is_complex = false;
    for item in &mut file.items {
        let mut scan = Scan::default();
        scan.visit_item_mut(item);
        is_complex |= scan.is_complex;
        let attributes = match item {
            Item::Enum(item) => &mut item.attrs,
            Item::Fn(item) => &mut item.attrs,
            Item::Impl(item) => &mut item.attrs,
            Item::Struct(item) => &mut item.attrs,
            _ => continue,
        };
        for lint in scan.lints.into_iter().map(ident) {
            attributes.push(parse_quote!(#[allow(clippy::#lint)]));
        }
    }
    // Derives repeat a field's type outside its item, so this one covers the type's file.
    if is_complex {
        file.attrs.push(parse_quote!(#![allow(clippy::type_complexity)]));
    }
}

#[derive(Default)]
struct Scan {
    lints: BTreeSet<&'static str>,
    nesting: usize,
    complexity: usize,
    is_complex: bool,
}

impl VisitMut for Scan {
    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        if signature.inputs.len() > MOST_ARGUMENTS {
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
        // A default such as 3.14 is what the contract says, not a guess at pi.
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
        self.is_complex |= self.complexity > MOST_COMPLEXITY;
        visit_mut::visit_type_mut(self, shape);
        self.nesting -= 1;
    }
}
