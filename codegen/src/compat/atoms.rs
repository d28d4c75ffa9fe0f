//! A row as the wire sees it: its values side by side, with all grouping removed.

use std::rc::Rc;

use super::kind::Kind;
use super::members::{self, Member};
use super::moves::Name;
use crate::contract::{Checked, Form};

/// A value that is no struct, tuple or array.
#[derive(Clone)]
pub struct Atom<'c> {
    pub member: Member<'c>,
    /// The position in the row of the member that it came out of.
    pub origin: usize,
    /// Those of the fields and types on the way to it, outermost first.
    pub names: Rc<[Name<'c>]>,
}

impl Atom<'_> {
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

pub fn of_row<'c>(contract: &'c Checked, row: &[Member<'c>], format: u16) -> Vec<Atom<'c>> {
    let of_member = |(origin, member): (usize, &Member<'c>)| {
        split(contract, Atom { member: member.clone(), origin, names: Rc::new([]) }, format)
    };
    row.iter().enumerate().flat_map(of_member).collect()
}

/// The atoms of `whole`, which may turn out to be one itself.
fn split<'c>(contract: &'c Checked, mut whole: Atom<'c>, format: u16) -> Vec<Atom<'c>> {
    let Member { shape, named_by, .. } = whole.member;
    // Each type in a tuple names one element, and not the others.
    let types = shape.named_types().filter(|_| Kind::of(contract, shape) != Kind::Tuple);
    let types = types.map(|id| Name::Type(&contract[id].item.name));
    let own = whole.member.name().map(Name::Member).into_iter().chain(types);
    whole.names = whole.names.iter().copied().chain(own).collect();

    let (row, times) = match shape.form() {
        // An array's entry is split once, however long the array is.
        Form::Product(row) => (members::unnamed(row.shapes, &whole.member.label), row.times),
        _ if let Some(row) = whole.member.row(contract, format) => (row, 1),
        _ => return vec![whole],
    };
    let split_member = |member| split(contract, Atom { member, ..whole.clone() }, format);
    let once: Vec<_> = row.into_iter().flat_map(split_member).collect();
    let mut atoms: Vec<_> = once.iter().cycle().take(once.len() * times).cloned().collect();
    // A wrapped value goes by the name of its wrapper.
    if let [only] = &mut atoms[..] {
        only.member.named_by = named_by.or(only.member.named_by);
    }
    atoms
}
