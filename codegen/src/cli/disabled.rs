//! The commands whose Cargo feature is off. Each only says which feature to turn on.

use std::ffi::OsString;

use clap::{Args, Subcommand};

use super::outcome::{Failure, Outcome, cannot_run};

#[derive(Subcommand)]
pub enum Disabled {
    /// Needs the `import` feature of postcard-contract
    #[cfg(not(feature = "import"))]
    Import(AnyArguments),
    /// Needs the `import` feature of postcard-contract
    #[cfg(not(feature = "import"))]
    Verify(AnyArguments),
    /// Needs the `device` feature of postcard-contract
    #[cfg(not(feature = "device"))]
    Call(AnyArguments),
    /// Needs the `device` feature of postcard-contract
    #[cfg(not(feature = "device"))]
    Mock(AnyArguments),
    /// Needs the `device` feature of postcard-contract
    #[cfg(not(feature = "device"))]
    Monitor(AnyArguments),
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
        Err(match self {
            #[cfg(not(feature = "import"))]
            Self::Import(_) => needs_feature("`import`", "import"),
            #[cfg(not(feature = "import"))]
            Self::Verify(_) => needs_feature("`verify`", "import"),
            #[cfg(not(feature = "device"))]
            Self::Call(_) => needs_feature("`call`", "device"),
            #[cfg(not(feature = "device"))]
            Self::Mock(_) => needs_feature("`mock`", "device"),
            #[cfg(not(feature = "device"))]
            Self::Monitor(_) => needs_feature("`monitor`", "device"),
        })
    }
}

pub fn needs_feature(what: &str, feature: &str) -> Failure {
    cannot_run(format_args!(
        "{what} needs the `{feature}` feature of postcard-contract; turn it on and build again"
    ))
}
