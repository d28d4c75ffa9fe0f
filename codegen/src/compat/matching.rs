//! Which payload or channel of the new contract stands for each of the old one's.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::moves::folded;
use super::pair::Pair;
use crate::contract::{Channel, Checked, Envelope, Item, Payload};

/// For each old item, the position of the new one that stands for it. None stands for two.
pub struct Successors {
    pub of_old: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Successors {
    /// By name, and then by a name that is only respelt, for the old items that `may_be_respelt`.
    pub fn by_name(items: Pair<Vec<&Item>>, may_be_respelt: impl Fn(usize) -> bool) -> Self {
        let mut all =
            Self { of_old: vec![None; items.old.len()], is_taken: vec![false; items.new.len()] };
        let named: HashMap<_, _> = all.free().map(|new| (&items.new[new].name, new)).collect();
        all.fill(|old, _| named.get(&items.old[old].name).copied());
        let respelt: HashMap<_, _> =
            all.free().map(|new| (folded(&items.new[new].name), new)).collect();
        all.fill(|old, _| {
            respelt.get(&folded(&items.old[old].name)).copied().filter(|_| may_be_respelt(old))
        });
        all
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|new| !self.is_taken[*new])
    }

    /// Gives each old item that has none the one that `find` names, if that is free.
    fn fill(&mut self, find: impl Fn(usize, &Self) -> Option<usize>) {
        for old in 0..self.of_old.len() {
            if self.of_old[old].is_none()
                && let Some(new) = find(old, self).filter(|new| !self.is_taken[*new])
            {
                (self.of_old[old], self.is_taken[new]) = (Some(new), true);
            }
        }
    }

    /// The old items in order, and then those that are new.
    fn pairs<'c, T>(&self, Pair { old, new }: Pair<&'c [T]>) -> Vec<Pair<Option<&'c T>>> {
        let kept = old.iter().zip(&self.of_old);
        let kept = kept.map(|(old, at)| Pair { old: Some(old), new: at.map(|at| &new[at]) });
        kept.chain(self.free().map(|at| Pair { old: None, new: Some(&new[at]) })).collect()
    }
}

/// Peers know a payload by its sites, or else by its ids, so one that keeps those is renamed.
pub fn payloads<'c>(
    contracts: Pair<&'c Checked>,
    channels: &[Pair<Option<&Channel>>],
) -> Vec<Pair<Option<&'c Payload>>> {
    let lists = contracts.map(|contract| &contract.payloads[..]);
    let heirs = heirs_of_ids(channels);
    let has_address = |old: usize| !lists.old[old].sites.is_empty() || heirs.contains_key(&old);
    let items = lists.map(|list| list.iter().map(|payload| &payload.item).collect());
    let mut successors = Successors::by_name(items, has_address);
    let by_sites: HashMap<_, _> =
        successors.free().map(|new| (sites(&lists.new[new]), new)).collect();
    successors.fill(|old, _| match sites(&lists.old[old]) {
        own if !own.is_empty() => by_sites.get(&own).copied(),
        _ => *heirs.get(&old)?,
    });
    successors.pairs(lists)
}

/// For each old payload that a channel carries, the new one that has all its ids, if any has.
fn heirs_of_ids(channels: &[Pair<Option<&Channel>>]) -> HashMap<usize, Option<usize>> {
    let mut heirs = HashMap::new();
    for Pair { old, new } in channels {
        let news = new.iter().flat_map(|channel| &channel.messages);
        let by_id: HashMap<_, _> = news.map(|message| (message.id, message.payload)).collect();
        for message in old.iter().flat_map(|channel| &channel.messages) {
            let heir = by_id.get(&message.id).copied();
            let known = heirs.entry(message.payload).or_insert(heir);
            *known = known.filter(|_| *known == heir);
        }
    }
    heirs
}

/// A channel's name is not on the wire, so a new one that is like a lost one, and has all its ids,
/// is that one renamed.
pub fn channels(contracts: Pair<&Checked>) -> Vec<Pair<Option<&Channel>>> {
    let lists = contracts.map(|contract| &contract.channels[..]);
    let items = lists.map(|list| list.iter().map(|channel| &channel.item).collect());
    let mut successors = Successors::by_name(items, |_| true);
    let names = |channel: &Channel| -> HashMap<_, _> {
        channel.messages.iter().map(|message| (message.id, folded(&message.item.name))).collect()
    };
    let names: Pair<Vec<_>> = lists.map(|list| list.iter().map(names).collect());
    successors.fill(|old, successors| {
        let likeness = |new: usize| {
            let mut shared_names = 0;
            for (id, name) in &names.old[old] {
                shared_names += usize::from(names.new[new].get(id)? == name);
            }
            let layouts = Pair { old: &lists.old[old], new: &lists.new[new] };
            let is_framed_alike = !layouts.map(|it| (it.framing, it.crc)).differs();
            (shared_names > 0 || is_framed_alike).then_some((shared_names, is_framed_alike))
        };
        let candidates = successors.free().filter_map(|new| Some((Reverse(likeness(new)?), new)));
        candidates.min().map(|(_, new)| new)
    });
    successors.pairs(lists)
}

pub fn sites(payload: &Payload) -> BTreeSet<&String> {
    payload.sites.iter().map(|site| &site.name).collect()
}

/// The formats that both sides read, if both are envelopes.
pub fn shared_formats(payloads: Pair<&Payload>) -> Option<Envelope> {
    let Pair { old, new } = payloads.map(|payload| payload.schema()?.envelope).both()?;
    old.shared_with(new)
}
