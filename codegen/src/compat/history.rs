//! Comparing a contract with each of its earlier releases, and applying accepted.json.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::accepted::Accepted;
use super::api_change::{ApiChange, ItemKind};
use super::finding::{Change, Finding, Severity};
use super::fingerprint;
use super::pair::Pair;
use super::rule::Rule;
use super::version::{self, Version};

/// The rules of changes that leave a tag, a bit, an id or a name free, or a meaning unstated.
const FREEING: [Rule; 17] = [
    Rule::FlagRemoved,
    Rule::FlagMoved,
    Rule::UnitsRemoved,
    Rule::FallbackRemoved,
    Rule::VariantRemoved,
    Rule::VariantMoved,
    Rule::MessageRemoved,
    Rule::IdChanged,
    Rule::PayloadRemoved,
    Rule::ChannelRemoved,
    Rule::ServiceRemoved,
    Rule::CallRemoved,
    Rule::TopicRemoved,
    Rule::PathChanged,
    Rule::KeyChanged,
    Rule::RegistryRemoved,
    Rule::FormatDropped,
];
/// The rules of changes that may take what is free, or state a meaning again.
const ADDING: [Rule; 13] = [
    Rule::FlagAdded,
    Rule::UnitsAdded,
    Rule::FallbackAdded,
    Rule::VariantAdded,
    Rule::MessageAdded,
    Rule::PayloadAdded,
    Rule::ChannelAdded,
    Rule::ServiceAdded,
    Rule::CallAdded,
    Rule::TopicAdded,
    Rule::KeyCollides,
    Rule::RegistryAdded,
    Rule::FormatAdded,
];

#[derive(Default)]
pub struct Comparison<'c> {
    /// Each finding, with the index of the newest release that shows it.
    pub findings: Vec<(usize, Finding<'c>)>,
    /// The positions of the entries of accepted.json that the result depends on.
    pub used_entries: BTreeSet<usize>,
}

/// Compares the last of `versions` with each of the releases before it, which are oldest first. A
/// finding that still fails lists only those of its changes that `accepted` does not cover.
pub fn compare<'c>(versions: &[Version<'c>], accepted: &Accepted) -> Comparison<'c> {
    let mut all = Comparison::default();
    let [releases @ .., newest, new] = versions else { return all };
    let latest = compare_two(*newest, *new, accepted, &mut all.used_entries);
    let adds = latest.iter().any(|finding| ADDING.contains(&finding.rule));
    all.findings.extend(latest.into_iter().map(|finding| (releases.len(), finding)));

    // The entries that cover every step from release `checked` to the newest, if any do.
    let mut steps = Some(BTreeSet::new());
    let mut checked = releases.len();
    for (release, old) in releases.iter().enumerate().rev() {
        let mut findings = compare_two(*old, *new, accepted, &mut all.used_entries);
        // Most harmless changes since an older release were released since, so leave those out.
        findings.retain(|finding| finding.severity <= Severity::Accepted);
        if !accepted.entries.is_empty() && findings.iter().any(|it| it.severity.fails()) {
            for step in release..checked {
                steps.take_if(|used| {
                    let findings = compare_two(versions[step], versions[step + 1], accepted, used);
                    findings.iter().any(|finding| finding.severity.fails())
                });
            }
            checked = release;
            if let Some(used) = steps.as_ref().filter(|used| !used.is_empty()) {
                all.used_entries.extend(used);
                drop_settled(&mut findings, Pair { old: *old, new: *newest }, adds);
            }
        }
        all.findings.extend(findings.into_iter().map(|finding| (release, finding)));
    }
    all.merge_releases();
    all
}

/// Compares two versions, and marks the findings that `accepted` covers. Adds the positions of the
/// entries that match to `used`.
fn compare_two<'c>(
    old: Version<'c>,
    new: Version<'c>,
    accepted: &Accepted,
    used: &mut BTreeSet<usize>,
) -> Vec<Finding<'c>> {
    let mut findings = version::compare(Pair { old, new });
    for finding in findings.iter_mut().filter(|it| it.severity != Severity::Allowed) {
        let mut why = None;
        let uncovered = finding.changes.iter().filter(|change| {
            let entries = accepted.covering(change, finding.severity);
            why = entries.first().map(|at| &accepted.entries[*at].why).or(why);
            used.extend(&entries);
            entries.is_empty()
        });
        match uncovered.cloned().collect::<Vec<_>>() {
            changes if changes.is_empty() => {
                finding.severity = Severity::Accepted;
                finding.why = why.cloned();
                finding.fix = None;
            }
            changes => finding.changes = changes,
        }
    }
    findings
}

/// Drops the failing `findings` against an old release, given that every step from it to the newest
/// release is accepted. `released` is those two releases.
///
/// Say that 1.1 renamed `a` to `b`, and the contract now calls it `B`. Against 1.0, that is a
/// change that no entry has. But all that is new about it shows against 1.1. The exception is a
/// contract that `adds` something where a release left room, such as a variant at a removed one's
/// index.
fn drop_settled<'c>(findings: &mut Vec<Finding<'c>>, released: Pair<Version<'c>>, adds: bool) {
    let earlier = if adds { version::compare(released) } else { Vec::new() };
    let may_reuse = earlier.iter().any(leaves_room);
    // An edit beneath a fingerprint shows against the newest release, so ignore fingerprints.
    let key =
        |it: &Change| (it.rule, it.old_path.clone(), fingerprint::strip(&it.values.new).to_owned());
    let known: HashSet<_> = earlier.iter().flat_map(|finding| &finding.changes).map(key).collect();
    let is_new = |finding: &Finding<'c>| {
        // An older server may fold its keys further than the newest does.
        (may_reuse || finding.rule == Rule::KeyCollides)
            && finding.changes.iter().any(|it| !known.contains(&key(it)))
    };
    findings.retain(|finding| !finding.severity.fails() || is_new(finding));
}

/// Whether a later contract could use again what `finding` gives up, such as a flag's old name.
fn leaves_room(finding: &Finding<'_>) -> bool {
    let renames_a_flag = |it: &ApiChange<'_>| matches!(it, ApiChange::Renamed(ItemKind::Flag, _));
    FREEING.contains(&finding.rule) || finding.api.iter().any(renames_a_flag)
}

impl Comparison<'_> {
    /// Keeps one finding for an edit that shows against several releases: that of the newest.
    fn merge_releases(&mut self) {
        let mut positions = HashMap::new();
        for (release, finding) in std::mem::take(&mut self.findings) {
            // What is removed may have had another name in an older release, but not another
            // position.
            let is_removal = [Rule::FieldRemoved, Rule::VariantRemoved].contains(&finding.rule)
                && !finding.payloads.is_empty();
            let identity = if is_removal {
                finding.message.clone()
            } else {
                format!("{} {}", finding.path, finding.changes[0].values.new)
            };
            let position = *positions
                .entry((finding.severity, finding.rule, finding.span, identity))
                .or_insert(self.findings.len());
            match self.findings.get_mut(position).filter(|(newer, _)| *newer != release) {
                Some((_, known)) => known.changes.extend(finding.changes),
                None => self.findings.push((release, finding)),
            }
        }
        self.findings.sort_by_key(|(_, finding)| finding.severity);
    }
}
