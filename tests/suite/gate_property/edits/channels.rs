//! Edits to channels, their messages, and the set of payloads.

use super::places::{pick, swap_two, take};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Message, Payload};
use crate::gate_property::random::{Draft, PAYLOAD_NAMES};

pub const EDITS: &[Edit] = &[
    allowed("add a payload", |draft| {
        let name = draft.fresh("payload");
        let shape = draft.shape(2);
        draft.add_payload(name, shape, None);
        Some(())
    }),
    allowed("add a channel", |draft| {
        let name = draft.fresh("channel");
        draft.add_channel(name);
        Some(())
    }),
    allowed("add a message", |draft| {
        let name = Some(draft.fresh("message"));
        let message = Message { id: draft.rng.u8(..8), name, payload: draft.pick_payload()? };
        pick(&mut draft.rng, &mut draft.contract.channels)?.messages.push(message);
        Some(())
    }),
    allowed("give a message its own payload", |draft| {
        let shared = draft.pick_payload()?;
        let name = draft.fresh("own");
        let Draft { contract, rng, .. } = draft;
        let own = Payload { name, sites: Vec::new(), ..contract.payload(&shared)?.clone() };
        contract.pin_message_names(&shared);
        let messages = contract.messages_mut().filter(|message| message.payload == shared);
        pick(rng, messages)?.payload.clone_from(&own.name);
        contract.payloads.push(own);
        Some(())
    }),
    allowed("merge two payloads of the same shape", |draft| {
        let gone = take(&mut draft.rng, &mut draft.contract.payloads)?;
        let is_mergeable = gone.sites.is_empty() && draft.may_lose_name(&gone.name);
        merge(draft, &gone, |kept| is_mergeable && kept.shape == gone.shape)
    }),
    allowed(
        "lower max_frame to a size that no frame exceeds",
        |Draft { contract, rng, .. }| {
            let index = rng.choice(0..contract.channels.len())?;
            let sizes = contract.frame_sizes(&contract.channels[index]);
            let enough = sizes.iter().map(|size| size.most).max()?.max(1) + rng.usize(..3);
            let max_frame = &mut contract.channels[index].max_frame;
            *max_frame = enough.min(*max_frame);
            Some(())
        },
    ),
    other("merge any two payloads", |draft| {
        let gone = take(&mut draft.rng, &mut draft.contract.payloads)?;
        let before = draft.contract.clone();
        merge(draft, &gone, |kept| before.size(&kept.shape) == before.size(&gone.shape))
    }),
    other("swap the sites of two payloads", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.payloads.iter_mut().map(|payload| &mut payload.sites))
    }),
    other("change an id", |Draft { contract, rng, .. }| {
        pick(rng, contract.messages_mut())?.id = rng.u8(..8);
        Some(())
    }),
    other("swap two ids", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.messages_mut().map(|message| &mut message.id))
    }),
    other("reuse an id for a new message", |draft| {
        let name = draft.name(PAYLOAD_NAMES);
        let Draft { contract, rng, .. } = draft;
        let message = pick(rng, contract.messages_mut())?;
        message.name = None;
        let replaced = std::mem::replace(&mut message.payload, name.clone());
        let payload = Payload { name, sites: Vec::new(), ..contract.payload(&replaced)?.clone() };
        contract.payloads.push(payload);
        Some(())
    }),
    other("give a message another payload", |draft| {
        let payload = draft.pick_payload()?;
        pick(&mut draft.rng, draft.contract.messages_mut())?.payload = payload;
        Some(())
    }),
    other("swap two messages", |draft| swap_two(&mut draft.rng, draft.contract.messages_mut())),
    other("move a message to another channel", |Draft { contract, rng, .. }| {
        let mut channels = contract.channels.iter_mut().collect();
        let source = take(rng, &mut channels)?;
        let target = take(rng, &mut channels)?;
        target.messages.push(take(rng, &mut source.messages)?);
        Some(())
    }),
    other("remove a message", |Draft { contract, rng, .. }| {
        let channel = pick(rng, &mut contract.channels)?;
        take(rng, &mut channel.messages).map(drop)
    }),
    other("swap two headers", |Draft { contract, rng, .. }| {
        swap_two(rng, contract.channels.iter_mut().map(|channel| &mut channel.header))
    }),
    other("select by another field", |Draft { contract, rng, .. }| {
        let header = pick(rng, &mut contract.channels)?.header.as_mut()?;
        header.select.clone_from(&pick(rng, contract.types[&header.type_name].fields()?)?.name);
        Some(())
    }),
    other("change max_frame", |Draft { contract, rng, .. }| {
        pick(rng, &mut contract.channels)?.max_frame = rng.usize(2..20);
        Some(())
    }),
];

/// Hands the sites and messages of the removed payload `gone` to a payload that `is_fit` accepts.
fn merge(draft: &mut Draft, gone: &Payload, is_fit: impl Fn(&Payload) -> bool) -> Option<()> {
    let Draft { contract, rng, .. } = draft;
    let kept = pick(rng, contract.payloads.iter_mut().filter(|payload| is_fit(payload)))?;
    kept.sites.extend_from_slice(&gone.sites);
    let kept = kept.name.clone();
    contract.pin_message_names(&gone.name);
    contract.redirect_messages(&gone.name, &kept);
    Some(())
}
