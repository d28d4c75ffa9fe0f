//! From the probe's trace, with what the source adds, to a draft.

mod coded;
mod containers;
mod defaults;
mod describer;
mod fixint;
mod pairing;
mod remarks;
mod shapes;
mod unreadable;
mod written;

pub use self::coded::hints;
use self::describer::{Describer, Place};
pub use self::remarks::{Remark, Remarks};
use super::code::Code;
use super::draft::Draft;
use crate::probe::report::Trace;

/// `is_excused` says whether the contract is content to leave a type pending.
pub fn describe<'c>(
    trace: &'c Trace,
    code: &'c Code<'c>,
    is_excused: &'c dyn Fn(&str) -> bool,
) -> (Draft, Remarks) {
    let mut describer = Describer::new(trace, code, is_excused);
    for root in &trace.roots {
        let term = describer.term(root.node, &Place::default());
        describer.draft.roots.push(term);
    }
    (describer.draft, describer.remarks)
}
