//! What each type derives.

use super::options::NON_EXHAUSTIVE;
use crate::backend::rust::plan::Attributes;
use crate::contract::{Checked, Field, Shape, Style, TypeDef, TypeId};

pub fn of_owned<'e>(
    def: &TypeDef,
    is_copy: bool,
    derives_default: bool,
    extras: impl Iterator<Item = &'e Attributes>,
) -> Attributes {
    let mut all = inferred(def, is_copy, derives_default);
    let is_implemented = |derive: &String| derive == "Default" && def.default.is_some();
    for Attributes { derives, others } in extras {
        add_new(&mut all.derives, derives.iter().filter(|derive| !is_implemented(derive)));
        add_new(&mut all.others, others);
    }
    all
}

pub fn of_view<'e>(def: &TypeDef, extras: impl Iterator<Item = &'e Attributes>) -> Attributes {
    let mut all = inferred(def, true, false);
    // A view that callers could match in full would undo the point of `non_exhaustive`.
    let others = extras.flat_map(|extras| &extras.others);
    add_new(&mut all.others, others.filter(|other| *other == NON_EXHAUSTIVE));
    all
}

fn inferred(def: &TypeDef, is_copy: bool, derives_default: bool) -> Attributes {
    let is_ordered = !def.facts.unordered;
    let traits = [
        ("Clone", true),
        ("Copy", is_copy),
        ("Debug", true),
        ("Default", derives_default),
        ("PartialEq", true),
        ("Eq", is_ordered),
        ("PartialOrd", is_ordered),
        ("Ord", is_ordered),
        ("Hash", is_ordered),
    ];
    let derives = traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.into());
    Attributes { derives: derives.collect(), others: Vec::new() }
}

fn add_new<'t>(list: &mut Vec<String>, texts: impl IntoIterator<Item = &'t String>) {
    for text in texts {
        if !list.contains(text) {
            list.push(text.clone());
        }
    }
}

pub fn derives_default(contract: &Checked, id: TypeId) -> bool {
    let def = &contract[id];
    match def.default.as_ref().map(|default| def.body.group_of(default)) {
        Some((None, fields)) => fields.list.iter().all(|field| has_plain_default(contract, field)),
        // Only a variant with no fields can be marked `#[default]`.
        Some((Some(_), fields)) => fields.style == Style::Unit,
        None => false,
    }
}

/// Whether `Default::default()` on the field's Rust type gives the field's default.
pub fn has_plain_default(contract: &Checked, field: &Field) -> bool {
    fn has_impl(shape: &Shape) -> bool {
        match shape {
            // The standard library stops at 32.
            Shape::Array(entry, length) => *length <= 32 && has_impl(entry),
            Shape::Tuple(elements) => elements.iter().all(has_impl),
            Shape::Scalar(_) | Shape::Bytes | Shape::Option(_) | Shape::List(_) => true,
            Shape::Map(..) | Shape::Pending(_) | Shape::Named(_) => true,
        }
    }
    has_impl(&field.shape) && !contract.has_own_default(field)
}
