//! The crate's own Cargo features.

use toml::{Table, toml};

use crate::backend::rust::uses::Uses;

/// Each, with what it turns on.
pub fn of(uses: &Uses) -> Table {
    let (mut serde, mut data, mut defmt) = (vec!["dep:serde"], vec!["serde"], vec!["dep:defmt"]);
    serde.extend(uses.serde_adapters.then_some("dep:serde_with"));
    serde.extend(uses.bounds.then_some("heapless/serde"));
    defmt.extend(uses.bounds.then_some("heapless/defmt"));
    if uses.registries {
        data.extend(["dep:ron", "dep:strsim"]);
    }
    if uses.heap {
        return toml! {
            serde = serde
            views = ["dep:bumpalo"]
            data = data
            compact = []
        };
    }
    let mut features = toml! {
        alloc = ["serde?/alloc"]
        defmt = defmt
        serde = serde
    };
    if uses.registries {
        data.push("alloc");
        features.extend(toml! { data = data });
    }
    features
}
