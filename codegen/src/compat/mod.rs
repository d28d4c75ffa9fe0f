//! Comparing what two contracts put on the wire.
//!
//! From the outside in: [`payloads`] are matched and their formats picked. For each format,
//! [`search`] goes through the two messages side by side, and gives each pair that it meets to
//! [`shapes`], [`variants`] or [`rows`]. Bytes cannot tell a move from a rename, so [`moves`] asks
//! the names. A breaking finding then gets a [`witness`].

mod atoms;
mod comparison;
mod finding;
mod kind;
mod members;
mod moves;
mod pair;
mod payloads;
pub mod report;
mod row_edits;
mod rows;
mod rule;
mod search;
mod shapes;
#[cfg(test)]
mod tests;
mod variants;
mod witness;

use std::collections::BTreeMap;

use self::comparison::MayGrow;
use self::finding::{Finding, Severity};
pub use self::pair::Pair;
use self::rule::Rule;
use crate::contract::{Checked, Status};

/// Every difference, the gravest first.
pub fn compare(contracts: Pair<&Checked>, may_grow: MayGrow<'_>) -> Vec<Finding> {
    let mut findings = merged(payloads::compare_all(contracts, may_grow));
    let track = &contracts.new.track;
    if waiver(contracts).is_some() {
        let breaking = findings.iter_mut().filter(|finding| finding.severity == Severity::Breaking);
        breaking.for_each(|finding| finding.severity = Severity::Waived);
    } else if track.status == Status::Open {
        let message = "a released track is open again";
        findings.push(Finding::new(Rule::TrackReopened, "track", track.item.span, message));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.span));
    findings
}

/// Why the rules of a released track do not apply, if they do not.
pub fn waiver(contracts: Pair<&Checked>) -> Option<String> {
    let Pair { old, new } = contracts.map(|contract| &contract.track.item.name);
    if old != new {
        return Some(format!("track {old} gives way to track {new}"));
    }
    (contracts.old.track.status == Status::Open).then(|| format!("track {old} is open"))
}

/// Makes one finding of a change that several payloads or formats have, with the worst verdicts.
fn merged<'c>(by_payload: impl Iterator<Item = (&'c str, Vec<Finding>)>) -> Vec<Finding> {
    let mut changes = BTreeMap::new();
    for (payload, findings) in by_payload {
        for mut finding in findings {
            let Finding { rule, severity, old_to_new, new_to_old, .. } = finding;
            let change = (rule, severity, finding.path.clone(), finding.message.clone());
            let witness = finding.witness.take();
            let kept = changes.entry(change).or_insert(finding);
            kept.witness = kept.witness.take().or(witness);
            kept.old_to_new = kept.old_to_new.max(old_to_new);
            kept.new_to_old = kept.new_to_old.max(new_to_old);
            if kept.payloads.last().is_none_or(|last| last != payload) {
                kept.payloads.push(payload.into());
            }
        }
    }
    changes.into_values().collect()
}
