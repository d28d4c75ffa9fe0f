//! Comparing two rows of members: the fields of a struct or variant, or the parts of a tuple.

use std::array::from_fn;
use std::collections::HashSet;

use super::Both;
use super::finding::{Finding, Rule};
use super::members::{self, Label, Leaf, Member};
use super::moves::{self, Shift, folded};
use super::walk::{Routes, Walk, finding};
use super::witness::Place;

type Rows<'c> = Both<Vec<Member<'c>>>;
type Leaves<'c> = Both<Vec<Leaf<'c>>>;

const REGROUPED: &str = "the same values are grouped in another way";

impl<'c> Walk<'c> {
    pub fn rows(&mut self, rows: Rows<'c>, owner: &Label, routes: &Routes<'c>) {
        let leaves: Leaves<'c> =
            from_fn(|side| members::leaves(self.contracts[side], &rows[side], self.format));
        let names: Both<Vec<_>> = from_fn(|side| {
            rows[side].iter().map(|member| member.identity(self.contracts[side])).collect()
        });
        let is_as_wide = leaves[0].len() == leaves[1].len();
        let is_grouped_alike = is_as_wide && pairs(&leaves).all(|[a, b]| a.holder == b.holder);

        let change = if is_as_wide && !is_grouped_alike && !crosses_over(&rows, &leaves) {
            let shifts = pairs(&leaves).enumerate().map(|(at, pair)| shift(at, [pair]));
            match moves::first_takeover(&shifts.collect::<Vec<_>>()) {
                Some([from, to]) => self.took_over([&leaves[0][to], &leaves[1][to]], from),
                None => return self.regrouped(leaves, owner, routes),
            }
        } else if let Some(rows) = self.unwrapped(&rows) {
            self.note(Rule::Reshaped, owner, REGROUPED.into());
            return self.rows(rows, owner, routes);
        } else if rows[0].len() != rows[1].len() {
            resized(&rows, &names, owner)
        } else if let Some([from, to]) = moves::first_moved(&names) {
            let name = names[1][to].as_deref().unwrap_or_default();
            let message = format!("`{name}` was at position {from}, and is now at {to}");
            finding(Rule::FieldMoved, &rows[1][to].label, message)
        } else if let Some(change) = is_grouped_alike.then(|| self.traded(&rows, &leaves)).flatten()
        {
            change
        } else {
            rows[0].iter().zip(&rows[1]).for_each(|(old, new)| self.names_and_defaults(old, new));
            return self.enter(&rows, (0..rows[0].len()).map(|at| [at, at]), routes);
        };
        let shapes = rows.each_ref().map(|row| Some(members::shapes(row)));
        self.report(change, &[Place { routes: routes.clone(), shapes }]);
        self.enter(&rows, self.survivors(&rows), routes);
    }

    fn regrouped(&mut self, leaves: Leaves<'c>, owner: &Label, routes: &Routes<'c>) {
        self.note(Rule::Reshaped, owner, REGROUPED.into());
        for [old, new] in pairs(&leaves).map(|pair| pair.map(|leaf| &leaf.member)) {
            if let [Some(before), Some(after)] = [old, new].map(|member| member.name().map(folded))
                && !before.ends_with(&after)
                && !after.ends_with(&before)
            {
                self.note(Rule::Renamed, &new.label, former_name(old));
            }
        }
        let rows: Rows<'c> = leaves.map(|side| side.into_iter().map(|leaf| leaf.member).collect());
        self.enter(&rows, (0..rows[0].len()).map(|at| [at, at]), routes);
    }

    /// The rows without a wrapper that only one has: it is no change, whatever happens inside it.
    fn unwrapped(&self, rows: &Rows<'c>) -> Option<Rows<'c>> {
        let side = (0..2).find(|side| rows[*side].len() == 1 && rows[1 - side].len() > 1)?;
        let spelled = |side: usize, member: &Member<'c>| {
            member.name().map_or_else(|| self.contracts[side].spell(member.shape), String::from)
        };
        let (only, mut rows) = (&rows[side][0], rows.clone());
        if rows[1 - side].iter().any(|other| spelled(1 - side, other) == spelled(side, only)) {
            return None;
        }
        rows[side] = members::inside(self.contracts[side], only, self.format)?;
        Some(rows)
    }

