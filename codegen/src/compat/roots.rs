//! Deciding which payload of the new contract reads each old payload's messages.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use super::api_change::ItemKind;
use super::channels::{Channels, MessagePair};
use super::finding::Finding;
use super::label::Label;
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::services::Kept;
use super::spelling::Spelling;
use crate::contract::{Checked, Payload};

/// A pair of payloads or headers to compare. Its index is that of its node in the graph.
pub struct Root<'c> {
    pub payloads: Pair<&'c Payload>,
    /// If the new payload is not the old one under any name: the messages that now carry it
    /// instead.
    pub replaced_in: Option<Vec<MessagePair<'c>>>,
    /// The indexes of the headers, or of the payloads, that share a frame with this root.
    pub framed_with: Vec<usize>,
}

/// Also adds a finding to `findings` for each payload that is added, removed or renamed.
pub fn of<'c>(
    contracts: Pair<&'c Checked>,
    spelling: &Spelling,
    channels: &mut Channels<'_, 'c>,
    findings: &mut Vec<Finding<'c>>,
) -> Vec<Root<'c>> {
    let successors = successors(contracts, spelling, &channels.kept, findings);
    let positions = |pair: &MessagePair<'c>| pair.messages.map(|message| message.payload);
    let kept: HashSet<_> = successors.iter().flatten().collect();
    let replaced =
        channels.kept.iter().map(positions).filter(|at| successors[at.old] != Some(at.new));
    let replacements: HashSet<_> = replaced.map(|at| at.new).collect();
    for (new, at) in listed(contracts.new).filter(|(_, at)| !kept.contains(at)) {
        let mut finding = Label::of(&new.item).added(Rule::PayloadAdded);
        finding.payloads.insert(&new.item.name);
        findings.push(if replacements.contains(&at) {
            finding.verdicts(Verdict::Safe, Verdict::Safe)
        } else {
            finding
        });
    }

    let root = |at: Pair<usize>, replaced_in| {
        let payloads = Pair::from_fn(|side| &contracts[side].payloads[at[side]]);
        Root { payloads, replaced_in, framed_with: Vec::new() }
    };
    let pairs =
        successors.iter().enumerate().filter_map(|(old, new)| Some(Pair { old, new: (*new)? }));
    let mut roots: IndexMap<_, _> = pairs.map(|at| (at, root(at, None))).collect();
    let mut carried = HashMap::<_, Vec<_>>::new();
    for pair in channels.kept.clone() {
        let at = positions(&pair);
        let entry = roots.entry(at);
        carried.entry(&pair.channels.old.item.name).or_default().push(entry.index());
        let Some(messages) = &mut entry.or_insert_with(|| root(at, Some(Vec::new()))).replaced_in
        else {
            continue;
        };
        // Two messages that have swapped payloads are a mistake, even if the payloads are alike.
        if kept.contains(&at.new) && successors[at.old].is_some_and(|it| replacements.contains(&it))
        {
            channels.report_other_payload(pair, true);
        } else {
            messages.push(pair);
        }
    }
    let mut roots = roots.into_values().collect_vec();
    for pair in &channels.pairs {
        let Some(payloads) = pair.map(|it| Some(&it.header.as_ref()?.payload)).both() else {
            continue;
        };
        let framed_with = carried.remove(&pair.old.item.name).unwrap_or_default();
        add_header(&mut roots, payloads, framed_with);
    }
    roots
}

/// Adds a root for each request, response and topic that a service keeps, and for its header.
pub fn add_service<'c>(roots: &mut Vec<Root<'c>>, Kept { headers, payloads }: Kept<'c>) {
    let first = roots.len();
    let root = |payloads| Root { payloads, replaced_in: None, framed_with: Vec::new() };
    roots.extend(payloads.into_iter().map(root));
    if let Some(headers) = headers {
        add_header(roots, headers, (first..roots.len()).collect());
    }
}

fn add_header<'c>(roots: &mut Vec<Root<'c>>, payloads: Pair<&'c Payload>, framed_with: Vec<usize>) {
    let header = roots.len();
    framed_with.iter().for_each(|at| roots[*at].framed_with.push(header));
    roots.push(Root { payloads, replaced_in: None, framed_with });
}

/// The payloads that contract.json lists, with their positions. Those of services come after them.
fn listed(contract: &Checked) -> impl Iterator<Item = (&Payload, usize)> {
    contract.payloads.iter().take_while(|payload| !payload.is_of_a_service).zip(0..)
}

/// For each old payload, the position of the new one that stands for it. That one has its name, or
/// else all its sites. Peers know a payload with no sites by its ids, so it then has the first id.
fn successors<'c>(
    contracts: Pair<&'c Checked>,
    spelling: &Spelling,
    kept: &[MessagePair<'c>],
    findings: &mut Vec<Finding<'c>>,
) -> Vec<Option<usize>> {
    let news = || listed(contracts.new);
    let names: HashMap<_, _> = news().map(|(it, at)| (spelling.key(&it.item.name), at)).collect();
    let sites: HashMap<_, _> =
        news().flat_map(|(it, at)| it.sites.iter().map(move |it| (&it.name, at))).collect();
    let uses = contracts.old.channels.iter().flat_map(|it| &it.messages).counts_by(|it| it.payload);
    let kept = kept.iter().map(|pair| pair.messages).into_group_map_by(|it| it.old.payload);

    let successors = listed(contracts.old).map(|(old, position)| {
        let by_name = names.get(&spelling.key(&old.item.name));
        let by_sites =
            old.sites.iter().map(|it| sites.get(&it.name)).all_equal_value().ok().flatten();
        let found = by_name.or(by_sites).map(|at| (*at, true)).or_else(|| {
            let all = kept
                .get(&position)
                .filter(|it| old.sites.is_empty() && it.len() == uses[&position])?;
            Some((all[0].new.payload, all.iter().all(|it| spelling.same(it.map(|it| &it.item)))))
        });
        let finding = match found {
            None => {
                Some(Label::of(&old.item).removed(Rule::PayloadRemoved, contracts.new.item.span))
            }
            Some((at, is_confirmed)) => {
                let items = Pair { old: &old.item, new: &contracts.new.payloads[at].item };
                let finding = items.map(Label::of).renamed(ItemKind::Module, items);
                finding.map(|it| if is_confirmed { it } else { it.unconfirmed() })
            }
        };
        findings.extend(finding.map(|it| Finding { payloads: [&*old.item.name].into(), ..it }));
        found.map(|(at, _)| at)
    });
    successors.collect()
}
