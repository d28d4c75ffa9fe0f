//! Shapes that Rust has and a contract may not, such as a list of `()`. `check` knows which they are.

use std::collections::HashSet;

use super::describe::{Remark, Remarks};
use super::document::{Document, shapes};
use super::draft::{Body, Draft, Entry};
use super::layout::lay_out;
use super::merge::merge;
use super::names::{cleaned, first_free, folded};
use super::object::members;
use super::roots::Roots;
use crate::check::shape_syntax::{Head, Keyword, ShapeExpr};
use crate::json::{self, Json};
use crate::load::{LoadError, Loaded};
use crate::source::Source;

/// Makes a pending part of each member that `check` refuses in the draft by itself.
pub fn leave_pending(draft: &mut Draft, remarks: &mut Remarks, blank: &Json, roots: &Roots) {
    // A list has the bytes of a set or map, and takes any key, such as a float in a wrapper.
    for (owner, position, _) in refused(draft, blank, roots).unwrap_or_default() {
        member(draft, &owner, position).into_iter().for_each(|term| term.edit_all(&mut unkeyed));
    }
    let mut claimed: HashSet<_> = draft.entries.iter().map(|entry| folded(&entry.name)).collect();
    for (owner, position, why) in refused(draft, blank, roots).unwrap_or_default() {
        let Some(term) = member(draft, &owner, position) else { continue };
        let wish = cleaned(&format!("{owner}Member{position}")).unwrap_or_default();
        let name = first_free(&wish, |name| claimed.insert(folded(name)));
        let text = format!("a contract cannot have `{term}` in `{owner}`: {why}");
        *term = Head::Pending(name.clone()).into();

        let body = Body::Pending(format!("a description by hand, since {text}"));
        remarks.warnings.push(Remark::pending(draft.entries.len(), text, None));
        draft.entries.push(Entry { name, home: Vec::new(), doc: None, body, is_custom: true });
    }
}

fn member<'d>(draft: &'d mut Draft, owner: &str, position: usize) -> Option<&'d mut ShapeExpr> {
    let is_it = |it: &&mut Entry| it.name == owner && !matches!(it.body, Body::Constant(_));
    draft.entries.iter_mut().find(is_it)?.body.terms_mut().into_iter().nth(position)
}

fn unkeyed(term: &mut ShapeExpr) {
    if term.is(Keyword::Map) {
        term.parts = vec![ShapeExpr::of(Keyword::Tuple, std::mem::take(&mut term.parts))];
    }
    if term.is(Keyword::Map) || term.is(Keyword::Set) {
        term.head = Head::Keyword(Keyword::List);
    }
}

/// Each as its type's name, its position among the shapes there, and what `check` says.
fn refused(draft: &Draft, blank: &Json, roots: &Roots) -> Option<Vec<(String, usize, String)>> {
    let text = lay_out(&merge(&Document::new(blank), draft, roots, "owner", false).json);
    let Err(LoadError::Faulty(report)) = Loaded::from_bytes(String::new(), text.as_bytes()) else {
        return None;
    };
    let contract = json::parse(&Source::decode("", text.as_bytes())).ok()?;
    let mut found = Vec::new();
    for (name, def) in members(&contract.value, "types") {
        for (position, shape) in shapes(def).into_iter().enumerate() {
            let fault = report
                .diagnostics()
                .iter()
                .find(|it| (shape.span.start..shape.span.end).contains(&it.span.start));
            found.extend(fault.map(|fault| (name.into(), position, fault.message.clone())));
        }
    }
    Some(found)
}
