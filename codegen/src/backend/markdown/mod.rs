//! Rewriting a contract's Markdown so that no renderer finds a doctest, a dead link or HTML in it.
//!
//! pulldown-cmark-to-cmark could do only the printing, which is the smaller part. It also refuses
//! some docs that it cannot print exactly, and an emitter must not fail.

mod blocks;
mod escape;
mod inline;
mod tree;

use self::blocks::blocks;
pub use self::escape::{code, code_in_cell, text, visible};
use self::inline::inline;
use self::tree::parse;

/// The lines of `doc`, wrapped.
pub fn lines(doc: &str) -> Vec<String> {
    blocks(&parse(doc))
}

/// `doc` on one line, fit for a table cell.
pub fn one_line(doc: &str) -> String {
    inline(&parse(doc), true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_survives() {
        let doc = "A *b* **c** `d<T>` [e](https://e.example).\n\n- one\n- two\n\n> quoted";
        assert_eq!(lines(doc).join("\n"), doc);
    }

    #[test]
    fn what_rustdoc_would_act_on_becomes_text() {
        assert_eq!(
            lines("[mV] <T> at http://a.example/b_c."),
            [r"\[mV\] \<T\> at <http://a.example/b_c>."]
        );
        assert_eq!(lines("    panic!()"), ["```text", "panic!()", "```"]);
        assert_eq!(lines("[see](Missing)"), ["see (Missing)"]);
    }

    #[test]
    fn a_cell_is_one_line_with_no_bare_pipe() {
        assert_eq!(one_line("a | b\n\n- `c|d`\n- e"), r"a \| b `c\|d` e");
    }
}
