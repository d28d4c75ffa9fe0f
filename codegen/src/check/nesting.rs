//! How deep types lie inside one another.

use std::collections::HashSet;

use super::limits;
use crate::contract::{Checked, Form, Group, Shape, TypeId};
use crate::diagnostic::Faults;

/// Groups the types by all their references, unless they nest past the limit.
pub fn groups(contract: &Checked, faults: &mut Faults) -> Option<Vec<Group>> {
    let groups = contract.groups_by(|shape| shape.named_types().collect());
    let mut depths = vec![0; contract.types.len()];
    for group in &groups {
        let item = &contract[group[0]].item;
        if group.len() > limits::RECURSIVE_GROUP {
            let (name, count, limit) = (&item.name, group.len(), limits::RECURSIVE_GROUP);
            let message = format!(
                "`{name}` is one of {count} mutually recursive types; the limit is {limit}"
            );
            faults.error(item.span, message);
            return None;
        }
        let mut descent =
            Descent { contract, depths: &depths, unvisited: group.iter().copied().collect() };
        let depth = descent.depth(&Shape::Named(group[0]), 0);
        if depth > limits::TYPE_NESTING {
            let (name, limit) = (&item.name, limits::TYPE_NESTING);
            let message = format!("`{name}` nests deeper than the limit of {limit} levels");
            let help = "each type, option, list, map, array and tuple is a level";
            faults.error(item.span, message).help(help);
            return None;
        }
        for id in group {
            depths[id.0] = depth;
        }
    }
    Some(groups)
}

/// A descent through one group that enters each of its types once, as a compiler does.
struct Descent<'a> {
    contract: &'a Checked,
    /// The depth of each type in the groups below.
    depths: &'a [usize],
    unvisited: HashSet<TypeId>,
}

impl Descent<'_> {
    fn depth(&mut self, shape: &Shape, above: usize) -> usize {
        let inner = match shape.form() {
            _ if above > limits::TYPE_NESTING => return above,
            Form::Named(id) if self.unvisited.remove(&id) => {
                self.contract[id].body.fields().map(|field| &field.shape).collect()
            }
            Form::Named(id) => return above + self.depths[id.0],
            Form::Leaf(_) => return above,
            // It is written as one word, so it is no level.
            Form::Repetition(_) if *shape == Shape::Bytes => return above,
            Form::Product(_) | Form::Sum(_) | Form::Repetition(_) => shape.children(),
        };
        let depths = inner.into_iter().map(|shape| self.depth(shape, above + 1));
        depths.max().unwrap_or(above + 1)
    }
}
