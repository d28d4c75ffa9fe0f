//! The extra impls of an enum with a `repr`: `TryFrom` its integer, and serde's traits.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::names;
use super::syntax::integer;
use crate::contract::{Int, Repr, TypeDef, Variant};

pub fn value(variant: &Variant) -> Literal {
    Literal::i128_unsuffixed(variant.value)
}

pub fn try_from(def: &TypeDef, Repr { int, .. }: Repr) -> TokenStream {
    let name = names::of_type(&def.item);
    let written = &def.item.name;
    let variants = def.body.variants();
    let values = variants.iter().map(value);
    let names = variants.iter().map(|it| names::of_type(&it.item));
    let has_others = (variants.len() as u128) < 1 << int.bits;
    let others = has_others.then(|| quote!(_ => Err(UnknownValue { type_name: #written, value }),));
    let int = integer(int);
    // The signature of `try_from` spells out its error type, because `Self::Error` would be
    // ambiguous if the enum had a variant called `Error`.
    quote! {
        impl TryFrom<#int> for self::#name {
            type Error = UnknownValue<#int>;

            fn try_from(value: #int) -> Result<Self, UnknownValue<#int>> {
                match value { #(#values => Ok(Self::#names),)* #others }
            }
        }
    }
}

/// Returns the `Serialize` and `Deserialize` impls of an enum whose tag is the variant's value, an
/// `int`. Human-readable formats use the variant's name instead, through `by_name`: a private copy
/// of the enum that derives serde's traits.
pub fn serde_impls(def: &TypeDef, int: Int, by_name: &Ident) -> TokenStream {
    let name = names::of_type(&def.item);
    let int = integer(int);
    quote! {
        #[cfg(feature = "serde")]
        impl serde::Serialize for self::#name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if out.is_human_readable() {
                    return self::#by_name::serialize(self, out);
                }
                serde::Serialize::serialize(&(*self as #int), out)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for self::#name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if input.is_human_readable() {
                    return self::#by_name::deserialize(input);
                }
                let value: #int = serde::Deserialize::deserialize(input)?;
                Self::try_from(value).map_err(serde::de::Error::custom)
            }
        }
    }
}
