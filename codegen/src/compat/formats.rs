//! Picking the formats of an envelope in which to compare it. There may be thousands.
//!
//! Mostly the two sides are *in step*: each member has its counterpart at its position, in the same
//! formats. An edit there shows in any format that has the member, so a few serve for all. Only
//! where the sides are out of step does each format need a comparison of its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::meaning;
use super::pair::{Pair, Side};
use super::unchanged::{self, Group, Unchanged};
use crate::contract::{
    Body, Checked, Envelope, Field, Form, Formats, Shape, Style, TypeDef, TypeId,
};

/// `roots` are the payload's shapes, and `shared` the formats that both sides read.
pub fn to_compare<'c>(
    contracts: Pair<&'c Checked>,
    unchanged: &Unchanged<'c>,
    roots: Pair<&'c Shape>,
    shared: Envelope,
) -> BTreeSet<u16> {
    let mut walk = Walk {
        contracts,
        unchanged,
        shared,
        rows: vec![roots],
        known: HashMap::new(),
        edited: Vec::new(),
        exact: Vec::new(),
        out_of_step: Pair::default(),
    };
    let mut enums = HashSet::new();
    while let Some(shapes) = walk.rows.pop() {
        match walk.enums(shapes) {
            Some(ids) if enums.insert(ids) => walk.variants(ids),
            Some(_) => {}
            None => _ = walk.is_in_step(shapes),
        }
    }
    for side in Side::BOTH {
        for id in contracts[side].marked_types(walk.out_of_step[side].iter().copied()) {
            walk.exact.extend(contracts[side][id].body.marked().map(|(_, formats)| formats));
        }
    }
    let cuts = walk.exact.into_iter().flat_map(Formats::marks);
    fullest(shared, &walk.edited, cuts.filter(|cut| shared.has(*cut) && *cut > shared.oldest))
}

/// The formats that have the most of `members`, in each stretch between two `cuts`.
///
/// Members that any format of a stretch has together, one of these has together too.
fn fullest(
    shared: Envelope,
    members: &[Envelope],
    cuts: impl Iterator<Item = u16>,
) -> BTreeSet<u16> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Edge {
        First,
        Last,
    }
    let spans = members.iter().chain([&shared]).map(|span| (span.oldest, span.current));
    let edges = spans.chain(cuts.map(|cut| (cut, cut - 1)));
    let edges: BTreeSet<_> =
        edges.flat_map(|(first, last)| [(first, Edge::First), (last, Edge::Last)]).collect();
    let peaks = edges.iter().zip(edges.iter().skip(1));
    let peaks = peaks.filter(|((_, edge), (_, next))| *edge == Edge::First && *next == Edge::Last);
    peaks.map(|((format, _), _)| *format).collect()
}

struct Walk<'a, 'c> {
    contracts: Pair<&'c Checked>,
    unchanged: &'a Unchanged<'c>,
    shared: Envelope,
    /// What is left to look at. Each lies behind a tag or a count, and so puts nothing else out of step.
    rows: Vec<Pair<&'c Shape>>,
    /// Whether two records are in step.
    known: HashMap<Pair<TypeId>, bool>,
    /// The formats of each member that is in step, and is edited or holds an edit.
    edited: Vec<Envelope>,
    /// Members at whose every coming and going a comparison is needed.
    exact: Vec<Formats>,
    /// The same for all members inside these.
    out_of_step: Pair<Vec<&'c Shape>>,
}

