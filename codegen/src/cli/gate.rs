//! What lets a release go wrong without any breaking change.

use std::path::Path;

use super::snapshots::{Frozen, Snapshots};
use crate::check;
use crate::compat::report::Warning;
use crate::contract::{Checked, Status};
use crate::load::Loaded;

/// `releases` are those of the contract's track, oldest first.
pub fn of_track(contract: &Loaded, releases: &[Loaded]) -> Option<Warning> {
    let Checked { track, version, version_span, .. } = &*contract.checked;
    if releases.is_empty() {
        return (track.status == Status::Released).then(|| Warning {
            rule: "no-snapshot",
            message: format!(
                "track {} is released, but no snapshot guards it; run `release`, and commit what it writes",
                track.item.name
            ),
            line: contract.source.line(track.item.span.start),
        });
    }
    // If it is frozen itself, what matters is whether it differs.
    let is_frozen = releases.iter().any(|release| release.checked.version == *version);
    let message = not_later(contract, releases).filter(|_| !is_frozen)?;
    Some(Warning {
        rule: "version-frozen",
        message,
        line: contract.source.line(version_span.start),
    })
}

/// What to say of a version that cannot follow `releases`.
pub fn not_later(contract: &Loaded, releases: &[Loaded]) -> Option<String> {
    let version = &contract.checked.version;
    let latest = &releases.last()?.checked.version;
    version.cmp_precedence(latest).is_le().then(|| {
        format!("version {latest} is released on this track, and {version} is not later; raise its `version`")
    })
}

/// For the contract at `path`.
pub fn of_version(path: &Path, contract: &Loaded) -> Vec<Warning> {
    let checked = &contract.checked;
    let snapshots = Snapshots::beside(path);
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
