//! Reads and writes the contract's `crates` key, which records the features of each imported crate.

use super::json_edit::{Object, as_text, get, items, members};
use crate::json::Json;
use crate::probe::features::Selection;

/// The features that a crate is imported with.
pub struct FeatureRecord {
    pub selection: Selection,
    /// Whether the features were taken from the crate's workspace, and not chosen by a person.
    pub is_from_workspace: bool,
}

impl FeatureRecord {
    /// Returns what `contract` records for the package `name`.
    pub fn read(contract: &Json, name: &str) -> Option<Self> {
        let record = get(get(contract, "crates")?, name)?;
        let is = |key, value| matches!(get(record, key), Some(Json::Bool(it)) if *it == value);
        let features = items(record, "features").into_iter().filter_map(as_text);
        Some(Self {
            selection: Selection::new(features, !is("default_features", false)),
            is_from_workspace: is("from_workspace", true),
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
            contract.set_before(&["payloads"], "crates", crates);
        } else {
            contract.remove(&["crates"]);
        }
        contract.into()
    }

    fn json(&self) -> Object {
        let features = self.selection.features.iter().map(|feature| Json::from(&**feature));
        let mut record = Object::from_iter([("features", Vec::from_iter(features).into())]);
        record
            .fill("default_features", (!self.selection.with_defaults).then_some(Json::Bool(false)));
        record.fill("from_workspace", self.is_from_workspace.then_some(Json::Bool(true)));
        record
    }
}
