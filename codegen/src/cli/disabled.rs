//! The commands whose Cargo feature is off. Each only says which feature to turn on.

use std::ffi::OsString;

use clap::{Args, Subcommand};

use super::outcome::{Outcome, cannot_run};

#[derive(Subcommand)]
pub enum Disabled {
    /// Needs the `import` feature of postcard-contract
    Import(AnyArguments),
    /// Needs the `import` feature of postcard-contract
    Verify(AnyArguments),
}

/// The arguments of a disabled command. Any are accepted, so that the user is told about the
/// missing feature instead of getting a usage error.
#[derive(Args)]
pub struct AnyArguments {
    #[arg(allow_hyphen_values = true, hide = true)]
    ignored: Vec<OsString>,
}

impl Disabled {
    pub fn run(self) -> Outcome {
        let command = match self {
            Self::Import(_) => "import",
            Self::Verify(_) => "verify",
        };
        Err(cannot_run(format_args!(
            "`{command}` needs the `import` feature of postcard-contract; turn it on and build again"
        )))
    }
}
