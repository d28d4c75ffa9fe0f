//! A server's description, and the messages that carry it.

use postcard_schema::schema::owned::OwnedNamedType;
use serde::{Deserialize, Serialize};

/// The names that frames of the request and its response, and of the topic, have.
pub const REQUEST: &str = "postcard-rpc/schemas/get";
pub const TOPIC: &str = "postcard-rpc/schema/data";

#[derive(Default)]
pub struct Description {
    pub parts: Vec<Part>,
    /// How many parts the server could not send, as when one is too long for its buffer.
    pub unsent: u32,
}

/// One message of the topic. It is postcard-rpc's `SchemaData`.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Type(OwnedNamedType),
    Endpoint { path: String, request_key: [u8; 8], response_key: [u8; 8] },
    Topic { path: String, key: [u8; 8], direction: TopicDirection },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TopicDirection {
    ToServer,
    ToClient,
}

/// The response, which follows the parts. The counts include the parts that could not be sent.
#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    pub types: u32,
    pub endpoints: u32,
    pub topics_in: u32,
    pub topics_out: u32,
    pub errors: u32,
}

impl Description {
    /// The name and payload of each message with which a server gives this description.
    pub fn into_messages(self) -> Vec<(&'static str, Vec<u8>)> {
        let mut totals = Totals { errors: self.unsent, ..Totals::default() };
        for part in &self.parts {
            *match part {
                Part::Type(_) => &mut totals.types,
                Part::Endpoint { .. } => &mut totals.endpoints,
                Part::Topic { direction: TopicDirection::ToServer, .. } => &mut totals.topics_in,
                Part::Topic { direction: TopicDirection::ToClient, .. } => &mut totals.topics_out,
            } += 1;
        }
        let parts = self.parts.iter().map(|part| (TOPIC, postcard::to_stdvec(part)));
        let messages = parts.chain([(REQUEST, postcard::to_stdvec(&totals))]);
        messages.filter_map(|(name, payload)| Some((name, payload.ok()?))).collect()
    }
}
