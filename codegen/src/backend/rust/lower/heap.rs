//! Refusing what needs a heap, in a crate that has none.

use crate::backend::rust::memory::is_slice;
use crate::contract::{Checked, Form, Shape, TypeId};
use crate::diagnostic::Faults;
use crate::source::Span;

/// The help for a value that is too large.
pub const BORROW_INSTEAD: &str =
    "lower a large bound, or write `bytes` or `string` with none, which borrow";

const RULED_OUT: &str = "which `\"alloc\": false` rules out";

pub fn refuse(contract: &Checked, faults: &mut Faults) {
    let mut groups = vec![0; contract.types.len()];
    for (index, group) in contract.groups.iter().enumerate() {
        group.iter().for_each(|id| groups[id.0] = index);
    }
    for pattern in contract.types.iter().filter_map(|def| def.patterns().next()) {
        faults.error(pattern.span, format!("reading a `text` needs a heap, {RULED_OUT}"));
    }
    for (shape, span, holder) in contract.written_shapes() {
        let leads_back =
            |holder: &TypeId| shape.named_types().any(|id| groups[id.0] == groups[holder.0]);
        // A bound would not mend such a list, so it gets this fault alone.
        if let Some(holder) = holder.filter(leads_back) {
            refuse_recursion(&contract[holder].item.name, span, faults);
            continue;
        }
        for part in shape.own_parts().into_iter().filter(|part| grows(part)) {
            refuse_growth(contract, part, span, faults);
        }
        if holder.is_some_and(|holder| contract[holder].facts.is_data) {
            refuse_slice_in_data(contract, shape, span, faults);
        }
    }
}

/// Whether it is a list, set or map with no bound, and not just bytes.
fn grows(shape: &Shape) -> bool {
    matches!(shape.form(), Form::Repetition(_, None)) && !is_slice(shape)
}

fn refuse_growth(contract: &Checked, shape: &Shape, span: Span, faults: &mut Faults) {
    let written = contract.spell_with_aliases(shape);
    let start = written.strip_suffix('>').unwrap_or(&written);
    faults.error(span, format!("`{written}` needs a heap, {RULED_OUT}")).help(format!(
        "write `{start}, N>`, with the most entries as N; a message with more is then refused"
    ));
}

fn refuse_recursion(name: &str, span: Span, faults: &mut Faults) {
    faults.error(span, format!("`{name}` holds itself here, and so needs a heap, {RULED_OUT}")).help(format!(
        "write an index such as `u16` here, and put the values in a `list<{name}, N>` outside `{name}`"
    ));
}

/// The loader drops a file's text, so an entry cannot borrow from it.
fn refuse_slice_in_data(contract: &Checked, shape: &Shape, span: Span, faults: &mut Faults) {
    if let Some(slice) = shape.parts().into_iter().find(|part| is_slice(part)) {
        let bounded = if slice.is_string() { "string<N>" } else { "bytes<N>" };
        let written = contract.spell(slice);
        faults
            .error(span, format!("`{written}` in a registry's entry needs a heap, {RULED_OUT}"))
            .help(format!("write `{bounded}`, with the most bytes as N"));
    }
}
