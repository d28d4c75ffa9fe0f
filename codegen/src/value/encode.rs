//! Encoding a [`Value`] as bytes, with no generated code. The encoder follows the same steps for
//! each type that code generation does (the codec plan), and writes an envelope in its current
//! format.

use super::plan_cache::PlanCache;
use crate::codec_plan::{Count, Encoding, FieldsPlan, ShapePlan, SlotRole};
use crate::contract::{Checked, Formats, Int, IntKind, Shape, TypeId, Value};
use crate::runtime::wire::Encode;

pub fn encode_value(contract: &Checked, shape: &Shape, value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder { plans: &PlanCache::new(contract), out: &mut bytes };
    encoder.value(&ShapePlan::new(contract, shape), value);
    bytes
}

pub struct Encoder<'a, 'c> {
    pub plans: &'a PlanCache<'c>,
    pub out: &'a mut Vec<u8>,
}

impl Encoder<'_, '_> {
    pub fn value(&mut self, plan: &ShapePlan<'_>, value: &Value) {
        match &plan.encoding {
            Encoding::Primitive(_) => return self.primitive(plan.wire_int(), value),
            Encoding::Named(id) => return self.named(*id, value),
            Encoding::Option { .. } | Encoding::Result(_) => self.put(&value.case()),
            Encoding::List { count: Count::Prefixed(_), .. } => self.put(&value.children().count()),
            Encoding::Keyed(keyed) => {
                let parts_per_entry = 1 + usize::from(keyed.value.is_some());
                self.put(&(value.children().count() / parts_per_entry));
            }
            Encoding::List { count: Count::Fixed(_), .. } | Encoding::Tuple(_) => {}
            Encoding::Unit | Encoding::Pending(_) => {}
        }
        for (plan, part) in plan.parts_of(value) {
            self.value(plan, part);
        }
    }

    pub fn named(&mut self, id: TypeId, value: &Value) {
        if let (Some(variant), _) = self.plans.contract[id].body.group_of(value) {
            self.out.extend(variant.tag.to_bytes());
        }
        self.fields(&self.plans.fields(id, value.case()), value.items());
    }

    pub fn fields(&mut self, plan: &FieldsPlan<'_>, values: &[Value]) {
        for slot in plan.slots.iter().filter(|slot| slot.formats.has(Formats::NEWEST)) {
            match slot.role {
                SlotRole::FormatNumber(envelope) => self.put(&envelope.current),
                SlotRole::Latest | SlotRole::Earlier => {
                    self.value(&slot.value, &values[slot.position]);
                }
            }
        }
    }

    /// Writes a scalar, a string or bytes. If `value` is an integer, `int` is its type on the wire.
    fn primitive(&mut self, int: Option<Int>, value: &Value) {
        let fixed = int.filter(|int| !int.is_varint());
        match value {
            Value::Unsigned(number) if let Some(int) = fixed => self.fixed(int, *number),
            Value::Signed(number) if let Some(int) = fixed => {
                self.fixed(int, number.cast_unsigned())
            }
            // A varint's bytes do not depend on the integer's width, so writing it as 128 bits
            // suits every type.
            Value::Unsigned(number) => self.put(number),
            Value::Signed(number) => self.put(number),
            Value::Bool(value) => self.put(value),
            Value::F32(bits) => self.put(&f32::from_bits(*bits)),
            Value::F64(bits) => self.put(&f64::from_bits(*bits)),
            Value::Char(character) => self.put(character),
            Value::String(text) => self.put(text),
            Value::Bytes(bytes) => self.put(bytes),
            // A `Seq` here is an array of `u8`, which is written with no length prefix.
            Value::Seq(_) => self.out.extend(value.to_byte_list()),
            Value::Option(_) | Value::Map(_) | Value::Variant(..) => {}
        }
    }

    fn fixed(&mut self, int: Int, bits: u128) {
        let bytes = &mut bits.to_le_bytes()[..int.bits as usize / 8];
        if int.kind == IntKind::BigEndian {
            bytes.reverse();
        }
        self.out.extend(&*bytes);
    }

    fn put(&mut self, value: &impl Encode) {
        value.encode_into(self.out);
    }
}
