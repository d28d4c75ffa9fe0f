//! Comparing two rows of members.

use super::atoms::Atom;
use super::comparison::{Comparison, Routes, Rows};
use super::members::{self, Label, Member};
use super::moves::folded;
use super::pair::{Pair, Side};
use super::row_edits::{self, RowEdit};
use super::rule::Rule;
use super::witness::Target;

const REGROUPED: &str = "the same values are grouped in another way";

impl<'c> Comparison<'c> {
    pub fn compare_rows(&mut self, rows: Rows<'c>, owner: &Label, routes: &Routes<'c>) {
        match row_edits::classify(self, &rows, owner) {
            RowEdit::InPlace => {
                rows.as_ref().zip().for_each(|members| self.compare_names_and_defaults(members));
                self.queue(&rows, every_position(&rows), routes);
            }
            RowEdit::Regrouped(atoms) => {
                self.note(Rule::Reshaped, owner, REGROUPED);
                self.compare_atoms(atoms, routes);
            }
            RowEdit::Wrapped(unwrapped) => {
                self.note(Rule::Reshaped, owner, REGROUPED);
                self.compare_rows(unwrapped, owner, routes);
            }
            RowEdit::Broken(finding) => {
                let shapes = rows.as_ref().map(|row| Some(members::shapes(row)));
                self.report(*finding, &[Target { routes: routes.clone(), shapes }]);
                // This finding must not hide one inside a member that it leaves alone.
                self.queue(&rows, self.survivors(&rows), routes);
            }
        }
    }

    fn compare_atoms(&mut self, atoms: Pair<Vec<Atom<'c>>>, routes: &Routes<'c>) {
        let rows: Rows<'c> = atoms.map(|atoms| atoms.into_iter().map(|atom| atom.member).collect());
        for members in rows.as_ref().zip() {
            // From `pos_x` to `pos.x`, the name only loses what the grouping now says.
            if let Some(Pair { old, new }) = members.map(|member| member.name().map(folded)).both()
                && !old.ends_with(&new)
                && !new.ends_with(&old)
            {
                self.note_rename(members);
            }
        }
        self.queue(&rows, every_position(&rows), routes);
    }

    fn compare_names_and_defaults(&mut self, members: Pair<&Member<'c>>) {
        if members.map(Member::name).differs() {
            self.note_rename(members);
        }
        let Some(fields) = members.map(|member| member.named_by).both() else { return };
        // The default of a version field is the current format, which has a rule of its own.
        let is_version = |side: Side| {
            self.codecs[side].version_field().is_some_and(|version| version.id == fields[side].id)
        };
        let settings = fields.map(|field| (field.optional, &field.default));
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

    /// The positions of the members that kept their name, or else their position, and their shape.
    fn survivors(&self, rows: &Rows<'c>) -> Vec<Pair<usize>> {
        let find = |old: usize| {
            let new = match rows.old[old].name() {
                None => Some(old).filter(|at| *at < rows.new.len()),
                name => rows.new.iter().position(|member| member.name() == name),
            }?;
            let at = Pair { old, new };
            let spelled =
                Pair::from_fn(|side| self.contracts[side].spell(rows[side][at[side]].shape));
            (!spelled.differs()).then_some(at)
        };
        (0..rows.old.len()).filter_map(find).collect()
    }
}

/// For rows of the same length.
fn every_position(rows: &Rows<'_>) -> impl Iterator<Item = Pair<usize>> + use<> {
    (0..rows.old.len()).map(|at| Pair { old: at, new: at })
}
