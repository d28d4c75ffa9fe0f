//! Walking the old and new shapes of one payload side by side, in one format.
//!
//! The walk is breadth first, so each place is found by its shortest route and has a short witness.

use std::array::from_fn;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use super::Both;
use super::finding::{Finding, Rule, Severity, Verdict};
use super::members::{self, Label, Member};
use super::moves::{self, Name, Shift};
use super::witness::{self, Place};
use crate::contract::{Checked, Item, Scalar, Shape, TypeId, Variant};
use crate::source::Span;
use crate::value::{Codec, Described, Route};

pub type Routes<'c> = Both<Route<'c>>;

pub struct Walk<'c> {
    payload: &'c Item,
    pub codecs: Both<Codec<'c>>,
    pub contracts: Both<&'c Checked>,
    pub format: u16,
    todo: VecDeque<(Both<Member<'c>>, Routes<'c>)>,
    /// Pairs that lie beside a part with no values. They come last, as another route has a witness.
    blocked: VecDeque<(Both<Member<'c>>, Routes<'c>)>,
    is_blocked: bool,
    /// Meeting a pair again adds nothing, which ends recursion.
    seen: HashSet<(Both<&'c Shape>, Span, bool)>,
    seen_types: HashSet<Both<TypeId>>,
    findings: Vec<Finding>,
}

impl<'c> Walk<'c> {
    pub fn run(payload: &'c Item, codecs: Both<Codec<'c>>, format: u16) -> Vec<Finding> {
        let mut walk = Self {
            payload,
            codecs,
            contracts: codecs.map(|codec| codec.contract),
            format,
            todo: VecDeque::new(),
            blocked: VecDeque::new(),
            is_blocked: false,
            seen: HashSet::new(),
            seen_types: HashSet::new(),
            findings: Vec::new(),
        };
        let label = Label { path: payload.name.as_str().into(), span: payload.span };
        let rows = codecs.map(|codec| match codec.described {
            Described::Schema(schema) => vec![Member::unnamed(&schema.shape, &label)],
            Described::Packed(fields) => members::of_fields(fields, &payload.name, format),
        });
        walk.rows(rows, &label, &Routes::default());
        while let Some((pair, routes)) = walk.todo.pop_front() {
            walk.pair(pair, &routes);
        }
        walk.is_blocked = true;
        while let Some((pair, routes)) = walk.blocked.pop_front() {
            walk.pair(pair, &routes);
        }
        walk.findings
    }

    fn pair(&mut self, pair: Both<Member<'c>>, routes: &Routes<'c>) {
        let (shapes, label) = (pair.each_ref().map(|member| member.shape), &pair[1].label);
        let [old, new]: Both<String> = from_fn(|side| self.contracts[side].spell(shapes[side]));
        let change = format!("`{old}` is now `{new}`");
        match shapes {
            [Shape::Pending(_), Shape::Pending(_)] if old != new => {
                self.note(Rule::Renamed, label, change)
            }
            [Shape::Pending(_), Shape::Pending(_)] => {}
            [Shape::Pending(_), _] => self.note(Rule::PendingDescribed, label, change),
            [Shape::Scalar(old), Shape::Scalar(new)] if old == new => {}
            [Shape::Option(_), Shape::Option(_)] | [Shape::Map(..), Shape::Map(..)] => {
                self.entries(shapes.map(Shape::children), label, routes);
            }
            _ if let [Some(before), Some(after)] = shapes.map(Shape::list_entry) => {
                if old != new && shapes.iter().all(|shape| shape.is_bytes()) {
                    self.findings.push(Finding {
                        breaks_rust: false,
                        ..finding(Rule::Reshaped, label, change)
                    });
                }
                self.entries([vec![before], vec![after]], label, routes);
            }
            [Shape::Array(_, before), Shape::Array(_, after)]
                if before != after && self.widths_differ(&pair) =>
            {
                self.changed(shapes, label, change, routes)
            }
            [Shape::Named(before), Shape::Named(after)]
                if self.are_of_a_kind([*before, *after]) =>
            {
                self.types([*before, *after], &pair, routes);
            }
            _ => match from_fn(|side| {
                members::inside(self.contracts[side], &pair[side], self.format)
            }) {
                [None, None] => self.changed(shapes, label, change, routes),
                _ if matches!(shapes[1], Shape::Pending(_)) => {
                    self.changed(shapes, label, change, routes)
                }
                mut rows => {
                    if std::mem::discriminant(shapes[0]) != std::mem::discriminant(shapes[1])
                        || matches!(shapes[0], Shape::Named(_))
                    {
                        self.note(Rule::Reshaped, label, change);
                    }
                    let rows = from_fn(|side| {
                        rows[side]
                            .take()
                            .unwrap_or_else(|| vec![Member::unnamed(shapes[side], label)])
                    });
                    self.rows(rows, label, routes);
                }
            },
        }
    }

