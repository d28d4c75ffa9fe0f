//! Working out the Rust type of a shape. It depends on where the shape is used: for example, a
//! `string` is a `String` in an owned type and a `&str` in a view.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::syntax::{byte_order_type, integer, number, tuple};
use super::{CratePlan, names, verbatim};
use crate::backend::rust::special_shapes::{is_set_as_map, needs_adapter};
use crate::backend::rust::substitutes::Substitute;
use crate::contract::{Checked, Item, Length, Scalar, Shape, TypeId};

/// Which family of generated types is meant: the owned ones in `types`, or the borrowing ones in
/// `views`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Owned,
    View,
}

/// Where a shape is used, which decides its Rust type: for example, in an owned type or in a view,
/// and in which type's field.
#[derive(Clone, Copy)]
pub struct TypeContext<'c> {
    pub plan: &'c CratePlan,
    pub contract: &'c Checked,
    pub flavor: Flavor,
    /// The type whose field stores the shape inline, if any. A type in the shape that in turn
    /// contains this type is recursive, and needs a box.
    pub holder: Option<TypeId>,
    /// Whether the Rust type is only used to validate bytes. Its own `Decode` impl must then accept
    /// exactly the shape's bytes, so a `u16le` becomes `Fixed<u16>` and not `u16`.
    is_for_validation: bool,
    /// Whether a lifetime is written as `'a`. If not, it is elided.
    names_lifetime: bool,
}

impl<'c> TypeContext<'c> {
    pub fn root(plan: &'c CratePlan, flavor: Flavor) -> Self {
        let contract = &plan.contract;
        Self {
            plan,
            contract,
            flavor,
            holder: None,
            is_for_validation: false,
            names_lifetime: true,
        }
    }

    /// Returns a copy of this context for shapes in the fields of the type `id`. A type in such a
    /// shape is boxed if it contains `id` in turn.
    pub fn inside(self, id: TypeId) -> Self {
        Self { holder: Some(id), ..self }
    }

    /// Returns a copy of this context for the content of a box or heap collection. That content is
    /// already behind a pointer, so a recursive type in it needs no box.
    pub fn behind_pointer(self) -> Self {
        Self { holder: None, ..self }
    }

    pub fn with_elided_lifetime(self) -> Self {
        Self { names_lifetime: false, ..self }
    }

    /// Whether an unbounded string or bytes is a borrowed slice in this context.
    pub fn has_slices(self) -> bool {
        self.flavor == Flavor::View || self.plan.runtime().values_borrow()
    }

