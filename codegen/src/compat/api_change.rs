//! How a change alters the generated code, in terms that hold for every language. Each backend
//! decides from these whether its users' code needs an edit.

use super::pair::Pair;
use crate::contract::{Item, Shape, TypeId};

#[derive(Clone, Copy, Debug)]
pub enum ApiChange<'c> {
    /// An item is gone, or its values are now arranged differently, as when fields are grouped.
    Restructured,
    Renamed(ItemKind, Pair<&'c Item>),
    /// A field or payload has another shape.
    Shape(Pair<&'c Shape>),
    /// A new envelope format widens a field. Both shapes belong to the new contract.
    FieldWidened(Pair<&'c Shape>),
    FieldAdded {
        is_optional: bool,
    },
    /// A field has become optional, or has stopped being optional.
    OptionalChanged {
        is_optional: bool,
    },
    /// The named fields of a struct or variant are in another order.
    FieldsReordered,
    /// An enum has more variants.
    VariantAdded(Pair<TypeId>),
    /// A channel has more messages.
    MessageAdded,
    /// A postcard-rpc service has another call, or another topic to the server.
    ServerMethodAdded,
    /// A pending part now has this shape.
    PendingDescribed(&'c Shape),
    /// The integer that stands for a variant in memory has another value or type.
    DiscriminantChanged,
    /// A constant or a flag stands for another number.
    ConstantChanged,
    /// An integer has become flags.
    BitsNamed,
    /// A number has other `units` or another `scale`, so code must compute it in another way.
    UnitsChanged,
    /// A registry, or the text form of a type, is gone.
    LoaderRemoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// A type, an alias or a pending part.
    Type,
    Field,
    /// A variant of an enum, a message of a channel, or a call or topic.
    Variant,
    Flag,
    /// A payload, a channel or a service.
    Module,
}

impl ApiChange<'_> {
    /// The change, if any, given whether a field is optional in each contract.
    pub fn of_optional(is_optional: Pair<bool>) -> Option<Self> {
        is_optional.differs().then_some(Self::OptionalChanged { is_optional: is_optional.new })
    }
}
