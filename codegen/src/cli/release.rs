//! `release`.

use std::path::Path;

use super::language::Language;
use super::outcome::{Outcome, finding, note};
use super::snapshots::{Frozen, Snapshots};
use super::{compat, gate};
use crate::contract::Status;
use crate::diagnostic::one_line;
use crate::files;
use crate::load::Loaded;

pub fn run(path: &Path) -> Outcome {
    // A frozen version cannot be mended, so it must generate too.
    let contract = Language::Rust.load(path)?.loaded;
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
    let _turn = snapshot.ancestors().nth(2).and_then(files::lock);
    files::remove_if_empty(&snapshot);
    match snapshots.frozen(&contract)? {
        Frozen::Different => return Err(finding(snapshots.describe_difference(&contract))),
        Frozen::Same => note(format_args!("version {version} is already released")),
        Frozen::Nothing => {
            check(path, &contract, &snapshots.of_track(&contract)?)?;
            snapshots.freeze(&contract)?;
            note(format_args!("released version {version} as {}; commit it", snapshot.display()));
        }
    }
    Ok(())
}

fn check(path: &Path, contract: &Loaded, earlier: &[Loaded]) -> Outcome {
    if let Some(message) = gate::not_later(contract, earlier) {
        return Err(finding(message));
    }
    if !earlier.is_empty() {
        compat::judge(earlier, contract, path, &[], &compat::Options::default())?;
    }
    for part in &contract.checked.pending {
        note(format_args!(
            "warning: `{}` is still pending ({})",
            part.item.name,
            one_line(&part.work)
        ));
    }
    Ok(())
}
