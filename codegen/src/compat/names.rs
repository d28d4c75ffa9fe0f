//! Whether each value keeps its names.
//!
//! A value's names are the fields, variants, types, aliases and array lengths on its path. It keeps
//! them if the old path is the new one with some names left out.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant, take};

use itertools::Itertools;

use super::api_change::{ApiChange, ItemKind};
use super::finding::Finding;
use super::label::Label;
use super::member::{Members, Name, PathName};
use super::pair::{Pair, Side};
use super::roots::Root;
use super::rule::{KEEP_NAMES, Rule};
use super::walk::{Found, LostName, Walk};
use super::witness::Evidence;
use crate::contract::{Style, TypeDef, TypeId};

impl<'c> Walk<'_, 'c> {
    /// Records the names that the members have lost and gained, and clears their names.
    pub fn compare_names(&mut self, members: &mut Members<'c>) {
        let names = Pair::from_fn(|side| take(&mut members[side].names));
        // For each old name, its position among the new ones. The positions ascend.
        let mut kept = Vec::new();
        for old in &names.old {
            let start = kept.iter().flatten().last().map_or(0, |at| at + 1);
            let is_kept = |new: &PathName<'c>| {
                self.key(old.name) == self.key(new.name) && self.covers(old, new)
            };
            kept.push((start..names.new.len()).find(|at| is_kept(&names.new[*at])));
        }
        let gained = names.new.iter().enumerate().filter(|(at, _)| !kept.contains(&Some(*at)));
        self.gained_names.extend(gained.clone().map(|(_, new)| (new.name, self.here)));

        for (position, old) in names.old.iter().enumerate() {
            if let Some(new) = kept[position].map(|at| &names.new[at]) {
                let Some(items) = Pair { old, new }.map(|it| it.name.item()).both() else {
                    continue;
                };
                self.note(match old.name {
                    Name::Member(kind, ..) => {
                        Pair { old, new }.map(|it| it.label.clone()).renamed(kind, items)
                    }
                    _ => items.map(Label::of).renamed(ItemKind::Type, items),
                });
                continue;
            }
            // A name is replaced by those between its kept neighbours, and a length by any length.
            let start = kept[..position].iter().flatten().last().map_or(0, |at| at + 1);
            let end = kept[position..].iter().flatten().next().map_or(usize::MAX, |at| *at);
            let between = gained
                .clone()
                .filter(|(at, _)| (start..end).contains(at) || old.name.item().is_none());
            let alike =
                between.filter(|(_, new)| discriminant(&new.name) == discriminant(&old.name));
            let replacements = alike.map(|(_, new)| new.clone()).collect_vec();
            let shown = Pair { old: old.name.text(), new: text(&replacements) };
            let evidence = Evidence::Names(members.target(), shown);
            let label = members.new.label.clone();
            self.lost_names.push(LostName {
                old: old.clone(),
                replacements,
                label,
                node: self.here,
                evidence,
            });
        }
    }

    /// What identifies a name: its kind, and its text without its spelling.
    fn key(&self, name: Name<'c>) -> (Discriminant<Name<'c>>, String) {
        (discriminant(&name), self.spelling.key(&name.text()))
    }

    /// Whether the value has the same position under `new` that it had under `old`.
    fn covers(&self, old: &PathName<'c>, new: &PathName<'c>) -> bool {
        let changes = [new.before.cmp(&old.before), new.after.cmp(&old.after)];
        match old.name {
            Name::Length(_) => changes.iter().all(|it| it.is_eq()),
            // A tuple type's or an alias's values are known by how many come before them.
            Name::Type(_, id)
                if !id.is_some_and(|id| has_named_members(&self.contracts.old[id])) =>
            {
                changes[0].is_eq()
            }
            // A field or struct may take in its neighbours or give up values, but not shift.
            Name::Type(..) | Name::Member(..) => {
                changes.iter().all(|it| it.is_ge()) || changes.iter().all(|it| it.is_le())
            }
        }
    }

    /// Makes a finding of each lost name, once the walk has seen every name that was gained.
    pub fn judge_lost_names(&mut self, roots: &[Root<'c>]) {
        let lost_names = take(&mut self.lost_names);
        let types: Pair<HashSet<_>> = self
            .contracts
            .map(|it| it.type_items().map(|it| self.spelling.key(&it.name)).collect());
        // A struct, enum or flags type is renamed if it has the same successor wherever it is used.
        let successors = lost_names
            .iter()
            .filter_map(|it| Some((it.old.name.type_id()?, self.successor(it, &types))));
        let renamed_types =
            successors.into_grouping_map().reduce(|first, _, next| first.filter(|_| first == next));
        let gains =
            self.gained_names.iter().map(|(name, node)| (self.key(*name), *node)).into_group_map();
        // For each name, the roots in whose messages or frames some value has gained it.
        let mut gained_in = HashMap::<_, HashSet<_>>::new();
        let mut judged = HashSet::new();
        for lost in lost_names {
            let key = self.key(lost.old.name);
            if !judged.insert((
                lost.node,
                lost.old.label.exact_path.clone(),
                key.clone(),
                text(&lost.replacements),
            )) {
                continue;
            }
            let is_taken = gains.get(&key).is_some_and(|nodes| {
                let gained_in = gained_in.entry(key.clone()).or_insert_with(|| {
                    let own = self.roots_of(nodes);
                    own.iter().flat_map(|at| &roots[*at].framed_with).chain(&own).copied().collect()
                });
                self.roots_of(&[lost.node]).iter().any(|root| gained_in.contains(root))
            });
            let finding = match lost.old.name {
                Name::Type(old, Some(id)) if let Some(Some(new)) = renamed_types.get(&id) => {
                    let items = Pair { old, new: &self.contracts.new[*new].item };
                    items.map(Label::of).renamed(ItemKind::Type, items)
                }
                Name::Type(..) => Some(lost.finding(is_taken, !types.new.contains(&key.1))),
                Name::Member(..) | Name::Length(_) => Some(lost.finding(is_taken, false)),
            };
            self.found.extend(finding.map(|finding| Found {
                finding,
                node: lost.node,
                evidence: Some(lost.evidence),
            }));
        }
    }

    /// The struct or enum that stands in place of a lost one, if only the old contract has the old
    /// name and only the new contract has the new one. `types` has the keys of their type names.
    ///
    /// A member that does not keep its name has a failing finding of its own. It does not count
    /// here, so that a type can still be renamed once that finding is accepted.
    fn successor(&self, lost: &LostName<'c>, types: &Pair<HashSet<String>>) -> Option<TypeId> {
        // Of several new types around the same values, the innermost has the members.
        lost.replacements.iter().rev().find_map(|new| {
            let ids = Pair { old: lost.old.name.type_id()?, new: new.name.type_id()? };
            let defs = self.contracts.defs(ids);
            let is_fresh = |side: Side| {
                !types[side.other()].contains(&self.spelling.key(&defs[side].item.name))
            };
            let is_alike =
                Side::BOTH.into_iter().all(|side| is_fresh(side) && has_named_members(defs[side]));
            let is_whole = new.before >= lost.old.before && new.after >= lost.old.after;
            let kinds = defs.map(|def| (def.body.is_enum(), def.flags.is_some()));
            (is_alike && is_whole && !kinds.differs()).then_some(ids.new)
        })
    }
}

