//! Reading and writing the tag that selects an enum's variant.

use super::context::Context;
use super::syntax::{Place, number, switch, with_break};
use crate::backend::c::c_type::CType;
use crate::codec_plan::{TagPlan, TypePlan};

impl Context<'_> {
    /// Returns the statements that read a variant's tag into `place`, which has the type `tag_type`.
    /// They may return from their function.
    pub fn read_tag(&self, plan: TypePlan<'_>, tag_type: &str, place: &Place) -> Vec<String> {
        if is_tag_its_index(plan) && plan.fallback.is_none() {
            let index = self.call("read_index", &[&"reader", &variant_count(plan, "reader")]);
            return vec![format!("{place} = ({tag_type}){index};")];
        }
        let variants = plan.def.body.variants();
        let assign = |index: usize| {
            format!("{place} = {};", self.prefix.of_case(&plan.def.item, &variants[index].item))
        };
        let cases = variants.iter().enumerate().map(|(index, variant)| {
            let guard = self.has_format("reader", variant.formats);
            let guard = guard.map(|has_variant| format!("if (!({has_variant})) break;"));
            let body = guard.into_iter().chain([assign(index), "return;".into()]);
            (number(variant.tag.number), body.collect())
        });
        let choice =
            switch(&self.read_wire_int(plan.tag.int()), cases.collect(), &["break;".into()]);
        if let Some(fallback) = plan.fallback {
            return vec![choice, assign(fallback)];
        }
        let kind = if plan.tag == TagPlan::Index { "UNKNOWN_VARIANT" } else { "UNKNOWN_VALUE" };
        let refusal = self.statement("reader_refuse", &[&"reader", &self.error(kind)]);
        vec![self.statement("reader_mark", &[&"reader"]), choice, refusal]
    }

    /// Returns the statements that check and write the tag at `place`.
    pub fn write_tag(&self, plan: TypePlan<'_>, place: &Place) -> Vec<String> {
        let variants = plan.def.body.variants();
        let require = |condition: &str| {
            let error = self.error("VARIANT_NOT_IN_FORMAT");
            self.statement("writer_require", &[&"writer", &condition, &error])
        };
        if is_tag_its_index(plan) {
            let index = format!("(uint32_t){place}");
            let count = variants.len();
            let is_marked = variants.iter().any(|variant| variant.formats.is_marked());
            let in_format = variant_count(plan, "writer");
            let check = is_marked
                .then(|| require(&format!("{index} >= {count} || {index} < ({in_format})")));
            let write = self.statement("write_index", &[&"writer", &index, &count]);
            return check.into_iter().chain([write]).collect();
        }
        let cases = variants.iter().map(|variant| {
            let check = self.has_format("writer", variant.formats).map(|it| require(&it));
            let write = self.write_wire_int(plan.tag.int(), number(variant.tag.number));
            let name = self.prefix.of_case(&plan.def.item, &variant.item);
            (name, with_break(check.into_iter().chain([write]).collect()))
        });
        let refusal = self.statement("writer_fail", &[&"writer", &self.error("UNKNOWN_VARIANT")]);
        vec![switch(&place.to_string(), cases.collect(), &with_break(vec![refusal]))]
    }

    /// The type of the `tag` of a tagged union.
    pub fn tag_type(&self, plan: TypePlan<'_>) -> String {
        self.type_name(&CType::Named(plan.id)) + "_tag"
    }
}

/// Whether each variant's number in memory and its tag on the wire are both its index.
fn is_tag_its_index(plan: TypePlan<'_>) -> bool {
    let values = plan.def.body.variants().iter().map(|variant| variant.value);
    plan.def.body.variants().is_empty()
        || (plan.tag == TagPlan::Index && values.zip(0..).all(|(value, index)| value == index))
}

/// Returns an expression for how many variants the format of `cursor` has. Each later format only
/// appends variants.
fn variant_count(plan: TypePlan<'_>, cursor: &str) -> String {
    let variants = plan.def.body.variants();
    let mut count = String::new();
    let mut last_mark = 0;
    for (index, variant) in variants.iter().enumerate() {
        if let Some(added) = variant.formats.added_in.filter(|added| *added > last_mark) {
            count += &format!("{cursor}->format < {added} ? {index}u : ");
            last_mark = added;
        }
    }
    let suffix = if count.is_empty() { "" } else { "u" };
    format!("{count}{}{suffix}", variants.len())
}
