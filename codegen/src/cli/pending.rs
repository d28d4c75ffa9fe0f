//! The `pending` command, which lists a contract's pending parts: placeholders for types whose
//! encoding the contract does not give yet.

use std::path::Path;

use itertools::Itertools;

use super::outcome::{Outcome, finding, note, output, show_warnings};
use crate::contract::PendingId;
use crate::diagnostic::one_line;
use crate::load::Loaded;

pub fn run(path: &Path, deny: bool) -> Outcome {
    let Loaded { checked: contract, warnings, .. } = Loaded::with_wit(path)?;
    show_warnings(&warnings);
    for (index, part) in contract.pending.iter().enumerate() {
        let id = PendingId(index);
        let mut text = format!("{}\n  work: {}\n", part.item.name, one_line(&part.work));
        text.extend(contract.holders_of(id).iter().map(|holder| format!("  at: {holder}\n")));
        for payload in contract.payloads_limited_by(id) {
            let sites: String =
                payload.sites.iter().map(|site| format!(" ({})", site.name)).collect();
            text += &format!("  limits: {}{sites}\n", payload.item.name);
        }
        let headers = contract.channels_limited_by(id).flat_map(|channel| &channel.header);
        for name in headers.map(|header| &header.payload.item.name).dedup() {
            text += &format!("  limits: {name}\n");
        }
        output(text)?;
    }
    match contract.pending.len() {
        0 => note("nothing is pending"),
        count if deny => return Err(finding(format_args!("pending parts remain: {count}"))),
        _ => {}
    }
    Ok(())
}
