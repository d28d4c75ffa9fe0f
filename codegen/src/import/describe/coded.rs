//! Enums that put a number of their own on the wire, by `serde_repr` or by a conversion.

use std::collections::HashSet;

use super::describer::Describer;
use super::remarks::Remark;
use super::shapes::int;
use crate::contract::Int;
use crate::import::code::{self, Code, Found, Kind};
use crate::import::draft::{Enum, Members, Variant};
use crate::import::names::cleaned;
use crate::probe::report::{Ask, Codes, Hint, Node};

/// The numbers that the source gives to enums whose reading is not derived, and to constants, of
/// which one may be a magic number.
pub fn hints<'c>(code: &'c Code<'c>) -> Vec<Hint> {
    let hints = code.local_defs().filter_map(|def| {
        let numbers: Vec<_> = def.variants().iter().filter_map(|it| it.discriminant).collect();
        let is_coded =
            def.attributes.read_from().is_some() || !def.attributes.derives("Deserialize");
        (is_coded && !numbers.is_empty()).then(|| Hint { name: def.name.clone(), numbers })
    });
    let constants = code.local_defs().filter_map(|def| match def.kind {
        Kind::Constant(value) => value,
        _ => None,
    });
    hints.chain([Hint { name: String::new(), numbers: constants.collect() }]).collect()
}

/// The smallest integer that holds them all.
pub fn repr_for(values: &[i128]) -> Option<Int> {
    let signed = values.iter().any(|value| *value < 0);
    let ints = [8, 16, 32, 64].map(|bits| Int::new(signed, bits));
    ints.into_iter().find(|int| values.iter().all(|value| int.holds(*value)))
}

/// The number that stands for each of `variants`, if the probe has shown just one for each.
fn numbers(codes: &Codes, variants: &[code::Variant]) -> Option<Vec<i128>> {
    if codes.taken.len() != variants.len() || variants.iter().any(|it| !it.members.is_empty()) {
        return None;
    }
    if codes.is_listed {
        return Some(codes.taken.iter().map(|(number, _)| *number).collect());
    }
    let number = |variant: &code::Variant| {
        let is_it = |(_, discriminant): &&(_, _)| *discriminant == variant.discriminant;
        codes.taken.iter().find(is_it).filter(|_| variant.discriminant.is_some()).map(|it| it.0)
    };
    variants.iter().map(number).collect()
}

impl<'c> Describer<'c> {
    /// There is none unless the numbers that it takes are known to be its variants.
    pub fn coded_enum(&mut self, node: &Node, source: Option<Found<'c>>) -> Option<Enum> {
        let (Some(Ask::Int(asked)), Some(codes)) = (node.ask, &node.codes) else { return None };
        let repr = Some(int(asked)).filter(|int| int.bits <= 64 && !codes.taken.is_empty())?;
        let mut coded = Enum { repr: Some(repr), is_tagged_by_value: true, ..Enum::default() };
        let variant = |name, doc, value| Variant { name, doc, value, members: Members::Unit };

        let declared = source.map_or(&[][..], |found| found.def.variants());
        let names = declared.iter().map(|it| cleaned(&it.name)).collect::<Option<Vec<_>>>();
        if let Some((values, names)) = numbers(codes, declared).zip(names) {
            for (index, ((it, name), value)) in declared.iter().zip(names).zip(values).enumerate() {
                if it.attributes.is_default && index > 0 {
                    coded.default = Some(index);
                }
                coded.variants.push(variant(name, it.attributes.doc.clone(), value));
            }
            return Some(coded);
        }

        let discriminants: HashSet<_> = codes.taken.iter().filter_map(|it| it.1).collect();
        let is_enum = codes.is_listed || discriminants.len() == codes.taken.len().max(2);
        if !is_enum || !codes.is_whole {
            return None;
        }
        let name = |value: i128| format!("Value{value}").replace('-', "Minus");
        coded.variants = codes.taken.iter().map(|it| variant(name(it.0), None, it.0)).collect();
        coded.is_unnamed = true;
        let text =
            format!("the source does not show which variant of `{}` has which number", node.rust);
        let line = source.map(|found| (found.def, found.def.span));
        let help = "the contract's names for them go by number, and nothing can check those names";
        self.remarks.warnings.push(Remark::new(text, line, help));
        Some(coded)
    }
}
