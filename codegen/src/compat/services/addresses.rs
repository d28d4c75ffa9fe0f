//! Finding ids and keys that one contract gives to a call or topic, and the other to a different one.

use std::collections::HashMap;

use itertools::Itertools;

use crate::compat::pair::{Pair, Side};
use crate::contract::{ChannelMessage, Direction, Key, RESERVED_KEYS, ServiceMember, Width};

/// What a reader knows a message by: its direction, and its id or its key.
type Address = (Direction, Option<i128>, Option<Key>);

pub struct Addresses<'c> {
    holders: Pair<HashMap<Address, &'c ChannelMessage>>,
    /// The length to which postcard-rpc's server folds the keys of each contract.
    widths: Pair<Width>,
    /// Each contract's keys, folded to both of those lengths.
    folded_keys: Pair<HashMap<(Direction, Key), Vec<KeyHolder<'c>>>>,
}

/// A call, a topic, or a message that postcard-rpc reserves.
#[derive(Clone, Copy)]
struct KeyHolder<'c> {
    name: &'c str,
    is_topic: bool,
}

/// A message whose folded key is that of a message of the other contract.
pub struct Collision<'c> {
    pub to: Direction,
    pub folded_key: Key,
    /// The name of the other contract's message.
    pub other_name: &'c str,
}

impl<'c> Addresses<'c> {
    pub fn new(members: Pair<&[ServiceMember<'c>]>, widths: Pair<Width>) -> Self {
        let holders = members.map(|members| {
            let messages = members.iter().flat_map(|member| &member.messages);
            messages.map(|(to, message)| ((*to, message.id, message.key), *message)).collect()
        });
        let folded_keys = members.map(|members| {
            let own = members.iter().flat_map(|member| {
                let is_topic = member.topic_direction().is_some();
                let holder = KeyHolder { name: &member.item.name, is_topic };
                member.messages.iter().filter_map(move |(to, it)| Some((*to, it.key?, holder)))
            });
            let reserved = RESERVED_KEYS
                .iter()
                .map(|it| (it.to, it.key, KeyHolder { name: it.path, is_topic: false }));
            let folded = |(to, key, holder): (_, Key, _)| {
                let widths = [widths.old, widths.new].into_iter().dedup();
                widths.map(move |width| ((to, key.folded(width)), holder))
            };
            own.chain(reserved).flat_map(folded).into_group_map()
        });
        Self { holders, widths, folded_keys }
    }

    /// The message of the contract `side` that has the id or key of `message`, if any has.
    pub fn holder(
        &self,
        side: Side,
        (to, message): (Direction, &ChannelMessage),
    ) -> Option<&'c ChannelMessage> {
        self.holders[side].get(&(to, message.id, message.key)).copied()
    }

    /// Finds a message of the added member `new` that an old server takes for one of its own, or
    /// that a new client cannot tell from one of that server's.
    pub fn collision_of(&self, new: &ServiceMember<'c>) -> Option<Collision<'c>> {
        let collision = |it: &_| self.collision_in(Side::Old, self.widths.old, new, *it, None);
        new.messages.iter().find_map(collision)
    }

    /// Finds what the contract `reader` takes `message` for, although it has no message with the
    /// same whole key. `message` belongs to `member` of the other contract, and `counterpart` is the
    /// reader's version of that member.
    pub fn misreading(
        &self,
        reader: Side,
        member: &ServiceMember<'c>,
        message: (Direction, &ChannelMessage),
        counterpart: Option<&ServiceMember<'c>>,
    ) -> Option<Collision<'c>> {
        if self.holder(reader, message).is_some() {
            return None;
        }
        let server = if message.0 == Direction::ToServer { reader } else { reader.other() };
        self.collision_in(reader, self.widths[server], member, message, counterpart)
    }

    /// A server folds each key that it gets, and serves it if it then matches. It also sends folded
    /// keys. Among those, a client tells the responses of two calls apart by their sequence numbers,
    /// but not a topic from anything else.
    fn collision_in(
        &self,
        side: Side,
        width: Width,
        member: &ServiceMember<'c>,
        (to, message): (Direction, &ChannelMessage),
        counterpart: Option<&ServiceMember<'c>>,
    ) -> Option<Collision<'c>> {
        let folded_key = message.key?.folded(width);
        let is_confused = |other: &&KeyHolder<'c>| {
            let has_a_topic = other.is_topic || member.topic_direction().is_some();
            let is_the_same_call = counterpart.is_some_and(|it| it.item.name == other.name);
            to == Direction::ToServer || has_a_topic || is_the_same_call
        };
        let other = self.folded_keys[side].get(&(to, folded_key))?.iter().find(is_confused)?;
        Some(Collision { to, folded_key, other_name: other.name })
    }
}
