//! A default value without its names and grouping, so that two contracts' defaults can be compared.

use std::collections::BTreeMap;

use crate::contract::{Checked, Envelope, Field, Form, Shape, Tag, Value};

/// The parts of a value in wire order, listed under the formats that have them.
pub type Meaning = BTreeMap<Envelope, Vec<Part>>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Scalar(Value),
    /// The bytes of a tag, and what follows them.
    Tagged(Vec<u8>, Meaning),
    /// The entries of a collection. Those of a map or set are sorted, as their order means nothing.
    Entries(Vec<Meaning>),
}

/// The meaning of `value`, counting only the fields that some of `formats` have.
pub fn of(contract: &Checked, shape: &Shape, value: &Value, formats: Envelope) -> Meaning {
    let mut meaning = Meaning::new();
    add(contract, shape, value, formats, &mut meaning);
    meaning
}

/// Converts `value`, a default of the field `latest`, to the shape of its `revision`. An older
/// revision has a narrower shape, so this gives `None` unless `value` is that revision's default.
pub fn in_revision(
    contract: &Checked,
    revision: &Field,
    latest: &Field,
    value: &Value,
) -> Option<Value> {
    if !revision.is_superseded {
        return Some(value.clone());
    }
    let own = contract.default_of_field(revision)?;
    (own.clone().carried(&revision.shape, &latest.shape) == *value).then_some(own)
}

fn add(contract: &Checked, shape: &Shape, value: &Value, formats: Envelope, out: &mut Meaning) {
    let tagged = |tag: Tag| {
        let mut content = Meaning::new();
        add_members(contract, shape, value, formats, &mut content);
        Part::Tagged(tag.to_bytes(), content)
    };
    let part = match (shape.form(), value) {
        (Form::Named(id), _) if let (Some(variant), _) = contract[id].body.group_of(value) => {
            tagged(variant.tag)
        }
        (Form::Product(_) | Form::Named(_), _) => {
            return add_members(contract, shape, value, formats, out);
        }
        (Form::Sum(_), _) => tagged(Tag::index(value.case())),
        (Form::Leaf(_), _) => Part::Scalar(value.clone()),
        // List each byte by itself, since the other contract may wrap it in a newtype.
        (Form::Repetition(..), Value::Bytes(bytes)) => {
            let of_byte =
                |byte: &u8| of(contract, Shape::BYTE, &Value::Unsigned((*byte).into()), formats);
            Part::Entries(bytes.iter().map(of_byte).collect())
        }
        (Form::Repetition(entry, _), _) => {
            let children: Vec<_> = contract.children_of(shape, value).collect();
            let entries = children.chunks(entry.shapes.len()).map(|entry| {
                let mut meaning = Meaning::new();
                entry
                    .iter()
                    .for_each(|(shape, value)| add(contract, shape, value, formats, &mut meaning));
                meaning
            });
            let mut entries: Vec<_> = entries.collect();
            if shape.key().is_some() {
                entries.sort();
            }
            Part::Entries(entries)
        }
    };
    out.entry(formats).or_default().push(part);
}

fn add_members(
    contract: &Checked,
    shape: &Shape,
    value: &Value,
    formats: Envelope,
    out: &mut Meaning,
) {
    let Some(id) = shape.type_id() else {
        let children = contract.children_of(shape, value);
        return children.for_each(|(shape, value)| add(contract, shape, value, formats, out));
    };
    let (_, fields) = contract[id].body.group_of(value);
    for (position, revision) in fields.revisions_in_wire_order() {
        let Some(formats) = formats.having(revision.formats) else { continue };
        let latest = &fields.list[position];
        let value = &value.items()[position];
        match in_revision(contract, revision, latest, value) {
            Some(value) => add(contract, &revision.shape, &value, formats, out),
            None => add(contract, &latest.shape, value, formats, out),
        }
    }
}
