//! Working out each type's facts, from the bottom up.

use crate::contract::{Checked, Formats, Group, Shape, TypeDef};

pub fn work_out(contract: &mut Checked, groups: &[Group]) {
    for id in contract.reach_of_registries().types {
        contract[id].facts.is_data = true;
    }
    let least = least_by(contract, groups, |def, least| {
        def.body.form(Formats::NEWEST).min_wire_len(&|id| least[id.0])
    });
    for group in groups {
        // Types that all reach each other hold the same things.
        let shapes = || {
            let fields = group.iter().flat_map(|id| contract[*id].body.fields());
            fields.map(|field| &field.shape)
        };
        let recursive = shapes().flat_map(Shape::named_types).any(|id| id == group[0]);
        let unordered = shapes().any(|shape| contract.is_unordered(shape));
        let max_wire_len = contract[group[0]]
            .body
            .form(Formats::NEWEST)
            .max_wire_len(&|id| contract[id].facts.max_wire_len)
            .filter(|_| !recursive);
        for id in group {
            let facts = &mut contract[*id].facts;
            (facts.recursive, facts.unordered) = (recursive, unordered);
            (facts.min_wire_len, facts.max_wire_len) = (least[id.0], max_wire_len);
        }
    }
}

/// Lowers a measure of each type until none changes. A type with no finite value keeps `None`.
pub fn least_by(
    contract: &Checked,
    groups: &[Group],
    measure: impl Fn(&TypeDef, &[Option<usize>]) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut least = vec![None; contract.types.len()];
    for group in groups {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in group {
                let size = measure(&contract[*id], &least);
                changed |= std::mem::replace(&mut least[id.0], size) != size;
            }
        }
    }
    least
}
