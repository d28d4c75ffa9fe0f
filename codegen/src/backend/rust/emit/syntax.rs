//! Small pieces of Rust syntax that many emitters need.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::names;
use crate::backend::rust::plan::Inlining;
use crate::contract::{Formats, Int, IntKind};
use crate::runtime::frames::layout::{Framing, Layout};

/// Returns `int` without its byte order, such as `u16` for `u16le`. Both have the same Rust type.
pub fn rust_int(int: Int) -> Int {
    if int.is_fixed() { Int { nonzero: int.nonzero, ..int.usual() } } else { int }
}

/// Returns the Rust type of an integer, which does not show its byte order.
pub fn integer(int: Int) -> TokenStream {
    let name = names::ident(&Int { nonzero: false, ..rust_int(int) }.to_string());
    if int.nonzero { quote!(NonZero<#name>) } else { quote!(#name) }
}

/// Returns a tuple type, expression or pattern, with the comma that a single element needs.
pub fn tuple(elements: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let elements: Vec<_> = elements.into_iter().collect();
    let comma = (elements.len() == 1).then(|| quote!(,));
    quote!((#(#elements),* #comma))
}

/// Returns an integer literal with no type suffix.
pub fn number(value: impl Into<usize>) -> Literal {
    Literal::usize_unsuffixed(value.into())
}

/// Returns the format versions in `formats` as a Rust range, such as `2..` for a field that version
/// 2 added. Returns `None` if that is every version.
pub fn range(formats: Formats) -> Option<TokenStream> {
    let added = formats.added_in.map(number);
    let removed = formats.removed_in.map(number);
    formats.is_marked().then(|| quote!(#added..#removed))
}

/// Returns the expression for a channel's `Layout`, in a module that has the constant `MAX_FRAME`.
pub fn layout(Layout { framing, crc_len, .. }: Layout) -> TokenStream {
    let framing = match framing {
        Framing::Cobs => quote!(Framing::Cobs),
        Framing::Varint => quote!(Framing::Varint),
        Framing::Transport => quote!(Framing::Transport),
        Framing::LittleEndian(width) => {
            let width = number(width);
            quote!(Framing::LittleEndian(#width))
        }
        Framing::BigEndian(width) => {
            let width = number(width);
            quote!(Framing::BigEndian(#width))
        }
    };
    let crc_len = number(crc_len);
    quote!(Layout { framing: #framing, crc_len: #crc_len, max_frame: MAX_FRAME })
}

pub fn inline_attribute(inlining: Inlining) -> TokenStream {
    match inlining {
        Inlining::Unmarked => quote!(),
        Inlining::Hinted => quote!(#[inline]),
        Inlining::Forced => {
            let elsewhere = quote!(any(debug_assertions, feature = "compact", target_os = "none"));
            quote!(#[cfg_attr(not(#elsewhere), inline(always))])
        }
    }
}

/// Collects the items of an inherent `impl` block.
#[derive(Default)]
pub struct InherentImpl {
    items: TokenStream,
    /// Whether any of the items uses the lifetime `'a`.
    uses_lifetime: bool,
}

impl InherentImpl {
    pub fn push(&mut self, item: impl ToTokens, uses_lifetime: bool) {
        item.to_tokens(&mut self.items);
        self.uses_lifetime |= uses_lifetime;
    }

    /// Returns the `impl` block with the collected items, for the type at `path` with `generics`.
    /// Returns `None` if there are no items.
    pub fn finish(self, path: TokenStream, generics: Option<TokenStream>) -> Option<TokenStream> {
        let Self { items, uses_lifetime } = self;
        (!items.is_empty()).then(|| match generics {
            Some(_) if !uses_lifetime => quote!(impl #path<'_> { #items }),
            _ => quote!(impl #generics #path #generics { #items }),
        })
    }
}

/// Returns the name of the runtime's type that holds the fixed-width integer `int` in an alias.
pub fn byte_order_type(int: Int) -> TokenStream {
    if int.kind == IntKind::BigEndian { quote!(BigEndian) } else { quote!(LittleEndian) }
}
