//! Comparing two versions of a contract.

use itertools::Itertools;

use super::finding::{Finding, Severity, grouped};
use super::label::Label;
use super::memory::EntrySize;
use super::pair::Pair;
use super::rule::Rule;
use super::{definitions, deprecations, messages, registries};
use crate::contract::{Checked, Status};

/// A contract, with what the comparison needs to know of its generated Rust code.
#[derive(Clone, Copy)]
pub struct Version<'c> {
    pub contract: &'c Checked,
    /// Whether it has `"ron": true`, and so loads any type from RON.
    pub loads_any_type: bool,
    pub entry_size: EntrySize<'c>,
}

/// Finds every difference, the most serious first.
pub fn compare<'c>(versions: Pair<Version<'c>>) -> Vec<Finding<'c>> {
    let contracts = versions.map(|version| version.contract);
    let mut findings = messages::compare(contracts, versions.map(|it| it.entry_size));
    let in_documents =
        registries::compare(contracts, versions.map(|it| it.loads_any_type), &findings);

    // One edit gets one finding, even if it changes both messages and several kinds of file.
    let on_the_wire = (0..findings.len()).into_group_map_by(|at| findings[*at].path.clone());
    for same in grouped(in_documents, |it| (it.rule, it.path.clone(), it.message.clone())) {
        let Some(found) = same.into_iter().reduce(Finding::merge) else { continue };
        let at_its_path = on_the_wire.get(&found.path).into_iter().flatten().copied();
        let is_outweighed =
            |it: &Finding<'c>| it.severity == Severity::Breaking && it.severity < found.severity;
        let covering = at_its_path
            .filter(|at| findings[*at].rule == found.rule || is_outweighed(&findings[*at]));
        match covering.min_by_key(|at| findings[*at].severity) {
            Some(at) if found.severity.fails() => findings[at] = findings[at].clone().merge(found),
            Some(_) => {}
            None => findings.push(found),
        }
    }
    findings.extend(definitions::compare(contracts, &findings));
    findings.extend(deprecations::compare(contracts));

    let track = &contracts.new.track;
    if waiver(contracts).is_some() {
        findings
            .iter_mut()
            .filter(|it| it.severity.fails())
            .for_each(|it| it.severity = Severity::Waived);
    } else if track.status == Status::Open {
        let labels = Pair::from_fn(|_| Label::new("track", track.item.span));
        findings.push(labels.finding(Rule::TrackReopened, "a released track is open again"));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.span, finding.rule));
    findings
}

/// Why the rules of a released track do not apply, if they do not.
pub fn waiver(contracts: Pair<&Checked>) -> Option<String> {
    let Pair { old, new } = contracts.map(|contract| &contract.track.item.name);
    if old != new {
        return Some(format!("track {new} replaces track {old}"));
    }
    (contracts.old.track.status == Status::Open).then(|| format!("track {old} is open"))
}
