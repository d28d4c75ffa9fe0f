//! Whether each value keeps its names.
//!
//! A value's names are the fields, variants, types, aliases and array lengths on its path. It keeps
//! them if the old path is the new one with some names left out.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Label};
use super::graph::{self, NodeId};
use super::member::{Name, PathName};
use super::pair::Pair;
use super::rule::Rule;
use super::walk::{Found, LostName, Members, Walk, target};
use super::witness::Evidence;
use crate::contract::{Body, Style, TypeId};

/// What identifies a name: whether it is a type's, and its text without its spelling.
type NameKey = (bool, String);

impl<'c> Walk<'_, 'c> {
    /// Records the names that the members have lost and gained, and clears their names.
    pub fn compare_names(&mut self, members: &mut Members<'c>) {
        let names = Pair::from_fn(|side| std::mem::take(&mut members[side].names));
        // For each old name, its position among the new ones. The positions ascend.
        let mut next = 0;
        let kept = names.old.iter().map(|old| {
            let found = (next..names.new.len()).find(|at| self.is_kept(old, &names.new[*at]))?;
            next = found + 1;
            Some(found)
        });
        let kept: Vec<_> = kept.collect();
        let gained = || names.new.iter().enumerate().filter(|(at, _)| !kept.contains(&Some(*at)));
        self.gained_names.extend(gained().map(|(_, new)| (new.name, self.here)));

        for (position, old) in names.old.iter().enumerate() {
            if let Some(at) = kept[position] {
                self.note_respelling(Pair { old, new: &names.new[at] });
                continue;
            }
            let start = kept[..position].iter().flatten().last().map_or(0, |at| at + 1);
            let end = kept[position..].iter().flatten().next().map_or(usize::MAX, |at| *at);
            let replacements = gained().filter(|(at, new)| match (old.name, new.name) {
                (Name::Length(_), Name::Length(_)) => true,
                (Name::Member(..), Name::Member(..)) => (start..end).contains(at),
                (old, new) => old.is_of_a_type() && new.is_of_a_type() && (start..end).contains(at),
            });
            self.lost_names.push(LostName {
                old: old.clone(),
                replacements: replacements.map(|(_, new)| new.clone()).collect(),
                label: members.new.label.clone(),
                node: self.here,
                evidence: Evidence::Names(target(members)),
            });
        }
    }

    /// Whether `new` is the name `old`, and still covers the values that it did.
    fn is_kept(&self, old: &PathName<'c>, new: &PathName<'c>) -> bool {
        let is_same = match (old.name, new.name) {
            (Name::Length(old), Name::Length(new)) => old == new,
            (old, new) => {
                old.is_of_a_type() == new.is_of_a_type()
                    && Pair { old, new }
                        .map(|name| Some(&*name.item()?.name))
                        .both()
                        .is_some_and(|it| self.spelling.same(it))
            }
        };
        is_same && self.covers(old, new)
    }

    /// Whether `new` covers all the values that `old` did. A field or struct may take in more. In an
    /// array, tuple type or alias, that would give the values other positions, so it may not.
    fn covers(&self, old: &PathName<'c>, new: &PathName<'c>) -> bool {
        let may_grow = match old.name {
            Name::Member(..) => true,
            Name::Type(_, id) => has_named_members(&self.contracts.old[id].body),
            Name::Alias(_) | Name::Length(_) => false,
        };
        let has_grown = old.neighbours.iter().zip(new.neighbours).all(|(old, new)| *old <= new);
        old.neighbours == new.neighbours || (may_grow && has_grown)
    }

    fn note_respelling(&mut self, names: Pair<&PathName<'c>>) {
        let Some(items) = names.map(|it| it.name.item()).both() else { return };
        if items.old.name != items.new.name {
            let is_type = names.old.name.is_of_a_type();
            let labels = Pair::from_fn(|side| {
                if is_type { Label::of(items[side]) } else { names[side].label.clone() }
            });
            let kind = if is_type { ItemKind::Type } else { ItemKind::Field };
            self.note(Finding::renamed(labels.as_ref(), kind, items));
        }
    }

    /// Makes a finding of each lost name, once the walk has seen every name that was gained.
    ///
    /// `framed_with` lists, for each root, the headers or payloads that share a frame with it.
    pub fn judge_lost_names(&mut self, framed_with: &[Vec<NodeId>]) {
        let lost_names = std::mem::take(&mut self.lost_names);
        let types = self.contracts.map(|it| {
            it.type_items().map(|item| self.spelling.key(&item.name)).collect::<HashSet<_>>()
        });
        let renamed_types = self.renamed_types(&lost_names, &types);

        let mut gains = HashMap::<NameKey, Vec<NodeId>>::new();
        for (name, node) in &self.gained_names {
            gains.entry(self.key(*name)).or_default().push(*node);
        }
        // For each name, the roots in whose messages or frames some value has gained it.
        let mut gained_in = HashMap::<NameKey, BTreeSet<NodeId>>::new();
        let mut judged = HashSet::new();
        for lost in lost_names {
            let key = self.key(lost.old.name);
            if !judged.insert((
                lost.node,
                lost.old.label.exact_path.clone(),
                key.clone(),
                replacement_text(&lost),
            )) {
                continue;
            }
            let roots_of = |nodes: &[NodeId]| {
                graph::roots_of(&self.graph, framed_with.len(), nodes.iter().copied())
            };
            let is_taken = gains.get(&key).is_some_and(|nodes| {
                let roots = gained_in.entry(key.clone()).or_insert_with(|| {
                    let own = roots_of(nodes);
                    own.iter()
                        .flat_map(|root| &framed_with[root.index()])
                        .chain(&own)
                        .copied()
                        .collect()
                });
                !roots.is_disjoint(&roots_of(&[lost.node]))
            });
            let finding = match lost.old.name {
                Name::Length(_) => self.length_finding(&lost),
                Name::Type(item, id) if let Some(new) = renamed_types.get(&id) => {
                    let items = Pair { old: item, new: &self.contracts.new[*new].item };
                    Finding::renamed(items.map(Label::of).as_ref(), ItemKind::Type, items)
                }
                name => self.name_finding(
                    &lost,
                    is_taken,
                    name.is_of_a_type() && !types.new.contains(&key.1),
                ),
            };
            self.found.push(Found { finding, node: lost.node, evidence: Some(lost.evidence) });
        }
    }

    fn key(&self, name: Name<'c>) -> NameKey {
        (name.is_of_a_type(), self.spelling.key(&name.text()))
    }

    /// The structs and enums that have one new name everywhere, and keep all their named members.
    /// `types` has the keys of each contract's type and alias names.
    fn renamed_types(
        &self,
        lost_names: &[LostName<'c>],
        types: &Pair<HashSet<String>>,
    ) -> HashMap<TypeId, TypeId> {
        let mut successors = HashMap::<TypeId, Option<TypeId>>::new();
        for lost in lost_names {
            let (id, successor) = match lost.old.name {
                Name::Member(_, Some(owner)) => (owner, None),
                Name::Type(item, id) => {
                    let body = &self.contracts.old[id].body;
                    let may_be_renamed = has_named_members(body)
                        && !types.new.contains(&self.spelling.key(&item.name));
                    // Of several new types around the same values, the innermost has the members.
                    let successor = lost.replacements.iter().rev().find_map(|new| {
                        let Name::Type(item, new_id) = new.name else { return None };
                        let new_body = &self.contracts.new[new_id].body;
                        let is_alike =
                            has_named_members(new_body) && new_body.is_enum() == body.is_enum();
                        let is_new = !types.old.contains(&self.spelling.key(&item.name));
                        (is_alike && is_new && self.covers(&lost.old, new)).then_some(new_id)
                    });
                    (id, successor.filter(|_| may_be_renamed))
                }
                Name::Member(_, None) | Name::Alias(_) | Name::Length(_) => continue,
            };
            let known = successors.entry(id).or_insert(successor);
            *known = known.filter(|_| *known == successor);
        }
        successors.into_iter().filter_map(|(old, new)| Some((old, new?))).collect()
    }

    fn length_finding(&self, lost: &LostName<'c>) -> Finding<'c> {
        let change = Pair { old: lost.old.name.text(), new: replacement_text(lost) };
        let labels = Pair {
            old: &lost.old.label,
            new: lost.replacements.first().map_or(&lost.label, |it| &it.label),
        };
        let finding = if lost.replacements.is_empty() {
            Finding::new(
                Rule::Renamed,
                labels,
                format!("it is no longer in an array `{}`", change.old),
            )
            .unconfirmed()
        } else {
            let message = format!(
                "it was in an array `{}`, and is now at another index of `{}`",
                change.old, change.new
            );
            Finding::new(Rule::ShapeChanged, labels, message)
        };
        finding.with_change(change).with_api(ApiChange::Restructured)
    }

    /// `is_taken` says that another value of the same message has gained the name. `is_gone` says
    /// that it is the name of a type that the new contract lacks.
    fn name_finding(&self, lost: &LostName<'c>, is_taken: bool, is_gone: bool) -> Finding<'c> {
        let change = Pair { old: lost.old.name.text(), new: replacement_text(lost) };
        let replacement = lost.replacements.last();
        let items =
            Pair { old: lost.old.name.item(), new: replacement.and_then(|it| it.name.item()) };
        let mut labels = Pair {
            old: lost.old.label.clone(),
            new: replacement.map_or(&lost.label, |it| &it.label).clone(),
        };
        // A type that is gone gets one finding for all its uses.
        if is_gone && let Some(old) = items.old {
            let new = items
                .new
                .map_or_else(|| Label::new(&old.name, self.contracts.new.item.span), Label::of);
            labels = Pair { old: Label::of(old), new };
        }
        let kind = match lost.old.name {
            Name::Member(..) if matches!(lost.evidence, Evidence::Cases(..)) => ItemKind::Variant,
            Name::Member(..) => ItemKind::Field,
            _ => ItemKind::Type,
        };
        let Pair { old, new } = &change;
        let finding = if is_taken {
            let rule =
                if kind == ItemKind::Variant { Rule::VariantMoved } else { Rule::FieldMoved };
            let message =
                format!("it was `{old}`, and another value of the same message now has that name");
            Finding::new(rule, labels.as_ref(), message)
                .breaking("restore the names, so that each value keeps its own")
        } else {
            let message = match (kind, replacement) {
                (ItemKind::Type, None) if is_gone => {
                    "the type is removed, so its values no longer have its name".into()
                }
                (ItemKind::Type, None) => format!("it is no longer a `{old}`"),
                (ItemKind::Type, Some(_)) if !is_gone => {
                    format!("it was a `{old}`, and is now a `{new}`")
                }
                _ => format!("it was called `{old}`"),
            };
            Finding::new(Rule::Renamed, labels.as_ref(), message).unconfirmed()
        };
        let is_plain_rename = lost.replacements.len() == 1;
        let api = items
            .both()
            .filter(|_| is_plain_rename)
            .map_or(ApiChange::Restructured, |it| ApiChange::Renamed(kind, it));
        finding.with_change(change).with_api(api)
    }
}

/// The names that stand in place of a lost one, such as `author.id`.
fn replacement_text(lost: &LostName<'_>) -> String {
    let separator = if matches!(lost.old.name, Name::Length(_)) { "" } else { "." };
    lost.replacements.iter().map(|new| new.name.text()).collect::<Vec<_>>().join(separator)
}

/// Whether the type is an enum or a struct with named fields. A tuple type has only its own name to
/// say what its values mean.
fn has_named_members(body: &Body) -> bool {
    body.is_enum() || body.group(0).style == Style::Struct
}
