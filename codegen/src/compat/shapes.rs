//! Comparing the shapes of two members that lie at the same place.

use super::atoms;
use super::cases::Sum;
use super::comparison::{Comparison, Hindrance, Replacement, Rows, Task};
use super::fills::Holder;
use super::finding::Finding;
use super::kind::Kind;
use super::members::{self, Label, Member};
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::witness::Evidence;
use crate::contract::{Form, Shape, Tag, TypeId};
use crate::value::Described;

impl<'c> Comparison<'c> {
    pub fn compare_shapes(&mut self, task: &Task<'c>) {
        let kinds = self.kinds(task);
        match (kinds.old, kinds.new) {
            // No old message holds a pending part, so it may become anything.
            (Kind::Pending, Kind::Pending) if !self.spelled(task).differs() => {}
            (Kind::Pending, Kind::Pending) => {
                self.note_change(Rule::Renamed, task);
            }
            (Kind::Pending, _) => {
                self.note_change(Rule::PendingDescribed, task).breaks_rust =
                    (self.additions.borrows)(task.shapes().new);
            }
            // But old messages do hold what has become one.
            (_, Kind::Pending) => self.report_change(task),

            (Kind::Scalar(old), Kind::Scalar(new)) if old == new => self.compare_bounds(task),
            (Kind::Scalar(_), Kind::Scalar(_)) if self.are_integers_written_alike(task) => {
                self.note_respelled_integer(task);
            }
            (Kind::Option, Kind::Option) => self.compare_entries(task),
            (Kind::List, Kind::List) | (Kind::Set, Kind::Set) | (Kind::Map, Kind::Map) => {
                self.note_respelled_bytes(task);
                self.compare_bounds(task);
                self.compare_entries(task);
            }
            // A result is an enum of two variants, and can stand for any other.
            (Kind::Result, Kind::Result | Kind::Enum(_)) | (Kind::Enum(_), Kind::Result) => {
                if kinds.differs() {
                    self.note_change(Rule::Reshaped, task);
                }
                self.compare_sums(task, task.label());
            }
            // A record that holds just the other side's type is a wrapper, and no new name for it.
            (Kind::Record(_), Kind::Record(_)) if let Some(rows) = self.unwrapped(task) => {
                self.note_change(Rule::Reshaped, task);
                self.compare_rows(rows, task.label(), &task.routes);
            }
            (Kind::Record(old), Kind::Record(new)) | (Kind::Enum(old), Kind::Enum(new)) => {
                self.compare_types(Pair { old, new }, task);
            }
            (Kind::Array { .. }, Kind::Array { .. }) if !kinds.differs() => {
                self.compare_first_entries(task)
            }
            // One finding says this better than one for an entry that is added or removed.
            (Kind::Array { .. }, Kind::Array { .. }) if self.atom_counts(task).differs() => {
                self.report_change(task);
            }
            (Kind::Array { .. }, Kind::Array { .. }) | (Kind::Tuple, Kind::Tuple) => {
                self.compare_inner_rows(task);
            }
            // A grouping has no bytes of its own, so what it holds may still match the other side.
            (old, new) if old.is_grouping() || new.is_grouping() => {
                self.note_change(Rule::Reshaped, task);
                self.compare_inner_rows(task);
            }
            _ => self.report_change(task),
        }
    }

    fn kinds(&self, task: &Task<'c>) -> Pair<Kind> {
        Pair::from_fn(|side| Kind::of(self.contracts[side], task.members[side].shape))
    }

    fn spelled(&self, task: &Task<'c>) -> Pair<String> {
        Pair::from_fn(|side| self.contracts[side].spell(task.members[side].shape))
    }

    fn atom_counts(&self, task: &Task<'c>) -> Pair<usize> {
        atoms::of_rows(self, &task.members.clone().map(|member| vec![member])).map(|all| all.len())
    }

    /// Both are enums or results.
    fn compare_sums(&mut self, task: &Task<'c>, owner: &Label) {
        let format = self.setting().format;
        let sums = Pair::from_fn(|side| {
            Sum::of(self.contracts[side], task.members[side].shape, owner, format)
        });
        self.compare_variants(&sums, owner, &task.target());
    }

    /// Enters an option, list, set or map that holds one entry.
    fn compare_entries(&mut self, task: &Task<'c>) {
        let entries = task.members.as_ref().map(|member| member.holding(member.shape.children()));
        let siblings = entries.as_ref().map(|entry| members::shapes(entry));
        let is_option = task.members.old.shape.option_content().is_some();
        let inside = task.routes.as_ref().map(|route| {
            if is_option { route.tagged(Tag::index(1)) } else { route.with_one_entry() }
        });
        // No value may pass between a key and what it maps to, so each is a row of its own.
        for (at, members) in entries.zip().enumerate() {
            let routes = Pair::from_fn(|side| inside[side].among(&siblings[side], at));
            self.compare_fills(members.as_ref().map(|member| Holder::Shape(member.shape)), &routes);
            self.compare_rows(members.map(|member| vec![member]), task.label(), &routes);
        }
    }

    /// In arrays of one length, the first entries stand for all.
    fn compare_first_entries(&mut self, task: &Task<'c>) {
        let entries = task.members.as_ref().map(|member| member.holding(member.shape.children()));
        let routes = Pair::from_fn(|side| match task.members[side].shape.form() {
            Form::Product(row) => task.routes[side].with_first(row.shapes[0], row.times),
            _ => task.routes[side].clone(),
        });
        self.queue(&entries, [Pair::default()], &routes, Hindrance::None);
    }

