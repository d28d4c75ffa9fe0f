//! The checked contract, which every output reads: names are resolved and facts worked out.

mod cost;
mod facts;
mod reach;
mod shape;

use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};

pub use self::facts::{Emptiness, Facts, Layout, tag_length};
pub use self::shape::{Int, Scalar, Shape};
pub use crate::model::Status;
use crate::source::Span;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PendingId(pub usize);

#[derive(Debug)]
pub struct Checked {
    pub item: Item,
    pub version: semver::Version,
    pub track: Track,
    pub rust: RustOptions,
    pub payloads: Vec<Payload>,
    pub types: Vec<TypeDef>,
    pub pending: Vec<Pending>,
    pub registries: Vec<Registry>,
    /// Set if a count of levels is not enough to protect the stack.
    pub stack_reserve: Option<StackReserve>,
}

/// The stack that recursion must leave.
#[derive(Clone, Copy, Debug)]
pub struct StackReserve {
    /// For all that is not recursive.
    pub bytes: usize,
    /// For each level, in case it is part of a map's key.
    pub comparing: usize,
}

/// What everything with a name has.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    /// Where the name is written.
    pub span: Span,
    pub doc: Option<String>,
    pub since: Option<String>,
}

#[derive(Debug)]
pub struct Track {
    pub item: Item,
    pub status: Status,
}

#[derive(Debug, Default)]
pub struct RustOptions {
    pub package: String,
    pub license: Option<String>,
    pub regen: Option<String>,
    pub dependencies: toml::Table,
    pub for_all: Extras,
    pub for_type: HashMap<TypeId, Extras>,
}

/// Derives and attributes that are known to parse.
#[derive(Debug, Default)]
pub struct Extras {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
}

#[derive(Debug)]
pub struct Payload {
    pub item: Item,
    pub owner: Option<String>,
    pub origin: Option<String>,
    pub sites: Vec<Site>,
    pub class: Class,
}

#[derive(Debug)]
pub struct Site {
    pub name: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum Class {
    Schema(Schema),
    Packed(Fields),
    Opaque { described_by: Option<String> },
}

#[derive(Debug)]
pub struct Schema {
    pub shape: Shape,
    pub shape_span: Span,
    pub envelope: Option<Envelope>,
    pub constant: Option<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    pub oldest: u16,
    pub current: u16,
}

#[derive(Debug)]
pub struct Pending {
    pub item: Item,
    pub work: String,
}

#[derive(Debug)]
pub struct Registry {
    pub item: Item,
    pub entry: TypeId,
    /// Its position among the entry's fields.
    pub key_field: usize,
    pub directory: String,
    pub sides: Vec<String>,
    pub reads: Vec<String>,
    pub stage: String,
}

#[derive(Debug)]
pub struct TypeDef {
    pub item: Item,
    pub body: Body,
    /// Set on the struct that an envelope payload has as its shape.
    pub envelope: Option<Envelope>,
    pub default: Option<Value>,
    pub facts: Facts,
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

/// The formats of an envelope that have a field or variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Formats {
    pub added_in: Option<u16>,
    pub removed_in: Option<u16>,
}

impl Formats {
    /// Stands for the current format of whichever envelope is meant, and for a track payload's.
    pub const NEWEST: u16 = u16::MAX;

    pub fn is_marked(self) -> bool {
        self != Self::default()
    }

    /// The formats in which the member comes and goes.
    pub fn marks(self) -> impl Iterator<Item = u16> {
        self.added_in.into_iter().chain(self.removed_in)
    }

    pub fn has(self, format: u16) -> bool {
        self.added_in.is_none_or(|added| added <= format)
            && self.removed_in.is_none_or(|removed| format < removed)
    }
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

impl Registry {
    pub fn key<'c>(&self, contract: &'c Checked) -> &'c Field {
        contract[self.entry].body.fields().nth(self.key_field).expect("the check stage found it")
    }
}

impl TypeDef {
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

impl Class {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Schema(_) => "schema",
            Self::Packed(_) => "packed",
            Self::Opaque { .. } => "opaque",
        }
    }
}

impl RustOptions {
    pub fn is_non_exhaustive(&self, id: TypeId) -> bool {
        let extras = [&self.for_all].into_iter().chain(self.for_type.get(&id));
        extras
            .flat_map(|extras| &extras.attributes)
            .any(|attribute| attribute.trim() == "#[non_exhaustive]")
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

    /// The fields of a record, or those of each variant.
    pub fn groups(&self) -> impl Iterator<Item = (Option<&Variant>, &Fields)> {
        let record = match self {
            Self::Record(fields) => Some((None, fields)),
            Self::Enum(_) => None,
        };
        let variants = self.variants().iter();
        record.into_iter().chain(variants.map(|variant| (Some(variant), &variant.fields)))
    }

    pub fn groups_mut(&mut self) -> Vec<&mut Fields> {
        match self {
            Self::Record(fields) => vec![fields],
            Self::Enum(variants) => {
                variants.iter_mut().map(|variant| &mut variant.fields).collect()
            }
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.groups().flat_map(|(_, fields)| &fields.list)
    }

    pub fn newtype(&self) -> Option<&Field> {
        match self {
            Self::Record(fields) => fields.newtype(),
            Self::Enum(_) => None,
        }
    }
}

impl Payload {
    pub fn schema(&self) -> Option<&Schema> {
        match &self.class {
            Class::Schema(schema) => Some(schema),
            Class::Packed(_) | Class::Opaque { .. } => None,
        }
    }
}

impl Checked {
    pub fn type_ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.types.len()).map(TypeId)
    }

    pub fn schemas(&self) -> impl Iterator<Item = (&Payload, &Schema)> {
        let payloads = self.payloads.iter();
        payloads.filter_map(|payload| Some((payload, payload.schema()?)))
    }

    pub fn payload(&self, name: &str) -> Option<&Payload> {
        let mut payloads = self.payloads.iter();
        payloads.find(|payload| payload.item.name == name)
    }

    /// The formats in which some field comes or goes.
    pub fn field_marks(&self) -> BTreeSet<u16> {
        let fields = self.types.iter().flat_map(|def| def.body.fields());
        fields.flat_map(|field| field.formats.marks()).collect()
    }
}

impl Index<TypeId> for Checked {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.types[id.0]
    }
}

impl IndexMut<TypeId> for Checked {
    fn index_mut(&mut self, id: TypeId) -> &mut TypeDef {
        &mut self.types[id.0]
    }
}

impl Index<PendingId> for Checked {
    type Output = Pending;

    fn index(&self, id: PendingId) -> &Pending {
        &self.pending[id.0]
    }
}
