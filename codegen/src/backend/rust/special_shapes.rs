//! Predicates that find the shapes that need special handling in Rust, because the obvious Rust
//! type or its trait impls do not match the wire format.

use crate::contract::{Checked, Form, Shape};

/// Whether `shape` contains a fixed-width integer, such as `u16le`, whose Rust type does not
/// determine its bytes.
pub fn has_fixed_width(shape: &Shape) -> bool {
    shape.parts().into_iter().filter_map(Shape::int).any(|int| int.is_fixed())
}

/// Whether `shape` is a set with a maximum length that a `heapless` set cannot have, so that its
/// Rust type is a map to `()`. The capacity of a `heapless` set must be a power of two and at least
/// 2.
pub fn is_set_as_map(shape: &Shape) -> bool {
    shape.is_set() && shape.bound().is_some_and(|bound| bound < 2 || !bound.is_power_of_two())
}

/// Whether generated code must tell the runtime how to read `shape`, because the `Decode` impl of
/// its Rust type would expect other bytes or report other error paths. An example is `u16le`, whose
/// Rust type `u16` decodes as a varint.
pub fn needs_adapter(shape: &Shape) -> bool {
    has_fixed_width(shape) || shape.parts().into_iter().any(is_set_as_map)
}

/// Whether `shape` is a bounded map or set. Such a collection keeps its insertion order, and is not
/// `Ord` or `Hash`.
pub fn is_unsorted(shape: &Shape) -> bool {
    shape.key().is_some() && shape.bound().is_some()
}

/// Whether serde's impl for the Rust type of `shape` is missing, as for an array of more than 32
/// entries, or would write other bytes than the contract says.
pub fn needs_serde_adapter(shape: &Shape) -> bool {
    let is_long_array = |part: &Shape| matches!(part.form(), Form::Product(row) if row.times > 32);
    needs_adapter(shape) || shape.parts().into_iter().any(is_long_array)
}

/// Whether `shape` is a map whose keys can be written in RON in more than one way: with or without a
/// field that has a default, as a text form, or as flags in another order.
pub fn has_keys_with_several_spellings(contract: &Checked, shape: &Shape) -> bool {
    let Some(key) = shape.key().filter(|_| !shape.is_set()) else { return false };
    contract.reach([key]).types.into_iter().map(|id| &contract[id]).any(|def| {
        def.has_text()
            || def.flags.is_some()
            || def.body.fields().any(|field| field.may_be_left_out())
    })
}
