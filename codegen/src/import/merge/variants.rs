//! Merges the variants of an enum, keeping what the contract already says about them.

use super::forms::{VariantForm, shortened};
use super::members::{BODIES, counterparts, in_contract_spelling, set_body};
use super::merger::Merger;
use super::renames::Renames;
use crate::import::document::{name_of, shape_nodes};
use crate::import::draft::{DraftEnum, Members};
use crate::import::json_edit::{Object, get, items, number, text, whole_number};
use crate::json::Json;

impl Merger<'_> {
    pub fn variants(
        &mut self,
        def: &mut Object,
        owner: &str,
        described: &DraftEnum,
        old: Option<&Json>,
    ) -> Renames {
        let mut renames = Renames::default();
        let written = old.map_or(Vec::new(), |old| items(old, "enum"));
        let mut next = 0;
        let old_values = written.iter().map(|variant| {
            let value = get(variant, "value").and_then(whole_number).unwrap_or(next);
            next = value.saturating_add(1);
            value
        });
        let old_values: Vec<_> = old_values.collect();
        let names = described.variants.iter().map(|variant| {
            let same_value = old_values.iter().position(|value| *value == variant.value);
            let given = same_value.and_then(|at| name_of(written[at]));
            given.filter(|_| described.is_unnamed).unwrap_or(&variant.name)
        });
        let names = in_contract_spelling(names.collect(), &written);
        let is_counted = described.variants.iter().zip(0..).all(|(it, index)| it.value == index);

        let olds = counterparts(&names, &written, |position, old| {
            described.variants[position].members.shapes().len() == shape_nodes(old).len()
        });
        let usual_form = VariantForm::of(&written).unwrap_or(self.variant_form);
        let mut variants = Vec::new();
        let mut implied = 0;
        let pairs = described.variants.iter().zip(&names).zip(olds.iter().copied());
        for (index, ((new, name), old)) in pairs.enumerate() {
            let form = old.map_or(usual_form, VariantForm::own);
            let mut variant = Object::of_either_form(old, "name");
            if form.has_index {
                variant.set("index", number(index));
            }
            variant.set("name", *name);
            let is_stated =
                old.map_or(!is_counted || described.is_tagged_by_value, |_| variant.has("value"));
            if described.repr.is_some() && (is_stated || new.value != implied) {
                variant.set_before(&["doc"], "value", number(new.value));
            } else {
                variant.remove(&["value"]);
            }
            implied = new.value.saturating_add(1);
            variant.fill_before(&BODIES, "doc", new.doc.as_deref());
            variant.fill_before(&BODIES, "deprecated", new.deprecated.as_deref());
            let fields = self.members(&mut variant, &new.members, old);
            let former = old.and_then(name_of);
            renames.variants.extend(former.map(|it| (it.into(), ((*name).into(), fields))));
            variants.push(shortened(variant, "name", form.is_short));
        }

        let repr = described.repr.map(|int| int.to_string());
        let tag = described.is_tagged_by_value.then_some("value");
        let tag = tag
            .or(old.and_then(|old| text(old, "tag")).filter(|it| *it == "index" && repr.is_some()));
        // The position, among the new variants, of the one that the old definition's `key` names.
        let kept = |key| {
            let name = text(old?, key)?;
            olds.iter().position(|old| old.and_then(name_of) == Some(name))
        };
        let default = kept("default").or(described.default).map(|index| names[index]);
        let are_plain = described.variants.iter().all(|it| matches!(it.members, Members::Unit));
        match described.fallback.or(kept("fallback")).filter(|_| are_plain) {
            Some(index) => def.set_before(&BODIES, "fallback", names[index]),
            None => self.drop_keys(def, &["fallback"], "fallback", owner),
        }
        for (key, value) in [("repr", repr.as_deref()), ("tag", tag), ("default", default)] {
            match value {
                Some(value) => def.set_before(&BODIES, key, value),
                None => def.remove(&[key]),
            }
        }
        set_body(def, "enum", variants.into());
        renames
    }
}
