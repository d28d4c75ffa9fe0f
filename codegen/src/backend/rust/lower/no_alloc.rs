//! The errors for the parts of a contract that need a heap, when it has `"alloc": false`.

use crate::contract::{Checked, HeapNeed};
use crate::diagnostic::Faults;

/// The help text for a value that is too large in a no-alloc crate.
pub const BORROW_INSTEAD: &str = "lower a large bound, or use `bytes` or `string` without a bound, \
                                  which borrow from the message";

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    for (span, need) in contract.heap_needs() {
        let (subject, help) = match need {
            HeapNeed::TextForm => ("reading a `text`".into(), None),
            HeapNeed::Recursion(id) => {
                let name = &contract[id].item.name;
                let help = format!(
                    "write an index such as `u16` here, and put the values in a `list<{name}, N>` \
                     outside `{name}`"
                );
                (format!("the recursive type `{name}`"), Some(help))
            }
            HeapNeed::UnboundedCollection(shape) => {
                let written = contract.spell_with_aliases(shape);
                let start = written.strip_suffix('>').unwrap_or(&written);
                let help = format!(
                    "write `{start}, N>`, where N is the maximum number of entries; a message with \
                     more is then refused"
                );
                (format!("`{written}`"), Some(help))
            }
            HeapNeed::SliceInRegistry(shape) => {
                let bounded = if shape.is_string() { "string<N>" } else { "bytes<N>" };
                let help = format!("write `{bounded}`, where N is the maximum number of bytes");
                (format!("`{}` in a registry's entry", contract.spell(shape)), Some(help))
            }
        };
        let message = format!("{subject} needs a heap, but the contract has `\"alloc\": false`");
        faults.error(span, message).help = help;
    }
}
