//! Structs, tuples and arrays as the wire sees them: members side by side, known by position.

use std::rc::Rc;

use super::moves::Name;
use crate::contract::{Body, Checked, Field, Fields, Shape, Style};
use crate::source::Span;

/// A place in a contract, for a finding to name.
#[derive(Clone)]
pub struct Label {
    pub path: Rc<str>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Member<'c> {
    pub shape: &'c Shape,
    pub label: Label,
    /// Set for a field of a struct.
    pub field: Option<&'c Field>,
    /// The fields declared with it, in every format.
    siblings: &'c [Field],
}

/// A value with all grouping around it removed.
#[derive(Clone)]
pub struct Leaf<'c> {
    pub member: Member<'c>,
    /// The position in its row of the member that holds it.
    pub holder: usize,
    /// Those of the fields and types on the way to it, outermost first.
    pub names: Rc<[Name<'c>]>,
}

impl<'c> Member<'c> {
    pub fn unnamed(shape: &'c Shape, label: &Label) -> Self {
        Self { shape, label: label.clone(), field: None, siblings: &[] }
    }

    pub fn name(&self) -> Option<&'c str> {
        self.field.map(|field| field.item.name.as_str())
    }

    pub fn has_sibling(&self, name: Option<&str>) -> bool {
        self.siblings.iter().any(|field| Some(field.item.name.as_str()) == name)
    }

    /// What says which member this is: its name, or else that of its type.
    pub fn identity(&self, contract: &Checked) -> Option<String> {
        match (self.name(), self.shape) {
            (Some(name), _) => Some(name.into()),
            (None, shape) if shape.named_types().next().is_some() => Some(contract.spell(shape)),
            (None, _) => None,
        }
    }
}

impl Leaf<'_> {
    /// Such as `min.x`, or the name of its type if no field leads to it.
    pub fn describe(&self, contract: &Checked) -> String {
        let (mut fields, mut types) = (Vec::new(), Vec::new());
        for name in self.names.iter() {
            match *name {
                Name::Member(name) => fields.push(name),
                Name::Type(name) => types.push(name),
            }
        }
        match (fields.join("."), types.last()) {
            (path, Some(name)) if path.is_empty() => format!("`{name}`"),
            (path, Some(name)) => format!("`{path}` ({name})"),
            (path, None) if path.is_empty() => format!("`{}`", contract.spell(self.member.shape)),
            (path, None) => format!("`{path}`"),
        }
    }
}

pub fn shapes<'c>(members: &[Member<'c>]) -> Rc<[&'c Shape]> {
    members.iter().map(|member| member.shape).collect()
}

pub fn of_fields<'c>(fields: &'c Fields, owner: &str, format: u16) -> Vec<Member<'c>> {
    let members = fields.in_format(format).map(|field| Member {
        shape: &field.shape,
        label: Label { path: format!("{owner}.{}", field.item.name).into(), span: field.item.span },
        field: (fields.style == Style::Struct).then_some(field),
        siblings: &fields.list,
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

pub fn leaves<'c>(contract: &'c Checked, row: &[Member<'c>], format: u16) -> Vec<Leaf<'c>> {
    let of_member = |(holder, member): (usize, &Member<'c>)| {
        flatten(contract, Leaf { member: member.clone(), holder, names: Rc::new([]) }, format)
    };
    row.iter().enumerate().flat_map(of_member).collect()
}

fn flatten<'c>(contract: &'c Checked, mut whole: Leaf<'c>, format: u16) -> Vec<Leaf<'c>> {
    let Member { shape, field, .. } = whole.member;
    let types = shape.named_types().filter(|_| !matches!(shape, Shape::Tuple(_)));
    let types = types.map(|id| Name::Type(&contract[id].item.name));
    let own = whole.member.name().map(Name::Member).into_iter().chain(types);
    whole.names = whole.names.iter().copied().chain(own).collect();
    let part = |member| flatten(contract, Leaf { member, ..whole.clone() }, format);
    let mut leaves: Vec<_> = if let Shape::Array(entry, length) = shape {
        let entry = part(Member::unnamed(entry, &whole.member.label));
        entry.iter().cycle().take(entry.len() * length).cloned().collect()
    } else if let Some(parts) = inside(contract, &whole.member, format) {
        parts.into_iter().flat_map(part).collect()
    } else {
        return vec![whole];
    };
    // A wrapped value goes by the name of its wrapper.
    if let [only] = &mut leaves[..] {
        only.member.field = field.or(only.member.field);
    }
    leaves
}
