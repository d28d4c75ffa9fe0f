//! Faults and warnings about a file, shown as rustc shows its own.

use std::collections::HashSet;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Source, Span};

/// Past this many faults, suggestions would cost more time than they save.
const MOST_SUGGESTIONS: usize = 200;
/// How many bytes of a line are quoted on each side of a fault.
const MOST_CONTEXT: usize = 200;

/// One fault or warning.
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
        // A whole contract may be one line, and each fault must not cost all of it.
        let from = text.ceil_char_boundary(start.saturating_sub(MOST_CONTEXT).max(lines.start));
        let to = text.floor_char_boundary((end + MOST_CONTEXT).min(lines.end));
        let snippet = Snippet::source(&text[from..to])
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));

        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let name = one_line(&source.name);
        let message = one_line(&self.message);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let group = Group::with_title(level.primary_title(message)).element(snippet.path(&name));
        // The renderer counts columns from the start of what it is given.
        let [counted, real] = [text[from..start].chars().count() + 1, source.column(start)]
            .map(|column| format!("--> {name}:{line}:{column}"));
        Renderer::plain().render(&[group.elements(help)]).replacen(&counted, &real, 1)
    }
}

/// A user's text with its line breaks written out, since CI obeys commands that start a line.
pub fn one_line(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// The diagnostics of one run, so far.
#[derive(Debug, Default)]
pub struct Faults(Vec<Diagnostic>);

impl Faults {
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.0.push_mut(diagnostic)
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::error(span, message))
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic { is_error: false, ..Diagnostic::error(span, message) })
    }

    /// Reports that `name` is none of the `known` names of a `noun`.
    pub fn unknown<'k>(
        &mut self,
        span: Span,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> &mut Diagnostic {
        let help = (self.0.len() < MOST_SUGGESTIONS).then(|| suggest(name, known));
        let fault = self.error(span, format!("unknown {noun} `{name}`"));
        fault.help = help.flatten();
        fault
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.is_error)
    }

    pub fn spans_with_errors(&self) -> HashSet<Span> {
        self.0.iter().filter(|diagnostic| diagnostic.is_error).map(|error| error.span).collect()
    }

    /// Warnings wait until the errors are mended, since a stand-in may be their cause.
    pub fn report(mut self, source: &Source) -> Report {
        if self.has_errors() {
            self.0.retain(|diagnostic| diagnostic.is_error);
        }
        self.0.sort_by_key(|diagnostic| diagnostic.span);
        Report { source: Box::new(source.clone()), diagnostics: self.0 }
    }
}

/// Asks whether the known name nearest to `name` was meant, or lists the names if they are few.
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

/// The faults and warnings about one file. Displaying it shows each with its source line.
#[derive(Clone)]
pub struct Report {
    source: Box<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Whether there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn of(source: &Source, diagnostic: Diagnostic) -> Self {
        Faults(vec![diagnostic]).report(source)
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
