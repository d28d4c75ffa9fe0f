//! What lets a release go wrong without any breaking change.

use std::path::Path;

use super::snapshots::{Frozen, Snapshots};
use crate::check;
use crate::compat::report::Warning;
use crate::contract::Status;
use crate::load::Loaded;

pub fn of_track(contract: &Loaded, has_release: bool) -> Option<Warning> {
    let track = &contract.checked.track;
    (track.status == Status::Released && !has_release).then(|| Warning {
        rule: "no-snapshot",
        message: format!(
            "track {} is released, but no snapshot guards it; run `release`, and commit what it writes",
            track.item.name
        ),
        line: contract.source.line(track.item.span.start),
    })
}

/// For the contract at `path`.
pub fn of_version(path: &Path, contract: &Loaded) -> Vec<Warning> {
    let (checked, snapshots) = (&contract.checked, Snapshots::beside(path));
    let is_changed = matches!(snapshots.frozen(contract), Ok(Frozen::Different));
    let frozen = is_changed.then(|| Warning {
        rule: "version-frozen",
        message: snapshots.describe_difference(contract),
        line: contract.source.line(checked.version_span.start),
    });
    let later = check::later_than_the_version(checked).map(|(span, message)| Warning {
        rule: "since-later",
        message,
        line: contract.source.line(span.start),
    });
    frozen.into_iter().chain(later).collect()
}
