//! Describing a contract's service as a postcard-rpc server with the same types would.

use itertools::Itertools;
use postcard_schema::schema::owned::{
    OwnedDataModelType as Kind, OwnedDataModelVariant as VariantKind, OwnedNamedType,
    OwnedNamedValue, OwnedNamedVariant,
};

use super::description::{Description, Part, TopicDirection};
use crate::contract::{
    Body, ChannelMessage, Checked, Direction, Fields, KeyDeriver, RESULT_CASES, Scalar, Service,
    Shape, Style,
};

impl Description {
    /// A shape that has no key has no schema either, and is left out.
    pub fn of(contract: &Checked, service: &Service) -> Self {
        let mut deriver = KeyDeriver::new(contract);
        let messages = Direction::BOTH.into_iter().flat_map(|to| &service.channels[to].messages);
        let shapes = messages.map(|message| contract.shape_of(message));
        let shapes = shapes.filter(|shape| deriver.key("", shape).is_ok());
        let types = shapes.map(|shape| Schemas(contract).of(shape)).unique().map(Part::Type);

        let key = |message: &ChannelMessage| message.key?.as_bytes().try_into().ok();
        let members = service.calls_and_topics().filter_map(|member| {
            let path = member.path?.into();
            Some(match member.messages[..] {
                [(_, request), (_, response)] => Part::Endpoint {
                    path,
                    request_key: key(request)?,
                    response_key: key(response)?,
                },
                [(Direction::ToServer, message)] => {
                    Part::Topic { path, key: key(message)?, direction: TopicDirection::ToServer }
                }
                _ => Part::Topic {
                    path,
                    key: key(member.to_client()?)?,
                    direction: TopicDirection::ToClient,
                },
            })
        });
        Self { parts: types.chain(members).collect(), unsent: 0 }
    }
}

#[derive(Clone, Copy)]
struct Schemas<'c>(&'c Checked);

impl Schemas<'_> {
    /// The names of built-in types are those that postcard-schema gives them.
    fn of(self, shape: &Shape) -> OwnedNamedType {
        let boxed = |shape| Box::new(self.of(shape));
        let (name, ty) = match shape {
            Shape::Scalar(scalar) => (&*self.0.spell(shape), kind_of(*scalar)),
            Shape::Unit | Shape::Pending(_) => ("()", Kind::Unit),
            Shape::Bytes => ("Vec<T>", Kind::Seq(boxed(Shape::BYTE))),
            Shape::List(entry) | Shape::Set(entry) => ("Vec<T>", Kind::Seq(boxed(entry))),
            Shape::Option(content) => ("Option<T>", Kind::Option(boxed(content))),
            Shape::Map(key, value) => {
                ("BTreeMap<K, V>", Kind::Map { key: boxed(key), val: boxed(value) })
            }
            Shape::Array(_, length) if length.value == 0 => ("[T; N]", Kind::Tuple(Vec::new())),
            Shape::Array(entry, length) => {
                ("[T; N]", Kind::Tuple(vec![self.of(entry); length.value]))
            }
            Shape::Tuple(elements) => {
                ("(…)", Kind::Tuple(elements.iter().map(|it| self.of(it)).collect()))
            }
            Shape::Result(ok, err) => {
                let cases = RESULT_CASES.into_iter().zip([ok, err]).map(|(name, shape)| {
                    OwnedNamedVariant {
                        name: name.into(),
                        ty: VariantKind::TupleVariant(vec![self.of(shape)]),
                    }
                });
                ("Result<T, E>", Kind::Enum(cases.collect()))
            }
            Shape::Bounded(inner, _) => return self.of(inner),
            Shape::Alias(_, inner) => return self.of(inner),
            Shape::Named(id) => (&*self.0[*id].item.name, self.of_body(&self.0[*id].body)),
        };
        OwnedNamedType { name: name.into(), ty }
    }

    fn of_body(self, body: &Body) -> Kind {
        match body {
            Body::Record(fields) => match self.of_fields(fields) {
                VariantKind::UnitVariant => Kind::UnitStruct,
                VariantKind::NewtypeVariant(content) => Kind::NewtypeStruct(content),
                VariantKind::TupleVariant(elements) => Kind::TupleStruct(elements),
                VariantKind::StructVariant(fields) => Kind::Struct(fields),
            },
            Body::Enum(variants) => {
                Kind::Enum(Vec::from_iter(variants.iter().map(|variant| OwnedNamedVariant {
                    name: variant.item.name.clone(),
                    ty: self.of_fields(&variant.fields),
                })))
            }
        }
    }

    fn of_fields(self, fields: &Fields) -> VariantKind {
        let types = fields.list.iter().map(|field| self.of(&field.shape));
        match (fields.style, fields.newtype()) {
            (_, Some(field)) => VariantKind::NewtypeVariant(Box::new(self.of(&field.shape))),
            (Style::Unit, _) => VariantKind::UnitVariant,
            (Style::Tuple, _) => VariantKind::TupleVariant(types.collect()),
            (Style::Struct, _) => {
                let names = fields.list.iter().map(|field| field.item.name.clone());
                VariantKind::StructVariant(
                    names.zip(types).map(|(name, ty)| OwnedNamedValue { name, ty }).collect(),
                )
            }
        }
    }
}

/// A fixed-width or nonzero integer has the kind of the plain integer of its size.
fn kind_of(scalar: Scalar) -> Kind {
    match scalar {
        Scalar::Bool => Kind::Bool,
        Scalar::F32 => Kind::F32,
        Scalar::F64 => Kind::F64,
        Scalar::Char => Kind::Char,
        Scalar::String => Kind::String,
        Scalar::Int(int) => match (int.signed, int.bits) {
            (true, 8) => Kind::I8,
            (true, 16) => Kind::I16,
            (true, 32) => Kind::I32,
            (true, 64) => Kind::I64,
            (true, _) => Kind::I128,
            (false, 8) => Kind::U8,
            (false, 16) => Kind::U16,
            (false, 32) => Kind::U32,
            (false, 64) => Kind::U64,
            (false, _) => Kind::U128,
        },
    }
}