    fn widths_differ(&self, pair: &Both<Member<'c>>) -> bool {
        let [old, new] = from_fn(|side| {
            members::leaves(self.contracts[side], &pair[side..=side], self.format).len()
        });
        old != new
    }

    fn are_of_a_kind(&self, ids: Both<TypeId>) -> bool {
        let [old, new] = from_fn(|side| self.contracts[side][ids[side]].body.is_enum());
        old == new
    }

    fn types(&mut self, ids: Both<TypeId>, pair: &Both<Member<'c>>, routes: &Routes<'c>) {
        if !self.seen_types.insert(ids) {
            return;
        }
        let [old, new] = from_fn(|side| &self.contracts[side][ids[side]]);
        let label = Label { path: new.item.name.as_str().into(), span: new.item.span };
        if old.item.name != new.item.name {
            self.note(Rule::Renamed, &label, format!("it stands where `{}` stood", old.item.name));
        }
        match from_fn(|side| members::inside(self.contracts[side], &pair[side], self.format)) {
            [Some(old), Some(new)] => self.rows([old, new], &label, routes),
            _ => self.variants([old, new].map(|def| def.body.variants()), ids[1], &label, routes),
        }
    }

    fn variants(
        &mut self,
        all: Both<&'c [Variant]>,
        id: TypeId,
        owner: &Label,
        routes: &Routes<'c>,
    ) {
        let [old, new] =
            all.map(|all| &all[..all.partition_point(|variant| variant.formats.has(self.format))]);
        let label = |variant: &Variant, is_in_new: bool| Label {
            path: format!("{}::{}", owner.path, variant.item.name).into(),
            span: if is_in_new { variant.item.span } else { owner.span },
        };
        let format = self.format;
        let place = |index: usize| Place {
            routes: routes.each_ref().map(|route| route.tagged(index)),
            shapes: [old, new].map(|side| Some(side.get(index)?.fields.shapes(format).collect())),
        };
        let names = [old, new]
            .map(|side| side.iter().map(|variant| Some(variant.item.name.clone())).collect());
        let moved = moves::first_moved(&names).or_else(|| traded_variants([old, new]));
        if let Some([from, to]) = moved {
            let message = format!("its index was {from}, and is now {to}");
            self.report(
                finding(Rule::VariantMoved, &label(&new[to], true), message),
                &[place(from), place(to)],
            );
        }
        for index in 0..old.len().max(new.len()) {
            match (old.get(index), new.get(index)) {
                (Some(before), Some(after))
                    if moved.is_none() || before.item.name == after.item.name =>
                {
                    let label = label(after, true);
                    if before.item.name != after.item.name {
                        self.note(
                            Rule::Renamed,
                            &label,
                            format!("it was called `{}`", before.item.name),
                        );
                    }
                    let rows = [before, after]
                        .map(|variant| members::of_fields(&variant.fields, &label.path, format));
                    self.rows(rows, &label, &place(index).routes);
                }
                // The move accounts for the rest.
                _ if moved.is_some() => {}
                (None, Some(added)) => {
                    let finding = finding(
                        Rule::VariantAdded,
                        &label(added, true),
                        format!("it is new, at index {index}"),
                    );
                    let breaks_rust = !self.contracts[1].rust.is_non_exhaustive(id);
                    self.report(Finding { breaks_rust, ..finding }, &[place(index)]);
                }
                (Some(gone), _) => self.report(
                    finding(Rule::VariantRemoved, &label(gone, false), "it is removed".into()),
                    &[place(index)],
                ),
                (None, None) => {}
            }
        }
    }

