//! Loads a contract file: parses it, checks it, and optionally prepares it for the code generator
//! of one language.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::check::{self, limits};
use crate::contract::Checked;
use crate::diagnostic::{Faults, Report};
use crate::json::{self, Json};
use crate::model;
use crate::source::{self, Source};

/// A contract that passed the language-independent checks. A backend may still reject it.
#[derive(Debug)]
pub struct Loaded {
    pub checked: Arc<Checked>,
    pub source: Source,
    /// The contract's `rust` options as written. Only the Rust backend checks them.
    pub rust: Option<model::Rust>,
    pub warnings: Report,
}

/// Why a contract could not be loaded.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    Io {
        /// The path of the contract file.
        path: PathBuf,
        /// The error from the operating system.
        source: io::Error,
    },
    /// The file with this name exceeds the size limit for a contract.
    TooLarge(String),
    /// The contract is faulty. The report has every fault.
    Faulty(Report),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { path, source } => write!(f, "cannot read {}: {source}", path.display()),
            Self::TooLarge(name) => {
                write!(f, "{name} exceeds the size limit of {} MiB", limits::FILE_SIZE >> 20)
            }
            Self::Faulty(report) => report.fmt(f),
        }
    }
}

impl Error for LoadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        if let Self::Io { source, .. } = self { Some(source) } else { None }
    }
}

/// A backend's `lower` function, which checks a contract for the backend's language and returns a
/// `Plan`: the data from which the backend generates code.
///
/// It is called for faulty contracts too, and returns `None` only if `Faults` holds an error.
pub trait Lower<Plan>:
    FnOnce(&Arc<Checked>, &model::Contract, &mut Faults) -> Option<Plan>
{
}

impl<Plan, F> Lower<Plan> for F where
    F: FnOnce(&Arc<Checked>, &model::Contract, &mut Faults) -> Option<Plan>
{
}

impl Loaded {
    /// Loads a contract file, and checks it against the WIT directory that it names.
    pub fn with_wit(path: &Path) -> Result<Self, LoadError> {
        Ok(Self::lowered(path, |_, _, _| Some(()))?.0)
    }

    /// Loads and checks a contract file and its WIT directory, and returns it with the result of a
    /// backend's `lower` function. A single error holds both the general faults and the backend's.
    pub fn lowered<Plan>(path: &Path, lower: impl Lower<Plan>) -> Result<(Self, Plan), LoadError> {
        Self::check(path.display().to_string(), &read(path)?, Some(path), lower)
    }

    /// Loads a contract file without checking it against its WIT directory. This suits the saved
    /// copy of a past release, which has no such directory beside it.
    pub fn without_wit(path: &Path) -> Result<Self, LoadError> {
        Self::from_bytes(path.display().to_string(), &read(path)?)
    }

    pub fn from_bytes(name: String, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Self::check(name, bytes, None, |_, _, _| Some(()))?.0)
    }

    /// Fails if the contract's sample messages would be too large to build. `compat`, `verify` and
    /// `vectors` need such samples.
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
        lower: impl Lower<Plan>,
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

/// Reads a contract file as JSON, and checks only its keys and the JSON types of their values.
///
/// Names are not resolved, so the contract may refer to types that it does not define.
pub fn unresolved(path: &Path) -> Result<Json, LoadError> {
    let source = source(path)?;
    let mut faults = Faults::default();
    model::Contract::parse(&source, &mut faults);
    if faults.has_errors() {
        return Err(LoadError::Faulty(faults.report(&source)));
    }
    json_of(&source)
}

/// Reads a contract, or another file that has the same size limit, as text.
pub fn source(path: &Path) -> Result<Source, LoadError> {
    decode(path.display().to_string(), &read(path)?)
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
