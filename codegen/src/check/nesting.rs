//! Enforces the limit on how deeply types nest inside one another.

use std::collections::HashSet;

use super::limits;
use crate::contract::{Checked, Form, Group, Shape, TypeId};
use crate::diagnostic::Faults;

/// The depth that is recorded for any type past the nesting limit.
const TOO_DEEP: usize = limits::TYPE_NESTING + 1;

/// Splits the types into groups of mutually recursive ones, innermost first. Returns `None` after
/// reporting types that nest too deeply.
///
/// The outcome must not depend on the order in which the types are written.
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
            // This group holds a type that was already reported as too deep, so do not report the
            // group as well.
            TOO_DEEP
        } else if count > limits::RECURSIVE_GROUP {
            let limit = limits::RECURSIVE_GROUP;
            let message = format!(
                "`{name}` is one of {count} mutually recursive types; the limit is {limit}"
            );
            faults.error(item.span, message);
            TOO_DEEP
        } else {
            let depth = min_depth(contract, group, &depths);
            if depth == TOO_DEEP {
                let limit = limits::TYPE_NESTING;
                let message = format!("`{name}` nests deeper than the limit of {limit} levels");
                let help = "each named type counts as a level, and so does each container, such as \
                            a `list` or an `option`";
                faults.error(item.span, message).help(help);
            }
            depth
        };
        group.iter().for_each(|id| depths[id.0] = depth);
    }
    (!depths.contains(&TOO_DEEP)).then_some(groups)
}

/// Returns the nesting depth of the mutually recursive types in `group`. The depth depends on which
/// type the walk starts from, so this tries each and takes the minimum.
fn min_depth(contract: &Checked, group: &Group, depths: &[usize]) -> usize {
    group.iter().fold(TOO_DEEP, |cutoff, start| {
        let mut descent = Descent { contract, depths, cutoff, unvisited: group.iter().collect() };
        descent.depth(&Shape::Named(*start), 0).unwrap_or(cutoff)
    })
}

/// A depth-first walk that measures how deeply a group of mutually recursive types nests. It enters
/// each type only once, as a compiler does.
struct Descent<'a> {
    contract: &'a Checked,
    /// The depth of each type in the groups that are already measured, by type id.
    depths: &'a [usize],
    /// The nesting depth at which to stop measuring: the smallest depth found so far from another
    /// starting type, or `TOO_DEEP`.
    cutoff: usize,
    unvisited: HashSet<&'a TypeId>,
}

impl Descent<'_> {
    /// Returns the greatest nesting depth inside `shape`, including the `above` levels that enclose
    /// it. Returns `None` if the depth reaches `self.cutoff`.
    fn depth(&mut self, shape: &Shape, above: usize) -> Option<usize> {
        let cutoff = self.cutoff;
        let within = |depth: usize| (depth < cutoff).then_some(depth);
        let inner = match shape.form() {
            Form::Named(id) if self.unvisited.remove(&id) => {
                self.contract[id].body.fields().map(|field| &field.shape).collect()
            }
            Form::Named(id) => return within(above + self.depths[id.0]),
            Form::Leaf(_) => return Some(above),
            // `bytes` is written as one word, so it does not count as a level.
            Form::Repetition(..) if *shape.unbounded() == Shape::Bytes => return Some(above),
            Form::Product(_) | Form::Sum(_) | Form::Repetition(..) => shape.children(),
        };
        let own = within(above + 1)?;
        inner.into_iter().try_fold(own, |deepest, shape| Some(self.depth(shape, own)?.max(deepest)))
    }
}
