//! Services: calls, which get a reply, and topics, which do not.
//!
//! Each request, response and topic is a payload of the contract, and a message of one of the
//! service's two channels.

use std::collections::HashSet;
use std::ops::{Index, IndexMut};

use super::{
    Channel, ChannelMessage, Checked, Direction, Field, Header, Item, Key, Select, Shape, Width,
};

#[derive(Clone, Debug)]
pub struct Service {
    pub item: Item,
    /// The two have the same framing, CRC, `max_frame` and header. One may have no messages.
    pub channels: Directions<Channel>,
    /// The header's field that a reply copies from its request. It is `None` if the service has no
    /// `sequence` key, as is the case with postcard-rpc, whose header is not in the contract.
    pub sequence: Option<Select>,
    pub calls: Vec<Call>,
    pub topics: Vec<Topic>,
}

/// One value for each direction of a service.
#[derive(Clone, Copy, Debug, Default)]
pub struct Directions<T> {
    pub to_server: T,
    pub to_client: T,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub item: Item,
    /// The endpoint's path, in a postcard-rpc service.
    pub path: Option<String>,
    /// Whether this is postcard-rpc's own ping, which contract.json does not list.
    pub is_standard: bool,
    /// The positions of the request and of the response among the messages of their channels.
    pub messages: Directions<usize>,
}

#[derive(Clone, Debug)]
pub struct Topic {
    pub item: Item,
    /// The topic's path, in a postcard-rpc service.
    pub path: Option<String>,
    /// Whether this is postcard-rpc's own logging, which contract.json does not list.
    pub is_standard: bool,
    pub to: Direction,
    /// The position of the topic among the messages of its channel.
    pub message: usize,
}

/// A call or a topic, for code that treats the two alike.
pub struct ServiceMember<'c> {
    pub item: &'c Item,
    pub path: Option<&'c str>,
    pub is_standard: bool,
    /// A call's request and response, or a topic's one message.
    pub messages: Vec<(Direction, &'c ChannelMessage)>,
}

impl<'c> ServiceMember<'c> {
    /// A call's request, or the message of a topic to the server.
    pub fn to_server(&self) -> Option<&'c ChannelMessage> {
        self.message(Direction::ToServer)
    }

    /// A call's response, or the message of a topic to the client.
    pub fn to_client(&self) -> Option<&'c ChannelMessage> {
        self.message(Direction::ToClient)
    }

    fn message(&self, to: Direction) -> Option<&'c ChannelMessage> {
        self.messages.iter().find(|(own, _)| *own == to).map(|(_, message)| *message)
    }

    /// The direction of a topic, or `None` for a call.
    pub fn topic_direction(&self) -> Option<Direction> {
        if let [(to, _)] = self.messages[..] { Some(to) } else { None }
    }

    pub fn noun(&self) -> &'static str {
        self.topic_direction().map_or("call", |_| "topic")
    }

    /// What the member's message in the direction `to` is called.
    pub fn role(&self, to: Direction) -> &'static str {
        match (self.topic_direction(), to) {
            (Some(_), _) => "message",
            (None, Direction::ToServer) => "request",
            (None, Direction::ToClient) => "response",
        }
    }
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::ToServer, Self::ToClient];

    /// The direction to the side that is called `word`, which is `client` or `server`.
    pub fn to_side(word: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|to| to.to_string() == word)
    }
}

impl<T> Directions<T> {
    pub fn from_fn(mut value: impl FnMut(Direction) -> T) -> Self {
        Self { to_server: value(Direction::ToServer), to_client: value(Direction::ToClient) }
    }
}

impl<T> Index<Direction> for Directions<T> {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        match direction {
            Direction::ToServer => &self.to_server,
            Direction::ToClient => &self.to_client,
        }
    }
}

impl<T> IndexMut<Direction> for Directions<T> {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        match direction {
            Direction::ToServer => &mut self.to_server,
            Direction::ToClient => &mut self.to_client,
        }
    }
}

impl Service {
    pub fn is_postcard_rpc(&self) -> bool {
        self.channels.to_server.is_postcard_rpc
    }

    pub fn header(&self) -> Option<&Header> {
        self.channels.to_server.header.as_ref()
    }

    /// The greatest number that a client writes in the `sequence` field, if the header has one.
    pub fn last_sequence(&self) -> Option<u32> {
        self.sequence.map(|field| u32::try_from(field.int.max()).unwrap_or(u32::MAX))
    }

