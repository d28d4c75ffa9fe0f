//! What a value is to the wire, so that values of two contracts can be compared.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::contract::{Checked, Envelope, Field, Form, Shape, Tag, Value};

/// Values without their names and grouping, in wire order, by the formats that carry them.
pub type ByFormats<T> = BTreeMap<Envelope, Vec<T>>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Leaf(Value),
    /// The bytes of a tag, and what follows them.
    Case(Vec<u8>, ByFormats<Meaning>),
    /// Each entry. Those of a map or set are sorted, since their order means nothing.
    Entries(Vec<ByFormats<Meaning>>),
    /// Whatever the same field holds in the shape that the message has it in.
    ChannelMessage,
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

/// A `value` of the field `latest`, as the default of its `revision` if that is carried to it.
///
/// The other contract may have that revision as all there is of the field.
pub fn in_revision<'c, 'v>(
    contract: &Checked,
    revision: &'c Field,
    latest: &'c Field,
    value: &'v Value,
) -> (&'c Field, Cow<'v, Value>) {
    let own = revision.is_superseded.then(|| contract.default_of_field(revision)).flatten();
    match own.filter(|own| own.clone().carried(&revision.shape, &latest.shape) == *value) {
        Some(own) => (revision, Cow::Owned(own)),
        None => (latest, Cow::Borrowed(value)),
    }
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
        let Some((_, fields)) = group else {
            let parts = contract.children_of(shape, value);
            return parts.for_each(|(shape, part)| add(contract, shape, part, formats, out));
        };
        for (at, revision) in fields.revisions_in_wire_order() {
            let Some(formats) = formats.having(revision.formats) else { continue };
            let (field, part) =
                in_revision(contract, revision, &fields.list[at], &value.items()[at]);
            add(contract, &field.shape, &part, formats, out);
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
