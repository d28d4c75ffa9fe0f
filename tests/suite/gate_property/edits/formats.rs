//! Edits to the envelope's formats, and to the marks and defaults of its fields.

use super::places::{insert, pick, swap_two};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Contract, Envelope, Field, Shape};
use crate::gate_property::random::{Draft, FIELD_NAMES};

pub const EDITS: &[Edit] = &[
    allowed("add a field in a new format", |draft| {
        let name = draft.fresh("added");
        let format = new_format(draft)?;
        add_field(draft, name, format)
    }),
    allowed("remove a field in a new format", |draft| {
        let format = new_format(draft)?;
        remove_field(draft, format).map(drop)
    }),
    other("add a field to the current format", |draft| {
        let name = draft.name(FIELD_NAMES);
        let format = envelope(&mut draft.contract)?.current;
        add_field(draft, name, format)
    }),
    other("widen a field in a new format", |draft| {
        let format = new_format(draft)?;
        let (fields, index) = remove_field(draft, format)?;
        let wider = Field::new(&fields[index].name, Shape::U16);
        fields.push(Field { added_in: Some(format), ..wider });
        Some(())
    }),
    other("rename and remove a field, and add its name again", |draft| {
        let format = new_format(draft)?;
        let (fields, index) = remove_field(draft, format)?;
        let again = Field { added_in: Some(format), removed_in: None, ..fields[index].clone() };
        fields[index].name.insert_str(0, "old_");
        fields.push(again);
        Some(())
    }),
    other("move a mark", |Draft { contract, rng, .. }| {
        let format = rng.u16(1..=envelope(contract)?.current);
        let field = pick(rng, markable_lists(contract).flatten())?;
        let mark = if rng.bool() { &mut field.added_in } else { &mut field.removed_in };
        *mark = Some(format).filter(|format| *format > 1);
        Some(())
    }),
    other("swap two marks", |Draft { contract, rng, .. }| {
        let fields = markable_lists(contract).flatten();
        swap_two(rng, fields.flat_map(|field| [&mut field.added_in, &mut field.removed_in]))
    }),
    other("change a default", |Draft { contract, rng, .. }| {
        pick(rng, markable_lists(contract).flatten())?.default = rng.bool().then(|| rng.u8(..4));
        Some(())
    }),
    other("drop the oldest format", |draft| {
        let envelope = envelope(&mut draft.contract).filter(|each| each.oldest < each.current)?;
        envelope.oldest += 1;
        let oldest = Some(envelope.oldest);
        for fields in draft.contract.field_lists() {
            fields.retain(|field| field.removed_in != oldest);
            fields
                .iter_mut()
                .for_each(|field| _ = field.added_in.take_if(|added| Some(*added) == oldest));
        }
        Some(())
    }),
];

fn envelope(contract: &mut Contract) -> Option<&mut Envelope> {
    contract.payloads.iter_mut().find_map(|payload| payload.envelope.as_mut())
}

/// Raises the envelope's current format, and returns the new one.
fn new_format(draft: &mut Draft) -> Option<u16> {
    let envelope = envelope(&mut draft.contract)?;
    envelope.current += 1;
    Some(envelope.current)
}

/// The lists of fields that may have format marks.
fn markable_lists(contract: &mut Contract) -> impl Iterator<Item = &mut Vec<Field>> {
    let names = contract.types_in_envelope_alone();
    let types = contract.types.iter_mut().filter(move |(name, _)| names.contains(*name));
    types.flat_map(|(_, definition)| definition.field_lists())
}

fn add_field(draft: &mut Draft, name: String, format: u16) -> Option<()> {
    let shape = draft.shape(1);
    let default = (shape.is_integer() && draft.rng.bool()).then(|| draft.rng.u8(..4));
    let field = Field { added_in: Some(format), default, ..Field::new(name, shape) };
    let fields = pick(&mut draft.rng, markable_lists(&mut draft.contract))?;
    insert(&mut draft.rng, fields, field);
    Some(())
}

/// Marks a field as removed in `format`. Returns its list and its index there.
fn remove_field(draft: &mut Draft, format: u16) -> Option<(&mut Vec<Field>, usize)> {
    let fields = pick(&mut draft.rng, markable_lists(&mut draft.contract))?;
    let present = (0..fields.len()).filter(|index| fields[*index].removed_in.is_none());
    let index = pick(&mut draft.rng, present)?;
    fields[index].removed_in = Some(format);
    Some((fields, index))
}
