//! `release`, and the snapshots that it keeps in `released/`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::compat;
use super::outcome::{Outcome, at, finding, load, note};
use crate::compat::report::Format;
use crate::contract::Status;
use crate::{Contract, json};

fn directory(contract: &Path) -> PathBuf {
    contract.with_file_name("released")
}

pub fn run(path: &Path) -> Outcome {
    let contract = load(path)?;
    let (version, track) = (&contract.checked.version, &contract.checked.track);
    if track.status == Status::Open {
        let id = &track.item.name;
        return Err(finding(format_args!(
            "track {id} is open; set its status to \"released\" to promise that it stays compatible"
        )));
    }
    let snapshot = directory(path).join(format!("{version}.json"));
    if snapshot.exists() {
        let content = |contract: &Contract| {
            json::parse(&contract.source).ok().map(|root| root.value.to_string())
        };
        if content(&Contract::load_alone(&snapshot)?) != content(&contract) {
            let snapshot = snapshot.display();
            return Err(finding(format_args!(
                "version {version} is frozen in {snapshot}, and the contract differs; raise its `version`"
            )));
        }
        note(format_args!("version {version} is already released"));
        return Ok(());
    }
    let earlier = releases_of_track(path, &contract)?;
    if let Some(latest) = earlier.last().map(|release| &release.checked.version) {
        if version.cmp_precedence(latest).is_le() {
            return Err(finding(format_args!(
                "version {latest} is released on this track, and {version} is not later; raise its `version`"
            )));
        }
        compat::judge(&earlier, &contract, Format::Text)?;
    }
    for part in &contract.checked.pending {
        note(format_args!("warning: `{}` is still pending ({})", part.item.name, part.work));
    }
    let text = contract.source.text.replace("\r\n", "\n");
    fs::create_dir_all(directory(path)).map_err(at(&directory(path)))?;
    File::create_new(&snapshot)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(at(&snapshot))?;
    note(format_args!("released version {version} as {}; commit it", snapshot.display()));
    Ok(())
}

/// The releases on the track of the contract at `path`, oldest first.
pub fn releases_of_track(path: &Path, contract: &Contract) -> Outcome<Vec<Contract>> {
    let directory = directory(path);
    let entries = match fs::read_dir(&directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(at(&directory))?,
    };
    let mut releases = Vec::new();
    for entry in entries {
        let path = entry.map_err(at(&directory))?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            releases.push(Contract::load_alone(&path)?);
        }
    }
    releases.retain(|release| release.checked.track.item.name == contract.checked.track.item.name);
    releases.sort_by(|a, b| a.checked.version.cmp(&b.checked.version));
    Ok(releases)
}
