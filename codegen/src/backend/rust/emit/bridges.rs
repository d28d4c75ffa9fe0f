//! The private `replaced` module: the conversions of each type of the user's own.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::doc;
use super::members::{construct, members_of};
use super::shapes::{Flavor, Place};
use super::syntax::tuple;
use super::verbatim::{parse, wrap};
use super::{Crate, adapters, names};
use crate::backend::rust::substitutes::{Conversion, Replacement, Substitute};
use crate::contract::{Body, Fields, Shape, TypeId};

pub fn emit(out: &mut Crate<'_>) {
    let place = Place::root(out.plan, Flavor::Owned);
    let replacements = out.plan.substitutes.replacements();
    let bridges =
        replacements.map(|(id, own)| Bridge { place, own, wire: &place.contract[id].shape });
    let bridges: TokenStream = bridges.map(Bridge::items).collect();
    if !bridges.is_empty() {
        let prelude = out.plan.runtime().conversion_imports();
        let file = quote! {
            //! The conversions between the types that the contract names with `replace` and their shapes.
            #![allow(dead_code, clippy::unit_arg, clippy::unused_unit, clippy::useless_conversion)]
            #prelude
            #bridges
        };
        out.rust_file("replaced", file);
    }
}

/// A `value` of a shape's own type, as one of its `substitute`.
pub fn substituted(substitute: &Substitute, value: TokenStream) -> TokenStream {
    let Substitute::Replaced(own) = substitute else { return quote!(Box::new(#value)) };
    let bridge = own.bridge_path();
    let or_default = own.can_fail().then(|| quote!(.unwrap_or_default()));
    quote!(#bridge::convert(#value) #or_default)
}

#[derive(Clone, Copy)]
struct Bridge<'c> {
    place: Place<'c>,
    own: &'c Replacement,
    wire: &'c Shape,
}

impl<'c> Bridge<'c> {
    fn items(self) -> TokenStream {
        let name = names::ident(&self.own.bridge);
        let own = wrap(&self.own.own);
        let doc = doc(&format!("For `{}`.", self.own.subject));
        let wire = self.place.eliding().rust_type(self.wire);
        let from_wire = self.body_of_convert();
        let output = if self.own.can_fail() { quote!(Option<#own>) } else { own };
        let bridge_impl = self.bridge_impl();
        let serde_impls = self.serde_impls();
        quote! {
            #doc
            #[derive(Clone, Copy, Debug)]
            pub struct #name;

            impl self::#name {
                #[inline]
                pub fn convert(wire: #wire) -> #output { #from_wire }
            }

            #bridge_impl
            #serde_impls
        }
    }

    /// A struct converts as the tuple of its fields, since no other crate can name it.
    fn record(self) -> Option<(TypeId, &'c Fields)> {
        let id = self.wire.type_id()?;
        if let Body::Record(fields) = &self.place.contract[id].body {
            Some((id, fields))
        } else {
            None
        }
    }

    /// The type that the user's conversions take and give, and `wire` as one.
    fn parts(self) -> (TokenStream, TokenStream) {
        let place = self.place.eliding();
        let Some((_, fields)) = self.record() else {
            return (place.rust_type(self.wire), quote!(wire));
        };
        let types = fields.list.iter().map(|field| place.rust_type(&field.shape));
        (one_or_tuple(types), one_or_tuple(members_of(quote!(wire), fields)))
    }

    fn body_of_convert(self) -> TokenStream {
        let (parts_type, parts) = self.parts();
        let own = wrap(&self.own.own);
        let unused = self.record().filter(|(_, it)| it.list.is_empty()).map(|_| quote!(_ = wire;));
        let converted = match &self.own.conversion {
            Conversion::Text => quote!(From::from(AsRef::<str>::as_ref(&#parts))),
            Conversion::From => quote!(From::from(#parts)),
            Conversion::Functions { from, can_fail: false, .. } => {
                let from = wrap(from);
                quote!(let from: fn(#parts_type) -> #own = #from; from(#parts))
            }
            Conversion::Functions { from, can_fail: true, .. } => {
                let from = wrap(from);
                quote!(let try_from: fn(#parts_type) -> _ = #from; try_from(#parts).into_iter().next())
            }
        };
        quote!(#unused #converted)
    }

    /// A string goes its own way, and so is never copied to be written.
    fn bridge_impl(self) -> Option<TokenStream> {
        let name = names::ident(&self.own.bridge);
        let own = wrap(&self.own.own);
        let (parts_type, _) = self.parts();
        let (function, parts) = match &self.own.conversion {
            Conversion::Text => return None,
            Conversion::From => {
                (None, quote!(<#parts_type as From<#own>>::from(Clone::clone(own))))
            }
            Conversion::Functions { into, .. } => {
                let into = wrap(into);
                (Some(quote!(let into: fn(&#own) -> #parts_type = #into;)), quote!(into(own)))
            }
        };
        let to_wire = match self.record() {
            Some((id, fields)) => {
                let variables =
                    (0..fields.list.len()).map(|at| names::ident(&format!("part_{at}")));
                let pattern = one_or_tuple(variables.clone().map(|name| quote!(#name)));
                let value = construct(self.place.path(id), fields, variables);
                quote!(let #pattern = #parts; #value)
            }
            None => parts,
        };
        let converted = quote!(Self::convert(wire));
        let from_wire = if self.own.can_fail() { converted } else { quote!(Some(#converted)) };
        let wire = self.place.rust_type(self.wire);
        Some(quote! {
            impl Bridge for self::#name {
                type Own = #own;
                type Wire<'a> = #wire;

                #[inline]
                fn from_wire(wire: Self::Wire<'_>) -> Option<Self::Own> { #from_wire }

                #[inline]
                fn to_wire(own: &Self::Own) -> Self::Wire<'_> { #function #to_wire }
            }
        })
    }

    /// Serde sees the shape's own type, so the user's needs no impl, and documents stay the same.
    fn serde_impls(self) -> TokenStream {
        let name = names::ident(&self.own.bridge);
        let own = wrap(&self.own.own);
        let adapter = parse(adapters::of(self.place.plan, self.wire, "crate"));
        let text = quote!(AsRef::<str>::as_ref(own));
        let serialize = match (&self.own.conversion, self.record()) {
            (Conversion::Text, None) => quote!(out.serialize_str(#text)),
            (Conversion::Text, Some((id, _))) => {
                let written = &self.place.contract[id].item.name;
                quote!(out.serialize_newtype_struct(#written, #text))
            }
            _ => quote!(serde_with::As::<#adapter>::serialize(&Self::to_wire(own), out)),
        };
        let refusal = format!("`{}` has no such value", self.own.subject);
        let converted = match self.own.can_fail() {
            true => quote!(Self::convert(wire).ok_or_else(|| serde::de::Error::custom(#refusal))),
            false => quote!(Ok(Self::convert(wire))),
        };
        quote! {
            #[cfg(feature = "serde")]
            impl serde_with::SerializeAs<#own> for self::#name {
                fn serialize_as<S: serde::Serializer>(own: &#own, out: S) -> Result<S::Ok, S::Error> {
                    #serialize
                }
            }

            #[cfg(feature = "serde")]
            impl<'de> serde_with::DeserializeAs<'de, #own> for self::#name {
                fn deserialize_as<D: serde::Deserializer<'de>>(input: D) -> Result<#own, D::Error> {
                    let wire = serde_with::As::<#adapter>::deserialize(input)?;
                    #converted
                }
            }
        }
    }
}

fn one_or_tuple(parts: impl Iterator<Item = TokenStream>) -> TokenStream {
    let parts: Vec<_> = parts.collect();
    if parts.len() == 1 { parts.into_iter().collect() } else { tuple(parts) }
}
