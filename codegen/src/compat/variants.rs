//! Comparing the variants of two enums, or the cases of results.

use super::atoms::{self, Atom, name_change};
use super::cases::{self, Case, Slot, Sum};
use super::comparison::{Comparison, Hindrance, Rows};
use super::members::{self, Label};
use super::moves::{self, Among, Move, Name, NameChange};
use super::pair::Pair;
use super::rows::every_position;
use super::rule::Rule;
use super::setting::Routes;
use super::witness::{Evidence, Target};
use crate::contract::{Fields, Style, Tag, TypeDef};

/// How many tags are tried for one witness.
const MOST_TAGS: usize = 8;

/// A variant that both sides have.
struct Kept<'a, 'c> {
    /// Its position among the slots.
    index: usize,
    cases: Pair<&'a Case<'c>>,
    rows: Rows<'c>,
}

impl<'c> Comparison<'c> {
    /// `target` is a value of the sums.
    pub fn compare_variants(&mut self, sums: &Pair<Sum<'c>>, owner: &Label, target: &Target<'c>) {
        let evidence = |tags: &[Tag]| {
            Evidence::Cases(target.clone(), tags.iter().copied().take(MOST_TAGS).collect())
        };
        let at_odds = cases::tags_at_odds(sums);
        if !at_odds.is_empty() {
            let Pair { old, new } = sums.as_ref().map(describe_tag);
            let message = format!("the wire carried {old}, and now carries {new}");
            self.report(owner.finding(Rule::ShapeChanged, message), evidence(&at_odds));
            return;
        }
        self.note_repr(sums, owner);
        let slots = cases::slots(sums);
        let is_by_value = sums.old.value_tag().or(sums.new.value_tag()).is_some();
        let (noun, move_rule) =
            if is_by_value { ("value", Rule::ValueMoved) } else { ("index", Rule::VariantMoved) };

        let moved = first_move(&slots);
        if let Some(Pair { old, new }) = moved {
            let message =
                format!("its {noun} was {}, and is now {}", old.tag.number, new.tag.number);
            self.report(new.label.finding(move_rule, message), evidence(&[old.tag, new.tag]));
        }
        // After a move, those whose names differ are two variants with nothing in common.
        let kept = slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.both()?)));
        let kept = kept.filter(|(_, cases)| moved.is_none() || cases.old.name == cases.new.name);
        self.compare_kept(sums, kept.collect(), target);

        // A move also accounts for what is left over.
        for slot in slots.iter().filter(|_| moved.is_none()) {
            match (slot.old, slot.new) {
                (None, Some(Case { label, tag, .. })) => {
                    let finding = label.finding(
                        Rule::VariantAdded,
                        format!("it is new, at {noun} {}", tag.number),
                    );
                    self.report(finding, evidence(&[*tag])).breaks_rust = sums
                        .new
                        .def
                        .is_none_or(|def| !(self.additions.may_grow)(&def.item.name))
                        || sums.as_ref().map(|sum| sum.def).both().is_some_and(loses_a_short_way);
                }
                (Some(Case { label, tag, .. }), None) => {
                    // Its own span is in the old file.
                    let label = Label { span: owner.span, ..label.clone() };
                    self.report(
                        label.finding(Rule::VariantRemoved, "it is removed"),
                        evidence(&[*tag]),
                    );
                }
                _ => {}
            }
        }
    }

    fn note_repr(&mut self, sums: &Pair<Sum<'c>>, owner: &Label) {
        let Some(reprs) = sums.as_ref().map(|sum| Some(sum.def?.repr)).both() else { return };
        let ints = reprs.map(|repr| repr.map(|repr| repr.int));
        if ints.differs() {
            let Pair { old, new } =
                ints.map(|int| int.map_or("absent".into(), |int| format!("`{int}`")));
            let message = format!("its `repr` was {old}, and is now {new}");
            self.note(Rule::ValueChanged, owner, message).breaks_rust = ints.old.is_some();
        } else if reprs.differs() {
            let Pair { old, new } = sums.as_ref().map(describe_tag);
            let message = format!("the wire carried {old}, and now carries {new}");
            self.note(Rule::Reshaped, owner, message).breaks_rust = false;
        }
    }

    fn compare_kept(
        &mut self,
        sums: &Pair<Sum<'c>>,
        kept: Vec<(usize, Pair<&Case<'c>>)>,
        target: &Target<'c>,
    ) {
        let format = self.setting().format;
        let kept = kept.into_iter().map(|(index, cases)| {
            let rows = Pair::from_fn(|side| sums[side].row(cases[side], &cases.new.label, format));
            Kept { index, cases, rows }
        });
        let kept: Vec<_> = kept.collect();
        let trade = self.traded_contents(&kept);
        for kept in kept {
            let routes = Pair::from_fn(|side| target.routes[side].tagged(kept.cases[side].tag));
            if let Some((Move { from, .. }, atoms)) =
                trade.as_ref().filter(|(trade, _)| trade.to == kept.index)
            {
                let finding = self
                    .takeover(atoms.as_ref(), &format!("`{}`", sums.new.cases[*from].label.path));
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
    }

    fn compare_variant(&mut self, kept: Kept<'_, 'c>, routes: &Routes<'c>, has_traded: bool) {
        let Kept { cases, rows, .. } = kept;
        let (Pair { old, new }, label) = (cases, &cases.new.label);
        if old.name != new.name {
            self.note(Rule::Renamed, label, format!("it was called `{}`", old.name));
        }
        if old.value != new.value {
            let message =
                format!("a cast of it in Rust gave {}, and now gives {}", old.value, new.value);
            self.note(Rule::ValueChanged, label, message);
        }
        self.within(label, |this| {
            this.compare_fills(cases.map(|case| case.holder(label)), routes);
            if has_traded && rows.old.len() == rows.new.len() {
                // Its names are accounted for, but its shapes may have changed too.
                this.queue(&rows, every_position(&rows), routes, Hindrance::None);
            } else {
                this.compare_rows(rows, label, routes);
            }
        });
    }

    /// Names that go round between the contents of variants, with the first atoms that show it.
    fn traded_contents(&self, kept: &[Kept<'_, 'c>]) -> Option<(Move, Pair<Atom<'c>>)> {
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

fn describe_tag(sum: &Sum<'_>) -> String {
    sum.value_tag()
        .map_or("a variant's index".into(), |int| format!("a variant's value as `{int}`"))
}

/// The first variant that has another tag now, as each side has it.
fn first_move<'a, 'c>(slots: &[Slot<'a, 'c>]) -> Option<Pair<&'a Case<'c>>> {
    let names =
        Pair::from_fn(|side| slots.iter().map(|slot| Some(slot[side]?.name.to_owned())).collect());
    // The names may have changed on the way, as from `ReadOnly, WriteOnly` to `Write, Read`.
    let traded = || {
        let changes = slots.iter().enumerate().filter_map(|(index, slot)| {
            let names = slot.both()?.map(|case| [Name::Member(case.name)]);
            let values = [(names.as_ref().map(|names| &names[..]), Vec::new())];
            Some(NameChange::new(index, Among::Siblings, values))
        });
        moves::first_trade(&changes.collect::<Vec<_>>())
    };
    let Move { from, to } = moves::first_displaced(&names).or_else(traded)?;
    Pair { old: slots[from].old, new: slots[to].new }.both()
}

/// Whether new variants may take away the enum's `From<&str>`, or take away or change an accessor.
fn loses_a_short_way(defs: Pair<&TypeDef>) -> bool {
    let groups = defs.map(|def| def.body.groups().map(|(_, fields)| fields).collect::<Vec<_>>());
    let is_string = |fields: &&&Fields| fields.newtype().is_some_and(|it| it.shape.is_string());
    let strings = groups.as_ref().map(|groups| groups.iter().filter(is_string).count());

    let holders = || groups.old.iter().filter(|fields| !fields.list.is_empty());
    let has = |fields: &Fields, name: &str| {
        fields.style == Style::Struct && fields.list.iter().any(|field| field.item.name == name)
    };
    let names = holders().take(1).flat_map(|fields| &fields.list).map(|field| &field.item.name);
    let mut shared =
        names.filter(|name| holders().count() > 1 && holders().all(|it| has(it, name)));
    // An accessor returns an `Option` already if some variant holds nothing.
    let is_total = holders().count() == groups.old.len();
    let judged = groups.new.iter().filter(|fields| is_total || !fields.list.is_empty());
    (strings.old == 1 && strings.new > 1)
        || shared.any(|name| judged.clone().any(|it| !has(it, name)))
}
