//! Holding each value to a limit on its size, by whatever measure.

use crate::contract::{Checked, Form, Shape, TypeId};
use crate::diagnostic::Faults;

pub const MOVE_TO_A_LIST: &str = "move its large parts into a `list` that has no bound, or `bytes`";

/// How large one value may be, apart from the entries of its lists and maps.
pub struct SizeLimit {
    pub plain: usize,
    /// A reader holds one value of a recursive type for each level.
    pub recursive: usize,
    pub unit: &'static str,
    pub help: &'static str,
}

impl SizeLimit {
    /// Returns whether all values fit. What has an error already gets no second one.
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
            // Blame the innermost type alone.
            let is_innermost = def.facts.recursive || !held.any(is_too_large);
            if is_innermost && !reported.contains(&def.item.span) {
                let kind = if def.facts.recursive { "recursive type" } else { "type" };
                let message =
                    format!("{kind} `{}` exceeds the limit of {limit} {unit}", def.item.name);
                faults.error(def.item.span, message).help(help);
            }
        }
        for (shape, span, holder) in contract.written_shapes() {
            // A field is part of its type's size, but an entry of a list or map is not.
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
