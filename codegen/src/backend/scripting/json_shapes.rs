//! Describing each type, payload and channel for the runtime that converts JSON.
//!
//! That runtime turns JSON into bytes and bytes into JSON, so a description says nothing about a
//! language's values.

use super::functions::FunctionTarget;
use super::json_syntax::JsonSyntax;
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole, TypePlan,
};
use crate::contract::{
    Body, Channel, Field, Flags, Int, RESULT_CASES, Shape, Style, TypeId, Value, Variant,
};
use crate::value::{AsJson, is_read_from_keys, is_text_key};

/// The most values, counting nested ones, in a default whose JSON is written out. The JSON of a larger
/// one, such as a long array of zeros, is made when it is first needed.
const WRITTEN_DEFAULT: usize = 32;

/// Returns the expression that describes `target`.
pub fn describe_shape<'c>(syntax: &impl JsonSyntax<'c>, target: &FunctionTarget<'c>) -> String {
    let describer = Describer(syntax);
    match target {
        FunctionTarget::Type(id) => describer.named(*id),
        FunctionTarget::Shape(plan) => describer.shape(plan),
        FunctionTarget::Payload(position) => {
            let contract = syntax.contract();
            let entry = match contract.payloads[*position].record() {
                Some(fields) => describer.fields(&FieldsPlan::packed(contract, fields)),
                None => syntax.string("u8"),
            };
            syntax.json("Row", [entry])
        }
    }
}

/// Returns the expression that describes the frames of `channel`.
pub fn describe_channel<'c>(syntax: &impl JsonSyntax<'c>, channel: &'c Channel) -> String {
    let contract = syntax.contract();
    let messages = channel.messages.iter().map(|message| {
        let schema = contract.payload_of(message).schema();
        let is_empty = schema.is_some_and(|it| contract.max_wire_len(&it.shape) == Some(0));
        let payload = syntax.shape_function(FunctionTarget::of_payload(contract, message.payload));
        let id = channel.select().zip(message.id).map(|(it, id)| syntax.integer(id, it.int));
        let arguments = [syntax.string(&message.item.name), payload].into_iter().chain(id);
        let class = if is_empty { "EmptyMessage" } else { "Message" };
        syntax.instance("frames", class, arguments.collect())
    });
    let mut arguments = vec![syntax.list(messages.collect())];
    if let Some(header) = &channel.header {
        // A frame may leave out any field of its header that has a default.
        let plan = TypePlan::new(contract, header.id).fields(header.fields(contract));
        arguments.push(Describer(syntax).structure(&plan, |_| true));
    }
    arguments.extend(channel.select_field(contract).map(|field| syntax.string(&field.item.name)));
    syntax.instance("frames", "Channel", arguments)
}

struct Describer<'s, S>(&'s S);

