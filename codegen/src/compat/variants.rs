//! Comparing the variants of two enums.

use super::atoms::{self, Atom, name_change};
use super::comparison::{Comparison, Rows};
use super::fills::Holder;
use super::members::{self, Label};
use super::moves::{self, Move, Name, NameChange};
use super::pair::Pair;
use super::rule::Rule;
use super::witness::{Evidence, Target};
use crate::contract::{TypeDef, Variant};

/// A variant that both sides have.
struct Kept<'c> {
    index: usize,
    variants: Pair<&'c Variant>,
    label: Label,
    rows: Rows<'c>,
}

impl<'c> Comparison<'c> {
    /// `target` is a value of the enums.
    pub fn compare_variants(
        &mut self,
        enums: Pair<&'c TypeDef>,
        owner: &Label,
        target: &Target<'c>,
    ) {
        let format = self.setting().format;
        let all = enums.map(|def| def.body.variants_in(format));
        let label = |variant: &Variant| Label {
            path: format!("{}::{}", owner.path, variant.item.name).into(),
            ..Label::of(&variant.item)
        };
        let evidence = |indexes: &[usize]| Evidence::Variants(target.clone(), indexes.into());

        let moved = first_move(all);
        if let Some(Move { from, to }) = moved {
            let message = format!("its index was {from}, and is now {to}");
            let finding = label(&all.new[to]).finding(Rule::VariantMoved, message);
            self.report(finding, evidence(&[from, to]));
        }
        // After a move, those whose names differ are two variants with nothing in common.
        let kept = all
            .zip()
            .enumerate()
            .filter(|(_, variants)| moved.is_none() || !names(*variants).differs());
        let kept = kept.map(|(index, variants)| {
            let label = label(variants.new);
            let rows = Pair::from_fn(|side| {
                let levels = enums[side].facts.recursive.into();
                members::of_fields(&variants[side].fields, &label.path, format, levels)
            });
            Kept { index, variants, label, rows }
        });
        let mut kept: Vec<_> = kept.collect();
        if let Some((Move { from, to }, atoms)) = self.traded_contents(&kept) {
            let finding =
                self.takeover(atoms.as_ref(), &format!("`{}`", label(&all.new[from]).path));
            self.report(finding, evidence(&[to, from]));
            kept.retain(|kept| ![from, to].contains(&kept.index));
        }
        kept.into_iter().for_each(|kept| self.compare_variant(kept, target));

        // A move also accounts for what is left over at the end.
        if moved.is_some() {
            return;
        }
        for (index, added) in all.new.iter().enumerate().skip(all.old.len()) {
            let finding =
                label(added).finding(Rule::VariantAdded, format!("it is new, at index {index}"));
            self.report(finding, evidence(&[index])).breaks_rust =
                !(self.may_grow)(&enums.new.item.name);
        }
        for (index, removed) in all.old.iter().enumerate().skip(all.new.len()) {
            // Its own span is in the old file.
            let label = Label { span: owner.span, ..label(removed) };
            self.report(label.finding(Rule::VariantRemoved, "it is removed"), evidence(&[index]));
        }
    }

    fn compare_variant(
        &mut self,
        Kept { index, variants, label, rows }: Kept<'c>,
        target: &Target<'c>,
    ) {
        if names(variants).differs() {
            self.note(Rule::Renamed, &label, format!("it was called `{}`", names(variants).old));
        }
        let routes = target.routes.as_ref().map(|route| route.tagged(index));
        self.within(&label, |this| {
            this.compare_fills(
                variants.map(|it| Holder::Variant(&label.path, &it.fields)),
                &routes,
            );
            this.compare_rows(rows, &label, &routes);
        });
    }

    /// Names that go round between the contents of variants, with the first atoms that show it.
    fn traded_contents(&self, kept: &[Kept<'c>]) -> Option<(Move, Pair<Atom<'c>>)> {
        let renamed = kept.iter().filter_map(|kept| {
            let atoms = atoms::of_rows(self, &kept.rows);
            let pairs_up = atoms.old.len() == atoms.new.len();
            let mut renamed: Vec<_> =
                atoms.zip().filter(|atoms| atoms.old.names != atoms.new.names).collect();
            // The entries of an array all say the same.
            renamed.dedup_by(|a, b| a.old.names == b.old.names && a.new.names == b.new.names);
            (pairs_up && !renamed.is_empty()).then_some((kept.index, renamed))
        });
        let renamed: Vec<_> = renamed.collect();
        let changes = renamed
            .iter()
            .map(|(index, atoms)| name_change(*index, atoms.iter().map(Pair::as_ref)));
        let trade = moves::first_trade(&changes.collect::<Vec<_>>())?;
        let (_, atoms) = renamed.iter().find(|(index, _)| *index == trade.to)?;
        Some((trade, atoms.first()?.clone()))
    }
}

fn names(variants: Pair<&Variant>) -> Pair<&String> {
    variants.map(|variant| &variant.item.name)
}

fn first_move(all: Pair<&[Variant]>) -> Option<Move> {
    let names = all.map(|all| all.iter().map(|variant| Some(variant.item.name.clone())).collect());
    // The names may have changed on the way, as from `ReadOnly, WriteOnly` to `Write, Read`.
    let traded = || {
        let changes = all.zip().enumerate().map(|(index, variants)| {
            let names = variants.map(|variant| [Name::Member(&variant.item.name)]);
            NameChange::new(index, Vec::new(), [names.as_ref().map(|names| &names[..])])
        });
        moves::first_trade(&changes.collect::<Vec<_>>())
    };
    moves::first_displaced(&names).or_else(traded)
}
