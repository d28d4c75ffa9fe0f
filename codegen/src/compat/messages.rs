//! Comparing everything that two contracts put on the wire.

use std::collections::{BTreeSet, HashMap};

use super::channels::Channels;
use super::finding::{Finding, Severity};
use super::graph::{self, NodeId};
use super::memory::EntrySize;
use super::pair::Pair;
use super::payload_pair::PayloadPair;
use super::roots::{Role, Roots};
use super::rule::COPY_SHARED_TYPE;
use super::spelling::Spelling;
use super::walk::{Found, Walk};
use crate::contract::Checked;

/// A witness takes many messages to find, so only this many findings get one.
const MAX_WITNESSES: usize = 200;
const MAX_WITNESS_BYTES: usize = 1 << 20;
/// How many of the nodes that found one change are tried for its witness.
const MAX_NODES_TRIED: usize = 8;

pub fn compare<'c>(contracts: Pair<&'c Checked>, entry_size: EntrySize<'_>) -> Vec<Finding<'c>> {
    let spelling = Spelling::of(contracts);
    let mut findings = Vec::new();
    let mut channels = Channels::compare(contracts, &spelling);
    let roots = Roots::of(contracts, &spelling, &mut channels, &mut findings);

    let mut walk = Walk::new(contracts, &spelling);
    for root in &roots.list {
        walk.add_node(PayloadPair { contracts, payloads: root.payloads });
    }
    for (index, root) in roots.list.iter().enumerate() {
        walk.here = NodeId::new(index);
        if matches!(root.role, Role::Payload) {
            walk.compare_sites();
        }
        walk.compare_payloads();
    }
    while let Some(members) = walk.next_node() {
        walk.compare_contents(members);
    }
    walk.judge_lost_names(&roots.framed_with);
    walk.compare_depths(roots.list.len());
    walk.note_memory_growth(entry_size);

    let mut roots_of = HashMap::new();
    for Found { node, .. } in &walk.found {
        roots_of
            .entry(*node)
            .or_insert_with(|| graph::roots_of(&walk.graph, roots.list.len(), [*node]));
    }
    // An id that now carries an unrelated payload gets one finding, in place of every difference.
    for (index, root) in roots.list.iter().enumerate() {
        let Role::Replacement(ids) = &root.role else { continue };
        let own = walk.found.iter().filter(|it| roots_of[&it.node].contains(&NodeId::new(index)));
        let breaks = own
            .filter(|it| it.finding.severity == Severity::Breaking)
            .flat_map(|it| &it.finding.changes);
        let differences: String = breaks
            .map(|it| format!("; {} {} {}", it.rule.terms().name, it.old_path, it.new))
            .collect();
        if !differences.is_empty() {
            ids.iter().for_each(|id| channels.report_other_payload(*id, &differences));
            roots_of.values_mut().for_each(|roots| _ = roots.remove(&NodeId::new(index)));
        }
    }
    findings.extend(channels.findings);
    findings.extend(merged(walk, &roots, &roots_of));
    findings
}

/// Makes one finding of each change, whichever nodes found it, and gives it a witness.
fn merged<'c>(
    walk: Walk<'_, 'c>,
    roots: &Roots<'c>,
    roots_of: &HashMap<NodeId, BTreeSet<NodeId>>,
) -> Vec<Finding<'c>> {
    let mut groups = Vec::<Vec<&Found<'c>>>::new();
    let mut positions = HashMap::new();
    for found in walk.found.iter().filter(|it| !roots_of[&it.node].is_empty()) {
        let Finding { severity, path, changes, .. } = &found.finding;
        let position = *positions.entry((severity, path, changes)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(found);
    }
    groups.sort_by_key(|group| group[0].finding.span);
    // The changes that were also found outside an envelope, and so lie in a type that it shares.
    let is_outside = |it: &&Found<'c>| walk.graph[it.node].payload.shared_formats().is_none();
    let outside: BTreeSet<_> =
        walk.found.iter().filter(is_outside).map(|it| &it.finding.path).collect();

    let mut searches = 0;
    let mut witness_bytes = 0;
    let findings = groups.into_iter().map(|group| {
        let mut finding = group[0].finding.clone();
        let holders: BTreeSet<_> = group.iter().flat_map(|it| &roots_of[&it.node]).collect();
        finding.payloads =
            holders.iter().map(|root| &*roots.list[root.index()].payloads.new.item.name).collect();
        finding.payloads.sort_unstable();
        finding.payloads.dedup();
        for other in &group {
            finding.old_to_new = finding.old_to_new.max(other.finding.old_to_new);
            finding.new_to_old = finding.new_to_old.max(other.finding.new_to_old);
        }
        let is_shared = finding.payloads.len() > 1 || outside.contains(&finding.path);
        if is_shared
            && !group.iter().all(is_outside)
            && finding.severity.fails()
            && finding.rule.fix_in_envelope().is_some()
        {
            finding.fix = Some(COPY_SHARED_TYPE);
        }
        if finding.severity == Severity::Breaking
            && searches < MAX_WITNESSES
            && witness_bytes < MAX_WITNESS_BYTES
        {
            let mut tried = group.iter().take(MAX_NODES_TRIED);
            finding.witness =
                tried.find_map(|it| it.evidence.as_ref()?.witness(walk.graph[it.node].payload));
            searches += 1;
            witness_bytes += finding.witness.as_ref().map_or(0, |witness| witness.hex.len() / 2);
        }
        finding
    });
    findings.collect()
}
