//! Serde's seeds and visitors for shapes, types and fields.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::empty;

use serde::de::value::MapDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess,
    SeqAccess, Unexpected, VariantAccess, Visitor,
};

use super::identifier::Identifier;
use super::names::{List, Names};
use super::scalars;
use crate::contract::{
    Body, Checked, Field, Fields, Flags, Form, Pending, RESULT_CASES, Shape, Style, TypeId, Value,
};
use crate::runtime::serde_flags::FlagNames;
use crate::value::from_text::from_text;

#[derive(Clone, Copy)]
pub struct Context<'a, 'c> {
    pub contract: &'c Checked,
    pub names: &'a Names<'c>,
}

impl<'a, 'c> Context<'a, 'c> {
    fn seed(self, shape: &'c Shape) -> ShapeSeed<'a, 'c> {
        ShapeSeed { context: self, shape }
    }

    fn named<'de, D: Deserializer<'de>>(self, id: TypeId, ron: D) -> Result<Value, D::Error> {
        let def = &self.contract[id];
        let name = self.names.of(&def.item);
        if let Some(flags) = &def.flags {
            return read_flags(flags, ron);
        }
        let fields = match &def.body {
            Body::Record(fields) => fields,
            Body::Enum(variants) => {
                let names = self.names.list(List::Variants(id), variants.iter().map(|it| &it.item));
                return ron.deserialize_enum(name, names, EnumVisitor { context: self, id, names });
            }
        };
        let visitor = FieldsVisitor { context: self, fields, owner: Some(id) };
        let values = match fields.style {
            Style::Unit => ron.deserialize_unit_struct(name, visitor),
            Style::Tuple if fields.list.len() == 1 => ron.deserialize_newtype_struct(name, visitor),
            Style::Tuple => ron.deserialize_tuple_struct(name, fields.list.len(), visitor),
            Style::Struct if def.is_read_from_strings() => ron.deserialize_any(visitor),
            Style::Struct => ron.deserialize_struct(name, visitor.names(), visitor),
        };
        values.map(Value::seq)
    }
}

fn read_flags<'de, D: Deserializer<'de>>(flags: &Flags, ron: D) -> Result<Value, D::Error> {
    let names: Vec<_> = flags.list.iter().map(|flag| (&*flag.item.name, flag.bit)).collect();
    FlagNames { flags: &names, max: flags.int.max() }.read(ron).map(Value::flags)
}

/// Reads a value of a shape.
#[derive(Clone, Copy)]
pub struct ShapeSeed<'a, 'c> {
    pub context: Context<'a, 'c>,
    pub shape: &'c Shape,
}

impl<'de> DeserializeSeed<'de> for ShapeSeed<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Value, D::Error> {
        match self.shape {
            Shape::Scalar(scalar) => scalars::read(*scalar, ron),
            Shape::Unit => <()>::deserialize(ron).map(|()| Value::seq(Vec::new())),
            Shape::Option(_) => ron.deserialize_option(self),
            Shape::Result(..) => ron.deserialize_enum("Result", &RESULT_CASES, self),
            Shape::Bounded(..) if self.shape.is_string() => ron.deserialize_str(self),
            Shape::Bounded(..) if self.shape.children().len() == 2 => ron.deserialize_map(self),
            Shape::Map(..) => ron.deserialize_map(self),
            Shape::Bytes | Shape::List(_) | Shape::Set(_) | Shape::Bounded(..) => {
                ron.deserialize_seq(self)
            }
            Shape::Array(_, length) => ron.deserialize_tuple(length.value, self),
            Shape::Tuple(elements) => ron.deserialize_tuple(elements.len(), self),
            Shape::Pending(id) => {
                let Pending { item, work } = &self.context.contract[*id];
                Err(Error::custom(format_args!(
                    "pending part {} (to be described by {work})",
                    item.name
                )))
            }
            Shape::Named(id) => self.context.named(*id, ron),
            Shape::Alias(_, shape) => self.context.seed(shape).deserialize(ron),
        }
    }
}

