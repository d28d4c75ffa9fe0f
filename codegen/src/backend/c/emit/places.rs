//! Where the parts of a value lie. Readers, writers and comparisons share this.

use super::context::Context;
use super::syntax::Place;
use crate::backend::c::c_type::CType;
use crate::backend::c::memory::Declaration;
use crate::backend::c::names;
use crate::contract::{Fields, TypeId, Variant};

/// A part of a value: its type, and where it lies.
pub type Part = (CType, Place);

impl<'c> Context<'c> {
    /// The variants of the enum `id` that have fields, and so have a member in its union.
    pub fn union_variants(&self, id: TypeId) -> impl Iterator<Item = &'c Variant> + use<'c> {
        self.contract[id].body.variants().iter().filter(|variant| !variant.fields.list.is_empty())
    }

    /// Returns each field of the struct or tuple type `id`, whose value lies at `place`.
    pub fn record_parts(&self, id: TypeId, fields: &Fields, place: &Place) -> Vec<Part> {
        match self.memory.declaration(id) {
            Declaration::Typedef(field) => {
                vec![(self.memory.type_of(&field.shape, Some(id)), place.clone())]
            }
            _ => self.member_parts(fields, Some(id), place),
        }
    }

    /// Returns each field of `variant`, given the place of a value of its enum `id`.
    pub fn variant_parts(&self, id: TypeId, variant: &Variant, place: &Place) -> Vec<Part> {
        let content = place.member("as").member(&names::member(&variant.item));
        match variant.fields.newtype() {
            Some(field) => vec![(self.memory.type_of(&field.shape, Some(id)), content)],
            None => self.member_parts(&variant.fields, Some(id), &content),
        }
    }

    pub fn member_parts(
        &self,
        fields: &Fields,
        holder: Option<TypeId>,
        place: &Place,
    ) -> Vec<Part> {
        let members = self.memory.members(fields, holder).into_iter();
        members.map(|member| (member.c_type, place.member(&member.name))).collect()
    }
}

/// The names of the members that hold [`CType::parts`], for an option, result, tuple or map entry.
pub fn part_names(c_type: &CType) -> Vec<String> {
    match c_type {
        CType::Option(_) => vec!["value".into()],
        CType::Result(_) => vec!["ok".into(), "err".into()],
        CType::Entry(_) => vec!["key".into(), "value".into()],
        _ => (0..c_type.parts().len()).map(|position| format!("_{position}")).collect(),
    }
}

/// Returns the parts of the option, result, tuple or map entry at `place`.
pub fn parts(c_type: &CType, place: &Place) -> Vec<Part> {
    let holder = if let CType::Result(_) = c_type { place.member("as") } else { place.clone() };
    let places = part_names(c_type).into_iter().map(|name| holder.member(&name));
    c_type.parts().iter().cloned().zip(places).collect()
}

/// Returns the parts that a reader or writer handles in one entry of a set or map: its key, and a
/// map's value.
pub fn entry_parts(entry: &CType, place: &Place) -> Vec<Part> {
    if let CType::Entry(_) = entry {
        parts(entry, place)
    } else {
        vec![(entry.clone(), place.clone())]
    }
}

/// Returns the C array of the array at `place`, which may be wrapped in a struct.
pub fn array(c_type: &CType, place: &Place) -> Place {
    if let CType::WrappedArray(..) = c_type { place.member("data") } else { place.clone() }
}

/// The bound that a string or list has in memory. It is `None` if `data` is a pointer.
pub fn held_bound(c_type: &CType) -> Option<usize> {
    if let CType::String(bound) | CType::List(_, bound) = c_type { *bound } else { None }
}
