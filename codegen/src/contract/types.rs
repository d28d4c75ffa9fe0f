//! Types, and their variants and fields.

use super::{Case, Envelope, Facts, FieldId, Formats, Int, Item, Shape, Tag, Value};
use crate::source::Span;

#[derive(Debug)]
pub struct TypeDef {
    pub item: Item,
    pub body: Body,
    pub repr: Option<Repr>,
    /// Set on the struct that an envelope payload has as its shape.
    pub envelope: Option<Envelope>,
    pub default: Option<Value>,
    pub facts: Facts,
}

/// The integer that the values of an enum are. Its variants then hold nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repr {
    pub int: Int,
    /// Whether the wire carries a variant's value, and not its index.
    pub is_tag: bool,
}

#[derive(Debug)]
pub enum Body {
    Record(Fields),
    Enum(Vec<Variant>),
}

#[derive(Debug)]
pub struct Variant {
    pub item: Item,
    pub fields: Fields,
    pub formats: Formats,
    /// Its discriminant, which is its index unless the enum has a `repr`.
    pub value: i128,
    pub tag: Tag,
    pub case: Case,
}

impl Variant {
    pub fn holding(&self, fields: Vec<Value>) -> Value {
        Value::Variant(self.case, fields.into())
    }
}

#[derive(Debug)]
pub struct Fields {
    pub style: Style,
    pub list: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Unit,
    /// The fields are named by their positions.
    Tuple,
    Struct,
}

#[derive(Debug)]
pub struct Field {
    pub id: FieldId,
    pub item: Item,
    pub shape: Shape,
    pub shape_span: Span,
    pub optional: bool,
    /// The field's own default, which wins over its shape's.
    pub default: Option<Value>,
    pub formats: Formats,
    /// The registry whose keys its strings are.
    pub refers_to: Option<String>,
}

impl Fields {
    /// The field of a one-element tuple, which stands for the whole in JSON and in error paths.
    pub fn newtype(&self) -> Option<&Field> {
        match self.list.as_slice() {
            [only] if self.style == Style::Tuple => Some(only),
            _ => None,
        }
    }

    pub fn shapes(&self, format: u16) -> impl Iterator<Item = &Shape> {
        self.in_format(format).map(|field| &field.shape)
    }

    pub fn in_format(&self, format: u16) -> impl Iterator<Item = &Field> {
        let fields = self.list.iter();
        fields.filter(move |field| field.formats.has(format))
    }
}

impl TypeDef {
    /// The integer that the wire carries in place of an index, if it does.
    pub fn value_tag(&self) -> Option<Int> {
        self.repr.filter(|repr| repr.is_tag).map(|repr| repr.int)
    }

    pub fn is_unit_struct(&self) -> bool {
        matches!(&self.body, Body::Record(fields) if fields.style == Style::Unit)
    }

    /// The field that holds the format number, if this is an envelope's struct.
    pub fn version_field(&self) -> Option<&Field> {
        self.envelope.and(self.body.fields().next())
    }

    pub fn is_version(&self, field: &Field) -> bool {
        self.version_field().is_some_and(|version| version.id == field.id)
    }

    /// Every field with its path, such as `Pos.x` or `ActionDef::Typed.1`.
    pub fn members(&self) -> impl Iterator<Item = (String, &Field)> {
        self.body.groups().flat_map(move |(variant, fields)| {
            let variant =
                variant.map(|variant| format!("::{}", variant.item.name)).unwrap_or_default();
            fields.list.iter().map(move |field| {
                (format!("{}{variant}.{}", self.item.name, field.item.name), field)
            })
        })
    }
}

impl Body {
    pub fn is_enum(&self) -> bool {
        matches!(self, Self::Enum(_))
    }

    pub fn variants(&self) -> &[Variant] {
        match self {
            Self::Record(_) => &[],
            Self::Enum(variants) => variants,
        }
    }

    /// The variants that `format` has. Later formats only add them at the end.
    pub fn variants_in(&self, format: u16) -> &[Variant] {
        let all = self.variants();
        &all[..all.partition_point(|variant| variant.formats.has(format))]
    }

    /// The fields of a record, or those of each variant.
    pub fn groups(&self) -> impl Iterator<Item = (Option<&Variant>, &Fields)> {
        let record = match self {
            Self::Record(fields) => Some((None, fields)),
            Self::Enum(_) => None,
        };
        let variants = self.variants().iter();
        record.into_iter().chain(variants.map(|variant| (Some(variant), &variant.fields)))
    }

    /// The variant of `value`, if this is an enum, and the fields that `value` holds.
    pub fn group_of(&self, value: &Value) -> (Option<&Variant>, &Fields) {
        match self {
            Self::Record(fields) => (None, fields),
            Self::Enum(variants) => (Some(&variants[value.case()]), &variants[value.case()].fields),
        }
    }

    pub fn fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        let groups = match self {
            Self::Record(fields) => vec![fields],
            Self::Enum(variants) => {
                variants.iter_mut().map(|variant| &mut variant.fields).collect()
            }
        };
        groups.into_iter().flat_map(|fields| &mut fields.list)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.groups().flat_map(|(_, fields)| &fields.list)
    }

    /// The variants and fields that only some formats have.
    pub fn marked(&self) -> impl Iterator<Item = (&Item, Formats)> {
        let variants = self.variants().iter().map(|variant| (&variant.item, variant.formats));
        let fields = self.fields().map(|field| (&field.item, field.formats));
        variants.chain(fields).filter(|(_, formats)| formats.is_marked())
    }

    pub fn newtype(&self) -> Option<&Field> {
        match self {
            Self::Record(fields) => fields.newtype(),
            Self::Enum(_) => None,
        }
    }
}
