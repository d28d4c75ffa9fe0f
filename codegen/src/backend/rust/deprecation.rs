//! The `#[deprecated]` attribute of an item that the contract marks as `deprecated`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::backend::markdown;
use crate::contract::Item;

pub fn attribute(item: &Item) -> Option<TokenStream> {
    // Rustdoc renders the note as Markdown, so it must have no HTML or dead link.
    let note = markdown::lines(item.deprecated.as_ref()?).join(" ");
    Some(quote!(#[deprecated(note = #note)]))
}
