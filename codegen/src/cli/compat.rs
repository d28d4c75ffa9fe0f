//! The `compat` command, which reports the changes between versions of a contract.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::outcome::{Outcome, cannot_run, finding, note, output};
use super::snapshots::Snapshots;
use super::{git, release_warnings};
use crate::backend::rust;
use crate::compat::report::{Located, Report, Warning};
use crate::compat::{Additions, Pair, compare_with_each, waiver};
use crate::diagnostic::one_line;
use crate::inspect::on_deep_stack;
use crate::load::Loaded;

#[derive(Args, Default)]
pub struct Options {
    /// Compare with the contract at this git revision, and not with its earlier releases. `REV...`
    /// is the merge base of REV and HEAD
    #[arg(long, value_name = "GIT_REV")]
    against: Option<String>,
    /// How to show the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit 1 on a warning too
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
}

pub fn between(old: &Path, path: &Path, options: &Options) -> Outcome {
    if options.against.is_some() {
        return Err(cannot_run("give either two contracts, or one with --against"));
    }
    let old = Loaded::without_wit(old)?;
    let new = Loaded::without_wit(path)?;
    compare_and_report(&[old], &new, path, &release_warnings::of_version(path, &new), options)
}

pub fn with_history(path: &Path, options: &Options) -> Outcome {
    let contract = Loaded::without_wit(path)?;
    let releases = Snapshots::beside(path).of_track(&contract);
    let mut warnings = release_warnings::of_version(path, &contract);
    // With `--against` the snapshots are not compared, so one that fails to load is not an error.
    warnings.extend(
        releases.as_ref().ok().and_then(|releases| release_warnings::of_track(&contract, releases)),
    );
    let earlier = match &options.against {
        Some(revision) => vec![git::contract_at(path, revision)?],
        None => releases?,
    };
    compare_and_report(&earlier, &contract, path, &warnings, options)
}

/// Compares `new`, which was loaded from `path`, with each of `earlier` (oldest first), and prints
/// the findings and `warnings`.
pub fn compare_and_report(
    earlier: &[Loaded],
    new: &Loaded,
    path: &Path,
    warnings: &[Warning],
    options: &Options,
) -> Outcome {
    earlier.iter().chain([new]).try_for_each(Loaded::check_samples)?;
    let newest_first: Vec<_> = earlier.iter().rev().collect();
    let found = on_deep_stack(|| {
        // Find which generated Rust types gain a lifetime parameter, which breaks code that names
        // them. Use only the newest of the `earlier` contracts, since additions to the contract are
        // reported only against that one.
        let sides = Pair { old: earlier.last().unwrap_or(new), new };
        let lifetimes = sides.map(|side| rust::Lifetimes::of(&side.checked, side.rust.as_ref()));
        let gains_lifetime =
            |name: &str| lifetimes.new.in_type(name) && !lifetimes.old.in_type(name);
        let additions = Additions {
            may_grow: &|name| {
                rust::is_non_exhaustive(new.rust.as_ref(), name) && !gains_lifetime(name)
            },
            borrows: &|shape| lifetimes.new.in_shape(shape),
        };
        compare_with_each(newest_first.iter().map(|old| &*old.checked), &new.checked, additions)
    });
    let found =
        found.map_err(|error| cannot_run(format_args!("cannot start a thread: {error}")))?;
    let locate =
        |(age, finding): (usize, _)| Located::new(finding, &newest_first[age].source, &new.source);
    let findings: Vec<_> = found.into_iter().map(locate).collect();

    let report = Report::new(&findings, warnings);
    output(match options.format {
        Format::Text => report.text(),
        Format::Json => report.json(),
        Format::Github => report.annotations(&git::path_in_repository(path)),
    })?;
    for Warning { rule, message, line } in warnings {
        let message = one_line(message);
        let file = one_line(&new.source.name);
        note(format_args!("warning[{rule}]: {message}\n  --> {file}:{line}\n"));
    }

    let breaking = findings.iter().filter(|finding| finding.is_breaking()).count();
    let track = one_line(&new.checked.track.item.name);
    let changes = findings.len();
    if breaking > 0 {
        return Err(finding(format_args!(
            "breaking changes on released track {track}: {breaking}"
        )));
    }
    if options.strict && !warnings.is_empty() {
        return Err(finding(format_args!("warnings under --strict: {}", warnings.len())));
    }
    match earlier.last().map(|old| waiver(Pair { old: &old.checked, new: &new.checked })) {
        None => note(format_args!("track {track} has no release to compare with")),
        Some(Some(waiver)) => {
            note(format_args!(
                "{}, so anything may change (changes: {changes})",
                one_line(&waiver)
            ));
        }
        Some(None) => note(format_args!("compatible (changes: {changes})")),
    }
    Ok(())
}
