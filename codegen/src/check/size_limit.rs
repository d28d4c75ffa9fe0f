//! Enforces a limit on the size of each value. The caller chooses how size is measured.

use crate::contract::{Checked, Form, Shape, TypeId};
use crate::diagnostic::Faults;

/// The usual help message for a value that is too large.
pub const MOVE_TO_A_LIST: &str = "move its large parts into a `list` that has no bound, or `bytes`";

/// The maximum size of one value, not counting the entries of its lists and maps.
pub struct SizeLimit {
    /// The maximum size of a value whose type is not recursive.
    pub plain: usize,
    /// The maximum size of a value of a recursive type. It is lower than for other types, because a
    /// decoder holds one such value per level of nesting.
    pub recursive: usize,
    /// What the limits count, such as "values", for error messages.
    pub unit: &'static str,
    pub help: &'static str,
}

impl SizeLimit {
    /// Reports each value whose `size` is over the limit, unless its span already has an error.
    /// Returns whether all values fit.
    pub fn enforce(
        &self,
        contract: &Checked,
        size: impl Fn(&Shape) -> usize,
        faults: &mut Faults,
    ) -> bool {
        let Self { plain, recursive, unit, help } = *self;
        let reported = faults.spans_with_errors();
        let limit = |id: TypeId| if contract[id].facts.recursive { recursive } else { plain };
        let is_too_large = |id: TypeId| size(&Shape::Named(id)) > limit(id);
        let mut all_fit = true;
        for id in contract.type_ids().filter(|id| is_too_large(*id)) {
            all_fit = false;
            let def = &contract[id];
            let limit = limit(id);
            let mut held = def.body.held_types();
            // Report only the innermost type that is too large, and not each type that holds it.
            let is_innermost = def.facts.recursive || !held.any(is_too_large);
            if is_innermost && !reported.contains(&def.item.span) {
                let kind = if def.facts.recursive { "recursive type" } else { "type" };
                let message =
                    format!("{kind} `{}` exceeds the limit of {limit} {unit}", def.item.name);
                faults.error(def.item.span, message).help(help);
            }
        }
        for (shape, span, holder) in contract.written_shapes() {
            // The loop above checked each field as part of its type. What remains is the entries of
            // lists and maps, and shapes outside any type, such as a payload's.
            let repeats = |part: &&Shape| matches!(part.form(), Form::Repetition(..));
            let entries = shape.own_parts().into_iter().filter(repeats).flat_map(Shape::children);
            let mut values =
                entries.chain((holder.is_none() && !shape.is_alias()).then_some(shape));
            let Some(value) = values.find(|value| size(value) > plain) else { continue };
            all_fit = false;
            if !value.named_types().any(is_too_large) && !reported.contains(&span) {
                let value = contract.spell(value);
                let message = format!("`{value}` exceeds the limit of {plain} {unit}");
                faults.error(span, message).help(help);
            }
        }
        all_fit
    }
}
