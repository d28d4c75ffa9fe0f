//! The Rust type of a shape.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::doc::Doc;
use super::syntax::{integer, number, tuple};
use super::{Plan, names, verbatim};
use crate::backend::rust::memory::held_by_value;
use crate::backend::rust::substitutes::Substitute;
use crate::backend::rust::uses::{has_fixed_width, is_set_as_map, needs_way};
use crate::contract::{Checked, Item, Length, Scalar, Shape, TypeId};

/// Which of the two families of types is being written: those of `types`, or of `views`.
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
    /// Whether the type is only validated as, and so must tell all that its way would.
    is_validated: bool,
    /// Whether what borrows does so for `'a`, and not for a lifetime that is left out.
    names_lifetime: bool,
}

impl<'c> Place<'c> {
    pub fn root(plan: &'c Plan, flavor: Flavor) -> Self {
        let contract = &plan.contract;
        Self { plan, contract, flavor, holder: None, is_validated: false, names_lifetime: true }
    }

    pub fn inside(self, id: TypeId) -> Self {
        Self { holder: Some(id), ..self }
    }

    pub fn on_heap(self) -> Self {
        Self { holder: None, ..self }
    }

    pub fn eliding(self) -> Self {
        Self { names_lifetime: false, ..self }
    }

    /// Whether a string or bytes with no bound is a slice here.
    pub fn has_slices(self) -> bool {
        self.flavor == Flavor::View || self.plan.runtime().values_borrow()
    }

