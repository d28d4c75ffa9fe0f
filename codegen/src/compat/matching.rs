//! Which payload of the new contract stands for each of the old one's.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::pair::Pair;
use crate::contract::{Checked, Envelope, Payload};

/// The old payloads in order, and then those that are new.
pub fn payloads<'c>(contracts: Pair<&'c Checked>) -> Vec<Pair<Option<&'c Payload>>> {
    let by_name: Pair<HashMap<_, _>> =
        contracts.map(|contract| contract.payloads.iter().map(|it| (&it.item.name, it)).collect());
    // A payload is known to its peers by its sites, so a new one that has just those is renamed.
    let newly_named = contracts.new.payloads.iter();
    let by_sites: HashMap<_, _> = newly_named
        .filter(|new| !new.sites.is_empty() && !by_name.old.contains_key(&new.item.name))
        .map(|new| (sites(new), new))
        .collect();

    let successor =
        |old: &'c Payload| by_name.new.get(&old.item.name).or(by_sites.get(&sites(old)));
    let kept = contracts.old.payloads.iter();
    let mut all: Vec<_> =
        kept.map(|old| Pair { old: Some(old), new: successor(old).copied() }).collect();
    let matched: HashSet<_> = all.iter().filter_map(|pair| Some(&pair.new?.item.name)).collect();
    let added = contracts.new.payloads.iter().filter(|new| !matched.contains(&new.item.name));
    all.extend(added.map(|new| Pair { old: None, new: Some(new) }));
    all
}

pub fn sites(payload: &Payload) -> BTreeSet<&String> {
    payload.sites.iter().map(|site| &site.name).collect()
}

/// The formats that both sides read, if both are envelopes.
pub fn shared_formats(payloads: Pair<&Payload>) -> Option<Envelope> {
    let Pair { old, new } = payloads.map(|payload| payload.schema()?.envelope).both()?;
    old.shared_with(new)
}
