//! A shape as postcard-schema 0.2 describes the Rust type: a tree whose nodes each have a byte that
//! gives their kind. It has the names of fields and variants, but not those of types, nor bounds.

use super::{Body, Checked, Fields, IntKind, RESULT_CASES, Scalar, Shape, Style, Variant};

/// What one node of a schema describes.
#[derive(Clone, Copy)]
pub enum SchemaPart<'c> {
    Shape(&'c Shape),
    Variant(&'c Variant),
    /// The `Ok` or `Err` of a result, which holds this shape.
    ResultCase(&'c Shape),
}

pub struct SchemaNode<'c> {
    /// It is `None` for `usize`, `isize` and a pending part, which have no schema.
    pub kind: Option<u8>,
    /// The parts inside this one. Variants and the fields of a struct have names.
    pub children: Vec<(Option<&'c str>, SchemaPart<'c>)>,
    /// How many times `children` repeats: the length for an array, and 1 for anything else.
    pub times: usize,
}

/// The kind of each form of a struct, or of a variant.
struct FieldsKinds {
    unit: u8,
    newtype: u8,
    tuple: u8,
    named: u8,
}

const STRUCT: FieldsKinds = FieldsKinds { unit: 0xbf, newtype: 0x9d, tuple: 0x05, named: 0x7f };
const VARIANT: FieldsKinds = FieldsKinds { unit: 0xb5, newtype: 0xdf, tuple: 0xc7, named: 0x67 };
const UNIT: u8 = 0x47;
const OPTION: u8 = 0x6d;
const SEQUENCE: u8 = 0x03;
const MAP: u8 = 0x4f;
const TUPLE: u8 = 0xa7;
const ENUM: u8 = 0xe9;

impl<'c> SchemaPart<'c> {
    pub fn shape(self) -> Option<&'c Shape> {
        if let Self::Shape(shape) = self { Some(shape) } else { None }
    }

    pub fn node(self, contract: &'c Checked) -> SchemaNode<'c> {
        match self {
            Self::Shape(shape) => of_shape(contract, shape),
            Self::Variant(variant) => of_fields(&VARIANT, &variant.fields),
            // postcard-schema describes these as tuple variants, where its derive would give
            // newtype variants.
            Self::ResultCase(content) => unnamed(Some(VARIANT.tuple), [content]),
        }
    }
}

fn unnamed<'c>(kind: Option<u8>, shapes: impl IntoIterator<Item = &'c Shape>) -> SchemaNode<'c> {
    let children = shapes.into_iter().map(|shape| (None, SchemaPart::Shape(shape))).collect();
    SchemaNode { kind, children, times: 1 }
}

fn named<'c>(kind: u8, parts: impl Iterator<Item = (&'c str, SchemaPart<'c>)>) -> SchemaNode<'c> {
    let children = parts.map(|(name, part)| (Some(name), part)).collect();
    SchemaNode { kind: Some(kind), children, times: 1 }
}

fn of_shape<'c>(contract: &'c Checked, shape: &'c Shape) -> SchemaNode<'c> {
    let holding_children = |kind| unnamed(Some(kind), shape.children());
    match shape {
        Shape::Scalar(scalar) => unnamed(kind_of(*scalar), []),
        Shape::Pending(_) => unnamed(None, []),
        Shape::Unit => holding_children(UNIT),
        Shape::Option(_) => holding_children(OPTION),
        Shape::Bytes | Shape::List(_) | Shape::Set(_) => holding_children(SEQUENCE),
        Shape::Map(..) => holding_children(MAP),
        Shape::Tuple(_) => holding_children(TUPLE),
        Shape::Array(_, length) => SchemaNode { times: length.value, ..holding_children(TUPLE) },
        Shape::Result(ok, err) => {
            let cases = [&**ok, &**err].map(SchemaPart::ResultCase);
            named(ENUM, RESULT_CASES.into_iter().zip(cases))
        }
        Shape::Bounded(inner, _) => of_shape(contract, inner),
        Shape::Alias(_, inner) => of_shape(contract, inner),
        Shape::Named(id) => match &contract[*id].body {
            Body::Record(fields) => of_fields(&STRUCT, fields),
            Body::Enum(variants) => {
                named(ENUM, variants.iter().map(|it| (&*it.item.name, SchemaPart::Variant(it))))
            }
        },
    }
}

fn of_fields<'c>(kinds: &FieldsKinds, fields: &'c Fields) -> SchemaNode<'c> {
    let shapes = fields.list.iter().map(|field| &field.shape);
    match fields.style {
        Style::Unit => unnamed(Some(kinds.unit), []),
        Style::Tuple if fields.newtype().is_some() => unnamed(Some(kinds.newtype), shapes),
        Style::Tuple => unnamed(Some(kinds.tuple), shapes),
        Style::Struct => {
            let names = fields.list.iter().map(|field| &*field.item.name);
            named(kinds.named, names.zip(shapes.map(SchemaPart::Shape)))
        }
    }
}

/// A fixed-width or nonzero integer has the kind of the plain integer of its size.
fn kind_of(scalar: Scalar) -> Option<u8> {
    Some(match scalar {
        Scalar::Bool => 0x11,
        Scalar::F32 => 0xef,
        Scalar::F64 => 0x71,
        Scalar::Char => 0xc1,
        Scalar::String => 0x25,
        Scalar::Int(int) if int.kind == IntKind::Size => return None,
        Scalar::Int(int) => match (int.signed, int.bits) {
            (true, 8) => 0xc5,
            (true, 16) => 0x1d,
            (true, 32) => 0x0d,
            (true, 64) => 0x0b,
            (true, _) => 0x02,
            (false, 8) => 0x3d,
            (false, 16) => 0x83,
            (false, 32) => 0xd3,
            (false, 64) => 0x13,
            (false, _) => 0x8b,
        },
    })
}
