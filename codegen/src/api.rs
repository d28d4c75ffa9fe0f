//! The library's entry point.

use std::path::{Path, PathBuf};

use crate::backend::rust;
use crate::diagnostic::Report;
use crate::files::Files;
use crate::load::{LoadError, Loaded};

/// A contract that passed every check.
#[derive(Debug)]
pub struct Contract {
    pub(crate) loaded: Loaded,
    pub(crate) plan: rust::CratePlan,
    path: PathBuf,
}

impl Contract {
    /// Reads and checks a contract.json, and the WIT directory and Rust files that it names.
    ///
    /// # Errors
    ///
    /// When the file cannot be read, or is not a valid contract. Without the `wit` feature, a
    /// contract that has a `wit` key is an error too.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let (loaded, plan) = Loaded::lowered(path, |checked, model, faults| {
            rust::lower(path, checked, model, faults)
        })?;
        Ok(Self { loaded, plan, path: path.into() })
    }

    /// Returns the path of each Rust file that the contract's `include` option names. A build script
    /// should print `cargo::rerun-if-changed` for these, as for the contract.
    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.plan.included.iter().map(|file| file.path.as_path())
    }

    /// Returns the contract's warnings: things that are legal but probably a mistake, such as a
    /// type that no payload uses.
    pub fn warnings(&self) -> &Report {
        &self.loaded.warnings
    }

    /// Decodes `bytes` as a message of `payload`, and returns the JSON or error that the `decode`
    /// command would print. It saves tests from starting a process for each message. Returns `None`
    /// if the contract has no such payload, or does not describe its bytes (an opaque payload).
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn inspect(&self, payload: &str, bytes: &[u8]) -> Option<Result<String, String>> {
        use crate::inspect::on_deep_stack;
        use crate::value::Codec;

        let contract = &*self.loaded.checked;
        let codec = Codec::of(contract, contract.payload(payload)?)?;
        let read = || codec.decode(bytes, None).map(|message| message.to_json().to_string());
        Some(match on_deep_stack(read) {
            Ok(read) => read.map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        })
    }

    /// Generates the contract's Rust crate or module, and its reference page, in memory.
    pub fn generate(&self) -> Files {
        rust::emit(&self.plan).generated_from(&self.path)
    }
}
