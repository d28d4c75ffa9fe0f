//! Comparing a contract with each of its earlier releases, and applying accepted.json.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::accepted::Accepted;
use super::finding::{Change, Finding, Severity};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::version::{self, Version};

pub struct Comparison<'c> {
    /// Each finding, with the index of the newest release that shows it.
    pub findings: Vec<(usize, Finding<'c>)>,
    /// The positions of the entries of accepted.json that cover some finding.
    pub used_entries: BTreeSet<usize>,
}

/// Compares the last of `versions` with each of the releases before it, which are oldest first. A
/// finding that still fails lists only those of its changes that `accepted` does not cover.
pub fn compare<'c>(versions: &[Version<'c>], accepted: &Accepted) -> Comparison<'c> {
    let releases = &versions[..versions.len().saturating_sub(1)];
    let mut findings = Vec::new();
    for (release, old) in releases.iter().enumerate().rev() {
        // Most harmless changes since an older release were released since, so leave those out.
        let is_shown = |it: &Finding<'c>| release + 1 == releases.len() || it.severity.fails();
        findings.extend(
            version::compare(Pair { old: *old, new: versions[releases.len()] })
                .into_iter()
                .filter(is_shown)
                .map(|it| (release, it)),
        );
    }
    let mut comparison = Comparison { findings, used_entries: BTreeSet::new() };
    comparison.apply(accepted, |_, finding, change| accepted.covering(change, finding.severity));

    let fails_before_the_last =
        |(release, it): &(usize, Finding<'c>)| release + 1 < releases.len() && it.severity.fails();
    if comparison.used_entries.len() < accepted.entries.len()
        && comparison.findings.iter().any(fails_before_the_last)
    {
        let settled = settled(releases, accepted, &comparison.used_entries);
        comparison.apply(accepted, |release, finding, change| {
            settled.get(&site(release, finding, change)).cloned().unwrap_or_default()
        });
    }
    comparison.merge_releases();
    comparison
}

/// Where a change is in one release, and how much harm it does there.
type Site = (usize, Rule, Rc<str>, Severity, Verdict);

fn site(release: usize, finding: &Finding<'_>, change: &Change) -> Site {
    (release, change.rule, change.old_path.clone(), finding.severity, finding.old_to_new)
}

/// The sites at which a later release has already made an accepted change, each with its entries.
///
/// Say that 1.1 renamed `a` to `b`, and the contract now calls it `c`. Against 1.0 that looks like
/// another change, from `a` to `c`. But all that is new about it shows against 1.1, so the first
/// entry still covers 1.0. Only entries that are not `used` can be needed in this way.
fn settled(
    releases: &[Version<'_>],
    accepted: &Accepted,
    used: &BTreeSet<usize>,
) -> HashMap<Site, Vec<usize>> {
    let covered = |old: usize, new: usize| {
        let mut sites = Vec::new();
        for finding in version::compare(Pair { old: releases[old], new: releases[new] }) {
            let entries = finding
                .changes
                .iter()
                .map(|it| (site(old, &finding, it), accepted.covering(it, finding.severity)));
            sites
                .extend(entries.filter(|(_, entries)| entries.iter().any(|it| !used.contains(it))));
        }
        sites
    };
    let accepting = (1..releases.len()).filter(|new| !covered(new - 1, *new).is_empty());
    accepting.flat_map(|new| (0..new).flat_map(move |old| covered(old, new))).collect()
}

impl<'c> Comparison<'c> {
    /// Removes from each failing finding the changes for which `entries` gives an entry, and marks
    /// the finding as accepted once none is left.
    fn apply(
        &mut self,
        accepted: &Accepted,
        entries: impl Fn(usize, &Finding<'c>, &Change) -> Vec<usize>,
    ) {
        for (release, finding) in self
            .findings
            .iter_mut()
            .filter(|(_, it)| it.severity.fails() || it.severity == Severity::Waived)
        {
            let covering: Vec<_> =
                finding.changes.iter().map(|it| entries(*release, finding, it)).collect();
            self.used_entries.extend(covering.iter().flatten());
            if covering.iter().all(|entries| !entries.is_empty()) {
                finding.severity = Severity::Accepted;
                finding.why =
                    covering.iter().flatten().last().map(|it| accepted.entries[*it].why.clone());
                finding.fix = None;
            } else {
                let mut covering = covering.iter();
                finding.changes.retain(|_| covering.next().is_some_and(Vec::is_empty));
            }
        }
    }

    /// Keeps one finding for an edit that shows against several releases: that of the newest.
    fn merge_releases(&mut self) {
        let mut positions = HashMap::new();
        for (release, finding) in std::mem::take(&mut self.findings) {
            // What is removed may have had another name in an older release, but not another position.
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
