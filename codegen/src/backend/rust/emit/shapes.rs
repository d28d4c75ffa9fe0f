//! The Rust type of a shape.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Plan, names};
use crate::backend::rust::plan::Inlining;
use crate::contract::{Checked, Formats, Scalar, Shape, TypeId};

/// Which of the two families of types is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Owned,
    View,
}

/// Where a shape stands, which decides its Rust type.
#[derive(Clone, Copy)]
pub struct Place<'c> {
    pub plan: &'c Plan,
    pub contract: &'c Checked,
    pub flavor: Flavor,
    /// The type that holds this place by value, and so may need a box here.
    pub holder: Option<TypeId>,
}

impl<'c> Place<'c> {
    pub fn root(plan: &'c Plan, flavor: Flavor) -> Self {
        Self { plan, contract: &plan.contract, flavor, holder: None }
    }

    pub fn inside(self, id: TypeId) -> Self {
        Self { holder: Some(id), ..self }
    }

    pub fn on_heap(self) -> Self {
        Self { holder: None, ..self }
    }

    pub fn boxes(self, id: TypeId) -> bool {
        self.plan.memory.is_boxed(self.holder, id)
    }

    /// The path of a type, without its lifetime.
    pub fn path(self, id: TypeId) -> TokenStream {
        let name = names::of_type(&self.contract[id].item);
        match self.flavor {
            Flavor::Owned => quote!(crate::types::#name),
            Flavor::View => quote!(crate::views::#name),
        }
    }

    pub fn rust_type(self, shape: &Shape) -> TokenStream {
        let owned = self.flavor == Flavor::Owned;
        let pick = |as_owned, as_view| if owned { as_owned } else { as_view };
        match shape {
            Shape::Scalar(scalar) => match scalar {
                Scalar::String => pick(quote!(String), quote!(&'a str)),
                Scalar::Bool | Scalar::Int(_) | Scalar::F32 | Scalar::F64 | Scalar::Char => {
                    names::ident(&scalar.to_string()).into_token_stream()
                }
            },
            Shape::Bytes => pick(quote!(Vec<u8>), quote!(&'a [u8])),
            Shape::Option(inner) => {
                let inner = self.rust_type(inner);
                quote!(Option<#inner>)
            }
            Shape::List(entry) => {
                let entry = self.on_heap().rust_type(entry);
                pick(quote!(Vec<#entry>), quote!(&'a [#entry]))
            }
            Shape::Map(key, value) => {
                let [key, value] = [key, value].map(|shape| self.on_heap().rust_type(shape));
                pick(quote!(BTreeMap<#key, #value>), quote!(Map<'a, #key, #value>))
            }
            Shape::Array(entry, length) => {
                let (entry, length) = (self.rust_type(entry), number(*length));
                quote!([#entry; #length])
            }
            Shape::Tuple(elements) => tuple(elements.iter().map(|element| self.rust_type(element))),
            Shape::Pending(id) => {
                let name = names::of_type(&self.contract[*id].item);
                pick(quote!(crate::pending::#name), quote!(crate::pending::views::#name<'a>))
            }
            Shape::Named(id) => {
                let lifetime = (!owned && self.plan.memory.type_borrows(*id)).then(|| quote!(<'a>));
                let path = self.path(*id);
                if self.boxes(*id) {
                    pick(quote!(Box<#path>), quote!(&'a #path #lifetime))
                } else {
                    quote!(#path #lifetime)
                }
            }
        }
    }
}

pub fn tuple(elements: impl Iterator<Item = TokenStream>) -> TokenStream {
    let elements: Vec<_> = elements.collect();
    let comma = (elements.len() == 1).then(|| quote!(,));
    quote!((#(#elements),* #comma))
}

/// A literal with no suffix.
pub fn number(value: impl Into<usize>) -> Literal {
    Literal::usize_unsuffixed(value.into())
}

/// The range of the formats that have a field or variant, unless all do.
pub fn range(formats: Formats) -> Option<TokenStream> {
    let (added, removed) = (formats.added_in.map(number), formats.removed_in.map(number));
    formats.is_marked().then(|| quote!(#added..#removed))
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
