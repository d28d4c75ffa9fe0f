//! Types, and their variants and fields.

use super::{
    Case, Envelope, Facts, FieldId, Flag, Flags, Formats, Int, Item, Measure, Pattern, Shape, Tag,
    Value,
};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct TypeDef {
    pub item: Item,
    pub body: Body,
    pub repr: Option<Repr>,
    /// The named bits, if this is a `flags` type. Its `body` is then a newtype of their integer.
    pub flags: Option<Flags>,
    /// For an enum with a `fallback`: the index of the variant that an unknown tag is read as.
    pub fallback: Option<usize>,
    /// The range of format versions that are supported, if this type is the top-level struct of an
    /// envelope (a payload that starts with its format's version number).
    pub envelope: Option<Envelope>,
    pub default: Option<Value>,
    pub facts: Facts,
}

/// An enum's `repr`: the integer type of its variants' values. The variants of such an enum hold no
/// fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repr {
    pub int: Int,
    /// Whether a variant's tag on the wire is its discriminant, as with `serde_repr`, and not its
    /// index.
    pub is_tag: bool,
}

#[derive(Clone, Debug)]
pub enum Body {
    Record(Fields),
    Enum(Vec<Variant>),
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub item: Item,
    pub fields: Fields,
    pub formats: Formats,
    /// The variant's discriminant, which is its index unless the enum has a `repr`.
    pub value: i128,
    pub tag: Tag,
    pub case: Case,
}

impl Variant {
    pub fn holding(&self, fields: Vec<Value>) -> Value {
        Value::Variant(self.case, fields.into())
    }
}

#[derive(Clone, Debug)]
pub struct Fields {
    pub style: Style,
    /// The fields that a value has in memory. A field whose shape changed between envelope formats
    /// is listed once, in its latest shape.
    pub list: Vec<Field>,
    /// The `text` pattern, if there is one, which says how the record or variant is written as a
    /// string.
    pub text: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Unit,
    /// A tuple type or tuple variant, whose fields are named `0`, `1` and so on.
    Tuple,
    Struct,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub id: FieldId,
    pub item: Item,
    pub shape: Shape,
    pub shape_span: Span,
    pub optional: bool,
    /// The `default` that the contract gives this field, or this element's part of its tuple type's
    /// `default`. It overrides the default of the field's shape.
    pub default: Option<Value>,
    /// Whether the contract marks the field's default as `assumed`: a guess by the contract's
    /// author, which the protocol's owner has not confirmed.
    pub is_assumed: bool,
    /// The `units` and `scale` that are written on this field. [`Checked::measure_of`](super::Checked::measure_of)
    /// also finds those of its alias.
    pub measure: Option<Measure>,
    pub formats: Formats,
    /// The definitions that this field had in older envelope formats, oldest first, such as `x: u8`
    /// before it became `x: u16`. When a decoder reads an older format, it converts the old value
    /// to this field's shape.
    pub earlier: Vec<Field>,
    /// Whether this is an old definition of a field, such as `x: u8` after a later envelope format
    /// changed it to `x: u16`. The new definition lists it in [`Self::earlier`].
    pub is_superseded: bool,
    /// The name of a registry (a set of data files, each with a unique key), if each string in this
    /// field must be the key of one of its entries.
    pub refers_to: Option<String>,
}

impl Field {
    /// This field's definitions for older envelope formats, oldest first, and then the field
    /// itself. For example, `x: u8` and then `x: u16`. A field whose shape never changed yields
    /// only itself.
    pub fn revisions(&self) -> impl Iterator<Item = &Field> {
        self.earlier.iter().chain([self])
    }

    /// Whether some envelope format has neither this field nor an older definition of it. Decoding
    /// a message in that format gives the field its default.
    pub fn is_absent_in_some_format(&self) -> bool {
        let starts = self.revisions().map(|revision| revision.formats.added_in).chain([None]);
        let ends = self.revisions().map(|revision| revision.formats.removed_in);
        !starts.eq([None].into_iter().chain(ends))
    }

    /// Whether the field must have a default value. It must if it is `optional`, if some envelope
    /// format lacks it, or if the contract says that its default is assumed (a guess).
    pub fn needs_default(&self) -> bool {
        self.optional || self.is_absent_in_some_format() || self.is_assumed
    }

    /// Whether JSON and RON may leave this field out.
    pub fn may_be_left_out(&self) -> bool {
        self.optional || self.formats.removed_in.is_some()
    }
}

impl Fields {
    pub fn new(style: Style, list: Vec<Field>) -> Self {
        Self { style, list, text: None }
    }

    /// Every field, and every definition that a field had in older envelope formats, in wire order.
    /// Each comes with the index in `self.list` of the current field that receives its value.
    pub fn revisions_in_wire_order(&self) -> Vec<(usize, &Field)> {
        let fields = self.list.iter().enumerate();
        let mut revisions: Vec<_> = fields
            .flat_map(|(at, field)| field.revisions().map(move |revision| (at, revision)))
            .collect();
        revisions.sort_by_key(|(_, revision)| revision.id);
        revisions
    }

    pub fn revisions(&self) -> impl Iterator<Item = &Field> {
        self.revisions_in_wire_order().into_iter().map(|(_, revision)| revision)
    }

