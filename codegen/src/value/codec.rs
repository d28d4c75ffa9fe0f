//! Converting one payload's messages between bytes and JSON.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::decode::{Decoder, Extent};
use super::encode::Encoder;
use super::from_json::{FromJsonError, from_json, records_from_json};
use super::plan_cache::{AllPlans, PlanCache};
use super::route::Route;
use super::to_json::{AsJson, RecordAsJson};
use super::trace::TraceEntry;
use crate::codec_plan::{FieldsPlan, ShapePlan};
use crate::contract::{Checked, Class, Field, Fields, Formats, Payload, Schema, Shape, Value};
use crate::diagnostic::Diagnostic;
use crate::json::Node;
use crate::runtime::wire::Error;

/// Converts the messages of one payload between bytes and JSON, by interpreting the contract at run
/// time. The payload is either a postcard value or a sequence of fixed-width records.
#[derive(Clone, Copy)]
pub struct Codec<'c> {
    pub contract: &'c Checked,
    pub described: Described<'c>,
    /// The plans of `contract`. Without them, each call works out those that its message needs.
    pub plans: Option<&'c AllPlans<'c>>,
}

#[derive(Clone, Copy)]
pub enum Described<'c> {
    Schema(&'c Schema),
    Packed(&'c Fields),
}

impl<'c> Codec<'c> {
    /// Creates the codec of `payload`. Returns `None` for an opaque payload, whose bytes the
    /// contract does not describe.
    pub fn of(contract: &'c Checked, payload: &'c Payload) -> Option<Self> {
        let described = match &payload.class {
            Class::Schema(schema) => Described::Schema(schema),
            Class::Packed(fields) => Described::Packed(fields),
            Class::Opaque { .. } => return None,
        };
        Some(Self { contract, described, plans: None })
    }

    fn plan_cache(self) -> PlanCache<'c> {
        PlanCache::with(self.contract, self.plans)
    }

    /// The field that holds the format's version number, if the payload is an envelope (its
    /// messages start with that number).
    pub fn version_field(self) -> Option<&'c Field> {
        match self.described {
            Described::Schema(schema) => self.contract[schema.shape.type_id()?].version_field(),
            Described::Packed(_) => None,
        }
    }

    /// The types at the top level of a message: one for an ordinary postcard payload, or one for
    /// each field of the record for a packed payload (a sequence of fixed-width records).
    pub fn root(self) -> Vec<&'c Shape> {
        match self.described {
            Described::Schema(schema) => vec![&schema.shape],
            Described::Packed(fields) => fields.shapes(Formats::NEWEST).collect(),
        }
    }

    /// Decodes a message. If `trace` is given, it gets an entry for each value, tag and length that
    /// was read, even when decoding then fails.
    pub fn decode(
        self,
        bytes: &[u8],
        trace: Option<&mut Vec<TraceEntry>>,
    ) -> Result<Message<'c>, Error> {
        self.decode_with(&self.plan_cache(), bytes, trace)
    }

    /// Like [`Self::decode`], but reuses `plans`, a cache of the steps for reading each type,
    /// across messages. The cache of another contract is not used.
    pub(super) fn decode_with(
        self,
        plans: &PlanCache<'c>,
        bytes: &[u8],
        trace: Option<&mut Vec<TraceEntry>>,
    ) -> Result<Message<'c>, Error> {
        if !std::ptr::eq(self.contract, plans.contract) {
            return self.decode(bytes, trace);
        }
        self.run(Decoder::new(plans, bytes, trace))
    }

    /// Decodes the message that `decoder` was made for.
    pub(super) fn run(self, decoder: Decoder<'_, 'c>) -> Result<Message<'c>, Error> {
        let value = match self.described {
            Described::Schema(schema) => decoder.schema(schema)?,
            Described::Packed(fields) => decoder.packed(fields)?,
        };
        Ok(Message { codec: self, value })
    }

    /// Finds where some values lie in the encoded message `bytes`. `route` is the path from the
    /// message's root to the first value, and `shapes` are the values' types, in order. Returns
    /// `None` if the message lacks that path, as when it holds another variant.
    pub fn locate(self, bytes: &[u8], route: &Route<'_>, shapes: &[&Shape]) -> Option<Extent> {
        let schema = match self.described {
            Described::Schema(schema) => Some(schema),
            Described::Packed(_) => None,
        };
        Decoder::new(&self.plan_cache(), bytes, None).locate(schema, route, shapes)
    }

    pub fn encode(self, json: &Node) -> Result<Vec<u8>, Diagnostic> {
        let contract = self.contract;
        let value = match self.described {
            Described::Schema(Schema { shape, .. }) => {
                from_json(contract, shape, json, &|field| contract.default_of_field(field))
            }
            Described::Packed(fields) => records_from_json(contract, fields, json)
                .map(|records| Value::seq(records.into_iter().map(Value::seq).collect())),
        };
        match value {
            Ok(value) => Ok(Message { codec: self, value }.to_bytes()),
            Err(FromJsonError::Mismatch(fault)) => Err(fault),
            Err(FromJsonError::NoDefault) => unreachable!("an optional field has a default"),
        }
    }
}

/// The value of a whole message. It serializes as its JSON.
pub struct Message<'c> {
    pub(super) codec: Codec<'c>,
    /// The decoded value of the message. For a packed payload, it is a [`Value::Seq`] with one
    /// entry for each record.
    pub(super) value: Value,
}

impl Message<'_> {
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Encodes the message. A versioned payload is always written in its current format version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Codec { contract, described, .. } = self.codec;
        let mut bytes = Vec::new();

        let mut encoder = Encoder { plans: &self.codec.plan_cache(), out: &mut bytes };
        match described {
            Described::Schema(schema) => {
                encoder.value(&ShapePlan::new(contract, &schema.shape), &self.value)
            }
            Described::Packed(fields) => {
                let plan = FieldsPlan::packed(contract, fields);
                self.value.items().iter().for_each(|record| encoder.fields(&plan, record.items()));
            }
        }
        bytes
    }

    /// Returns the message as one line of JSON. The whole text is built in memory, so use this only
    /// for a message that is known to be small.
    pub fn to_json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("every key is text")
    }
}

impl Serialize for Message<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Codec { contract, described, .. } = self.codec;
        let value = &self.value;
        match described {
            Described::Schema(Schema { shape, .. }) => {
                AsJson { contract, shape, value }.serialize(out)
            }
            Described::Packed(fields) => {
                let records = value.items().iter().map(Value::items);
                out.collect_seq(records.map(|values| RecordAsJson { contract, fields, values }))
            }
        }
    }
}