    /// Returns `<'a>` or `<'_>` if the Rust type of `shape` has a lifetime in this context.
    pub fn generics(self, shape: &Shape) -> Option<TokenStream> {
        let lifetime = if self.names_lifetime { quote!('a) } else { quote!('_) };
        (self.has_slices() && self.plan.memory.borrows(shape)).then(|| quote!(<#lifetime>))
    }

    pub fn generics_of_type(self, id: TypeId) -> Option<TokenStream> {
        self.generics(&Shape::Named(id))
    }

    /// Whether a value of the type `id` needs a box in this context, to end a recursion.
    pub fn boxes(self, id: TypeId) -> bool {
        self.plan.memory.is_boxed(self.holder, id)
    }

    /// If the Rust type of `shape` is a box here, because of recursion or a `box` option, returns
    /// the shape inside the box and the context for that shape.
    pub fn unboxed(self, shape: &Shape) -> Option<(Self, &Shape)> {
        let on_a_cycle = self
            .plan
            .substitutes
            .unsubstituted(shape)
            .filter(|shape| shape.type_id().is_some_and(|id| self.boxes(id)));
        Some((self.behind_pointer(), self.plan.memory.chosen_box(shape).or(on_a_cycle)?))
    }

    /// Returns the content of `shape`, if its Rust type is an `Option`.
    pub fn option_content(self, shape: &Shape) -> Option<&Shape> {
        self.plan.substitutes.unsubstituted(shape)?.option_content()
    }

    /// Returns the path of the type `id`, without its lifetime.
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

    /// Returns an owned Rust type whose own `Decode` impl accepts exactly the bytes of `shape`,
    /// such as `Fixed<u16>` for a `u16le`.
    pub fn validation_type(self, shape: &Shape) -> TokenStream {
        Self { is_for_validation: true, flavor: Flavor::Owned, ..self.with_elided_lifetime() }
            .rust_type(shape)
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
                Scalar::Int(int) if int.is_fixed() && self.is_for_validation => {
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
                let entry = self.behind_pointer().rust_type(entry);
                pick(quote!(BTreeSet<#entry>), quote!(Set<'a, #entry>))
            }
            Shape::Bounded(_, bound) => self.bounded_type(shape, *bound),
            Shape::Alias(id, inner)
                if let Some(substitute) = self.plan.substitutes.of_alias(*id) =>
            {
                self.substitute_type(substitute, inner)
            }
            // Write out the aliased type, instead of the alias's name, in two cases. One is a
            // recursive type that needs a box here, which the Rust alias lacks. The other is a type
            // used only to validate bytes, if the Rust alias would decode differently, as `u16`
            // does for a `u16le`.
            Shape::Alias(_, shape)
                if shape.held_by_value().into_iter().any(|id| self.boxes(id))
                    || (self.is_for_validation
                        && (needs_adapter(shape)
                            || self.plan.substitutes.has_replacement(shape))) =>
            {
                self.rust_type(shape)
            }
            Shape::Alias(id, shape) => {
                let lifetime = self.generics(shape);
                let path = self.path_of(&self.contract[*id].item);
                quote!(#path #lifetime)
            }
            Shape::List(entry) => {
                let entry = self.behind_pointer().rust_type(entry);
                owned_or_slice(quote!(Vec<#entry>), quote!([#entry]))
            }
            Shape::Map(key, value) => {
                let [key, value] = [key, value].map(|shape| self.behind_pointer().rust_type(shape));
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

    /// Returns the type of a parameter that borrows a value of `shape`, whose Rust type is `value`.
    pub fn parameter_type(self, shape: &Shape, value: TokenStream) -> TokenStream {
        let entry = self.plan.substitutes.unsubstituted(shape).and_then(Shape::list_entry);
        match entry.map(|entry| self.rust_type(entry)) {
            // A list is taken as a slice, unless it has a maximum length, which a slice could
            // exceed.
            _ if shape.bound().is_some() => quote!(&#value),
            Some(entry) => quote!(&[#entry]),
            None if self.plan.substitutes.is_plain_string(shape) => quote!(&str),
            None => quote!(&#value),
        }
    }

    fn substitute_type(self, substitute: &Substitute, inner: &Shape) -> TokenStream {
        let inner = self.behind_pointer().rust_type(inner);
        match (substitute, self.flavor) {
            _ if self.is_for_validation => inner,
            (Substitute::Boxed, Flavor::Owned) => quote!(Box<#inner>),
            (Substitute::Boxed, Flavor::View) => quote!(&'a #inner),
            (Substitute::Replaced(replacement), Flavor::Owned) => {
                verbatim::wrap(&replacement.user_type)
            }
            (Substitute::Replaced(_), Flavor::View) => inner,
            (Substitute::ByteOrder(int), _) => {
                let wrapper = byte_order_type(*int);
                quote!(#wrapper<#inner>)
            }
        }
    }

    /// Returns the Rust type of a string or collection with a maximum length: a `heapless` type, or
    /// `Bounded` in a view. The entries are stored inline, so an entry is boxed if it contains the
    /// type that holds the collection.
    fn bounded_type(self, shape: &Shape, bound: Length) -> TokenStream {
        let mut parts: Vec<_> =
            shape.children().into_iter().map(|part| self.rust_type(part)).collect();
        // The capacity of a `heapless` set must be a power of two and at least 2, so any other set
        // becomes a map to `()`. It can stay a set if the type only serves to validate bytes, since
        // no value of it is ever built.
        parts.extend((is_set_as_map(shape) && !self.is_for_validation).then(|| quote!(())));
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

    pub fn length(self, length: Length) -> TokenStream {
        match length.constant.map(|id| names::of_constant(&self.contract[id].item)) {
            Some(name) => quote!(crate::constants::#name),
            None => number(length.value).into_token_stream(),
        }
    }
}