    /// `<'a>` or `<'_>`, if a Rust type for `shape` has a lifetime here.
    pub fn generics(self, shape: &Shape) -> Option<TokenStream> {
        let lifetime = if self.names_lifetime { quote!('a) } else { quote!('_) };
        (self.has_slices() && self.plan.memory.borrows(shape)).then(|| quote!(<#lifetime>))
    }

    pub fn generics_of_type(self, id: TypeId) -> Option<TokenStream> {
        self.generics(&Shape::Named(id))
    }

    pub fn boxes(self, id: TypeId) -> bool {
        self.plan.memory.is_boxed(self.holder, id)
    }

    /// What is in the box that a `shape` is here, with its place.
    pub fn unboxed(self, shape: &Shape) -> Option<(Self, &Shape)> {
        let on_a_cycle = self
            .plan
            .substitutes
            .untouched(shape)
            .filter(|shape| shape.type_id().is_some_and(|id| self.boxes(id)));
        Some((self.on_heap(), self.plan.memory.chosen_box(shape).or(on_a_cycle)?))
    }

    /// The content of `shape`, if its Rust type is an `Option`.
    pub fn option_content(self, shape: &Shape) -> Option<&Shape> {
        self.plan.substitutes.untouched(shape)?.option_content()
    }

    /// The path of a type, without its lifetime.
    pub fn path(self, id: TypeId) -> TokenStream {
        self.path_of(&self.contract[id].item)
    }

    fn path_of(self, item: &Item) -> TokenStream {
        let name = names::of_type(item);
        match self.flavor {
            Flavor::Owned => quote!(crate::types::#name),
            Flavor::View => quote!(crate::views::#name),
        }
    }

    /// An owned type whose own `Decode` takes just the bytes of `shape`.
    pub fn validated_type(self, shape: &Shape) -> TokenStream {
        Self { is_validated: true, flavor: Flavor::Owned, ..self.eliding() }.rust_type(shape)
    }

    pub fn rust_type(self, shape: &Shape) -> TokenStream {
        let owned = self.flavor == Flavor::Owned;
        let pick = |as_owned, as_view| if owned { as_owned } else { as_view };
        let borrow = if self.names_lifetime { quote!(&'a) } else { quote!(&) };
        let owned_or_slice =
            |as_owned, slice| if self.has_slices() { quote!(#borrow #slice) } else { as_owned };
        match shape {
            Shape::Scalar(scalar) => match scalar {
                Scalar::String => owned_or_slice(quote!(String), quote!(str)),
                Scalar::Int(int) if int.is_fixed() && self.is_validated => {
                    let int = integer(*int);
                    quote!(Fixed<#int>)
                }
                Scalar::Int(int) => integer(*int),
                Scalar::Bool | Scalar::F32 | Scalar::F64 | Scalar::Char => {
                    names::ident(&scalar.to_string()).into_token_stream()
                }
            },
            Shape::Bytes => owned_or_slice(quote!(Vec<u8>), quote!([u8])),
            Shape::Option(inner) => {
                let inner = self.rust_type(inner);
                quote!(Option<#inner>)
            }
            Shape::Unit => quote!(()),
            Shape::Result(ok, err) => {
                let [ok, err] = [ok, err].map(|shape| self.rust_type(shape));
                quote!(Result<#ok, #err>)
            }
            Shape::Set(entry) => {
                let entry = self.on_heap().rust_type(entry);
                pick(quote!(BTreeSet<#entry>), quote!(Set<'a, #entry>))
            }
            Shape::Bounded(_, bound) => self.bounded_type(shape, *bound),
            Shape::Alias(id, inner)
                if let Some(substitute) = self.plan.substitutes.of_alias(*id) =>
            {
                self.substitute_type(substitute, inner)
            }
            // The alias itself has no box, and is not made for validating.
            Shape::Alias(_, shape)
                if held_by_value(shape).into_iter().any(|id| self.boxes(id))
                    || (self.is_validated
                        && (needs_way(shape) || self.plan.substitutes.replace_in(shape))) =>
            {
                self.rust_type(shape)
            }
            Shape::Alias(id, shape) => {
                let lifetime = self.generics(shape);
                let path = self.path_of(&self.contract[*id].item);
                quote!(#path #lifetime)
            }
            Shape::List(entry) => {
                let entry = self.on_heap().rust_type(entry);
                owned_or_slice(quote!(Vec<#entry>), quote!([#entry]))
            }
            Shape::Map(key, value) => {
                let [key, value] = [key, value].map(|shape| self.on_heap().rust_type(shape));
                pick(quote!(BTreeMap<#key, #value>), quote!(Map<'a, #key, #value>))
            }
            Shape::Array(entry, length) => {
                let entry = self.rust_type(entry);
                let length = self.length(*length);
                quote!([#entry; #length])
            }
            Shape::Tuple(elements) => tuple(elements.iter().map(|element| self.rust_type(element))),
            Shape::Pending(id) => {
                let name = names::of_type(&self.contract[*id].item);
                pick(quote!(crate::pending::#name), quote!(crate::pending::views::#name<'a>))
            }
            Shape::Named(id) => {
                let lifetime = self.generics(shape);
                let path = self.path(*id);
                if self.boxes(*id) {
                    pick(quote!(Box<#path>), quote!(&'a #path #lifetime))
                } else {
                    quote!(#path #lifetime)
                }
            }
        }
    }

    fn substitute_type(self, substitute: &Substitute, inner: &Shape) -> TokenStream {
        let inner = self.on_heap().rust_type(inner);
        match (substitute, self.flavor) {
            _ if self.is_validated => inner,
            (Substitute::Boxed, Flavor::Owned) => quote!(Box<#inner>),
            (Substitute::Boxed, Flavor::View) => quote!(&'a #inner),
            (Substitute::Replaced(replacement), Flavor::Owned) => verbatim::wrap(&replacement.own),
            (Substitute::Replaced(_), Flavor::View) => inner,
        }
    }

    /// Its entries are not on the heap, so those on a cycle are boxed.
    fn bounded_type(self, shape: &Shape, bound: Length) -> TokenStream {
        let mut parts: Vec<_> =
            shape.children().into_iter().map(|part| self.rust_type(part)).collect();
        // A set of any size can be validated as, since none is built.
        parts.extend((is_set_as_map(shape) && !self.is_validated).then(|| quote!(())));
        let (name, view) = match &parts[..] {
            [] => (quote!(String), quote!(&'a str)),
            [entry] if shape.is_set() => (quote!(index_set::FnvIndexSet), quote!(Set<'a, #entry>)),
            [entry] => (quote!(Vec), quote!(&'a [#entry])),
            pair => (quote!(LinearMap), quote!(Map<'a, #(#pair),*>)),
        };
        let length = self.length(bound);
        let bound = if bound.constant.is_some() { quote!({ #length }) } else { length };
        match self.flavor {
            Flavor::Owned => quote!(heapless::#name<#(#parts,)* #bound>),
            Flavor::View => quote!(Bounded<#view, #bound>),
        }
    }

    /// Adds a warning to the doc of a type alias for `shape`, if the Rust type's own trait impls
    /// would use other bytes than the contract does.
    pub fn warn_of_fixed_width(self, doc: Doc, shape: &Shape) -> Doc {
        if !has_fixed_width(shape) || self.plan.substitutes.of(shape).is_some() {
            return doc;
        }
        doc.and(&format!(
            "Types and payloads write it as `{}`. Its own `Encode`, `Decode` and serde impls are \
             those of plain integers, and use varints.",
            self.contract.spell(shape)
        ))
    }

    pub fn length(self, length: Length) -> TokenStream {
        match length.constant.map(|id| names::of_constant(&self.contract[id].item)) {
            Some(name) => quote!(crate::constants::#name),
            None => number(length.value).into_token_stream(),
        }
    }
}
