//! A small typed model of a contract, with no recursive types.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, PartialEq)]
pub struct Contract {
    pub payloads: Vec<Payload>,
    pub types: BTreeMap<String, Definition>,
    pub channels: Vec<Channel>,
    /// Whether payloads and variants are written in their short forms.
    pub has_short_forms: bool,
}

#[derive(Clone, PartialEq)]
pub struct Payload {
    pub name: String,
    pub shape: Shape,
    pub sites: Vec<String>,
    pub envelope: Option<Envelope>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Envelope {
    pub oldest: u16,
    pub current: u16,
}

#[derive(Clone, PartialEq)]
pub struct Channel {
    pub name: String,
    pub header: Option<Header>,
    pub max_frame: usize,
    pub messages: Vec<Message>,
}

#[derive(Clone, PartialEq)]
pub struct Header {
    pub type_name: String,
    pub select: String,
}

#[derive(Clone, PartialEq)]
pub struct Message {
    /// Not written for a channel that has no header.
    pub id: u8,
    pub name: Option<String>,
    pub payload: String,
}

#[derive(Clone, PartialEq)]
pub enum Definition {
    Record(Members),
    Enum(Vec<Variant>),
    Alias(Shape, Option<Measure>),
    Flags(Flags),
    /// A newtype of an integer, with its `default`.
    Preset(Shape, u8),
}

#[derive(Clone, PartialEq)]
pub struct Flags {
    pub repr: Shape,
    pub list: Vec<Flag>,
    pub default: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub name: String,
    pub bit: u8,
}

/// At least one of the two is stated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub units: Option<&'static str>,
    pub scale: Option<u8>,
}

#[derive(Clone, PartialEq)]
pub struct Variant {
    pub name: String,
    pub members: Members,
    pub is_fallback: bool,
}

/// What a struct, a tuple type or a variant holds. A unit struct has no positional members.
#[derive(Clone, PartialEq)]
pub enum Members {
    Named(Vec<Field>),
    Positional(Vec<Shape>),
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub shape: Shape,
    pub added_in: Option<u16>,
    pub removed_in: Option<u16>,
    /// Only for an integer. It is below 128, so that it is also its own encoding.
    pub default: Option<u8>,
    pub measure: Option<Measure>,
    pub is_deprecated: bool,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Bool,
    U8,
    U16,
    Unit,
    /// A string, with its bound if it has one.
    Text(Option<usize>),
    Option(Box<Shape>),
    /// A list, with its bound if it has one.
    List(Box<Shape>, Option<usize>),
    Map(Box<Shape>, Box<Shape>),
    Result(Box<Shape>, Box<Shape>),
    Tuple(Vec<Shape>),
    Array(Box<Shape>, usize),
    Named(String),
}

/// The letters and digits of `name` in lower case, which is all that a respelling keeps.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// Whether two names differ at most in letter case, `-` and `_`.
pub fn same_name(first: &str, second: &str) -> bool {
    first == second || letters(first).eq(letters(second))
}

impl Contract {
    /// The payload with this name, however it is spelt.
    pub fn payload(&self, name: &str) -> Option<&Payload> {
        self.payloads.iter().find(|payload| same_name(&payload.name, name))
    }

    /// Whether a type has this name, however it is spelt.
    pub fn has_type(&self, name: &str) -> bool {
        self.types.keys().any(|other| same_name(other, name))
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.channels.iter().flat_map(|channel| &channel.messages)
    }

    pub fn envelope(&self) -> Option<&Payload> {
        self.payloads.iter().find(|payload| payload.envelope.is_some())
    }

    /// `shape` without the aliases and newtypes around it.
    pub fn unwrapped<'a>(&'a self, shape: &'a Shape) -> &'a Shape {
        let Shape::Named(name) = shape else { return shape };
        self.types[name].wrapped().map_or(shape, |inner| self.unwrapped(inner))
    }

    /// Adds to `found` the name of every type that `shape` holds at any depth.
    pub fn add_types_in(&self, shape: &Shape, found: &mut BTreeSet<String>) {
        let parts = match shape {
            Shape::Named(name) if found.insert(name.clone()) => self.types[name].shapes(),
            _ => shape.parts(),
        };
        parts.into_iter().for_each(|part| self.add_types_in(part, found));
    }

