//! Working out each type's facts, from the bottom up.

use super::graph::{self, Group};
use crate::contract::{Checked, Formats, Layout, Shape, TypeDef, TypeId};

pub fn work_out(contract: &mut Checked, groups: &[Group]) {
    for (index, group) in graph::groups_by(contract, held_by_value).iter().enumerate() {
        // From 1, since types that are not worked out yet have 0.
        for id in group {
            contract[*id].facts.by_value_group = index + 1;
        }
        for id in group {
            contract[*id].facts.layout = layout(contract, *id);
        }
    }
    let fields = contract.types.iter().flat_map(|def| def.body.fields());
    let shapes =
        fields.map(|field| &field.shape).chain(contract.schemas().map(|(_, schema)| &schema.shape));
    for id in shapes.flat_map(Shape::named_types).collect::<Vec<_>>() {
        contract[id].facts.mentions += 1;
    }
    for id in contract.reach_of_registries().types {
        contract[id].facts.is_data = true;
    }
    let least = least_wire_sizes(contract, groups, Formats::NEWEST);
    for group in groups {
        // Types that all reach each other hold the same things.
        let shapes = || {
            let fields = group.iter().flat_map(|id| contract[*id].body.fields());
            fields.map(|field| &field.shape)
        };
        let recursive = shapes().flat_map(Shape::named_types).any(|id| id == group[0]);
        let borrows = recursive || shapes().any(|shape| contract.borrows(shape));
        let unordered = shapes().any(|shape| contract.is_unordered(shape));
        let compiler_depth = compiler_depth(contract, group);
        let greatest_wire = contract[group[0]]
            .body
            .form(Formats::NEWEST)
            .greatest_wire(&|id| contract[id].facts.greatest_wire)
            .filter(|_| !recursive);
        for id in group {
            let facts = &mut contract[*id].facts;
            (facts.recursive, facts.borrows, facts.unordered) = (recursive, borrows, unordered);
            (facts.least_wire, facts.greatest_wire) = (least[id.0], greatest_wire);
            facts.compiler_depth = compiler_depth;
        }
    }
}

fn held_by_value(shape: &Shape) -> Vec<TypeId> {
    match shape {
        Shape::Named(id) => vec![*id],
        Shape::List(_) | Shape::Map(..) => Vec::new(),
        _ => shape.children().into_iter().flat_map(held_by_value).collect(),
    }
}

fn layout(contract: &Checked, id: TypeId) -> Layout {
    let body = &contract[id].body;
    let groups = body.groups().map(|(_, fields)| {
        let fields = fields.list.iter();
        Layout::of_all(fields.map(|field| contract.layout(&field.shape, Some(id))))
    });
    match body.variants() {
        [] => Layout::of_all(groups),
        _ => Layout::of_any(groups),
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

pub fn least_wire_sizes(contract: &Checked, groups: &[Group], format: u16) -> Vec<Option<usize>> {
    least_by(contract, groups, |def, least| def.body.form(format).least_wire(&|id| least[id.0]))
}

/// A path through a group may pass each of its types, so their depths add up.
fn compiler_depth(contract: &Checked, group: &Group) -> usize {
    fn of_shape(contract: &Checked, shape: &Shape) -> usize {
        // Collections are several layers of structs deep.
        let own = match shape {
            Shape::Named(id) => 4 + contract[*id].facts.compiler_depth,
            Shape::Map(..) => 10,
            Shape::List(_) => 4,
            _ => 2,
        };
        let inner = shape.children().into_iter().map(|child| of_shape(contract, child));
        own + inner.max().unwrap_or(0)
    }
    let deepest = |id: &TypeId| {
        let fields = contract[*id].body.fields();
        fields.map(|field| of_shape(contract, &field.shape)).max()
    };
    let depths = group.iter().filter_map(deepest);
    depths.fold(0, usize::saturating_add).min(1 << 16)
}
