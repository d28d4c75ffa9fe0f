//! Finding the records that take no bytes, in some formats or in all.
//!
//! One such record can hold thousands of others, so a reader must not walk it for nothing.

use super::facts::least_by;
use super::graph::Group;
use crate::contract::{Body, Checked, Emptiness, Formats, Shape, TypeDef};

pub fn work_out(contract: &mut Checked, groups: &[Group]) {
    let marks = contract.field_marks();
    let starts = [None].into_iter().chain(marks.iter().copied().map(Some));
    let ends = marks.iter().copied().map(Some).chain([None]);
    for (added_in, removed_in) in starts.zip(ends) {
        let format = added_in.unwrap_or(0);
        let found = least_by(contract, groups, |def, known| levels_if_empty(def, format, known));
        for (def, levels) in contract.types.iter_mut().zip(found) {
            let Some(levels) = levels else { continue };
            match def.facts.empty_in.last_mut() {
                Some(last) if (last.formats.removed_in, last.levels) == (added_in, levels) => {
                    last.formats.removed_in = removed_in;
                }
                _ => {
                    let formats = Formats { added_in, removed_in };
                    def.facts.empty_in.push(Emptiness { formats, levels });
                }
            }
        }
    }
}

/// How many levels of recursive types a value has, if it takes no bytes in `format`.
fn levels_if_empty(def: &TypeDef, format: u16, known: &[Option<usize>]) -> Option<usize> {
    fn of_all<'s>(
        mut shapes: impl Iterator<Item = &'s Shape>,
        known: &[Option<usize>],
    ) -> Option<usize> {
        shapes.try_fold(0, |most, shape| {
            let levels = match shape {
                Shape::Named(id) => known[id.0]?,
                Shape::Array(_, 0) => 0,
                Shape::Array(..) | Shape::Tuple(_) => of_all(shape.children().into_iter(), known)?,
                Shape::Scalar(_) | Shape::Bytes | Shape::Pending(_) => return None,
                Shape::Option(_) | Shape::List(_) | Shape::Map(..) => return None,
            };
            Some(levels.max(most))
        })
    }
    let Body::Record(fields) = &def.body else { return None };
    Some(of_all(fields.shapes(format), known)? + usize::from(def.facts.recursive))
}
