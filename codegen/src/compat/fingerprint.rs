//! A short text that changes whenever a shape, or any type that it holds, does.
//!
//! After some breaks, nothing beneath them can be compared. Their entries in accepted.json hold a
//! fingerprint of what is there, so that they do not cover a further edit to it.

use itertools::Itertools;

use super::quantity::exact_text;
use crate::contract::{Checked, Fields, Measure, Payload, Shape, TypeDef, TypeId};
use crate::value::AsJson;

/// Such as ` #1c291ca3`. `measure` is that of the field that has `shape`. It is empty if there is
/// no named type or measure, so that the shape says all by itself.
pub fn of_shape(contract: &Checked, shape: &Shape, measure: Option<&Measure>) -> String {
    let ids = contract.reach([shape]).types;
    let meanings = ids.iter().filter_map(|id| meaning(contract, *id));
    let own = Some(measures(contract, shape, measure)).filter(|text| !text.is_empty());
    let defs = ids.iter().map(|id| &contract[*id]);
    let groups = defs.flat_map(|def| {
        def.body.groups().map(|(variant, fields)| {
            let variant =
                variant.map(|it| format!("{} {}", it.item.name, hex::encode(it.tag.to_bytes())));
            format!("{} {} {}", def.item.name, variant.unwrap_or_default(), list(contract, fields))
        })
    });
    let text = groups.chain(meanings).chain(own).sorted().join("\n");
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(text.as_bytes());
    if text.is_empty() { text } else { format!(" #{checksum:08x}") }
}

/// Such as `, holding Pos #1c291ca3`.
pub fn of_payload(contract: &Checked, payload: &Payload) -> String {
    let schema =
        payload.schema().map(|it| contract.spell(&it.shape) + &of_shape(contract, &it.shape, None));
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
        let shape = contract.spell_with_aliases(&field.shape);
        let measures = measures(contract, &field.shape, field.measure.as_ref());
        format!("{}: {shape}{marks}{measures}", field.item.name)
    });
    revisions.join(", ")
}

/// Such as ` in 0.01 °C`, for `own` and for the measure of each alias in `shape`.
fn measures(contract: &Checked, shape: &Shape, own: Option<&Measure>) -> String {
    let of_aliases = shape.aliases().into_iter().filter_map(|id| contract[id].measure.as_ref());
    own.into_iter().chain(of_aliases).map(|it| format!(" in {}", exact_text(it))).join("")
}

/// The flags, the fallback and the tuple's default of the type `id`, if it states any of them.
fn meaning(contract: &Checked, id: TypeId) -> Option<String> {
    let def @ TypeDef { item, body, .. } = &contract[id];
    let flags = def.named_bits().iter().sorted_by_key(|flag| flag.bit);
    let flags = flags.map(|flag| format!(" {} = {}", flag.item.name, flag.bit));
    let fallback = def.fallback.map(|at| format!(" fallback {}", body.variants()[at].item.name));
    let default = def
        .stated_tuple_default()
        .map(|value| format!(" default {}", AsJson { contract, shape: &Shape::Named(id), value }));
    let text = flags.chain(fallback).chain(default).join("");
    (!text.is_empty()).then(|| format!("{}{text}", item.name))
}
