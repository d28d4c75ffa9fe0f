//! Listing what has become deprecated, for release notes. It changes no bytes.

use std::collections::HashSet;

use super::api_change::ItemKind;
use super::finding::Finding;
use super::label::Label;
use super::pair::Pair;
use super::rule::Rule;
use crate::contract::{Checked, Fields, Item};

pub fn compare<'c>(contracts: Pair<&'c Checked>) -> Vec<Finding<'c>> {
    let Pair { old, new } = contracts.map(deprecated);
    let known: HashSet<_> = old.into_iter().map(|(label, _)| label.path).collect();
    let newly = new.into_iter().filter(|(label, _)| !known.contains(&label.path));
    let finding = |(label, reason): (Label, &str)| Finding {
        message: format!("it is now deprecated: {reason}"),
        ..label.added(Rule::Deprecated)
    };
    newly.map(finding).collect()
}

/// Each deprecated item of `contract`, with the reason.
fn deprecated(contract: &Checked) -> Vec<(Label, &str)> {
    fn add_fields<'c>(items: &mut Vec<(Label, &'c Item)>, holder: &Label, fields: &'c Fields) {
        let own = fields.list.iter().map(|field| &field.item);
        items.extend(own.map(|item| (holder.member(ItemKind::Field, item), item)));
    }

    let whole = contract.type_items().chain(contract.payloads.iter().map(|it| &it.item));
    let mut items: Vec<_> = whole.map(|item| (Label::of(item), item)).collect();
    for payload in &contract.payloads {
        if let Some(fields) = payload.record() {
            add_fields(&mut items, &Label::of(&payload.item), fields);
        }
    }
    for service in &contract.services {
        let label = |item| Label::of(&service.item).member(ItemKind::Variant, item);
        items.extend(service.members().map(|item| (label(item), item)));
    }
    for def in &contract.types {
        for (variant, fields) in def.body.groups() {
            let mut holder = Label::of(&def.item);
            if let Some(variant) = variant {
                holder = holder.member(ItemKind::Variant, &variant.item);
                items.push((holder.clone(), &variant.item));
            }
            add_fields(&mut items, &holder, fields);
        }
    }
    items.into_iter().filter_map(|(label, it)| Some((label, it.deprecated.as_deref()?))).collect()
}
