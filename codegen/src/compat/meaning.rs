//! What a value is to the wire, so that values of two contracts can be compared.

use std::collections::BTreeMap;

use crate::contract::{Checked, Envelope, Form, Shape, Tag, Value};

/// Values without their names and grouping, in wire order, by the formats that carry them.
pub type ByFormats<T> = BTreeMap<Envelope, Vec<T>>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Leaf(Value),
    /// The bytes of a tag, and what follows them.
    Case(Vec<u8>, ByFormats<Meaning>),
    /// Each entry. Those of a map or set are sorted, since their order means nothing.
    Entries(Vec<ByFormats<Meaning>>),
}

/// `formats` are those that carry `value`.
pub fn of(
    contract: &Checked,
    shape: &Shape,
    value: &Value,
    formats: Envelope,
) -> ByFormats<Meaning> {
    let mut meanings = BTreeMap::new();
    add(contract, shape, value, formats, &mut meanings);
    meanings
}

fn add(
    contract: &Checked,
    shape: &Shape,
    value: &Value,
    formats: Envelope,
    out: &mut ByFormats<Meaning>,
) {
    let group = shape.type_id().map(|id| contract[id].body.group_of(value));
    let add_parts = |out: &mut ByFormats<Meaning>| {
        let fields = group.map_or(&[][..], |(_, fields)| &fields.list);
        for (at, (shape, part)) in contract.children_of(shape, value).enumerate() {
            let marks = fields.get(at).map(|field| field.formats).unwrap_or_default();
            formats
                .having(marks)
                .into_iter()
                .for_each(|formats| add(contract, shape, part, formats, out));
        }
    };
    let case = |tag: Tag| {
        let mut parts = BTreeMap::new();
        add_parts(&mut parts);
        Meaning::Case(tag.to_bytes(), parts)
    };
    let meaning = match (shape.form(), value) {
        (Form::Named(_), _) if let Some((Some(variant), _)) = group => case(variant.tag),
        (Form::Product(_) | Form::Named(_), _) => return add_parts(out),
        (Form::Sum(_), _) => case(Tag::index(value.case())),
        (Form::Leaf(_), _) => Meaning::Leaf(value.clone()),
        // The other side may wrap each byte.
        (Form::Repetition(..), Value::Bytes(bytes)) => {
            let byte =
                |byte: &u8| of(contract, Shape::BYTE, &Value::Unsigned((*byte).into()), formats);
            Meaning::Entries(bytes.iter().map(byte).collect())
        }
        (Form::Repetition(entry, _), _) => {
            let parts: Vec<_> = contract.children_of(shape, value).collect();
            let entries = parts.chunks(entry.shapes.len()).map(|entry| {
                let mut meanings = BTreeMap::new();
                entry
                    .iter()
                    .for_each(|(shape, part)| add(contract, shape, part, formats, &mut meanings));
                meanings
            });
            let mut entries: Vec<_> = entries.collect();
            if shape.key().is_some() {
                entries.sort();
            }
            Meaning::Entries(entries)
        }
    };
    out.entry(formats).or_default().push(meaning);
}
