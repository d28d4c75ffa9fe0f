//! The `compat` command, which reports the changes between versions of a contract.

mod accepted_file;
mod report;
mod text;

use std::path::Path;

use clap::{Args, ValueEnum};

use self::accepted_file::AcceptedFile;
use self::report::{Located, Report};
use super::git;
use super::inspect::run_on_deep_stack;
use super::outcome::{Outcome, cannot_run, finding, note, output};
use super::release_warnings::{self, Warning};
use super::snapshots::Snapshots;
use crate::backend::rust;
use crate::compat::accepted::Accepted;
use crate::compat::history::{self, Comparison};
use crate::compat::{Pair, Severity, Version, waiver};
use crate::diagnostic::one_line;
use crate::load::Loaded;
use crate::source::Source;

#[derive(Args, Default)]
pub struct Options {
    /// Compare with the contract at this git revision, instead of with its earlier releases. Add
    /// three dots, as in `main...`, to use that revision's merge base with HEAD
    #[arg(long, value_name = "GIT_REV")]
    against: Option<String>,
    /// How to show the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit 1 on a warning too
    #[arg(long)]
    strict: bool,
    /// Accept every unconfirmed finding, such as a rename, and record this reason in accepted.json
    #[arg(long, value_name = "WHY")]
    accept: Option<String>,
    /// With --accept: accept only the breaking finding with this path, such as `Command::On`, and
    /// no unconfirmed finding. May be repeated
    #[arg(long, value_name = "PATH", requires = "accept", allow_hyphen_values = true)]
    breaking: Vec<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
    Markdown,
}

/// How the user started the tool, for the commands that a report prints.
#[derive(Clone, Copy)]
pub enum Program {
    Binary,
    Xtask,
}

/// One run of the gate.
struct Gate<'a> {
    /// The contracts to compare with, oldest first.
    earlier: &'a [Loaded],
    new: &'a Loaded,
    path: &'a Path,
    options: &'a Options,
    /// The words of the command that runs this comparison.
    command: Vec<String>,
    /// Whether `earlier` is the snapshots of the contract's track.
    has_snapshots: bool,
}

pub fn between(old: &Path, path: &Path, options: &Options) -> Outcome {
    if options.against.is_some() {
        return Err(cannot_run("give either two contracts, or one with --against"));
    }
    let earlier = &[Loaded::without_wit(old)?];
    let new = &Loaded::without_wit(path)?;
    let command = command(Program::Binary, &[old, path], options);
    Gate { earlier, new, path, options, command, has_snapshots: false }
        .run(release_warnings::of_version(path, new))
}

pub fn with_history(program: Program, path: &Path, options: &Options) -> Outcome {
    let new = &Loaded::without_wit(path)?;
    let releases = Snapshots::beside(path).of_track(new);
    let mut warnings = release_warnings::of_version(path, new);
    // With `--against` the snapshots are not compared, so one that fails to load is not an error.
    warnings.extend(
        releases.as_ref().ok().and_then(|releases| release_warnings::of_track(new, releases)),
    );
    let earlier = &match &options.against {
        Some(revision) => vec![git::contract_at(path, revision)?],
        None => releases?,
    };
    let command = command(program, &[path], options);
    Gate { earlier, new, path, options, command, has_snapshots: options.against.is_none() }
        .run(warnings)
}

/// Compares `new`, which is about to be released, with the snapshots of its track.
pub fn before_release(
    program: Program,
    snapshots: &[Loaded],
    new: &Loaded,
    path: &Path,
) -> Outcome {
    let options = &Options::default();
    let command = command(program, &[path], options);
    Gate { earlier: snapshots, new, path, options, command, has_snapshots: true }.run(Vec::new())
}

fn command(program: Program, contracts: &[&Path], options: &Options) -> Vec<String> {
    let mut words: Vec<_> = match program {
        Program::Xtask => ["cargo", "xtask", "compat"].map(String::from).into(),
        Program::Binary => {
            let paths = contracts.iter().map(|path| path.display().to_string());
            ["postcard-contract", "compat"].map(String::from).into_iter().chain(paths).collect()
        }
    };
    words
        .extend(options.against.iter().flat_map(|revision| ["--against".into(), revision.clone()]));
    words
}

/// Calls `compare` with the Rust crate and the [`Version`] of each of `earlier`, and then of `new`.
fn with_versions<T>(
    earlier: &[Loaded],
    new: &Loaded,
    compare: impl FnOnce(&[rust::Crate<'_>], &[Version<'_>]) -> T,
) -> Outcome<T> {
    let all = || earlier.iter().chain([new]);
    all().try_for_each(Loaded::check_samples)?;
    let crates: Vec<_> = all().map(|it| rust::Crate::new(&it.checked, it.rust.as_ref())).collect();
    let entry_sizes: Vec<_> = crates.iter().map(|it| |shape: &_| it.entry_size(shape)).collect();
    let versions = all().zip(&crates).zip(&entry_sizes).map(|((loaded, own), entry_size)| {
        Version { contract: &loaded.checked, loads_any_type: own.loads_any_type(), entry_size }
    });
    Ok(compare(&crates, &versions.collect::<Vec<_>>()))
}

