//! A short text that changes whenever a shape, or any type that it holds, does.
//!
//! After some breaks, nothing beneath them can be compared. Their entries in accepted.json hold a
//! fingerprint of what is there, so that they do not cover a further edit to it.

use itertools::Itertools;

use crate::contract::{Checked, Fields, Payload, Shape};

/// Such as ` #1c291ca3`. It is empty if `shape` holds no named type, and so says all by itself.
pub fn of_shape(contract: &Checked, shape: &Shape) -> String {
    let defs = contract.reach([shape]).types.into_iter().map(|id| &contract[id]);
    let groups = defs.flat_map(|def| {
        def.body.groups().map(|(variant, fields)| {
            let variant =
                variant.map(|it| format!("{} {}", it.item.name, hex::encode(it.tag.to_bytes())));
            format!("{} {} {}", def.item.name, variant.unwrap_or_default(), list(contract, fields))
        })
    });
    let text = groups.sorted().join("\n");
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(text.as_bytes());
    if text.is_empty() { text } else { format!(" #{checksum:08x}") }
}

/// Such as `, holding Pos #1c291ca3`.
pub fn of_payload(contract: &Checked, payload: &Payload) -> String {
    let schema =
        payload.schema().map(|it| contract.spell(&it.shape) + &of_shape(contract, &it.shape));
    let content = schema.or(payload.record().map(|fields| list(contract, fields)));
    content.map(|content| format!(", holding {content}")).unwrap_or_default()
}

/// The part of `text` before any fingerprint.
pub fn strip(text: &str) -> &str {
    text.split_once(" #").map_or(text, |(before, _)| before)
}

fn list(contract: &Checked, fields: &Fields) -> String {
    let mut revisions = fields.revisions().map(|field| {
        let marks = field.formats.marks().map(|mark| format!("@{mark}")).join("");
        format!("{}: {}{marks}", field.item.name, contract.spell_with_aliases(&field.shape))
    });
    revisions.join(", ")
}
