//! The faults that a channel has only in Rust.

use crate::backend::rust::substitutes::Substitutes;
use crate::contract::Checked;
use crate::diagnostic::Faults;

/// With no heap a reader holds its buffer, and so does each function that writes to a stream.
const MOST_INLINE: usize = 64 << 10;

pub fn check(contract: &Checked, substitutes: &Substitutes, has_heap: bool, faults: &mut Faults) {
    for channel in &contract.channels {
        if let Some((select, field)) = channel.select().zip(channel.select_field(contract))
            && !substitutes.within(&field.shape).is_empty()
        {
            let message =
                format!("`{}` holds the id, so it cannot be replaced or boxed", field.item.name);
            faults.error(select.span, message);
        }
        if !has_heap && channel.max_frame.value > MOST_INLINE {
            let message = "with no heap, a buffer of this size may overflow the stack";
            let help = "keep the reader in a `static`, and write with `encode_to_slice`";
            faults.warning(channel.max_frame_span, message).help(help);
        }
    }
}
