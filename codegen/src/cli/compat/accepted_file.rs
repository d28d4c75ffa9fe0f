//! Reading and writing the accepted.json beside a contract.

use std::io;
use std::path::{Path, PathBuf};

use crate::check::limits;
use crate::cli::outcome::{Outcome, at, cannot_run, note};
use crate::cli::snapshots::ACCEPTED_FILE;
use crate::compat::accepted::Accepted;
use crate::compat::{Finding, Severity};
use crate::diagnostic::{help_suffix, one_line, suggest};
use crate::load::LoadError;
use crate::{files, load, source};

pub struct AcceptedFile {
    pub path: PathBuf,
    pub accepted: Accepted,
    /// Keeps two runs of `--accept` from losing each other's entries.
    _lock: Option<files::Lock>,
}

impl AcceptedFile {
    /// A file that does not exist has no entries.
    pub fn open(contract: &Path, will_write: bool) -> Outcome<Self> {
        let path = source::beside(contract, ACCEPTED_FILE);
        let lock = path.parent().filter(|_| will_write).and_then(files::lock);
        let accepted = match load::source(&path) {
            Err(LoadError::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => {
                Accepted::default()
            }
            source => Accepted::parse(&source?)?,
        };
        Ok(Self { path, accepted, _lock: lock })
    }

    /// Records the breaking findings that have one of `paths`, or with no `paths`, every
    /// unconfirmed finding. It writes nothing if a path is wrong.
    pub fn accept<'f>(
        &mut self,
        findings: impl Iterator<Item = &'f Finding<'f>> + Clone,
        why: &str,
        paths: &[String],
        version: Option<String>,
    ) -> Outcome {
        if why.trim().is_empty() {
            return Err(cannot_run("--accept needs a reason, but its value is empty"));
        }
        let breaks = findings
            .clone()
            .filter(|it| [Severity::Breaking, Severity::Accepted].contains(&it.severity));
        if let Some(path) = paths.iter().find(|path| breaks.clone().all(|it| it.path != **path)) {
            let help = help_suffix(suggest(path, breaks.map(|it| &*it.path)));
            return Err(cannot_run(format_args!(
                "no breaking finding has the path `{}`{help}",
                one_line(path)
            )));
        }
        let chosen = findings.filter(|it| match it.severity {
            Severity::Unconfirmed => paths.is_empty(),
            severity => severity == Severity::Breaking && paths.contains(&it.path),
        });
        let count =
            chosen.map(|finding| self.accepted.accept(finding, why, version.as_ref())).count();
        if count == 0 {
            note("nothing to accept");
            return Ok(());
        }
        let text = self.accepted.to_json();
        if text.len() > limits::FILE_SIZE {
            return Err(LoadError::TooLarge(self.path.display().to_string()).into());
        }
        files::replace(&self.path, &text).map_err(at(&self.path))?;
        note(format_args!(
            "accepted findings: {count}; commit {}",
            one_line(&self.path.display().to_string())
        ));
        // Read the file back, so that each entry knows its line.
        self.accepted = Accepted::parse(&load::source(&self.path)?)?;
        Ok(())
    }
}
