//! Generating the private `replaced` module. The `replace` option puts a user's own type, such as
//! `glam::Vec3`, in place of a generated one. For each use of the option, the module has a unit
//! struct, called a bridge, that converts between the two types.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::doc;
use super::field_syntax::{construct, members_of};
use super::syntax::{byte_order_type, tuple};
use super::type_context::{Flavor, TypeContext};
use super::verbatim::{parse, wrap};
use super::{CrateWriter, names, serde_adapters};
use crate::backend::rust::substitutes::{Conversion, Replacement, Substitute};
use crate::contract::{Body, Fields, Shape, TypeId};

pub fn emit(out: &mut CrateWriter<'_>) {
    let context = TypeContext::root(out.plan, Flavor::Owned);
    let replacements = out.plan.substitutes.replacements();
    let bridges = replacements.map(|(id, replacement)| BridgeEmitter {
        context,
        replacement,
        wire: &context.contract[id].shape,
    });
    let bridges: TokenStream = bridges.map(BridgeEmitter::items).collect();
    if !bridges.is_empty() {
        let prelude = out.plan.runtime().conversion_imports();
        let can_fail = out.plan.requires.fallible_conversions;
        let reporting = can_fail.then(|| {
            quote!(
                use crate::runtime::adapted::Report as _;
            )
        });
        let file = quote! {
            //! Conversions between the Rust types that `replace` options name and their wire types.
            #![allow(dead_code, clippy::unit_arg, clippy::unused_unit, clippy::useless_conversion)]
            #![allow(clippy::needless_borrow)]
            #prelude
            #reporting
            #bridges
        };
        out.rust_file("replaced", file);
    }
}

