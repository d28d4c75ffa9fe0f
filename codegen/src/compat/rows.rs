//! Comparing two rows: the members of a struct, variant, tuple or array, in wire order.
//!
//! If both rows hold as many values, the values are paired by position, however they are grouped.
//! If not, the bytes have changed, and members are paired by name to say which ones are at fault.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use super::api_change::ApiChange;
use super::finding::Finding;
use super::member::{Member, Obstacle};
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::rule::{Rule, Verdict};
use super::walk::{Members, Walk, labels, target};
use super::witness::Evidence;

pub type Rows<'c> = Pair<Vec<Member<'c>>>;

impl<'c> Walk<'_, 'c> {
    /// Compares the `rows` inside `holders`.
    pub fn compare_rows(&mut self, holders: &Members<'c>, rows: Rows<'c>) {
        let empty = Pair::from_fn(|side| {
            let empty = rows[side].iter().filter(|member| member.width == 0);
            empty.map(|it| (name(it), self.contracts[side].spell(it.shape))).collect::<Vec<_>>()
        });
        let namesakes = self.namesakes(&rows);
        let starts = rows.as_ref().map(|row| starts(row));
        let overlap = |at: &Pair<usize>| {
            Side::BOTH
                .iter()
                .all(|&side| starts[side][at[side]] < starts[side.other()][at[side.other()] + 1])
        };
        let is_empty =
            |at: &Pair<usize>| rows.old[at.old].width == 0 || rows.new[at.new].width == 0;
        let lines_up = starts.old.last() == starts.new.last()
            && namesakes.iter().all(|at| is_empty(at) || overlap(at));
        if !lines_up {
            return self.compare_by_name(holders, &rows, &namesakes);
        }
        if self.is_harmless(|walk| walk.compare_by_position(holders, rows)) && empty.differs() {
            let finding =
                Finding::new(Rule::Reshaped, labels(holders), "members that take no bytes differ");
            self.note(finding.with_api(ApiChange::Restructured));
        }
    }

    /// The positions of the fields that have the same name in both rows and share a format, in the
    /// old row's order.
    fn namesakes(&self, rows: &Rows<'c>) -> Vec<Pair<usize>> {
        let key = |member: &Member<'c>| name(member).map(|name| self.spelling.key(name));
        let mut free = HashMap::<_, Vec<_>>::new();
        for (position, member) in rows.new.iter().enumerate() {
            free.entry(key(member)).or_default().push(position);
        }
        let pairs = rows.old.iter().enumerate().filter_map(|(old, member)| {
            let revisions = free.get_mut(&Some(key(member)?))?;
            let found = revisions.iter().position(|new| share_a_format(member, &rows.new[*new]))?;
            let new = revisions.remove(found);
            (member.width > 0 || rows.new[new].width > 0).then_some(Pair { old, new })
        });
        pairs.collect()
    }

    /// Compares rows of the same total width, opening groups until their members pair up.
    fn compare_by_position(&mut self, holders: &Members<'c>, rows: Rows<'c>) {
        let has_bytes = |member: &Member<'c>| member.width > 0;
        let mut rows = rows.map(|row| row.into_iter().filter(has_bytes).collect::<VecDeque<_>>());
        let mut is_regrouped = false;
        let is_harmless = self.is_harmless(|walk| {
            while let Some(members) = Pair::from_fn(|side| rows[side].pop_front()).both() {
                let wider = match members.old.width.cmp(&members.new.width) {
                    Ordering::Greater => Side::Old,
                    Ordering::Less => Side::New,
                    Ordering::Equal => {
                        is_regrouped |= members.as_ref().map(|it| it.field.is_some()).differs();
                        walk.compare_members(members);
                        continue;
                    }
                };
                is_regrouped = true;
                let inner = walk.layouts[wider].open(&members[wider]).into_iter().filter(has_bytes);
                inner.rev().for_each(|member| rows[wider].push_front(member));
                rows[wider.other()].push_front(members[wider.other()].clone());
            }
        });
        if is_regrouped && is_harmless {
            let message = "the same values are grouped in another way";
            self.note(
                Finding::new(Rule::Reshaped, labels(holders), message)
                    .with_api(ApiChange::Restructured),
            );
        }
    }

    /// Compares rows in which members were added, removed, moved or resized.
    fn compare_by_name(
        &mut self,
        holders: &Members<'c>,
        rows: &Rows<'c>,
        namesakes: &[Pair<usize>],
    ) {
        let member = |side: Side, position: usize| {
            let mut member = rows[side][position].clone();
            member.distance.obstacle = member.distance.obstacle.max(Obstacle::OtherChange);
            member
        };
        for at in namesakes {
            self.compare_members(Pair::from_fn(|side| member(side, at[side])));
        }
        if !namesakes.is_sorted_by_key(|at| at.new) {
            self.report_move(holders, rows, namesakes);
            // With no common order, the other members cannot be paired by position.
            for side in Side::BOTH {
                let others =
                    (0..rows[side].len()).filter(|it| namesakes.iter().all(|at| at[side] != *it));
                others.for_each(|position| self.report_unpaired(holders, rows, side, position));
            }
            return;
        }
        // Compare each run of members that lies between two namesakes.
        let mut start = Pair::<usize>::default();
        for end in namesakes.iter().copied().chain([rows.as_ref().map(Vec::len)]) {
            let positions = Pair::from_fn(|side| {
                let matters =
                    |at: &usize| rows[side][*at].width > 0 || rows[side][*at].field.is_none();
                (start[side]..end[side]).filter(matters).collect::<Vec<_>>()
            });
            start = end.map(|position| position + 1);
            let runs: Rows<'c> =
                Pair::from_fn(|side| positions[side].iter().map(|at| member(side, *at)).collect());
            if !runs.as_ref().map(|run| starts(run).pop()).differs() {
                self.compare_by_position(holders, runs);
                continue;
            }
            let counts = runs.as_ref().map(Vec::len);
            let is_named = runs.old.iter().chain(&runs.new).any(|it| it.field.is_some());
            let paired = if is_named && counts.differs() { 0 } else { counts.old.min(counts.new) };
            runs.zip().take(paired).for_each(|members| self.compare_members(members));
            for side in Side::BOTH {
                positions[side][paired..]
                    .iter()
                    .for_each(|at| self.report_unpaired(holders, rows, side, *at));
            }
        }
    }

    /// Reports the first field that has changed places with another field of one of its formats.
    fn report_move(&mut self, holders: &Members<'c>, rows: &Rows<'c>, namesakes: &[Pair<usize>]) {
        let moved = namesakes.iter().enumerate().find_map(|(index, at)| {
            let mut overtaking = namesakes[index..].iter().filter(|later| later.new < at.new);
            let format = overtaking.find_map(|later| {
                rows.old[at.old].formats.shared_with(rows.old[later.old].formats)
            })?;
            Some((at, format.current))
        });
        let Some((at, format)) = moved else { return };
        let member = &rows.new[at.new];
        let message = format!(
            "`{}` was at position {}, and is now at {}",
            name(member).unwrap_or_default(),
            at.old,
            at.new
        );
        let orders = Pair::from_fn(|side| {
            let kept = rows[side]
                .iter()
                .enumerate()
                .filter(|(it, _)| namesakes.iter().any(|at| at[side] == *it));
            kept.filter_map(|(_, member)| name(member)).collect::<Vec<_>>().join(", ")
        });
        let finding = Finding::new(
            Rule::FieldMoved,
            Pair { old: &holders.old.label, new: &member.label },
            message,
        );
        let evidence = Evidence::Names(row_target(holders, rows, format));
        self.report(finding.with_change(orders).with_api(ApiChange::FieldsReordered), evidence);
    }

    /// Reports the member at `position`, which only the row of `side` has.
    fn report_unpaired(
        &mut self,
        holders: &Members<'c>,
        rows: &Rows<'c>,
        side: Side,
        position: usize,
    ) {
        let member = &rows[side][position];
        if member.width == 0 {
            return;
        }
        let shape = self.contracts[side].spell_with_aliases(member.shape);
        let mut change = Pair::<String>::default();
        let mut finding = if side == Side::New {
            let named = name(member).map(|name| format!("{name}: ")).unwrap_or_default();
            change.new =
                format!("{named}{shape} at position {position}{}", self.describe_formats(member));
            let labels = Pair { old: &holders.old.label, new: &member.label };
            let is_optional = member.field.is_some_and(|field| field.may_be_left_out());
            Finding::new(Rule::FieldAdded, labels, format!("it is new, at position {position}"))
                .with_api(ApiChange::FieldAdded { is_optional })
        } else {
            change.old = shape;
            let message = format!("it is removed from position {position}");
            Finding::removed(Rule::FieldRemoved, &member.label, holders.new.label.span, message)
        };
        finding = finding.with_change(change);

        let target = row_target(holders, rows, member.formats.current);
        let shorter = side.other();
        let is_at_the_end = position >= rows[shorter].len()
            && rows.as_ref().zip().all(|it| !it.map(name).differs());
        let Some(ignores) = self.payload().ignores_what_follows(&target).filter(|_| is_at_the_end)
        else {
            return self.report(finding, Evidence::Values(target));
        };
        // Nothing follows the member, so no other value is shifted.
        let mut of_writer = Pair::from_fn(|_| Verdict::Refused);
        if ignores[shorter] {
            // Senders of the shorter message may pad it, and the padding would be read as the member.
            of_writer[shorter] = Verdict::Misread;
            of_writer[side] = Verdict::Safe;
        }
        self.report(
            finding.with_verdicts(of_writer.old, of_writer.new),
            Evidence::WrittenBy(shorter, target),
        );
    }
}

fn name<'c>(member: &Member<'c>) -> Option<&'c str> {
    member.field.map(|field| &*field.item.name)
}

fn share_a_format(first: &Member<'_>, second: &Member<'_>) -> bool {
    first.formats.shared_with(second.formats).is_some()
}

/// How many values lie before each member of `row`, and then the width of the whole row.
fn starts(row: &[Member<'_>]) -> Vec<usize> {
    let ends = row.iter().scan(0, |end, member| {
        *end += member.width;
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

/// Where the whole `rows` are in messages of `format`.
fn row_target<'c>(holders: &Members<'c>, rows: &Rows<'c>, format: u16) -> Target<'c> {
    let shapes = rows
        .as_ref()
        .map(|row| row.iter().filter(|it| it.formats.has(format)).map(|it| it.shape).collect());
    Target { shapes, format, ..target(holders) }
}
