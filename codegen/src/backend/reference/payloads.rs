//! Generating the sections of REFERENCE.md that describe payloads, and pending parts (placeholders
//! for what the contract does not describe yet).

use super::page::{Page, Topic, bytes, joined};
use crate::backend::markdown::{code, text};
use crate::contract::{Class, Envelope, Payload, PendingId, Schema, Trailing};

pub fn write(page: &mut Page<'_>) {
    let contract = page.contract;
    let sections = [
        ("schema", "Schema payloads"),
        ("packed", "Packed payloads"),
        ("opaque", "Opaque payloads"),
    ];
    for (class, title) in sections {
        let payloads: Vec<_> =
            contract.payloads.iter().filter(|payload| payload.class.name() == class).collect();
        if !payloads.is_empty() {
            page.block(format!("## {title}"));
            page.block(joined(payloads.iter().map(|payload| Topic::Payload.link(&payload.item))));
            payloads.into_iter().for_each(|payload| write_payload(page, payload));
        }
    }
    if !contract.pending.is_empty() {
        page.block("## Pending parts");
    }
    for (index, part) in contract.pending.iter().enumerate() {
        let payloads = contract.payloads_limited_by(PendingId(index));
        let channels = contract.channels_limited_by(PendingId(index));
        let limited = (payloads.map(|payload| Topic::Payload.link(&payload.item)))
            .chain(channels.map(|channel| Topic::Channel.link(&channel.item)));
        page.heading(Topic::Pending, &part.item);
        page.facts([
            ("To be described by", text(&part.work)),
            ("Since", part.item.since.clone().unwrap_or_default()),
            (
                "Used in",
                joined(contract.holders_of(PendingId(index)).iter().map(|holder| code(holder))),
            ),
            ("Affects", joined(limited)),
        ]);
    }
}

fn write_payload(page: &mut Page<'_>, payload: &Payload) {
    page.heading(Topic::Payload, &payload.item);
    let sites = joined(payload.sites.iter().map(|site| code(&site.name)));
    let mut facts = vec![
        ("Owner", payload.owner.as_deref().map(text).unwrap_or_default()),
        ("Origin", payload.origin.as_deref().map(code).unwrap_or_default()),
        ("Since", payload.item.since.clone().unwrap_or_default()),
        ("Sites", sites),
    ];
    match &payload.class {
        Class::Schema(schema) => facts.extend(schema_facts(page, schema)),
        Class::Packed(fields) => facts.push(("Record size", bytes(fields.packed_size()))),
        Class::Opaque { described_by } => {
            facts.extend(described_by.as_deref().map(|by| ("Described by", text(by))))
        }
    }
    page.facts(facts);
    if let Class::Packed(fields) = &payload.class {
        let mut end = 0;
        let rows = fields.list.iter().map(|field| {
            let offset = end;
            let item = &field.item;
            end += field.shape.packed_size().unwrap_or_default();
            vec![
                offset.to_string(),
                code(&item.name),
                page.shape(&field.shape),
                item.since.clone().unwrap_or_default(),
                page.about_field(field),
            ]
        });
        page.table(&["Offset", "Field", "Type", "Since", "About"], rows.collect::<Vec<_>>());
    }
}

fn schema_facts(page: &Page<'_>, schema: &Schema) -> [(&'static str, String); 6] {
    let contract = page.contract;
    let reach = page.contract.reach([&schema.shape]);
    let constant = schema
        .constant
        .as_ref()
        .map(|constant| format!(" ({})", code(&constant.name)))
        .unwrap_or_default();
    let versioning = match schema.envelope {
        None => "`track`".into(),
        Some(Envelope { oldest, current }) => {
            format!(
                "`envelope`, format {current}{constant}; the oldest supported format is {oldest}"
            )
        }
    };
    let mut types: Vec<_> = reach.types.iter().map(|id| page.type_link(*id)).collect();
    types.sort();
    let pending = reach.pending.iter().map(|id| {
        format!("{} ({})", Topic::Pending.link(&contract[*id].item), text(&contract[*id].work))
    });
    [
        ("Versioning", versioning),
        ("Shape", page.shape(&schema.shape)),
        ("Trailing bytes", if schema.trailing == Trailing::Ignore { "ignored" } else { "" }.into()),
        ("Wire size", page.wire_size(&schema.shape)),
        ("Types it contains", joined(types)),
        ("Pending parts", joined(pending)),
    ]
}
