//! When two names are the same name. Letter case, `-` and `_` are only spelling.

use std::collections::HashSet;

use itertools::Itertools;

use super::pair::Pair;
use crate::contract::{Checked, Item};

pub struct Spelling {
    /// The folded names that only spelling tells apart in some list of siblings, as it does the
    /// variants `Mb` and `MB`. These names are compared exactly.
    ambiguous: HashSet<String>,
}

impl Spelling {
    pub fn of(contracts: Pair<&Checked>) -> Self {
        let mut spelling = Self { ambiguous: HashSet::new() };
        for contract in [contracts.old, contracts.new] {
            spelling.add_siblings(contract.type_items());
            spelling.add_siblings(contract.payloads.iter().map(|it| &it.item));
            spelling.add_siblings(contract.channels.iter().map(|it| &it.item));
            for channel in &contract.channels {
                spelling.add_siblings(channel.messages.iter().map(|it| &it.item));
            }
            spelling.add_siblings(contract.services.iter().map(|it| &it.item));
            contract.services.iter().for_each(|service| spelling.add_siblings(service.members()));
            for def in &contract.types {
                spelling.add_siblings(def.body.variants().iter().map(|it| &it.item));
                spelling.add_siblings(def.named_bits().iter().map(|it| &it.item));
            }
            let in_types = contract.types.iter().flat_map(|def| def.body.groups()).map(|it| it.1);
            for fields in in_types.chain(contract.payloads.iter().filter_map(|it| it.record())) {
                spelling.add_siblings(fields.list.iter().map(|it| &it.item));
            }
        }
        spelling
    }

    fn add_siblings<'c>(&mut self, items: impl Iterator<Item = &'c Item>) {
        self.ambiguous.extend(items.map(|item| folded(&item.name)).duplicates());
    }

    /// A string that is equal for all spellings of `name`.
    pub fn key(&self, name: &str) -> String {
        let folded = folded(name);
        if self.ambiguous.contains(&folded) { name.into() } else { folded }
    }

    pub fn same(&self, items: Pair<&Item>) -> bool {
        items.old.name == items.new.name || !items.map(|item| self.key(&item.name)).differs()
    }
}

fn folded(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}
