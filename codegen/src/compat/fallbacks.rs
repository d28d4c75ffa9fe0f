//! Comparing what two enums make of a tag that they do not know.
//!
//! A reader with a fallback takes every tag, and senders may rely on that, as they may on one that
//! ignores trailing bytes.

use super::finding::Finding;
use super::label::quoted;
use super::member::Members;
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;
use crate::contract::{Int, Tag, Variant};

impl<'c> Walk<'_, 'c> {
    pub fn fallbacks(&self, enums: &Members<'c>) -> Pair<Option<&'c Variant>> {
        Pair::from_fn(|side| {
            let def = &self.contracts[side][enums[side].shape.type_id()?];
            def.body.variants().get(def.fallback?)
        })
    }

    pub fn compare_fallbacks(&mut self, enums: &Members<'c>) {
        let fallbacks = self.fallbacks(enums);
        let variants = Pair::from_fn(|side| {
            let id = enums[side].shape.type_id();
            id.map_or(&[][..], |id| self.contracts[side][id].body.variants())
        });
        let rule = match (fallbacks.old, fallbacks.new) {
            (None, None) => return,
            (None, Some(_)) => Rule::FallbackAdded,
            (Some(_), None) => Rule::FallbackRemoved,
            (Some(old), Some(new)) => {
                // A variant that is renamed or moved has a finding of its own.
                let matches = variants
                    .match_up(|it| self.spelling.key(&it.item.name), |_, it| Some(it.tag.number));
                let mut kept = matches.into_iter().filter_map(|found| found.both());
                if kept.any(|it| it.old.tag == old.tag && it.new.tag == new.tag) {
                    return;
                }
                Rule::FallbackChanged
            }
        };
        let names = fallbacks.map(|it| quoted(it.map(|variant| &variant.item.name)));
        let Some(finding) = enums.labels().changed(rule, "fallback", names) else { return };
        let is_unknown = |tag: &Tag| {
            let mut known = variants.old.iter().chain(variants.new);
            tag.int.holds(tag.number) && known.all(|it| it.tag.number != tag.number)
        };
        let int = variants.old.first().map_or(Int::U32, |variant| variant.tag.int);
        // Some number of these is free, unless the variants fill the whole integer.
        let count = (variants.old.len() + variants.new.len()) as i128;
        let numbers = (0..=count).chain(-count..0);
        let unknown = numbers.map(|number| Tag { int, number }).find(is_unknown);
        self.report(finding, Evidence::UnknownTags(enums.target(), Vec::from_iter(unknown)));
    }

    /// Adds to `finding` that the variant, which only the enum of `writer` has, is read as the other
    /// enum's fallback, if that has one.
    pub fn with_fallback(
        &self,
        mut finding: Finding<'c>,
        enums: &Members<'c>,
        writer: Side,
        variant: Option<&Variant>,
    ) -> Finding<'c> {
        let Some(fallback) = self.fallbacks(enums)[writer.other()] else { return finding };
        let name = &fallback.item.name;
        if writer == Side::Old {
            finding.message += &format!("; a new reader reads it as the fallback, `{name}`");
            finding.old_to_new = Verdict::Misread;
            return finding.detail(&format!(", read as {name}"));
        }
        finding.message += &format!("; an old reader reads it as the fallback, `{name}`");
        finding.new_to_old = Verdict::Fallback;
        if variant.is_none_or(|it| !it.fields.list.is_empty()) {
            finding.message += ", and does not skip what it holds";
            finding.new_to_old = Verdict::Misread;
        }
        finding
    }
}
