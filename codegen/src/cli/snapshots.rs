//! The released versions of a contract, which `released/` beside it keeps.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::outcome::{Outcome, at};
use crate::load::Loaded;

pub fn directory(contract: &Path) -> PathBuf {
    contract.with_file_name("released")
}

/// The releases on the track of the contract at `path`, oldest first.
pub fn of_track(path: &Path, contract: &Loaded) -> Outcome<Vec<Loaded>> {
    let directory = directory(path);
    let entries = match fs::read_dir(&directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(at(&directory))?,
    };
    let mut releases = Vec::new();
    for entry in entries {
        let path = entry.map_err(at(&directory))?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            releases.push(Loaded::alone(&path)?);
        }
    }
    releases.retain(|release| release.checked.track.item.name == contract.checked.track.item.name);
    releases.sort_by(|a, b| a.checked.version.cmp(&b.checked.version));
    Ok(releases)
}
