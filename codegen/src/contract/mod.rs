//! The checked contract, which every output is made from. Its names are resolved, and each type has
//! its [`Facts`].

mod channels;
mod crc;
mod defaults;
mod facts;
mod fingerprint;
mod flags;
mod form;
mod formats;
mod groups;
mod heap;
mod int;
mod lengths;
mod measure;
mod newtypes;
mod numeric;
mod pattern;
mod payloads;
mod reach;
mod rpc_keys;
mod rpc_schema;
mod scalar;
mod services;
mod shape;
mod tag;
mod text;
mod types;
mod value;
mod widening;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub use self::channels::{Channel, ChannelMessage, Header, Select};
pub use self::crc::{CRCS, Crc};
pub use self::facts::{Emptiness, Facts};
pub use self::flags::{Flag, Flags};
pub use self::form::{Form, Leaf, Row};
pub use self::formats::{Envelope, Formats};
pub use self::groups::Group;
pub use self::heap::HeapNeed;
pub use self::int::{Int, IntKind};
pub use self::measure::{Measure, rounded};
pub use self::pattern::{Pattern, PatternPiece};
pub use self::payloads::{Class, Payload, Schema, Site};
pub use self::rpc_keys::{KeyDeriver, NoKey};
pub use self::rpc_schema::{SchemaNode, SchemaPart};
pub use self::scalar::Scalar;
pub use self::services::{Call, Directions, RESERVED_KEYS, Service, ServiceMember, Topic};
pub use self::shape::{Length, RESULT_CASES, Shape, Spelling};
pub use self::tag::Tag;
pub use self::types::{Body, Field, Fields, Repr, Style, TypeDef, Variant};
pub use self::value::{Case, Value};
pub use crate::model::{Direction, Framing, Status, Trailing};
pub use crate::runtime::rpc_header::{Key, Width};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PendingId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AliasId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstantId(pub usize);

/// Identifies a field within a contract. The ids of a record's or variant's fields increase in wire
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub usize);

#[derive(Clone, Debug)]
pub struct Checked {
    pub item: Item,
    pub version: semver::Version,
    pub version_span: Span,
    pub track: Track,
    pub package: PackageInfo,
    /// The payloads that contract.json lists, and then those of the services.
    pub payloads: Vec<Payload>,
    pub types: Vec<TypeDef>,
    pub aliases: Vec<Alias>,
    pub constants: Vec<Constant>,
    pub pending: Vec<Pending>,
    pub registries: Vec<Registry>,
    /// The channels that contract.json lists. Each service holds its own two.
    pub channels: Vec<Channel>,
    pub services: Vec<Service>,
    /// If a service uses postcard-rpc: a contract with the payload of each of [`RESERVED_KEYS`].
    pub reserved_messages: Option<Arc<Checked>>,
    /// Every type, grouped by mutual recursion. Each group comes after every group that it holds.
    pub groups: Vec<Group>,
}

/// The name and documentation of a type, field, payload or any other named part of a contract.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    /// Where the name is written in contract.json.
    pub span: Span,
    pub doc: Option<String>,
    pub since: Option<String>,
    /// Why the item should no longer be used, as one line of plain text. Only a type, alias, field,
    /// variant, payload, call or topic can be deprecated.
    pub deprecated: Option<String>,
    /// The item's name in generated Rust code, if the Rust options rename it. It is set only in the
    /// Rust backend's own copy of the contract.
    pub identifier: Option<String>,
}

/// What the manifest of each language's package says.
#[derive(Clone, Debug, Default)]
pub struct PackageInfo {
    pub license: Option<String>,
    pub description: Option<String>,
    pub repository: Option<String>,
    /// The name on npm, if it is not the usual one.
    pub npm: Option<String>,
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub item: Item,
    pub status: Status,
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub item: Item,
    pub shape: Shape,
    pub shape_span: Span,
    pub measure: Option<Measure>,
    /// Whether any shape in the contract refers to this alias.
    pub is_used: bool,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub item: Item,
    pub value: usize,
    /// Whether any shape uses this constant as a length or bound.
    pub is_used: bool,
}

#[derive(Clone, Debug)]
pub struct Pending {
    pub item: Item,
    pub work: String,
}

#[derive(Clone, Debug)]
pub struct Registry {
    pub item: Item,
    pub entry: TypeId,
    pub key_field: FieldId,
    pub directory: String,
    pub sides: Vec<String>,
    pub reads: Vec<String>,
    pub stage: String,
}

