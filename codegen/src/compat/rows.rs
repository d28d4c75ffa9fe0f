//! Comparing two rows of members.

use super::atoms::Atom;
use super::comparison::{Comparison, Hindrance, Rows};
use super::finding::Finding;
use super::meaning;
use super::members::{self, Label, Member};
use super::moves::folded;
use super::pair::{Pair, Side};
use super::row_edits::{self, RowEdit};
use super::rule::{Rule, Verdict};
use super::setting::Routes;
use super::witness::{Evidence, Target};
use crate::contract::{Envelope, Field};

const REGROUPED: &str = "the same values are grouped in another way";

impl<'c> Comparison<'c> {
    pub fn compare_rows(&mut self, rows: Rows<'c>, owner: &Label, routes: &Routes<'c>) {
        let rows = self.without_empty_members(rows, owner);
        match row_edits::classify(self, &rows, owner) {
            RowEdit::InPlace => {
                rows.as_ref().zip().for_each(|members| self.compare_names_and_defaults(members));
                self.queue(&rows, every_position(&rows), routes, Hindrance::None);
            }
            RowEdit::Regrouped(atoms) => {
                self.note(Rule::Reshaped, owner, REGROUPED);
                self.compare_atoms(atoms, routes);
            }
            RowEdit::Wrapped(unwrapped) => {
                self.note(Rule::Reshaped, owner, REGROUPED);
                self.compare_rows(unwrapped, owner, routes);
            }
            RowEdit::Broken(finding) => self.report_row(*finding, &rows, routes),
            RowEdit::TakenOver { atoms, from } => {
                let finding = self.takeover((*atoms).as_ref(), &format!("position {from}"));
                self.report_row(finding, &rows, routes);
            }
        }
    }

    /// Members that take no bytes may come, go and move as they like.
    fn without_empty_members(&mut self, rows: Rows<'c>, owner: &Label) -> Rows<'c> {
        let (contracts, format) = (self.contracts, self.setting().format);
        let is_empty = |side, member: &Member<'c>| contracts[side].is_empty(member.shape, format);
        // One that takes bytes on the other side stays, so that what it gained or lost is blamed.
        let takes_bytes_opposite = |side: Side, at: usize, member: &Member<'c>| {
            let others = &rows[side.other()];
            let twin = match member.name() {
                None => others.get(at).filter(|_| others.len() == rows[side].len()),
                name => others.iter().find(|other| other.name() == name),
            };
            twin.is_some_and(|twin| twin.name() == member.name() && !is_empty(side.other(), twin))
        };
        let mut dropped = Pair::<Vec<_>>::default();
        let kept = Pair::from_fn(|side| {
            let mut kept = Vec::new();
            for (at, member) in rows[side].iter().enumerate() {
                if is_empty(side, member) && !takes_bytes_opposite(side, at, member) {
                    dropped[side].push((member.name(), contracts[side].spell(member.shape)));
                } else {
                    kept.push(member.clone());
                }
            }
            kept
        });
        if dropped.differs() {
            self.note(Rule::Reshaped, owner, "members that take no bytes differ");
        }
        kept
    }

    /// The finding that the new atom's names have come `from` elsewhere.
    pub fn takeover(&mut self, atoms: Pair<&Atom<'c>>, from: &str) -> Finding {
        self.moved_types.extend(atoms.old.types().chain(atoms.new.types()));
        let Pair { old, new } = Pair::from_fn(|side| atoms[side].describe(self.contracts[side]));
        let message = format!("{new} is now where {old} was, and comes from {from}");
        atoms.new.member.label.finding(Rule::FieldMoved, message)
    }

