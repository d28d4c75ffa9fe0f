//! Comparing the variants of two enums.

use super::atoms::{self, Atom, name_change};
use super::comparison::{Comparison, Hindrance, Rows};
use super::fills::Holder;
use super::members::{self, Label};
use super::moves::{self, Among, Move, Name, NameChange};
use super::pair::Pair;
use super::rows::every_position;
use super::rule::Rule;
use super::setting::Routes;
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
        let kept: Vec<_> = kept.collect();
        let trade = self.traded_contents(&kept);
        for kept in kept {
            let routes = target.routes.as_ref().map(|route| route.tagged(kept.index));
            if let Some((Move { from, .. }, atoms)) =
                trade.as_ref().filter(|(trade, _)| trade.to == kept.index)
            {
                let finding =
                    self.takeover(atoms.as_ref(), &format!("`{}`", label(&all.new[*from]).path));
                let rows = kept.rows.as_ref().map(|row| members::shapes(row));
                let target = Target {
                    routes: Pair::from_fn(|side| {
                        routes[side].among(&rows[side], atoms[side].origin)
                    }),
                    shapes: Pair::from_fn(|side| vec![rows[side][atoms[side].origin]]),
                };
                self.report(finding, Evidence::Values(target));
            }
            let has_traded = trade
                .as_ref()
                .is_some_and(|(trade, _)| [trade.from, trade.to].contains(&kept.index));
            self.compare_variant(kept, &routes, has_traded);
        }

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

    fn compare_variant(&mut self, kept: Kept<'c>, routes: &Routes<'c>, has_traded: bool) {
        let Kept { variants, label, rows, .. } = kept;
        if names(variants).differs() {
            self.note(Rule::Renamed, &label, format!("it was called `{}`", names(variants).old));
        }
        self.within(&label, |this| {
            this.compare_fills(variants.map(|it| Holder::Variant(&label.path, &it.fields)), routes);
            if has_traded && rows.old.len() == rows.new.len() {
                // Its names are accounted for, but its shapes may have changed too.
                this.queue(&rows, every_position(&rows), routes, Hindrance::None);
            } else {
                this.compare_rows(rows, &label, routes);
            }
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
        let changes = renamed.iter().map(|(index, atoms)| {
            name_change(
                self.contracts.old,
                (*index, Among::Cousins),
                atoms.iter().map(Pair::as_ref),
            )
        });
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
            NameChange::new(
                index,
                Among::Siblings,
                [(names.as_ref().map(|names| &names[..]), Vec::new())],
            )
        });
        moves::first_trade(&changes.collect::<Vec<_>>())
    };
    moves::first_displaced(&names).or_else(traded)
}
