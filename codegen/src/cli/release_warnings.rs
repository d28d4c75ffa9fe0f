//! The warnings of `compat` about a contract's version and its released snapshots.

use std::path::Path;

use serde::Serialize;

use super::snapshots::{SnapshotMatch, Snapshots};
use crate::check;
use crate::contract::{Checked, Status};
use crate::load::Loaded;
use crate::source::Span;

/// Something that may let a release go wrong, although no change is breaking.
#[derive(Serialize)]
pub struct Warning {
    /// The warning's name in reports. It never changes.
    pub rule: &'static str,
    pub message: String,
    pub file: String,
    pub line: usize,
}

fn warning(contract: &Loaded, rule: &'static str, span: Span, message: String) -> Warning {
    Warning {
        rule,
        message,
        file: contract.source.name.clone(),
        line: contract.source.line(span.start),
    }
}

/// Checks `contract` against `releases`, the saved snapshots of its track (its line of compatible
/// versions), oldest first. Returns a warning if the track is marked as released but has no
/// snapshot, or if the contract's version is unreleased and not later than the latest release.
pub fn of_track(contract: &Loaded, releases: &[Loaded]) -> Option<Warning> {
    let Checked { track, version, version_span, .. } = &*contract.checked;
    if releases.is_empty() {
        let message = format!(
            "track {} is released, but has no snapshot to compare with; run `release`, and commit \
             what it writes",
            track.item.name
        );
        return (track.status == Status::Released)
            .then(|| warning(contract, "no-snapshot", track.item.span, message));
    }
    // Do not warn if the contract's version is itself one of the releases. `of_version` handles
    // that case, by comparing the contract with that snapshot.
    let is_frozen = releases.iter().any(|release| release.checked.version == *version);
    let message = version_too_low(contract, releases).filter(|_| !is_frozen)?;
    Some(warning(contract, "version-frozen", *version_span, message))
}

/// Returns a message if the contract's version is not later than the last of `releases`.
pub fn version_too_low(contract: &Loaded, releases: &[Loaded]) -> Option<String> {
    let version = &contract.checked.version;
    let latest = &releases.last()?.checked.version;
    version.cmp_precedence(latest).is_le().then(|| {
        format!(
            "version {latest} is released on this track, and {version} is not later; raise the \
             contract's `version`"
        )
    })
}

/// Returns a warning if the contract at `path` differs from the released snapshot with the same
/// version number. Also returns one for each item whose `since` key (the version that added it) is
/// later than the contract's version.
pub fn of_version(path: &Path, contract: &Loaded) -> Vec<Warning> {
    let checked = &contract.checked;
    let snapshots = Snapshots::beside(path);
    let is_changed = matches!(snapshots.compare(contract), Ok(SnapshotMatch::Different));
    let frozen = is_changed.then(|| {
        warning(
            contract,
            "version-frozen",
            checked.version_span,
            snapshots.describe_difference(contract),
        )
    });
    let later = check::later_than_the_version(checked)
        .map(|(span, message)| warning(contract, "since-later", span, message));
    frozen.into_iter().chain(later).collect()
}
