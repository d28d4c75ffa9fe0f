//! Comparing two shapes that are written alike, but may not take the same values.

use std::cmp::Ordering;

use super::comparison::{Comparison, Task};
use super::pair::Side;
use super::rule::{Rule, Verdict};
use super::witness::Evidence;
use crate::contract::{IntKind, Shape};
use crate::value::Described;

impl<'c> Comparison<'c> {
    /// No bound counts as the highest.
    pub fn compare_bounds(&mut self, task: &Task<'c>) {
        let bounds = task.shapes().map(|shape| shape.bound().unwrap_or(usize::MAX));
        let (rule, roomier) = match bounds.new.cmp(&bounds.old) {
            Ordering::Equal => return,
            Ordering::Greater => (Rule::BoundRaised, Side::New),
            Ordering::Less => (Rule::BoundLowered, Side::Old),
        };
        let evidence = Evidence::Length(roomier, task.target(), bounds[roomier.other()] + 1);
        self.report(task.label().finding(rule, self.describe_change(task)), evidence);
    }

    /// As `usize` and `u64` are, or `u32le` and `u32` in a packed record.
    pub fn are_integers_written_alike(&self, task: &Task<'c>) -> bool {
        let is_packed = matches!(self.setting().codecs.old.described, Described::Packed(_));
        task.shapes().map(Shape::int).both().is_some_and(|ints| {
            let on_the_wire =
                ints.map(|int| (int.usual(), int.nonzero, int.is_fixed() && !is_packed));
            !on_the_wire.differs() && (is_packed || !ints.old.is_fixed())
        })
    }

    pub fn note_respelled_integer(&mut self, task: &Task<'c>) {
        let is_size =
            task.shapes().map(|shape| shape.int().is_some_and(|int| int.kind == IntKind::Size));
        let mut message = self.describe_change(task);
        if is_size.differs() {
            message += ", which differ only on a target of fewer than 64 bits";
        }
        let finding = self.note(Rule::Reshaped, task.label(), message);
        let of_reader =
            is_size.map(|is_size| if is_size { Verdict::Refused } else { Verdict::Safe });
        (finding.old_to_new, finding.new_to_old) = (of_reader.new, of_reader.old);
        finding.breaks_rust = is_size.differs();
    }
}
