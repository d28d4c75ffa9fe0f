//! The language that a command checks or generates for.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::outcome::{Outcome, show_warnings};
use crate::api::Contract;

#[derive(Args, Clone, Copy, Default)]
pub struct Language {
    /// The language to check or write the contract for
    #[arg(long, value_enum, default_value_t)]
    lang: Backend,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Backend {
    #[default]
    Rust,
}

impl Language {
    /// Loads a contract with this language's faults too, and shows its warnings.
    pub fn load(self, path: &Path) -> Outcome<Contract> {
        let contract = match self.lang {
            Backend::Rust => Contract::load(path)?,
        };
        show_warnings(contract.warnings());
        Ok(contract)
    }
}