    /// Enters an option, list or map that holds one entry.
    fn entries(&mut self, parts: Both<Vec<&'c Shape>>, label: &Label, routes: &Routes<'c>) {
        let rows = parts
            .map(|parts| parts.into_iter().map(|shape| Member::unnamed(shape, label)).collect());
        self.rows(rows, label, &routes.each_ref().map(|route| route.tagged(1)));
    }

    /// Queues the pairs of members at `positions`.
    pub fn enter(
        &mut self,
        rows: &Both<Vec<Member<'c>>>,
        positions: impl IntoIterator<Item = Both<usize>>,
        routes: &Routes<'c>,
    ) {
        let siblings = rows.each_ref().map(|row| members::shapes(row));
        let lacks_values = |side: usize| {
            siblings[side].iter().any(|shape| self.contracts[side].least_wire(shape).is_none())
        };
        let is_blocked = self.is_blocked || (0..2).any(lacks_values);
        for at in positions {
            let pair: Both<_> = from_fn(|side| rows[side][at[side]].clone());
            let shapes = pair.each_ref().map(|member| member.shape);
            if self.seen.insert((shapes, pair[1].label.span, is_blocked)) {
                let routes = from_fn(|side| routes[side].among(&siblings[side], at[side]));
                let queue = if is_blocked { &mut self.blocked } else { &mut self.todo };
                queue.push_back((pair, routes));
            }
        }
    }

    fn changed(
        &mut self,
        shapes: Both<&'c Shape>,
        label: &Label,
        message: String,
        routes: &Routes<'c>,
    ) {
        let mut finding = finding(Rule::ShapeChanged, label, message);
        let is_postcard = matches!(self.codecs[0].described, Described::Schema(_));
        if is_postcard && is_part_of(shapes[0], shapes[1]) {
            (finding.old_to_new, finding.new_to_old) = (Verdict::Safe, Verdict::Refused);
        } else if is_postcard && is_part_of(shapes[1], shapes[0]) {
            (finding.old_to_new, finding.new_to_old) = (Verdict::Refused, Verdict::Safe);
        }
        self.report(
            finding,
            &[Place {
                routes: routes.clone(),
                shapes: shapes.map(|shape| Some(Rc::from([shape]))),
            }],
        );
    }

    pub fn note(&mut self, rule: Rule, label: &Label, message: String) {
        self.findings.push(finding(rule, label, message));
    }

    pub fn report(&mut self, finding: Finding, places: &[Place<'c>]) {
        let mut finding = finding.judged(self.codecs[0].version_field().is_some());
        if finding.severity == Severity::Breaking {
            finding.witness = places.iter().find_map(|place| {
                witness::find(&self.payload.name, self.codecs, self.format, place)
            });
        }
        self.findings.push(finding);
    }
}

pub fn finding(rule: Rule, label: &Label, message: String) -> Finding {
    Finding::new(rule, &*label.path, label.span, message)
}

/// A swap of variants that are also renamed, as from `ReadOnly, WriteOnly` to `Write, Read`.
fn traded_variants([old, new]: Both<&[Variant]>) -> Option<Both<usize>> {
    let shifts = old.iter().zip(new).enumerate().map(|(index, (old, new))| {
        let [old, new] = [old, new].map(|variant| [Name::Member(&variant.item.name)]);
        Shift::new(index, [[&old[..], &new[..]]])
    });
    moves::first_trade(&shifts.collect::<Vec<_>>())
}

/// Whether each value of `narrow` is also one of `wide`, with the same bytes.
fn is_part_of(narrow: &Shape, wide: &Shape) -> bool {
    match (narrow, wide) {
        // A one-byte integer is no varint.
        (Shape::Scalar(Scalar::Int(narrow)), Shape::Scalar(Scalar::Int(wide))) => {
            narrow.signed == wide.signed && 8 < narrow.bits && narrow.bits < wide.bits
        }
        (Shape::Scalar(Scalar::Char), Shape::Scalar(Scalar::String)) | (Shape::Pending(_), _) => {
            true
        }
        _ => false,
    }
}
