//! Marking deprecated items. A class or function gets the decorator of PEP 702, and every item says so
//! in its docstring, since that decorator fits nothing else.

use super::file::File;
use super::syntax::{TopLevel, call, string};
use crate::backend::doc_text::doc_paragraphs;
use crate::contract::{Checked, Field, Item};

/// Returns the paragraphs of the docstring of `item`, which may be a `field`.
pub fn docs_of(contract: &Checked, item: &Item, field: Option<&Field>) -> Vec<String> {
    with_deprecation(item, doc_paragraphs(contract, item, field))
}

pub fn with_deprecation(item: &Item, mut paragraphs: Vec<String>) -> Vec<String> {
    paragraphs.extend(item.deprecated.iter().map(|note| format!("Deprecated: {note}")));
    paragraphs
}

/// Puts the decorator on `definition` if there is a `note` that deprecates it.
pub fn marked(file: &File<'_, '_>, note: Option<&String>, definition: TopLevel) -> TopLevel {
    match (note, definition) {
        (Some(note), TopLevel::Definition(source)) => {
            let decorator = call(&file.runtime("deprecated"), [string(note)]);
            TopLevel::Definition(format!("@{decorator}\n{source}"))
        }
        (_, other) => other,
    }
}
