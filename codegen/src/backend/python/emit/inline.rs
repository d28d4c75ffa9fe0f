//! Reading and writing newtypes and unit structs inline, without a function of their own, since a
//! function call is slow in Python.

use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::Checked;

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
