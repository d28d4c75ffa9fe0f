//! Working out which edit turned one row of members into another.

use std::collections::HashSet;

use super::atoms::{self, Atom, name_change};
use super::comparison::{Comparison, Rows};
use super::finding::Finding;
use super::members::{Label, Member};
use super::moves::{self, Among, Move, folded};
use super::pair::{Pair, Side};
use super::rule::Rule;

pub enum RowEdit<'c> {
    /// Each member has its counterpart at its own position.
    InPlace,
    /// The members do not match, but these atoms do.
    Regrouped(Pair<Vec<Atom<'c>>>),
    /// One side has its row inside a single member. These are the rows without that wrapper.
    Wrapped(Rows<'c>),
    /// Members are added, removed or moved.
    Broken(Box<Finding>),
    /// Names have passed to the position of these atoms from another.
    TakenOver { atoms: Box<Pair<Atom<'c>>>, from: usize },
}

/// Takes the first explanation that fits. The order matters: each rung says why it comes there.
pub fn classify<'c>(comparison: &Comparison<'c>, rows: &Rows<'c>, owner: &Label) -> RowEdit<'c> {
    // A lone member has nothing to be grouped or swapped with, so it need not be split.
    let is_lone = rows.old.len() == 1 && rows.new.len() == 1;
    let edit = Edit {
        comparison,
        rows,
        atoms: if is_lone { Pair::default() } else { atoms::of_rows(comparison, rows) },
        identities: Pair::from_fn(|side| {
            rows[side].iter().map(|member| member.identity(comparison.contracts[side])).collect()
        }),
    };
    let broken = |finding| RowEdit::Broken(Box::new(finding));
    let has_as_many_atoms = edit.atoms.old.len() == edit.atoms.new.len();
    // Each member holds as many atoms as the one at its position on the other side.
    let is_grouped_alike =
        has_as_many_atoms && edit.atom_pairs().all(|atoms| atoms.old.origin == atoms.new.origin);
    let has_other_grouping = has_as_many_atoms && !is_grouped_alike;

    // Regrouping changes how many members there are but not the bytes, so it comes before any
    // count. It must not hide a swap, as from `min_x, max_x` to `max.x, min.x`.
    if has_other_grouping && !edit.has_value_between_kept_fields() {
        return edit.takeover_among_atoms().unwrap_or(RowEdit::Regrouped(edit.atoms));
    }
    // A wrapper is no change, whatever else happens inside it. Counting members first would blame
    // the wrapper, and not the field that was added with it.
    if let Some(unwrapped) = edit.without_wrapper() {
        return RowEdit::Wrapped(unwrapped);
    }
    // One more or fewer shifts all that follow it, so this comes before looking for moves.
    if rows.as_ref().map(Vec::len).differs() {
        return broken(edit.added_or_removed(owner));
    }
    // A name that turns up elsewhere has moved, even if the shapes still match.
    if let Some(finding) = edit.displaced_member() {
        return broken(finding);
    }
    // Every name is in place or new by now. A swap can still hide deeper down, or behind two
    // renames. Atoms can show that only where they pair up.
    if is_grouped_alike
        && let Some(swap) = edit.traded_names().or_else(|| edit.traded_formats().map(broken))
    {
        return swap;
    }
    RowEdit::InPlace
}

/// Two rows, and what the questions about them have in common.
struct Edit<'a, 'c> {
    comparison: &'a Comparison<'c>,
    rows: &'a Rows<'c>,
    atoms: Pair<Vec<Atom<'c>>>,
    identities: Pair<Vec<Option<String>>>,
}

impl<'c> Edit<'_, 'c> {
    fn atom_pairs(&self) -> impl Iterator<Item = Pair<&Atom<'c>>> {
        self.atoms.as_ref().zip()
    }

    /// Whether a value has passed between two fields that both remain, which no regrouping does.
    fn has_value_between_kept_fields(&self) -> bool {
        let names: Pair<Vec<_>> = self
            .rows
            .as_ref()
            .map(|row| row.iter().map(|member| member.name().map(folded)).collect());
        let all: Pair<HashSet<_>> = names.as_ref().map(|names| names.iter().flatten().collect());
        self.atom_pairs().any(|atoms| {
            let origins = Pair::from_fn(|side| names[side][atoms[side].origin].as_ref()).both();
            origins.is_some_and(|Pair { old, new }| {
                old != new && all.new.contains(old) && all.old.contains(new)
            })
        })
    }

    fn takeover_among_atoms(&self) -> Option<RowEdit<'c>> {
        let changes = self.atom_pairs().enumerate().map(|(at, atoms)| {
            name_change(self.comparison.contracts.old, (at, Among::Siblings), [atoms].into_iter())
        });
        let Move { from, to } = moves::first_takeover(&changes.collect::<Vec<_>>())?;
        Some(taken_over(self.atoms.as_ref().map(|atoms| &atoms[to]), from))
    }

    fn without_wrapper(&self) -> Option<Rows<'c>> {
        let (rows, contracts) = (self.rows, self.comparison.contracts);
        let is_alone = |side: &Side| rows[*side].len() == 1 && rows[side.other()].len() > 1;
        let side = Side::BOTH.into_iter().find(is_alone)?;
        let (wrapper, others) = (&rows[side][0], &rows[side.other()]);
        // If the other side has it too, it is no wrapper, but the one member that remains.
        let is_twin = |other: &Member<'c>| {
            let (own, theirs) = (contracts[side], contracts[side.other()]);
            other.spell(theirs) == wrapper.spell(own)
                || theirs.spell(other.shape) == own.spell(wrapper.shape)
        };
        if others.iter().any(is_twin) {
            return None;
        }
        let mut unwrapped = rows.clone();
        unwrapped[side] = self.comparison.row_inside(side, wrapper)?;
        Some(unwrapped)
    }

    fn added_or_removed(&self, owner: &Label) -> Finding {
        let Pair { old, new } = self.rows.as_ref().map(Vec::len);
        let longer = if new > old { Side::New } else { Side::Old };
        // Blame the first member that the shorter row lacks, or else the first past its end.
        let kept: HashSet<_> = self.identities[longer.other()].iter().collect();
        let is_odd = |identity: &Option<String>| identity.is_some() && !kept.contains(identity);
        let odd = self.identities[longer].iter().position(is_odd).unwrap_or(old.min(new));
        let label = &self.rows[longer][odd].label;

        let fields = if old == 1 { "field" } else { "fields" };
        let message = format!("`{}` had {old} {fields} on the wire, and now has {new}", owner.path);
        match longer {
            Side::New => label.finding(Rule::FieldAdded, message),
            // Its own span is in the old file.
            Side::Old => {
                Label { span: owner.span, ..label.clone() }.finding(Rule::FieldRemoved, message)
            }
        }
    }

    fn displaced_member(&self) -> Option<Finding> {
        let Move { from, to } = moves::first_displaced(&self.identities)?;
        let name = self.identities.new[to].as_deref().unwrap_or_default();
        let message = format!("`{name}` was at position {from}, and is now at {to}");
        Some(self.rows.new[to].label.finding(Rule::FieldMoved, message))
    }

    /// Names that go round between members, each of which would pass for a rename by itself.
    fn traded_names(&self) -> Option<RowEdit<'c>> {
        let pairs: Vec<_> = self.atom_pairs().collect();
        let by_origin = pairs.chunk_by(|a, b| a.old.origin == b.old.origin);
        let changes = by_origin.map(|held| {
            name_change(
                self.comparison.contracts.old,
                (held[0].old.origin, Among::Siblings),
                held.iter().copied(),
            )
        });
        let Move { from, to } = moves::first_trade(&changes.collect::<Vec<_>>())?;
        let mut renamed = pairs.iter().filter(|atoms| atoms.old.names != atoms.new.names);
        Some(taken_over(*renamed.find(|atoms| atoms.old.origin == to)?, from))
    }

    /// A swap whose other half lies in another format, and so is in neither row.
    fn traded_formats(&self) -> Option<Finding> {
        let Pair { old, new } = self.rows.as_ref().zip().find(|Pair { old, new }| {
            old.name() != new.name() && old.has_sibling(new.name()) && new.has_sibling(old.name())
        })?;
        let message = format!("it has changed formats with `{}`", old.name()?);
        Some(new.label.finding(Rule::FieldMoved, message))
    }
}

fn taken_over<'c>(atoms: Pair<&Atom<'c>>, from: usize) -> RowEdit<'c> {
    RowEdit::TakenOver { atoms: Box::new(atoms.map(Atom::clone)), from }
}
