//! Reading a value from RON, with the loader that generated crates carry.
//!
//! The loader does the parsing and makes the errors. This module stands in for the `Deserialize`
//! impls of a generated crate: it asks serde for exactly what they ask for.

mod identifier;
mod names;
mod scalars;
mod seeds;

use std::path::Path;

use self::names::Names;
use self::seeds::{Context, Records, ShapeSeed};
use super::codec::{Codec, Described, Message};

use crate::runtime::data::{Fault, from_ron_bytes};

/// Encodes the RON in `bytes` as a message of `codec`. `file` names the input in an error.
pub fn encode_ron(codec: Codec<'_>, file: &Path, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let names = Names::default();
    let context = Context { contract: codec.contract, names: &names };
    let value = match codec.described {
        Described::Schema(schema) => {
            from_ron_bytes(file, bytes, ShapeSeed { context, shape: &schema.shape })
        }
        Described::Packed(fields) => from_ron_bytes(file, bytes, Records { context, fields }),
    }?;
    Ok(Message { codec, value }.to_bytes())
}
