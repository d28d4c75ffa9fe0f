//! A member: one position in a contract's messages, with the names that lead to it.

use std::rc::Rc;

use super::api_change::ItemKind;
use super::label::Label;
use super::pair::Pair;
use super::payload_pair::Target;
use super::quantity::Quantity;
use crate::contract::{Envelope, Field, Item, Shape, TypeDef, TypeId, Value};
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
    pub quantity: Quantity<'c>,
    /// The flags type whose integer this member is.
    pub flags: Option<&'c TypeDef>,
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

pub type Members<'c> = Pair<Member<'c>>;

impl<'c> Members<'c> {
    pub fn labels(&self) -> Pair<Label> {
        self.as_ref().map(|member| member.label.clone())
    }

    pub fn shapes(&self) -> Pair<&'c Shape> {
        self.as_ref().map(|member| member.shape)
    }

    pub fn quantities(&self) -> Pair<&Quantity<'c>> {
        self.as_ref().map(|member| &member.quantity)
    }

    pub fn type_ids(&self) -> Option<Pair<TypeId>> {
        self.shapes().map(Shape::type_id).both()
    }

    /// Where the members are in messages of the latest format that has the old one.
    pub fn target(&self) -> Target<'c> {
        let routes = self.as_ref().map(|member| member.route.clone());
        Target {
            routes,
            shapes: self.shapes().map(|it| vec![it]),
            format: self.old.formats.current,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Name<'c> {
    /// A field, variant or flag.
    Member(ItemKind, &'c Item),
    /// A type, or else an alias.
    Type(&'c Item, Option<TypeId>),
    /// The length of an array.
    Length(usize),
}

impl<'c> Name<'c> {
    pub fn item(self) -> Option<&'c Item> {
        match self {
            Self::Member(_, item) | Self::Type(item, _) => Some(item),
            Self::Length(_) => None,
        }
    }

    pub fn type_id(self) -> Option<TypeId> {
        if let Self::Type(_, id) = self { id } else { None }
    }

    pub fn text(self) -> String {
        match self {
            Self::Member(_, item) | Self::Type(item, _) => item.name.clone(),
            Self::Length(length) => format!("[{length}]"),
        }
    }

    pub fn used_at(self, label: &Label) -> PathName<'c> {
        PathName { name: self, label: label.clone(), before: 0, after: 0 }
    }
}

/// A name on the path to a member.
#[derive(Clone)]
pub struct PathName<'c> {
    pub name: Name<'c>,
    pub label: Label,
    /// How many other values this name covers before the member, and how many after it. In
    /// `pos: tuple<u8, u8, u8>`, the name `pos` covers two values before the last element.
    pub before: usize,
    pub after: usize,
}

/// What a reader fills in for a member, in a range of formats that lack it.
#[derive(Clone)]
pub struct Fill<'c> {
    pub first_format: u16,
    /// The latest revision of the field that those formats lack. It is the member, or holds it.
    pub field: &'c Field,
    pub label: Label,
    /// That field's default. It is `None` if the value is carried from another revision instead.
    pub default: Option<Rc<Value>>,
    /// The member's part of the default. It is also `None` if the default has a wider shape.
    pub value: Option<Value>,
}

/// How hard it is for a message to reach a member. A type is compared at its nearest use, which
/// gives the clearest witness.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    /// No message reaches the member, because it lies beside a shape that has no values.
    pub is_beside_no_value: bool,
    /// Another change may throw the reader off before it reaches the member.
    pub is_beside_a_change: bool,
    /// The fewest bytes before the member, plus one for each step into a holder.
    pub offset: usize,
}
