//! Comparing everything that two contracts put on the wire.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::channels::Channels;
use super::finding::{Finding, Severity, grouped};
use super::graph::NodeId;
use super::memory::EntrySize;
use super::pair::Pair;
use super::payload_pair::PayloadPair;
use super::rule::{COPY_SHARED_TYPE, NEW_ENDPOINT, NEW_LAYOUT, Rule};
use super::spelling::Spelling;
use super::walk::{Found, Walk};
use super::{roots, services};
use crate::contract::Checked;

/// A witness takes many messages to find, so only this many findings get one. A long message counts
/// as a search for each `BYTES_PER_SEARCH` of it, but at least ten findings get one.
const MAX_SEARCHES: usize = 200;
const BYTES_PER_SEARCH: usize = 16;
/// How many of the nodes that found one change are tried for its witness.
const MAX_NODES_TRIED: usize = 8;

pub fn compare<'c>(
    contracts: Pair<&'c Checked>,
    entry_sizes: Pair<EntrySize<'_>>,
) -> Vec<Finding<'c>> {
    let spelling = Spelling::of(contracts);
    let mut findings = Vec::new();
    let mut channels = Channels::compare(contracts, &spelling, &mut findings);
    let mut roots = roots::of(contracts, &spelling, &mut channels, &mut findings);
    for service in services::compare(contracts, &spelling, &mut findings) {
        roots::add_service(&mut roots, service);
    }

    let mut walk = Walk::new(
        contracts,
        &spelling,
        roots.iter().map(|it| PayloadPair { contracts, payloads: it.payloads }),
    );
    for (index, root) in roots.iter().enumerate() {
        walk.here = NodeId::new(index);
        if root.replaced_in.is_none() {
            walk.compare_sites();
        }
        walk.compare_payloads();
    }
    while let Some(members) = walk.next_node() {
        walk.compare_contents(members);
    }
    walk.judge_lost_names(&roots);
    walk.compare_depths();
    walk.note_memory_growth(entry_sizes);

    let nodes = walk.found.iter().map(|found| found.node).unique();
    let mut holders: HashMap<_, _> = nodes.map(|node| (node, walk.roots_of(&[node]))).collect();
    // A message that now carries an unrelated payload gets one finding, not one for each
    // difference.
    for (index, messages) in
        roots.iter().enumerate().filter_map(|(at, it)| Some((at, it.replaced_in.as_ref()?)))
    {
        let mut breaks = walk.found.iter().filter(|it| it.finding.severity == Severity::Breaking);
        let harms = breaks.any(|found| holders[&found.node].contains(&index));
        messages.iter().for_each(|pair| channels.report_other_payload(*pair, harms));
        if harms {
            holders.values_mut().for_each(|roots| _ = roots.remove(&index));
        }
    }
    findings.extend(channels.into_findings());
    findings.extend(merged(&walk, &holders));
    findings
}

/// Makes one finding of each change, whichever nodes found it, and gives it a witness. `holders`
/// has the roots that hold each of those nodes.
fn merged<'c>(walk: &Walk<'_, 'c>, holders: &HashMap<NodeId, BTreeSet<usize>>) -> Vec<Finding<'c>> {
    let payload = |node: NodeId| walk.graph[node].payload;
    let is_in_envelope = |found: &&Found<'c>| payload(found.node).shared_formats().is_some();
    let outside: HashSet<_> =
        walk.found.iter().filter(|it| !is_in_envelope(it)).map(|it| &it.finding.path).collect();
    let failing: HashSet<_> = walk
        .found
        .iter()
        .filter(|it| it.finding.severity.fails())
        .map(|it| &it.finding.path)
        .collect();
    // These notes say that the same values are there, which a failing finding contradicts.
    let is_contradicted = |it: &Finding<'c>| {
        [Rule::Reshaped, Rule::DefaultChanged].contains(&it.rule)
            && !it.severity.fails()
            && failing.contains(&it.path)
    };
    let found = walk
        .found
        .iter()
        .filter(|it| !holders[&it.node].is_empty() && !is_contradicted(&it.finding));
    let groups = grouped(found.sorted_by_key(|it| it.finding.span), |it| {
        (it.finding.severity, &it.finding.path, &it.finding.changes)
    });

    let new = walk.contracts.new;
    let keyed = new.all_channels().flat_map(|it| &it.messages).filter(|it| it.key.is_some());
    let keyed: HashSet<_> = keyed.map(|message| &*new.payload_of(message).item.name).collect();

    let mut searches_left = MAX_SEARCHES;
    let findings = groups.into_iter().filter_map(|group| {
        let mut finding = group.iter().map(|it| it.finding.clone()).reduce(Finding::merge)?;
        let roots = group.iter().flat_map(|it| &holders[&it.node]);
        finding.payloads =
            roots.map(|at| &*payload(NodeId::new(*at)).payloads.new.item.name).collect();
        let is_shared = finding.payloads.len() > 1 || outside.contains(&finding.path);
        if is_shared && group.iter().any(is_in_envelope) && finding.rule.fix_in_envelope().is_some()
        {
            finding.fix = Some(COPY_SHARED_TYPE);
        }
        // The usual advice is to append a variant, which would change a postcard-rpc key.
        if finding.fix == Some(NEW_LAYOUT) && finding.payloads.iter().any(|it| keyed.contains(it)) {
            finding.fix = Some(NEW_ENDPOINT);
        }
        if finding.severity == Severity::Breaking && searches_left > 0 {
            let mut tried = group.iter().take(MAX_NODES_TRIED);
            finding.witness = tried.find_map(|it| it.evidence.as_ref()?.witness(payload(it.node)));
            let bytes = finding
                .witness
                .as_ref()
                .map_or(payload(group[0].node).shortest(), |it| it.hex.len() / 2);
            searches_left = searches_left
                .saturating_sub(bytes.div_ceil(BYTES_PER_SEARCH).clamp(1, MAX_SEARCHES / 10));
        }
        Some(finding)
    });
    findings.collect()
}
