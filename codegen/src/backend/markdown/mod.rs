//! Rewriting a contract's Markdown so that no renderer finds a doctest, a dead link or HTML in it.
//!
//! This module prints Markdown itself. The crate pulldown-cmark-to-cmark refuses some docs that it
//! cannot print exactly, and code generation must not fail. It would also replace only the
//! printing, which is the smaller part of the work.

mod blocks;
mod escape;
mod inline;
mod tree;

use self::blocks::blocks;
pub use self::escape::{code, code_in_cell, push_text, text, visible};
use self::inline::inline;
use self::tree::parse;
use crate::contract::Measure;

/// Rewrites the Markdown `doc` so that it has no doctest, dead link or HTML, and returns it wrapped
/// into lines.
pub fn lines(doc: &str) -> Vec<String> {
    blocks(&parse(doc))
}

/// Rewrites the Markdown `doc` so that it has no doctest, dead link or HTML, and returns it on one
/// line, for a table cell.
pub fn one_line(doc: &str) -> String {
    inline(&parse(doc), true)
}

/// The Markdown sentence that states a number's units and scale in every language's docs.
pub fn measure(measure: &Measure) -> String {
    let plain = measure.to_string();
    let mut escaped = String::new();
    push_text(&mut escaped, &plain);
    // Backslashes would show in a Python docstring, so put units such as `m*s` in backticks.
    let step = if escaped == plain { plain } else { code(&plain) };
    if measure.is_scaled() { format!("In steps of {step}.") } else { format!("In {step}.") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn safe_markdown_is_kept_unchanged() {
        let doc = "A *b* **c** `d<T>` [e](https://e.example).\n\n- one\n- two\n\n> quoted";
        assert_eq!(lines(doc).join("\n"), doc);
    }

    #[test]
    fn doctests_html_and_dead_links_become_plain_text() {
        assert_eq!(
            lines("[mV] <T> at http://a.example/b_c."),
            [r"\[mV\] \<T\> at <http://a.example/b_c>."]
        );
        assert_eq!(lines("    panic!()"), ["```text", "panic!()", "```"]);
        assert_eq!(lines("[see](Missing)"), ["see (Missing)"]);
    }

    #[test]
    fn a_table_cell_is_one_line_with_its_pipes_escaped() {
        assert_eq!(one_line("a | b\n\n- `c|d`\n- e"), r"a \| b `c\|d` e");
    }
}
