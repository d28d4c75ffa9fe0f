//! Seeing through the types that are only another name in Python, since a call there is slow.

use crate::codec_plan::{Encoding, ShapePlan};
use crate::contract::Checked;

/// The leaf or `None` that `step` comes down to, or else `step` itself.
pub fn inlined<'c>(contract: &'c Checked, plan: &ShapePlan<'c>) -> ShapePlan<'c> {
    let Encoding::Named(id) = plan.encoding else { return plan.clone() };
    let def = &contract[id];
    if def.is_unit_struct() {
        return ShapePlan { encoding: Encoding::Unit, ..*plan };
    }
    let content = def.body.newtype().filter(|_| !def.facts.recursive);
    let content = content.map(|field| inlined(contract, &ShapePlan::new(contract, &field.shape)));
    content
        .filter(|it| it.primitive().is_some() || it.encoding == Encoding::Unit)
        .unwrap_or_else(|| plan.clone())
}
