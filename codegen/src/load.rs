//! Reading and checking a contract, for no language or for one.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{self, limits};
use crate::contract::Checked;
use crate::diagnostic::{Faults, Report};
use crate::json::{self, Json};
use crate::model;
use crate::source::{self, Source};

/// A contract that is sound on the wire. Some language may still have faults of its own with it.
#[derive(Debug)]
pub struct Loaded {
    pub checked: Arc<Checked>,
    pub source: Source,
    /// As it is written, for the backend to check.
    pub rust: Option<model::Rust>,
    pub warnings: Report,
}

/// Why a contract could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error("cannot read {}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The file is larger than any contract may be.
    #[error("{0} exceeds the size limit of {limit} MiB", limit = limits::FILE_SIZE >> 20)]
    TooLarge(String),
    /// The contract is faulty. The report has every fault.
    #[error(transparent)]
    Faulty(Report),
}

/// A backend's `lower`. It gets faulty contracts too, and returns `None` only if there is an error.
pub type Lower<Plan> = fn(&Arc<Checked>, &model::Contract, &mut Faults) -> Option<Plan>;

impl Loaded {
    /// Loads the file with the WIT that it names.
    pub fn with_wit(path: &Path) -> Result<Self, LoadError> {
        Ok(Self::lowered(path, |_, _, _| Some(()))?.0)
    }

    /// The same, and has a backend `lower` it, so that one run reports the faults of both.
    pub fn lowered<Plan>(path: &Path, lower: Lower<Plan>) -> Result<(Self, Plan), LoadError> {
        Self::check(path.display().to_string(), &read(path)?, Some(path), lower)
    }

    /// Loads the file without the others that it names, which a snapshot does not have beside it.
    pub fn alone(path: &Path) -> Result<Self, LoadError> {
        Self::from_bytes(path.display().to_string(), &read(path)?)
    }

    pub fn from_bytes(name: String, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Self::check(name, bytes, None, |_, _, _| Some(()))?.0)
    }

    /// Whether messages can be made up for it, as witnesses and test vectors are.
    pub fn check_samples(&self) -> Result<(), LoadError> {
        let mut faults = Faults::default();
        check::check_samples(&self.checked, &mut faults);
        if faults.has_errors() {
            Err(LoadError::Faulty(faults.report(&self.source)))
        } else {
            Ok(())
        }
    }

    fn check<Plan>(
        name: String,
        bytes: &[u8],
        file: Option<&Path>,
        lower: Lower<Plan>,
    ) -> Result<(Self, Plan), LoadError> {
        let source = decode(name, bytes)?;
        let mut faults = Faults::default();
        let stages = |faults: &mut Faults| {
            let model = model::Contract::parse(&source, faults)?;
            let checked = Arc::new(check::check(&model, file, faults)?);
            let plan = lower(&checked, &model, faults)?;
            (!faults.has_errors()).then_some((checked, model.rust, plan))
        };
        match (stages(&mut faults), faults.report(&source)) {
            (Some((checked, rust, plan)), warnings) => {
                Ok((Self { checked, source, rust, warnings }, plan))
            }
            (None, report) => Err(LoadError::Faulty(report)),
        }
    }
}

/// The JSON of a contract whose keys are sound. Its names are not resolved, so it may lack types.
pub fn unresolved(path: &Path) -> Result<Json, LoadError> {
    let source = decode(path.display().to_string(), &read(path)?)?;
    let mut faults = Faults::default();
    model::Contract::parse(&source, &mut faults);
    if faults.has_errors() {
        return Err(LoadError::Faulty(faults.report(&source)));
    }
    json_of(&source)
}

pub fn json_of(source: &Source) -> Result<Json, LoadError> {
    let root = json::parse(source).map_err(|fault| LoadError::Faulty(Report::of(source, fault)))?;
    Ok(root.value)
}

fn decode(name: String, bytes: &[u8]) -> Result<Source, LoadError> {
    if bytes.len() > limits::FILE_SIZE {
        return Err(LoadError::TooLarge(name));
    }
    Ok(Source::decode(name, bytes))
}

fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let bytes = source::read_bounded(path, limits::FILE_SIZE);
    bytes.map_err(|source| LoadError::Io { path: path.into(), source })
}
