//! Allowing a clippy lint on just the items where the contract, not the generator, trips it.

use std::collections::BTreeSet;

use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, LitFloat, Macro, Signature, Type, parse_quote};

use super::items::attributes_of;
use super::names::ident;
use super::tables;

/// Clippy's default thresholds.
const MOST_ARGUMENTS: usize = 7;
const MOST_COMPLEXITY: usize = 250;

/// Derives repeat a field's name and type outside its item, so these cover the one type's file.
const TRIPPED_BY_DERIVES: [&str; 2] = ["disallowed_names", "type_complexity"];

pub fn allow_where_the_contract_decides(file: &mut File) {
    let mut for_file = BTreeSet::new();
    for item in &mut file.items {
        let mut scan = Scan::default();
        scan.visit_item_mut(item);
        for_file.extend(scan.lints.extract_if(.., |lint| TRIPPED_BY_DERIVES.contains(lint)));
        let Some(attributes) = attributes_of(item) else { continue };
        for lint in scan.lints.into_iter().map(ident) {
            attributes.push(parse_quote!(#[allow(clippy::#lint)]));
        }
    }
    for lint in for_file.into_iter().map(ident) {
        file.attrs.push(parse_quote!(#![allow(clippy::#lint)]));
    }
}

#[derive(Default)]
struct Scan {
    lints: BTreeSet<&'static str>,
    nesting: usize,
    complexity: usize,
}

impl VisitMut for Scan {
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        tables::visit_arguments(self, call);
    }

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
        if self.complexity > MOST_COMPLEXITY {
            self.lints.insert("type_complexity");
        }
        visit_mut::visit_type_mut(self, shape);
        self.nesting -= 1;
    }
}