    /// The fields of the header other than the id and the sequence number. Each frame has their
    /// defaults.
    pub fn fixed_header_fields<'c>(
        &'c self,
        contract: &'c Checked,
    ) -> impl Iterator<Item = &'c Field> {
        let sequence = self.header().zip(self.sequence);
        let sequence = sequence.map(|(header, it)| header.fields(contract).list[it.position].id);
        let fields = contract.unselected_fields(&self.channels.to_server);
        fields.filter(move |field| Some(field.id) != sequence)
    }

    pub fn request(&self, call: &Call) -> &ChannelMessage {
        &self.channels.to_server.messages[call.messages.to_server]
    }

    pub fn response(&self, call: &Call) -> &ChannelMessage {
        &self.channels.to_client.messages[call.messages.to_client]
    }

    pub fn message(&self, topic: &Topic) -> &ChannelMessage {
        &self.channels[topic.to].messages[topic.message]
    }

    /// The length to which postcard-rpc's own server shortens the keys of this service: the least
    /// at which those of each direction differ. It does not count the key of its errors.
    pub fn shortest_key_width(&self) -> Width {
        let keys_differ = |width: Width, to: Direction| {
            let reserved = RESERVED_KEYS.iter().filter(|it| it.to == to && it.key != Key::ERROR);
            let own = self.channels[to].messages.iter().filter_map(|message| message.key);
            let mut seen = HashSet::new();
            own.chain(reserved.map(|it| it.key)).all(|key| seen.insert(key.folded(width)))
        };
        let suits = |width: &Width| Direction::BOTH.into_iter().all(|to| keys_differ(*width, to));
        Width::ALL.into_iter().find(suits).unwrap_or(Width::Eight)
    }

    pub fn calls_and_topics(&self) -> impl Iterator<Item = ServiceMember<'_>> {
        let calls = self.calls.iter().map(|call| ServiceMember {
            item: &call.item,
            path: call.path.as_deref(),
            is_standard: call.is_standard,
            messages: vec![
                (Direction::ToServer, self.request(call)),
                (Direction::ToClient, self.response(call)),
            ],
        });
        calls.chain(self.topics.iter().map(|topic| ServiceMember {
            item: &topic.item,
            path: topic.path.as_deref(),
            is_standard: topic.is_standard,
            messages: vec![(topic.to, self.message(topic))],
        }))
    }

    /// The [`Item`] of each call and topic. Their names all differ.
    pub fn members(&self) -> impl Iterator<Item = &Item> {
        self.calls.iter().map(|call| &call.item).chain(self.topics.iter().map(|it| &it.item))
    }
}

impl Checked {
    /// The contract's own channels, and then both channels of each service.
    pub fn all_channels(&self) -> impl Iterator<Item = &Channel> {
        let of_services = self.services.iter().map(|it| &it.channels);
        self.channels.iter().chain(of_services.flat_map(|it| [&it.to_server, &it.to_client]))
    }

    /// The channels that get a module in generated code: the contract's own, and each channel of a
    /// service that has messages and no `protocol`.
    pub fn generated_channels(&self) -> impl Iterator<Item = &Channel> {
        self.all_channels().filter(|it| !it.is_postcard_rpc && !it.messages.is_empty())
    }

    /// Whether the contract has a channel or a service, so that its code needs framing.
    pub fn has_frames(&self) -> bool {
        self.all_channels().next().is_some()
    }

    /// The service that holds `channel`, and the channel's direction.
    pub fn service_of(&self, channel: &Channel) -> Option<(&Service, Direction)> {
        let mut all = self.services.iter().flat_map(|it| Direction::BOTH.map(|to| (it, to)));
        all.find(|(service, to)| std::ptr::eq(&service.channels[*to], channel))
    }

    /// The shape of a service's request, response or topic.
    pub fn shape_of(&self, message: &ChannelMessage) -> &Shape {
        self.payload_of(message).schema().map_or(&Shape::Unit, |schema| &schema.shape)
    }
}

/// A postcard-rpc message that a server may have although no service lists it.
pub struct ReservedKey {
    pub path: &'static str,
    pub to: Direction,
    pub key: Key,
    /// The name of its payload in [`Checked::reserved_messages`].
    pub payload: &'static str,
}

/// The error, and the messages with which a server describes itself.
pub const RESERVED_KEYS: [ReservedKey; 4] = [
    ReservedKey { path: "error", to: Direction::ToClient, key: Key::ERROR, payload: "error" },
    ReservedKey {
        path: "postcard-rpc/schemas/get",
        to: Direction::ToServer,
        key: Key::new(0x20e8_2b18_595f_297a),
        payload: "get-schemas-request",
    },
    ReservedKey {
        path: "postcard-rpc/schemas/get",
        to: Direction::ToClient,
        key: Key::new(0x468f_4e6d_3ad1_9c23),
        payload: "get-schemas-response",
    },
    ReservedKey {
        path: "postcard-rpc/schema/data",
        to: Direction::ToClient,
        key: Key::new(0xc675_2c27_435c_6be7),
        payload: "schema-data",
    },
];
