//! How many bytes a shape takes on the wire.

use std::collections::BTreeSet;

use super::{Checked, Envelope, Fields, Form, Leaf, Row, Shape, Tag, TypeId};
use crate::runtime::wire::Encode;

impl Form<'_> {
    /// The length in bytes of the shortest encoding, or `None` if the type is uninhabited, like an
    /// enum with no variants. `of_type` gives that length for a named type.
    pub fn min_wire_len(&self, of_type: &impl Fn(TypeId) -> Option<usize>) -> Option<usize> {
        let of_row = |row: &Row<'_>| row.total(|shape| shape.form().min_wire_len(of_type));
        match self {
            Self::Leaf(Leaf::Scalar(scalar)) => Some(scalar.wire_lengths().0),
            Self::Leaf(Leaf::Pending(_)) => None,
            Self::Product(row) => of_row(row),
            Self::Sum(cases) => with_tags(cases, of_row).flatten().min(),
            Self::Leaf(Leaf::BoundedString(_)) | Self::Repetition(..) => Some(1),
            Self::Named(id) => of_type(*id),
        }
    }

    /// The length of the longest encoding, or `None` if there is no limit. `of_type` gives that
    /// length for a named type.
    pub fn max_wire_len(&self, of_type: &impl Fn(TypeId) -> Option<usize>) -> Option<usize> {
        let of_row = |row: &Row<'_>| row.total(|shape| shape.form().max_wire_len(of_type));
        match self {
            Self::Leaf(Leaf::Scalar(scalar)) => scalar.wire_lengths().1,
            Self::Leaf(Leaf::BoundedString(bound)) => Some(bound.encoded_len() + bound),
            Self::Leaf(Leaf::Pending(_)) | Self::Repetition(_, None) => None,
            Self::Repetition(entry, Some(bound)) => {
                Some(of_row(entry)?.saturating_mul(*bound).saturating_add(bound.encoded_len()))
            }
            Self::Product(row) => of_row(row),
            Self::Sum(cases) => with_tags(cases, of_row)
                .try_fold(0, |greatest: usize, length| Some(greatest.max(length?))),
            Self::Named(id) => of_type(*id),
        }
    }
}

/// Yields the encoded length of each case of an enum, option or result: the length of its tag, plus
/// the length that `of_row` returns for its fields.
fn with_tags<'s>(
    cases: &[(Tag, Row<'s>)],
    of_row: impl Fn(&Row<'s>) -> Option<usize>,
) -> impl Iterator<Item = Option<usize>> {
    cases.iter().map(move |(tag, row)| Some(of_row(row)?.saturating_add(tag.wire_length())))
}

impl Checked {
    pub fn min_wire_len(&self, shape: &Shape) -> Option<usize> {
        shape.form().min_wire_len(&|id| self[id].facts.min_wire_len)
    }

    pub fn max_wire_len(&self, shape: &Shape) -> Option<usize> {
        shape.form().max_wire_len(&|id| self[id].facts.max_wire_len)
    }

    /// Like [`Self::max_wire_len`], but in the envelope format numbered `format`.
    pub fn max_wire_len_in(&self, shape: &Shape, format: u16) -> Option<usize> {
        let marked = self.marked_types([shape]);
        let mut lengths: Vec<_> = self.types.iter().map(|def| def.facts.max_wire_len).collect();
        for id in self.groups.iter().flatten().filter(|id| marked.contains(id)) {
            let length = self[*id].body.form(format).max_wire_len(&|id| lengths[id.0]);
            lengths[id.0] = length.filter(|_| !self[*id].facts.recursive);
        }
        shape.form().max_wire_len(&|id| lengths[id.0])
    }

    /// Like [`Self::max_wire_len`], but if `shape` is an envelope's struct, the length covers every
    /// format that is read.
    pub fn max_wire_len_in_any_format(&self, shape: &Shape) -> Option<usize> {
        let Some(envelope) = shape.type_id().and_then(|id| self[id].envelope) else {
            return self.max_wire_len(shape);
        };
        let mut formats = self.last_format_of_each_layout(shape, envelope).into_iter();
        formats
            .try_fold(0, |longest, format| Some(self.max_wire_len_in(shape, format)?.max(longest)))
    }

    /// The formats of `envelope` after which the layout of `shape` changes, and its current format.
    /// Any other format has the layout of the next one of these, and a number that is no longer.
    pub(super) fn last_format_of_each_layout(
        &self,
        shape: &Shape,
        envelope: Envelope,
    ) -> BTreeSet<u16> {
        let marked = self.marked_types([shape]).into_iter().flat_map(|id| self[id].body.marked());
        let marks = marked.flat_map(|(_, formats)| formats.marks());
        let last_formats = marks.map(|mark| mark.saturating_sub(1));
        last_formats.filter(|it| envelope.has(*it)).chain([envelope.current]).collect()
    }

    /// Whether a value of `shape` takes no bytes on the wire in the envelope format numbered
    /// `format`.
    pub fn is_empty(&self, shape: &Shape, format: u16) -> bool {
        self.levels_if_empty(shape, format).is_some()
    }

    /// Returns `None` if a value of `shape` takes any bytes in the envelope format numbered
    /// `format`. Otherwise returns how many levels of recursive types are nested in that value,
    /// which the decoder counts towards its depth limit.
    pub fn levels_if_empty(&self, shape: &Shape, format: u16) -> Option<usize> {
        match shape.form() {
            Form::Product(row) => row
                .present()
                .iter()
                .try_fold(0, |most, shape| Some(self.levels_if_empty(shape, format)?.max(most))),
            Form::Named(id) => {
                let mut empty_in = self[id].facts.empty_in.iter();
                empty_in.find(|empty| empty.formats.has(format)).map(|empty| empty.levels)
            }
            Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => None,
        }
    }

    pub fn has_values(&self, shape: &Shape) -> bool {
        self.min_wire_len(shape).is_some()
    }
}

impl Fields {
    /// The size in bytes of one record with these fields in a packed payload, where every field has
    /// a fixed width.
    pub fn packed_size(&self) -> usize {
        let sizes = self.list.iter().filter_map(|field| field.shape.packed_size());
        sizes.fold(0, usize::saturating_add)
    }
}
