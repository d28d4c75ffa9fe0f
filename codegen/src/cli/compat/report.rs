//! A report of `compat`'s findings, and its two forms for programs: JSON and GitHub annotations.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use serde::Serialize;

use crate::backend::{c, python, rust, typescript};
use crate::cli::release_warnings::Warning;
use crate::compat::{Finding, Pair, Severity, Verdict, Witness};
use crate::load::Loaded;

/// How many payloads, and how many characters of a witness, a report for people shows.
const SHOWN_PAYLOADS: usize = 12;
const SHOWN_CHARACTERS: usize = 400;

/// A finding, with the files that it is about and what it means for generated code.
#[derive(Serialize)]
pub struct Located<'a> {
    #[serde(flatten)]
    pub finding: Finding<'a>,
    breaks_rust: bool,
    breaks_typescript: bool,
    breaks_python: bool,
    breaks_c: bool,
    /// The command that accepts the finding, if it fails.
    accept: Option<String>,
    #[serde(skip)]
    command: &'a [String],
    /// The old contract.
    pub against: &'a str,
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Located<'a> {
    /// `command` is the words of the command that found it.
    pub fn new(
        finding: Finding<'a>,
        loaded: Pair<&'a Loaded>,
        crates: Pair<&rust::Crate<'_>>,
        command: &'a [String],
    ) -> Self {
        let contracts = loaded.map(|it| &*it.checked);
        let changes = || finding.api.iter().copied();
        let mut located = Self {
            breaks_rust: changes().any(|change| rust::needs_edit(crates, change)),
            breaks_typescript: changes().any(|change| typescript::needs_edit(contracts, change)),
            breaks_python: changes().any(|change| python::needs_edit(contracts, change)),
            breaks_c: changes().any(c::needs_edit),
            accept: None,
            command,
            against: &loaded.old.source.name,
            file: &loaded.new.source.name,
            line: loaded.new.source.line(finding.span.start),
            finding,
        };
        located.accept = accept_command(&[&located]);
        located
    }

    /// What the change does to messages, files and code, as lines.
    pub fn effects(&self) -> Vec<String> {
        let Finding { payloads, documents, old_to_new, new_to_old, why, .. } = &self.finding;
        let mut lines = Vec::new();
        if [*old_to_new, *new_to_old] != [Verdict::Safe; 2] {
            let data = match (payloads.is_empty(), documents.is_empty()) {
                (true, false) => "files",
                (false, false) => "bytes or files",
                (_, true) => "bytes",
            };
            lines.push(format!("old {data}, new reader: {}", describe(*old_to_new)));
            lines.push(format!("new {data}, old reader: {}", describe(*new_to_old)));
        }
        let languages = [
            (self.breaks_typescript, "TypeScript"),
            (self.breaks_python, "Python"),
            (self.breaks_c, "C"),
            (self.breaks_rust, "Rust"),
        ];
        let languages: Vec<_> =
            languages.into_iter().filter_map(|(breaks, name)| breaks.then_some(name)).collect();
        if let Some((last, others)) = languages.split_last() {
            let and = if others.is_empty() { "" } else { " and " };
            lines.push(format!(
                "{}{and}{last} code that uses the generated types may need an edit",
                others.join(", ")
            ));
        }
        lines.extend(why.iter().map(|why| format!("accepted because: {why}")));
        lines
    }

    pub fn witness(&self) -> Vec<String> {
        let Some(Witness { channel, payload, hex, shown, .. }) = &self.finding.witness else {
            return Vec::new();
        };
        let what =
            channel.as_ref().map_or(format!("`{payload}`"), |it| format!("a frame of `{it}`"));
        vec![
            format!(
                "witness: {} as {what}",
                shortened(if hex.is_empty() { "no bytes" } else { hex })
            ),
            format!("  old {}", shortened(&shown.old)),
            format!("  new {}", shortened(&shown.new)),
        ]
    }
}

/// The payloads and documents that any of `findings` affects, as lines.
pub fn affected(findings: &[&Located<'_>]) -> Vec<String> {
    let payloads: BTreeSet<_> = findings.iter().flat_map(|it| &it.finding.payloads).collect();
    let documents: BTreeSet<_> = findings.iter().flat_map(|it| &it.finding.documents).collect();
    let lists = [("payloads", payloads), ("documents", documents)];
    let lines = lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(noun, names)| {
        let shown = names.iter().take(SHOWN_PAYLOADS).join(", ");
        match names.len().saturating_sub(SHOWN_PAYLOADS) {
            0 => format!("{noun}: {shown}"),
            more => format!("{noun}: {shown}, and {more} more"),
        }
    });
    lines.collect()
}

/// The shell command that accepts `findings`, which have one severity. It is `None` if they pass.
pub fn accept_command(findings: &[&Located<'_>]) -> Option<String> {
    let first = findings.first().filter(|it| it.finding.severity.fails())?;

    let paths = findings
        .iter()
        .filter(|it| it.finding.severity == Severity::Breaking)
        .map(|it| &*it.finding.path);
    let paths = paths.unique().flat_map(|path| ["--breaking", path]);
    shlex::try_join(
        first.command.iter().map(String::as_str).chain(["--accept", "WHY"]).chain(paths),
    )
    .ok()
}

#[derive(Serialize)]
pub struct Report<'a> {
    breaking: bool,
    /// The most serious is first.
    pub findings: Vec<Located<'a>>,
    pub warnings: &'a [Warning],
}

impl<'a> Report<'a> {
    pub fn new(findings: Vec<Located<'a>>, warnings: &'a [Warning]) -> Self {
        Self { breaking: findings.iter().any(|it| it.finding.severity.fails()), findings, warnings }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|it| it.finding.severity == severity).count()
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
    }

    /// `in_repository` gives a file's path from the root of its repository.
    pub fn annotations(&self, in_repository: impl Fn(&str) -> String) -> String {
        let escape =
            |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let mut files = HashMap::new();
        let mut annotation = |level: &str, file: &str, line: usize, title: &str, body: &str| {
            let file = files.entry(file.to_owned()).or_insert_with(|| {
                escape(&in_repository(file)).replace(':', "%3A").replace(',', "%2C")
            });
            format!("::{level} file={file},line={line},title={title}::{}\n", escape(body))
        };
        let mut out = String::new();
        for located in &self.findings {
            let Finding { severity, rule, path, message, fix, .. } = &located.finding;
            let level = match severity {
                Severity::Breaking | Severity::Unconfirmed => "error",
                Severity::Waived => "warning",
                Severity::Accepted | Severity::Allowed => "notice",
            };
            let mut lines = vec![format!("{path}: {message} (against {})", located.against)];
            lines.extend([affected(&[located]), located.effects(), located.witness()].concat());
            lines.extend(fix.map(|fix| format!("on a released track: {fix}")));
            lines.extend(located.accept.iter().map(|command| format!("to accept: {command}")));
            out += &annotation(
                level,
                located.file,
                located.line,
                rule.terms().name,
                &lines.join("\n"),
            );
        }
        for Warning { rule, message, file, line } in self.warnings {
            out += &annotation("warning", file, *line, rule, message);
        }
        out
    }
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}… (`--format json` has the rest)", &text[..end]),
        None => text.into(),
    }
}

fn describe(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::Refused => "sometimes refused",
        Verdict::AllRefused => "always refused",
        Verdict::Fallback => "sometimes read as the fallback",
        Verdict::Misread => "may be misread, or refused",
    }
}
