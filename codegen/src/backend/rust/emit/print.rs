//! Printing a file, with the blank lines that prettyplease leaves out.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{File, Item};

use crate::backend::markdown;

pub fn print(mut file: File) -> String {
    let items = std::mem::take(&mut file.items);
    let mut text = prettyplease::unparse(&file);
    file.attrs.clear();
    let mut previous = None;
    for item in items {
        let (run, is_impl) = (run_of(&item), matches!(item, Item::Impl(_)));
        if !text.is_empty() && (run.is_none() || run != previous) {
            text.push('\n');
        }
        previous = run;
        file.items = vec![item];
        let mut after_member = false;
        for line in prettyplease::unparse(&file).lines() {
            if is_impl && after_member && line != "}" {
                text.push('\n');
            }
            let member = line.strip_prefix("    ").filter(|rest| !rest.starts_with([' ', '/']));
            after_member = member.is_some_and(|member| member == "}" || member.ends_with(';'));
            text.extend([line, "\n"]);
        }
    }
    text
}

/// One-line items of a kind stay together.
fn run_of(item: &Item) -> Option<&'static str> {
    match item {
        Item::Use(item) if matches!(item.vis, syn::Visibility::Public(_)) => Some("export"),
        Item::Use(item) => match &item.tree {
            syn::UseTree::Path(path) if path.ident == "crate" => Some("crate import"),
            _ => Some("import"),
        },
        Item::Mod(item) if item.content.is_none() => Some("module"),
        Item::Macro(_) => Some("macro"),
        _ => None,
    }
}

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
