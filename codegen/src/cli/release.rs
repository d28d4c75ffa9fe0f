//! `release`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::compat;
use super::language::Language;
use super::outcome::{Outcome, at, finding, note};
use super::snapshots::{self, directory};
use crate::compat::report::Format;
use crate::contract::Status;
use crate::json;
use crate::load::Loaded;

pub fn run(path: &Path) -> Outcome {
    // A frozen version cannot be mended, so it must generate too.
    let contract = Language::default().load(path)?.loaded;
    let (version, track) = (&contract.checked.version, &contract.checked.track);
    if track.status == Status::Open {
        let id = &track.item.name;
        return Err(finding(format_args!(
            "track {id} is open; set its status to \"released\" to promise that it stays compatible"
        )));
    }
    let snapshot = directory(path).join(format!("{version}.json"));
    if snapshot.exists() {
        let content = |contract: &Loaded| {
            json::parse(&contract.source).ok().map(|root| root.value.to_string())
        };
        if content(&Loaded::alone(&snapshot)?) != content(&contract) {
            let snapshot = snapshot.display();
            return Err(finding(format_args!(
                "version {version} is frozen in {snapshot}, and the contract differs; raise its `version`"
            )));
        }
        note(format_args!("version {version} is already released"));
        return Ok(());
    }
    let earlier = snapshots::of_track(path, &contract)?;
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
