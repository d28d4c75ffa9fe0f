//! The Rust type of a shape.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::names;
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
    pub contract: &'c Checked,
    pub flavor: Flavor,
    /// The type that holds this place by value, and so may need a box here.
    pub holder: Option<TypeId>,
}

impl<'c> Place<'c> {
    pub fn root(contract: &'c Checked, flavor: Flavor) -> Self {
        let holder = None;
        Self { contract, flavor, holder }
    }

    pub fn inside(self, id: TypeId) -> Self {
        Self { holder: Some(id), ..self }
    }

    pub fn on_heap(self) -> Self {
        Self { holder: None, ..self }
    }

    pub fn boxes(self, id: TypeId) -> bool {
        self.contract.is_boxed(self.holder, id)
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
            Shape::Scalar(Scalar::String) => pick(quote!(String), quote!(&'a str)),
            Shape::Scalar(scalar) => {
                let name = names::ident(&scalar.to_string());
                quote!(#name)
            }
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
                let lifetime = (!owned && self.contract[*id].facts.borrows).then(|| quote!(<'a>));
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

/// Whether `shape` is an array that `Default` and serde have no impl for.
pub fn is_long_array(shape: &Shape) -> bool {
    matches!(shape, Shape::Array(_, 33..))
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
