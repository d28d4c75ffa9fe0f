//! Warns of definitions that nothing in the contract uses.

use crate::contract::{Alias, Checked, PendingId, Shape};
use crate::diagnostic::Faults;

/// Warns of each type, alias and `pending` placeholder that the contract defines but never uses.
pub fn warn(contract: &Checked, faults: &mut Faults) {
    let entries = contract.registries.iter().map(|registry| registry.entry);
    let roots: Vec<_> =
        entries.chain(contract.headers().map(|it| it.id)).map(Shape::Named).collect();
    let reach = contract.reach(contract.schemas().map(|(_, schema)| &schema.shape).chain(&roots));
    for id in contract.type_ids().filter(|id| !reach.types.contains(id)) {
        let item = &contract[id].item;
        faults.warning(item.span, format!("no payload uses type `{}`", item.name));
    }
    for Alias { item, .. } in contract.aliases.iter().filter(|alias| !alias.is_used) {
        faults.warning(item.span, format!("nothing uses alias `{}`", item.name));
    }
    for (index, part) in contract.pending.iter().enumerate() {
        if !reach.pending.contains(&PendingId(index)) {
            let item = &part.item;
            faults.warning(item.span, format!("no payload uses pending part `{}`", item.name));
        }
    }
}
