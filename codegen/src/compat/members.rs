//! Structs, tuples and arrays as the wire sees them: members side by side, known by position.

use std::rc::Rc;

use super::Both;
use crate::contract::{Body, Checked, Field, Fields, Shape, Style};
use crate::source::Span;

/// A place in a contract, for a finding to name.
#[derive(Clone)]
pub struct Label {
    pub path: String,
    pub span: Span,
}

#[derive(Clone)]
pub struct Member<'c> {
    pub shape: &'c Shape,
    pub label: Label,
    /// Set for a field of a struct.
    pub field: Option<&'c Field>,
}

impl<'c> Member<'c> {
    pub fn unnamed(shape: &'c Shape, label: &Label) -> Self {
        Self { shape, label: label.clone(), field: None }
    }

    pub fn name(&self) -> Option<&'c str> {
        self.field.map(|field| field.item.name.as_str())
    }

    /// What says which member this is: its name, or else that of its type.
    pub fn identity(&self, contract: &Checked) -> Option<String> {
        match (self.name(), self.shape) {
            (Some(name), _) => Some(folded(name)),
            (None, shape) if shape.named_types().next().is_some() => Some(contract.spell(shape)),
            (None, _) => None,
        }
    }
}

/// A name without its casing.
pub fn folded(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

pub fn shapes<'c>(members: &[Member<'c>]) -> Rc<[&'c Shape]> {
    members.iter().map(|member| member.shape).collect()
}

pub fn of_fields<'c>(fields: &'c Fields, owner: &str, format: u16) -> Vec<Member<'c>> {
    let members = fields.in_format(format).map(|field| Member {
        shape: &field.shape,
        label: Label { path: format!("{owner}.{}", field.item.name), span: field.item.span },
        field: (fields.style == Style::Struct).then_some(field),
    });
    members.collect()
}

/// The members of `whole`, unless the wire sees it as one thing.
pub fn inside<'c>(
    contract: &'c Checked,
    whole: &Member<'c>,
    format: u16,
) -> Option<Vec<Member<'c>>> {
    let unnamed = |shape| Member::unnamed(shape, &whole.label);
    match whole.shape {
        Shape::Tuple(elements) => Some(elements.iter().map(unnamed).collect()),
        Shape::Array(entry, length) => Some(vec![unnamed(entry); *length]),
        Shape::Named(id) if let Body::Record(fields) = &contract[*id].body => {
            Some(of_fields(fields, &contract[*id].item.name, format))
        }
        _ => None,
    }
}

/// The members with all grouping removed. One that had no name takes that of the group around it.
pub fn flattened<'c>(
    contract: &'c Checked,
    members: &[Member<'c>],
    format: u16,
) -> Vec<Member<'c>> {
    let flatten = |member: &Member<'c>| match inside(contract, member, format) {
        None => vec![member.clone()],
        Some(parts) => {
            let mut parts = flattened(contract, &parts, format);
            if let [only] = &mut parts[..] {
                only.field = member.field.or(only.field);
            }
            parts
        }
    };
    members.iter().flat_map(flatten).collect()
}

/// Whether two flat rows hold the same things, going by their names: `pos_x` may become `pos.x`.
pub fn are_alike([old, new]: &Both<Vec<Member<'_>>>) -> bool {
    let alike = |(old, new): (&Member<'_>, &Member<'_>)| match (
        old.name().map(folded),
        new.name().map(folded),
    ) {
        (Some(old), Some(new)) => old.ends_with(&new) || new.ends_with(&old),
        _ => true,
    };
    old.len() == new.len() && old.iter().zip(new).all(alike)
}

/// The old and new position of the first thing that is on both sides, but not in the same place.
pub fn first_moved([old, new]: &Both<Vec<Option<String>>>) -> Option<Both<usize>> {
    let displaced = |side: &[Option<String>], other: &[Option<String>]| -> Vec<usize> {
        (0..side.len())
            .filter(|at| side[*at].is_some() && other.get(*at) != Some(&side[*at]))
            .collect()
    };
    let arrivals = displaced(new, old);
    displaced(old, new)
        .into_iter()
        .find_map(|from| Some([from, *arrivals.iter().find(|to| new[**to] == old[from])?]))
}
