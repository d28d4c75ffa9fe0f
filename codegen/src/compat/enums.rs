//! Comparing the variants of two enums. A result counts as an enum of `Ok` and `Err`.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::api_change::{ApiChange, ItemKind};
use super::label::quoted;
use super::member::{Member, Members, Name};
use super::pair::{Match, Pair, Side};
use super::payload_pair::Target;
use super::rule::Rule;
use super::walk::{LostName, Walk};
use super::witness::Evidence;
use crate::contract::{Int, Item, RESULT_CASES, Repr, Tag, Variant};

static RESULT_ITEMS: LazyLock<[Item; 2]> =
    LazyLock::new(|| RESULT_CASES.map(|name| Item { name: name.into(), ..Item::default() }));

/// A variant of an enum, or `Ok` or `Err` of a result.
struct Case<'c> {
    item: &'c Item,
    tag: Tag,
    variant: Option<&'c Variant>,
    /// The position just after the tag. Its shape is still the enum's.
    member: Member<'c>,
}

impl<'c> Walk<'_, 'c> {
    pub fn compare_variants(&mut self, enums: &Members<'c>) {
        let cases = Pair::from_fn(|side| self.cases(side, &enums[side]));
        // The variants that are left are those of later formats, which can only append variants.
        let variants = enums.new.shape.type_id().map(|id| self.contracts.new[id].body.variants());
        let later = variants.unwrap_or_default().iter().skip(cases.new.len());
        self.gained_names
            .extend(later.map(|it| (Name::Member(ItemKind::Variant, &it.item), self.here)));
        let reprs = Pair::from_fn(|side| self.contracts[side][enums[side].shape.type_id()?].repr);
        self.compare_fallbacks(enums);
        if !self.compare_tags(enums, reprs, &cases) {
            return;
        }
        let noun = if [reprs.old, reprs.new].iter().flatten().any(|it| it.is_tag) {
            "value"
        } else {
            "index"
        };
        let lists = cases.as_ref().map(Vec::as_slice);
        let matches =
            lists.match_up(|it| self.spelling.key(&it.item.name), |_, it| Some(it.tag.number));

        // One finding covers every tag that a moved variant has left or taken.
        let tags = |cases: &Pair<&Case<'c>>| cases.map(|case| case.tag.number);
        let moved =
            matches.iter().filter_map(|it| it.both()).filter(|it| tags(it).differs()).collect_vec();
        let moved_tags: HashSet<_> =
            moved.iter().map(tags).flat_map(|it| [it.old, it.new]).collect();
        if let Some(first) = moved.first()
            && let Some(finding) = enums
                .labels()
                .with_added(first.new.member.label.clone())
                .changed(Rule::VariantMoved, noun, tags(first))
        {
            let affected = lists.map(|all| {
                all.iter().filter(|it| moved_tags.contains(&it.tag.number)).collect_vec()
            });
            let is_reordered =
                affected.old.len() == moved.len() && affected.new.len() == moved.len();
            let api =
                if is_reordered { ApiChange::DiscriminantChanged } else { ApiChange::Restructured };
            let evidence = Evidence::Cases(enums.target(), vec![first.old.tag, first.new.tag]);
            self.report(finding.change(affected.map(list)).api(api), evidence);
        }
        for found in matches {
            let (mut finding, writer, case) = match found {
                Match::Both(cases) => {
                    self.compare_cases(enums, cases);
                    continue;
                }
                Match::Removed(case) | Match::Added(case)
                    if moved_tags.contains(&case.tag.number) =>
                {
                    continue;
                }
                Match::Removed(old) => {
                    let span = enums.new.label.span;
                    (old.member.label.removed(Rule::VariantRemoved, span), Side::Old, old)
                }
                Match::Added(new) => {
                    let new_text = list([new]) + &self.describe_formats(&new.member);
                    let api =
                        enums.type_ids().map_or(ApiChange::Restructured, ApiChange::VariantAdded);
                    let labels = enums.labels().with_added(new.member.label.clone());
                    let finding = labels.finding(Rule::VariantAdded, "it is new").api(api);
                    (finding.change(Pair { old: "", new: &new_text }), Side::New, new)
                }
            };
            finding.message += &format!(" ({noun} {})", case.tag.number);
            let finding = self.with_fallback(finding, enums, writer, case.variant);
            self.report(finding, Evidence::Cases(enums.target(), vec![case.tag]));
        }
    }

    /// The cases that some format of `holder` has.
    fn cases(&self, side: Side, holder: &Member<'c>) -> Vec<Case<'c>> {
        let case = |item: &'c Item, tag, variant: Option<&'c Variant>| {
            let mut member = Member { route: holder.route.tagged(tag), ..holder.clone() };
            member.formats =
                holder.formats.having(variant.map(|it| it.formats).unwrap_or_default())?;
            member.label = holder.label.member(ItemKind::Variant, item);
            member.label.span = variant.map_or(holder.label.span, |it| it.item.span);
            Some(Case { item, tag, variant, member })
        };
        let Some(id) = holder.shape.type_id() else {
            return (0..2)
                .filter_map(|index| case(&RESULT_ITEMS[index], Tag::index(index), None))
                .collect();
        };
        let variants = self.contracts[side][id].body.variants();
        variants.iter().filter_map(|it| case(&it.item, it.tag, Some(it))).collect()
    }

    /// Compares how the enums write their tags. Returns `false` if that changes some tag's bytes.
    fn compare_tags(
        &mut self,
        enums: &Members<'c>,
        reprs: Pair<Option<Repr>>,
        cases: &Pair<Vec<Case<'c>>>,
    ) -> bool {
        let ints = reprs.map(|repr| repr.filter(|repr| repr.is_tag).map(|repr| repr.int));
        let described =
            ints.map(|int| int.map_or("the index".into(), |int| format!("the value as `{int}`")));
        let finding = |rule| enums.labels().changed(rule, "tag", described.as_ref());
        let is_rewritten = |tag: &Tag| {
            ints.map(|int| Tag { int: int.unwrap_or(Int::U32), ..*tag }.to_bytes()).differs()
        };
        let tags = cases.old.iter().chain(&cases.new).map(|case| case.tag);
        let rewritten = tags.filter(is_rewritten).take(8).collect_vec();
        // A reader with a fallback takes every number of its integer, and not only the variants'.
        let wire_ints = ints.map(|int| int.unwrap_or(Int::U32));
        let evidence = if !rewritten.is_empty() {
            Some(Evidence::Cases(enums.target(), rewritten))
        } else if self.fallbacks(enums).old.is_some() && wire_ints.differs() {
            let greatest = wire_ints.map(|int| Tag { int, number: int.max().cast_signed() });
            Some(Evidence::UnknownTags(enums.target(), vec![greatest.old, greatest.new]))
        } else {
            None
        };
        if let Some((finding, evidence)) = finding(Rule::ShapeChanged).zip(evidence) {
            let change =
                Pair::from_fn(|side| format!("{}: {}", quoted(ints[side]), list(&cases[side])));
            let finding = finding.change(change).api(ApiChange::DiscriminantChanged);
            self.report(finding, evidence);
            return false;
        }
        let repr = enums.labels().changed(
            Rule::ValueChanged,
            "`repr`",
            reprs.map(|it| quoted(it.map(|it| it.int))),
        );
        let repr =
            repr.map(|finding| finding.api(reprs.old.map(|_| ApiChange::DiscriminantChanged)));
        self.note(repr.or_else(|| finding(Rule::Reshaped)));
        true
    }

    /// Compares two cases that have the same name, or else the same tag.
    fn compare_cases(&mut self, enums: &Members<'c>, cases: Pair<&Case<'c>>) {
        let mut members = cases.map(|case| case.member.clone());
        let labels = members.labels();
        let items = cases.map(|case| case.item);
        let formats = members.as_ref().map(|member| member.formats);
        let evidence =
            |format| Evidence::Cases(Target { format, ..enums.target() }, vec![cases.old.tag]);
        if self.spelling.same(items) {
            self.note(labels.renamed(ItemKind::Variant, items));
        } else {
            let name = |side| Name::Member(ItemKind::Variant, items[side]);
            let Pair { old, new } = Pair::from_fn(|side| name(side).used_at(&labels[side]));
            let node = self.here;
            self.gained_names.push((new.name, node));
            let evidence = evidence(formats.old.current);
            self.lost_names.push(LostName {
                old,
                label: new.label.clone(),
                replacements: vec![new],
                node,
                evidence,
            });
        }
        if cases.old.tag.number == cases.new.tag.number {
            let values = cases.map(|case| case.variant.map_or(case.tag.number, |it| it.value));
            let finding = labels.changed(Rule::ValueChanged, "discriminant", values);
            self.note(finding.map(|it| it.api(ApiChange::DiscriminantChanged)));
        }
        // A variant is never removed from a format, so only its first format can differ.
        let first = formats.map(|formats| formats.oldest);
        let writer = if first.new < first.old { Side::New } else { Side::Old };
        let rule = Pair { old: Rule::VariantRemoved, new: Rule::VariantAdded }[writer];
        if let Some(finding) = labels.changed(rule, "first format", first) {
            let finding = self.with_fallback(finding, enums, writer, cases[writer].variant);
            self.report(finding, evidence(first.old.min(first.new)));
        }
        let rows = Pair::from_fn(|side| {
            let member = &mut members[side];
            member.formats.oldest = first.old.max(first.new);
            let Some((variant, id)) = cases[side].variant.zip(member.shape.type_id()) else {
                let shape = member.shape.children()[usize::from(cases[side].tag.number != 0)];
                return vec![self.layouts[side].part(member, shape, ".0", member.route.clone())];
            };

            self.layouts[side].fields(member, Some(id), &variant.fields)
        });
        self.compare_fields(&members, rows, cases.new.variant.map(|it| &it.fields));
    }
}

/// Such as `Off = 0, On = 1`.
fn list<'a, 'c: 'a>(cases: impl IntoIterator<Item = &'a Case<'c>>) -> String {
    cases.into_iter().map(|case| format!("{} = {}", case.item.name, case.tag.number)).join(", ")
}