impl<'c> Walk<'_, 'c> {
    fn is_in_step(&mut self, shapes: Pair<&'c Shape>) -> bool {
        let shapes = Pair::from_fn(|side| unwrapped(self.contracts[side], shapes[side]));
        let has_marks = Side::BOTH.map(|side| self.contracts[side].has_marks(shapes[side]));
        let is_row = Pair::from_fn(|side| match shapes[side].form() {
            Form::Named(id) => !self.contracts[side][id].body.is_enum(),
            form => matches!(form, Form::Product(_)),
        });
        let children = shapes.map(Shape::children);
        match (shapes.old.form(), shapes.new.form()) {
            _ if self.unchanged.covers(shapes) => true,
            (Form::Named(old), Form::Named(new)) if is_row.old && is_row.new => {
                self.records(Pair { old, new })
            }
            (Form::Product(old), Form::Product(new))
                if old.times == new.times && !children.as_ref().map(Vec::len).differs() =>
            {
                children.zip().all(|parts| self.is_in_step(parts)) || self.put_out_of_step(shapes)
            }
            _ if is_row.old || is_row.new => self.put_out_of_step(shapes),
            _ if has_marks == [false; 2] => true,
            // An enum may stand for a result, whose parts do not pair up with its own.
            _ if shapes.map(Shape::type_id).map(|id| id.is_some()).differs() => {
                self.put_out_of_step(shapes);
                true
            }
            _ => {
                self.rows.extend(self.enums(shapes).map(|_| shapes));
                self.rows.extend(children.zip());
                true
            }
        }
    }

    /// Returns that they are not in step.
    fn put_out_of_step(&mut self, shapes: Pair<&'c Shape>) -> bool {
        Side::BOTH.into_iter().for_each(|side| self.out_of_step[side].push(shapes[side]));
        false
    }

    fn enums(&self, shapes: Pair<&Shape>) -> Option<Pair<TypeId>> {
        let is_enum = |side: Side, id: &TypeId| self.contracts[side][*id].body.is_enum();
        Pair::from_fn(|side| shapes[side].type_id().filter(|id| is_enum(side, id))).both()
    }

    fn records(&mut self, ids: Pair<TypeId>) -> bool {
        if let Some(known) = self.known.get(&ids) {
            return *known;
        }
        // A record may hold an empty array of itself.
        self.known.insert(ids, true);
        let defs = Pair::from_fn(|side| &self.contracts[side][ids[side]]);
        let is_in_step = unchanged::groups(defs, self.shared).all(|group| self.fields(defs, group));
        self.known.insert(ids, is_in_step);
        is_in_step
    }

    fn variants(&mut self, ids: Pair<TypeId>) {
        let defs = Pair::from_fn(|side| &self.contracts[side][ids[side]]);
        for group in unchanged::groups(defs, self.shared) {
            let marks = group.map(|group| Some(group?.0?.formats));
            let formats = marks.map(|marks| self.shared.having(marks?));
            // Variants that go by their values need not keep their positions.
            if formats.differs() || defs.old.value_tag().or(defs.new.value_tag()).is_some() {
                self.exact.extend(marks.old.into_iter().chain(marks.new));
            }
            self.edited.extend(formats.old.into_iter().chain(formats.new));
            self.fields(defs, group);
        }
    }

    /// Returns whether they are in step.
    fn fields(&mut self, defs: Pair<&'c TypeDef>, group: Group<'c>) -> bool {
        let rows = unchanged::fields_of(group, self.shared);
        let is_struct =
            group.map(|group| group.is_some_and(|(_, fields)| fields.style == Style::Struct));
        let heads = rows.as_ref().map(|row| {
            row.iter()
                .map(|field| (&field.item.name, self.shared.having(field.formats)))
                .collect::<Vec<_>>()
        });
        // No value passes between named fields that all stay, so each stands for itself.
        if is_struct.old && is_struct.new && !heads.differs() {
            return rows.zip().filter(|fields| !self.field(defs, *fields)).count() == 0;
        }
        let differing = rows
            .as_ref()
            .map(Vec::as_slice)
            .differing(|fields| self.field(defs, fields.map(|it| *it)));
        for side in Side::BOTH {
            let fields = &rows[side][differing[side].clone()];
            self.exact.extend(fields.iter().map(|field| field.formats));
            self.out_of_step[side].extend(fields.iter().map(|field| &field.shape));
        }
        differing.old.is_empty() && differing.new.is_empty()
    }

    /// Returns whether they are in step.
    fn field(&mut self, defs: Pair<&TypeDef>, fields: Pair<&'c Field>) -> bool {
        let (formats, shapes) =
            (fields.map(|it| self.shared.having(it.formats)), fields.map(|it| &it.shape));
        for field in
            [fields.old, fields.new].into_iter().filter(|it| it.is_one_of_several_revisions())
        {
            self.exact.push(field.formats);
        }
        if formats.differs() {
            return false;
        }
        if self.unchanged.covers(shapes) && self.unchanged.are_alike(defs, fields, self.shared) {
            return true;
        }
        self.edited.extend(formats.old);
        // A default shows only in a format that lacks the field.
        let defaults = Pair::from_fn(|side| {
            let (contract, shape) = (self.contracts[side], shapes[side]);
            let default = contract
                .default_of_field(fields[side])
                .filter(|_| fields[side].formats.is_marked());
            default.map(|default| meaning::of(contract, shape, &default, self.shared))
        });
        if defaults.differs() {
            let Formats { added_in, removed_in } = fields.old.formats;
            let before = added_in.map(|at| Formats { added_in: None, removed_in: Some(at) });
            let after = removed_in.map(|at| Formats { added_in: Some(at), removed_in: None });
            self.edited
                .extend(before.into_iter().chain(after).filter_map(|it| self.shared.having(it)));
        }
        self.is_in_step(shapes)
    }
}

/// What `shape` holds, inside any records of one field that every format has.
fn unwrapped<'c>(contract: &'c Checked, mut shape: &'c Shape) -> &'c Shape {
    while let Some(id) = shape.type_id()
        && let Body::Record(fields) = &contract[id].body
        && let [only] = &fields.list[..]
        && !only.formats.is_marked()
    {
        shape = &only.shape;
    }
    shape
}
