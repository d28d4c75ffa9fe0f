//! `compat`.

use std::path::Path;
use std::process::Command;

use clap::Args;

use super::outcome::{Outcome, cannot_run, finding, note, output};
use super::snapshots;
use crate::backend::rust;
use crate::compat::report::{self, Format, Located};
use crate::compat::{Pair, compare, waiver};
use crate::load::Loaded;

#[derive(Args)]
pub struct Options {
    /// Compare with the contract at this git revision, and not with the track's releases
    #[arg(long, value_name = "GIT_REV")]
    against: Option<String>,
    /// How to show the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn between(old: &Path, new: &Path, options: &Options) -> Outcome {
    if options.against.is_some() {
        return Err(cannot_run("give either two contracts, or one with --against"));
    }
    judge(&[Loaded::alone(old)?], &Loaded::alone(new)?, options.format)
}

pub fn with_history(path: &Path, options: &Options) -> Outcome {
    let contract = Loaded::alone(path)?;
    let earlier = match &options.against {
        Some(revision) => vec![at_revision(path, revision)?],
        None => snapshots::of_track(path, &contract)?,
    };
    judge(&earlier, &contract, options.format)
}

/// Compares `new` with each of `earlier`, which is oldest first.
pub fn judge(earlier: &[Loaded], new: &Loaded, format: Format) -> Outcome {
    earlier.iter().chain([new]).try_for_each(Loaded::check_samples)?;
    let may_grow = |name: &str| rust::is_non_exhaustive(new.rust.as_ref(), name);
    let mut findings = Vec::new();
    for (age, old) in earlier.iter().rev().enumerate() {
        let found = compare(Pair { old: &old.checked, new: &new.checked }, &may_grow).into_iter();
        let found = found.map(|finding| Located::new(finding, &old.source, &new.source));
        // Older releases would only repeat the changes that were since released.
        findings.extend(found.filter(|finding| age == 0 || finding.is_breaking()));
    }
    output(report::render(&findings, format))?;
    let breaking = findings.iter().filter(|finding| finding.is_breaking()).count();
    let (track, changes) = (&new.checked.track.item.name, findings.len());
    match earlier.last().map(|old| waiver(Pair { old: &old.checked, new: &new.checked })) {
        _ if breaking > 0 => {
            return Err(finding(format_args!(
                "breaking changes on released track {track}: {breaking}"
            )));
        }
        None => note(format_args!("track {track} has no release to compare with")),
        Some(Some(waiver)) => {
            note(format_args!("{waiver}, so anything may change (changes: {changes})"))
        }
        Some(None) => note(format_args!("compatible (changes: {changes})")),
    }
    Ok(())
}

fn at_revision(path: &Path, revision: &str) -> Outcome<Loaded> {
    let name = format!("{revision}:./{}", path.file_name().unwrap_or_default().display());
    let mut git = Command::new("git");
    git.arg("-C").arg(path.parent().unwrap_or(path)).args([
        "cat-file",
        "blob",
        "--end-of-options",
        &name,
    ]);
    let shown =
        git.output().map_err(|error| cannot_run(format_args!("cannot run git: {error}")))?;
    if !shown.status.success() {
        let cause = String::from_utf8_lossy(&shown.stderr);
        return Err(cannot_run(format_args!(
            "cannot read {} at `{revision}`: {}",
            path.display(),
            cause.trim()
        )));
    }
    Ok(Loaded::from_bytes(name, &shown.stdout)?)
}
