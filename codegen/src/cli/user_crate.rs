//! The arguments of `import` and `verify` that name the user's crate, and building that crate.

use std::path::{Path, PathBuf};

use clap::Args;

use super::feature_choice::FeatureChoice;
use super::outcome::{Failure, Outcome, cannot_run, finding, note};
use crate::import::{self, Asked, Basis, FeatureRecord, ImportError, Imported};
use crate::json::Json;
use crate::load::LoadError;
use crate::probe::features::{MemberBuild, Selection, Workspace};
use crate::probe::{Built, ProbeError, Subject};

#[derive(Args)]
pub struct UserCrate {
    /// The directory of the crate that has the types. Its code is built and run
    #[arg(value_name = "CRATE_DIR")]
    dir: PathBuf,
    /// Extra Cargo features to build the crate with, separated by commas or spaces [default: the
    /// features recorded in the contract]
    #[arg(long, value_name = "LIST")]
    features: Vec<String>,
    /// Leave the crate's default features off
    #[arg(long)]
    no_default_features: bool,
}

/// The result of importing the user's crate.
pub struct ImportedCrate<'a> {
    pub built: &'a Built,
    pub imported: &'a Imported<'a>,
    /// What the contract is to record of the crate's features.
    pub record: Option<&'a FeatureRecord>,
}

impl UserCrate {
    /// Builds the crate, imports what is `asked` and the payloads of the contract `old` at `path`,
    /// and calls `then` with the result.
    ///
    /// The features are those of the workspace, with those of the flags or else those that a person
    /// chose for `old`. If the workspace's members differ, the crate is imported once for each.
    pub fn import(
        &self,
        old: Option<&Json>,
        asked: &Asked,
        path: &Path,
        then: impl FnOnce(ImportedCrate<'_>) -> Outcome,
    ) -> Outcome {
        let subject = Subject::find(&self.dir)?;
        let workspace = Workspace::of(&subject)?;
        let recorded = old.and_then(|old| FeatureRecord::read(old, &subject.name));
        let recorded = recorded.filter(|it| it.basis != Basis::Workspace);
        let choice = FeatureChoice::new(self.flags().or(recorded), &workspace);

        let build = |build: &MemberBuild| -> Outcome<Built> {
            let features = workspace.features(&build.selection).map_err(cannot_run)?;
            note(format_args!(
                "building `{}` to inspect its types{}",
                subject.name,
                details(build)
            ));
            Ok(Built::new(subject.clone(), &features)?)
        };
        // Only one build of a crate can exist at a time, so the one that `then` needs comes last.
        let theirs = choice
            .others
            .iter()
            .map(|other| Ok(import::import(&build(other)?, old, asked, path)?.loaded.source.text));
        let theirs: Vec<_> = theirs.collect();
        let blame = |failure| choice.blame(&subject.name, failure, &theirs);
        let built = build(&choice.build).map_err(blame)?;
        let imported = import::import(&built, old, asked, path).map_err(|it| blame(it.into()))?;
        choice.check_agreement(&subject.name, &imported.loaded.source.text, &theirs)?;
        then(ImportedCrate { built: &built, imported: &imported, record: choice.record.as_ref() })
    }

    fn flags(&self) -> Option<FeatureRecord> {
        let has_flags = !self.features.is_empty() || self.no_default_features;
        let is_exact = self.no_default_features || Selection::names_default(&self.features);
        has_flags.then(|| FeatureRecord {
            selection: Selection::new(&self.features, !self.no_default_features),
            basis: if is_exact { Basis::Exact } else { Basis::Added },
        })
    }
}

/// Returns a phrase such as " with `--features usb`, as in `firmware`". It is empty for the default
/// features.
fn details(MemberBuild { selection, members }: &MemberBuild) -> String {
    match members.first() {
        _ if *selection == Selection::default() => String::new(),
        Some(member) => format!(" with `{selection}`, as in `{member}`"),
        None => format!(" with `{selection}`"),
    }
}

/// Prints what the import left out: the parts of the crate that do not build, the payloads and
/// services whose `origin` is not in the crate, the tables that no service has, and the topics that
/// have no direction.
pub fn note_omissions(imported: &Imported<'_>, built: &Built) {
    let library = &built.subject.library;
    if !imported.probe.is_whole {
        note(format_args!(
            "note: `{library}` is written for another machine, so only the items that its payloads need were built"
        ));
    }
    let names = [&imported.foreign[..], &imported.unchecked].concat().join("`, `");
    if !names.is_empty() {
        note(format_args!(
            "note: skipped these payloads, which have no `origin` in `{library}`: `{names}`"
        ));
    }
    for name in &imported.other_services {
        note(format_args!("note: skipped service `{name}`, which has no `origin` in `{library}`"));
    }
    imported.table_warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    imported.undirected.iter().for_each(|topic| note(format_args!("warning: {topic}\n")));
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
            ImportError::Unmatched(_)
            | ImportError::Unchecked(_)
            | ImportError::UncheckedServices(_)
            | ImportError::Undirected => finding(error),
            ImportError::Unreadable(_) => Self::Finding(error.to_string()),
            ImportError::Faulty(LoadError::Faulty(report)) => Self::Finding(format!(
                "{report}\n\nerror: with the crate's types, the contract would have these errors"
            )),
            ImportError::Faulty(other) => other.into(),
        }
    }
}
