//! Going through the old and new message of one payload side by side, in one format.

use super::comparison::{Comparison, MayGrow, Routes};
use super::finding::Finding;
use super::members::{self, Label, Member};
use super::pair::Pair;
use crate::contract::Item;
use crate::value::{Codec, Described};

pub fn run<'c>(
    payload: &'c Item,
    codecs: Pair<Codec<'c>>,
    format: u16,
    may_grow: MayGrow<'c>,
) -> Vec<Finding> {
    let label = Label::of(payload);
    let rows = codecs.map(|codec| match codec.described {
        Described::Schema(schema) => vec![Member::unnamed(&schema.shape, &label)],
        Described::Packed(fields) => members::of_fields(fields, &payload.name, format),
    });
    let mut comparison = Comparison::new(&payload.name, codecs, format, may_grow);
    comparison.compare_rows(rows, &label, &Routes::default());
    while let Some(task) = comparison.next_task() {
        comparison.compare_shapes(&task);
    }
    comparison.findings
}
