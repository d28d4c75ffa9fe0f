//! Working out the `cfg` and `cfg_attr` attributes of a file, as far as the contract settles them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, File, Item, Meta, parse_quote};

use super::items::attributes_of;
use crate::backend::rust::meta::{arguments, name, text};
use crate::backend::rust::plan::{Features, VERBATIM};

pub fn settle(file: &mut File, features: &Features) {
    let mut settler = Settler(features);
    file.items.retain_mut(|item| !settler.rules_out(item));
    settler.visit_file_mut(file);
}

enum Condition {
    Known(bool),
    Open(TokenStream),
}

struct Settler<'p>(&'p Features);

impl Settler<'_> {
    fn rules_out(&self, item: &mut Item) -> bool {
        let attributes = attributes_of(item).into_iter().flatten();
        let conditions = attributes.filter(|it| it.path().is_ident("cfg"));
        let mut conditions = conditions.flat_map(|it| arguments(&it.meta)).flatten();
        conditions.any(|it| matches!(self.condition(&it, false), Condition::Known(false)))
    }

    /// What `attribute` comes to.
    fn attributes(&self, attribute: Meta) -> Vec<Meta> {
        let path = attribute.path();
        let is_cfg = attribute.path().is_ident("cfg");
        let listed = (is_cfg || path.is_ident("cfg_attr")).then(|| arguments(&attribute)).flatten();
        let Some((condition, inner)) = listed.as_deref().and_then(<[_]>::split_first) else {
            return vec![attribute];
        };
        let inner = inner.iter().flat_map(|meta| self.attributes(meta.clone()));
        match self.condition(condition, false) {
            Condition::Known(true) => inner.collect(),
            Condition::Known(false) => Vec::new(),
            Condition::Open(condition) if is_cfg => vec![parse_quote!(cfg(#condition))],
            Condition::Open(condition) => {
                inner.map(|meta| parse_quote!(cfg_attr(#condition, #meta))).collect()
            }
        }
    }

    /// In a user's own condition, a feature that a module lacks is that of the crate around it.
    fn condition(&self, condition: &Meta, is_users: bool) -> Condition {
        let word = name(condition);
        let path = condition.path();
        let Some(parts) = arguments(condition) else {
            let feature = text(condition).filter(|_| word == "feature");
            return match feature.and_then(|feature| self.0.settled.get(&*feature)) {
                Some(is_on) if *is_on || !is_users => Condition::Known(*is_on),
                _ => Condition::Open(condition.to_token_stream()),
            };
        };
        let mut known = Vec::new();
        let mut open = Vec::new();
        for part in &parts {
            match self.condition(part, is_users || word == VERBATIM) {
                Condition::Known(holds) => known.push(holds),
                Condition::Open(part) => open.push(part),
            }
        }
        // One part that is so decides the whole.
        let deciding = word == "any";
        match (&*word, &open[..]) {
            ("not", []) => Condition::Known(known.contains(&false)),
            _ if known.contains(&deciding) => Condition::Known(deciding),
            (_, []) => Condition::Known(!deciding),
            ("any" | "all" | VERBATIM, [only]) => Condition::Open(only.clone()),
            _ => Condition::Open(quote!(#path(#(#open),*))),
        }
    }
}

impl VisitMut for Settler<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        for Attribute { pound_token, style, bracket_token, meta } in std::mem::take(attributes) {
            let settled = self.attributes(meta).into_iter();
            attributes.extend(settled.map(|meta| Attribute {
                pound_token,
                style,
                bracket_token,
                meta,
            }));
        }
    }
}