    /// A swap that keeps the grouping, and would pass for renames if each were seen alone.
    fn traded(&self, rows: &Rows<'c>, leaves: &Leaves<'c>) -> Option<Finding> {
        let pairs: Vec<_> = pairs(leaves).collect();
        let by_holder = pairs.chunk_by(|a, b| a[0].holder == b[0].holder);
        let shifts = by_holder.map(|group| shift(group[0][0].holder, group.iter().copied()));
        if let Some([from, to]) = moves::first_trade(&shifts.collect::<Vec<_>>()) {
            let is_changed = |[old, new]: &&Both<&Leaf<'c>>| old.names != new.names;
            let pair = pairs.iter().filter(is_changed).find(|[old, _]| old.holder == to)?;
            return Some(self.took_over(*pair, from));
        }
        // The other half of the swap may lie in another format.
        let (old, new) = rows[0].iter().zip(&rows[1]).find(|(old, new)| {
            old.name() != new.name() && old.has_sibling(new.name()) && new.has_sibling(old.name())
        })?;
        let message = format!("it has changed formats with `{}`", old.name()?);
        Some(finding(Rule::FieldMoved, &new.label, message))
    }

    fn took_over(&self, pair: Both<&Leaf<'c>>, from: usize) -> Finding {
        let [old, new] = from_fn(|side| pair[side].describe(self.contracts[side]));
        let message = format!("{new} is now where {old} was, and comes from position {from}");
        finding(Rule::FieldMoved, &pair[1].member.label, message)
    }

    /// The positions of the members that kept their name and shape, whose types may have changed too.
    fn survivors(&self, rows: &Rows<'c>) -> Vec<Both<usize>> {
        let spelled = |side: usize, at: usize| self.contracts[side].spell(rows[side][at].shape);
        let find = |from: usize| {
            let to = match rows[0][from].name() {
                None => Some(from).filter(|at| *at < rows[1].len()),
                name => rows[1].iter().position(|new| new.name() == name),
            }?;
            (spelled(0, from) == spelled(1, to)).then_some([from, to])
        };
        (0..rows[0].len()).filter_map(find).collect()
    }

    fn names_and_defaults(&mut self, old: &Member<'c>, new: &Member<'c>) {
        if old.name() != new.name() {
            self.note(Rule::Renamed, &new.label, former_name(old));
        }
        let (Some(before), Some(after)) = (old.field, new.field) else { return };
        let is_version = |side: usize| {
            let version = self.codecs[side].version_field();
            version.is_some_and(|field| field.id == [before, after][side].id)
        };
        if (before.optional, &before.default) != (after.optional, &after.default)
            && !(0..2).any(is_version)
        {
            let message = "its `optional` or `default` differs".into();
            let finding = finding(Rule::DefaultChanged, &new.label, message);
            let breaks_rust = before.optional != after.optional;
            self.report(Finding { breaks_rust, ..finding }, &[]);
        }
    }
}

fn pairs<'a, 'c>([old, new]: &'a Leaves<'c>) -> impl Iterator<Item = Both<&'a Leaf<'c>>> {
    old.iter().zip(new).map(Both::from)
}

fn shift<'a>(position: usize, pairs: impl IntoIterator<Item = Both<&'a Leaf<'a>>>) -> Shift {
    Shift::new(position, pairs.into_iter().map(|pair| pair.map(|leaf| &*leaf.names)))
}

/// Whether a value has passed between two fields that both remain, which no regrouping does.
fn crosses_over(rows: &Rows<'_>, leaves: &Leaves<'_>) -> bool {
    let names: Both<Vec<_>> =
        from_fn(|side| rows[side].iter().map(|member| member.name().map(folded)).collect());
    let all: Both<HashSet<_>> = from_fn(|side| names[side].iter().flatten().collect());
    pairs(leaves).any(|[old, new]| match (&names[0][old.holder], &names[1][new.holder]) {
        (Some(old), Some(new)) => old != new && all[1].contains(old) && all[0].contains(new),
        _ => false,
    })
}

fn resized(rows: &Rows<'_>, names: &Both<Vec<Option<String>>>, owner: &Label) -> Finding {
    let [before, after] = rows.each_ref().map(Vec::len);
    let (longer, rule) =
        if after > before { (1, Rule::FieldAdded) } else { (0, Rule::FieldRemoved) };
    let kept: HashSet<_> = names[1 - longer].iter().collect();
    let odd = names[longer].iter().position(|name| name.is_some() && !kept.contains(name));
    let odd = &rows[longer][odd.unwrap_or(before.min(after))].label;
    let label =
        Label { path: odd.path.clone(), span: if longer == 1 { odd.span } else { owner.span } };
    let fields = if before == 1 { "field" } else { "fields" };
    let message =
        format!("`{}` had {before} {fields} on the wire, and now has {after}", owner.path);
    finding(rule, &label, message)
}

fn former_name(old: &Member<'_>) -> String {
    old.name().map_or("it had no name".into(), |name| format!("it was called `{name}`"))
}
