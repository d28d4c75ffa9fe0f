//! Comparing two rows: the members of a struct, variant, tuple or array, in wire order.
//!
//! If both rows hold as many values, the values are paired by position, however they are grouped.
//! If not, the bytes have changed, and members are paired by name to say which ones are at fault.

use std::collections::VecDeque;

use itertools::Itertools;

use super::api_change::ApiChange;
use super::fingerprint;
use super::member::{Member, Members};
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::rule::{Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;

pub type Rows<'c> = Pair<Vec<Member<'c>>>;

impl<'c> Walk<'_, 'c> {
    /// Compares the `rows` inside `holders`.
    pub fn compare_rows(&mut self, holders: &Members<'c>, rows: Rows<'c>) {
        let namesakes = self.namesakes(&rows);
        let starts = rows.as_ref().map(|row| starts(row));
        // A field has moved if none of the values that it covers now are those that it covered.
        let has_moved = |at: &Pair<usize>| {
            let Pair { old, new } =
                Pair::from_fn(|side| starts[side][at[side]]..starts[side][at[side] + 1]);
            !old.is_empty() && !new.is_empty() && (old.end <= new.start || new.end <= old.start)
        };
        if starts.old.last() == starts.new.last() && !namesakes.iter().any(has_moved) {
            self.compare_by_position(holders, rows);
        } else {
            self.compare_by_name(holders, rows, &namesakes);
        }
    }

    /// The positions of the fields that have the same name in both rows and share a format, in the
    /// old row's order.
    fn namesakes(&self, rows: &Rows<'c>) -> Vec<Pair<usize>> {
        let key = |member: &Member<'c>| name(member).map(|name| self.spelling.key(name));
        let mut free = (0..rows.new.len()).into_group_map_by(|new| key(&rows.new[*new]));
        let pairs = rows.old.iter().enumerate().filter_map(|(old, member)| {
            let revisions = free.get_mut(&Some(key(member)?))?;
            let shares_a_format =
                |new: &usize| rows.new[*new].formats.shared_with(member.formats).is_some();
            let new = revisions.remove(revisions.iter().position(shares_a_format)?);
            (member.width > 0 || rows.new[new].width > 0).then_some(Pair { old, new })
        });
        pairs.collect()
    }

    /// Compares rows of the same total width, opening groups until their members pair up.
    fn compare_by_position(&mut self, holders: &Members<'c>, rows: Rows<'c>) {
        let has_bytes = |member: &Member<'c>| member.width > 0;
        let empty = Pair::from_fn(|side| {
            let empty = rows[side].iter().filter(|member| !has_bytes(member));
            empty.map(|it| (name(it), self.contracts[side].spell(it.shape))).collect_vec()
        });
        let mut note = empty.differs().then_some("members that take no bytes differ");
        let mut rows: Pair<VecDeque<_>> =
            rows.map(|row| row.into_iter().filter(has_bytes).collect());
        let is_harmless = self.is_harmless(|walk| {
            while let Some(members) = Pair::from_fn(|side| rows[side].pop_front()).both() {
                if members.as_ref().map(|it| (it.width, it.field.is_some())).differs() {
                    note = Some("the same values are grouped in another way");
                }
                if members.old.width == members.new.width {
                    walk.compare_members(members);
                    continue;
                }
                let wider =
                    if members.old.width > members.new.width { Side::Old } else { Side::New };
                let inner = walk.layouts[wider].open(&members[wider]).into_iter().filter(has_bytes);
                inner.rev().for_each(|member| rows[wider].push_front(member));
                rows[wider.other()].push_front(members[wider.other()].clone());
            }
        });
        let note = note.filter(|_| is_harmless);
        self.note(
            note.map(|it| {
                holders.labels().finding(Rule::Reshaped, it).api(ApiChange::Restructured)
            }),
        );
    }

    /// Compares rows in which members were added, removed, moved or resized.
    fn compare_by_name(
        &mut self,
        holders: &Members<'c>,
        mut rows: Rows<'c>,
        namesakes: &[Pair<usize>],
    ) {
        rows.old.iter_mut().for_each(|member| member.distance.is_beside_a_change = true);
        let members = |at: Pair<usize>| Pair::from_fn(|side| rows[side][at[side]].clone());
        namesakes.iter().for_each(|at| self.compare_members(members(*at)));
        self.report_move(holders, &rows, namesakes);

        // The other members lie in runs between the namesakes, or in one run if those have moved.
        let is_in_order = namesakes.is_sorted_by_key(|at| at.new);
        let ends =
            namesakes.iter().copied().filter(|_| is_in_order).chain([rows.as_ref().map(Vec::len)]);
        for (start, end) in [Pair::default()].into_iter().chain(ends).tuple_windows() {
            let runs = Pair::from_fn(|side| {
                let others = (start[side]..end[side])
                    .filter(|it| namesakes.iter().all(|at| at[side] != *it));
                others
                    .filter(|at| rows[side][*at].width > 0 || rows[side][*at].field.is_none())
                    .collect_vec()
            });
            let run_rows = Pair::from_fn(|side| {
                runs[side].iter().map(|at| rows[side][*at].clone()).collect_vec()
            });
            if is_in_order && !run_rows.as_ref().map(|run| starts(run).pop()).differs() {
                self.compare_by_position(holders, run_rows);
                continue;
            }
            // Unnamed members pair up by position. Named ones do so only if the runs are as long.
            let is_named = run_rows.old.iter().chain(&run_rows.new).any(|it| it.field.is_some());
            let may_pair = is_in_order && (!is_named || runs.old.len() == runs.new.len());
            let paired =
                run_rows.zip().filter(|_| may_pair).map(|it| self.compare_members(it)).count();
            for side in Side::BOTH {
                let unpaired = runs[side][paired..].iter().filter(|at| rows[side][**at].width > 0);
                unpaired.for_each(|at| self.report_unpaired(holders, &rows, side, *at));
            }
        }
    }

    /// Reports the first field, if any, that has changed order with another of one of its formats.
    fn report_move(&mut self, holders: &Members<'c>, rows: &Rows<'c>, namesakes: &[Pair<usize>]) {
        let mut swapped =
            namesakes.iter().tuple_combinations().filter(|(first, second)| second.new < first.new);
        let formats = |at: &Pair<usize>| rows.old[at.old].formats;
        let moved = swapped.find_map(|(first, second)| {
            Some((first, formats(first).shared_with(formats(second))?))
        });
        let Some((at, formats)) = moved else { return };
        let labels = holders.labels().with_added(rows.new[at.new].label.clone());
        let orders = Pair::from_fn(|side| {
            namesakes
                .iter()
                .map(|at| at[side])
                .sorted()
                .filter_map(|at| name(&rows[side][at]))
                .join(", ")
        });
        let message = format!("it was at position {}, and is now at {}", at.old, at.new);
        let finding = labels
            .finding(Rule::FieldMoved, message)
            .change(orders)
            .api(ApiChange::FieldsReordered);
        self.report(finding, Evidence::Values(row_target(holders, rows, formats.current)));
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
        let mut finding = if side == Side::New {
            let name = name(member).map(|name| format!("{name}: ")).unwrap_or_default();
            let shape = self.contracts.new.spell_with_aliases(member.shape);
            let new =
                &*format!("{name}{shape} at position {position}{}", self.describe_formats(member));
            let is_optional = member.field.is_some_and(|field| field.may_be_left_out());
            let finding = holders
                .labels()
                .with_added(member.label.clone())
                .finding(Rule::FieldAdded, "it is new");
            let content =
                fingerprint::of_shape(self.contracts.new, member.shape, member.quantity.measure);
            finding
                .change(Pair { old: "", new })
                .detail(&content)
                .api(ApiChange::FieldAdded { is_optional })
        } else {
            member.label.removed(Rule::FieldRemoved, holders.new.label.span)
        };
        finding.message += &format!(" (position {position})");

        let target = row_target(holders, rows, member.formats.current);
        let shorter = side.other();
        let is_last = position >= rows[shorter].len()
            && rows.as_ref().zip().all(|it| !it.map(name).differs());
        let Some(ignores) = self.payload().ignores_what_follows(&target).filter(|_| is_last) else {
            return self.report(finding, Evidence::Values(target));
        };
        // Nothing follows the member, so no other value is shifted.
        let mut of_writer = Pair::from_fn(|_| Verdict::Refused);
        if ignores[shorter] {
            // Senders of the shorter message may pad it, and the padding would be read as the
            // member.
            of_writer[shorter] = Verdict::Misread;
            of_writer[side] = Verdict::Safe;
        }
        self.report(
            finding.verdicts(of_writer.old, of_writer.new),
            Evidence::WrittenBy(shorter, target),
        );
    }
}

fn name<'c>(member: &Member<'c>) -> Option<&'c str> {
    member.field.map(|field| &*field.item.name)
}

/// How many values lie before each member of `row`, and then the width of the whole row.
fn starts(row: &[Member<'_>]) -> Vec<usize> {
    let mut starts = vec![0];
    row.iter().for_each(|member| starts.push(starts[starts.len() - 1] + member.width));
    starts
}

/// Where the whole `rows` are in messages of `format`.
fn row_target<'c>(holders: &Members<'c>, rows: &Rows<'c>, format: u16) -> Target<'c> {
    let present = rows.as_ref().map(|row| row.iter().filter(|member| member.formats.has(format)));
    Target {
        shapes: present.map(|row| row.map(|it| it.shape).collect()),
        format,
        ..holders.target()
    }
}
