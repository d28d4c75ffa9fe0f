//! The draft: the crate's types in the terms of a contract, before they are merged into the
//! existing contract.

use super::measure::Measure;
use crate::check::shape_syntax::ShapeExpr;
use crate::contract::Int;
use crate::json::Json;

#[derive(Default)]
pub struct Draft {
    /// The imported types, constants and pending parts, in depth-first order from the payloads'
    /// types.
    pub entries: Vec<Entry>,
    /// The shape of the Rust type at each index of `Roots::types`, which lists the types that the
    /// import starts from.
    pub roots: Vec<ShapeExpr>,
}

/// One definition in the draft: a type, a constant, or a pending part (a placeholder for a type
/// whose encoding could not be imported).
pub struct Entry {
    /// The name of the type, constant or pending part. Until `names::assign` runs, this is only a
    /// preferred name, and shapes refer to the entry by its [`placeholder`].
    pub name: String,
    /// The type's identifier in the source, if it has one.
    pub ident: Option<String>,
    /// The crate and modules that define the entry, used to tell apart entries with the same name.
    pub module_path: Vec<String>,
    pub doc: Option<String>,
    pub deprecated: Option<String>,
    pub body: EntryBody,
    /// The named bits of a `bitflags!` type, whose `body` is an alias of its integer.
    pub flags: Vec<DraftFlag>,
    /// What the number measures, if `body` is an alias that `import` made in order to say that.
    pub measure: Option<Measure>,
    /// The value of a tuple struct's hand-written `Default`, if it is certain and not all zero.
    pub default: Option<Json>,
    /// Whether the type's `Deserialize` is not derived. The existing contract may then keep a more
    /// detailed description of the same bytes, such as an enum where the code reads a `u8`.
    pub is_custom: bool,
}

pub struct DraftFlag {
    pub name: String,
    pub bit: u32,
    pub doc: Option<String>,
}

pub enum EntryBody {
    Alias(ShapeExpr),
    Record(Members),
    Enum(DraftEnum),
    /// A placeholder for a type whose encoding could not be imported. Holds a note on what is left
    /// to do, which the contract stores under the `work` key.
    Pending(String),
    Constant(usize),
}

pub enum Members {
    Unit,
    Tuple(Vec<ShapeExpr>),
    Struct(Vec<DraftField>),
}

pub struct DraftField {
    pub name: String,
    /// The field's identifier, if the source shows it.
    pub ident: Option<String>,
    pub shape: ShapeExpr,
    pub doc: Option<String>,
    pub deprecated: Option<String>,
    pub optional: bool,
    pub default: Option<Json>,
}

#[derive(Default)]
pub struct DraftEnum {
    pub variants: Vec<DraftVariant>,
    pub repr: Option<Int>,
    pub is_tagged_by_value: bool,
    /// Whether the variants are named after their values, as in `Value3`, because the source did
    /// not show their names.
    pub is_unnamed: bool,
    /// Whether the crate reads an unknown index as a known variant, as with `#[serde(other)]`.
    pub is_open: bool,
    /// The index of that variant, if it is certain and no variant has fields.
    pub fallback: Option<usize>,
    /// The index of the `#[default]` variant, or `None` if there is none or it is the first.
    pub default: Option<usize>,
}

pub struct DraftVariant {
    pub name: String,
    /// The variant's identifier, if the source shows it.
    pub ident: Option<String>,
    pub doc: Option<String>,
    pub deprecated: Option<String>,
    pub value: i128,
    pub members: Members,
}

/// Returns the temporary name, such as `#3`, by which shapes refer to the entry at this index.
pub fn placeholder(entry: usize) -> String {
    format!("#{entry}")
}

/// Returns the entry index in `word`, if `word` is a [`placeholder`].
pub fn placeholder_index(word: &str) -> Option<usize> {
    word.strip_prefix('#')?.parse().ok()
}

impl Entry {
    /// An entry for a type that hand-written code reads, with nothing from the source.
    pub fn new(name: String, body: EntryBody) -> Self {
        Self {
            name,
            ident: None,
            module_path: Vec::new(),
            doc: None,
            deprecated: None,
            body,
            flags: Vec::new(),
            measure: None,
            default: None,
            is_custom: true,
        }
    }
}

impl DraftField {
    /// A required field with nothing from the source.
    pub fn new(name: String, shape: ShapeExpr) -> Self {
        Self {
            name,
            ident: None,
            shape,
            doc: None,
            deprecated: None,
            optional: false,
            default: None,
        }
    }
}

impl Members {
    pub fn shapes(&self) -> Vec<&ShapeExpr> {
        match self {
            Self::Unit => Vec::new(),
            Self::Tuple(shapes) => shapes.iter().collect(),
            Self::Struct(fields) => fields.iter().map(|field| &field.shape).collect(),
        }
    }

    fn shapes_mut(&mut self) -> Vec<&mut ShapeExpr> {
        match self {
            Self::Unit => Vec::new(),
            Self::Tuple(shapes) => shapes.iter_mut().collect(),
            Self::Struct(fields) => fields.iter_mut().map(|field| &mut field.shape).collect(),
        }
    }
}

impl EntryBody {
    /// The shape inside an alias or a newtype.
    pub fn content(&self) -> Option<&ShapeExpr> {
        match self {
            Self::Alias(shape) => Some(shape),
            Self::Record(Members::Tuple(shapes)) if shapes.len() == 1 => shapes.first(),
            Self::Record(_) | Self::Enum(_) | Self::Pending(_) | Self::Constant(_) => None,
        }
    }

    /// Returns the shapes of the members, in the order in which a contract lists them.
    pub fn shapes_mut(&mut self) -> Vec<&mut ShapeExpr> {
        match self {
            Self::Alias(shape) => vec![shape],
            Self::Record(members) => members.shapes_mut(),
            Self::Enum(it) => {
                it.variants.iter_mut().flat_map(|it| it.members.shapes_mut()).collect()
            }
            Self::Pending(_) | Self::Constant(_) => Vec::new(),
        }
    }

    /// Returns the names of a struct's fields or an enum's variants, and nothing for other entries.
    pub fn member_names(&self) -> Vec<&str> {
        match self {
            Self::Record(Members::Struct(fields)) => fields.iter().map(|it| &*it.name).collect(),
            Self::Enum(it) => it.variants.iter().map(|variant| &*variant.name).collect(),
            Self::Record(_) | Self::Alias(_) | Self::Pending(_) | Self::Constant(_) => Vec::new(),
        }
    }
}
