//! What the crate says, in a contract's terms, before it meets the contract that people have.

use crate::check::shape_syntax::ShapeExpr;
use crate::contract::Int;
use crate::json::Json;

#[derive(Default)]
pub struct Draft {
    /// Each comes before those that it was the first to hold.
    pub entries: Vec<Entry>,
    /// The shape of each type that was probed.
    pub roots: Vec<ShapeExpr>,
}

pub struct Entry {
    /// Until the draft is named, this is the one that it would like, and terms have a [`mark`].
    pub name: String,
    /// Its crate and modules, which tell it from others of its name.
    pub home: Vec<String>,
    pub doc: Option<String>,
    pub body: Body,
    /// Whether it has no derived `Deserialize`, so that people may know better what its bytes mean.
    pub is_custom: bool,
}

pub enum Body {
    Alias(ShapeExpr),
    Record(Members),
    Enum(Enum),
    /// With the reason.
    Pending(String),
    Constant(usize),
}

pub enum Members {
    Unit,
    Tuple(Vec<ShapeExpr>),
    Struct(Vec<Field>),
}

pub struct Field {
    pub name: String,
    pub term: ShapeExpr,
    pub doc: Option<String>,
    pub optional: bool,
    pub default: Option<Json>,
}

#[derive(Default)]
pub struct Enum {
    pub variants: Vec<Variant>,
    pub repr: Option<Int>,
    pub is_tagged_by_value: bool,
    /// Whether the variants are called after their values, since their source was not found.
    pub is_unnamed: bool,
    /// Whether the crate reads an unknown index as one of them.
    pub is_open: bool,
    /// The position of its default variant, unless that is the first.
    pub default: Option<usize>,
}

pub struct Variant {
    pub name: String,
    pub doc: Option<String>,
    pub value: i128,
    pub members: Members,
}

/// What stands for the name of an entry.
pub fn mark(entry: usize) -> String {
    format!("#{entry}")
}

pub fn marked(word: &str) -> Option<usize> {
    word.strip_prefix('#')?.parse().ok()
}

impl Members {
    pub fn terms(&self) -> Vec<&ShapeExpr> {
        match self {
            Self::Unit => Vec::new(),
            Self::Tuple(terms) => terms.iter().collect(),
            Self::Struct(fields) => fields.iter().map(|field| &field.term).collect(),
        }
    }

    fn terms_mut(&mut self) -> Vec<&mut ShapeExpr> {
        match self {
            Self::Unit => Vec::new(),
            Self::Tuple(terms) => terms.iter_mut().collect(),
            Self::Struct(fields) => fields.iter_mut().map(|field| &mut field.term).collect(),
        }
    }
}

impl Body {
    /// In the order in which a contract has them.
    pub fn terms_mut(&mut self) -> Vec<&mut ShapeExpr> {
        match self {
            Self::Alias(term) => vec![term],
            Self::Record(members) => members.terms_mut(),
            Self::Enum(it) => {
                it.variants.iter_mut().flat_map(|it| it.members.terms_mut()).collect()
            }
            Self::Pending(_) | Self::Constant(_) => Vec::new(),
        }
    }

    /// The names of its fields or variants.
    pub fn member_names(&self) -> Vec<&str> {
        match self {
            Self::Record(Members::Struct(fields)) => fields.iter().map(|it| &*it.name).collect(),
            Self::Enum(it) => it.variants.iter().map(|variant| &*variant.name).collect(),
            Self::Record(_) | Self::Alias(_) | Self::Pending(_) | Self::Constant(_) => Vec::new(),
        }
    }
}
