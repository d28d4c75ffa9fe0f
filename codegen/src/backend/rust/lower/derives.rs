//! Choosing the derives and attributes of each type, variant and field.

use quote::ToTokens;
use syn::Meta;

use super::extras::Extra;
use super::omitted::Omitted;
use crate::backend::rust::plan::{Attributes, Features, MemberAttributes, SerdeOption};
use crate::backend::rust::substitutes::Substitutes;
use crate::backend::rust::{deprecation, meta};
use crate::contract::{Checked, Field, Item, Length, Shape, Style, TypeId};
use crate::model::Impl;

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
pub fn of_member(item: &Item, extras: &[&Extra], features: &Features) -> MemberAttributes {
    let mut owned = Attributes::default();
    let mut view = Attributes::default();
    add_to_owned(&mut owned, item, extras, features);
    add_to_view(&mut view, item, extras, features);
    MemberAttributes { owned, view }
}

pub fn of_owned(
    item: &Item,
    allowed: InferredTraits,
    extras: &[&Extra],
    features: &Features,
) -> Attributes {
    let mut all = inferred(allowed);
    add_to_owned(&mut all, item, extras, features);
    all
}

/// Returns the attribute for the contract's `deprecated` key. An item can have only one such
/// attribute, so one among the `extras` takes its place.
fn deprecated(item: &Item, extras: &[&Extra]) -> Option<String> {
    let is_replaced = extras.iter().any(|extra| extra.is("deprecated"));
    deprecation::attribute(item).filter(|_| !is_replaced).map(|it| it.to_string())
}

fn add_to_owned(all: &mut Attributes, item: &Item, extras: &[&Extra], features: &Features) {
    all.others.extend(deprecated(item, extras));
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

pub fn of_view(
    item: &Item,
    allowed: InferredTraits,
    extras: &[&Extra],
    features: &Features,
) -> Attributes {
    let mut all = inferred(InferredTraits { is_copy: true, derives_default: false, ..allowed });
    add_to_view(&mut all, item, extras, features);
    all
}

fn add_to_view(all: &mut Attributes, item: &Item, extras: &[&Extra], features: &Features) {
    all.others.extend(deprecated(item, extras));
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

/// Tells where the `Default` trait gives the contract's default.
#[derive(Clone, Copy)]
pub struct DefaultImpls<'a> {
    pub contract: &'a Checked,
    pub substitutes: &'a Substitutes,
    pub omitted: &'a Omitted,
}

impl DefaultImpls<'_> {
    pub fn is_derived(self, id: TypeId) -> bool {
        let def = &self.contract[id];
        match def.default.as_ref().map(|default| def.body.group_of(default)) {
            _ if !self.fits_shape(&Shape::Named(id)) => false,
            Some((None, fields)) => fields.list.iter().all(|field| self.fits_field(field)),
            // Only a variant with no fields can be marked `#[default]`.
            Some((Some(_), fields)) => fields.style == Style::Unit,
            None => false,
        }
    }

    /// Whether `Default::default()` on the field's Rust type gives the field's default.
    pub fn fits_field(self, field: &Field) -> bool {
        self.fits_shape(&field.shape) && !self.contract.has_own_default(field)
    }

    fn fits_shape(self, shape: &Shape) -> bool {
        match shape {
            Shape::Array(_, Length { value: 0, .. }) => true,
            // The standard library implements `Default` only for arrays of up to 32 entries.
            Shape::Array(entry, length) => length.value <= 32 && self.fits_shape(entry),
            Shape::Tuple(elements) => elements.iter().all(|element| self.fits_shape(element)),
            // A `Default` that the user wrote may differ from the contract's default.
            Shape::Alias(id, shape) => {
                self.substitutes.of_alias(*id).is_none_or(|it| it.replacement().is_none())
                    && self.fits_shape(shape)
            }
            Shape::Named(id) => !self.omitted.of(*id).contains(&Impl::Default),
            Shape::Scalar(scalar) => scalar.as_int().is_none_or(|int| !int.nonzero),
            Shape::Result(..) => false,
            Shape::Unit | Shape::Bytes | Shape::Option(_) | Shape::List(_) | Shape::Set(_) => true,
            Shape::Map(..) | Shape::Bounded(..) | Shape::Pending(_) => true,
        }
    }
}
