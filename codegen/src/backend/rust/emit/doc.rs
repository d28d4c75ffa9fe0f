//! Building the doc comments of generated items.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::markdown;
use crate::contract::Measure;

/// The lines of a doc comment, as Markdown in which rustdoc finds no doctest, dead link or HTML.
#[derive(Default)]
pub struct Doc(Vec<String>);

impl Doc {
    /// Starts from a `doc` that the contract's author wrote, which may hold any text.
    pub fn written(doc: &Option<String>) -> Self {
        Self::default().and(doc.as_deref().unwrap_or_default())
    }

    pub fn of(item: &crate::contract::Item) -> Self {
        let since = item.since.iter();
        since.fold(Self::written(&item.doc), |doc, since| {
            doc.and(&format!("Since contract {since}."))
        })
    }

    /// Adds the sentence that states a number's units and scale, if it has any.
    pub fn measured(self, measure: Option<&Measure>) -> Self {
        measure.into_iter().fold(self, |doc, measure| doc.and(&markdown::measure(measure)))
    }

    /// Returns this doc comment, or one that says `text` if this one is empty.
    pub fn or(self, text: &str) -> Self {
        if self.0.is_empty() { self.and(text) } else { self }
    }

    pub fn and(mut self, text: &str) -> Self {
        let lines = markdown::lines(text);
        if !self.0.is_empty() && !lines.is_empty() {
            self.0.push(String::new());
        }
        self.0.extend(lines);
        self
    }

    pub fn outer(&self) -> TokenStream {
        let lines = self.lines();
        quote!(#(#[doc = #lines])*)
    }

    pub fn inner(&self) -> TokenStream {
        let lines = self.lines();
        quote!(#(#![doc = #lines])*)
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|line| format!(" {line}"))
    }
}

/// Returns the attributes of an outer doc comment that says `text`.
pub fn doc(text: &str) -> TokenStream {
    Doc::default().and(text).outer()
}
