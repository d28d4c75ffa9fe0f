//! Comparing two members that lie at the same position on the wire.

use std::cmp::Ordering;
use std::rc::Rc;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Label};
use super::member::Member;
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::shape_kind::ShapeKind;
use super::walk::{Members, Walk, labels, target};
use super::witness::Evidence;
use crate::contract::{IntKind, Shape, Tag};

impl<'c> Walk<'_, 'c> {
    pub fn compare_members(&mut self, outer: Members<'c>) {
        self.compare_written_defaults(&outer);
        let (members, is_rewrapped) = self.without_wrappers(&outer);
        let kinds = self.kinds(&members);
        let is_pending = matches!(kinds.old, ShapeKind::Pending(_));
        let is_other_kind = kinds.map(|kind| std::mem::discriminant(&kind)).differs();
        let is_harmless = self.is_harmless(|walk| walk.compare_unwrapped(members));
        if is_harmless && !is_pending && (is_rewrapped || is_other_kind) {
            self.note(self.shape_finding(Rule::Reshaped, &outer));
        }
    }

    /// Removes wrappers, such as newtypes, until both members are the same type or no wrapper is
    /// left. Also returns whether one side had more wrappers than the other.
    fn without_wrappers(&self, outer: &Members<'c>) -> (Members<'c>, bool) {
        let is_same_type = |members: Pair<&Member<'c>>| {
            let name =
                |side| Some(&*self.contracts[side][members[side].shape.type_id()?].item.name);
            Pair::from_fn(name).both().is_some_and(|names| self.spelling.same(names))
        };
        if is_same_type(outer.as_ref()) || matches!(self.kinds(outer).old, ShapeKind::Pending(_)) {
            return (outer.clone(), false);
        }
        let layers: Pair<Vec<_>> = Pair::from_fn(|side| {
            std::iter::successors(Some(outer[side].clone()), |it| self.only_member(side, it))
                .collect()
        });
        let at = |depths: Pair<usize>| Pair::from_fn(|side| &layers[side][depths[side]]);
        let mut all = (0..layers.old.len())
            .flat_map(|old| (0..layers.new.len()).map(move |new| Pair { old, new }));
        let depths = match all.find(|depths| is_same_type(at(*depths))) {
            Some(depths) => depths,
            None if outer.old.width == outer.new.width => layers.as_ref().map(|it| it.len() - 1),
            None => Pair::default(),
        };
        (at(depths).map(Member::clone), depths.differs())
    }

    /// The only member of `holder` that takes bytes, if `holder` is a group with just one.
    fn only_member(&self, side: Side, holder: &Member<'c>) -> Option<Member<'c>> {
        match ShapeKind::of(self.contracts[side], holder.shape) {
            ShapeKind::Record(_) | ShapeKind::Tuple | ShapeKind::Array { length: 1 } => self
                .layouts[side]
                .open(holder)
                .into_iter()
                .find(|it| it.width > 0)
                .filter(|it| it.width == holder.width),
            _ => None,
        }
    }

    fn compare_unwrapped(&mut self, mut members: Members<'c>) {
        let kinds = self.kinds(&members);
        let is_as_wide = members.old.width == members.new.width;
        if is_as_wide && members.old.width == 0 {
            return;
        }
        let is_grouped_alike = match (kinds.old, kinds.new) {
            // The marks may have moved between a group and its fields.
            _ if members.old.formats != members.new.formats && self.has_marks(&members) => false,
            (ShapeKind::Record(_), ShapeKind::Record(_))
            | (ShapeKind::Array { .. }, ShapeKind::Array { .. }) => true,
            _ => false,
        };
        if is_as_wide && kinds.old.is_group() && kinds.new.is_group() && !is_grouped_alike {
            // The names so far are compared with each value inside, whose grouping may differ.
            return self.compare_groups(&members);
        }

        let is_same_shape = match (kinds.old, kinds.new) {
            (ShapeKind::Pending(_), _)
            | (ShapeKind::Record(_) | ShapeKind::Tuple, ShapeKind::Record(_) | ShapeKind::Tuple) => {
                true
            }
            (ShapeKind::Result | ShapeKind::Enum(_), ShapeKind::Result | ShapeKind::Enum(_)) => {
                true
            }
            (old, new) => old == new || self.are_integers_written_alike(&members),
        };
        // A finding about the shape already names the old type or array length.
        if !is_same_shape
            && matches!(
                kinds.old,
                ShapeKind::Record(_) | ShapeKind::Enum(_) | ShapeKind::Array { .. }
            )
        {
            members.old.names.pop();
        }
        self.compare_names(&mut members);
        if !self.compare_formats(&mut members) {
            return;
        }
        match (kinds.old, kinds.new) {
            (ShapeKind::Pending(old), ShapeKind::Pending(new)) => {
                let items =
                    Pair { old: &self.contracts.old[old].item, new: &self.contracts.new[new].item };
                if items.old.name != items.new.name {
                    let api = vec![ApiChange::Renamed(ItemKind::Type, items)];
                    self.note(Finding { api, ..self.shape_finding(Rule::Renamed, &members) });
                }
            }
            // No old message holds a pending part, so it may become anything.
            (ShapeKind::Pending(_), _) => {
                let api = vec![ApiChange::PendingDescribed(members.new.shape)];
                self.note(Finding { api, ..self.shape_finding(Rule::PendingDescribed, &members) });
            }
            _ if !is_same_shape => self.report_other_shape(&members),
            (ShapeKind::Scalar(old), ShapeKind::Scalar(new)) if old != new => {
                self.note_other_integer(&members)
            }
            (ShapeKind::Scalar(_), _) => self.compare_bounds(&members),
            (ShapeKind::Array { length }, _) => self.compare_members(Pair::from_fn(|side| {
                let array = &members[side];
                let entry = array.shape.children()[0];
                self.layouts[side].part(array, entry, "[]", array.route.with_first(entry, length))
            })),
            (ShapeKind::Tuple, _) | (_, ShapeKind::Tuple) => self.compare_groups(&members),
            _ => {
                self.compare_bounds(&members);
                self.queue(members);
            }
        }
    }

    /// Compares what is inside two types or containers that [`Walk::queue`] was given.
    pub fn compare_contents(&mut self, mut members: Members<'c>) {
        if let Some(ids) = members.as_ref().map(|member| member.shape.type_id()).both() {
            Side::BOTH.into_iter().for_each(|side| {
                members[side].label = Label::of(&self.contracts[side][ids[side]].item)
            });
        }
        let suffixes: &[_] = match self.kinds(&members).old {
            ShapeKind::Record(_) => return self.compare_groups(&members),
            ShapeKind::Enum(_) | ShapeKind::Result => return self.compare_variants(&members),
            ShapeKind::Option => &["?"],
            ShapeKind::Map => &["[key]", "[value]"],
            _ => &["[]"],
        };
        let shapes = members.as_ref().map(|member| member.shape.unbounded());
        if shapes.old.is_bytes()
            && shapes.new.is_bytes()
            && shapes.map(|it| *it == Shape::Bytes).differs()
        {
            self.note(self.shape_finding(Rule::Reshaped, &members));
        }
        let children = shapes.map(|shape| Rc::<[_]>::from(shape.children()));
        // A map's key and value are compared apart: a value that moves between them merges keys.
        for (position, suffix) in suffixes.iter().enumerate() {
            self.compare_members(Pair::from_fn(|side| {
                let holder = &members[side];
                let route = match holder.shape.option_content() {
                    Some(_) => holder.route.tagged(Tag::index(1)),
                    None => holder.route.with_one_entry(),
                };
                let route = route.among(&children[side], position);
                self.layouts[side].part(holder, children[side][position], suffix, route)
            }));
        }
    }

    fn compare_groups(&mut self, groups: &Members<'c>) {
        if let Some(ids) = groups.as_ref().map(|group| group.shape.type_id()).both() {
            let fields = Pair::from_fn(|side| self.contracts[side][ids[side]].body.group(0));
            self.record_fields_of_new_formats(fields.new, ids.new, groups.new.formats);
        }
        self.compare_rows(groups, Pair::from_fn(|side| self.layouts[side].open(&groups[side])));
    }

    /// A shape with no bound counts as having the highest.
    fn compare_bounds(&mut self, members: &Members<'c>) {
        let bounds = members.as_ref().map(|member| member.shape.bound().unwrap_or(usize::MAX));
        let (rule, roomier) = match bounds.new.cmp(&bounds.old) {
            Ordering::Equal => return,
            Ordering::Greater => (Rule::BoundRaised, Side::New),
            Ordering::Less => (Rule::BoundLowered, Side::Old),
        };
        let change =
            members.as_ref().map(|it| it.shape.bound().map_or("none".into(), |it| it.to_string()));
        let evidence = Evidence::Length(roomier, target(members), bounds[roomier.other()] + 1);
        self.report(self.shape_finding(rule, members).with_change(change), evidence);
    }

    /// Whether the members are integers with the same bytes and range, as `usize` and `u64` are, or
    /// `u32le` and `u32` in a packed record.
    fn are_integers_written_alike(&self, members: &Members<'c>) -> bool {
        let is_packed = self.payload().is_packed();
        members.as_ref().map(|member| member.shape.int()).both().is_some_and(|ints| {
            let on_the_wire =
                ints.map(|int| (int.usual(), int.nonzero, int.is_fixed() && !is_packed));
            !on_the_wire.differs() && (is_packed || !ints.old.is_fixed())
        })
    }

    fn note_other_integer(&mut self, members: &Members<'c>) {
        let is_size =
            members.as_ref().map(|it| it.shape.int().is_some_and(|int| int.kind == IntKind::Size));
        let of_reader =
            is_size.map(|is_size| if is_size { Verdict::Refused } else { Verdict::Safe });
        let mut finding = self.shape_finding(Rule::Reshaped, members);
        if is_size.differs() {
            finding.message += ", which differ only on a target of fewer than 64 bits";
        }
        self.note(finding.with_verdicts(of_reader.new, of_reader.old));
    }

    fn report_other_shape(&mut self, members: &Members<'c>) {
        let kinds = self.kinds(members);
        // Whether every value of this side is a value of the other, with the same bytes.
        let fits_other = |side: Side| match (kinds[side], kinds[side.other()]) {
            // In a packed record, a wider number moves all that follows it.
            _ if self.payload().is_packed() => false,
            (ShapeKind::Pending(_), _) => true,
            // A string takes every `char` only if it has room for four bytes.
            (ShapeKind::Scalar(own), ShapeKind::Scalar(other)) => {
                own.widens_to(other)
                    && members[side.other()].shape.bound().is_none_or(|bound| bound >= 4)
            }
            _ => false,
        };
        let mut finding = self.shape_finding(Rule::ShapeChanged, members);
        if fits_other(Side::Old) {
            finding = finding.with_verdicts(Verdict::Safe, Verdict::Refused);
        } else if fits_other(Side::New) {
            finding = finding.with_verdicts(Verdict::Refused, Verdict::Safe);
        }
        let entries = Pair::from_fn(|side| {
            members[side].shape.children().first().map(|entry| self.contracts[side].spell(entry))
        });
        let evidence = match (kinds.old, kinds.new) {
            // A list and a set of the same entries differ only when an entry repeats.
            (ShapeKind::List, ShapeKind::Set) if !entries.differs() => {
                Evidence::Length(Side::Old, target(members), 2)
            }
            (ShapeKind::Set, ShapeKind::List) if !entries.differs() => {
                Evidence::Length(Side::New, target(members), 2)
            }
            _ => Evidence::Values(target(members)),
        };
        self.report(finding, evidence);
    }

    fn shape_finding(&self, rule: Rule, members: &Members<'c>) -> Finding<'c> {
        Finding::of_shapes(
            rule,
            labels(members),
            self.contracts,
            members.as_ref().map(|member| member.shape),
        )
    }
}
