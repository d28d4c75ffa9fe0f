//! A row as the wire sees it: its values side by side, with all grouping removed.

use std::rc::Rc;

use super::comparison::{Comparison, Rows};
use super::kind::{self, Kind};
use super::members::Member;
use super::moves::{Among, Name, NameChange};
use super::pair::Pair;
use crate::contract::{Body, Checked, Form, Formats, Shape};

/// A value that is no struct, tuple or array.
#[derive(Clone)]
pub struct Atom<'c> {
    pub member: Member<'c>,
    /// The position in the row of the member that it came out of.
    pub origin: usize,
    /// Those of the fields and types on the way to it, outermost first.
    pub names: Rc<[Name<'c>]>,
}

impl<'c> Atom<'c> {
    pub fn types(&self) -> impl Iterator<Item = &'c str> {
        self.names.iter().filter_map(|name| match name {
            Name::Type(name) => Some(*name),
            Name::Member(_) => None,
        })
    }

    /// Such as `min.x`, or the name of its type if no field leads to it.
    pub fn describe(&self, contract: &Checked) -> String {
        let (mut fields, mut types) = (Vec::new(), Vec::new());
        for name in self.names.iter() {
            match *name {
                Name::Member(name) => fields.push(name),
                Name::Type(name) => types.push(name),
            }
        }
        match (fields.join("."), (!types.is_empty()).then(|| types.join(" of "))) {
            (path, Some(name)) if path.is_empty() => format!("`{name}`"),
            (path, Some(name)) => format!("`{path}` ({name})"),
            (path, None) if path.is_empty() => format!("`{}`", contract.spell(self.member.shape)),
            (path, None) => format!("`{path}`"),
        }
    }
}

/// The atoms of both rows. What is unchanged at their starts and ends is left whole.
pub fn of_rows<'c>(comparison: &Comparison<'c>, rows: &Rows<'c>) -> Pair<Vec<Atom<'c>>> {
    let is_unchanged =
        |members: Pair<&Member<'c>>| comparison.unchanged.covers(members.map(|it| it.shape));
    let edited = rows.as_ref().map(Vec::as_slice).differing(is_unchanged);
    Pair::from_fn(|side| {
        let (contract, format) = (comparison.contracts[side], comparison.setting().format);
        let atoms = rows[side].iter().enumerate().flat_map(|(origin, member)| {
            let whole = named(contract, member.clone(), origin, &[]);
            if edited[side].contains(&origin) {
                split(contract, whole, format)
            } else {
                vec![whole]
            }
        });
        atoms.collect()
    })
}

/// `member`, with its own names after the `outer` ones.
fn named<'c>(
    contract: &'c Checked,
    member: Member<'c>,
    origin: usize,
    outer: &[Name<'c>],
) -> Atom<'c> {
    // Each type in a tuple names one element, and not the others.
    let shape = member.shape;
    let types = shape.named_types().filter(|_| Kind::of(contract, shape) != Kind::Tuple);
    let types = types.map(|id| Name::Type(&contract[id].item.name));
    let own = member.name().map(Name::Member).into_iter().chain(types);
    Atom { names: outer.iter().copied().chain(own).collect(), member, origin }
}

/// The atoms of `whole`, which may turn out to be one itself.
fn split<'c>(contract: &'c Checked, whole: Atom<'c>, format: u16) -> Vec<Atom<'c>> {
    let (row, times) = match whole.member.shape.form() {
        _ if contract.is_empty(whole.member.shape, format) => return Vec::new(),
        // An array's entry is split once, however long the array is.
        Form::Product(row) => (whole.member.holding(row.shapes), row.times),
        _ if let Some(row) = whole.member.row(contract, format) => (row, 1),
        _ => return vec![whole],
    };
    let parts = row.into_iter().map(|member| named(contract, member, whole.origin, &whole.names));
    let once: Vec<_> = parts.flat_map(|part| split(contract, part, format)).collect();
    let mut atoms: Vec<_> = once.iter().cycle().take(once.len() * times).cloned().collect();
    // A wrapped value goes by the name of its wrapper.
    if let [Atom { member: only, .. }] = &mut atoms[..] {
        if only.named_by.is_none() {
            only.label = whole.member.label;
        }
        only.named_by = whole.member.named_by.or(only.named_by);
    }
    atoms
}

/// How many atoms `shape` has, if it has values and no format marks.
pub fn count(contract: &Checked, shape: &Shape) -> usize {
    let total = |shapes: Vec<&Shape>| shapes.iter().map(|it| count(contract, it)).sum::<usize>();
    match shape.form() {
        _ if contract.is_empty(shape, Formats::NEWEST) => 0,
        Form::Product(row) => total(row.shapes) * row.times,
        Form::Named(id) if let Body::Record(fields) = &contract[id].body => {
            total(fields.list.iter().map(|field| &field.shape).collect())
        }
        Form::Named(_) | Form::Leaf(_) | Form::Sum(_) | Form::Repetition(..) => 1,
    }
}

/// What the values at `position` have lost and gained of their names.
pub fn name_change<'a>(
    old: &Checked,
    (position, among): (usize, Among),
    atoms: impl Iterator<Item = Pair<&'a Atom<'a>>>,
) -> NameChange {
    let renamed = atoms.filter(|atoms| atoms.old.names != atoms.new.names);
    let values = renamed
        .map(|atoms| (atoms.map(|atom| &*atom.names), kind::outline(old, atoms.old.member.shape)));
    NameChange::new(position, among, values)
}
