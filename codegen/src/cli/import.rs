//! The `import` command, which writes a contract from a crate's serde types.

use std::path::Path;

use clap::{ArgGroup, Args};

use super::outcome::{Outcome, at, cannot_run, finding, note, output};
use super::port_options::PortOptions;
use super::user_crate::{ImportedCrate, UserCrate, note_omissions};
use crate::api::Contract;
use crate::files;
use crate::import::{Asked, FeatureRecord, lay_out};
use crate::json::Json;
use crate::load::{self, LoadError};

/// The arguments that make no sense for a device.
const CRATE_ARGUMENTS: [&str; 5] = ["dir", "features", "no_default_features", "types", "bin"];

#[derive(Args)]
#[command(group(ArgGroup::new("asked").args(["types", "services"]).multiple(true)))]
#[command(mut_arg("dir", |dir| dir.required(false).required_unless_present("port")))]
#[command(mut_arg("port", |port| port.conflicts_with_all(CRATE_ARGUMENTS)))]
#[command(mut_arg("baud", |baud| baud.requires("port").conflicts_with_all(CRATE_ARGUMENTS)))]
pub struct Options {
    #[command(flatten)]
    user_crate: Option<UserCrate>,
    #[command(flatten)]
    port: PortOptions,
    /// The Rust type of a whole message, as a path from the crate's root, such as `net::Report`.
    /// `PAYLOAD=` chooses the payload's name. If no type is given, the contract's existing payloads
    /// are imported again
    #[arg(long = "type", value_name = "[PAYLOAD=]TYPE")]
    types: Vec<String>,
    /// Import the crate's postcard-rpc `endpoints!` and `topics!` as a service called NAME. MODULE
    /// limits the import to one module or path dependency. With `--port`, NAME names the contract
    /// and its service, and the default is `device`
    #[arg(long = "service", value_name = "NAME[=MODULE]")]
    services: Vec<String>,
    /// The binary to search for the types or postcard-rpc tables, if several binaries have them
    #[arg(long, value_name = "NAME", requires = "asked")]
    bin: Option<String>,
    /// Write nothing; show what would change, and exit 1 if anything would
    #[arg(long)]
    check: bool,
}

pub fn run(path: &Path, options: &Options) -> Outcome {
    let Options { user_crate, types, services, bin, check, .. } = options;
    let name = path.display().to_string();
    let is_new =
        path.metadata().map_or(!path.is_symlink(), |file| file.is_file() && file.len() == 0);
    let Some(user_crate) = user_crate else {
        #[cfg(feature = "device")]
        return super::import_device::run(path, is_new, &options.port, services, *check);
        #[cfg(not(feature = "device"))]
        return Err(super::disabled::needs_feature("`--port`", "device"));
    };
    let old = (!is_new).then(|| load::unresolved(path)).transpose()?;
    if is_new && types.is_empty() && services.is_empty() {
        return Err(cannot_run(format_args!(
            "{name} has no payloads yet; name a type with `--type`, or a postcard-rpc service with \
             `--service`"
        )));
    }
    let asked = Asked {
        types: types.clone(),
        services: services.clone(),
        binary: bin.clone(),
        ..Asked::default()
    };
    user_crate.import(old.as_ref(), &asked, path, |it| update(path, old.as_ref(), it, *check))
}

/// Writes the imported contract to `path`, which holds `old`. If `check` is set, only compares
/// them.
fn update(path: &Path, old: Option<&Json>, result: ImportedCrate<'_>, check: bool) -> Outcome {
    let ImportedCrate { built, imported, record } = result;
    let name = path.display().to_string();
    imported.warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    note_omissions(imported, built);

    if check {
        imported.require_all_checked()?;
    }

    // Format the old contract like the new one before comparing them, so that a file which differs
    // only in formatting is not rewritten.
    let old = old.map(lay_out).unwrap_or_default();
    let source = &imported.loaded.source;
    let new = &lay_out(&FeatureRecord::write(record, &load::json_of(source)?, &built.subject.name));
    // A contract that is true to the crate passes `--check`, whatever features it records.
    if old == *new || check && old == source.text {
        note(format_args!("{name} is up to date"));
        return Ok(());
    }
    if check {
        output(files::diff(&name, &old, new))?;
        let library = &built.subject.name;
        return Err(finding(format_args!(
            "{name} differs from `{library}`; run `import` without `--check` to update it"
        )));
    }
    files::replace(path, new).map_err(at(path))?;
    imported.notes.iter().for_each(note);
    if !imported.removed.is_empty() {
        note(format_args!(
            "removed, because the crate no longer uses them: {}",
            imported.removed.join(", ")
        ));
    }
    let contract = &imported.loaded.checked;
    let payloads = contract.payloads.iter().filter(|it| !it.is_of_a_service).count();
    let calls = contract.services.iter().flat_map(|it| &it.calls).filter(|it| !it.is_standard);
    let topics = contract.services.iter().flat_map(|it| &it.topics).filter(|it| !it.is_standard);
    let members = match contract.services.len() {
        0 => String::new(),
        _ => format!("calls: {}, topics: {}, ", calls.count(), topics.count()),
    };
    let types = contract.types.len() + contract.aliases.len();
    let pending = contract.pending.len();
    note(format_args!(
        "wrote {name} (payloads: {payloads}, {members}types: {types}, pending parts: {pending})"
    ));
    if let Err(LoadError::Faulty(report)) = Contract::load(path) {
        note(format_args!(
            "\nwarning: the contract matches the crate, but `check` and `release` report \
             this:\n\n{report}"
        ));
    }
    Ok(())
}
