//! Seeing through the types that are only another name in Python, since a call there is slow.

use crate::backend::scripting::{Kind, Step};
use crate::contract::Checked;

/// The leaf or `None` that `step` comes down to, or else `step` itself.
pub fn inlined<'c>(contract: &'c Checked, step: &Step<'c>) -> Step<'c> {
    let Kind::Named(id) = step.kind else { return step.clone() };
    let def = &contract[id];
    if def.is_unit_struct() {
        return Step { shape: step.shape, kind: Kind::Unit };
    }
    let content = def.body.newtype().filter(|_| !def.facts.recursive);
    let content = content.map(|field| inlined(contract, &Step::of(contract, &field.shape)));
    content.filter(|it| it.is_leaf() || it.kind == Kind::Unit).unwrap_or_else(|| step.clone())
}
