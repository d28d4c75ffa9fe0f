//! The plan for the fields of a record or variant, in every format of an envelope.

use super::shapes::ShapePlan;
use crate::contract::{Checked, Envelope, Field, Fields, Formats, Value};

/// How to read and write the fields of a record or variant.
///
/// A writer goes through the slots in order, and writes those that its format has. A reader does the
/// same, and follows [`Slot::if_absent`] for each slot that its format lacks. After the last slot,
/// every field has a value.
pub struct FieldsPlan<'c> {
    pub fields: &'c Fields,
    /// In wire order.
    pub slots: Vec<Slot<'c>>,
}

/// One position in the bytes of a record or variant, and the field whose value lies there.
///
/// Most fields have one slot. A field that was a `u8` in format 1 and is a `u16` since format 2 has
/// two, which need not be neighbours. No format has more than one slot of a field.
pub struct Slot<'c> {
    /// The field's index in [`Fields::list`].
    pub position: usize,
    /// The field in its latest shape, which is the shape of its value.
    pub field: &'c Field,
    /// The field as the contract writes it for this slot, with that entry's doc and `since`.
    pub revision: &'c Field,
    /// What the slot adds to an error's path. The only field of a newtype adds nothing.
    pub name: Option<&'c str>,
    /// The formats that have this slot.
    pub formats: Formats,
    /// The formats of each slot of the same field that comes before this one.
    pub previous: Vec<Formats>,
    pub role: SlotRole,
    pub value: ShapePlan<'c>,
    pub if_absent: IfAbsent,
}

/// What a slot holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotRole {
    /// The field in its latest shape.
    Latest,
    /// The field in an earlier, narrower shape. A writer refuses a value that does not fit it.
    Earlier,
    /// An envelope's format number. A reader checks it and sets the field to the current format. A
    /// writer ignores the field, and writes the format that it was asked for.
    FormatNumber(Envelope),
}

/// What a reader does at a slot that the message's format lacks.
pub enum IfAbsent {
    /// Nothing, because the field has another slot further on.
    AwaitLaterSlot,
    /// Nothing, because every format has this slot or one of [`Slot::previous`].
    AlreadyRead,
    /// It gives the field this default, unless the format has one of [`Slot::previous`].
    UseDefault(Value),
}

impl<'c> FieldsPlan<'c> {
    /// With an `envelope`, the first field is its format number.
    pub(super) fn new(
        contract: &'c Checked,
        fields: &'c Fields,
        envelope: Option<Envelope>,
    ) -> Self {
        let mut seen = vec![Vec::new(); fields.list.len()];
        let slots = fields.revisions_in_wire_order().into_iter().map(|(position, revision)| {
            let field = &fields.list[position];
            let previous = seen[position].clone();
            seen[position].push(revision.formats);
            let role = match envelope {
                Some(envelope) if position == 0 => SlotRole::FormatNumber(envelope),
                _ if revision.is_superseded => SlotRole::Earlier,
                _ => SlotRole::Latest,
            };
            let if_absent = if previous.len() < field.earlier.len() {
                IfAbsent::AwaitLaterSlot
            } else if field.is_absent_in_some_format()
                // `check` refuses such a field if it has no default.
                && let Some(default) = contract.default_of_field(field)
            {
                IfAbsent::UseDefault(default)
            } else {
                IfAbsent::AlreadyRead
            };
            Slot {
                position,
                field,
                revision,
                name: fields.newtype().is_none().then_some(&field.item.name),
                formats: revision.formats,
                previous,
                role,
                value: ShapePlan::carried(contract, &revision.shape, &field.shape),
                if_absent,
            }
        });
        Self { fields, slots: slots.collect() }
    }

    /// The plan for one record of a packed payload, in which every integer has its full width.
    pub fn packed(contract: &'c Checked, fields: &'c Fields) -> Self {
        let mut plan = Self::new(contract, fields, None);
        for slot in &mut plan.slots {
            slot.value = ShapePlan::packed(contract, &slot.field.shape);
        }
        plan
    }

    /// The plan for the content, if these are the fields of a newtype.
    pub fn newtype(&self) -> Option<&ShapePlan<'c>> {
        self.fields.newtype().and(self.slots.first()).map(|slot| &slot.value)
    }

    /// Whether the slots are just the fields in order, so that a reader can build the value in one
    /// expression. If not, it needs a variable for each field.
    pub fn has_one_slot_per_field(&self) -> bool {
        self.slots.len() == self.fields.list.len()
    }
}

impl Slot<'_> {
    /// The default that a reader of `format` gives the field at this slot, if it gives one.
    pub fn default_in(&self, format: u16) -> Option<&Value> {
        let IfAbsent::UseDefault(default) = &self.if_absent else { return None };
        let is_in_message = self.previous.iter().chain([&self.formats]).any(|it| it.has(format));
        (!is_in_message).then_some(default)
    }
}
