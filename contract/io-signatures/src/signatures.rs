//! Loads the I/O signatures in game mods, each of which declares one component's inputs and
//! outputs, and looks them up by component.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::LazyLock;

use manifold_contract::registries::{Document, Fault, io_signature};
use manifold_contract::types::{InputHandler, IoSignature, IoType, StartSide};
use serde::Deserialize;

use crate::rules;

/// The keys of the tags and effects that the game defines. Loading reports an input's handler that
/// refers to any other tag or effect.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownKeys {
    /// The keys in the `manifold:tag` registry.
    pub tags: BTreeSet<String>,
    /// The keys in the `manifold:effect` registry.
    pub effects: BTreeSet<String>,
}

impl KnownKeys {
    pub(crate) fn lacks(&self, registry: &str, key: &str) -> bool {
        match registry {
            "manifold:tag" => !self.tags.contains(key),
            "manifold:effect" => !self.effects.contains(key),
            _ => true,
        }
    }
}

/// The loaded I/O signatures, at most one for each component.
#[derive(Clone, Debug, Default)]
pub struct Signatures {
    by_component: BTreeMap<String, Document<IoSignature>>,
}

impl Signatures {
    /// Loads and checks the signatures in the mod folders `mods`. Signatures are server-only, so
    /// the result is empty for a client.
    ///
    /// Loading continues after a fault, so that links can be checked in the same run. A server
    /// should refuse to start if any fault is returned. If `known` is `None`, references to tags
    /// and effects are not checked.
    #[must_use]
    pub fn load(
        side: StartSide,
        mods: &[impl AsRef<Path>],
        known: Option<&KnownKeys>,
    ) -> (Self, Vec<Fault>) {
        let side = match side {
            StartSide::Server => "server",
            StartSide::Client => "client",
        };
        if !io_signature::SIDES.contains(&side) {
            return Default::default();
        }
        let mut load_order = HashMap::new();
        let (registry, mut faults) = io_signature::load_with(mods, |entry| {
            load_order.insert(entry.file().to_owned(), load_order.len());
            rules::check(entry, known)
        });
        // Sort by load order, so that if two files give a signature for the same component, the
        // fault is reported in the one that loads later.
        let mut entries: Vec<_> = registry.into_values().collect();
        entries.sort_by_cached_key(|entry| load_order.get(entry.file()));
        let mut by_component = BTreeMap::<_, Document<IoSignature>>::new();
        for entry in entries {
            let component = &entry.value().component;
            if let Some(first) = by_component.get(component) {
                let message =
                    format!("`{component}` already has a signature, in {}", first.file().display());
                faults.push(entry.fault("component", message));
            } else {
                by_component.insert(component.clone(), entry);
            }
        }
        faults.sort();
        (Self { by_component }, faults)
    }

    /// Returns the signature of `component`, or `None` if it has no signature.
    pub fn of(&self, component: &str) -> Option<&IoSignature> {
        self.by_component.get(component).map(Document::value)
    }

    /// Returns every loaded signature, sorted by component key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &IoSignature> {
        self.by_component.values().map(Document::value)
    }

    /// Returns the built-in signature that every entity has: the input `FireUser1` fires the output
    /// `OnUser1`, and so on up to 4.
    pub fn user() -> &'static IoSignature {
        static USER: LazyLock<IoSignature> = LazyLock::new(|| {
            let output = |number| format!("OnUser{number}");
            let input = |number| {
                (format!("FireUser{number}"), IoType::None, InputHandler::Output(output(number)))
            };
            IoSignature {
                outputs: (1..=4).map(|number| (output(number), IoType::None)).collect(),
                inputs: (1..=4).map(input).collect(),
                ..IoSignature::new("manifold:io/user", "manifold:user")
            }
        });
        &USER
    }
}