impl<'c, S: JsonSyntax<'c>> Describer<'_, S> {
    fn shape(&self, plan: &ShapePlan<'c>) -> String {
        let Self(syntax) = *self;
        match &plan.encoding {
            Encoding::Unit => syntax.string("unit"),
            Encoding::Primitive(primitive) => self.primitive(*primitive),
            Encoding::Option { content, is_content_nullable, .. } => {
                let class = if *is_content_nullable { "NestedOption" } else { "Option" };
                syntax.json(class, [self.shape(content)])
            }
            Encoding::Result(cases) => {
                let variants = [0, 1].map(|index| {
                    let name = syntax.string(RESULT_CASES[index]);
                    syntax.json("Variant", [name, index.to_string(), self.shape(&cases[index])])
                });
                self.enumeration("Result", Int::U32, variants.into())
            }
            Encoding::Tuple(parts) => self.tuple(parts),
            Encoding::List { entry, count, .. } => self.list(self.shape(entry), *count),
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Pending(id) => {
                let part = &syntax.contract()[*id];
                syntax.json("Pending", [&part.item.name, &part.work].map(|it| syntax.string(it)))
            }
            Encoding::Named(id) => {
                let function = syntax.shape_function(FunctionTarget::Type(*id));
                let counts_depth = TypePlan::new(syntax.contract(), *id).counts_depth;
                if counts_depth { syntax.json("Recursive", [function]) } else { function }
            }
        }
    }

    fn primitive(&self, primitive: Primitive) -> String {
        let Self(syntax) = *self;
        match primitive {
            Primitive::Bool => syntax.string("bool"),
            Primitive::Int { wire, .. } => syntax.int_name(wire),
            Primitive::F32 => syntax.string("f32"),
            Primitive::F64 => syntax.string("f64"),
            Primitive::Char => syntax.string("char"),
            Primitive::String(None) => syntax.string("string"),
            Primitive::String(Some(bound)) => syntax.string(&format!("string<{bound}>")),
            Primitive::Bytes(count) => self.list(syntax.string("u8"), count),
        }
    }

    fn list(&self, entry: String, count: Count) -> String {
        let (class, length) = match count {
            Count::Fixed(length) => ("Row", Some(length)),
            Count::Prefixed(bound) => ("List", bound),
        };
        self.0.json(class, [entry].into_iter().chain(length.map(|it| it.to_string())))
    }

    fn tuple<'p>(&self, parts: impl IntoIterator<Item = &'p ShapePlan<'c>>) -> String
    where
        'c: 'p,
    {
        self.0.json("Tuple", [self.0.list(parts.into_iter().map(|it| self.shape(it)).collect())])
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>) -> String {
        let Self(syntax) = *self;
        let key = self.shape(&keyed.key);
        let bound = keyed.bound.map(|bound| bound.to_string());
        let Some(value) = &keyed.value else {
            return syntax.json("SetOf", [key].into_iter().chain(bound));
        };
        let form = syntax.string(self.form_of_map(keyed.key.shape));
        syntax.json("MapOf", [key, self.shape(value), form].into_iter().chain(bound))
    }

    fn form_of_map(&self, key: &Shape) -> &'static str {
        let contract = self.0.contract();
        if is_text_key(contract, key) {
            "object"
        } else if is_read_from_keys(contract, key) {
            "pairs or object"
        } else {
            "pairs"
        }
    }

    fn named(&self, id: TypeId) -> String {
        let Self(syntax) = *self;
        let contract = syntax.contract();
        let plan = TypePlan::new(contract, id);
        let name = &plan.def.item.name;
        match &plan.def.body {
            Body::Record(_) if let Some(flags) = &plan.def.flags => self.flags(flags),
            Body::Record(fields) if plan.def.is_read_from_strings() => {
                let form = syntax.form_function(id) + "()";
                let punctuation = syntax.string(&contract.punctuation_of(id));
                let fields = self.fields(&plan.fields(fields));
                syntax.json("WithText", [syntax.string(name), form, punctuation, fields])
            }
            Body::Record(fields) => self.fields(&plan.fields(fields)),
            Body::Enum(variants) => {
                let variants = variants.iter().map(|variant| self.variant(plan, variant));
                self.enumeration(name, plan.tag.int(), variants.collect())
            }
        }
    }

    fn flags(&self, flags: &Flags) -> String {
        let Self(syntax) = *self;
        let list = flags.list.iter();
        let list = list.map(|it| syntax.pair([syntax.string(&it.item.name), it.bit.to_string()]));
        syntax.json("Flags", [syntax.int_name(flags.int), syntax.list(list.collect())])
    }

    fn enumeration(&self, name: &str, tag: Int, variants: Vec<String>) -> String {
        let Self(syntax) = *self;
        syntax.json("Enum", [syntax.string(name), syntax.int_name(tag), syntax.list(variants)])
    }

    fn variant(&self, holder: TypePlan<'c>, variant: &'c Variant) -> String {
        let Self(syntax) = *self;
        let name = syntax.string(&variant.item.name);
        let tag = syntax.integer(variant.tag.number, holder.tag.int());
        let has_content = variant.fields.style != Style::Unit;
        let content = has_content.then(|| self.fields(&holder.fields(&variant.fields)));
        syntax.json("Variant", [name, tag].into_iter().chain(content))
    }

    fn fields(&self, plan: &FieldsPlan<'c>) -> String {
        match (plan.fields.style, plan.newtype()) {
            (Style::Unit, _) => self.0.string("unit"),
            (Style::Tuple, Some(content)) => self.shape(content),
            (Style::Tuple, None) => self.tuple(plan.slots.iter().map(|slot| &slot.value)),
            (Style::Struct, _) => self.structure(plan, Field::may_be_left_out),
        }
    }

    fn structure(&self, plan: &FieldsPlan<'c>, may_leave_out: fn(&Field) -> bool) -> String {
        let slots = plan.slots.iter().filter(|slot| slot.role != SlotRole::Earlier);
        let fields = slots.map(|slot| self.field(slot, may_leave_out(slot.field)));
        self.0.json("Struct", [self.0.list(fields.collect())])
    }

    fn field(&self, slot: &Slot<'c>, may_be_left_out: bool) -> String {
        let Self(syntax) = *self;
        let contract = syntax.contract();
        let field = slot.field;
        let shape = match slot.role {
            SlotRole::FormatNumber(it) => syntax.json("FormatNumber", [it.current.to_string()]),
            SlotRole::Latest | SlotRole::Earlier => self.shape(&slot.value),
        };
        let default = may_be_left_out.then(|| contract.default_of_field(field)).flatten();
        let default = default.map(|value| self.default(slot, &value));
        let class = if slot.is_removed() { "RemovedField" } else { "Field" };
        syntax.json(class, [syntax.string(&field.item.name), shape].into_iter().chain(default))
    }

    fn default(&self, slot: &Slot<'c>, value: &Value) -> String {
        let contract = self.0.contract();
        let shape = &slot.field.shape;
        // Writing a removed field needs the JSON of its default, so that default must not lead back
        // to the field.
        let may_hold_itself =
            slot.is_removed() && shape.named_types().any(|id| contract[id].facts.recursive);
        if value.parts() > WRITTEN_DEFAULT && !may_hold_itself {
            return self.0.writing_function(&slot.value, value);
        }
        // Single quotes save escapes.
        let json = AsJson { contract, shape, value }.to_string();
        let is_plain = |c: char| matches!(c, ' '..='~') && !"'\\".contains(c);
        if json.contains('"') && json.chars().all(is_plain) {
            format!("'{json}'")
        } else {
            self.0.string(&json)
        }
    }
}
