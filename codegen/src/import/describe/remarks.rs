//! The errors and warnings that an import reports about the crate's types.

use crate::diagnostic::{Diagnostic, Report, one_line};
use crate::import::crate_source::{Def, DefKind};
use crate::source::Span;

#[derive(Default)]
pub struct Remarks {
    pub errors: Vec<Report>,
    pub warnings: Vec<Remark>,
}

impl Remarks {
    /// Warns of each `cfg` option that may give `def` other bytes in the user's own build.
    pub fn warn_of_conditions(&mut self, def: &Def) {
        let what = if matches!(def.kind, DefKind::Alias(_) | DefKind::Constant(_)) {
            "may differ"
        } else {
            "has other members"
        };
        for span in &def.build_conditions {
            let text = format!("`{}` {what} for another target or profile", def.name);
            let help = "the contract describes a debug build for this machine";
            self.warnings.push(Remark::new(text, Some((def, *span)), help));
        }
    }
}

/// A warning that the contract describes a type less exactly than the crate does.
pub struct Remark {
    /// If the warning says that a type could not be imported, the index in `Draft::entries` of the
    /// pending part (placeholder) that stands in for it.
    pub part: Option<usize>,
    /// If the warning asks for a type's `default`, the index of that type in `Draft::entries`.
    pub lacks_default: Option<usize>,
    pub text: String,
    /// The warning formatted for display, with its line of source if that is known.
    pub shown: String,
}

impl Remark {
    pub fn new(text: String, line: Option<(&Def, Span)>, help: &str) -> Self {
        let located = line.map(|(def, span)| {
            let mut warning = Diagnostic { is_error: false, ..Diagnostic::error(span, &text) };
            warning.help(help);
            Report::of(&def.file, warning).to_string()
        });
        let shown =
            located.unwrap_or_else(|| format!("warning: {}\n  = help: {help}", one_line(&text)));
        Self { part: None, lacks_default: None, text, shown }
    }

    pub fn pending(entry: usize, text: String, line: Option<(&Def, Span)>) -> Self {
        let help = "it becomes a pending part, which you can describe in the contract";
        Self { part: Some(entry), ..Self::new(text, line, help) }
    }
}
