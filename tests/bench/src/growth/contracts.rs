//! Builds enlarged versions of Manifold's contract for the `generator` benchmark, by adding renamed
//! copies of every entry in its `types`, `pending` and `payloads` sections.

use std::fs;
use std::path::PathBuf;

use crate::in_repository;
use crate::timing::{Lap, consume};
use anyhow::{Context, Result};
use postcard_contract::Contract;
use serde_json::{Map, Value};
use tempfile::TempDir;

use super::FACTORS;

/// The inputs of the `generator` benchmark: one temporary contract file for each size in
/// [`FACTORS`]. The file for size 10, for example, is Manifold's contract with ten copies of each
/// type and payload.
pub struct Contracts {
    paths: Vec<PathBuf>,
    _dir: TempDir,
}

impl Contracts {
    /// Writes one contract file for each size in [`FACTORS`]. Size 1 is serialized again instead of
    /// copied, so that all the files have the same JSON formatting.
    pub fn write() -> Result<Self> {
        let original = serde_json::from_slice(&fs::read(in_repository("contract/contract.json"))?)?;
        let dir = tempfile::tempdir()?;
        let paths = FACTORS.into_iter().map(|factor| {
            let path = dir.path().join(format!("{factor}.json"));
            fs::write(&path, serde_json::to_vec_pretty(&multiply(&original, factor)?)?)?;
            Contract::load(&path)?;
            Ok(path)
        });
        Ok(Self { paths: paths.collect::<Result<_>>()?, _dir: dir })
    }

    /// Returns a benchmark closure for each contract file, which loads the contract and generates
    /// its Rust crate in memory.
    pub fn laps(&self) -> Vec<Lap<'_>> {
        let lap = |path| -> Lap<'_> {
            Box::new(move || consume(Contract::load(path).map(|contract| contract.generate())))
        };
        self.paths.iter().map(lap).collect()
    }
}

fn multiply(original: &Map<String, Value>, factor: usize) -> Result<Map<String, Value>> {
    let mut contract = original.clone();
    // Drop `wit` and `registries`: they refer to files that do not cover the copied items.
    contract.retain(|key, _| !matches!(key.as_str(), "wit" | "registries"));
    // The file that it includes is not beside the copy.
    contract["rust"]["include"] = Value::Null;
    for (section, suffix) in [("types", "Copy"), ("pending", "Copy"), ("payloads", "-copy")] {
        let Some(items) = contract.get_mut(section) else { continue };
        let items = items.as_object_mut().with_context(|| format!("`{section}` is no object"))?;
        let originals = items.clone();
        for copy in 1..factor {
            for (name, mut item) in originals.clone() {
                rename_within(&mut item, "", copy);
                items.insert(format!("{name}{suffix}{copy}"), item);
            }
        }
    }
    Ok(contract)
}

/// Adds the number `copy` to the type names, constant names and `sites` (the WIT locations that
/// carry a payload) in `value`, so that a copied item does not clash with its original. `key` is
/// the JSON key that `value` is under.
fn rename_within(value: &mut Value, key: &str, copy: usize) {
    match (value, key) {
        (_, "default") => {}
        (Value::Object(map), _) => map.iter_mut().for_each(|(k, v)| rename_within(v, k, copy)),
        (Value::Array(list), _) => list.iter_mut().for_each(|v| rename_within(v, key, copy)),
        (Value::String(shape), "shape" | "tuple" | "type") => *shape = rename_shape(shape, copy),
        (Value::String(site), "sites") => *site = site.replace('#', &format!("-copy{copy}#")),
        (Value::String(constant), "constant") => *constant = format!("{constant}_COPY{copy}"),
        _ => {}
    }
}

/// Appends `Copy{copy}` to each user-defined name (a word that starts with a capital) in the type
/// expression `shape`. For copy 2, `list<Node>` becomes `list<NodeCopy2>`.
fn rename_shape(shape: &str, copy: usize) -> String {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let rename = |piece: &str| {
        let (word, separator) = piece.split_at(piece.find(is_separator).unwrap_or(piece.len()));
        if word.starts_with(char::is_uppercase) {
            format!("{word}Copy{copy}{separator}")
        } else {
            piece.to_owned()
        }
    };
    shape.split_inclusive(is_separator).map(rename).collect()
}