impl ShapeSeed<'_, '_> {
    fn check_bound<E: Error>(self, count: usize) -> Result<(), E> {
        match self.shape.bound().filter(|bound| count > *bound) {
            Some(bound) => Err(E::custom(format_args!("the entries exceed the bound of {bound}"))),
            None => Ok(()),
        }
    }
}

impl<'de> Visitor<'de> for ShapeSeed<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.shape.form(), self.shape.bound()) {
            (Form::Product(row), _) => write!(f, "{} values", row.shapes.len() * row.times),
            (Form::Leaf(_), Some(bound)) => write!(f, "a string no more than {bound} bytes long"),
            _ => write!(f, "`{}`", self.context.contract.spell(self.shape)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        if self.shape.bound().is_some_and(|bound| text.len() > bound) {
            return Err(E::invalid_length(text.len(), &self));
        }
        Ok(Value::String(text.into()))
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Option(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<Value, D::Error> {
        let content = self.context.seed(self.shape.children()[0]).deserialize(ron)?;
        Ok(Value::Option(Some(Box::new(content))))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, result: A) -> Result<Value, A::Error> {
        let (index, content) = result.variant_seed(Identifier::Variant(&RESULT_CASES))?;
        let content =
            content.newtype_variant_seed(self.context.seed(self.shape.children()[index]))?;
        Ok(Value::result(index, content))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        if let Form::Product(row) = self.shape.form() {
            let values = row.spread().into_iter().enumerate().map(|(index, shape)| {
                let value = entries.next_element_seed(self.context.seed(shape))?;
                value.ok_or_else(|| Error::invalid_length(index, &self))
            });
            return values.collect::<Result<_, _>>().map(Value::seq);
        }
        let entry = self.context.seed(self.shape.children()[0]);
        let is_set = self.shape.is_set();
        let mut values = Vec::new();
        let mut seen = BTreeSet::new();
        while let Some(value) = entries.next_element_seed(entry)? {
            if !is_set || seen.insert(value.clone()) {
                values.push(value);
            }
            self.check_bound(values.len())?;
        }
        if is_set {
            return Ok(Value::keyed(self.shape, values.into_iter().map(|it| (it, None)).collect()));
        }
        Ok(Value::list(self.shape, values))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let [key, value] = [0, 1].map(|at| self.context.seed(self.shape.children()[at]));
        let mut pairs = Vec::new();
        let mut seen = BTreeSet::new();
        while let Some((key, value)) = entries.next_entry_seed(key, value)? {
            seen.insert(key.clone());
            pairs.push((key, Some(value)));
            self.check_bound(seen.len())?;
        }
        if seen.len() < pairs.len() {
            return Err(Error::custom(
                "repeated map key: two keys of this map have the same value",
            ));
        }
        Ok(Value::keyed(self.shape, pairs))
    }
}

struct EnumVisitor<'a, 'c> {
    context: Context<'a, 'c>,
    id: TypeId,
    names: &'static [&'static str],
}

impl<'de> Visitor<'de> for EnumVisitor<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", self.context.contract[self.id].item.name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let Self { context, id, names } = self;
        let (index, content) = access.variant_seed(Identifier::Variant(names))?;
        let variant = &context.contract[id].body.variants()[index];
        let fields = &variant.fields;
        let visitor = FieldsVisitor { context, fields, owner: Some(id) };
        Ok(variant.holding(match (fields.style, fields.newtype()) {
            (_, Some(only)) => vec![content.newtype_variant_seed(context.seed(&only.shape))?],
            (Style::Unit, _) => content.unit_variant().map(|()| Vec::new())?,
            (Style::Tuple, _) => content.tuple_variant(fields.list.len(), visitor)?,
            (Style::Struct, _) => content.struct_variant(visitor.names(), visitor)?,
        }))
    }
}

/// Reads the fields of a record or variant.
#[derive(Clone, Copy)]
struct FieldsVisitor<'a, 'c> {
    context: Context<'a, 'c>,
    fields: &'c Fields,
    /// The type that has the fields. It is `None` for the record of a packed payload.
    owner: Option<TypeId>,
}

