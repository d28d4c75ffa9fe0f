//! Comparing two versions of a contract.

use std::collections::HashMap;

use super::finding::{Finding, Label, Severity};
use super::pair::{Pair, Side};
use super::rule::Rule;
use super::{definitions, messages, registries};
use crate::contract::{Checked, Shape, Status};

/// A contract, with what the comparison needs to know of its generated Rust code.
#[derive(Clone, Copy)]
pub struct Version<'c> {
    pub contract: &'c Checked,
    /// Whether it has `"ron": true`, and so loads any type from RON.
    pub loads_any_type: bool,
    /// Gives the bytes of memory that Rust's reader takes for each entry of a list, set or map. It
    /// gives `None` if the contract has no Rust reader with a heap.
    pub entry_size: &'c dyn Fn(&Shape) -> Option<usize>,
}

/// Finds every difference, the most serious first.
pub fn compare<'c>(versions: Pair<Version<'c>>) -> Vec<Finding<'c>> {
    let contracts = versions.map(|version| version.contract);
    let mut findings =
        messages::compare(contracts, &|side: Side, shape| (versions[side].entry_size)(shape));
    let in_documents =
        registries::compare(contracts, versions.map(|it| it.loads_any_type), &findings);
    add_to_namesakes(&mut findings, in_documents);
    findings.extend(definitions::compare(contracts, &findings));

    let track = &contracts.new.track;
    if waiver(contracts).is_some() {
        findings
            .iter_mut()
            .filter(|it| it.severity.fails())
            .for_each(|it| it.severity = Severity::Waived);
    } else if track.status == Status::Open {
        findings.push(Finding::added(
            Rule::TrackReopened,
            &Label::new("track", track.item.span),
            "a released track is open again",
        ));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.span, finding.rule));
    findings
}

/// Adds the findings about documents. One edit gets one finding, even if it changes both messages
/// and the files of several registries.
fn add_to_namesakes<'c>(findings: &mut Vec<Finding<'c>>, in_documents: Vec<Finding<'c>>) {
    let mut positions = HashMap::new();
    for (position, finding) in findings.iter().enumerate() {
        // Of two findings for one change, take the more serious.
        let known = positions.entry((finding.rule, finding.path.clone())).or_insert(position);
        *known = std::cmp::min_by_key(*known, position, |it| findings[*it].severity);
    }
    for found in in_documents {
        let position = *positions.entry((found.rule, found.path.clone())).or_insert(findings.len());
        let Some(known) = findings.get_mut(position) else {
            findings.push(found);
            continue;
        };
        if !found.severity.fails() {
            continue;
        }
        known.documents.extend(
            found.documents.iter().filter(|it| !known.documents.contains(it)).collect::<Vec<_>>(),
        );
        if !known.severity.fails() {
            known.changes.clear();
            known.message = found.message;
        }
        if found.severity < known.severity {
            known.severity = found.severity;
            known.fix = found.fix;
        }
        known.old_to_new = known.old_to_new.max(found.old_to_new);
        known.new_to_old = known.new_to_old.max(found.new_to_old);
        known.changes.extend(
            found.changes.into_iter().filter(|it| !known.changes.contains(it)).collect::<Vec<_>>(),
        );
    }
}

/// Why the rules of a released track do not apply, if they do not.
pub fn waiver(contracts: Pair<&Checked>) -> Option<String> {
    let Pair { old, new } = contracts.map(|contract| &contract.track.item.name);
    if old != new {
        return Some(format!("track {old} gives way to track {new}"));
    }
    (contracts.old.track.status == Status::Open).then(|| format!("track {old} is open"))
}
