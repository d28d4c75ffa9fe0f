//! Warnings for `usize` and `isize` defaults and message ids that would not compile on a 32-bit
//! target.

use crate::contract::{Checked, IntKind, Shape, Value};
use crate::diagnostic::Faults;

const HELP: &str = "use `u64` or `i64`, which have the same bytes";

pub fn warn(contract: &Checked, faults: &mut Faults) {
    let mut parts = contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
    if !parts.any(|part| part.int().is_some_and(|int| int.kind == IntKind::Size)) {
        return;
    }
    for field in contract.types.iter().flat_map(|def| def.body.fields()) {
        if field
            .default
            .as_ref()
            .is_some_and(|default| !is_portable(contract, &field.shape, default))
        {
            let message =
                format!("the default for `{}` does not fit a 32-bit target", field.item.name);
            faults.warning(field.item.span, message).help(HELP);
        }
    }
    for channel in contract.generated_channels() {
        let Some(select) = channel.select() else { continue };
        let mut ids = channel.messages.iter().filter_map(|message| message.id);
        if let Some(id) = ids.find(|id| !select.int.portable().holds(*id)) {
            faults.warning(select.span, format!("id {id} does not fit a 32-bit target")).help(HELP);
        }
    }
}

fn is_portable(contract: &Checked, shape: &Shape, value: &Value) -> bool {
    match (shape.int(), value) {
        (Some(int), Value::Unsigned(number)) => *number <= int.portable().max(),
        (Some(int), Value::Signed(number)) => int.portable().holds(*number),
        _ => contract
            .children_of(shape, value)
            .all(|(shape, part)| is_portable(contract, shape, part)),
    }
}
