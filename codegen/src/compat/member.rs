//! A member: one position in a contract's messages, with the names that lead to it.

use std::rc::Rc;

use super::finding::Label;
use crate::contract::{Envelope, Field, Item, Shape, TypeId, Value};
use crate::value::Route;

/// A field, an element of a tuple or array, the entry of a collection, or a whole message.
#[derive(Clone)]
pub struct Member<'c> {
    pub shape: &'c Shape,
    pub label: Label,
    /// The field that this member is, if it is a named field.
    pub field: Option<&'c Field>,
    /// The names that lead to this member and are not compared yet, outermost first. They include
    /// its own name, and those of its alias and type.
    pub names: Vec<PathName<'c>>,
    /// How many values it puts side by side on the wire. A scalar, an option, an enum or a
    /// collection is one value. A struct, tuple or array has the sum of its members.
    pub width: usize,
    /// The formats that have this member, among those that both contracts read.
    pub formats: Envelope,
    /// What a reader fills in for this member in the other formats.
    pub fills: Vec<Fill<'c>>,
    /// How many recursive types were entered since the last node of the graph.
    pub levels: usize,
    pub route: Route<'c>,
    pub distance: Distance,
}

#[derive(Clone, Copy)]
pub enum Name<'c> {
    /// A field or variant, with the type that has it. The fields of a packed record have no type.
    Member(&'c Item, Option<TypeId>),
    Type(&'c Item, TypeId),
    Alias(&'c Item),
    /// The length of an array.
    Length(usize),
}

impl<'c> Name<'c> {
    pub fn item(self) -> Option<&'c Item> {
        match self {
            Self::Member(item, _) | Self::Type(item, _) | Self::Alias(item) => Some(item),
            Self::Length(_) => None,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Member(item, _) | Self::Type(item, _) | Self::Alias(item) => item.name.clone(),
            Self::Length(length) => format!("[{length}]"),
        }
    }

    /// Types and aliases share one namespace.
    pub fn is_of_a_type(self) -> bool {
        matches!(self, Self::Type(..) | Self::Alias(_))
    }
}

/// A name on the path to a member.
#[derive(Clone)]
pub struct PathName<'c> {
    pub name: Name<'c>,
    /// Where the name is used.
    pub label: Label,
    /// How many other values this name covers before the member, and how many after it. In
    /// `pos: tuple<u8, u8, u8>`, the name `pos` of the last element has `[2, 0]`.
    pub neighbours: [usize; 2],
}

/// What a reader fills in for a member, in a range of formats that lack it.
#[derive(Clone)]
pub struct Fill<'c> {
    pub first_format: u16,
    /// The field that those formats lack. It is the member, or holds it.
    pub field: Rc<AbsentField<'c>>,
    /// The member's part of that field's default. It is `None` if the field's value is carried from
    /// another revision of the field, or if the default has a wider shape than the member.
    pub value: Option<Value>,
}

pub struct AbsentField<'c> {
    pub label: Label,
    /// The field's latest revision.
    pub latest: &'c Field,
    /// It is `None` if the value is carried from another revision of the field.
    pub default: Option<Value>,
}

/// How hard it is for a message to reach a member. A type is compared at its nearest use, which
/// gives the clearest witness.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub obstacle: Obstacle,
    /// The fewest bytes before the member, plus one for each step into a holder.
    pub offset: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    #[default]
    None,
    /// Another change may throw the reader off before it reaches the member.
    OtherChange,
    /// No message reaches the member, because it lies beside a shape that has no values.
    NoValue,
}
