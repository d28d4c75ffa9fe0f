//! What readers and writers do alike: going through a type's variants, fields and elements in order.

use std::fmt::Display;

use super::context::Context;
use super::functions::{Functions, Target};
use super::places::{self, Part};
use super::syntax::{Place, count_up, signature, switch, with_break};
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::Declaration;
use crate::codec_plan::{Encoding, FieldsPlan, KeyedPlan, ShapePlan, Slot, TypePlan};
use crate::contract::{Fields, TypeId};

/// The emitter of readers or of writers.
pub trait Walk<'c> {
    /// `read` or `write`, which starts the names of the runtime's functions for values.
    const VERB: &'static str;
    /// `reader` or `writer`: the name of the cursor's variable, and of its type in the runtime.
    const CURSOR: &'static str;

    fn context(&self) -> &Context<'c>;

    fn functions(&self) -> &Functions<'_, 'c>;

    /// Returns the declaration of the parameter `value`, which points to a `c_type`.
    fn value_parameter(&self, c_type: &CType) -> String;

    /// Returns the body of the function for a shape that is not handled in place, such as a list.
    fn shape_function(&self, encoding: &Encoding<'c>, c_type: &CType) -> Vec<String>;

    /// Returns the statements for a value that lies in `part`, and whose bytes `plan` describes.
    fn value(&self, plan: &ShapePlan<'c>, part: &Part) -> Vec<String>;

    /// Returns the statements for one position in a record's bytes, whose field lies in `part`.
    fn slot(&self, slot: &Slot<'c>, part: &Part) -> Vec<String>;

    /// Returns the statements for an enum's tag, which lies in `place` and has the type `tag_type`.
    fn tag(&self, plan: TypePlan<'c>, tag_type: &str, place: &Place) -> Vec<String>;

    /// Returns the statement for the unused byte at `place`.
    fn unit(&self, place: &Place) -> String;

    /// Returns a call of the runtime's function for `what`, such as `read_u8`, with the cursor and
    /// `arguments`.
    fn call(&self, what: &str, arguments: &[&dyn Display]) -> String {
        let arguments = [&[&Self::CURSOR as _], arguments].concat();
        self.context().call(&format!("{}_{what}", Self::VERB), &arguments)
    }

    fn signature(&self, name: &str, c_type: &CType) -> String {
        let cursor = format!("{} *{}", self.context().name(Self::CURSOR), Self::CURSOR);
        signature(&format!("void {name}"), &[cursor, self.value_parameter(c_type)])
    }

    /// Returns the functions that the statements so far have called.
    fn finish(&self) -> Vec<String> {
        self.functions().write_all(|name, target| match target {
            Target::Type(id) => (self.signature(name, &CType::Named(*id)), self.named(*id)),
            Target::Shape(encoding, c_type) => {
                (self.signature(name, c_type), self.shape_function(encoding, c_type))
            }
        })
    }

    /// Returns the loop over an array of `length` entries, whose bytes `entry` describes.
    fn array(&self, entry: &ShapePlan<'c>, length: usize, c_type: &CType, place: &Place) -> String {
        let array = places::array(c_type, place);
        let each = self.value(entry, &(c_type.parts()[0].clone(), array.entry()));
        count_up(&array.index(), length, &each)
    }

    /// Returns the statements for one entry of a set or map.
    fn keyed_entry(&self, keyed: &KeyedPlan<'c>, (entry, place): &Part) -> Vec<String> {
        self.each([&keyed.key].into_iter().chain(&keyed.value), &places::entry_parts(entry, place))
    }

    /// Returns the statements for one record of a packed payload.
    fn record(&self, fields: &'c Fields, (_, place): &Part) -> Vec<String> {
        let context = self.context();
        let plan = FieldsPlan::packed(context.contract, fields);
        self.fields(&plan, &context.member_parts(fields, None, place))
    }

    fn each<'p>(
        &self,
        plans: impl IntoIterator<Item = &'p ShapePlan<'c>>,
        parts: &[Part],
    ) -> Vec<String>
    where
        'c: 'p,
    {
        plans.into_iter().zip(parts).flat_map(|(plan, part)| self.value(plan, part)).collect()
    }

    fn fields(&self, plan: &FieldsPlan<'c>, parts: &[Part]) -> Vec<String> {
        plan.slots.iter().flat_map(|slot| self.slot(slot, &parts[slot.position])).collect()
    }

    /// Returns the body of the function for the type `id`, whose value is `*value`.
    fn named(&self, id: TypeId) -> Vec<String> {
        let context = self.context();
        let plan = TypePlan::new(context.contract, id);
        let value = Place::behind("value");
        let body = match context.memory.declaration(id) {
            Declaration::Enum => self.tag(plan, &context.prefix.of_type(&plan.def.item), &value),
            Declaration::TaggedUnion => self.tagged_union(plan, &value),
            Declaration::Struct(fields) if fields.list.is_empty() => {
                vec![self.unit(&value.member("unused"))]
            }
            Declaration::Struct(_) | Declaration::Typedef(_) => {
                let fields = plan.def.body.group(0);
                self.fields(&plan.fields(fields), &context.record_parts(id, fields, &value))
            }
        };
        if !plan.counts_depth {
            return body;
        }
        let [enter, leave] = ["enter", "leave"]
            .map(|step| context.call(&format!("{}_{step}", Self::CURSOR), &[&Self::CURSOR]));
        [vec![format!("if (!{enter}) return;")], body, vec![leave + ";"]].concat()
    }

    fn tagged_union(&self, plan: TypePlan<'c>, value: &Place) -> Vec<String> {
        let context = self.context();
        let tag = value.member("tag");
        let cases = context.union_variants(plan.id).map(|variant| {
            let parts = context.variant_parts(plan.id, variant, value);
            let body = self.fields(&plan.fields(&variant.fields), &parts);
            (context.prefix.of_case(&plan.def.item, &variant.item), with_break(body))
        });
        let mut body = self.tag(plan, &context.tag_type(plan), &tag);
        body.push(switch(&tag.to_string(), cases.collect(), &["break;".into()]));
        body
    }
}
