//! Loads the six benchmark workloads as trait objects, so that one list can hold them all.

use anyhow::{Result, bail};

use crate::payload::{self, Payload};
use crate::workload::{AnyWorkload, Workload};

type Loader = fn() -> Result<Box<dyn AnyWorkload>>;

const LOADERS: [(&str, Loader); 6] = [
    loader::<payload::ModDeclarations>(),
    loader::<payload::ReadValue>(),
    loader::<payload::TxnResults>(),
    loader::<payload::UiEvent>(),
    loader::<payload::UiRegistrations>(),
    loader::<payload::UiStateMap>(),
];

const fn loader<P: Payload>() -> (&'static str, Loader) {
    (P::INFO.name, || Ok(Box::new(Workload::<P>::load()?)))
}

pub fn load() -> Result<Vec<Box<dyn AnyWorkload>>> {
    LOADERS.iter().map(|(_, load)| load()).collect()
}

/// Loads only the workload called `name`, so that loading the others does not show in a profile.
pub fn load_one(name: &str) -> Result<Box<dyn AnyWorkload>> {
    match LOADERS.iter().find(|(known, _)| *known == name) {
        Some((_, load)) => load(),
        None => bail!("no workload `{name}`; try {}", LOADERS.map(|(name, _)| name).join(", ")),
    }
}
