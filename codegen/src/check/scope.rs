//! The names that a type expression may use: the contract's types, aliases and constants, and its
//! `pending` placeholders for types that are not described yet.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use crate::contract::{Body, Checked, Field, Length, PendingId, Shape, Style, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;

#[derive(Default)]
pub struct Scope<'m> {
    pub types: BTreeMap<&'m str, TypeId>,
    pub aliases: BTreeMap<&'m str, Definition<Expansion>>,
    pub constants: BTreeMap<&'m str, Definition<Length>>,
    pub pending: BTreeMap<&'m str, PendingId>,
    /// The types that hold a placeholder in place of a faulty part. An error about their fields or
    /// variants may only follow from that fault.
    pub faulty_types: BTreeSet<TypeId>,
    /// Whether the contract's `types` could not be read, so that no type's name is known.
    pub lacks_types: bool,
    /// The same for `constants`.
    pub lacks_constants: bool,
    /// The same for `pending`.
    pub lacks_pending: bool,
}

impl Scope<'_> {
    pub fn has_type_or_alias(&self, name: &str) -> bool {
        self.types.contains_key(name) || self.aliases.contains_key(name)
    }

    /// Whether `name` is a type or alias whose definition has an error.
    pub fn is_faulty(&self, name: &str) -> bool {
        self.types.get(name).is_some_and(|id| self.faulty_types.contains(id))
            || self.aliases.get(name).is_some_and(|alias| alias.meaning.is_none())
    }

    /// Looks up the struct called `name`, directly or through an alias, and returns its id and
    /// fields. Reports an error if it is no struct. `role` names the use in that error, as in "a
    /// channel's header".
    pub fn struct_named<'c>(
        &self,
        name: &Text,
        role: &str,
        contract: &'c Checked,
        faults: &mut Faults,
    ) -> Option<(TypeId, &'c [Field])> {
        let id = match (self.types.get(&*name.value), self.aliases.get(&*name.value)) {
            (Some(id), _) => Some(*id),
            (None, Some(alias)) => alias.look_up()?.shape.type_id(),
            (None, None) if self.lacks_types => return None,
            (None, None) => {
                faults.unknown(name.span, "type", &name.value, self.types.keys().copied());
                return None;
            }
        };
        match id.map(|id| (id, &contract[id].body)) {
            Some((id, _)) if self.faulty_types.contains(&id) => None,
            Some((id, Body::Record(it))) if it.style == Style::Struct => Some((id, &it.list)),
            _ => {
                faults.error(name.span, format!("{role} is a struct, and `{}` is not", name.value));
                None
            }
        }
    }

    /// Sets `is_used` on each alias and constant of `contract` whose name has been looked up in
    /// this scope.
    pub fn record_uses(&self, contract: &mut Checked) {
        for alias in &mut contract.aliases {
            alias.is_used = self.aliases[&*alias.item.name].is_used.get();
        }
        for constant in &mut contract.constants {
            constant.is_used = self.constants[&*constant.item.name].is_used.get();
        }
    }
}

/// The resolved shape that an alias stands for.
pub struct Expansion {
    pub shape: Shape,
    /// How deeply `shape` nests, counting one level for each pair of angle brackets and each alias.
    pub depth: usize,
}

/// An alias or constant, with a note of whether any shape has used it.
pub struct Definition<T> {
    /// What the name stands for, or `None` if its definition has an error that was already
    /// reported.
    meaning: Option<T>,
    is_used: Cell<bool>,
}

impl<T> Definition<T> {
    pub fn new(meaning: Option<T>) -> Self {
        Self { meaning, is_used: Cell::new(false) }
    }

    /// Marks the name as used and returns its meaning, or `None` if its definition has an error.
    pub fn look_up(&self) -> Option<&T> {
        self.is_used.set(true);
        self.meaning.as_ref()
    }
}
