//! Doc comments.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::markdown;

/// Paragraphs of Markdown that is known to be safe.
#[derive(Default)]
pub struct Doc(Vec<String>);

impl Doc {
    /// The contract's own doc, which may hold anything.
    pub fn written(doc: &Option<String>) -> Self {
        Self::default().and(doc.as_deref().unwrap_or_default())
    }

    pub fn of(item: &crate::contract::Item) -> Self {
        let since = item.since.iter();
        since.fold(Self::written(&item.doc), |doc, since| {
            doc.and(&format!("Since contract {since}."))
        })
    }

    /// Puts `text` in place of a missing doc.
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

    fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|line| format!(" {line}"))
    }
}

/// A doc comment of the generator's own.
pub fn doc(text: &str) -> TokenStream {
    Doc::default().and(text).outer()
}
