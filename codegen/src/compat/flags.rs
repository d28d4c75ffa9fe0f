//! Comparing the names that two contracts give to the bits of one integer.

use itertools::Itertools;

use super::api_change::{ApiChange, ItemKind};
use super::finding::Finding;
use super::label::Label;
use super::member::{Members, Name};
use super::pair::{Match, Pair};
use super::rule::Rule;
use super::walk::{LostName, Walk};
use super::witness::Evidence;
use crate::contract::{Flag, TypeDef};

const KIND: ItemKind = ItemKind::Flag;

/// Pairs the flags that have the same `key` of their name, and then those that have the same bit.
pub fn match_flags(lists: Pair<&[Flag]>, key: impl Fn(&str) -> String) -> Vec<Match<&Flag>> {
    lists.match_up(|it| key(&it.item.name), |_, it| Some(it.bit.into()))
}

/// A finding if `flags`, which have one name, have different bits. `owners` are the labels of their
/// types, and `list` has all the flags of the new one.
pub fn moved<'c>(owners: &Pair<Label>, flags: Pair<&Flag>, list: &[Flag]) -> Option<Finding<'c>> {
    let labels = owners.members(KIND, flags.map(|it| &it.item));
    let finding = labels.changed(Rule::FlagMoved, "bit", flags.map(|it| it.bit))?;
    let successor =
        at_bit(list, flags.old.bit).map(|it| format!(", with {} = {}", it.item.name, it.bit));
    Some(finding.detail(&successor.unwrap_or_default()).api(ApiChange::ConstantChanged))
}

/// The finding about `flag`, which only the new type `owner` has.
pub fn added<'c>(owner: &Label, flag: &Flag) -> Finding<'c> {
    let mut finding = owner.member(KIND, &flag.item).added(Rule::FlagAdded);
    finding.message += &format!(" (bit {})", flag.bit);
    finding
}

/// The finding about `def`, a flags type that stands where the old contract has a plain integer.
pub fn first_named<'c>(def: &TypeDef) -> Finding<'c> {
    let names = def.named_bits().iter().map(|it| format!("`{}`", it.item.name)).join(", ");
    let message = format!("an integer's bits now have names: {names}");
    let labels = Pair::from_fn(|_| Label::of(&def.item));
    labels.finding(Rule::FlagAdded, message).api(ApiChange::BitsNamed)
}

fn at_bit(list: &[Flag], bit: u32) -> Option<&Flag> {
    list.iter().find(|flag| flag.bit == bit)
}

impl<'c> Walk<'_, 'c> {
    /// Compares two integers, either of which may be that of a flags type.
    pub fn compare_flags(&mut self, members: &Members<'c>) {
        let defs = members.as_ref().map(|member| member.flags);
        let lists = defs.map(|def| def.map_or(&[][..], TypeDef::named_bits));
        let matches = match_flags(lists, |name| self.spelling.key(name));
        for found in &matches {
            let gained = match *found {
                Match::Added(new) => new,
                Match::Both(flags) if !self.spelling.same(flags.map(|it| &it.item)) => flags.new,
                Match::Both(_) | Match::Removed(_) => continue,
            };
            self.gained_names.push((Name::Member(KIND, &gained.item), self.here));
        }
        let Some(old_def) = defs.old else { return self.note(defs.new.map(first_named)) };

        let mut owners = Pair {
            old: Label::of(&old_def.item),
            new: defs.new.map_or(Label::new(&old_def.item.name, members.new.label.span), |def| {
                Label::of(&def.item)
            }),
        };
        // To accept another type in place of the flags is not to accept an edit to the flags.
        if defs.new.is_none_or(|def| {
            !self.spelling.same(Pair { old: old_def, new: def }.map(|it| &it.item))
        }) {
            let other = defs.new.map_or("an integer", |def| &def.item.name);
            owners.old = owners.old.inside(&format!("(as {other})"));
        }
        for found in matches {
            match found {
                Match::Added(new) => self.note(added(&owners.new, new)),
                Match::Removed(old) => self.lose_flag(members, &owners, old, None, lists),
                Match::Both(flags) if !self.spelling.same(flags.map(|it| &it.item)) => {
                    self.lose_flag(members, &owners, flags.old, Some(flags.new), lists);
                }
                Match::Both(flags) => {
                    let items = flags.map(|it| &it.item);
                    self.note(owners.members(KIND, items).renamed(KIND, items));
                    if let Some(finding) = moved(&owners, flags, lists.new) {
                        self.report(finding, evidence(members, flags.old, lists));
                    }
                }
            }
        }
    }

    /// Records that the bit of `old` has lost its name, and is now `new` or has no new name.
    fn lose_flag(
        &mut self,
        members: &Members<'c>,
        owners: &Pair<Label>,
        old: &'c Flag,
        new: Option<&'c Flag>,
        lists: Pair<&[Flag]>,
    ) {
        let name = |owner: &Label, flag: &'c Flag| {
            Name::Member(KIND, &flag.item).used_at(&owner.member(KIND, &flag.item))
        };
        let lost = name(&owners.old, old);
        self.lost_names.push(LostName {
            label: Label { span: owners.new.span, ..lost.label.clone() },
            old: lost,
            replacements: Vec::from_iter(new.map(|new| name(&owners.new, new))),
            node: self.here,
            evidence: evidence(members, old, lists),
        });
    }
}

/// An old message in which only the bit of `flag` is set.
fn evidence<'c>(members: &Members<'c>, flag: &Flag, lists: Pair<&[Flag]>) -> Evidence<'c> {
    let shown = lists.map(|list| match at_bit(list, flag.bit) {
        Some(named) => format!("reads bit {} as `{}`", flag.bit, named.item.name),
        None => format!("reads bit {}, which has no name", flag.bit),
    });
    Evidence::Bits(members.target(), flag.mask(), shown)
}
