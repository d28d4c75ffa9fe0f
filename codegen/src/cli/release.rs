//! The `release` command, which stores a snapshot of the contract's current version.

use std::path::Path;

use super::compat::{self, Program};
use super::outcome::{Outcome, finding, note, show_warnings};
use super::release_warnings;
use super::snapshots::{SnapshotMatch, Snapshots};
use crate::backend::rust;
use crate::contract::Status;
use crate::diagnostic::one_line;
use crate::files;
use crate::load::Loaded;

pub fn run(program: Program, path: &Path) -> Outcome {
    // A released version cannot be fixed later, so it must pass the Rust backend's checks too.
    // Included files are no part of a release, so they are not read.
    let (contract, _) = Loaded::lowered(path, |checked, model, faults| {
        rust::lower_with_options(checked, model.rust.as_ref(), faults)
    })?;
    show_warnings(&contract.warnings);
    let version = &contract.checked.version;
    let track = &contract.checked.track;
    if track.status == Status::Open {
        let id = one_line(&track.item.name);
        return Err(finding(format_args!(
            "track {id} is open; set its status to \"released\" to promise that it stays compatible"
        )));
    }
    let snapshots = Snapshots::beside(path);
    let snapshot = snapshots.path(&contract);
    let _lock = snapshot.ancestors().nth(2).and_then(files::lock);
    files::remove_if_empty(&snapshot);
    match snapshots.compare(&contract)? {
        SnapshotMatch::Different => return Err(finding(snapshots.describe_difference(&contract))),
        SnapshotMatch::Same => note(format_args!("version {version} is already released")),
        SnapshotMatch::Missing => {
            check(program, path, &contract, &snapshots.of_track(&contract)?)?;
            snapshots.freeze(&contract)?;
            note(format_args!("released version {version} as {}; commit it", snapshot.display()));
        }
    }
    Ok(())
}

fn check(program: Program, path: &Path, contract: &Loaded, earlier: &[Loaded]) -> Outcome {
    if let Some(message) = release_warnings::version_too_low(contract, earlier) {
        return Err(finding(message));
    }
    if !earlier.is_empty() {
        compat::before_release(program, earlier, contract, path)?;
    }
    for part in &contract.checked.pending {
        note(format_args!(
            "warning: `{}` is still pending (to be described by {})",
            part.item.name,
            one_line(&part.work)
        ));
    }
    Ok(())
}
