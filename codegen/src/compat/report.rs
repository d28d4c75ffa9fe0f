//! Showing findings as text, JSON or GitHub annotations.

use serde::Serialize;

use super::finding::{Finding, Reading, Severity, Witness};
use super::rule::Verdict;
use crate::source::Source;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Github,
}

/// A finding, with the files that it is about.
#[derive(Serialize)]
pub struct Located<'a> {
    #[serde(flatten)]
    finding: Finding,
    /// The old contract.
    against: &'a str,
    file: &'a str,
    line: usize,
}

impl<'a> Located<'a> {
    pub fn new(finding: Finding, old: &'a Source, new: &'a Source) -> Self {
        Self { against: &old.name, file: &new.name, line: new.line(finding.span.start), finding }
    }

    pub fn is_breaking(&self) -> bool {
        self.finding.severity == Severity::Breaking
    }

    fn details(&self) -> Vec<String> {
        let Finding { payloads, old_to_new, new_to_old, breaks_rust, fix, witness, .. } =
            &self.finding;
        let mut lines = Vec::new();
        if !payloads.is_empty() {
            lines.push(format!("payloads: {}", payloads.join(", ")));
            lines.push(format!("old bytes, new reader: {}", describe(*old_to_new)));
            lines.push(format!("new bytes, old reader: {}", describe(*new_to_old)));
        }
        if let Some(Witness { payload, hex, old, new }) = witness {
            lines.push(format!(
                "witness: {} as `{payload}`",
                shortened(if hex.is_empty() { "no bytes" } else { hex })
            ));
            lines.extend([("old", old), ("new", new)].map(|(side, reading)| match reading {
                Reading::Reads(json) => format!("  {side} reads {}", shortened(json.get())),
                Reading::Refuses(error) => format!("  {side} refuses: {error}"),
            }));
        }
        lines.extend(breaks_rust.then(|| "Rust code that uses it may need an edit".into()));
        lines.extend(fix.map(|fix| format!("on a released track: {fix}")));
        lines
    }

    fn text(&self) -> String {
        let Self { finding: Finding { severity, rule, path, message, .. }, against, file, line } =
            self;
        let details: String = self.details().iter().map(|line| format!("  {line}\n")).collect();
        format!(
            "{}[{}] {path}: {message}\n  --> {file}:{line}, against {against}\n{details}\n",
            severity.name(),
            rule.terms().name
        )
    }

    fn annotation(&self) -> String {
        let Self { finding: Finding { severity, rule, path, message, .. }, against, file, line } =
            self;
        let level = match severity {
            Severity::Breaking => "error",
            Severity::Waived => "warning",
            Severity::Allowed => "notice",
        };
        let escape =
            |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let file = escape(file).replace(':', "%3A").replace(',', "%2C");
        let body = escape(&format!(
            "{path}: {message} (against {against})\n{}",
            self.details().join("\n")
        ));
        format!("::{level} file={file},line={line},title={}::{body}\n", rule.terms().name)
    }
}

pub fn render(findings: &[Located<'_>], format: Format) -> String {
    #[derive(Serialize)]
    struct Report<'a> {
        breaking: bool,
        findings: &'a [Located<'a>],
    }
    match format {
        Format::Text => findings.iter().map(Located::text).collect(),
        Format::Github => findings.iter().map(Located::annotation).collect(),
        Format::Json => {
            let report = Report { breaking: findings.iter().any(Located::is_breaking), findings };
            serde_json::to_string_pretty(&report).expect("a report is plain data") + "\n"
        }
    }
}

fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 2000;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}… (`--format json` has the rest)", &text[..end]),
        None => text.into(),
    }
}

fn describe(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::Refused => "some are refused",
        Verdict::Misread => "may be misread, or refused",
    }
}