    /// The only field of a newtype, which is a tuple of one element. JSON and error paths show that
    /// field in place of the tuple.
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
        self.revisions().filter(move |field| field.formats.has(format))
    }
}

impl TypeDef {
    /// The enum's `repr` integer, if a variant's tag on the wire is its discriminant and not its
    /// index.
    pub fn value_tag(&self) -> Option<Int> {
        self.repr.filter(|repr| repr.is_tag).map(|repr| repr.int)
    }

    /// The named bits. There are none unless this is a `flags` type.
    pub fn named_bits(&self) -> &[Flag] {
        self.flags.as_ref().map_or(&[], |flags| &flags.list)
    }

    /// The `default` that the contract writes on this type, if it is a tuple type or flags.
    pub fn stated_tuple_default(&self) -> Option<&Value> {
        let Body::Record(fields) = &self.body else { return None };
        let is_stated = fields.list.iter().any(|field| field.default.is_some());
        self.default.as_ref().filter(|_| fields.style == Style::Tuple && is_stated)
    }

    pub fn is_unit_struct(&self) -> bool {
        matches!(&self.body, Body::Record(fields) if fields.style == Style::Unit)
    }

    /// Whether this is an enum whose variants have no fields.
    pub fn is_plain_enum(&self) -> bool {
        self.body.is_enum() && self.body.groups().all(|(_, fields)| fields.style == Style::Unit)
    }

    /// The field that holds the format's version number, if this type is the top-level struct of an
    /// envelope (a versioned payload). It is always the first field.
    pub fn version_field(&self) -> Option<&Field> {
        self.envelope.and(self.body.fields().next())
    }

    pub fn is_version(&self, field: &Field) -> bool {
        self.version_field().is_some_and(|version| version.id == field.id)
    }

    /// If `field` holds the format number that starts an envelope (a versioned payload), returns
    /// the range of versions that it supports. Returns `None` for any other field.
    pub fn envelope_at(&self, field: &Field) -> Option<Envelope> {
        self.envelope.filter(|_| self.is_version(field))
    }

    /// Whether code that builds a value of this type may leave `field` out. It may if the field is
    /// `optional`, has `removed_in`, or holds an envelope's format number.
    pub fn may_leave_out(&self, field: &Field) -> bool {
        field.may_be_left_out() || self.is_version(field)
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

    /// The enum's variants that exist in the envelope format numbered `format`. They are a prefix
    /// of all its variants, since a later format can only append variants.
    pub fn variants_in(&self, format: u16) -> &[Variant] {
        let all = self.variants();
        &all[..all.partition_point(|variant| variant.formats.has(format))]
    }

    /// Each list of fields in this type: one for a record, paired with `None`, or one for each
    /// variant of an enum, paired with that variant.
    pub fn groups(&self) -> impl Iterator<Item = (Option<&Variant>, &Fields)> {
        let record = match self {
            Self::Record(fields) => Some((None, fields)),
            Self::Enum(_) => None,
        };
        let variants = self.variants().iter();
        record.into_iter().chain(variants.map(|variant| (Some(variant), &variant.fields)))
    }

    /// The fields of the variant at `index`. For a record, they are its own fields, whatever
    /// `index` is.
    pub fn group(&self, index: usize) -> &Fields {
        match self {
            Self::Record(fields) => fields,
            Self::Enum(variants) => &variants[index].fields,
        }
    }

    /// Looks up the definition of `value`, a value of this type. Returns its variant (`None` for a
    /// record), and the fields of that variant or record.
    pub fn group_of(&self, value: &Value) -> (Option<&Variant>, &Fields) {
        match self {
            Self::Record(fields) => (None, fields),
            Self::Enum(variants) => (Some(&variants[value.case()]), &variants[value.case()].fields),
        }
    }

    pub fn groups_mut(&mut self) -> Vec<&mut Fields> {
        match self {
            Self::Record(fields) => vec![fields],
            Self::Enum(variants) => {
                variants.iter_mut().map(|variant| &mut variant.fields).collect()
            }
        }
    }

    pub fn fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        self.groups_mut().into_iter().flat_map(|fields| &mut fields.list)
    }

    /// Every field of the record or of all the enum's variants, including the definitions that a
    /// field had in older envelope formats.
    pub fn revisions(&self) -> impl Iterator<Item = &Field> {
        self.fields().flat_map(Field::revisions)
    }

    pub fn for_each_revision(&mut self, mut change: impl FnMut(&mut Field)) {
        for field in self.fields_mut() {
            field.earlier.iter_mut().for_each(&mut change);
            change(field);
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.groups().flat_map(|(_, fields)| &fields.list)
    }

    /// The variants and fields that have `added_in` or `removed_in`, each with the envelope formats
    /// in which it exists.
    pub fn marked(&self) -> impl Iterator<Item = (&Item, Formats)> {
        let variants = self.variants().iter().map(|variant| (&variant.item, variant.formats));
        let fields = self.revisions().map(|field| (&field.item, field.formats));
        variants.chain(fields).filter(|(_, formats)| formats.is_marked())
    }

    pub fn newtype(&self) -> Option<&Field> {
        match self {
            Self::Record(fields) => fields.newtype(),
            Self::Enum(_) => None,
        }
    }
}