impl Gate<'_> {
    fn run(&self, mut warnings: Vec<Warning>) -> Outcome {
        run_on_deep_stack(|| {
            let mut file = AcceptedFile::open(self.path, self.options.accept.is_some())?;
            with_versions(self.earlier, self.new, |crates, versions| {
                let mut comparison = history::compare(versions, &file.accepted);
                if let Some(why) = &self.options.accept {
                    file.accept(
                        comparison.findings.iter().map(|(_, it)| it),
                        why,
                        &self.options.breaking,
                        self.options.against.as_ref().map(|_| self.new.checked.version.to_string()),
                    )?;
                    comparison = history::compare(versions, &file.accepted);
                }
                warnings.extend(self.unused_entries(&file, &comparison));
                let locate = |(release, found): (usize, _)| {
                    let contracts = Pair { old: &self.earlier[release], new: self.new };
                    Located::new(
                        found,
                        contracts,
                        Pair { old: &crates[release], new: &crates[self.earlier.len()] },
                        &self.command,
                    )
                };
                self.report(&Report::new(
                    comparison.findings.into_iter().map(locate).collect(),
                    &warnings,
                ))
            })?
        })
    }

    /// A warning for each entry of accepted.json that covers nothing.
    fn unused_entries(&self, file: &AcceptedFile, comparison: &Comparison<'_>) -> Vec<Warning> {
        let entries = file.accepted.entries.iter().enumerate();
        let mut unused: Vec<_> =
            entries.filter(|(at, _)| !comparison.used_entries.contains(at)).collect();
        if self.options.against.is_none() {
            let version = Some(self.new.checked.version.to_string());
            unused.retain(|(_, entry)| entry.version != version);
        }
        // An entry that this comparison does not need may be one that the snapshots do need, or one
        // for a change that the git revision already has.
        if !unused.is_empty() && !self.has_snapshots {
            let snapshots = Snapshots::beside(self.path).of_track(self.new).unwrap_or_default();
            let used = with_versions(&snapshots, self.new, |_, versions| {
                history::compare(versions, &file.accepted).used_entries
            });
            let used = used.unwrap_or_default();
            let merged = self
                .options
                .against
                .as_ref()
                .and_then(|revision| git::file_at(&file.path, revision).ok());
            let merged = merged
                .and_then(|(name, bytes)| Accepted::parse(&Source::decode(name, &bytes)).ok())
                .unwrap_or_default();
            unused.retain(|(at, entry)| !used.contains(at) && !merged.has(entry));
        }
        let warnings = unused.into_iter().map(|(_, entry)| Warning {
            rule: "accepted-unused",
            message: format!(
                "no finding matches the accepted `{}` of `{}`; delete the entry",
                entry.rule, entry.path
            ),
            file: file.path.display().to_string(),
            line: entry.line,
        });
        warnings.collect()
    }

    /// Prints the report, and turns it into the exit status.
    fn report(&self, report: &Report<'_>) -> Outcome {
        output(match self.options.format {
            Format::Text => text::plain(report),
            Format::Markdown => text::markdown(report),
            Format::Json => report.json(),
            Format::Github => report.annotations(|file| git::path_in_repository(Path::new(file))),
        })?;
        for Warning { rule, message, file, line } in report.warnings {
            note(format_args!(
                "warning[{rule}]: {}\n  --> {}:{line}\n",
                one_line(message),
                one_line(file)
            ));
        }
        let track = one_line(&self.new.checked.track.item.name);
        let failures =
            [Severity::Breaking, Severity::Unconfirmed].into_iter().filter_map(|severity| {
                let count = report.count(severity);
                (count > 0).then(|| {
                    let changes = if count == 1 { "change" } else { "changes" };
                    format!("{count} {} {changes} on released track {track}", severity.name())
                })
            });
        if let Some(failures) = failures.reduce(|first, second| first + "; " + &second) {
            return Err(finding(failures));
        }
        if self.options.strict && !report.warnings.is_empty() {
            return Err(finding(format_args!(
                "warnings under --strict: {}",
                report.warnings.len()
            )));
        }
        let changes = match report.count(Severity::Accepted) {
            0 => format!("changes: {}", report.findings.len()),
            accepted => format!("changes: {}, accepted: {accepted}", report.findings.len()),
        };
        match self
            .earlier
            .last()
            .map(|old| waiver(Pair { old: &old.checked, new: &self.new.checked }))
        {
            None => note(format_args!("track {track} has no release to compare with")),
            Some(Some(waiver)) => {
                note(format_args!("{}, so anything may change ({changes})", one_line(&waiver)))
            }
            Some(None) => note(format_args!("compatible ({changes})")),
        }
        Ok(())
    }
}