/// Returns the expression that applies `substitute` to `value`: it boxes or wraps `value`, or
/// converts it to the user's type.
pub fn substituted(substitute: &Substitute, value: TokenStream) -> TokenStream {
    match substitute {
        Substitute::Boxed => quote!(Box::new(#value)),
        Substitute::ByteOrder(int) => {
            let wrapper = byte_order_type(*int);
            quote!(#wrapper(#value))
        }
        Substitute::Replaced(replacement) => {
            let bridge = replacement.bridge_path();
            let or_default = replacement.can_fail().then(|| quote!(.unwrap_or_default()));
            quote!(#bridge::convert(#value) #or_default)
        }
    }
}

#[derive(Clone, Copy)]
struct BridgeEmitter<'c> {
    context: TypeContext<'c>,
    replacement: &'c Replacement,
    wire: &'c Shape,
}

impl<'c> BridgeEmitter<'c> {
    fn items(self) -> TokenStream {
        let name = names::ident(&self.replacement.bridge);
        let user_type = wrap(&self.replacement.user_type);
        let doc = doc(&format!("The conversions for `{}`.", self.replacement.subject));
        let wire = self.context.with_elided_lifetime().rust_type(self.wire);
        let from_wire = match self.replacement.can_fail() {
            true => quote!(<Self as Bridge>::from_wire(wire, |_| ())),
            false => self.conversion_from_wire(),
        };
        let output =
            if self.replacement.can_fail() { quote!(Option<#user_type>) } else { user_type };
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

    /// Returns the replaced type and its fields, if it is a struct or tuple type. Such a type
    /// converts through a tuple of its fields, because the user's crate cannot name the generated
    /// type.
    fn record(self) -> Option<(TypeId, &'c Fields)> {
        let id = self.wire.type_id()?;
        if let Body::Record(fields) = &self.context.contract[id].body {
            Some((id, fields))
        } else {
            None
        }
    }

    /// Returns the type that the user's conversion functions convert from and to, and the
    /// expression that turns the decoded variable `wire` into that type. For a struct or tuple
    /// type, that is a tuple of its fields, or its only field. For any other shape, it is the
    /// shape's usual Rust type.
    fn parts(self) -> (TokenStream, TokenStream) {
        self.parts_in(self.context.with_elided_lifetime())
    }

    fn parts_in(self, context: TypeContext<'_>) -> (TokenStream, TokenStream) {
        let Some((_, fields)) = self.record() else {
            return (context.rust_type(self.wire), quote!(wire));
        };
        let types = fields.list.iter().map(|field| context.rust_type(&field.shape));
        (one_or_tuple(types), one_or_tuple(members_of(quote!(wire), fields)))
    }

    /// Returns the code that converts the variable `wire` to the user's type. If the conversion can
    /// fail, the code gives an `Option`, and passes the error to the variable `report`.
    fn conversion_from_wire(self) -> TokenStream {
        let (parts_type, parts) = self.parts();
        let user_type = wrap(&self.replacement.user_type);
        let unused = self.record().filter(|(_, it)| it.list.is_empty()).map(|_| quote!(_ = wire;));
        let converted = match &self.replacement.conversion {
            Conversion::Text => quote!(From::from(AsRef::<str>::as_ref(&#parts))),
            Conversion::From => quote!(From::from(#parts)),
            Conversion::Functions { from, can_fail: false, .. } => {
                let from = wrap(from);
                quote!(let from: fn(#parts_type) -> #user_type = #from; from(#parts))
            }
            Conversion::Functions { from, can_fail: true, .. } => {
                let from = wrap(from);
                quote! {
                    let try_from: fn(#parts_type) -> _ = #from;
                    let result = Attempt::<#user_type>::into_result(try_from(#parts));
                    result.map_err(|error| (&&&&Refusal(error)).report_to(report)).ok()
                }
            }
        };
        quote!(#unused #converted)
    }

    /// Returns the impl of the runtime's `Bridge` trait, which converts between the user's type and
    /// the shape that it replaces. Returns `None` for a type that converts through `From<&str>` and
    /// `AsRef<str>`, which the runtime's `Text` handles without a copy.
    fn bridge_impl(self) -> Option<TokenStream> {
        let name = names::ident(&self.replacement.bridge);
        let user_type = wrap(&self.replacement.user_type);
        let (parts_type, _) = self.parts();
        let (function, parts) = match &self.replacement.conversion {
            Conversion::Text => return None,
            Conversion::From => {
                (None, quote!(<#parts_type as From<#user_type>>::from(Clone::clone(own))))
            }
            Conversion::Functions { into, .. } => {
                let into = wrap(into);
                // Name the lifetime of a result that borrows, since Rust cannot elide it if the
                // user's type has a lifetime too.
                let signature = match self.context.generics(self.wire) {
                    Some(lifetime) => {
                        let (parts_type, _) = self.parts_in(self.context);
                        quote!(for #lifetime fn(&'a #user_type) -> #parts_type)
                    }
                    None => quote!(fn(&#user_type) -> #parts_type),
                };
                (Some(quote!(let into: #signature = #into;)), quote!(into(own)))
            }
        };
        let to_wire = match self.record() {
            Some((id, fields)) => {
                let variables =
                    (0..fields.list.len()).map(|index| names::ident(&format!("part_{index}")));
                let pattern = one_or_tuple(variables.clone().map(|name| quote!(#name)));
                let value = construct(self.context.path(id), fields, variables);
                quote!(let #pattern = #parts; #value)
            }
            None => parts,
        };
        let (report, from_wire) = match self.replacement.can_fail() {
            true => (quote!(report), self.conversion_from_wire()),
            false => (quote!(_), quote!(Some(Self::convert(wire)))),
        };
        let wire = self.context.rust_type(self.wire);
        Some(quote! {
            impl Bridge for self::#name {
                type Own = #user_type;
                type Wire<'a> = #wire;

                #[inline]
                fn from_wire(wire: Self::Wire<'_>, #report: impl FnOnce(&dyn core::fmt::Display)) -> Option<Self::Own> {
                    #from_wire
                }

                #[inline]
                fn to_wire(own: &Self::Own) -> Self::Wire<'_> { #function #to_wire }
            }
        })
    }

    /// Returns the `SerializeAs` and `DeserializeAs` impls for the user's type. They go through the
    /// usual Rust type of the replaced shape, so the user's type needs no serde impls, and
    /// `replace` does not change the serialized form.
    fn serde_impls(self) -> TokenStream {
        let name = names::ident(&self.replacement.bridge);
        let user_type = wrap(&self.replacement.user_type);
        let adapter = parse(serde_adapters::of(self.context.plan, self.wire, "crate"));
        let text = quote!(AsRef::<str>::as_ref(own));
        let serialize = match (&self.replacement.conversion, self.record()) {
            (Conversion::Text, None) => quote!(out.serialize_str(#text)),
            (Conversion::Text, Some((id, _))) => {
                let written = &self.context.contract[id].item.name;
                quote!(out.serialize_newtype_struct(#written, #text))
            }
            _ => quote!(serde_with::As::<#adapter>::serialize(&Self::to_wire(own), out)),
        };
        let subject = &self.replacement.subject;
        let converted = match self.replacement.can_fail() {
            true => quote!(crate::runtime::serde_conversions::from_wire::<Self, _>(#subject, wire)),
            false => quote!(Ok(Self::convert(wire))),
        };
        quote! {
            #[cfg(feature = "serde")]
            impl serde_with::SerializeAs<#user_type> for self::#name {
                fn serialize_as<S: serde::Serializer>(own: &#user_type, out: S) -> Result<S::Ok, S::Error> {
                    #serialize
                }
            }

            #[cfg(feature = "serde")]
            impl<'de> serde_with::DeserializeAs<'de, #user_type> for self::#name {
                fn deserialize_as<D: serde::Deserializer<'de>>(input: D) -> Result<#user_type, D::Error> {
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
