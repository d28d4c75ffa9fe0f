//! The derives and attributes that the contract adds to each type.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::extra::{self, Extra};
use crate::backend::rust::plan::Features;
use crate::contract::{Checked, TypeId};
use crate::diagnostic::Faults;
use crate::json::Text;
use crate::model::{self, Table};

#[derive(Default)]
pub struct Extras {
    for_all: Vec<Extra>,
    for_type: HashMap<TypeId, Vec<Extra>>,
}

impl Extras {
    pub fn read(contract: &Checked, rust: Option<&model::Rust>, faults: &mut Faults) -> Self {
        let Some(rust) = rust else { return Self::default() };
        let ids: BTreeMap<_, _> =
            contract.type_ids().map(|id| (&*contract[id].item.name, id)).collect();
        let (for_all, mut for_type) =
            (list(&rust.derives, &rust.attributes, faults), HashMap::new());
        for (name, written) in Table::entries(&rust.types) {
            let written = written.as_ref().map(|one| list(&one.derives, &one.attributes, faults));
            match ids.get(&*name.value) {
                Some(id) => for_type.extend(written.map(|extras| (*id, extras))),
                None if contract.aliases.iter().any(|alias| alias.item.name == name.value) => {
                    let message = format!("`{}` is an alias, which takes no extras", name.value);
                    faults.error(name.span, message);
                }
                None => _ = faults.unknown(name.span, "type", &name.value, ids.keys().copied()),
            }
        }
        Self { for_all, for_type }
    }

    pub fn all(&self) -> impl Iterator<Item = &Extra> {
        self.for_all.iter().chain(self.for_type.values().flatten())
    }

    /// A type's own replace those for every type that set the same thing.
    pub fn of(&self, id: TypeId) -> Vec<&Extra> {
        let own = self.for_type.get(&id).map_or(&[][..], Vec::as_slice);
        let set: HashSet<_> = own.iter().filter_map(Extra::setting).collect();
        let general = self
            .for_all
            .iter()
            .filter(|it| set.is_empty() || it.setting().is_none_or(|it| !set.contains(&it)));
        let mut texts = HashSet::new();
        general.chain(own).filter(|extra| texts.insert(extra.spell(&Features::default()))).collect()
    }
}

fn list(
    derives: &Option<Vec<Text>>,
    attributes: &Option<Vec<Text>>,
    faults: &mut Faults,
) -> Vec<Extra> {
    let mut extras: Vec<_> =
        derives.iter().flatten().filter_map(|it| extra::derive(it, faults)).collect();
    extras.extend(attributes.iter().flatten().flat_map(|text| extra::attribute(text, faults)));
    extras
}

/// Whether the options let the enum `name` gain a variant without breaking a `match` on it.
pub fn is_non_exhaustive(rust: Option<&model::Rust>, name: &str) -> bool {
    let Some(rust) = rust else { return false };
    let own = Table::entries(&rust.types).iter().filter(|(key, _)| key.value == name);
    let own = own.filter_map(|(_, extras)| Some(&extras.as_ref()?.attributes));
    let written = own.chain([&rust.attributes]).flatten().flatten();
    let mut extras = written.flat_map(|text| extra::attribute(text, &mut Faults::default()));
    extras.any(|extra| extra.is("non_exhaustive") && extra.conditions.is_empty())
}
