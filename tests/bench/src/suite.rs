//! The six workloads, with their types erased.

use anyhow::{Result, bail};

use crate::payload::{self, Payload};
use crate::workload::{Entry, Workload};

type Loader = fn() -> Result<Box<dyn Entry>>;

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

pub fn load() -> Result<Vec<Box<dyn Entry>>> {
    LOADERS.iter().map(|(_, load)| load()).collect()
}

/// Loads one workload alone, which keeps the others out of a profile.
pub fn load_one(name: &str) -> Result<Box<dyn Entry>> {
    match LOADERS.iter().find(|(known, _)| *known == name) {
        Some((_, load)) => load(),
        None => bail!("no workload `{name}`; try {}", LOADERS.map(|(name, _)| name).join(", ")),
    }
}
