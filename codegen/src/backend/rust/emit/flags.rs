//! The impls of a flags type: the API of the `bitflags` crate, `Debug` and serde's traits.
//!
//! The type itself is an ordinary newtype of its integer, so it needs no codec of its own.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::doc::Doc;
use super::syntax::integer;
use super::verbatim::parse;
use super::{names, print};
use crate::contract::{Flag, Flags, IntKind, Item};

/// The most lines of a flag's doc that each get an attribute. `bitflags!` recurses once for each
/// attribute, so a longer doc could pass rustc's recursion limit.
const MAX_DOC_ATTRIBUTES: usize = 32;

pub fn impls(item: &Item, flags: &Flags) -> TokenStream {
    let name = names::of_type(item);
    let constants: String = flags.list.iter().map(constant).collect();
    let int = integer(flags.int);
    let call =
        format!("bitflags::bitflags! {{\n    impl {name}: {int} {{\n{constants}    }}\n}}\n");
    let call = print::preformatted(&call);
    let [empty, start] = ["(0x0)", "("].map(|end| names::type_name(item) + end);
    quote! {
        #call

        impl core::fmt::Debug for self::#name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                if self.is_empty() {
                    return f.write_str(#empty);
                }
                f.write_str(#start)?;
                bitflags::parser::to_writer(self, &mut *f)?;
                f.write_str(")")
            }
        }
    }
}

/// Returns the lines that define `flag` inside `bitflags!`.
fn constant(Flag { item, bit }: &Flag) -> String {
    let doc: Vec<_> = Doc::of(item).or(&format!("Bit {bit}.")).lines().collect();
    let mut lines = match doc.len() {
        ..=MAX_DOC_ATTRIBUTES => doc.iter().map(|line| format!("///{}", line.trim_end())).collect(),
        _ => vec![format!("#[doc = {}]", Literal::string(&doc.join("\n")))],
    };
    lines.push(format!("const {} = 1 << {bit};", names::of_constant(item)));
    lines.iter().map(|line| format!("        {line}\n")).collect()
}

/// Returns the expression for the value `bits` of the flags type at `path`, such as
/// `Outputs::HEAT.union(Outputs::FAN)`. It is a constant expression.
pub fn literal(path: &TokenStream, flags: &Flags, bits: u128) -> TokenStream {
    let (named, unnamed) = flags.split(bits);
    let named = named.map(|flag| names::of_constant(&flag.item));
    let mut terms: Vec<_> = named.map(|name| quote!(#path::#name)).collect();
    if unnamed != 0 {
        let unnamed = parse(format!("{unnamed:#x}"));
        terms.push(quote!(#path::from_bits_retain(#unnamed)));
    }
    match terms.split_first() {
        Some((first, others)) => quote!(#first #(.union(#others))*),
        None => quote!(#path::empty()),
    }
}

/// Returns the `Serialize` and `Deserialize` impls. A human-readable format gets a list of the
/// contract's names, and any other format gets the integer in its wire encoding.
pub fn serde_impls(item: &Item, flags: &Flags) -> TokenStream {
    let name = names::of_type(item);
    let int = integer(flags.int);
    let rows = flags.list.iter().map(|Flag { item: Item { name, .. }, bit }| {
        let bit = Literal::u32_unsuffixed(*bit);
        quote!((#name, #bit))
    });
    let (widen, narrow) = match flags.int.bits {
        128 => (quote!(), quote!(Self)),
        _ => (quote!(as u128), quote!(|bits| Self(bits as #int))),
    };
    let (to_wire, from_wire) = match flags.int.kind {
        IntKind::LittleEndian => (quote!(.to_le_bytes()), quote!(.map(#int::from_le_bytes))),
        IntKind::BigEndian => (quote!(.to_be_bytes()), quote!(.map(#int::from_be_bytes))),
        IntKind::Usual | IntKind::Size => (quote!(), quote!()),
    };
    // The type's own name is taken, since a tuple struct is a value too.
    let table = names::Namer::avoiding([&name]).claim("NAMES".into());
    quote! {
        #[cfg(feature = "serde")]
        const #table: crate::runtime::serde_flags::FlagNames<'static> =
            crate::runtime::serde_flags::FlagNames { flags: &[#(#rows),*], max: #int::MAX #widen };

        #[cfg(feature = "serde")]
        impl serde::Serialize for self::#name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if out.is_human_readable() {
                    return #table.write(self.0 #widen, out);
                }
                serde::Serialize::serialize(&self.0 #to_wire, out)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for self::#name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if input.is_human_readable() {
                    return #table.read(input).map(#narrow);
                }
                serde::Deserialize::deserialize(input) #from_wire.map(Self)
            }
        }
    }
}
