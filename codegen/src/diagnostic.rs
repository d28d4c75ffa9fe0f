//! Errors and warnings about an input file, rendered in rustc's style.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Source, Span};

/// After this many diagnostics, "did you mean" suggestions are skipped, since they are slow to
/// find.
const MAX_SUGGESTIONS: usize = 200;
/// How many bytes of the source line a diagnostic quotes on each side of the span that it points
/// to.
const MAX_CONTEXT_BYTES: usize = 200;

/// An error or a warning about a span of a file.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub is_error: bool,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { is_error: true, span, message: message.into(), help: None }
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    fn render(&self, source: &Source) -> String {
        let Span { start, end } = self.span;
        let line = source.line(self.span.start);
        let text = &source.text;
        let lines = source.lines_around(self.span);
        // A minified contract is one long line, so quote only the text near the span.
        let from =
            text.ceil_char_boundary(start.saturating_sub(MAX_CONTEXT_BYTES).max(lines.start));
        let to = text.floor_char_boundary((end + MAX_CONTEXT_BYTES).min(lines.end));
        let snippet = Snippet::source(&text[from..to])
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));

        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let name = one_line(&source.name);
        let message = one_line(&self.message);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let group = Group::with_title(level.primary_title(message)).element(snippet.path(&name));
        // The renderer counts columns from the start of the excerpt, so put the real column back.
        let [counted, real] = [text[from..start].chars().count() + 1, source.column(start)]
            .map(|column| format!("--> {name}:{line}:{column}"));
        Renderer::plain().render(&[group.elements(help)]).replacen(&counted, &real, 1)
    }
}

/// Whether `c` is a control character or a text-direction override, which can reorder a line.
pub fn is_control_code(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes line breaks and other control characters in text from a user.
///
/// Otherwise the text could start a line of output, which GitHub Actions may run as a command.
pub fn one_line(text: &str) -> String {
    let escape = |c: char| if is_control_code(c) { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Collects the errors and warnings that are found while a file is checked.
#[derive(Debug, Default)]
pub struct Faults {
    found: Vec<Diagnostic>,
    suppressed: BTreeSet<Span>,
}

impl Faults {
    pub fn push(&mut self, mut diagnostic: Diagnostic) -> &mut Diagnostic {
        let Span { start, end } = diagnostic.span;
        let nearest = self.suppressed.range(..=Span { start, end: usize::MAX }).next_back();
        // A suppressed error becomes a warning, which a report that has errors leaves out.
        diagnostic.is_error &= nearest.is_none_or(|span| span.end < end);
        self.found.push_mut(diagnostic)
    }

    /// Leaves out later errors inside `span`, because they would follow from an error that has been
    /// added. One suppressed span must not lie inside another.
    pub fn suppress(&mut self, span: Span) {
        debug_assert!(self.has_errors());
        self.suppressed.insert(span);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::error(span, message))
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic { is_error: false, ..Diagnostic::error(span, message) })
    }

    /// Adds an error such as "unknown type `Foo`", where `noun` is "type" and `name` is "Foo", with
    /// a suggestion from `known`.
    pub fn unknown<'k>(
        &mut self,
        span: Span,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> &mut Diagnostic {
        let help = (self.found.len() < MAX_SUGGESTIONS).then(|| suggest(name, known));
        let fault = self.error(span, format!("unknown {noun} `{name}`"));
        fault.help = help.flatten();
        fault
    }

    pub fn has_errors(&self) -> bool {
        self.found.iter().any(|diagnostic| diagnostic.is_error)
    }

    pub fn spans_with_errors(&self) -> HashSet<Span> {
        self.found.iter().filter(|diagnostic| diagnostic.is_error).map(|error| error.span).collect()
    }

    /// Builds a report with the diagnostics in source order. If there are errors, the warnings are
    /// dropped: the checker replaces an invalid definition with a placeholder, which can cause
    /// false warnings.
    pub fn report(mut self, source: &Source) -> Report {
        if self.has_errors() {
            self.found.retain(|diagnostic| diagnostic.is_error);
        }
        self.found.sort_by_key(|diagnostic| diagnostic.span);
        Report { source: Box::new(source.clone()), diagnostics: self.found }
    }
}

/// Returns help for an unknown `name`: the closest of the `known` names, or else a list of them.
///
/// Returns `None` if no name is close and there are none, or too many, to list.
pub fn suggest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let lower = name.to_lowercase();
    let tolerance = name.len().div_ceil(3);
    let nearest = known
        .iter()
        .filter(|known| known.len().abs_diff(name.len()) <= tolerance)
        .map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known))
        .min();
    Some(one_line(&match nearest {
        Some((distance, known)) if distance <= tolerance => format!("did you mean `{known}`?"),
        _ if (1..=12).contains(&known.len()) => format!("expected one of `{}`", known.join("`, `")),
        _ => return None,
    }))
}

/// Returns `help` as the end of a one-line message, such as "; did you mean `log`?".
pub fn help_suffix(help: Option<String>) -> String {
    help.map(|help| format!("; {help}")).unwrap_or_default()
}

/// The faults and warnings about one file. Displaying it shows each with its source line.
#[derive(Clone)]
pub struct Report {
    source: Box<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Whether the report has no errors and no warnings.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn of(source: &Source, diagnostic: Diagnostic) -> Self {
        Faults { found: vec![diagnostic], ..Faults::default() }.report(source)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{}", diagnostic.render(&self.source))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}
