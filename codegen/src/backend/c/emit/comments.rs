//! Doc comments, and the attribute that marks an item as deprecated.

use super::context::Context;
use super::syntax::{MAX_LITERAL_LEN, string};
use crate::backend::doc_text::doc_paragraphs_with_shape;
use crate::backend::markdown;
use crate::contract::{Field, Item, Scalar, Shape};

/// Returns `code` with a doc comment of these paragraphs of Markdown above it.
pub fn documented(paragraphs: &[String], code: &str) -> String {
    let mut text = String::new();
    for line in markdown::lines(&paragraphs.join("\n\n")).iter().flat_map(|it| it.split('\n')) {
        let line = markdown::visible(line.trim_end());
        // A backslash, or the trigraph for one, would join the next line to the comment.
        let guard = if line.ends_with('\\') || line.ends_with("??/") { " //" } else { "" };
        text += format!("/// {line}{guard}").trim_end();
        text += "\n";
    }
    text + code
}

/// Returns `code` with a doc comment of one paragraph above it.
pub fn described(paragraph: &str, code: &str) -> String {
    documented(&[paragraph.into()], code)
}

impl Context<'_> {
    /// Returns the paragraphs of the doc comment of `item`, which may be that of `field`.
    pub fn paragraphs(&self, item: &Item, field: Option<&Field>) -> Vec<String> {
        let mut paragraphs = doc_paragraphs_with_shape(self.contract, item, field, is_hidden_in_c);
        paragraphs.extend(item.deprecated.iter().map(|why| format!("Deprecated: {why}")));
        paragraphs
    }

    /// Returns the attribute for `item` with a space in front, or nothing if it is not deprecated.
    pub fn deprecation(&self, item: &Item) -> String {
        let attribute = |why: &String| {
            let why = &why[..why.floor_char_boundary(MAX_LITERAL_LEN)];
            format!(" {}({})", self.macro_name("CONTRACT_DEPRECATED"), string(why))
        };
        item.deprecated.as_ref().map(attribute).unwrap_or_default()
    }
}

/// Whether `shape` restricts its values in a way that its C type does not show.
fn is_hidden_in_c(shape: &Shape) -> bool {
    shape.key().is_some()
        || *shape == Shape::Scalar(Scalar::Char)
        || shape.int().is_some_and(|int| int.nonzero)
}
