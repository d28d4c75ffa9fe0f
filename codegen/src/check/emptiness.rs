//! Finding the records that take no bytes, in some formats or in all.
//!
//! One such record can hold thousands of others, so a reader must not walk it for nothing.

use super::facts::least_by;
use crate::contract::{Checked, Emptiness, Form, Formats, Group, TypeDef};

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
    fn levels(form: &Form<'_>, known: &[Option<usize>]) -> Option<usize> {
        match form {
            Form::Product(row) => {
                let mut shapes = row.present().iter();
                shapes.try_fold(0, |most, shape| Some(levels(&shape.form(), known)?.max(most)))
            }
            Form::Named(id) => known[id.0],
            Form::Leaf(_) | Form::Sum(_) | Form::Repetition(_) => None,
        }
    }
    Some(levels(&def.body.form(format), known)? + usize::from(def.facts.recursive))
}
