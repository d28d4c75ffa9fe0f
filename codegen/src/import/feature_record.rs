//! Reads and writes the contract's `crates` key, which records the features of each imported crate.

use super::json_edit::{Object, as_text, get, items, members};
use crate::json::Json;
use crate::probe::features::Selection;

/// The features that a crate is imported with.
pub struct FeatureRecord {
    pub selection: Selection,
    pub basis: Basis,
}

/// How recorded features relate to those that the crate's workspace turns on.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// They were taken from the workspace.
    Workspace,
    /// A person chose them, and they are added to the workspace's.
    Added,
    /// A person chose them, and said whether the default features are on. They stand alone.
    Exact,
}

impl FeatureRecord {
    /// Returns what `contract` records for the package `name`.
    pub fn read(contract: &Json, name: &str) -> Option<Self> {
        let record = get(get(contract, "crates")?, name)?;
        let is = |key, value| matches!(get(record, key), Some(Json::Bool(it)) if *it == value);
        let features = items(record, "features").into_iter().filter_map(as_text);
        Some(Self {
            selection: Selection::new(features, !is("default_features", false)),
            basis: match get(record, "default_features") {
                _ if is("from_workspace", true) => Basis::Workspace,
                Some(_) => Basis::Exact,
                None => Basis::Added,
            },
        })
    }

    /// Returns `contract` with `record` as what it records for the package `name`.
    pub fn write(record: Option<&Self>, contract: &Json, name: &str) -> Json {
        let mut crates = Object::of(get(contract, "crates"));
        let has_others = members(contract, "crates").iter().any(|(other, _)| *other != name);
        match record {
            Some(record) => crates.set(name, record.json()),
            None => crates.remove(&[name]),
        }
        let mut contract = Object::of(Some(contract));
        if record.is_some() || has_others {
            contract.set_before(&["payloads", "constants", "types", "services"], "crates", crates);
        } else {
            contract.remove(&["crates"]);
        }
        contract.into()
    }

    fn json(&self) -> Object {
        let features = self.selection.features.iter().map(|feature| Json::from(&**feature));
        let mut record = Object::from_iter([("features", Vec::from_iter(features).into())]);
        let with_defaults = self.selection.with_defaults;
        let is_stated = !with_defaults || self.basis == Basis::Exact;
        record.fill("default_features", is_stated.then_some(Json::Bool(with_defaults)));
        record.fill("from_workspace", (self.basis == Basis::Workspace).then_some(Json::Bool(true)));
        record
    }
}
