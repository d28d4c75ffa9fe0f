//! Choosing the derives and attributes of each type, variant and field.

use quote::ToTokens;
use syn::Meta;

use super::extras::Extra;
use crate::backend::rust::meta;
use crate::backend::rust::plan::{Attributes, Features, MemberAttributes, SerdeOption};
use crate::backend::rust::substitutes::Substitutes;
use crate::contract::{Checked, Field, Length, Shape, Style, TypeId};

/// The traits that a type can derive, given what it holds.
#[derive(Clone, Copy)]
pub struct InferredTraits {
    pub is_copy: bool,
    pub derives_default: bool,
    pub is_eq: bool,
    pub is_ord: bool,
    pub is_hash: bool,
}

/// Returns the attributes of a variant or field, for the owned type and for its view. `extras` are
/// the attributes that the contract's Rust options add to it.
pub fn of_member(extras: &[&Extra], features: &Features) -> MemberAttributes {
    let mut owned = Attributes::default();
    let mut view = Attributes::default();
    add_to_owned(&mut owned, extras, features);
    add_to_view(&mut view, extras, features);
    MemberAttributes { owned, view }
}

pub fn of_owned(allowed: InferredTraits, extras: &[&Extra], features: &Features) -> Attributes {
    let mut all = inferred(allowed);
    add_to_owned(&mut all, extras, features);
    all
}

fn add_to_owned(all: &mut Attributes, extras: &[&Extra], features: &Features) {
    let (plain, others): (Vec<&Extra>, Vec<_>) =
        extras.iter().partition(|extra| extra.derive().is_some() && extra.conditions.is_empty());
    // Ignore a `Default` derive that the contract's options add: a type with a default has that
    // impl already, derived or written out.
    let is_new = |derive: &str, all: &Attributes| {
        derive != "Default" && !all.derives.iter().any(|it| it == derive)
    };
    for derive in plain.into_iter().filter_map(Extra::derive) {
        if is_new(derive, all) {
            all.derives.push(derive.into());
        }
    }
    for extra in others {
        if let Some(option) = extra.serde_option() {
            let has_value = !matches!(option, Meta::Path(_));
            all.serde.push(SerdeOption {
                name: meta::name(&option),
                with_value: has_value.then(|| option.to_token_stream().to_string()),
                conditions: extra.spell_conditions(features),
            });
        } else if extra.derive().is_none_or(|derive| is_new(derive, all)) {
            all.others.push(extra.spell(features));
        }
    }
}

pub fn of_view(allowed: InferredTraits, extras: &[&Extra], features: &Features) -> Attributes {
    let mut all = inferred(InferredTraits { is_copy: true, derives_default: false, ..allowed });
    add_to_view(&mut all, extras, features);
    all
}

fn add_to_view(all: &mut Attributes, extras: &[&Extra], features: &Features) {
    // `non_exhaustive` and `deprecated` restrict how callers use a type, so its view needs them
    // too.
    let shared = extras.iter().filter(|extra| extra.is("non_exhaustive") || extra.is("deprecated"));
    all.others.extend(shared.map(|extra| extra.spell(features)));
}

pub fn inferred(
    InferredTraits { is_copy, derives_default, is_eq, is_ord, is_hash }: InferredTraits,
) -> Attributes {
    let traits = [
        ("Clone", true),
        ("Copy", is_copy),
        ("Debug", true),
        ("Default", derives_default),
        ("PartialEq", true),
        ("Eq", is_eq),
        ("PartialOrd", is_ord),
        ("Ord", is_ord),
        ("Hash", is_hash),
    ];
    let derives = traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.into());
    Attributes { derives: derives.collect(), ..Attributes::default() }
}

pub fn derives_default(contract: &Checked, substitutes: &Substitutes, id: TypeId) -> bool {
    let def = &contract[id];
    match def.default.as_ref().map(|default| def.body.group_of(default)) {
        Some((None, fields)) => {
            fields.list.iter().all(|field| has_plain_default(contract, substitutes, field))
        }
        // Only a variant with no fields can be marked `#[default]`.
        Some((Some(_), fields)) => fields.style == Style::Unit,
        None => false,
    }
}

/// Whether `Default::default()` on the field's Rust type gives the field's default.
pub fn has_plain_default(contract: &Checked, substitutes: &Substitutes, field: &Field) -> bool {
    has_default_impl(substitutes, &field.shape) && !contract.has_own_default(field)
}

fn has_default_impl(substitutes: &Substitutes, shape: &Shape) -> bool {
    let has_impl = |part: &Shape| has_default_impl(substitutes, part);
    match shape {
        Shape::Array(_, Length { value: 0, .. }) => true,
        // The standard library implements `Default` only for arrays of up to 32 entries.
        Shape::Array(entry, length) => length.value <= 32 && has_impl(entry),
        Shape::Tuple(elements) => elements.iter().all(has_impl),
        // The `Default` of a user's type may differ from the contract's default.
        Shape::Alias(id, shape) => {
            substitutes.of_alias(*id).is_none_or(|it| it.replacement().is_none()) && has_impl(shape)
        }
        Shape::Scalar(scalar) => scalar.as_int().is_none_or(|int| !int.nonzero),
        Shape::Result(..) => false,
        Shape::Unit | Shape::Bytes | Shape::Option(_) | Shape::List(_) | Shape::Set(_) => true,
        Shape::Map(..) | Shape::Bounded(..) | Shape::Pending(_) | Shape::Named(_) => true,
    }
}
