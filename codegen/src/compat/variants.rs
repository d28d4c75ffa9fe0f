//! Comparing the variants of two enums.

use super::comparison::{Comparison, Routes};
use super::members::{self, Label};
use super::moves::{self, Move, Name, NameChange};
use super::pair::Pair;
use super::rule::Rule;
use super::witness::Target;
use crate::contract::{TypeDef, Variant};

impl<'c> Comparison<'c> {
    pub fn compare_variants(
        &mut self,
        enums: Pair<&'c TypeDef>,
        owner: &Label,
        routes: &Routes<'c>,
    ) {
        let format = self.format;
        let all = enums.map(|def| def.body.variants_in(format));
        let label = |variant: &Variant| Label {
            path: format!("{}::{}", owner.path, variant.item.name).into(),
            ..Label::of(&variant.item)
        };
        let target = |index: usize| Target {
            routes: routes.as_ref().map(|route| route.tagged(index)),
            shapes: all.map(|variants| Some(variants.get(index)?.fields.shapes(format).collect())),
        };

        let moved = first_move(all);
        if let Some(Move { from, to }) = moved {
            let message = format!("its index was {from}, and is now {to}");
            let finding = label(&all.new[to]).finding(Rule::VariantMoved, message);
            self.report(finding, &[target(from), target(to)]);
        }
        for (index, variants) in all.zip().enumerate() {
            let (label, names) = (label(variants.new), variants.map(|variant| &variant.item.name));
            if names.differs() {
                // After a move these are two variants, and their contents have nothing in common.
                if moved.is_some() {
                    continue;
                }
                self.note(Rule::Renamed, &label, format!("it was called `{}`", names.old));
            }
            let rows =
                variants.map(|variant| members::of_fields(&variant.fields, &label.path, format));
            self.compare_rows(rows, &label, &target(index).routes);
        }
        // A move also accounts for what is left over at the end.
        if moved.is_some() {
            return;
        }
        for (index, added) in all.new.iter().enumerate().skip(all.old.len()) {
            let finding =
                label(added).finding(Rule::VariantAdded, format!("it is new, at index {index}"));
            self.report(finding, &[target(index)]).breaks_rust =
                !(self.may_grow)(&enums.new.item.name);
        }
        for (index, removed) in all.old.iter().enumerate().skip(all.new.len()) {
            // Its own span is in the old file.
            let label = Label { span: owner.span, ..label(removed) };
            self.report(label.finding(Rule::VariantRemoved, "it is removed"), &[target(index)]);
        }
    }
}

fn first_move(all: Pair<&[Variant]>) -> Option<Move> {
    let names = all.map(|all| all.iter().map(|variant| Some(variant.item.name.clone())).collect());
    // The names may have changed on the way, as from `ReadOnly, WriteOnly` to `Write, Read`.
    let traded = || {
        let changes = all.zip().enumerate().map(|(index, variants)| {
            let names = variants.map(|variant| [Name::Member(&variant.item.name)]);
            NameChange::new(index, [names.as_ref().map(|names| &names[..])])
        });
        moves::first_trade(&changes.collect::<Vec<_>>())
    };
    moves::first_displaced(&names).or_else(traded)
}
