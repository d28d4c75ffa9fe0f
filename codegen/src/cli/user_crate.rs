//! The arguments of `import` and `verify` that name the user's crate, and building that crate.

use std::path::PathBuf;

use clap::Args;

use super::outcome::{Failure, Outcome, cannot_run, finding, note};
use crate::import::{ImportError, Imported};
use crate::load::LoadError;
use crate::probe::{Built, Features, ProbeError, Subject};

#[derive(Args)]
pub struct UserCrate {
    /// The directory of the crate that has the types. Its code is built and run
    #[arg(value_name = "CRATE_DIR")]
    dir: PathBuf,
    /// The crate's features to turn on, separated by commas or spaces
    #[arg(long, value_name = "LIST")]
    features: Vec<String>,
    /// Leave the crate's default features off
    #[arg(long)]
    no_default_features: bool,
}

impl UserCrate {
    pub fn build(&self) -> Outcome<Built> {
        let subject = Subject::find(&self.dir)?;
        note(format_args!("building a probe against `{}`", subject.name));
        let features = self.features.iter().flat_map(|list| list.split([',', ' ']));
        let named = features.filter(|it| !it.is_empty()).map(String::from).collect();
        Ok(Built::new(
            subject,
            &Features {
                named,
                with_defaults: !self.no_default_features,
                of_dependencies: [].into(),
            },
        )?)
    }
}

/// Prints what the import left out: the parts of the crate that do not build, and the payloads
/// whose `origin` key does not name a Rust type in the crate.
pub fn note_skipped_payloads(imported: &Imported<'_>, built: &Built) {
    let library = &built.subject.library;
    if !imported.probe.is_whole {
        note(format_args!(
            "note: `{library}` is written for another machine, so only the items that its payloads need were built"
        ));
    }
    let names = [&imported.foreign[..], &imported.unchecked].concat().join("`, `");
    if !names.is_empty() {
        note(format_args!("note: passed over, for want of an `origin` in `{library}`: `{names}`"));
    }
}

impl From<ProbeError> for Failure {
    fn from(error: ProbeError) -> Self {
        cannot_run(error)
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        match error {
            ImportError::Probe(_)
            | ImportError::Thread(_)
            | ImportError::Request(_)
            | ImportError::Unmade { .. } => cannot_run(error),
            ImportError::Unmatched(_) | ImportError::Unchecked(_) => finding(error),
            ImportError::Unreadable(_) => Self::Finding(error.to_string()),
            ImportError::Faulty(LoadError::Faulty(report)) => Self::Finding(format!(
                "{report}\n\nerror: with the crate's types the contract would have these faults"
            )),
            ImportError::Faulty(other) => other.into(),
        }
    }
}
