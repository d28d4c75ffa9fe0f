//! Finding ids and keys that one contract gives to a call or topic, and the other to a different one.

use std::collections::HashMap;

use crate::compat::pair::{Pair, Side};
use crate::contract::{ChannelMessage, Direction, Key, RESERVED_KEYS, ServiceMember, Width};

/// What a reader knows a message by: its direction, and its id or its key.
type Address = (Direction, Option<i128>, Option<Key>);

pub struct Addresses<'c> {
    holders: Pair<HashMap<Address, &'c ChannelMessage>>,
    /// The length to which postcard-rpc's server folds the keys of the old contract.
    old_width: Width,
    /// The old contract's keys at that length, each with its name and whether it is a topic's.
    old_folded_keys: HashMap<(Direction, Key), (&'c str, bool)>,
}

/// A new message that a peer with the old contract's folded keys cannot tell from an old one.
pub struct Collision<'c> {
    pub to: Direction,
    pub folded_key: Key,
    pub old_name: &'c str,
}

impl<'c> Addresses<'c> {
    pub fn new(members: Pair<&[ServiceMember<'c>]>, old_width: Width) -> Self {
        let holders = members.map(|members| {
            let messages = members.iter().flat_map(|member| &member.messages);
            messages.map(|(to, message)| ((*to, message.id, message.key), *message)).collect()
        });
        let reserved = RESERVED_KEYS.iter().map(|it| (it.to, it.key, it.path, false));
        let own = members.old.iter().flat_map(|member| {
            let is_topic = member.topic_direction().is_some();
            let keys = member.messages.iter().filter_map(|(to, it)| Some((*to, it.key?)));
            keys.map(move |(to, key)| (to, key, &*member.item.name, is_topic))
        });
        let folded = |(to, key, name, is_topic): (_, Key, _, _)| {
            ((to, key.folded(old_width)), (name, is_topic))
        };
        Self { holders, old_width, old_folded_keys: reserved.chain(own).map(folded).collect() }
    }

    /// The message of the contract `side` that has the id or key of `message`, if any has.
    pub fn holder(
        &self,
        side: Side,
        (to, message): (Direction, &ChannelMessage),
    ) -> Option<&'c ChannelMessage> {
        self.holders[side].get(&(to, message.id, message.key)).copied()
    }

    /// An old server folds each key that it gets, and serves it if it then matches. It also sends
    /// folded keys, among which a client tells two responses apart by their sequence numbers, but
    /// not a topic from anything else.
    pub fn collision_of(&self, new: &ServiceMember<'c>) -> Option<Collision<'c>> {
        new.messages.iter().find_map(|(to, message)| {
            let folded_key = message.key?.folded(self.old_width);
            let (old_name, is_old_a_topic) = *self.old_folded_keys.get(&(*to, folded_key))?;
            let has_a_topic = is_old_a_topic || new.topic_direction().is_some();
            (*to == Direction::ToServer || has_a_topic).then_some(Collision {
                to: *to,
                folded_key,
                old_name,
            })
        })
    }
}
