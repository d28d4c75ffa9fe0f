//! How deep types lie inside one another.

use std::collections::HashSet;

use super::limits;
use crate::contract::{Checked, Form, Group, Shape, TypeId};
use crate::diagnostic::Faults;

/// Stands for every depth past the limit.
const TOO_DEEP: usize = limits::TYPE_NESTING + 1;

/// Groups the types by all their references, unless they nest past the limit.
///
/// Nothing here may depend on the order in which the types are written.
pub fn groups(contract: &Checked, faults: &mut Faults) -> Option<Vec<Group>> {
    let groups = contract.groups_by(|shape| shape.named_types().collect());
    let mut depths = vec![0; contract.types.len()];
    for group in &groups {
        let items = group.iter().map(|id| &contract[*id].item);
        let Some(item) = items.min_by_key(|item| &item.name) else { continue };
        let name = &item.name;
        let count = group.len();
        let mut held = group.iter().flat_map(|id| contract[*id].body.held_types());
        let depth = if held.any(|id| depths[id.0] == TOO_DEEP) {
            // Blame the innermost types alone.
            TOO_DEEP
        } else if count > limits::RECURSIVE_GROUP {
            let limit = limits::RECURSIVE_GROUP;
            let message = format!(
                "`{name}` is one of {count} mutually recursive types; the limit is {limit}"
            );
            faults.error(item.span, message);
            TOO_DEEP
        } else {
            let depth = least_depth(contract, group, &depths);
            if depth == TOO_DEEP {
                let limit = limits::TYPE_NESTING;
                let message = format!("`{name}` nests deeper than the limit of {limit} levels");
                let help = "each type, and each shape that holds others, is a level";
                faults.error(item.span, message).help(help);
            }
            depth
        };
        group.iter().for_each(|id| depths[id.0] = depth);
    }
    (!depths.contains(&TOO_DEEP)).then_some(groups)
}

/// A group has no first type, so its depth is the least that a descent from any of them finds.
fn least_depth(contract: &Checked, group: &Group, depths: &[usize]) -> usize {
    group.iter().fold(TOO_DEEP, |least, start| {
        let mut descent = Descent { contract, depths, least, unvisited: group.iter().collect() };
        descent.depth(&Shape::Named(*start), 0).unwrap_or(least)
    })
}

/// A descent through one group that enters each of its types once, as a compiler does.
struct Descent<'a> {
    contract: &'a Checked,
    /// The depth of each type in the groups below.
    depths: &'a [usize],
    /// The descent gives up when it gets this deep.
    least: usize,
    unvisited: HashSet<&'a TypeId>,
}

impl Descent<'_> {
    fn depth(&mut self, shape: &Shape, above: usize) -> Option<usize> {
        let least = self.least;
        let within = |depth: usize| (depth < least).then_some(depth);
        let inner = match shape.form() {
            Form::Named(id) if self.unvisited.remove(&id) => {
                self.contract[id].body.fields().map(|field| &field.shape).collect()
            }
            Form::Named(id) => return within(above + self.depths[id.0]),
            Form::Leaf(_) => return Some(above),
            // It is written as one word, so it is no level.
            Form::Repetition(..) if *shape.unbounded() == Shape::Bytes => return Some(above),
            Form::Product(_) | Form::Sum(_) | Form::Repetition(..) => shape.children(),
        };
        let own = within(above + 1)?;
        inner.into_iter().try_fold(own, |deepest, shape| Some(self.depth(shape, own)?.max(deepest)))
    }
}
