//! Computes the derived properties (`facts`) of each type, such as its wire length and whether it
//! is recursive, starting with the innermost types.

use crate::contract::{Checked, Formats, Group, Shape, TypeDef};

pub fn compute(contract: &mut Checked, groups: &[Group]) {
    for id in contract.reach_of_registries().types {
        contract[id].facts.is_data = true;
    }
    let minimums = min_by_fixpoint(contract, groups, |def, minimums| {
        def.body.form(Formats::NEWEST).min_wire_len(&|id| minimums[id.0])
    });
    for group in groups {
        // `group` is a single type or a set of mutually recursive ones. Its types all have the same
        // `recursive` and `unordered` flags, so compute those once, from all their fields.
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
            facts.recursive = recursive;
            facts.unordered = unordered;
            facts.min_wire_len = minimums[id.0];
            facts.max_wire_len = max_wire_len;
        }
    }
}

/// Computes a minimum for each type, such as its shortest encoding, by applying `measure` until no
/// result changes. `measure` gets the results so far. A type with no finite value gets `None`.
pub fn min_by_fixpoint(
    contract: &Checked,
    groups: &[Group],
    measure: impl Fn(&TypeDef, &[Option<usize>]) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut minimums = vec![None; contract.types.len()];
    for group in groups {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in group {
                let size = measure(&contract[*id], &minimums);
                changed |= std::mem::replace(&mut minimums[id.0], size) != size;
            }
        }
    }
    minimums
}
