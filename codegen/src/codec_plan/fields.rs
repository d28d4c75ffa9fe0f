//! How to read and write the fields of a record or variant. Fields can be added, removed or widened
//! between the format versions of a payload, and one plan covers every version.

use super::shapes::ShapePlan;
use crate::contract::{Checked, Envelope, Field, Fields, Formats, Value};

/// How to read and write the fields of a record or variant, as a list of [`Slot`]s: the positions
/// in the bytes at which a field may lie.
///
/// A writer goes through the slots in order, and writes those that its format has. A reader does
/// the same, and follows [`Slot::if_absent`] for each slot that its format lacks. After the last
/// slot, every field has a value.
pub struct FieldsPlan<'c> {
    pub fields: &'c Fields,
    /// Every position in the record's bytes at which some envelope format has a field, in wire
    /// order.
    pub slots: Vec<Slot<'c>>,
}

/// One position in the bytes of a record or variant, and the field whose value lies there.
///
/// Most fields have one slot. A field that was a `u8` in format 1 and is a `u16` since format 2 has
/// two, which need not be neighbours. No format has more than one slot of a field.
pub struct Slot<'c> {
    /// The field's index in [`Fields::list`].
    pub position: usize,
    /// The field's newest declaration. Its type is the one that the value has in memory, even when
    /// the message is in an older format version that encodes a narrower type.
    pub field: &'c Field,
    /// The declaration of the field that applies at this position in the bytes, with its own type,
    /// doc and `since`. It differs from `field` if a later format version redeclared the field, as
    /// from `x: u8` to `x: u16`.
    pub revision: &'c Field,
    /// The field's name, to add to an error's path. `None` for the only field of a newtype, which
    /// adds nothing to the path.
    pub name: Option<&'c str>,
    /// The format versions whose messages have the field at this position in the bytes.
    pub formats: Formats,
    /// If the field was redeclared between format versions, it has one position in the bytes for
    /// each declaration. This lists the versions that use each position before this one. It is
    /// empty for most fields.
    pub previous: Vec<Formats>,
    pub role: SlotRole,
    pub value: ShapePlan<'c>,
    pub if_absent: IfAbsent,
}

/// What the bytes at one position of a record or variant (a [`Slot`]) hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotRole {
    /// The bytes hold the field as its newest declaration types it, which is also its type in
    /// memory.
    Latest,
    /// The bytes hold the field in the narrower type that it had in an older format version, such
    /// as `u8` for what is now a `u16`. A writer refuses a value that does not fit that type.
    Earlier,
    /// The bytes hold the format number that starts an envelope (a versioned payload). A reader
    /// checks it, and then sets the field to the current version. A writer ignores the field, and
    /// writes the version that it was asked for.
    FormatNumber(Envelope),
}

/// What a reader does at a field's position in the bytes (a [`Slot`]), if the message's envelope
/// format does not have the field there.
pub enum IfAbsent {
    /// The reader does nothing yet, because the field has another position later in the bytes.
    AwaitLaterSlot,
    /// The reader does nothing, because it has read the field already: every envelope format
    /// without this position has the field at an earlier one, listed in [`Slot::previous`].
    AlreadyRead,
    /// The reader gives the field this default, unless it has read the field at one of the earlier
    /// positions in [`Slot::previous`].
    UseDefault(Value),
}

impl<'c> FieldsPlan<'c> {
    /// Works out where each of `fields` lies in the bytes of every format version. `envelope` is
    /// given if they are the fields of a versioned payload's top-level struct, whose first field
    /// holds the version number.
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
                // A field that some envelope format lacks always has a default, or checking the
                // contract would have failed.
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

    /// Returns how to read and write one record of a packed payload, in which every integer has a
    /// fixed width and none is a varint.
    pub fn packed(contract: &'c Checked, fields: &'c Fields) -> Self {
        let mut plan = Self::new(contract, fields, None);
        for slot in &mut plan.slots {
            slot.value = ShapePlan::packed(contract, &slot.field.shape);
        }
        plan
    }

    /// Returns how to read and write the only field of a newtype, or `None` if these are not a
    /// newtype's fields.
    pub fn newtype(&self) -> Option<&ShapePlan<'c>> {
        self.fields.newtype().and(self.slots.first()).map(|slot| &slot.value)
    }

    /// Whether each field has just one position in the bytes, the same in every format that has it.
    /// A reader can then build the value in one expression. If not, it needs a variable for each
    /// field.
    pub fn has_one_slot_per_field(&self) -> bool {
        self.slots.len() == self.fields.list.len()
    }
}

impl Slot<'_> {
    /// Whether this is the last slot of a field that the current format no longer has.
    pub fn is_removed(&self) -> bool {
        self.role == SlotRole::Latest && self.formats.removed_in.is_some()
    }

    /// Returns the default that a reader assigns to the field at this position, when it reads a
    /// message of format version `format`. Returns `None` if the message has the field here or
    /// earlier, or if the field has a later position in the bytes, which then decides.
    pub fn default_in(&self, format: u16) -> Option<&Value> {
        let IfAbsent::UseDefault(default) = &self.if_absent else { return None };
        let is_in_message = self.previous.iter().chain([&self.formats]).any(|it| it.has(format));
        (!is_in_message).then_some(default)
    }
}
