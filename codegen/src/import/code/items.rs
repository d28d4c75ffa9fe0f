//! The modules of a library, and the items in them that a contract can use.

use std::collections::BTreeMap;
use std::rc::Rc;

use syn::{Expr, ExprLit, ExprUnary, Lit, Path, Type, UnOp};

use super::attributes::Attributes;
use crate::source::{Source, Span};

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    /// A name may have one meaning in each of Rust's namespaces.
    pub names: BTreeMap<String, Vec<Entry>>,
    pub globs: Vec<Glob>,
}

pub struct Entry {
    pub is_public: bool,
    pub meaning: Meaning,
}

pub enum Meaning {
    Module(usize),
    Def(Box<Def>),
    Use(Vec<String>),
}

pub struct Glob {
    pub is_public: bool,
    pub path: Vec<String>,
}

pub struct Def {
    pub name: String,
    pub file: Rc<Source>,
    pub span: Span,
    pub attributes: Attributes,
    /// The names of its type and const parameters.
    pub parameters: Vec<String>,
    pub kind: Kind,
    /// The attributes by which its members depend on more than features.
    pub conditions: Vec<Span>,
}

pub enum Kind {
    Struct(Vec<Member>),
    Enum(Vec<Variant>),
    Alias(Type),
    /// With its value, if that is written as a number.
    Constant(Option<i128>),
    /// One whose whole body is this literal.
    Function(Expr),
}

pub struct Variant {
    pub name: String,
    pub attributes: Attributes,
    pub members: Vec<Member>,
    /// There is none if it is written as more than a number, or follows one that is.
    pub discriminant: Option<i128>,
}

pub struct Member {
    /// It is empty in a tuple.
    pub name: String,
    pub attributes: Attributes,
    pub written: Type,
    pub span: Span,
}

impl Def {
    pub fn is_type(&self) -> bool {
        matches!(self.kind, Kind::Struct(_) | Kind::Enum(_) | Kind::Alias(_))
    }

    pub fn members(&self) -> &[Member] {
        if let Kind::Struct(members) = &self.kind { members } else { &[] }
    }

    pub fn variants(&self) -> &[Variant] {
        if let Kind::Enum(variants) = &self.kind { variants } else { &[] }
    }
}

pub fn steps(path: &Path) -> Vec<String> {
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
