//! Loading a contract: the library's entry point.

use std::io;
use std::path::{Path, PathBuf};

use crate::check::{self, limits};
use crate::contract::Checked;
use crate::diagnostic::{Faults, Report};
use crate::emit;
use crate::files::Files;
use crate::inspect::on_deep_stack;
use crate::source::{self, Source};
use crate::value::Codec;

/// A contract that passed every check.
#[derive(Debug)]
pub struct Contract {
    pub(crate) checked: Checked,
    pub(crate) source: Source,
    warnings: Report,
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

impl Contract {
    /// Reads and checks a contract.json, and the WIT directory that it names.
    ///
    /// # Errors
    ///
    /// When the file cannot be read, or is no valid contract.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Self::read(path, path.parent())
    }

    /// Loads the file without the others that it names, which a snapshot does not have beside it.
    pub(crate) fn load_alone(path: &Path) -> Result<Self, LoadError> {
        Self::read(path, None)
    }

    fn read(path: &Path, dir: Option<&Path>) -> Result<Self, LoadError> {
        let bytes = source::read_bounded(path, limits::FILE_SIZE);
        let bytes = bytes.map_err(|source| LoadError::Io { path: path.into(), source })?;
        Self::from_bytes(path.display().to_string(), &bytes, dir)
    }

    pub(crate) fn from_bytes(
        name: String,
        bytes: &[u8],
        dir: Option<&Path>,
    ) -> Result<Self, LoadError> {
        if bytes.len() > limits::FILE_SIZE {
            return Err(LoadError::TooLarge(name));
        }
        let (source, mut faults) = (Source::decode(name, bytes), Faults::default());
        let checked = check::check(&source, dir, &mut faults);
        let report = faults.report(&source);
        match checked {
            Some(checked) => Ok(Self { checked, source, warnings: report }),
            None => Err(LoadError::Faulty(report)),
        }
    }

    /// What is legal but probably not meant, such as a type that nothing reaches.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The inspector's JSON or error for a message, so that tests need no process for each one.
    #[doc(hidden)]
    pub fn inspect(&self, payload: &str, bytes: &[u8]) -> Option<Result<String, String>> {
        let codec = Codec::of(&self.checked, self.checked.payload(payload)?)?;
        let read = || codec.decode(bytes, None).map(|message| message.to_json().to_string());
        Some(match on_deep_stack(read) {
            Ok(read) => read.map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        })
    }

    /// The files of the contract's crate, and its reference page.
    pub fn generate(&self) -> Files {
        emit::all(&self.checked)
    }
}
