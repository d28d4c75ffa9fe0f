//! The C type that holds each shape, and its name.

use super::names;
use crate::contract::{Checked, Int, IntKind, PendingId, TypeId};

/// A C type. Several shapes may share one, as `u32` and `u32le` do, or `list<T>` and `set<T>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CType {
    /// `unit`, or an array of no entries.
    Unit,
    Bool,
    /// A plain integer, `usize` or `isize`. A `char` is a `u32`.
    Int(Int),
    F32,
    F64,
    /// A struct with `data` and `length`. With a bound, `data` is an array, and otherwise a pointer.
    String(Option<usize>),
    /// A list, set, map or `bytes`: a struct like that of a string.
    List(Box<CType>, Option<usize>),
    /// A C array, which only a struct's member or another array may be.
    Array(Box<CType>, usize),
    /// A struct whose only member is the array `data`. It stands for an array wherever that would
    /// need a pointer to it, since C cannot make such a pointer `const` without a cast.
    WrappedArray(Box<CType>, usize),
    Option(Box<CType>),
    Result(Box<[CType; 2]>),
    Tuple(Vec<CType>),
    /// The key and value of one entry of a map.
    Entry(Box<[CType; 2]>),
    Pending(PendingId),
    Named(TypeId),
    /// A pointer to a type that would otherwise lie inside itself.
    Pointer(TypeId),
    /// One record of the packed payload at this position in `Checked::payloads`.
    Record(usize),
}

impl CType {
    pub const BYTE: Self = Self::Int(Int::new(false, 8));

    pub fn of_int(int: Int) -> Self {
        let kind = if int.kind == IntKind::Size { IntKind::Size } else { IntKind::Usual };
        Self::Int(Int { kind, ..int.usual() })
    }

    /// Returns a type that a pointer may point to, which is this one unless it is an array.
    pub fn wrapped(self) -> Self {
        if let Self::Array(entry, length) = self { Self::WrappedArray(entry, length) } else { self }
    }

    /// The types that are written directly inside this one. A named type has none.
    pub fn parts(&self) -> &[CType] {
        match self {
            Self::List(part, _) | Self::Option(part) => std::slice::from_ref(part),
            Self::Array(part, _) | Self::WrappedArray(part, _) => std::slice::from_ref(part),
            Self::Result(parts) | Self::Entry(parts) => &parts[..],
            Self::Tuple(parts) => parts,
            Self::Unit | Self::Bool | Self::Int(_) | Self::F32 | Self::F64 | Self::String(_) => &[],
            Self::Pending(_) | Self::Named(_) | Self::Pointer(_) | Self::Record(_) => &[],
        }
    }

    /// This type and every type inside it, innermost first.
    pub fn all_parts(&self) -> Vec<&CType> {
        self.parts().iter().flat_map(Self::all_parts).chain([self]).collect()
    }

    /// Whether the type is a number or a `bool` that C itself has.
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Bool | Self::F32 | Self::F64 | Self::Int(Int { bits: ..=64, .. }))
    }

    /// Whether the header defines a struct for this type that no item of the contract names, such
    /// as `motor_option_u16`.
    pub fn is_generated_struct(&self) -> bool {
        match self {
            Self::String(bound) => bound.is_some(),
            Self::List(entry, bound) => bound.is_some() || **entry != Self::BYTE,
            Self::WrappedArray(..) | Self::Option(_) | Self::Result(_) => true,
            Self::Tuple(_) | Self::Entry(_) => true,
            Self::Unit | Self::Bool | Self::Int(_) | Self::F32 | Self::F64 => false,
            Self::Array(..) | Self::Pending(_) | Self::Named(_) => false,
            Self::Pointer(_) | Self::Record(_) => false,
        }
    }

    /// The type's name without the contract's prefix, such as `list8_option_u16` for
    /// `list<option<u16>, 8>`. A length follows its word, so that no two types share a name.
    pub fn stem(&self, contract: &Checked) -> String {
        let sized = |word: &str, length: Option<usize>| {
            length.map_or_else(|| word.into(), |length| format!("{word}{length}"))
        };
        let word = match self {
            Self::Unit => "unit".into(),
            Self::Bool => "bool".into(),
            Self::Int(int) => int.to_string(),
            Self::F32 => "f32".into(),
            Self::F64 => "f64".into(),
            Self::String(bound) => sized("string", *bound),
            Self::List(entry, bound) if **entry == Self::BYTE => return sized("bytes", *bound),
            Self::List(_, bound) => sized("list", *bound),
            Self::Array(_, length) | Self::WrappedArray(_, length) => sized("array", Some(*length)),
            Self::Option(_) => "option".into(),
            Self::Result(_) => "result".into(),
            Self::Tuple(parts) => sized("tuple", Some(parts.len())),
            Self::Entry(_) => "entry".into(),
            Self::Pending(id) => format!("pending_{}", names::upper_camel(&contract[*id].item)),
            Self::Named(id) => names::upper_camel(&contract[*id].item),
            Self::Pointer(id) => format!("ref_{}", names::upper_camel(&contract[*id].item)),
            Self::Record(payload) => {
                format!("{}_record", names::snake(&contract.payloads[*payload].item))
            }
        };
        self.parts().iter().fold(word, |stem, part| format!("{stem}_{}", part.stem(contract)))
    }
}
