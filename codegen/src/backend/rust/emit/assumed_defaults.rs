//! Notes for generated doc comments, which warn that the contract marks a field's default as
//! `assumed`: a guess, and not a value that the protocol's owner has stated.

use super::doc::Doc;
use crate::backend::markdown::code;
use crate::backend::rust::names;
use crate::contract::{Checked, Field};
use crate::value::AsJson;

pub fn of_field(doc: Doc, contract: &Checked, field: &Field) -> Doc {
    let Some(value) = field.is_assumed.then(|| contract.default_of_field(field)).flatten() else {
        return doc;
    };
    let value = code(&AsJson { contract, shape: &field.shape, value: &value }.to_string());
    doc.and(&format!(
        "Its default of {value} is **assumed**: the protocol's owner may use another."
    ))
}

/// Adds to `doc` a note that lists those of `fields` whose default the contract marks as `assumed`
/// (a guess), if there are any.
pub fn of_fields<'c>(doc: Doc, fields: impl IntoIterator<Item = &'c Field>) -> Doc {
    let assumed = fields.into_iter().filter(|field| field.is_assumed);
    let names: Vec<_> = assumed.map(|field| code(&names::field_name(&field.item))).collect();
    match &names[..] {
        [] => doc,
        [only] => doc.and(&format!("The default of {only} is **assumed**.")),
        _ => doc.and(&format!("The defaults of {} are **assumed**.", names.join(", "))),
    }
}
