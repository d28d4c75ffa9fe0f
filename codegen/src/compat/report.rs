//! Showing findings as text, JSON or GitHub annotations.

use serde::Serialize;

use super::finding::{Finding, Severity, Witness};
use super::rule::Verdict;
use crate::diagnostic::one_line;
use crate::source::Source;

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
        if let Some(Witness { channel, payload, hex, shown, .. }) = witness {
            let what =
                channel.as_ref().map_or(format!("`{payload}`"), |it| format!("a frame of `{it}`"));
            lines.push(format!(
                "witness: {} as {what}",
                shortened(if hex.is_empty() { "no bytes" } else { hex })
            ));
            let sides = [("old", &shown.old), ("new", &shown.new)];
            lines.extend(sides.map(|(side, shown)| format!("  {side} {}", shortened(shown))));
        }
        lines.extend(breaks_rust.then(|| "Rust code that uses it may need an edit".into()));
        lines.extend(fix.map(|fix| format!("on a released track: {fix}")));
        lines
    }

    fn text(&self) -> String {
        let Self { finding: Finding { severity, rule, path, message, .. }, against, file, line } =
            self;
        let head = format!("{}[{}] {path}: {message}", severity.name(), rule.terms().name);
        let place = format!("--> {file}:{line}, against {against}");
        let details = [place].into_iter().chain(self.details());
        let details: String = details.map(|line| format!("  {}\n", one_line(&line))).collect();
        format!("{head}\n{details}\n")
    }

    fn annotation(&self, file: &str) -> String {
        let Self { finding: Finding { severity, rule, path, message, .. }, against, line, .. } =
            self;
        let level = match severity {
            Severity::Breaking => "error",
            Severity::Waived => "warning",
            Severity::Allowed => "notice",
        };
        let body = format!("{path}: {message} (against {against})\n{}", self.details().join("\n"));
        annotation(level, file, *line, rule.terms().name, &body)
    }
}

/// A way in which the contract and its releases are out of step, though no change need break.
#[derive(Serialize)]
pub struct Warning {
    /// It is public, and never changes.
    pub rule: &'static str,
    pub message: String,
    pub line: usize,
}

#[derive(Serialize)]
pub struct Report<'a> {
    breaking: bool,
    findings: &'a [Located<'a>],
    warnings: &'a [Warning],
}

impl<'a> Report<'a> {
    pub fn new(findings: &'a [Located<'a>], warnings: &'a [Warning]) -> Self {
        Self { breaking: findings.iter().any(Located::is_breaking), findings, warnings }
    }

    /// The findings alone.
    pub fn text(&self) -> String {
        self.findings.iter().map(Located::text).collect()
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
    }

    /// `file` is the new contract's path from the root of its repository.
    pub fn annotations(&self, file: &str) -> String {
        let warnings = self.warnings.iter();
        let warnings =
            warnings.map(|it| annotation("warning", file, it.line, it.rule, &it.message));
        self.findings.iter().map(|finding| finding.annotation(file)).chain(warnings).collect()
    }
}

fn annotation(level: &str, file: &str, line: usize, title: &str, body: &str) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = escape(file).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} file={file},line={line},title={title}::{}\n", escape(body))
}

fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 400;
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
