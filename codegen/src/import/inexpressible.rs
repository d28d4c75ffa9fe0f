//! Replaces the shapes that Rust allows and a contract does not, such as a list of `()`. It finds
//! them by running `check` on the draft.

use std::collections::HashSet;

use super::describe::{Remark, Remarks};
use super::document::{Document, shape_nodes};
use super::draft::{Draft, Entry, EntryBody};
use super::json_edit::members;
use super::json_layout::lay_out;
use super::merge::merge;
use super::names::{first_free, normalized, sanitized};
use super::roots::Roots;
use crate::check::shape_syntax::{Head, ShapeExpr};
use crate::json::{self, Json};
use crate::load::{LoadError, Loaded};
use crate::source::Source;

/// Replaces each imported field or element whose shape `check` rejects with a pending part, and
/// adds a warning. `blank` is a contract with no payloads, into which `draft` is merged so that it
/// can be checked.
pub fn leave_pending(draft: &mut Draft, remarks: &mut Remarks, blank: &Json, roots: &Roots) {
    // First try lists in place of sets and maps. A list has the same bytes, and allows keys with no
    // total order, such as floats.
    for (owner, position, _) in refused(draft, blank, roots).unwrap_or_default() {
        member(draft, &owner, position)
            .into_iter()
            .for_each(|shape| shape.edit_all(&mut ShapeExpr::rewrite_as_list));
    }
    let mut claimed: HashSet<_> =
        draft.entries.iter().map(|entry| normalized(&entry.name)).collect();
    for (owner, position, why) in refused(draft, blank, roots).unwrap_or_default() {
        let Some(shape) = member(draft, &owner, position) else { continue };
        let preferred = sanitized(&format!("{owner}Member{position}")).unwrap_or_default();
        let name = first_free(&preferred, |name| claimed.insert(normalized(name)));
        let text = format!("a contract cannot have `{shape}` in `{owner}`: {why}");
        *shape = Head::Pending(name.clone()).into();

        let body = EntryBody::Pending(format!("a description by hand, since {text}"));
        remarks.warnings.push(Remark::pending(draft.entries.len(), text, None));
        draft.entries.push(Entry::new(name, body));
    }
}

fn member<'d>(draft: &'d mut Draft, owner: &str, position: usize) -> Option<&'d mut ShapeExpr> {
    let is_it = |it: &&mut Entry| it.name == owner && !matches!(it.body, EntryBody::Constant(_));
    draft.entries.iter_mut().find(is_it)?.body.shapes_mut().into_iter().nth(position)
}

/// Merges `draft` into the empty contract `blank`, and validates the result. For each rejected
/// shape, returns the name of the type that contains it, its index among that type's shapes, and
/// the error message. Returns `None` if validation reports no errors.
fn refused(draft: &Draft, blank: &Json, roots: &Roots) -> Option<Vec<(String, usize, String)>> {
    let text = lay_out(&merge(&Document::new(blank), draft, roots, "owner", false).json);
    let Err(LoadError::Faulty(report)) = Loaded::from_bytes(String::new(), text.as_bytes()) else {
        return None;
    };
    let contract = json::parse(&Source::decode("", text.as_bytes())).ok()?;
    let mut found = Vec::new();
    for (name, def) in members(&contract.value, "types") {
        for (position, shape) in shape_nodes(def).into_iter().enumerate() {
            let fault = report
                .diagnostics()
                .iter()
                .find(|it| (shape.span.start..shape.span.end).contains(&it.span.start));
            found.extend(fault.map(|fault| (name.into(), position, fault.message.clone())));
        }
    }
    Some(found)
}
