//! Comparing what two contracts put on the wire.

mod finding;
mod members;
mod moves;
pub mod report;
mod rows;
#[cfg(test)]
mod tests;
mod walk;
mod witness;

use std::collections::{BTreeMap, BTreeSet};

pub use self::finding::{Finding, Severity};
use self::finding::{Rule, Verdict};
use self::walk::Walk;
use self::witness::Place;
use crate::contract::{Checked, Envelope, Formats, Payload, Status};
use crate::value::{Codec, Described};

/// The old side and the new.
type Both<T> = [T; 2];

/// Every difference, the gravest first.
pub fn compare(old: &Checked, new: &Checked) -> Vec<Finding> {
    let mut findings = Findings::default();
    let mut matched = BTreeSet::new();
    for before in &old.payloads {
        let name = &before.item.name;
        // A payload is known to its peers by its sites, so one that keeps them is only renamed.
        let has_same_sites = |after: &&Payload| {
            !before.sites.is_empty()
                && old.payload(&after.item.name).is_none()
                && sites(after) == sites(before)
        };
        match new.payload(name).or_else(|| new.payloads.iter().find(has_same_sites)) {
            Some(after) => {
                matched.insert(&after.item.name);
                findings.extend(&after.item.name, compare_payload([old, new], [before, after]));
            }
            None => findings.extend(
                name,
                [Finding::new(Rule::PayloadRemoved, name, new.item.span, "the payload is removed")],
            ),
        }
    }
    for Payload { item, .. } in
        new.payloads.iter().filter(|payload| !matched.contains(&payload.item.name))
    {
        findings.extend(
            &item.name,
            [Finding::new(Rule::PayloadAdded, &item.name, item.span, "the payload is new")],
        );
    }
    let mut findings: Vec<_> = findings.0.into_values().collect();
    if waiver(old, new).is_some() {
        let breaking = findings.iter_mut().filter(|finding| finding.severity == Severity::Breaking);
        breaking.for_each(|finding| finding.severity = Severity::Waived);
    } else if new.track.status == Status::Open {
        findings.push(Finding::new(
            Rule::TrackReopened,
            "track",
            new.track.item.span,
            "a released track is open again",
        ));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.span));
    findings
}

/// Why the rules of a released track do not apply, if they do not.
pub fn waiver(old: &Checked, new: &Checked) -> Option<String> {
    let [before, after] = [old, new].map(|contract| &contract.track.item.name);
    if before != after {
        return Some(format!("track {before} gives way to track {after}"));
    }
    (old.track.status == Status::Open).then(|| format!("track {before} is open"))
}

/// Findings by place, so that a type which several payloads reach is reported once.
#[derive(Default)]
struct Findings(BTreeMap<(Rule, Severity, String, String), Finding>);

impl Findings {
    fn extend(&mut self, payload: &str, findings: impl IntoIterator<Item = Finding>) {
        for mut finding in findings {
            let key =
                (finding.rule, finding.severity, finding.path.clone(), finding.message.clone());
            let (witness, verdicts) =
                (finding.witness.take(), (finding.old_to_new, finding.new_to_old));
            let merged = self.0.entry(key).or_insert(finding);
            merged.witness = merged.witness.take().or(witness);
            merged.old_to_new = merged.old_to_new.max(verdicts.0);
            merged.new_to_old = merged.new_to_old.max(verdicts.1);
            if merged.payloads.last().is_none_or(|last| last != payload) {
                merged.payloads.push(payload.into());
            }
        }
    }
}

fn sites(payload: &Payload) -> BTreeSet<&String> {
    payload.sites.iter().map(|site| &site.name).collect()
}

fn compare_payload(contracts: Both<&Checked>, [old, new]: Both<&Payload>) -> Vec<Finding> {
    let item = &new.item;
    let about = |rule, message: String| Finding::new(rule, &item.name, item.span, message);
    let mut findings = Vec::new();
    if old.item.name != item.name {
        findings.push(about(Rule::Renamed, format!("it was called `{}`", old.item.name)));
    }
    let (before, after) = (sites(old), sites(new));
    findings.extend(
        before
            .difference(&after)
            .map(|site| about(Rule::SiteRemoved, format!("site `{site}` is removed"))),
    );
    findings.extend(
        after
            .difference(&before)
            .map(|site| about(Rule::SiteAdded, format!("site `{site}` is new"))),
    );

    let class_changed = || {
        about(
            Rule::ClassChanged,
            format!("it was {}, and is now {}", old.class.name(), new.class.name()),
        )
    };
    let codecs = match [Codec::of(contracts[0], old), Codec::of(contracts[1], new)] {
        [Some(old), Some(new)] => [old, new],
        [None, None] => return findings,
        _ => return findings.into_iter().chain([class_changed()]).collect(),
    };
    let witnessed = |finding, format| Finding {
        witness: witness::find(&item.name, codecs, format, &Place::root(codecs)),
        ..finding
    };
    let formats = match codecs.map(|codec| codec.described) {
        [Described::Packed(_), Described::Packed(_)] => vec![Formats::NEWEST],
        [Described::Schema(old), Described::Schema(new)] => match [old.envelope, new.envelope] {
            [None, None] => vec![Formats::NEWEST],
            [Some(old), Some(new)] => {
                if new.current > old.current {
                    findings.push(about(
                        Rule::FormatAdded,
                        format!("the current format is now {}", new.current),
                    ));
                }
                let is_dropped = |format: &u16| !(new.oldest..=new.current).contains(format);
                if let Some(format) = [old.oldest, old.current].into_iter().find(is_dropped) {
                    let mut finding =
                        about(Rule::FormatDropped, format!("format {format} is no longer read"));
                    if new.current < old.oldest {
                        finding.new_to_old = Verdict::Refused;
                    }
                    findings.push(witnessed(finding, format));
                }
                distinct_formats(contracts, [old, new])
            }
            [was_envelope, _] => {
                let change = if was_envelope.is_some() { "no longer" } else { "now" };
                findings.push(witnessed(
                    about(Rule::VersioningChanged, format!("it is {change} an envelope")),
                    Formats::NEWEST,
                ));
                Vec::new()
            }
        },
        _ => {
            findings.push(witnessed(class_changed(), Formats::NEWEST));
            Vec::new()
        }
    };
    findings.extend(formats.into_iter().flat_map(|format| Walk::run(item, codecs, format)));
    findings
}

/// Of the formats that both sides read, the first, and each one at which a layout may change.
fn distinct_formats(contracts: Both<&Checked>, [old, new]: Both<Envelope>) -> Vec<u16> {
    let shared = old.oldest.max(new.oldest)..=old.current.min(new.current);
    let bodies = contracts.into_iter().flat_map(|contract| &contract.types).map(|def| &def.body);
    let marks = bodies.flat_map(|body| {
        let variants = body.variants().iter().map(|variant| variant.formats);
        variants.chain(body.fields().map(|field| field.formats))
    });
    let marks = marks.flat_map(Formats::marks);
    let formats: BTreeSet<_> =
        marks.chain([*shared.start()]).filter(|format| shared.contains(format)).collect();
    formats.into_iter().collect()
}
