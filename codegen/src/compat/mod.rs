//! Comparing what two contracts put on the wire.
//!
//! From the outside in: [`matching`] pairs the payloads, and [`unchanged`] rules out all that the
//! edit has left alone. Starting from [`payloads`] in a few [`formats`], a [`comparison`] goes through the old and new
//! messages side by side, and gives each pair that it meets to [`shapes`], [`variants`] or [`rows`].
//! Bytes cannot tell a move from a rename, so [`moves`] and [`trades`] ask the names. What a message
//! means also rests on its [`fills`] and its [`depth`]. Then [`merge`] makes one finding of each
//! change, and gives a breaking one its [`witness`]. A header is compared as a payload is, and
//! [`channels`] judges the rest of a frame.

mod atoms;
mod cases;
mod channels;
mod comparison;
mod definitions;
mod depth;
mod fills;
mod finding;
mod formats;
mod frame_witness;
mod kind;
mod matching;
mod meaning;
mod members;
mod merge;
mod moves;
mod pair;
mod payloads;
mod places;
mod ranges;
mod readings;
pub mod report;
mod row_edits;
mod rows;
mod rule;
mod setting;
mod shapes;
#[cfg(test)]
mod tests;
mod texts;
mod trades;
mod unchanged;
mod variants;
mod witness;

use std::collections::BTreeSet;

pub use self::comparison::Additions;
use self::comparison::Comparison;
use self::finding::{Finding, Severity};
pub use self::pair::Pair;
use self::rule::Rule;
use self::unchanged::Unchanged;
use crate::contract::{Checked, Status};

/// The findings against each of `earlier`, which is newest first, with that one's position.
///
/// A change is reported against the newest that it concerns.
pub fn compare_with_each<'c>(
    earlier: impl Iterator<Item = &'c Checked>,
    new: &Checked,
    additions: Additions<'_>,
) -> Vec<(usize, Finding)> {
    let (mut findings, mut known) = (Vec::new(), BTreeSet::new());
    for (age, old) in earlier.enumerate() {
        // The harmless changes since an older release are mostly those that were released since.
        let found = compare(Pair { old, new }, additions).into_iter();
        let found = found.filter(|finding| age == 0 || finding.severity == Severity::Breaking);
        let found: Vec<_> =
            found.filter(|it| !signs(it).any(|sign| known.contains(&sign))).collect();
        known.extend(found.iter().filter(|it| it.severity == Severity::Breaking).flat_map(signs));
        findings.extend(found.into_iter().map(|finding| (age, finding)));
    }
    findings
}

/// What tells a change from all others. All but the first do so even if a release renamed something.
fn signs(finding: &Finding) -> impl Iterator<Item = (Rule, String, String)> + use<> {
    let by_bytes =
        finding.witness.as_ref().map(|it| (finding.rule, it.payload.clone(), it.hex.clone()));
    // A later release has all that an earlier one had, so it has seen whatever is missing here.
    let is_removal = [Rule::FieldRemoved, Rule::VariantRemoved].contains(&finding.rule);
    let by_holder =
        is_removal.then(|| (finding.rule, String::new(), finding.span.start.to_string()));
    [finding.change()].into_iter().chain(by_bytes).chain(by_holder)
}

/// Every difference, the gravest first.
fn compare(contracts: Pair<&Checked>, additions: Additions<'_>) -> Vec<Finding> {
    let mut findings = differences(contracts, additions);
    let track = &contracts.new.track;
    if waiver(contracts).is_some() {
        let breaking = findings.iter_mut().filter(|finding| finding.severity == Severity::Breaking);
        breaking.for_each(|finding| finding.severity = Severity::Waived);
    } else if track.status == Status::Open {
        let message = "a released track is open again";
        findings.push(Finding::new(Rule::TrackReopened, "track", track.item.span, message));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.span, finding.rule));
    findings
}

fn differences(contracts: Pair<&Checked>, additions: Additions<'_>) -> Vec<Finding> {
    let channels = matching::channels(contracts);
    let mut matched = matching::payloads(contracts, &channels);
    let mut findings = channels::compare(contracts, &channels, &matched);
    let listed = matched.len();
    let headers = channels.iter().map(|pair| pair.map(|it| Some(&it?.header.as_ref()?.payload)));
    matched.extend(headers.filter(|pair| pair.both().is_some()));
    let unchanged = Unchanged::of(contracts, &matched);
    let mut comparison = Comparison::new(contracts, &unchanged, additions);
    let names = matched.iter().filter_map(|pair| pair.new.or(pair.old));
    let names: Vec<_> = names.map(|payload| &*payload.item.name).collect();

    for (position, pair) in matched.iter().enumerate() {
        let own = payloads::compare(&mut comparison, position, *pair).into_iter();
        // Outside its shape a header has only a name, which follows its channel's.
        let own = own.filter(|_| position < listed);
        findings.extend(own.map(|own| Finding { payloads: vec![names[position].into()], ..own }));
    }
    while let Some(task) = comparison.next_task() {
        comparison.compare_shapes(&task);
    }
    comparison.report_traded_types();
    comparison.compare_depths();
    findings.extend(merge::merged(comparison.found, &comparison.places, &names));
    findings.extend(definitions::compare(contracts, &findings));
    findings.extend(texts::compare(contracts));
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
