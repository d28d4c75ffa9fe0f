//! Comparing the variants of two enums. A result counts as an enum of `Ok` and `Err`.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Finding, Label};
use super::member::{Member, Name, PathName};
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::rule::Rule;
use super::walk::{LostName, Members, Walk, labels, target};
use super::witness::Evidence;
use crate::contract::{Fields, Int, Item, RESULT_CASES, Shape, Tag, TypeDef, TypeId};

static RESULT_ITEMS: LazyLock<[Item; 2]> =
    LazyLock::new(|| RESULT_CASES.map(|name| Item { name: name.into(), ..Item::default() }));

/// A variant of an enum, or `Ok` or `Err` of a result.
struct Case<'c> {
    item: &'c Item,
    tag: Tag,
    discriminant: i128,
    content: Content<'c>,
    /// The position just after the tag.
    member: Member<'c>,
}

enum Content<'c> {
    Fields(TypeId, &'c Fields),
    Shape(&'c Shape),
}

impl<'c> Walk<'_, 'c> {
    pub fn compare_variants(&mut self, enums: &Members<'c>) {
        let cases = Pair::from_fn(|side| self.cases(side, &enums[side]));
        if !self.compare_tags(enums, &cases) {
            return;
        }
        let namesakes =
            self.spelling.namesakes(cases.as_ref().map(|all| all.iter().map(|it| &*it.item.name)));
        let named = cases
            .old
            .iter()
            .zip(&namesakes)
            .filter_map(|(old, new)| Some(Pair { old, new: &cases.new[(*new)?] }));
        let named: Vec<_> = named.collect();
        named.iter().for_each(|cases| self.compare_cases(enums, *cases));

        // The case that each contract has for each tag, unless it is the same one in both.
        let mut by_tag = BTreeMap::<i128, Pair<Option<&Case<'c>>>>::new();
        for side in Side::BOTH {
            cases[side]
                .iter()
                .for_each(|case| by_tag.entry(case.tag.number).or_default()[side] = Some(case));
        }
        let (moved, kept): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|it| it.old.tag.number != it.new.tag.number);
        kept.iter().for_each(|cases| _ = by_tag.remove(&cases.old.tag.number));
        if let Some(first) = moved.first() {
            // One finding covers every tag that a moved variant has left or taken.
            let tags: HashSet<_> =
                moved.iter().flat_map(|it| [it.old.tag.number, it.new.tag.number]).collect();
            let affected: Vec<_> =
                by_tag.extract_if(.., |tag, _| tags.contains(tag)).map(|(_, it)| it).collect();
            let change =
                Pair::from_fn(|side| list_cases(affected.iter().filter_map(|it| it[side])));
            let mut finding = Finding::changed(
                Rule::VariantMoved,
                Pair { old: &enums.old.label, new: &first.new.member.label },
                self.tag_noun(enums),
                first.map(|case| case.tag.number),
            );
            if moved.len() > 1 {
                finding.message += &format!("; {} variants have moved", moved.len());
            }
            let has_other_names = Side::BOTH
                .iter()
                .any(|side| affected.iter().filter(|it| it[*side].is_some()).count() > moved.len());
            let api = if has_other_names {
                ApiChange::Restructured
            } else {
                ApiChange::DiscriminantChanged
            };
            let evidence = Evidence::Cases(target(enums), vec![first.old.tag, first.new.tag]);
            self.report(finding.with_change(change).with_api(api), evidence);
        }
        for slot in by_tag.into_values() {
            match slot.both() {
                Some(cases) => self.compare_cases(enums, cases),
                None => self.report_unpaired_case(enums, slot),
            }
        }
    }

    /// The cases that some format of `holder` has. Records the names of those that later formats add.
    fn cases(&mut self, side: Side, holder: &Member<'c>) -> Vec<Case<'c>> {
        let after_tag = |name: &str, span, tag, formats| Member {
            label: holder.label.member("::", name, span),
            route: holder.route.tagged(tag),
            formats,
            ..holder.clone()
        };
        let Some(id) = holder.shape.type_id() else {
            let cases = RESULT_ITEMS.iter().zip(holder.shape.children()).enumerate().map(
                |(index, (item, shape))| {
                    let tag = Tag::index(index);
                    let member = after_tag(&item.name, holder.label.span, tag, holder.formats);
                    Case {
                        item,
                        tag,
                        discriminant: tag.number,
                        content: Content::Shape(shape),
                        member,
                    }
                },
            );
            return cases.collect();
        };
        let mut cases = Vec::new();
        for variant in self.contracts[side][id].body.variants() {
            let item = &variant.item;
            match holder.formats.having(variant.formats) {
                Some(formats) => cases.push(Case {
                    item,
                    tag: variant.tag,
                    discriminant: variant.value,
                    content: Content::Fields(id, &variant.fields),
                    member: after_tag(&item.name, item.span, variant.tag, formats),
                }),
                None if side == Side::New => {
                    self.gained_names.push((Name::Member(item, Some(id)), self.here))
                }
                None => {}
            }
        }
        cases
    }

    /// Compares how the enums write their tags. Returns `false` if that changes some tag's bytes.
    fn compare_tags(&mut self, enums: &Members<'c>, cases: &Pair<Vec<Case<'c>>>) -> bool {
        let defs = self.definitions(enums);
        let value_tags = defs.map(|def| def.and_then(TypeDef::value_tag));
        let described = value_tags.map(|int| {
            int.map_or("the variant's index".into(), |int| {
                format!("the variant's value as `{int}`")
            })
        });
        let finding = |rule| Finding::changed(rule, labels(enums), "tag", described.as_ref());

        let is_rewritten = |tag: &Tag| {
            value_tags.map(|int| Tag { int: int.unwrap_or(Int::U32), ..*tag }.to_bytes()).differs()
        };
        let tags = cases.old.iter().chain(&cases.new).map(|case| case.tag);
        let rewritten: Vec<_> =
            tags.filter(|tag| value_tags.differs() && is_rewritten(tag)).take(8).collect();
        if !rewritten.is_empty() {
            let change = Pair::from_fn(|side| {
                let int = value_tags[side].map_or("index".into(), |int| int.to_string());
                format!("{int}: {}", list_cases(cases[side].iter()))
            });
            let finding = finding(Rule::ShapeChanged)
                .with_change(change)
                .with_api(ApiChange::DiscriminantChanged);
            self.report(finding, Evidence::Cases(target(enums), rewritten));
            return false;
        }
        let Some(reprs) = defs.both().map(|defs| defs.map(|def| def.repr.map(|repr| repr.int)))
        else {
            return true;
        };
        if reprs.differs() {
            let names = reprs.map(|int| int.map_or("absent".into(), |int| format!("`{int}`")));
            let api = Vec::from_iter(reprs.old.map(|_| ApiChange::DiscriminantChanged));
            self.note(Finding {
                api,
                ..Finding::changed(Rule::ValueChanged, labels(enums), "`repr`", names)
            });
        } else if value_tags.differs() {
            self.note(finding(Rule::Reshaped));
        }
        true
    }

    /// Compares two cases that have the same name, or else the same tag.
    fn compare_cases(&mut self, enums: &Members<'c>, cases: Pair<&Case<'c>>) {
        let mut members = cases.map(|case| case.member.clone());
        let items = cases.map(|case| case.item);
        if !self.spelling.same(items.map(|item| &*item.name)) {
            let Pair { old, new } = Pair::from_fn(|side| PathName {
                name: Name::Member(items[side], enums[side].shape.type_id()),
                label: members[side].label.clone(),
                neighbours: [0; 2],
            });
            self.gained_names.push((new.name, self.here));
            let evidence = Evidence::Cases(
                Target { format: members.old.formats.current, ..target(enums) },
                vec![cases.old.tag],
            );
            let label = new.label.clone();
            self.lost_names.push(LostName {
                old,
                replacements: vec![new],
                label,
                node: self.here,
                evidence,
            });
        } else if items.old.name != items.new.name {
            self.note(Finding::renamed(labels(&members), ItemKind::Variant, items));
        }
        if cases.old.discriminant != cases.new.discriminant
            && cases.old.tag.number == cases.new.tag.number
        {
            let finding = Finding::changed(
                Rule::ValueChanged,
                labels(&members),
                "discriminant",
                cases.map(|it| it.discriminant),
            );
            self.note(finding.with_api(ApiChange::DiscriminantChanged));
        }
        // A variant is never removed from a format, so only its first format can differ.
        let formats = members.as_ref().map(|member| member.formats);
        if formats.differs() {
            let rule = if formats.new.oldest < formats.old.oldest {
                Rule::VariantAdded
            } else {
                Rule::VariantRemoved
            };
            let finding = Finding::changed(
                rule,
                labels(&members),
                "first format",
                formats.map(|it| it.oldest),
            );
            let format = formats.old.oldest.min(formats.new.oldest);
            self.report(
                finding,
                Evidence::Cases(Target { format, ..target(enums) }, vec![cases.old.tag]),
            );
        }
        let Some(shared) = formats.old.shared_with(formats.new) else { return };
        members.old.formats = shared;
        members.new.formats = shared;
        if let Content::Fields(id, fields) = cases.new.content {
            self.record_fields_of_new_formats(fields, id, shared);
        }
        let rows = Pair::from_fn(|side| match cases[side].content {
            Content::Fields(id, fields) => {
                self.layouts[side].fields(&members[side], Some(id), fields)
            }
            Content::Shape(shape) => vec![self.layouts[side].part(
                &members[side],
                shape,
                ".0",
                members[side].route.clone(),
            )],
        });
        self.compare_rows(&members, rows);
    }

    /// Reports a case that only one contract has.
    fn report_unpaired_case(&mut self, enums: &Members<'c>, slot: Pair<Option<&Case<'c>>>) {
        let Some(Case { member, tag, item, .. }) = slot.old.or(slot.new) else { return };
        let mut change = Pair::<String>::default();
        let finding = if slot.old.is_some() {
            change.old = format!("{} = {}", item.name, tag.number);
            let message = format!("it is removed from {} {}", self.tag_noun(enums), tag.number);
            Finding::removed(Rule::VariantRemoved, &member.label, enums.new.label.span, message)
        } else {
            change.new = format!("{} = {}{}", item.name, tag.number, self.describe_formats(member));
            let ids = enums.as_ref().map(|it| it.shape.type_id()).both();
            let labels: Pair<&Label> = Pair { old: &enums.old.label, new: &member.label };
            Finding::new(
                Rule::VariantAdded,
                labels,
                format!("it is new, at {} {}", self.tag_noun(enums), tag.number),
            )
            .with_api(ids.map_or(ApiChange::Restructured, ApiChange::VariantAdded))
        };
        self.report(finding.with_change(change), Evidence::Cases(target(enums), vec![*tag]));
    }

    /// A result has no definition.
    fn definitions(&self, enums: &Members<'c>) -> Pair<Option<&'c TypeDef>> {
        Pair::from_fn(|side| Some(&self.contracts[side][enums[side].shape.type_id()?]))
    }

    fn tag_noun(&self, enums: &Members<'c>) -> &'static str {
        let Pair { old, new } = self.definitions(enums).map(|def| def.and_then(TypeDef::value_tag));
        if old.or(new).is_some() { "value" } else { "index" }
    }
}

/// Such as `Off = 0, On = 1`.
fn list_cases<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> String {
    cases
        .map(|case| format!("{} = {}", case.item.name, case.tag.number))
        .collect::<Vec<_>>()
        .join(", ")
}
