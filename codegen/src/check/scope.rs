//! The names that a shape may use.

use std::cell::Cell;
use std::collections::BTreeMap;

use crate::contract::{Checked, Length, PendingId, Shape, TypeId};

#[derive(Default)]
pub struct Scope<'m> {
    pub types: BTreeMap<&'m str, TypeId>,
    pub aliases: BTreeMap<&'m str, Definition<Expansion>>,
    pub constants: BTreeMap<&'m str, Definition<Length>>,
    pub pending: BTreeMap<&'m str, PendingId>,
}

impl Scope<'_> {
    pub fn has_type_or_alias(&self, name: &str) -> bool {
        self.types.contains_key(name) || self.aliases.contains_key(name)
    }

    pub fn record_uses(&self, contract: &mut Checked) {
        for alias in &mut contract.aliases {
            alias.is_used = self.aliases[&*alias.item.name].is_used.get();
        }
        for constant in &mut contract.constants {
            constant.is_used = self.constants[&*constant.item.name].is_used.get();
        }
    }
}

/// What an alias's name gives.
pub struct Expansion {
    pub shape: Shape,
    /// How many levels of brackets and aliases that has.
    pub depth: usize,
}

pub struct Definition<T> {
    /// There is none if it is faulty, which is then reported already.
    meaning: Option<T>,
    is_used: Cell<bool>,
}

impl<T> Definition<T> {
    pub fn new(meaning: Option<T>) -> Self {
        Self { meaning, is_used: Cell::new(false) }
    }

    pub fn look_up(&self) -> Option<&T> {
        self.is_used.set(true);
        self.meaning.as_ref()
    }
}
