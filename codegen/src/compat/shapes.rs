//! Comparing two members that lie at the same position on the wire.

use std::iter::successors;
use std::mem::discriminant;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::api_change::{ApiChange, ItemKind};
use super::finding::Finding;
use super::fingerprint;
use super::label::{Label, quoted};
use super::member::{Member, Members};
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::shape_kind::ShapeKind::{self, Array, Enum, List, Map, Pending, Record, Set, Tuple};
use super::walk::Walk;
use super::witness::Evidence;
use crate::contract::{IntKind, Shape, Tag};

impl<'c> Walk<'_, 'c> {
    pub fn compare_members(&mut self, outer: Members<'c>) {
        self.compare_written_defaults(&outer);
        let (members, is_rewrapped) = self.without_wrappers(&outer);
        let kinds = self.contracts.kinds(members.shapes());
        // The finding about a regrouped row covers the members that came out of its groups.
        let is_regrouped =
            outer.old.names.iter().chain(&outer.new.names).any(|it| it.before + it.after > 0);
        let is_reshaped =
            !is_regrouped && (is_rewrapped || kinds.as_ref().map(discriminant).differs());
        let is_harmless = self.is_harmless(|walk| walk.compare_unwrapped(members, outer.labels()));
        if is_harmless && is_reshaped && !matches!(kinds.old, Pending(_)) {
            self.note(self.shape_finding(Rule::Reshaped, &outer));
        }
    }

    /// Removes wrappers, such as newtypes, until both members are the same type or no wrapper is
    /// left. Also returns whether one side had more wrappers than the other.
    fn without_wrappers(&self, outer: &Members<'c>) -> (Members<'c>, bool) {
        let is_same_type = |members: Pair<&Member<'c>>| {
            let ids = members.map(|member| member.shape.type_id()).both();
            ids.is_some_and(|ids| self.spelling.same(self.contracts.defs(ids).map(|it| &it.item)))
        };
        if is_same_type(outer.as_ref())
            || matches!(self.contracts.kinds(outer.shapes()).old, Pending(_))
        {
            return (outer.clone(), false);
        }
        let layers = Pair::from_fn(|side| {
            let content =
                |holder: &Member<'c>| match ShapeKind::of(self.contracts[side], holder.shape) {
                    Record(_) | Tuple | Array { length: 1 } => self.layouts[side]
                        .open(holder)
                        .into_iter()
                        .filter(|it| it.width > 0)
                        .exactly_one()
                        .ok(),
                    _ => None,
                };
            successors(Some(outer[side].clone()), content).collect_vec()
        });
        let at = |depths: Pair<usize>| Pair::from_fn(|side| &layers[side][depths[side]]);
        let innermost = layers.as_ref().map(|layers| layers.len() - 1);
        let mut all =
            iproduct!(0..=innermost.old, 0..=innermost.new).map(|(old, new)| Pair { old, new });
        let depths = match all.find(|depths| is_same_type(at(*depths))) {
            Some(depths) if depths.differs() || innermost.differs() => depths,
            None if innermost.differs() && outer.old.width == outer.new.width => innermost,
            // With as many wrappers on each side, each is compared with its counterpart.
            _ => Pair::default(),
        };
        (at(depths).map(Member::clone), depths.differs())
    }

    fn compare_unwrapped(&mut self, mut members: Members<'c>, outer_labels: Pair<Label>) {
        let kinds = self.contracts.kinds(members.shapes());
        if members.old.width == 0 && members.new.width == 0 {
            return;
        }
        let has_same_formats = members.old.formats == members.new.formats;
        // A mark may have moved between a group and its fields, so such groups are opened too.
        let has_other_marks = !has_same_formats && self.has_marks(&members);
        let is_grouped_alike = !has_other_marks
            && matches!(
                (kinds.old, kinds.new),
                (Record(_), Record(_)) | (Array { .. }, Array { .. })
            );
        if members.old.width == members.new.width
            && kinds.old.is_group()
            && kinds.new.is_group()
            && !is_grouped_alike
        {
            // Each value inside takes along the names so far, since its grouping may differ.
            return self.compare_groups(&members);
        }
        let is_same_shape = match (kinds.old, kinds.new) {
            (Pending(_), _) | (Record(_) | Tuple, Record(_) | Tuple) => true,
            (ShapeKind::Result | Enum(_), ShapeKind::Result | Enum(_)) => true,
            (old, new) => old == new || self.are_integers_written_alike(&members),
        };
        // The finding about the shape already names the old type or array length.
        if !is_same_shape && matches!(kinds.old, Record(_) | Enum(_) | Array { .. }) {
            members.old.names.pop();
        }
        self.compare_names(&mut members);
        if is_same_shape && has_same_formats {
            self.compare_fills(&members);
        }
        if !self.compare_formats(&mut members) {
            return;
        }
        if let (ShapeKind::Scalar(_), ShapeKind::Scalar(_)) = (kinds.old, kinds.new) {
            self.compare_measures(&members);
        }
        if members.shapes().map(Shape::int).both().is_some() {
            self.compare_flags(&members);
        }
        match (kinds.old, kinds.new) {
            (Pending(old), Pending(new)) => {
                let items =
                    Pair { old: &self.contracts.old[old].item, new: &self.contracts.new[new].item };
                self.note(items.map(Label::of).renamed(ItemKind::Type, items));
            }
            // No old message holds a pending part, so it may become anything.
            (Pending(_), _) => {
                let api = ApiChange::PendingDescribed(members.new.shape);
                self.note(self.shape_finding(Rule::PendingDescribed, &members).api(api));
            }
            _ if !is_same_shape => self.report_other_shape(&members),
            (ShapeKind::Scalar(_), _) if kinds.differs() => self.note_other_integer(&members),
            (ShapeKind::Scalar(_), _) => self.compare_bounds(&members),
            (Array { length }, _) => self.compare_members(Pair::from_fn(|side| {
                let entry = members[side].shape.children()[0];
                self.layouts[side].part(
                    &members[side],
                    entry,
                    "[]",
                    members[side].route.with_first(entry, length),
                )
            })),
            (Tuple, _) | (_, Tuple) => self.compare_groups(&members),
            _ => {
                self.compare_bounds(&members);
                self.queue(members, outer_labels);
            }
        }
    }

    /// Compares what is inside two types or containers that [`Walk::queue`] was given.
    pub fn compare_contents(&mut self, mut members: Members<'c>) {
        if let Some(defs) = members.type_ids().map(|ids| self.contracts.defs(ids)) {
            Side::BOTH
                .into_iter()
                .for_each(|side| members[side].label = Label::of(&defs[side].item));
        }
        let kind = self.contracts.kinds(members.shapes()).old;
        let suffixes: &[_] = match kind {
            Record(_) => {
                self.compare_tuple_defaults(&members);
                return self.compare_groups(&members);
            }
            Enum(_) | ShapeKind::Result => return self.compare_variants(&members),
            Map => &["[key]", "[value]"],
            _ => &["[]"],
        };
        let shapes = members.shapes().map(Shape::unbounded);
        if shapes.old.is_bytes()
            && shapes.new.is_bytes()
            && shapes.map(|it| *it == Shape::Bytes).differs()
        {
            self.note(self.shape_finding(Rule::Reshaped, &members));
        }
        let children = shapes.map(|shape| Rc::<[_]>::from(shape.children()));
        // A map's key and value are compared apart: a value that moves between them merges keys.
        for (at, suffix) in suffixes.iter().enumerate() {
            self.compare_members(Pair::from_fn(|side| {
                let route = &members[side].route;
                let route = if kind == ShapeKind::Option {
                    route.tagged(Tag::index(1))
                } else {
                    route.with_one_entry()
                };
                self.layouts[side].part(
                    &members[side],
                    children[side][at],
                    suffix,
                    route.among(&children[side], at),
                )
            }));
        }
    }

    fn compare_groups(&mut self, groups: &Members<'c>) {
        let fields = groups.new.shape.type_id().map(|id| self.contracts.new[id].body.group(0));
        let rows = Pair::from_fn(|side| self.layouts[side].open(&groups[side]));
        self.compare_fields(groups, rows, fields);
    }

    fn compare_measures(&mut self, members: &Members<'c>) {
        if let Some(finding) = members.quantities().compare(self.contracts) {
            let shown = members.quantities().map(|it| it.measure.map(ToString::to_string));
            let evidence = Evidence::Names(members.target(), shown.map(Option::unwrap_or_default));
            self.report(finding, evidence);
        }
    }

    /// A shape with no bound counts as having the highest.
    fn compare_bounds(&mut self, members: &Members<'c>) {
        let bounds = members.shapes().map(|shape| shape.bound().unwrap_or(usize::MAX));
        if bounds.differs() {
            let roomier = if bounds.new < bounds.old { Side::Old } else { Side::New };
            let rule = Pair { old: Rule::BoundLowered, new: Rule::BoundRaised }[roomier];
            let evidence = Evidence::Length(roomier, members.target(), bounds[roomier.other()] + 1);
            let change = members.shapes().map(|shape| quoted(shape.bound()));
            self.report(self.shape_finding(rule, members).change(change), evidence);
        }
    }

    /// Whether the members are integers with the same bytes and range, as `usize` and `u64` are, or
    /// `u32le` and `u32` in a packed record.
    fn are_integers_written_alike(&self, members: &Members<'c>) -> bool {
        members.shapes().map(Shape::int).both().is_some_and(|ints| {
            let is_fixed = ints.old.is_fixed() || ints.new.is_fixed();
            !ints.map(|int| (int.usual(), int.nonzero)).differs()
                && (!is_fixed || self.payload().is_packed())
        })
    }

    fn note_other_integer(&mut self, members: &Members<'c>) {
        let is_size =
            members.shapes().map(|it| it.int().is_some_and(|int| int.kind == IntKind::Size));
        let of_reader =
            is_size.map(|is_size| if is_size { Verdict::Refused } else { Verdict::Safe });
        let mut finding = self.shape_finding(Rule::Reshaped, members);
        if is_size.differs() {
            finding.message += ", which differ only on a target of fewer than 64 bits";
        }
        self.note(finding.verdicts(of_reader.new, of_reader.old));
    }

    fn report_other_shape(&mut self, members: &Members<'c>) {
        let shapes = members.shapes();
        let kinds = self.contracts.kinds(shapes);
        // Whether every value of one side is a value of the other, with the same bytes.
        let fits = Pair::from_fn(|side| match (kinds[side], kinds[side.other()]) {
            // In a packed record, a wider number moves all that follows it.
            _ if self.payload().is_packed() => false,
            // A string takes every `char` only if it has room for four bytes.
            (ShapeKind::Scalar(own), ShapeKind::Scalar(other)) => {
                own.widens_to(other) && shapes[side.other()].bound().is_none_or(|bound| bound >= 4)
            }
            (own, _) => matches!(own, Pending(_)),
        });
        let content =
            fingerprint::of_shape(self.contracts.new, shapes.new, members.new.quantity.measure);
        let mut finding = self.shape_finding(Rule::ShapeChanged, members).detail(&content);
        if fits.differs() {
            let of_writer = fits.map(|fits| if fits { Verdict::Safe } else { Verdict::Refused });
            finding = finding.verdicts(of_writer.old, of_writer.new);
        }
        // A list and a set of the same entries differ only when an entry repeats.
        let entries = Pair::from_fn(|side| {
            shapes[side].children().first().map(|it| self.contracts[side].spell(it))
        });
        let repeats = |side: Side| {
            (kinds[side], kinds[side.other()]) == (List, Set)
                && shapes[side].bound().is_none_or(|it| it > 1)
        };
        let evidence =
            match Side::BOTH.into_iter().find(|side| repeats(*side) && !entries.differs()) {
                Some(writer) => Evidence::Length(writer, members.target(), 2),
                None => Evidence::Values(members.target()),
            };
        self.report(finding, evidence);
    }

    fn shape_finding(&self, rule: Rule, members: &Members<'c>) -> Finding<'c> {
        members.labels().reshaped(rule, self.contracts, members.shapes())
    }
}