    /// The types that the headers reach, and those of the payloads for which `include` is true.
    pub fn types_reached(&self, include: fn(&Payload) -> bool) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for payload in self.payloads.iter().filter(|payload| include(payload)) {
            self.add_types_in(&payload.shape, &mut found);
        }
        for header in self.channels.iter().filter_map(|channel| channel.header.as_ref()) {
            self.add_types_in(&Shape::Named(header.type_name.clone()), &mut found);
        }
        found
    }

    /// The types that the envelope reaches, whether or not other payloads reach them too.
    pub fn types_in_envelope(&self) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        if let Some(envelope) = self.envelope() {
            self.add_types_in(&envelope.shape, &mut found);
        }
        found
    }

    /// The types whose fields may have `added_in` or `removed_in`.
    pub fn types_in_envelope_alone(&self) -> BTreeSet<String> {
        &self.types_in_envelope() - &self.types_reached(|payload| payload.envelope.is_none())
    }
}

impl Channel {
    /// The name of `message`, which by default comes from its payload.
    pub fn name_of(&self, message: &Message) -> String {
        let is_twin = |other: &&Message| other.name.is_none() && other.payload == message.payload;
        match &message.name {
            Some(name) => name.clone(),
            None if self.messages.iter().filter(is_twin).count() == 1 => message.payload.clone(),
            None => format!("{}-{}", message.payload, message.id),
        }
    }
}

impl Definition {
    pub fn newtype(inner: Shape) -> Self {
        Self::Record(Members::Positional(vec![inner]))
    }

    /// The shape inside an alias or a newtype.
    pub fn wrapped(&self) -> Option<&Shape> {
        match self {
            Self::Alias(inner, _) | Self::Preset(inner, _) => Some(inner),
            Self::Record(Members::Positional(shapes)) if shapes.len() == 1 => shapes.first(),
            _ => None,
        }
    }

    /// The fields of a struct.
    pub fn fields(&self) -> Option<&Vec<Field>> {
        if let Self::Record(Members::Named(fields)) = self { Some(fields) } else { None }
    }

    pub fn has_named_members(&self) -> bool {
        matches!(self, Self::Record(Members::Named(_)) | Self::Enum(_) | Self::Flags(_))
    }

    /// The members of a struct or tuple type, or those of each variant of an enum.
    pub fn members(&self) -> Vec<&Members> {
        match self {
            Self::Record(members) => vec![members],
            Self::Enum(variants) => variants.iter().map(|variant| &variant.members).collect(),
            Self::Alias(..) | Self::Flags(_) | Self::Preset(..) => Vec::new(),
        }
    }

    /// The shapes that are written directly in this definition.
    pub fn shapes(&self) -> Vec<&Shape> {
        match self {
            Self::Alias(shape, _) | Self::Preset(shape, _) => vec![shape],
            Self::Flags(flags) => vec![&flags.repr],
            _ => self.members().into_iter().flat_map(Members::shapes).collect(),
        }
    }
}

impl Members {
    pub fn shapes(&self) -> Vec<&Shape> {
        match self {
            Self::Named(fields) => fields.iter().map(|field| &field.shape).collect(),
            Self::Positional(shapes) => shapes.iter().collect(),
        }
    }
}

impl Field {
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self {
            name: name.into(),
            shape,
            added_in: None,
            removed_in: None,
            default: None,
            measure: None,
            is_deprecated: false,
        }
    }

    pub fn has_mark(&self) -> bool {
        self.added_in.is_some() || self.removed_in.is_some()
    }

    pub fn is_in(&self, format: u16) -> bool {
        self.added_in.is_none_or(|added| added <= format)
            && self.removed_in.is_none_or(|removed| format < removed)
    }
}

impl Shape {
    /// The shapes between this shape's brackets.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner) | Self::List(inner, _) | Self::Array(inner, _) => vec![inner],
            Self::Map(first, second) | Self::Result(first, second) => vec![first, second],
            Self::Tuple(elements) => elements.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::U8 | Self::U16)
    }
}
