//! Walking the old and new shapes of one payload side by side, in one format.
//!
//! The walk is breadth first, so each place is found by its shortest route and has a short witness.

use std::array::from_fn;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use super::Both;
use super::finding::{Finding, Rule, Severity, Verdict};
use super::members::{self, Label, Member, folded};
use super::witness::{self, Place};
use crate::contract::{Checked, Item, Scalar, Shape, TypeId, Variant};
use crate::source::Span;
use crate::value::{Codec, Described, Route};

type Routes<'c> = Both<Route<'c>>;

pub struct Walk<'c> {
    payload: &'c Item,
    codecs: Both<Codec<'c>>,
    contracts: Both<&'c Checked>,
    format: u16,
    todo: VecDeque<(Both<Member<'c>>, Routes<'c>)>,
    /// Meeting a pair again adds nothing, which ends recursion.
    seen: HashSet<(Both<&'c Shape>, Span)>,
    seen_types: HashSet<Both<TypeId>>,
    findings: Vec<Finding>,
}

impl<'c> Walk<'c> {
    pub fn run(payload: &'c Item, codecs: Both<Codec<'c>>, format: u16) -> Vec<Finding> {
        let (contracts, (todo, seen, seen_types, findings)) =
            (codecs.map(|codec| codec.contract), Default::default());
        let mut walk =
            Self { payload, codecs, contracts, format, todo, seen, seen_types, findings };
        let label = Label { path: payload.name.clone(), span: payload.span };
        let rows = codecs.map(|codec| match codec.described {
            Described::Schema(schema) => vec![Member::unnamed(&schema.shape, &label)],
            Described::Packed(fields) => members::of_fields(fields, &payload.name, format),
        });
        walk.rows(rows, &label, &Routes::default());
        while let Some((pair, routes)) = walk.todo.pop_front() {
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

    fn are_of_a_kind(&self, ids: Both<TypeId>) -> bool {
        let [old, new] = from_fn(|side| self.contracts[side][ids[side]].body.is_enum());
        old == new
    }

    fn types(&mut self, ids: Both<TypeId>, pair: &Both<Member<'c>>, routes: &Routes<'c>) {
        if !self.seen_types.insert(ids) {
            return;
        }
        let [old, new] = from_fn(|side| &self.contracts[side][ids[side]]);
        let label = Label { path: new.item.name.clone(), span: new.item.span };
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
            path: format!("{}::{}", owner.path, variant.item.name),
            span: if is_in_new { variant.item.span } else { owner.span },
        };
        let format = self.format;
        let place = |index: usize| Place {
            routes: routes.each_ref().map(|route| route.tagged(index)),
            shapes: [old, new].map(|side| Some(side.get(index)?.fields.shapes(format).collect())),
        };
        let names = [old, new]
            .map(|side| side.iter().map(|variant| Some(folded(&variant.item.name))).collect());
        let moved = members::first_moved(&names);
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
                    if moved.is_none() || names[0][index] == names[1][index] =>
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

    fn rows(&mut self, rows: Both<Vec<Member<'c>>>, owner: &Label, routes: &Routes<'c>) {
        if let Some(flat) = self.regrouped(&rows) {
            self.note(Rule::Reshaped, owner, "the same values are grouped in another way".into());
            return self.pairwise(flat, routes);
        }
        let [old, new] = &rows;
        // A wrapper around the same members is no change, whatever else happens to them.
        for side in (0..2).filter(|side| rows[*side].len() == 1 && rows[1 - side].len() > 1) {
            let is_wrapper = rows[side][0]
                .name()
                .is_none_or(|name| rows[1 - side].iter().all(|other| other.name() != Some(name)));
            if let Some(inner) = members::inside(self.contracts[side], &rows[side][0], self.format)
                .filter(|_| is_wrapper)
            {
                let mut rows = rows.clone();
                rows[side] = inner;
                self.note(
                    Rule::Reshaped,
                    owner,
                    "the same values are grouped in another way".into(),
                );
                return self.rows(rows, owner, routes);
            }
        }
        let place = [Place {
            routes: routes.clone(),
            shapes: rows.each_ref().map(|row| Some(members::shapes(row))),
        }];
        let names: Both<Vec<_>> = from_fn(|side| {
            rows[side].iter().map(|member| member.identity(self.contracts[side])).collect()
        });
        if old.len() != new.len() {
            let (longer, rule) =
                if new.len() > old.len() { (1, Rule::FieldAdded) } else { (0, Rule::FieldRemoved) };
            let is_odd = |at: &usize| {
                names[longer][*at].is_some() && !names[1 - longer].contains(&names[longer][*at])
            };
            let odd = &rows[longer]
                [(0..rows[longer].len()).find(is_odd).unwrap_or(rows[1 - longer].len())]
            .label;
            let label = Label {
                path: odd.path.clone(),
                span: if longer == 1 { odd.span } else { owner.span },
            };
            let message = format!(
                "`{}` had {} on the wire, and now has {}",
                owner.path,
                count(old.len()),
                new.len()
            );
            self.report(finding(rule, &label, message), &place);
        } else if let Some([from, to]) = members::first_moved(&names) {
            let name =
                new[to].name().map_or_else(|| self.contracts[1].spell(new[to].shape), String::from);
            let message = format!("`{name}` was at position {from}, and is now at {to}");
            self.report(finding(Rule::FieldMoved, &new[to].label, message), &place);
        } else {
            for (old, new) in old.iter().zip(new) {
                self.names_and_defaults(old, new);
            }
            self.pairwise(rows, routes);
        }
    }

    /// Both rows without their grouping, if that is all that may differ between them.
    fn regrouped(&self, rows: &Both<Vec<Member<'c>>>) -> Option<Both<Vec<Member<'c>>>> {
        let flat = |side: usize, row: &[Member<'c>]| {
            members::flattened(self.contracts[side], row, self.format)
        };
        let widths: Both<Vec<_>> =
            from_fn(|side| rows[side].chunks(1).map(|member| flat(side, member).len()).collect());
        let flat = (widths[0] != widths[1]).then(|| from_fn(|side| flat(side, &rows[side])))?;
        let names =
            rows.each_ref().map(|row| row.iter().map(|member| member.name().map(folded)).collect());
        let is_reordered = rows[0].len() == rows[1].len() && members::first_moved(&names).is_some();
        (members::are_alike(&flat) && !is_reordered).then_some(flat)
    }

    fn names_and_defaults(&mut self, old: &Member<'c>, new: &Member<'c>) {
        if old.name() != new.name() {
            let was = old
                .name()
                .map_or("it had no name".into(), |name| format!("it was called `{name}`"));
            self.note(Rule::Renamed, &new.label, was);
        }
        if let (Some(before), Some(after)) = (old.field, new.field) {
            let is_version = |side: usize| {
                self.codecs[side]
                    .version_field()
                    .is_some_and(|field| std::ptr::eq(field, [before, after][side]))
            };
            if (before.optional, &before.default) != (after.optional, &after.default)
                && !is_version(0)
                && !is_version(1)
            {
                let finding = finding(
                    Rule::DefaultChanged,
                    &new.label,
                    "its `optional` or `default` differs".into(),
                );
                self.findings
                    .push(Finding { breaks_rust: before.optional != after.optional, ..finding });
            }
        }
    }

    fn pairwise(&mut self, rows: Both<Vec<Member<'c>>>, routes: &Routes<'c>) {
        let siblings = rows.each_ref().map(|row| members::shapes(row));
        let [old, new] = rows;
        for (position, (old, new)) in old.into_iter().zip(new).enumerate() {
            if self.seen.insert(([old.shape, new.shape], new.label.span)) {
                self.todo.push_back((
                    [old, new],
                    from_fn(|side| routes[side].among(&siblings[side], position)),
                ));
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

    fn note(&mut self, rule: Rule, label: &Label, message: String) {
        self.findings.push(finding(rule, label, message));
    }

    fn report(&mut self, finding: Finding, places: &[Place<'c>]) {
        let mut finding = finding.judged(self.codecs[0].version_field().is_some());
        if finding.severity == Severity::Breaking {
            finding.witness = places.iter().find_map(|place| {
                witness::find(&self.payload.name, self.codecs, self.format, place)
            });
        }
        self.findings.push(finding);
    }
}

fn finding(rule: Rule, label: &Label, message: String) -> Finding {
    Finding::new(rule, &label.path, label.span, message)
}

fn count(fields: usize) -> String {
    format!("{fields} {}", if fields == 1 { "field" } else { "fields" })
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