impl<'c> LostName<'c> {
    /// `is_taken` says that another value of the same message has gained the name. `is_gone` says
    /// that it is the name of a type that the new contract lacks.
    fn finding(&self, is_taken: bool, is_gone: bool) -> Finding<'c> {
        let change = Pair { old: self.old.name.text(), new: text(&self.replacements) };
        let replacement = self.replacements.last();
        let items =
            Pair { old: self.old.name.item(), new: replacement.and_then(|it| it.name.item()) };
        let mut labels =
            Pair { old: &self.old.label, new: replacement.map_or(&self.label, |it| &it.label) }
                .map(Label::clone);
        // A type that is gone gets one finding for all its uses.
        if is_gone && let Some(old) = items.old {
            labels = Pair {
                old: Label::of(old),
                new: items.new.map_or(Label::new(&old.name, self.label.span), Label::of),
            };
        }
        let kind = if let Name::Member(kind, ..) = self.old.name { kind } else { ItemKind::Type };
        let Pair { old, new } = &change;
        let unconfirmed = |message: String| labels.finding(Rule::Renamed, message).unconfirmed();
        let finding = match (self.old.name, replacement) {
            (Name::Length(_), None) => {
                unconfirmed(format!("its values are no longer in an array `{old}`"))
            }
            (Name::Length(_), Some(_)) => labels.finding(
                Rule::ShapeChanged,
                format!("values of an array `{old}` are now in another array, `{new}`"),
            ),
            _ if is_taken => {
                let rule = match kind {
                    ItemKind::Variant => Rule::VariantMoved,
                    ItemKind::Flag => Rule::FlagMoved,
                    ItemKind::Type | ItemKind::Field | ItemKind::Module => Rule::FieldMoved,
                };
                let message = format!(
                    "it was `{old}`, and another value of the same message now has that name"
                );
                labels.finding(rule, message).breaking(KEEP_NAMES)
            }
            (Name::Member(ItemKind::Flag, _), None) => {
                labels.finding(Rule::FlagRemoved, "it is removed").unconfirmed_with(
                    "keep the flag, so that its bit is not used again; or accept the change",
                )
            }
            (Name::Type(..), None) => {
                unconfirmed(format!("its values no longer have the type name `{old}`"))
            }
            (Name::Type(..), Some(_)) if !is_gone => {
                unconfirmed(format!("its type was `{old}`, and is now `{new}`"))
            }
            _ => unconfirmed(format!("it was called `{old}`")),
        };
        let items = items.both().filter(|_| self.replacements.len() == 1);
        finding
            .change(change)
            .api(items.map_or(ApiChange::Restructured, |it| ApiChange::Renamed(kind, it)))
    }
}

/// Such as `author.id`.
fn text(names: &[PathName<'_>]) -> String {
    names.iter().map(|it| it.name.text()).join(".")
}

/// Whether the type is an enum, flags or a struct with named fields. A tuple type has only its own
/// name to say what its values mean.
fn has_named_members(TypeDef { body, flags, .. }: &TypeDef) -> bool {
    body.is_enum() || flags.is_some() || body.group(0).style == Style::Struct
}
