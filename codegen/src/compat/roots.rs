//! Deciding which payload of the new contract reads each old payload's messages.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::api_change::ItemKind;
use super::channels::{Channels, KeptId};
use super::finding::{Finding, Label};
use super::graph::NodeId;
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::spelling::Spelling;
use crate::contract::{Checked, Payload};

/// A pair of payloads or headers to compare. Its index is that of its node in the graph.
pub struct Root<'c> {
    pub payloads: Pair<&'c Payload>,
    pub role: Role<'c>,
}

pub enum Role<'c> {
    /// The new payload is the old one, perhaps under a new name.
    Payload,
    Header,
    /// The new payload is another one, which these ids now carry.
    Replacement(Vec<KeptId<'c>>),
}

pub struct Roots<'c> {
    pub list: Vec<Root<'c>>,
    /// For each root, the headers or payloads that share a frame with it.
    pub framed_with: Vec<Vec<NodeId>>,
}

impl<'c> Roots<'c> {
    /// Also adds a finding to `findings` for each payload that is added, removed or renamed.
    pub fn of(
        contracts: Pair<&'c Checked>,
        spelling: &Spelling,
        channels: &mut Channels<'_, 'c>,
        findings: &mut Vec<Finding<'c>>,
    ) -> Self {
        let lists = contracts.map(|contract| &contract.payloads);
        let successors = successors(contracts, spelling, &channels.kept_ids, findings);
        let mut list = Vec::new();
        let mut indexes = HashMap::new();
        let mut add = |positions: Pair<usize>, role| {
            *indexes.entry(positions).or_insert_with(|| {
                list.push(Root {
                    payloads: Pair::from_fn(|side| &lists[side][positions[side]]),
                    role,
                });
                list.len() - 1
            })
        };
        for (old, new) in successors.iter().enumerate() {
            new.map(|new| add(Pair { old, new }, Role::Payload));
        }
        let kept_ids = channels.kept_ids.clone();
        let positions = |id: &KeptId<'c>| id.messages.map(|message| message.payload);
        let carriers: Vec<_> =
            kept_ids.iter().map(|id| add(positions(id), Role::Replacement(Vec::new()))).collect();

        let kept: HashSet<_> = successors.iter().flatten().collect();
        let is_replaced = |at: &Pair<usize>| successors[at.old] != Some(at.new);
        let replacements: HashSet<_> =
            kept_ids.iter().map(positions).filter(is_replaced).map(|at| at.new).collect();
        for (id, root) in kept_ids.iter().zip(&carriers) {
            let at = positions(id);
            let Role::Replacement(ids) = &mut list[*root].role else { continue };
            // Two ids that have swapped payloads are a mistake even if the payloads are alike.
            if kept.contains(&at.new)
                && successors[at.old].is_some_and(|it| replacements.contains(&it))
            {
                channels.report_other_payload(*id, "");
            } else {
                ids.push(*id);
            }
        }
        for (position, new) in lists.new.iter().enumerate().filter(|(at, _)| !kept.contains(at)) {
            let mut finding =
                Finding::added(Rule::PayloadAdded, &Label::of(&new.item), "the payload is new");
            finding.payloads.push(&new.item.name);
            let has_old_readers = replacements.contains(&position);
            findings.push(if has_old_readers {
                finding.with_verdicts(Verdict::Safe, Verdict::Safe)
            } else {
                finding
            });
        }

        let mut framed_with = vec![Vec::new(); list.len()];
        for pair in &channels.pairs {
            let Some(payloads) = pair.map(|it| Some(&it.header.as_ref()?.payload)).both() else {
                continue;
            };
            let own = kept_ids
                .iter()
                .zip(&carriers)
                .filter(|(id, _)| std::ptr::eq(id.channels.old, pair.old));
            let own: Vec<_> = own.map(|(_, root)| NodeId::new(*root)).collect();
            own.iter().for_each(|root| framed_with[root.index()].push(NodeId::new(list.len())));
            framed_with.push(own);
            list.push(Root { payloads, role: Role::Header });
        }
        Self { list, framed_with }
    }
}

/// For each old payload, the position of the new one that stands for it. That one has its name, or
/// else all its sites. Peers know a payload with no sites by its ids, so it then has the first id.
fn successors<'c>(
    contracts: Pair<&'c Checked>,
    spelling: &Spelling,
    kept_ids: &[KeptId<'c>],
    findings: &mut Vec<Finding<'c>>,
) -> Vec<Option<usize>> {
    let lists = contracts.map(|contract| &contract.payloads);
    let namesakes = spelling.namesakes(lists.map(|list| list.iter().map(|it| &*it.item.name)));
    let sites = lists
        .new
        .iter()
        .enumerate()
        .flat_map(|(at, it)| it.sites.iter().map(move |site| (&site.name, at)));
    let sites: HashMap<_, _> = sites.collect();
    // For each old payload, how many messages carry it, and those of them that keep their ids.
    let mut uses = BTreeMap::<usize, (usize, Vec<&KeptId<'c>>)>::new();
    for message in contracts.old.channels.iter().flat_map(|channel| &channel.messages) {
        uses.entry(message.payload).or_default().0 += 1;
    }
    kept_ids.iter().for_each(|id| uses.entry(id.messages.old.payload).or_default().1.push(id));

    let successors =
        lists.old.iter().enumerate().zip(namesakes).map(|((position, old), namesake)| {
            let by_sites = || {
                let first = *sites.get(&old.sites.first()?.name)?;
                old.sites
                    .iter()
                    .all(|site| sites.get(&site.name) == Some(&first))
                    .then_some((first, true))
            };
            let by_ids = || {
                let (_, ids) = uses
                    .get(&position)
                    .filter(|(count, ids)| old.sites.is_empty() && *count == ids.len())?;
                Some((ids[0].messages.new.payload, ids.iter().all(|id| id.keeps_name)))
            };
            let payloads = vec![&*old.item.name];
            let Some((successor, is_confirmed)) =
                namesake.map(|it| (it, true)).or_else(by_sites).or_else(by_ids)
            else {
                let finding = Finding::removed(
                    Rule::PayloadRemoved,
                    &Label::of(&old.item),
                    contracts.new.item.span,
                    "the payload is removed",
                );
                findings.push(Finding { payloads, ..finding });
                return None;
            };
            let items = Pair { old: &old.item, new: &lists.new[successor].item };
            if items.old.name != items.new.name {
                let finding = Finding {
                    payloads: vec![&items.new.name],
                    ..Finding::renamed(items.map(Label::of).as_ref(), ItemKind::Module, items)
                };
                findings.push(if is_confirmed { finding } else { finding.unconfirmed() });
            }
            Some(successor)
        });
    successors.collect()
}
