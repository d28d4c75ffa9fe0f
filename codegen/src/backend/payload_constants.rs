//! The numeric constants that a payload has in TypeScript, Python and C.

use super::casing;
use crate::contract::{Class, Payload};

/// A numeric constant of a payload. The backend converts `name` to its language's case.
pub struct Constant<'c> {
    pub name: &'c str,
    pub doc: &'static str,
    pub value: usize,
}

pub fn payload_constants(payload: &Payload) -> Vec<Constant<'_>> {
    const CURRENT: &str = "The format that `encode` writes.";
    let constant = |name, doc, value| Constant { name, doc, value };
    match &payload.class {
        Class::Schema(schema) if let Some(envelope) = schema.envelope => {
            let oldest = envelope.oldest.into();
            let current = envelope.current.into();
            let own = schema.constant.iter().map(|item| item.name.as_str());
            let own = own.filter(|name| casing::shouty(name) != "FORMAT_VERSION");
            let names = ["FORMAT_VERSION"].into_iter().chain(own);
            let oldest =
                constant("OLDEST_FORMAT_VERSION", "The oldest format that `decode` reads.", oldest);
            names.map(|name| constant(name, CURRENT, current)).chain([oldest]).collect()
        }
        Class::Packed(fields) => {
            vec![constant("RECORD_SIZE", "The length of one record.", fields.packed_size())]
        }
        Class::Schema(_) | Class::Opaque { .. } => Vec::new(),
    }
}
