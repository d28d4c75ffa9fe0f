//! Initializers for defaults. They go by position, so that C++ takes them too. Only a union's member
//! after its first needs a designator.

use super::context::Context;
use super::places::part_names;
use super::syntax::{MAX_LITERAL_LEN, braces, number, string};
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::{Declaration, Member, is_a_c_enum};
use crate::backend::c::names;
use crate::contract::{Fields, Int, TypeId, Value, Variant};

impl Context<'_> {
    /// Returns the initializer for `value`.
    pub fn literal(&self, c_type: &CType, value: &Value) -> String {
        self.initializer(c_type, Some(value))
    }

    /// Returns the initializer for `value`. Without a value, it is for a member that must be given
    /// although nothing reads it, and is the type's default or else zero.
    pub fn initializer(&self, c_type: &CType, value: Option<&Value>) -> String {
        let children = Vec::from_iter(value.into_iter().flat_map(Value::children));
        let part = |index: usize, child: usize| {
            self.initializer(&c_type.parts()[index], children.get(child).copied())
        };
        match c_type {
            CType::Unit | CType::Pending(_) | CType::Record(_) => "0".into(),
            CType::Bool => (value == Some(&Value::Bool(true))).to_string(),
            CType::Int(int) => self.int_literal(*int, value),
            CType::F32 | CType::F64 => self.float(c_type, value),
            CType::String(bound) => {
                let text = if let Some(Value::String(text)) = value { text } else { "" };
                braces([self.text(text, bound.is_some()), text.len().to_string()])
            }
            CType::List(entry, bound) => {
                let entries = self.entries(entry, value, &children);
                let length = entries.len().to_string();
                let data = match bound {
                    Some(_) => self.array(entry, entries),
                    None if entries.is_empty() => "NULL".into(),
                    None => self.constant_data(entry, braces(entries)),
                };
                braces([data, length])
            }
            CType::Array(entry, _) => self.array(entry, self.leading_entries(entry, &children)),
            CType::WrappedArray(entry, _) => {
                braces([self.array(entry, self.leading_entries(entry, &children))])
            }
            CType::Option(_) => braces([(!children.is_empty()).to_string(), part(0, 0)]),
            CType::Result(_) => {
                let case = value.map_or(0, Value::case);
                let content = union_member(case, &part_names(c_type)[case], part(case, 0));
                braces([(case == 0).to_string(), content])
            }
            CType::Tuple(_) | CType::Entry(_) if c_type.parts().is_empty() => braces(["0".into()]),
            CType::Tuple(_) | CType::Entry(_) => {
                braces((0..c_type.parts().len()).map(|index| part(index, index)))
            }
            CType::Named(id) => {
                let is_default = value.is_none() || value == self.contract[*id].default.as_ref();
                if is_default {
                    self.initializer_macro(*id)
                } else {
                    self.named_initializer(*id, value)
                }
            }
            CType::Pointer(id) => value.map_or("NULL".into(), |value| {
                let content = CType::Named(*id);
                self.constant_data(&content, braces([self.literal(&content, value)]))
            }),
        }
    }

    /// The macro that initializes the type `id`. That of an enum with no default gives its first
    /// variant, so that the initializers which hold the enum need not spell it out each time.
    pub fn initializer_macro(&self, id: TypeId) -> String {
        let def = &self.contract[id];
        let has_default = def.default.is_some() || !def.body.is_enum();
        self.prefix.of_type(&def.item) + if has_default { "_default" } else { "_zero" }
    }

    /// Like [`Self::initializer`], but spells out a value of the type `id` in place of its macro.
    pub fn named_initializer(&self, id: TypeId, value: Option<&Value>) -> String {
        let def = &self.contract[id];
        let variant = def.body.variants().get(value.map_or(0, Value::case));
        match (self.memory.declaration(id), variant) {
            (Declaration::Struct(fields), _) => braces(self.fields(id, fields, value)),
            (Declaration::Typedef(_), _) => self.fields(id, def.body.group(0), value).concat(),
            (Declaration::Enum | Declaration::TaggedUnion, None) => "0".into(),
            (Declaration::Enum, Some(variant)) => self.tag_initializer(id, variant, ""),
            (Declaration::TaggedUnion, Some(variant)) if value.is_none() => {
                self.tagged_union(id, variant, self.unused_union(id))
            }
            (Declaration::TaggedUnion, Some(variant)) => {
                self.variant_initializer(id, variant, value)
            }
        }
    }

    /// Returns the initializer for a value of `variant`. Without a value, each field has its default.
    pub fn variant_initializer(
        &self,
        id: TypeId,
        variant: &Variant,
        value: Option<&Value>,
    ) -> String {
        let Some(position) = self.union_variants(id).position(|it| std::ptr::eq(it, variant))
        else {
            return self.tagged_union(id, variant, self.unused_union(id));
        };
        let fields = self.fields(id, &variant.fields, value);
        let content =
            if variant.fields.newtype().is_some() { fields.concat() } else { braces(fields) };
        self.tagged_union(
            id,
            variant,
            union_member(position, &names::member(&variant.item), content),
        )
    }

    fn tagged_union(&self, id: TypeId, variant: &Variant, union: String) -> String {
        braces([self.tag_initializer(id, variant, "_tag"), union])
    }

    /// Returns the constant for `variant`. `suffix` follows the type's name in that of its C `enum`.
    /// What is deprecated is given by number, so that a default which holds it causes no warning.
    fn tag_initializer(&self, id: TypeId, variant: &Variant, suffix: &str) -> String {
        let def = &self.contract[id];
        match is_a_c_enum(def) {
            true if variant.item.deprecated.is_some() => {
                format!("(enum {}{suffix}){}", self.prefix.of_type(&def.item), variant.value)
            }
            false if def.item.deprecated.is_some() => number(variant.value),
            _ => self.prefix.of_case(&def.item, &variant.item),
        }
    }

    /// Returns an initializer for the union of the enum `id`, for a value that uses none of it.
    fn unused_union(&self, id: TypeId) -> String {
        braces(self.union_variants(id).take(1).map(|first| {
            let members = self.memory.members(&first.fields, Some(id)).into_iter();
            let members = Vec::from_iter(members.map(|it| self.member(&it, None)));
            if first.fields.newtype().is_some() { members.concat() } else { braces(members) }
        }))
    }

    /// Returns the initializer of each of `fields`. Without a value, each field has its default.
    fn fields(&self, id: TypeId, fields: &Fields, value: Option<&Value>) -> Vec<String> {
        if fields.list.is_empty() {
            return vec!["0".into()];
        }
        let mut given = value.into_iter().flat_map(Value::children);
        let initializer = |member: Member<'_>| {
            let format = self.contract[id].envelope_at(member.field);
            let format = format.map(|envelope| Value::Unsigned(envelope.current.into()));
            let default = || format.or_else(|| self.contract.default_of_field(member.field));
            match given.next() {
                Some(value) => self.member(&member, Some(value)),
                None => self.member(&member, default().as_ref()),
            }
        };
        self.memory.members(fields, Some(id)).into_iter().map(initializer).collect()
    }

    fn member(&self, member: &Member<'_>, value: Option<&Value>) -> String {
        let initializer = self.initializer(&member.c_type, value);
        match member.field.item.deprecated {
            Some(_) => format!("{}({initializer})", self.macro_name("CONTRACT_NO_WARNING")),
            None => initializer,
        }
    }

    fn entries(&self, entry: &CType, value: Option<&Value>, children: &[&Value]) -> Vec<String> {
        match (value, entry) {
            (Some(Value::Bytes(bytes)), _) => bytes.iter().map(u8::to_string).collect(),
            (_, CType::Entry(parts)) => {
                let pair = |pair: &[&Value]| {
                    braces(parts.iter().zip(pair).map(|(part, value)| self.literal(part, value)))
                };
                children.chunks(2).map(pair).collect()
            }
            _ => children.iter().map(|child| self.literal(entry, child)).collect(),
        }
    }

    /// Returns an array's entries, without those at its end that C fills in because they are zero.
    fn leading_entries(&self, entry: &CType, children: &[&Value]) -> Vec<String> {
        let count = children.iter().rposition(|child| !self.is_zero(entry, child));
        self.entries(entry, None, &children[..count.map_or(0, |last| last + 1)])
    }

    fn is_zero(&self, c_type: &CType, value: &Value) -> bool {
        match (c_type, value) {
            (CType::Array(entry, _), _) => value.items().iter().all(|it| self.is_zero(entry, it)),
            (_, Value::Bool(false) | Value::F32(0) | Value::F64(0) | Value::Option(None)) => true,
            _ => value.is_zero(),
        }
    }

    fn array(&self, entry: &CType, entries: Vec<String>) -> String {
        // C99 has no empty initializer list.
        if entries.is_empty() { braces([self.initializer(entry, None)]) } else { braces(entries) }
    }

    /// Returns the name of a constant array of `entry`, which the sources define with `initializer`.
    fn constant_data(&self, entry: &CType, initializer: String) -> String {
        let (position, _) =
            self.default_data.borrow_mut().insert_full((entry.clone(), initializer));
        self.default_data_name(position)
    }

    pub fn default_data_name(&self, position: usize) -> String {
        self.name(&format!("default_data{position}"))
    }

    /// Returns the initializer for the `data` of a string, which is an array if `is_bounded`.
    fn text(&self, text: &str, is_bounded: bool) -> String {
        if text.len() <= MAX_LITERAL_LEN {
            return string(text);
        }
        if is_bounded {
            return braces(text.bytes().map(|byte| format!("'\\{byte:o}'")));
        }
        let bytes = braces(text.bytes().map(|byte| byte.to_string()));
        format!("(const char *){}", self.constant_data(&CType::BYTE, bytes))
    }

    /// Returns the initializer for an integer or a `char`, which is zero without a value.
    pub fn int_literal(&self, int: Int, value: Option<&Value>) -> String {
        let bits = match value {
            Some(Value::Unsigned(number)) => number.cast_signed(),
            Some(Value::Signed(number)) => *number,
            Some(Value::Char(character)) => u32::from(*character).into(),
            _ => 0,
        };
        self.note_constant(int, bits);
        if int.bits < 128 {
            return number(bits);
        }
        let low_bits = i128::from(u64::MAX);
        let high = if int.signed { bits >> 64 } else { bits >> 64 & low_bits };
        braces([number(bits & low_bits), number(high)])
    }

    fn float(&self, c_type: &CType, value: Option<&Value>) -> String {
        let suffix = if *c_type == CType::F32 { "f" } else { "" };
        // The bit after a NaN's exponent says that it is quiet, and the rest are its payload.
        let (number, digits, bits, quiet_bit) = match value {
            Some(Value::F32(bits)) => {
                let number = f32::from_bits(*bits);
                (f64::from(number), format!("{number:?}"), u64::from(*bits), 22)
            }
            Some(Value::F64(bits)) => {
                let number = f64::from_bits(*bits);
                (number, format!("{number:?}"), *bits, 51)
            }
            _ => (0.0, "0.0".into(), 0, 0),
        };
        if number.is_finite() {
            return digits + suffix;
        }
        let is_negative = bits >> (if *c_type == CType::F32 { 31 } else { 63 }) == 1;
        let sign = if is_negative { "-" } else { "" };
        if number.is_infinite() {
            return format!(
                "{sign}({}){}",
                self.type_name(c_type),
                self.macro_name("CONTRACT_INFINITY")
            );
        }
        let kind = if bits >> quiet_bit & 1 == 1 { "nan" } else { "nans" };
        let payload = bits & ((1 << quiet_bit) - 1);
        format!("{sign}{}({kind}{suffix}, \"{payload:#x}\")", self.macro_name("CONTRACT_NAN"))
    }
}

fn union_member(position: usize, name: &str, content: String) -> String {
    braces([if position == 0 { content } else { format!(".{name} = {content}") }])
}
