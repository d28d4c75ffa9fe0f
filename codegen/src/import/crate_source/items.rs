//! The modules of a library, and the items in them that matter to a contract.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use syn::{Expr, ExprLit, ExprUnary, Fields, Generics, Item, Lit, Path, Type, UnOp};

use super::attributes::Attributes;
use crate::probe::Edit;
use crate::source::{Source, Span};

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    /// Whether this is the body of a function, and not a real module.
    pub is_function: bool,
    /// What each name in the module means. A name may have one meaning in each of Rust's
    /// namespaces.
    pub names: BTreeMap<String, Vec<Binding>>,
    pub globs: Vec<Glob>,
    pub impls: Vec<Impl>,
    pub rpc_rows: Vec<RpcRow>,
    /// The file and line of each call of postcard-rpc's macros whose rows cannot be read.
    pub unread_rpc_tables: Vec<String>,
    /// The names in the module's macro calls, any of which a call may define.
    pub macro_names: BTreeSet<String>,
    /// The names that the module would have too, if other features were on.
    pub excluded: BTreeSet<String>,
    /// The file that holds the module's items, and the offset after the last of them.
    pub end: Option<(PathBuf, usize)>,
}

/// Something that is declared about the type at the path `target`, apart from its definition.
pub struct Impl {
    pub target: Vec<String>,
    pub kind: ImplKind,
}

pub enum ImplKind {
    /// An `impl Default`, with the arguments if its whole body is a call such as `Self(1, true)`.
    Default(Option<Vec<Expr>>),
    /// The constants in a `bitflags!` call.
    Flags(Vec<FlagDef>),
}

/// An endpoint or topic of postcard-rpc.
pub struct RpcRow {
    /// The row's marker type, as a struct with a field for each message, and with the row's docs.
    pub marker: Def,
    pub kind: RpcTrait,
    /// The row's path, if the source has it as a literal.
    pub path: Option<String>,
    /// The name of the constant that lists the row, if the row is in a table.
    pub list: Option<String>,
    /// The path of the macro or trait with which the source declares the row.
    pub declared_by: Vec<String>,
}

/// The trait of postcard-rpc that a marker type implements.
#[derive(Clone, Copy, PartialEq)]
pub enum RpcTrait {
    Endpoint,
    Topic,
}

impl RpcTrait {
    pub fn name(self) -> &'static str {
        match self {
            Self::Endpoint => "Endpoint",
            Self::Topic => "Topic",
        }
    }

    /// For each message, the names of the trait's type and of its constant for the key.
    pub fn messages(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Endpoint => &[("Request", "REQ_KEY"), ("Response", "RESP_KEY")],
            Self::Topic => &[("Message", "TOPIC_KEY")],
        }
    }
}

pub struct FlagDef {
    pub name: String,
    pub attributes: Attributes,
    pub value: Expr,
}

pub struct Binding {
    pub is_public: bool,
    /// The edit that makes a private definition or module public.
    pub opening: Option<Edit>,
    pub meaning: Meaning,
}

pub enum Meaning {
    Module(usize),
    Def(Box<Def>),
    Use(Vec<String>),
}

/// A glob import, such as `use a::b::*`.
pub struct Glob {
    pub is_public: bool,
    pub path: Vec<String>,
}

/// The definition of a struct, enum, type alias, trait, constant or function.
pub struct Def {
    pub name: String,
    pub file: Rc<Source>,
    /// Where `file` is.
    pub path: PathBuf,
    pub span: Span,
    pub attributes: Attributes,
    /// The names of the definition's type and const parameters.
    pub parameters: Vec<String>,
    pub generics: Generics,
    /// The offset in `file` at which an item can be added beside a struct or enum. It is after the
    /// definition, or after the macro call that holds it.
    pub end: usize,
    pub traits: SerdeTraits,
    pub kind: DefKind,
    /// The spans of the `cfg` options that may give the definition other bytes in the user's own
    /// build, such as one for another target or profile.
    pub build_conditions: Vec<Span>,
}

/// Which of serde's traits the source shows a type to have. A macro may give it more.
#[derive(Clone, Copy, Default)]
pub struct SerdeTraits {
    pub reads: bool,
    pub writes: bool,
}

impl SerdeTraits {
    pub fn is_one_way(self) -> bool {
        self.reads != self.writes
    }
}

pub enum DefKind {
    Struct(Vec<FieldDef>),
    Enum(Vec<VariantDef>),
    Alias(Type),
    Trait,
    /// A constant, with its value if that is an integer literal.
    Constant(Option<i128>),
    /// A function whose whole body is this expression: a literal, or a unary operation such as
    /// `-1`.
    Function(Expr),
}

pub struct VariantDef {
    pub name: String,
    pub attributes: Attributes,
    pub members: Vec<FieldDef>,
    /// The variant's discriminant, if it is known: an integer literal, or counted up from zero or
    /// from an earlier literal.
    pub discriminant: Option<i128>,
}

pub struct FieldDef {
    /// The field's name, which is empty in a tuple struct or tuple variant.
    pub name: String,
    pub attributes: Attributes,
    pub ty: Type,
    pub span: Span,
}

impl Def {
    pub fn is_type(&self) -> bool {
        matches!(self.kind, DefKind::Struct(_) | DefKind::Enum(_) | DefKind::Alias(_))
    }

    pub fn members(&self) -> &[FieldDef] {
        if let DefKind::Struct(members) = &self.kind { members } else { &[] }
    }

    pub fn variants(&self) -> &[VariantDef] {
        if let DefKind::Enum(variants) = &self.kind { variants } else { &[] }
    }
}

/// Returns the offset after `item`, if it is a struct, an enum or a macro call.
pub fn end_of(item: &Item) -> Option<usize> {
    let last = match item {
        Item::Struct(it) => match &it.fields {
            Fields::Named(fields) => fields.brace_token.span.close(),
            Fields::Unnamed(_) | Fields::Unit => it.semi_token.as_ref()?.span,
        },
        Item::Enum(it) => it.brace_token.span.close(),
        Item::Macro(it) => {
            it.semi_token.as_ref().map_or(it.mac.delimiter.span().close(), |it| it.span)
        }
        _ => return None,
    };
    Some(last.byte_range().end)
}

pub fn path_segments(path: &Path) -> Vec<String> {
    path.segments.iter().map(|it| it.ident.to_string().trim_start_matches("r#").into()).collect()
}

pub fn literal_number(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Lit(ExprLit { lit: Lit::Byte(byte), .. }) => Some(byte.value().into()),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => {
            literal_number(expr)?.checked_neg()
        }
        _ => None,
    }
}
