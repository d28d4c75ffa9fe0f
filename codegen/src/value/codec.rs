//! One payload's bytes to JSON and back.

use super::decode::{Decoder, Step};
use super::encode::Encoder;
use super::from_json::{FromJsonError, from_json, records_from_json};
use super::to_json::{record, to_json};

use crate::contract::{Checked, Class, Field, Fields, Payload, Schema, Shape};
use crate::diagnostic::Diagnostic;
use crate::json::{Json, Node};
use crate::wire::error::Error;

/// The codec of a schema or packed payload.
#[derive(Clone, Copy)]
pub struct Codec<'c> {
    pub contract: &'c Checked,
    pub described: Described<'c>,
}

#[derive(Clone, Copy)]
pub enum Described<'c> {
    Schema(&'c Schema),
    Packed(&'c Fields),
}

impl<'c> Codec<'c> {
    /// An opaque payload has none.
    pub fn of(contract: &'c Checked, payload: &'c Payload) -> Option<Self> {
        let described = match &payload.class {
            Class::Schema(schema) => Described::Schema(schema),
            Class::Packed(fields) => Described::Packed(fields),
            Class::Opaque { .. } => return None,
        };
        Some(Self { contract, described })
    }

    /// The first field of an envelope.
    pub fn version_field(self) -> Option<&'c Field> {
        match self.described {
            Described::Schema(Schema { shape: Shape::Named(id), envelope: Some(_), .. }) => {
                self.contract[*id].body.fields().next()
            }
            _ => None,
        }
    }

    /// Records in `steps` all that was read, even if there is an error after it.
    pub fn decode(self, bytes: &[u8], steps: Option<&mut Vec<Step>>) -> Result<Json, Error> {
        let decoder = Decoder::new(self.contract, bytes, steps);
        Ok(match self.described {
            Described::Schema(schema) => {
                to_json(self.contract, &schema.shape, &decoder.schema(schema)?)
            }
            Described::Packed(fields) => {
                let records = decoder.packed(fields)?;
                Json::array(
                    records
                        .items()
                        .iter()
                        .map(|values| record(self.contract, fields, values.items())),
                )
            }
        })
    }

    pub fn encode(self, json: &Node) -> Result<Vec<u8>, Diagnostic> {
        let (contract, mut bytes) = (self.contract, Vec::new());
        let is_packed = matches!(self.described, Described::Packed(_));
        let mut encoder = Encoder { contract, is_packed, out: &mut bytes };
        let written = match self.described {
            Described::Schema(Schema { shape, .. }) => {
                let value =
                    from_json(contract, shape, json, &|field| contract.default_of_field(field));
                value.map(|value| encoder.value(shape, &value))
            }
            Described::Packed(fields) => records_from_json(contract, fields, json)
                .map(|records| records.iter().for_each(|values| encoder.fields(fields, values))),
        };
        match written {
            Ok(()) => Ok(bytes),
            Err(FromJsonError::Mismatch(fault)) => Err(fault),
            Err(FromJsonError::NoDefault) => unreachable!("an optional field has a default"),
        }
    }
}
