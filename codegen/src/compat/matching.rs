//! Which payload or channel of the new contract stands for each of the old one's.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::pair::Pair;
use crate::contract::{Channel, Checked, Envelope, Payload};

/// The old payloads in order, and then those that are new.
pub fn payloads(contracts: Pair<&Checked>) -> Vec<Pair<Option<&Payload>>> {
    let by_name: Pair<HashMap<_, _>> =
        contracts.map(|contract| contract.payloads.iter().map(|it| (&it.item.name, it)).collect());
    // A payload is known to its peers by its sites and ids, so a new one that has just those is renamed.
    let addresses = contracts.map(addresses);
    let newly_named = contracts.new.payloads.iter().zip(&addresses.new);
    let by_address: HashMap<_, _> = newly_named
        .filter(|(new, own)| !own.is_empty() && !by_name.old.contains_key(&new.item.name))
        .map(|(new, own)| (own, new))
        .collect();

    let kept = contracts.old.payloads.iter().zip(&addresses.old).map(|(old, own)| {
        let successor = by_name.new.get(&old.item.name).or(by_address.get(own));
        Pair { old: Some(old), new: successor.copied() }
    });
    let mut all: Vec<_> = kept.collect();
    let matched: HashSet<_> = all.iter().filter_map(|pair| Some(&pair.new?.item.name)).collect();
    let added = contracts.new.payloads.iter().filter(|new| !matched.contains(&new.item.name));
    all.extend(added.map(|new| Pair { old: None, new: Some(new) }));
    all
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Address<'c> {
    Site(&'c str),
    Id { channel: &'c str, id: Option<i128> },
}

/// For each payload, its sites. One that has none is known by its ids.
fn addresses(contract: &Checked) -> Vec<BTreeSet<Address<'_>>> {
    let of_payload = |payload| sites(payload).into_iter().map(|site| Address::Site(site)).collect();
    let mut all: Vec<BTreeSet<_>> = contract.payloads.iter().map(of_payload).collect();
    for Channel { item, messages, .. } in &contract.channels {
        for message in messages.iter().filter(|it| contract.payload_of(it).sites.is_empty()) {
            all[message.payload].insert(Address::Id { channel: &item.name, id: message.id });
        }
    }
    all
}

/// The old channels in order, and then those that are new.
pub fn channels<'c>(contracts: Pair<&'c Checked>) -> Vec<Pair<Option<&'c Channel>>> {
    let by_name: Pair<HashMap<_, _>> =
        contracts.map(|contract| contract.channels.iter().map(|it| (&it.item.name, it)).collect());
    // Its name is not on the wire, so a new one that has just the messages of a lost one is that.
    let messages = |channel: &'c Channel| -> BTreeSet<_> {
        channel.messages.iter().map(|message| (message.id, &message.item.name)).collect()
    };
    let added = contracts.new.channels.iter().filter(|it| !by_name.old.contains_key(&it.item.name));
    let mut added: Vec<_> = added.map(|new| (messages(new), new)).collect();
    let kept = contracts.old.channels.iter().map(|old| {
        let new = by_name.new.get(&old.item.name).copied().or_else(|| {
            let own = messages(old);
            Some(added.remove(added.iter().position(|(theirs, _)| *theirs == own)?).1)
        });
        Pair { old: Some(old), new }
    });
    let kept: Vec<_> = kept.collect();
    kept.into_iter()
        .chain(added.into_iter().map(|(_, new)| Pair { old: None, new: Some(new) }))
        .collect()
}

pub fn sites(payload: &Payload) -> BTreeSet<&String> {
    payload.sites.iter().map(|site| &site.name).collect()
}

/// The formats that both sides read, if both are envelopes.
pub fn shared_formats(payloads: Pair<&Payload>) -> Option<Envelope> {
    let Pair { old, new } = payloads.map(|payload| payload.schema()?.envelope).both()?;
    old.shared_with(new)
}