    /// A side that is no grouping counts as a row of one.
    fn compare_inner_rows(&mut self, task: &Task<'c>) {
        let rows = Pair::from_fn(|side| {
            let alone = || vec![Member::unnamed(task.members[side].shape, task.label())];
            self.row_inside(side, &task.members[side]).unwrap_or_else(alone)
        });
        self.compare_rows(rows, task.label(), &task.routes);
    }

    /// Each side as a row of one, if one of them is the other inside a wrapper.
    fn unwrapped(&self, task: &Task<'c>) -> Option<Rows<'c>> {
        let spelled = self.spelled(task);
        Side::BOTH.into_iter().filter(|_| spelled.differs()).find_map(|side| {
            let [content] = <[_; 1]>::try_from(self.row_inside(side, &task.members[side])?).ok()?;
            let is_wrapper = self.contracts[side].spell(content.shape) == spelled[side.other()];
            let mut rows = task.shapes().map(|shape| vec![Member::unnamed(shape, task.label())]);
            rows[side] = vec![content];
            is_wrapper.then_some(rows)
        })
    }

    /// The name of the member's type, and of each type that this only wraps.
    fn wrapped_names(&self, side: Side, member: &Member<'c>) -> Vec<&'c str> {
        let content =
            |member: &Member<'c>| self.row_inside(side, member).filter(|row| row.len() == 1)?.pop();
        let ids = std::iter::successors(Some(member.clone()), content)
            .filter_map(|it| it.shape.type_id());
        ids.map(|id| &*self.contracts[side][id].item.name).collect()
    }

    /// Both are records, or both are enums.
    fn compare_types(&mut self, ids: Pair<TypeId>, task: &Task<'c>) {
        let defs = Pair::from_fn(|side| &self.contracts[side][ids[side]]);
        let (label, names) = (Label::of(&defs.new.item), defs.map(|def| &*def.item.name));
        // Either may be a wrapper that has come with the swap.
        let wrapped = Pair::from_fn(|side| self.wrapped_names(side, &task.members[side]));
        let own = Pair::from_fn(|side| {
            wrapped[side]
                .iter()
                .filter(|name| !wrapped[side.other()].contains(name))
                .collect::<Vec<_>>()
        });
        for (old, new) in own.old.iter().flat_map(|old| own.new.iter().map(move |new| (old, new))) {
            let (label, evidence) = (task.label().clone(), Evidence::Values(task.target()));
            let types = Pair { old: **old, new: **new };
            self.replacements.push(Replacement { types, label, place: self.here, evidence });
        }
        if !self.enter(task.shapes(), &label) {
            return;
        }
        if names.differs() {
            self.note(Rule::Renamed, &label, format!("it stands where `{}` stood", names.old));
        }
        match Pair::from_fn(|side| self.row_inside(side, &task.members[side])).both() {
            Some(rows) => self.compare_rows(rows, &label, &task.routes),
            None => self.compare_sums(task, &label),
        }
    }

    /// `bytes` and `list<u8>` are one type in generated code.
    fn note_respelled_bytes(&mut self, task: &Task<'c>) {
        let shapes = task.shapes().map(Shape::unbounded);
        let is_one_word = shapes.map(|shape| *shape == Shape::Bytes);
        if shapes.old.is_bytes() && shapes.new.is_bytes() && is_one_word.differs() {
            let message = self.describe_change(task);
            self.note(Rule::Reshaped, task.label(), message).breaks_rust = false;
        }
    }

    fn note_change(&mut self, rule: Rule, task: &Task<'c>) -> &mut Finding {
        let message = self.describe_change(task);
        self.note(rule, task.label(), message)
    }

    fn report_change(&mut self, task: &Task<'c>) {
        let mut finding = task.label().finding(Rule::ShapeChanged, self.describe_change(task));
        // In a packed record, a wider number moves all that follows it.
        if let Described::Schema(_) = self.setting().codecs.old.described {
            let Pair { old, new } = self.kinds(task);
            // A string takes every `char` only if it has room for four bytes.
            let has_room = task.shapes().map(|shape| shape.bound().is_none_or(|bound| bound >= 4));
            if old.widens_to(new) && (has_room.new || old == Kind::Pending) {
                (finding.old_to_new, finding.new_to_old) = (Verdict::Safe, Verdict::Refused);
            } else if new.widens_to(old) && (has_room.old || new == Kind::Pending) {
                (finding.old_to_new, finding.new_to_old) = (Verdict::Refused, Verdict::Safe);
            }
        }
        // A list and a set of like entries differ only on a repeat, which no sample is sure to have.
        let entries = Pair::from_fn(|side| {
            task.members[side].shape.children().first().map(|it| self.contracts[side].spell(it))
        });
        let evidence = match self.kinds(task) {
            _ if entries.differs() => Evidence::Values(task.target()),
            Pair { old: Kind::List, new: Kind::Set } => {
                Evidence::Length(Side::Old, task.target(), 2)
            }
            Pair { old: Kind::Set, new: Kind::List } => {
                Evidence::Length(Side::New, task.target(), 2)
            }
            _ => Evidence::Values(task.target()),
        };
        self.report(finding, evidence);
    }

    pub fn describe_change(&self, task: &Task<'c>) -> String {
        let Pair { old, new } = self.spelled(task);
        if old == new {
            format!("`{old}` is now another kind of type")
        } else {
            format!("`{old}` is now `{new}`")
        }
    }
}
