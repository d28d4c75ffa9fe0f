//! The contract's names as the `&'static str`s that serde requires.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::contract::{FieldId, Item, TypeId};

/// Leaks each name and each list of names once, when it is first asked for.
#[derive(Default)]
pub struct Names<'c> {
    names: RefCell<HashMap<&'c str, &'static str>>,
    lists: RefCell<HashMap<List, &'static [&'static str]>>,
}

/// Identifies a list of names.
#[derive(PartialEq, Eq, Hash)]
pub enum List {
    Variants(TypeId),
    /// The fields of a record or variant, by the first of them.
    Fields(Option<FieldId>),
}

impl<'c> Names<'c> {
    pub fn of(&self, Item { name, .. }: &'c Item) -> &'static str {
        self.names.borrow_mut().entry(name).or_insert_with(|| name.clone().leak())
    }

    pub fn list(
        &self,
        list: List,
        items: impl Iterator<Item = &'c Item>,
    ) -> &'static [&'static str] {
        let leak = || &*items.map(|item| self.of(item)).collect::<Vec<_>>().leak();
        self.lists.borrow_mut().entry(list).or_insert_with(leak)
    }
}
