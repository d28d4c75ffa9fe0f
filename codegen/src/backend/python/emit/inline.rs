//! Deciding what is read and written inline, without a function call, which is slow in Python.

use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::{Checked, Int};

/// A varint takes one byte if it is less than this.
pub const ONE_BYTE_LIMIT: usize = 0x80;

/// Whether each value of `int` that is less than [`ONE_BYTE_LIMIT`] is written as that one byte.
pub fn is_one_byte_when_small(int: Int) -> bool {
    !int.signed && (int.is_varint() || int.bits == 8)
}

/// Returns the least length of a string or list that exceeds its bound `max`, or whose prefix needs more
/// than one byte.
pub fn short_length_limit(max: Option<usize>) -> usize {
    max.map_or(ONE_BYTE_LIMIT, |max| ONE_BYTE_LIMIT.min(max.saturating_add(1)))
}

/// Looks through a named type that is too simple to need its own Python function. For a unit
/// struct, or a newtype around a primitive or `unit`, returns the [`ShapePlan`] of the content. For
/// anything else, including flags, which have a class, returns `plan` unchanged.
pub fn inlined<'c>(contract: &'c Checked, plan: &ShapePlan<'c>) -> ShapePlan<'c> {
    let Encoding::Named(id) = plan.encoding else { return plan.clone() };
    let def = &contract[id];
    if def.is_unit_struct() {
        return ShapePlan { encoding: Encoding::Unit, ..*plan };
    }
    let content = def.body.newtype().filter(|_| !def.facts.recursive && def.flags.is_none());
    let content = content.map(|field| inlined(contract, &ShapePlan::new(contract, &field.shape)));
    content
        .filter(|it| it.primitive().is_some() || it.encoding == Encoding::Unit)
        .unwrap_or_else(|| plan.clone())
}
