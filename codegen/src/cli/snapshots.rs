//! The snapshots of a contract's released versions, which are stored in `released/` beside it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::outcome::{Outcome, at};
use crate::json::Json;
use crate::load::Loaded;
use crate::{files, json, source};

/// The file beside a contract that records its accepted changes.
pub const ACCEPTED_FILE: &str = "accepted.json";

pub struct Snapshots(PathBuf);

/// How a contract compares with the snapshot that has the same version number.
pub enum SnapshotMatch {
    Missing,
    Same,
    Different,
}

impl Snapshots {
    pub fn beside(contract: &Path) -> Self {
        Self(source::beside(contract, "released"))
    }

    pub fn path(&self, contract: &Loaded) -> PathBuf {
        self.0.join(format!("{}.json", contract.checked.version))
    }

    /// Loads the snapshots that have the same track id as `contract`, oldest first. A track is a
    /// line of releases that must stay compatible with each other.
    pub fn of_track(&self, contract: &Loaded) -> Outcome<Vec<Loaded>> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(at(&self.0))?,
        };
        let mut releases = Vec::new();
        for entry in entries {
            let path = entry.map_err(at(&self.0))?.path();
            // `--accept` writes its file here if it is given two snapshots to compare.
            if path.extension().is_some_and(|it| it == "json") && !path.ends_with(ACCEPTED_FILE) {
                releases.push(Loaded::without_wit(&path)?);
            }
        }
        releases
            .retain(|release| release.checked.track.item.name == contract.checked.track.item.name);
        releases.sort_by(|a, b| a.checked.version.cmp(&b.checked.version));
        Ok(releases)
    }

    pub fn compare(&self, contract: &Loaded) -> Outcome<SnapshotMatch> {
        let path = self.path(contract);
        if !path.exists() {
            return Ok(SnapshotMatch::Missing);
        }
        let is_same = content(&Loaded::without_wit(&path)?) == content(contract);
        Ok(if is_same { SnapshotMatch::Same } else { SnapshotMatch::Different })
    }

    pub fn describe_difference(&self, contract: &Loaded) -> String {
        let version = &contract.checked.version;
        let path = self.path(contract);
        format!(
            "version {version} is already released as {}, and the contract differs; raise the \
             contract's `version`",
            path.display()
        )
    }

    pub fn freeze(&self, contract: &Loaded) -> Outcome {
        let path = self.path(contract);
        files::create(&path, &contract.source.text.replace("\r\n", "\n")).map_err(at(&path))
    }
}

/// The JSON of `contract` without its layout, and without `crates`, which says how the contract is
/// imported and is no part of what a release promises.
fn content(contract: &Loaded) -> Option<String> {
    let Json::Object(mut members) = json::parse(&contract.source).ok()?.value else { return None };
    members.retain(|(key, _)| key.value != "crates");
    Some(Json::Object(members).to_string())
}