impl<'c> FieldsVisitor<'_, 'c> {
    /// The fields that a file may hold, which leaves out the removed ones.
    fn written(self) -> impl Iterator<Item = &'c Field> {
        self.fields.list.iter().filter(|field| field.formats.removed_in.is_none())
    }

    fn names(self) -> &'static [&'static str] {
        let list = List::Fields(self.fields.list.first().map(|field| field.id));
        self.context.names.list(list, self.written().map(|field| &field.item))
    }

    fn is_in_a_registry(self) -> bool {
        self.owner.is_some_and(|id| self.context.contract[id].facts.is_data)
    }

    fn default(self, field: &Field) -> Option<Value> {
        field.may_be_left_out().then(|| self.context.contract.default_of_field(field))?
    }
}

impl<'de> Visitor<'de> for FieldsVisitor<'_, '_> {
    type Value = Vec<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.owner.map_or("record", |id| &self.context.contract[id].item.name);
        write!(f, "the {} fields of `{name}`", self.written().count())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<Value>, E> {
        let contract = self.context.contract;
        let parse = |id| from_text(contract, id, text, &|it| contract.default_of_field(it));
        let value = self.owner.map(parse).transpose().map_err(E::custom)?.flatten();
        value
            .map(|it| it.items().into())
            .ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }

    /// RON writes a unit struct, and a struct with every field left out, as `()`.
    fn visit_unit<E: Error>(self) -> Result<Vec<Value>, E> {
        self.visit_map(MapDeserializer::new(empty::<((), ())>()))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, ron: D) -> Result<Vec<Value>, D::Error> {
        // Only a type with a text form is read as whatever the file has, and it is no newtype.
        let only = self
            .fields
            .newtype()
            .ok_or_else(|| Error::invalid_type(Unexpected::NewtypeStruct, &self))?;
        Ok(vec![self.context.seed(&only.shape).deserialize(ron)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Vec<Value>, A::Error> {
        let read = self.fields.list.iter().enumerate().map(|(index, field)| {
            let value = match field.formats.removed_in {
                None => values.next_element_seed(self.context.seed(&field.shape))?,
                Some(_) => None,
            };
            value.or_else(|| self.default(field)).ok_or_else(|| Error::invalid_length(index, &self))
        });
        read.collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Vec<Value>, A::Error> {
        let names = self.names();
        let written: Vec<_> = self.written().collect();
        let is_strict = self.is_in_a_registry();
        let key = if is_strict { Identifier::StrictField(names) } else { Identifier::Field(names) };
        let mut values = BTreeMap::new();
        while let Some(position) = members.next_key_seed(key)? {
            match written.get(position) {
                None => _ = members.next_value::<IgnoredAny>()?,
                Some(field) if values.contains_key(&field.id) => {
                    return Err(Error::duplicate_field(names[position]));
                }
                Some(field) => {
                    values.insert(
                        field.id,
                        members.next_value_seed(self.context.seed(&field.shape))?,
                    );
                }
            }
        }
        let all = self.fields.list.iter().map(|field| {
            // Outside a registry, serde reads any missing option as `None`.
            let none =
                field.shape.option_content().filter(|_| !is_strict).map(|_| Value::Option(None));
            let value = values.remove(&field.id).or_else(|| self.default(field)).or(none);
            value.ok_or_else(|| Error::missing_field(self.context.names.of(&field.item)))
        });
        all.collect()
    }
}

impl<'de> DeserializeSeed<'de> for FieldsVisitor<'_, '_> {
    type Value = Vec<Value>;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Vec<Value>, D::Error> {
        ron.deserialize_struct("Record", self.names(), self)
    }
}

/// Reads the list of records that is a message of a packed payload.
pub struct Records<'a, 'c> {
    pub context: Context<'a, 'c>,
    pub fields: &'c Fields,
}

impl<'de> DeserializeSeed<'de> for Records<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Value, D::Error> {
        ron.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Records<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let record = FieldsVisitor { context: self.context, fields: self.fields, owner: None };
        let records = std::iter::from_fn(|| entries.next_element_seed(record).transpose());
        records.map(|values| values.map(Value::seq)).collect::<Result<_, _>>().map(Value::seq)
    }
}
