//! Payloads: the top-level kinds of message in a contract, each encoded and decoded as a whole.

use super::{Envelope, Fields, Item, Shape, Trailing};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Payload {
    pub item: Item,
    pub owner: Option<String>,
    pub origin: Option<String>,
    pub sites: Vec<Site>,
    pub class: Class,
    /// Whether this is the request or response of a call, or the message of a topic.
    pub is_of_a_service: bool,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Class {
    Schema(Schema),
    Packed(Fields),
    Opaque { described_by: Option<String> },
}

#[derive(Clone, Debug)]
pub struct Schema {
    pub shape: Shape,
    pub shape_span: Span,
    pub envelope: Option<Envelope>,
    /// Whether contract.json sets `envelope.oldest`, the oldest format version that decoders
    /// accept, rather than leaving it to its default.
    pub states_oldest: bool,
    pub constant: Option<Item>,
    pub trailing: Trailing,
}

impl Class {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Schema(_) => "schema",
            Self::Packed(_) => "packed",
            Self::Opaque { .. } => "opaque",
        }
    }
}

impl Payload {
    /// Creates a payload, not listed in the contract, whose message is one value of `shape`.
    pub fn of_shape(item: Item, shape: Shape, envelope: Option<Envelope>) -> Self {
        let class = Class::Schema(Schema {
            shape,
            shape_span: item.span,
            envelope,
            states_oldest: false,
            constant: None,
            trailing: Trailing::Refuse,
        });
        Self { item, owner: None, origin: None, sites: Vec::new(), class, is_of_a_service: false }
    }

    /// The fields of each record, if this is a packed payload.
    pub fn record(&self) -> Option<&Fields> {
        match &self.class {
            Class::Packed(fields) => Some(fields),
            Class::Schema(_) | Class::Opaque { .. } => None,
        }
    }

    pub fn schema(&self) -> Option<&Schema> {
        match &self.class {
            Class::Schema(schema) => Some(schema),
            Class::Packed(_) | Class::Opaque { .. } => None,
        }
    }
}
