//! Imports enums that are encoded as a custom integer instead of a variant index, through
//! `serde_repr` or a conversion.

use std::collections::HashSet;

use super::describer::Describer;
use super::remarks::Remark;
use super::shapes::int;
use crate::contract::Int;
use crate::import::crate_source::{CrateSources, Def, DefKind, ScopedDef, VariantDef};
use crate::import::draft::{DraftEnum, DraftVariant, Members};
use crate::import::names::sanitized;
use crate::probe::protocol::{AcceptedNumbers, Hint, Node, ReadCall};

/// Collects numbers from the source to try as input for `Deserialize` impls that accept only
/// certain integers. They are the discriminants of enums that do not use the plain derive, and all
/// integer constants, since one may be a magic number.
pub fn hints<'c>(sources: &'c CrateSources<'c>) -> Vec<Hint> {
    let hints = sources.local_defs().filter_map(|def| {
        let numbers: Vec<_> = def.variants().iter().filter_map(|it| it.discriminant).collect();
        let is_numbered =
            def.attributes.read_from().is_some() || !def.attributes.derives("Deserialize");
        (is_numbered && !numbers.is_empty()).then(|| Hint { name: def.name.clone(), numbers })
    });
    let constants = sources.local_defs().filter_map(|def| match def.kind {
        DefKind::Constant(value) => value,
        _ => None,
    });
    hints.chain([Hint { name: String::new(), numbers: constants.collect() }]).collect()
}

/// Returns the smallest integer type, of up to 64 bits, that holds all `values`.
pub fn repr_for(values: &[i128]) -> Option<Int> {
    let signed = values.iter().any(|value| *value < 0);
    let ints = [8, 16, 32, 64].map(|bits| Int::new(signed, bits));
    ints.into_iter().find(|int| values.iter().all(|value| int.holds(*value)))
}

/// Returns the integer that encodes each of `variants`, given the integers that the enum's
/// `Deserialize` was seen to accept. Returns `None` if a variant has fields, or if the integers and
/// the variants cannot be paired one to one.
fn numbers(accepted: &AcceptedNumbers, variants: &[VariantDef]) -> Option<Vec<i128>> {
    if accepted.taken.len() != variants.len() || variants.iter().any(|it| !it.members.is_empty()) {
        return None;
    }
    if accepted.is_listed {
        return Some(accepted.taken.iter().map(|(number, _)| *number).collect());
    }
    let number = |variant: &VariantDef| {
        let is_it = |(_, discriminant): &&(_, _)| *discriminant == variant.discriminant;
        accepted.taken.iter().find(is_it).filter(|_| variant.discriminant.is_some()).map(|it| it.0)
    };
    variants.iter().map(number).collect()
}

/// For a `serde_repr` enum with `#[serde(other)]`, which takes every integer: the integer of each
/// variant, and the index of the one that all other integers gave.
fn numbers_and_fallback(accepted: &AcceptedNumbers, def: &Def) -> Option<(Vec<i128>, usize)> {
    // Reading does not show which of its many integers the fallback is written as. With
    // `serde_repr` that is its discriminant.
    let variants = def.variants().iter().filter(|_| def.attributes.derives("Serialize_repr"));
    let values: Vec<_> = variants.map(|it| it.discriminant).collect::<Option<_>>()?;
    let are_read = values.iter().all(|value| accepted.taken.contains(&(*value, Some(*value))));
    let unknown = accepted.taken.iter().filter(|(number, _)| !values.contains(number));
    let read_as: HashSet<_> = unknown.map(|(_, discriminant)| *discriminant).collect();
    let fallback = values.iter().position(|value| read_as.contains(&Some(*value)))?;
    (are_read && read_as.len() == 1).then_some((values, fallback))
}

impl<'c> Describer<'c> {
    /// Imports the type at `node` as an enum that is encoded as its variant's value instead of its
    /// index (`"tag": "value"` in a contract). Returns `None` unless the type reads an integer, and
    /// each integer that it accepts is known to stand for one variant.
    pub fn numbered_enum(
        &mut self,
        node: &Node,
        source: Option<ScopedDef<'c>>,
    ) -> Option<DraftEnum> {
        let (Some(ReadCall::Int(asked)), Some(accepted)) = (node.call, &node.accepted) else {
            return None;
        };
        let repr = Some(int(asked)).filter(|int| int.bits <= 64 && !accepted.taken.is_empty())?;
        let mut numbered =
            DraftEnum { repr: Some(repr), is_tagged_by_value: true, ..DraftEnum::default() };
        let variant = |name, source: Option<&VariantDef>, value| DraftVariant {
            name,
            ident: source.map(|it| it.name.clone()),
            doc: source.and_then(|it| it.attributes.doc.clone()),
            deprecated: source.and_then(|it| it.attributes.deprecated.clone()),
            value,
            members: Members::Unit,
        };

        let declared = source.map_or(&[][..], |found| found.def.variants());
        let names = declared.iter().map(|it| sanitized(&it.name)).collect::<Option<Vec<_>>>();
        let values = if accepted.takes_all {
            let (values, fallback) = numbers_and_fallback(accepted, source?.def)?;
            numbered.fallback = Some(fallback);
            Some(values)
        } else {
            numbers(accepted, declared)
        };
        if let Some((values, names)) = values.zip(names) {
            for (index, ((it, name), value)) in declared.iter().zip(names).zip(values).enumerate() {
                if it.attributes.is_default && index > 0 {
                    numbered.default = Some(index);
                }
                numbered.variants.push(variant(name, Some(it), value));
            }
            return Some(numbered);
        }

        let discriminants: HashSet<_> = accepted.taken.iter().filter_map(|it| it.1).collect();
        let is_enum = accepted.is_listed || discriminants.len() == accepted.taken.len().max(2);
        if !is_enum || !accepted.is_complete {
            return None;
        }
        let name = |value: i128| format!("Value{value}").replace('-', "Minus");
        numbered.variants =
            accepted.taken.iter().map(|it| variant(name(it.0), None, it.0)).collect();
        numbered.is_unnamed = true;
        let text =
            format!("the source does not show which variant of `{}` has which number", node.rust);
        let line = source.map(|found| (found.def, found.def.span));
        let help = "the contract names the variants after their numbers; you may rename them, but \
                    `verify` cannot check those names";
        self.remarks.warnings.push(Remark::new(text, line, help));
        Some(numbered)
    }
}