    fn report_row(&mut self, mut finding: Finding, rows: &Rows<'c>, routes: &Routes<'c>) {
        // The witness is about the members that differ, unless the edit lies deeper than them.
        let is_kept = |members: Pair<&Member<'c>>| {
            let spelled = Pair::from_fn(|side| self.contracts[side].spell(members[side].shape));
            !members.map(Member::name).differs() && !spelled.differs()
        };
        let mut edited = rows.as_ref().map(Vec::as_slice).differing(is_kept);
        if edited.old.is_empty() && edited.new.is_empty() {
            edited = rows.as_ref().map(|row| 0..row.len());
        }
        let shapes = rows.as_ref().map(|row| members::shapes(row));
        let target = Target {
            routes: Pair::from_fn(|side| routes[side].across(&shapes[side], edited[side].clone())),
            shapes: Pair::from_fn(|side| shapes[side][edited[side].clone()].to_vec()),
        };
        // Where members come or go at the very end, nothing after them is shifted.
        let shorter = Side::BOTH.into_iter().find(|side| edited[*side].start == rows[*side].len());
        let evidence = match shorter.zip(self.setting().open_end(routes)) {
            Some((shorter, ignores)) if finding.rule != Rule::FieldMoved => {
                let mut of_writer = Pair::from_fn(|_| Verdict::Refused);
                if ignores[shorter] {
                    // Its senders may pad, and the longer side would take that for the members.
                    of_writer[shorter] = Verdict::Misread;
                    of_writer[shorter.other()] = Verdict::Safe;
                }
                (finding.old_to_new, finding.new_to_old) = (of_writer.old, of_writer.new);
                Evidence::WrittenBy(shorter, target)
            }
            _ => Evidence::Values(target),
        };
        self.report(finding, evidence);
        // This finding must not hide one inside a member that it leaves alone.
        self.queue(rows, self.survivors(rows), routes, Hindrance::BesideAChange);
    }

    fn compare_atoms(&mut self, atoms: Pair<Vec<Atom<'c>>>, routes: &Routes<'c>) {
        let rows: Rows<'c> =
            atoms.as_ref().map(|atoms| atoms.iter().map(|atom| atom.member.clone()).collect());
        self.note_replaced_wrappers(&atoms, &rows, routes);
        for members in rows.as_ref().zip() {
            // From `pos_x` to `pos.x`, the name only loses what the grouping now says.
            if let Some(Pair { old, new }) = members.map(|member| member.name().map(folded)).both()
                && !old.ends_with(&new)
                && !new.ends_with(&old)
            {
                self.note_rename(members);
            }
        }
        self.queue(&rows, every_position(&rows), routes, Hindrance::None);
    }

    fn compare_names_and_defaults(&mut self, members: Pair<&Member<'c>>) {
        if members.map(Member::name).differs() {
            self.note_rename(members);
        }
        let Some(fields) = members.map(|member| member.named_by).both() else { return };
        // The default of a version field is the current format, which has a rule of its own.
        let is_version = |side: Side| {
            self.setting().codecs[side]
                .version_field()
                .is_some_and(|version| version.id == fields[side].id)
        };
        let settings = Pair::from_fn(|side| {
            let Field { optional, default, shape, .. } = fields[side];
            let meaning =
                |default| meaning::of(self.contracts[side], shape, default, Envelope::ALL);
            (optional, default.as_ref().map(meaning))
        });
        if settings.differs() && !Side::BOTH.into_iter().any(is_version) {
            let message = "its `optional` or `default` differs";
            let finding = self.note(Rule::DefaultChanged, &members.new.label, message);
            // Builders take the fields that are not optional.
            finding.breaks_rust = fields.map(|field| field.optional).differs();
        }
    }

    fn note_rename(&mut self, Pair { old, new }: Pair<&Member<'c>>) {
        let message =
            old.name().map_or("it had no name".into(), |name| format!("it was called `{name}`"));
        self.note(Rule::Renamed, &new.label, message);
    }

    /// The positions of the members that kept their name, or else their position and their shape.
    fn survivors(&self, rows: &Rows<'c>) -> Vec<Pair<usize>> {
        let find = |old: usize| {
            let new = match rows.old[old].name() {
                None => Some(old).filter(|at| *at < rows.new.len()),
                name => rows.new.iter().position(|member| member.name() == name),
            }?;
            let at = Pair { old, new };
            let spelled =
                Pair::from_fn(|side| self.contracts[side].spell(rows[side][at[side]].shape));
            (rows.old[old].name().is_some() || !spelled.differs()).then_some(at)
        };
        (0..rows.old.len()).filter_map(find).collect()
    }
}

/// For rows of the same length.
pub fn every_position(rows: &Rows<'_>) -> impl Iterator<Item = Pair<usize>> + use<> {
    (0..rows.old.len()).map(|at| Pair { old: at, new: at })
}
