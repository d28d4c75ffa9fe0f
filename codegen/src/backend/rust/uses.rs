//! The shapes for which Rust needs more than their types, and which of them a contract has.

use super::substitutes::Substitutes;
use crate::contract::{Checked, Form, Shape, TypeDef};
use crate::model::Rust;

/// Whether it holds a fixed-width integer, whose Rust type does not tell its bytes.
pub fn has_fixed_width(shape: &Shape) -> bool {
    shape.parts().into_iter().filter_map(Shape::int).any(|int| int.is_fixed())
}

/// Whether it is a bounded set that `heapless` has no set for, and so is a map to `()`.
pub fn is_set_as_map(shape: &Shape) -> bool {
    shape.is_set() && shape.bound().is_some_and(|bound| bound < 2 || !bound.is_power_of_two())
}

/// Whether its Rust type's own reader would take other bytes, or give other paths in errors.
pub fn needs_way(shape: &Shape) -> bool {
    has_fixed_width(shape) || shape.parts().into_iter().any(is_set_as_map)
}

/// Whether it is a bounded map or set. Those keep the order of insertion, and are not `Ord` or `Hash`.
pub fn is_unsorted(shape: &Shape) -> bool {
    shape.key().is_some() && shape.bound().is_some()
}

/// Whether serde's own impl for its Rust type is missing, as for an array of more than 32, or wrong.
pub fn needs_serde_adapter(shape: &Shape) -> bool {
    let is_long_array = |part: &Shape| matches!(part.form(), Form::Product(row) if row.times > 32);
    needs_way(shape) || shape.parts().into_iter().any(is_long_array)
}

/// What decides a crate's dependencies, and the parts of the runtime that it gets.
#[derive(Debug)]
pub struct Uses {
    /// If not, the crate has the runtime in `no_alloc`, and its types borrow strings and bytes.
    pub has_heap: bool,
    pub bounds: bool,
    pub set_views: bool,
    pub reprs: bool,
    pub registries: bool,
    pub channels: bool,
    pub crcs: bool,
    /// Whether anything is loaded from RON.
    pub ron: bool,
    /// Whether any type may be, and not just the entries of registries.
    pub ron_for_any_type: bool,
    /// Whether the user's own code names the standard library.
    pub std: bool,
    pub text: bool,
    pub serde_text: bool,
    pub serde_adapters: bool,
    pub serde_fixed_width: bool,
    pub serde_adapters_in_bounds: bool,
}

impl Uses {
    pub fn of(contract: &Checked, options: Option<&Rust>, substitutes: &Substitutes) -> Self {
        let has_heap = super::has_heap(options);
        let types = || contract.types.iter();
        let replacements = || substitutes.replacements().map(|(_, replacement)| replacement);
        let parts = || contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
        // Serde goes through what is replaced, even where no field holds it.
        let replaced = || substitutes.replacements().map(|(id, _)| &contract[id].shape);
        let fields =
            || types().flat_map(|def| def.body.fields()).map(|it| &it.shape).chain(replaced());
        let bounds = parts().any(|part| part.bound().is_some());
        let ron_for_any_type = options.is_some_and(|rust| rust.ron == Some(true));
        Self {
            has_heap,
            bounds,
            set_views: has_heap && (bounds || parts().any(Shape::is_set)),
            reprs: contract.types.iter().any(|def| def.repr.is_some()),
            registries: !contract.registries.is_empty(),
            channels: !contract.channels.is_empty(),
            crcs: contract.channels.iter().any(|channel| channel.crc.is_some()),
            ron: !contract.registries.is_empty() || ron_for_any_type,
            ron_for_any_type,
            std: replacements().any(|replacement| replacement.names_std()),
            text: types().any(TypeDef::has_text),
            serde_text: types().any(TypeDef::is_read_from_strings),
            serde_adapters: fields().any(needs_serde_adapter) || replacements().next().is_some(),
            serde_fixed_width: fields().any(has_fixed_width),
            serde_adapters_in_bounds: fields()
                .flat_map(Shape::parts)
                .filter(|part| part.bound().is_some())
                .any(|part| needs_serde_adapter(part) || substitutes.replace_in(part)),
        }
    }
}