impl Registry {
    pub fn key<'c>(&self, contract: &'c Checked) -> &'c Field {
        let mut fields = contract[self.entry].body.fields();
        fields.find(|field| field.id == self.key_field).expect("the check stage found it")
    }
}

impl Checked {
    pub fn type_ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.types.len()).map(TypeId)
    }

    /// The [`Item`] of every type and alias. They share one namespace, so their names must all
    /// differ.
    pub fn type_items(&self) -> impl Iterator<Item = &Item> {
        let aliases = self.aliases.iter().map(|alias| &alias.item);
        self.types.iter().map(|def| &def.item).chain(aliases)
    }

    pub fn schemas(&self) -> impl Iterator<Item = (&Payload, &Schema)> {
        let payloads = self.payloads.iter();
        payloads.filter_map(|payload| Some((payload, payload.schema()?)))
    }

    pub fn payload(&self, name: &str) -> Option<&Payload> {
        let mut payloads = self.payloads.iter();
        payloads.find(|payload| payload.item.name == name)
    }

    /// Makes up a payload whose message is one value of the type or alias `name`, so that a single
    /// type can be encoded and decoded like a payload. Returns `None` if the contract has no such
    /// type or alias.
    pub fn type_as_payload(&self, name: &str) -> Option<Payload> {
        let types = self.type_ids().map(|id| (&self[id].item, Shape::Named(id)));
        let aliases = self.aliases.iter().map(|alias| (&alias.item, alias.shape.clone()));
        let (item, shape) = types.chain(aliases).find(|(item, _)| item.name == name)?;
        let envelope = shape.type_id().and_then(|id| self[id].envelope);
        Some(Payload::of_shape(item.clone(), shape, envelope))
    }

    /// The [`Item`] of every type, member, payload or other part of the contract that may have a
    /// `since` version.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let in_types = self.types.iter().flat_map(|def| {
            let variants = def.body.variants().iter().map(|variant| &variant.item);
            let flags = def.named_bits().iter().map(|flag| &flag.item);
            [&def.item]
                .into_iter()
                .chain(variants)
                .chain(flags)
                .chain(def.body.revisions().map(|field| &field.item))
        });
        let in_payloads = self.payloads.iter().flat_map(|payload| {
            let record = payload.record().into_iter().flat_map(|fields| &fields.list);
            [&payload.item].into_iter().chain(record.map(|field| &field.item))
        });
        let aliases = self.aliases.iter().map(|alias| &alias.item);
        let pending = self.pending.iter().map(|part| &part.item);
        let registries = self.registries.iter().map(|registry| &registry.item);
        let in_channels = self.channels.iter().flat_map(|channel| {
            [&channel.item].into_iter().chain(channel.messages.iter().map(|it| &it.item))
        });
        let in_services = self.services.iter().flat_map(|it| it.members().chain([&it.item]));
        let tables = aliases.chain(pending).chain(registries).chain(in_channels).chain(in_services);
        in_payloads.chain(in_types).chain(tables)
    }

    /// The shape of every field, alias and schema payload, with its span in contract.json. The
    /// third element is the type that a field belongs to, and `None` for an alias or payload.
    pub fn written_shapes(&self) -> impl Iterator<Item = (&Shape, Span, Option<TypeId>)> {
        let in_types = self.type_ids().flat_map(|id| {
            self[id].body.revisions().map(move |field| (&field.shape, field.shape_span, Some(id)))
        });
        let in_aliases = self.aliases.iter().map(|alias| (&alias.shape, alias.shape_span, None));
        let in_payloads =
            self.schemas().map(|(_, schema)| (&schema.shape, schema.shape_span, None));
        in_types.chain(in_aliases).chain(in_payloads)
    }

    /// Every format version at which some field is added or removed: the values of all the fields'
    /// `added_in` and `removed_in` keys.
    pub fn field_marks(&self) -> BTreeSet<u16> {
        let fields = self.types.iter().flat_map(|def| def.body.revisions());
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

impl Index<AliasId> for Checked {
    type Output = Alias;

    fn index(&self, id: AliasId) -> &Alias {
        &self.aliases[id.0]
    }
}

impl Index<ConstantId> for Checked {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.constants[id.0]
    }
}

impl Index<PendingId> for Checked {
    type Output = Pending;

    fn index(&self, id: PendingId) -> &Pending {
        &self.pending[id.0]
    }
}
