//! Gives each message of a postcard-rpc service its key, and checks that the keys differ.

use std::collections::{HashMap, HashSet};

use crate::contract::{
    ChannelMessage, Checked, Direction, Key, KeyDeriver, NoKey, RESERVED_KEYS, Service,
};
use crate::diagnostic::Faults;

/// Call this once `contract` knows which of its types are recursive.
pub fn derive_keys(contract: &mut Checked, faults: &mut Faults) {
    let mut services = std::mem::take(&mut contract.services);
    let mut deriver = KeyDeriver::new(contract);
    let mut is_past_the_limit = false;
    for service in services.iter_mut().filter(|service| service.is_postcard_rpc()) {
        let calls = service.calls.iter();
        let of_calls =
            calls.flat_map(|it| Direction::BOTH.map(|to| (&it.path, to, it.messages[to])));
        let of_topics = service.topics.iter().map(|it| (&it.path, it.to, it.message));
        for (path, to, position) in of_calls.chain(of_topics) {
            let message = &mut service.channels[to].messages[position];
            if message.key.is_some() || is_past_the_limit {
                continue;
            }
            match deriver.key(path.as_deref().unwrap_or_default(), contract.shape_of(message)) {
                Ok(key) => message.key = Some(key),
                Err(cause) => {
                    is_past_the_limit = cause == NoKey::TooLarge;
                    report_no_key(contract, message, cause, faults);
                }
            }
        }
        // A key that is repeated because its path is has been reported as that.
        if !faults.has_errors() {
            refuse_repeated_keys(service, faults);
            warn_of_error_lookalikes(service, faults);
        }
    }
    contract.services = services;
}

fn report_no_key(contract: &Checked, message: &ChannelMessage, cause: NoKey, faults: &mut Faults) {
    let cause = match cause {
        NoKey::Recursive(id) => format!("`{}` is recursive", contract[id].item.name),
        NoKey::NoSchema(part) => format!("`{}` has no schema", contract.spell(&part)),
        NoKey::TooLarge => format!(
            "the contract's schemas exceed the limit of {} MiB",
            KeyDeriver::MAX_BYTES >> 20
        ),
    };
    let span = contract.payload_of(message).schema().map_or(message.item.span, |it| it.shape_span);
    let shape = contract.spell_with_aliases(contract.shape_of(message));
    faults
        .error(span, format!("`{shape}` has no postcard-rpc key: {cause}"))
        .help("change the shape, or pin the device's key with a call's `keys` or a topic's `key`");
}

fn refuse_repeated_keys(service: &Service, faults: &mut Faults) {
    for to in Direction::BOTH {
        let reserved = RESERVED_KEYS.iter().filter(|it| it.to == to);
        let mut holders: HashMap<_, _> =
            reserved.map(|it| (it.key, format!("postcard-rpc's `{}`", it.path))).collect();
        // Derived keys come first, so that an error points to the key that is pinned.
        let mut messages = Vec::from_iter(&service.channels[to].messages);
        messages.sort_by_key(|message| message.pinned_at.is_some());
        for ChannelMessage { item, key, pinned_at, .. } in messages {
            let Some(key) = key else { continue };
            if let Some(first) = holders.insert(*key, format!("`{}`", item.name)) {
                let message = format!("repeated key {key}: {first} already has it");
                faults.error(pinned_at.unwrap_or(item.span), message);
            }
        }
    }
}

/// postcard-rpc's server shortens its keys as far as they still differ, but leaves the key of its
/// errors out of that comparison.
fn warn_of_error_lookalikes(service: &Service, faults: &mut Faults) {
    let width = service.shortest_key_width();
    let mut warned = HashSet::new();
    for ChannelMessage { item, key, .. } in &service.channels.to_client.messages {
        if key.is_some_and(|key| key.matches(Key::ERROR.folded(width))) && warned.insert(item.span)
        {
            let bytes = width.bytes();
            let name = &item.name;
            let message = format!("`{name}` and a server's error have the same {bytes}-byte key");
            faults.warning(item.span, message).help(
                "postcard-rpc's server may send keys of that length, and a client then cannot tell \
                 the two apart; change the path",
            );
        }
    }
}
