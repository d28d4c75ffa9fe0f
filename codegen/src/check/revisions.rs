//! Handles a field whose shape changed between envelope formats. The contract lists it several
//! times under one name, with `added_in` and `removed_in` ranges that do not overlap. Each listing
//! is called a revision.

use std::collections::BTreeMap;

use super::Resolver;
use super::defaults::Defaults;
use crate::contract::{Checked, Field};
use crate::diagnostic::Faults;

impl Resolver<'_, '_> {
    /// Merges the fields of `written` that share a name into one field: the newest, with the older
    /// ones in its `earlier` list. Reports a duplicate name if two of them exist in the same
    /// envelope format.
    pub(super) fn join_revisions(&mut self, written: Vec<Field>) -> Vec<Field> {
        let mut by_name = BTreeMap::<_, Vec<Field>>::new();
        let mut joined = Vec::new();
        for field in written {
            let same_name = by_name.entry(field.item.name.clone()).or_default();
            if !same_name.iter().any(|other| other.formats.overlaps(field.formats)) {
                same_name.push(field);
                continue;
            }
            let has_marks = same_name.iter().chain([&field]).any(|it| it.formats.is_marked());
            let help = "to change a field's shape in format 2, give the old field `\"removed_in\": \
                        2` and the new field `\"added_in\": 2`";
            let fault =
                self.faults.error(field.item.span, format!("repeated field `{}`", field.item.name));
            fault.help = has_marks.then(|| help.into());
            joined.push(field);
        }
        for mut revisions in by_name.into_values() {
            revisions.sort_by_key(|revision| revision.formats.added_in);
            let Some(mut latest) = revisions.pop() else { continue };
            for revision in revisions.iter_mut().rev() {
                revision.is_superseded = true;
                latest.item.doc = latest.item.doc.or_else(|| revision.item.doc.clone());
                latest.is_assumed |=
                    self.defaults.inherit(revision, &latest) && revision.is_assumed;
            }
            joined.push(Field { earlier: revisions, ..latest });
        }
        joined.sort_by_key(|field| field.id);
        joined
    }
}

/// Reports each field whose shape changed between envelope formats in such a way that some old
/// values do not fit the latest shape, as from `u32` to `u16`.
pub fn check(contract: &Checked, defaults: &Defaults<'_>, faults: &mut Faults) {
    let fields = contract.types.iter().flat_map(|def| def.body.fields());
    for field in fields.filter(|field| !field.revisions().any(|it| defaults.is_faulty(it))) {
        let not_widened =
            field.earlier.iter().find(|it| it.shape.widening_to(&field.shape).is_none());
        let Some(earlier) = not_widened else { continue };
        let [old, new] = [earlier, field].map(|revision| contract.spell(&revision.shape));
        let message =
            format!("field `{}` cannot be converted from `{old}` to `{new}`", field.item.name);
        faults.error(field.shape_span, message).help(
            "use two names, and convert in your own code; a field keeps its name only if it gets a \
             wider integer, a larger bound, or `option<T>` instead of `T`",
        );
    }
}
